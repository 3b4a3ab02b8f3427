//! Backups, upgrades, and databases from the future.

use image::ImageFormat;
use ludarium::collection::Collection;
use ludarium::store::Store;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::archive::{Archive, Server};
use crate::editing::{FORM, RECORD};
use crate::uploads::picture;

pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(work)
}

/// Stops a server, and gives its archive's files to a new folder.
fn stopped(mut server: Server) -> Archive {
    server.process.kill().unwrap();
    server.process.wait().unwrap();
    let archive = Archive::empty();
    for name in ["ludarium.db", "ludarium.db-wal"] {
        std::fs::copy(server.archive.path(name), archive.path(name)).unwrap();
    }
    archive
}

#[test]
fn a_backup_of_a_running_server_is_the_whole_archive_in_one_file() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let scan = picture(4, 4, ImageFormat::Jpeg);
    keeper.upload(&format!("{FORM}/attach"), &[("caption", "A plate")], &[("a.jpg", &scan)]);
    server.archive.stdout(&["backup", "copy.db"]);
    assert!(server.archive.failure(&["backup", "copy.db"]).contains("exists"));
    assert!(server.archive.failure(&["backup", "ludarium.db"]).contains("exists"));
    assert!(server.archive.failure(&["backup", "no/folder.db"]).contains("cannot write"));

    let other = Archive::empty();
    std::fs::copy(server.archive.path("copy.db"), other.path("ludarium.db")).unwrap();
    let restored = other.serve(&[]);
    let history = format!("{RECORD}/history");
    assert_eq!(restored.json(&history), server.json(&history));
    let file = restored.page(RECORD).attributes("#reproductions a", "href").remove(0);
    assert_eq!(restored.get(&file).body, String::from_utf8_lossy(&scan));
    assert_eq!(
        restored.json("/evidence?q=plate")["total"],
        server.json("/evidence?q=plate")["total"]
    );
    restored.sign_in("keeper");
}

#[test]
fn a_database_from_a_newer_release_is_refused_and_left_untouched() {
    for journal in ["PRAGMA journal_mode = DELETE", "PRAGMA journal_mode = WAL"] {
        let archive = Archive::empty();
        archive.stdout(&["curator", "list"]);
        let path = archive.path("ludarium.db");
        block_on(async {
            let mut database = SqliteConnectOptions::new().filename(&path).connect().await.unwrap();
            let newer = "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
                         VALUES (9999, 'newer', 1, x'', 0)";
            for statement in [newer, journal] {
                sqlx::query(statement).execute(&mut database).await.unwrap();
            }
            database.close().await.unwrap();
        });
        let before = std::fs::read(&path).unwrap();
        for command in [&["serve", "--bind", "127.0.0.1:0"][..], &["backup", "copy.db"]] {
            assert!(archive.failure(command).contains("made by a newer release"));
        }
        assert!(std::fs::read(&path).unwrap() == before);
        assert_eq!(std::fs::read_dir(archive.path("")).unwrap().count(), 1);
    }
}

#[test]
fn an_updated_collection_keeps_a_curators_edits_and_withdrawals() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    keeper.save(FORM, &[("rules", "The curator’s rules"), ("reason", "Corrected")]);
    keeper.save("/curate/games/tugi-epfe/withdraw", &[("reason", "Asked to")]);
    let archive = stopped(server);

    let mut next = Collection::built_in();
    next.evidence.iter_mut().for_each(|record| record.rules = "The release’s rules".into());
    next.games.iter_mut().for_each(|game| game.summary = "The release’s summary".into());
    block_on(async {
        let store = Store::open(&archive.path("ludarium.db")).await.unwrap();
        next.load(&store).await.unwrap();
        store.close().await;
    });

    let server = archive.serve(&[]);
    assert_eq!(server.json(RECORD)["rules"], "The curator’s rules");
    assert!(server.refusal("/games/tugi-epfe", 410).ends_with("Asked to"));
    let untouched = next.evidence.iter().find(|record| !RECORD.ends_with(&record.id)).unwrap();
    assert_eq!(server.json(&format!("/evidence/{}", untouched.id))["rules"], "The release’s rules");
}
