//! Undoing the merge of two sources.

use actix_web::http::StatusCode;
use actix_web::web::Path;
use askama::Template;

use super::super::editor::REASON_WANTED;
use crate::catalogue::{Kind, Revised, Source};
use crate::exchange::merging::unmerge;
use crate::web::http::{
    Curator, CuratorForm, RequestContext, Site, WebError, WebResult, page, page_with, redirect,
};

#[derive(Template)]
#[template(path = "curate/references/unmerge.html")]
struct UnmergePage<'a> {
    site: &'a Site,
    slug: &'a str,
    reference: String,
    kept: Revised<Source>,
    fault: Option<&'static str>,
}

impl<'a> UnmergePage<'a> {
    async fn of(context: &'a RequestContext, slug: &'a str) -> WebResult<Self> {
        let unmerged = || WebError::NotFound(format!("No source “{slug}” is merged into another."));
        let kept = context.store.keeper_of(slug).await?.ok_or_else(unmerged)?;
        let entry = kept.merged.iter().find(|it| it.slug == slug).ok_or_else(unmerged)?;
        Ok(Self {
            site: &context.site,
            slug,
            reference: entry.reference.clone(),
            kept,
            fault: None,
        })
    }
}

pub async fn show(context: RequestContext, _: Curator, slug: Path<String>) -> WebResult {
    page(&UnmergePage::of(&context, &slug).await?)
}

pub async fn apply(context: RequestContext, form: CuratorForm, slug: Path<String>) -> WebResult {
    let (shown, reason) =
        (UnmergePage::of(&context, &slug).await?, form.fields.typed("reason").trim());
    if reason.is_empty() {
        let shown = UnmergePage { fault: Some(REASON_WANTED), ..shown };
        return page_with(StatusCode::UNPROCESSABLE_ENTITY, &shown);
    }
    let mut edit = context.store.edit(form.change(&format!("Undid a merge: {reason}"))).await?;
    unmerge(&mut edit, &slug, &shown.kept.slug).await?;
    edit.commit().await?;
    redirect(&context.site.source(&slug))
}
