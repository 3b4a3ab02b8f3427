//! RIS and CSL-JSON, editors, and importing the archive's own bibliographies.

use ludarium::catalogue::SourceType;
use ludarium::formats::import::{Format, read};
use serde_json::{Value, json};

use crate::archive::Archive;
use crate::bibtex::names;
use crate::seed::Seed;

const BIBTEX: &str =
    "@incollection{darts, author = {Lee, Ann}, editor = {Kay, Jr., Bo and {Hoop Society}},
    title = {Darts}, booktitle = {Pastimes}, pages = {3--9}, publisher = {Vale}, year = 1990}
    @book{pastimes, editor = {Orr, Cy}, title = {More Pastimes}, publisher = {Vale}, year = 1991}";

const RIS: &str = "Provider: A library\r\n\r\nTY  - CHAP\r\nID  - 12\r\nAU  - Lee, Ann\r\n\
    A2  - Kay, Bo, Jr.\r\nA2  - Hoop Society\r\nTI  - Darts\r\nT2  - Pastimes\r\nSP  - 3\r\nEP  - 9\r\n\
    PB  - Vale\r\nPY  - 1990\r\nDA  - 1990///\r\nN1  - <p>Dull, and\r\nwrong</p>\r\n\
    L1  - file:///Users/ann/a.pdf\r\nUR  - internal-pdf://1/a.pdf\r\nER  - \r\n";

const CSL: &str = r#"[{"id": "http://zotero.org/users/1/items/AB", "type": "chapter",
    "title": "<i>Darts</i>", "container-title": "Pastimes", "page": "3-9", "publisher": "Vale",
    "author": [{"family": "Lee", "given": "Ann"}], "issued": {"date-parts": [["1990"]]},
    "editor": [{"family": "Kay", "given": "Bo", "suffix": "Jr."}, {"literal": "Hoop Society"}],
    "note": "Dull", "accessed": {"date-parts": [[2020, 1, 1]]}}]"#;

fn import(archive: &Archive, contents: &str) -> Value {
    archive.write("file", contents);
    archive.json(&["import", "file"])
}

#[test]
fn the_three_formats_give_the_same_source_without_what_is_private() {
    let mut expected = read(BIBTEX.as_bytes()).unwrap().1.sources.remove(0);
    expected.slug.clear();
    assert_eq!(names(&expected.editors), "Kay/Bo, Jr. + {Hoop Society}");
    for (text, format, left_out) in
        [(RIS, Format::Ris, "L1, N1, UR ("), (CSL, Format::CslJson, "accessed, note")]
    {
        let (found, batch) = read(text.as_bytes()).unwrap();
        assert_eq!(
            (found, batch.sources, batch.problems),
            (format, vec![expected.clone()], vec![])
        );
        assert!(batch.remarks[0].contains(left_out), "{:?}", batch.remarks);
    }
}

