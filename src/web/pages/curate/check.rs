//! Marking a revision of a ruleset as checked against its source.

use actix_web::web::Path;

use crate::catalogue::Game;
use crate::reconstruction::find_ruleset;
use crate::web::http::{CuratorForm, RequestContext, WebError, WebResult, redirect};

pub async fn mark(context: RequestContext, form: CuratorForm, slug: Path<String>) -> WebResult {
    let (name, typed) = (form.fields.typed("ruleset"), form.fields.typed("revision"));
    let revision =
        typed.parse().map_err(|_| WebError::bad_parameter("revision", typed, "a number"))?;
    let game = context.find::<Game>(&slug, None).await?;
    find_ruleset(&context.store, &game, Some(name), Some(revision)).await?;
    let mut edit = context.store.edit(form.change("")).await?;
    edit.set_checked(name, revision, form.fields.typed("do") != "unmark").await?;
    edit.commit().await?;
    redirect(&format!("{}#revision-{revision}", context.site.ruleset_history(&slug, name)))
}
