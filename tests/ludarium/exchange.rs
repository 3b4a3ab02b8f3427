//! Importing and exporting, through the commands and the site.

use serde_json::{Value, json};

use crate::archive::Archive;

const TABLE: &str = include_str!("../fixtures/table.csv");
const DUMP: &str = include_str!("../fixtures/dump.sql");
const PORTAL: &str = include_str!("../fixtures/portal.txt");
const BIBTEX: &str = include_str!("../fixtures/sources.bib");
const WORKBOOK: &[u8] = include_bytes!("../fixtures/table.xlsx");

fn import(archive: &Archive, contents: impl AsRef<[u8]>) -> Value {
    archive.write("file", contents);
    archive.json(&["import", "file"])
}

fn with(contents: impl AsRef<[u8]>) -> Archive {
    let archive = Archive::new();
    import(&archive, contents);
    archive
}

fn export(archive: &Archive, format: &str) -> String {
    archive.stdout(&["export", "--format", format])
}

fn record(archive: &Archive, kind: &str, id: &str) -> Value {
    let all: Value = serde_json::from_str(&export(archive, "json")).unwrap();
    all[kind]
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["id"] == id || it["slug"] == id)
        .unwrap()
        .clone()
}

fn assert_changes_nothing(archive: &Archive, contents: impl AsRef<[u8]>) {
    let report = import(archive, contents);
    for kind in ["evidence", "games", "sources", "rulesets"] {
        assert!(report[kind]["added"] == 0 && report[kind]["changed"] == 0, "{report}");
    }
}

#[test]
fn a_table_keeps_what_it_cannot_read_and_says_why() {
    let archive = Archive::new();
    let report = import(&archive, TABLE);
    assert_eq!(report["evidence"]["added"], 3);
    assert!(report["files"][0]["remarks"][0].as_str().unwrap().contains("Box"));
    let good = record(&archive, "evidence", "007");
    assert_eq!(good["sources"], json!([{"source": "culin-1907", "pages": "12"}]));
    assert_eq!(good["locations"][0]["longitude"], -107.9);
    assert_eq!(good["extra"]["Box"], "B4");
    let bad = record(&archive, "evidence", "008");
    assert_eq!(bad["games"], json!(["tugi-epfe", "hoop"]));
    assert_eq!(bad["date"], json!({"as_recorded": "03/04/1901", "edtf": null, "inferred": false}));
    let columns: Vec<_> =
        bad["problems"].as_array().unwrap().iter().map(|it| &it["column"]).collect();
    assert_eq!(columns, ["date", "confidence", "latitude"]);
    import(&archive, "id,game,date\n008,,3 April 1901");
    assert_eq!(record(&archive, "evidence", "008")["problems"].as_array().unwrap().len(), 2);
}

