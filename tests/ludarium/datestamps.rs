//! What a harvester that comes back is told has changed, and what other sites and crawlers may read.

use std::collections::BTreeSet;
use std::time::Duration;

use ludarium::catalogue::Evidence;
use ludarium::store::{Change, Origin, Store};
use serde_json::json;

use crate::archive::{Archive, Page, Reply, Server, encoded};
use crate::seed::Seed;
use crate::stored::rows;
use crate::upkeep::block_on;

const LIST: &str = "/oai?verb=ListIdentifiers&metadataPrefix=oai_dc";
const LONG_AGO: &str = "2001-01-01T00:00:00Z";

fn resume(server: &Server, token: &str) -> Page {
    server.page(&format!("/oai?verb=ListIdentifiers&resumptionToken={}", encoded(token)))
}

/// The path of every record in a list.
fn harvest(server: &Server, arguments: &str) -> BTreeSet<String> {
    let (mut reply, mut paths) = (server.page(&format!("{LIST}&{arguments}")), BTreeSet::new());
    loop {
        paths.extend(reply.texts("identifier").iter().map(|it| it.replace("oai:127.0.0.1:", "")));
        match reply.text("resumptiontoken").as_str() {
            "" => return paths,
            token => reply = resume(server, token),
        }
    }
}

fn sql(server: &Server, statement: &'static str) -> Vec<String> {
    rows(&server.archive.path("ludarium.db"), statement)
}

fn import(server: &Server, records: serde_json::Value) {
    server.archive.write("records.json", records.to_string());
    server.archive.stdout(&["import", "records.json"]);
}

/// The records whose datestamps a change moves. The sitemap must say the same of those it lists.
fn moved_by(server: &Server, change: impl FnOnce()) -> Vec<String> {
    sql(server, "UPDATE datestamps SET changed_at = '2001-01-01T00:00:00Z', settled = 1");
    change();
    let moved = harvest(server, "from=2002-01-01");
    let sitemap = server.page("/sitemap.xml");
    let (addresses, times) = (sitemap.texts("loc:has(+ lastmod)"), sitemap.texts("lastmod"));
    assert!(times.len() > 40);
    for (address, time) in addresses.iter().zip(times) {
        let path = &address[server.origin.len() + 1..];
        assert_eq!(time != LONG_AGO, moved.contains(path), "{path}");
    }
    moved.into_iter().collect()
}

fn with_reeds() -> Server {
    let server = Server::start();
    let records = json!({
        "games": [
            { "slug": "reed", "names": [{ "spelling": "Reed" }] },
            { "slug": "rush", "names": [{ "spelling": "Rush" }], "related": ["reed"] },
        ],
        "sources": [{ "slug": "quill", "title": "Quills" }],
        "evidence": [
            { "id": "of-reed", "games": ["reed"] },
            { "id": "of-rush", "games": ["rush"], "sources": [{ "source": "quill" }] },
        ],
    });
    import(&server, records);
    server
}

#[test]
fn a_harvest_from_a_reply_given_during_an_import_has_all_of_it() {
    let server = Server::start();
    let during = block_on(async {
        let store = Store::open(&server.archive.path("ludarium.db")).await.unwrap();
        let change = Change { origin: Origin::Import, author: "a".into(), reason: "b".into() };
        let mut edit = store.edit(change).await.unwrap();
        for n in 0..150 {
            edit.save(&Evidence { id: format!("late-{n}"), ..Evidence::default() }).await.unwrap();
        }
        std::thread::sleep(Duration::from_millis(1100));
        let during = server.page(LIST).text("responsedate");
        assert!(harvest(&server, &format!("from={during}")).is_empty());
        edit.commit().await.unwrap();
        store.close().await;
        during
    });
    assert_eq!(harvest(&server, &format!("from={during}")).len(), 150);
    assert!(sql(&server, "SELECT changed_at FROM datestamps WHERE NOT settled").is_empty());
}

