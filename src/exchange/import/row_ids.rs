//! Which record a row is of.

use rustc_hash::FxHashMap;

use super::ids::{generate_id, is_generated};
use crate::catalogue::read_plain_date;
use crate::catalogue::search::{fold, without_vowel_signs};
use crate::formats::import::limits;
use crate::formats::row::{Column, Row};

/// What to tell the person importing, if any rows have no id.
pub fn warning(rows: &[Row]) -> Option<String> {
    let (rows, them) = match rows.iter().filter(|row| row.get(Column::Id).is_none()).count() {
        0 => return None,
        1 => ("1 row has".to_owned(), "it"),
        many => (format!("{many} rows have"), "one"),
    };
    Some(format!(
        "{rows} no id. If you correct {them} and import the file again, it will be added as a second \
         record. A column of ids, such as accession numbers, prevents that."
    ))
}

#[derive(Default)]
pub struct RowIds {
    /// The ids that the file has used, each with its first row and how often it has come.
    used: FxHashMap<String, (u64, u32)>,
    /// For a museum's number, the records that an earlier import gave it to as mere text.
    earlier: FxHashMap<String, Vec<String>>,
    /// The records that an earlier release imported, and whether each is just as that left it.
    pub before_upgrade: FxHashMap<String, bool>,
}

impl RowIds {
    /// `numbered` has the id of each record that holds a number as text, with that number.
    pub fn new(numbered: Vec<(String, String)>) -> Self {
        let mut ids = Self::default();
        for (id, number) in numbered.into_iter().filter(|(id, _)| is_generated(id)) {
            ids.earlier.entry(number).or_default().push(id);
        }
        ids
    }

    /// The row's own id if it can be one and is not taken, or else one generated from its cells.
    pub fn assign(&mut self, row: &mut Row) -> String {
        if let Some(id) = row.get(Column::Id).map(str::to_owned) {
            match self.earlier.get(&id).map(Vec::as_slice) {
                Some([only]) if !self.used.contains_key(only) => {
                    return self.take(only.clone(), row);
                }
                // Records that share a number are told apart as they were then.
                Some(_) => return self.take(generated(row), row),
                None => {}
            }
            // Release 0.1.0 took the 7 that a cell stores, and not the 0007 that it shows.
            let stored = row.identity().get(Column::Id).filter(|it| *it != id);
            let is_old = |id: &str| self.before_upgrade.contains_key(id);
            match stored.filter(|stored| is_old(stored) && !is_old(&id)) {
                Some(stored) if !self.used.contains_key(stored) => {
                    return self.take(stored.to_owned(), row);
                }
                Some(_) if is_old(&generated(row)) => return self.take(generated(row), row),
                _ => {}
            }
            let cause = match (limits::check_id(&id), self.used.get(&id)) {
                (Err(error), _) => error.cause,
                (_, Some((first, _))) => format!("row {first} has this id already"),
                _ => return self.take(id, row),
            };
            let cause = format!("{cause}, so a new id was minted");
            row.problems.push(row.problem(Column::Id, &id, cause));
        }
        self.take(generated(row), row)
    }

    fn take(&mut self, id: String, row: &Row) -> String {
        let (_, count) = self.used.entry(id.clone()).or_insert((row.number, 0));
        *count += 1;
        if *count == 1 { id } else { format!("{id}-{count}") }
    }
}

fn generated(row: &Row) -> String {
    let fold = |text: &str| fold(&without_vowel_signs(text));
    // Values and not their spellings are digested, so a table saved another way keeps its ids.
    let row = row.identity();
    let cells = row.cells().map(|(column, text)| {
        let date = (column == Column::Date).then(|| read_plain_date(text).ok()).flatten().flatten();
        let sign = if text.starts_with(['-', '−']) { "-" } else { "" };
        format!("{}={}", column.name(), date.unwrap_or_else(|| format!("{sign}{}", fold(text))))
    });
    let mut content: Vec<_> = row.extra.values().map(|text| fold(text)).chain(cells).collect();
    content.sort_unstable();
    generate_id(row.values(Column::Game).first().map_or("", String::as_str), &content.join("\n"))
}
