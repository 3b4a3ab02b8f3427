//! Letting other sites' pages read what is public.
//!
//! The origin that is allowed is `*`, with which a browser shows no reply to a request that had
//! cookies. A curator's replies do not carry it at all.

use actix_web::dev::ServiceResponse;
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};

fn is_public(request: &HttpRequest) -> bool {
    request.path().split('/').nth(1) != Some("curate")
}

/// The answer to a browser that asks whether a script may send a request with headers of its own.
pub fn preflight(request: &HttpRequest) -> Option<HttpResponse> {
    let is_preflight = request.method() == Method::OPTIONS
        && request.headers().contains_key(header::ACCESS_CONTROL_REQUEST_METHOD);
    (is_preflight && is_public(request)).then(|| {
        let methods = if request.path() == "/oai" { "GET, HEAD, POST" } else { "GET, HEAD" };
        HttpResponse::NoContent()
            .insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, methods))
            .insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, "*"))
            .insert_header((header::ACCESS_CONTROL_MAX_AGE, "86400"))
            .finish()
    })
}

/// Opens a visitor's response to every site, unless it is a page. A refusal is opened even as a
/// page, so that a script that asked for a file can tell it from a failure of the network.
pub fn allow(response: &mut ServiceResponse) {
    let media_type = response.headers().get(header::CONTENT_TYPE);
    let is_page = media_type.is_some_and(|it| it.as_bytes().starts_with(b"text/html"));
    if (is_page && response.status().is_success()) || !is_public(response.request()) {
        return;
    }
    let headers = response.headers_mut();
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*"));
    let exposed = HeaderValue::from_static("Content-Disposition, ETag, Retry-After");
    headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
}
