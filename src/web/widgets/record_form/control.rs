//! The kinds of field: how each shows a value, and reads it back.

use serde_json::Value;

use super::Names;
use crate::catalogue::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Control {
    Line,
    /// Paragraphs.
    Text,
    /// A list, typed one item to a line.
    Lines,
    /// A whole number, from the first to the second.
    Number(i64, i64),
    Check,
    /// Values, each with its label.
    Choice(&'static [(&'static str, &'static str)]),
    /// Another record, by its name.
    Pick(Kind),
    /// Shown, and never changed.
    Fixed,
}

impl Control {
    /// A value as the browser will send it back if nobody touches it.
    pub(super) fn show(self, value: &Value, names: &Names) -> String {
        let text = match value {
            Value::Null | Value::Bool(false) => String::new(),
            Value::String(text) => text.replace("\r\n", "\n").replace('\r', "\n"),
            Value::Array(items) => {
                items.iter().map(|item| Self::Line.show(item, names)).collect::<Vec<_>>().join("\n")
            }
            other => other.to_string(),
        };
        match self {
            Self::Text | Self::Lines => text.trim().to_owned(),
            Self::Pick(kind) => names.label(kind, &text).to_owned(),
            _ => text.replace('\n', " ").trim().to_owned(),
        }
    }

    /// The value of some text that is not blank.
    pub(super) fn read(self, text: &str, names: &Names) -> Result<Value, String> {
        Ok(match self {
            Self::Line | Self::Text | Self::Fixed => text.into(),
            Self::Lines => text.lines().map(str::trim).filter(|line| !line.is_empty()).collect(),
            Self::Number(least, most) => {
                let number = text.parse::<i64>().ok().filter(|it| (least..=most).contains(it));
                number.ok_or_else(|| format!("Give a whole number from {least} to {most}."))?.into()
            }
            Self::Check => true.into(),
            Self::Choice(choices) if choices.iter().any(|(value, _)| *value == text) => text.into(),
            Self::Choice(_) => return Err("Choose one from the list.".to_owned()),
            Self::Pick(kind) => names.find(kind, text)?.into(),
        })
    }
}
