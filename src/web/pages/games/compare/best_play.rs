//! Comparing the readings of a game without chance, by who wins under each.

use std::sync::Arc;

use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use super::{SECOND, against};
use crate::analysis::{BestPlay, Policy};
use crate::reconstruction::finding::Finding;
use crate::rules::{Answer, Game, Setting, SettingKind};
use crate::sorting::Arrange;
use crate::web::http::{RequestContext, Site, WebResult};
use crate::web::widgets::cite::Cite;
use crate::web::widgets::figures::{Cell, Sheet};
use crate::web::widgets::game::{Found, Heading, SettingsFields, Setup};

/// A game that is won in this many turns is hardly a game, which tells against its reading.
const SHORT_GAME: u32 = 6;

#[derive(Serialize, ToSchema)]
pub struct ComparedFindings<'a> {
    policy: Policy,
    /// Under the settings in force.
    #[schema(required = true)]
    finding: Option<&'a Finding>,
    /// Those whose answers change the result come first.
    questions: Vec<QuestionJson<'a>>,
    /// Under the second set of settings, if any `b.NAME` is given.
    second: Option<&'a Finding>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = QuestionFindings)]
struct QuestionJson<'a> {
    name: &'a str,
    kind: SettingKind,
    question: &'a str,
    evidence: &'a str,
    answers: Vec<AnswerJson<'a>>,
    sentence: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = AnswerFinding)]
struct AnswerJson<'a> {
    value: &'a str,
    label: &'a str,
    case: &'a str,
    chosen: bool,
    /// Null past the most that one request works out.
    finding: Option<&'a Finding>,
}

struct Question<'a> {
    setting: &'a Setting,
    /// Those that make a game with the other settings, each with whether it is in force.
    answers: Vec<(&'a Answer, bool, Found)>,
}

#[derive(Template)]
#[template(path = "games/compare_best_play.html")]
struct ComparePage<'a> {
    site: &'a Site,
    setup: &'a Setup,
    questions: &'a [Question<'a>],
    /// Under the settings in force, and under the second set if there is one.
    sets: &'a [Found],
    answers: &'a Sheet,
    fields: [SettingsFields<'a>; 2],
    link: String,
    cite: Cite,
}

pub async fn show(context: &RequestContext, setup: &Setup, second: Option<Arc<Game>>) -> WebResult {
    let (game, ruleset) = (setup.game(), setup.game().ruleset());
    let in_force = game.settings().pairs(ruleset);
    let mut varied = Vec::new();
    for setting in &ruleset.settings {
        for answer in setting.answers() {
            let others = in_force.iter().filter(|(name, _)| *name != setting.name);
            let pairs = others.map(|(name, value)| (name.as_str(), value.as_str()));
            let pairs = pairs.chain([(setting.name.as_str(), answer.value.as_str())]);
            let made = context.state.cache.game(ruleset, pairs);
            varied.extend(made.ok().map(|game| (setting, answer, game)));
        }
    }
    let games = [game].into_iter().chain(&second).chain(varied.iter().map(|(.., game)| game));
    let mut sets = Found::all(context, setup, games.cloned().collect()).await?;
    let found = sets.split_off(sets.len() - varied.len());
    let mut questions: Vec<Question<'_>> = Vec::new();
    for ((setting, answer, varied), found) in varied.into_iter().zip(found) {
        let answer = (answer, varied.settings() == game.settings(), found);
        match questions.last_mut().filter(|last| last.setting.name == setting.name) {
            Some(question) => question.answers.push(answer),
            None => questions.push(Question { setting, answers: vec![answer] }),
        }
    }
    questions.arrange_by_key(|question| !question.changes_result());

    let (parameters, particulars) = against(setup.pinned(), second.as_deref());
    let link = parameters.link(&setup.path("compare"));
    let rows = questions.iter().flat_map(|Question { setting, answers }| {
        answers.iter().map(|(answer, _, found)| {
            [vec![Cell::text(&setting.name), Cell::text(&answer.value)], found.cells()].concat()
        })
    });
    let headings = [&["Setting", "Answer"][..], &Found::HEADINGS].concat();
    let answers = Sheet::new("answers", "Every answer to every question", &headings, rows);
    let answers = answers.offered_at(&link);
    let reply = context.reply().json(|| {
        setup.stamp(ComparedFindings {
            policy: Policy::Best,
            finding: sets[0].finding.as_ref(),
            questions: questions.iter().map(Question::json).collect(),
            second: sets.get(1).and_then(|found| found.finding.as_ref()),
        })
    });
    reply.tables(&setup.file_stem("compare"), [&answers]).page(&ComparePage {
        site: &context.site,
        setup,
        questions: &questions,
        sets: &sets,
        answers: &answers,
        fields: [
            SettingsFields::new(setup),
            SettingsFields::second(second.as_deref().unwrap_or(game), SECOND),
        ],
        cite: setup.cite("readings compared", &link, particulars.as_slice()),
        link,
    })
}

impl Question<'_> {
    /// The winner under each answer that is solved: by its party if it has one, since an answer
    /// may give the sides each other's seats.
    fn winners(&self) -> Vec<Option<String>> {
        let solved = self.answers.iter().filter(|(.., it)| it.result() != BestPlay::OutOfReach);
        solved.map(|(.., found)| found.result().winner().map(|side| found.player(side))).collect()
    }

    fn changes_result(&self) -> bool {
        self.winners().windows(2).any(|pair| pair[0] != pair[1])
    }

    fn sentence(&self) -> String {
        let short = self.answers.iter().filter_map(|(answer, _, found)| {
            let turns = found.finding.as_ref()?.verdict.turns.filter(|it| *it <= SHORT_GAME)?;
            let noun = if turns == 1 { "turn" } else { "turns" };
            Some(format!(" Under “{}” the game is over in {turns} {noun}.", answer.label))
        });
        let result = match self.winners().len() {
            _ if self.changes_result() => "The answer changes the result of best play.",
            0 => "Every answer is out of reach, so whether it changes the result is not known.",
            solved if solved < self.answers.len() => "Not every answer can be solved.",
            _ => "Best play has the same result, whatever the answer.",
        };
        result.to_owned() + &short.collect::<String>()
    }

    fn json(&self) -> QuestionJson<'_> {
        let answers = self.answers.iter().map(|(answer, chosen, found)| AnswerJson {
            value: &answer.value,
            label: &answer.label,
            case: &answer.case,
            chosen: *chosen,
            finding: found.finding.as_ref(),
        });
        let Setting { name, kind, question, evidence, .. } = self.setting;
        let (answers, sentence) = (answers.collect(), self.sentence());
        QuestionJson { name, kind: *kind, question, evidence, answers, sentence }
    }
}
