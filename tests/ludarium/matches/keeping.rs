//! How long a match lasts, what stops it, and how many there may be.

use std::io::{BufRead, BufReader};

use actix_web::rt::System;
use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use super::{Phone, Table};
use crate::archive::{Archive, Server};

pub fn change_matches(archive: &Archive, statement: &'static str) {
    let options = SqliteConnectOptions::new().filename(archive.path("ludarium.matches.db"));
    System::new().block_on(async {
        let mut database = options.connect().await.unwrap();
        sqlx::query(statement).execute(&mut database).await.unwrap();
        database.close().await.unwrap();
    });
}

#[test]
fn a_killed_server_has_lost_no_move_and_no_seat() {
    let mut server = Server::start();
    let table = Table::new(&server, "kah", &[]);
    let before = table.play(&server, 1);
    let archive = std::mem::replace(&mut server.archive, Archive::empty());
    drop(server);
    let server = archive.serve(&[]);
    assert_eq!(server.json(&table.path)["step"], before["step"]);
    assert!(table.play(&server, 1)["moves"].as_str().unwrap().starts_with("in1"));
}

#[test]
fn each_change_is_announced_by_its_number_alone() {
    let server = Server::start();
    let table = Table::new(&server, "kah", &[]);
    let request = server.agent.get(format!("{}{}/events", server.origin, table.path));
    let reply = request.header("accept-encoding", "gzip").call().unwrap();
    assert_eq!(reply.headers()["x-accel-buffering"], "no");
    let lines = BufReader::new(reply.into_body().into_reader()).lines().map(Result::unwrap);
    let mut events = lines.filter(|line| !line.is_empty());
    assert_eq!(events.next().unwrap(), "data: 1");
    table.play(&server, 1);
    assert_eq!(events.next().unwrap(), "data: 2");
}

#[test]
fn restricting_a_game_or_switching_off_its_play_stops_its_matches() {
    let server = Server::start();
    for (slug, control) in [("tanpan", "restricted"), ("merelles", "play_off")] {
        let table = Table::new(&server, slug, &[]);
        let (phone, name) = table.turn(&server).unwrap();
        let class = phone.start(&server, &format!("{slug}/class"), &[]);
        let records = json!({ "games": [{ "slug": slug, control: true }] });
        server.archive.write("control.json", records.to_string());
        server.archive.stdout(&["import", "control.json"]);
        for path in [&table.path, &class] {
            assert!(!server.refusal(path, 410).to_lowercase().contains(slug));
            assert_eq!(server.get(&format!("{path}/events")).status, 410);
        }
        assert_eq!(phone.post(&server, &table.path, &[("do", &name), ("step", "0")]).status, 410);
        assert!(matches!(
            phone.post(&server, &format!("/games/{slug}/friend"), &[]).status,
            403 | 404
        ));
    }
}

#[test]
fn a_match_expires_a_week_after_its_last_change_and_a_class_after_any_of_its_own() {
    let server = Server::start();
    let phone = Phone::new(&server);
    let alone = phone.start(&server, "tanpan/friend", &[]);
    let class = phone.start(&server, "tanpan/class", &[("match.count", "2")]);
    change_matches(&server.archive, "UPDATE matches SET changed_at = changed_at - 7 * 86400 + 600");
    assert_eq!(server.json(&alone)["state"], "waiting");
    let code = server.json(&class)["matches"][0]["code"].as_str().unwrap().to_owned();
    phone.acts(&server, &format!("/matches/{code}"), "join");

    change_matches(&server.archive, "UPDATE matches SET changed_at = changed_at - 1200");
    assert!(server.refusal(&alone, 404).contains("7 days"));
    assert_eq!(server.json(&class)["matches"].as_array().unwrap().len(), 2);
    change_matches(&server.archive, "UPDATE matches SET changed_at = changed_at - 7 * 86400");
    server.refusal(&class, 404);
}

#[test]
fn a_full_server_makes_no_match_until_some_expire() {
    let server = Server::start();
    change_matches(
        &server.archive,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000) \
         INSERT INTO matches (code, request, body) SELECT i, i, '{}' FROM n",
    );
    let phone = Phone::new(&server);
    assert!(phone.post(&server, "/games/tanpan/friend", &[]).body.contains("no room"));
    change_matches(&server.archive, "UPDATE matches SET changed_at = 0 WHERE code = '1'");
    phone.start(&server, "tanpan/friend", &[]);
}

#[test]
fn behind_a_proxy_links_have_its_base_and_each_client_has_its_own_limit() {
    let server = Archive::new().serve(&["--base-url", "https://example.org/games"]);
    assert!(server.get("/games/tanpan/class").header("set-cookie").contains("Path=/games;"));
    let phone = Phone::new(&server);
    let start = |client: &str, nonce: u8| {
        let headers = [("cookie", phone.0.as_str()), ("x-forwarded-for", client)];
        let fields = [("match.count", "30"), ("match.nonce", &nonce.to_string())];
        server.post("/games/tanpan/class", &headers, &fields)
    };
    assert!((0..5).all(|nonce| start("192.0.2.1", nonce).status == 303));
    let refused = start("[::ffff:192.0.2.1]:4711", 5);
    assert!(refused.status == 429 && !refused.header("retry-after").is_empty());

    let made = start("192.0.2.2", 5);
    let class = server.json(made.header("location").strip_prefix("/games").unwrap());
    let path = format!("/matches/{}", class["matches"][0]["code"].as_str().unwrap());
    let page = server.page(&path);
    assert_eq!(page.text("#match-link"), format!("https://example.org/games{path}"));
    assert_eq!(page.attributes("#live", "data-events"), [format!("/games{path}/events")]);
}

#[test]
fn an_operator_can_switch_matches_off() {
    let server = Archive::new().serve(&["--no-matches"]);
    assert!(server.refusal("/matches/BCDFGH", 403).contains("switched off"));
    assert_eq!(server.get("/games/tanpan/friend").status, 403);
    for path in ["/", "/games/tanpan", "/games/tanpan/play"] {
        let links = server.page(path).attributes("a", "href").concat();
        assert!(!links.contains("/friend") && !links.contains("/matches"), "{path}");
    }
    assert!(!server.archive.path("ludarium.matches.db").exists());
}