#[test]
fn a_change_whose_writer_died_as_it_committed_is_in_every_harvest_until_it_is_settled() {
    let server = with_reeds();
    moved_by(&server, || {
        import(&server, json!({ "evidence": [{ "id": "of-reed", "rules": "A" }] }))
    });
    // What is left by a commit that took years, and a writer that got no further.
    let died = "UPDATE datestamps SET changed_at = '2010-01-01T00:00:00Z', settled = 0
                WHERE changed_at > '2002'";
    sql(&server, died);
    let now = server.page(LIST).text("responsedate");
    let only = BTreeSet::from(["evidence/of-reed".to_owned()]);
    assert_eq!(harvest(&server, &format!("from={now}")), only);
    let window = server.page(&format!("{LIST}&from=2011-01-01&until=2011-12-31"));
    assert_eq!(window.texts("datestamp"), ["2011-12-31T23:59:59Z"]);
    assert!(harvest(&server, "from=2002-01-01&until=2009-12-31").is_empty());

    let restart = || drop(server.archive.stdout(&["curator", "list"]));
    let edit = || import(&server, json!({ "sources": [{ "slug": "other", "title": "Other" }] }));
    for settle in [&restart as &dyn Fn(), &edit] {
        sql(&server, died);
        settle();
        assert!(harvest(&server, "from=2002-01-01&until=2011-12-31").is_empty());
        assert!(harvest(&server, &format!("from={now}")).is_superset(&only));
    }
}

#[test]
fn a_datestamp_moves_with_its_record_and_with_those_that_it_names() {
    let server = with_reeds();
    let moved = |records| moved_by(&server, || import(&server, records));
    let renamed = json!({ "games": [{ "slug": "reed", "names": [{ "spelling": "Cane" }] }] });
    assert_eq!(moved(renamed.clone()), ["evidence/of-reed", "games/reed", "games/rush"]);
    assert_eq!(moved(renamed), [""; 0]);
    let corrected = json!({ "sources": [{ "slug": "quill", "year": 1950 }] });
    assert_eq!(moved(corrected), ["evidence/of-rush", "sources/quill"]);
    assert_eq!(
        moved(json!({ "evidence": [{ "id": "of-reed", "rules": "A" }] })),
        ["evidence/of-reed"]
    );

    let keeper = server.curator("keeper");
    let withdraw =
        || drop(keeper.save("/curate/evidence/of-reed/withdraw", &[("reason", "Wrong")]));
    assert_eq!(moved_by(&server, withdraw), ["evidence/of-reed"]);
}

#[test]
fn lifting_a_restriction_moves_all_that_returns_and_hidden_work_moves_nothing() {
    let server = with_reeds();
    let moved = |records| moved_by(&server, || import(&server, records));
    assert_eq!(moved(json!({ "games": [{ "slug": "reed", "restricted": true }] })), ["games/rush"]);
    let hidden = json!({
        "games": [{ "slug": "reed", "summary": "Not for all" }],
        "evidence": [{ "id": "unseen", "games": ["rush"], "restricted": true }],
    });
    assert_eq!(moved(hidden), [""; 0]);

    let keeper = server.curator("keeper");
    let mut form = keeper.open("/curate/games/reed").with(&[("reason", "Agreed")]);
    form.fields.retain(|(name, _)| name != "restricted");
    let moved = moved_by(&server, || assert_eq!(keeper.send(&form).status, 303));
    assert_eq!(moved, ["evidence/of-reed", "games/reed", "games/rush"]);
    assert_eq!(server.page("/oai?verb=Identify").text("deletedrecord"), "transient");
}

#[test]
fn the_archives_identity_moves_the_records_whose_publisher_or_rights_it_changes() {
    let server = with_reeds();
    let keeper = server.curator("keeper");
    let own = [harvest(&server, "set=evidence"), harvest(&server, "set=games")];
    let own: Vec<_> = own.into_iter().flatten().collect();
    for (field, value, moves) in [
        ("name", "Reed Archive", true),
        ("contact", "desk@example.org", false),
        ("keeper", "A Museum", true),
        ("name", "Rush Archive", false),
        ("terms", "CC0", true),
        ("terms", "CC0", false),
    ] {
        let moved = moved_by(&server, || drop(keeper.save("/curate/about", &[(field, value)])));
        assert_eq!(moved, if moves { &own[..] } else { &[] }, "{field}");
    }
    assert!(sql(&server, "SELECT changed_at FROM datestamps WHERE NOT settled").is_empty());
}

#[test]
fn an_upgrade_offers_every_record_again_and_none_is_before_the_earliest_datestamp() {
    let archive = Archive::empty();
    archive.write("ludarium.db", include_bytes!("../fixtures/stored/0.1.0.db"));
    let server = archive.serve(&[]);
    let earliest = server.page("/oai?verb=Identify").text("earliestdatestamp");
    assert!(*earliest > *server.json("/games/open-game")["revised_at"].as_str().unwrap());
    let all = harvest(&server, "");
    assert!(all.contains("games/open-game") && !all.contains("games/hush-game"));
    assert_eq!(harvest(&server, &format!("from={earliest}")), all);
}

