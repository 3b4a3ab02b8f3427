//! A table's column of sources: which semicolons part two, and what "ibid." and "op. cit." mean.

use rustc_hash::FxHashMap;

use super::{Cell, Doubt};
use crate::catalogue::search::fold;
use crate::formats::row::{BackReference, split_values};

/// The works that a column has cited so far.
#[derive(Debug, Default)]
pub(super) struct Citations {
    /// By the first word of each. `None` where several begin with it.
    by_author: FxHashMap<String, Option<String>>,
}

impl Citations {
    /// Rewrites a cell so that it names each source in full, with `\;` for a semicolon within one.
    /// `above` is the cell above it, and `are_parted` says that every semicolon parts two sources.
    pub fn spell_out(&mut self, cell: &mut Cell, above: Option<&str>, are_parted: bool) {
        let pieces = split_values(&cell.text);
        let (mut sources, mut is_unsure) = (Vec::<String>::new(), false);
        for piece in &pieces {
            let earlier = sources.last().map(String::as_str);
            if let Some(back) = BackReference::of(piece) {
                let above = above.map(split_values).filter(|sources| sources.len() == 1);
                let Some(source) = self.meant(back, earlier.or(above.as_ref().map(|it| &*it[0])))
                else {
                    cell.doubt = Some(Doubt::BackReference);
                    return;
                };
                sources.push(source);
                continue;
            }
            let joins =
                earlier.filter(|_| !are_parted).map_or(Some(false), |it| continues(it, piece));
            is_unsure |= joins.is_none();
            match sources.last_mut().filter(|_| joins != Some(false)) {
                Some(source) => *source += &format!("; {piece}"),
                None => sources.push(piece.clone()),
            }
        }
        sources.iter().for_each(|source| self.note(source));
        if sources != pieces {
            let escaped: Vec<_> = sources.iter().map(|source| source.replace(';', "\\;")).collect();
            cell.show(escaped.join("; "));
            cell.doubt = cell.doubt.or(is_unsure.then_some(Doubt::Semicolon));
        }
    }

    fn note(&mut self, source: &str) {
        let work = without_pages(source);
        let held = self.by_author.entry(first_word(work)).or_insert_with(|| Some(work.to_owned()));
        held.take_if(|held| held != work);
    }

    fn meant(&self, back: BackReference<'_>, last: Option<&str>) -> Option<String> {
        let source = match (back.author, back.is_to_last) {
            ("", true) => last?,
            ("", false) if self.by_author.len() == 1 => self.by_author.values().next()?.as_ref()?,
            ("", false) => return None,
            (author, _) => self.by_author.get(&first_word(author))?.as_ref()?,
        };
        // "van Gennep, op. cit." is not the work by van Binsbergen.
        if !fold(source).starts_with(&fold(back.author)) {
            return None;
        }
        let pages = back.rest.trim_start_matches(['p', '.', ' ']);
        match back.rest {
            "" => Some(source.to_owned()),
            _ => are_pages(pages).then(|| format!("{}: {pages}", without_pages(source))),
        }
    }
}

fn first_word(text: &str) -> String {
    fold(text.split([' ', ',']).next().unwrap_or(text))
}

fn are_pages(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || "-–,. f".contains(c))
}

/// `Smith 1900` of `Smith 1900: 4`. An article's own pages follow no year, and stay.
fn without_pages(source: &str) -> &str {
    let work = [":", " pp.", " p."].into_iter().find_map(|mark| {
        let (work, pages) = source.rsplit_once(mark)?;
        let work = work.trim_end_matches(',');
        let is_short =
            work.split(' ').count() <= 5 && work.rsplit(' ').next().is_some_and(has_year);
        (is_short && are_pages(pages.trim())).then_some(work)
    });
    work.unwrap_or(source)
}

fn has_year(text: &str) -> bool {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    numbers.any(|digits| digits.len() == 4 && ("1000".."2100").contains(&digits))
}

/// Whether what follows a semicolon is more of the same source. `None` if that cannot be told.
fn continues(before: &str, piece: &str) -> Option<bool> {
    /// With which a reference may begin, though they have no capital.
    const OPENINGS: &str = "see cf also after via from and van von de der den del della di du da la le ten ter al el ibn bin";
    // A longer text is no one reference, and looking through it again and again would be slow.
    const LONGEST: usize = 2000;
    if before.is_empty() || piece.is_empty() || before.len() > LONGEST {
        return Some(false);
    }
    let count = |marks: &[char]| before.matches(marks).count();
    let is_open = count(&['(', '[', '“']) > count(&[')', ']', '”']) || count(&['"']) % 2 == 1;
    let word = piece.split(|c: char| !c.is_alphabetic()).next().unwrap_or("");
    let is_lower =
        piece.contains(' ') && word.starts_with(char::is_lowercase) && !piece.contains("://");
    let is_opening = OPENINGS.split(' ').any(|opening| opening == word);
    // `Doe, J.; Roe, K. 1911. Hoops.`
    let given = before.rsplit_once(", ").map_or("", |(_, given)| given);
    let is_author =
        !has_year(before) && given.ends_with('.') && !given.contains(char::is_lowercase);
    // A reference that has reached its title, and has not ended.
    let after_year = before.split_once(|c: char| c.is_ascii_digit()).map_or("", |(_, rest)| rest);
    let has_title =
        after_year.split_once(". ").is_some_and(|(_, title)| title.starts_with(char::is_uppercase));
    let is_in_title = has_year(before)
        && has_title
        && !before.ends_with(|c: char| c == '.' || c.is_ascii_digit());
    let is_in_text = is_in_title || before.contains(". ") && !has_year(before);
    if is_open
        || is_author
        || are_pages(piece)
        || is_lower && (word == "or" || is_in_text && !(is_opening && has_year(piece)))
    {
        return Some(true);
    }
    if is_in_title && !has_year(piece) && piece.contains(' ') { None } else { Some(false) }
}
