//! The guard on every change: a signed-in curator, and a form that is really theirs.

use actix_web::{FromRequest, HttpMessage, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::{Curator, FormFields, Site, WebError, WebResult};
use crate::accounts::checksum;
use crate::store::{Change, Origin};

/// A form that a curator sent from one of our pages. The form includes `curate/token.html`.
#[derive(Debug)]
pub struct CuratorForm {
    pub curator: Curator,
    pub fields: FormFields,
}

impl FromRequest for CuratorForm {
    type Error = WebError;
    type Future = LocalBoxFuture<'static, WebResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut actix_web::dev::Payload) -> Self::Future {
        let (request, mut payload) = (request.clone(), payload.take());
        Box::pin(async move {
            // The form is read first, so that a refusal does not cut the browser off mid-sentence.
            let fields = FormFields::from_request(&request, &mut payload).await;
            let curator = Curator::extract(&request).await;
            if let (Err(_), Ok(fields), Ok(())) = (&curator, &fields, from_this_site(&request)) {
                // The sign-in page hands back what was typed after a sign-in ran out.
                request.extensions_mut().insert(fields.clone());
            }
            Self::checked(&request, curator?, fields?)
        })
    }
}

impl CuratorForm {
    /// A change in this curator's name.
    pub fn change(&self, reason: &str) -> Change {
        let (author, reason) = (self.curator.name.clone(), reason.trim().to_owned());
        Change { origin: Origin::Curator, author, reason }
    }

    pub fn checked(request: &HttpRequest, curator: Curator, fields: FormFields) -> WebResult<Self> {
        from_this_site(request)?;
        // Comparing digests takes a time that says nothing about the token.
        let has_token = checksum(fields.typed("token")) == checksum(&curator.token);
        has_token.then_some(Self { curator, fields }).ok_or(WebError::Forged)
    }
}

/// Refuses a request that the browser says another site made.
pub fn from_this_site(request: &HttpRequest) -> WebResult<()> {
    let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
    let ours = match (header("sec-fetch-site"), header("origin")) {
        (Some(relation), _) => matches!(relation, "same-origin" | "none"),
        (None, Some(origin)) => {
            origin == Site::of(request).absolute("")
                || origin.split_once("://").is_some_and(|(_, host)| Some(host) == header("host"))
        }
        (None, None) => true,
    };
    ours.then_some(()).ok_or(WebError::Forged)
}
