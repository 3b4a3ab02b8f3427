//! Writing out what a cell leaves to the row above it, or to its heading.

use super::citations::Citations;
use super::gloss::Gloss;
use super::layout::Slot;
use super::{Doubt, Line};
use crate::formats::export::csv::unguarded;
use crate::formats::import::{ReadError, limits};
use crate::formats::row::{BackReference, Column, is_ditto, is_spreadsheet_error};

/// What is remembered of a table's earlier lines.
#[derive(Debug, Default)]
pub(super) struct Expander {
    /// The last record's line, once it has been expanded.
    pub above: Line,
    citations: Citations,
    /// Whether the table has the columns of our export, in which every `;` parts two values.
    is_export: bool,
    /// The bytes that have been written out. A mark can stand for a cell of any size.
    copied: usize,
}

impl Expander {
    pub fn new(slots: &[Slot]) -> Self {
        let headings = slots.iter().map(Slot::name).take(Column::all().count());
        Self { is_export: headings.eq(Column::all().map(Column::name)), ..Self::default() }
    }

    pub fn expand(&mut self, line: &mut Line, slots: &[Slot]) -> Result<(), ReadError> {
        let pages = slots.iter().position(|slot| slot.field() == Some(Column::Pages));
        let pages = pages.and_then(|at| line.cells.get(at));
        let page_semicolons = pages.map_or(0, |cell| cell.text.matches(';').count());
        for (at, (cell, slot)) in line.cells.iter_mut().zip(slots).enumerate() {
            let (text, field, before) = (cell.text.trim(), slot.field(), cell.text.len());
            let above = self.above.cells.get(at).filter(|above| {
                let has_value = above.doubt.is_none_or(Doubt::leaves_value);
                has_value && !line.follows_hidden && !above.text.trim().is_empty()
            });
            // "Ibid." means one source, which the cell above may not be.
            let is_citation = field == Some(Column::Source) && unguarded(text) == text;
            let refers_back = is_citation && BackReference::of(text).is_some();
            if text.is_empty() {
                continue;
            } else if is_spreadsheet_error(text) {
                cell.doubt = Some(Doubt::Error);
            } else if is_ditto(text) && !refers_back && field != Some(Column::Id) {
                cell.doubt = above.map_or(Some(Doubt::Ditto), |above| above.doubt);
                above.into_iter().for_each(|above| cell.show(above.text.clone()));
            } else if is_citation {
                // One value of pages for each source shows that they are several.
                let are_parted = self.is_export || page_semicolons == text.matches(';').count();
                self.citations.spell_out(cell, above.map(|above| &*above.text), are_parted);
            } else if let Some(field) = field.filter(|_| slot.gloss != Gloss::None) {
                cell.show(unguarded(text).to_owned());
                slot.gloss.apply(field, cell);
            }
            self.copied += cell.text.len().saturating_sub(before);
            limits::FILE.check_on(line.number, self.copied)?;
        }
        Ok(())
    }
}
