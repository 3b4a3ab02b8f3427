//! The page on which a draft is edited, beside its faults and its audit.

use actix_web::http::StatusCode;
use askama::Template;

use super::{TRIALS, start};
use crate::catalogue::{Evidence, Game, Revised};
use crate::draft::form::{Form, Input, rows_by_line};
use crate::draft::publish::objections;
use crate::draft::{Draft, LONGEST_PACKED, Review, pack};
use crate::drawing;
use crate::rules::{Fault, LARGEST_FILE, Ruleset};
use crate::web::http::{Parameters, RequestContext, Site, WebResult, page_with};
use crate::web::widgets::game::{Heading, Setup};
use crate::words::{capitalised, counted};

/// How many kinds of fall a finding of the audit pictures.
const KINDS_SHOWN: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DraftView {
    Form,
    Toml,
}

impl DraftView {
    pub fn named(name: &str) -> Self {
        if name == "toml" { Self::Toml } else { Self::Form }
    }
}

#[derive(Template)]
#[template(path = "workbench/bench.html")]
pub struct Bench<'a> {
    site: &'a Site,
    entry: Revised<Game>,
    pub text: String,
    packed: String,
    /// Absent when the draft is shown as TOML, as it must be if it is not well formed.
    form: Option<Form>,
    pub review: Review,
    /// The line at which each of the form's rows begins.
    rows: Vec<(usize, Option<String>)>,
    /// What would stop it from being published, or from being seen then, though it can be played.
    objections: Vec<String>,
    evidence: Vec<String>,
    setup: Option<Setup>,
    /// Where a rule's words and what it sets differ.
    pub warnings: String,
    /// The warnings that the curator is being asked about publishing.
    pub warned: String,
    /// Why it was not published.
    refused: Option<String>,
    /// What a curator has typed under Publish. It travels in the address with the draft.
    publishing: Parameters,
    /// The ruleset and revision that the curator is being asked about replacing.
    replaces: String,
}

impl<'a> Bench<'a> {
    pub async fn new(
        context: &'a RequestContext,
        entry: Revised<Game>,
        text: String,
        view: DraftView,
    ) -> WebResult<Self> {
        let reviewed = context.calculate(move |_| {
            let as_form = view == DraftView::Form && text.len() <= LARGEST_FILE;
            let form =
                as_form.then(|| text.parse::<Draft>().ok()).flatten().map(|it| Form::of(&it));
            let rows = if form.is_some() { rows_by_line(&text) } else { Vec::new() };
            let review = Review::of(&text);
            (pack(&text), form, rows, review.warnings(), review, text)
        });
        let (packed, form, rows, warnings, review, text) = reviewed.await?;
        let warnings =
            warnings.iter().map(|it| capitalised(it) + ".").collect::<Vec<_>>().join(" ");
        let (mut against, mut setup) = (Vec::new(), None);
        if let Some(game) = &review.sound {
            against = objections(&context.store, &entry, game.ruleset()).await?;
            against.extend(restrictions(context, &entry, game.ruleset()).await?);
            if packed.len() <= LONGEST_PACKED {
                let draft = Parameters::default().and("draft", &packed);
                setup = Some(Setup::of(context, entry.clone(), &draft).await?);
            }
        }
        Ok(Self {
            site: &context.site,
            evidence: start::evidence(&context.store, &entry).await?,
            entry,
            text,
            packed,
            form,
            review,
            rows,
            objections: against,
            setup,
            warnings,
            warned: String::new(),
            refused: None,
            publishing: Parameters::default(),
            replaces: String::new(),
        })
    }

    pub fn replacing(self, name: &str, revision: u32) -> Self {
        Self { replaces: format!("{name} {revision}"), ..self }
    }

    /// Keeps what is typed under Publish, of all that a form or an address has sent.
    pub fn keeping<'b>(self, sent: impl Iterator<Item = (&'b str, &'b str)>) -> Self {
        let is_typed = |(name, value): &(&str, &str)| match *name {
            "name" => *value != self.usual_name(),
            "reason" | "first" => !value.is_empty(),
            _ => false,
        };
        Self { publishing: sent.filter(is_typed).collect(), ..self }
    }

    pub fn refuse(self, why: String) -> WebResult {
        page_with(StatusCode::UNPROCESSABLE_ENTITY, &Self { refused: Some(why), ..self })
    }

    /// Whether the draft can travel in an address.
    fn fits(&self) -> bool {
        self.packed.len() <= LONGEST_PACKED && self.text.len() <= LARGEST_FILE
    }

    /// The address of this page, if all that it holds can travel in one.
    pub fn link(&self) -> Option<String> {
        let view = self.form.is_none().then_some(("view", "toml"));
        let all = [("draft", &*self.packed)].into_iter().chain(view).chain(self.publishing.pairs());
        let path = self.site.game_page(&self.entry.slug, "workbench");
        let link = all.collect::<Parameters>().link(&path);
        (self.fits() && link.len() <= Parameters::LONGEST).then_some(link)
    }

    /// Whether the draft is ready for one of the game's pages.
    fn offers(&self, page: &str) -> bool {
        self.setup.as_ref().is_some_and(|setup| match page {
            "throws" => setup.has_throws() && !setup.is_prose(),
            _ => setup.game().is_playable(),
        })
    }

    /// The address at which the draft is tried, if that page is one of the trials and is offered.
    pub fn trial(&self, page: &str) -> Option<String> {
        let is_offered = TRIALS.iter().any(|(trial, _)| *trial == page) && self.offers(page);
        self.setup.as_ref().filter(|_| is_offered).map(|setup| setup.link(page))
    }

    fn excerpt(&self, fault: &Fault) -> String {
        let line = self.text.lines().nth(fault.line.saturating_sub(1)).filter(|_| fault.line > 1);
        line.unwrap_or_default().trim().chars().take(100).collect()
    }

    /// The row of the form that a fault is in.
    fn row_of(&self, fault: &Fault) -> Option<&str> {
        self.rows.iter().rev().find(|(line, _)| *line <= fault.line)?.1.as_deref()
    }

    /// The heading of the list that a row is in.
    fn list_of(&self, row: &str) -> &str {
        let mut lists = self.form.iter().flat_map(Form::lists);
        lists.find(|(list, ..)| row.starts_with(list)).map_or("", |(_, title, ..)| title)
    }

    fn verdict(&self) -> String {
        match self.review.faults.len() {
            0 => "No faults".to_owned(),
            faults => counted(faults, "fault"),
        }
    }

    /// The name to publish under. One that would replace a ruleset is never filled in unasked.
    fn usual_name(&self) -> &str {
        if self.entry.rulesets.is_empty() { &self.entry.slug } else { "" }
    }

    fn faults_in(&self, row: &str) -> Vec<&Fault> {
        self.review.faults.iter().filter(|fault| self.row_of(fault) == Some(row)).collect()
    }
}

/// Warns a curator of each citation that would keep a public game's ruleset from the public.
async fn restrictions(
    context: &RequestContext,
    entry: &Game,
    ruleset: &Ruleset,
) -> WebResult<Vec<String>> {
    if context.site.curator.is_none() || entry.restricted {
        return Ok(Vec::new());
    }
    let mut cited = context.store.get_each::<Evidence>(ruleset.evidence()).await?;
    let public = context.store.for_public().get_each::<Evidence>(ruleset.evidence()).await?;
    cited.retain(|record| public.iter().all(|shown| shown.id != record.id));
    let warning = "is restricted. Once these rules are published, only curators can see or play \
        them, in any revision.";
    Ok(cited.iter().map(|record| format!("“{}” {warning}", record.id)).collect())
}
