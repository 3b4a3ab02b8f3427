//! BibTeX and BibLaTeX.

mod symbols;
mod syntax;
mod tex;

use rustc_hash::FxHashMap;

use super::entry::{Entry, public_field};
use super::names::{self, People};
use super::{Bibliography, values};
use crate::catalogue::SourceType;
use crate::formats::import::{Batch, Format, ReadError, limits};
pub(in super::super) use syntax::opens_entry;
use syntax::{Parser, RawEntry, Value};

/// How many entries one may inherit from, which also ends a circle of `crossref`s.
const MOST_PARENTS: usize = 8;

/// What a part of a work shares with the whole.
const INHERITED: &str = "address author booksubtitle booktitle date edition editor eventtitle \
    institution isbn issn journal journaltitle location maintitle month number organization \
    publisher school series volume year";

type Keys<'a> = FxHashMap<String, &'a RawEntry>;

pub(in super::super) fn read(text: &str) -> Result<Batch, ReadError> {
    limits::RECORDS.check(text.lines().filter(|line| opens_entry(line.trim_start())).count())?;
    let (mut file, mut parser) = (Bibliography::new(Format::Bibtex), Parser::new(text));
    let (mut entries, mut line, mut counted) = (Vec::new(), 1, 0);
    while let Some((start, entry)) = parser.next() {
        line += text[counted..start].matches('\n').count() as u64;
        counted = start;
        limits::FILE.check_on(line, parser.size)?;
        match entry {
            Ok(entry) => entries.push((line, entry)),
            Err(cause) => file.skip(line, &text[start..], &cause)?,
        }
        limits::RECORDS.check(entries.len())?;
    }
    let keys: Keys = entries.iter().rev().map(|(_, raw)| (raw.key.to_lowercase(), raw)).collect();
    // These two only group or serve other entries.
    for (line, raw) in entries.iter().filter(|(_, raw)| !["xdata", "set"].contains(&&*raw.kind)) {
        let mut entry = Entry::on_line(*line);
        (entry.key, entry.kind) = (raw.key.clone(), kind(&raw.kind));
        if raw.key.is_empty() {
            entry.problem("key", "", "the entry has no key, so it gets an id of its own");
        }
        let own = raw.fields.len();
        for (at, (name, value)) in with_inherited(raw, &keys, &mut entry).into_iter().enumerate() {
            parser.size += if at < own { 0 } else { value.tex.len() };
            limits::FILE.check_on(*line, parser.size)?;
            let is_repeat = at < own && raw.fields[..at].iter().any(|(other, _)| other == name);
            add_field(&mut entry, name, value, is_repeat);
        }
        file.add(entry)?;
    }
    if let Some(start) = parser.strays.first() {
        let ReadError { line, .. } = ReadError::at(text, *start, "");
        let cause = format!(
            "text that has a title but no @ is a comment, and is left out; the file has {} of these",
            parser.strays.len()
        );
        file.skip(line.unwrap_or(1), &text[*start..], &cause)?;
    }
    if parser.commented_out > 0 {
        let count = parser.commented_out;
        file.batch.remarks.push(format!("Entries that % makes comments are left out: {count}."));
    }
    file.finish()
}

/// An entry's own fields, and then those that its `crossref` and `xdata` lend it.
fn with_inherited<'a>(
    raw: &'a RawEntry,
    keys: &Keys<'a>,
    entry: &mut Entry,
) -> Vec<(&'a str, &'a Value)> {
    let mut fields: Vec<_> =
        raw.fields.iter().map(|(name, value)| (name.as_str(), value)).collect();
    let mut parents: Vec<_> = links(raw).take(MOST_PARENTS).collect();
    for at in 0..MOST_PARENTS {
        let Some((link, key)) = parents.get(at).copied() else { break };
        let Some(parent) = keys.get(&key.to_lowercase()) else {
            entry.problem(
                link,
                key,
                "the file has no entry with this key, so nothing comes from it",
            );
            continue;
        };
        parents.extend(links(parent).take(MOST_PARENTS));
        let has =
            |wanted: &str| fields.iter().any(|(name, _)| same_fact(name) == same_fact(wanted));
        let names_itself = parent.fields.iter().any(|(name, _)| name == "booktitle");
        let lent = parent.fields.iter().filter_map(|(name, value)| {
            let name = match name.as_str() {
                name if link == "xdata" || (name.ends_with("title") && !has("title")) => name,
                "title" if entry.kind == Some(SourceType::Article) => "journal",
                "title" if !names_itself => "booktitle",
                "subtitle" if !names_itself && !has("booktitle") => "booksubtitle",
                name => INHERITED.split(' ').find(|inherited| *inherited == name)?,
            };
            (!has(name)).then_some((name, value))
        });
        let lent: Vec<_> = lent.collect();
        fields.extend(lent);
    }
    fields
}

