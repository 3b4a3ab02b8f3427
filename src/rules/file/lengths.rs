//! How long a file's words and lists may be. Pages repeat them for each move and each fall, and
//! placeholders repeat them again, so the size of the file is no bound on what they come to.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::rules::chance::MOST_LOTS;

const LONGEST_PROSE: usize = 2000;
const LONGEST_PHRASE: usize = 500;
const LONGEST_WORD: usize = 80;
const LONGEST_LIST: usize = 200;
const MOST_PLACEHOLDERS: usize = 12;

/// The offset of each value that is too long, and the limit that it is past.
pub fn excesses(file: &DeTable<'_>) -> Vec<(usize, String)> {
    let mut found = Vec::new();
    for (section, value) in file {
        visit(section.get_ref(), section.get_ref(), value, &mut found);
    }
    found
}

fn visit(section: &str, key: &str, value: &Spanned<DeValue<'_>>, found: &mut Vec<(usize, String)>) {
    let mut limit = |amount: usize, most: usize, of: &str| {
        if amount > most {
            found.push((value.span().start, format!("“{key}” can have at most {most} {of}")));
        }
    };
    match value.get_ref() {
        // A drawing is measured once its figures are written out.
        DeValue::String(_) if key == "path" => {}
        // The file's own description is shown once, and has no placeholders.
        DeValue::String(_) if section == "description" => {}
        DeValue::String(text) => {
            limit(text.len(), longest(section, key), "bytes");
            limit(text.matches('{').count(), MOST_PLACEHOLDERS, "placeholders");
        }
        DeValue::Array(items) => {
            // Sections and drawings have limits of their own.
            if key != section && key != "draw" {
                let most = if key == "default" { MOST_LOTS } else { LONGEST_LIST };
                limit(items.len(), most, "items");
            }
            items.iter().for_each(|item| visit(section, key, item, found));
        }
        DeValue::Table(table) => {
            table.iter().for_each(|(key, value)| visit(section, key.get_ref(), value, found));
        }
        _ => {}
    }
}

fn longest(section: &str, key: &str) -> usize {
    match (section, key) {
        ("rules" | "making" | "examples", "text") | ("settings", "evidence") => LONGEST_PROSE,
        (_, "why" | "case" | "description" | "credit") => LONGEST_PROSE,
        ("terms", _) | ("lots", "label") => LONGEST_WORD,
        _ => LONGEST_PHRASE,
    }
}
