//! The pages of one of Project Gutenberg's HTML editions, as plain text.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use rustc_hash::FxHashMap;

use super::{END_OF_BOOK, Page};
use crate::catalogue::page_label;

const BLOCKS: [&str; 16] = [
    "p",
    "div",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "hr",
    "table",
    "blockquote",
    "pre",
    "ul",
    "ol",
    "figure",
    "figcaption",
];
const LINES: [&str; 5] = ["br", "tr", "li", "dt", "dd"];
const VOID: [&str; 8] = ["br", "hr", "img", "meta", "link", "col", "input", "wbr"];

/// Superscripts carry meaning in the old spellings of many languages: *Iⁿ-utiⁿ*.
const LEVEL: &str = "0123456789+-()abcdefghijklmnoprstuvwxyz";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ";

/// An element whose text does not simply join the page.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Skipped,
    PageNumber,
    Superscript,
    Footnote,
}

struct Open {
    role: Role,
    tag: String,
    /// How many elements with its tag are open inside it.
    nested: usize,
    words: String,
    ids: Vec<String>,
}

#[derive(Default)]
struct Reader {
    pages: Vec<Page>,
    open: Vec<Open>,
    /// For each id that the text links to, the page that first does.
    links: FxHashMap<String, usize>,
    /// Editions gather these at the end, and each goes back to the page that refers to it.
    footnotes: Vec<(usize, String)>,
    /// Where the first chapter heading after the latest page's own words stands.
    heading: Option<usize>,
    is_preformatted: bool,
}

pub(super) fn pages(html: &str) -> Vec<Page> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    let book = html.split(END_OF_BOOK).next().unwrap_or_default();
    for Ok(token) in Tokenizer::new_with_emitter(book, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => reader.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    reader.finish()
}

pub(super) fn title(html: &str) -> &str {
    let after = html.split_once("<title>").map_or("", |(_, after)| after);
    after.split('<').next().unwrap_or_default()
}

impl Reader {
    fn start(&mut self, element: &StartTag<()>) {
        let tag = String::from_utf8_lossy(&element.name);
        let attribute = |name: &str| {
            let value = element.attributes.get(name.as_bytes());
            value.map(|value| String::from_utf8_lossy(value)).unwrap_or_default()
        };
        let (class, ids) = (attribute("class"), [attribute("id"), attribute("name")]);
        let has_class = |names: &[&str]| class.split_whitespace().any(|it| names.contains(&it));
        let role = match &*tag {
            "style" | "script" | "title" => Some(Role::Skipped),
            _ if has_class(&["transnote", "tnote", "tnotes"]) => Some(Role::Skipped),
            _ if has_class(&["pagenum", "pageno", "pagenumber"]) => Some(Role::PageNumber),
            _ if has_class(&["footnote"]) => Some(Role::Footnote),
            "sup" => Some(Role::Superscript),
            _ => None,
        };
        let has_end = !element.self_closing && !VOID.contains(&&*tag);
        let is_open = |role| self.open.iter().any(|open| open.role == role);
        match (role.filter(|role| has_end && !is_open(*role)), self.open.last_mut()) {
            (Some(role), _) => {
                let (tag, words) = (tag.to_string(), String::new());
                self.open.push(Open { role, tag, nested: 0, words, ids: Vec::new() });
            }
            (None, Some(open)) if has_end && open.tag == tag => open.nested += 1,
            (None, _) => {}
        }
        for id in ids.iter().filter(|id| !id.is_empty()) {
            self.open.iter_mut().for_each(|open| open.ids.push(id.to_string()));
            self.turn_to(anchored_page(id));
        }
        let (href, in_footnote) = (attribute("href"), self.is_within(Role::Footnote));
        if let Some(((_, id), page)) = href.split_once('#').zip(self.pages.len().checked_sub(1))
            && !in_footnote
        {
            self.links.entry(id.to_owned()).or_insert(page);
        }
        match &*tag {
            "h1" | "h2" if self.heading.is_none() => {
                let length = self.pages.last().map(|page| page.words.trim_end().len());
                self.heading = length.filter(|length| *length > 0);
            }
            "td" | "th" => self.text(" "),
            "img" if !attribute("alt").is_empty() => self.text(&format!("[{}]", attribute("alt"))),
            "pre" => self.is_preformatted = true,
            _ if LINES.contains(&&*tag) => self.write("\n"),
            _ => {}
        }
        self.part(&tag);
    }

