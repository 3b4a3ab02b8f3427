//! A table's rows and cells, whatever file they come from.

/// A row that is not empty.
#[derive(Debug, Clone, Default)]
pub(super) struct Line {
    /// As a spreadsheet shows it.
    pub number: u64,
    pub cells: Vec<Cell>,
    /// Whether the row above it is hidden.
    pub follows_hidden: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Cell {
    /// What the user sees, or means by it.
    pub text: String,
    /// Absent where it is the text.
    stored: Option<Box<str>>,
    pub doubt: Option<Doubt>,
}

/// Why a cell may not be what it seems.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Doubt {
    /// It is a date, which is odd only in some fields.
    Date,
    NoYear,
    NoSuchDay,
    Time,
    Format,
    Error,
    Ditto,
    BackReference,
    Semicolon,
    Brackets,
}

impl Doubt {
    pub fn cause(self) -> &'static str {
        match self {
            Self::Date | Self::NoYear => {
                "the spreadsheet holds a date here, and may have made it from what was typed; \
                 format the cell as text, and type it again in full"
            }
            Self::NoSuchDay => {
                "it is formatted as a date, but is not one that can be read; type it as text"
            }
            Self::Time => {
                "it is formatted as a time of day, which hides every 24 hours or degrees; format it as [h]:mm:ss"
            }
            Self::Format => "its number format is not understood; check it, or type it as text",
            Self::Error => {
                "it is a spreadsheet's error and not a value; mend the formula, or empty the cell"
            }
            Self::Ditto => {
                "it repeats the row above, which is hidden or has no value here; write the value"
            }
            Self::BackReference => "it is not clear which earlier source it means; name the source",
            Self::Semicolon => {
                "it could be one source or two, and is taken for one; write \\; within a source, \
                 or end the first with a full stop"
            }
            Self::Brackets => {
                "its heading gives a unit, an era or a scale that cannot be applied to it; convert \
                 the values, and take that out of the heading"
            }
        }
    }

    /// Whether the cell's text is still a value, if a doubtful one.
    pub fn leaves_value(self) -> bool {
        !matches!(self, Self::Error | Self::Ditto | Self::BackReference)
    }
}

impl Line {
    /// The cells that show something, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        let texts = self.cells.iter().map(|cell| cell.text.trim()).enumerate();
        texts.filter(|(_, text)| !text.is_empty())
    }
}

impl Cell {
    pub fn doubted(text: String, doubt: Doubt) -> Self {
        Self { text, stored: None, doubt: Some(doubt) }
    }

    /// The value that the file stores, without its format.
    pub fn stored(&self) -> &str {
        self.stored.as_deref().unwrap_or(&self.text)
    }

    pub fn storing(self, stored: String) -> Self {
        Self { stored: (stored != self.text).then(|| stored.into()), ..self }
    }

    /// Changes the text, and not what is stored.
    pub fn show(&mut self, text: String) {
        let before = std::mem::replace(&mut self.text, text);
        self.stored.get_or_insert(before.into());
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty() && self.stored().trim().is_empty()
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}