#[test]
fn a_table_saved_another_way_gives_the_same_records() {
    let archive = with(TABLE);
    let wide =
        format!("\u{feff}{TABLE}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_changes_nothing(&archive, wide);
    assert_changes_nothing(&archive, encoding_rs::WINDOWS_1252.encode(TABLE).0);
    assert_changes_nothing(&archive, format!("Finds\n,,\n{TABLE}\n\n").replace('\n', "\r\n"));
    assert_changes_nothing(&archive, format!("{TABLE},,,,(°),(°)\nTotal,,,,,,,135\nEnd of list"));
    assert_changes_nothing(&archive, "id;game;lat;long\n007;Ring and pin;55,45;-107,9");
}

#[test]
fn a_month_that_could_be_a_range_is_a_problem_unless_it_is_given_as_edtf() {
    let archive = with("id,game,date,edtf\na,Hoop,1904-07,\nb,Hoop,1904-07,1904-07");
    let (typed, declared) = (record(&archive, "evidence", "a"), record(&archive, "evidence", "b"));
    assert!(typed["date"]["edtf"].is_null() && typed["problems"][0]["value"] == "1904-07");
    assert!(declared["date"]["edtf"] == "1904-07" && declared["problems"] == json!([]));
    assert_changes_nothing(&archive, export(&archive, "csv"));
}

#[test]
fn a_number_among_day_numbers_is_not_taken_for_a_year() {
    let table = "id,game,date\na,Hoop,1850\nb,Hoop,2750";
    let archive = with(table);
    let doubted = record(&archive, "evidence", "a");
    assert!(doubted["date"]["edtf"].is_null());
    assert!(doubted["problems"][0]["cause"].as_str().unwrap().contains("day number"));
    assert_changes_nothing(&archive, table);
    assert_changes_nothing(&archive, export(&archive, "csv"));

    import(&archive, "id,game,date\nf,Hoop,437");
    assert!(record(&archive, "evidence", "f")["date"]["edtf"].is_null());

    let alone = import(&archive, "id,game,date\nc,Hoop,1850");
    assert!(alone["files"][0]["remarks"][0].as_str().unwrap().contains("read as years"));
    import(&archive, "id,game,year\nd,Hoop,1850\ne,Hoop,2750");
    for id in ["c", "d"] {
        assert_eq!(record(&archive, "evidence", id)["date"]["edtf"], "1850");
    }
}

#[test]
fn a_confidence_of_one_among_fractions_is_not_taken_for_one_in_a_hundred() {
    let archive = with("id,game,confidence\na,Hoop,1\nb,Hoop,0.8");
    let doubted = record(&archive, "evidence", "a");
    assert!(doubted["confidence"].is_null() && doubted["problems"][0]["value"] == "1");
    import(&archive, "id,game,confidence\na,Hoop,1\nb,Hoop,80");
    assert_eq!(record(&archive, "evidence", "a")["confidence"], 1);
    assert_changes_nothing(&archive, "id,game,confidence\na,Hoop,1");
}

#[test]
fn a_citation_with_its_pages_finds_the_source() {
    let archive = with("id,game,source\na,Hoop,\"Culin 1907: 193; Walker 1905, pp. 278–9\"");
    assert_eq!(
        record(&archive, "evidence", "a")["sources"],
        json!([{"source": "culin-1907", "pages": "193"}, {"source": "walker-1905", "pages": "278–9"}])
    );
}

#[test]
fn a_list_names_the_country_of_a_bare_point_and_shows_what_sets_a_find_apart() {
    let table = "game,location,rules,content\nHoop,29.85 31.22,A hoop.,From a tomb.";
    let server = with(table).serve(&[]);
    let line = server.page("/evidence?game=hoop").text(".items li");
    assert!(line.contains("Present-day Egypt") && line.contains("From a tomb."), "{line}");
}

#[test]
fn a_workbook_gives_its_dates_and_merged_cells() {
    let archive = with(WORKBOOK);
    assert_eq!(record(&archive, "evidence", "1")["date"]["edtf"], "1901-03-12");
    assert_eq!(record(&archive, "evidence", "2")["games"], json!(["hoop"]));
}

#[test]
fn a_dump_keeps_its_games_apart_and_our_descriptions_ours() {
    let archive = with(DUMP);
    let (first, second) = (
        record(&archive, "evidence", "DLP.Evidence.1"),
        record(&archive, "evidence", "DLP.Evidence.2"),
    );
    assert_ne!(first["games"], second["games"]);
    assert_eq!(first["date"]["edtf"], "-0499/..");
    assert_eq!(first["locations"][1]["latitude"], -3.0);
    assert_eq!(first["confidence_by"], "Digital Ludeme Project");
    assert_eq!(second["locations"][0]["precision"], "region");
    assert!(second["date"]["edtf"].is_null() && second["problems"][0]["column"] == "date");
    assert_ne!(record(&archive, "games", "tugi-epfe")["description"], "Not our words.");
    let notes = record(&archive, "games", "hoop")["notes"].to_string();
    assert!(notes.contains("Sources: Smith, A. 1900. Hoops; and Wheels."), "{notes}");
}

#[test]
fn a_known_record_keeps_its_notes_its_correction_and_its_sources() {
    let before = record(&Archive::new(), "evidence", "DLP.Evidence.1442");
    for file in [PORTAL, DUMP] {
        let after = record(&with(file), "evidence", "DLP.Evidence.1442");
        assert_eq!(
            (&after["notes"], &after["locations"]),
            (&before["notes"], &before["locations"])
        );
        assert_eq!(after["sources"][0], before["sources"][0]);
    }
}

#[test]
fn portal_text_tells_labels_from_prose() {
    let archive = with(PORTAL);
    let content = "An invented quotation.\nSource of the river is its second line.";
    assert_eq!(record(&archive, "evidence", "DLP.Evidence.1442")["content"], content);
    let second = record(&archive, "evidence", "DLP.Evidence.9");
    assert_eq!(second["players"]["ages"], json!(["Adult", "Child"]));
    assert_eq!(second["sources"].as_array().unwrap().len(), 2);
}

#[test]
fn bibtex_gives_structured_sources() {
    let source = record(&with(BIBTEX), "sources", "hoops");
    let authors =
        json!([{"family": "Müller", "given": "Anna"}, {"organisation": "Hoop and Dart Society"}]);
    assert_eq!(source["authors"], authors);
    assert_eq!(
        [&source["title"], &source["container"], &source["pages"]],
        ["On hoops & darts", "Folk Notes", "3–9"]
    );
}

#[test]
fn bibtex_that_leaves_authors_unnamed_says_so_in_a_note() {
    let source =
        record(&with("@book{k, author = {Lee, Ann and others}, title = {T}}"), "sources", "k");
    assert_eq!(source["authors"].as_array().unwrap().len(), 1);
    assert_eq!(source["notes"][0]["text"], "author: Lee, Ann and others");
}

#[test]
fn bibtex_gives_addresses_and_spaces_however_they_are_written() {
    let archive = with(
        r"@article{a, author = {J.~R. Smith}, title = {A~hoop}, doi = {https://doi.org/10.1/x\_y}}
          @misc{b, title = {Darts}, howpublished = {\url{https://example.org/~b}}}",
    );
    let article = record(&archive, "sources", "a");
    assert_eq!(article["authors"], json!([{"family": "Smith", "given": "J. R."}]));
    assert_eq!([&article["title"], &article["url"]], ["A hoop", "https://doi.org/10.1/x_y"]);
    assert_eq!(record(&archive, "sources", "b")["url"], "https://example.org/~b");
    import(&archive, "[[sources]]\nslug = 'b'\nurl = 'https://example.org/?{b}'");
    assert_changes_nothing(&archive, export(&archive, "bibtex"));
}

#[test]
fn toml_changes_only_the_fields_that_it_supplies() {
    let mut expected = record(&Archive::new(), "evidence", "DLP.Evidence.1442");
    expected["date"] = json!({"as_recorded": "1880s", "edtf": "188X", "inferred": false});
    let archive =
        with("[[evidence]]\nid = 'DLP.Evidence.1442'\nnotes = []\ndate.as_recorded = '1880s'");
    assert_eq!(record(&archive, "evidence", "DLP.Evidence.1442"), expected);
}

#[test]
fn a_dry_run_or_a_refused_file_changes_nothing() {
    let archive = Archive::new();
    let before = export(&archive, "json");
    archive.write("good", TABLE);
    assert_eq!(archive.json(&["import", "good", "--dry-run"])["evidence"]["added"], 3);
    for (contents, message) in [
        ("game,rules\nHoop,\"open\nDart,x\n", "line 2: a cell opens with a quote"),
        ("{\"evidence\": [\n{\"id\": 7}]}", "line 2: column"),
        ("[[evidence]]\nid = 'a'\ngames = ['absent']", "names the game \"absent\""),
        ("@book{b, title = {Open}", "line 1: no entry can be read as BibTeX"),
        (
            &format!("@book{{b, title = {}x{}}}", "{".repeat(9999), "}".repeat(9999)),
            "the limit is 64",
        ),
        (&format!("game{}\nHoop{}x", ",rules", ",".repeat(1000)), "the limit is 1000 columns"),
        (r#"{"rulesets": [{"name": "r", "text": "lots = 3"}]}"#, "the ruleset \"r\""),
        (&format!("games = {}", "[".repeat(9999)), "the limit is 80 levels"),
        ("Our records\n[[games]]\nslug = 'a'", "line 1"),
        ("```toml\n[[games]]\nslug = 7\n```\n", "line 3"),
        (
            "[[games]]\nslug = 'a'\n[[sources]]\nslug = 's'\n[[games]]\nslog = 'b'",
            "line 6: unknown field `slog`",
        ),
        (
            "[[evidence]]\nid = 'a'\npeoples = [\n'Hopi',\n7,\n]",
            "line 5: expected text in quotes, but found 7",
        ),
        (
            "[[sources]]\n[[sources.authors]]\nname = 'a'\n[[sources.authors]]\nfamily = 'b'",
            "line 2",
        ),
        (
            "[[evidence]]\nid = 'a'\nlocations = [{ latitude = nan }]",
            "line 3: the number is out of range",
        ),
        (
            &format!(
                "games = {}1{}",
                format!("{{{}a = ", "a.".repeat(9)).repeat(20),
                "}".repeat(20)
            ),
            "the limit is 80 levels",
        ),
        ("Dear curator", "not a table"),
    ] {
        archive.write("bad", contents);
        let failure = archive.failure(&["import", "good", "bad"]);
        assert!(failure.contains(message), "{failure}");
    }
    assert_eq!(export(&archive, "json"), before);
}

#[test]
fn files_and_exports_can_be_imported_again_without_change() {
    let archive = Archive::new();
    for file in [TABLE.as_bytes(), DUMP.as_bytes(), PORTAL.as_bytes(), BIBTEX.as_bytes(), WORKBOOK]
    {
        import(&archive, file);
        assert_changes_nothing(&archive, file);
    }
    let csv = export(&archive, "csv");
    assert!(csv.contains("\"'=1+1") && csv.contains("\"-107.9\""));
    assert_changes_nothing(&archive, csv);
    assert_changes_nothing(&archive, export(&archive, "bibtex"));
    let fresh = with(export(&archive, "json"));
    for format in ["json", "csv", "geojson"] {
        assert_eq!(export(&fresh, format), export(&archive, format));
    }
}

#[test]
fn a_page_downloads_what_the_command_exports() {
    let server = with(DUMP).serve(&[]);
    let filters = ["--game", "hoop", "--to", "3rd century BC"];
    let links = server
        .page("/evidence?game=hoop&to=3rd+century+BC")
        .attributes("a[href*='/export/']", "href");
    for format in ["json", "csv", "geojson"] {
        let link = links.iter().find(|link| link.ends_with(&format!("={format}"))).unwrap();
        let exported =
            server.archive.stdout(&[&["export", "--format", format], &filters[..]].concat());
        assert_eq!(server.get(link).body, exported);
        assert_eq!(exported.matches("DLP.Evidence.2").count(), 0);
        assert!(exported.contains("DLP.Evidence.1"));
    }
    assert_eq!(import(&Archive::new(), server.get(&links[0]).body)["games"]["added"], 1);
    assert_eq!(server.get("/export/evidence?format=doc").status, 400);
}
