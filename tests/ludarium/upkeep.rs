//! Backups, upgrades, and databases from the future.

use image::ImageFormat;
use ludarium::collection::Collection;
use ludarium::store::Store;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::archive::{Archive, Server};
use crate::curator::PASSWORD;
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

fn files(archive: &Archive) -> Vec<String> {
    let entries = std::fs::read_dir(archive.path("")).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn an_archive_that_is_not_there_has_no_backup() {
    let archive = Archive::empty();
    assert!(archive.failure(&["backup", "copy.db"]).contains("there is no archive there"));
    assert!(files(&archive).is_empty());
    archive.write("ludarium.db", "");
    assert!(archive.failure(&["backup", "copy.db"]).contains("there is no archive there"));
    assert_eq!(files(&archive), ["ludarium.db"]);
}

#[test]
fn a_restore_after_a_crash_brings_back_no_later_edit() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    keeper.save(FORM, &[("rules", "Before"), ("reason", "Corrected")]);
    server.archive.stdout(&["backup", "copy.db"]);
    keeper.save(FORM, &[("rules", "After"), ("reason", "Spoilt")]);
    assert!(server.archive.failure(&["restore", "copy.db"]).contains("Stop the server first"));
    assert_eq!(server.json(RECORD)["rules"], "After");
    let backup = std::fs::read(server.archive.path("copy.db")).unwrap();

    let archive = stopped(server);
    archive.write("copy.db", backup);
    archive.write("notes.txt", "Not a backup, though long enough to have a header. ".repeat(9));
    for (file, cause) in [("typo.db", "no archive there"), ("notes.txt", "not a database")] {
        assert!(archive.failure(&["restore", file]).contains(cause), "{file}");
    }
    assert!(archive.stdout(&["restore", "copy.db"]).contains("ludarium.db.replaced-1"));
    assert_eq!(files(&archive), ["copy.db", "ludarium.db", "ludarium.db.replaced-1", "notes.txt"]);
    let former = ["export", "--format", "json", "--database", "ludarium.db.replaced-1"];
    assert!(archive.stdout(&former).contains("\"After\""));
    assert_eq!(archive.serve(&[]).json(RECORD)["rules"], "Before");
}

#[test]
fn another_programs_database_is_refused_and_left_untouched() {
    let ledger = "CREATE TABLE _sqlx_migrations (version, description);
                  INSERT INTO _sqlx_migrations VALUES (1, 'recipes')";
    for schema in ["CREATE TABLE recipes (name)", ledger] {
        let archive = Archive::empty();
        let path = archive.path("ludarium.db");
        block_on(async {
            let options = SqliteConnectOptions::new().filename(&path).create_if_missing(true);
            let mut database = options.connect().await.unwrap();
            sqlx::raw_sql(schema).execute(&mut database).await.unwrap();
            database.close().await.unwrap();
        });
        let before = std::fs::read(&path).unwrap();
        for command in [&["curator", "list"][..], &["backup", "copy.db"]] {
            assert!(archive.failure(command).contains("not a Ludarium archive"));
        }
        assert!(std::fs::read(&path).unwrap() == before);
        assert_eq!(files(&archive), ["ludarium.db"]);
    }
}

#[test]
fn a_damaged_archive_is_named_as_that_and_can_be_restored() {
    let archive = Archive::new();
    archive.stdout(&["backup", "copy.db"]);
    let page: u32 = block_on(async {
        let options = SqliteConnectOptions::new().filename(archive.path("ludarium.db"));
        let mut database = options.connect().await.unwrap();
        let root = sqlx::query_scalar("SELECT rootpage FROM sqlite_schema WHERE name = 'curators'");
        let root = root.fetch_one(&mut database).await.unwrap();
        database.close().await.unwrap();
        root
    });
    let mut bytes = std::fs::read(archive.path("ludarium.db")).unwrap();
    let size = usize::from(u16::from_be_bytes([bytes[16], bytes[17]]));
    bytes[(page as usize - 1) * size..][..size].fill(0xee);
    archive.write("ludarium.db", bytes);
    for command in [&["serve", "--bind", "127.0.0.1:0"][..], &["backup", "other.db"]] {
        assert!(archive.failure(command).contains("it is damaged"));
    }
    archive.stdout(&["restore", "copy.db"]);
    assert_eq!(archive.stdout(&["curator", "list"]), "");
}

