//! The curator sees what an import would do, and decides.

use serde_json::json;

use super::{each, import};
use crate::archive::{Archive, Reply, Server};
use crate::curator::{Curator, Form};

const REGISTER: &str = "Museum number,Object name,Made of,Giver,Worth,Shelf\n\
    1950.7,Tanpan,Plum stone,\"R. Quill, 9 Larch Row\",7351,Bay Q\n\
    1950.8,Ring toss,Willow,\"R. Quill, 9 Larch Row\",8462,Bay Q\n";

impl Curator<'_> {
    fn try_out(&self, file: &str) -> Reply {
        let report = self.upload("/curate/import", &[], &[("register.csv", file.as_bytes())]);
        assert_eq!(report.status, 200, "{}", report.body);
        report
    }

    /// Presses "Apply" with these choices, and gives the heading that follows, with its page.
    fn apply(&self, report: &Reply, choices: &[(&str, &str)]) -> (String, Reply) {
        let reply = self.send(&Form::on(report).with(choices));
        (reply.page().text("h1"), reply)
    }
}

fn assert_only_curators_see_the_giver(server: &Server, ana: &Curator<'_>) {
    let record = server.json("/evidence/1950.7");
    assert_eq!(record["games"], json!(["tanpan"]));
    assert_eq!(record["extra"], json!({"Made of": "Plum stone"}));
    assert_eq!(server.json("/evidence?q=larch")["total"], 0);
    assert_eq!(ana.json("/evidence?q=larch")["total"], 2);
    let private = json!({"Giver": "R. Quill, 9 Larch Row", "Worth": "7351"});
    assert_eq!(ana.json("/evidence/1950.7")["private"], private);
}

#[test]
fn a_register_with_no_game_heading_comes_in_unedited_and_unknown_columns_start_private() {
    let server = Server::start();
    let ana = server.curator("ana");
    let report = ana.try_out(REGISTER);
    let (form, page) = (Form::on(&report), report.page());
    assert!(page.text("[role=alert]").starts_with("No column names the game."));
    assert_eq!(page.texts("#columns small")[2], "Plum stone · Willow");
    let uses =
        ["Museum number", "Object name", "Giver"].map(|it| form.value(&format!("column.{it}")));
    assert_eq!(uses, ["id", "private", "private"]);

    let choices =
        [("column.Object name", "game"), ("column.Made of", "public"), ("column.Shelf", "skip")];
    let (heading, report) = ana.apply(&report, &choices);
    assert_eq!(
        heading, "What the import would do",
        "new choices are shown before they are applied"
    );
    assert_eq!(report.page().text("#new-games li"), "Ring toss");
    assert_eq!(server.get("/evidence/1950.7").status, 404);
    assert_eq!(ana.apply(&report, &[]).0, "Imported");
    assert_only_curators_see_the_giver(&server, &ana);
    let (heading, again) = ana.apply(&report, &[]);
    assert_eq!(
        (heading.as_str(), again.status),
        ("Imported", 409),
        "a second tap shows the report"
    );
}

#[test]
fn the_command_takes_the_same_choices() {
    let server = Server::start();
    server.archive.write("register.csv", REGISTER);
    let choices = ["Object name=game", "giver=private", "Worth=private", "Shelf=skip"];
    let options = choices.iter().flat_map(|choice| ["--column", choice]);
    let arguments: Vec<_> = ["import", "register.csv"].into_iter().chain(options).collect();
    let report = server.archive.stdout(&arguments);
    assert!(report.contains("\"Made of\" is not a known one, and will be public"), "{report}");
    assert!(report.contains("--column \"Made of=private\""), "{report}");
    assert_only_curators_see_the_giver(&server, &server.curator("ana"));
}

#[test]
fn a_choice_that_cannot_be_followed_imports_nothing() {
    let archive = Archive::new();
    archive.write("register.csv", REGISTER);
    let refusal = |choice| {
        archive.failure(&[
            "import",
            "register.csv",
            "--column",
            "Object name=game",
            "--column",
            choice,
        ])
    };
    assert!(
        refusal("Givr=private").contains("no column is headed \"Givr\". The headings are \"Museum")
    );
    assert!(refusal("Giver=secret").contains("\"secret\" is not a use for a column"));
    assert!(refusal("Giver").contains("HEADING=USE"));
    let without = archive.failure(&["import", "register.csv"]);
    assert!(
        without.contains("\"Made of\", \"Giver\"")
            && without.contains("--column \"Object name=game\""),
        "{without}"
    );
    assert!(!archive.stdout(&["export", "--format", "json", "--restricted"]).contains("1950.7"));
}

