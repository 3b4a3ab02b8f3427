//! The matches that releases have kept. Each must go on where it stood, with the same people in it.

use serde_json::{Value, json};

use super::keeping::change_matches;
use super::{Phone, Table};
use crate::archive::{Archive, Server};
use crate::stored::{assert_keeps, read_json, releases_with, to_store};

const FILE: &str = "ludarium.matches.db";
const SEEN: &str = "matches.json";

/// What each player sees of the game. Its words may be improved, and its links name a port.
fn seen(server: &Server, table: &Table) -> Value {
    let keys = ["state", "you", "step", "seats", "player", "open", "moves", "settings"];
    let of = |phone: &Phone| {
        let all = phone.sees(server, &table.path);
        keys.map(|key| (key, all[key].clone())).into_iter().collect::<Value>()
    };
    table.phones.iter().map(of).collect()
}

#[test]
fn every_stored_match_goes_on() {
    for release in releases_with(FILE) {
        let archive = Archive::new();
        archive.write(FILE, std::fs::read(release.join(FILE)).unwrap());
        change_matches(&archive, "UPDATE matches SET changed_at = unixepoch()");
        let (server, stored) = (archive.serve(&[]), read_json(&release.join(SEEN)));
        assert_eq!(
            server.json(stored["class"].as_str().unwrap())["matches"][0]["state"],
            "playing"
        );
        for then in stored["matches"].as_array().unwrap() {
            let cookies = then["cookies"].as_array().unwrap().iter();
            let phones = cookies.map(|cookie| Phone(cookie.as_str().unwrap().into())).collect();
            let table = Table { path: then["path"].as_str().unwrap().into(), phones };
            assert_keeps(&seen(&server, &table), &then["seen"], &table.path);
            assert!(table.play(&server, 1)["step"].as_u64() > then["seen"][0]["step"].as_u64());
        }
    }
}

#[test]
#[ignore = "stores matches, once for each release that changes the format"]
fn store_this_releases_matches() {
    let server = Server::start();
    // An odd number of moves leaves the hiding game with a secret.
    let games = ["awl-game", "tanpan", "puluc", "merelles", "mankalah", "kah"];
    let mut tables = Vec::from(games.map(|slug| Table::new(&server, slug, &[])));
    let class = Phone::new(&server).start(&server, "tugi-epfe/class", &[("match.count", "2")]);
    let code = server.json(&class)["matches"][0]["code"].as_str().unwrap().to_owned();
    tables.push(Table::fill(&server, format!("/matches/{code}"), Vec::new()));
    let stored = |table: &Table| {
        table.play(&server, 3);
        let cookies: Vec<_> = table.phones.iter().map(|phone| &phone.0).collect();
        json!({ "path": table.path, "cookies": cookies, "seen": seen(&server, table) })
    };
    let matches: Vec<_> = tables.iter().map(stored).collect();
    std::fs::write(to_store(SEEN), json!({ "class": class, "matches": matches }).to_string())
        .unwrap();
    change_matches(&server.archive, "PRAGMA wal_checkpoint(TRUNCATE)");
    std::fs::copy(server.archive.path(FILE), to_store(FILE)).unwrap();
}
