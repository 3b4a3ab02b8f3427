//! The questions that a ruleset leaves to its user.

use std::fmt;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// An open question of the evidence, or something that the players agreed.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Setting {
    pub name: String,
    pub kind: SettingKind,
    pub question: String,
    /// What the evidence says on the question.
    pub evidence: String,
    pub default: Value,
    #[serde(flatten)]
    pub range: Range,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SettingKind {
    /// One answer to a question that the evidence leaves open.
    Reading,
    /// Something that the players chose before a game.
    #[default]
    Agreement,
    /// A figure that no source gives and play needs, such as how often a lot stands on end.
    Assumption,
}

/// The values that a setting may have.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(untagged)]
pub enum Range {
    Answers {
        answers: Vec<Answer>,
    },
    /// A number, or a list of them as long as the default.
    Numbers {
        min: u32,
        max: u32,
        step: u32,
    },
}

/// One answer to a question, with the case for it.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Answer {
    pub value: String,
    pub label: String,
    pub case: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(untagged, expecting = "expected a word, a whole number or a list of whole numbers")]
pub enum Value {
    Word(String),
    Number(u32),
    List(Vec<u32>),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => out.write_str(word),
            Self::Number(number) => number.fmt(out),
            Self::List(list) => {
                out.write_str(&list.iter().map(u32::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// The settings under which something holds: each named setting has one of its listed values.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Condition(pub Vec<(String, Vec<Value>)>);

/// A number that the file gives, or takes from a setting.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Amount {
    Fixed(Value),
    Setting(String),
}

impl Setting {
    /// Its answers. A number has none.
    pub fn answers(&self) -> &[Answer] {
        match &self.range {
            Range::Answers { answers } => answers,
            Range::Numbers { .. } => &[],
        }
    }

    pub fn is_reading(&self) -> bool {
        self.kind == SettingKind::Reading
    }

    pub fn is_assumption(&self) -> bool {
        self.kind == SettingKind::Assumption
    }

    /// The value that a user's text means, if the setting may have it.
    pub fn read(&self, text: &str) -> Option<Value> {
        let number = |text: &str| text.trim().parse().ok();
        let value = match &self.default {
            Value::Word(_) => Value::Word(text.trim().to_owned()),
            Value::Number(_) => Value::Number(number(text)?),
            Value::List(_) => Value::List(text.split(',').map(number).collect::<Option<_>>()?),
        };
        self.allows(&value).then_some(value)
    }

    pub fn allows(&self, value: &Value) -> bool {
        let Range::Numbers { min, max, step } = self.range else {
            return matches!(value, Value::Word(word) if self.answers().iter().any(|it| it.value == *word));
        };
        let fits = |n: &u32| (min..=max).contains(n) && (n - min).is_multiple_of(step);
        match (value, &self.default) {
            (Value::Number(number), Value::Number(_)) => fits(number),
            (Value::List(list), Value::List(like)) => {
                list.len() == like.len() && list.iter().all(fits)
            }
            _ => false,
        }
    }

    /// The values that it may have, in words.
    pub fn wanted(&self) -> String {
        let Range::Numbers { min, max, step } = self.range else {
            let values: Vec<_> =
                self.answers().iter().map(|answer| answer.value.as_str()).collect();
            return format!("one of {}", values.join(", "));
        };
        let span = format!("from {min} to {max}");
        match (&self.default, step, min % 2) {
            (Value::List(like), ..) => {
                format!("{} whole numbers {span}, with commas between", like.len())
            }
            (_, 1, _) => format!("a whole number {span}"),
            (_, 2, 0) => format!("an even number {span}"),
            (_, 2, _) => format!("an odd number {span}"),
            _ => format!("a number {span} in steps of {step}"),
        }
    }
}
