//! A record's public history.

use actix_web::web::Path;
use askama::Template;

use super::page::HistoryJson;
use super::ruleset;
use crate::catalogue::{Evidence, Game, Kind, Source};
use crate::web::http::{RequestContext, Site, WebError, WebResult};
use crate::web::widgets::difference::Difference;
use crate::web::widgets::record_form::Editable;

#[derive(Template)]
#[template(path = "history/log.html")]
struct HistoryPage<'a> {
    site: &'a Site,
    kind: Kind,
    id: &'a str,
    title: String,
    withdrawn: bool,
    latest: u32,
    /// How many revisions a curator can release.
    unreleased: usize,
    /// A game's rulesets, each of which has a history of its own.
    rulesets: Vec<String>,
    revisions: HistoryJson,
}

/// Who changed a game's entry or one of its rulesets, when, why and how
#[utoipa::path(get, path = "/games/{slug}/history", params(("page" = Option<u32>, Query, description = "Counted from 1"), ("ruleset" = Option<String>, Query, description = "One of the game's rulesets, whose history is given in place of the entry's")), responses((status = OK, body = HistoryJson)))]
pub async fn game(context: RequestContext, slug: Path<String>) -> WebResult {
    if let Some(name) = context.parameters.get("ruleset") {
        return ruleset::show(&context, &slug, name).await;
    }
    let rulesets = context.store.get::<Game>(&slug).await?.map(|game| game.record.rulesets);
    show::<Game>(&context, &slug, rulesets.unwrap_or_default()).await
}

/// Who changed an evidence record, when, why and how
#[utoipa::path(get, path = "/evidence/{id}/history", params(("page" = Option<u32>, Query, description = "Counted from 1")), responses((status = OK, body = HistoryJson)))]
pub async fn evidence(context: RequestContext, id: Path<String>) -> WebResult {
    show::<Evidence>(&context, &id, Vec::new()).await
}

/// Who changed a source, when, why and how
#[utoipa::path(get, path = "/sources/{slug}/history", params(("page" = Option<u32>, Query, description = "Counted from 1")), responses((status = OK, body = HistoryJson)))]
pub async fn source(context: RequestContext, slug: Path<String>) -> WebResult {
    show::<Source>(&context, &slug, Vec::new()).await
}

async fn show<T: Editable>(context: &RequestContext, id: &str, rulesets: Vec<String>) -> WebResult {
    let (site, index) = (&context.site, context.store.index().await?);
    // A visitor may learn who withdrew a record and why, but no longer what it said.
    let (title, readable) = match context.find_kept::<T>(id, None).await {
        Ok(record) => (record.heading(&index), true),
        Err(WebError::Withdrawn(_)) => (id.to_owned(), false),
        Err(other) => return Err(other),
    };
    let log = context.store.log(T::KIND, id).await?;
    let changes = async |before, after| {
        if !readable {
            return Ok(Vec::new());
        }
        let before = context.find_kept::<T>(id, Some(before)).await?;
        let after = context.find_kept::<T>(id, Some(after)).await?;
        Ok(Difference::between(&*before, &*after, &index)?)
    };
    let revisions = HistoryJson::of(context, &log, &site.history(T::KIND, id), changes).await?;
    let (latest, withdrawn) = log.first().map_or((0, false), |it| (it.revision, it.withdrawn));
    let mut unreleased = 0;
    if site.curator.is_some() {
        unreleased = context.store.hidden_revisions(T::KIND, id).await?.len();
    }
    let page = HistoryPage {
        site,
        kind: T::KIND,
        id,
        title,
        withdrawn,
        latest,
        unreleased,
        rulesets,
        revisions,
    };
    context.reply().json(|| &page.revisions).page(&page)
}
