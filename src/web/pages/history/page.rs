//! One page of a record's revisions.

use serde::Serialize;
use utoipa::ToSchema;

use crate::catalogue::Check;
use crate::store::Logged;
use crate::web::http::{RequestContext, WebResult};
use crate::web::widgets::difference::Difference;

const REVISIONS_ON_A_PAGE: usize = 25;

#[derive(Serialize, ToSchema)]
pub(super) struct HistoryJson {
    pub total: usize,
    /// The newest first.
    pub items: Vec<RevisionJson>,
    pub next: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct RevisionJson {
    #[serde(flatten)]
    pub logged: Logged,
    /// Empty for the first revision, and while the record is withdrawn.
    pub changes: Vec<Difference>,
    /// For a ruleset, the curators who have checked this revision against its source.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checked: Vec<Check>,
    #[serde(skip)]
    pub event: &'static str,
}

impl HistoryJson {
    /// The page of `log` that is asked for at `path`. `changes` compares two revisions.
    pub async fn of(
        context: &RequestContext,
        log: &[Logged],
        path: &str,
        changes: impl AsyncFn(u32, u32) -> WebResult<Vec<Difference>>,
    ) -> WebResult<Self> {
        let pages = log.len().div_ceil(REVISIONS_ON_A_PAGE);
        let number = context.parameters.number("page", 1..=pages)?.unwrap_or(1);
        let (mut items, skipped) = (Vec::new(), (number - 1) * REVISIONS_ON_A_PAGE);
        for (at, logged) in log.iter().enumerate().skip(skipped).take(REVISIONS_ON_A_PAGE) {
            let former = log.get(at + 1);
            let changes = match former {
                Some(former) => changes(former.revision, logged.revision).await?,
                None => Vec::new(),
            };
            let event = match (former.map(|former| former.withdrawn), logged.withdrawn) {
                (None, _) if logged.revision == 1 => "Added",
                (Some(false), true) => "Withdrawn",
                (Some(true), false) => "Reinstated",
                _ => "Changed",
            };
            items.push(RevisionJson {
                logged: logged.clone(),
                changes,
                checked: Vec::new(),
                event,
            });
        }
        let mut next =
            (number < pages).then(|| context.parameters.with("page", number + 1).link(path));
        if context.wants_json {
            next = next.map(|link| context.site.absolute(&context.site.api(&link)));
        }
        Ok(Self { total: log.len(), items, next })
    }
}
