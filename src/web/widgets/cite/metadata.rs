//! What a page tells reference managers and search engines about its subject.

use askama::Template;

use crate::catalogue::SourceType;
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
    pub fn new(work: &Work, canonical: String, linked_data: &serde_json::Value) -> Self {
        let linked_data = linked_data.to_string().replace('<', r"\u003c");
        Self { canonical, tags: tags(work), linked_data }
    }
}

fn tags(work: &Work) -> Vec<(&'static str, String)> {
    // Zotero also guesses the type from which tag names the container or the publisher.
    let (item_type, container, publisher) = match work.r#type {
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
    let (first_page, last_page) = work.pages.as_ref().map(|pages| pages.ends()).unzip();
    let mut tags = vec![
        ("zotero.itemType", Some(item_type.to_owned())),
        ("DC.type", Some(item_type.to_owned())),
        ("DC.title", Some(work.title.clone())),
        ("DC.date", work.issued.map(|issued| issued.to_string())),
        ("citation_title", Some(work.title.clone())),
    ];
    tags.extend(work.authors.iter().map(|author| ("citation_author", Some(author.inverted()))));
    tags.extend(work.editors.iter().map(|editor| ("citation_editor", Some(editor.inverted()))));
    tags.extend([
        (container.unwrap_or("DC.source"), work.container.clone()),
        (publisher.unwrap_or("citation_publisher"), work.publisher.clone()),
        ("citation_publication_date", work.issued.map(|day| day.to_string().replace('-', "/"))),
        ("citation_series_title", work.series.clone()),
        ("citation_volume", work.volume.clone()),
        ("citation_issue", work.issue.clone()),
        ("citation_firstpage", first_page),
        ("citation_lastpage", last_page.flatten()),
        ("citation_public_url", work.url.clone()),
    ]);
    tags.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