#[test]
fn a_list_is_counted_once_and_the_first_releases_tokens_still_work() {
    let server = Seed::scattered(330).archive().serve(&[]);
    let total = server.json("/evidence")["total"].as_u64().unwrap();
    let size = |reply: &Page| -> u64 {
        reply.attributes("resumptiontoken", "completelistsize")[0].parse().unwrap()
    };
    let first = server.page(&format!("{LIST}&set=evidence"));
    let token = first.text("resumptiontoken");
    let released = format!("{}_100_evidence__", token.split('_').next().unwrap());
    let (second, as_released) = (resume(&server, &token), resume(&server, &released));
    assert_eq!(second.texts("identifier"), as_released.texts("identifier"));
    assert_eq!(second.text("resumptiontoken"), as_released.text("resumptiontoken"));
    assert_eq!([size(&first), size(&second), size(&as_released)], [total; 3]);

    Seed::scattered(640).save_in(&server.archive);
    let mut reply = resume(&server, &token);
    assert_eq!(size(&reply), total, "it was counted again");
    while !reply.text("resumptiontoken").is_empty() {
        reply = resume(&server, &reply.text("resumptiontoken"));
        let cursor: u64 = reply.attributes("resumptiontoken", "cursor")[0].parse().unwrap();
        assert!(size(&reply) >= cursor + reply.texts("identifier").len() as u64);
    }
    assert_eq!(size(&reply), total + 310);
    for broken in ["1_1____", "1_1____x", "1_1____5_5", "1_1__"] {
        assert_eq!(resume(&server, broken).attributes("error", "code"), ["badResumptionToken"]);
    }
}

#[test]
fn other_sites_can_read_public_data_and_nothing_of_a_curators() {
    const ALLOWED: &str = "access-control-allow-origin";
    let server = Server::start();
    let keeper = server.curator("keeper");
    for path in [
        "/api/v1/games",
        "/api/v1/openapi.json",
        "/api/v1/games/nothing",
        "/export/evidence?format=csv",
        "/export/evidence?format=nothing",
        "/cite/evidence?format=ris",
        "/games/awl-game/cite?format=bibtex",
        "/games/awl-game/ruleset.toml",
        "/oai?verb=Identify",
    ] {
        let public = server.get(path);
        assert_eq!(public.header(ALLOWED), "*", "{path}");
        assert!(public.header("access-control-expose-headers").contains("Content-Disposition"));
        assert_eq!(public.header("access-control-allow-credentials"), "");
        assert_eq!(keeper.get(path).header(ALLOWED), "", "{path}");
    }
    assert_eq!(server.post("/oai", &[], &[("verb", "Identify")]).header(ALLOWED), "*");
    for path in ["/games", "/curate", "/curate/sign-in"] {
        assert_eq!(server.get(path).header(ALLOWED), "", "{path}");
    }

    let preflight = |path: &str| {
        let request = server.agent.options(format!("{}{path}", server.origin));
        Reply::from(request.header("access-control-request-method", "GET").call().unwrap())
    };
    let (open, closed) = (preflight("/api/v1/games"), preflight("/curate/sign-in"));
    assert_eq!((open.status, open.header(ALLOWED)), (204, "*"));
    assert_eq!(open.header("access-control-allow-headers"), "*");
    assert_eq!((closed.status, closed.header(ALLOWED)), (405, ""));
}

/// Whether a rule of `robots.txt` covers a path, as RFC 9309 has it.
fn covers(rule: &str, path: &str) -> bool {
    let mut parts = rule.split('*');
    let rest = path.strip_prefix(parts.next().unwrap());
    parts.fold(rest, |rest, part| Some(rest?.split_once(part)?.1)).is_some()
}

#[test]
fn crawlers_are_kept_from_histories_and_from_no_record() {
    let server = Server::start();
    let records = json!({
        "games": [{ "slug": "history", "names": [{ "spelling": "History" }] }],
        "sources": [{ "slug": "history-of-games", "title": "History of games" }],
        "evidence": [{ "id": "history/history", "games": ["history"] }],
    });
    import(&server, records);
    let robots = server.get("/robots.txt").body;
    let rules: Vec<_> = robots.lines().filter_map(|it| it.strip_prefix("Disallow: ")).collect();
    let is_barred = |path: &str| rules.iter().any(|rule| covers(rule, path));
    let addresses = server.page("/sitemap.xml").texts("loc");
    let paths: Vec<_> = addresses.iter().map(|address| &address[server.origin.len()..]).collect();
    assert!(paths.contains(&"/sources/history-of-games"));
    for path in paths {
        assert!(!is_barred(path), "{path}");
        assert!(path.matches('/').count() < 2 || is_barred(&format!("{path}/history")), "{path}");
    }
}
