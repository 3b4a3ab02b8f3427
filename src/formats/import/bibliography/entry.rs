//! An entry of any bibliography, and the source that it describes.

use super::names::People;
use super::values;
use crate::catalogue::{Author, Note, ParseStatus, Problem, Source, SourceType};
use crate::formats::citation::Work;
use crate::formats::row::{one_line, tidy};
use crate::sorting::Arrange;

/// The fields that describe the work itself, by biblatex's names. Any other may tell of the
/// library's owner, and is left out. Those that a source has no place for go into its note.
const PUBLIC: &str = "abstract addendum address annotator archiveprefix bookauthor booksubtitle \
    booktitle booktitleaddon chapter commentator date day doi edition eid eprint eprinttype \
    eventdate eventtitle howpublished institution isbn issn issue issuetitle journal \
    journalsubtitle journaltitle keywords language lccn location mainsubtitle maintitle month note \
    number oclc organization origdate origlanguage origlocation origpublisher origtitle pages \
    pagetotal part pmcid pmid publisher pubstate school series serieseditor shortjournal \
    shorttitle subtitle title titleaddon translator type url venue version volume volumes year";

/// What a reader has found, as plain text.
#[derive(Default)]
pub(super) struct Entry {
    /// The line that it begins on, or in JSON its number.
    pub line: u64,
    /// Empty if it has none that can serve as a slug.
    pub key: String,
    pub kind: Option<SourceType>,
    pub authors: Vec<Author>,
    pub editors: Vec<Author>,
    pub problems: Vec<Problem>,
    /// The file's own names for the fields that are not taken.
    pub left_out: Vec<String>,
    fields: Vec<(&'static str, String)>,
}

/// The field of this name, if it may be published.
pub(super) fn public_field(name: &str) -> Option<&'static str> {
    PUBLIC.split(' ').find(|field| *field == name)
}

impl Entry {
    pub fn on_line(line: u64) -> Self {
        Self { line, ..Self::default() }
    }

    /// Adds the value of what the file calls `name`. With no `field` to go in, it is left out.
    pub fn add(&mut self, name: &str, field: Option<&'static str>, text: &str) {
        let text = tidy(&one_line(text));
        // An export says this in a note, in which other files hold their owner's remarks.
        let field = if text == Work::AS_TYPED { Some("as typed") } else { field };
        let (field, text) = match text.strip_prefix(Work::UNCHECKED) {
            Some(typed) => (Some("parsed from"), typed.to_owned()),
            None => (field, text),
        };
        match field {
            _ if text.is_empty() => {}
            Some(_) if values::has_local_path(&text) => {
                self.left_out.push(format!("{name} (where it names a file on a computer)"));
            }
            Some(field) => self.fields.push((field, text)),
            None => self.left_out.push(name.to_owned()),
        }
    }

    /// The people of a list. A list that is doubtful or cut short is kept as typed too.
    pub fn people(&mut self, role: &'static str, typed: &str, people: People) {
        if let Some(doubt) = people.doubt {
            self.problem(role, typed, doubt);
            self.add(role, Some(role), typed);
        }
        let list = if role == "editor" { &mut self.editors } else { &mut self.authors };
        list.extend(people.names);
    }

    pub fn problem(&mut self, field: &str, value: &str, cause: impl Into<String>) {
        let (column, value) = (field.to_owned(), one_line(value));
        self.problems.push(Problem { row: Some(self.line), column, value, cause: cause.into() });
    }

    /// Takes the first of these fields that there is.
    fn take(&mut self, names: &[&str]) -> Option<String> {
        let position = |name: &&str| self.fields.iter().position(|(field, _)| field == name);
        let at = names.iter().find_map(position)?;
        Some(self.fields.remove(at).1)
    }

    fn title(&mut self, titles: &[&str], subtitles: &[&str]) -> Option<String> {
        let title = self.take(titles)?;
        Some(match self.take(subtitles) {
            Some(subtitle) => format!("{title}: {subtitle}"),
            None => title,
        })
    }

    /// A date that says more than its year stays, for the note.
    fn year(&mut self) -> Option<i32> {
        let date = self.take(&["year", "date"])?;
        let year = values::year(&date);
        if year.is_none() && !values::is_undated(&date) {
            self.problem("year", &date, "no year can be read in it, so it is kept in a note");
        }
        let bare = year.map(|year| year.to_string());
        self.fields.push(("date", date));
        self.fields.retain(|(field, text)| *field != "date" || Some(text) != bare.as_ref());
        year
    }

    fn url(&mut self) -> Option<String> {
        // Before there was a `url` field, URLs went in `howpublished`.
        let given = self.take(&["url"]).or_else(|| {
            let is_url = |(field, text): &(_, String)| {
                *field == "howpublished" && values::is_url(text) && !text.contains(' ')
            };
            Some(self.fields.remove(self.fields.iter().position(is_url)?).1)
        });
        given.map(values::with_scheme).or_else(|| Some(values::doi_url(&self.take(&["doi"])?)))
    }

    pub fn source(&mut self, format: &str) -> Source {
        let mut source = Source {
            slug: std::mem::take(&mut self.key),
            r#type: self.kind,
            authors: std::mem::take(&mut self.authors),
            editors: std::mem::take(&mut self.editors),
            year: self.year(),
            url: self.url(),
            title: self.title(&["title"], &["subtitle"]),
            container: self
                .title(&["journaltitle", "journal"], &["journalsubtitle"])
                .or_else(|| self.title(&["booktitle"], &["booksubtitle"]))
                .or_else(|| self.take(&["shortjournal"])),
            series: self.take(&["series"]),
            volume: self.take(&["volume"]),
            issue: self.take(&["number", "issue"]),
            pages: self.take(&["pages"]).map(|pages| pages.replace("--", "–").replace('-', "–")),
            publisher: self.take(&["publisher", "institution", "school", "organization"]),
            place: self.take(&["location", "address"]),
            description: self.take(&["abstract"]).unwrap_or_default(),
            ..Source::default()
        };
        match self.kind {
            // A book that others cross-refer to gives its title as its `booktitle`.
            Some(SourceType::Book)
                if source.title.is_none() || source.title == source.container =>
            {
                source.title = source.container.take();
            }
            Some(SourceType::Thesis) => {
                self.fields.retain(|(field, text)| (*field, text.as_str()) != ("type", "Thesis"));
            }
            None | Some(SourceType::Dataset | SourceType::Manuscript | SourceType::Webpage) => {
                source.container = source.container.take().or_else(|| self.take(&["howpublished"]));
            }
            _ => {}
        }
        if self.take(&["as typed"]).is_some() {
            source.as_recorded = source.title.take();
        }
        if let Some(typed) = self.take(&["parsed from"]) {
            (source.as_recorded, source.parse) = (Some(typed), Some(ParseStatus::Unchecked));
        }
        source.notes.extend(self.note(format));
        source
    }

    /// The public fields that are left over.
    fn note(&mut self, format: &str) -> Option<Note> {
        self.fields.arrange_by_key(|(field, _)| *field);
        self.fields.dedup();
        let parts = self.fields.chunk_by(|a, b| a.0 == b.0).map(|same| {
            let texts: Vec<_> = same.iter().map(|(_, text)| text.as_str()).collect();
            format!("{}: {}", same[0].0, texts.join(", "))
        });
        let text = parts.collect::<Vec<_>>().join("; ");
        let by = format!("The imported {format} entry");
        (!text.is_empty()).then_some(Note { about: None, text, by })
    }
}
