//! Which game, source and record a row is taken to mean.

use serde_json::json;

use super::{each, import};
use crate::archive::{Archive, Server};
use crate::stored::rows;

#[test]
fn an_english_gloss_names_a_peoples_game_only_beside_that_people() {
    let server = Server::start();
    let table = "id,game,people\na,Shinny,Hopi\nb,Shinny,Oglala Lakota\nc,Platter,Seneca\n\
                 d,Takapsice,Hopi\ne,Elk game,\nf,Shinny,Zuni\n";
    let report = import(&server.archive, table);
    let games = ["a", "b", "c", "d", "e", "f"].map(|id| server.json(&format!("/evidence/{id}")));
    assert_eq!(
        games.map(|record| record["games"][0].as_str().unwrap().to_owned()),
        ["shinny", "takapsice", "platter", "takapsice", "elk-game", "shinny"]
    );
    assert_eq!(each(&report["new_games"], "name"), ["Shinny", "Platter", "Elk game"]);
    assert_eq!(each(&report["new_games"][0]["near"], "id"), ["takapsice"]);
    assert_eq!(import(&server.archive, table)["evidence"]["unchanged"], 6);
}

#[test]
fn a_doubt_about_the_game_goes_on_the_record_and_not_into_a_name() {
    let server = Server::start();
    let typed =
        ["Tanpan?", "Ring toss (?)", "Ring toss [probably]", "possibly Ring toss", "?Ring toss"];
    let lines: String = (0..).zip(typed).map(|(n, name)| format!("r{n},{name}\n")).collect();
    let table = format!("id,game\n{lines}sure,Ring toss\nkind,Ring toss (small)\n");
    let report = import(&server.archive, &table);
    assert_eq!(each(&report["new_games"], "name"), ["Ring toss", "Ring toss (small)"]);
    for (n, name) in (0..).zip(typed) {
        let record = server.json(&format!("/evidence/r{n}"));
        assert_eq!(record["games"], json!([if n == 0 { "tanpan" } else { "ring-toss" }]));
        assert_eq!(record["uncertainty"], json!([format!("The game is in doubt: {name}")]));
    }
    assert_eq!(server.json("/evidence/sure")["uncertainty"], json!([]));
    assert_eq!(import(&server.archive, &table)["changed"], json!([]));
    let export = server.archive.stdout(&["export", "--format", "csv"]);
    assert_eq!(import(&server.archive, export)["changed"], json!([]));
    import(&server.archive, "id,game\nr0,Tanpan\n");
    assert_eq!(server.json("/evidence/r0")["uncertainty"], json!([]));
}

#[test]
fn the_report_names_new_games_and_sources_with_what_they_are_like() {
    let archive = Archive::new();
    archive.write(
        "finds.csv",
        "id,game,source\na,Hoop and pole,\"Walker, James R. 1905. Sioux Game. Journal of American Folk-Lore\"\n\
         b,Hoop and poel,\"Quill, A. 1950. Strings.\"\n",
    );
    let report = archive.json(&["import", "--dry-run", "finds.csv"]);
    assert_eq!(each(&report["new_games"], "name"), ["Hoop and pole", "Hoop and poel"]);
    assert_eq!(each(&report["new_games"][1]["near"], "id"), ["hoop-and-pole"]);
    assert_eq!(each(&report["new_sources"][0]["near"], "id"), ["walker-1905"]);
    assert_eq!(report["new_sources"][1]["near"], json!([]));
    let text = archive.stdout(&["import", "--dry-run", "finds.csv"]);
    assert!(
        text.contains("new games: 2\n  Hoop and poel\n    It is like “Hoop and pole”"),
        "{text}"
    );
    assert!(text.contains("\n  Quill, A. 1950. Strings."), "{text}");
}

#[test]
fn a_corrected_cell_changes_the_record_that_its_accession_number_names() {
    let archive = Archive::new();
    let register = |date| format!("Accession No.,Game,Year\n1931.1,Tanpan,{date}\n");
    assert_eq!(import(&archive, register(1890))["files"][0]["remarks"], json!([]));
    let report = import(&archive, register(1891));
    assert_eq!(report["evidence"], json!({"added": 0, "changed": 1, "unchanged": 0}));
    assert_eq!(each(&report["changed"], "id"), ["1931.1"]);
}

#[test]
fn rows_without_ids_are_warned_of_and_are_found_once_their_numbers_are_taken_as_ids() {
    let archive = Archive::new();
    archive.write("old.csv", "Accession No.,Game,Date\n1931.1,Tanpan,1890\n1931.2,Tanpan,1900\n");
    // This is how release 0.1.0 read the heading.
    let first = archive.stdout(&["import", "old.csv", "--column", "Accession No.=public"]);
    assert!(first.contains("2 rows have no id. If you correct one"), "{first}");
    let report =
        import(&archive, "Accession No.,Game,Date\n1931.1,Tanpan,1891\n1931.2,Tanpan,1900\n");
    assert_eq!(report["evidence"], json!({"added": 0, "changed": 1, "unchanged": 1}));
}

#[test]
fn a_link_to_a_source_from_the_form_outlasts_a_row_that_cites_another() {
    let server = Server::start();
    let typed = [("title", "Field notes"), ("year", "1950"), ("reason", "New")];
    let made = server.curator("ana").save("/curate/new/source", &typed);
    let slug = made.rsplit('/').next().unwrap().split('?').next().unwrap();
    import(&server.archive, format!("id,game,source,pages\na,Tanpan,{slug},4\n"));
    import(&server.archive, "id,game,source\na,Tanpan,\"Quill, A. 1950. Strings.\"\n");
    import(&server.archive, "id,game,source\na,Tanpan,\"Reed, B. 1960. Knots.\"\n");
    let sources = &server.json("/evidence/a")["sources"];
    assert_eq!(sources[0], json!({"source": slug, "pages": "4"}));
    assert!(
        each(sources, "source")[1].starts_with("reed-1960") && sources[2].is_null(),
        "{sources}"
    );
}

#[test]
fn what_an_earlier_release_misread_is_read_afresh_unless_a_curator_has_changed_the_record() {
    let server = Server::start();
    let misread = |id| {
        json!({"id": id, "games": ["takapsice"], "peoples": ["Hopi"],
            "date": {"as_recorded": "[189-]", "edtf": "0189/.."},
            "locations": [{"as_recorded": "POINT (46.1 30.9)", "latitude": 46.1, "longitude": 30.9}]})
    };
    import(&server.archive, json!({"evidence": [misread("a"), misread("b")]}));
    server.curator("ana").change("/curate/evidence/b", &[("type", "Object")]);
    let upgrade = "UPDATE reader_upgrade SET sequence = (SELECT max(sequence) FROM revisions)";
    rows(&server.archive.path("ludarium.db"), upgrade);
    let cells = "Shinny,Hopi,[189-],POINT (46.1 30.9)";
    let report =
        import(&server.archive, format!("id,game,people,date,location\na,{cells}\nb,{cells}\n"));
    assert_eq!(report["changed"][1]["fields"], json!(["games"]));
    let record = server.json("/evidence/a");
    assert_eq!(
        json!([record["games"], record["date"]["edtf"], record["locations"][0]["latitude"]]),
        json!([["shinny"], "189X", 30.9])
    );
}
