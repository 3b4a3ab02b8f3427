//! A game's rules as a reader sees them: each with its basis, and the open questions beside them.

use std::collections::BTreeSet;

use askama::Template;

use super::{Kept, Setup};
use crate::drawing::{self, Picture};
use crate::rules::chance::{Effect, Matches};
use crate::rules::play::Ground;
use crate::rules::{Amount, Example, Setting, Value};
use crate::sorting::Arrange;
use crate::web::http::{Parameters, Site};

#[derive(Debug, Template)]
#[template(path = "games/rules.html")]
pub struct Rules<'a> {
    setup: &'a Setup,
    site: &'a Site,
    /// The page that choosing another answer leads to.
    page: &'static str,
    /// Whether no other answer can be chosen, as in a match.
    is_fixed: bool,
    card: CountCard<'a>,
    /// The game in play above them, which goes on under another answer.
    kept: Kept,
}

/// What each fall or outcome counts under the settings in force.
#[derive(Debug, Template)]
#[template(path = "games/count_card.html")]
pub struct CountCard<'a> {
    setup: &'a Setup,
    pub rows: Vec<CountRow<'a>>,
    /// Each side of a lot that has a value of its own: its picture, its name and the value.
    values: Vec<(Picture, String, u32)>,
}

#[derive(Debug)]
pub struct CountRow<'a> {
    pub ground: Ground<'a>,
    pub count: String,
    pub again: bool,
    effect: Effect,
    picture: Option<Picture>,
}

impl<'a> CountCard<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        let game = setup.game();
        let ruleset = game.ruleset();
        let in_force = |fall| game.outcome(fall).is_none_or(|it| game.settings().holds(&it.when));
        let mut examples = Vec::new();
        for claim in ruleset.claims.distinct.iter().filter(|claim| in_force(claim.example)) {
            let Some(line) = game.count(claim.example).1 else { continue };
            // A ruling takes the place of the outcome or the line that it overrides.
            let place = match ruleset.lines[line].matches {
                Matches::Outcome(outcome) => outcome,
                _ if ruleset.lines[line].ruling => {
                    claim.lines.iter().copied().fold(line, usize::min)
                }
                _ => line,
            };
            examples.push((place, line, claim.example));
        }
        examples.arrange_by_key(|(place, line, _)| (*place, *line));
        let mut shown = BTreeSet::new();
        examples.retain(|(_, line, _)| shown.insert(*line));
        let row = |(_, line, fall)| CountRow {
            ground: Ground::line(game, line),
            count: game.line_label(line),
            again: ruleset.lines[line].count.again,
            effect: ruleset.lines[line].count.effect,
            picture: if ruleset.lots.is_empty() {
                drawing::outcome(game, fall, 0)
            } else {
                Some(drawing::fall(game, fall))
            },
        };
        let lots = ruleset.lots.each().zip(ruleset.lots.labels()).zip(game.chance().values());
        let values = lots.flat_map(|((lot, name), values)| {
            let valued = lot.faces.iter().enumerate().filter(|(_, face)| face.value.is_some());
            valued.map(move |(n, face)| {
                let is_shared = matches!(face.value, Some(Amount::Fixed(Value::Number(_))));
                let name = if is_shared { &lot.label } else { &name };
                (drawing::face(game, lot, n), format!("{name}, {}", face.label), values[n])
            })
        });
        let mut named = BTreeSet::new();
        let values = values.filter(|(_, name, value)| named.insert((name.clone(), *value)));
        Self { setup, rows: examples.into_iter().map(row).collect(), values: values.collect() }
    }

    /// The points of a contested throw only move a picture, so people have no use for them.
    pub fn on_paper(mut self) -> Self {
        let is_contested = self.setup.game().ruleset().definition().contested;
        self.rows.retain(|row| !is_contested || row.effect != Effect::None);
        self
    }
}

impl<'a> Rules<'a> {
    pub fn new(setup: &'a Setup, page: &'static str) -> Self {
        Self {
            setup,
            site: &setup.site,
            page,
            card: CountCard::new(setup),
            kept: setup.kept.clone(),
            is_fixed: false,
        }
    }

    pub fn fixed(setup: &'a Setup) -> Self {
        Self { is_fixed: true, ..Self::new(setup, "") }
    }

    pub fn playing(setup: &'a Setup, kept: &Kept) -> Self {
        Self { kept: kept.clone(), ..Self::new(setup, "play") }
    }

    fn questions(&self) -> Vec<&Setting> {
        let settings = &self.setup.game().ruleset().settings;
        settings.iter().filter(|setting| !setting.answers().is_empty()).collect()
    }

    fn has_readings(&self) -> bool {
        self.setup.game().ruleset().settings.iter().any(Setting::is_reading)
    }

    fn is_chosen(&self, setting: &Setting, answer: &str) -> bool {
        let chosen = self.setup.game().settings().get(&setting.name);
        chosen.is_some_and(|value| value.to_string() == answer)
    }

    fn answer_link(&self, setting: &Setting, answer: &str) -> String {
        let (setup, name) = (self.setup, &setting.name);
        if self.page != "play" {
            let parameters = self.kept.carried_by(setup.chosen.with(name, answer));
            return format!("{}#question-{name}", parameters.link(&setup.path(self.page)));
        }
        let mut parameters = self.kept.resumed(setup.naming(), &setup.chosen).with(name, answer);
        if let Some(was) = setup.game().settings().get(name)
            && parameters.get("moves").is_some()
        {
            parameters = parameters.and(&format!("was.{name}"), was);
        }
        parameters.link(&setup.path("play")) + "#play"
    }

    /// Each worked example, with the link that replays it.
    fn examples(&self) -> Vec<(&Example, Option<String>)> {
        let link = |it: &Example| {
            // There is nothing to see before a single throw.
            let at = (!it.is_one_move()).then_some(0);
            self.setup.replay_link(it.settings().collect(), &it.written, at)
        };
        let examples = self.setup.game().ruleset().examples().iter();
        examples.map(|it| (it, (!self.setup.entry.play_off).then(|| link(it)))).collect()
    }

    /// The game's other rulesets, each with its link.
    fn others(&self) -> Vec<(&str, String)> {
        let Setup { entry, reconstruction, .. } = self.setup;
        let others = entry.rulesets.iter().filter(|name| **name != reconstruction.ruleset);
        let link =
            |name| Parameters::default().and("ruleset", name).link(&self.setup.path(self.page));
        others.map(|name| (name.as_str(), link(name))).collect()
    }
}
