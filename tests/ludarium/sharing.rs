//! One database, shared by a server and an import.

use std::cell::Cell;

use ludarium::catalogue::{Evidence, Filter, Kind};
use ludarium::exchange::export::export;
use ludarium::formats::export::Format;
use ludarium::store::{Change, Origin, Store};

use crate::archive::{Archive, Server};
use crate::curator::PASSWORD;
use crate::editing::{FORM, RECORD};
use crate::killing::{ROWS, large_table, start};
use crate::upkeep::block_on;

#[test]
fn a_server_answers_throughout_an_import_and_then_shows_all_of_it() {
    let server = Server::start();
    let total = |path| server.json(path)["total"].as_u64().unwrap();
    let before = total("/evidence");
    server.archive.write("large.csv", large_table());
    let mut import = start(&server.archive, &["import", "large.csv"]);
    while import.try_wait().unwrap().is_none() {
        assert_eq!(server.get(RECORD).status, 200);
        assert!([before, before + ROWS].contains(&total("/evidence")));
        assert!([0, ROWS].contains(&total("/evidence?q=quern")));
    }
    assert!(import.wait().unwrap().success());
    assert_eq!([total("/evidence"), total("/evidence?q=quern")], [before + ROWS, ROWS]);
    assert_eq!(server.get("/evidence/large-0").status, 200);
}

#[test]
fn an_export_is_of_one_moment_though_an_import_ends_while_it_is_read() {
    let archive = Archive::new();
    let before = archive.stdout(&["export", "--format", "json"]);
    archive.write("late.csv", "id,game,source\nzz-late,A late game,A late source\n");
    let during = block_on(async {
        let store = Store::open(&archive.path("ludarium.db")).await.unwrap();
        let mut pieces = export(store, Kind::Evidence, Filter::default(), Format::Json);
        let mut file = pieces.recv().await.unwrap().unwrap();
        assert_eq!(archive.json(&["import", "late.csv"])["evidence"]["added"], 1);
        while let Some(piece) = pieces.recv().await {
            file.extend(piece.unwrap());
        }
        String::from_utf8(file).unwrap()
    });
    assert!(during == before, "the export holds a part of the import");
    assert!(archive.stdout(&["export", "--format", "json"]).contains("zz-late"));
}

#[test]
fn a_filtered_export_chooses_its_records_at_the_moment_that_it_reads_them() {
    let archive = Archive::empty();
    block_on(async {
        let store = Store::open(&archive.path("ludarium.db")).await.unwrap();
        let swap = async |chosen| {
            let change = Change { origin: Origin::Import, author: "a".into(), reason: "b".into() };
            let mut edit = store.edit(change).await.unwrap();
            for id in ["a", "b"] {
                let peoples = vec![if id == chosen { "Testers" } else { "Others" }.into()];
                edit.save(&Evidence { id: id.into(), peoples, ..Evidence::default() })
                    .await
                    .unwrap();
            }
            edit.commit().await.unwrap();
        };
        swap("a").await;
        let done = Cell::new(false);
        let swapping = async {
            for chosen in ["b", "a"].into_iter().cycle().take(200) {
                swap(chosen).await;
            }
            done.set(true);
        };
        let exporting = async {
            while !done.get() {
                let filter = Filter::parse([("people", "Testers")]).unwrap();
                let mut pieces = export(store.clone(), Kind::Evidence, filter, Format::Csv);
                let mut file = String::new();
                while let Some(piece) = pieces.recv().await {
                    file += str::from_utf8(&piece.unwrap()).unwrap();
                }
                assert_eq!(["Testers", "Others"].map(|it| file.matches(it).count()), [1, 0]);
            }
        };
        tokio::join!(swapping, exporting);
    });
}

#[test]
fn neither_an_unfinished_import_nor_the_writers_behind_it_lock_a_reader_out() {
    // More of each than a pool has connections.
    const WRITERS: usize = 12;
    let server = Server::start();
    let keepers = ["one", "two", "three"].map(|name| (name, server.curator(name)));
    let keeper = &keepers[0].1;
    let form = keeper.open(FORM).with(&[("rules", "Edited"), ("reason", "Test")]);
    std::thread::scope(|scope| {
        let (server, form) = (&server, &form);
        let writers: Vec<_> = block_on(async {
            let store = Store::open(&server.archive.path("ludarium.db")).await.unwrap();
            let change = Change { origin: Origin::Import, author: "a".into(), reason: "b".into() };
            let mut import = store.edit(change).await.unwrap();
            // It is too large to stay in memory, which without a write-ahead log would bar readers.
            let content = "-".repeat(3 << 20);
            let record = Evidence { id: "unfinished".into(), content, ..Evidence::default() };
            import.save(&record).await.unwrap();

            let edits = (0..WRITERS).map(|_| scope.spawn(move || keeper.send(form)));
            let sign_ins = keepers.iter().cycle().take(WRITERS).map(|(name, _)| {
                // A pause keeps them from filling the queue for password checks.
                server.page(RECORD);
                scope.spawn(move || server.try_password(name, PASSWORD))
            });
            let writers = edits.chain(sign_ins).collect();

            assert!(!server.archive.stdout(&["export", "--format", "csv"]).contains("unfinished,"));
            server.archive.stdout(&["backup", "copy.db"]);
            for (path, status) in
                [(RECORD, 200), ("/evidence?q=a", 200), ("/evidence/unfinished", 404)]
            {
                assert_eq!([server.get(path).status, keeper.get(path).status], [status; 2]);
            }
            drop(import);
            store.close().await;
            writers
        });
        let statuses: Vec<_> = writers.into_iter().map(|it| it.join().unwrap().status).collect();
        assert!(statuses.iter().all(|status| [303, 503].contains(status)), "{statuses:?}");
        // A reader that had waited for a connection would have outlasted most of these.
        let saved = statuses[..WRITERS].iter().filter(|status| **status == 303).count();
        assert!(saved > WRITERS / 2, "{statuses:?}");
    });
    assert_eq!(server.json(RECORD)["rules"], "Edited");
}
