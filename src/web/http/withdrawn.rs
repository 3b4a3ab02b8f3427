//! What is known of a record that has been withdrawn.

use super::{RequestContext, WebError};
use crate::catalogue::{Evidence, Game, Kind, Source};
use crate::formats::citation::Work;
use crate::store::{Logged, StoreError};

/// Why a record was withdrawn, and how it was cited, for those who follow a citation to it.
#[derive(Debug, thiserror::Error)]
#[error("This {} was withdrawn on {:.10}. The reason: {}", .log.kind.noun(), .log.revised_at, .log.reason)]
pub struct Withdrawn {
    pub log: Logged,
    /// The revision that was asked for, or else the last before the withdrawal.
    pub work: Work,
}

impl Withdrawn {
    /// The error for a record that the store does not give out.
    pub(super) async fn or_missing(
        RequestContext { store, site, .. }: &RequestContext,
        kind: Kind,
        id: &str,
        revision: Option<u32>,
    ) -> Result<WebError, StoreError> {
        let missing = WebError::NoRecord { kind, id: id.to_owned(), revision };
        let Some(log) = store.withdrawal(kind, id).await? else { return Ok(missing) };
        let revision = revision.or(Some(log.revision - 1));
        let url = site.absolute(&site.record(kind, id));
        let work = match kind {
            Kind::Game => {
                store.get_even_withdrawn(id, revision).await?.map(|game| Work::game(&game, &url))
            }
            Kind::Source => {
                store.get_even_withdrawn::<Source>(id, revision).await?.map(|it| Work::source(&it))
            }
            Kind::Evidence => {
                let record = store.get_even_withdrawn::<Evidence>(id, revision).await?;
                let Some(record) = record else { return Ok(missing) };
                let games = store.get_each_even_withdrawn::<Game>(&record.games).await?;
                let names: Vec<_> = games.iter().map(|game| game.title()).collect();
                Some(Work::evidence(&record, &names, &url))
            }
            Kind::Ruleset => None,
        };
        Ok(work.map_or(missing, |work| WebError::Withdrawn(Box::new(Self { log, work }))))
    }
}
