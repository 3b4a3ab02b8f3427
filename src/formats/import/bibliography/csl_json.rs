//! CSL-JSON, as Zotero, Mendeley, Pandoc and Crossref write it.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde_json::{Map, Value};

use super::entry::Entry;
use super::{Bibliography, names, values};
use crate::catalogue::{Author, SourceType};
use crate::formats::import::error::json_fault;
use crate::formats::import::{Batch, Format, ReadError, limits};
use crate::formats::row::{one_line, tidy};

/// The keys under which some programs put the list.
const LISTS: [&str; 2] = ["items", "references"];

/// Whether some JSON is CSL's and not Ludarium's, by the keys of its first object.
pub(in super::super) fn is_csl(json: &str) -> bool {
    let first = json.trim_start_matches(|c: char| c.is_whitespace() || c == '[');
    let mut objects =
        serde_json::Deserializer::from_str(first).into_iter::<BTreeMap<String, IgnoredAny>>();
    let Some(Ok(keys)) = objects.next() else { return json.trim_start().starts_with('[') };
    let has = |names: &[&str]| names.iter().any(|name| keys.contains_key(*name));
    (has(&["title", "author", "editor", "issued"]) || has(&LISTS))
        && !has(&["slug", "game", "games", "evidence", "sources", "rulesets", "authors"])
}

pub(in super::super) fn read(json: &str) -> Result<Batch, ReadError> {
    if let Ok(items) = serde_json::from_str::<Vec<IgnoredAny>>(json) {
        limits::RECORDS.check(items.len())?;
    }
    let mut file: Value = serde_json::from_str(json).map_err(json_fault)?;
    if let Some(key) = LISTS.into_iter().find(|key| file[key].is_array()) {
        file = file[key].take();
    }
    let items = file.as_array().map_or(std::slice::from_ref(&file), Vec::as_slice);
    let mut file = Bibliography::new(Format::CslJson);
    for (item, number) in items.iter().zip(1..) {
        match item {
            Value::Object(item) => file.add(entry(number, item))?,
            other => {
                file.skip(number, &other.to_string(), "it is not a group of keys and values")?
            }
        }
    }
    file.finish()
}

fn entry(number: u64, item: &Map<String, Value>) -> Entry {
    let get = |key: &str| item.get(key).map(text).unwrap_or_default();
    let mut entry = Entry::on_line(number);
    entry.kind = kind(&get("type"));
    let key = Some(get("citation-key")).filter(|key| !key.is_empty());
    entry.key = values::citation_key(&key.unwrap_or_else(|| get("id")));
    for (key, value) in item {
        match (key.as_str(), field(key)) {
            ("id" | "type" | "citation-key", _) => {}
            (_, Some(role @ ("author" | "editor"))) => {
                list(value).iter().for_each(|name| add_name(&mut entry, role, name));
            }
            (_, field @ Some("translator" | "serieseditor" | "bookauthor")) => {
                let names = list(value).iter().filter_map(name);
                names.for_each(|name| entry.add(key, field, &name.full_name()));
            }
            (_, field @ Some("date" | "origdate")) => entry.add(key, field, &date(value)),
            (_, Some(_)) if value.is_object() => {
                entry.problem(key, &value.to_string(), "it is not text, so it is left out");
            }
            (_, None) if !value.is_string() && !value.is_null() => entry.left_out.push(key.clone()),
            (_, field) => list(value).iter().for_each(|value| entry.add(key, field, &text(value))),
        }
    }
    entry
}

/// `note` has none, because Zotero saves its "Extra" there and Mendeley its owner's notes.
fn field(key: &str) -> Option<&'static str> {
    Some(match key {
        "author" => "author",
        "editor" => "editor",
        "translator" => "translator",
        "collection-editor" => "serieseditor",
        "container-author" => "bookauthor",
        "title" => "title",
        "subtitle" => "subtitle",
        "title-short" | "shortTitle" => "shorttitle",
        "container-title" => "journal",
        "container-title-short" | "journalAbbreviation" => "shortjournal",
        "collection-title" => "series",
        "event" | "event-title" => "eventtitle",
        "issued" => "date",
        "original-date" => "origdate",
        "original-title" => "origtitle",
        "volume" => "volume",
        "issue" => "issue",
        "number" | "collection-number" => "number",
        "number-of-volumes" => "volumes",
        "chapter-number" => "chapter",
        "edition" => "edition",
        "version" => "version",
        "page" => "pages",
        "number-of-pages" => "pagetotal",
        "publisher" => "publisher",
        "publisher-place" => "location",
        "URL" | "url" => "url",
        "DOI" | "doi" => "doi",
        "ISBN" => "isbn",
        "ISSN" => "issn",
        "PMID" => "pmid",
        "abstract" => "abstract",
        "keyword" => "keywords",
        "language" => "language",
        "genre" => "type",
        _ => return None,
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => tidy(&one_line(&values::without_markup(text))),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

fn add_name(entry: &mut Entry, role: &'static str, value: &Value) {
    match (value, name(value)) {
        (Value::String(list), _) => entry.people(role, list, names::read(list, &str::to_owned)),
        (_, Some(name)) => entry.people(role, "", names::People { names: vec![name], doubt: None }),
        (Value::Null, None) => {}
        (_, None) => entry.problem(role, &value.to_string(), "it holds no name, so it is left out"),
    }
}

fn name(value: &Value) -> Option<Author> {
    let words = |keys: &[&str]| {
        let words: Vec<_> = keys.iter().map(|key| text(&value[key])).collect();
        one_line(&words.join(" "))
    };
    let particles = words(&["dropping-particle", "non-dropping-particle"]);
    let gap =
        if particles.is_empty() || particles.ends_with(['\'', '’', '-']) { "" } else { " " };
    let (family, given) = (format!("{particles}{gap}{}", words(&["family"])), words(&["given"]));
    let whole = [words(&["literal"]), words(&["name"]), text(value), given.clone()];
    if family.is_empty() {
        let organisation = whole.into_iter().find(|name| !name.is_empty())?;
        return Some(Author::Organisation { organisation });
    }
    Some(names::with_suffix(family, given, &words(&["suffix"])))
}

/// A date as text: `1911-03`, or `1911/1912` for a range.
fn date(value: &Value) -> String {
    let day = |parts: &Value| {
        let parts = list(parts).iter().map(text).filter(|part| !part.is_empty());
        parts.map(|part| format!("{part:0>2}")).collect::<Vec<_>>().join("-")
    };
    let parts = list(&value["date-parts"]).iter().map(day).collect::<Vec<_>>().join("/");
    let forms = [parts, text(&value["raw"]), text(&value["literal"]), text(value)];
    forms.into_iter().find(|form| !form.is_empty()).unwrap_or_default()
}

fn kind(name: &str) -> Option<SourceType> {
    Some(match name {
        "article" | "article-journal" | "article-magazine" | "article-newspaper" | "review"
        | "review-book" | "journal-article" => SourceType::Article,
        "book" | "classic" | "pamphlet" | "monograph" | "edited-book" => SourceType::Book,
        "chapter" | "paper-conference" | "entry" | "entry-dictionary" | "entry-encyclopedia"
        | "book-chapter" => SourceType::Chapter,
        "dataset" => SourceType::Dataset,
        "manuscript" => SourceType::Manuscript,
        "report" => SourceType::Report,
        "thesis" => SourceType::Thesis,
        "webpage" | "post" | "post-weblog" => SourceType::Webpage,
        _ => return None,
    })
}