    fn end(&mut self, tag: &str) {
        self.is_preformatted &= tag != "pre";
        match self.open.last_mut() {
            Some(open) if open.tag == tag && open.nested > 0 => open.nested -= 1,
            Some(open) if open.tag == tag => self.close(),
            // An inline element that was left open ends with its paragraph.
            Some(open) if BLOCKS.contains(&tag) && ["span", "sup", "a"].contains(&&*open.tag) => {
                self.close();
                return self.end(tag);
            }
            _ => {}
        }
        self.part(tag);
    }

    fn close(&mut self) {
        let Some(Open { role, words, ids, .. }) = self.open.pop() else { return };
        match role {
            Role::Superscript => self.write(&raised(&words)),
            Role::PageNumber if !ids.iter().any(|id| anchored_page(id).is_some()) => {
                let mut words = words.split(|c: char| !c.is_alphanumeric());
                self.turn_to(words.rfind(|word| !word.is_empty()).and_then(page_label));
            }
            Role::Footnote => match ids.iter().find_map(|id| self.links.get(id)) {
                Some(page) => self.footnotes.push((*page, words)),
                None => self.write(&format!("\n\n{words}")),
            },
            Role::PageNumber | Role::Skipped => {}
        }
    }

    fn is_within(&self, role: Role) -> bool {
        self.open.iter().any(|open| open.role == role)
    }

    fn turn_to(&mut self, label: Option<String>) {
        let is_new = |label: &String| self.pages.last().is_none_or(|page| page.label != *label);
        if let Some(label) = label.filter(is_new) {
            self.pages.push(Page { label, words: String::new() });
            self.heading = None;
        }
    }

    fn part(&mut self, tag: &str) {
        if BLOCKS.contains(&tag) {
            self.write("\n\n");
        }
    }

    fn text(&mut self, text: &str) {
        if self.is_preformatted { self.write(text) } else { self.write(&text.replace('\n', " ")) }
    }

    fn write(&mut self, text: &str) {
        let within = self.open.last_mut().map(|open| &mut open.words);
        if let Some(words) = within.or(self.pages.last_mut().map(|page| &mut page.words)) {
            words.push_str(text);
        }
    }

    fn finish(mut self) -> Vec<Page> {
        // Nothing marks the end of the last page, and an index often follows it.
        if let Some((last, end)) = self.pages.last_mut().zip(self.heading) {
            last.words.truncate(end);
        }
        for (page, words) in self.footnotes {
            self.pages[page].words += &format!("\n\n[Footnote] {}", words.trim());
        }
        self.pages.iter_mut().for_each(|page| page.words = tidied(&page.words));
        self.pages
    }
}

/// The page that an id such as `Page_334` or `pagexii` names.
fn anchored_page(id: &str) -> Option<String> {
    let id = id.to_ascii_lowercase();
    let number = id.strip_prefix("page").or(id.strip_prefix("pg"))?;
    page_label(number.trim_start_matches(['_', '-']))
}

fn raised(text: &str) -> String {
    let letter = |letter| Some(LEVEL.chars().zip(RAISED.chars()).find(|it| it.0 == letter)?.1);
    text.trim().chars().map(letter).collect::<Option<_>>().unwrap_or_else(|| format!("^{{{text}}}"))
}

/// Single spaces between words, and one blank line between paragraphs.
fn tidied(text: &str) -> String {
    let line = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = text.lines().map(line).collect::<Vec<_>>().join("\n");
    let paragraphs = lines.split("\n\n").map(str::trim).filter(|it| !it.is_empty());
    paragraphs.collect::<Vec<_>>().join("\n\n")
}
