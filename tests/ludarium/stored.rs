//! Databases and other files that releases have made. Each must open, and still give every answer that it gave.
//! If this fails, mend the code or add a migration: never make a stored file again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use ludarium::catalogue::{Evidence, Game, Kind, Record, RulesetFile, Source};
use ludarium::collection::Collection;
use ludarium::store::Store;
use serde_json::{Map, Value, json};
use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

use crate::archive::{Archive, Server};
use crate::editing::FORM;
use crate::upkeep::block_on;

const SCAN: &str = "%PDF-1.4 a scan";
const HISTORY: &str = "history.json";
const SOLVED: &str = "solved.json";
const BASE: [&str; 2] = ["--base-url", "http://archive.example"];

/// Nothing here depends on the built-in collection, which releases may add to.
const ASKED: [&str; 23] = [
    "/about",
    "/evidence/find",
    "/evidence/find/history",
    "/sources/kept",
    "/sources/twin?revision=1",
    "/games/open-game",
    "/games/open-game/history",
    "/games/hush-game",
    "/games/open-game/play?ruleset=hush-citing&revision=1&seed=7&moves=t4",
    "/games/open-game/simulate?ruleset=hush-citing&revision=1&seed=7&games=100",
    "/evidence/coarse",
    "/evidence/coarse?revision=1",
    "/evidence/hush-record",
    "/evidence/hush-record/history",
    "/evidence/hush-from-source",
    "/evidence/test%2F%C3%B6%20%231%3F",
    "/evidence/walker-1905-tanpan?revision=1",
    "/evidence/walker-1905-tanpan",
    "/evidence?game=open-game&sort=name",
    "/evidence?q=zqxspring",
    "/sources?q=yqy",
    "/sources/open-source",
    "/sources/hush-source",
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored")
}

/// Where this release keeps a file that goes with its database.
pub fn to_store(name: &str) -> PathBuf {
    let own = folder().join(env!("CARGO_PKG_VERSION"));
    std::fs::create_dir_all(&own).unwrap();
    assert!(!own.join(name).exists(), "{name} is stored already: raise the version");
    own.join(name)
}

/// The folder of each release that has stored a file of this name.
pub fn releases_with(name: &str) -> Vec<PathBuf> {
    let all = std::fs::read_dir(folder()).unwrap().map(|file| file.unwrap().path());
    let found: Vec<_> = all.filter(|release| release.join(name).exists()).collect();
    assert!(!found.is_empty(), "no release has stored {name}");
    found
}

pub fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// The answer to a visitor, and then to a curator.
fn answers(server: &Server, paths: impl IntoIterator<Item = impl AsRef<str>>) -> Value {
    let keeper = server.sign_in("keeper");
    let answer = |path: &str| {
        let twin = format!("/api/v1{path}");
        let both = [server.get(&twin), keeper.get(&twin)].map(|reply| {
            let mut body: Value = serde_json::from_str(&reply.body).unwrap();
            body.as_object_mut().unwrap().remove("error");
            json!({ "status": reply.status, "body": body })
        });
        (path.to_owned(), json!(both))
    };
    paths.into_iter().map(|path| answer(path.as_ref())).collect::<Map<_, _>>().into()
}

