//! Where a curator starts, and what is waiting to be mended.

use std::collections::HashMap;

use askama::Template;

use crate::catalogue::{Evidence, Facet, Index, Kind, Revised};
use crate::store::Logged;
use crate::web::http::{Curator, RequestContext, Site, WebResult, page};

const CHANGES_SHOWN: u32 = 15;
const RESTRICTED_SHOWN: u32 = 100;
const PROBLEMS_ON_A_PAGE: usize = 50;

#[derive(Template)]
#[template(path = "curate/dashboard.html")]
struct DashboardPage<'a> {
    site: &'a Site,
    index: &'a Index,
    problems: usize,
    /// How many sources have an unchecked parse, and how many are only typed.
    unchecked: usize,
    typed: usize,
    recent: Vec<Logged>,
    withdrawn: Vec<(Kind, String)>,
    restricted: Vec<(Kind, String)>,
    /// Records whose earlier revisions stayed hidden when a restriction was lifted, and how many.
    unreleased: Vec<(Kind, String, u32)>,
    /// How many records have values for curators only.
    with_private_values: u32,
    /// A game that uses each of the rulesets that are listed.
    users: HashMap<String, String>,
}

impl DashboardPage<'_> {
    fn name<'a>(&'a self, kind: &Kind, id: &'a str) -> &'a str {
        match kind {
            Kind::Game => self.index.label(Facet::Game, id),
            Kind::Source => self.index.label(Facet::Source, id),
            Kind::Evidence | Kind::Ruleset => id,
        }
    }

    /// A ruleset has no page of its own, so its history is reached through a game that uses it.
    fn history(&self, kind: &Kind, id: &str) -> Option<String> {
        match kind {
            Kind::Ruleset => self.users.get(id).map(|game| self.site.ruleset_history(game, id)),
            _ => Some(self.site.history(*kind, id)),
        }
    }
}

#[derive(Template)]
#[template(path = "curate/problems.html")]
struct ProblemsPage<'a> {
    site: &'a Site,
    index: &'a Index,
    total: usize,
    records: Vec<Revised<Evidence>>,
    number: usize,
    pages: usize,
}

pub async fn show(context: RequestContext, _: Curator) -> WebResult {
    let store = &context.store;
    let recent = store.recent_changes(CHANGES_SHOWN).await?;
    let restricted = store.restricted_records(RESTRICTED_SHOWN).await?;
    let listed =
        recent.iter().map(|logged| (logged.kind, logged.id.clone())).chain(restricted.clone());
    let mut users = HashMap::new();
    for (kind, name) in listed.filter(|(kind, _)| *kind == Kind::Ruleset) {
        let mut games = store.ids_linking(Kind::Game, kind, std::slice::from_ref(&name)).await?;
        users.extend(games.pop().map(|game| (name, game)));
    }
    let (unchecked, typed) = store.references_to_check().await?;
    // Merged sources have a list of their own.
    let mut withdrawn = Vec::new();
    for (kind, id) in store.withdrawn().await? {
        if kind != Kind::Source || store.keeper_of(&id).await?.is_none() {
            withdrawn.push((kind, id));
        }
    }
    page(&DashboardPage {
        site: &context.site,
        index: &*store.index().await?,
        problems: store.ids_with_problems().await?.len(),
        unchecked: unchecked.len(),
        typed: typed.len(),
        withdrawn,
        unreleased: store.with_hidden_revisions().await?,
        with_private_values: store.count_with_private_values().await?,
        recent,
        restricted,
        users,
    })
}

pub async fn problems(context: RequestContext, _: Curator) -> WebResult {
    let ids = context.store.ids_with_problems().await?;
    let pages = ids.len().div_ceil(PROBLEMS_ON_A_PAGE).max(1);
    // The list shrinks as it is worked through, so a page that is past its end shows the last.
    let number = context.parameters.number("page", 1..=usize::MAX)?.unwrap_or(1).min(pages);
    let shown = ids.iter().skip((number - 1) * PROBLEMS_ON_A_PAGE).take(PROBLEMS_ON_A_PAGE);
    let (records, index) = (context.store.get_each(shown).await?, context.store.index().await?);
    page(&ProblemsPage {
        site: &context.site,
        index: &index,
        total: ids.len(),
        records,
        number,
        pages,
    })
}
