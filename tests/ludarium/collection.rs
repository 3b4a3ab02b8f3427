//! The built-in collection, and how a later release updates it.

use std::collections::BTreeSet;

use ludarium::accounts::checksum;
use ludarium::catalogue::{Game, Kind, Record, RulesetFile};
use ludarium::collection::Collection;
use ludarium::store::Store;
use serde_json::json;

use crate::archive::{Archive, Server};
use crate::rulesets::RULESETS;

fn ids<T: Record>(records: &[T]) -> impl Iterator<Item = (Kind, &str)> {
    records.iter().map(|record| (T::KIND, record.id()))
}

#[test]
fn every_link_and_every_citation_leads_to_a_record() {
    let all = Collection::built_in();
    let known: BTreeSet<_> = ids(&all.games)
        .chain(ids(&all.evidence))
        .chain(ids(&all.sources))
        .chain(ids(&all.rulesets))
        .collect();
    let links =
        all.games.iter().flat_map(Record::links).chain(all.evidence.iter().flat_map(Record::links));
    let cited =
        RULESETS.iter().flat_map(|(_, ruleset)| ruleset.evidence()).map(|id| (Kind::Evidence, id));
    for link in links.chain(cited) {
        assert!(known.contains(&link), "{link:?}");
    }
    // Two hyphens mark the ids that an installation mints.
    assert!(known.iter().all(|(_, id)| !id.contains("--")));
}

#[test]
fn every_game_has_a_description_and_evidence_with_its_credit() {
    let all = Collection::built_in();
    for game in &all.games {
        assert!(!game.summary.is_empty() && !game.description.is_empty(), "{}", game.slug);
        assert!(
            all.evidence.iter().any(|record| record.games.contains(&game.slug)),
            "{}",
            game.slug
        );
    }
    for record in &all.evidence {
        let by = record.confidence_by.as_deref().unwrap();
        assert_eq!(by.contains("model-labelled"), !record.id.starts_with("DLP."), "{}", record.id);
        assert!(record.confidence.is_some() && record.confidence_reason.is_some(), "{}", record.id);
        assert!(
            !record.sources.is_empty() && !record.locations.is_empty() && record.content.is_empty(),
            "{}",
            record.id
        );
        assert_eq!(record.date.years().is_some(), record.date.edtf.is_some(), "{}", record.id);
    }
}

#[test]
fn no_source_file_names_a_game() {
    let slugs: Vec<_> =
        Collection::built_in().games.into_iter().map(|game| format!("\"{}\"", game.slug)).collect();
    let mut folders = vec![std::path::PathBuf::from("src")];
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
                continue;
            }
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]").next().unwrap();
            // An OpenDocument file has an element of that name.
            let code = code.replace("Node::Open(\"tab\"", "");
            assert!(!slugs.iter().any(|slug| code.contains(slug)), "{}", path.display());
        }
    }
}

#[actix_web::test]
async fn a_later_release_adds_revisions_and_keeps_the_earlier_ones() {
    let archive = Archive::empty();
    let store = Store::open(&archive.path("ludarium.db")).await.unwrap();
    let mut release = Collection::built_in();
    release.load(&store).await.unwrap();
    let first = store.get::<RulesetFile>("tanpan").await.unwrap().unwrap();

    release.games.iter_mut().find(|game| game.slug == "tanpan").unwrap().summary =
        "Zyzzyva.".into();
    release.rulesets.push(RulesetFile {
        text: first.text.replace("default = 100", "default = 50"),
        ..first.record.clone()
    });
    for _ in 0..2 {
        release.load(&store).await.unwrap();
    }
    assert_eq!(store.get::<Game>("tanpan").await.unwrap().unwrap().revision, 2);
    assert_eq!(store.get::<Game>("hehaka").await.unwrap().unwrap().revision, 1);
    store.close().await;

    // The older program that opens the archive next undoes none of it.
    let server = archive.serve(&[]);
    assert_eq!(server.json("/games?q=zyzzyva")["total"], 1);
    let sticks =
        |query| server.json(&format!("/games/tanpan/throws{query}"))["settings"]["sticks"].clone();
    assert_eq!([sticks(""), sticks("?revision=1")], ["50", "100"]);
}

/// The lines of `data/dates.txt`, less their days.
fn versions() -> Vec<String> {
    fn of<T: Record>(records: &[T]) -> impl Iterator<Item = String> {
        records.iter().map(|record| {
            let digest = checksum(serde_json::to_string(record).unwrap());
            format!("{} {} {}", &digest[..8], T::KIND.name(), record.id())
        })
    }
    let all = Collection::built_in();
    let records = of(&all.sources).chain(of(&all.games)).chain(of(&all.evidence));
    records.chain(of(&all.rulesets)).collect()
}

const DATES: &str = include_str!("../../data/dates.txt");

fn day_of(version: &str) -> Option<&'static str> {
    DATES.lines().find_map(|line| line.strip_suffix(version)).map(str::trim_end)
}

#[test]
fn every_built_in_record_is_cited_with_its_own_date_whenever_it_was_installed() {
    let mut undated = versions();
    undated.retain(|version| day_of(version).is_none());
    assert!(undated.is_empty(), "run `cargo test date_the_collection -- --ignored`: {undated:?}");

    let cited = Server::start().json("/evidence/walker-1905-tanpan/cite");
    assert_eq!(cited["csl_json"][0]["issued"]["date-parts"][0], json!([2026, 12, 25]));
}

#[test]
#[ignore = "it gives today's date to each new or changed record, in data/dates.txt"]
fn date_the_collection() {
    let reply = Server::start().get("/oai?verb=Identify").body;
    let today = &reply.split_once("<responseDate>").unwrap().1[..10];
    let line = |version: String| format!("{} {version}\n", day_of(&version).unwrap_or(today));
    std::fs::write("data/dates.txt", versions().into_iter().map(line).collect::<String>()).unwrap();
}
