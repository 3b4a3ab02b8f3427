//! A record as a line of a list.

use crate::catalogue::atlas::Place;
use crate::catalogue::search::{Fragment, Query, excerpt, highlight};
use crate::catalogue::{
    Entry, Evidence, Facet, Filter, Game, Index, Kind, Location, Record, Source,
};
use crate::web::http::{RequestContext, Site, WebResult};
use crate::words::counted;

/// What a list shows of a record.
#[derive(Debug)]
pub struct ListItem {
    pub link: String,
    pub title: Vec<Fragment>,
    pub subtitle: Vec<Fragment>,
    pub excerpt: Vec<Fragment>,
    pub facts: Vec<Vec<Fragment>>,
    pub playable: bool,
    /// The address of a playable game's board.
    pub picture: Option<String>,
}

/// A list's words about a record, before a query's matches are marked.
pub struct ListLine<'a> {
    title: String,
    subtitle: String,
    prose: Vec<&'a str>,
    facts: Vec<String>,
}

/// A record that lists can show.
pub trait Listable: Record {
    fn line(&self, entry: &Entry, index: &Index) -> ListLine<'_>;
}

impl ListItem {
    pub fn new<T: Listable>(
        site: &Site,
        record: &T,
        entry: &Entry,
        index: &Index,
        query: &Query,
    ) -> Self {
        let line = record.line(entry, index);
        let facts = line.facts.iter().filter(|fact| !fact.is_empty());
        let mut facts: Vec<_> = facts.map(|fact| highlight(fact, query)).collect();
        // A record from "Pompeii" says why it was found by "Italy".
        let is_shown = |country: &&str| line.facts.iter().any(|fact| fact.contains(country));
        let countries = index.labels(entry, Facet::Country).filter(|it| !is_shown(it));
        let marked = countries.map(|country| highlight(country, query));
        facts.extend(marked.filter(|fragments| fragments.iter().any(|it| it.matched)));
        Self {
            link: site.record(T::KIND, record.id()),
            title: highlight(&line.title, query),
            subtitle: highlight(&line.subtitle, query),
            excerpt: excerpt(&line.prose, query),
            facts,
            playable: entry.playable,
            picture: (T::KIND == Kind::Game && entry.playable)
                .then(|| site.game_page(record.id(), "board.svg")),
        }
    }

    /// The first few records that meet a filter, and how many do in all.
    pub async fn first<T: Listable>(
        context: &RequestContext,
        filter: &Filter,
        most: usize,
    ) -> WebResult<(Vec<Self>, usize)> {
        let index = context.store.index().await?;
        let all = context.store.select(&index, T::KIND, filter).await?.entries;
        let shown = &all[..all.len().min(most)];
        let records = context.store.fetch::<T>(shown).await?;
        let item = |(record, entry): (&crate::catalogue::Revised<T>, &&Entry)| {
            Self::new(&context.site, &record.record, entry, &index, &filter.query)
        };
        Ok((records.iter().zip(shown).map(item).collect(), all.len()))
    }
}

fn evidence_count(entry: &Entry) -> String {
    match entry.evidence {
        0 => "No evidence records".to_owned(),
        count => counted(count, "evidence record"),
    }
}

fn place_in_words(location: &Location) -> String {
    Place::of(location).map_or_else(|| location.label().to_owned(), |place| place.in_words())
}

impl Listable for Game {
    fn line(&self, entry: &Entry, _: &Index) -> ListLine<'_> {
        let others: Vec<_> = self.spellings().filter(|name| *name != self.title()).collect();
        ListLine {
            title: self.title().to_owned(),
            subtitle: others.join(" · "),
            prose: self.prose().into_iter().filter(|text| !text.is_empty()).collect(),
            facts: vec![self.peoples.join(", "), self.classes.join(", "), evidence_count(entry)],
        }
    }
}

impl Listable for Evidence {
    fn line(&self, _: &Entry, index: &Index) -> ListLine<'_> {
        let games: Vec<_> = self.games.iter().map(|slug| index.label(Facet::Game, slug)).collect();
        let source =
            self.sources.first().map(|cited| index.distinct_label(Facet::Source, &cited.source));
        // Hundreds of finds share a rule such as "3x10 board", and only their content differs.
        const TERSE: usize = 60;
        let lead = (self.rules.len() < TERSE).then_some(self.content.as_str());
        ListLine {
            title: games.join(", "),
            subtitle: self.id.clone(),
            prose: lead.into_iter().chain(self.prose()).filter(|text| !text.is_empty()).collect(),
            facts: vec![
                self.r#type.clone().unwrap_or_default(),
                self.date.label(),
                self.current_locations().next().map(place_in_words).unwrap_or_default(),
                source.unwrap_or_default().to_owned(),
                self.confidence.map(|value| format!("Confidence {value}")).unwrap_or_default(),
            ],
        }
    }
}

impl Listable for Source {
    fn line(&self, entry: &Entry, _: &Index) -> ListLine<'_> {
        ListLine {
            title: self.heading().to_owned(),
            subtitle: self.byline(),
            prose: [self.description.as_str()].into_iter().chain(self.prose()).collect(),
            facts: vec![
                self.year.map(|year| year.to_string()).unwrap_or_default(),
                self.container.clone().unwrap_or_default(),
                evidence_count(entry),
            ],
        }
    }
}
