//! Moving an archive with its history.

use serde_json::{Value, json};

use crate::archive::{Archive, Server, encoded};
use crate::curator::Curator;
use crate::editing::{FORM, RECORD};
use crate::stored::rows;

const BASE: [&str; 2] = ["--base-url", "http://archive.example"];
const PUBLIC: &[&str] = &[];
const WHOLE: &[&str] = &["--restricted"];

/// A plate that is attached and then taken off, and the same in base64.
const REMOVED: (&str, &str) = ("%PDF-1.4 no rights", "JVBERi0xLjQgbm8gcmlnaHRz");

const REVISIONS: &str =
    "SELECT json_array(kind, id, revision, origin, author, reason, made_at, withdrawn)
                         FROM revisions ORDER BY sequence";

fn sql(archive: &Archive, query: &'static str) -> Vec<String> {
    rows(&archive.path("ludarium.db"), query)
}

fn history(archive: &Archive, options: &[&str]) -> String {
    archive.stdout(&[&["export", "--format", "json", "--history"], options].concat())
}

fn import(archive: &Archive, file: impl ToString) -> Value {
    archive.write("file.json", file.to_string());
    archive.json(&["import", "file.json"])
}

/// The message with which a file is refused. Nothing may have changed.
fn refusal(archive: &Archive, file: impl ToString) -> String {
    let before = history(archive, WHOLE);
    archive.write("file.json", file.to_string());
    let message = archive.failure(&["import", "file.json"]);
    assert!(history(archive, WHOLE) == before, "a refused file has changed the archive: {message}");
    message
}

fn moved(from: &Archive, options: &[&str]) -> Archive {
    let to = Archive::empty();
    import(&to, history(from, options));
    to
}

/// Says where two histories part, without printing all of both.
fn assert_same(one: &str, other: &str) {
    one.lines().zip(other.lines()).for_each(|(one, other)| assert_eq!(one, other));
    assert_eq!(one.lines().count(), other.lines().count());
}

/// A ruleset of the game `reed`, which is played to a score.
fn reed_rules(target: u32) -> Value {
    let text = format!(
        r#"title = "Reed"
           mechanism = "tally"
           lots = [{{ name = "dice", sides = [{{ name = "up" }}, {{ name = "down" }}] }}]
           counts = [{{ text = "Up", fall = {{ up = 1 }}, points = 1, basis = "assumed", why = "test" }},
                     {{ text = "Down", fall = {{ up = 0 }}, points = 0, basis = "assumed", why = "test" }}]
           rules = [{{ id = "end", title = "End", text = "End", sets = {{ target = {target} }}, basis = "assumed", why = "test" }}]"#
    );
    json!({ "rulesets": [{ "name": "reed", "text": text }] })
}

fn named(name: &str) -> Value {
    json!({ "games": [{ "slug": "reed", "names": [{ "spelling": name }], "rulesets": ["reed"] }] })
}

/// A game that is renamed between two revisions of its evidence, and whose ruleset has two.
fn add_reed(archive: &Archive) {
    let seen =
        |rules| json!({ "evidence": [{ "id": "of-reed", "games": ["reed"], "rules": rules }] });
    for file in [
        reed_rules(2),
        named("Reed"),
        seen("A"),
        named("Cane"),
        seen("B"),
        named("Rush"),
        reed_rules(9),
    ] {
        import(archive, file);
    }
}

fn with_reed() -> Archive {
    let archive = Archive::new();
    add_reed(&archive);
    archive
}

fn set_restricted(keeper: &Curator, path: &str, rules: &str, is_restricted: bool) {
    let mut form = keeper.open(path).with(&[("reason", "Asked to"), ("rules", rules)]);
    form.fields.retain(|(name, _)| name != "restricted");
    let form = if is_restricted { form.and("restricted", "on") } else { form };
    assert_eq!(keeper.send(&form).status, 303);
}

