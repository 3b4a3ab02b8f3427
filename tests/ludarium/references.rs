//! Typed references: parsing, confirming and merging them.

mod checking;
mod merging;
mod parsing;
mod whole;

use serde_json::{Value, json};

use crate::archive::{Archive, Server};

const BOOK: &str = "Lee, A. 1901. Hoops and Darts. London: Orr and Sons.";
const ARTICLE: &str = "Orr, C. 1975. 'The Hoop.' Folk Notes 12(3): 101-109.";
const DOUBTFUL: &str = "Told to the curator by her aunt, at the spring fair.";

fn import(archive: &Archive, file: impl ToString) -> Value {
    archive.write("file", file.to_string());
    archive.json(&["import", "file"])
}

/// A server whose archive has sources with these slugs, which came only as typed.
fn serving(typed: &[(&str, &str)]) -> Server {
    let archive = Archive::new();
    let sources = typed.iter().map(|(slug, text)| json!({ "slug": slug, "as_recorded": text }));
    import(&archive, json!({ "sources": sources.collect::<Vec<_>>() }));
    archive.serve(&[])
}

fn exported(archive: &Archive) -> Value {
    serde_json::from_str(&archive.stdout(&["export", "--format", "json"])).unwrap()
}
