//! Leading a URL that names a merged source to the source that was kept.
//!
//! The redirects are temporary ones, since a merge can be undone.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::web::Path;
use actix_web::{FromRequest, HttpRequest, HttpResponse};

use super::http::{Parameters, RequestContext, WebResult, redirect};
use crate::catalogue::{Facet, Kind};

type Response = actix_web::Result<ServiceResponse>;

/// For a source's page and its citation. Only a source that is not found is looked into.
pub async fn record(request: ServiceRequest, next: Next<BoxBody>) -> Response {
    let response = next.call(request).await?;
    if !matches!(response.status().as_u16(), 404 | 410) {
        return Ok(response);
    }
    let onward = to_kept(response.request()).await.transpose();
    Ok(match onward {
        Some(onward) => response.into_response(onward.unwrap_or_else(HttpResponse::from_error)),
        None => response,
    })
}

/// For the pages and files that take the filter `source`.
pub async fn filter(request: ServiceRequest, next: Next<BoxBody>) -> Response {
    let onward = to_filter(request.request()).await;
    answer(onward, request, next).await
}

/// For a source's forms. A merged source changes only by the undoing of its merge.
pub async fn form(request: ServiceRequest, next: Next<BoxBody>) -> Response {
    let onward = to_undoing(request.request()).await;
    answer(onward, request, next).await
}

async fn answer(
    onward: WebResult<Option<HttpResponse>>,
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Response {
    match onward.transpose() {
        Some(onward) => Ok(request.into_response(onward.unwrap_or_else(HttpResponse::from_error))),
        None => next.call(request).await,
    }
}

/// The slug in the path, and that of the source which stands for it.
async fn named(request: &HttpRequest) -> WebResult<Option<(RequestContext, String, String)>> {
    let context = RequestContext::extract(request).await?;
    let Ok(slug) = Path::<String>::extract(request).await else { return Ok(None) };
    let kept = context.store.keeper_of(&slug).await?;
    Ok(kept.map(|kept| (context, slug.into_inner(), kept.record.slug)))
}

async fn to_kept(request: &HttpRequest) -> WebResult<Option<HttpResponse>> {
    let Some((context, _, kept)) = named(request).await? else { return Ok(None) };
    // The kept source's revision of that number is another text.
    if context.revision()?.is_some() {
        return Ok(None);
    }
    let is_citation = request.match_pattern().is_some_and(|it| it.ends_with("/cite"));
    let link = context.site.source(&kept) + if is_citation { "/cite" } else { "" };
    let link = if context.wants_json { context.site.api(&link) } else { link };
    redirect(&context.parameters.link(&link)).map(Some)
}

async fn to_undoing(request: &HttpRequest) -> WebResult<Option<HttpResponse>> {
    let merged = named(request).await?.filter(|(context, ..)| context.site.curator.is_some());
    let link =
        |(context, slug, _): (RequestContext, String, _)| context.site.edit(Kind::Source, &slug);
    merged.map(|it| redirect(&format!("{}/unmerge", link(it)))).transpose()
}

async fn to_filter(request: &HttpRequest) -> WebResult<Option<HttpResponse>> {
    let facet = Facet::Source.parameter();
    if !request.query_string().contains(facet) {
        return Ok(None);
    }
    let context = RequestContext::extract(request).await?;
    let (mut parameters, mut is_changed) = (Parameters::default(), false);
    for (name, value) in context.parameters.pairs() {
        let kept = if name == facet { context.store.keeper_of(value).await? } else { None };
        is_changed |= kept.is_some();
        parameters = parameters.and(name, kept.as_ref().map_or(value, |kept| &kept.slug));
    }
    is_changed.then(|| redirect(&context.site.page(request.path(), &parameters))).transpose()
}
