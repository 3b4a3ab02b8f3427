//! `solve --save`, and the server's use of its file.

use std::path::PathBuf;

use serde_json::Value;

use crate::archive::{Archive, Server};

const UR: &str = "/games/royal-game-of-ur";
/// From an independent solver. Three pieces are past what a page can solve.
const FIRST_WINS: f64 = 0.516_201_102_2;

fn save(archive: &Archive, pieces: &str) -> (Value, String, PathBuf) {
    let output = archive.run(&["solve", "royal-game-of-ur", "--set", pieces, "--save", "--json"]);
    let told = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{told}");
    let name = told.split([' ', '\n']).find(|word| word.contains(".solution")).unwrap();
    let path = archive.path(name.trim_end_matches('.'));
    (serde_json::from_slice(&output.stdout).unwrap(), told, path)
}

fn first_wins(json: &Value) -> f64 {
    json["wins"][0].as_f64().unwrap()
}

#[test]
fn a_running_server_takes_up_a_saved_solution_and_drops_one_that_is_spoilt() {
    let server = Server::start();
    let odds = format!("{UR}/odds?pieces=3");
    let play = format!("{UR}/play?pieces=3&seed=4&seats=cc&computer.level=perfect");
    let is_solved = || server.get(&format!("/api/v1{odds}")).status == 200;
    assert!(!is_solved());

    let (report, told, file) = save(&server.archive, "pieces=3");
    assert!(told.starts_with("This game has 263,121 positions. Solving it takes about"), "{told}");
    let error = report["error_estimate"].as_f64().unwrap();
    assert!(error < 1e-9 && (first_wins(&report) - FIRST_WINS).abs() < 1e-9, "{report}");
    assert!((first_wins(&server.json(&odds)) - FIRST_WINS).abs() < 1e-9);
    assert!(server.page(&odds).text(".headline").contains("51.62%"));
    assert!(server.json(&play)["odds"].is_object());
    let whole = std::fs::read(&file).unwrap();
    assert!(save(&server.archive, "pieces=3").1.starts_with("Read from"));

    let other = std::fs::read(save(&server.archive, "pieces=2").2).unwrap();
    let spoilt = [
        (&whole[..whole.len() - 4], "bytes, and a whole one has"),
        (&other[..], "made for other rules"),
        (&whole[..20], "not a solution"),
    ];
    for (bytes, why) in spoilt {
        std::fs::write(&file, bytes).unwrap();
        assert!(!is_solved() && server.json(&play)["odds"].is_null(), "{why}");
        let log = std::fs::read_to_string(server.archive.path("server.log")).unwrap();
        assert_eq!(log.matches(why).count(), 1, "{log}");
    }
    assert!(save(&server.archive, "pieces=3").1.contains("is not used"));
    assert!(std::fs::read(&file).unwrap() == whole && is_solved());
}

#[test]
fn with_a_saved_solution_the_hint_is_exact_and_the_computer_takes_it() {
    let server = Server::start();
    save(&server.archive, "pieces=3");
    let game = format!("{UR}/play?pieces=3&seed=4");
    let played = server.json(&format!("{game}&seats=cc&computer.level=perfect&do=go"));
    let moves: Vec<_> = played["moves"].as_str().unwrap().split('.').collect();
    let mut hints = 0;
    for made in 1..moves.len().min(40) {
        let at = |made: usize| format!("{game}&seats=pp&moves={}", moves[..made].join("."));
        let hinted = server.json(&format!("{}&computer.hint=yes", at(made)));
        if hinted["hint"].is_object() {
            hints += 1;
            assert_eq!(hinted["hint"]["exact"], true);
            // A best move leaves the chances as they were.
            assert_eq!(hinted["odds"]["wins"], server.json(&at(made + 1))["odds"]["wins"]);
        }
    }
    assert!(hints >= 3, "{hints}");
}

#[test]
fn the_simulate_command_plays_perfectly_once_there_is_a_saved_solution() {
    let archive = Archive::new();
    let command =
        "simulate royal-game-of-ur --set pieces=5 --games 4 --seed 1 --levels perfect,easy";
    let command: Vec<_> = command.split(' ').collect();
    let told = String::from_utf8(archive.run(&command).stderr).unwrap();
    assert!(told.contains("solve --save"), "{told}");
    let best = ["simulate", "royal-game-of-ur", "--policy", "best"];
    assert!(archive.failure(&best).contains("solve --save"));

    // With every chance in the file made zero, no move is better than another, so play changes.
    let command =
        "simulate royal-game-of-ur --set pieces=2 --games 2000 --seed 1 --levels perfect,random";
    let wins =
        || archive.json(&command.split(' ').collect::<Vec<_>>())["wins"][0].as_u64().unwrap();
    let (solved, file) = (wins(), save(&archive, "pieces=2").2);
    assert!(wins().abs_diff(solved) < 60);
    let mut bytes = std::fs::read(&file).unwrap();
    bytes[256..].fill(0);
    std::fs::write(&file, bytes).unwrap();
    assert!(wins() + 100 < solved);
}

#[test]
fn what_cannot_be_saved_is_refused_with_the_reason() {
    let archive = Archive::new();
    for (options, why) in [
        ("awl-game --save", "not a race with several pieces"),
        ("nyout --save", "can share a place"),
        ("royal-game-of-ur --save --policy random", "only the solution for best choices"),
    ] {
        let options: Vec<_> = ["solve"].into_iter().chain(options.split(' ')).collect();
        assert!(archive.failure(&options).contains(why), "{options:?}");
    }
}
