//! LibreOffice's workbooks.
//!
//! The file holds the text that each cell shows, and marks what is hidden. calamine gives neither,
//! so the XML is read here.

use super::date::{self, DateFormat};
use super::ods_styles::Styles;
use super::package::{Attributes, Node, Package};
use super::sheet::Sheet;
use crate::formats::import::table::{Cell, Doubt};
use crate::formats::import::{ReadError, limits};

pub(super) const CONTENT: &str = "content.xml";
const STYLES: &str = "styles.xml";

pub(super) fn sheets(package: &mut Package) -> Result<Vec<Sheet>, ReadError> {
    let mut reader = Reader::default();
    if package.has(STYLES) {
        package.walk(STYLES, &mut |node| reader.visit(&node))?;
    }
    package.walk(CONTENT, &mut |node| reader.visit(&node))?;
    if !reader.is_spreadsheet {
        return Err(ReadError::new("it is an OpenDocument file, but not a spreadsheet"));
    }
    Ok(reader.sheets)
}

#[derive(Default)]
struct Reader {
    styles: Styles,
    is_spreadsheet: bool,
    sheets: Vec<Sheet>,
    sheet: Sheet,
    /// The style of each column's cells that have none of their own.
    column_styles: Vec<Option<String>>,
    /// The top row, bottom row and column of each merged cell.
    merges: Vec<(u32, u32, u32)>,
    row: Run,
    row_is_hidden: bool,
    column: Run,
    cell: Option<OpenCell>,
    /// How deep it is within a comment or a drawing, whose text is not the cell's.
    skipping: usize,
}

/// Equal rows or cells, which are written once.
#[derive(Default, Clone, Copy)]
struct Run {
    first: u32,
    count: u32,
}

impl Run {
    fn end(self) -> u32 {
        self.first.saturating_add(self.count)
    }

    fn next(self, attributes: &Attributes<'_>, repeated: &str) -> Self {
        Self { first: self.end(), count: attributes.number(repeated).unwrap_or(1) }
    }
}

#[derive(Default)]
struct OpenCell {
    paragraphs: Vec<String>,
    in_paragraph: bool,
    /// What it stores, for a program that writes no text.
    value: Option<String>,
    date: Option<date::Moment>,
    style: Option<String>,
}

impl Reader {
    fn visit(&mut self, node: &Node<'_>) -> Result<(), ReadError> {
        if self.skipping > 0 {
            self.skipping += usize::from(matches!(node, Node::Open(..)));
            self.skipping -= usize::from(matches!(node, Node::Close(_)));
            return Ok(());
        }
        match (node, &mut self.cell) {
            (Node::Close("table-cell"), Some(_)) => self.close_cell()?,
            (Node::Open("p" | "h", _), Some(cell)) => {
                cell.in_paragraph = true;
                cell.paragraphs.push(String::new());
            }
            (Node::Close("p" | "h"), Some(cell)) => cell.in_paragraph = false,
            (Node::Open(..), Some(cell)) if !cell.in_paragraph => self.skipping = 1,
            (Node::Open("s", spaces), Some(cell)) => {
                cell.push(&" ".repeat(spaces.number("c").unwrap_or(1).min(10) as usize));
            }
            (Node::Open("tab", _), Some(cell)) => cell.push("\t"),
            (Node::Open("line-break", _), Some(cell)) => cell.push("\n"),
            (Node::Text(text), Some(cell)) => cell.push(text),
            (_, Some(_)) => {}
            (Node::Open("spreadsheet", _), None) => self.is_spreadsheet = true,
            (node, None) if !self.is_spreadsheet => self.styles.visit(node),
            (Node::Open(name, attributes), None) => self.open(name, attributes),
            (Node::Close("table"), None) => {
                for (top, bottom, column) in std::mem::take(&mut self.merges) {
                    self.sheet.merge_down(top, bottom, column)?;
                }
                self.sheets.push(std::mem::take(&mut self.sheet));
            }
            (_, None) => {}
        }
        Ok(())
    }

    fn open(&mut self, name: &str, attributes: &Attributes<'_>) {
        let is_hidden = || attributes.get("visibility").is_some_and(|shown| shown != "visible");
        match name {
            "table" => {
                let style = attributes.get("style-name").unwrap_or_default();
                let name = attributes.get("name").unwrap_or_default();
                self.sheet = Sheet::after(&self.sheets, name, self.styles.hides_sheet(&style));
                (self.row, self.column, self.column_styles) = Default::default();
            }
            "table-column" => {
                self.column = self.column.next(attributes, "number-columns-repeated");
                let end = u64::from(self.column.end()).min(limits::COLUMNS.most);
                self.column_styles.resize(end as usize, attributes.get("default-cell-style-name"));
                if is_hidden() {
                    self.sheet.hide_columns(self.column.first..self.column.end());
                }
            }
            "table-row" => {
                self.row = self.row.next(attributes, "number-rows-repeated");
                (self.column, self.row_is_hidden) = (Run::default(), is_hidden());
            }
            "table-cell" => {
                self.column = self.column.next(attributes, "number-columns-repeated");
                if let Some(rows @ 2..) = attributes.number("number-rows-spanned") {
                    let top = self.row.first;
                    self.merges.push((top, top.saturating_add(rows - 1), self.column.first));
                }
                let date = attributes.get("date-value");
                self.cell = Some(OpenCell {
                    date: date.as_deref().and_then(date::of_iso),
                    value: date
                        .or_else(|| attributes.get("string-value"))
                        .or_else(|| attributes.get("value")),
                    style: attributes.get("style-name"),
                    ..OpenCell::default()
                });
            }
            "covered-table-cell" => {
                self.column = self.column.next(attributes, "number-columns-repeated");
                self.skipping = 1;
            }
            "shapes" | "tracked-changes" | "content-validations" | "dde-links" => self.skipping = 1,
            _ => {}
        }
    }

    fn close_cell(&mut self) -> Result<(), ReadError> {
        let open = self.cell.take().unwrap_or_default();
        let stored = open.value.unwrap_or_default();
        let shown =
            if open.paragraphs.is_empty() { stored.clone() } else { open.paragraphs.join("\n") };
        let inherited = || self.column_styles.get(self.column.first as usize)?.clone();
        let cell = match open.date {
            _ if shown.trim().is_empty() => Cell::from(shown).storing(stored),
            Some(moment) => {
                let format =
                    open.style.or_else(inherited).and_then(|it| self.styles.date_format(&it));
                format.unwrap_or(&DateFormat::whole()).cell(moment, || shown)
            }
            // Its year is before the common era, and files number those in two ways.
            None if stored.starts_with('-') && stored.matches('-').count() == 3 => {
                Cell::doubted(shown, Doubt::NoSuchDay)
            }
            None => shown.into(),
        };
        if cell.is_blank() || self.sheet.is_hidden || self.column.first == self.column.end() {
            return Ok(());
        }
        for row in self.row.first..self.row.end() {
            self.sheet.hidden_rows.extend(self.row_is_hidden.then_some(row));
            for column in self.column.first..self.column.end() {
                self.sheet.put(row, column, cell.clone())?;
            }
        }
        Ok(())
    }
}

impl OpenCell {
    fn push(&mut self, text: &str) {
        if let Some(paragraph) = self.paragraphs.last_mut().filter(|_| self.in_paragraph) {
            paragraph.push_str(text);
        }
    }
}
