//! The MySQL dump of the Digital Ludeme Project's database.

mod evidence;
mod games;
mod lexer;
mod rulesets;
mod tables;

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use rustc_hash::FxHashMap;

use super::{Batch, DLP, ReadError, encoding, limits};
use crate::catalogue::{Note, Problem, Source};
use crate::formats::row::{one_line, tidy};
use lexer::Lexer;
use tables::{Tables, Tuple, Wanted};

/// A many-to-many relation: the table that joins, and the table that names what is joined.
struct Relation {
    /// Its columns are the owner's id, then the value's.
    join: Wanted,
    /// Its columns are the id, then the name.
    names: Wanted,
}

const SOURCES: Wanted = ("Sources", "Id Source URL");

/// Whether a file that opens with this text is SQL.
pub(super) fn is_dump(opening: &str) -> bool {
    const STATEMENTS: [&str; 9] = [
        "/*",
        "SET ",
        "CREATE TABLE ",
        "CREATE DATABASE ",
        "DROP TABLE ",
        "INSERT INTO ",
        "USE `",
        "LOCK TABLES ",
        "START TRANSACTION",
    ];
    let mut lines = opening.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let first = lines.find(|line| !line.starts_with("--") && !line.starts_with('#'));
    first.map(str::to_ascii_uppercase).is_some_and(|first| {
        STATEMENTS.iter().any(|word| first.starts_with(word))
            && (first.contains([';', '(', '*']) || first.ends_with("VALUES"))
    })
}

pub(super) fn read(
    input: &mut dyn Read,
    declared: Option<&'static Encoding>,
) -> Result<Batch, ReadError> {
    let relations = games::RELATIONS.iter().chain(evidence::LISTS.iter().map(|(_, list)| list));
    let relations = relations.chain(&rulesets::RELATIONS);
    let mut wanted = vec![
        games::GAMES,
        evidence::EVIDENCE,
        evidence::TYPES,
        rulesets::RULESETS,
        rulesets::TYPES,
    ];
    wanted.extend(relations.flat_map(|relation| [relation.join, relation.names]));
    let undecoded = Tables::read(&mut Lexer::new(input, declared.unwrap_or(UTF_8)), &wanted)?;
    // The lexer gives a declared encoding as UTF-8. A guess must not go by other tables' pictures.
    let (encoding, remark) =
        declared.map_or_else(|| encoding::guess(&undecoded.sample()), |_| (UTF_8, None));
    let tables = undecoded.decode(encoding)?;
    if tables.rows(games::GAMES.0).is_empty() {
        return Err(ReadError::new("it is SQL, but it has no rows for the DLP's table Games"));
    }
    let mut batch = Batch { remarks: Vec::from_iter(remark), ..Batch::default() };
    batch.games = games::read(&tables, &mut batch.problems)?;
    rulesets::read(&tables, &mut batch)?;
    batch.rows = evidence::read(&tables, &mut batch.problems)?;
    batch.sources = tables.rows(SOURCES.0).iter().filter_map(source).collect();
    limits::RECORDS.check(batch.size())?;
    Ok(batch)
}

fn source(tuple: &Tuple) -> Option<Source> {
    let line = |column| tuple.get(column).map(|text| one_line(&tidy(text)));
    let mut source = Source { as_recorded: Some(line("Source")?), ..Source::default() };
    match line("URL") {
        Some(text) if !text.starts_with("http") => {
            let text = format!("Given in place of an address: {text}");
            source.notes.push(Note { about: None, text, by: DLP.to_owned() });
        }
        url => source.url = url.map(|url| url.trim_end_matches('.').to_owned()),
    }
    Some(source)
}

fn required<'a>(tuple: &'a Tuple, (table, _): Wanted, column: &str) -> Result<&'a str, ReadError> {
    let missing = || ReadError::on_line(tuple.line, format!("a row of {table} has no {column}"));
    tuple.get(column).ok_or_else(missing)
}

/// A table's second wanted column by its first.
fn pairs(tables: &Tables, (table, columns): Wanted) -> impl Iterator<Item = (&Tuple, &str, &str)> {
    let mut columns = columns.split(' ');
    let (key, value) = (columns.next().unwrap_or(""), columns.next().unwrap_or(""));
    tables.rows(table).iter().filter_map(move |row| Some((row, row.get(key)?, row.get(value)?)))
}

fn names(tables: &Tables, table: Wanted) -> FxHashMap<&str, &str> {
    pairs(tables, table).map(|(_, id, name)| (id, name)).collect()
}

fn dangling(tuple: &Tuple, column: &str, id: &str, (table, _): Wanted) -> Problem {
    Problem {
        row: Some(tuple.line),
        column: column.to_owned(),
        value: id.to_owned(),
        cause: format!("the dump's table {table} has no such row"),
    }
}

impl Relation {
    /// The names that each owner is joined to.
    fn read<'a>(
        &self,
        tables: &'a Tables,
        problems: &mut Vec<Problem>,
    ) -> FxHashMap<&'a str, Vec<&'a str>> {
        let names = names(tables, self.names);
        let mut joined: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (tuple, owner, id) in pairs(tables, self.join) {
            match names.get(id) {
                Some(name) => joined.entry(owner).or_default().push(*name),
                None => problems.push(dangling(tuple, self.join.0, id, self.names)),
            }
        }
        joined
    }
}
