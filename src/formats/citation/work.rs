//! What a citation says, whichever form it takes.

use std::fmt;

use super::{Credit, Pages};
use crate::catalogue::search::fold;
use crate::catalogue::{Author, Evidence, Game, Revised, Source, SourceType, USUAL_NAME};

/// The name under which the archive's own pages are cited, until a curator gives it another.
pub const ARCHIVE: &str = USUAL_NAME;

/// Something that can be cited. Each of its texts is one line, and none is blank.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Work {
    /// Only characters that every BibTeX reader takes in a key.
    pub key: String,
    pub r#type: Option<SourceType>,
    pub authors: Vec<Author>,
    pub editors: Vec<Author>,
    pub title: String,
    /// The title is a whole reference as someone typed it, which no style can rearrange.
    pub as_typed: bool,
    pub container: Option<String>,
    pub series: Option<String>,
    pub volume: Option<String>,
    pub issue: Option<String>,
    pub pages: Option<Pages>,
    pub publisher: Option<String>,
    pub place: Option<String>,
    pub issued: Option<Issued>,
    pub url: Option<String>,
    pub note: Option<String>,
}

/// When a work was published.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Issued {
    pub year: i32,
    /// The month and the day, each from 1.
    pub day: Option<(u8, u8)>,
}

impl Work {
    /// The note on a work that is held only as typed. An import knows such a work by it.
    pub const AS_TYPED: &str = "The title holds the whole reference as typed.";

    /// Begins the note on a work whose parse is unchecked. The typed reference follows.
    pub(crate) const UNCHECKED: &str = "Parsed by a program, and unchecked. As typed: ";

    /// Its type for Zotero, in which only a chapter is in a book.
    pub(crate) fn type_as_part(&self) -> Option<SourceType> {
        let is_whole = matches!(self.r#type, Some(SourceType::Book | SourceType::Report));
        if is_whole && self.container.is_some() { Some(SourceType::Chapter) } else { self.r#type }
    }

    /// A page of the archive. `date` begins `2026-03-01`, as a revision's time does.
    ///
    /// The version goes into the title, because styles print none for a web page.
    pub fn web(title: &str, url: &str, version: Option<&str>, date: &str) -> Self {
        let title = line(&match version {
            Some(version) => format!("{title} ({version})"),
            None => title.to_owned(),
        });
        Self {
            key: key(&format!("ludarium-{}", fold(&title).replace(' ', "-"))),
            r#type: Some(SourceType::Webpage),
            title,
            container: Some(ARCHIVE.to_owned()),
            issued: Issued::of_timestamp(date),
            url: Some(url.to_owned()),
            ..Self::default()
        }
    }

    /// A game's entry, which is at `url`.
    pub fn game(game: &Revised<Game>, url: &str) -> Self {
        Self {
            key: key(&format!("ludarium-{}", game.slug)),
            ..Self::web(game.title(), url, game.subtitle(), &game.revised_at)
        }
        .crediting(Credit::of_game(game))
    }

    /// One revision of the evidence record at `url`. `games` are the names of its games.
    pub fn evidence(record: &Revised<Evidence>, games: &[&str], url: &str) -> Self {
        let Revised { record, revision, revised_at } = record;
        let version = format!("{}, revision {revision}", record.id);
        let url = format!("{url}?revision={revision}");
        Self {
            key: key(&format!("{}-r{revision}", record.id)),
            ..Self::web(&evidence_title(games), &url, Some(&version), revised_at)
        }
        .crediting(Credit::of_evidence(record))
    }

    /// The work that a source is, and not the archive's page about it.
    pub fn source(source: &Source) -> Self {
        let text = |field: &Option<String>| filled(field.as_deref());
        let (title, typed) = (text(&source.title), text(&source.as_recorded));
        let as_typed = title.is_none() && typed.is_some();
        let unchecked = typed.as_ref().filter(|_| source.is_unchecked());
        let unchecked = unchecked.map(|typed| format!("{}{typed}", Self::UNCHECKED));
        Self {
            key: key(&source.slug),
            r#type: source.r#type,
            authors: source.authors.iter().filter_map(author).collect(),
            editors: source.editors.iter().filter_map(author).collect(),
            title: title.or(typed).unwrap_or_else(|| line(&source.slug)),
            as_typed,
            container: text(&source.container),
            series: text(&source.series),
            volume: text(&source.volume),
            issue: text(&source.issue),
            pages: text(&source.pages).map(Pages::new),
            publisher: text(&source.publisher),
            place: text(&source.place),
            issued: source.year.map(|year| Issued { year, day: None }),
            url: text(&source.url),
            note: as_typed.then(|| Self::AS_TYPED.to_owned()).or(unchecked),
        }
    }
}

/// What evidence for these games is called.
pub fn evidence_title(games: &[&str]) -> String {
    match games {
        [] => "Evidence".to_owned(),
        _ => format!("Evidence for {}", games.join(", ")),
    }
}

impl Issued {
    fn of_timestamp(text: &str) -> Option<Self> {
        let mut parts = text.split(['-', 'T']);
        let year = parts.next()?.parse().ok()?;
        let mut part = |most: u8| parts.next()?.parse().ok().filter(|n| (1..=most).contains(n));
        Some(Self { year, day: part(12).zip(part(31)) })
    }
}

/// As ISO 8601 has it.
impl fmt::Display for Issued {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:04}", if self.year < 0 { "-" } else { "" }, self.year.unsigned_abs())?;
        self.day.map_or(Ok(()), |(month, day)| write!(f, "-{month:02}-{day:02}"))
    }
}

pub(super) fn author(author: &Author) -> Option<Author> {
    match author {
        Author::Person { family, given } => match filled(Some(family)) {
            Some(family) => Some(Author::Person { family, given: line(given) }),
            None => Some(Author::Person { family: filled(Some(given))?, given: String::new() }),
        },
        Author::Organisation { organisation } => {
            Some(Author::Organisation { organisation: filled(Some(organisation))? })
        }
    }
}

/// A line break in a value would start a new field in RIS, and a new paragraph in TeX.
fn line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn filled(text: Option<&str>) -> Option<String> {
    text.map(line).filter(|text| !text.is_empty())
}

/// Other characters are spelt out by number, so that two ids never share a key.
pub(crate) fn key(id: &str) -> String {
    let mut key = String::with_capacity(id.len());
    for c in id.chars() {
        match c.is_ascii_alphanumeric() || c == '-' || c == '.' {
            true => key.push(c),
            false => key += &format!("_{:x}_", u32::from(c)),
        }
    }
    key
}
