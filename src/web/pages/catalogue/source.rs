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
    evidence: Vec<ListItem>,
    evidence_total: usize,
}

impl SourcePage<'_> {
    /// The facts of publication that are known, each with its heading.
    fn facts(&self) -> Vec<(&'static str, String)> {
        let source = self.source;
        let facts = [
            ("Year", source.year.map(|year| year.to_string())),
            ("In", source.container.clone()),
            ("Series", source.series.clone()),
            ("Volume", source.volume.clone()),
            ("Issue", source.issue.clone()),
            ("Pages", source.pages.clone()),
            ("Publisher", source.publisher.clone()),
            ("Place", source.place.clone()),
            ("As recorded", source.as_recorded.clone()),
        ];
        facts.into_iter().filter_map(|(heading, fact)| Some((heading, fact?))).collect()
    }
}

/// A source
#[utoipa::path(get, path = "/sources/{slug}", params(Revision), responses((status = OK, body = Revised<Source>)))]
pub async fn show(context: RequestContext, slug: Path<String>) -> WebResult {
    let (site, source) =
        (&context.site, &context.find::<Source>(&slug, context.revision()?).await?);
    let html = async {
        let citing = Filter::by(Facet::Source, &slug);
        let (evidence, evidence_total) =
            ListItem::first::<Evidence>(&context, &citing, EVIDENCE_SHOWN).await?;
        let outdated = context.find::<Source>(&slug, None).await?.revision > source.revision;
        let cited = Cited::source(site, source);
        page(&SourcePage { site, cited, source, outdated, evidence, evidence_total })
    };
    context.reply().json(|| source).or_else(html).await
}
