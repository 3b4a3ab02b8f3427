//! What people have cited. If one of these fails, links and seeds that are in print have changed
//! their meaning: mend the code, never the figure.

use ludarium::analysis::{Level, Sampling};
use ludarium::rules::play::{Moves, Play};

use serde_json::{Map, Value, json};

use crate::archive::Server;
use crate::rulesets::game;
use crate::stored::{read_json, releases_with, to_store};

const LINKS: &str = "links.json";

/// How a played game stands, without the words, which may be improved.
fn standing(played: &Value) -> Value {
    let standings = played["standings"].to_string();
    let numbers = standings.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    json!([played["winner"], played["player"], numbers.collect::<Vec<_>>().join(" ")])
}

#[test]
fn every_stored_link_gives_the_game_that_it_gave() {
    let server = Server::start();
    for release in releases_with(LINKS) {
        for (link, then) in read_json(&release.join(LINKS)).as_object().unwrap() {
            assert_eq!(standing(&server.json(link)), *then, "{link}");
        }
    }
}

/// One whole game of each ruleset, and of a visitor's draft.
#[test]
#[ignore = "stores links, once for each release that adds a game"]
fn store_this_releases_links() {
    let server = Server::start();
    let draft = ludarium::draft::pack(include_str!("../../data/rulesets/mu-torere.toml"));
    let mut starts = vec![format!("/games/mu-torere/play?draft={draft}")];
    let collection = ludarium::collection::Collection::built_in();
    for game in &collection.games {
        let files = collection.rulesets.iter().filter(|file| file.playable);
        let own = files.filter(|file| game.rulesets.contains(&file.name));
        starts.extend(own.map(|file| format!("/games/{}/play?ruleset={}", game.slug, file.name)));
    }
    let link = |start: &String| {
        let played = server.json(&format!("{start}&seats=cccc&computer.level=easy&seed=7&do=go"));
        let link = played["link"].as_str().unwrap().strip_prefix(&server.origin).unwrap();
        assert!(played["player"].is_null(), "{start} has not ended");
        (link.to_owned(), standing(&played))
    };
    let links: Map<_, _> = starts.iter().map(link).collect();
    std::fs::write(to_store(LINKS), serde_json::to_string_pretty(&links).unwrap()).unwrap();
}

#[test]
fn a_played_games_link_gives_the_same_falls() {
    for (name, settings, moves, falls) in [
        ("awl-game", "", "t12", &[4, 10, 10, 9, 3, 5, 15, 6, 5, 4, 12, 12][..]),
        ("tugi-epfe", "play=horses up=0.37", "f0f0c1t4", &[0, 0, 1, 3, 5, 7]),
        ("hehaka", "", "t12", &[1, 5, 0, 2, 9, 1, 9, 0, 1, 6, 0, 0]),
        ("shinny", "", "t8", &[2, 0, 0, 6, 7, 6, 8, 1]),
    ] {
        let game = game(name, settings);
        let mut play = Play::new(&game, 1907).unwrap();
        play.apply_all(&moves.parse::<Moves>().unwrap().0).unwrap();
        let thrown: Vec<_> = play.steps().iter().filter_map(|step| Some(step.fall()?.0)).collect();
        assert_eq!(thrown, falls, "{name}");
    }
}

#[test]
fn a_played_games_address_gives_the_same_moves_and_the_same_end() {
    let server = Server::start();
    for (name, query, moves, winner, loser) in [
        ("awl-game", "seed=1907", "t226", 0, "mark 29"),
        ("tugi-epfe", "play=horses&seed=11", "t18", 1, "place 38"),
        ("patol", "seed=3", "c1tc7t13", 0, "stone 28"),
    ] {
        let link = format!("/games/{name}/play?ruleset={name}&revision=1&seats=cc&{query}");
        let cited = server.json(&format!("{link}&moves={moves}"));
        assert_eq!(cited["winner"], winner, "{name}");
        assert!(cited["standings"][1 - winner].as_str().unwrap().contains(loser), "{name}");
        assert_eq!(server.json(&format!("{link}&do=go"))["moves"], moves, "{name}");
    }
}