#[test]
fn a_near_match_can_be_picked_and_holds_when_the_file_comes_again() {
    let server = Server::start();
    let ana = server.curator("ana");
    let cited = "Walker, James R. 1905. Sioux Game. Journal of American Folk-Lore";
    let file = format!("id,game,source,pages\na,Tanpam,\"{cited}\",12\n");
    let picks = [("game.Tanpam", "tanpan"), (&format!("source.{cited}"), "walker-1905")];
    let (_, report) = ana.apply(&ana.try_out(&file), &picks);
    assert_eq!(ana.apply(&report, &[]).0, "Imported");
    let record = server.json("/evidence/a");
    assert_eq!(record["games"], json!(["tanpan"]));
    assert_eq!(record["sources"], json!([{"source": "walker-1905", "pages": "12"}]));
    let again = import(&server.archive, &file);
    assert_eq!((&again["changed"], &again["games"]["added"]), (&json!([]), &json!(0)));
    assert_eq!(each(&again["new_games"], "id"), ["tanpan"]);
}

#[test]
fn no_edit_is_replaced_that_the_report_has_not_shown() {
    let server = Server::start();
    let (ana, ben) = (server.curator("ana"), server.curator("ben"));
    import(&server.archive, "id,game,rules,type\na,Tanpan,Old,Letter\n");
    ana.change("/curate/evidence/a", &[("rules", "Mended")]);
    let file = "id,game,rules,type\na,Tanpan,New,Diary\n";
    let first = ana.try_out(file);
    assert_eq!(
        first.page().texts("#replaced small"),
        ["The curator’s: “Mended”", "The file’s: “New”"]
    );

    ben.change("/curate/evidence/a", &[("type", "Postcard")]);
    let (heading, report) = ana.apply(&first, &[]);
    assert_eq!(heading, "What the import would do");
    assert_eq!(report.page().texts("#replaced li").len(), 2);
    let (heading, report) = ana.apply(&first, &[]);
    assert_eq!(heading, "What the import would do", "a second tap has not seen the warning");
    let (_, report) = ana.apply(&report, &[("edits", "keep")]);
    assert_eq!(report.page().texts("#kept li").len(), 2);
    assert_eq!(server.json("/evidence/a")["type"], "Postcard");

    assert_eq!(ana.apply(&ana.try_out(file), &[]).0, "Imported");
    assert_eq!(server.json("/evidence/a")["rules"], "New");
}

const WITH_FIELD_HEADINGS: &str = "id,game,Source,Location,Site (confidential)\n\
    a,Tanpan,\"R. Quill, 9 Larch Row\",Strongroom,Larch Spring\n";

#[test]
fn a_withheld_column_stays_so_in_later_imports_until_it_is_given_another_use() {
    let server = Server::start();
    let ana = server.curator("ana");
    let choices = [("column.Source", "private"), ("column.Location", "skip")];
    let (_, report) = ana.apply(&ana.try_out(WITH_FIELD_HEADINGS), &choices);
    assert!(report.page().text("main").contains("is for curators only, as its heading asks"));
    assert_eq!(ana.apply(&report, &[]).0, "Imported");
    let longer = format!("{WITH_FIELD_HEADINGS}b,Tanpan,Larch House,Strongroom,Larch Hill\n");
    let form = Form::on(&ana.try_out(&longer));
    assert!(choices.iter().all(|(name, used)| form.value(name) == *used));
    let remarks = import(&server.archive, &longer)["files"][0]["remarks"].to_string();
    assert!(remarks.contains("is left out, as in an earlier import"));
    let public = server.archive.stdout(&["export", "--format", "json"]);
    assert!(!public.contains("Larch") && !public.contains("Strongroom"));

    let export = server.archive.stdout(&["export", "--format", "csv"]);
    let report = import(&server.archive, export);
    assert_eq!((&report["changed"], &report["files"][0]["remarks"]), (&json!([]), &json!([])));
    server.archive.write("file", &longer);
    server.archive.stdout(&["import", "file", "--column", "location=place"]);
    import(&server.archive, "id,game,Location\nc,Tanpan,Dry Wash\n");
    assert_eq!(server.json("/evidence/c")["locations"][0]["as_recorded"], "Dry Wash");
}

#[test]
fn withholding_a_column_whose_values_are_public_already_says_so() {
    let archive = Archive::new();
    import(&archive, "id,game,Source,Site,Shelf\na,Tanpan,R. Quill,Larch Spring,Bay Q\n");
    let choices = ["--column", "Source=private", "--column", "Site=skip", "--column", "Shelf=skip"];
    let problems = &archive.json(&[&["import", "file"], &choices[..]].concat())["problems"];
    assert_eq!(each(problems, "value"), ["R. Quill", "Larch Spring", "Bay Q"]);
    assert!(
        each(problems, "cause")[1].starts_with("the record has this as a public place already")
    );
}

#[test]
fn a_column_that_is_added_to_an_export_starts_private_and_the_exports_own_stay_public() {
    let server = Server::start();
    import(&server.archive, "id,game,people,Made of\na,Tanpan,Quillers,Stone\n");
    let export = server.get("/export/evidence?format=csv&people=Quillers").body;
    let file: String =
        export.lines().zip([",Worth\n", ",7351\n"]).flat_map(<[_; 2]>::from).collect();
    let form = Form::on(&server.curator("ana").try_out(&file));
    assert_eq!(["column.Made of", "column.Worth"].map(|it| form.value(it)), ["public", "private"]);
}
