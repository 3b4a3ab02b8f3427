//! Keeping the sources in order: checking parsed references, and merging duplicates.

pub mod check;
pub mod merge;
pub mod pairs;
pub mod unmerge;

use askama::Template;

use crate::catalogue::{Author, Kind, Source};
use crate::web::http::{RequestContext, WebResult};

/// A source's fields, set out to be compared with a typed reference or with another source's.
#[derive(Template)]
#[template(path = "curate/references/fields.html")]
struct SourceFields(Vec<(&'static str, String)>);

impl SourceFields {
    fn of(source: &Source) -> Self {
        let list =
            |names: &[Author]| names.iter().map(Author::inverted).collect::<Vec<_>>().join("; ");
        let mut fields = vec![
            ("Authors", list(&source.authors)),
            ("Editors", list(&source.editors)),
            ("Title", source.title.clone().unwrap_or_default()),
            ("Kind", source.r#type.map(|kind| format!("{kind:?}")).unwrap_or_default()),
        ];
        fields.extend(source.facts());
        fields.extend(source.url.clone().map(|url| ("Online", url)));
        fields.retain(|(_, text)| !text.is_empty());
        Self(fields)
    }
}

/// Every source that is not withdrawn.
async fn standing(context: &RequestContext) -> WebResult<Vec<Source>> {
    let withdrawn = context.store.ids_withdrawn(Kind::Source).await?;
    let mut sources = context.store.all::<Source>().await?;
    sources.retain(|source| !withdrawn.contains(&source.slug));
    Ok(sources)
}
