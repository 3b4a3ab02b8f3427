//! Values for curators only.

use serde_json::json;

use super::{import, whole_export};
use crate::archive::{Reply, Server};
use crate::curator::Form;

const RECORD: &str = "/evidence/k1";
const FORM: &str = "/curate/evidence/k1";

/// The rows of the form are Donor, Shelf and Valuation.
fn register() -> Server {
    let server = Server::start();
    let problem = json!({ "column": "Donor", "value": "Zqxdonor", "cause": "a test" });
    let record = json!({
        "id": "k1", "games": ["tanpan"], "problems": [problem],
        "extra": { "Shelf": "B7", "Valuation": "Yqyvalue" }, "private": { "Donor": "Zqxdonor" },
    });
    import(&server.archive, json!({ "evidence": [record] }));
    server
}

/// Whether any route gives the public a word, or finds a record by it.
fn is_public(server: &Server, word: &str) -> bool {
    let mut paths: Vec<_> = ["json", "csv", "geojson"]
        .map(|format| format!("/export/evidence?format={format}&game=tanpan"))
        .into();
    paths.push("/oai?verb=ListRecords&metadataPrefix=oai_dc&set=evidence".to_owned());
    let revisions = (1..8).map(|revision| format!("{RECORD}?revision={revision}"));
    let pages = [RECORD, "/evidence/k1/history", "/evidence?q=k1", "/games/tanpan"];
    for page in revisions.chain(pages.map(str::to_owned)) {
        paths.extend([format!("/api/v1{page}"), page]);
    }
    let found = |list| server.json(&format!("/{list}?q={word}"))["total"] != 0;
    found("evidence") || found("games") || paths.iter().any(|it| server.get(it).body.contains(word))
}

#[test]
fn only_curators_see_or_find_them_and_they_are_marked() {
    let server = register();
    let keeper = server.curator("keeper");
    keeper.change(FORM, &[("values.0.value", "Zqxheir")]);
    assert!(is_public(&server, "Yqyvalue"));
    for word in ["Zqxdonor", "Zqxheir"] {
        assert!(!is_public(&server, word), "{word}");
    }
    assert_eq!(keeper.get(RECORD).page().text(".private"), "Zqxheir Curators only");
    assert_eq!(keeper.json("/evidence?q=zqxheir")["total"], 1);
    assert!(keeper.get("/curate").page().text("#private").contains("1 evidence record has"));
    let export = server.archive.run(&["export", "--format", "csv"]);
    assert!(String::from_utf8_lossy(&export.stderr).contains("--restricted"));
    keeper.change(FORM, &[("coarsened.degrees", "1")]);
    assert!(!is_public(&server, "Zqxheir"));
}

#[test]
fn the_form_edits_adds_moves_and_removes_values() {
    let server = register();
    let keeper = server.curator("keeper");
    let press = |form: Form, button| Form::on(&keeper.send(&form.and("do", button)));
    let form = press(press(keeper.open(FORM), "remove values 1"), "add values");
    let typed = [("values.0.private", ""), ("values.2.value", "C2"), ("reason", "A test")];
    let form = form.with(&typed).and("values.1.private", "true");
    let send = |heading| keeper.send(&form.clone().with(&[("values.2.heading", heading)]));
    let fault = |reply: Reply| reply.page().text("[id='values.2.heading-about'] .fault");
    assert_eq!(fault(send("Donor")), "Another row has this heading.");
    assert_eq!(fault(send("")), "This must be filled in.");
    assert_eq!(send("Case").status, 303);
    let record = keeper.json(RECORD);
    assert_eq!(record["extra"], json!({ "Case": "C2", "Donor": "Zqxdonor" }));
    assert_eq!(record["private"], json!({ "Valuation": "Yqyvalue" }));
}

#[test]
fn a_value_that_is_moved_or_removed_leaves_the_history_and_no_restoring_publishes_it() {
    let ways: [fn(&Server); 4] = [
        |server| drop(server.sign_in("keeper").change(FORM, &[("values.2.private", "true")])),
        |server| {
            let blank = [("values.2.heading", ""), ("values.2.value", "")];
            server.sign_in("keeper").change(FORM, &blank);
        },
        |server| drop(import(&server.archive, "id,game,private: Valuation\nk1,tanpan,Yqyvalue")),
        |server| {
            let record = json!({ "id": "k1", "private": { "Valuation": "Yqyvalue" } });
            import(&server.archive, json!({ "evidence": [record] }));
        },
    ];
    for (way, take_out) in ways.into_iter().enumerate() {
        let server = register();
        let keeper = server.curator("keeper");
        take_out(&server);
        assert!(!is_public(&server, "Yqyvalue"), "{way}");
        assert_eq!(server.json("/evidence/k1?revision=1")["extra"], json!({ "Shelf": "B7" }));
        keeper.change(&format!("{FORM}/restore?revision=1"), &[]);
        let private = json!({ "Donor": "Zqxdonor", "Valuation": "Yqyvalue" });
        assert_eq!(keeper.json(RECORD)["private"], private, "{way}");

        keeper.change(FORM, &[("values.2.private", ""), ("values.2.value", "Not disclosed")]);
        assert!(!is_public(&server, "Yqyvalue"), "{way}");
        keeper.change(&format!("{FORM}/restore?revision=1"), &[]);
        assert!(!is_public(&server, "Yqyvalue"), "{way}");
    }
}

#[test]
fn no_export_brought_back_drops_or_publishes_them() {
    let server = register();
    let exports = || ["json", "csv"].map(|it| server.archive.stdout(&["export", "--format", it]));
    let mut files = [exports().as_slice(), &[whole_export(&server)]].concat();
    server.curator("keeper").change(FORM, &[("values.2.private", "true")]);
    files.extend(exports());
    files.push(json!({ "evidence": [{ "id": "k1", "private": {} }] }).to_string());
    for file in files {
        assert_eq!(import(&server.archive, &file)["changed"], json!([]), "{file:.60}");
    }
}
