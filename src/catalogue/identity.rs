//! Who stands behind an archive.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// The program's name, which an archive has until a curator gives it another.
pub(crate) const USUAL_NAME: &str = "Ludarium";

const LONGEST_LINE: usize = 200;
const LONGEST_TERMS: usize = 2000;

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
    /// The first field that is wrong, and why.
    pub fn fault(&self) -> Option<(&'static str, String)> {
        if self.name.is_empty() {
            return Some(("name", "Give the archive a name.".to_owned()));
        }
        let fields = [
            ("name", Some(&self.name), LONGEST_LINE),
            ("keeper", self.keeper.as_ref(), LONGEST_LINE),
            ("contact", self.contact.as_ref(), LONGEST_LINE),
            ("terms", self.terms.as_ref(), LONGEST_TERMS),
        ];
        fields.into_iter().find_map(|(name, text, most)| {
            let why = if text?.chars().count() > most {
                format!("This can have at most {most} characters.")
            } else if text?.contains(|c: char| c.is_control() && !c.is_whitespace()) {
                "This has a control character. Type it again.".to_owned()
            } else {
                return None;
            };
            Some((name, why))
        })
    }

    /// The publisher and the rights that harvesters are given for the archive's own records.
    pub fn imprint(&self) -> (&str, Option<&str>) {
        (self.keeper.as_deref().unwrap_or(&self.name), self.terms.as_deref())
    }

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
