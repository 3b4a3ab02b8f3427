//! The rows of a dump's tables, by column name.

use std::collections::BTreeMap;
use std::rc::Rc;

use encoding_rs::Encoding;
use rustc_hash::FxHashMap;

use super::lexer::{CUT_SHORT, Lexer, Token};
use super::{SOURCES, evidence, games, rulesets};
use crate::formats::import::encoding::undecodable;
use crate::formats::import::{ReadError, limits};

/// A table's name, and the columns of it that are wanted, parted by spaces.
pub(super) type Wanted = (&'static str, &'static str);

/// The wanted columns of one row.
#[derive(Debug)]
pub(super) struct Tuple<Text = String> {
    pub line: u64,
    columns: Rc<[&'static str]>,
    values: Vec<Text>,
}

impl Tuple {
    /// A value, unless it is null, blank or in a column that this dump lacks.
    pub fn get(&self, column: &str) -> Option<&str> {
        let at = self.columns.iter().position(|name| *name == column)?;
        Some(self.values[at].trim()).filter(|value| !value.is_empty())
    }
}

/// The tables in which each row becomes a record.
const RECORD_TABLES: [&str; 4] =
    [games::GAMES.0, rulesets::RULESETS.0, evidence::EVIDENCE.0, SOURCES.0];

#[derive(Debug, Default)]
pub(super) struct Tables<Text = String> {
    rows: BTreeMap<&'static str, Vec<Tuple<Text>>>,
    /// The columns of each table as it was created, for inserts that do not list them.
    created: FxHashMap<&'static str, Vec<String>>,
    size: usize,
}

impl Tables {
    pub fn rows(&self, table: &str) -> &[Tuple] {
        self.rows.get(table).map_or(&[], Vec::as_slice)
    }
}

impl Tables<Vec<u8>> {
    pub fn read(lexer: &mut Lexer, wanted: &[Wanted]) -> Result<Self, ReadError> {
        let mut tables = Self::default();
        loop {
            match lexer.next()? {
                Token::End => return Ok(tables),
                Token::Sign(b';') => {}
                Token::Word if ["CREATE", "INSERT", "REPLACE"].iter().any(|it| lexer.is(it)) => {
                    tables.statement(lexer, wanted)?;
                }
                _ => lexer.skip_statement()?,
            }
        }
    }

    /// The values that tell one encoding from another.
    pub fn sample(&self) -> Vec<u8> {
        let values = self.rows.values().flatten().flat_map(|tuple| &tuple.values);
        values
            .filter(|value| !value.is_ascii())
            .flat_map(|value| value.iter().chain(b"\n"))
            .copied()
            .collect()
    }

    pub fn decode(self, encoding: &'static Encoding) -> Result<Tables, ReadError> {
        let decode = |Tuple { line, columns, values }: Tuple<Vec<u8>>| {
            let text = |bytes: &Vec<u8>| {
                let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
                text.map(String::from)
                    .ok_or_else(|| ReadError::on_line(line, undecodable(encoding)))
            };
            Ok(Tuple {
                line,
                columns,
                values: values.iter().map(text).collect::<Result<_, ReadError>>()?,
            })
        };
        let mut tables = Tables::default();
        for (name, rows) in self.rows {
            tables
                .rows
                .insert(name, rows.into_iter().map(decode).collect::<Result<_, ReadError>>()?);
        }
        Ok(tables)
    }

    fn statement(&mut self, lexer: &mut Lexer, wanted: &[Wanted]) -> Result<(), ReadError> {
        let creates = lexer.is("CREATE");
        // The table's name is the last word before its columns or its values.
        let mut table = None;
        let opening = loop {
            match lexer.next()? {
                Token::Word if lexer.is("VALUES") => break Token::Word,
                Token::Word | Token::Quoted => {
                    table = wanted.iter().find(|(name, _)| lexer.is(name))
                }
                Token::Sign(b'.') => {}
                Token::Sign(b';') => return Ok(()),
                other => break other,
            }
        };
        let Some(table) = table else { return lexer.skip_statement() };
        let listed = (opening == Token::Sign(b'(')).then(|| column_names(lexer)).transpose()?;
        if creates {
            self.created.extend(listed.map(|columns| (table.0, columns)));
            return lexer.skip_statement();
        }
        if listed.is_some() {
            lexer.next()?;
        }
        if !lexer.is("VALUES") {
            return Err(lexer.fault(format!("VALUES is missing from an insert into {}", table.0)));
        }
        let columns = listed.or_else(|| self.created.get(table.0).cloned()).ok_or_else(|| {
            lexer.fault(format!("the columns of {} are not named; dump its structure too", table.0))
        })?;
        self.tuples(lexer, table, &columns)
    }