/// Release 0.1.0's archive, upgraded, and then given one of everything that a history carries.
/// Only curators may see a word with "zqx" in it, or an id with "hush" in it.
fn lived_in() -> Server {
    let archive = Archive::empty();
    archive.write("ludarium.db", include_bytes!("../fixtures/stored/0.1.0.db"));
    add_reed(&archive);
    archive.write("finds.csv", "id,game,rules,Zqxheading\nfind,reed,Found,Zqxdonor\n");
    archive.stdout(&["import", "finds.csv", "--column", "Zqxheading=private"]);
    let plain = |id, rules| json!({ "id": id, "games": ["reed"], "rules": rules });
    let gone = json!({
        "id": "gone", "games": ["reed"], "rules": "Zqxwrong", "credit": "A museum",
        "extra": { "Entered by": "Ann Clerk", "Shelf": "Zqxshelf" },
    });
    import(&archive, json!({ "evidence": [gone, plain("lifted", "First"), plain("plated", "")] }));
    let sources = json!([
        { "slug": "hush-source", "restricted": true },
        { "slug": "twin", "title": "Quills", "description": "Cited before it was merged" },
        { "slug": "kept", "title": "Quills", "merged": [{ "slug": "twin", "reference": "Quills" }] },
        { "slug": "typed", "as_recorded": "Clerk, A. 1950. Reeds and Rushes. London: Quill Press." },
    ]);
    import(&archive, json!({ "sources": sources }));

    let server = archive.serve(&BASE);
    let keeper = server.sign_in("keeper");
    keeper.save("/curate/evidence/gone/withdraw", &[("reason", "Mistaken")]);
    keeper.save("/curate/sources/typed/withdraw", &[("reason", "Mistaken")]);
    let lifted = "/curate/evidence/lifted";
    set_restricted(&keeper, lifted, "Zqxsecret", true);
    set_restricted(&keeper, lifted, "Third", false);
    keeper.send(&keeper.open(&format!("{lifted}/release")).and("release", "1"));
    let plate = [("a.pdf", REMOVED.0.as_bytes())];
    keeper.upload("/curate/evidence/plated/attach", &[("caption", "A plate")], &plate);
    keeper.save("/curate/evidence/plated/restore?revision=1", &[("reason", "No rights")]);
    assert_eq!(server.json("/evidence/plated")["revision"], 3);
    for (game, ruleset) in [("reed", "reed"), ("tanpan", "tanpan"), ("hush-game", "hush-own")] {
        let fields = [("ruleset", ruleset), ("revision", "1")];
        assert_eq!(keeper.post(&format!("/curate/games/{game}/check"), &fields).status, 303);
    }
    sql(&server.archive, "UPDATE ruleset_checks SET made_on = '2020-02-03'");
    keeper.save(
        "/curate/about",
        &[("name", "Reed Archive"), ("keeper", "A Museum"), ("terms", "CC0")],
    );
    server
}

/// The links that name a revision of any record that is more than built in.
fn cited_links(archive: &Archive) -> Vec<String> {
    let revised = "SELECT json_array(kind, id, revision) FROM revisions WHERE kind != 'ruleset'
                   AND (kind, id) IN (SELECT kind, id FROM revisions WHERE revision > 1 OR origin != 'built-in')";
    let mut links = vec!["/about".to_owned(), "/games/reed/history?ruleset=reed".to_owned()];
    for row in sql(archive, revised) {
        let (kind, id, revision): (String, String, u32) = serde_json::from_str(&row).unwrap();
        let list = if kind == "evidence" { kind } else { kind + "s" };
        let record = format!("/{list}/{}", encoded(&id).replace('+', "%20"));
        let pinned = if list == "games" { "/history/" } else { "?revision=" };
        links.extend([pinned, "/cite?revision="].map(|page| format!("{record}{page}{revision}")));
        links.extend((revision == 1).then(|| format!("{record}/history")));
    }
    for revision in [1, 2] {
        links
            .push(format!("/games/reed/simulate?ruleset=reed&revision={revision}&seed=7&games=50"));
        links.push(format!("/games/reed/play?ruleset=reed&revision={revision}&seed=7&moves=t4"));
    }
    links
}

