//! Finding records: search, facets and filters.

mod facets;
mod filters;
mod form;
mod search;
mod views;

use serde_json::{Value, json};

use crate::archive::Server;
use crate::seed::Seed;

/// Made-up games, all of the class "Trial", with records at several places and times.
fn trial() -> Server {
    let game = |slug: &str, names: &[&str], summary: &str| {
        let names: Vec<_> = names.iter().map(|name| json!({ "spelling": name })).collect();
        json!({ "slug": slug, "names": names, "classes": ["Trial"], "summary": summary })
    };
    let source = |slug: &str, year: Option<i32>, title: &str| json!({ "slug": slug, "authors": [{ "family": "Quill" }], "year": year, "title": title });
    let record = |id: &str, game: &str, kind: &str, date: Option<&str>, at: Value, source: &str| {
        json!({
            "id": id, "games": [game], "type": kind, "date": { "edtf": date }, "locations": [at],
            "sources": [{ "source": source }],
        })
    };
    let at = |north: f64, east: f64| json!({ "latitude": north, "longitude": east });
    let named = json!({ "place": "Hilltown", "latitude": 43.0, "longitude": 12.5 });
    let mut coil = game("coil", &["Coil"], "");
    coil["peoples"] = json!(["Coilers"]);
    let seed = json!({
        "games": [
            coil,
            game("ladder", &["Ladder"], &"A long account of many other things. ".repeat(40)),
            game("great-ladder", &["Great Ladder", "Ladder Ladder"], "Ladder upon ladder."),
            game("rungs", &["Rungs", "Ladder"], "A ladder."),
        ],
        "sources": [
            source("quill-a", Some(1896), "Boards of the Hills"),
            source("quill-b", Some(1896), "Boards of the Coast"),
            source("quill-c", Some(1905), "Later Notes"),
            source("quill-d", None, "Loose Leaves"),
        ],
        "evidence": [
            record("old", "coil", "Artifact", Some("-2499"), at(42.0, 13.5), "quill-a"),
            record("new", "coil", "Text", Some("1896"), named, "quill-c"),
            record("both", "ladder", "Artifact", Some("1950"), at(35.0, 38.5), "quill-b"),
            record("open", "rungs", "Artifact", Some("-2599/.."), at(-17.8, 178.0), "quill-b"),
            record("none", "great-ladder", "Text", None, at(-13.6, -172.4), "quill-d"),
        ],
    });
    serde_json::from_value::<Seed>(seed).unwrap().archive().serve(&[])
}

/// The ids or slugs of a list's first page.
fn listed(server: &Server, path: &str) -> Vec<String> {
    let id = |item: &Value| item["id"].as_str().or(item["slug"].as_str()).unwrap().to_owned();
    server.json(path)["items"].as_array().unwrap().iter().map(id).collect()
}
