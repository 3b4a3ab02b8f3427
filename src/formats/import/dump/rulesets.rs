//! The dump's rule texts, as rulesets that are prose alone.

use rustc_hash::FxHashMap;

use super::evidence::EVIDENCE;
use super::games::GAMES;
use super::tables::{Tables, Tuple, Wanted};
use super::{Relation, dangling, names, required};
use crate::catalogue::{Problem, RulesetFile};
use crate::formats::import::portal::ID_PREFIX;
use crate::formats::import::{Batch, DLP, ReadError};
use crate::formats::row::{one_line, tidy};
use crate::rules::Ruleset;

pub(super) const RULESETS: Wanted =
    ("GameRulesets", "Id Name GameId Summary Type Description Rules Reference Author");
pub(super) const TYPES: Wanted = ("RulesetTypes", "Id Name");

pub(super) const RELATIONS: [Relation; 2] = [
    Relation { join: ("RulesetRegions", "RulesetId RegionId"), names: ("Regions", "Id Region") },
    Relation { join: ("RulesetPeriods", "RulesetId PeriodId"), names: ("Periods", "Id Period") },
];

/// Adds the rulesets to a batch, and their names, regions and periods to its games.
pub(super) fn read(tables: &Tables, batch: &mut Batch) -> Result<(), ReadError> {
    let [regions, periods] = RELATIONS.map(|relation| relation.read(tables, &mut batch.problems));
    let (types, mut without_rules) = (names(tables, TYPES), 0);
    let games = tables.rows(GAMES.0).iter().zip(&mut batch.games);
    let mut games: FxHashMap<_, _> = games.map(|game| (game.0.get("Id"), game)).collect();
    let mut with_rules: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for evidence in tables.rows(EVIDENCE.0).iter().filter(|it| it.get("Rules").is_some()) {
        with_rules.entry(evidence.get("GameId")).or_default().push(evidence);
    }
    for tuple in tables.rows(RULESETS.0) {
        let id = required(tuple, RULESETS, "Id")?;
        let Some((its_row, game)) = games.get_mut(&tuple.get("GameId")) else {
            let named = tuple.get("GameId").map(|game| dangling(tuple, "GameId", game, GAMES));
            batch.problems.extend(named);
            continue;
        };
        for (own, joined) in [(&mut game.regions, &regions), (&mut game.periods, &periods)] {
            for name in joined.get(id).into_iter().flatten().map(|name| name.to_string()) {
                own.extend((!own.contains(&name)).then_some(name));
            }
        }
        if tuple.get("Rules").is_none() {
            without_rules += 1;
            continue;
        }
        let kind = tuple.get("Type").and_then(|kind| types.get(kind)).copied();
        // Few of the dump's records say which ruleset they are for, and any other may be behind this.
        let evidence = with_rules.get(&tuple.get("GameId")).into_iter().flatten();
        let evidence = evidence.filter(|it| it.get("RulesetId").is_none_or(|named| named == id));
        let evidence: Vec<_> =
            evidence.filter_map(|it| Some(format!("{ID_PREFIX}{}", it.get("Id")?))).collect();
        let mut file = described(tuple, game.title(), kind);
        file.extend((!evidence.is_empty()).then(|| ("withheld_with".to_owned(), evidence.into())));
        let (name, text) = (format!("dlp-{id}"), file.to_string());
        if let Err(faults) = Ruleset::parse(&text) {
            let (row, cause) = (Some(tuple.line), format!("the rules are left out: {faults}"));
            batch.problems.push(Problem { row, column: "Rules".into(), value: name, cause });
            continue;
        }
        let place = if its_row.get("MainRuleset") == Some(id) { 0 } else { game.rulesets.len() };
        game.rulesets.insert(place, name.clone());
        batch.document.rulesets.push(RulesetFile { name, playable: false, text });
    }
    if without_rules > 0 {
        let remark = "Rulesets that the dump names but gives no rules for are left out";
        batch.remarks.push(format!("{remark}: {without_rules}."));
    }
    Ok(())
}

fn described(tuple: &Tuple, game: &str, kind: Option<&str>) -> toml::Table {
    let line = |column| tuple.get(column).map(|text| one_line(&tidy(text)));
    let introduction = tuple.get("Description").or(tuple.get("Summary"));
    let paragraphs: Vec<_> = introduction.into_iter().chain(tuple.get("Rules")).map(tidy).collect();
    let mut credit = format!("Quoted from the {DLP}’s database (Maastricht University).");
    for (label, fact) in [
        ("Its kind of ruleset", kind.map(str::to_lowercase)),
        ("Its author", line("Author")),
        ("Its reference", line("Reference")),
    ] {
        credit.extend(fact.map(|fact| format!(" {label}: {}.", fact.trim_end_matches('.'))));
    }
    let title = line("Name").unwrap_or_else(|| game.to_owned());
    let keys = [("title", title), ("credit", credit), ("description", paragraphs.join("\n\n"))];
    toml::Table::from_iter(keys.map(|(key, text)| (key.to_owned(), text.into())))
}
