//! Records as simple Dublin Core.

use std::collections::HashMap;

use crate::catalogue::{
    Author, Evidence, Facet, Game, Identity, Index, Kind, Record, Source, SourceType,
};
use crate::formats::citation::{Work, evidence_title};
use crate::store::Stamp;
use crate::web::http::{RequestContext, Site, WebResult};

/// A record as a harvester gets it.
#[derive(Debug)]
pub struct OaiItem {
    pub stamp: Stamp,
    /// Names and values. Absent for a record that the store stamps but no longer gives out, which
    /// harvesters are told is deleted.
    pub elements: Option<Vec<(&'static str, String)>>,
}

impl OaiItem {
    pub async fn describe(context: &RequestContext, stamps: Vec<Stamp>) -> WebResult<Vec<Self>> {
        // Not the site's copy, which can be older than the datestamps.
        let identity = &context.store.identity().await?;
        let mut described = describe::<Game>(context, &stamps, identity, game).await?;
        described.extend(describe::<Evidence>(context, &stamps, identity, evidence).await?);
        described.extend(describe::<Source>(context, &stamps, identity, source).await?);
        let mut take = |it: &Stamp| described.remove(&(it.kind, it.id.clone())).map(|all| all.0);
        Ok(stamps.into_iter().map(|stamp| Self { elements: take(&stamp), stamp }).collect())
    }
}

#[derive(Default)]
struct Elements(Vec<(&'static str, String)>);

impl Elements {
    fn and(mut self, name: &'static str, values: impl IntoIterator<Item: Into<String>>) -> Self {
        let values = values.into_iter().map(Into::into).filter(|value: &String| !value.is_empty());
        self.0.extend(values.map(|value| (name, value)));
        self
    }

    fn published_by(self, identity: &Identity) -> Self {
        let (publisher, rights) = identity.imprint();
        self.and("publisher", [publisher]).and("rights", rights)
    }
}

async fn describe<T: Record>(
    context: &RequestContext,
    stamps: &[Stamp],
    identity: &Identity,
    elements: fn(&T, &Site, &Index, &Identity) -> Elements,
) -> WebResult<HashMap<(Kind, String), Elements>> {
    let (site, index) = (&context.site, context.store.index().await?);
    let ids = stamps.iter().filter(|stamp| stamp.kind == T::KIND).map(|stamp| &stamp.id);
    let one = |record: &T| {
        let address = site.absolute(&site.record(T::KIND, record.id()));
        let elements = elements(record, site, &index, identity).and("identifier", [address]);
        ((T::KIND, record.id().to_owned()), elements)
    };
    Ok(context.store.get_each::<T>(ids).await?.iter().map(|record| one(record)).collect())
}

fn game(game: &Game, site: &Site, _: &Index, identity: &Identity) -> Elements {
    let summary = Some(&game.summary).filter(|summary| !game.description.starts_with(*summary));
    Elements::default()
        .and("title", [game.title()])
        .and("title", game.spellings().filter(|name| *name != game.title()))
        .and("subject", game.peoples.iter().chain(&game.classes))
        .and("description", summary.into_iter().chain([&game.description]))
        .published_by(identity)
        .and("type", ["Text"])
        .and("relation", game.related.iter().map(|slug| site.absolute(&site.game(slug))))
}

/// The record's date is when the game was seen, so it is coverage and not `dc:date`.
fn evidence(record: &Evidence, site: &Site, index: &Index, identity: &Identity) -> Elements {
    let games: Vec<_> = record.games.iter().map(|slug| index.label(Facet::Game, slug)).collect();
    let sources = record.sources.iter().map(|cited| site.absolute(&site.source(&cited.source)));
    Elements::default()
        .and("title", [format!("{} ({})", evidence_title(&games), record.id)])
        .and("subject", games)
        .and("subject", &record.peoples)
        .and("description", [&record.rules])
        .and("description", &record.credit)
        .published_by(identity)
        .and("contributor", &record.recorded_by)
        .and("type", ["Text"])
        .and("type", &record.r#type)
        .and("source", sources)
        .and("relation", record.games.iter().map(|slug| site.absolute(&site.game(slug))))
        .and("coverage", record.current_locations().map(|location| location.label()))
        .and("coverage", &record.date.edtf)
}

fn source(source: &Source, _: &Site, _: &Index, _: &Identity) -> Elements {
    let work = Work::source(source);
    Elements::default()
        .and("title", [work.title])
        .and("creator", work.authors.iter().map(Author::inverted))
        .and("contributor", work.editors.iter().map(Author::inverted))
        .and("description", [&source.description])
        .and("publisher", work.publisher)
        .and("date", work.issued.map(|issued| issued.to_string()))
        .and("type", [if work.r#type == Some(SourceType::Dataset) { "Dataset" } else { "Text" }])
        .and("source", work.container)
        .and("relation", work.series)
        .and("relation", work.url)
}
