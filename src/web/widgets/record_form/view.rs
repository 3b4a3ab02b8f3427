//! A form's fields as HTML.

use askama::Template;

use super::filled::FormRow;
use super::{Control, FilledForm, FormField, Group, GroupRows, Names};
use crate::catalogue::search::slug;

#[derive(Template)]
#[template(path = "curate/form.html")]
pub struct FormView<'a> {
    pub filled: &'a FilledForm,
    pub names: &'a Names,
}

/// A field in its place in a form.
struct FieldInput<'a> {
    field: &'a FormField,
    name: String,
    text: &'a str,
    fault: Option<&'a String>,
}

impl FormView<'_> {
    /// A list with nothing in it shows one blank row, to save a click.
    fn row_count(group: &Group, rows: &[FormRow]) -> usize {
        if matches!(group.rows, GroupRows::Many(_)) { rows.len().max(1) } else { rows.len() }
    }

    fn inputs<'a>(
        &'a self,
        group: &'a Group,
        rows: &'a [FormRow],
        at: &usize,
    ) -> Vec<FieldInput<'a>> {
        let input = |(place, field): (usize, &'a FormField)| {
            let name = group.name(*at, field.key);
            let text = rows.get(*at).map_or("", |row| &row.texts[place]);
            FieldInput { field, text, fault: self.filled.faults.get(&name), name }
        };
        group.fields.iter().enumerate().map(input).collect()
    }

    /// Every field that has a fault, in the order of the form.
    fn faulty(&self) -> Vec<(&'static str, FieldInput<'_>)> {
        let mut faulty = Vec::new();
        for (group, rows) in &self.filled.groups {
            let inputs =
                (0..Self::row_count(group, rows)).flat_map(|at| self.inputs(group, rows, &at));
            faulty.extend(inputs.filter(|it| it.fault.is_some()).map(|it| (group.legend, it)));
        }
        faulty
    }

    fn was(rows: &[FormRow], at: &usize) -> String {
        rows.get(*at).and_then(|row| row.was).map(|was| was.to_string()).unwrap_or_default()
    }

    fn understood<'a>(rows: &'a [FormRow], at: &usize) -> Option<&'a str> {
        rows.get(*at)?.understood.as_deref()
    }
}

impl Group {
    /// What one item is called, if the group is a list.
    fn noun(&self) -> Option<&'static str> {
        match self.rows {
            GroupRows::One => None,
            GroupRows::Many(noun) | GroupRows::Held(noun) => Some(noun),
        }
    }

    /// The id of its part of the page.
    fn anchor(&self) -> String {
        format!("group-{}", if self.key.is_empty() { slug(self.legend) } else { self.key.into() })
    }

    fn is_understood(&self) -> bool {
        self.codec.is_some_and(|codec| codec.understood.is_some())
    }

    fn row_name(&self, at: &usize) -> String {
        self.name(*at, "")
    }
}

impl FieldInput<'_> {
    /// The choices, with the stored value if an import has brought one that is not among them.
    fn choices(&self) -> Vec<(&str, &str, bool)> {
        let Control::Choice(known) = self.field.control else { return Vec::new() };
        let mut choices = known.to_vec();
        if known.iter().all(|(value, _)| *value != self.text) {
            choices.push((self.text, self.text));
        }
        choices.into_iter().map(|(value, label)| (value, label, value == self.text)).collect()
    }

    /// Enough lines to show the text without scrolling, within reason.
    fn height(&self) -> usize {
        let lines: usize = self.text.lines().map(|line| 1 + line.chars().count() / 80).sum();
        (lines + 1).clamp(if self.field.control == Control::Text { 3 } else { 2 }, 16)
    }

    fn is_wide(&self) -> bool {
        matches!(self.field.control, Control::Text | Control::Check)
    }
}
