//! Telling files apart, and saying plainly what is wrong in JSON and TOML.

use ludarium::formats::import::{Format, read};
use ludarium::rules::Ruleset;

#[test]
fn a_file_is_known_by_its_structure_though_a_line_looks_like_a_header() {
    for (text, format) in [
        ("@book{a,\n title = {Darts},\n keywords = {dice, games, Peru},\n}", Format::Bibtex),
        ("On sports, games, rules\n\n@book{a, title = {Darts}},\n", Format::Bibtex),
        ("TY  - BOOK\nTI  - Sports, games, rules\nER  - \n", Format::Ris),
        ("[\n{\"title\": \"Sports, games, rules\"}\n]", Format::CslJson),
        (
            "Evidence for Darts\nId DLP.Evidence.7\nContent Of sports, games, rules, etc.",
            Format::PortalText,
        ),
        ("// draft\n{\"games\": [\n{\"slug\": \"a\"}\n]}", Format::Json),
        ("# Sports, games, rules\n[[games]]\nslug = 'a'", Format::Toml),
    ] {
        let (found, batch) = read(text.as_bytes()).unwrap();
        assert_eq!((found, batch.size()), (format, 1), "{text}");
    }
}

#[test]
fn a_table_is_a_table_whatever_its_cells_hold() {
    for text in [
        "game,content\nHoop 5\" wide,\"As \"\"cited\"\":\n@book{a,\n title = {Darts}}\"\n",
        "game,content\nHoop,\"Saved as\n{\"\"a\"\": 1}\nTY  - BOOK\nDLP.Evidence.7\n[[games]]\"\n",
        "source\tgame\n@book{a, title = {Darts}}\tHoop\n",
        "content;game\n{\"a\": [1]};Hoop\n",
        "n = 1\nid,game\nDLP.Evidence.7,Hoop\n",
    ] {
        let (found, batch) = read(text.as_bytes()).unwrap();
        assert_eq!((found, batch.rows.len()), (Format::Table, 1), "{text}");
    }
}

#[test]
fn another_kind_of_file_is_refused_for_what_it_is() {
    for (text, cause) in [
        ("Our records\n{\n\"games\": [\n]}", "line 2: JSON begins here"),
        ("// draft\n{\"games\": 3}", "line 2: column"),
        ("<?xml version='1.0'?>\n<k>dice, games, Peru</k>\n<k/>", "it is XML"),
        ("%0 Book\n%K dice, games, Peru\n%T Darts", "save it as RIS"),
        ("title = \"Sports, games, rules\"\nmechanism = \"race\"", "unknown field `title`"),
        ("1 pieces of evidence found.\nContent Of sports, games, rules\nAges All", "no record"),
    ] {
        let error = read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_value_of_the_wrong_type_is_explained_in_plain_words() {
    for (field, cause) in [
        (r#""confidence": 80.0"#, "a whole number, with no decimal point, but found 80.0"),
        (r#""confidence": -1"#, "a whole number that is not negative, but found -1"),
        (r#""confidence": 300"#, "a smaller whole number, but found 300"),
        (r#""confidence": "80""#, "a whole number, with no quotes, but found the text \"80\""),
        (r#""games": "hoop""#, "a list in square brackets, but found the text \"hoop\""),
        (r#""date": 1901"#, "a group of keys and values, but found 1901"),
        (r#""rules": ["a"]"#, "text in quotes, but found a list"),
        (r#""locations": [{"precision": "near"}]"#, "`point` or `region`, but found `near`"),
    ] {
        let error = read(format!(r#"{{"evidence": [{{"id": "a", {field}}}]}}"#).as_bytes());
        let error = error.unwrap_err().cause;
        assert!(error.ends_with(&format!("expected {cause}")), "{error}");
    }
    let (_, dated) = read(&b"[[evidence]]\nid = 'a'\ndate.as_recorded = 1901-03-12"[..]).unwrap();
    assert_eq!(dated.document.evidence[0].record.date.as_recorded, "1901-03-12");
}

#[test]
fn no_wrong_value_in_a_ruleset_is_explained_in_the_words_of_rust() {
    let text = include_str!("../../data/rulesets/awl-game.toml");
    let mut seen = std::collections::BTreeSet::new();
    let mut messages = String::new();
    for line in text.lines() {
        let Some((key, _)) = line.split_once(" = ").filter(|(key, _)| seen.insert(*key)) else {
            continue;
        };
        for value in ["-10", "1.5", "'x'", "[[true]]", "{ a = 1, b = 2 }"] {
            let faults = Ruleset::parse(&text.replacen(line, &format!("{key} = {value}"), 1)).err();
            messages.extend(faults.map(|faults| format!("{faults}\n")));
        }
    }
    assert!(messages.contains("expected a whole number that is not negative, but found -10"));
    for word in [
        "u8",
        "u16",
        "u32",
        "usize",
        "f32",
        "struct ",
        "sequence",
        "variant",
        "invalid type",
        "invalid value",
        "invalid length",
        "tuple",
    ] {
        assert_eq!(messages.lines().find(|line| line.contains(word)), None);
    }
}