#[test]
fn a_read_only_archive_is_served_and_a_sign_in_says_why_it_fails() {
    let archive = Archive::new();
    assert!(archive.run_with(&["curator", "add", "keeper"], PASSWORD).status.success());
    // SQLite opens a file of a later write version as read-only, which a mode would not do for root.
    let mut bytes = std::fs::read(archive.path("ludarium.db")).unwrap();
    bytes[18] = 3;
    archive.write("ludarium.db", bytes);
    let server = archive.serve(&[]);
    server.page(RECORD);
    let refused = server.try_password("keeper", PASSWORD);
    assert_eq!(refused.status, 503);
    assert!(refused.body.contains("read-only"));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_new_archive_its_matches_or_a_backup() {
    use std::os::unix::fs::PermissionsExt;

    let server = Archive::empty().serve(&[]);
    server.archive.stdout(&["backup", "copy.db"]);
    let mut names = files(&server.archive);
    names.retain(|name| name.contains(".db"));
    assert!(names.len() >= 5, "{names:?}");
    for name in names {
        let mode = std::fs::metadata(server.archive.path(&name)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
}

#[test]
fn a_command_whose_output_nobody_reads_still_does_its_work() {
    let archive = Archive::new();
    archive.write("new.csv", "id,game,source,rules\nunread,Unread,A notebook,Some rules\n");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut import = archive.command(&["import", "new.csv"]);
    assert!(import.stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().success());
    assert!(archive.stdout(&["export", "--format", "csv"]).contains("Some rules"));
}

#[test]
fn a_long_scan_of_the_first_release_is_whole_after_the_upgrade() {
    let (archive, scan) =
        (Archive::empty(), Vec::from_iter((0..600_000).map(|it| (it % 251) as u8)));
    let path = archive.path("ludarium.db");
    std::fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/stored/0.1.0.db"), &path)
        .unwrap();
    block_on(async {
        let mut database = SqliteConnectOptions::new().filename(&path).connect().await.unwrap();
        let add = sqlx::query("INSERT INTO files VALUES ('long', 'application/pdf', NULL, ?)");
        add.bind(&scan).execute(&mut database).await.unwrap();
        database.close().await.unwrap();
        let store = Store::open(&path).await.unwrap();
        assert!(store.file("long").await.unwrap() == Some(scan));
        store.close().await;
    });
}

#[test]
fn an_archive_of_a_first_release_that_was_checked_out_with_crlf_opens() {
    use sha2::{Digest, Sha384};

    let archive = Archive::empty();
    archive.write("ludarium.db", include_bytes!("../fixtures/stored/0.1.0.db"));
    let set_checksum = |line_end: &str| {
        let sql = include_str!("../../migrations/0001_archive.sql").replace('\n', line_end);
        block_on(async {
            let options = SqliteConnectOptions::new().filename(archive.path("ludarium.db"));
            let mut database = options.connect().await.unwrap();
            let set = sqlx::query("UPDATE _sqlx_migrations SET checksum = ?");
            set.bind(Sha384::digest(sql).to_vec()).execute(&mut database).await.unwrap();
            database.close().await.unwrap();
        });
    };
    set_checksum(" \n");
    archive.failure(&["curator", "list"]);
    set_checksum("\r\n");
    assert_eq!(archive.stdout(&["curator", "list"]), "keeper\n");
}

#[test]
fn a_restore_does_not_replace_another_programs_database() {
    let archive = Archive::new();
    block_on(async {
        let options = SqliteConnectOptions::new().filename(archive.path("recipes.db"));
        let mut database = options.create_if_missing(true).connect().await.unwrap();
        sqlx::query("CREATE TABLE recipes (name)").execute(&mut database).await.unwrap();
        database.close().await.unwrap();
    });
    let refusal = archive.failure(&["restore", "--database", "recipes.db", "ludarium.db"]);
    assert!(refusal.contains("not a Ludarium archive"), "{refusal}");
    assert_eq!(files(&archive), ["ludarium.db", "recipes.db"]);
}

#[cfg(unix)]
#[test]
fn a_server_warns_of_an_archive_that_everyone_can_read() {
    use std::os::unix::fs::PermissionsExt;

    for (mode, warns) in [(0o644, true), (0o640, false)] {
        let archive = Archive::new();
        std::fs::set_permissions(archive.path("ludarium.db"), PermissionsExt::from_mode(mode))
            .unwrap();
        let server = archive.serve(&[]);
        let log = std::fs::read_to_string(server.archive.path("server.log")).unwrap();
        assert_eq!(log.contains("chmod 600 ludarium.db"), warns, "{log}");
    }
}
