//! A curator's edit, when the file that made the record is imported again.

use serde_json::json;

use super::{each, import, whole_export};
use crate::archive::Server;

fn table(date: &str, rules: &str) -> String {
    format!(
        "id,game,date,place,confidence,rules,source\n\
         a,Hoop and poel,{date},Dry Wash,high,{rules},\"Quill, A. 1950. Strings.\"\n"
    )
}

const MENDS: [(&str, &str); 4] = [
    ("date.as_recorded", "1885"),
    ("confidence", "70"),
    ("locations.0.point", "35.5, -106.5"),
    ("games.0", "tanpan"),
];

#[test]
fn the_same_file_undoes_no_mend() {
    let server = Server::start();
    let (ana, file) = (server.curator("ana"), table("the wet year", "Roll it"));
    assert_eq!(each(&import(&server.archive, &file)["problems"], "column"), ["date", "confidence"]);
    ana.change("/curate/evidence/a", &MENDS);
    let mended = whole_export(&server);
    let report = import(&server.archive, &file);
    assert_eq!(whole_export(&server), mended);
    assert_eq!((&report["problems"], &report["replaced_edits"]), (&json!([]), &json!([])));
    assert_eq!(
        each(&report["kept_edits"], "field"),
        ["confidence", "confidence_by", "date", "games"]
    );
}

#[test]
fn a_cell_that_the_file_has_changed_replaces_only_its_own_field_and_is_reported() {
    let server = Server::start();
    import(&server.archive, table("the wet year", "Roll it"));
    server.curator("ana").change("/curate/evidence/a", &MENDS);
    let report = import(&server.archive, table("the wet year", "Throw it"));
    assert_eq!(report["changed"], json!([{"kind": "evidence", "id": "a", "fields": ["rules"]}]));
    assert_eq!(report["replaced_edits"], json!([]));

    server.archive.write("new.csv", table("1886", "Throw it"));
    let kept = server.archive.json(&["import", "new.csv", "--keep-edits"]);
    assert_eq!((&kept["changed"], &kept["replaced_edits"]), (&json!([]), &json!([])));
    let text = server.archive.stdout(&["import", "new.csv"]);
    let told = "edits replaced: 1\n  evidence a, date: the curator has “1885”, and the file “1886”";
    assert!(text.contains(told), "{text}");
    let record = server.json("/evidence/a");
    assert_eq!((&record["date"]["edtf"], &record["confidence"]), (&json!("1886"), &json!(70)));
    assert_eq!(record["games"], json!(["tanpan"]));
    assert_eq!(record["locations"][0]["latitude"], 35.5);
}

#[test]
fn a_game_that_a_curator_has_renamed_is_not_added_again() {
    let server = Server::start();
    import(&server.archive, table("1890", "Roll it"));
    server.curator("ana").change("/curate/games/hoop-and-poel", &[("names.0.spelling", "Wheel")]);
    let more = table("1890", "Roll it") + "b,Hoop and poel,,,,,\n";
    assert_eq!(import(&server.archive, more)["new_games"], json!([]));
    assert_eq!(server.json("/games/hoop-and-poel")["evidence"], json!(["a", "b"]));
}

#[test]
fn an_export_from_before_an_edit_does_not_undo_it() {
    let server = Server::start();
    let exports = ["json", "csv"].map(|it| server.archive.stdout(&["export", "--format", it]));
    let ana = server.curator("ana");
    ana.change("/curate/evidence/walker-1905-tanpan", &[("rules", "Six stones, shaken.")]);
    ana.change("/curate/games/tanpan", &[("summary", "Plum stones in a basket.")]);
    ana.change("/curate/sources/walker-1905", &[("volume", "XVIII")]);
    for export in exports {
        assert_eq!(import(&server.archive, export)["changed"], json!([]));
    }
}

#[test]
fn a_lists_items_are_merged_part_by_part_unless_the_file_names_another_place() {
    let server = Server::start();
    let file = |place, north| {
        format!("id,game,place,latitude,longitude\na,Tanpan,{place},{north},-110.4\n")
    };
    import(&server.archive, file("Mesa", 35.8));
    server.curator("ana").change("/curate/evidence/a", &[("locations.0.place", "Mésa")]);
    let place = || {
        let at = &server.json("/evidence/a")["locations"][0];
        json!([at["place"], at["latitude"]])
    };
    assert_eq!(import(&server.archive, file("Mesa", 35.9))["replaced_edits"], json!([]));
    assert_eq!(import(&server.archive, file("Mesa", 35.9))["changed"], json!([]));
    assert_eq!(place(), json!(["Mésa", 35.9]));
    assert_eq!(
        each(&import(&server.archive, file("Wash", 35.9))["replaced_edits"], "field"),
        ["locations"]
    );
    assert_eq!(place(), json!(["Wash", 35.9]));
}

#[test]
fn no_dump_replaces_a_note_that_a_curator_has_mended() {
    let server = Server::start();
    let dump = |origin| {
        format!("INSERT INTO `Games` (`Id`, `Name`, `Origin`) VALUES (1, 'Reeds', '{origin}');")
    };
    import(&server.archive, dump("Here"));
    server.curator("ana").change("/curate/games/reeds", &[("notes.0.text", "Origin: Mended.")]);
    assert_eq!(each(&import(&server.archive, dump("There"))["kept_edits"], "field"), ["notes"]);
    assert_eq!(each(&server.json("/games/reeds")["notes"], "text"), ["Origin: Mended."]);
}