/// A visitor gets the same from both, at every link and for the attached scan.
fn assert_same_answers(old: &Server, new: &Server) {
    let mut statuses = std::collections::BTreeSet::new();
    for link in cited_links(&old.archive) {
        let [old, new] = [old, new].map(|server| server.get(&format!("/api/v1{link}")));
        assert_eq!((new.status, new.body), (old.status, old.body), "{link}");
        statuses.insert(old.status);
    }
    assert_eq!(Vec::from_iter(statuses), [200, 404, 410]);
    let titles = [1, 2].map(|it| new.page(&format!("/evidence/of-reed?revision={it}")).text("h1"));
    assert!(titles[0].contains("Reed") && titles[1].contains("Cane"), "{titles:?}");
    assert_eq!(new.json("/sources/twin?revision=1")["description"], "Cited before it was merged");
    assert_eq!(new.get("/sources/twin").header("location"), "/sources/kept");
    let scan = old.page(RECORD).attributes("#reproductions a", "href").remove(0);
    assert_eq!(new.get(&scan).body, "%PDF-1.4 a scan");
}

#[test]
fn the_curators_history_of_an_upgraded_archive_loses_nothing() {
    let old = lived_in();
    let file = history(&old.archive, WHOLE);
    let new = Archive::empty();
    import(&new, &file);
    assert_same(&history(&new, WHOLE), &file);
    assert_same(&history(&new, PUBLIC), &history(&old.archive, PUBLIC));
    for query in [
        REVISIONS,
        "SELECT checksum || media_type || hex(content) FROM files ORDER BY checksum",
        "SELECT json_array(ruleset, revision, curator, made_on) FROM ruleset_checks",
        "SELECT author || made_at FROM releases",
        "SELECT heading || used_as FROM withheld_columns",
        "SELECT body FROM identity",
    ] {
        assert!(!sql(&new, query).is_empty(), "{query}");
        assert_eq!(sql(&new, query), sql(&old.archive, query), "{query}");
    }
    assert_eq!(sql(&new, "PRAGMA foreign_key_check"), [""; 0]);

    let new = new.serve(&BASE);
    assert_same_answers(&old, &new);
    let keepers = [old.sign_in("keeper"), new.curator("keeper")];
    let lists = ["/evidence?q=zqxdonor", "/games/open-game", "/games/tanpan"].map(str::to_owned);
    for link in
        cited_links(&old.archive).into_iter().filter(|it| !it.contains("/cite")).chain(lists)
    {
        let [old, new] =
            keepers.each_ref().map(|keeper| keeper.get(&format!("/api/v1{link}")).body);
        assert_eq!(new, old, "{link}");
    }
    keepers[1].save(FORM, &[("rules", "Moved"), ("reason", "A test")]);
    assert_eq!(new.json(RECORD)["revision"], old.json(RECORD)["revision"].as_u64().unwrap() + 1);
}

#[test]
fn the_public_history_leaks_nothing_and_answers_every_public_link() {
    let old = lived_in();
    let [public, whole] = [PUBLIC, WHOLE].map(|it| history(&old.archive, it).to_lowercase());
    for secret in ["zqx", "hush", "41.2345", &REMOVED.1.to_lowercase()] {
        assert!(whole.contains(secret), "{secret}");
        assert_eq!(public.lines().find(|line| line.contains(secret)), None);
    }
    let new = moved(&old.archive, PUBLIC).serve(&BASE);
    assert_same_answers(&old, &new);
    assert_same(&history(&new.archive, PUBLIC), &history(&old.archive, PUBLIC));

    // The curators' history fills in what the public's left out, while the server runs.
    import(&new.archive, history(&old.archive, WHOLE));
    assert_same(&history(&new.archive, WHOLE), &history(&old.archive, WHOLE));
    assert_same_answers(&old, &new);
    import(&new.archive, history(&old.archive, PUBLIC));
    assert_same(&history(&new.archive, WHOLE), &history(&old.archive, WHOLE));
}

