//! A curator confirms a parse, corrects it, or keeps the reference as typed.

use serde_json::{Value, json};

use super::{ARTICLE, BOOK, DOUBTFUL, import, serving};
use crate::curator::Curator;

const LIST: &str = "/curate/references";

fn waiting(curator: &Curator, list: &str) -> Vec<String> {
    curator.get(&format!("{LIST}?show={list}")).page().texts(".source-card h2")
}

#[test]
fn confirming_a_parse_takes_it_off_the_list_and_out_of_its_citations() {
    let server = serving(&[("a", BOOK), ("b", ARTICLE), ("c", DOUBTFUL)]);
    let curator = server.curator("ann");
    assert_eq!(waiting(&curator, "unchecked"), [BOOK, ARTICLE]);
    assert_eq!(waiting(&curator, "typed"), [DOUBTFUL]);
    let counts = curator.get("/curate").page().text("#references small");
    assert_eq!(counts, "2 parsed and unchecked, 1 only as typed.");

    let reply = curator.send(&curator.open(LIST).and("verdict", "confirm"));
    assert_eq!(reply.header("location"), format!("{LIST}?show=unchecked&page=1#reference-1"));
    assert_eq!(waiting(&curator, "unchecked"), [ARTICLE]);
    let source = server.json("/sources/a");
    assert_eq!([&source["parse"], &source["title"]], ["checked", "Hoops and Darts"]);
    assert!(server.page("/sources/a").texts("#unchecked").is_empty());
    assert!(!server.get("/sources/a/cite?format=bibtex").body.contains("unchecked"));
    assert!(server.page("/sources/a/history").text("main").contains("Confirmed the parsed"));
}

#[test]
fn a_correction_checks_a_parse_and_outlives_the_next_import() {
    let server = serving(&[]);
    let table = format!("id,game,source\nT1,Hoop,\"{BOOK}\"\n");
    import(&server.archive, &table);
    let slug = server.json("/sources?q=hoops+darts")["items"][0]["slug"].clone();
    let (curator, path) = (server.curator("ann"), format!("/sources/{}", slug.as_str().unwrap()));
    let form = format!("/curate{path}");

    curator.save(&form, &[("description", "A small book."), ("reason", "Described")]);
    assert_eq!(server.json(&path)["parse"], "unchecked");
    curator.save(&form, &[("title", "Hoops & Darts"), ("reason", "As on its cover")]);
    assert_eq!(import(&server.archive, &table)["changed"], json!([]));
    let source = server.json(&path);
    let held = ["title", "parse", "as_recorded"].map(|key| source[key].clone());
    assert_eq!(held, ["Hoops & Darts", "checked", BOOK]);
}

#[test]
fn a_reference_that_is_kept_as_typed_is_never_parsed_again() {
    let server = serving(&[("a", BOOK)]);
    let curator = server.curator("ann");
    let reply = curator.send(&curator.open("/sources/a").and("verdict", "typed"));
    assert_eq!(reply.header("location"), "/sources/a");
    import(&server.archive, json!({ "sources": [{ "slug": "a", "as_recorded": BOOK }] }));
    assert_eq!(server.json("/sources/a")["title"], Value::Null);
    assert_eq!(server.page("/sources/a").texts(".cite-form p"), [BOOK]);
    assert!(waiting(&curator, "unchecked").is_empty() && waiting(&curator, "typed").is_empty());
}

#[test]
fn only_the_parse_that_was_seen_can_be_confirmed() {
    let server = serving(&[("a", BOOK)]);
    let curator = server.curator("ann");
    let form = curator.open(LIST);
    assert_eq!(curator.send(&form.clone().and("verdict", "maybe")).status, 400);
    import(&server.archive, json!({ "sources": [{ "slug": "a", "as_recorded": ARTICLE }] }));
    let reply = curator.send(&form.and("verdict", "confirm"));
    assert!(reply.page().text("[role=alert]").contains("just changed"));
    assert_eq!(server.json("/sources/a")["parse"], "unchecked");
    let reply = curator.post("/curate/sources/walker-1905/check", &[("verdict", "typed")]);
    assert_eq!(reply.status, 400);
}
