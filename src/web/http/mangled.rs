//! What mail programs, social sites and sentences do to the links that people share.

use actix_web::HttpRequest;
use actix_web::http::{Method, StatusCode};

use super::{Site, is_api};

/// Whether a parameter is one by which other sites follow their readers.
pub fn is_tracking(name: &str) -> bool {
    const OPENINGS: [&str; 12] =
        ["_", "utm_", "mc_", "ml_", "pk_", "mtm_", "hsa_", "fb_", "gad_", "ref_", "oly_", "vero_"];
    const NAMES: [&str; 13] = [
        "igshid",
        "igsh",
        "ref",
        "si",
        "trk",
        "wbraid",
        "gbraid",
        "srsltid",
        "mibextid",
        "cmpid",
        "mkt_tok",
        "s_cid",
        "ck_subscriber_id",
    ];
    OPENINGS.iter().any(|opening| name.starts_with(opening))
        || name.ends_with("clid")
        || NAMES.contains(&name)
}

/// For a page's link that was refused, the same without the punctuation that a sentence left on its end.
/// One that works is never changed, since an id or a search can end in a full stop.
pub fn without_punctuation(request: &HttpRequest, status: StatusCode) -> Option<String> {
    const MARKS: [&str; 15] = [
        ".",
        ",",
        ";",
        ":",
        "!",
        ")",
        "]",
        "'",
        "%22",
        "%27",
        "%29",
        "%3E",
        "%5D",
        "%E2%80%9D",
        "%E2%80%99",
    ];
    let is_read = [Method::GET, Method::HEAD].contains(request.method()) && !is_api(request.path());
    if !is_read || !matches!(status.as_u16(), 400 | 404 | 409) {
        return None;
    }
    let whole = request.uri().path_and_query()?.as_str();
    let mut link = whole;
    while let Some(shorter) = MARKS.iter().find_map(|mark| link.strip_suffix(mark)) {
        link = shorter;
    }
    // A browser would take `/\host` for another site.
    let is_ours = link.chars().nth(1).is_none_or(char::is_alphanumeric);
    (link != whole && is_ours).then(|| format!("{}{link}", Site::of(request).base))
}
