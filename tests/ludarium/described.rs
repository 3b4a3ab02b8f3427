//! Rules that are only words, and what the archive admits as a ruleset.

use ludarium::draft::{Draft, pack};
use serde_json::json;

use crate::archive::{Archive, Server, encoded};
use crate::curator::{Form, PASSWORD};

const DUMP: &str = "\
INSERT INTO `Games` (`Id`, `Name`, `MainRuleset`) VALUES (1, 'Reed race', 8), (2, 'Tanpan', 9);
INSERT INTO `GameRulesets` (`Id`, `Name`, `GameId`, `Type`, `Rules`, `Reference`) VALUES
(7, 'Short', 1, 1, 'Two <b>herons</b> a side.', NULL),
(8, 'Long', 1, 1, 'Four herons a side.\\r\\nThe first home wins.', 'Quill 1950: 4.'),
(9, 'As told', 2, 1, 'Shake the quinces.', NULL), (10, 'Lost', 1, 1, NULL, NULL);
INSERT INTO `RulesetTypes` (`Id`, `Name`) VALUES (1, 'Described');
INSERT INTO `Regions` (`Id`, `Region`) VALUES (1, 'Eastern Asia'), (2, 'Northern Europe');
INSERT INTO `Periods` (`Id`, `Period`) VALUES (1, 'Medieval');
INSERT INTO `GameRegions` (`GameId`, `RegionId`) VALUES (1, 1);
INSERT INTO `RulesetRegions` (`RulesetId`, `RegionId`) VALUES (7, 2);
INSERT INTO `GamePeriods` (`GameId`, `PeriodId`) VALUES (1, 1);
";
const GAME: &str = "/games/reed-race";

fn with_dump() -> Server {
    let archive = Archive::new();
    archive.write("dump.sql", DUMP);
    let report = archive.json(&["import", "dump.sql"]);
    assert_eq!((&report["rulesets"]["added"], &report["problems"]), (&json!(3), &json!([])));
    assert!(report["files"][0]["remarks"][0].as_str().unwrap().ends_with("are left out: 1."));
    archive.serve(&[])
}

fn tally() -> String {
    Draft::plain("tally").made_for("This", None).to_string()
}

#[test]
fn a_dumps_rule_texts_are_shown_credited_and_found() {
    let server = with_dump();
    let page = server.page(GAME);
    let told = page.texts("#rules .description p");
    assert_eq!(told[..2], ["Four herons a side.", "The first home wins."]);
    assert!(told[2].contains("Digital Ludeme Project") && told[2].contains("Quill 1950: 4."));
    assert!(page.text("#rules .words-only").contains("cannot be played"));
    assert_eq!(page.texts("#described .description p")[0], "Two <b>herons</b> a side.");
    assert_eq!(page.texts(".tabs a"), ["About", "Evidence", "Sources", "Workbench"]);
    assert_eq!(server.json("/games?q=herons")["items"][0]["slug"], "reed-race");
    assert_eq!(server.json(GAME)["playable"], false);
    assert_eq!(server.archive.json(&["import", "dump.sql"])["changed"], json!([]));
}

#[test]
fn a_long_rule_text_comes_in_whole() {
    let (archive, long) = (Archive::new(), "Move {one} heron. ".repeat(500) + "The end.");
    archive.write("dump.sql", DUMP.replace("The first home wins.", &long));
    assert_eq!(archive.json(&["import", "dump.sql"])["problems"], json!([]));
    assert_eq!(archive.serve(&[]).page(GAME).texts("#rules .description p")[1], long);
}

#[test]
fn a_playable_game_gains_the_text_and_keeps_its_own_rules_first() {
    let server = with_dump();
    assert_eq!(server.json("/games/tanpan")["rulesets"], json!(["tanpan", "dlp-9"]));
    assert_eq!(server.json("/games?q=quinces")["items"][0]["slug"], "tanpan");
    assert_eq!(server.page("/games/tanpan").text("#described summary"), "As told");
    assert_eq!(server.json("/games/tanpan/odds")["ruleset"], "tanpan");
}

