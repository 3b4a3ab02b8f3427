//! Choosing the source that another is the same work as, and merging the two.

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use actix_web::web::Path;
use askama::Template;

use super::super::editor::REASON_WANTED;
use super::{SourceFields, standing};
use crate::catalogue::near_match::near_sources;
use crate::catalogue::search::fold;
use crate::catalogue::{Kind, Revised, Source};
use crate::exchange::merging::{MERGED, merge, obstacle};
use crate::formats::row::reference;
use crate::web::http::{
    Curator, CuratorForm, RequestContext, Site, WebResult, page, page_with, redirect,
};

const MOST_FOUND: usize = 20;

#[derive(Template)]
#[template(path = "curate/references/choose.html")]
struct ChoicePage<'a> {
    site: &'a Site,
    source: &'a Source,
    query: &'a str,
    /// The slug and the reference of each source that is like it, or that the query finds.
    found: Vec<(&'a str, String)>,
}

#[derive(Template)]
#[template(path = "curate/references/merge.html")]
struct MergePage<'a> {
    site: &'a Site,
    sides: [Side; 2],
    /// The slug of the one to keep.
    keep: String,
    obstacle: Option<&'static str>,
    reason: &'a str,
    fault: Option<&'static str>,
}

struct Side {
    source: Revised<Source>,
    fields: SourceFields,
    evidence: usize,
}

impl Side {
    async fn of(context: &RequestContext, slug: &str) -> WebResult<Self> {
        let source = context.find::<Source>(slug, None).await?;
        let citing =
            context.store.ids_linking(Kind::Evidence, Kind::Source, &[slug.into()]).await?;
        Ok(Self { fields: SourceFields::of(&source), evidence: citing.len(), source })
    }

    /// A catalogued source is better kept than a parsed one, and that than one that is only typed.
    fn merit(&self) -> (bool, bool, usize, usize) {
        (
            self.source.title.is_some(),
            !self.source.is_unchecked(),
            self.fields.0.len(),
            self.evidence,
        )
    }
}

impl<'a> MergePage<'a> {
    async fn of(context: &'a RequestContext, slug: &str, other: &str) -> WebResult<Self> {
        let [a, b] = [Side::of(context, slug).await?, Side::of(context, other).await?];
        Ok(Self {
            site: &context.site,
            keep: if a.merit() > b.merit() { slug } else { other }.to_owned(),
            obstacle: obstacle(&a.source, &b.source),
            sides: [a, b],
            reason: "",
            fault: None,
        })
    }

    /// The revisions that the curator is shown.
    fn seen(&self) -> String {
        format!("{} {}", self.sides[0].source.revision, self.sides[1].source.revision)
    }
}

/// After Back, or another curator's merge, the form leads to the source that was kept.
async fn to_kept(context: &RequestContext, slugs: [&str; 2]) -> WebResult<Option<HttpResponse>> {
    for slug in slugs {
        if let Some(kept) = context.store.keeper_of(slug).await? {
            return redirect(&context.site.source(&kept.slug)).map(Some);
        }
    }
    Ok(None)
}

pub async fn show(context: RequestContext, _: Curator, slug: Path<String>) -> WebResult {
    if let Some(onward) = to_kept(&context, [&slug, context.parameters.typed("with")]).await? {
        return Ok(onward);
    } else if let Some(other) = context.parameters.get("with") {
        return page(&MergePage::of(&context, &slug, other).await?);
    }
    let source = context.find::<Source>(&slug, None).await?;
    let (sources, query) = (standing(&context).await?, context.parameters.typed("q").trim());
    let others = sources.iter().filter(|other| other.slug != source.slug);
    let wanted = fold(query);
    let has_words = |other: &&Source| {
        let text = fold(&format!("{} {}", other.slug, reference(other)));
        wanted.split(' ').all(|word| text.contains(word))
    };
    let found = if query.is_empty() {
        near_sources(&source, others)
    } else {
        others.filter(has_words).take(MOST_FOUND).collect()
    };
    let found = found.into_iter().map(|other| (other.slug.as_str(), reference(other))).collect();
    page(&ChoicePage { site: &context.site, source: &source, query, found })
}

pub async fn apply(context: RequestContext, form: CuratorForm, slug: Path<String>) -> WebResult {
    let (fields, refused) = (&form.fields, StatusCode::UNPROCESSABLE_ENTITY);
    if let Some(onward) = to_kept(&context, [&slug, fields.typed("with")]).await? {
        return Ok(onward);
    }
    let mut shown = MergePage::of(&context, &slug, fields.typed("with")).await?;
    (shown.keep, shown.reason) = (fields.typed("keep").to_owned(), fields.typed("reason").trim());
    let [a, b] = shown.sides.each_ref().map(|side| side.source.clone());
    let (kept, dropped) = if shown.keep == a.slug { (a, b) } else { (b, a) };
    if shown.keep != kept.slug {
        shown.fault = Some("Choose the source to keep.");
    } else if shown.reason.is_empty() {
        shown.fault = Some(REASON_WANTED);
    }
    if shown.fault.is_some() || shown.obstacle.is_some() {
        return page_with(refused, &shown);
    }
    let mut edit = context.store.edit(form.change(&format!("{MERGED}{}", shown.reason))).await?;
    let mut is_current = fields.typed("seen") == shown.seen();
    for source in [&kept, &dropped] {
        is_current &= edit.standing::<Source>(&source.slug).await?.as_ref() == Some(source);
    }
    if !is_current {
        shown.fault = Some("Someone has just changed one of these. Look them over again.");
        return page_with(StatusCode::CONFLICT, &shown);
    }
    merge(&mut edit, &dropped, kept.record).await?;
    edit.commit().await?;
    redirect(&context.site.source(&shown.keep))
}
