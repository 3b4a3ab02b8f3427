//! The page on which games, evidence and sources are added and changed.

use actix_web::ResponseError;
use actix_web::http::StatusCode;
use actix_web::web::Path;
use askama::Template;

use super::conflict::Conflict;
use super::duplicates::Duplicate;
use super::leaks::LeakWarning;
use crate::catalogue::{Kind, Revised};
use crate::leaks::{Leak, leaks};
use crate::web::http::{
    Curator, CuratorForm, RequestContext, Site, WebError, WebResult, page, page_with,
};
use crate::web::widgets::record_form::{Editable, FilledForm, FormView, Names};

pub const REASON_WANTED: &str = "Say why, in a few words. The record’s history will show it.";

#[derive(Template)]
#[template(path = "curate/editor.html")]
pub(super) struct Editor<'a> {
    site: &'a Site,
    kind: Kind,
    /// The record that is being changed. A new one has none.
    pub held: Option<Held>,
    pub filled: FilledForm,
    pub names: Names,
    pub reason: &'a str,
    reason_fault: Option<&'static str>,
    refusal: Option<String>,
    pub conflict: Option<Conflict>,
    duplicates: Vec<Duplicate>,
    /// The ids of the records that the curator has been warned of, which the form carries along.
    distinct_from: Vec<String>,
}

pub(super) struct Held {
    id: String,
    heading: String,
    /// The revision that the form was opened on.
    revision: u32,
    pub leaks: Vec<Leak>,
}

impl Held {
    pub async fn of<T: Editable>(context: &RequestContext, record: &Revised<T>) -> WebResult<Self> {
        Ok(Self {
            id: record.id().to_owned(),
            heading: record.heading(&*context.store.index().await?),
            revision: record.revision,
            leaks: leaks(&context.store, T::KIND, record.id()).await?,
        })
    }
}

impl<'a> Editor<'a> {
    pub async fn on<T: Editable>(
        context: &'a RequestContext,
        record: &T,
        held: Option<Held>,
    ) -> WebResult<Self> {
        let names = Names::for_form(T::FORM, &context.store).await?;
        Ok(Self {
            site: &context.site,
            kind: T::KIND,
            held,
            filled: FilledForm::of(record, &names)?,
            names,
            reason: "",
            reason_fault: None,
            refusal: None,
            conflict: None,
            duplicates: Vec::new(),
            distinct_from: Vec::new(),
        })
    }

    fn form(&self) -> FormView<'_> {
        FormView { filled: &self.filled, names: &self.names }
    }

    fn action(&self) -> String {
        match &self.held {
            Some(held) => self.site.edit(self.kind, &held.id),
            None => format!("{}/curate/new/{}", self.site.base, self.kind.name()),
        }
    }

    fn leak_warning(&self) -> LeakWarning<'_> {
        LeakWarning { site: self.site, leaks: self.held.as_ref().map_or(&[], |held| &held.leaks) }
    }

    /// Whether to stop and show records like this one, of which the curator has not been told yet.
    pub async fn warns_of_duplicates<T: Editable>(
        &mut self,
        context: &RequestContext,
        record: &T,
        before: Option<&T>,
    ) -> WebResult<bool> {
        self.duplicates = Duplicate::all_of(context, record, before).await?;
        self.duplicates.retain(|duplicate| !self.distinct_from.contains(&duplicate.id));
        self.distinct_from.extend(self.duplicates.iter().map(|duplicate| duplicate.id.clone()));
        Ok(!self.duplicates.is_empty())
    }

    /// Takes in what was sent, and gives the record if it is to be saved.
    pub fn take<T: Editable>(&mut self, form: &'a CuratorForm, base: &T) -> WebResult<Option<T>> {
        let order = form.fields.typed("do");
        self.reason = form.fields.typed("reason");
        let told = form.fields.pairs().filter(|(name, _)| *name == "distinct_from");
        self.distinct_from = told.map(|(_, id)| id.to_owned()).collect();
        self.filled = FilledForm::sent(&form.fields, base, &self.names)?;
        self.filled.rearrange(order);
        let record = self.filled.read(base, &self.names, &form.curator.name)?;
        match order {
            "" if self.held.is_some() && self.reason.trim().is_empty() => {
                self.reason_fault = Some(REASON_WANTED);
            }
            "" => return Ok(record),
            "check" => {}
            _ => self.filled.excuse(),
        }
        Ok(None)
    }

    pub fn show(&self) -> WebResult {
        let faulty = self.filled.has_faults() || self.reason_fault.is_some();
        let status = if faulty { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
        page_with(status, self)
    }

    /// Gives the form back, with all that was typed, when the archive cannot be written to.
    pub fn fail(mut self, failure: WebError) -> WebResult {
        failure.log();
        self.refusal = Some(failure.to_string());
        page_with(failure.status_code(), &self)
    }
}

pub async fn blank<T: Editable>(context: RequestContext, _: Curator) -> WebResult {
    let begun = T::begin(&context.parameters);
    let mut editor = Editor::on(&context, &begun, None).await?;
    editor.filled.rebase(&begun, &T::default())?;
    page(&editor)
}

pub async fn open<T: Editable>(context: RequestContext, _: Curator, id: Path<String>) -> WebResult {
    let record = context.find_kept::<T>(&id, None).await?;
    page(&Editor::on(&context, &*record, Some(Held::of(&context, &record).await?)).await?)
}
