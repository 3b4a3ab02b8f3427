//! Finding a table's header among its first rows.

use super::heading::field_headed;
use super::{ColumnChoices, ColumnUse, LONGEST_LABEL, Line};
use crate::formats::row::Column;

/// How many rows of titles and remarks may stand above the header.
pub(super) const HEADER_WITHIN: usize = 50;

/// A row that could be the header.
#[derive(Debug, Clone, Copy)]
pub(super) struct Header {
    /// Which of the rows it is.
    pub at: usize,
    /// How many of its headings name a field, or are chosen.
    pub known: usize,
    /// How many headings it has.
    pub filled: usize,
    pub has_game: bool,
    game_is_chosen: bool,
}

impl Header {
    /// How likely it is to be a header. "Games" alone on a line may be a title, and so gives way
    /// to a row that looks like a header but for its lack of a game column.
    pub fn strength(&self) -> impl Ord + use<> {
        let is_sure = self.has_game && self.filled > 1 || self.game_is_chosen;
        let looks_like_one = self.filled > 2 || self.filled == 2 && self.known > 0;
        (is_sure, is_sure || looks_like_one, self.has_game, self.known)
    }
}

/// The first row with a game column and the most known headings. Without a game column, it is the
/// first that is about as wide as the table, unless a later one has several known headings.
pub(super) fn find(lines: &[Line], choices: &ColumnChoices) -> Option<Header> {
    let lines = &lines[..lines.len().min(HEADER_WITHIN)];
    let rows: Vec<_> = (0..lines.len()).map(|at| assess(lines, at, choices)).collect();
    let with_game = rows.iter().rev().filter(|row| row.has_game).max_by_key(|row| row.strength());
    let widest = rows.iter().map(|row| row.filled).max()?;
    let is_wide = |row: &&Header| row.filled >= 2 && row.filled * 2 > widest;
    let heads_rows = |row: &&Header| {
        let below = &rows[row.at + 1..];
        below.iter().filter(|row| row.filled >= 2).count() * 2 > below.len()
    };
    let candidates = rows.iter().rev().filter(is_wide).filter(heads_rows);
    let without_game = candidates.max_by_key(|row| row.known.max(1));
    without_game.into_iter().chain(with_game).max_by_key(|row| row.strength()).copied()
}

fn assess(lines: &[Line], at: usize, choices: &ColumnChoices) -> Header {
    let (mut fields, mut others, mut game) = (Vec::new(), 0, None);
    for (column, text) in lines[at].filled().filter(|(_, text)| text.len() <= LONGEST_LABEL) {
        let used = choices.of(text).or_else(|| field_headed(text).map(ColumnUse::Field));
        match used {
            Some(ColumnUse::Field(field)) if !fields.contains(&field) => {
                fields.push(field);
                game = game.or((field == Column::Game).then_some(column));
            }
            Some(ColumnUse::Field(_)) | None => {}
            Some(_) => others += 1,
        }
    }
    let has_game = game.is_some_and(|column| fields.len() > 1 || !lists_fields(lines, column));
    let game_is_chosen =
        game.is_some_and(|it| choices.of(lines[at].cells[it].text.trim()).is_some());
    let (known, filled) = (fields.len() + others, lines[at].filled().count());
    Header { at, known, filled, has_game: has_game || game_is_chosen, game_is_chosen }
}

/// Whether a column runs through the names of fields, as in a sheet that explains the real table.
fn lists_fields(lines: &[Line], column: usize) -> bool {
    let labels = lines.iter().filter_map(|line| line.cells.get(column));
    let labels = labels.filter(|cell| cell.text.len() <= LONGEST_LABEL);
    let fields = labels.filter_map(|cell| field_headed(&cell.text));
    fields.filter(|field| *field != Column::Game).count() >= 2
}
