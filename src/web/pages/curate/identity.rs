//! The form for the archive's name, keeper, contact and terms of reuse.

use actix_web::http::StatusCode;
use askama::Template;

use crate::accounts::checksum;
use crate::catalogue::Identity;
use crate::web::http::{
    Curator, CuratorForm, RequestContext, Site, WebResult, page, page_with, redirect,
};

#[derive(Template)]
#[template(path = "curate/identity.html")]
struct IdentityPage<'a> {
    site: &'a Site,
    identity: &'a Identity,
    /// A digest of the values that the form began from.
    held: String,
    /// The field that is wrong, and why.
    fault: Option<(&'static str, String)>,
    /// What another curator has saved since the form was opened.
    theirs: Vec<&'a String>,
}

impl IdentityPage<'_> {
    fn fault(&self, field: &str) -> Option<&str> {
        self.fault.as_ref().filter(|(name, _)| *name == field).map(|(_, why)| why.as_str())
    }
}

fn digest(identity: &Identity) -> WebResult<String> {
    Ok(checksum(serde_json::to_string(identity)?))
}

pub async fn show(context: RequestContext, _: Curator) -> WebResult {
    let identity = &context.store.identity().await?;
    let (site, held) = (&context.site, digest(identity)?);
    page(&IdentityPage { site, identity, held, fault: None, theirs: Vec::new() })
}

pub async fn save(context: RequestContext, form: CuratorForm) -> WebResult {
    let line = |name| form.fields.typed(name).split_whitespace().collect::<Vec<_>>().join(" ");
    let given = |text: String| Some(text).filter(|text| !text.is_empty());
    let identity = &Identity {
        name: line("name"),
        keeper: given(line("keeper")),
        contact: given(line("contact")),
        terms: given(form.fields.typed("terms").trim().to_owned()),
    };
    let mut edit = context.store.edit(form.change("")).await?;
    let stored = &context.store.identity().await?;
    let held = digest(stored)?;
    let mut theirs = Vec::new();
    if held != form.fields.typed("held") && stored != identity {
        theirs.push(&stored.name);
        theirs.extend([&stored.keeper, &stored.contact, &stored.terms].into_iter().flatten());
    }
    let fault = identity.fault();
    if fault.is_some() || !theirs.is_empty() {
        let status =
            if theirs.is_empty() { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::CONFLICT };
        return page_with(
            status,
            &IdentityPage { site: &context.site, identity, held, fault, theirs },
        );
    }
    edit.set_identity(identity).await?;
    edit.commit().await?;
    context.state.identity.refresh(&context.store).await?;
    redirect(&format!("{}/about", context.site.base))
}
