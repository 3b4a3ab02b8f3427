//! One row of a group of fields: what it shows of a stored value, and what it makes of one.

use serde_json::{Value, json};

use super::codec::set;
use super::filled::FormRow;
use super::{FieldFault, Group, GroupRows, Names};

impl Group {
    /// What a row stands for in a stored record.
    pub(super) fn stored(&self, record: &Value, was: Option<usize>) -> Value {
        let held = match (self.rows, self.key) {
            (GroupRows::One, "") => Some(record),
            (GroupRows::One, key) => record.get(key),
            (_, key) => was.and_then(|was| record[key].get(was)),
        };
        held.filter(|held| !held.is_null()).cloned().unwrap_or_else(|| json!({}))
    }

    fn shown(&self, stored: &Value) -> Value {
        let mut shown = stored.clone();
        self.codec.inspect(|codec| (codec.show)(&mut shown));
        shown
    }

    pub(super) fn texts(&self, stored: &Value, names: &Names) -> Vec<String> {
        let shown = self.shown(stored);
        let value = |key| match key {
            "" if shown.is_object() => &Value::Null,
            "" => &shown,
            key => &shown[key],
        };
        self.fields.iter().map(|field| field.control.show(value(field.key), names)).collect()
    }

    pub(super) fn understood(&self, stored: &Value) -> Option<String> {
        self.codec?.understood?(stored)
    }

    pub(super) fn blank_row(&self) -> FormRow {
        FormRow { texts: vec![String::new(); self.fields.len()], ..FormRow::default() }
    }

    /// Refuses a row that repeats what must tell it from the rows before it.
    pub(super) fn distinct(&self, row: Value, earlier: &[Value]) -> Result<Value, Vec<FieldFault>> {
        match self.unique.filter(|key| earlier.iter().any(|other| other[key] == row[key])) {
            Some(key) => Err(vec![FieldFault(key, format!("Another row has this {key}."))]),
            None => Ok(row),
        }
    }

    /// What a row's texts make of what was stored.
    pub(super) fn read(
        &self,
        row: &FormRow,
        stored: Value,
        names: &Names,
    ) -> Result<Value, Vec<FieldFault>> {
        let (before, former) = (self.shown(&stored), self.texts(&stored, names));
        let (mut after, mut faults, mut changed) = (before.clone(), Vec::new(), false);
        for ((field, typed), former) in self.fields.iter().zip(&row.texts).zip(former) {
            let (typed, is_new) = (typed.trim(), self.rows != GroupRows::One && row.was.is_none());
            if typed == former && !(is_new && field.required) {
                continue;
            }
            changed = true;
            let value = match typed {
                "" if field.required => Err("This must be filled in.".to_owned()),
                "" => Ok(Value::Null),
                typed => field.control.read(typed, names),
            };
            match value {
                Ok(value) if field.key.is_empty() => after = value,
                Ok(value) => set(&mut after, field.key, value),
                Err(cause) => faults.push(FieldFault(field.key, cause)),
            }
        }
        if let Some(codec) = self.codec.filter(|_| changed) {
            faults.extend((codec.read)(&mut after, &before).err());
        }
        match (faults.is_empty(), changed) {
            (false, _) => Err(faults),
            (true, true) => Ok(after),
            (true, false) => Ok(stored),
        }
    }
}
