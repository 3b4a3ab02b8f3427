//! What is left at the address of a withdrawn record.

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::http::header::{CACHE_CONTROL, HeaderValue};
use askama::Template;

use crate::formats::citation::{Style, Work};
use crate::store::Logged;
use crate::web::http::{Site, WebResult, Withdrawn, page_with};
use crate::web::widgets::cite::Cite;

#[derive(Template)]
#[template(path = "history/tombstone.html")]
struct Tombstone<'a> {
    site: &'a Site,
    withdrawal: &'a Logged,
    work: &'a Work,
    message: String,
    cite: Cite,
}

pub fn show(site: &Site, withdrawn: &Withdrawn, as_json: bool) -> WebResult {
    let (Withdrawn { log, work }, message) = (withdrawn, withdrawn.to_string());
    let mut response = if as_json {
        HttpResponse::Gone().json(serde_json::json!({
            "error": message,
            "reason": log.reason,
            "withdrawn_at": log.revised_at,
            "citation": Style::Chicago.reference(work).to_string(),
        }))
    } else {
        let cite = Cite::new("How it was cited", work.clone());
        page_with(StatusCode::GONE, &Tombstone { site, withdrawal: log, work, message, cite })?
    };
    // Browsers keep a 410 for ever unless told not to, and a record can be reinstated.
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    Ok(response)
}