#[test]
fn an_earlier_releases_records_keep_their_numbers_and_this_releases_follow() {
    let mut file: Value = serde_json::from_str(&history(&Archive::new(), WHOLE)).unwrap();
    let revisions = file["revisions"].as_array_mut().unwrap();
    revisions.retain(|it| it["id"] != "culin-1907");
    let entry =
        revisions.iter_mut().find(|it| it["kind"] == "game" && it["id"] == "tanpan").unwrap();
    let today = std::mem::replace(&mut entry["record"]["summary"], "As first worded".into());

    let server = Server::start();
    assert_eq!(server.json("/games/tanpan/history/1")["summary"], today);
    import(&server.archive, file);
    assert_eq!(server.json("/games/tanpan/history/1")["summary"], "As first worded");
    assert_eq!(server.json("/games/tanpan/history/2")["summary"], today);
    assert_eq!(server.json("/sources/culin-1907")["revision"], 1);
}

#[test]
fn a_history_can_be_tried_repeated_and_followed_by_a_later_one() {
    let (old, new) = (with_reed(), Archive::new());
    let (fresh, first) = (history(&new, WHOLE), history(&old, WHOLE));
    new.write("file.json", &first);
    assert_eq!(new.json(&["import", "file.json", "--dry-run"])["games"]["added"], 1);
    assert_same(&history(&new, WHOLE), &fresh);

    assert_eq!(import(&new, &first)["evidence"]["added"], 1);
    let stamps = || sql(&new, "SELECT json_array(number, sequence, datestamp) FROM records");
    let before = stamps();
    assert_eq!(import(&new, &first)["changed"], json!([]));
    assert_eq!(stamps(), before);

    import(&old, named("Sedge"));
    assert_eq!(import(&new, history(&old, WHOLE))["games"]["changed"], 1);
    import(&new, &first);
    assert_same(&history(&new, WHOLE), &history(&old, WHOLE));
}

#[test]
fn an_archive_keeps_its_own_records_and_identity_beside_a_historys() {
    let (old, new) = (with_reed().serve(&[]), Server::start());
    old.curator("keeper").save("/curate/about", &[("name", "Theirs")]);
    let keeper = new.curator("keeper");
    keeper.save("/curate/about", &[("name", "Ours")]);
    keeper.save(FORM, &[("rules", "Our own"), ("reason", "A test")]);
    let own = sql(&new.archive, REVISIONS);
    let report = import(&new.archive, history(&old.archive, WHOLE));
    assert!(report["files"].to_string().contains("keeps its own name"), "{report}");
    assert!(sql(&new.archive, "SELECT body FROM identity")[0].contains("Ours"));
    assert!(sql(&new.archive, REVISIONS).starts_with(&own));
    assert_eq!(new.json("/evidence/of-reed?revision=1")["rules"], "A");
}