/// Objects may have gained keys, and links pins. Everything else must be as it was.
pub fn assert_keeps(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(keys)) => keys
            .iter()
            .for_each(|(key, then)| assert_keeps(&now[key], then, &format!("{place} {key}"))),
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_keeps(now, then, place))
        }
        (Value::Number(now), Value::Number(then)) if then.is_f64() => {
            assert!((now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-9, "{place}")
        }
        (Value::String(now), Value::String(was))
            if place.ends_with(" link") && !was.contains("pin.") =>
        {
            let unpinned: Vec<_> = now.split('&').filter(|it| !it.starts_with("pin.")).collect();
            assert_eq!(unpinned.join("&"), *then, "{place}");
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

/// Each stored database, and an archive that is a copy of it.
fn stored() -> impl Iterator<Item = (PathBuf, Archive)> {
    let files = std::fs::read_dir(folder()).unwrap().map(|file| file.unwrap().path());
    let databases: Vec<_> = files.filter(|path| path.extension().unwrap() == "db").collect();
    assert!(!databases.is_empty());
    databases.into_iter().map(|database| {
        let archive = Archive::empty();
        archive.write("ludarium.db", std::fs::read(&database).unwrap());
        (database, archive)
    })
}

#[test]
fn no_released_ruleset_file_has_changed() {
    let files = Collection::built_in().rulesets;
    for (_, archive) in stored() {
        let released = block_on(async {
            let store = Store::open(&archive.path("ludarium.db")).await.unwrap();
            store.get_each::<RulesetFile>(files.iter().map(|file| &file.name)).await.unwrap()
        });
        assert!(!released.is_empty());
        for then in released {
            let (name, revision) = (&then.name, then.revision);
            let now = files.iter().filter(|file| file.name == *name).nth(revision as usize - 1);
            assert!(now == Some(&then.record), "{name} {revision} is released: add a revision");
        }
    }
}

#[test]
fn every_stored_database_opens_whole() {
    for (database, archive) in stored() {
        let server = archive.serve(&BASE);
        let then = read_json(&database.with_extension("json"));
        let now = answers(&server, then.as_object().unwrap().keys());
        assert_keeps(&now, &then, &database.display().to_string());

        let record = "/evidence/walker-1905-tanpan";
        let scan = server.page(record).attributes("#reproductions a", "href").remove(0);
        assert_eq!(server.get(&scan).body, SCAN);
        server.sign_in("keeper").save(FORM, &[("rules", "Still open"), ("reason", "A test")]);
        assert_eq!(server.json(record)["rules"], "Still open");
    }
}

/// Every row of a query that gives one text.
pub fn rows(database: &Path, query: &'static str) -> Vec<String> {
    block_on(async {
        let options = SqliteConnectOptions::new().filename(database);
        let mut connection = options.connect().await.unwrap();
        sqlx::query_scalar(query).fetch_all(&mut connection).await.unwrap()
    })
}

#[test]
fn a_stored_database_keeps_every_revision_and_shows_the_public_no_more_than_it_did() {
    const HELD: &str = "SELECT json_array(sequence, kind, id, revision, origin, author, reason,
                                          made_at, withdrawn, body) FROM revisions
                        UNION ALL SELECT checksum || hex(content) FROM files
                        UNION ALL SELECT name || password FROM curators";
    const IN_PARTS: &str = "SELECT checksum || group_concat(hex(content), '' ORDER BY part)
                            FROM file_parts GROUP BY checksum";
    const SHOWN: &str = "SELECT json_array(kind, id, revision,
                             json(iif(veils.sequence IS NULL, revisions.body, veils.body)))
                         FROM revisions LEFT JOIN veils USING (sequence)";
    const SHOWN_SINCE_0_2: &str =
        "SELECT json_array(kind, id, revision, json(iif(veils.sequence IS NULL,
                             coalesce(public_bodies.body, revisions.body), veils.body)))
                         FROM revisions LEFT JOIN veils USING (sequence)
                         LEFT JOIN public_bodies USING (sequence)";
    for (stored, archive) in stored() {
        let database = archive.path("ludarium.db");
        let (held, shown) = if stored.ends_with("0.1.0.db") {
            (rows(&database, HELD), rows(&database, SHOWN))
        } else {
            let held = [rows(&database, HELD), rows(&database, IN_PARTS)].concat();
            (held, rows(&database, SHOWN_SINCE_0_2))
        };
        // An import has every restriction worked out again, by today's code.
        archive.write("new.csv", "id,game\nnew-record,New game\n");
        archive.stdout(&["import", "new.csv"]);
        let now = BTreeSet::from_iter([rows(&database, HELD), rows(&database, IN_PARTS)].concat());
        assert!(held.len() > 100 && held.iter().all(|row| now.contains(row)));

        let hidden = block_on(async {
            let (public, mut hidden) = (Store::open(&database).await.unwrap(), 0);
            for row in shown {
                let (kind, id, revision, then): (Kind, String, u32, Value) =
                    serde_json::from_str(&row).unwrap();
                let now = match kind {
                    Kind::Game => seen::<Game>(&public, &id, revision).await,
                    Kind::Evidence => seen::<Evidence>(&public, &id, revision).await,
                    Kind::Source => seen::<Source>(&public, &id, revision).await,
                    Kind::Ruleset => seen::<RulesetFile>(&public, &id, revision).await,
                };
                assert_keeps(&now, &then, &format!("{id}, revision {revision}"));
                let [planted, was_public] =
                    [&now, &then].map(|it| it.to_string().to_lowercase().contains("zqx"));
                assert_eq!(planted, was_public, "{id}, {revision}");
                hidden += usize::from(then.is_null());
            }
            hidden
        });
        assert!(hidden >= 8, "only {hidden} revisions had anything to hide");
    }
}

async fn seen<T: Record>(store: &Store, id: &str, revision: u32) -> Value {
    let found = store.get_even_withdrawn::<T>(id, Some(revision)).await.unwrap();
    json!(found.map(|found| found.record))
}

