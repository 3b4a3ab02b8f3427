//! Cited links keep their meaning, whatever is done to the archive or to the link.

use ludarium::draft::pack;
use serde_json::{Value, json};

use crate::archive::{Archive, Server};
use crate::curator::Curator;

const RECORD: &str = "/evidence/walker-1905-tanpan";

/// The path in a page's APA reference.
fn cited(server: &Server, path: &str) -> String {
    let reference = server.page(path).text("#cite-apa");
    let link = reference.split_once(&server.origin).unwrap().1;
    link.split(' ').next().unwrap().to_owned()
}

fn rename(curator: &Curator<'_>, game: &str, name: &str) {
    let typed = [("names.0.spelling", name), ("reason", "Renamed")];
    curator.save(&format!("/curate/games/{game}"), &typed);
}

/// Publishes the next revision of the Tewa race, with a circuit of this length.
fn revise(curator: &Curator<'_>, places: &str) {
    let packed = pack(&curator.server.get("/games/tugi-epfe/ruleset.toml").body);
    let draft = [("draft", packed.as_str()), ("number.circuit", places)];
    let fields = [&draft[..], &[("name", "tugi-epfe"), ("reason", "Another circuit")]].concat();
    assert_eq!(curator.post("/curate/games/tugi-epfe/publish", &fields).status, 303);
}

#[test]
fn renaming_a_game_changes_no_pinned_page_or_citation() {
    let server = Server::start();
    let rules = "/games/tanpan/cite?ruleset=tanpan";
    let pages = [RECORD, "/games/tanpan", "/games/tanpan/throws", "/games/tanpan/odds", rules];
    let links = pages.map(|page| cited(&server, page));
    assert_eq!(links[..2], [format!("{RECORD}?revision=1"), "/games/tanpan/history/1".into()]);
    let shown = || {
        links.each_ref().map(|link| {
            let page = server.page(link);
            (page.text("h1"), page.texts(".cite-form"))
        })
    };
    let files =
        || [RECORD, "/games/tanpan"].map(|it| server.json(&format!("{it}/cite?revision=1")));
    let before = (shown(), files());

    rename(&server.curator("ada"), "tanpan", "Zyzzyva");
    assert_eq!((shown(), files()), before);
    assert!(server.page(RECORD).text("#cite-apa").contains("Zyzzyva"));
}

#[test]
fn evidence_cited_after_a_renaming_keeps_the_name_of_that_day() {
    let server = Server::start();
    let curator = server.curator("ada");
    rename(&curator, "tanpan", "Zyzzyva");
    let link = cited(&server, RECORD);
    assert_eq!(link, format!("{RECORD}?revision=1&game.tanpan=2"));
    rename(&curator, "tanpan", "Aardvark");
    assert!(server.page(&link).text("h1").contains("Zyzzyva"));
    assert_eq!(cited(&server, &link), link);
    let listed = server.get("/cite/evidence?game=tanpan&format=ris").body;
    assert!(listed.contains("revision=1&game.tanpan=3"), "{listed}");
}

#[test]
fn evidence_from_before_the_upgrade_keeps_the_names_that_the_first_release_showed() {
    let server = Server::start();
    let curator = server.curator("ada");
    rename(&curator, "tanpan", "Zyzzyva");
    let upgrade = "UPDATE reader_upgrade SET sequence = (SELECT max(sequence) FROM revisions)";
    crate::stored::rows(&server.archive.path("ludarium.db"), upgrade);
    rename(&curator, "tanpan", "Aardvark");
    assert!(server.page(&format!("{RECORD}?revision=1")).text("h1").contains("Zyzzyva"));
}

#[test]
fn the_latest_revision_can_be_edited_though_it_shows_a_former_name() {
    let server = Server::start();
    let curator = server.curator("ada");
    rename(&curator, "tanpan", "Zyzzyva");
    let page = curator.get(&format!("{RECORD}?revision=1")).page();
    assert!(page.text("main > .notice").starts_with("This record has not changed"));
    assert_eq!(page.texts(".record-links .button")[0], "Edit");
}

#[test]
fn a_curator_cites_the_name_that_the_public_sees() {
    let server = Server::start();
    let curator = server.curator("ada");
    let records = json!({
        "games": [{ "slug": "reed", "names": [{ "spelling": "Zqxhidden" }], "restricted": true }],
        "evidence": [{ "id": "find", "games": ["reed"] }],
    });
    server.archive.write("reed.json", records.to_string());
    server.archive.stdout(&["import", "reed.json"]);
    let renamed = [("names.0.spelling", "Zyzzyva"), ("reason", "Lifted")];
    let mut form = curator.open("/curate/games/reed").with(&renamed);
    form.fields.retain(|(name, _)| name != "restricted");
    assert_eq!(curator.send(&form).status, 303);
    let cite = "/evidence/find/cite?revision=1&format=ris";
    assert!(server.get(cite).body.contains("Zyzzyva"));
    assert_eq!(curator.get(cite).body, server.get(cite).body);
}