#[test]
fn ris_tags_mean_what_they_do_for_the_type() {
    let (_, batch) = read(
        "TY  - EDBOOK\nAU  - Orr, Cy\nT1  - Games of\n  the north\nT2  - Memoirs\nY1  - 1991///\nER  -\n\
         TY - JOUR\nA1 - Black Elk\nA1 - Office of Games, Dice,\nT1 - Hoops\nJO - F. N.\nJF - Folk Notes\n"
            .as_bytes(),
    )
    .unwrap();
    let [book, article] = &batch.sources[..] else { panic!() };
    assert_eq!((book.r#type, book.year), (Some(SourceType::Book), Some(1991)));
    assert_eq!((book.heading(), book.series.as_deref()), ("Games of the north", Some("Memoirs")));
    assert_eq!([names(&book.authors), names(&book.editors)], ["", "Orr/Cy"]);
    assert_eq!(names(&article.authors), "{Black Elk} + {Office of Games, Dice}");
    assert_eq!(article.container.as_deref(), Some("Folk Notes"));
    assert!(batch.problems[0].cause.contains("cut short"));
}

#[test]
fn entries_without_keys_stay_apart_and_are_found_again() {
    let volume =
        |n| format!("TY  - BOOK\nAU  - Lee, Ann\nTI  - Darts\nVL  - {n}\nPY  - 1990\nER  - \n");
    let (archive, file) = (Archive::new(), volume(1) + &volume(2));
    assert_eq!(
        import(&archive, &file)["sources"],
        json!({"added": 2, "changed": 0, "unchanged": 0})
    );
    assert_eq!(
        import(&archive, &file)["sources"],
        json!({"added": 0, "changed": 0, "unchanged": 2})
    );
}

#[test]
fn exported_bibliographies_import_with_no_change() {
    let archive = Seed::awkward().archive();
    import(&archive, BIBTEX);
    import(&archive, "game,source\nHoop,\"Example, A. 1901. Hoops & {darts}.\"\n");
    let twins = ["a_b", "a b"].map(|slug| {
        json!({"slug": slug, "type": "book", "title": "The <i>ta`u</i> -- $5", "container": "Works",
            "as_recorded": "Typed too", "pages": "1002-5", "url": "www.example.org/a b", "year": -499,
            "authors": [{"family": "Vargas Llosa", "given": "Ana Maria"}, {"family": "Plato"},
                {"organisation": "Hoops, Darts and Co."}]})
    });
    let others = [json!({"slug": "bare"}), json!({"slug": "t", "type": "thesis", "title": "T"})];
    import(&archive, &json!({ "sources": ([twins, others].concat()) }).to_string());
    let before = archive.stdout(&["export", "--format", "json"]);
    for format in ["bibtex", "ris", "csl-json"] {
        let report = import(&archive, &archive.stdout(&["export", "--format", format]));
        assert_eq!(report["files"][0]["format"], format);
        assert_eq!([&report["changed"], &report["problems"]], [&json!([]); 2], "{format}");
        assert_eq!(report["sources"]["added"], 0, "{format}");
    }
    assert_eq!(archive.stdout(&["export", "--format", "json"]), before);
}

#[test]
fn editors_are_cited_shown_found_and_edited() {
    let archive = Archive::new();
    import(&archive, BIBTEX);
    let server = archive.serve(&[]);
    for (slug, editor) in [("darts", "Kay"), ("pastimes", "Orr")] {
        let cited = server.json(&format!("/sources/{slug}/cite"));
        let styles = cited["styles"].as_object().unwrap().values();
        for form in styles.chain([&cited["bibtex"], &cited["ris"], &cited["csl_json"]]) {
            assert!(form.to_string().contains(editor), "{form}");
        }
        assert_eq!(server.json(&format!("/sources?q={editor}"))["items"][0]["slug"], slug);
    }
    let page = server.page("/sources/pastimes");
    assert_eq!(page.text(".lede"), "Edited by Cy Orr");
    assert_eq!(page.attributes("meta[name=citation_editor]", "content"), ["Orr, Cy"]);
    assert!(page.text("script[type='application/ld+json']").contains("\"editor\""));
    let harvest = server.get("/oai?verb=ListRecords&metadataPrefix=oai_dc&set=sources").body;
    assert!(harvest.contains("<dc:contributor>Orr, Cy<"));

    import(&server.archive, "id,game,source\nT1,Hoop,Orr 1991: 4\n");
    assert_eq!(
        server.json("/evidence/T1")["sources"],
        json!([{"source": "pastimes", "pages": "4"}])
    );
    server
        .curator("keeper")
        .save("/curate/sources/pastimes", &[("editors.0.given", "Cyrus"), ("reason", "In full")]);
    assert_eq!(server.json("/sources/pastimes")["editors"][0]["given"], "Cyrus");
    assert!(server.json("/sources/walker-1905").get("editors").is_none());
}

#[test]
fn a_ris_tag_may_have_a_word_processors_dash() {
    let (_, batch) =
        ludarium::formats::import::read("TY  - BOOK\nTI  – Hoops\nER  - \n".as_bytes()).unwrap();
    assert_eq!(batch.sources[0].heading(), "Hoops");
}

#[test]
fn a_damaged_ris_tag_is_a_problem() {
    let (_, batch) =
        ludarium::formats::import::read("TY  - BOOK\nTI  - Hoops\nAu  - Doe\nER  - \n".as_bytes())
            .unwrap();
    assert_eq!(batch.problems.iter().map(|it| &*it.column).collect::<Vec<_>>(), ["Au"]);
}
