//! The dump's evidence, as rows.

use super::rulesets::RULESETS;
use super::tables::{Tables, Tuple, Wanted};
use super::{Relation, SOURCES, dangling, games, names, required};
use crate::catalogue::Problem;
use crate::formats::import::portal::ID_PREFIX;
use crate::formats::import::{DLP, ENTERED_BY, ReadError};
use crate::formats::row::{Column, Row};

pub(super) const EVIDENCE: Wanted = (
    "Evidence",
    "Id TypeId GameId RulesetId DateStart DateStartBC DateEnd DateEndBC Location KML Rules Misc \
     ConfidenceMultiplier Username",
);
pub(super) const TYPES: Wanted = ("EvidenceTypes", "Id EvidenceType");

const fn list(column: Column, join: Wanted, names: Wanted) -> (Column, Relation) {
    (column, Relation { join, names })
}

pub(super) const LISTS: [(Column, Relation); 6] = [
    list(Column::Source, ("EvidenceSources", "EvidenceId SourceId"), SOURCES),
    list(Column::Ages, ("EvidenceAges", "EvidenceId AgeId"), ("Ages", "Id Age")),
    list(Column::Genders, ("EvidenceGenders", "EvidenceId GenderId"), ("Genders", "Id Gender")),
    list(Column::Spaces, ("EvidenceSpaces", "EvidenceId SpaceId"), ("Spaces", "Id Space")),
    list(
        Column::Status,
        ("EvidenceSocialStatuses", "EvidenceId SocialStatusId"),
        ("SocialStatuses", "Id SocialStatus"),
    ),
    list(
        Column::Uncertainty,
        ("EvidenceUncertaintyFactors", "EvidenceId UncertaintyFactorId"),
        ("UncertaintyFactors", "Id UncertaintyFactor"),
    ),
];

pub(super) fn read(tables: &Tables, problems: &mut Vec<Problem>) -> Result<Vec<Row>, ReadError> {
    let lists = LISTS.map(|(column, relation)| (column, relation.read(tables, problems)));
    let [games, types, rulesets] =
        [games::GAMES, TYPES, RULESETS].map(|it| (it, names(tables, it)));
    let mut rows = Vec::new();
    for tuple in tables.rows(EVIDENCE.0) {
        let id = required(tuple, EVIDENCE, "Id")?;
        let text = |column| tuple.get(column).unwrap_or("");
        let mut row = Row::new(tuple.line);
        let [game, kind, ruleset] =
            [("GameId", &games), ("TypeId", &types), ("RulesetId", &rulesets)].map(
                |(column, (table, names))| {
                    let name = names.get(tuple.get(column)?).copied();
                    row.problems.extend(
                        name.is_none().then(|| dangling(tuple, column, text(column), *table)),
                    );
                    name
                },
            );
        row.set(Column::Id, &format!("{ID_PREFIX}{id}"));
        row.set_each(Column::Game, game.and(tuple.get("GameId")));
        row.set(Column::Type, kind.unwrap_or(""));
        row.set(Column::Rules, text("Rules"));
        row.set(Column::Content, text("Misc"));
        // KML names a file with a region's outline. The dump has only the name.
        let places = text("Location").split(';').chain(text("KML").split(';'));
        row.set_each(Column::Location, places.filter(|place| !place.trim().is_empty()));
        if let Some(confidence) = tuple.get("ConfidenceMultiplier") {
            row.set(Column::Confidence, confidence);
            row.set(Column::ConfidenceBy, DLP);
        }
        for (column, joined) in &lists {
            row.set_each(*column, joined.get(id).into_iter().flatten());
        }
        row.set_extra("Ruleset", ruleset.unwrap_or(""));
        row.set_extra(ENTERED_BY, &text("Username").replace('.', " "));
        set_date(&mut row, tuple);
        rows.push(row);
    }
    Ok(rows)
}

/// Writes the date as the portal shows it, so that both give a record the same one.
fn set_date(row: &mut Row, tuple: &Tuple) {
    let mut odd_flag = None;
    let [first, last] =
        [("DateStart", "DateStartBC"), ("DateEnd", "DateEndBC")].map(|(day, flag)| {
            let day = tuple.get(day).filter(|day| *day != "0000-00-00")?;
            Some(match tuple.get(flag) {
                None | Some("0") => day.to_owned(),
                Some("1") => format!("{day}BCE"),
                Some(other) => {
                    odd_flag =
                        Some(format!("{flag} is {other}, and not 0 or 1, so the era is unknown"));
                    format!("{day} ({flag} {other})")
                }
            })
        });
    if first.is_some() || last.is_some() {
        let text = format!("{} - {}", first.unwrap_or_default(), last.unwrap_or_default());
        row.set(Column::Date, &text);
        let problem = odd_flag.map(|cause| row.problem(Column::Date, text.trim(), cause));
        row.problems.extend(problem);
    }
}
