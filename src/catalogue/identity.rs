//! Who stands behind an archive.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The program's name, which an archive has until a curator gives it another.
pub(crate) const USUAL_NAME: &str = "Ludarium";

/// What a curator says of the archive as a whole.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Identity {
    pub name: String,
    /// The institution or person that keeps it, and that citations give as its publisher.
    pub keeper: Option<String>,
    /// Where to ask for a correction or a restriction: an email address, a URL or a postal address.
    pub contact: Option<String>,
    /// The terms on which its records may be reused.
    pub terms: Option<String>,
}

impl Default for Identity {
    fn default() -> Self {
        Self { name: USUAL_NAME.to_owned(), keeper: None, contact: None, terms: None }
    }
}

impl Identity {
    /// The first email address in the contact.
    pub fn email(&self) -> Option<&str> {
        self.contact_words().map(|word| word.trim_start_matches("mailto:")).find(|word| {
            let plain = word.chars().all(|c| c.is_alphanumeric() || "@.+-_'".contains(c));
            let parts = word.split_once('@').filter(|(user, _)| plain && !user.is_empty());
            parts.is_some_and(|(_, host)| host.contains('.') && !host.contains('@'))
        })
    }

    /// The first web address in the contact.
    pub fn contact_page(&self) -> Option<&str> {
        self.contact_words().find(|word| super::is_web_address(word))
    }

    fn contact_words(&self) -> impl Iterator<Item = &str> {
        let words = self.contact.as_deref().unwrap_or_default().split_whitespace();
        words.map(|word| word.trim_matches(['<', '>', '(', ')', ',', ';', '.']))
    }
}

/// A curator's word that a revision of a ruleset agrees with its source.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Check {
    pub ruleset: String,
    pub revision: u32,
    /// The curator's name.
    pub by: String,
    /// The day, in UTC: `2026-12-25`.
    pub on: String,
}
