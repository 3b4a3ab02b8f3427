//! Years, URLs and ids, as reference managers write them.

use crate::catalogue::search::fold;
use crate::catalogue::{Years, read_date};

/// The year of `1899`, `1899a`, `[c1899]`, `1899/03/01/`, `Spring 1899` or `500 BC`.
pub(super) fn year(date: &str) -> Option<i32> {
    if date.to_uppercase().replace('.', "").contains("BC") {
        return Years::of_edtf(&read_date(date).ok()??)?.earliest();
    }
    // Another calendar's year is not ours, which may follow it in brackets.
    let words = fold(&date.replace('.', ""));
    let is_foreign = words.split(' ').any(|word| ["ah", "hijri", "sh", "be", "am"].contains(&word));
    let ours =
        date.split_once(['[', '(', '=']).filter(|(other, _)| other.contains(char::is_numeric));
    if is_foreign || (ours.is_some() && date.starts_with(['3', '4', '5'])) {
        return year(ours?.1);
    }
    let whole = date.parse().ok().filter(|year: &i32| year.unsigned_abs() < 10_000);
    let mut numbers = date.split(|c: char| !c.is_ascii_digit());
    whole.or_else(|| {
        let year = numbers.find(|number| number.len() == 4)?;
        let is_negative = date.strip_prefix('-').is_some_and(|rest| rest.starts_with(year));
        year.parse().ok().map(|year: i32| if is_negative { -year } else { year })
    })
}

pub(super) fn is_undated(date: &str) -> bool {
    let letters = date.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    ["nd", "sd", "sa", "oj", "nodate", "undated", "forthcoming", "inpress"].contains(&&*letters)
}

pub(super) fn is_url(text: &str) -> bool {
    ["http://", "https://", "ftp://", "www."].iter().any(|opening| text.starts_with(opening))
}

pub(super) fn with_scheme(url: String) -> String {
    match &url {
        _ if url.starts_with("www.") => format!("https://{url}"),
        _ if ["doi:", "doi.org/", "10."].iter().any(|it| url.starts_with(it)) => doi_url(&url),
        _ => url,
    }
}

/// A DOI is written bare, with a prefix, or as a URL.
pub(super) fn doi_url(doi: &str) -> String {
    let bare = doi.find("10.").map_or(doi, |at| &doi[at..]);
    format!("https://doi.org/{}", bare.replace('#', "%23").replace('?', "%3F"))
}

/// Whether the text names a file on its owner's computer, or an item in their library.
pub(super) fn has_local_path(text: &str) -> bool {
    const OPENINGS: &str = "file:/ internal-pdf: zotero:/ x-bdsk: papers2:/ papers3:/ \
        /users/ /home/ /volumes/ ~/ http://www.mendeley.com/documents/ \
        https://www.mendeley.com/documents/";
    text.to_lowercase().split([' ', '(', '"', '<']).any(|word| {
        let on_drive = matches!(word.as_bytes(), [b'a'..=b'z', b':', b'\\' | b'/', _, ..]);
        on_drive || OPENINGS.split(' ').any(|opening| word.starts_with(opening))
    })
}

/// An id of RIS or CSL-JSON, if it is a citation key. A record's number or URL in its owner's
/// library is not: the first would name another work in the next file, and the second is private.
pub(super) fn citation_key(id: &str) -> String {
    let stem = id.trim().trim_end_matches(|c: char| c.is_ascii_digit() || c == '-' || c == '_');
    let is_number = ["", "item", "ref", "rn", "id", "temp_id"].contains(&&*stem.to_lowercase());
    if is_number || id.contains('/') { String::new() } else { id.trim().to_owned() }
}

/// Text without the tags for italics and case that CSL allows in it. Any other `<` is text.
pub(crate) fn without_markup(text: &str) -> String {
    let mut text = text.to_owned();
    let tags = ["i", "b", "sub", "sup", "sc", "em"].map(|name| (format!("<{name}>"), name));
    let spans = [r#"class="nocase""#, r#"style="font-variant:small-caps;""#];
    let spans = spans.map(|attribute| (format!("<span {attribute}>"), "span"));
    let names = tags.into_iter().chain(spans).map(|(tag, name)| (tag, format!("</{name}>")));
    let paired: Vec<_> = names.filter(|(a, b)| text.contains(a) && text.contains(b)).collect();
    for (opening, closing) in paired {
        text = text.replace(&opening, "").replace(&closing, "");
    }
    text
}
