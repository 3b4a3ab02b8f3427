//! TeX as the plain text that it prints.

use unscanny::Scanner;

use super::super::values::is_url;
use super::symbols::{self, Command};
use crate::formats::row::{one_line, tidy};

/// More than any letter has, and few enough that a run of them costs nothing.
const MOST_ACCENTS: usize = 4;

pub(super) struct Plain {
    pub text: String,
    /// The first command that is not known, and is left as it was.
    pub unknown: Option<String>,
}

/// Braces that are open.
#[derive(Default)]
struct Group {
    /// What is printed when they close.
    closing: String,
    raised: bool,
}

struct Printer<'a> {
    tex: Scanner<'a>,
    text: String,
    unknown: Option<String>,
    groups: Vec<Group>,
    /// Accents that wait for their letter.
    accents: Vec<char>,
    in_math: bool,
    in_single_quotes: bool,
}

pub(super) fn plain(tex: &str) -> Plain {
    let (text, unknown, groups, accents, in_math, in_single_quotes) = Default::default();
    let tex = Scanner::new(tex);
    let mut printer = Printer { tex, text, unknown, groups, accents, in_math, in_single_quotes };
    while printer.step().is_some() {}
    Plain { text: tidy(&one_line(&printer.text)), unknown: printer.unknown }
}

/// The URLs in a field. Mendeley parts several with spaces, and an editor may have wrapped one.
pub(super) fn urls(field: &str) -> Vec<String> {
    let mut urls: Vec<String> = Vec::new();
    for line in field.lines() {
        for (at, word) in line.split_whitespace().map(url).enumerate() {
            match urls.last_mut() {
                Some(last) if !is_url(&word) && !word.starts_with("file:") => {
                    last.extend([if at == 0 { "" } else { " " }, &word]);
                }
                _ => urls.push(word),
            }
        }
    }
    urls
}

/// A URL is read as it stands, but reference managers escape it as if it were not.
fn url(tex: &str) -> String {
    let mut url = tex.replace("\\url{", "{");
    for tilde in ["\\textasciitilde", "$\\sim$", "\\string~"] {
        url = url.replace(tilde, "~");
    }
    url = url.replace("\\textunderscore", "_").replace(['{', '}'], "");
    ["_", "%", "&", "#", "~", "$"].iter().fold(url, |url, it| url.replace(&format!("\\{it}"), it))
}

impl<'a> Printer<'a> {
    fn step(&mut self) -> Option<()> {
        if is_url(self.tex.after()) {
            let written = self.balanced(|c| c.is_whitespace());
            self.text += &url(written);
        }
        match self.tex.eat()? {
            '\\' => self.command(),
            '{' => self.open(String::new(), false),
            '}' => self.close(),
            '$' if self.in_math || self.opens_math() => self.in_math = !self.in_math,
            '^' if self.in_math => self.raise(),
            '_' if self.in_math => {}
            '~' => self.print(' '),
            '-' if self.tex.eat_if("--") => self.print('—'),
            '-' if self.tex.eat_if('-') => self.print('–'),
            '`' if self.tex.eat_if('`') => self.print('“'),
            '`' => {
                self.in_single_quotes = true;
                self.print('‘');
            }
            '\'' if self.tex.eat_if('\'') => self.print('”'),
            '\'' if self.in_single_quotes && !self.tex.at(char::is_alphanumeric) => {
                self.in_single_quotes = false;
                self.print('’');
            }
            '?' if self.tex.eat_if('`') => self.print('¿'),
            '!' if self.tex.eat_if('`') => self.print('¡'),
            letter => self.print(letter),
        }
        Some(())
    }

    fn print(&mut self, letter: char) {
        let digit = letter.to_digit(10).filter(|_| self.groups.last().is_some_and(|it| it.raised));
        self.text.push(match letter {
            // TeX drops the dot only to make room for the accent.
            'ı' if !self.accents.is_empty() => 'i',
            'ȷ' if !self.accents.is_empty() => 'j',
            _ => digit.and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or(letter),
        });
        self.text.extend(self.accents.drain(..).rev());
    }

    fn open(&mut self, closing: String, raised: bool) {
        let raised = raised || self.groups.last().is_some_and(|group| group.raised);
        self.groups.push(Group { closing, raised });
    }

    fn close(&mut self) {
        // An accent over nothing, as in `\~{}`, is the mark alone.
        self.text.extend(self.accents.drain(..).filter_map(symbols::alone));
        self.text += &self.groups.pop().unwrap_or_default().closing;
    }

    fn raise(&mut self) {
        let braced = self.tex.eat_if('{');
        self.open(String::new(), true);
        if !braced {
            if let Some(letter) = self.tex.peek().filter(|letter| letter.is_alphanumeric()) {
                self.tex.eat();
                self.print(letter);
            }
            self.close();
        }
    }

    /// Whether a `$` opens a formula, and is not a price's.
    fn opens_math(&self) -> bool {
        self.tex.after().split_once('$').is_some_and(|(inside, after)| {
            let is_price = inside.starts_with(|c: char| c.is_ascii_digit()) && inside.contains(' ');
            let is_tight = !inside.is_empty() && inside.trim() == inside && !inside.ends_with('\\');
            let is_formula = inside.starts_with(['\\', '^', '_']) || inside.contains(['^', '=']);
            let before_figure = after.starts_with(|c: char| c.is_ascii_digit());
            is_formula || (is_tight && !before_figure && (!is_price || inside.contains('\\')))
        })
    }

    /// The text up to a `}` that it did not open, or up to a character that `ends` it.
    fn balanced(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let mut depth = 0;
        self.tex.eat_until(|c: char| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth < 0 || (depth == 0 && ends(c))
        })
    }

    fn argument(&mut self) -> &'a str {
        if !self.tex.eat_if('{') {
            return "";
        }
        let argument = self.balanced(|_| false);
        self.tex.eat();
        argument
    }

    fn command(&mut self) {
        let start = self.tex.cursor();
        let is_word = !self.tex.eat_while(|c: char| c.is_ascii_alphabetic()).is_empty();
        if !is_word {
            self.tex.eat();
        }
        let name = self.tex.from(start);
        let Some(command) = symbols::command(name) else {
            self.unknown.get_or_insert_with(|| format!("\\{name}"));
            self.text.extend(["\\", name]);
            if self.tex.eat_if('{') {
                self.text.push('{');
                self.open("}".to_owned(), false);
            }
            return;
        };
        // TeX swallows the space after a command, but after a sign few writers mean it to.
        let is_sign = matches!(command, Command::Text(text) if !symbols::is_letter(text));
        if (is_word && !is_sign) || matches!(command, Command::Accent(_)) {
            self.tex.eat_whitespace();
        }
        match command {
            Command::Text(text) => text.chars().for_each(|letter| self.print(letter)),
            Command::Accent(mark) if self.accents.len() < MOST_ACCENTS => self.accents.push(mark),
            Command::Accent(_) | Command::Style => {}
            Command::Hidden => _ = self.argument(),
            Command::Raised => self.raise(),
            Command::Around(opening, closing) => {
                self.tex.eat_if('*');
                if self.tex.eat_if('{') {
                    self.text += opening;
                    self.open(closing.to_owned(), false);
                }
            }
            Command::Url => {
                let written = self.argument();
                self.text += &url(written);
            }
            Command::Link => {
                let url = url(self.argument());
                if self.tex.eat_if('{') {
                    self.open(format!(" ({url})"), false);
                }
            }
        }
    }
}
