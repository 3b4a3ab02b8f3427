//! Text files in each encoding, guessed or named.

use encoding_rs::{Encoding, MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use serde_json::Value;

use crate::archive::Archive;

fn table(rules: &str) -> String {
    format!("id,game,rules\nDLP.Evidence.7,Hoop,{rules}\n")
}

fn dump(rules: &str) -> String {
    format!(
        "INSERT INTO `Games` (`Id`,`Name`) VALUES (1,'Hoop');\n\
         INSERT INTO `Evidence` (`Id`,`GameId`,`Rules`) VALUES (7,1,'{rules}');\n"
    )
}

/// A dump is streamed and all else is read whole, so each case is tried with both.
const FILES: [fn(&str) -> String; 2] = [table, dump];

fn encoded(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    let (bytes, _, unmappable) = encoding.encode(text);
    assert!(!unmappable);
    bytes.into_owned()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// The rules that a file gives its record, and the report's remarks.
fn imported(file: &[u8], options: &[&str]) -> (String, Vec<String>) {
    let archive = Archive::new();
    archive.write("file", file);
    let report = archive.json(&[&["import", "file"], options].concat());
    let all: Value =
        serde_json::from_str(&archive.stdout(&["export", "--format", "json"])).unwrap();
    let record = all["evidence"].as_array().unwrap().iter().find(|it| it["id"] == "DLP.Evidence.7");
    let remarks = serde_json::from_value(report["files"][0]["remarks"].clone()).unwrap();
    (record.unwrap()["rules"].as_str().unwrap().to_owned(), remarks)
}

fn refusal(file: &[u8], options: &[&str]) -> String {
    let archive = Archive::new();
    archive.write("file", file);
    archive.failure(&[&["import", "file"], options].concat())
}

#[test]
fn unicode_is_read_without_a_remark() {
    let rules = "nĕ′bäku′thana \u{fffd}";
    for file in FILES {
        for bytes in [file(rules), format!("\u{feff}{}", file(rules))] {
            assert_eq!(imported(bytes.as_bytes(), &[]), (rules.to_owned(), vec![]));
        }
        // A byte-order mark is surer than a name.
        let marked = utf16(&format!("\u{feff}{}", file("tsoñä")));
        assert_eq!(imported(&marked, &["--encoding", "latin1"]), ("tsoñä".to_owned(), vec![]));
    }
}

#[test]
fn a_guessed_encoding_is_named_with_the_way_to_override_it() {
    for (rules, encoding) in [
        ("Île-à-la-Crosse", WINDOWS_1252),
        ("tsoñä", WINDOWS_1252),
        ("Søren’s 35°58 – São Tomé", WINDOWS_1252),
        ("Игра в кости на двоих", WINDOWS_1251),
    ] {
        for file in FILES {
            let (read, remarks) = imported(&encoded(&file(rules), encoding), &[]);
            assert_eq!(read, rules);
            assert!(remarks[0].contains(encoding.name()) && remarks[0].contains("--encoding"));
        }
    }
}

#[test]
fn a_named_encoding_is_used_where_a_guess_could_be_wrong() {
    // The second byte of 表 is a backslash, which in a dump would escape the closing quote.
    for (rules, encoding, label) in [
        ("Île-à-la-Crosse", MACINTOSH, "macintosh"),
        ("Łódź", WINDOWS_1250, "CP1250"),
        ("双六の表", SHIFT_JIS, "sjis"),
    ] {
        for file in FILES {
            let bytes = encoded(&file(rules), encoding);
            assert_eq!(imported(&bytes, &["--encoding", label]), (rules.to_owned(), vec![]));
        }
        assert!(imported(&encoded(&table(rules), encoding), &[]).1[0].contains("--encoding"));
    }
}

#[test]
fn utf16_without_a_mark_is_refused_until_it_is_named() {
    for file in FILES {
        let bytes = utf16(&file("tsoñä"));
        assert!(refusal(&bytes, &[]).contains("--encoding"));
        assert_eq!(imported(&bytes, &["--encoding", "utf-16le"]).0, "tsoñä");
    }
}

#[test]
fn bytes_that_cannot_be_decoded_are_refused_with_their_line() {
    for file in FILES {
        for label in ["utf-8", "shift_jis"] {
            let message = refusal(&encoded(&file("café "), WINDOWS_1252), &["--encoding", label]);
            assert!(message.contains("line 2: ") && message.contains("--encoding"), "{message}");
        }
    }
}

#[test]
fn an_accent_far_into_a_file_is_never_misread() {
    let padding = "x".repeat(200_000);
    let rules = format!("{padding} café");
    for file in FILES {
        assert!(imported(&encoded(&file(&rules), WINDOWS_1252), &[]).0 == rules);
    }
}

#[test]
fn a_dump_may_have_any_bytes_in_tables_that_are_not_read() {
    let file = [dump("tsoñä").as_bytes(), b"INSERT INTO `Pictures` VALUES ('\xff\xd8');"].concat();
    assert_eq!(imported(&file, &[]), ("tsoñä".to_owned(), vec![]));
}

#[test]
fn an_unknown_encoding_is_refused_with_examples() {
    let message = refusal(table("").as_bytes(), &["--encoding", "klingon"]);
    assert!(message.contains("klingon") && message.contains("windows-1252"), "{message}");
}
