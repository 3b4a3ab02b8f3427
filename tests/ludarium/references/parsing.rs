//! What is parsed, when, and what stays as typed.

use ludarium::catalogue::Source;
use serde_json::{Value, json};

use super::{ARTICLE, BOOK, DOUBTFUL, exported, import, serving};
use crate::archive::Archive;
use crate::seed::Seed;

/// Each typed reference of the fixture, with its parse.
fn examples() -> Vec<(&'static str, &'static str)> {
    let blocks = include_str!("../../fixtures/references.txt").split("\n\n").skip(1);
    blocks.map(|block| block.trim().split_once('\n').unwrap_or((block.trim(), ""))).collect()
}

/// The sources that these texts become, in their order.
fn imported(texts: &[&str]) -> Vec<Value> {
    let archive = Archive::new();
    let source = |(n, text)| json!({ "slug": format!("typed-{n:06}"), "as_recorded": text });
    import(
        &archive,
        json!({ "sources": texts.iter().enumerate().map(source).collect::<Vec<_>>() }),
    );
    let mut sources = exported(&archive)["sources"].as_array().unwrap().clone();
    sources.retain(|source| source["slug"].as_str().unwrap().starts_with("typed-"));
    assert_eq!(sources.len(), texts.len());
    sources
}

/// A parse as the fixture writes it.
fn summary(source: &Value) -> String {
    if source["parse"].is_null() {
        assert!(source["title"].is_null() && source["authors"] == json!([]), "{source}");
        return String::new();
    }
    let name = |it: &Value| match it["organisation"].as_str() {
        Some(name) => name.to_owned(),
        None => format!("{}, {}", it["family"].as_str().unwrap(), it["given"].as_str().unwrap()),
    };
    let text = |key: &str| match &source[key] {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(people) => people.iter().map(name).collect::<Vec<_>>().join("; "),
        other => other.to_string(),
    };
    let others = "editors container series volume issue pages publisher place url".split(' ');
    let others =
        others.filter(|key| !text(key).is_empty()).map(|key| format!("{key}: {}", text(key)));
    let main = ["type", "authors", "year", "title"].map(text);
    main.into_iter().chain(others).collect::<Vec<_>>().join(" | ")
}

