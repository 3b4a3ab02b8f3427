//! Withdrawing a record, reinstating it, and restoring one of its revisions.

use actix_web::HttpRequest;
use actix_web::http::StatusCode;
use actix_web::web::Path;
use askama::Template;

use super::dependents::Dependents;
use super::editor::REASON_WANTED;
use crate::catalogue::{Kind, Revised};
use crate::web::http::{
    Curator, CuratorForm, RequestContext, Site, WebError, WebResult, page, page_with, redirect,
};
use crate::web::widgets::difference::Difference;
use crate::web::widgets::record_form::Editable;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum RecordAction {
    Withdraw,
    Reinstate,
    Restore(u32),
}

/// The page that says what an action will do, and asks why.
#[derive(Template)]
#[template(path = "curate/withdraw.html")]
struct Confirmation<'a> {
    site: &'a Site,
    action: RecordAction,
    kind: Kind,
    id: &'a str,
    heading: String,
    /// The revision that the curator was shown.
    latest: u32,
    dependents: Dependents,
    changes: Vec<Difference>,
    /// The accounts and notices of the revision to restore that have been removed since.
    removed_statements: Vec<Difference>,
    /// Whether restoring would publish a revision that the public cannot read.
    publishes: bool,
    reason: &'a str,
    fault: Option<&'static str>,
}

impl<'a> Confirmation<'a> {
    async fn of<T: Editable>(
        context: &'a RequestContext,
        id: &'a str,
        action: RecordAction,
    ) -> WebResult<Self> {
        let (store, record) = (&context.store, context.find_kept::<T>(id, None).await?);
        let (index, mut changes) = (store.index().await?, Vec::new());
        let (mut dependents, mut removed_statements, mut publishes) = Default::default();
        match action {
            RecordAction::Withdraw => dependents = Dependents::of(context, T::KIND, id).await?,
            RecordAction::Reinstate => {}
            RecordAction::Restore(revision) => {
                let old = restored(context, &record, revision, false).await?;
                let whole = restored(context, &record, revision, true).await?;
                changes = Difference::between(&*record, &old, &index)?;
                removed_statements = Difference::between(&old, &whole, &index)?;
                publishes = store.hidden_revisions(T::KIND, id).await?.contains(&revision);
            }
        }
        Ok(Self {
            site: &context.site,
            action,
            kind: T::KIND,
            id,
            heading: record.heading(&index),
            latest: record.revision,
            dependents,
            changes,
            removed_statements,
            publishes,
            reason: "",
            fault: None,
        })
    }

    fn verb(&self) -> &'static str {
        match self.action {
            RecordAction::Withdraw => "withdraw",
            RecordAction::Reinstate => "reinstate",
            RecordAction::Restore(_) => "restore",
        }
    }
}

impl RecordAction {
    /// The one that the path ends with.
    fn of(request: &HttpRequest, revision: &str) -> WebResult<Self> {
        let unsaid = "Say which revision to restore: pick one in the record’s history.";
        match request.match_pattern().unwrap_or_default().rsplit('/').next() {
            Some("withdraw") => Ok(Self::Withdraw),
            Some("reinstate") => Ok(Self::Reinstate),
            _ => revision.parse().map(Self::Restore).map_err(|_| WebError::bad_request(unsaid)),
        }
    }
}

async fn restored<T: Editable>(
    context: &RequestContext,
    held: &Revised<T>,
    revision: u32,
    with_statements: bool,
) -> WebResult<T> {
    let restored = context.store.restored(&held.record, revision, with_statements).await?;
    let (id, revision) = (held.id().to_owned(), Some(revision));
    restored.map(|old: T| old.restored_over(held)).ok_or(WebError::NoRecord {
        kind: T::KIND,
        id,
        revision,
    })
}

pub async fn confirm<T: Editable>(
    context: RequestContext,
    request: HttpRequest,
    _: Curator,
    id: Path<String>,
) -> WebResult {
    let action = RecordAction::of(&request, context.parameters.typed("revision"))?;
    page(&Confirmation::of::<T>(&context, &id, action).await?)
}

pub async fn apply<T: Editable>(
    context: RequestContext,
    request: HttpRequest,
    form: CuratorForm,
    id: Path<String>,
) -> WebResult {
    let (context, id) = (&context, id.as_str());
    let action = RecordAction::of(&request, form.fields.typed("revision"))?;
    let reason = form.fields.typed("reason").trim();
    let refuse = async |status, fault| {
        let page = Confirmation::of::<T>(context, id, action).await?;
        page_with(status, &Confirmation { reason, fault: Some(fault), ..page })
    };
    let current = context.find_kept::<T>(id, None).await?;
    if reason.is_empty() {
        return refuse(StatusCode::UNPROCESSABLE_ENTITY, REASON_WANTED).await;
    }
    if let RecordAction::Restore(revision) = action {
        let with_statements = !form.fields.typed("statements").is_empty();
        let old = restored(context, &current, revision, with_statements).await?;
        let change = form.change(&format!("Restored revision {revision}: {reason}"));
        let mut edit = context.store.edit(change).await?;
        let seen = form.fields.typed("latest").parse().ok();
        let held = edit.get::<T>(id).await?.filter(|held| held.record != old);
        if held.is_some_and(|held| Some(held.revision) != seen) {
            drop(edit);
            let fault = "Someone has just changed this record. Look over the changes again.";
            return refuse(StatusCode::CONFLICT, fault).await;
        }
        edit.save(&old).await?;
        edit.commit().await?;
    } else {
        let mut edit = context.store.edit(form.change(reason)).await?;
        edit.set_withdrawn::<T>(id, action == RecordAction::Withdraw).await?;
        edit.commit().await?;
    }
    redirect(&context.site.history(T::KIND, id))
}
