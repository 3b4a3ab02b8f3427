//! Which marks tell names apart.

use ludarium::catalogue::search::name_key;
use serde_json::Value;

use crate::archive::{Archive, encoded};

#[test]
fn vowel_signs_and_voicing_count_and_accents_and_points_do_not() {
    for (one, other) in
        [("गोटी", "गेटा"), ("பல்லா", "புல்லி"), ("หมาก", "หมีก"), ("すごろく", "すころく")]
    {
        assert_ne!(name_key(one), name_key(other));
    }
    for (one, other) in [
        ("Tsoñä", "tsona"),
        ("πεσσοί", "πεσσοι"),
        ("ша\u{301}шки", "шашки"),
        ("סְבִיבוֹן", "סביבון"),
        ("مَنْقَلَة", "منقلة"),
        ("すこ\u{3099}ろく", "すごろく"),
        ("ｽｺﾞﾛｸ", "スゴロク"),
    ] {
        assert_eq!(name_key(one), name_key(other));
    }
}

#[test]
fn such_names_are_different_games_and_their_rows_keep_their_ids() {
    let archive = Archive::new();
    archive.write("file", "game,source\nगोटी,शर्मा 1950\nगेटा,शार्मी 1950\nすごろく,\nすころく,\n");
    let report = archive.json(&["import", "file"]);
    assert_eq!([&report["games"]["added"], &report["sources"]["added"]], [4, 2]);
    assert_eq!(archive.json(&["import", "file"])["evidence"]["unchanged"], 4);

    let server = archive.serve(&[]);
    let found = |name: &str| -> Value {
        let list = server.json(&format!("/evidence?q={}", encoded(name)));
        assert_eq!(list["total"], 1, "{name}");
        list["items"][0].clone()
    };
    // As release 0.1.0 generated them.
    assert_eq!(found("गोटी")["id"], "गट--e993752aa745");
    assert_eq!(found("गोटी")["sources"][0]["source"], "शरम-1950--73f7f00d4670");
    assert_eq!(found("すごろく")["id"], "す-こ-ろ-く--616f51389a3f");
}
