//! The offer of a smaller game, in place of one that cannot be solved.

use crate::analysis::{Limits, smaller};
use crate::web::http::{RequestContext, WebResult};
use crate::web::widgets::game::Setup;

pub struct Smaller {
    /// What is changed: "pieces = 2".
    pub changes: String,
    pub link: String,
}

impl Smaller {
    /// One of the game's pages, under settings that the solver can take, if there are any.
    pub async fn of(
        context: &RequestContext,
        setup: &Setup,
        page: &str,
    ) -> WebResult<Option<Self>> {
        let game = setup.game().clone();
        let changes = context.calculate(move |_| smaller(&game, Limits::REQUEST.positions)).await?;
        Ok(changes.map(|changes| {
            let chosen =
                changes.iter().fold(setup.chosen.clone(), |all, (name, it)| all.with(name, it));
            let each: Vec<_> = changes.iter().map(|(name, it)| format!("{name} = {it}")).collect();
            Self { changes: each.join(", "), link: chosen.link(&setup.path(page)) }
        }))
    }
}
