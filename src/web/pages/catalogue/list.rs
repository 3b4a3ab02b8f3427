//! The lists of games, evidence and sources.

use std::collections::BTreeMap;

use askama::Template;
use serde::Serialize;
use utoipa::ToSchema;

use super::{ListItem, Listable};
use crate::catalogue::{Entry, Evidence, FacetCount, Filter, Game, Kind, Revised, Sort, Source};
use crate::formats::export::Format;
use crate::web::http::query::{Filters, Order, PageNumber};
use crate::web::http::{RequestContext, Site, WebError, WebResult, page};
use crate::web::widgets::refine::Refine;

const USUAL_PAGE: usize = 30;
const LARGEST_PAGE: usize = 200;

/// Games that meet the filters
#[utoipa::path(get, path = "/games", params(Filters, Order, PageNumber), responses((status = OK, body = ListJson<Game>)))]
pub async fn games(context: RequestContext) -> WebResult {
    list::<Game>(context).await
}

/// Evidence that meets the filters
#[utoipa::path(get, path = "/evidence", params(Filters, Order, PageNumber), responses((status = OK, body = ListJson<Evidence>)))]
pub async fn evidence(context: RequestContext) -> WebResult {
    list::<Evidence>(context).await
}

/// Sources that meet the filters
#[utoipa::path(get, path = "/sources", params(Filters, Order, PageNumber), responses((status = OK, body = ListJson<Source>)))]
pub async fn sources(context: RequestContext) -> WebResult {
    list::<Source>(context).await
}

#[derive(Serialize, ToSchema)]
struct ListJson<'a, T> {
    total: usize,
    #[schema(inline)]
    items: Vec<ItemJson<'a, T>>,
    next: Option<String>,
    facets: BTreeMap<&'static str, &'a [FacetCount<'a>]>,
    suggestion: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
struct ItemJson<'a, T> {
    #[serde(flatten)]
    #[schema(inline)]
    record: &'a Revised<T>,
    playable: bool,
}

#[derive(Template)]
#[template(path = "catalogue/list.html")]
struct ListPage<'a> {
    site: &'a Site,
    kind: Kind,
    filter: &'a Filter,
    refine: Refine,
    items: Vec<ListItem>,
    total: usize,
    number: usize,
    pages: usize,
    suggestion: Option<&'a str>,
}

impl ListPage<'_> {
    fn heading(&self) -> &'static str {
        match self.kind {
            Kind::Game => "Games",
            Kind::Evidence => "Evidence",
            _ => "Sources",
        }
    }

    fn noun(&self) -> &'static str {
        match (self.kind, self.total) {
            (Kind::Evidence, 1) => "evidence record",
            (Kind::Evidence, _) => "evidence records",
            (kind, 1) => kind.name(),
            (kind, _) => kind.plural(),
        }
    }

    fn download_link(&self, format: &Format) -> String {
        let path = format!("{}/export/{}", self.site.base, self.kind.plural());
        self.refine.parameters.with("format", format.name()).link(&path)
    }

    fn page_link(&self, number: usize) -> String {
        self.refine.parameters.with("page", number).link(&self.refine.path)
    }
}

async fn list<T: Listable>(context: RequestContext) -> WebResult {
    let filter = &Filter::parse(context.parameters.pairs())?;
    let size = context.parameters.number("per_page", 1..=LARGEST_PAGE)?.unwrap_or(USUAL_PAGE);
    let number = context.parameters.number("page", 1..=1_000_000_usize)?.unwrap_or(1);
    let index = context.store.index().await?;
    let selection = context.store.select(&index, T::KIND, filter).await?;
    let total = selection.entries.len();
    let pages = total.div_ceil(size).max(1);
    if number > pages {
        return Err(WebError::NotFound(format!("This list ends at page {pages}.")));
    }
    let entries = selection.entries.chunks(size).nth(number - 1).unwrap_or_default();
    let records = context.store.fetch::<T>(entries).await?;
    let rows = records.iter().zip(entries.iter().copied());
    let mut facets = selection.facets();
    facets.retain(|(facet, _)| facet.divides(T::KIND));
    let suggestion = (total == 0).then(|| index.suggest(&filter.query.text)).flatten();
    let path = format!("{}/{}", context.site.base, T::KIND.plural());

    let reply = context.reply().json(|| {
        let next = context.parameters.with("page", number + 1).link(&context.site.api(&path));
        let items =
            rows.clone().map(|(record, entry)| ItemJson { record, playable: entry.playable });
        ListJson {
            total,
            items: items.collect(),
            next: (number < pages).then(|| context.site.absolute(&next)),
            facets: facets.iter().map(|(facet, counts)| (facet.parameter(), &counts[..])).collect(),
            suggestion,
        }
    });
    let item = |(record, entry): (&Revised<T>, &Entry)| {
        ListItem::new(&context.site, &record.record, entry, &index, &filter.query)
    };
    let html = async {
        let refine = Refine::new(path, &context.parameters, filter, &index, &facets);
        let (site, kind, items) = (&context.site, T::KIND, rows.map(item).collect());
        page(&ListPage { site, kind, filter, refine, items, total, number, pages, suggestion })
    };
    reply.or_else(html).await
}
