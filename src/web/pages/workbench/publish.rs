//! A curator publishes a draft.

use actix_web::web::Path;

use super::bench::{Bench, DraftView};
use crate::draft::publish::{Destination, PublishError, publish};
use crate::web::http::{CuratorForm, Parameters, RequestContext, WebResult, redirect};

pub async fn send(context: RequestContext, slug: Path<String>, form: CuratorForm) -> WebResult {
    let fields = &form.fields;
    let entry = context.find_for_play(&slug).await?;
    let text = super::typed_text(&context, fields).await?;
    let view = DraftView::named(fields.typed("view"));
    let mut bench = Bench::new(&context, entry, text, view).await?.keeping(fields.pairs());
    let Some(game) = &bench.review.sound else {
        return bench.refuse("A draft with faults cannot be published.".into());
    };
    let (name, reason) = (fields.typed("name").trim(), fields.typed("reason").trim());
    if reason.is_empty() {
        return bench.refuse("Say why it is being published. The history keeps the reason.".into());
    }
    bench.warned.clone_from(&bench.warnings);
    if !bench.warned.is_empty() && fields.typed("warned") != bench.warned {
        let why = format!("{} Mend the draft, or publish again to go ahead.", bench.warned);
        return bench.refuse(why);
    }
    let told = fields.typed("replaces").strip_prefix(name).and_then(|rest| rest.strip_prefix(' '));
    let replaces = told.and_then(|revision| revision.parse().ok());
    let to = Destination { game: &slug, name, first: !fields.typed("first").is_empty(), replaces };
    match publish(&context.store, form.change(reason), &to, &bench.text, game.ruleset()).await {
        Ok(revision) => {
            let published = Parameters::default().and("ruleset", name).and("revision", revision);
            redirect(&published.link(&context.site.game(&slug)))
        }
        Err(PublishError::Refused(why)) => bench.refuse(why),
        Err(ref conflict @ PublishError::Unseen(ref theirs)) => {
            bench.replacing(&theirs.id, theirs.revision).refuse(conflict.to_string())
        }
        Err(PublishError::Store(cause)) => Err(cause.into()),
    }
}
