//! RIS, as Zotero, EndNote and Mendeley save it.

use super::entry::Entry;
use super::names::{self, People};
use super::{Bibliography, values};
use crate::catalogue::{Author, SourceType};
use crate::formats::import::{Batch, Format, ReadError};
use crate::formats::row::{one_line, tidy};

/// An entry's tags, each with its value.
type Tags<'a> = Vec<(&'a str, String)>;

pub(in super::super) fn opens_entry(line: &str) -> bool {
    tagged(line).is_some_and(|(tag, _)| tag == "TY")
}

/// The tag and the value of `AU  - Doe, Jane`, however it is spaced.
fn tagged(line: &str) -> Option<(&str, &str)> {
    let (tag, rest) = line.trim_start_matches(['\u{feff}', ' ', '\t']).split_at_checked(2)?;
    let is_tag = matches!(tag.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z' | b'0'..=b'9']);
    let value =
        rest.strip_prefix(char::is_whitespace)?.trim_start().strip_prefix(['-', '–', '—'])?;
    is_tag.then_some((tag, value.trim()))
}

pub(in super::super) fn read(text: &str) -> Result<Batch, ReadError> {
    let mut file = Bibliography::new(Format::Ris);
    let mut open: Option<(u64, Tags)> = None;
    for (line, number) in text.lines().zip(1..) {
        let tagged = tagged(line);
        if let Some(("TY" | "ER", _)) = tagged
            && let Some((line, tags)) = open.take()
        {
            file.add(entry(line, &tags))?;
        }
        match (tagged, open.as_mut().and_then(|(_, tags)| tags.last_mut())) {
            (Some(("ER", _)), _) | (None, None) => {}
            (Some((tag, value)), _) => {
                open.get_or_insert((number, Vec::new())).1.push((tag, value.to_owned()));
            }
            (None, Some((_, value))) => value.extend(["\n", line.trim()]),
        }
    }
    if let Some((line, tags)) = open {
        let mut last = entry(line, &tags);
        last.problem("ER", "", "the last entry has no end; check that the file is not cut short");
        file.add(last)?;
    }
    file.finish()
}

fn entry(line: u64, tags: &Tags) -> Entry {
    let get = |name: &str| {
        tags.iter()
            .find(|(tag, value)| *tag == name && !value.trim().is_empty())
            .map(|it| it.1.trim())
    };
    let type_name = get("TY").unwrap_or_default().to_uppercase();
    let mut entry = Entry::on_line(line);
    entry.kind = kind(&type_name);
    let continued = tags.iter().flat_map(|(_, value)| value.lines().skip(1));
    for line in continued.filter(|line| line.find("  - ").is_some_and(|at| at < 12)) {
        // The line may be one of the owner's private fields, so it is not quoted.
        let tag = line.split("  - ").next().unwrap_or_default();
        entry.problem(
            tag,
            "",
            "it is not a tag of RIS, so its line is taken as part of the one above",
        );
    }
    entry.key = values::citation_key(get("ID").unwrap_or_default());
    let is_book = entry.kind == Some(SourceType::Book);
    let is_whole = is_book || entry.kind == Some(SourceType::Report);
    // What a whole work is "in" is a series, and its secondary people are the series' editors.
    let in_series = is_whole && get("T3").is_none();
    let series_editors = is_book && ["T2", "A3", "ED"].iter().any(|tag| get(tag).is_some());
    let pages = [get("SP"), get("EP")].into_iter().flatten().collect::<Vec<_>>().join("-");
    // Where a whole work gives its pages in `SE`, its `SP` is the number of them.
    let has_section = get("SE").is_some()
        && matches!(
            entry.kind,
            Some(SourceType::Book | SourceType::Thesis | SourceType::Manuscript)
        );
    entry.add("SP", Some(if has_section { "pagetotal" } else { "pages" }), &pages);
    for (tag, value) in tags {
        let field = match *tag {
            "TY" | "ID" | "SP" | "EP" => continue,
            "AU" | "A1" if type_name == "EDBOOK" => "editor",
            "AU" | "A1" => "author",
            "A2" if series_editors || type_name == "EDBOOK" => "serieseditor",
            "A3" if !is_book => "serieseditor",
            "A2" | "A3" | "ED" => "editor",
            "SE" if has_section => "pages",
            "T2" if in_series => "series",
            "BT" if is_book && get("TI").or(get("T1")).is_none() => "title",
            "SN" if entry.kind == Some(SourceType::Article) => "issn",
            "SN" if entry.kind == Some(SourceType::Report) => "number",
            _ => field(tag).unwrap_or_default(),
        };
        // These hold one value a line, and any other tag's value runs on.
        let is_list = matches!(field, "author" | "editor" | "keywords" | "url");
        for value in value.split(|c| is_list && c == '\n').map(values::without_markup) {
            match field {
                "author" | "editor" => entry.people(field, &value, people(&value)),
                "year" | "date" => entry.add(tag, Some(field), value.trim_end_matches(['/', '\n'])),
                _ => entry.add(tag, Some(field).filter(|field| !field.is_empty()), &value),
            }
        }
    }
    entry
}

/// Notes (`N1`, `RN`), files (`L1` to `L4`), labels, call numbers and custom fields have none.
fn field(tag: &str) -> Option<&'static str> {
    Some(match tag {
        "TI" | "T1" | "CT" => "title",
        "T2" | "JF" | "BT" => "journal",
        "JO" | "JA" | "J1" | "J2" => "shortjournal",
        "T3" => "series",
        "ST" => "shorttitle",
        "A4" => "translator",
        "PY" | "Y1" => "year",
        "DA" => "date",
        "VL" => "volume",
        "IS" | "CP" => "number",
        "NV" => "volumes",
        "ET" => "edition",
        "PB" => "publisher",
        "CY" | "PP" => "location",
        "SN" => "isbn",
        "UR" => "url",
        "DO" => "doi",
        "AB" | "N2" => "abstract",
        "KW" => "keywords",
        "LA" => "language",
        "M3" => "type",
        _ => return None,
    })
}

