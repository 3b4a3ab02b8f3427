//! Who stands behind the archive, and who has checked its rules.

use ludarium::draft::pack;
use serde_json::json;

use crate::archive::Server;
use crate::curator::Form;

const IDENTITY: [(&str, &str); 4] = [
    ("name", "Valley <Games> Archive"),
    ("keeper", "The Test Museum"),
    ("contact", "The registrar <games@example.org>"),
    ("terms", "Reuse with credit."),
];

#[test]
fn a_new_archive_explains_its_labels_and_invents_no_keeper() {
    let server = Server::start();
    let page = server.page("/about");
    assert!(page.text("#labels + p").contains("an AI language model read the source"));
    assert_eq!(page.texts(".absent").len(), 3);
    assert_eq!(server.json("/about")["keeper"], json!(null));
    assert_eq!(server.page("/").text("footer a[href='/about#labels']"), "model-labelled");
}

#[test]
fn pages_and_citations_use_what_a_curator_says_of_the_archive() {
    let server = Server::start();
    assert_eq!(server.curator("ada").save("/curate/about", &IDENTITY), "/about");
    let page = server.page("/about");
    assert_eq!(page.text("h1"), "About Valley <Games> Archive");
    assert_eq!(page.attributes("[href^=mailto]", "href"), ["mailto:games@example.org"]);
    for path in ["/evidence/walker-1905-tanpan", "/games/tanpan", "/games/tanpan/odds"] {
        let page = server.page(path);
        let reference = page.text("#cite-mla");
        assert!(reference.contains("Valley <Games> Archive"), "{reference}");
        assert!(reference.contains("Test Museum"), "{reference}");
        assert_eq!(page.text(".cite .terms"), "Terms of reuse: Reuse with credit.");
    }
    assert!(!server.page("/sources/walker-1905").text(".cite").contains("Test Museum"));
}

#[test]
fn the_form_keeps_what_was_typed_and_tells_of_anothers_change() {
    let server = Server::start();
    let (ada, bo) = (server.curator("ada"), server.curator("bo"));
    let stale = bo.open("/curate/about").with(&[("keeper", "Another museum")]);
    let nameless = bo.send(&stale.clone().with(&[("name", " ")]));
    assert_eq!((nameless.status, Form::on(&nameless).value("keeper")), (422, "Another museum"));

    ada.save("/curate/about", &IDENTITY);
    let told = bo.send(&stale);
    assert!(told.page().text(".refusal").contains("The Test Museum"));
    assert_eq!(server.json("/about")["keeper"], "The Test Museum");
    assert_eq!(bo.send(&Form::on(&told)).status, 303);
    let about = server.json("/about");
    assert_eq!([&about["keeper"], &about["terms"]], ["Another museum", "Reuse with credit."]);
}

#[test]
fn a_curators_check_belongs_to_one_revision_and_only_they_can_take_it_back() {
    let server = Server::start();
    let (ada, bo) = (server.curator("ada"), server.curator("bo"));
    let history = "/games/tugi-epfe/history?ruleset=tugi-epfe";
    let said = |query| server.page(&format!("/games/tugi-epfe{query}")).text("#provenance");
    assert!(said("").contains("No curator has marked"));
    ada.save(history, &[]);
    let check = &server.json(history)["items"][0]["checked"][0];
    assert!(said("").contains(&format!("by ada on {}", check["on"].as_str().unwrap())));

    let unmark = ada.open(history).and("do", "unmark");
    let packed = pack(&server.get("/games/tugi-epfe/ruleset.toml").body);
    let draft = [("draft", &*packed), ("number.circuit", "60")];
    let fields = [&draft[..], &[("name", "tugi-epfe"), ("reason", "Longer")]].concat();
    assert_eq!(bo.post("/curate/games/tugi-epfe/publish", &fields).status, 303);
    assert!(said("").contains("No curator has marked"));
    bo.send(&unmark);
    assert!(said("?revision=1").contains("by ada"));
    ada.send(&unmark);
    assert!(said("?revision=1").contains("No curator has marked"));
    assert_eq!(ada.send(&unmark.with(&[("revision", "9")])).status, 404);
}
