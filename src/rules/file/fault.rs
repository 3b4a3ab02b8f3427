//! What is wrong with a ruleset file.

use std::fmt;

use serde::Serialize;

use crate::sorting::Arrange;

/// A small file can have tens of thousands.
const MOST_LISTED: usize = 200;

/// One thing wrong, and the line at which it is.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Fault {
    pub line: usize,
    pub message: String,
}

impl Fault {
    /// A fault of the file as a whole.
    pub(in crate::rules) fn whole(message: String) -> Self {
        Self { line: 1, message }
    }
}

/// Everything wrong with a file, in the order of its lines.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{}", self.listed("line "))]
pub struct Faults(pub Vec<Fault>);

impl Faults {
    pub(super) fn new(mut faults: Vec<Fault>) -> Self {
        faults.arrange_by(Ord::cmp);
        faults.dedup();
        if let Some(&Fault { line, .. }) = faults.get(MOST_LISTED) {
            let message = format!("there are more faults; at most {MOST_LISTED} are listed");
            faults.splice(MOST_LISTED.., [Fault { line, message }]);
        }
        Self(faults)
    }

    /// Each fault on a line of its own, in the form that editors follow: `file:line: message`.
    pub fn in_file(&self, file: impl fmt::Display) -> String {
        self.listed(&format!("{file}:"))
    }

    fn listed(&self, prefix: &str) -> String {
        let lines = self.0.iter().map(|fault| format!("{prefix}{}: {}", fault.line, fault.message));
        lines.collect::<Vec<_>>().join("\n")
    }
}
