//! RIS, in UTF-8.

use super::Work;
use crate::catalogue::{Author, SourceType};

pub fn entry(work: &Work) -> String {
    let r#type = work.type_as_part();
    let kind = match r#type {
        Some(SourceType::Article) => "JOUR",
        Some(SourceType::Book) => "BOOK",
        Some(SourceType::Chapter) => "CHAP",
        Some(SourceType::Dataset) => "DATA",
        Some(SourceType::Manuscript) => "MANSCPT",
        Some(SourceType::Report) => "RPRT",
        Some(SourceType::Thesis) => "THES",
        Some(SourceType::Webpage) => "ELEC",
        None => "GEN",
    };
    // In these `SP` is the number of pages, and the pages that are cited go in `SE`.
    let is_whole =
        matches!(r#type, Some(SourceType::Book | SourceType::Thesis | SourceType::Manuscript));
    let (section, pages) =
        if is_whole { (work.pages.as_ref(), None) } else { (None, work.pages.as_ref()) };
    let (first_page, last_page) = pages.map(|pages| pages.ends()).unzip();
    // A report's series is its `T2`.
    let series_tag = if r#type == Some(SourceType::Report) { "T2" } else { "T3" };
    let day = work.issued.filter(|issued| issued.day.is_some());
    let mut fields = vec![("TY", Some(kind.to_owned())), ("ID", Some(work.key.clone()))];
    // A book's `A2` is the editor of its series.
    let editor_tag = if r#type == Some(SourceType::Book) { "ED" } else { "A2" };
    fields.extend(work.authors.iter().map(|author| ("AU", Some(name(author)))));
    fields.extend(work.editors.iter().map(|editor| (editor_tag, Some(name(editor)))));
    fields.extend([
        ("TI", Some(work.title.clone())),
        ("T2", work.container.clone()),
        (series_tag, work.series.clone()),
        ("VL", work.volume.clone()),
        ("IS", work.issue.clone()),
        ("SP", first_page),
        ("EP", last_page.flatten()),
        ("SE", section.map(|pages| pages.joined_by("-"))),
        ("PB", work.publisher.clone()),
        ("CY", work.place.clone()),
        ("PY", work.issued.map(|issued| issued.year.to_string())),
        ("DA", day.map(|day| day.to_string().replace('-', "/") + "/")),
        ("UR", work.url.clone()),
        ("N1", work.note.clone()),
        ("ER", Some(String::new())),
    ]);
    fields.into_iter().filter_map(|(tag, value)| Some(format!("{tag}  - {}\r\n", value?))).collect()
}

/// A closing comma is EndNote's mark for a name that is not to be split at the others.
fn name(author: &Author) -> String {
    match author {
        Author::Organisation { organisation } if organisation.contains([',', ';']) => {
            format!("{organisation},")
        }
        _ => author.inverted(),
    }
}
