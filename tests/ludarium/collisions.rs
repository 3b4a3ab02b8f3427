//! A release that brings a game which the archive already holds under the same id.

use ludarium::catalogue::{Evidence, Game, Kind, Record, RulesetFile, Source};
use ludarium::collection::Collection;
use ludarium::store::{Change, Origin, Store};

use crate::archive::Archive;

const DUMP: &str = "
INSERT INTO `Games` (`Id`, `Name`, `Description`, `MainRuleset`) VALUES
(1, 'Tab', 'Sticks are thrown. Dogs are taken.', 7),
(2, 'Royal Game of Ur', 'A board was dug up.', NULL);
INSERT INTO `GameRulesets` (`Id`, `GameId`, `Name`, `Rules`) VALUES (7, 1, 'Told', 'Take every dog.');
INSERT INTO `Evidence` (`Id`, `GameId`, `Rules`) VALUES (1, 1, 'Four rows.');
";

async fn open(archive: &Archive) -> Store {
    Store::open(&archive.path("ludarium.db")).await.unwrap().for_curators()
}

async fn save<T: Record + PartialEq>(store: &Store, origin: Origin, record: &T) {
    let change = Change { origin, author: "ann".into(), reason: "Ours".into() };
    let mut edit = store.edit(change).await.unwrap();
    edit.save(record).await.unwrap();
    edit.commit().await.unwrap();
}

/// Starts twice, since a second start must change nothing, and gives the game with its revision.
async fn upgraded(store: &Store, slug: &str) -> (Game, u32) {
    for _ in 0..2 {
        Collection::built_in().load(&store.for_public()).await.unwrap();
    }
    let game = store.get::<Game>(slug).await.unwrap().unwrap();
    (game.record, game.revision)
}

fn own_game(slug: &str, rulesets: &[&str]) -> Game {
    let rulesets = rulesets.iter().map(|name| (*name).to_owned()).collect();
    Game { slug: slug.into(), summary: "Our own words.".into(), rulesets, ..Game::default() }
}

fn prose(name: &str) -> RulesetFile {
    let text = "title = \"Told\"\ndescription = \"Take every dog.\"\n".into();
    RulesetFile { name: name.into(), playable: false, text }
}

fn built_in(name: &str) -> RulesetFile {
    Collection::built_in().rulesets.into_iter().find(|file| file.name == name).unwrap()
}

#[actix_web::test]
async fn an_imported_game_keeps_its_words_and_gains_the_ruleset_and_the_evidence() {
    let archive = Archive::empty();
    let store = open(&archive).await;
    save(&store, Origin::Import, &prose("dlp-7")).await;
    save(&store, Origin::Import, &own_game("tab", &["dlp-7"])).await;
    save(&store, Origin::Import, &own_game("patolli", &["dlp-7"])).await;

    assert_eq!(upgraded(&store, "tab").await, (own_game("tab", &["tab", "dlp-7"]), 2));
    // A ruleset that can only be calculated goes before prose too.
    assert_eq!(upgraded(&store, "patolli").await.0.rulesets, ["patolli", "dlp-7"]);
    let first = store.get_at::<Game>("tab", Some(1)).await.unwrap().unwrap();
    assert_eq!(first.record, own_game("tab", &["dlp-7"]));
    let log = store.log(Kind::Game, "tab").await.unwrap();
    assert_eq!([&log[0].origin, &log[1].origin], ["built-in", "import"]);
    store.close().await;

    let server = archive.serve(&[]);
    assert_eq!(server.json("/games/tab/play?seed=1")["ruleset"], "tab");
    assert_eq!(server.json("/evidence?game=tab")["total"], 1);
}

#[actix_web::test]
async fn a_ruleset_that_a_curator_takes_off_stays_off() {
    let archive = Archive::empty();
    let store = open(&archive).await;
    save(&store, Origin::Curator, &own_game("tab", &[])).await;
    assert_eq!(upgraded(&store, "tab").await, (own_game("tab", &["tab"]), 2));
    save(&store, Origin::Curator, &own_game("tab", &[])).await;
    assert_eq!(upgraded(&store, "tab").await, (own_game("tab", &[]), 3));
}

#[actix_web::test]
async fn the_archives_own_playable_ruleset_keeps_its_name_and_its_place() {
    let archive = Archive::empty();
    let store = open(&archive).await;
    let own = RulesetFile { name: "tab".into(), ..built_in("awl-game") };
    save(&store, Origin::Curator, &own).await;
    save(&store, Origin::Curator, &own_game("tab", &["tab"])).await;

    assert_eq!(upgraded(&store, "tab").await, (own_game("tab", &["tab", "tab-built-in"]), 2));
    let held = store.get_each::<RulesetFile>(["tab", "tab-built-in"]).await.unwrap();
    assert_eq!((&held[0].record, held[0].revision), (&own, 1));
    assert_eq!((&held[1].text, held[1].revision), (&built_in("tab").text, 1));
}

#[actix_web::test]
async fn a_new_game_never_takes_another_games_ruleset_of_the_same_name() {
    let archive = Archive::empty();
    let store = open(&archive).await;
    save(&store, Origin::Import, &prose("tab")).await;
    save(&store, Origin::Import, &built_in("nyout")).await;
    let (game, revision) = upgraded(&store, "tab").await;
    assert_eq!((game.rulesets, revision), (vec!["tab-built-in".to_owned()], 1));
    // The same rules, imported from a newer archive, are not brought a second time.
    assert_eq!(upgraded(&store, "nyout").await.0.rulesets, ["nyout"]);
}

#[actix_web::test]
async fn the_archives_own_source_is_kept_and_cited() {
    let archive = Archive::empty();
    let store = open(&archive).await;
    let own = Source { slug: "lane-1836".into(), title: Some("Ours".into()), ..Source::default() };
    save(&store, Origin::Import, &own).await;
    upgraded(&store, "tab").await;
    let evidence = store.get::<Evidence>("lane-1836-tab").await.unwrap().unwrap();
    let cited = store.get::<Source>(&evidence.sources[0].source).await.unwrap().unwrap();
    assert_eq!((cited.record, cited.revision), (own, 1));
}

#[actix_web::test]
async fn what_a_restricted_game_gains_is_restricted_too() {
    let archive = Archive::empty();
    let store = open(&archive).await;
    let game = |rulesets| Game { restricted: true, ..own_game("tab", rulesets) };
    save(&store, Origin::Curator, &game(&[])).await;
    assert_eq!(upgraded(&store, "tab").await, (game(&["tab"]), 2));
    let public = store.for_public();
    assert!(public.get::<Game>("tab").await.unwrap().is_none());
    assert!(public.get::<RulesetFile>("tab").await.unwrap().is_none());
    assert!(public.get::<Evidence>("lane-1836-tab").await.unwrap().is_none());
}

#[actix_web::test]
async fn a_dump_that_comes_afterwards_adds_to_the_built_in_games() {
    let archive = Archive::new();
    archive.write("dump.sql", DUMP);
    assert_eq!(archive.json(&["import", "dump.sql"])["games"]["added"], 0);
    let store = open(&archive).await;
    let (game, revision) = upgraded(&store, "tab").await;
    assert_eq!((game.title(), revision), ("Táb", 2));
    assert_eq!(game.rulesets, ["tab", "dlp-7"]);
    let evidence = store.get::<Evidence>("DLP.Evidence.1").await.unwrap().unwrap();
    assert_eq!(evidence.games, ["tab"]);
}
