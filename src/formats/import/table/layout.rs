//! The use of each column of one table, from its header and the choices.

use super::gloss::Gloss;
use super::heading::{field_headed, is_confidential, rank};
use super::{ColumnChoices, ColumnUse, LONGEST_LABEL, Line, TableColumn};
use crate::formats::export::csv::{private_name, unguarded};
use crate::formats::import::ReadError;
use crate::formats::row::{Column, one_line, tidy};

/// One column of a table.
#[derive(Debug)]
pub(super) struct Slot {
    pub column: TableColumn,
    /// Whether its use is the one for unknown columns, for want of a choice.
    pub is_unknown: bool,
    /// Why it is kept from the public, if nobody chose that and the file is no export.
    pub withheld_because: Option<&'static str>,
    /// Whether it was chosen to be public, which alone makes a curators-only value public.
    pub publishes: bool,
    /// The field that its cells count as in a generated id.
    pub identifies_as: Option<Column>,
    pub is_headed: bool,
    pub gloss: Gloss,
}

impl Slot {
    /// The heading under which a record keeps its cells.
    pub fn name(&self) -> &str {
        private_name(&self.column.heading).unwrap_or(&self.column.heading)
    }

    pub fn field(&self) -> Option<Column> {
        match self.column.used_as {
            ColumnUse::Field(field) => Some(field),
            _ => None,
        }
    }

    /// A column with no heading.
    pub fn unheaded(at: usize, choices: &ColumnChoices) -> Self {
        Self { is_headed: false, ..Self::new(unheaded(at), None, choices, false) }
    }

    fn new(
        heading: String,
        field: Option<Column>,
        choices: &ColumnChoices,
        in_export: bool,
    ) -> Self {
        let chosen = choices.of(&heading);
        let marked = private_name(&heading).map(|_| ColumnUse::Private);
        let remembered = choices.remembered(&heading, in_export);
        let confidential = is_confidential(&heading).then_some(ColumnUse::Private);
        let known =
            chosen.or(marked).or(remembered).or(confidential).or(field.map(ColumnUse::Field));
        let because =
            if remembered.is_some() { "as in an earlier import" } else { "as its heading asks" };
        let is_withheld = matches!(known, Some(ColumnUse::Private | ColumnUse::Skip));
        let used_as = known.unwrap_or(choices.unknown);
        Self {
            column: TableColumn { heading, samples: Vec::new(), used_as },
            is_unknown: known.is_none(),
            withheld_because: (is_withheld && chosen.or(marked).is_none()).then_some(because),
            publishes: chosen == Some(ColumnUse::Public),
            identifies_as: None,
            is_headed: true,
            gloss: Gloss::None,
        }
    }
}

/// What stands between the cells of several columns in one field, if it can hold several.
pub(super) fn joint(field: Column) -> Option<&'static str> {
    use Column::*;
    match field {
        Rules | Content | ConfidenceReason | Credit => Some("\n\n"),
        Game | People | Uncertainty | Source | Pages | RecordedBy | ConfidenceBy => Some("; "),
        Ages | Genders | Status | Spaces => Some("; "),
        // A site and its country are one place.
        Place => Some(", "),
        Id | Type | Location | Latitude | Longitude | Precision | Date | Edtf | Confidence => None,
    }
}

pub(super) fn slots(header: &Line, choices: &ColumnChoices) -> Result<Vec<Slot>, ReadError> {
    let label = |text: &str| one_line(&tidy(unguarded(text)));
    let names: Vec<_> = header.cells.iter().map(|cell| label(&cell.text)).collect();
    let fields = fields(&names, field_headed);
    let is_export = Column::all().all(|field| names.iter().any(|name| name == field.name()));
    let mut slots: Vec<Slot> = Vec::new();
    for (at, name) in names.iter().enumerate() {
        let repeats = names[..at].contains(name);
        let heading = if repeats { format!("{name} ({})", unheaded(at)) } else { name.clone() };
        slots.push(if name.is_empty() {
            Slot::unheaded(at, choices)
        } else {
            Slot::new(heading, fields[at], choices, is_export)
        });
    }
    for field in Column::all().filter(|field| joint(*field).is_none()) {
        leave_to_one(field, &mut slots, choices)?;
    }
    for (slot, name) in slots.iter_mut().zip(&names).filter(|(_, it)| it.len() <= LONGEST_LABEL) {
        slot.gloss = slot.field().map(|field| Gloss::of(name, field)).unwrap_or_default();
    }
    // Neither a choice, nor hiding a column, nor a heading that is newly known may change an id.
    let stored: Vec<_> = header.cells.iter().map(|cell| label(cell.stored())).collect();
    let game = slots.iter().position(|slot| slot.field() == Some(Column::Game));
    for (at, field) in self::fields(&stored, Column::headed).into_iter().enumerate() {
        let other = field.filter(|field| *field != Column::Game);
        slots[at].identifies_as = if game == Some(at) { Some(Column::Game) } else { other };
    }
    Ok(slots)
}

/// The field of each heading. Of several for one field, the best has it, and then the first.
fn fields(names: &[String], field_of: fn(&str) -> Option<Column>) -> Vec<Option<Column>> {
    let field = |name: &String| field_of(name).filter(|_| name.len() <= LONGEST_LABEL);
    let named: Vec<_> = names.iter().map(field).collect();
    let mut fields = vec![None; names.len()];
    for field in Column::all() {
        let claims = (0..names.len()).filter(|at| named[*at] == Some(field));
        if let Some(best) = claims.min_by_key(|at| rank(&names[*at], field)) {
            fields[best] = Some(field);
        }
    }
    fields
}

/// A field with one value goes to the column that is chosen for it, and not to one that names it.
fn leave_to_one(
    field: Column,
    slots: &mut [Slot],
    choices: &ColumnChoices,
) -> Result<(), ReadError> {
    let claims = slots.iter_mut().filter(|slot| slot.field() == Some(field));
    let (chosen, named): (Vec<_>, Vec<_>) =
        claims.partition(|slot| choices.of(&slot.column.heading).is_some());
    if let [first, second, ..] = &chosen[..] {
        return Err(ReadError::new(format!(
            "the columns {:?} and {:?} are both given as {}, which holds one value; give one of \
             them another use",
            first.column.heading,
            second.column.heading,
            field.name()
        )));
    }
    for slot in named.into_iter().filter(|_| !chosen.is_empty()) {
        (slot.column.used_as, slot.is_unknown) = (choices.unknown, true);
    }
    Ok(())
}

fn unheaded(at: usize) -> String {
    format!("column {}", at + 1)
}
