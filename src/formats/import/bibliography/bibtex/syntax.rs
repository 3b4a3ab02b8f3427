//! BibTeX's grammar, an entry at a time. The crates for it stop at a file's first fault.

use rustc_hash::FxHashMap;
use unscanny::Scanner;

use crate::formats::import::limits;

const MONTHS: &str =
    "January February March April May June July August September October November December";

/// An entry as it is written, with its abbreviations spelt out.
#[derive(Default)]
pub(super) struct RawEntry {
    /// In lower case, as the names of the fields are.
    pub kind: String,
    pub key: String,
    pub fields: Vec<(String, Value)>,
}

#[derive(Default, Clone)]
pub(super) struct Value {
    pub tex: String,
    /// An abbreviation that no `@string` defines, and that stands in `tex` as it is.
    pub undefined: Option<String>,
    pieces: usize,
}

pub(super) struct Parser<'a> {
    text: Scanner<'a>,
    strings: FxHashMap<String, Value>,
    /// The bytes of all values so far, which abbreviations can make far more than the file's.
    pub size: usize,
    /// How many entries stand behind a `%`.
    pub commented_out: usize,
    /// Where each text between entries begins that has a title, and so may have lost its `@`.
    pub strays: Vec<usize>,
    /// Whether the text ahead is what is left of a faulty entry.
    is_remnant: bool,
}

/// Whether the text begins as `@book{` does.
pub(in super::super::super) fn opens_entry(text: &str) -> bool {
    let mut text = Scanner::new(text);
    text.eat_if('@') && !kind(&mut text).is_empty() && text.at(['{', '('])
}

