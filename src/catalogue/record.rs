//! What all records have in common: a kind, an id and numbered revisions.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{Evidence, Game, Source};

/// The kinds of record.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Game,
    Evidence,
    Source,
    Ruleset,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Game, Self::Evidence, Self::Source, Self::Ruleset];

    /// The name that the database stores.
    pub fn name(self) -> &'static str {
        match self {
            Self::Game => "game",
            Self::Evidence => "evidence",
            Self::Source => "source",
            Self::Ruleset => "ruleset",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// What a sentence calls one record of the kind.
    pub fn noun(self) -> &'static str {
        if self == Self::Evidence { "evidence record" } else { self.name() }
    }

    /// The name of all records of the kind, as addresses and folders have it.
    pub fn plural(self) -> &'static str {
        match self {
            Self::Game => "games",
            Self::Evidence => "evidence",
            Self::Source => "sources",
            Self::Ruleset => "rulesets",
        }
    }
}

/// Something that the archive keeps, with its history.
pub trait Record: Serialize + DeserializeOwned + Send + Sync {
    const KIND: Kind;

    /// The permanent id, unique within the kind.
    fn id(&self) -> &str;

    /// The records that this one names.
    fn links(&self) -> Vec<(Kind, &str)> {
        Vec::new()
    }

    /// Stops naming the records that are gone.
    fn unlink(&mut self, _is_gone: &dyn Fn(Kind, &str) -> bool) {}

    /// Marks the record as restricted, if it is of a kind that can be so through its links.
    fn restrict(&mut self) {}

    /// Takes out the values that only curators may see, if it is of a kind that has any.
    fn remove_private(&mut self) {}
}

/// As `serde_json::from_value`, which would compile a second copy of the code for every field.
pub(crate) fn from_json_value<T: DeserializeOwned>(value: &Value) -> serde_json::Result<T> {
    serde_json::from_str(&value.to_string())
}

/// A record as one of its revisions has it.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Revised<T> {
    #[serde(flatten)]
    pub record: T,
    /// Counted from 1.
    pub revision: u32,
    /// When the revision was made, in UTC: `2026-12-25T06:00:00Z`.
    pub revised_at: String,
}

impl<T> std::ops::Deref for Revised<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.record
    }
}

/// A ruleset, kept as the text that its author wrote.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RulesetFile {
    pub name: String,
    /// Whether it has a mechanism, and not only lots.
    pub playable: bool,
    pub text: String,
}

impl RulesetFile {
    /// What search covers of it: its title and its description, if it has a description.
    pub(crate) fn prose(&self) -> Vec<String> {
        let file: toml::Table =
            self.text.trim_start_matches('\u{feff}').parse().unwrap_or_default();
        let text = |key| Some(file.get(key)?.as_str()?.to_owned());
        text("description")
            .map(|it| text("title").into_iter().chain([it]).collect())
            .unwrap_or_default()
    }

    /// The ids under `evidence` and `withheld_with`. This is much quicker than checking the ruleset.
    pub fn cited(&self) -> Vec<String> {
        let file = self.text.trim_start_matches('\u{feff}').parse().map(toml::Value::Table);
        let (mut open, mut ids) = (Vec::from_iter(file), Vec::new());
        while let Some(value) = open.pop() {
            match value {
                toml::Value::Array(values) => open.extend(values),
                toml::Value::Table(table) => {
                    ids.extend(table.get("evidence").and_then(|id| id.as_str()).map(str::to_owned));
                    let others = table
                        .get("withheld_with")
                        .and_then(|it| it.as_array())
                        .into_iter()
                        .flatten();
                    ids.extend(others.filter_map(|id| id.as_str()).map(str::to_owned));
                    open.extend(table.into_iter().map(|(_, value)| value));
                }
                _ => {}
            }
        }
        ids
    }
}

impl Record for Game {
    const KIND: Kind = Kind::Game;

    fn id(&self) -> &str {
        &self.slug
    }

    fn links(&self) -> Vec<(Kind, &str)> {
        let related = self.related.iter().map(|slug| (Kind::Game, slug.as_str()));
        related.chain(self.rulesets.iter().map(|name| (Kind::Ruleset, name.as_str()))).collect()
    }

    fn unlink(&mut self, is_gone: &dyn Fn(Kind, &str) -> bool) {
        self.related.retain(|slug| !is_gone(Kind::Game, slug));
    }
}

impl Record for Evidence {
    const KIND: Kind = Kind::Evidence;

    fn id(&self) -> &str {
        &self.id
    }

    fn links(&self) -> Vec<(Kind, &str)> {
        let games = self.games.iter().map(|slug| (Kind::Game, slug.as_str()));
        games
            .chain(self.sources.iter().map(|cited| (Kind::Source, cited.source.as_str())))
            .collect()
    }

    fn unlink(&mut self, is_gone: &dyn Fn(Kind, &str) -> bool) {
        self.games.retain(|slug| !is_gone(Kind::Game, slug));
        self.sources.retain(|cited| !is_gone(Kind::Source, &cited.source));
    }

    fn restrict(&mut self) {
        self.restricted = true;
    }

    fn remove_private(&mut self) {
        self.remove_private_values();
    }
}

impl Record for Source {
    const KIND: Kind = Kind::Source;

    fn id(&self) -> &str {
        &self.slug
    }

    /// The archive need not hold these: an export has only the kept source.
    fn links(&self) -> Vec<(Kind, &str)> {
        self.merged.iter().map(|merged| (Kind::Source, merged.slug.as_str())).collect()
    }
}

impl Record for RulesetFile {
    const KIND: Kind = Kind::Ruleset;

    fn id(&self) -> &str {
        &self.name
    }
}
