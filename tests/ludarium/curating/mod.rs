//! No ordinary act undoes a community's wish or a curator's work.

mod deciding;
mod forms;
mod leaks;
mod lifting;
mod matching;
mod mends;
mod model;
mod private;
mod restoring;
mod round_trips;
mod sequences;
mod withdrawing;

use serde_json::Value;

use crate::archive::{Archive, Server};
use crate::curator::Curator;

const GAME_FORM: &str = "/curate/games/tanpan";

fn import(archive: &Archive, file: impl ToString) -> Value {
    archive.write("file", file.to_string());
    archive.json(&["import", "file"])
}

/// The value that each of a report's list of things has under a key.
fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

fn whole_export(server: &Server) -> String {
    server.archive.stdout(&["export", "--format", "json", "--restricted"])
}

impl Curator<'_> {
    /// Saves a form with these fields in place of its own, whether it shows them yet or not.
    /// Gives the path that it leads to.
    fn change(&self, path: &str, typed: &[(&str, &str)]) -> String {
        let mut form = self.open(path).with(&[("reason", "A test")]);
        for (name, value) in typed {
            form.fields.retain(|(own, _)| own != name);
            form = form.and(name, value);
        }
        let reply = self.send(&form);
        assert_eq!(reply.status, 303, "{path}: {}", reply.page().text(".fault, [role=alert]"));
        reply.header("location").to_owned()
    }

    /// Adds an account or a notice in a row of its list.
    fn add_statement(&self, path: &str, row: &str, text: &str, by: &str) -> String {
        let [was, words, speaker] = ["was", "text", "by"].map(|key| format!("{row}.{key}"));
        self.change(path, &[(&was, ""), (&words, text), (&speaker, by)])
    }

    fn json(&self, path: &str) -> Value {
        let reply = self.get(&format!("/api/v1{path}"));
        assert_eq!(reply.status, 200, "{path}: {}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }
}
