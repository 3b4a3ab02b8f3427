//! Whom the archive's own pages credit, and who publishes them.

use super::Work;
use crate::catalogue::{Author, Evidence, Game, Identity};
use crate::formats::import::{DLP, DLP_CREDIT, ENTERED_BY};

/// Those whose work a page is.
#[derive(Debug, Clone, Default)]
pub(crate) struct Credit {
    /// Those to whom the whole page is owed, if that is known.
    pub authors: Vec<Author>,
    /// The credit in sentences. Where there are no authors, it ends each styled reference.
    pub note: Option<String>,
}

impl Credit {
    pub fn of_evidence(record: &Evidence) -> Self {
        let enterer = record.extra.get(ENTERED_BY).map(|name| name.trim());
        let credit = record.credit.as_deref().unwrap_or_default().trim();
        let entered = enterer.filter(|name| !credit.is_empty() && !credit.contains(name));
        let note = match entered {
            Some(name) => format!("{}. {ENTERED_BY} {name}.", credit.trim_end_matches('.')),
            None => credit.to_owned(),
        };
        let mut authors = Vec::new();
        if credit == DLP_CREDIT {
            authors.extend(enterer.map(person));
            authors.push(Author::Organisation { organisation: DLP.to_owned() });
        }
        Self { authors, note: Some(note) }
    }

    pub fn of_game(game: &Game) -> Self {
        let mut quoted = game.notes.iter().filter(|note| note.by == DLP).peekable();
        let note = quoted.peek().map(|_| format!("It draws on the database of the {DLP}."));
        let has_description = quoted.any(|note| note.about.as_deref() == Some("description"));
        let author = has_description.then(|| Author::Organisation { organisation: DLP.to_owned() });
        Self { authors: author.into_iter().collect(), note }
    }
}

/// A name of two words is a given and a family name. Any other is left whole.
pub(crate) fn person(name: &str) -> Author {
    match name.split_whitespace().collect::<Vec<_>>()[..] {
        [given, family] => Author::Person { family: family.to_owned(), given: given.to_owned() },
        _ => Author::Person { family: name.to_owned(), given: String::new() },
    }
}

impl Work {
    pub(crate) fn crediting(self, Credit { authors, note }: Credit) -> Self {
        let authors = authors.iter().filter_map(super::work::author).collect();
        Self { authors, note: super::work::filled(note.as_deref()), ..self }
    }

    /// One of the archive's own pages, under the archive's name and keeper.
    pub(crate) fn published_by(self, identity: &Identity) -> Self {
        Self { container: Some(identity.name.clone()), publisher: identity.keeper.clone(), ..self }
    }

    /// The credit that no style would print, since it is not a list of authors.
    pub(super) fn unprinted_credit(&self) -> Option<&str> {
        let is_page = self.r#type == Some(crate::catalogue::SourceType::Webpage);
        self.note.as_deref().filter(|_| is_page && self.authors.is_empty())
    }
}
