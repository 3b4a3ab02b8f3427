//! The games' rules, topic by topic. Two games treat a topic alike if their rules do the same,
//! however they are worded.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use utoipa::ToSchema;

use super::lots::{CHANCE, of_chance};
use super::{ComparedGame, version};
use crate::rules::topics::{Topic, Treatment};
use crate::rules::{Basis, Game, Rule, Standing};
use crate::web::widgets::figures::{Cell, Sheet};
use crate::web::widgets::game::Setup;
use crate::words::capitalised;

/// The row of the rules that no other row has.
const OTHER: &str = "other";

/// One topic of the rules, with a cell for each game.
#[derive(Serialize, ToSchema)]
pub struct RuleRow {
    pub topic: String,
    pub heading: String,
    /// Null in the last row, whose rules are words alone and are not compared.
    pub differs: Option<bool>,
    pub cells: Vec<RuleCell>,
}

#[derive(Default, Serialize, ToSchema)]
pub struct RuleCell {
    /// The game's slug.
    pub game: String,
    /// A letter, which games share if their rules do the same.
    pub way: Option<char>,
    /// What the rules do, in words that are the same for every game.
    pub does: Vec<String>,
    /// The lots' own names, or each count's chance.
    pub details: Vec<String>,
    /// The rules that it rests on. With none, no rule speaks of the topic.
    pub grounds: Vec<RuleGround>,
    /// What else must be equal for two games to share a way.
    #[serde(skip)]
    pub(super) exactly: Vec<String>,
    /// Whether its ruleset has only lots, so that silence is no answer.
    #[serde(skip)]
    pub(super) is_unplayable: bool,
}

/// A rule, or those lines of a count table that have one basis.
#[derive(Serialize, ToSchema)]
pub struct RuleGround {
    pub title: String,
    pub text: String,
    #[serde(flatten)]
    pub basis: Basis,
}

impl RuleGround {
    fn of(game: &Game, rule: &Rule) -> Self {
        let text = game.settings().fill(&rule.text);
        Self { title: rule.title.clone(), text, basis: rule.basis.clone() }
    }

    /// Its basis without the reasoning, which a page folds away.
    pub fn bare(&self) -> Basis {
        Basis { why: None, ..self.basis.clone() }
    }
}

impl RuleRow {
    pub fn all(setups: &[Setup], games: &[ComparedGame]) -> Vec<Self> {
        let mut treated: Vec<BTreeMap<_, _>> =
            setups.iter().map(|setup| setup.game().treatments()).collect();
        let listed =
            Topic::all().iter().map(|it| (it.name.clone(), it.heading.clone(), it.none.as_deref()));
        let unlisted: BTreeSet<_> = treated.iter().flat_map(BTreeMap::keys).cloned().collect();
        let unlisted =
            unlisted.into_iter().filter(|name| Topic::all().iter().all(|it| it.name != *name));
        let unlisted =
            unlisted.map(|name| (name.clone(), capitalised(&name.replace('_', " ")), None));

        let (mut rows, mut shown) = (Vec::new(), Vec::<&Rule>::new());
        for (topic, heading, none) in listed.chain(unlisted) {
            let (mut cells, mut cited) = (Vec::new(), Vec::new());
            for ((setup, game), treated) in setups.iter().zip(games).zip(&mut treated) {
                let Treatment { does, exactly, rules } = treated.remove(&topic).unwrap_or_default();
                let mut cell = if CHANCE.contains(&topic.as_str()) {
                    of_chance(&topic, setup, game)
                } else {
                    RuleCell::default()
                };
                cell.game.clone_from(&game.slug);
                cell.is_unplayable = !setup.game().is_playable();
                cell.does.extend(does);
                cell.exactly.extend(exactly);
                cell.grounds.extend(rules.iter().map(|rule| RuleGround::of(setup.game(), rule)));
                cited.extend(rules);
                cells.push(cell);
            }
            if cells.iter().any(|cell| !cell.does.is_empty()) || none.is_some() && !cited.is_empty()
            {
                shown.extend(cited);
                rows.push(Self::compared(topic, heading, none.unwrap_or("No special rule"), cells));
            }
        }
        let others = |setup: &Setup| {
            let rules = setup.game().rules();
            let rules = rules.filter(|rule| !shown.iter().any(|it| std::ptr::eq(*it, *rule)));
            let grounds = rules.map(|rule| RuleGround::of(setup.game(), rule)).collect();
            RuleCell { game: setup.entry.slug.clone(), grounds, ..RuleCell::default() }
        };
        let cells: Vec<_> = setups.iter().map(others).collect();
        if cells.iter().any(|cell| !cell.grounds.is_empty()) {
            rows.push(Self {
                topic: OTHER.into(),
                heading: "Other rules".into(),
                differs: None,
                cells,
            });
        }
        rows
    }

