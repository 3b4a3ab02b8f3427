//! What depends on a record, for a curator who is about to withdraw it.

use askama::Template;

use crate::catalogue::{Facet, Game, Kind, RulesetFile};
use crate::web::http::{Parameters, RequestContext, WebResult};

#[derive(Debug, Default, Template)]
#[template(path = "curate/dependents.html")]
pub struct Dependents {
    /// How many evidence records name it, and the link to their list.
    evidence: Option<(usize, String)>,
    /// Whether it is a game with cultural notices.
    has_notices: bool,
    /// Its own rulesets, if it is a game.
    rulesets: Vec<String>,
    /// The games that list it as related, each with its link.
    related: Vec<(String, String)>,
    /// The rulesets that cite it, each with its link.
    citing: Vec<(String, String)>,
}

impl Dependents {
    pub async fn of(context: &RequestContext, kind: Kind, id: &str) -> WebResult<Self> {
        let (store, site, mut found) = (&context.store, &context.site, Self::default());
        if kind == Kind::Evidence {
            for file in store.all::<RulesetFile>().await? {
                if !file.text.contains(id) || !file.cited().iter().any(|cited| cited == id) {
                    continue;
                }
                for game in store.linking::<Game>(Kind::Ruleset, &file.name).await? {
                    let link = Parameters::default()
                        .and("ruleset", &file.name)
                        .link(&site.game(&game.slug));
                    found.citing.push((format!("{}: {}", game.title(), file.name), link));
                }
            }
            return Ok(found);
        }
        let facet = if kind == Kind::Game { Facet::Game } else { Facet::Source };
        let count = store.ids_linking(Kind::Evidence, kind, &[id.to_owned()]).await?.len();
        found.evidence = (count > 0).then(|| (count, site.list_by(Kind::Evidence, facet, id)));
        if kind == Kind::Game {
            let game = context.find_kept::<Game>(id, None).await?.record;
            (found.has_notices, found.rulesets) = (!game.notices.is_empty(), game.rulesets);
            let related = store.linking::<Game>(kind, id).await?;
            found.related = related
                .iter()
                .map(|game| (game.title().to_owned(), site.game(&game.slug)))
                .collect();
        }
        Ok(found)
    }

    fn is_empty(&self) -> bool {
        self.evidence.is_none()
            && self.rulesets.is_empty()
            && self.related.is_empty()
            && self.citing.is_empty()
    }
}
