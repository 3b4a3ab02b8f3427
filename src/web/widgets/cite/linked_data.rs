//! Records in the vocabulary of schema.org.

use serde_json::{Value, json};

use crate::catalogue::{Author, Date, Evidence, Game, Location, Revised, Source, SourceType};
use crate::formats::citation::{Issued, Work};
use crate::web::http::Site;

const CONTEXT: &str = "https://schema.org";

pub fn game(site: &Site, game: &Revised<Game>) -> Value {
    let url = site.absolute(&site.game(&game.slug));
    pruned(json!({
        "@context": CONTEXT,
        "@type": "Game",
        "@id": url,
        "url": url,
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
        "author": work.authors.iter().map(author).collect::<Vec<_>>(),
        "publisher": work.publisher.as_deref().map(organisation),
        "copyrightNotice": site.identity.terms,
        "temporalCoverage": iso_8601(&record.date),
        "spatialCoverage": record.current_locations().map(place).collect::<Vec<_>>(),
        "about": games.collect::<Vec<_>>(),
        "isBasedOn": sources.collect::<Vec<_>>(),
        "isPartOf": named("WebSite", format!("{}/", site.base), &site.identity.name),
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
        "publisher": work.publisher.as_deref().map(organisation),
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
        Author::Organisation { organisation: name } => organisation(name),
    }
}

fn organisation(name: &str) -> Value {
    json!({ "@type": "Organization", "name": name })
}

/// ISO 8601, which schema.org asks for, has none of EDTF's doubts, blanks, seasons or sets. A date
/// with those is given as the years that it touches.
fn iso_8601(date: &Date) -> Option<String> {
    let (years, edtf) = (date.years()?, date.edtf.as_deref()?.replace(['~', '?', '%'], ""));
    let is_plain = |end: &str| {
        let mut parts =
            end.split('-').map(|part| part.parse::<u16>().ok().map(|it| (it, part.len())));
        matches!(parts.next(), Some(Some((_, 4))))
            && parts.next().is_none_or(|month| matches!(month, Some((1..=12, 2))))
            && parts.all(|day| day.is_some())
    };
    if edtf.split('/').all(is_plain) {
        return Some(edtf);
    }
    let end = |year: Option<i32>| match year {
        Some(year @ 10_000..) => format!("+{year}"),
        Some(year) => Issued { year, day: None }.to_string(),
        None => "..".to_owned(),
    };
    let (first, last) = (end(years.first), end(years.last));
    Some(if first == last { first } else { format!("{first}/{last}") })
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
        properties.retain(|_, value| match value {
            Value::String(text) => !text.is_empty(),
            Value::Array(items) => !items.is_empty(),
            other => !other.is_null(),
        });
    }
    object
}