fn kind<'a>(text: &mut Scanner<'a>) -> &'a str {
    text.eat_whitespace();
    let kind = text.eat_while(|c: char| c.is_alphanumeric() || "-_:".contains(c));
    text.eat_whitespace();
    kind
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text: Scanner::new(text),
            strings: FxHashMap::default(),
            size: 0,
            commented_out: 0,
            strays: Vec::new(),
            is_remnant: false,
        }
    }

    /// Where the next entry begins, and the entry or what is wrong with it. What stands between
    /// entries is a comment, and so is what is left of an entry after a fault.
    pub fn next(&mut self) -> Option<(usize, Result<RawEntry, String>)> {
        loop {
            let skipped = self.text.eat_until(['@', '%']);
            let start = self.text.cursor();
            if !self.is_remnant
                && skipped.split_whitespace().collect::<String>().to_lowercase().contains("title=")
            {
                self.strays.push(start - skipped.trim_start().len());
            }
            if self.text.eat()? == '%' {
                if begins_line(self.before(start)) {
                    let comment = self.text.eat_until('\n').trim_start_matches(['%', ' ', '\t']);
                    self.commented_out += usize::from(opens_entry(comment));
                }
                continue;
            }

            let is_entry = opens_entry(&self.text.string()[start..]);
            if !is_entry && !begins_line(self.before(start)) {
                continue;
            }
            let entry = self.entry();
            self.is_remnant = entry.is_err();
            match entry {
                Ok(None) => {}
                Ok(Some(entry)) => return Some((start, Ok(entry))),
                Err(cause) => {
                    // An unclosed brace has taken the entries after it for its value.
                    self.text.jump(start + 1);
                    return Some((start, Err(cause)));
                }
            }
        }
    }

    fn entry(&mut self) -> Result<Option<RawEntry>, String> {
        let kind = kind(&mut self.text).to_lowercase();
        if kind == "comment" || kind == "preamble" {
            return if self.text.eat_if('{') { self.through('}').map(|_| None) } else { Ok(None) };
        }
        let closing = match self.text.eat() {
            Some('{') => '}',
            Some('(') => ')',
            _ => return Err("no brace follows its type".to_owned()),
        };
        self.text.eat_whitespace();
        let start = self.text.cursor();
        let mut key = self.text.eat_until([',', '=', '\n', '{', closing]).trim();
        if self.text.at('=') {
            key = "";
            self.text.jump(start);
        }
        let mut entry = RawEntry { kind, key: key.to_owned(), fields: Vec::new() };
        while let Some(field) = self.field(closing)? {
            entry.fields.push(field);
            limits::FIELDS.check(entry.fields.len()).map_err(|error| error.cause)?;
        }
        if entry.kind == "string" {
            self.strings.extend(entry.fields);
            return Ok(None);
        }
        Ok(Some(entry))
    }

    /// The next field, unless the entry ends.
    fn field(&mut self, closing: char) -> Result<Option<(String, Value)>, String> {
        self.skip_space();
        while self.text.eat_if(',') {
            self.skip_space();
        }
        if self.text.eat_if(closing) {
            return Ok(None);
        }
        if self.text.done() || self.text.at('@') {
            return Err("it has no end; look for a brace that is not closed".to_owned());
        }
        // Mendeley and JabRef write names with spaces.
        let name = self.text.eat_until(|c: char| "=,{}()\"@\n".contains(c)).trim().to_lowercase();
        self.skip_space();
        if name.is_empty() || !self.text.eat_if('=') {
            let name: String = name.chars().take(40).collect();
            return Err(format!("{name:?} is not a field; look for a missing =, brace or quote"));
        }
        let value = self.value().map_err(|cause| format!("in its {name}, {cause}"))?;
        if !self.text.at([',', closing, '@']) && !self.text.done() {
            return Err(format!("no comma follows its {name}, or that needs braces round it"));
        }
        Ok(Some((name, value)))
    }

    /// Pieces joined by `#`.
    fn value(&mut self) -> Result<Value, String> {
        let mut value = Value::default();
        loop {
            self.skip_space();
            let piece = if self.text.eat_if('{') {
                Value::of(self.through('}')?)
            } else if self.text.eat_if('"') {
                Value::of(self.through('"')?)
            } else {
                self.abbreviation()
            };
            self.size += piece.tex.len();
            value.pieces += piece.pieces;
            let within = limits::PIECES.check(value.pieces).and(limits::FILE.check(self.size));
            within.map_err(|error| error.cause)?;
            value.tex += &piece.tex;
            value.undefined = value.undefined.or(piece.undefined);
            self.skip_space();
            if !self.text.eat_if('#') {
                return Ok(value);
            }
        }
    }

    /// A number, or the name of a month or a `@string`.
    fn abbreviation(&mut self) -> Value {
        let name = self.text.eat_until(|c: char| c.is_whitespace() || "\"#%(),={}@".contains(c));
        let lower = name.to_lowercase();
        if let Some(defined) = self.strings.get(&lower) {
            return defined.clone();
        }
        let stem = lower.trim_end_matches('.');
        let is_month = |month: &&str| stem.len() >= 3 && month.to_lowercase().starts_with(stem);
        let month = MONTHS.split(' ').find(is_month);
        let is_word = month.is_none() && name.starts_with(|c: char| !c.is_ascii_digit());
        Value { undefined: is_word.then(|| name.to_owned()), ..Value::of(month.unwrap_or(name)) }
    }

    /// The text up to a closing mark that is outside braces.
    fn through(&mut self, closing: char) -> Result<&'a str, String> {
        let (start, mut depth) = (self.text.cursor(), 0_usize);
        loop {
            self.text.eat_until(['{', '}', '"']);
            let text = self.text.from(start);
            let mark = self.text.eat();
            let is_umlaut = mark == Some('"')
                && text.ends_with('\\')
                && self.text.at(|c: char| c.is_alphabetic() || "{\\".contains(c));
            match mark {
                Some(mark) if mark == closing && depth == 0 && !is_umlaut => return Ok(text),
                Some('{') => depth += 1,
                Some('}') if depth > 0 => depth -= 1,
                Some('"') => {}
                _ => return Err("a brace or a quote is not closed".to_owned()),
            }
            limits::BRACES.check(depth).map_err(|error| error.cause)?;
        }
    }

    fn before(&self, end: usize) -> &'a str {
        &self.text.string()[..end]
    }

    /// Biber allows a comment between fields.
    fn skip_space(&mut self) {
        self.text.eat_whitespace();
        while self.text.at('%') {
            self.text.eat_until('\n');
            self.text.eat_whitespace();
        }
    }
}

fn begins_line(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '\u{feff}']);
    before.is_empty() || before.ends_with('\n')
}

impl Value {
    fn of(tex: &str) -> Self {
        Self { tex: tex.to_owned(), undefined: None, pieces: 1 }
    }
}
