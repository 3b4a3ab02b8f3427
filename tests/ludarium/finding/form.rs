//! The form of dates and confidence.

use super::{listed, trial};
use crate::archive::{Server, encoded};

#[test]
fn the_form_shows_how_to_write_bce_and_what_a_negative_year_was_taken_for() {
    let server = trial();
    for view in ["/games", "/evidence", "/sources", "/map", "/timeline"] {
        let page = server.page(&format!("{view}?from=-2000"));
        assert!(page.text("#date-hint").contains("500 BCE"), "{view}");
        assert_eq!(page.attributes(".limits [name=from]", "value"), ["2001 BCE"], "{view}");
    }
    let until = |date| listed(&server, &format!("/evidence?game=coil&to={}", encoded(date)));
    assert_eq!([until("-2499"), until("2500 BCE")], [["old"]; 2]);
    assert_eq!([until("-2500"), until("2501 BCE")], [[""; 0]; 2]);
}

#[test]
fn a_mistake_is_shown_beside_its_field_with_every_other_filter_kept() {
    let server = trial();
    let path = "/evidence?q=coil&type=Text&confidence=0&from=2000&to=1000+BCE";
    let message = server.refusal(path, 400);
    assert_eq!(message, "2000 is later than 1000 BCE. If you mean 2000 BCE, write that.");
    let page = server.get(path).page();
    assert_eq!(page.attributes("[open] [aria-invalid]", "aria-describedby"), ["mistake-from"]);
    assert_eq!(page.text("#mistake-from"), message);
    let sent = ["coil", "Text", "2000", "1000 BCE", "0"];
    assert_eq!(page.attributes(".limits input", "value"), sent);
    assert_eq!(page.attributes(".items h2 a", "href"), ["/evidence/new"]);
    for link in page.attributes(".chips a, .facet li a, .downloads a, .tally a", "href") {
        assert_eq!(server.get(&link).status, 200, "{link}");
    }
}

#[test]
fn each_field_has_its_own_mistake() {
    let server = Server::start();
    let page = server.get("/sources?published_to=%3Cb%3E&from=1890&to=soon&confidence=101").page();
    let wrong = ["published_to", "to", "confidence"];
    assert_eq!(page.attributes("[aria-invalid]", "name"), wrong);
    assert_eq!(page.attributes("[autofocus]", "value"), ["<b>"]);
    assert_eq!(page.texts(".chips a"), ["Evidence dated from 1890 ×"]);
    assert!(server.refusal("/sources?published_from=1900&published_to=1800", 400).contains("Swap"));
    assert!(server.refusal("/games?from=500&to=1000+BCE", 400).contains("Swap"));
    assert_eq!(server.get("/export/games?from=soon").status, 400);
}
