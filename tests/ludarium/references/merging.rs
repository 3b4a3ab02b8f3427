//! Merging two sources that are the same work, and undoing that.

use serde_json::{Value, json};

use super::{ARTICLE, BOOK, exported, import, serving};
use crate::archive::{Archive, Server};
use crate::curator::{Curator, Form};

const MISTYPED: &str = "Lee, A. 1901. Hoops and Dartz. London: Orr.";

/// One work under two slugs. Each has a record of its own, and a third record cites both.
fn with_duplicates() -> Server {
    let server = serving(&[("kept", BOOK), ("twin", MISTYPED), ("other", ARTICLE)]);
    import(&server.archive, records());
    server
}

fn records() -> Value {
    json!({ "evidence": [
        { "id": "of-kept", "games": ["tanpan"], "sources": [{ "source": "kept", "pages": "3" }] },
        { "id": "of-twin", "games": ["tanpan"], "sources": [{ "source": "twin", "pages": "7" }] },
        { "id": "of-both", "games": ["tanpan"],
          "sources": [{ "source": "kept" }, { "source": "twin", "pages": "9" }] },
    ]})
}

fn merge_form(curator: &Curator, dropped: &str, kept: &str) -> Form {
    let mut form = curator.open(&format!("/curate/sources/{dropped}/merge?with={kept}"));
    form.fields.retain(|(name, _)| name != "keep");
    form.and("keep", kept).with(&[("reason", "One book")])
}

fn merge(curator: &Curator, dropped: &str, kept: &str) {
    let reply = curator.send(&merge_form(curator, dropped, kept));
    assert_eq!(reply.header("location"), format!("/sources/{kept}"), "{}", reply.body);
}

/// What a record cites, as `slug:pages`.
fn cited(server: &Server, id: &str) -> String {
    let record = server.json(&format!("/evidence/{id}"));
    let each = record["sources"].as_array().unwrap().iter().map(|it| {
        format!("{}:{}", it["source"].as_str().unwrap(), it["pages"].as_str().unwrap_or_default())
    });
    each.collect::<Vec<_>>().join(" ")
}

#[test]
fn likely_duplicates_are_offered_and_any_other_can_be_found() {
    let server = with_duplicates();
    let curator = server.curator("ann");
    let pairs = curator.get("/curate/references/pairs").page().attributes("#pairs a", "href");
    assert!(pairs.contains(&"/curate/sources/kept/merge?with=twin".to_owned()), "{pairs:?}");
    assert!(pairs.iter().all(|link| !link.contains("other")), "{pairs:?}");
    let found = |query: &str| {
        curator.get(&format!("/curate/sources/kept/merge{query}")).page().texts("#found li")
    };
    assert_eq!([found(""), found("?q=orr+1975")], [[MISTYPED], [ARTICLE]]);
}

#[test]
fn evidence_moves_to_the_kept_source_with_its_pages() {
    let server = with_duplicates();
    merge(&server.curator("ann"), "twin", "kept");
    let cited = ["of-kept", "of-twin", "of-both"].map(|id| cited(&server, id));
    assert_eq!(cited, ["kept:3", "kept:7", "kept:9"]);
    assert_eq!(server.json("/sources?q=hoops+lee")["total"], 1);
    assert_eq!(server.page("/sources/kept").texts("dd.merged"), [MISTYPED]);
}

#[test]
fn the_old_urls_lead_to_the_kept_source() {
    let server = with_duplicates();
    merge(&server.curator("ann"), "twin", "kept");
    for old in [
        "/sources/twin",
        "/api/v1/sources/twin",
        "/sources/twin/cite?format=ris",
        "/evidence?source=twin&sort=name",
        "/export/evidence?format=csv&source=twin",
    ] {
        let reply = server.get(old);
        assert_eq!((reply.status, reply.header("location")), (303, &*old.replace("twin", "kept")));
    }
    assert_eq!(server.get("/sources/nonesuch").status, 404);
}

