//! An export leaves things out. Importing it again takes none of them from the archive.

use serde_json::{Value, json};

use super::{GAME_FORM, import, whole_export};
use crate::archive::Server;
use crate::editing::{FORM, RECORD};

/// The JSON and the CSV, for the public and for curators.
fn exports(server: &Server) -> Vec<String> {
    let options: [&[&str]; 4] =
        [&["json"], &["csv"], &["json", "--restricted"], &["csv", "--restricted"]];
    options.map(|it| server.archive.stdout(&[&["export", "--format"], it].concat())).into()
}

fn assert_change_nothing(server: &Server, files: &[String]) {
    for file in files {
        let report = import(&server.archive, file);
        assert_eq!(report["changed"], json!([]), "{file:.40}");
        assert_eq!([&report["games"]["added"], &report["sources"]["added"]], [0, 0]);
    }
}

#[test]
fn links_to_withdrawn_records_outlast_an_export_before_or_after_they_are_reinstated() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    keeper.add_statement(GAME_FORM, "notices.0", "Ask first.", "A council");
    keeper.change("/curate/games/hubbub", &[("restricted", "on")]);
    let (before, forms) =
        (whole_export(&server), ["/curate/sources/walker-1905", GAME_FORM, "/curate/games/hubbub"]);
    forms.iter().for_each(|form| drop(keeper.change(&format!("{form}/withdraw"), &[])));
    let files = exports(&server);
    assert_change_nothing(&server, &files);
    forms.iter().for_each(|form| drop(keeper.change(&format!("{form}/reinstate"), &[])));
    assert_change_nothing(&server, &files);
    assert_eq!(whole_export(&server), before);
}

#[test]
fn an_edited_export_adds_a_link_beside_the_one_that_it_left_out() {
    let server = Server::start();
    let cited = server.json(RECORD)["sources"].clone();
    server.curator("keeper").change("/curate/sources/walker-1905/withdraw", &[]);
    let added = json!({ "source": "wood-1634", "pages": "4" });
    let record = json!({ "id": "walker-1905-tanpan", "sources": [added] });
    import(&server.archive, json!({ "evidence": [record] }));
    assert_eq!(server.json(RECORD)["sources"], json!([cited[0], added]));
}

#[test]
fn the_publics_coarsened_copy_replaces_nothing_even_if_it_is_old_or_edited() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let said = json!([{ "text": "We play at Zqxspring.", "by": "A council" }]);
    let record = json!({
        "id": "coarse", "games": ["tanpan"], "rules": "Played at Zqxspring.", "accounts": said,
        "locations": [{ "as_recorded": "Zqxspring", "latitude": 41.2345, "longitude": 70.6789 }],
        "notes": [{ "about": "location", "text": "By the rock.", "by": "Ann" }, said[0]],
        "sources": [{ "source": "wood-1634", "pages": "Zqxspring folder" }],
        "extra": { "Grid": "1234" }, "private": { "Donor": "Bea" },
        "coarsened": { "place": "High Valley", "degrees": 1 },
    });
    import(&server.archive, json!({ "evidence": [record] }));
    let (files, held) = (exports(&server), keeper.json("/evidence/coarse"));
    assert_change_nothing(&server, &files);

    keeper.change("/curate/evidence/coarse", &[("coarsened.place", ""), ("coarsened.degrees", "")]);
    assert_change_nothing(&server, &files[1..2]);
    let mut edited: Value =
        serde_json::from_str(&files[0].replace("Played at", "Seen at")).unwrap();
    let copy =
        edited["evidence"].as_array_mut().unwrap().iter_mut().find(|it| it["id"] == "coarse");
    copy.unwrap()["type"] = "Survey".into();
    import(&server.archive, edited);
    let now = keeper.json("/evidence/coarse");
    assert_eq!(now["type"], "Survey");
    for key in ["rules", "accounts", "locations", "notes", "sources", "extra", "private"] {
        assert_eq!(now[key], held[key], "{key}");
    }
}

#[test]
fn a_file_still_moves_evidence_between_games_that_are_on_show() {
    let server = Server::start();
    server.curator("keeper").change(FORM, &[("type", "Survey")]);
    let moved = json!({ "id": "walker-1905-tanpan", "games": ["hubbub"] });
    import(&server.archive, json!({ "evidence": [moved] }));
    assert_eq!(server.json(RECORD)["games"], json!(["hubbub"]));
}
