//! What calamine does not tell of an xlsx sheet: hidden rows and columns, and formulas that were
//! saved without their values.

use rustc_hash::FxHashMap;

use super::package::{Attributes, Node, Package};
use super::sheet::Sheet;
use crate::formats::import::ReadError;

/// The path of each sheet's part, by the sheet's name.
pub(super) fn sheet_paths(package: &mut Package) -> Result<FxHashMap<String, String>, ReadError> {
    let mut workbook = "xl/workbook.xml".to_owned();
    if !package.has(&workbook) {
        let mut parts = relationships(package, "")?.into_values();
        let main = parts.find(|(kind, _)| kind.ends_with("/officeDocument"));
        workbook = main.map_or(workbook, |(_, path)| path);
    }
    let parts = relationships(package, &workbook)?;
    let mut paths = FxHashMap::default();
    package.walk(&workbook, &mut |node| {
        if let Node::Open("sheet", sheet) = node {
            let path = sheet.get("id").and_then(|id| Some(parts.get(&id)?.1.clone()));
            paths.extend(sheet.get("name").zip(path));
        }
        Ok(())
    })?;
    Ok(paths)
}

/// The kind and path of each part that one names, by id.
fn relationships(
    package: &mut Package,
    part: &str,
) -> Result<FxHashMap<String, (String, String)>, ReadError> {
    let (folder, name) = part.split_at(part.rfind('/').map_or(0, |at| at + 1));
    let path = |to: String| to.strip_prefix('/').map_or(format!("{folder}{to}"), str::to_owned);
    let mut parts = FxHashMap::default();
    package.walk(&format!("{folder}_rels/{name}.rels"), &mut |node| {
        if let Node::Open("Relationship", link) = node {
            parts.extend(link.get("Id").zip(link.get("Type").zip(link.get("Target").map(path))));
        }
        Ok(())
    })?;
    Ok(parts)
}

pub(super) fn mark(package: &mut Package, path: &str, sheet: &mut Sheet) -> Result<(), ReadError> {
    let (mut number, mut lacks_value) = (0_u32, false);
    let (mut in_value, mut is_text) = (false, false);
    package.walk(path, &mut |node| {
        match node {
            Node::Open("row", row) => {
                number = row.number("r").unwrap_or(number.saturating_add(1));
                if is_hidden(&row, "ht") {
                    sheet.hidden_rows.insert(number.saturating_sub(1));
                }
            }
            Node::Open("col", columns) if is_hidden(&columns, "width") => {
                let first = columns.number("min").unwrap_or(1);
                sheet.hide_columns(first.saturating_sub(1)..columns.number("max").unwrap_or(first));
            }
            Node::Open("c", cell) => is_text = cell.get("t").as_deref() == Some("str"),
            Node::Open("f", _) => lacks_value = true,
            // A formula that gives text may give none.
            Node::Open("v", _) => (in_value, lacks_value) = (true, lacks_value && !is_text),
            Node::Text(_) if in_value => lacks_value = false,
            Node::Close("c") => {
                sheet.uncomputed_rows.extend(lacks_value.then_some(number.saturating_sub(1)));
                (in_value, lacks_value) = (false, false);
            }
            _ => {}
        }
        Ok(())
    })
}

/// Dragging a row or column shut hides it too.
fn is_hidden(attributes: &Attributes<'_>, size: &str) -> bool {
    matches!(attributes.get("hidden").as_deref(), Some("1" | "true"))
        || attributes.get(size).is_some_and(|size| size.parse().is_ok_and(|it: f64| it < 0.5))
}