    fn tuples(
        &mut self,
        lexer: &mut Lexer,
        (table, wanted): &Wanted,
        columns: &[String],
    ) -> Result<(), ReadError> {
        let kept: Rc<[&str]> = wanted.split(' ').collect();
        let slot = |column: &String| kept.iter().position(|name| name.eq_ignore_ascii_case(column));
        let slots: Vec<_> = columns.iter().map(slot).collect();
        loop {
            match lexer.next()? {
                Token::Sign(b'(') => {}
                Token::Sign(b',') => continue,
                Token::Sign(b';') => return Ok(()),
                Token::Word if lexer.is("ON") => return lexer.skip_statement(),
                Token::End => return Err(lexer.fault(CUT_SHORT)),
                _ => return Err(lexer.fault(format!("a row of {table} should begin here"))),
            }
            let (line, mut values, mut count) = (lexer.line, vec![Vec::new(); kept.len()], 0);
            items(lexer, |at, token, lexer| {
                count = at + 1;
                let Some(Some(slot)) = slots.get(at) else { return Ok(()) };
                match token {
                    Token::Word if lexer.is("NULL") => {}
                    // What stands before a string only names its character set.
                    Token::Quoted => values[*slot] = lexer.bytes()?.to_owned(),
                    Token::Sign(sign) => values[*slot].push(sign),
                    _ => values[*slot].extend(lexer.bytes()?),
                }
                Ok(())
            })?;
            if count != columns.len() {
                let cause =
                    format!("a row of {table} has {count} values for {} columns", columns.len());
                return Err(ReadError::on_line(line, cause));
            }
            self.size +=
                values.iter().map(|value| value.len() + size_of::<String>()).sum::<usize>();
            limits::DUMP.check_on(line, self.size)?;
            let rows = self.rows.entry(table).or_default();
            rows.push(Tuple { line, columns: kept.clone(), values });
            if RECORD_TABLES.contains(table) {
                limits::RECORDS.check_on(line, rows.len())?;
            }
        }
    }
}

/// The first word of each item in brackets, apart from those that define keys.
fn column_names(lexer: &mut Lexer) -> Result<Vec<String>, ReadError> {
    const KEYS: [&str; 8] =
        ["PRIMARY", "KEY", "UNIQUE", "INDEX", "CONSTRAINT", "FOREIGN", "FULLTEXT", "CHECK"];
    let (mut names, mut next) = (Vec::new(), 0);
    items(lexer, |at, token, lexer| {
        let is_key = token == Token::Word && KEYS.iter().any(|word| lexer.is(word));
        if at >= next && !is_key && limits::COLUMNS.check(names.len()).is_ok() {
            names.push(String::from_utf8_lossy(lexer.bytes()?).into_owned());
        }
        next = at + 1;
        Ok(())
    })?;
    limits::COLUMNS.check_on(lexer.line, names.len()).map(|()| names)
}

/// Shows each token up to the closing bracket, with the number of the item that it is in.
fn items(
    lexer: &mut Lexer,
    mut see: impl FnMut(usize, Token, &Lexer) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let (mut at, mut depth) = (0, 0_u64);
    loop {
        match lexer.next()? {
            Token::Sign(b')') if depth == 0 => return Ok(()),
            Token::Sign(b',') if depth == 0 => at += 1,
            Token::Sign(b')') => depth -= 1,
            Token::Sign(b'(') => depth += 1,
            Token::Sign(b';') => {
                return Err(lexer.fault("a bracket is still open at the semicolon"));
            }
            Token::End => return Err(lexer.fault(CUT_SHORT)),
            token => see(at, token, lexer)?,
        }
    }
}
