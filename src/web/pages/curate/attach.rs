//! Attaching a scan or photograph to an evidence record.

use std::io::Read;

use actix_web::ResponseError;
use actix_web::http::StatusCode;
use actix_web::web::Path;
use askama::Template;

use super::upload::{Received, Upload};
use crate::accounts::checksum;
use crate::catalogue::{Evidence, Kind, Reproduction};
use crate::formats::scan::{LARGEST_MIB, Scan, ScanError, without_gps};
use crate::web::http::{
    Curator, FormFields, Queue, RequestContext, Site, WebError, WebResult, page, page_with,
    redirect,
};
use crate::web::widgets::record_form::Editable;

#[derive(Template)]
#[template(path = "curate/attach.html")]
struct AttachPage<'a> {
    site: &'a Site,
    id: &'a str,
    heading: &'a str,
    fields: &'a FormFields,
    /// The name of a field, and what is wrong with it.
    fault: Option<(&'static str, String)>,
    /// What became of the GPS tags of the file that was just attached: `removed` or `kept`.
    gps: &'a str,
}

impl AttachPage<'_> {
    fn fault(&self, name: &str) -> Option<&str> {
        self.fault.as_ref().filter(|(own, _)| *own == name).map(|(_, fault)| fault.as_str())
    }
}

pub async fn show(context: RequestContext, _: Curator, id: Path<String>) -> WebResult {
    let (heading, fields) = (&heading(&context, &id).await?, &FormFields::default());
    let gps = context.parameters.get("gps").unwrap_or_default();
    page(&AttachPage { site: &context.site, id: &id, heading, fields, fault: None, gps })
}

async fn heading(context: &RequestContext, id: &str) -> WebResult<String> {
    Ok(context.find::<Evidence>(id, None).await?.heading(&*context.store.index().await?))
}

pub async fn add(
    context: RequestContext,
    upload: Upload<LARGEST_MIB>,
    id: Path<String>,
) -> WebResult {
    let Upload { form, mut files, too_large, failure } = upload;
    let (site, fields) = (&context.site, &form.fields);
    let heading = &heading(&context, &id).await?;
    let send_back = |status, fault| {
        page_with(
            status,
            &AttachPage { site, id: &id, heading, fields, fault: Some(fault), gps: "" },
        )
    };
    let refuse = |name, fault: String| send_back(StatusCode::UNPROCESSABLE_ENTITY, (name, fault));
    // What was typed comes back if sending it again may work.
    let fail = |failure: WebError| match failure {
        WebError::Full | WebError::Locked => {
            send_back(failure.status_code(), ("file", failure.to_string()))
        }
        _ => Err(failure),
    };
    if let Some(failure) = failure {
        return fail(failure);
    }
    let given = |name| Some(fields.typed(name).trim().to_owned()).filter(|text| !text.is_empty());
    if too_large {
        let fault = format!("A file can have at most {LARGEST_MIB} MiB. Attach a smaller copy.");
        return send_back(StatusCode::PAYLOAD_TOO_LARGE, ("file", fault));
    }
    let Some(file) = files.pop().filter(|_| files.is_empty()) else {
        return refuse("file", "Choose one file.".into());
    };
    let Some(caption) = given("caption") else {
        return refuse("caption", "Say what it shows, and choose the file again.".into());
    };
    let keep_gps = given("keep_gps").is_some();
    let examining = async move || examine(&file, keep_gps);
    let read = context.state.pool.run(Queue::Uploads, examining).await?;
    let Examined { checksum, scan, content, had_gps } = match read.map_err(WebError::internal)? {
        Ok(examined) => examined,
        Err(cause) => return refuse("file", cause.to_string()),
    };
    let saved = async {
        let mut edit = context.store.edit(form.change("Attached a reproduction")).await?;
        let held = edit.get::<Evidence>(&id).await?;
        let mut record = held.ok_or_else(|| WebError::internal("a record has vanished"))?.record;
        let reproduction = Reproduction {
            checksum: checksum.clone(),
            media_type: scan.media_type.to_owned(),
            size: content.len() as u64,
            caption,
            credit: given("credit"),
            rights: given("rights"),
        };
        match record.reproductions.iter_mut().find(|held| held.checksum == checksum) {
            Some(held) => *held = reproduction,
            None => record.reproductions.push(reproduction),
        }
        edit.add_file(&checksum, scan, content).await?;
        edit.save(&record).await?;
        edit.commit().await?;
        if had_gps {
            let outcome = if keep_gps { "kept" } else { "removed" };
            return redirect(&format!("{}/attach?gps={outcome}", site.edit(Kind::Evidence, &id)));
        }
        redirect(&format!("{}#reproductions", site.evidence(&id)))
    };
    saved.await.or_else(fail)
}

/// A file as it will be published.
struct Examined {
    checksum: String,
    scan: Scan,
    content: Vec<u8>,
    had_gps: bool,
}

fn examine(file: &Received, keep_gps: bool) -> std::io::Result<Result<Examined, ScanError>> {
    let mut content = Vec::new();
    file.open()?.read_to_end(&mut content)?;
    Ok(Scan::read(&content).map(|scan| {
        let cleaned = without_gps(&content, scan.media_type);
        let had_gps = cleaned.is_some();
        let content = cleaned.filter(|_| !keep_gps).unwrap_or(content);
        Examined { checksum: checksum(&content), scan, content, had_gps }
    }))
}
