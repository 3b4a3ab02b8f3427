//! Games between devices: the phones that these tests play with.

mod classes;
mod keeping;
mod playing;
mod stored;

use serde_json::Value;

use crate::archive::{Reply, Server};

/// A browser, which is known by its cookie.
struct Phone(String);

impl Phone {
    fn new(server: &Server) -> Self {
        let form = server.get("/games/hubbub/friend");
        Self(form.header("set-cookie").split(';').next().unwrap().to_owned())
    }

    fn get(&self, server: &Server, path: &str) -> Reply {
        let request = server.agent.get(format!("{}{path}", server.origin));
        request.header("cookie", &self.0).call().unwrap().into()
    }

    fn post(&self, server: &Server, path: &str, fields: &[(&str, &str)]) -> Reply {
        server.post(path, &[("cookie", &self.0)], fields)
    }

    /// Sends the form of a game's `friend` or `class` page, and gives the path that it leads to.
    fn start(&self, server: &Server, form: &str, fields: &[(&str, &str)]) -> String {
        let reply = self.post(server, &format!("/games/{form}"), fields);
        assert_eq!(reply.status, 303, "{form}: {}", reply.page().text("[role=alert]"));
        reply.header("location").to_owned()
    }

    fn sees(&self, server: &Server, path: &str) -> Value {
        let reply = self.get(server, &format!("/api/v1{path}"));
        assert_eq!(reply.status, 200, "{path}: {}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }

    /// Asks for something from a page that is up to date.
    fn tries(&self, server: &Server, path: &str, fields: &[(&str, &str)]) -> Reply {
        let step = self.sees(server, path)["step"].to_string();
        self.post(server, &format!("/api/v1{path}"), &[fields, &[("step", &step)]].concat())
    }

    fn does(&self, server: &Server, path: &str, fields: &[(&str, &str)]) -> Value {
        let reply = self.tries(server, path, fields);
        assert_eq!(reply.status, 200, "{fields:?}: {}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }

    fn acts(&self, server: &Server, path: &str, act: &str) -> Value {
        self.does(server, path, &[("act", act)])
    }
}

/// A match with a person in each seat.
struct Table {
    path: String,
    /// By seat.
    phones: Vec<Phone>,
}

impl Table {
    fn new(server: &Server, slug: &str, settings: &[(&str, &str)]) -> Self {
        let first = Phone::new(server);
        let path = first.start(server, &format!("{slug}/friend"), settings);
        Self::fill(server, path, vec![first])
    }

    fn fill(server: &Server, path: String, mut phones: Vec<Phone>) -> Self {
        while server.json(&path)["state"] == "waiting" {
            let phone = Phone::new(server);
            assert_eq!(phone.acts(server, &path, "join")["you"], phones.len());
            phones.push(phone);
        }
        Self { path, phones }
    }

    /// The phone whose turn it is, and the name of its first open move.
    fn turn(&self, server: &Server) -> Option<(&Phone, String)> {
        let phone = &self.phones[server.json(&self.path)["player"].as_u64()? as usize];
        Some((phone, phone.sees(server, &self.path)["open"][0].as_str().unwrap().to_owned()))
    }

    /// Makes so many moves, or fewer if the game ends, and gives what a watcher then sees.
    fn play(&self, server: &Server, moves: usize) -> Value {
        for (phone, name) in std::iter::from_fn(|| self.turn(server)).take(moves) {
            phone.does(server, &self.path, &[("do", &name)]);
        }
        server.json(&self.path)
    }
}
