//! A source's page.

use actix_web::web::Path;
use askama::Template;

use super::ListItem;
use crate::catalogue::{Evidence, Facet, Filter, Kind, Revised, Source};
use crate::web::http::query::Revision;
use crate::web::http::{RequestContext, Site, WebResult, page};
use crate::web::widgets::cite::Cited;

const EVIDENCE_SHOWN: usize = 30;

#[derive(Template)]
#[template(path = "catalogue/source.html")]
struct SourcePage<'a> {
    site: &'a Site,
    cited: Cited,
    source: &'a Revised<Source>,
    /// Whether a later revision has replaced the one shown.
    outdated: bool,
    /// The source that this one has since been merged into.
    kept: Option<Revised<Source>>,
    evidence: Vec<ListItem>,
    evidence_total: usize,
}

/// A source
#[utoipa::path(get, path = "/sources/{slug}", params(Revision), responses((status = OK, body = Revised<Source>)))]
pub async fn show(context: RequestContext, slug: Path<String>) -> WebResult {
    let (site, source) =
        (&context.site, &context.find::<Source>(&slug, context.revision()?).await?);
    let html = async {
        let is_pinned = context.revision()?.is_some();
        let kept = if is_pinned { context.store.keeper_of(&slug).await? } else { None };
        let standing = kept.as_ref().map_or(slug.as_str(), |kept| &kept.slug);
        let citing = Filter::by(Facet::Source, standing);
        let (evidence, evidence_total) =
            ListItem::first::<Evidence>(&context, &citing, EVIDENCE_SHOWN).await?;
        let outdated =
            kept.is_some() || context.find::<Source>(&slug, None).await?.revision > source.revision;
        let cited = Cited::source(site, source);
        page(&SourcePage { site, cited, source, outdated, kept, evidence, evidence_total })
    };
    context.reply().json(|| source).or_else(html).await
}
