//! Importing files from the browser: dry runs until the curator is content, then the real thing.

mod report;
mod waiting;

use actix_web::http::StatusCode;
use actix_web::web::Data;
use askama::Template;
use tokio::sync::OwnedMutexGuard;

use self::report::ReportPage;
pub use self::waiting::Uploads;
use self::waiting::Waiting;
use super::upload::Upload;
use crate::catalogue::Kind;
use crate::exchange::import::ImportError;
use crate::sorting::Arrange;
use crate::web::http::{Curator, CuratorForm, Queue, RequestContext, Site, WebResult, page_with};

const LARGEST_MIB: u64 = 2048;

#[derive(Template)]
#[template(path = "curate/import.html")]
struct ImportPage<'a> {
    site: &'a Site,
    fault: Option<String>,
    /// Each source's label and slug.
    sources: Vec<(String, String)>,
    chosen: &'a str,
}

/// What the curator asked of a report.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Asked {
    Check,
    Apply,
    /// To apply what the report in hand did not show: new choices, or a later run.
    ApplyUnseen,
}

pub async fn show(context: RequestContext, _: Curator) -> WebResult {
    form(&context, StatusCode::OK, context.parameters.get("source"), None).await
}

pub async fn try_out(
    context: RequestContext,
    upload: Upload<LARGEST_MIB>,
    uploads: Data<Uploads>,
) -> WebResult {
    let source = Some(upload.form.fields.typed("source")).filter(|slug| !slug.is_empty());
    if upload.too_large {
        let fault = format!("An upload can have at most {LARGEST_MIB} MiB. Use `ludarium import`.");
        return form(&context, StatusCode::PAYLOAD_TOO_LARGE, source, Some(fault)).await;
    }
    if let Some(failure) = upload.failure {
        return Err(failure);
    }
    if upload.files.is_empty() {
        let fault = Some("Choose a file.".to_owned());
        return form(&context, StatusCode::UNPROCESSABLE_ENTITY, source, fault).await;
    }
    let new = Waiting::new(&context.store, upload.files, source.map(str::to_owned)).await?;
    let curator = upload.form.curator.name;
    let Some(waiting) = uploads.open(&curator, Some(new)).await else {
        return gone(&context).await;
    };
    run(&context, curator, waiting, None).await
}

pub async fn apply(
    context: RequestContext,
    CuratorForm { curator, fields }: CuratorForm,
    uploads: Data<Uploads>,
) -> WebResult {
    let upload = uploads.open(&curator.name, None).await;
    let Some(mut upload) = upload.filter(|it| it.key == fields.typed("upload")) else {
        return gone(&context).await;
    };
    if upload.is_applied() {
        let notice = "This upload has been applied already, as follows.".to_owned();
        return page_with(
            StatusCode::CONFLICT,
            &ReportPage::new(&context.site, &upload, Some(notice)),
        );
    }
    let is_latest = fields.typed("runs").parse() == Ok(upload.runs);
    let asked = match (fields.typed("do"), upload.choose(&fields)? || !is_latest) {
        ("check", _) => Asked::Check,
        (_, true) => Asked::ApplyUnseen,
        (_, false) => Asked::Apply,
    };
    run(&context, curator.name, upload, Some(asked)).await
}

/// The upload form, with any source chosen whose text the files are.
async fn form(
    context: &RequestContext,
    status: StatusCode,
    chosen: Option<&str>,
    fault: Option<String>,
) -> WebResult {
    let names = context.store.names(Kind::Source).await?.into_iter();
    let mut sources: Vec<_> =
        names.map(|(slug, names)| (names.into_iter().next().unwrap_or_default(), slug)).collect();
    sources.arrange_by(Ord::cmp);
    let chosen = chosen.unwrap_or_default();
    page_with(status, &ImportPage { site: &context.site, fault, sources, chosen })
}

async fn gone(context: &RequestContext) -> WebResult {
    let fault = "That upload is no longer waiting. Check the file again: the report will show what is left to do.";
    form(context, StatusCode::CONFLICT, None, Some(fault.into())).await
}

async fn run(
    context: &RequestContext,
    curator: String,
    mut upload: OwnedMutexGuard<Waiting>,
    asked: Option<Asked>,
) -> WebResult {
    let store = context.store.clone();
    // Merging waits on the database, but between the waits it is heavy work too.
    let job =
        async move || (upload.run(&store, &curator, asked != Some(Asked::Apply)).await, upload);
    let (ran, mut upload) = context.state.pool.run(Queue::Uploads, job).await?;
    let (status, notice) = match (ran, asked) {
        (Err(ImportError::Store(cause)), _) => return Err(cause.into()),
        (Err(ImportError::File { file, cause }), _) => {
            let fault = format!("{file} cannot be imported: {cause}. Nothing was changed.");
            if asked.is_none() {
                let source = upload.source.as_deref();
                return form(context, StatusCode::UNPROCESSABLE_ENTITY, source, Some(fault)).await;
            }
            (StatusCode::UNPROCESSABLE_ENTITY, Some(fault))
        }
        _ if upload.outcome.is_none() => (StatusCode::OK, Some(NO_GAME.to_owned())),
        (_, Some(Asked::ApplyUnseen)) => (StatusCode::OK, Some(UNSEEN.to_owned())),
        (_, Some(Asked::Apply)) if !upload.is_applied() => {
            (StatusCode::OK, Some(EDITED_MEANWHILE.to_owned()))
        }
        _ => (StatusCode::OK, None),
    };
    let report = ReportPage::new(&context.site, &upload, notice);
    let (response, shown) = (page_with(status, &report), report.shown());
    upload.shown = shown;
    response
}

const NO_GAME: &str = "No column names the game. Give the use “Public, as Game” to the one that does, and check again.";
const UNSEEN: &str = "Nothing has been imported yet, because the report has changed. Read it again, and if it is right, apply the import.";
const EDITED_MEANWHILE: &str = "Nothing has been imported yet. A record has been edited since the \
                                check, and the import would replace that edit. Read the list again.";
