//! A spreadsheet is read as its user sees it.

use ludarium::formats::row::Column;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::written::{Xlsx, xlsx};
use super::{choosing, date, import, point, read, records, try_read};
use crate::archive::Archive;

fn shown(cell: &str) -> String {
    records(xlsx(&format!("game\tNote\nHoop\t{cell}"))).remove(0).extra.remove("Note").unwrap()
}

#[test]
fn a_date_before_1900_is_counted_back_in_either_system() {
    for (from_1904, serial, day) in [
        (false, -5325, "1885-06-01"),
        (false, -1, "1899-12-29"),
        (false, 1, "1900-01-01"),
        (false, 61, "1900-03-01"),
        (true, -6787, "1885-06-01"),
        (true, 0, "1904-01-01"),
    ] {
        let mut book = Xlsx::default();
        book.from_1904 = from_1904;
        let book = book.sheet("Finds", &format!("game\tdate\nHoop\t{serial} as dd/mm/yy"));
        assert_eq!(date(&records(book.bytes())[0]), Ok(day));
    }
}

#[test]
fn a_date_has_the_precision_and_the_words_that_its_format_shows() {
    for (cell, edtf) in [
        ("11383 as mmm-yy", "1931-03"),
        ("11383 as yyyy-mm", "1931-03"),
        ("11383 as yyyy", "1931"),
        ("11386 as m/d/yy;@", "1931-03-04"),
        ("11386.5 as [$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy h:mm", "1931-03-04"),
        ("11386 as yyyy\"年\"m\"月\"d\"日\"", "1931-03-04"),
        ("11383 as \"c. \"yyyy", "1931~"),
        ("1907 as [<3000]0;yyyy-mm-dd", "1907"),
        ("1500 as 0\" BC\"", "-1499"),
        ("-1500 as 0\" AD\";0\" BC\"", "-1499"),
        ("1850 as \"c. \"General", "1850~"),
    ] {
        let found = records(xlsx(&format!("game\tyear\nHoop\t{cell}")));
        assert_eq!(date(&found[0]), Ok(edtf), "{cell}");
    }
    for cell in ["45363 as d-mmm", "0 as yyyy-mm-dd", "9e9 as yyyy"] {
        assert!(date(&records(xlsx(&format!("game\tdate\nHoop\t{cell}")))[0]).is_err(), "{cell}");
    }
}

#[test]
fn a_number_is_what_its_format_shows() {
    for (cell, text) in [
        ("7 as 0000", "0007"),
        ("1931.1 as 0.00", "1931.10"),
        ("0.30000000000000004 as General", "0.3"),
        ("123456789012 as General", "123456789012"),
        ("4 as \"Box \"@", "Box 4"),
        ("-3.5 as 0.0;[Red]0.0", "-3.5"),
        ("secret as 0;0;0;\"withheld\"", "withheld"),
    ] {
        assert_eq!(shown(cell), text);
    }
    let found = records(xlsx("game\tconfidence\nHoop\t0.8 as 0%\nHoop\t1 as 0%"));
    assert_eq!((found[0].confidence, found[1].confidence), (Some(80), Some(100)));
}

#[test]
fn an_angle_keeps_its_hemisphere_and_may_be_formatted_as_a_time() {
    let at = |cells: &str| records(xlsx(&format!("game\tlat\tlong\nHoop\t{cells}"))).remove(0);
    assert_eq!(point(&at("35.5 as 0.0\"°N\"\t106 as 0\"°W\"")), Ok((35.5, -106.0)));
    let (north, west) = (35.5 / 24.0, -106.25 / 24.0);
    let times = format!("{north} as [h]:mm:ss\t{west} as [h]\"°\"mm\"′\"ss\"″\"");
    assert_eq!(point(&at(&times)), Ok((35.5, -106.25)));
    assert!(point(&at(&format!("{north} as h:mm:ss\t10"))).unwrap_err().contains("time of day"));
}

#[test]
fn what_a_spreadsheet_may_have_made_a_date_of_is_pointed_out() {
    let reading = read(xlsx("game\tpages\tdate\nHoop\t45363 as d-mmm\t1907 as yyyy-mm-dd"), &[]);
    let row = &reading.batch.rows[0];
    assert_eq!((row.get(Column::Pages), &*row.problems[0].column), (Some("12-Mar"), "pages"));
    assert_eq!(row.get(Column::Date), Some("1905-03-21"));
    assert!(reading.batch.remarks[0].contains("check row 2"));
}

#[test]
fn an_error_is_a_problem_and_no_value() {
    let table = "game\tpeople\tplace\nHoop\t#N/A\t#REF!";
    for found in [records(xlsx(table)), records(table)] {
        let values: Vec<_> = found[0].problems.iter().map(|problem| &problem.value).collect();
        assert_eq!(values, ["#N/A", "#REF!"]);
        assert!(found[0].peoples.is_empty() && found[0].locations.is_empty());
    }
}

