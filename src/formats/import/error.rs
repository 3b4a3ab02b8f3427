//! Why a file cannot be read.

use std::fmt;

use crate::type_errors::in_plain_words;

/// The place in a file at which reading stopped, and the cause.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// Absent when the fault is with the file as a whole.
    pub line: Option<u64>,
    pub cause: String,
}

impl ReadError {
    pub fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    pub fn on_line(line: u64, cause: impl ToString) -> Self {
        Self { line: Some(line), cause: cause.to_string() }
    }

    /// A fault at a byte of a file.
    pub(super) fn at(file: impl AsRef<[u8]>, offset: usize, cause: impl ToString) -> Self {
        let breaks = file.as_ref().iter().take(offset).filter(|byte| **byte == b'\n').count();
        Self::on_line(breaks as u64 + 1, cause)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

/// What is wrong with a file of JSON, and where.
pub(super) fn json_fault(error: serde_json::Error) -> ReadError {
    let cause = format!("column {}: {}", error.column(), json_cause(&error));
    ReadError::on_line(error.line() as u64, cause)
}

/// What is wrong with some JSON, without where.
pub(super) fn json_cause(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    naming_depth(&in_plain_words(&error.to_string().replace(&place, "")), 128)
}

/// The parsers each have a limit on nesting, which their own messages do not give.
pub(super) fn naming_depth(cause: &str, most: usize) -> String {
    if cause.contains("recursion limit") || cause.contains("recursion depth") {
        return format!("the limit is {most} levels of nesting");
    }
    cause.to_owned()
}