#[test]
fn a_conflicting_history_is_refused_by_name() {
    let old = with_reed();
    let new = moved(&old, WHOLE);
    import(&old, json!({ "sources": [{ "slug": "quill", "title": "Quills" }] }));
    import(&old, named("Sedge"));
    import(&new, named("Straw"));
    for options in [WHOLE, PUBLIC] {
        let message = refusal(&new, history(&old, options));
        assert!(message.contains(r#"another revision 4 of the game "reed""#), "{message}");
        assert!(message.contains("into a new database"), "{message}");
    }

    let flattened = Archive::new();
    import(&flattened, old.stdout(&["export", "--format", "json"]));
    assert!(refusal(&flattened, history(&old, WHOLE)).contains("another revision 1 of"));
}

#[test]
fn the_public_history_cannot_replace_what_only_curators_see() {
    let old = with_reed();
    import(&old, json!({ "evidence": [{ "id": "of-reed", "private": { "Donor": "Zqx" } }] }));
    let new = moved(&old, WHOLE);
    import(&old, json!({ "evidence": [{ "id": "of-reed", "rules": "C" }] }));
    assert!(refusal(&new, history(&old, PUBLIC)).contains("Export the history with --restricted"));
}

#[test]
fn a_check_never_passes_to_another_text() {
    let mut file: Value = serde_json::from_str(&history(&Archive::new(), WHOLE)).unwrap();
    let mut revisions = file["revisions"].as_array_mut().unwrap().iter_mut();
    let rules = revisions.find(|it| it["kind"] == "ruleset" && it["id"] == "tanpan").unwrap();
    rules["record"]["text"] =
        format!("# Other\n{}", rules["record"]["text"].as_str().unwrap()).into();
    let server = Server::start();
    let fields = [("ruleset", "tanpan"), ("revision", "1")];
    server.curator("keeper").post("/curate/games/tanpan/check", &fields);
    assert!(refusal(&server.archive, file).contains(r#"revision 1 of the ruleset "tanpan""#));
}

#[test]
fn a_damaged_history_is_refused_with_its_cause() {
    let (text, archive) = (history(&with_reed(), WHOLE), Archive::new());
    let whole: Value = serde_json::from_str(&text).unwrap();
    let last = whole["revisions"].as_array().unwrap().len() - 1;
    let of_last = |key| format!("/revisions/{last}/{key}");
    let check =
        |revision, on| json!([{ "ruleset": "reed", "revision": revision, "by": "a", "on": on }]);
    let page = "<script>";
    let file =
        |content| json!([{ "checksum": ludarium::accounts::checksum(page), "content": content }]);
    for (place, value, cause) in [
        ("/history".to_owned(), json!(2), "upgrade Ludarium"),
        ("/history".to_owned(), json!("1"), "number"),
        (of_last("revision"), json!(1), "comes after revision 1"),
        (of_last("revision"), json!(0), "numbered from 1"),
        (of_last("revised_at"), json!("2026-02-30T00:00:00Z"), "its time is"),
        (of_last("origin"), json!("elsewhere"), "its origin is"),
        (of_last("id"), json!("other"), r#"its record has the id "reed""#),
        (of_last("record/text"), json!("title = "), r#"revision 2 of the ruleset "reed""#),
        ("/identity/name".to_owned(), json!(""), "Give the archive a name"),
        ("/checks".to_owned(), check(3, "2026-01-01"), "a revision that the file lacks"),
        ("/checks".to_owned(), check(1, "soon"), "a day such as"),
        ("/files".to_owned(), file("AAAA"), "is damaged"),
        ("/files".to_owned(), file("PHNjcmlwdD4="), "PDF"),
    ] {
        let mut damaged = whole.clone();
        *damaged.pointer_mut(&place).unwrap() = value;
        let message = refusal(&archive, damaged);
        assert!(message.contains(cause), "{place}: {message}");
    }
    assert!(refusal(&archive, &text[..text.len() - 4]).contains("line "));
}

#[test]
fn a_failure_after_the_revisions_are_written_leaves_none_of_them() {
    let old = with_reed().serve(&[]);
    old.curator("keeper")
        .post("/curate/games/reed/check", &[("ruleset", "reed"), ("revision", "1")]);
    let new = Archive::new();
    sql(
        &new,
        "CREATE TRIGGER fails BEFORE INSERT ON ruleset_checks BEGIN SELECT RAISE(ABORT, 'planted'); END",
    );
    assert!(refusal(&new, history(&old.archive, WHOLE)).contains("planted"));
    assert_eq!(sql(&new, "SELECT 'on' FROM replaying"), [""; 0]);
}

#[test]
fn a_history_is_whole_and_alone_and_only_for_the_command_line() {
    let server = Server::start();
    let archive = &server.archive;
    for options in [&["csv"][..], &["json", "--game", "tanpan"], &["json", "--list", "games"]] {
        let message = archive.failure(&[&["export", "--history", "--format"], options].concat());
        assert!(message.contains("the whole archive as JSON"), "{message}");
    }
    let file = history(archive, PUBLIC);
    archive.write("file.json", &file);
    assert!(archive.failure(&["import", "file.json", "file.json"]).contains("imported alone"));
    let reply =
        server.curator("keeper").upload("/curate/import", &[], &[("file.json", file.as_bytes())]);
    assert!(reply.page().text("main").contains("ludarium import FILE"));
}
