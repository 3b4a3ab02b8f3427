//! The page of a figure's file: its title above, and its key, notes and address below.

use askama::Template;

use super::{Figure, Origin, Swatch};
use crate::web::http::Site;

const MARGIN: f64 = 24.0;
/// A draft's address is the whole draft. Its link has all of it, and the page shows the start.
const MOST_ADDRESS_LINES: usize = 4;

#[derive(Template)]
#[template(path = "figures/file.svg")]
pub struct FigureFile<'a> {
    title: &'a str,
    subject: &'a str,
    address: String,
    body: String,
    body_top: f64,
    /// Each line of text, with its class and baseline.
    lines: Vec<(&'static str, f64, String)>,
    address_lines: Vec<(f64, String)>,
    /// Each entry of the key, with its left and its top.
    key: Vec<(f64, f64, Swatch, &'a str)>,
    height: f64,
}

impl<'a> FigureFile<'a> {
    const STYLE: &'static str = include_str!("../../../../templates/figures/file.css");

    pub fn new(site: &Site, origin: &'a Origin, figure: &'a Figure) -> Self {
        let mut file = Self {
            title: &figure.title,
            subject: &origin.subject,
            address: site.absolute(&origin.link),
            // Text is escaped, so only a link of our own can match.
            body: figure.body.replace("href=\"/", &format!("href=\"{}", site.absolute("/"))),
            body_top: 0.0,
            lines: Vec::new(),
            address_lines: Vec::new(),
            key: Vec::new(),
            height: MARGIN / 2.0,
        };
        file.write("title", &figure.title, 66, 28.0);
        file.write("subject", &origin.subject, 105, 20.0);
        file.body_top = file.height + 16.0;
        file.height = file.body_top + figure.height + 10.0;
        file.add_key(&figure.key);
        figure.notes.iter().for_each(|note| file.write("note", note, 120, 17.0));
        file.height += 6.0;
        file.add_address();
        file.height = (file.height + MARGIN).ceil();
        file
    }

    fn write(&mut self, class: &'static str, text: &str, letters: usize, leading: f64) {
        for line in wrap(text, letters) {
            self.height += leading;
            self.lines.push((class, self.height, line));
        }
    }

    fn add_key(&mut self, key: &'a [(Swatch, String)]) {
        const ROW: f64 = 24.0;
        let mut left = 0.0;
        for (swatch, meaning) in key {
            let width = 44.0 + 6.6 * meaning.chars().count() as f64;
            if left > 0.0 && left + width > Figure::WIDTH {
                (left, self.height) = (0.0, self.height + ROW);
            }
            self.key.push((left, self.height, *swatch, meaning));
            left = (left + width).round();
        }
        self.height += if key.is_empty() { 0.0 } else { ROW };
    }

    fn add_address(&mut self) {
        let mut lines = wrap(&self.address, 118);
        if lines.len() > MOST_ADDRESS_LINES {
            lines.truncate(MOST_ADDRESS_LINES);
            lines[MOST_ADDRESS_LINES - 1].push('…');
        }
        self.write("note", "From Ludarium, at", 120, 17.0);
        for line in lines {
            self.height += 15.0;
            self.address_lines.push((self.height, line));
        }
    }
}

/// Lines of at most so many letters, since SVG does not wrap text. A longer word is cut.
pub fn wrap(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(letters) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + piece.len() < letters => {
                    line.push(' ');
                    line.extend(piece);
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}
