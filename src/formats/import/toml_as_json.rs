//! TOML rewritten as JSON. Each deserialiser that reads records has its own copy of the code for
//! all their fields, which is slow to compile, so only JSON's reads them.

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{ReadError, json_cause, naming_depth};

/// The TOML parser's own limit, which dotted keys within inline tables can get round.
const DEEPEST: usize = 80;

pub(crate) struct TomlAsJson<'a> {
    toml: &'a str,
    /// All on one line, so that an error's column is an offset.
    pub json: String,
    /// Where each key and value begins in the JSON, and in the TOML.
    offsets: Vec<(usize, usize)>,
}

impl<'a> TomlAsJson<'a> {
    pub fn new(toml: &'a str) -> Result<Self, ReadError> {
        let root = DeTable::parse(toml).map_err(|error| {
            let cause = naming_depth(error.message(), DEEPEST);
            error
                .span()
                .map_or(ReadError::new(&cause), |span| ReadError::at(toml, span.start, cause))
        })?;
        let mut file = Self { toml, json: String::new(), offsets: Vec::new() };
        file.write(Spanned::new(0..0, DeValue::Table(root.into_inner())), 0)?;
        Ok(file)
    }

    /// A fault that was found in the JSON, on its line of the TOML.
    pub fn fault(&self, error: serde_json::Error) -> ReadError {
        let before = self.offsets.iter().rfind(|(in_json, _)| *in_json < error.column());
        ReadError::at(self.toml, before.map_or(0, |(_, at)| *at), json_cause(&error))
    }

    fn write(&mut self, value: Spanned<DeValue<'_>>, depth: usize) -> Result<(), ReadError> {
        let (at, span) = (value.span().start, value.span());
        let (opening, items, closing): (_, Vec<_>, _) = match value.into_inner() {
            _ if depth > DEEPEST => {
                return Err(ReadError::at(self.toml, at, naming_depth("recursion limit", DEEPEST)));
            }
            DeValue::Table(table) => {
                ("{", table.into_iter().map(|(k, v)| (Some(k), v)).collect(), "}")
            }
            DeValue::Array(array) => {
                ("[", array.into_iter().map(|item| (None, item)).collect(), "]")
            }
            DeValue::Datetime(date) => {
                self.push(at, &Value::from(date.to_string()).to_string());
                return Ok(());
            }
            single => {
                let single = Value::deserialize(Spanned::new(span, single).into_deserializer());
                // JSON has no `nan` or `inf`, and serde_json makes them null.
                let single = single.ok().filter(|single| !single.is_null());
                let single = single
                    .ok_or_else(|| ReadError::at(self.toml, at, "the number is out of range"))?;
                self.push(at, &single.to_string());
                return Ok(());
            }
        };
        self.push(at, opening);
        for (index, (key, item)) in items.into_iter().enumerate() {
            self.json += if index > 0 { "," } else { "" };
            if let Some(key) = key {
                self.push(key.span().start, &format!("{}:", Value::from(&**key.get_ref())));
            }
            self.write(item, depth + 1)?;
        }
        self.push(at, closing);
        Ok(())
    }

    fn push(&mut self, at: usize, json: &str) {
        self.offsets.push((self.json.len(), at));
        self.json += json;
    }
}
