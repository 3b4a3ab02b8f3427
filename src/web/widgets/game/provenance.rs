//! Who made a reconstruction, who has checked it, and where its rules' pages can be read.

use std::collections::BTreeMap;

use crate::catalogue::{Check, Evidence, Kind, MarkedPage, PageRange, Source, USUAL_NAME};
use crate::formats::citation::{Credit, person};
use crate::reconstruction::Reconstruction;
use crate::rules::Citation;
use crate::sorting::Arrange;
use crate::store::{Logged, Origin, Store, StoreError};
use crate::web::http::Site;

#[derive(Debug, Default)]
pub struct Provenance {
    pub(crate) credit: Credit,
    /// Of the revision in use.
    pub(crate) checks: Vec<Check>,
    /// By the id of each evidence record that the rules cite.
    passages: BTreeMap<String, Passage>,
    /// The author and year of each source of those records.
    pub(crate) sources: Vec<String>,
}

/// Where an evidence record's pages can be read.
#[derive(Debug)]
struct Passage {
    /// The pages whose words the record holds.
    held: Vec<String>,
    /// Its sources, each with the pages that it cites.
    sources: Vec<(Source, Vec<PageRange>)>,
}

/// Where a rule's page reference leads.
#[derive(Debug)]
pub struct PageLink {
    pub address: String,
    pub title: String,
    pub is_elsewhere: bool,
}

impl Provenance {
    pub async fn of(store: &Store, reconstruction: &Reconstruction) -> Result<Self, StoreError> {
        let Reconstruction { ruleset: name, revision, game, .. } = reconstruction;
        let evidence = store.get_each::<Evidence>(game.ruleset().evidence()).await?;
        let slugs = evidence.iter().flat_map(|record| &record.sources).map(|it| &it.source);
        let sources = store.get_each::<Source>(slugs).await?;
        let passage = |record: &Evidence| {
            let cited = record.sources.iter().filter_map(|cited| {
                let source = sources.iter().find(|source| source.slug == cited.source)?;
                Some((source.record.clone(), PageRange::all_in(cited.pages.as_deref()?)))
            });
            let pages = MarkedPage::all_in(&record.content).into_iter();
            let held = pages.filter_map(|page| page.label).collect();
            (record.id.clone(), Passage { held, sources: cited.collect() })
        };
        let passages = evidence.iter().map(|record| passage(record)).collect();
        let mut sources: Vec<_> = sources.iter().map(|it| (it.year, it.label())).collect();
        sources.arrange_by(Ord::cmp);
        sources.dedup();
        let sources = sources.into_iter().map(|(_, label)| label).collect();
        let Some(revision) = *revision else {
            return Ok(Self { passages, sources, ..Self::default() });
        };

        let (mut log, mut checks) =
            (store.log(Kind::Ruleset, name).await?, store.checks(Some(name)).await?);
        log.retain(|logged| logged.revision <= revision);
        checks.retain(|check| check.revision == revision);
        Ok(Self { credit: credit(game.ruleset().credit(), &log), checks, passages, sources })
    }

    /// To the page's words if the archive holds them, else to the page in an online edition, else
    /// to the evidence record.
    pub fn link(&self, site: &Site, citation: &Citation) -> PageLink {
        let record = site.evidence(&citation.evidence);
        let here = |address, title| PageLink { address, title, is_elsewhere: false };
        let first = citation.pages.as_deref().map(PageRange::all_in).unwrap_or_default();
        if let Some((PageRange { first: page, .. }, passage)) =
            first.first().zip(self.passages.get(&citation.evidence))
        {
            if passage.held.contains(page) {
                return here(format!("{record}#page-{page}"), format!("The words of page {page}"));
            }
            let cited = passage.sources.iter().find(|(_, all)| all.iter().any(|it| it.has(page)));
            if let Some((source, _)) = cited
                && let Some(address) = source.page_link(page)
            {
                let title = format!("Page {page} of {}, in an online edition", source.label());
                return PageLink { address, title, is_elsewhere: true };
            }
        }
        here(record, format!("Evidence record {}", citation.evidence))
    }
}

/// The ruleset's own `credit`, and those who made its revisions. `log` has the newest first.
fn credit(stated: &str, log: &[Logged]) -> Credit {
    let mut curators = Vec::new();
    for logged in log.iter().rev().filter(|logged| logged.origin == Origin::Curator.name()) {
        curators.extend((!curators.contains(&&*logged.author)).then_some(&*logged.author));
    }
    let (names, origin) = (curators.join(", "), log.last().map(|first| first.origin.as_str()));
    let opening = match stated.trim() {
        "" if origin == Some(Origin::Curator.name()) => {
            let note = Some(format!("Reconstruction by {names}."));
            return Credit { authors: curators.into_iter().map(person).collect(), note };
        }
        "" if origin == Some(Origin::BuiltIn.name()) => {
            format!("Reconstruction by {USUAL_NAME} (model-labelled).")
        }
        "" => String::new(),
        stated => format!("{}.", stated.trim_end_matches('.')),
    };
    // Whoever first publishes a file that names its author is not said to have revised it.
    let is_revised = log.len() > 1 && !curators.is_empty();
    let note = if is_revised { format!("{opening} Revised by {names}.") } else { opening };
    Credit { authors: Vec::new(), note: Some(note.trim().to_owned()).filter(|it| !it.is_empty()) }
}