    fn compared(topic: String, heading: String, none: &str, mut cells: Vec<RuleCell>) -> Self {
        let mut ways = Vec::<BTreeSet<String>>::new();
        for cell in &mut cells {
            if cell.does.is_empty() {
                cell.does.push(if cell.is_unplayable { "Not reconstructed" } else { none }.into());
            }
            let way: BTreeSet<_> = cell.does.iter().chain(&cell.exactly).cloned().collect();
            let number = ways.iter().position(|known| *known == way).unwrap_or(ways.len());
            ways.extend((number == ways.len()).then_some(way));
            cell.way = ('A'..='Z').nth(number);
        }
        Self { topic, heading, differs: Some(ways.len() > 1), cells }
    }

    pub fn is_varied(&self) -> bool {
        self.differs == Some(true)
    }

    /// Its id on a page, which a provision's own name must not take from another part.
    pub fn anchor(&self) -> String {
        let is_listed = Topic::all().iter().any(|it| it.name == self.topic);
        if is_listed { self.topic.clone() } else { format!("rule-{}", self.topic) }
    }

    /// The first cell of each way, with the names of the games that go that way.
    pub fn ways(&self, games: &[ComparedGame]) -> Vec<(&RuleCell, String)> {
        let way = |letter| {
            let alike = self.cells.iter().zip(games).filter(|(cell, _)| cell.way == Some(letter));
            let (cells, names): (Vec<_>, Vec<_>) =
                alike.map(|(cell, game)| (cell, game.name.clone() + cell.caveat())).unzip();
            Some((*cells.first()?, names.join(", ")))
        };
        ('A'..='Z').map_while(way).collect()
    }

    /// The rows as a table to download, with four columns for each game, and then what it rests on.
    pub fn sheet(rows: &[Self], games: &[ComparedGame], setups: &[Setup], link: &str) -> Sheet {
        let parts = ["", ": way", ": basis", ": evidence and page"];
        let of_games =
            games.iter().flat_map(|game| parts.map(|part| format!("{}{part}", game.name)));
        let of_games: Vec<_> = of_games.collect();
        let headings: Vec<_> =
            ["Rule", "Differs"].into_iter().chain(of_games.iter().map(String::as_str)).collect();
        let row = |row: &Self| {
            let differs = row.differs.map_or("", |differs| if differs { "yes" } else { "no" });
            let cells = row.cells.iter().flat_map(RuleCell::filed).map(Cell::text);
            Cell::row(&row.heading, [Cell::text(differs)].into_iter().chain(cells))
        };
        let of_each = |heading, write: &dyn Fn(&Setup) -> String| {
            let cells =
                setups.iter().flat_map(|setup| [write(setup), "".into(), "".into(), "".into()]);
            Cell::row(heading, [String::new()].into_iter().chain(cells).map(Cell::text))
        };
        let last = [
            of_each("Sources", &|setup| setup.provenance.sources.join("; ")),
            of_each("Ruleset and settings", &version),
            of_each("Permanent link", &|setup| setup.site.absolute(link)),
        ];
        Sheet::new("rules", "The games by rule", &headings, rows.iter().map(row).chain(last))
    }
}

impl RuleCell {
    /// What to say after its game's name where its grounds are not shown.
    fn caveat(&self) -> &'static str {
        let share =
            |standing| self.grounds.iter().filter(|it| it.basis.standing == standing).count();
        match (share(Standing::Assumed), share(Standing::Inferred), self.grounds.len()) {
            (.., 0) if !self.is_unplayable => " (not stated)",
            (0, 0, _) => "",
            (0, inferred, all) if inferred == all => " (inferred)",
            (0, ..) => " (partly inferred)",
            (assumed, _, all) if assumed == all => " (assumed)",
            _ => " (partly assumed)",
        }
    }

    /// What it does, its way, and then each ground's basis and each one's page, in the same order.
    fn filed(&self) -> [String; 4] {
        let each = |write: fn(&RuleGround) -> String| {
            self.grounds.iter().map(write).collect::<Vec<_>>().join("; ")
        };
        let does = if self.does.is_empty() {
            each(|ground| ground.text.clone())
        } else {
            [&self.does[..], &self.details].concat().join("; ")
        };
        let page = |ground: &RuleGround| match &ground.basis.citation {
            Some(citation) => format!("{}, {}", citation.evidence, citation.place()),
            None => "none".to_owned(),
        };
        let basis = |it: &RuleGround| format!("{}: {}", it.title, it.basis.standing.name());
        [does, self.way.map(String::from).unwrap_or_default(), each(basis), each(page)]
    }
}
