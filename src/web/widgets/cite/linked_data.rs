//! Records in the vocabulary of schema.org.

use serde_json::{Value, json};

use crate::catalogue::{Author, Evidence, Game, Location, Revised, Source, SourceType};
use crate::formats::citation::{ARCHIVE, Work};
use crate::web::http::Site;

const CONTEXT: &str = "https://schema.org";

pub fn game(work: &Work, game: &Revised<Game>) -> Value {
    pruned(json!({
        "@context": CONTEXT,
        "@type": "Game",
        "@id": work.url,
        "url": work.url,
        "name": game.title(),
        "alternateName": game.spellings().filter(|name| *name != game.title()).collect::<Vec<_>>(),
        "description": game.summary,
        "genre": game.classes,
        "keywords": game.peoples,
    }))
}

pub fn evidence(
    site: &Site,
    work: &Work,
    record: &Revised<Evidence>,
    games: &[Revised<Game>],
    sources: &[Revised<Source>],
) -> Value {
    let named = |kind, link: String, name| json!({ "@type": kind, "@id": site.absolute(&link), "name": name });
    let games = games.iter().map(|game| named("Game", site.game(&game.slug), game.title()));
    let sources = sources.iter().map(|s| named("CreativeWork", site.source(&s.slug), s.heading()));
    pruned(json!({
        "@context": CONTEXT,
        "@type": "CreativeWork",
        "@id": work.url,
        "url": work.url,
        "name": work.title,
        "identifier": record.id,
        "version": record.revision,
        "dateModified": record.revised_at,
        "description": record.rules,
        "genre": record.r#type,
        "keywords": record.peoples,
        "creditText": record.credit,
        // ISO 8601, which schema.org asks for, has no marks for doubt.
        "temporalCoverage": record.date.edtf.as_ref().map(|edtf| edtf.replace(['~', '?', '%'], "")),
        "spatialCoverage": record.current_locations().map(place).collect::<Vec<_>>(),
        "about": games.collect::<Vec<_>>(),
        "isBasedOn": sources.collect::<Vec<_>>(),
        "isPartOf": named("WebSite", format!("{}/", site.base), ARCHIVE),
    }))
}

pub fn source(site: &Site, work: &Work, source: &Source) -> Value {
    let (kind, container) = match work.r#type {
        Some(SourceType::Article) => ("ScholarlyArticle", "Periodical"),
        Some(SourceType::Book) => ("Book", "CreativeWork"),
        Some(SourceType::Chapter) => ("Chapter", "Book"),
        Some(SourceType::Dataset) => ("Dataset", "CreativeWork"),
        Some(SourceType::Manuscript) => ("Manuscript", "CreativeWork"),
        Some(SourceType::Report) => ("Report", "CreativeWork"),
        Some(SourceType::Thesis) => ("Thesis", "CreativeWork"),
        Some(SourceType::Webpage) => ("WebPage", "WebSite"),
        None => ("CreativeWork", "CreativeWork"),
    };
    let has_pages = matches!(kind, "ScholarlyArticle" | "Chapter" | "Report");
    pruned(json!({
        "@context": CONTEXT,
        "@type": kind,
        "@id": site.absolute(&site.source(&source.slug)),
        "name": work.title,
        "author": work.authors.iter().map(author).collect::<Vec<_>>(),
        "editor": work.editors.iter().map(author).collect::<Vec<_>>(),
        "datePublished": work.issued.map(|issued| issued.to_string()),
        "publisher": work.publisher.as_ref().map(|name| json!({ "@type": "Organization", "name": name })),
        "isPartOf": work.container.as_ref().map(|name| json!({ "@type": container, "name": name })),
        "pagination": work.pages.as_ref().filter(|_| has_pages).map(|pages| pages.joined_by("-")),
        "description": source.description,
        "url": source.link(),
    }))
}

fn author(author: &Author) -> Value {
    match author {
        Author::Person { family, given } => pruned(json!({
            "@type": "Person", "name": author.full_name(), "familyName": family, "givenName": given,
        })),
        Author::Organisation { organisation } => {
            json!({ "@type": "Organization", "name": organisation })
        }
    }
}

/// A region's coordinates only stand for it, so they are not offered as its position.
fn place(location: &Location) -> Value {
    let geo = location.point().filter(|_| !location.is_region()).map(|(latitude, longitude)| {
        json!({ "@type": "GeoCoordinates", "latitude": latitude, "longitude": longitude })
    });
    pruned(json!({ "@type": "Place", "name": location.label(), "geo": geo }))
}

/// An object without the properties that say nothing.
fn pruned(mut object: Value) -> Value {
    if let Some(properties) = object.as_object_mut() {
        properties.retain(|_, value| !value.is_null() && *value != "" && *value != json!([]));
    }
    object
}