/// The fields that name other entries, each with one key.
fn links(raw: &RawEntry) -> impl Iterator<Item = (&str, &str)> {
    let fields = raw.fields.iter().filter(|(name, _)| name == "crossref" || name == "xdata");
    let keys = fields.flat_map(|(name, keys)| keys.tex.split(',').map(|key| (&**name, key.trim())));
    keys.filter(|(_, key)| !key.is_empty())
}

/// BibTeX's name for a field that biblatex has renamed.
fn same_fact(name: &str) -> &str {
    match name {
        "date" => "year",
        "location" => "address",
        "journaltitle" => "journal",
        name => name,
    }
}

fn add_field(entry: &mut Entry, name: &str, value: &Value, is_repeat: bool) {
    let role = ["author", "editor"].into_iter().find(|role| *role == name);
    let Some(field) = role.or(public_field(name)) else {
        if !matches!(name, "crossref" | "xdata") {
            entry.add(name, None, &value.tex);
        }
        return;
    };
    if let Some(undefined) = value.undefined.as_ref().filter(|_| field != "month") {
        entry.problem(name, undefined, "no @string defines this, so it is kept as it is written");
    }
    if field == "url" || field == "doi" {
        return tex::urls(&value.tex).iter().for_each(|url| entry.add(name, Some(field), url));
    }
    // As TeX, a path would lose its backslashes, and not be known for one.
    if values::has_local_path(&value.tex) {
        return entry.add(name, Some(field), &value.tex);
    }
    let plain = tex::plain(&value.tex);
    if let Some(command) = plain.unknown {
        entry.problem(name, &command, "this TeX command is not known, so it is left in the text");
    }
    if is_repeat && (role.is_some() || matches!(field, "title" | "year")) {
        entry.problem(name, &plain.text, "the entry has this field twice; the second is in a note");
    }
    match role.filter(|_| !is_repeat) {
        Some(role) => entry.people(role, &plain.text, people(&value.tex)),
        None => entry.add(name, Some(field), &plain.text),
    }
}

fn people(list: &str) -> People {
    let plain = |tex: &str| tex::plain(tex).text;
    if !list.contains("family=") {
        return names::read(list, &plain);
    }
    // Better BibTeX writes `family=Berg, given=Jan, prefix=van der` for some names.
    let usual = list.split(" and ").map(|name| {
        let part = |key: &str| name.split(',').find_map(|part| part.trim().strip_prefix(key));
        let Some(family) = part("family=") else { return name.to_owned() };
        let [prefix, suffix, given] =
            ["prefix=", "suffix=", "given="].map(|key| part(key).unwrap_or_default());
        format!("{{{prefix} {family}}}, {suffix}, {given}")
    });
    names::read(&usual.collect::<Vec<_>>().join(" and "), &plain)
}

fn kind(name: &str) -> Option<SourceType> {
    Some(match name {
        "article" | "review" | "suppperiodical" => SourceType::Article,
        "book" | "mvbook" | "booklet" | "collection" | "mvcollection" | "proceedings"
        | "mvproceedings" | "reference" | "mvreference" => SourceType::Book,
        "inbook" | "bookinbook" | "suppbook" | "incollection" | "suppcollection"
        | "inproceedings" | "conference" | "inreference" => SourceType::Chapter,
        "dataset" => SourceType::Dataset,
        "unpublished" | "manuscript" => SourceType::Manuscript,
        "report" | "techreport" => SourceType::Report,
        "thesis" | "phdthesis" | "mastersthesis" => SourceType::Thesis,
        "online" | "electronic" | "www" | "webpage" => SourceType::Webpage,
        _ => return None,
    })
}