#[test]
fn every_stored_history_makes_the_archive_that_it_came_from() {
    for release in releases_with(HISTORY) {
        let archive = Archive::empty();
        archive.stdout(&["import", release.join(HISTORY).to_str().unwrap()]);
        let server = archive.serve(&BASE);
        server.curator("keeper");
        let then = read_json(&release.with_added_extension("json"));
        let now = answers(&server, then.as_object().unwrap().keys());
        assert_keeps(&now, &then, &release.display().to_string());
    }
}

#[test]
fn every_stored_solution_is_still_found_and_read() {
    for release in releases_with(SOLVED) {
        let (archive, then) = (Archive::new(), read_json(&release.join(SOLVED)));
        let name = then["file"].as_str().unwrap();
        archive.write(name, std::fs::read(release.join(name)).unwrap());
        for (moves, wins) in then["wins"].as_object().unwrap() {
            let (now, told) = solve(&archive, moves);
            assert!(told.starts_with("Read from"), "{told}");
            assert_keeps(&now, wins, moves);
        }
    }
}

/// The chances after some throws of a small race, and what the command said of its file.
fn solve(archive: &Archive, moves: &str) -> (Value, String) {
    let command = "solve royal-game-of-ur --set pieces=2 --save --json --seed 7 --moves";
    let output = archive.run(&command.split(' ').chain([moves]).collect::<Vec<_>>());
    let told = String::from_utf8(output.stderr).unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).expect(&told);
    (report["wins"].clone(), told)
}

#[test]
#[ignore = "stores a solution, once for each release that changes the format"]
fn store_this_releases_solution() {
    let server = Server::start();
    let played = server.json("/games/royal-game-of-ur/play?pieces=2&seed=7&seats=cc&do=go");
    let moves: Vec<_> = played["moves"].as_str().unwrap().split('.').collect();
    let (_, told) = solve(&server.archive, moves[0]);
    let name = told.split([' ', '\n']).find(|word| word.contains(".solution")).unwrap();
    let name = name.trim_end_matches('.');
    let starts = (1..moves.len()).step_by(3).map(|made| moves[..made].join("."));
    let wins: Map<_, _> = starts.map(|it| (it.clone(), solve(&server.archive, &it).0)).collect();
    std::fs::write(to_store(SOLVED), json!({ "file": name, "wins": wins }).to_string()).unwrap();
    std::fs::copy(server.archive.path(name), to_store(name)).unwrap();
}

#[test]
#[ignore = "stores a database, once for each release that changes the format"]
fn store_this_releases_database() {
    let archive = Archive::empty();
    archive.write("a.toml", include_str!("../fixtures/guarded.toml"));
    archive.write("b.json", include_str!("../fixtures/awkward.json"));
    let controls = json!({
        "games": [{ "slug": "hush-game", "restricted": true }],
        "evidence": [
            { "id": "hush-record", "restricted": true },
            { "id": "coarse", "coarsened": { "place": "High Valley", "degrees": 1 } },
        ],
    });
    archive.write("c.json", controls.to_string());
    archive.stdout(&["import", "a.toml", "b.json", "c.json"]);
    archive.write("finds.csv", "id,game,rules,Zqxheading\nfind,open-game,Found,Zqxdonor\n");
    archive.stdout(&["import", "finds.csv", "--column", "Zqxheading=private"]);
    let twins = json!({ "sources": [
        { "slug": "twin", "title": "Quills" },
        { "slug": "kept", "title": "Quills", "merged": [{ "slug": "twin", "reference": "Quills" }] },
    ] });
    archive.write("d.json", twins.to_string());
    archive.stdout(&["import", "d.json"]);
    let server = archive.serve(&BASE);
    let keeper = server.curator("keeper");
    keeper.save("/curate/about", &[("name", "Reed Archive"), ("keeper", "A Museum")]);
    let checked = [("ruleset", "hush-citing"), ("revision", "1")];
    assert_eq!(keeper.post("/curate/games/open-game/check", &checked).status, 303);
    keeper.save(FORM, &[("rules", "The curator’s rules"), ("reason", "Corrected")]);
    keeper.upload(
        &format!("{FORM}/attach"),
        &[("caption", "A plate")],
        &[("a.pdf", SCAN.as_bytes())],
    );
    keeper.save("/curate/evidence/hush-from-source/withdraw", &[("reason", "Asked to")]);

    let file = |extension| folder().join(format!("{}.{extension}", env!("CARGO_PKG_VERSION")));
    server.archive.stdout(&["backup", file("db").to_str().unwrap()]);
    std::fs::write(file("json"), answers(&server, ASKED).to_string()).unwrap();
    let history = ["export", "--format", "json", "--history", "--restricted"];
    std::fs::write(to_store(HISTORY), server.archive.stdout(&history)).unwrap();
}
