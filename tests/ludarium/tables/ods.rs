//! LibreOffice's workbooks.

use ludarium::formats::import::Format;

use super::written::ods;
use super::{choosing, read, try_read};

#[test]
fn an_ods_file_gives_what_it_shows() {
    let styles = r#"<number:date-style style:name="N1"><number:month/><number:text>/</number:text>
        <number:year/></number:date-style><style:style style:name="month" style:data-style-name="N1"/>
        <style:style style:name="gone"><style:table-properties table:display="false"/></style:style>"#;
    let cell = |attributes: &str, text: &str| {
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let row = |attributes: &str, cells: &[String]| {
        format!("<table:table-row {attributes}>{}</table:table-row>", cells.concat())
    };
    let header = row("", &["game", "Donor", "date", "id"].map(|heading| cell("", heading)));
    let comment = "<office:annotation><text:p>Secret</text:p></office:annotation><text:p>";
    let rows = [
        row(
            "",
            &[
                cell(r#"table:number-rows-spanned="2""#, "Hoop<text:s/>&amp; pole")
                    .replace("<text:p>", comment),
                cell("", "Secret"),
                cell(r#"office:date-value="1885-06-01""#, "01/06/85"),
                cell(r#"office:value="7""#, "0007"),
            ],
        ),
        row(
            "",
            &[
                r#"<table:covered-table-cell/><table:table-cell/>"#.to_owned(),
                cell(r#"office:date-value="1931-03-01" table:style-name="month""#, "03/31"),
            ],
        ),
        row(r#"table:visibility="filter""#, &[cell("", "Secret")]),
        row(
            r#"table:number-rows-repeated="1048000""#,
            &[r#"<table:table-cell table:number-columns-repeated="16384"/>"#.to_owned()],
        ),
    ]
    .concat();
    let body = format!(
        r#"<office:spreadsheet><table:table table:name="Finds"><table:table-column/>
        <table:table-column table:visibility="collapse"/>{header}{rows}</table:table>
        <table:table table:name="Old" table:style-name="gone">{header}{rows}</table:table></office:spreadsheet>"#
    );
    let reading = read(ods(styles, &body), &[]);
    let cells = reading.batch.rows.iter().map(|row| row.cells().map(|(_, text)| text).collect());
    let expected = [vec!["0007", "Hoop & pole", "1885-06-01"], vec!["Hoop & pole", "March 1931"]];
    assert_eq!((reading.format, cells.collect::<Vec<Vec<_>>>()), (Format::Ods, expected.into()));
    assert!(reading.batch.rows[0].extra.is_empty());
    assert!(reading.batch.remarks[0].contains(r#"row 4; column B ("Donor")"#));
    let letter = try_read(ods("", "<office:text/>"), &choosing(&[])).unwrap_err();
    assert!(letter.cause.contains("not a spreadsheet"));
}
