//! The page that says what an import would do, or did, and takes the curator's choices.

use askama::Template;

use super::waiting::Waiting;
use crate::catalogue::Kind;
use crate::exchange::import::{Addition, Counts, CuratorEdit, Outcome, Report};
use crate::formats::import::ColumnUse;
use crate::sorting::Arrange;
use crate::web::http::Site;
use crate::words::capitalised;

const MOST_LISTED: usize = 200;

#[derive(Template)]
#[template(path = "curate/report.html")]
pub struct ReportPage<'a> {
    site: &'a Site,
    upload: &'a Waiting,
    /// Absent if the files cannot be imported as their columns are now used.
    outcome: Option<&'a Outcome>,
    /// Why nothing was imported, or what must be chosen first.
    notice: Option<String>,
    columns: Vec<Select>,
    additions: [NewNames<'a>; 2],
    edits: Option<Select>,
}

/// A choice among a few values.
struct Select {
    name: String,
    label: String,
    hint: String,
    /// Each value with its label.
    options: Vec<(String, String)>,
    chosen: String,
}

/// The games, or the sources, that the archive does not have under the files' names for them.
struct NewNames<'a> {
    kind: Kind,
    /// Those with near matches to pick from.
    doubtful: Vec<Select>,
    others: Vec<&'a Addition>,
}

impl<'a> ReportPage<'a> {
    pub fn new(site: &'a Site, upload: &'a Waiting, notice: Option<String>) -> Self {
        let outcome = upload.outcome.as_ref();
        let is_open = !upload.is_applied();
        let columns = upload.options.columns.iter().filter(|_| is_open).map(|column| Select {
            name: format!("column.{}", column.heading),
            label: column.heading.clone(),
            hint: column.samples.join(" · "),
            options: uses(),
            chosen: upload.use_of(column).to_string(),
        });
        let (games, sources) =
            outcome.map_or((&[][..], &[][..]), |it| (&it.new_games, &it.new_sources));
        let keeps_all = upload.options.keep_edits;
        let replaces = outcome.is_some_and(|outcome| !outcome.replaced_edits.is_empty());
        let edits = (is_open && (replaces || keeps_all)).then(|| Select {
            name: "edits".into(),
            label: "Where the file has a new value for what a curator has edited".into(),
            hint: String::new(),
            options: vec![
                ("replace".into(), "Take the file’s value".into()),
                ("keep".into(), "Keep the curator’s value".into()),
            ],
            chosen: if keeps_all { "keep" } else { "replace" }.into(),
        });
        let additions = [(Kind::Game, games), (Kind::Source, sources)];
        let additions = additions.map(|(kind, all)| NewNames::new(kind, all, is_open));
        Self { site, upload, outcome, notice, columns: columns.collect(), additions, edits }
    }

    /// Each control's name, and the value that it shows.
    pub fn shown(&self) -> Vec<(String, String)> {
        let picks = self.additions.iter().flat_map(|names| &names.doubtful);
        let controls = self.columns.iter().chain(picks).chain(&self.edits);
        controls.map(|select| (select.name.clone(), select.chosen.clone())).collect()
    }

    fn is_done(&self) -> bool {
        self.upload.is_applied()
    }

    fn heading(&self) -> &'static str {
        if self.is_done() { "Imported" } else { "What the import would do" }
    }

    fn counts(&self) -> Vec<(&'static str, Counts)> {
        let Some(Outcome { report, .. }) = self.outcome else { return Vec::new() };
        let Report { evidence, games, sources, rulesets, .. } = *report;
        vec![("Evidence", evidence), ("Games", games), ("Sources", sources), ("Rulesets", rulesets)]
    }

    fn has_problems(&self) -> bool {
        self.outcome.is_some_and(|outcome| !outcome.report.problems.is_empty())
    }

    fn changes_something(&self) -> bool {
        self.counts().iter().any(|(_, counts)| counts.added + counts.changed > 0)
    }

    /// Each list of curators' edits that is not empty, with its id and heading.
    fn edit_lists(&self) -> Vec<(&'static str, &'static str, &[CuratorEdit])> {
        let Some(outcome) = self.outcome else { return Vec::new() };
        let replaced = if self.is_done() {
            "Edits that were replaced"
        } else {
            "Edits that would be replaced"
        };
        let lists = [
            ("replaced", replaced, &outcome.replaced_edits[..]),
            (
                "kept",
                "Edits that are kept",
                &outcome.kept_edits[..outcome.kept_edits.len().min(MOST_LISTED)],
            ),
        ];
        lists.into_iter().filter(|(.., edits)| !edits.is_empty()).collect()
    }

    fn link(&self, kind: &Kind, id: &str) -> Option<String> {
        (*kind != Kind::Ruleset).then(|| self.site.record(*kind, id))
    }
}

impl<'a> NewNames<'a> {
    fn new(kind: Kind, all: &'a [Addition], is_open: bool) -> Self {
        let (mut doubtful, mut others) = (Vec::new(), Vec::new());
        for new in all {
            if !is_open || !new.is_optional || new.near.is_empty() || doubtful.len() == MOST_LISTED
            {
                others.push(new);
                continue;
            }
            let near = new.near.iter().map(|near| (near.id.clone(), format!("Use {}", near.name)));
            doubtful.push(Select {
                name: format!("{}.{}", kind.name(), new.name),
                label: new.name.clone(),
                hint: new.likeness(),
                options: [(String::new(), format!("Add it as a new {}", kind.name()))]
                    .into_iter()
                    .chain(near)
                    .collect(),
                chosen: if new.added { String::new() } else { new.id.clone() },
            });
        }
        Self { kind, doubtful, others }
    }
}

/// Each use of a column, with its label.
fn uses() -> Vec<(String, String)> {
    let label = |used| match used {
        ColumnUse::Field(column) => {
            format!("Public, as {}", capitalised(&column.name().replace('_', " ")))
        }
        ColumnUse::Public => "Public, under its heading".to_owned(),
        ColumnUse::Private => "Curators only".to_owned(),
        ColumnUse::Skip => "Left out".to_owned(),
    };
    let mut all: Vec<_> = ColumnUse::all().collect();
    all.arrange_by_key(|used| matches!(used, ColumnUse::Field(_)));
    all.into_iter().map(|used| (used.to_string(), label(used))).collect()
}
