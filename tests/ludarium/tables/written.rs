//! Small workbooks, written as spreadsheets write them.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in parts {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

#[derive(Default)]
pub struct Xlsx {
    pub from_1904: bool,
    formats: Vec<String>,
    /// The attributes and the XML of each.
    sheets: Vec<(String, String)>,
}

impl Xlsx {
    /// A row whose cells are parted by tabs. `7 as 0000` is a number with a format.
    pub fn row(&mut self, attributes: &str, cells: &str) -> String {
        let cells = cells.split('\t').map(|cell| match cell.split_once(" as ") {
            Some((number, format)) => {
                self.formats.push(escaped(format));
                format!(r#"<c s="{}"><v>{number}</v></c>"#, self.formats.len())
            }
            None if cell.starts_with('#') => format!(r#"<c t="e"><v>{cell}</v></c>"#),
            None => format!(r#"<c t="inlineStr"><is><t>{}</t></is></c>"#, escaped(cell)),
        });
        format!("<row {attributes}>{}</row>", cells.collect::<String>())
    }

    pub fn sheet_of(mut self, attributes: &str, columns: &str, rows: &str) -> Self {
        let xml =
            format!("<worksheet><cols>{columns}</cols><sheetData>{rows}</sheetData></worksheet>");
        self.sheets.push((attributes.to_owned(), xml));
        self
    }

    pub fn sheet(mut self, name: &str, table: &str) -> Self {
        let rows: String = table.lines().map(|line| self.row("", line)).collect();
        self.sheet_of(&format!("name=\"{name}\""), "", &rows)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        let link = |id: usize, kind: &str, to: &str| {
            format!(r#"<Relationship Id="r{id}" Type="{kinds}/{kind}" Target="{to}"/>"#)
        };
        let (mut parts, mut sheets, mut links) = (Vec::new(), String::new(), String::new());
        for (at, (attributes, xml)) in self.sheets.iter().enumerate() {
            sheets += &format!(r#"<sheet {attributes} r:id="r{at}"/>"#);
            links += &link(at, "worksheet", &format!("worksheets/{at}.xml"));
            parts.push((format!("xl/worksheets/{at}.xml"), xml.clone()));
        }
        let (mut codes, mut styles) = (String::new(), r#"<xf numFmtId="0"/>"#.to_owned());
        for (id, code) in (164..).zip(&self.formats) {
            codes += &format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#);
            styles += &format!(r#"<xf numFmtId="{id}"/>"#);
        }
        let workbook =
            format!(r#"<workbookPr date1904="{}"/><sheets>{sheets}</sheets>"#, self.from_1904);
        for (path, root, xml) in [
            ("_rels/.rels", "Relationships", link(0, "officeDocument", "xl/workbook.xml")),
            ("xl/_rels/workbook.xml.rels", "Relationships", links),
            ("xl/workbook.xml", "workbook", workbook),
            (
                "xl/styles.xml",
                "styleSheet",
                format!("<numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs>"),
            ),
        ] {
            parts.push((path.to_owned(), format!(r#"<{root} xmlns:r="{kinds}">{xml}</{root}>"#)));
        }
        zipped(&parts)
    }
}

pub fn xlsx(table: &str) -> Vec<u8> {
    Xlsx::default().sheet("Finds", table).bytes()
}

pub fn ods(styles: &str, body: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:automatic-styles>{styles}</office:automatic-styles>\
         <office:body>{body}</office:body></office:document-content>"
    );
    zipped(&[("content.xml".to_owned(), content)])
}