#[test]
fn a_related_pages_link_pins_every_game_on_it() {
    let server = Server::start();
    let link = cited(&server, "/games/awl-game/related");
    let before = server.json(&link);
    let curator = server.curator("ada");
    revise(&curator, "60");
    rename(&curator, "patol", "Zyzzyva");
    assert_eq!(server.json(&link), before);
    assert_ne!(server.json("/games/awl-game/related")["games"], before["games"]);
}

#[test]
fn a_link_to_other_rules_than_have_its_number_here_explains_itself() {
    let (theirs, ours) = (Server::start(), Server::start());
    revise(&theirs.curator("ada"), "60");
    let link = cited(&theirs, "/games/tugi-epfe/odds");
    assert!(ours.refusal(&link, 409).contains("not revision 2"));

    let curator = ours.curator("bo");
    revise(&curator, "20");
    assert!(ours.refusal(&link, 409).contains("import its history"));
    revise(&curator, "60");
    assert!(ours.refusal(&link, 409).contains("put revision=3 in the link"));
    let mended = ours.json(&link.replace("revision=2", "revision=3"));
    assert_eq!(mended["wins"], theirs.json(&link)["wins"]);
    let cut = &link[..link.find("pin.rules=").unwrap() + 15];
    assert!(theirs.refusal(cut, 400).contains("cut"));
}

#[test]
fn a_link_survives_a_sentence_and_a_mail_program() {
    let server = Server::start();
    let odds = cited(&server, "/games/tugi-epfe/odds?play=horses");
    for link in [&odds, &cited(&server, RECORD), "/games/tanpan", "/evidence?people=Lakota&page=1"]
    {
        let reference = |link: &str| server.page(link).text("h1, #cite-apa");
        let joiner = if link.contains('?') { '&' } else { '?' };
        let tracked = ["mc_cid", "_ga", "igshid", "ref"].map(|name| format!("{joiner}{name}=1a"));
        for ending in tracked.iter().map(String::as_str).chain([".", ").", "%E2%80%9D,"]) {
            assert_eq!(reference(&format!("{link}{ending}")), reference(link), "{link}{ending}");
        }
    }
    assert!(server.refusal("/games/tugi-epfe/odds?plya=horses", 400).contains("plya"));
    assert!(server.refusal(&format!("{RECORD}?revison=1"), 400).contains("“revision”"));
    assert_eq!(server.get("/evidence?q=Culin.").status, 200);
}

/// Every form in which a page's citation is given.
fn forms(server: &Server, path: &str) -> Vec<String> {
    let cited = server.json(path);
    let styles = cited["styles"].as_object().unwrap().values();
    let files = ["bibtex", "ris", "csl_json"].map(|format| &cited[format]);
    styles.chain(files).map(Value::to_string).collect()
}

#[test]
fn those_who_made_a_record_or_a_reconstruction_are_credited_in_every_form() {
    let archive = Archive::new();
    let dump = include_str!("../fixtures/dump.sql").to_owned()
        + "INSERT INTO `Evidence` (`Id`, `GameId`, `Username`) VALUES (7, 2, 'Test.Enterer');";
    archive.write("dump.sql", dump);
    archive.stdout(&["import", "dump.sql"]);
    let server = archive.serve(&[]);
    revise(&server.curator("ada"), "60");
    for (path, credited) in [
        ("/evidence/DLP.Evidence.7/cite", &["Digital Ludeme Project", "Enterer"][..]),
        ("/games/hoop/cite", &["Digital Ludeme Project"]),
        ("/games/tugi-epfe/cite?ruleset=tugi-epfe&revision=1", &["model-labelled"]),
        ("/games/tugi-epfe/cite?ruleset=tugi-epfe", &["model-labelled", "Revised by ada"]),
    ] {
        for form in forms(&server, path) {
            assert!(credited.iter().all(|name| form.contains(name)), "{path}: {form}");
        }
    }
}

#[test]
fn each_page_with_a_styled_reference_names_the_makers_of_the_styles() {
    let server = Server::start();
    for path in [RECORD, "/sources/walker-1905", "/games/tanpan/odds", "/games/tanpan/kit"] {
        let named = server.page(path).text("a[href='https://citationstyles.org/']");
        assert_eq!(named, "Citation Style Language", "{path}");
    }
}

#[test]
fn search_engines_are_given_dates_in_iso_8601() {
    let dates = [
        ("1884~", "1884"),
        ("1890-03/1891", "1890-03/1891"),
        ("189X", "1890/1899"),
        ("1901-21", "1901"),
        ("-0499/-0400", "-0499/-0400"),
        ("1500/..", "1500/.."),
    ];
    let record = |(n, (edtf, _))| json!({ "id": format!("t{n}"), "date": { "edtf": edtf } });
    let archive = Archive::new();
    let records: Vec<_> = dates.iter().copied().enumerate().map(record).collect();
    archive.write("dated.json", json!({ "evidence": records }).to_string());
    archive.stdout(&["import", "dated.json"]);
    let server = archive.serve(&[]);
    for (n, (_, wanted)) in dates.iter().enumerate() {
        let data = server.page(&format!("/evidence/t{n}")).text("[type='application/ld+json']");
        assert_eq!(serde_json::from_str::<Value>(&data).unwrap()["temporalCoverage"], *wanted);
    }
}