/// A name with no comma, or one that ends in a comma, is never split: "Black Elk".
fn people(value: &str) -> People {
    let name = tidy(&one_line(value));
    let whole = name.strip_suffix(',').or((!name.contains([',', ';'])).then_some(&name));
    let names = match whole {
        None => {
            let mut people = names::read(&name, &str::to_owned);
            // A line has one name, so "Vargas Llosa, Ana Maria" is not in doubt as it is in BibTeX.
            let is_one = matches!(&people.names[..], [Author::Person { family, given }] if format!("{family}, {given}") == name);
            people.doubt.take_if(|_| is_one);
            return people;
        }
        Some("") => Vec::new(),
        Some("et al." | "et al" | "others") => return names::read("et al.", &str::to_owned),
        Some(whole) => vec![Author::Organisation { organisation: whole.replace(",,", ",") }],
    };
    People { names, doubt: None }
}

fn kind(name: &str) -> Option<SourceType> {
    Some(match name {
        "JOUR" | "EJOUR" | "JFULL" | "MGZN" | "NEWS" | "ABST" | "INPR" => SourceType::Article,
        "BOOK" | "EBOOK" | "EDBOOK" | "PAMP" | "CLSWK" => SourceType::Book,
        "CHAP" | "ECHAP" | "CONF" | "CPAPER" | "ENCYC" | "DICT" => SourceType::Chapter,
        "DATA" | "DBASE" | "AGGR" => SourceType::Dataset,
        "MANSCPT" | "UNPB" | "UNPD" => SourceType::Manuscript,
        "RPRT" | "GOVDOC" => SourceType::Report,
        "THES" => SourceType::Thesis,
        "ELEC" | "WEB" | "BLOG" => SourceType::Webpage,
        _ => return None,
    })
}
