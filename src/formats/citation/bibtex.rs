//! BibTeX, in UTF-8, with the entry types that both BibTeX and biblatex know.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::Work;
use crate::catalogue::{Author, SourceType};

/// A `url` is read verbatim, so what would end the field is encoded as a browser would.
const UNSAFE_IN_URL: &AsciiSet = &CONTROLS.add(b'{').add(b'}').add(b'\\').add(b' ');

pub fn entry(work: &Work) -> String {
    let (kind, container, publisher) = match work.r#type {
        Some(SourceType::Article) => ("article", "journal", "publisher"),
        Some(SourceType::Book) => ("book", "booktitle", "publisher"),
        Some(SourceType::Chapter) => ("incollection", "booktitle", "publisher"),
        Some(SourceType::Report) => ("techreport", "booktitle", "institution"),
        Some(SourceType::Thesis) => ("phdthesis", "booktitle", "school"),
        Some(SourceType::Manuscript) => ("unpublished", "howpublished", "publisher"),
        Some(SourceType::Dataset | SourceType::Webpage) | None => {
            ("misc", "howpublished", "publisher")
        }
    };
    let text = |field: &Option<String>| field.as_deref().map(escape);
    // Inner braces keep a style from changing the case, or from splitting a list at "and".
    let whole = |field: &str| format!("{{{}}}", escape(field));
    let listed = |field: &str| if has_and(field) { whole(field) } else { escape(field) };
    let names = |people: &[Author]| {
        (!people.is_empty()).then(|| people.iter().map(name).collect::<Vec<_>>().join(" and "))
    };
    let fields = [
        ("author", names(&work.authors)),
        ("editor", names(&work.editors)),
        ("title", Some(whole(&work.title))),
        (container, work.container.as_deref().map(whole)),
        ("series", work.series.as_deref().map(whole)),
        ("volume", text(&work.volume)),
        ("number", text(&work.issue)),
        ("pages", work.pages.as_ref().map(|p| escape(&p.joined_by("–")).replace('–', "--"))),
        (publisher, work.publisher.as_deref().map(listed)),
        ("address", work.place.as_deref().map(listed)),
        // The record does not say which degree, and BibTeX would print "PhD thesis".
        ("type", (work.r#type == Some(SourceType::Thesis)).then(|| "Thesis".to_owned())),
        ("year", work.issued.map(|issued| issued.year.to_string())),
        ("date", work.issued.filter(|issued| issued.day.is_some()).map(|day| day.to_string())),
        ("url", work.url.as_ref().map(|url| utf8_percent_encode(url, UNSAFE_IN_URL).to_string())),
        ("note", text(&work.note)),
    ];
    let lines = fields
        .iter()
        .filter_map(|(name, value)| Some(format!("  {name} = {{{}}}", value.as_ref()?)));
    format!("@{kind}{{{},\n{}\n}}\n", work.key, lines.collect::<Vec<_>>().join(",\n"))
}

fn name(author: &Author) -> String {
    let whole = |part: &str| format!("{{{}}}", escape(part));
    let part = |part: &str| {
        if part.contains([',', ';', '&']) || has_and(part) { whole(part) } else { escape(part) }
    };
    match author {
        Author::Person { family, given } if !given.is_empty() => {
            // Two words on each side of the comma could be two people.
            let is_long = family.contains(' ') && given.contains(' ');
            // Styles would part "de" from "de Witt", and file the name otherwise than we do.
            let has_particle =
                family.rsplit(' ').skip(1).any(|word| word.starts_with(char::is_lowercase));
            let family = if is_long || has_particle { whole(family) } else { part(family) };
            match Author::suffixed(given) {
                (given, Some(suffix)) => format!("{family}, {suffix}, {}", part(given)),
                (given, None) => format!("{family}, {}", part(given)),
            }
        }
        _ => whole(author.filed_under()),
    }
}

fn has_and(text: &str) -> bool {
    text.split(' ').any(|word| word.eq_ignore_ascii_case("and"))
}

fn escape(text: &str) -> String {
    // BibTeX counts braces even after a backslash, so a lone one has to be spelt out.
    let paired = text.chars().try_fold(0_usize, |depth, c| match c {
        '{' => Some(depth + 1),
        '}' => depth.checked_sub(1),
        _ => Some(depth),
    }) == Some(0);
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '{' if !paired => escaped.push_str(r"\textbraceleft{}"),
            '}' if !paired => escaped.push_str(r"\textbraceright{}"),
            '{' | '}' | '&' | '%' | '$' | '#' | '_' => escaped.extend(['\\', c]),
            '\\' => escaped.push_str(r"\textbackslash{}"),
            '~' => escaped.push_str(r"\textasciitilde{}"),
            '^' => escaped.push_str(r"\textasciicircum{}"),
            '<' => escaped.push_str(r"\textless{}"),
            '>' => escaped.push_str(r"\textgreater{}"),
            '`' => escaped.push_str(r"\textasciigrave{}"),
            // TeX would join the two into a dash or a quotation mark.
            '-' | '\'' if escaped.ends_with(c) => escaped.extend(['{', '}', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_close_its_field_or_run_as_tex() {
        assert_eq!(escape(r"50% {a_b} \input"), r"50\% \{a\_b\} \textbackslash{}input");
        assert_eq!(escape("}, x = {"), r"\textbraceright{}, x = \textbraceleft{}");
    }
}