#[test]
fn a_seeded_simulation_gives_the_same_result() {
    for (name, settings, wins, draws, throws) in [
        ("awl-game", "", &[498, 502][..], 0, 105_692),
        ("tugi-epfe", "play=horses up=0.37", &[486, 514], 0, 21_474),
        ("tanpan", "", &[541, 351], 108, 33_721),
        ("painyankapi", "", &[460, 496], 44, 11_647),
        ("canwiyusna", "players=3", &[439, 238, 217], 106, 15_375),
        ("shinny", "", &[484, 516], 0, 19_720),
    ] {
        let sampled = Sampling::new(1000, 1907).run(&game(name, settings)).unwrap();
        assert_eq!(
            (&sampled.wins[..], sampled.draws, sampled.throws),
            (wins, draws, throws),
            "{name}"
        );
    }
}

#[test]
fn a_race_s_address_gives_the_same_end() {
    let moves = "t2.hand-3.t3.3-6.t.hand-3.t2.hand-5.t2.3-5.t.7-5.t.hand-7.t.hand-3.t2.5-8.t.8-hand\
        .t4.hand-8.t3.8-6.t.4-1.t2.6-4.t.hand-8.t.hand-7.t.4-1.t.1-hand.t.8-6.t.6-4.t2.hand-2.t2\
        .1-hand.t.3-6.t.hand-3.t2.4-1.t.3-7.t.7-hand.t.hand-7.t.1-hand.t.2-4.t.hand-2.t.hand-8.t\
        .8-5.t2.8-hand.t.5-2.t.7-4.t3.4-7.t.7-hand.t3.hand-7.t.7-5.t11.2-4.t.4-7.t3.7-9.t.9-hand";
    let link = "/games/puluc/play?ruleset=puluc&revision=1&seats=cc&seed=7";
    let cited = Server::start().json(&format!("{link}&moves={moves}"));
    assert_eq!(cited["winner"], 1);
    assert_eq!(cited["standings"][1], "Amber: 1 to start · 1 in play · 3 lost");
}

#[test]
fn a_seeded_simulation_at_levels_gives_the_same_result() {
    for (name, wins, throws) in [
        ("royal-game-of-ur", [6, 0], 888),
        ("nyout", [4, 2], 301),
        ("tab", [5, 1], 705),
        ("puluc", [6, 0], 337),
    ] {
        let levels = [Level::Normal, Level::Easy];
        let sampled = Sampling::new(6, 1907).run_at(&game(name, ""), &levels).unwrap();
        assert_eq!((&sampled.wins[..], sampled.throws), (&wins[..], throws), "{name}");
    }
}

#[test]
fn a_seeded_simulation_without_throws_gives_the_same_result() {
    let levels = [Level::Normal, Level::Easy];
    for (name, at_random, at_levels) in [
        ("awithlaknannai", ([63, 100], 48_158), ([4, 0], 122)),
        ("tablut", ([0, 183], 22_101), ([1, 3], 61)),
        ("mankalah", ([88, 112], 44_634), ([4, 0], 307)),
        ("vai-lung-thlan", ([96, 89], 30_465), ([4, 0], 322)),
        ("kah", ([119, 81], 3000), ([1, 3], 60)),
    ] {
        for (games, levels, (wins, turns)) in [(200, &[][..], at_random), (4, &levels, at_levels)] {
            let sampled = Sampling::new(games, 1907).run_at(&game(name, ""), levels).unwrap();
            let total: u64 = sampled.lengths.iter().map(|(length, n)| *length as u64 * n).sum();
            assert_eq!((&sampled.wins[..], total), (&wins[..], turns), "{name}");
        }
    }
}
