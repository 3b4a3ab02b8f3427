//! The form for the archive's name, keeper, contact and terms of reuse.

use actix_web::http::StatusCode;
use askama::Template;

use crate::catalogue::Identity;
use crate::web::http::{
    Curator, CuratorForm, RequestContext, Site, WebResult, page, page_with, redirect,
};

#[derive(Template)]
#[template(path = "curate/identity.html")]
struct IdentityPage<'a> {
    site: &'a Site,
    identity: &'a Identity,
    /// The values that the form began from, as JSON.
    held: String,
    /// The field that is wrong, and why.
    fault: Option<(&'static str, String)>,
    /// What another curator has since saved in the fields that this one has changed too.
    theirs: Vec<String>,
}

impl IdentityPage<'_> {
    fn fault(&self, field: &str) -> Option<&str> {
        self.fault.as_ref().filter(|(name, _)| *name == field).map(|(_, why)| why.as_str())
    }
}

/// What was typed, with the stored value of each field that was left as it was shown. Beside it,
/// the stored values that it would replace unseen.
fn merged(typed: Identity, shown: Identity, stored: &Identity) -> (Identity, Vec<String>) {
    let fields = |it: Identity| [Some(it.name), it.keeper, it.contact, it.terms];
    let (mut all, mut theirs) = (fields(typed), Vec::new());
    for ((own, shown), stored) in all.iter_mut().zip(fields(shown)).zip(fields(stored.clone())) {
        if *own == shown {
            *own = stored;
        } else if stored != shown && stored != *own {
            theirs.push(stored.unwrap_or_else(|| "(left blank)".to_owned()));
        }
    }
    let [name, keeper, contact, terms] = all;
    (Identity { name: name.unwrap_or_default(), keeper, contact, terms }, theirs)
}

pub async fn show(context: RequestContext, _: Curator) -> WebResult {
    let identity = &context.store.identity().await?;
    let (site, held) = (&context.site, serde_json::to_string(identity)?);
    page(&IdentityPage { site, identity, held, fault: None, theirs: Vec::new() })
}

pub async fn save(context: RequestContext, form: CuratorForm) -> WebResult {
    let line = |name| form.fields.typed(name).split_whitespace().collect::<Vec<_>>().join(" ");
    let given = |text: String| Some(text).filter(|text| !text.is_empty());
    let typed = Identity {
        name: line("name"),
        keeper: given(line("keeper")),
        contact: given(line("contact")),
        terms: given(form.fields.typed("terms").trim().to_owned()),
    };
    let mut edit = context.store.edit(form.change("")).await?;
    let stored = &context.store.identity().await?;
    let held = serde_json::to_string(stored)?;
    let shown = serde_json::from_str(form.fields.typed("held")).unwrap_or_default();
    let (identity, theirs) = merged(typed, shown, stored);
    let identity = &identity;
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
