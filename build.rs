//! Rebuilds the binary when a folder that it embeds gains or loses a file.

fn main() {
    for folder in ["data", "assets"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
