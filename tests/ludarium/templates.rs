//! The templates stay readable. No formatter looks after them, as rustfmt does the Rust.

use std::fs;
use std::path::{Path, PathBuf};

const MOST_COLUMNS: usize = 120;

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

#[test]
fn no_line_of_a_template_is_over_120_columns() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("templates");
    let files = files_under(&folder);
    assert!(files.contains(&folder.join("parts/text.html")), "{files:?}");
    let mut too_long = Vec::new();
    for file in files {
        for (number, line) in (1..).zip(fs::read_to_string(&file).unwrap().lines()) {
            let columns = line.chars().count();
            if columns > MOST_COLUMNS {
                too_long.push(format!("{}:{number} has {columns} columns", file.display()));
            }
        }
    }
    assert!(too_long.is_empty(), "{}", too_long.join("\n"));
}