#[test]
fn a_formula_without_its_value_is_remarked_on_and_a_formatted_year_is_not() {
    let mut book = Xlsx::default();
    let formulas =
        ["<c><f>A1</f><v/></c>", "<c><f>1</f><v>1</v></c>", r#"<c t="str"><f>""</f><v/></c>"#];
    let mut rows = book.row("", "game\tdate\tpages");
    for formula in formulas {
        rows += &book.row("", "Hoop\t11383 as yyyy").replace("</row>", &format!("{formula}</row>"));
    }
    let remarks = read(book.sheet_of("name=\"Finds\"", "", &rows).bytes(), &[]).batch.remarks;
    assert!(matches!(&remarks[..], [only] if only.contains("values, in row 2.")), "{remarks:?}");
}

#[test]
fn a_format_or_a_hidden_column_does_not_change_a_generated_id() {
    let archive = Archive::new();
    import(&archive, "game,date,Box,Donor\nHoop,1931-03-01,7,Ann");
    let mut book = Xlsx::default();
    let rows = book.row("", "game\tdate\tBox\tDonor")
        + &book.row("", "Hoop\t11383 as mmm-yy\t7 as 000\tAnn");
    let book = book.sheet_of("name=\"Finds\"", r#"<col min="4" max="4" hidden="1"/>"#, &rows);
    let counts = &import(&archive, book.bytes())["evidence"];
    assert!(counts["added"] == 0 && counts["changed"] == 1, "{counts}");
}

#[test]
fn what_is_hidden_stays_out_and_is_named() {
    let mut book = Xlsx::default();
    let rows = [
        book.row("", "game\tDonor\tPrice\tpeople\tBox"),
        book.row("", "Hoop\tSecret\tSecret\tTewa\t777 as ;;;"),
        book.row("hidden=\"1\"", "Secret\tSecret\tSecret\tSecret"),
        book.row("", "Dart\tSecret\tSecret\tditto"),
    ];
    let columns = r#"<col min="2" max="2" hidden="true"/><col min="3" max="3" width="0"/>"#;
    let secret = book.row("", "game") + &book.row("", "Secret");
    let book = book.sheet_of("name=\"Finds\"", columns, &rows.concat());
    let bytes = book.sheet_of("name=\"Old\" state=\"hidden\"", "", &secret).bytes();
    let (reading, found) = (read(&bytes, &[]), records(&bytes));
    let all = format!("{found:?} {:?} {:?}", reading.columns, reading.batch.remarks);
    assert!(found.len() == 2 && !all.contains("Secret") && !all.contains("777"), "{all}");
    let remarks = reading.batch.remarks.join(" ");
    assert!(remarks.contains(r#"row 3; columns B ("Donor"), C ("Price"); cell E2"#), "{remarks}");
    assert!(remarks.contains("\"Old\" is hidden"), "{remarks}");
    assert!(found[1].peoples.is_empty() && found[1].problems[0].cause.contains("hidden"));
}

#[test]
fn a_sheet_that_explains_the_table_is_not_taken_for_one() {
    let notes = Xlsx::default()
        .sheet("Key", "Column\tMeaning\nid\tOur number\ngame\tIts name\ndate\tWhen it was seen")
        .sheet("About", "Games\nCompiled in the winter")
        .sheet("Counts", "Game\tCount\nHoop\t1");
    let reading = read(notes.sheet("Finds", "game\tdate\nDart\t1890s").bytes(), &[]);
    let games: Vec<_> = reading.batch.rows.iter().map(|row| row.get(Column::Game)).collect();
    assert_eq!((games, reading.batch.remarks.len()), (vec![Some("Dart")], 3));

    let about = Xlsx::default().sheet("About", "Games\nCompiled in the winter");
    let register = about.sheet("Register", "Object no.\tTitle\n4\tHoop").bytes();
    let cause = try_read(&register, &choosing(&[])).unwrap_err().cause;
    assert!(cause.contains("Title=game"), "{cause}");
    assert_eq!(read(&register, &["Title=game"]).batch.rows.len(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1885),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_number_in_any_format_leaves_its_row_readable(
        number in "-?[0-9]{1,9}(\\.[0-9]{1,9})?(e-?[0-9]{1,2})?",
        format in r#"([0#?.,%/;@_*\\"\[\] éymdhsb$<=1-]|[0?#]{25}|E\+|General|\[h\]|\[s\]|ss\.0|AM/PM|\[\$-|\[>5\]|# \?/){1,9}"#,
    ) {
        prop_assert_eq!(records(xlsx(&format!("game\tdate\nHoop\t{number} as {format}"))).len(), 1);
    }
}

#[test]
fn a_record_that_an_earlier_release_gave_a_cells_stored_number_keeps_that_id() {
    let archive = crate::archive::Archive::new();
    super::import(&archive, "id,game\n7,Hoop\n");
    let upgrade = "UPDATE reader_upgrade SET sequence = (SELECT max(sequence) FROM revisions)";
    crate::stored::rows(&archive.path("ludarium.db"), upgrade);
    super::import(&archive, "id,game\n8,Hoop\n");
    let report = super::import(&archive, xlsx("id\tgame\n7 as 0000\tHoop\n8 as 0000\tHoop"));
    assert_eq!([&report["evidence"]["unchanged"], &report["evidence"]["added"]], [1, 1]);
}
