//! The dump's games.

use super::tables::{Tables, Tuple, Wanted};
use super::{Relation, SOURCES, required};
use crate::catalogue::search::name_key;
use crate::catalogue::{Game, Name, Note, Problem};
use crate::formats::import::{DLP, ReadError};
use crate::formats::row::{one_line, tidy};
use crate::sorting::Arrange;
use crate::words::capitalised;

pub(super) const GAMES: Wanted = (
    "Games",
    "Id Name NativeName Description Reference Origin knownAliases SeeAlso Author MainRuleset",
);

pub(super) const RELATIONS: [Relation; 4] = [
    Relation {
        join: ("GameCategories", "GameId CategoryId"),
        names: ("Categories", "Id Category"),
    },
    Relation { join: ("GameRegions", "GameId RegionId"), names: ("Regions", "Id Region") },
    Relation { join: ("GamePeriods", "GameId PeriodId"), names: ("Periods", "Id Period") },
    Relation { join: ("GameSources", "GameId SourceId"), names: SOURCES },
];

pub(super) fn read(tables: &Tables, problems: &mut Vec<Problem>) -> Result<Vec<Game>, ReadError> {
    let joined = RELATIONS.map(|relation| relation.read(tables, problems));
    let game = |tuple: &Tuple| {
        let id = required(tuple, GAMES, "Id")?;
        let text = |column| tidy(tuple.get(column).unwrap_or(""));
        let [classes, regions, periods, sources] =
            joined.each_ref().map(|joined| joined.get(id).map_or(&[][..], Vec::as_slice));
        let (mut description, mut references) = (text("Description"), vec![text("Reference")]);
        if is_bare_reference(&description) {
            references.push(std::mem::take(&mut description));
        }
        references.retain(|reference| !reference.is_empty());
        references.dedup();
        let facts = [
            ("Origin", text("Origin")),
            ("Inventor", text("Author")),
            ("Reference", references.join("; ")),
        ];
        let facts = facts.iter().filter(|(_, fact)| !fact.is_empty());
        let facts: Vec<_> =
            facts.map(|(name, fact)| format!("{name}: {}.", fact.trim_end_matches('.'))).collect();
        let note = |about: Option<&str>, text: String| Note {
            about: about.map(str::to_owned),
            text: one_line(&tidy(&text)),
            by: DLP.to_owned(),
        };
        let mut sources: Vec<_> = sources.iter().map(|source| source.trim()).collect();
        sources.arrange_by(Ord::cmp);
        sources.dedup();
        let notes = [
            (!facts.is_empty()).then(|| note(None, facts.join(" "))),
            (!sources.is_empty())
                .then(|| note(Some("sources"), format!("Sources: {}", sources.join(" • ")))),
        ];
        Ok(Game {
            slug: id.to_owned(),
            names: names(tuple, required(tuple, GAMES, "Name")?),
            classes: classes.iter().map(|class| capitalised(class)).collect(),
            regions: regions.iter().map(|region| one_line(region)).collect(),
            periods: periods.iter().map(|period| one_line(period)).collect(),
            summary: first_sentence(&description),
            description,
            related: text("SeeAlso").split(',').map(|id| id.trim().to_owned()).collect(),
            notes: notes.into_iter().flatten().collect(),
            ..Game::default()
        })
    };
    tables.rows(GAMES.0).iter().map(game).collect()
}

/// The DLP's `Name` is the native name without its marks, so the native one leads where they
/// fold alike. One that differs, often in another script, comes second.
fn names(tuple: &Tuple, name: &str) -> Vec<Name> {
    let native = tuple.get("NativeName");
    let title = native.filter(|native| name_key(native) == name_key(name)).unwrap_or(name);
    let aliases = tuple.get("knownAliases").unwrap_or("").split([',', '\n']);
    let mut seen = rustc_hash::FxHashSet::default();
    ([title].into_iter().chain(native).chain(aliases))
        .map(|spelling| one_line(&tidy(spelling)))
        .filter(|spelling| !spelling.is_empty() && seen.insert(spelling.to_lowercase()))
        .map(|spelling| Name { spelling, ..Name::default() })
        .collect()
}

/// Where a description is yet to be written, its field holds a pointer such as "Murray 6.2.9".
fn is_bare_reference(text: &str) -> bool {
    let is_plain_word = |word: &&str| word.starts_with(char::is_lowercase);
    text.len() < 80
        && text.contains(|c: char| c.is_ascii_digit())
        && text.split_whitespace().filter(is_plain_word).count() < 2
}

/// The text up to the first full stop that ends a sentence, and not an initial or "St.".
fn first_sentence(text: &str) -> String {
    let paragraph = text.lines().next().unwrap_or("");
    let end = paragraph.match_indices(". ").map(|(at, _)| at).find(|at| {
        let word = paragraph[..*at].rsplit([' ', '.']).next().unwrap_or("");
        word.chars().count() > 2 && paragraph[at + 1..].trim_start().starts_with(char::is_uppercase)
    });
    end.map_or(paragraph, |end| &paragraph[..=end]).trim().to_owned()
}
