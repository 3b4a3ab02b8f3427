//! The few facts about a record that lists filter and sort by.

use serde::{Deserialize, Serialize};

use super::atlas::Place;
use super::{Evidence, Game, RulesetFile, Source, Years};

/// A record's index card. It is derived from the record, and small enough to hold in memory.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    /// What the record is called, the heading first. Evidence goes by its game's name.
    pub names: Vec<String>,
    pub peoples: Vec<String>,
    pub types: Vec<String>,
    pub classes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub regions: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub periods: Vec<String>,
    pub games: Vec<String>,
    pub sources: Vec<String>,
    pub rulesets: Vec<String>,
    pub playable: bool,
    pub years: Option<Years>,
    pub confidence: Option<u8>,
    pub places: Vec<Place>,
}

impl From<&Game> for Card {
    fn from(game: &Game) -> Self {
        Self {
            names: game.spellings().map(str::to_owned).collect(),
            peoples: game.peoples.clone(),
            classes: game.classes.clone(),
            regions: game.regions.clone(),
            periods: game.periods.clone(),
            rulesets: if game.offers_rules() { game.rulesets.clone() } else { Vec::new() },
            ..Self::default()
        }
    }
}

impl From<&Evidence> for Card {
    fn from(evidence: &Evidence) -> Self {
        Self {
            peoples: evidence.peoples.clone(),
            types: evidence.r#type.iter().cloned().collect(),
            games: evidence.games.clone(),
            sources: evidence.sources.iter().map(|cited| cited.source.clone()).collect(),
            years: evidence.date.years(),
            confidence: evidence.confidence,
            places: evidence.current_locations().filter_map(Place::of).collect(),
            ..Self::default()
        }
    }
}

impl From<&Source> for Card {
    fn from(source: &Source) -> Self {
        Self {
            names: vec![source.label()],
            years: source.year.map(|year| Years { first: Some(year), last: Some(year) }),
            ..Self::default()
        }
    }
}

impl From<&RulesetFile> for Card {
    fn from(ruleset: &RulesetFile) -> Self {
        Self { playable: ruleset.playable, ..Self::default() }
    }
}
