//! What each answer to an open question does to a game.

use serde::Serialize;
use utoipa::ToSchema;

use super::throws::Weights;
use super::{AnalysisError, BestPlay, Fraction, Limits, Odds, Policy, Solution};
use super::{has_chance, length_unit};
use crate::rules::{Game, Setting, SettingKind};
use crate::sorting::Arrange;

/// The values of `up` that are tried, in hundredths.
const UPS: [u8; 9] = [30, 35, 40, 45, 50, 55, 60, 65, 70];

/// Every question that has answers, with all other settings held as they are.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Comparison {
    pub current: Figures,
    /// The one that matters most comes first.
    pub questions: Vec<Question>,
    /// The game at other values of `up`. Empty without lots.
    pub by_up: Vec<Point>,
}

/// The figures that readings are compared by.
#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Figures {
    #[serde(flatten)]
    pub odds: Option<Odds>,
    /// The first side's chance less the second's.
    pub edge: Option<f64>,
    pub mean_per_throw: Option<Fraction>,
    /// Why there are no odds, if there are none.
    pub unsolved: Option<String>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Question {
    pub name: String,
    pub kind: SettingKind,
    pub question: String,
    pub evidence: String,
    pub answers: Vec<AnswerEffect>,
    /// The widest spread that the answers make in the first side's chance, the length or the mean
    /// count, as a share of the figure's largest value.
    pub effect: f64,
    /// Which figure that is: `chance`, `length` or `count`.
    pub effect_on: &'static str,
    pub sentence: String,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct AnswerEffect {
    pub value: String,
    pub label: String,
    pub case: String,
    pub chosen: bool,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct Point {
    pub up: f64,
    #[serde(flatten)]
    pub figures: Figures,
}

impl Figures {
    pub fn of(game: &Game, policy: Policy, limits: &mut Limits) -> Self {
        Self::with(game, Solution::new(game, policy, limits).map(|solution| solution.at_start()))
    }

    /// The figures of a game that has been solved already, or could not be.
    pub fn with(game: &Game, odds: Result<Odds, AnalysisError>) -> Self {
        Self {
            edge: odds.as_ref().ok().map(Odds::edge),
            mean_per_throw: Weights::of(game, 0).map(|weights| weights.mean_per_throw()),
            unsolved: odds.as_ref().err().map(ToString::to_string),
            odds: odds.ok(),
        }
    }

    pub fn first_wins(&self) -> Option<f64> {
        self.odds.map(|odds| odds.wins[0])
    }

    /// In throws, or without chance in turns. A draw under best play then has none.
    pub fn length(&self) -> Option<f64> {
        self.odds.filter(|it| it.mean_throws > 0.0 || it.draw < 1.0).map(|odds| odds.mean_throws)
    }

    /// As [`Verdict::in_words`](super::Verdict::in_words), for best play in a game without chance.
    pub(crate) fn verdict_in_words(&self, game: &Game) -> String {
        let (result, turns) = self.odds.map_or((BestPlay::OutOfReach, None), BestPlay::of);
        result.in_words(turns, game)
    }

    pub fn mean_count(&self) -> Option<f64> {
        self.mean_per_throw.as_ref().map(Fraction::decimal)
    }
}

impl Comparison {
    pub fn of(game: &Game, policy: Policy, limits: &mut Limits) -> Self {
        let current = Figures::of(game, policy, limits);
        let mut figures = |name: &str, value: &str| match game.varied(name, value) {
            Ok(varied) if varied.settings() == game.settings() => current.clone(),
            Ok(varied) => Figures::of(&varied, policy, limits),
            Err(cause) => {
                Figures { odds: None, edge: None, mean_per_throw: None, unsolved: Some(cause.0) }
            }
        };
        let asked = game.ruleset().settings.iter().filter(|setting| !setting.answers().is_empty());
        let question =
            |it: &Setting| Question::new(game, policy, it, |value| figures(&it.name, value));
        let mut questions: Vec<_> = asked.map(question).collect();
        questions.arrange_by(|a, b| b.effect.total_cmp(&a.effect));
        let ups = UPS.iter().filter(|_| game.ruleset().takes_up() && current.odds.is_some());
        let point = |up: &u8| Point {
            up: f64::from(*up) / 100.0,
            figures: figures("up", &format!("0.{up}")),
        };
        Self { by_up: ups.map(point).collect(), current, questions }
    }
}

impl Question {
    fn new(
        game: &Game,
        policy: Policy,
        setting: &Setting,
        mut figures: impl FnMut(&str) -> Figures,
    ) -> Self {
        let chosen = game.settings().get(&setting.name).map(ToString::to_string);
        let answers: Vec<_> = (setting.answers().iter())
            .map(|answer| AnswerEffect {
                value: answer.value.clone(),
                label: answer.label.clone(),
                case: answer.case.clone(),
                chosen: chosen.as_ref() == Some(&answer.value),
                figures: figures(&answer.value),
            })
            .collect();
        let [wins, lengths, counts] = [Figures::first_wins, Figures::length, Figures::mean_count]
            .map(|of| answers.iter().filter_map(|it| of(&it.figures)).collect::<Vec<_>>());
        let (one, many) = (&game.ruleset().terms.throw[0], length_unit(game));
        let percent: Vec<_> = wins.iter().map(|chance| 100.0 * chance).collect();
        let clauses = [
            alternatives(&lengths, 1, "").map(|it| format!("a game lasts {it} {many} on average")),
            alternatives(&percent, 1, "%").map(|it| format!("the first player wins {it} of games")),
            alternatives(&counts, 2, "").map(|it| format!("the mean count of a {one} is {it}")),
        ];
        let sentence = match &clauses.into_iter().flatten().collect::<Vec<_>>()[..] {
            _ if policy == Policy::Best && !has_chance(game) && !wins.is_empty() => {
                verdicts(game, setting, &answers)
            }
            [] if wins.len() < answers.len() => {
                "Not every answer can be solved under these settings.".to_owned()
            }
            [] => "The answer makes no difference that shows in these figures.".to_owned(),
            clauses => format!("Depending on the answer, {}.", clauses.join("; ")),
        };
        let spreads = [("count", &counts), ("length", &lengths), ("chance", &wins)]
            .map(|(on, values)| (on, spread(values)));
        let (effect_on, effect) =
            spreads.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Self {
            name: setting.name.clone(),
            kind: setting.kind,
            question: setting.question.clone(),
            evidence: setting.evidence.clone(),
            effect,
            effect_on,
            answers,
            sentence,
        }
    }

    /// "Game length varies by 79.5%".
    pub(crate) fn effect_in_words(&self) -> String {
        let figure = match self.effect_on {
            "count" => "Mean count",
            "length" => "Game length",
            _ => "First player’s chance",
        };
        format!("{figure} varies by {}", super::percent(self.effect, 1))
    }

    pub fn is_reading(&self) -> bool {
        self.kind == SettingKind::Reading
    }
}

/// The result of best play under each answer, in a game without chance.
fn verdicts(game: &Game, setting: &Setting, answers: &[AnswerEffect]) -> String {
    // An answer may give the sides each other's parts.
    let told = answers.iter().filter_map(|answer| {
        let varied = game.varied(&setting.name, &answer.value).ok()?;
        Some((&answer.label, answer.figures.verdict_in_words(&varied)))
    });
    match &told.collect::<Vec<_>>()[..] {
        [(_, first), others @ ..] if others.iter().all(|(_, other)| other == first) => {
            format!("With best play the game is {first}, whatever the answer.")
        }
        told => {
            let each: Vec<_> = told.iter().map(|(it, is)| format!("{is} under “{it}”")).collect();
            format!("With best play the game is {}.", each.join("; "))
        }
    }
}

fn spread(values: &[f64]) -> f64 {
    let (least, most) = values.iter().fold((f64::MAX, 0.0_f64), |(l, m), v| (l.min(*v), m.max(*v)));
    // A mean count may be below zero.
    if most > 0.0 { ((most - least) / most).min(1.0) } else { 0.0 }
}

/// "8.5, 14.4 or 15.2", unless the values all read the same.
fn alternatives(values: &[f64], places: usize, unit: &str) -> Option<String> {
    let written: Vec<_> = values.iter().map(|value| super::decimal(value, places) + unit).collect();
    let (last, others) = written.split_last()?;
    others.iter().any(|other| other != last).then(|| format!("{} or {last}", others.join(", ")))
}