#[test]
fn a_dumps_rules_are_withheld_with_their_evidence_or_when_taken_off_their_game() {
    let server = with_dump();
    let ana = server.curator("ana");
    let evidence = "INSERT INTO `Evidence` (`Id`, `GameId`, `RulesetId`, `Rules`) VALUES (5, 1, 8, 'Four.'), (6, 1, NULL, 'Any.');";
    server.archive.write("dump.sql", format!("{DUMP}{evidence}"));
    server.archive.stdout(&["import", "dump.sql"]);
    let public = || server.get(GAME).body + &server.get("/export/games?format=json").body;
    for (id, gone, stays) in [(5, "Four herons", "herons"), (6, "herons", "quinces")] {
        assert!(public().contains(gone));
        let form =
            ana.open(&format!("/curate/evidence/DLP.Evidence.{id}")).with(&[("reason", "Asked")]);
        assert_eq!(ana.send(&form.and("restricted", "on")).status, 303);
        assert!(!public().contains(gone) && public().contains(stays), "{id}");
    }
    assert_eq!(server.json("/games?q=herons")["total"], 0);
    let mut form = ana.open("/curate/games/tanpan").with(&[("reason", "Asked")]);
    form.fields.retain(|(name, _)| !name.starts_with("rulesets.1"));
    assert_eq!(ana.send(&form).status, 303);
    assert!(!public().contains("quinces"));
    assert!(
        server.archive.stdout(&["export", "--format", "json", "--restricted"]).contains("quinces")
    );
}

#[test]
fn prose_alone_is_refused_wherever_a_game_is_run() {
    let server = with_dump();
    for page in ["play", "throws", "simulate", "odds", "compare", "related", "lots", "kit"] {
        assert!(server.refusal(&format!("{GAME}/{page}"), 404).contains("prose alone"), "{page}");
    }
    for command in ["throws", "solve", "simulate"] {
        assert!(server.archive.failure(&[command, "reed-race"]).contains("prose alone"));
    }
    assert!(server.refusal("/games/tanpan/related?with=reed-race", 400).contains("no ruleset"));
    assert!(!server.page("/games/icasluhe/workbench").text(".lenders").contains("Reed race"));
    let bench = server.page(&format!("{GAME}/workbench?from=reed-race"));
    assert_eq!(bench.texts("#review button"), ["Download"]);
}

#[test]
fn regions_and_periods_are_facets() {
    let server = with_dump();
    let game = server.json(GAME);
    assert_eq!(game["regions"], json!(["Eastern Asia", "Northern Europe"]));
    assert_eq!((&game["periods"], &game["notes"]), (&json!(["Medieval"]), &json!([])));
    for (filter, total) in [("region=eastern+asia", 1), ("period=Medieval", 1), ("region=Asia", 0)]
    {
        assert_eq!(server.json(&format!("/games?{filter}"))["total"], total, "{filter}");
    }
    assert!(server.page(GAME).attributes(".label a", "href")[0].contains("region=Eastern"));
}

#[test]
fn rules_that_can_be_played_go_before_prose_and_the_game_stops_saying_that_it_cannot() {
    let server = with_dump();
    let ana = server.curator("ana");
    assert!(server.page("/games/icasluhe").text("main").contains("cannot be played"));
    for (game, name) in [(GAME, "reeds"), ("/games/icasluhe", "bowls")] {
        let drafted = server.page(&format!("{game}?draft={}", pack(&tally())));
        assert!(!drafted.text("main").contains("cannot be played"), "{game}");
        let fields = [("view", "toml"), ("text", &tally()), ("name", name), ("reason", "New")];
        assert_eq!(ana.post(&format!("/curate{game}/publish"), &fields).status, 303);
        assert_eq!(server.json(game)["rulesets"][0], name);
        assert!(!server.page(game).text("main").contains("cannot be played"), "{game}");
    }
}

