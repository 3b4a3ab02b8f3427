//! Responses: a page, its JSON twin, a file or a redirect.

use actix_web::http::StatusCode;
use actix_web::http::header::{
    self, ContentDisposition, ContentType, ETag, EntityTag, IfNoneMatch,
};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder};
use askama::Template;
use serde::Serialize;

use super::body::LimitedBody;
use super::{RequestContext, WebError, WebResult};

/// The parameter that asks for one of a page's figures as a file.
pub const FIGURE: &str = "figure.svg";

/// The forms that a handler offers, of which the first that the request asks for is sent.
#[must_use]
pub struct Reply<'a> {
    pub context: &'a RequestContext,
    status: StatusCode,
    chosen: Option<WebResult>,
}

impl RequestContext {
    pub fn reply(&self) -> Reply<'_> {
        Reply { context: self, status: StatusCode::OK, chosen: None }
    }
}

impl Reply<'_> {
    pub fn offer(self, wanted: bool, response: impl FnOnce() -> WebResult) -> Self {
        Self { chosen: self.chosen.or_else(|| wanted.then(response)), ..self }
    }

    pub fn json<T: Serialize>(self, value: impl FnOnce() -> T) -> Self {
        let wanted = self.context.wants_json;
        self.offer(wanted, || json(&value()))
    }

    /// There is no result, which the page explains. Any other form of it is this error.
    pub fn failed(self, cause: impl Into<WebError>) -> Self {
        let is_asked = |name| self.context.parameters.get(name).is_some();
        let wanted = self.context.wants_json || is_asked("table") || is_asked(FIGURE);
        self.offer(wanted, || Err(cause.into()))
    }

    pub fn status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }

    pub fn page(self, template: &impl Template) -> WebResult {
        self.chosen.unwrap_or_else(|| page_with(self.status, template))
    }

    /// For a page that takes work which the other forms do not need.
    pub async fn or_else(self, page: impl Future<Output = WebResult>) -> WebResult {
        if let Some(chosen) = self.chosen {
            return chosen;
        }
        let mut page = page.await?;
        if self.status != StatusCode::OK {
            *page.status_mut() = self.status;
        }
        Ok(page)
    }
}

pub fn page(template: &impl Template) -> WebResult {
    page_with(StatusCode::OK, template)
}

pub fn page_with<T: Template>(status: StatusCode, template: &T) -> WebResult {
    let body = LimitedBody::written(|body| template.render_into(body).map_err(WebError::internal))?;
    Ok(HttpResponse::build(status).insert_header(ContentType::html()).body(body))
}

pub fn xml(template: &impl Template) -> WebResult {
    Ok(HttpResponse::Ok().content_type("text/xml; charset=utf-8").body(xml_text(template)?))
}

/// A drawing to be saved under a name.
pub fn svg(template: &impl Template, name: String) -> WebResult {
    Ok(attachment("image/svg+xml", name).body(xml_text(template)?))
}

/// XML has no way to write most control characters, so they are left out.
fn xml_text(template: &impl Template) -> WebResult<String> {
    let mut text = template.render()?;
    text.retain(|c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..));
    Ok(text)
}

pub fn json(value: &impl Serialize) -> WebResult {
    let body = LimitedBody::written(|body| {
        serde_json::to_writer(body, value).map_err(WebError::internal)
    })?;
    Ok(HttpResponse::Ok().insert_header(ContentType::json()).body(body))
}

pub fn redirect(link: &str) -> WebResult {
    Ok(HttpResponse::SeeOther().insert_header((header::LOCATION, link)).finish())
}

/// The head of a file to be saved under a name.
pub fn attachment(media_type: &str, name: String) -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.content_type(media_type).insert_header(ContentDisposition::attachment(name));
    response
}

/// Answers 304 if the client holds this version, and otherwise has `send` finish the response.
/// A cache must ask each time, since an asset changes with the release, and a scan can be restricted.
pub async fn unless_held(
    request: &HttpRequest,
    tag: EntityTag,
    send: impl AsyncFnOnce(HttpResponseBuilder) -> WebResult,
) -> WebResult {
    let held = match request.get_header() {
        Some(IfNoneMatch::Items(tags)) => tags.iter().any(|held| held.weak_eq(&tag)),
        any => any.is_some(),
    };
    let mut response = if held { HttpResponse::NotModified() } else { HttpResponse::Ok() };
    response.insert_header(ETag(tag)).insert_header((header::CACHE_CONTROL, "no-cache"));
    if held { Ok(response.finish()) } else { send(response).await }
}
