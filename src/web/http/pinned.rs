//! Records as a citation of them has them.
//!
//! `?revision=N` shows evidence with its games and sources as they stood when that revision was made. Where one has since changed
//! in a way that the page shows, a new citation names its revision too: `&game.SLUG=M`.

use std::collections::BTreeSet;

use super::{Parameters, RequestContext, Site, WebError, WebResult};
use crate::catalogue::{Evidence, Game, Record, Revised, Source};
use crate::formats::citation::Work;

#[derive(Debug)]
pub struct Pinned {
    pub games: Vec<Revised<Game>>,
    pub sources: Vec<Revised<Source>>,
    /// What will always give this revision with these games and sources.
    pub parameters: Parameters,
    /// Whether any of them is shown otherwise than it now is.
    pub is_outdated: bool,
}

/// A record that evidence names.
trait Named: Record + Clone {
    /// What a page of evidence shows of it.
    fn shown(&self) -> impl PartialEq;
}

impl Named for Game {
    fn shown(&self) -> impl PartialEq {
        (self.title(), self.subtitle())
    }
}

impl Named for Source {
    fn shown(&self) -> impl PartialEq {
        (self.label(), self.heading(), &self.url, &self.page_url)
    }
}

impl Pinned {
    /// As the request asks for them, given the record's games and sources as they are now.
    pub async fn of(
        context: &RequestContext,
        record: &Revised<Evidence>,
        games: &[Revised<Game>],
        sources: &[Revised<Source>],
    ) -> WebResult<Self> {
        let parameters = Parameters::default().and("revision", record.revision);
        let mut pinned =
            Self { games: Vec::new(), sources: Vec::new(), parameters, is_outdated: false };
        pinned.games = pinned.pin(context, record, games).await?;
        pinned.sources = pinned.pin(context, record, sources).await?;
        Ok(pinned)
    }

    /// The same, for a record whose games and sources have not been read yet.
    pub async fn find(context: &RequestContext, record: &Revised<Evidence>) -> WebResult<Self> {
        let records = std::slice::from_ref(record);
        let (games, sources) =
            (all_named(context, records).await?, all_named(context, records).await?);
        Self::of(context, record, &own(record, &games), &own(record, &sources)).await
    }

    /// The same for many records, reading each of their games and sources once.
    pub async fn find_each(
        context: &RequestContext,
        records: &[Revised<Evidence>],
    ) -> WebResult<Vec<Self>> {
        let (games, sources) =
            (all_named(context, records).await?, all_named(context, records).await?);
        let mut all = Vec::new();
        for record in records {
            all.push(
                Self::of(context, record, &own(record, &games), &own(record, &sources)).await?,
            );
        }
        Ok(all)
    }

    async fn pin<T: Named>(
        &mut self,
        context: &RequestContext,
        record: &Revised<Evidence>,
        current: &[Revised<T>],
    ) -> WebResult<Vec<Revised<T>>> {
        let (store, mut all) = (&context.store, Vec::new());
        for now in current {
            let at = async |revision: Option<u32>| match revision {
                Some(number) if number != now.revision => {
                    let found = store.get_even_withdrawn::<T>(now.id(), revision).await?;
                    let id = now.id().to_owned();
                    found.ok_or(WebError::NoRecord { kind: T::KIND, id, revision })
                }
                _ => Ok(now.clone()),
            };
            let then = match now.revision {
                1 => now.clone(),
                _ => at(as_cited(context, record, now).await?).await?,
            };
            let name = format!("{}.{}", T::KIND.name(), now.id());
            let shown = match (context.revision()?, context.parameters.number(&name, 1..=u32::MAX)?)
            {
                (None, _) => now.clone(),
                (Some(_), None) => then.clone(),
                (Some(_), asked) => at(asked).await?,
            };
            if shown.shown() != then.shown() {
                self.parameters = self.parameters.with(&name, shown.revision);
            }
            self.is_outdated |= shown.shown() != now.shown();
            all.push(shown);
        }
        Ok(all)
    }

    pub fn work(&self, site: &Site, record: &Revised<Evidence>) -> Work {
        let names: Vec<_> = self.games.iter().map(|game| game.title()).collect();
        let url = Some(site.absolute(&self.parameters.link(&site.evidence(&record.id))));
        Work { url, ..Work::evidence(record, &names, "") }.published_by(&site.identity)
    }
}

/// The revision that a game or source had when some evidence was revised. Where the public can cite
/// both, a curator is given the public's, so as not to cite a name that has since been hidden.
async fn as_cited<T: Named>(
    context: &RequestContext,
    record: &Revised<Evidence>,
    named: &Revised<T>,
) -> WebResult<Option<u32>> {
    let (own, public) = (&context.store, context.store.for_public());
    let is_public = context.site.curator.is_none()
        || public
            .get_even_withdrawn::<Evidence>(&record.id, Some(record.revision))
            .await?
            .is_some()
            && !own.is_hidden(T::KIND, named.id()).await?;
    let store = if is_public { &public } else { own };
    Ok(store.revision_as_of(record, T::KIND, named.id()).await?)
}

/// The games, or the sources, that any of some records names.
async fn all_named<T: Named>(
    context: &RequestContext,
    records: &[Revised<Evidence>],
) -> WebResult<Vec<Revised<T>>> {
    let links = records.iter().flat_map(|record| record.links());
    let ids: BTreeSet<_> = links.filter(|(kind, _)| *kind == T::KIND).map(|(_, id)| id).collect();
    Ok(context.store.get_each_even_withdrawn(ids).await?)
}

/// Those of them that one record names, in its order.
fn own<T: Named>(record: &Evidence, all: &[Revised<T>]) -> Vec<Revised<T>> {
    let ids = record.links().into_iter().filter(|(kind, _)| *kind == T::KIND);
    ids.filter_map(|(_, id)| all.iter().find(|named| named.id() == id).cloned()).collect()
}

impl Site {
    /// One revision of a game's entry, as a work to cite.
    pub(crate) fn entry_work(&self, game: &Revised<Game>) -> Work {
        let url = self.absolute(&self.revision(Game::KIND, &game.slug, game.revision));
        let english = game.subtitle().map(|name| format!("{name}, ")).unwrap_or_default();
        let version = format!("{english}revision {}", game.revision);
        let Work { title, .. } = Work::web(game.title(), &url, Some(&version), &game.revised_at);
        let work = Work::game(game, &url).published_by(&self.identity);
        Work { key: format!("{}-r{}", work.key, game.revision), title, ..work }
    }
}
