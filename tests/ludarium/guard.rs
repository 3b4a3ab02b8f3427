//! No route changes anything for a visitor, or for a form that another site has forged.

use std::collections::BTreeSet;

use image::ImageFormat;

use crate::archive::Server;
use crate::curator::Curator;
use crate::uploads::picture;

/// Enough for every form of a record to be accepted.
const FIELDS: &[(&str, &str)] = &[
    ("reason", "Test"),
    ("revision", "1"),
    ("latest", "2"),
    ("title", "Changed"),
    ("english", "Changed"),
    ("games.0.was", ""),
    ("games.0", "icasluhe"),
    ("caption", "Changed"),
];

/// Every route, with records that exist in place of its variables.
fn addresses(server: &Server) -> BTreeSet<String> {
    let source = server.json("/sources")["items"][0]["slug"].as_str().unwrap().to_owned();
    let fill = |pattern: String| {
        let list = ["/sources", "/evidence"].into_iter().find(|list| pattern.contains(list));
        let id = match list {
            Some("/sources") => source.as_str(),
            Some(_) => "walker-1905-tanpan",
            None => "tugi-epfe",
        };
        let parts = pattern.split('/').map(|part| match part {
            "{id}" | "{slug}" => id,
            _ if part.starts_with('{') => "1",
            _ => part,
        });
        parts.collect::<Vec<_>>().join("/")
    };
    ludarium::web::paths().into_iter().map(fill).collect()
}

/// The database's bytes, to which any write at all would add.
fn stored(server: &Server) -> [Vec<u8>; 2] {
    ["ludarium.db", "ludarium.db-wal"].map(|name| std::fs::read(server.archive.path(name)).unwrap())
}

#[test]
fn no_change_can_be_made_without_signing_in() {
    let server = Server::start();
    let keeper = server.curator("keeper");
    let (addresses, scan) = (addresses(&server), picture(4, 4, ImageFormat::Png));
    let attempt = |who: &Curator, path: &str| {
        let mut reply = who.post(path, FIELDS);
        // A record that is like another is saved only when the form is sent again.
        let like = reply.page().attributes("[name=distinct_from]", "value");
        if !like.is_empty() {
            let like: Vec<_> = like.iter().map(|id| ("distinct_from", id.as_str())).collect();
            reply = who.post(path, &[FIELDS, &like].concat());
        }
        [reply.status, who.upload(path, FIELDS, &[("a.png", &scan)]).status]
    };
    let posing = |cookie: &str, token: &str| Curator {
        server: &server,
        cookie: cookie.to_owned(),
        token: token.to_owned(),
    };
    let outsiders = [
        posing("", &keeper.token),
        posing("ludarium-curator=made-up", &keeper.token),
        posing(&keeper.cookie, ""),
        posing(&keeper.cookie, &server.curator("other").token),
    ];
    let before = stored(&server);
    for path in &addresses {
        let closed = path.starts_with("/curate") && path != "/curate/sign-in";
        for outsider in &outsiders {
            let statuses = attempt(outsider, path);
            assert!(!closed || statuses.iter().all(|it| matches!(it, 400 | 403 | 405)), "{path}");
        }
        if closed {
            let elsewhere = [("cookie", &*keeper.cookie), ("sec-fetch-site", "cross-site")];
            let fields = [FIELDS, &[("token", &keeper.token)]].concat();
            assert!(matches!(server.post(path, &elsewhere, &fields).status, 400 | 403 | 405));
            let visit = server.get(path);
            let sent_on = visit.header("location").starts_with("/curate/sign-in?");
            assert!(sent_on || visit.status == 405, "{path}");
            keeper.get(&format!("{path}?reason=Test&revision=1&token={}", keeper.token));
        } else if !path.ends_with("/compare") {
            server.get(path);
        }
        let url = format!("{}{path}", server.origin);
        assert_eq!(server.agent.delete(&url).call().unwrap().status(), 405, "{path}");
        assert_eq!(server.agent.put(&url).send_empty().unwrap().status(), 405, "{path}");
        assert!(stored(&server) == before, "{path} changed the database");
    }

    // The same requests do change it when the curator really makes them.
    let edits =
        addresses.iter().filter(|path| path.starts_with("/curate/") && !path.contains("sign"));
    let changing = edits.filter(|path| {
        let before = stored(&server);
        attempt(&keeper, path).contains(&303) && stored(&server) != before
    });
    assert!(changing.count() >= 12);
}
