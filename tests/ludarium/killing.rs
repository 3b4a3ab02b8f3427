//! Processes that are killed without warning. Each test holds wherever the blow falls.

use std::process::{Child, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::archive::{Archive, Server};
use crate::editing::{FORM, RECORD};
use crate::upkeep::block_on;

/// How many records [`large_table`] has.
pub const ROWS: u64 = 250;

/// More than SQLite holds in memory, so that an import reaches the disk long before it commits.
pub fn large_table() -> String {
    let row = |number| format!("large-{number},Test,quern {}\n", "-".repeat(12_000));
    (0..ROWS).map(row).fold("id,game,content\n".to_owned(), |table, row| table + &row)
}

pub fn start(archive: &Archive, arguments: &[&str]) -> Child {
    archive.command(arguments).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Kills a command once a file has so many bytes, and says whether it was still at work.
fn killed_at(archive: &Archive, arguments: &[&str], file: &str, bytes: u64) -> bool {
    let mut process = start(archive, arguments);
    while process.try_wait().unwrap().is_none() {
        if archive.path(file).metadata().is_ok_and(|file| file.len() >= bytes) {
            process.kill().unwrap();
            return !process.wait().unwrap().success();
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    false
}

/// An archive whose command was cut short. On a busy machine the command may finish first.
fn cut_short(prepare: impl Fn(&Archive), arguments: &[&str], file: &str, bytes: u64) -> Archive {
    let attempt = |_| {
        let archive = Archive::empty();
        prepare(&archive);
        killed_at(&archive, arguments, file, bytes).then_some(archive)
    };
    (0..20).find_map(attempt).unwrap_or_else(|| panic!("{file} never had {bytes} bytes"))
}

fn assert_whole(archive: &Archive) {
    block_on(async {
        let options = SqliteConnectOptions::new().filename(archive.path("ludarium.db"));
        let mut database = options.connect().await.unwrap();
        let faults = sqlx::query_scalar(
            "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
             UNION ALL SELECT 'a dangling row in ' || \"table\" FROM pragma_foreign_key_check
             UNION ALL SELECT id || ' is not at its latest revision' FROM revisions
                 GROUP BY kind, id HAVING max(sequence) NOT IN (SELECT sequence FROM records)
             UNION ALL SELECT id || ' cannot be searched for' FROM records
                 WHERE number NOT IN (SELECT rowid % (1 << 40) FROM search)",
        );
        let faults: Vec<String> = faults.fetch_all(&mut database).await.unwrap();
        assert_eq!(faults, [""; 0]);
        database.close().await.unwrap();
    });
}

fn export(archive: &Archive) -> String {
    archive.stdout(&["export", "--format", "json"])
}

/// Kills a server, and starts another on its archive.
fn restarted(mut server: Server) -> Server {
    server.process.kill().unwrap();
    server.process.wait().unwrap();
    std::mem::replace(&mut server.archive, Archive::empty()).serve(&[])
}

#[test]
fn a_first_start_that_is_killed_is_finished_by_the_next() {
    let whole = export(&Archive::empty());
    // The empty file, the first page, the migrations, and the collection.
    let file = [("ludarium.db", 0), ("ludarium.db", 1)];
    let log = [0, 30_000, 100_000, 300_000].map(|bytes| ("ludarium.db-wal", bytes));
    for (file, bytes) in file.into_iter().chain(log) {
        let archive = cut_short(|_| {}, &["export", "--format", "json"], file, bytes);
        assert!(export(&archive) == whole, "killed at {bytes} bytes of {file}");
        assert_whole(&archive);
    }
}

#[test]
fn several_first_starts_at_once_all_succeed_and_load_the_collection_once() {
    for _ in 0..3 {
        let archive = Archive::empty();
        for process in [(); 4].map(|()| start(&archive, &["curator", "list"])) {
            let output = process.wait_with_output().unwrap();
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        assert_whole(&archive);
        assert_eq!(archive.serve(&[]).json(RECORD)["revision"], 1);
    }
}

#[test]
fn an_import_that_is_killed_leaves_all_of_it_or_none_and_every_earlier_one() {
    let prepare = |archive: &Archive| {
        archive.write("small.csv", "id,game\nsmall,Test\n");
        archive.stdout(&["import", "small.csv"]);
        archive.write("large.csv", large_table());
    };
    let archive = cut_short(prepare, &["import", "large.csv"], "ludarium.db-wal", 500_000);
    let server = archive.serve(&[]);
    assert_whole(&server.archive);
    assert_eq!(server.json("/evidence/small")["revision"], 1);
    let kept = server.json("/evidence?q=quern")["total"].as_u64().unwrap();
    assert!(kept == 0 || kept == ROWS, "{kept} records were kept");

    assert_eq!(server.archive.json(&["import", "large.csv"])["evidence"]["added"], ROWS - kept);
    assert_eq!(restarted(server).json("/evidence?q=quern")["total"], ROWS);
}

#[test]
fn a_server_that_is_killed_among_edits_keeps_each_one_that_it_acknowledged() {
    let mut server = Server::start();
    let cookie = server.curator("keeper").cookie;
    for round in 1..=3 {
        let keeper = server.sign_in("keeper");
        let (form, token) = (keeper.open(FORM), keeper.token);
        let (agent, address) = (server.agent.clone(), format!("{}{FORM}", server.origin));
        let first: u64 = form.value("revision").parse().unwrap();
        let (cookie, (acknowledge, acknowledged)) = (keeper.cookie, mpsc::channel());
        let editor = std::thread::spawn(move || {
            for revision in first + 1.. {
                let (base, rules) = ((revision - 1).to_string(), format!("Edit{revision}"));
                let typed = [("revision", &*base), ("rules", &rules), ("reason", "Test")];
                let form = form.clone().with(&typed).and("token", &token);
                let request = agent.post(&address).header("cookie", &cookie);
                let Ok(reply) = request.send_form(form.fields) else { return };
                assert_eq!(reply.status(), 303);
                acknowledge.send(revision).unwrap();
            }
        });
        let seen = acknowledged.iter().nth(round).unwrap();
        // Each round strikes at another point in the next edit.
        std::thread::sleep(Duration::from_millis(7 * (round as u64 - 1)));
        server = restarted(server);
        editor.join().unwrap();

        let last = acknowledged.iter().last().unwrap_or(seen);
        let record = server.json(RECORD);
        let revision = record["revision"].as_u64().unwrap();
        assert!((last..=last + 1).contains(&revision), "{last} became {revision}");
        assert_eq!(record["rules"], format!("Edit{revision}"));
        assert_eq!(server.json(&format!("/evidence?q=Edit{revision}"))["total"], 1);
        assert_whole(&server.archive);
    }
    let desk = server.agent.get(format!("{}/curate", server.origin)).header("cookie", cookie);
    assert_eq!(desk.call().unwrap().status(), 200, "a sign-in is a change too");
}
