//! Forms for records. A form is a table of groups of fields, each naming a key of the record's
//! JSON. Only the fields whose text was changed are written, so all else in a record is kept.

mod codec;
mod community;
mod control;
mod evidence;
mod filled;
mod game;
mod imported;
mod names;
mod row;
mod source;
mod view;

pub use control::Control;
pub use filled::FilledForm;
pub use names::Names;
pub use view::FormView;

use serde_json::Value;

use self::codec::Codec;
use crate::catalogue::{Index, Note, Record};
use crate::web::http::Parameters;

/// A record that has a form.
pub trait Editable: Record + Default + Clone + PartialEq + 'static {
    const FORM: &'static [Group];

    /// What to call the record.
    fn heading(&self, index: &Index) -> String;

    /// What a new record starts as.
    fn begin(_: &Parameters) -> Self {
        Self::default()
    }

    /// The JSON whose keys the form names.
    fn to_form(&self) -> serde_json::Result<Value> {
        serde_json::to_value(self)
    }

    fn from_form(form: Value) -> serde_json::Result<Self> {
        serde_json::from_value(form)
    }

    /// Those of the archive's records that this one may be a duplicate of.
    fn near<'a>(&self, _held: &'a [Self]) -> Vec<&'a Self> {
        Vec::new()
    }

    /// An old revision, with what restoring it must not undo in the record as it is now.
    fn restored_over(self, _held: &Self) -> Self {
        self
    }

    /// Gives a new record its permanent id, made from a name that it has.
    fn identify(&mut self, generate_id: impl FnOnce(&str) -> String);

    /// Checks and completes what no one field decides.
    fn finish(&mut self, before: &Self, curator: &str) -> Result<(), FieldFault>;
}

/// What is wrong, and the name of the field to say it beside.
#[derive(Debug)]
pub struct FieldFault(&'static str, String);

/// Fields that belong together.
#[derive(Debug)]
pub struct Group {
    /// The part of the record that holds them, or "" for the record itself.
    key: &'static str,
    legend: &'static str,
    hint: &'static str,
    rows: GroupRows,
    fields: &'static [FormField],
    codec: Option<Codec>,
    /// The field in which no two rows may agree.
    unique: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum GroupRows {
    One,
    /// A list, with what one of its items is called.
    Many(&'static str),
    /// A list whose items are added elsewhere.
    Held(&'static str),
}

#[derive(Debug)]
pub struct FormField {
    /// Its key in the group, or "" where an item of a list is just this value.
    key: &'static str,
    label: &'static str,
    hint: &'static str,
    control: Control,
    required: bool,
}

impl Group {
    const fn one(key: &'static str, legend: &'static str, fields: &'static [FormField]) -> Self {
        Self { key, legend, hint: "", rows: GroupRows::One, fields, codec: None, unique: None }
    }

    const fn list(
        key: &'static str,
        legend: &'static str,
        rows: GroupRows,
        fields: &'static [FormField],
    ) -> Self {
        Self { rows, ..Self::one(key, legend, fields) }
    }

    const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    const fn codec(self, codec: Codec) -> Self {
        Self { codec: Some(codec), ..self }
    }

    /// The name that the browser sends a field under: `rules`, `date.edtf` or `names.0.gloss`.
    fn name(&self, row: usize, key: &str) -> String {
        let row = if self.rows == GroupRows::One { String::new() } else { row.to_string() };
        let parts = [self.key, &row, key];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
    }
}

const fn field(key: &'static str, label: &'static str, control: Control) -> FormField {
    FormField { key, label, hint: "", control, required: false }
}

const fn line(key: &'static str, label: &'static str) -> FormField {
    field(key, label, Control::Line)
}

impl FormField {
    const fn hint(self, hint: &'static str) -> Self {
        Self { hint, ..self }
    }

    const fn required(self) -> Self {
        Self { required: true, ..self }
    }
}

/// What a form calls one of a record's own keys.
pub fn label(form: &[Group], key: &str) -> Option<&'static str> {
    form.iter().find_map(|group| match group.key {
        imported::KEY => imported::label(key),
        "" => group.fields.iter().find(|field| field.key == key).map(|field| field.label),
        own => (own == key).then_some(group.legend),
    })
}

const NOTE_TEXT: FormField = field("text", "Note", Control::Text).required();
const NOTE_BY: FormField = line("by", "By").hint("Leave it blank to sign it yourself.");
const NOTES: Group = Group::list("notes", "Notes", GroupRows::Many("note"), &[NOTE_TEXT, NOTE_BY])
    .hint("A remark or correction. It is shown beside the original, under its writer’s name.");

/// Every note has a name to it.
fn sign(notes: &mut [Note], before: &[Note], curator: &str) {
    for note in notes.iter_mut().filter(|note| note.by.is_empty() && !before.contains(note)) {
        curator.clone_into(&mut note.by);
    }
}
