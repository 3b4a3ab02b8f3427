//! The values that have no field of their own. A record keeps the public ones apart from those
//! for curators only, and the form shows them as one list, with a box to tick.

use serde_json::{Map, Value, json};

use super::Control::{Check, Text};
use super::codec::set;
use super::{FormField, Group, GroupRows, field, line};
use crate::catalogue::Evidence;

pub const KEY: &str = "values";

const VALUE: &[FormField] = &[
    line("heading", "Heading").required(),
    field("value", "Value", Text).required(),
    field("private", "For curators only", Check),
];

pub const GROUP: Group = Group {
    unique: Some("heading"),
    ..Group::list(KEY, "Other values", GroupRows::Many("value"), VALUE).hint(
        "Imported columns that have no field above. A value that you remove, or keep for curators, \
         also leaves the public’s view of earlier revisions. One that you only reword does not.",
    )
};

pub fn label(key: &str) -> Option<&'static str> {
    match key {
        "extra" => Some("Other values"),
        "private" => Some("Values for curators only"),
        _ => None,
    }
}

pub fn to_form(record: &Evidence) -> serde_json::Result<Value> {
    let mut values = record.extra.clone();
    values.extend(record.private.clone());
    let row = |(heading, value): (String, String)| {
        let private = record.private.contains_key(&heading);
        json!({ "heading": heading, "value": value, "private": private })
    };
    let mut form = serde_json::to_value(record)?;
    form[KEY] = values.into_iter().map(row).collect();
    Ok(form)
}

pub fn from_form(mut form: Value) -> serde_json::Result<Evidence> {
    let (mut extra, mut private) = (Map::new(), Map::new());
    for row in form[KEY].as_array().into_iter().flatten() {
        let values = if row["private"] == true { &mut private } else { &mut extra };
        values.insert(row["heading"].as_str().unwrap_or_default().to_owned(), row["value"].clone());
    }
    set(&mut form, KEY, Value::Null);
    (form["extra"], form["private"]) = (extra.into(), private.into());
    serde_json::from_value(form)
}
