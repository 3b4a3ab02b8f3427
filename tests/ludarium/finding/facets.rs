//! Facets: their counts, their labels, and the way to all their values.

use std::collections::BTreeSet;

use serde_json::json;

use super::trial;
use crate::archive::encoded;
use crate::seed::Seed;

#[test]
fn each_count_is_what_following_it_gives_under_any_filters() {
    let server = trial();
    for list in [
        "/games?class=Trial",
        "/games?class=Trial&type=Artifact",
        "/games?class=Trial&from=1800",
        "/games?class=Trial&century=19&open_ends=no",
        "/games?type=Artifact&type=Text",
        "/games?people=Coilers&country=Italy",
        "/games?people=Kiowa&confidence=50",
        "/sources?class=Trial&century=20",
        "/sources?game=ladder&published=1896",
        "/evidence?class=Trial&century=19",
    ] {
        let facets = server.json(list)["facets"].clone();
        assert!(facets.as_object().unwrap().len() > 3, "{list}");
        for (name, values) in facets.as_object().unwrap() {
            for value in values.as_array().unwrap() {
                let path = format!("{list}&{name}={}", encoded(value["value"].as_str().unwrap()));
                assert_eq!(server.json(&path)["total"], value["count"], "{path}");
            }
        }
    }
    let types = &server.json("/games?game=coil&type=Artifact")["facets"]["type"];
    assert_eq!(types.as_array().unwrap().len(), 2, "a second type is still offered");
}

#[test]
fn works_and_games_that_share_a_label_are_told_apart() {
    let source = |slug: &str, title: &str| json!({ "slug": slug, "authors": [{ "family": "Quill" }], "year": 1900, "title": title });
    let game = |slug: &str, people: &str| json!({ "slug": slug, "names": [{ "spelling": "Ring" }], "peoples": [people] });
    let kept_as_typed = |slug: &str, year: i32, typed: &str| json!({ "slug": slug, "year": year, "as_recorded": typed, "parse": "checked" });
    let long = "Notes on the games and pastimes of the people who live in the";
    let sources = [
        source("a", "Hoops"),
        source("b", "Hoops"),
        source("c", "A short account of the ring game"),
        source("d", &format!("{long} hills")),
        source("e", &format!("{long} marshes")),
        kept_as_typed("f", 1901, "Reed, A. 1901a. Sticks. London."),
        kept_as_typed("g", 1901, "Reed, A. 1901. Stones. London."),
        kept_as_typed("h", 1902, "Reed, A. 1902. Shells. London."),
    ];
    let cited: Vec<_> = sources.iter().map(|it| json!({ "source": it["slug"] })).collect();
    let seed = json!({
        "games": [game("one", "Hillfolk"), game("two", "Marshfolk")],
        "sources": sources,
        "evidence": [{ "id": "all", "games": ["one", "two"], "sources": cited }],
    });
    let server = serde_json::from_value::<Seed>(seed).unwrap().archive().serve(&[]);
    let page = server.page("/evidence?game=one&source=g");
    let labels = |facet| page.texts(&format!(".facet a[href*='&{facet}='] span:first-child"));
    for label in [
        "Quill 1900: Hoops (1)",
        "Quill 1900: Hoops (2)",
        "Quill 1900: A short account of the…",
        "Quill 1900: Notes on the games and … the hills",
        "Quill 1900: Notes on the games and … the marshes",
        "Reed, A. 1901a: Sticks. London",
        "Reed, A. 1902",
    ] {
        assert!(labels("source").iter().any(|it| it == label), "{label}: {:?}", labels("source"));
    }
    assert_eq!(page.texts(".chips a"), ["Ring: Hillfolk ×", "Reed, A. 1901: Stones. London ×"]);
    assert_eq!(page.texts(".items h2 a"), ["Ring, Ring"], "a game's own name does not change");
}

#[test]
fn every_value_of_a_long_facet_can_be_reached_from_each_view() {
    let mut seed = Seed::scattered(130);
    for (number, record) in seed.evidence.iter_mut().enumerate() {
        record.r#type = Some("Trial".to_owned());
        record.peoples = vec![format!("Folk {number:03}")];
    }
    let server = seed.archive().serve(&[]);
    for view in ["/evidence", "/map", "/timeline"] {
        let start = server.page(&format!("{view}?type=Trial"));
        assert_eq!(start.texts(".rest")[0], "See all 130 under People");
        let first = server.page(&start.attributes(".rest", "href")[0]);
        let second = server.page(&first.attributes("#facet .pager a", "href")[0]);
        let links = [first, second].map(|page| page.attributes("#facet li a", "href")).concat();
        assert_eq!(BTreeSet::from_iter(&links).len(), 130, "{view}");
        assert_eq!(links[129], format!("{view}?type=Trial&people=Folk+129"));
    }
    let found = server.page("/evidence?facet=people&facet_q=FOLK+129&facet_page=99");
    assert_eq!(found.texts("#facet li a"), ["Folk 129 1"]);
}
