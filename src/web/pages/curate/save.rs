//! Saving the form of a game, an evidence record or a source.

use actix_web::http::StatusCode;
use actix_web::web::Path;

use super::conflict::Conflict;
use super::editor::{Editor, Held};
use crate::catalogue::Kind;
use crate::exchange::import::generate_id;
use crate::exchange::merging::share_restriction;
use crate::leaks::{Leak, leaks};
use crate::web::http::{CuratorForm, RequestContext, WebError, WebResult, page_with, redirect};
use crate::web::widgets::record_form::{Editable, FilledForm};

pub async fn create<T: Editable>(context: RequestContext, form: CuratorForm) -> WebResult {
    let mut editor = Editor::on(&context, &T::default(), None).await?;
    let Some(mut record) = editor.take(&form, &T::default())? else { return editor.show() };
    // The id follows from the content, so a form that is sent twice adds one record.
    let content = serde_json::to_string(&record)?;
    record.identify(|name| generate_id(name, &content));
    if editor.warns_of_duplicates(&context, &record, None).await? {
        return page_with(StatusCode::CONFLICT, &editor);
    }
    let reason = Some(editor.reason).filter(|it| !it.trim().is_empty()).unwrap_or("A new record");
    let added = async {
        let mut edit = context.store.edit(form.change(reason)).await?;
        if edit.get::<T>(record.id()).await?.is_none() {
            edit.save(&record).await?;
        }
        edit.commit().await
    };
    match added.await {
        Ok(()) => onward(&context, T::KIND, record.id(), &[]).await,
        Err(failure) => editor.fail(failure.into()),
    }
}

pub async fn update<T: Editable>(
    context: RequestContext,
    form: CuratorForm,
    id: Path<String>,
) -> WebResult {
    let opened = form.fields.typed("revision").parse().map_err(|_| {
        WebError::bad_request("The form does not say which revision it changes. Open it afresh.")
    })?;
    let base = context.find_kept::<T>(&id, Some(opened)).await?;
    let mut editor = Editor::on(&context, &*base, Some(Held::of(&context, &base).await?)).await?;
    let Some(record) = editor.take(&form, &*base)? else { return editor.show() };
    if editor.warns_of_duplicates(&context, &record, Some(&*base)).await? {
        return page_with(StatusCode::CONFLICT, &editor);
    }
    let hidden_before = context.store.hidden_revisions(T::KIND, &id).await?;
    let saved = async {
        let mut edit = context.store.edit(form.change(editor.reason)).await?;
        let newer = edit.get::<T>(&id).await?.filter(|held| held.revision != opened);
        if let Some(newer) = newer.filter(|newer| newer.record != record) {
            return Ok(Some(newer));
        }
        edit.save(&record).await?;
        if T::KIND == Kind::Source {
            share_restriction(&mut edit, &id).await?;
        }
        edit.commit().await.map(|()| None)
    };
    let theirs = match saved.await {
        Ok(Some(theirs)) => theirs,
        Ok(None) => {
            // The edit has lifted a restriction or a coarsening.
            if context.store.hidden_revisions(T::KIND, &id).await?.len() > hidden_before.len() {
                return redirect(&format!("{}/release", context.site.edit(T::KIND, &id)));
            }
            let known = editor.held.map(|held| held.leaks).unwrap_or_default();
            return onward(&context, T::KIND, &id, &known).await;
        }
        Err(failure) => return editor.fail(failure.into()),
    };
    let (conflict, merged) = Conflict::between(&context.store, &base, &record, &theirs).await?;
    editor.filled = FilledForm::of(&merged, &editor.names)?;
    editor.filled.rebase(&merged, &theirs.record)?;
    (editor.held, editor.conflict) = (Some(Held::of(&context, &theirs).await?), Some(conflict));
    page_with(StatusCode::CONFLICT, &editor)
}

/// Goes to a record that has been saved, or back to its form if that has a new warning.
async fn onward(context: &RequestContext, kind: Kind, id: &str, known: &[Leak]) -> WebResult {
    let done = leaks(&context.store, kind, id).await?.iter().all(|leak| known.contains(leak));
    redirect(&if done { context.site.record(kind, id) } else { context.site.edit(kind, id) })
}
