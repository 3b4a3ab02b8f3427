//! What is known of a record that has been withdrawn.

use super::{Pinned, RequestContext, WebError, WebResult};
use crate::catalogue::{Evidence, Kind, Source};
use crate::formats::citation::Work;
use crate::store::Logged;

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
    pub(crate) async fn or_missing(
        context: &RequestContext,
        kind: Kind,
        id: &str,
        revision: Option<u32>,
    ) -> WebResult<WebError> {
        let RequestContext { store, site, .. } = context;
        let missing = WebError::NoRecord { kind, id: id.to_owned(), revision };
        let Some(log) = store.withdrawal(kind, id).await? else { return Ok(missing) };
        let revision = revision.or(Some(log.revision - 1));
        let work = match kind {
            Kind::Game => {
                store.get_even_withdrawn(id, revision).await?.map(|game| site.entry_work(&game))
            }
            Kind::Source => {
                store.get_even_withdrawn::<Source>(id, revision).await?.map(|it| Work::source(&it))
            }
            Kind::Evidence => {
                let record = store.get_even_withdrawn::<Evidence>(id, revision).await?;
                let Some(record) = record else { return Ok(missing) };
                Some(Pinned::find(context, &record).await?.work(site, &record))
            }
            Kind::Ruleset => None,
        };
        Ok(work.map_or(missing, |work| WebError::Withdrawn(Box::new(Self { log, work }))))
    }
}
