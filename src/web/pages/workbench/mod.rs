//! The reconstruction workbench. The draft travels in the address and in forms, and is never stored.

mod bench;
pub mod publish;
mod start;

use actix_web::web::Path;

use self::bench::{Bench, DraftView};
use crate::draft::{Action, Draft, unpack};
use crate::web::http::{FormFields, RequestContext, WebResult, attachment, page, redirect};

/// The pages that the workbench's buttons lead to, with what the buttons say.
const TRIALS: [(&str, &str); 4] =
    [("play", "Play it"), ("throws", "Calculate"), ("simulate", "Simulate"), ("odds", "Solve")];

pub async fn show(context: RequestContext, slug: Path<String>) -> WebResult {
    let entry = context.find_for_play(&slug).await?;
    let view = DraftView::named(context.parameters.typed("view"));
    let text = match context.parameters.get("draft") {
        Some(packed) => Some(unpack(packed)?),
        None => start::chosen(&context, &entry).await?,
    };
    let Some(text) = text else { return start::offer(&context, &entry).await };
    page(&Bench::new(&context, entry, text, view).await?.keeping(context.parameters.pairs()))
}

/// Takes in what was typed. Nothing on the server changes, so anyone may send this.
pub async fn revise(context: RequestContext, slug: Path<String>, fields: FormFields) -> WebResult {
    let entry = context.find_for_play(&slug).await?;
    let (text, order) = (typed_text(&context, &fields).await?, fields.typed("do"));
    if order == "download" {
        let name = format!("{}-draft.toml", entry.slug);
        return Ok(attachment("application/toml; charset=utf-8", name).body(text));
    }
    let view = DraftView::named(order.strip_prefix("view.").unwrap_or(fields.typed("view")));
    let bench = Bench::new(&context, entry, text, view).await?.keeping(fields.pairs());
    if let Some(trial) = bench.trial(order) {
        return redirect(&trial);
    }
    let Some(link) = bench.link() else { return page(&bench) };
    if order == "sign-in" {
        return redirect(&context.site.sign_in(&link));
    }
    redirect(&match Action::named(order) {
        Some(Action::Add(list) | Action::Remove(list, _)) if view == DraftView::Form => {
            format!("{link}#{}", list.replace(|c: char| !c.is_ascii_lowercase(), ""))
        }
        _ => link,
    })
}

/// The draft as a form leaves it: its TOML, or the draft that it showed with its changes made.
async fn typed_text(context: &RequestContext, fields: &FormFields) -> WebResult<String> {
    let text = match DraftView::named(fields.typed("view")) {
        DraftView::Toml => fields.typed("text").to_owned(),
        DraftView::Form => unpack(fields.typed("draft"))?,
    };
    let fields = fields.clone();
    let revised = context.calculate(move |_| {
        let action = Action::named(fields.typed("do"));
        let typed = match DraftView::named(fields.typed("view")) {
            DraftView::Toml if action.is_none() => return text,
            DraftView::Toml => Default::default(),
            // A ticked box is sent after the blank that stands for it unticked, and so prevails.
            DraftView::Form => {
                fields.pairs().map(|(name, value)| (name.into(), value.into())).collect()
            }
        };
        let Ok(mut draft) = text.parse::<Draft>() else { return text };
        draft.apply(&typed, action);
        draft.to_string()
    });
    revised.await
}
