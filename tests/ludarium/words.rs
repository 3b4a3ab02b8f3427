//! The catalogue's words and years: folding, marking a match, and spans of time.

use ludarium::catalogue::search::{Fragment, Query, excerpt, fold, highlight};
use ludarium::catalogue::{Years, century_label};

#[test]
fn primes_apostrophes_and_glottal_signs_do_not_part_a_word() {
    assert_eq!(fold("ta-u′sĕta′tina"), fold("ta-u'seta’tina"));
    assert_eq!(fold("Wash´kasi Hawaiʻi kaʔa"), "washkasi hawaii kaa");
}

#[test]
fn letters_without_a_decomposition_are_mapped() {
    assert_eq!(fold("Čhaŋgléška łə"), "changleska le");
}

#[test]
fn other_scripts_survive() {
    assert_eq!(fold("Πεττεία шахматы"), "πεττεια шахматы");
    assert_eq!(fold("围棋go"), "围 棋 go");
}

fn marked(fragments: Vec<Fragment>) -> String {
    let show = |f: Fragment| if f.matched { format!("[{}]", f.text) } else { f.text };
    fragments.into_iter().map(show).collect()
}

#[test]
fn matches_are_marked_in_the_original_spelling() {
    let query = Query::parse("nebaku \"green stick\"").unwrap();
    let text = "In nĕ′bäku′thana a stick is green: the green stick.";
    assert_eq!(
        marked(highlight(text, &query)),
        "In [nĕ′bäku′thana] a stick is green: the [green stick]."
    );
}

#[test]
fn an_excerpt_shows_the_text_that_matched() {
    let long = format!("{} river {}", "é ".repeat(200), "ü ".repeat(200));
    let shown = marked(excerpt(&["No match.", &long], &Query::parse("river").unwrap()));
    assert!(shown.starts_with("…é") && shown.ends_with("ü…"), "{shown}");
    assert!(shown.contains("[river]"));
}

fn years(edtf: &str) -> Years {
    Years::of_edtf(edtf).unwrap()
}

#[test]
fn years_before_the_common_era_are_shifted_by_one() {
    assert_eq!(years("-0499").label(), "500 BCE");
    assert_eq!(years("-0499/-0400").label(), "500–401 BCE");
    assert_eq!(years("-0099/0050").label(), "100 BCE–50 CE");
}

#[test]
fn an_open_end_overlaps_everything_on_its_side() {
    assert!(years("../1907").overlaps(years("1200")));
    assert!(!years("../1907").overlaps(years("1908")));
    assert!(years("1890/1894").overlaps(years("1894/..")));
}

#[test]
fn centuries_end_on_the_hundred_and_have_no_zero() {
    let centuries = |edtf| years(edtf).centuries().collect::<Vec<_>>();
    assert_eq!(centuries("1900"), [19]);
    assert_eq!(centuries("1896/1905"), [19, 20]);
    assert_eq!(centuries("-0100/0001"), [-2, -1, 1]);
    assert_eq!(centuries("-0099"), [-1]);
    assert_eq!(century_label(-21), "21st century BCE");
    assert_eq!(century_label(12), "12th century");
}