#[test]
fn the_usual_shapes_are_parsed_and_doubtful_ones_stay_as_typed() {
    let (texts, parses): (Vec<_>, Vec<_>) = examples().into_iter().unzip();
    let mut wrong = Vec::new();
    for ((source, typed), parse) in imported(&texts).iter().zip(&texts).zip(parses) {
        assert_eq!(source["as_recorded"], *typed);
        if summary(source) != parse {
            wrong.push(format!("{typed}\n{}", summary(source)));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

#[test]
fn a_damaged_reference_is_imported_and_gains_no_word() {
    let mut texts = Vec::new();
    for (typed, _) in examples() {
        let cuts = typed.char_indices().filter(|(_, c)| !c.is_alphabetic()).map(|(at, _)| at);
        for (n, (before, after)) in cuts.map(|at| typed.split_at(at)).enumerate() {
            let stray = ["’", "é", "(", "”", "\u{a0}", ". ", "–", ", "][n % 8];
            texts.extend([before.to_owned(), after.to_owned(), format!("{before}{stray}{after}")]);
        }
    }
    texts.retain(|text| !text.trim().is_empty());
    let sources = imported(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    let parsed: Vec<_> = sources.iter().filter(|it| it["parse"] == "unchecked").collect();
    assert!(parsed.len() > 100, "{}", parsed.len());
    for source in parsed {
        let (typed, title) = (source["as_recorded"].as_str(), source["title"].as_str());
        let mut words = title.unwrap().split(|c: char| !c.is_alphanumeric());
        assert!(words.all(|word| typed.unwrap().contains(word)), "{source}");
    }
}

#[test]
fn a_row_s_reference_is_parsed_and_found_again() {
    let (archive, table) = (Archive::new(), format!("id,game,source\nT1,Hoop,\"{BOOK}\"\n"));
    import(&archive, &table);
    assert_eq!(import(&archive, &table)["changed"], json!([]));
    assert_eq!(import(&archive, "id,game,source\nT2,Hoop,Lee 1901: 4\n")["sources"]["added"], 0);
    let server = archive.serve(&[]);
    let found = &server.json("/sources?q=hoops+darts")["items"][0];
    assert_eq!([&found["title"], &found["as_recorded"]], ["Hoops and Darts", BOOK]);
    let slug = found["slug"].as_str().unwrap();
    assert_eq!(server.json(&format!("/evidence?source={slug}"))["total"], 2);
}

#[test]
fn a_parse_is_cited_in_every_form_and_marked_as_unchecked() {
    let server = serving(&[("hoop", ARTICLE), ("aunt", DOUBTFUL)]);
    let page = server.page("/sources/hoop");
    assert_eq!(page.text("#cite-apa"), "Orr, C. (1975). The Hoop. Folk Notes, 12(3), 101–109.");
    assert!(page.text("#unchecked").starts_with("Unchecked."));
    assert!(page.texts("dl.record dd").contains(&ARTICLE.to_owned()));
    assert!(page.texts("#unchecked form").is_empty());
    let cited = server.json("/sources/hoop/cite");
    assert_eq!(cited["csl_json"][0]["author"], json!([{ "family": "Orr", "given": "C." }]));
    for form in ["bibtex", "ris", "csl_json"] {
        let text = cited[form].to_string();
        assert!(text.contains("Orr, C.") && text.contains("unchecked. As typed: Orr"), "{text}");
    }
    let page = server.page("/sources/aunt");
    assert_eq!(page.texts(".cite-form p"), [DOUBTFUL]);
    assert!(page.texts("#unchecked").is_empty());
}

#[test]
fn a_parse_is_still_unchecked_in_an_archive_that_imports_it() {
    let server = serving(&[("hoop", ARTICLE)]);
    for format in ["bibtex", "ris", "csl-json"] {
        let other = Archive::new();
        import(&other, server.get(&format!("/sources/hoop/cite?format={format}")).body);
        let source = other.serve(&[]).json("/sources/hoop");
        let held = ["title", "as_recorded", "parse"].map(|key| source[key].clone());
        assert_eq!(held, ["The Hoop", ARTICLE, "unchecked"], "{format}");
    }
}

#[test]
fn a_stored_reference_is_parsed_once_as_a_new_revision() {
    let typed = |slug: &str, text: &str| Source {
        slug: slug.into(),
        as_recorded: Some(text.into()),
        ..Source::default()
    };
    let sources = vec![
        typed("old", BOOK),
        typed("aunt", DOUBTFUL),
        Source { year: Some(1850), ..typed("dated", BOOK) },
        Source { restricted: true, ..typed("hushed", ARTICLE) },
    ];
    let archive = Seed { sources, ..Seed::default() }.archive();
    archive.stdout(&["curator", "list"]);
    let server = archive.serve(&[]);
    let source = server.json("/sources/old");
    assert_eq!([&source["title"], &source["as_recorded"]], ["Hoops and Darts", BOOK]);
    assert_eq!(source["revision"], 2);
    assert_eq!(server.page("/sources/old?revision=1").texts(".cite-form p"), [BOOK]);
    for slug in ["aunt", "dated", "culin-1907-reprint"] {
        assert_eq!(server.json(&format!("/sources/{slug}"))["revision"], 1, "{slug}");
    }
    assert_eq!(server.get("/sources/hushed").status, 404);
    assert_eq!(server.curator("ann").get("/sources/hushed").page().text("h1"), "The Hoop");
}

#[test]
fn a_file_keeps_a_parse_unless_it_changes_the_typed_text() {
    let server = serving(&[("hoop", BOOK)]);
    let older = json!({ "slug": "hoop", "as_recorded": BOOK, "title": null, "authors": [],
        "type": null, "publisher": null, "place": null, "year": 1901 });
    assert_eq!(import(&server.archive, json!({ "sources": [older] }))["changed"], json!([]));
    import(&server.archive, json!({ "sources": [{ "slug": "hoop", "as_recorded": ARTICLE }] }));
    let source = server.json("/sources/hoop");
    assert_eq!([&source["title"], &source["publisher"]], [&json!("The Hoop"), &Value::Null]);
}
