//! CSL-JSON, which citation processors read.

use serde_json::{Value, json};

use super::Work;
use crate::catalogue::{Author, SourceType};

/// The work with its text as it is.
pub fn item(work: &Work) -> Value {
    let name = |author: &Author| match author {
        Author::Person { family, given } if given.is_empty() => json!({ "family": family }),
        Author::Person { family, given } => match Author::suffixed(given) {
            (given, Some(suffix)) => json!({ "family": family, "given": given, "suffix": suffix }),
            (given, None) => json!({ "family": family, "given": given }),
        },
        Author::Organisation { organisation } => json!({ "literal": organisation }),
    };
    let names = |people: &[Author]| {
        (!people.is_empty()).then(|| people.iter().map(name).collect::<Value>())
    };
    let mut item = json!({
        "id": work.key,
        "type": match work.r#type {
            Some(SourceType::Article) => "article-journal",
            Some(SourceType::Book) => "book",
            Some(SourceType::Chapter) => "chapter",
            Some(SourceType::Dataset) => "dataset",
            Some(SourceType::Manuscript) => "manuscript",
            Some(SourceType::Report) => "report",
            Some(SourceType::Thesis) => "thesis",
            Some(SourceType::Webpage) => "webpage",
            None => "document",
        },
        "author": names(&work.authors),
        "editor": names(&work.editors),
        "title": work.title,
        "container-title": work.container,
        "collection-title": work.series,
        "volume": work.volume,
        "issue": work.issue,
        "page": work.pages.as_ref().map(|pages| pages.joined_by("-")),
        "publisher": work.publisher,
        "publisher-place": work.place,
        "issued": work.issued.map(|issued| match issued.day {
            Some((month, day)) => json!({ "date-parts": [[issued.year, month, day]] }),
            None => json!({ "date-parts": [[issued.year]] }),
        }),
        "URL": work.url,
        "note": work.note,
    });
    if let Some(fields) = item.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    item
}

/// The work for someone else's processor, which would capitalise a word such as *tsoñä* in a
/// title unless it is marked.
pub fn for_export(work: &Work) -> Value {
    let protect = |word: &str| {
        let mut letters = word.chars().filter(|c| c.is_alphabetic());
        let foreign = |c: char| !c.is_ascii() && !"‘’“”–—…".contains(c);
        match letters.next().is_some_and(char::is_lowercase) && word.contains(foreign) {
            true => format!(r#"<span class="nocase">{word}</span>"#),
            false => word.to_owned(),
        }
    };
    let title = work.title.split(' ').map(protect).collect::<Vec<_>>().join(" ");
    item(&Work { title, ..work.clone() })
}
