//! What stands in a form's fields, and the record that it makes.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::codec::set;
use super::{Control, Editable, FieldFault, Group, GroupRows, Names};
use crate::web::http::FormFields;

/// A form as it has been filled in so far.
#[derive(Debug)]
pub struct FilledForm {
    pub(super) groups: Vec<(&'static Group, Vec<FormRow>)>,
    /// What is wrong, by the name of the field.
    pub(super) faults: HashMap<String, String>,
}

/// One item of a list, or all of a group that is not a list.
#[derive(Debug, Default)]
pub(super) struct FormRow {
    /// Its place in the stored list, from which it keeps whatever the form does not show.
    pub was: Option<usize>,
    /// One for each of the group's fields.
    pub texts: Vec<String>,
    pub understood: Option<String>,
}

impl FilledForm {
    /// The form of a record that nobody has touched.
    pub fn of<T: Editable>(record: &T, names: &Names) -> serde_json::Result<Self> {
        let record = record.to_form()?;
        let rows = |group: &'static Group| {
            let count = match group.rows {
                GroupRows::One => 1,
                _ => record[group.key].as_array().map_or(0, Vec::len),
            };
            let row = |at| {
                let stored = group.stored(&record, Some(at));
                let (texts, understood) = (group.texts(&stored, names), group.understood(&stored));
                FormRow { was: Some(at), texts, understood }
            };
            (group, (0..count).map(row).collect())
        };
        Ok(Self { groups: T::FORM.iter().map(rows).collect(), faults: HashMap::new() })
    }

    /// Makes the form of `shown` one that changes `base`: each row stands for its like there.
    pub fn rebase<T: Editable>(&mut self, shown: &T, base: &T) -> serde_json::Result<()> {
        let (shown, base) = (shown.to_form()?, base.to_form()?);
        for (group, rows) in &mut self.groups {
            let Some(stored) = base[group.key].as_array() else { continue };
            for (at, row) in rows.iter_mut().enumerate() {
                let item = &shown[group.key][at];
                let same_file =
                    |it: &Value| it.get("checksum").is_some_and(|sum| *sum == item["checksum"]);
                row.was = stored.iter().position(|it| it == item || same_file(it));
            }
        }
        Ok(())
    }

    /// The form as it was sent, having been opened on `base`.
    pub fn sent<T: Editable>(
        fields: &FormFields,
        base: &T,
        names: &Names,
    ) -> serde_json::Result<Self> {
        let (sent, base): (HashMap<_, _>, _) = (fields.pairs().collect(), base.to_form()?);
        let rows = |group: &'static Group| {
            let get = |at, key| sent.get(group.name(at, key).as_str()).copied();
            let is_there = |at: &usize| match group.rows {
                GroupRows::One => *at == 0,
                _ => get(*at, "was").is_some(),
            };
            let row = |at| {
                let was = get(at, "was").and_then(|was| was.parse().ok());
                let was = was.filter(|was: &usize| base[group.key].get(was).is_some());
                let former = group.texts(&group.stored(&base, was), names);
                let texts = group.fields.iter().zip(former).map(|(field, former)| {
                    match (field.control, get(at, field.key)) {
                        // A box that is not ticked is not sent. Any other field is then as it was.
                        (Control::Check, None) => String::new(),
                        (Control::Fixed, _) | (_, None) => former,
                        (_, Some(typed)) => typed.to_owned(),
                    }
                });
                FormRow { was, texts: texts.collect(), understood: None }
            };
            let real =
                |row: &FormRow| row.was.is_some() || !matches!(group.rows, GroupRows::Held(_));
            (group, (0..).take_while(is_there).map(row).filter(real).collect())
        };
        Ok(Self { groups: T::FORM.iter().map(rows).collect(), faults: HashMap::new() })
    }

    /// Obeys a button such as `add names`, `raise names 1` or `remove names 1`.
    pub fn rearrange(&mut self, order: &str) {
        let mut words = order.split(' ');
        let (verb, key) = (words.next(), words.next());
        let mut lists = self.groups.iter_mut().filter(|(group, _)| group.rows != GroupRows::One);
        let Some((group, rows)) = lists.find(|(group, _)| Some(group.key) == key) else { return };
        match (verb, words.next().and_then(|at| at.parse().ok()).filter(|at| *at < rows.len())) {
            (Some("add"), _) => rows.push(group.blank_row()),
            (Some("raise"), Some(at @ 1..)) => rows.swap(at - 1, at),
            (Some("remove"), Some(at)) => drop(rows.remove(at)),
            _ => {}
        }
    }

    /// The record that the form makes of `base`, unless it has faults, which it then keeps.
    pub fn read<T: Editable>(
        &mut self,
        base: &T,
        names: &Names,
        curator: &str,
    ) -> serde_json::Result<Option<T>> {
        let mut record = base.to_form()?;
        for (group, rows) in &mut self.groups {
            let mut values = Vec::new();
            for (at, row) in rows.iter_mut().enumerate() {
                let stored = group.stored(&record, row.was);
                let blank = row.texts.iter().all(|text| text.trim().is_empty());
                if blank && group.rows != GroupRows::One {
                    continue;
                }
                // Emptying its fields removes a part, though it holds nulls for the others.
                let is_cleared = blank
                    && !group.key.is_empty()
                    && group.texts(&stored, names).iter().any(|it| !it.is_empty());
                let read = if is_cleared { Ok(json!({})) } else { group.read(row, stored, names) };
                match read.and_then(|value| group.distinct(value, &values)) {
                    Ok(value) => {
                        row.understood = group.understood(&value);
                        // A record is named once.
                        if !(value.is_string() && values.contains(&value)) {
                            values.push(value);
                        }
                    }
                    Err(faults) => self.faults.extend(
                        faults
                            .into_iter()
                            .map(|FieldFault(key, cause)| (group.name(at, key), cause)),
                    ),
                }
            }
            match (group.rows, group.key, values.pop_if(|_| group.rows == GroupRows::One)) {
                (GroupRows::One, "", Some(whole)) => record = whole,
                (GroupRows::One, key, Some(part)) if part == json!({}) => {
                    set(&mut record, key, Value::Null)
                }
                (GroupRows::One, key, Some(part)) => set(&mut record, key, part),
                (GroupRows::One, _, None) => {}
                (_, key, _) => set(&mut record, key, values.into()),
            }
        }
        if !self.faults.is_empty() {
            return Ok(None);
        }
        let mut record = T::from_form(record)?;
        if let Err(FieldFault(name, cause)) = record.finish(base, curator) {
            self.faults.insert(name.to_owned(), cause);
            return Ok(None);
        }
        Ok(Some(record))
    }

    /// Forgets the faults of a form that is not meant to be finished yet.
    pub fn excuse(&mut self) {
        self.faults.clear();
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }
}