#[test]
fn revisions_that_were_cited_before_a_merge_still_answer() {
    let server = with_duplicates();
    let paths = ["/sources/twin/cite?revision=1", "/evidence/of-twin/cite?revision=1"];
    let before = paths.map(|path| server.json(path));
    merge(&server.curator("ann"), "twin", "kept");
    assert_eq!(paths.map(|path| server.json(path)), before);
    let page = server.page("/sources/twin?revision=1");
    assert_eq!(page.attributes("#kept a", "href"), ["/sources/kept"]);
    let page = server.page("/evidence/of-twin?revision=1");
    assert!(page.text("main").contains("Hoops and Dartz"), "{}", page.text("main"));
    assert!(page.text("a.tag[href='/sources/kept']").starts_with("Merged into"));
    assert!(!page.text("main").contains("Withdrawn"));
    for link in page.attributes("main a[href^='/sources/']", "href") {
        server.page(&link);
    }
}

#[test]
fn the_kept_source_gains_a_link_that_it_lacked_and_a_stale_form_leads_to_it() {
    let server = with_duplicates();
    let (ann, bo) = (server.curator("ann"), server.curator("bo"));
    ann.save("/curate/sources/twin", &[("url", "https://example.org/hoops"), ("reason", "Found")]);
    let stale = merge_form(&bo, "twin", "kept");
    merge(&ann, "twin", "kept");
    assert_eq!(server.json("/sources/kept")["url"], "https://example.org/hoops");
    assert_eq!(bo.send(&stale).header("location"), "/sources/kept");
}

#[test]
fn no_import_brings_a_merged_source_back() {
    let server = with_duplicates();
    let older = exported(&server.archive);
    merge(&server.curator("ann"), "twin", "kept");
    import(&server.archive, older);
    import(&server.archive, records());
    let table = format!("id,game,source\nT1,Hoop,\"{MISTYPED}\"\nT2,Hoop,twin\n");
    assert_eq!(import(&server.archive, table)["sources"]["added"], 0);
    assert_eq!(["of-twin", "T1", "T2"].map(|id| cited(&server, id)), ["kept:7", "kept:", "kept:"]);
    assert_eq!(server.get("/sources/twin").header("location"), "/sources/kept");
}

#[test]
fn an_export_carries_a_merge_to_another_archive() {
    let server = with_duplicates();
    merge(&server.curator("ann"), "twin", "kept");
    for other in [Archive::new().serve(&[]), with_duplicates()] {
        import(&other.archive, exported(&server.archive));
        assert_eq!(other.get("/sources/twin").header("location"), "/sources/kept");
        assert_eq!(exported(&other.archive), exported(&server.archive));
    }
}

#[test]
fn a_second_merge_takes_the_first_with_it_and_both_can_be_undone() {
    let server = with_duplicates();
    let (curator, before) = (server.curator("ann"), exported(&server.archive));
    merge(&curator, "twin", "kept");
    merge(&curator, "kept", "other");
    assert_eq!(server.get("/sources/twin").header("location"), "/sources/other");
    let undoing = "/curate/sources/kept/unmerge";
    assert_eq!(curator.get("/curate/sources/kept").header("location"), undoing);

    curator.save(undoing, &[("reason", "Two works")]);
    assert_eq!(server.get("/sources/twin").header("location"), "/sources/kept");
    curator.save("/curate/sources/twin/unmerge", &[("reason", "Two editions")]);
    assert_eq!(exported(&server.archive), before);
}

#[test]
fn a_merge_that_is_incomplete_or_out_of_date_is_refused() {
    let server = with_duplicates();
    let curator = server.curator("ann");
    let form = merge_form(&curator, "twin", "kept");
    for typed in [("reason", " "), ("keep", "other")] {
        assert_eq!(curator.send(&form.clone().with(&[typed])).status, 422, "{typed:?}");
    }
    assert_eq!(curator.send(&merge_form(&curator, "twin", "twin")).status, 422);
    curator.save("/curate/sources/twin", &[("year", "1902"), ("reason", "A later edition")]);
    assert_eq!(curator.send(&form).status, 409);
    assert_eq!(cited(&server, "of-twin"), "twin:7");
}

#[test]
fn a_merge_neither_lifts_a_restriction_nor_escapes_a_later_one() {
    let server = with_duplicates();
    let curator = server.curator("ann");
    let restrict = |slug| {
        import(&server.archive, json!({ "sources": [{ "slug": slug, "restricted": true }] }));
    };
    restrict("other");
    let reply = curator.send(&merge_form(&curator, "other", "kept"));
    assert!(reply.page().text("[role=alert]").contains("restricted"));

    merge(&curator, "twin", "kept");
    restrict("kept");
    for path in ["/sources/twin", "/sources/twin?revision=1", "/evidence/of-twin?revision=1"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}
