//! The fields of a form sent by POST.

use actix_web::web::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::{WebError, WebResult};

const LARGEST_MIB: usize = 4;
const MOST_FIELDS: usize = 5000;

/// Names and values as they were typed, blank ones included. This does not say who sent them:
/// a handler that changes anything takes a [`super::CuratorForm`].
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FormFields(Vec<(String, String)>);

impl FromRequest for FormFields {
    type Error = WebError;
    type Future = LocalBoxFuture<'static, WebResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut actix_web::dev::Payload) -> Self::Future {
        let payload = Payload::from_request(request, payload);
        Box::pin(async move {
            let too_large = || {
                WebError::TooLarge(format!(
                    "A form can hold at most {LARGEST_MIB} MiB, in {MOST_FIELDS} fields. \
                     Go back and shorten it."
                ))
            };
            let payload = payload.await.map_err(WebError::bad_request)?;
            let body =
                payload.to_bytes_limited(LARGEST_MIB << 20).await.map_err(|_| too_large())?;
            let body = body.map_err(WebError::bad_request)?;
            let fields: Self = form_urlencoded::parse(&body).take(MOST_FIELDS + 1).collect();
            if fields.0.len() > MOST_FIELDS { Err(too_large()) } else { Ok(fields) }
        })
    }
}

impl FormFields {
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a field, which is blank if it was not sent.
    pub fn typed(&self, name: &str) -> &str {
        self.pairs().find(|(found, _)| *found == name).map_or("", |(_, value)| value)
    }
}

/// Browsers send each line break as two characters. It is kept as one.
impl<N: Into<String>, V: AsRef<str>> FromIterator<(N, V)> for FormFields {
    fn from_iter<I: IntoIterator<Item = (N, V)>>(pairs: I) -> Self {
        let field = |(name, value): (N, V)| (name.into(), value.as_ref().replace("\r\n", "\n"));
        Self(pairs.into_iter().map(field).collect())
    }
}
