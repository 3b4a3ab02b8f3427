//! Ditto marks, "ibid." and semicolons.

use ludarium::catalogue::Evidence;
use ludarium::formats::row::Column;

use super::{applied, choosing, import, read, records, try_read};
use crate::archive::Archive;

/// The sources of each row of a column, or nothing where it has a problem.
fn sources(cells: &[&str]) -> Vec<Option<Vec<String>>> {
    let rows: String = cells.iter().map(|cell| format!("\nHoop\t{cell}")).collect();
    let rows = read(format!("game\tsource{rows}"), &[]).batch.rows;
    rows.iter().map(|row| row.problems.is_empty().then(|| row.values(Column::Source))).collect()
}

#[test]
fn a_ditto_mark_is_the_value_above() {
    for table in [
        "game\tpeople\nHoop\tTewa\nDart\t\"\nPin\t\"\nBall\tKiowa",
        "people,game\nTewa,Hoop\n\",Dart\n\",Pin\n\"Kiowa\",Ball",
        "game,people,place\nHoop,Tewa,Mesa\nDart,\",\"\nPin,\"\"\"\",\"\nBall,Kiowa,\",\"",
        "game;people\nHoop;Tewa\nDart;〃\nPin;Do.\nBall;Kiowa",
    ] {
        let peoples: Vec<_> = records(table).iter().map(|it| it.peoples.concat()).collect();
        assert_eq!(peoples, ["Tewa", "Tewa", "Tewa", "Kiowa"], "{table}");
    }
    let found = records("game,content\nHoop,\"\nIt rolls, and falls.\n\"");
    assert_eq!(found[0].content, "It rolls, and falls.");
}

#[test]
fn a_ditto_mark_under_nothing_is_a_problem_until_it_is_mended() {
    let found = records("game,people\nHoop,\nDart,ditto").remove(1);
    assert!(found.peoples.is_empty() && found.problems[0].value == "ditto");
    let mended: Evidence = applied(&read("game,people\nDart,Tewa", &[]).batch.rows[0], found);
    assert!(mended.peoples == ["Tewa"] && mended.problems.is_empty());
}

#[test]
fn ibid_and_op_cit_name_the_source_that_they_mean() {
    let cells =
        ["Doe 1911: 4", "Ibid.", "ibid., p. 9", "Roe 1920", "idem", "Doe, op. cit., pp. 2–3"];
    let meant =
        ["Doe 1911: 4", "Doe 1911: 4", "Doe 1911: 9", "Roe 1920", "Roe 1920", "Doe 1911: 2–3"];
    assert_eq!(sources(&cells), meant.map(|source| Some(vec![source.to_owned()])));
    for cells in [
        &["ibid."][..],
        &["Doe 1911; Roe 1920", "ibid., 4"],
        &["Doe 1911; Roe 1920", "ibid."],
        &["Doe 1911", "Doe 1912", "Doe, op. cit."],
        &["Doe 1911", "Roe 1920", "op. cit."],
        &["Doe 1911", "Idem, Darts"],
    ] {
        assert_eq!(sources(cells).pop(), Some(None), "{cells:?}");
    }
}

#[test]
fn a_semicolon_parts_sources_only_where_one_ends() {
    for (cell, count) in [
        ("Roe, K. 1920. Darts; or, the flying game. Leeds.", Some(1)),
        ("Roe, K. Darts; their history. Leeds, 1920.", Some(1)),
        ("Doe, J.; Roe, K. 1920. Darts.", Some(1)),
        ("Darts (Leeds; York, 1920)", Some(1)),
        ("Roe 1920: 4; 9", Some(1)),
        ("Roe 1920; de Voogt 1997; Field notes; culin-1907", Some(4)),
        ("Roe, K. 1920. Darts. Leeds.; Doe, J. 1911. Hoops; see also Poe 1930", Some(3)),
        ("Roe, K. 1920. Darts; Their History. Leeds.", None),
    ] {
        assert_eq!(sources(&[cell])[0].as_ref().map(Vec::len), count, "{cell}");
    }
}

#[test]
fn an_export_gives_back_values_that_look_like_shorthand() {
    let archive = Archive::new();
    import(
        &archive,
        "[[evidence]]\nid = 'z'\ngames = ['tugi-epfe']\npeoples = ['#N/A']\ncontent = 'ditto'",
    );
    let report = import(&archive, archive.stdout(&["export", "--format", "csv"]));
    assert!(report["evidence"]["changed"] == 0 && report["problems"][0].is_null(), "{report}");
}

#[test]
fn a_title_that_says_games_is_not_a_header() {
    let cause = try_read("Games\nNo.,Title,Maker\n1,Hoop,Ann", &choosing(&[])).unwrap_err().cause;
    assert!(cause.contains("Title=game"), "{cause}");
    assert_eq!(records("game\nHoop, large\nDart, small\nPin, bone").len(), 3);
}

#[test]
fn a_better_reading_keeps_the_ids_that_were_generated_before() {
    let archive = Archive::new();
    import(&archive, "game,date,Longitude (W),people\nHoop,[189-],106,Tewa\nHoop,19thC,107,ditto");
    let csv = archive.stdout(&["export", "--format", "csv"]);
    assert!(csv.contains("hoop--8339432ceab3") && csv.contains("hoop--dd4fb3715c2d"));
}
