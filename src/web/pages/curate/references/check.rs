//! Working through the references that no curator has checked.

use actix_web::web::Path;
use askama::Template;

use super::SourceFields;
use crate::catalogue::{Kind, ParseStatus, Revised, Source};
use crate::formats::reference::{with_parse, without_parse};
use crate::web::http::{
    Curator, CuratorForm, Parameters, RequestContext, Site, WebError, WebResult, page, redirect,
};

const ON_A_PAGE: usize = 20;

#[derive(Template)]
#[template(path = "curate/references/check.html")]
struct CheckPage<'a> {
    site: &'a Site,
    /// Whether it lists those that could not be parsed.
    shows_typed: bool,
    unchecked: usize,
    typed: usize,
    waiting: Vec<Waiting>,
    number: usize,
    pages: usize,
}

struct Waiting {
    source: Revised<Source>,
    /// Its parse, or the one that it would have had but for a curator's edit.
    parse: Option<SourceFields>,
}

impl CheckPage<'_> {
    fn list(&self) -> &'static str {
        if self.shows_typed { "typed" } else { "unchecked" }
    }
}

pub async fn list(context: RequestContext, _: Curator) -> WebResult {
    let shows_typed = match context.parameters.get("show") {
        None | Some("unchecked") => false,
        Some("typed") => true,
        Some(other) => return Err(WebError::bad_parameter("show", other, "unchecked or typed")),
    };
    let (unchecked, typed) = context.store.references_to_check().await?;
    let slugs = if shows_typed { &typed } else { &unchecked };
    let pages = slugs.len().div_ceil(ON_A_PAGE).max(1);
    // The list shrinks as it is worked through, so a page that is past its end shows the last.
    let number = context.parameters.number("page", 1..=usize::MAX)?.unwrap_or(1).min(pages);
    let shown = slugs.iter().skip((number - 1) * ON_A_PAGE).take(ON_A_PAGE);
    let waiting = context.store.get_each::<Source>(shown).await?.into_iter().map(|source| {
        let parsed = with_parse(source.record.clone());
        Waiting { parse: parsed.is_unchecked().then(|| SourceFields::of(&parsed)), source }
    });
    page(&CheckPage {
        site: &context.site,
        shows_typed,
        unchecked: unchecked.len(),
        typed: typed.len(),
        waiting: waiting.collect(),
        number,
        pages,
    })
}

/// Confirms a parse, or keeps a reference as it was typed.
pub async fn decide(context: RequestContext, form: CuratorForm, slug: Path<String>) -> WebResult {
    let fields = &form.fields;
    let (reason, decided): (_, fn(Source) -> Source) = match fields.typed("verdict") {
        "confirm" => ("Confirmed the parsed reference", with_parse),
        "typed" => ("Kept the reference as typed", without_parse),
        other => return Err(WebError::bad_parameter("verdict", other, "confirm or typed")),
    };
    let seen = context.find::<Source>(&slug, fields.typed("revision").parse().ok()).await?.record;
    if !seen.is_unchecked() && (seen.as_recorded.is_none() || seen.title.is_some()) {
        return Err(WebError::bad_request("This source has no parsed reference to check."));
    }
    let checked = Source { parse: Some(ParseStatus::Checked), ..decided(seen.clone()) };
    let mut edit = context.store.edit(form.change(reason)).await?;
    let held = edit.standing::<Source>(&slug).await?.map(|held| held.record);
    if held.is_none_or(|held| held != seen && held != checked) {
        let fault =
            "Someone has just changed this source. Go back, reload, and look it over again.";
        return Err(WebError::bad_request(fault));
    }
    edit.save(&checked).await?;
    edit.commit().await?;
    // The next reference takes this one's place in the list.
    let (page, place) =
        (fields.typed("page").parse::<usize>(), fields.typed("place").parse::<usize>());
    let (Ok(page), Ok(place)) = (page, place) else { return redirect(&context.site.source(&slug)) };
    let list = if seen.is_unchecked() { "unchecked" } else { "typed" };
    let parameters = Parameters::default().and("show", list).and("page", page);
    redirect(&format!("{}#reference-{place}", context.site.page("/curate/references", &parameters)))
}
