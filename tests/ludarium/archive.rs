//! A fresh archive for each test: its database, its commands and its running server.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;

use scraper::{Html, Selector};
use serde_json::Value;
use tempfile::TempDir;

/// The database that a first start makes. Copying it is much quicker than making another.
static FIRST_DATABASE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let archive = Archive::empty();
    archive.stdout(&["curator", "list"]);
    assert!(!archive.path("ludarium.db-wal").exists(), "the one file is not the whole database");
    std::fs::read(archive.path("ludarium.db")).unwrap()
});

/// A folder of its own, in which the program keeps its database.
pub struct Archive {
    folder: TempDir,
}

impl Archive {
    /// An archive with the built-in collection alone.
    pub fn new() -> Self {
        let archive = Self::empty();
        archive.write("ludarium.db", &*FIRST_DATABASE);
        archive
    }

    /// A folder with no database yet.
    pub fn empty() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ludarium"));
        command.args(arguments).current_dir(self.folder.path()).env_remove("LUDARIUM_DATABASE");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a command that must succeed prints.
    pub fn stdout(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.stdout(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The message of a command that must fail without a panic.
    pub fn failure(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{:?}: {message}", output.status);
        message
    }

    /// Serves the archive on a free port, with any further options of `serve`.
    pub fn serve(self, options: &[&str]) -> Server {
        let mut command = self.command(&[&["serve", "--bind", "127.0.0.1:0"], options].concat());
        let log = std::fs::File::create(self.path("server.log")).unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut greeting).unwrap();
        let address = greeting.split(' ').find(|word| word.starts_with("http://")).unwrap();
        let config = ureq::config::Config::builder().http_status_as_error(false);
        let agent = config.max_redirects(0).proxy(None).build().into();
        Server { origin: address.trim_end_matches('/').to_owned(), archive: self, process, agent }
    }
}

pub struct Server {
    pub archive: Archive,
    pub origin: String,
    pub process: Child,
    pub agent: ureq::Agent,
}

pub struct Reply {
    pub status: u16,
    pub headers: ureq::http::HeaderMap,
    pub body: String,
}

impl Server {
    /// A server with the built-in collection alone.
    pub fn start() -> Self {
        Archive::new().serve(&[])
    }

    /// One request. Redirects are not followed.
    pub fn get(&self, path: &str) -> Reply {
        let url = format!("{}{}", self.origin, path.split('#').next().unwrap());
        Reply::from(self.agent.get(url).call().unwrap())
    }

    /// A page that must be there, after any redirect.
    pub fn page(&self, path: &str) -> Page {
        let reply = self.get(path);
        if reply.status == 303 {
            return self.page(reply.header("location"));
        }
        assert_eq!(reply.status, 200, "{path}: {}", reply.body);
        reply.page()
    }

    /// The JSON twin of a page that must be there.
    pub fn json(&self, path: &str) -> Value {
        let reply = self.get(&format!("/api/v1{path}"));
        assert_eq!(reply.status, 200, "{path}: {}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }

    /// The message with which a page, and its JSON twin alike, are refused.
    pub fn refusal(&self, path: &str, status: u16) -> String {
        let (page, twin) = (self.get(path), self.get(&format!("/api/v1{path}")));
        assert_eq!((page.status, twin.status), (status, status), "{path}: {}", twin.body);
        let error: Value = serde_json::from_str(&twin.body).unwrap();
        let message = error["error"].as_str().unwrap().to_owned();
        assert_eq!(page.page().text("[role=alert]"), message);
        message
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // The test may have stopped it already.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl From<ureq::http::Response<ureq::Body>> for Reply {
    fn from(response: ureq::http::Response<ureq::Body>) -> Self {
        let (parts, mut body) = response.into_parts();
        let body = String::from_utf8_lossy(&body.read_to_vec().unwrap()).into_owned();
        Self { status: parts.status.as_u16(), headers: parts.headers, body }
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn page(&self) -> Page {
        Page(Html::parse_document(&self.body))
    }
}

pub struct Page(pub Html);

impl Page {
    /// The text of each element that a selector matches, with its spacing made plain.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let plain = |text: String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let selector = Selector::parse(selector).unwrap();
        self.0.select(&selector).map(|element| plain(element.text().collect())).collect()
    }

    pub fn text(&self, selector: &str) -> String {
        self.texts(selector).join(" ")
    }

    pub fn attributes(&self, selector: &str, name: &str) -> Vec<String> {
        let selector = Selector::parse(selector).unwrap();
        self.0
            .select(&selector)
            .filter_map(|element| element.attr(name))
            .map(str::to_owned)
            .collect()
    }
}

/// Text as a query parameter's value.
pub fn encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}
