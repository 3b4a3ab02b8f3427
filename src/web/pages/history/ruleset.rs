//! The history of one of a game's rulesets.

use askama::Template;

use super::page::{HistoryJson, RevisionJson};
use crate::catalogue::{Game, Kind, RulesetFile};
use crate::reconstruction::find_ruleset;
use crate::web::http::{Curator, Parameters, RequestContext, Site, WebResult};
use crate::web::widgets::difference::Difference;

#[derive(Template)]
#[template(path = "history/ruleset.html")]
struct RulesetPage<'a> {
    site: &'a Site,
    game: &'a Game,
    name: &'a str,
    latest: u32,
    revisions: HistoryJson,
}

impl RulesetPage<'_> {
    fn pinned(&self, revision: &u32) -> Parameters {
        Parameters::default().and("ruleset", self.name).and("revision", revision)
    }

    fn open(&self, revision: &u32) -> String {
        self.pinned(revision).link(&self.site.game(&self.game.slug))
    }

    fn is_checked_by(&self, curator: &Curator, item: &RevisionJson) -> bool {
        item.checked.iter().any(|check| check.by == curator.name)
    }

    /// Publishing an old revision from the workbench is what restores it.
    fn draft(&self, revision: &u32) -> String {
        let workbench = self.site.game_page(&self.game.slug, "workbench");
        self.pinned(revision).and("from", &self.game.slug).link(&workbench)
    }
}

pub(super) async fn show(context: &RequestContext, slug: &str, name: &str) -> WebResult {
    let game = context.find::<Game>(slug, None).await?;
    let latest = find_ruleset(&context.store, &game, Some(name), None).await?.revision;
    let log = context.store.log(Kind::Ruleset, name).await?;
    let changes = async |before, after| {
        let before = context.find::<RulesetFile>(name, Some(before)).await?;
        let after = context.find::<RulesetFile>(name, Some(after)).await?;
        Ok(Vec::from_iter(Difference::of_files(&before.text, &after.text)))
    };
    let mut revisions =
        HistoryJson::of(context, &log, &context.site.history(Kind::Game, slug), changes).await?;
    for check in context.store.checks(Some(name)).await? {
        let item = revisions.items.iter_mut().find(|it| it.logged.revision == check.revision);
        item.into_iter().for_each(|item| item.checked.push(check.clone()));
    }
    let page = RulesetPage { site: &context.site, game: &game, name, latest, revisions };
    context.reply().json(|| &page.revisions).page(&page)
}
