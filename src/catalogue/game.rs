//! A game's entry.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Note, Statement};

/// A game: what it is called, whose it is, and what it is like.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    /// The permanent id.
    pub slug: String,
    /// A people's own name comes first, and heads the page.
    pub names: Vec<Name>,
    /// What the game is called in English, if it is.
    pub english: Option<String>,
    pub peoples: Vec<String>,
    /// The kinds of game that it is, such as "Race".
    pub classes: Vec<String>,
    /// The parts of the world in which it is known, such as "Eastern Asia".
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<String>,
    /// The ages in which it is known, such as "Medieval".
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub periods: Vec<String>,
    /// One sentence, for lists.
    pub summary: String,
    /// Plain text, with a blank line between paragraphs.
    pub description: String,
    /// Slugs of games worth comparing with this one.
    pub related: Vec<String>,
    /// Names of its rulesets, the default first.
    pub rulesets: Vec<String>,
    pub notes: Vec<Note>,
    /// A community's own accounts, which are shown before any collector's.
    pub accounts: Vec<Statement>,
    /// Cultural notices, in a community's words.
    pub notices: Vec<Statement>,
    /// Only curators may see it.
    pub restricted: bool,
    /// The game is not to be played, simulated or calculated here.
    pub play_off: bool,
}

/// One name of a game, as a source spells it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Name {
    pub spelling: String,
    /// Whose name it is.
    pub people: Option<String>,
    /// What it means, or where the spelling comes from.
    pub gloss: Option<String>,
}

impl Game {
    /// The name that heads the entry.
    pub fn title(&self) -> &str {
        match self.names.first() {
            Some(name) => &name.spelling,
            None => self.english.as_deref().unwrap_or(&self.slug),
        }
    }

    /// The English name, unless it is the title already.
    pub fn subtitle(&self) -> Option<&str> {
        self.english.as_deref().filter(|name| *name != self.title())
    }

    /// Whether it has rules, and they may be run.
    pub fn offers_rules(&self) -> bool {
        !self.rulesets.is_empty() && !self.play_off
    }

    /// Every name that the game is known by.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        let own = self.names.iter().map(|name| name.spelling.as_str());
        own.chain(self.english.as_deref())
    }

    /// The names that peoples have for it, or failing those its English one.
    pub(crate) fn own_names(&self) -> Vec<&str> {
        self.spellings().take(self.names.len().max(1)).collect()
    }

    /// The prose that search covers.
    pub fn prose(&self) -> Vec<&str> {
        let mut prose = vec![self.summary.as_str(), &self.description];
        prose.extend(self.notes.iter().map(|note| note.text.as_str()));
        prose.extend(self.accounts.iter().chain(&self.notices).flat_map(|it| [&*it.text, &it.by]));
        prose.extend(self.names.iter().filter_map(|name| name.gloss.as_deref()));
        let lists = [&self.peoples, &self.classes, &self.regions, &self.periods];
        prose.extend(lists.into_iter().flatten().map(String::as_str));
        prose
    }
}
