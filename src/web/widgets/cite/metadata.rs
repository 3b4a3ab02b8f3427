//! What a page tells reference managers and search engines about its subject.

use askama::Template;

use super::Cite;
use crate::catalogue::{Author, SourceType};
use crate::formats::citation::Work;

/// Highwire and Dublin Core tags, which Zotero reads, and schema.org JSON-LD.
#[derive(Debug, Template)]
#[template(path = "cite/head.html")]
pub struct Metadata {
    canonical: String,
    tags: Vec<(&'static str, String)>,
    /// JSON with no character that could end its `<script>`.
    linked_data: String,
}

impl Metadata {
    pub fn new(cite: &Cite, canonical: String, linked_data: &serde_json::Value) -> Self {
        let linked_data =
            serde_json::to_string(linked_data).unwrap_or_default().replace('<', r"\u003c");
        Self { canonical, tags: tags(cite), linked_data }
    }
}

fn tags(Cite { work, terms, .. }: &Cite) -> Vec<(&'static str, String)> {
    // Zotero also guesses the type from which tag names the container or the publisher.
    let (item_type, container, publisher) = match work.type_as_part() {
        Some(SourceType::Article) => ("journalArticle", Some("citation_journal_title"), None),
        Some(SourceType::Book) => ("book", None, None),
        Some(SourceType::Chapter) => ("bookSection", Some("citation_inbook_title"), None),
        Some(SourceType::Dataset) => ("dataset", None, None),
        Some(SourceType::Manuscript) => ("manuscript", None, None),
        Some(SourceType::Report) => ("report", None, Some("citation_technical_report_institution")),
        Some(SourceType::Thesis) => ("thesis", None, Some("citation_dissertation_institution")),
        Some(SourceType::Webpage) => ("webpage", Some("og:site_name"), None),
        None => ("document", None, None),
    };
    // Zotero cuts a first page short at its first dash, so a list of pages goes in `bib.pages` alone.
    let ends = work.pages.as_ref().map(|pages| pages.ends());
    let (first_page, last_page) =
        ends.filter(|(first, _)| !first.contains(['-', '–', ','])).unzip();
    // A source's note is about its reference, and any other gives credit.
    let is_caution = |note: &&str| work.as_typed || note.starts_with(Work::UNCHECKED);
    let caution = work.note.as_deref().filter(is_caution);
    let credit = work.note.as_deref().filter(|_| caution.is_none());
    // Zotero reads only one such tag.
    let rights = match (credit, terms) {
        (Some(credit), Some(terms)) => Some(format!("{}. {terms}", credit.trim_end_matches('.'))),
        _ => credit.or(terms.as_deref()).map(str::to_owned),
    };
    let mut tags = vec![
        ("zotero.itemType", Some(item_type.to_owned())),
        ("DC.type", Some(item_type.to_owned())),
        ("DC.title", Some(work.title.clone())),
        ("DC.date", work.issued.map(|issued| issued.to_string())),
        ("citation_title", Some(work.title.clone())),
    ];
    tags.extend(names(&work.authors).map(|author| ("citation_author", Some(author))));
    tags.extend(names(&work.editors).map(|editor| ("citation_editor", Some(editor))));
    tags.extend([
        (container.unwrap_or("DC.source"), work.container.clone()),
        (publisher.unwrap_or("citation_publisher"), work.publisher.clone()),
        ("citation_publication_date", work.issued.map(|day| day.to_string().replace('-', "/"))),
        ("citation_series_title", work.series.clone()),
        ("citation_volume", work.volume.clone()),
        ("citation_issue", work.issue.clone()),
        ("citation_firstpage", first_page),
        ("citation_lastpage", last_page.flatten()),
        ("bib.pages", work.pages.as_ref().map(|pages| pages.joined_by("–"))),
        ("eprints.place_of_pub", work.place.clone()),
        ("zotero.extra", caution.map(str::to_owned)),
        ("DC.rights", rights),
        ("citation_public_url", work.url.clone()),
    ]);
    tags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

/// Zotero takes a sole "La Flesche, Francis J." for two people, unless a semicolon ends it.
fn names(people: &[Author]) -> impl Iterator<Item = String> {
    people.iter().map(|person| {
        let name = person.inverted();
        let long_parts = name.split(',').take(2).filter(|part| part.trim().contains(' ')).count();
        if people.len() == 1 && long_parts == 2 { name + ";" } else { name }
    })
}
