//! The computer's levels, its advice, and simulations in which it plays.

use ludarium::analysis::{
    Level, Limits, Policy, Sampling, Solution, advise, choose, computer_move,
};
use ludarium::rules::play::{Move, Play};
use serde_json::{Value, json};

use crate::archive::{Archive, Server};
use crate::rulesets::game;

const UR: &str = "royal-game-of-ur";

fn simulated(archive: &Archive, options: &str) -> Value {
    let options: Vec<_> = options.split_whitespace().collect();
    archive.json(&[&["simulate", "--seed", "7"], &options[..]].concat())
}

#[test]
fn each_level_gives_away_less_than_the_one_below_it() {
    let ur = game(UR, "pieces=2");
    let solution = Solution::new(&ur, Policy::Best, &mut { Limits::REQUEST }).unwrap();
    let (mut costs, mut misjudged, mut choices) = ([0.0; 5], 0.0, 0.0);
    for seed in 1..=6 {
        let mut play = ur.start(seed).unwrap();
        while !play.is_over() {
            if let Some(exact) = advise(&*play, play.step_count(), Some(&solution)) {
                for (cost, level) in costs.iter_mut().zip(Level::ALL) {
                    let Move::Choose(option) = choose(&*play, level, Some(&solution)) else {
                        panic!()
                    };
                    *cost += exact.cost(option);
                }
                let estimate = advise(&*play, play.step_count(), None).unwrap();
                assert!(exact.is_exact && !estimate.is_exact);
                misjudged += (estimate.chances[0] - exact.chances[0]).abs();
                choices += 1.0;
            }
            play.apply(choose(&*play, Level::Easy, None)).unwrap();
        }
    }
    let costs = costs.map(|cost| cost / choices);
    assert!(choices > 60.0 && costs.is_sorted_by(|a, b| a > b), "{costs:?}");
    assert!(costs[3] < 0.004 && costs[4] < 1e-10, "{costs:?}");
    assert!(misjudged / choices < 0.04, "{}", misjudged / choices);
}

#[test]
fn rollouts_beat_two_sides_that_choose_at_random() {
    let levels = [Level::Random, Level::Random, Level::Normal];
    let sample = Sampling::new(120, 1).run_at(&game("nyout", "players=3"), &levels).unwrap();
    assert!(sample.win_rates[2].low > 0.45, "{:?}", sample.wins);
}

#[test]
fn the_seed_of_the_coming_throws_does_not_sway_a_search() {
    for settings in ["", "players=3"] {
        let nyout = game("nyout", settings);
        let advice = [1, 2].map(|seed| {
            let mut play = nyout.start(seed).unwrap();
            play.replay("f0f1").unwrap();
            advise(&*play, play.step_count(), None).unwrap()
        });
        assert_eq!(advice[0], advice[1]);
        assert!(!advice[0].is_exact && advice[0].chances.len() > 1);
    }
}

#[test]
fn perfect_chooses_as_the_first_release_did() {
    let game = game("tugi-epfe", "play=horses");
    let solution = Solution::new(&game, Policy::Best, &mut { Limits::COMMAND }).unwrap();
    let mut choices = 0;
    for (seed, solution) in (1..=20).zip([None, Some(&solution)].into_iter().cycle()) {
        let (mut old, mut new) = (Play::new(&game, seed).unwrap(), game.start(seed).unwrap());
        while !new.is_over() {
            let made = computer_move(&old, solution);
            assert_eq!(choose(&*new, Level::Perfect, solution), made);
            old.apply(made).and_then(|()| new.apply(made)).unwrap();
            choices += usize::from(made != Move::Throw);
        }
    }
    assert!(choices >= 10, "{choices}");
}

#[test]
fn a_simulation_at_levels_is_the_same_with_detail_and_on_any_threads() {
    let archive = Archive::new();
    let run = |more| {
        let json = simulated(&archive, &format!("{UR} --games 30 --levels normal,random {more}"));
        ["wins", "throws", "turns", "lengths", "levels"].map(|key| json[key].clone())
    };
    let plain = run("--threads 1");
    assert_eq!(plain, run("--threads 3 --detail"));
    assert!(plain[0][0].as_u64().unwrap() >= 26, "{plain:?}");
    assert_eq!(plain[4], json!(["normal", "random"]));
}

#[test]
fn turns_are_counted_whole_with_the_one_that_wins() {
    let archive = Archive::new();
    // No throw of kints earns another, and a turn of puluc has two unless the first wins.
    let kints = simulated(&archive, "kints --games 5000");
    assert_eq!(kints["turns"], kints["throws"]);
    let puluc = simulated(&archive, "puluc --games 50");
    let lengths = puluc["lengths"].as_object().unwrap().iter();
    let turns =
        lengths.map(|(it, games)| it.parse::<u64>().unwrap().div_ceil(2) * games.as_u64().unwrap());
    assert_eq!(puluc["turns"], turns.sum::<u64>());
    assert!(simulated(&archive, "awl-game --games 5").get("turns").is_none());
}

#[test]
fn the_best_policy_plays_what_the_solver_solved() {
    let archive = Archive::new();
    let exact = archive.json(&["solve", UR, "--set", "pieces=2"]);
    for choices in ["--policy best", "--levels perfect"] {
        let sample = simulated(&archive, &format!("{UR} --set pieces=2 --games 4000 {choices}"));
        let [low, high] = ["low", "high"].map(|end| sample["mean_throws"][end].as_f64().unwrap());
        assert!(
            (low - 0.2..high + 0.2).contains(&exact["mean_throws"].as_f64().unwrap()),
            "{choices}"
        );
    }
}

#[test]
fn levels_that_will_not_do_are_refused() {
    let archive = Archive::new();
    let failure = |levels| archive.failure(&["simulate", UR, "--levels", levels]);
    assert!(failure("strong,best").contains("“best” will not do for a level"));
    assert!(failure("easy,easy,easy").contains("each of this game’s 2 sides"));
    let refusal =
        Server::start().refusal(&format!("/games/{UR}/simulate?computer.levels=best"), 400);
    assert!(refusal.contains("will not do for a level"));
}

#[test]
fn the_page_says_who_played_and_gives_the_commands_games() {
    let server = Server::start();
    let path =
        format!("/games/{UR}/simulate?games=1&seed=7&computer.levels=perfect&computer.levels=easy");
    let page = server.page(&path);
    assert!(page.text(".notice").contains("“perfect” has played as “strong”"));
    assert!(page.attributes("[rel=bookmark]", "href")[0].contains("computer.levels=strong"));
    let command = simulated(&Archive::new(), &format!("{UR} --games 1 --levels strong,easy"));
    let json = server.json(&path);
    for key in ["wins", "throws", "turns", "levels"] {
        assert_eq!(json[key], command[key], "{key}");
    }
}