#[test]
fn each_rule_says_what_it_sets_and_words_that_disagree_are_published_only_after_a_warning() {
    let server = Server::start();
    let ana = server.curator("ana");
    let mut draft: Draft = tally().parse().unwrap();
    draft.apply(&[("number.goal".into(), "12".into())].into(), None);
    let rule = "[[rules]]\nid = \"song\"\ntitle = \"Song\"\ntext = \"Sing 3 times.\"\nbasis = \"assumed\"\nwhy = \"None\"";
    let honest = format!("{draft}\n{rule}\n");
    let text = honest.replace("reach 12", "reach 20");
    assert_ne!(text, honest);
    let bench =
        |text: &str| server.page(&format!("/games/icasluhe/workbench?draft={}", pack(text)));
    assert_eq!(bench(&honest).text("#warnings"), "");
    let warning = bench(&text).text("#warnings");
    assert!(
        warning.ends_with("says 20, but it sets target to 12, which the game obeys."),
        "{warning}"
    );
    assert!(bench(&text).texts("fieldset.part").last().unwrap().contains("Words only"));
    server.archive.write("draft.toml", &text);
    assert!(server.archive.stdout(&["check", "draft.toml"]).contains("says 20, but it sets"));

    let fields = [("view", "toml"), ("text", &text), ("name", "bowls"), ("reason", "New")];
    let refused = ana.post("/curate/games/icasluhe/publish", &fields);
    assert!(refused.page().text("[role=alert]").contains(&warning));
    let again = Form { action: "/curate/games/icasluhe/publish".into(), ..Form::on(&refused) };
    assert_eq!(ana.send(&again).status, 303);
    for page in ["", "/play"] {
        let effects = server.page(&format!("/games/icasluhe{page}")).texts(".rules .effect");
        assert!(effects.contains(&"Sets target to 12".to_owned()), "{effects:?}");
        assert_eq!(effects.last().unwrap(), "Words only");
    }
}

#[test]
fn a_visitor_is_told_how_to_offer_a_draft_and_signing_in_keeps_it() {
    let server = Server::start();
    server.curator("ana");
    let [bench, play] =
        ["workbench", "throws"].map(|it| format!("/games/icasluhe/{it}?draft={}", pack(&tally())));
    assert!(server.page(&bench).text("#offer").contains("send this page’s address"));
    let fields = [("draft", &*pack(&tally())), ("do", "sign-in")];
    let pressed =
        server.post("/games/icasluhe/workbench", &[], &fields).header("location").to_owned();
    let followed = server.page(&play).attributes("footer a[rel=nofollow]", "href").remove(0);
    for (link, back) in [(pressed, bench), (followed, play)] {
        assert_eq!(link, format!("/curate/sign-in?next={}", encoded(&back)));
        let next = server.page(&link).attributes("[name=next]", "value").remove(0);
        let fields = [("name", "ana"), ("password", PASSWORD), ("next", &next)];
        assert_eq!(server.post("/curate/sign-in", &[], &fields).header("location"), back);
    }
}

#[test]
fn import_refuses_each_ruleset_that_check_or_the_workbench_would() {
    let archive = Archive::new();
    let cites = |id: &str| {
        let rule = "[[rules]]\nid = \"a\"\ntitle = \"A\"\ntext = \"A.\"\nbasis = \"attested\"\npages = \"1\"";
        format!("{}\n{rule}\nevidence = \"{id}\"\n", tally())
    };
    let file = |name: &str, text: &str| {
        let game = json!({"slug": "icasluhe", "rulesets": [name]});
        archive.write(
            "file",
            json!({"games": [game], "rulesets": [{"name": name, "text": text}]}).to_string(),
        );
    };
    let endless =
        (1..=10).fold(tally(), |it, n| it.replace(&format!("points = {n}\n"), "points = 0\n"));
    for (name, text, cause) in [
        ("endless", endless, "can never end"),
        ("unfounded", cites("nowhere"), "no evidence record “nowhere”"),
        ("foreign", cites("walker-1905-tanpan"), "evidence for another game"),
        ("draft", tally(), "is not “draft”"),
        ("empty", "title = \"Nothing\"".to_owned(), "“description”"),
    ] {
        file(name, &text);
        let refusal = archive.failure(&["import", "file"]);
        assert!(refusal.contains(cause) && refusal.contains(name), "{refusal}");
    }
    file("founded", &cites("later"));
    archive.write("later.csv", "id,game\nlater,Icasluhe\n");
    assert_eq!(archive.json(&["import", "file", "later.csv"])["rulesets"]["added"], 1);
}
