//! What the person importing a table wants done with its columns, and what was done.

use std::fmt;
use std::str::FromStr;

use crate::formats::row::{Column, same_heading};

/// What becomes of a column's cells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnUse {
    /// They fill one of a record's fields.
    Field(Column),
    /// They are kept as text under their heading, for anyone to read.
    #[default]
    Public,
    /// They are kept as text under their heading, for curators only.
    Private,
    /// They are left out.
    Skip,
}

impl ColumnUse {
    /// Every field, and then the other uses.
    pub fn all() -> impl Iterator<Item = Self> {
        Column::all().map(Self::Field).chain([Self::Public, Self::Private, Self::Skip])
    }

    /// What `--column` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Field(column) => column.name(),
            Self::Public => "public",
            Self::Private => "private",
            Self::Skip => "skip",
        }
    }
}

impl fmt::Display for ColumnUse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A word that names no use of a column.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a use for a column; write public, private (curators only), skip, or one of the \
     fields {fields}",
    fields = Column::all().map(Column::name).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownColumnUse(String);

impl FromStr for ColumnUse {
    type Err = UnknownColumnUse;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::all().find(|used| same_heading(used.name(), text));
        named.ok_or_else(|| UnknownColumnUse(text.trim().to_owned()))
    }
}

/// The uses that are chosen for a table's columns.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ColumnChoices {
    /// By heading, whatever its case and spacing.
    pub uses: Vec<(String, ColumnUse)>,
    /// The use of a column that is not chosen, and whose heading names no field.
    pub unknown: ColumnUse,
    /// How earlier imports kept columns from the public. They stay so unless they are chosen.
    pub(crate) withheld: Vec<(String, ColumnUse)>,
    /// The headings that start as public in one of the archive's own exports.
    pub(crate) public: Vec<String>,
}

impl ColumnChoices {
    /// The last choice with exactly this heading, or else with one like it.
    pub(crate) fn of(&self, heading: &str) -> Option<ColumnUse> {
        let choices = || self.uses.iter().rev();
        let exact = choices().find(|(chosen, _)| chosen == heading);
        let choice = exact.or_else(|| choices().find(|(chosen, _)| same_heading(chosen, heading)));
        choice.map(|(_, used)| *used)
    }

    /// The use that a column starts with because of what the archive holds. An export says for
    /// itself which of its columns are private.
    pub(super) fn remembered(&self, heading: &str, in_export: bool) -> Option<ColumnUse> {
        if in_export {
            let is_public =
                Column::headed(heading).is_none() && self.public.iter().any(|it| it == heading);
            return is_public.then_some(ColumnUse::Public);
        }
        self.withheld.iter().find(|(held, _)| same_heading(held, heading)).map(|(_, used)| *used)
    }
}

/// A column that a file has.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableColumn {
    /// `column 7` if the table gives it none.
    pub heading: String,
    /// Its first three different values, shortened.
    pub samples: Vec<String>,
    pub used_as: ColumnUse,
}

impl TableColumn {
    /// Whether a choice under this heading is a choice for this column.
    pub fn is_headed(&self, heading: &str) -> bool {
        same_heading(&self.heading, heading)
    }

    pub(super) fn sample(&mut self, cell: &str) {
        const SAMPLES: usize = 3;
        const LONGEST: usize = 60;
        if self.samples.len() == SAMPLES {
            return;
        }
        let mut letters = cell.trim().chars().map(|c| if c.is_whitespace() { ' ' } else { c });
        let mut sample: String = letters.by_ref().take(LONGEST).collect();
        sample.extend(letters.next().map(|_| '…'));
        if !self.samples.contains(&sample) {
            self.samples.push(sample);
        }
    }
}
