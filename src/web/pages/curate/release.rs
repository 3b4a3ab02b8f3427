//! Choosing which earlier revisions return once a restriction or a coarsening has been lifted.

use actix_web::web::Path;
use askama::Template;

use crate::catalogue::Kind;
use crate::store::Logged;
use crate::web::http::{Curator, CuratorForm, RequestContext, Site, WebResult, page, redirect};
use crate::web::widgets::difference::Difference;
use crate::web::widgets::record_form::Editable;

#[derive(Template)]
#[template(path = "curate/release.html")]
struct ReleasePage<'a> {
    site: &'a Site,
    kind: Kind,
    id: &'a str,
    heading: String,
    /// Each hidden revision, with how it differs from the record as it is now.
    revisions: Vec<(Logged, Vec<Difference>)>,
}

pub async fn show<T: Editable>(context: RequestContext, _: Curator, id: Path<String>) -> WebResult {
    let (store, record) = (&context.store, context.find_kept::<T>(&id, None).await?);
    let (index, hidden) = (store.index().await?, store.hidden_revisions(T::KIND, &id).await?);
    let mut revisions = Vec::new();
    for logged in store.log(T::KIND, &id).await? {
        if hidden.contains(&logged.revision) {
            let old = context.find_kept::<T>(&id, Some(logged.revision)).await?;
            let mut changes = Difference::between(&*record, &*old, &index)?;
            // Releasing a revision does not publish these.
            changes.retain(|change| change.field != "private");
            revisions.push((logged, changes));
        }
    }
    let heading = record.heading(&index);
    page(&ReleasePage { site: &context.site, kind: T::KIND, id: &id, heading, revisions })
}

pub async fn apply<T: Editable>(
    context: RequestContext,
    form: CuratorForm,
    id: Path<String>,
) -> WebResult {
    context.find_kept::<T>(&id, None).await?;
    // "All" names the revisions that the page showed, and none that have been hidden since.
    let field = if form.fields.typed("do") == "all" { "shown" } else { "release" };
    let chosen = form.fields.pairs().filter(|(name, _)| *name == field);
    let chosen: Vec<_> = chosen.filter_map(|(_, revision)| revision.parse().ok()).collect();
    let mut edit = context.store.edit(form.change("")).await?;
    edit.release(T::KIND, &id, &chosen).await?;
    edit.commit().await?;
    redirect(&context.site.history(T::KIND, &id))
}
