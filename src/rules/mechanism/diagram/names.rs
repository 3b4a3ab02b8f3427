//! Lists of places as a ruleset writes them: `a4..a1 b1..b* c3`.

use super::Diagram;
use crate::sorting::Arrange;

/// What a link writes for places that are off the board, and for no move.
const RESERVED: [&str; 4] = ["hand", "home", "pass", "turn"];

/// The most places that a list may come to, counting each as often as it is named.
const LONGEST: usize = 4096;

/// Links join names with hyphens and full stops, and a span counts with the digits that end them.
pub fn check(name: &str) -> Result<(), String> {
    let (letters, number) = split(name);
    let is_plain = letters.bytes().all(|byte| byte.is_ascii_alphabetic())
        && number.bytes().all(|byte| byte.is_ascii_digit());
    if !is_plain || !(1..=12).contains(&name.len()) {
        return Err(format!("has “{name}”, but a place's name is 1 to 12 letters and then digits"));
    } else if RESERVED.contains(&name) {
        return Err(format!("has “{name}”, which has another use in moves"));
    }
    Ok(())
}

/// A name's letters and its number, either of which may end in a `*`.
fn split(name: &str) -> (&str, &str) {
    let digits = name.find(|c: char| c.is_ascii_digit());
    name.split_at(digits.unwrap_or(name.len() - usize::from(name.len() > 1 && name.ends_with('*'))))
}

impl Diagram {
    /// The places that a list names, in its order. Those after `only` or `except` narrow down all
    /// that came before.
    pub fn list(&self, text: &str) -> Result<Vec<u8>, String> {
        let words: Vec<_> =
            text.split([' ', ',', '\n', '\r', '\t']).filter(|word| !word.is_empty()).collect();
        let narrows = |word: &str| matches!(word, "only" | "except") && self.place(word).is_err();
        let mut places = Vec::new();
        for clause in words.chunk_by(|_, next| !narrows(next)) {
            let mut named = Vec::new();
            for word in &clause[usize::from(narrows(clause[0]))..] {
                named.extend(self.word(word)?);
                if named.len() > LONGEST {
                    return Err(format!("has a list of more than {LONGEST} places"));
                }
            }
            if narrows(clause[0]) {
                places.retain(|place| named.contains(place) == (clause[0] == "only"));
            } else {
                places = named;
            }
        }
        Ok(places)
    }

    /// A list whose order matters, and which so cannot have a block or a part of a grid.
    pub fn in_order(&self, text: &str) -> Result<Vec<u8>, String> {
        let is_unordered = |word: &&str| {
            word.contains(':') || self.place(word).is_err() && self.part(word).is_some()
        };
        match text.split_whitespace().find(is_unordered) {
            Some(word) => Err(format!("has “{word}”, whose places are in no order")),
            None => self.list(text),
        }
    }

    fn word(&self, word: &str) -> Result<Vec<u8>, String> {
        if let Some((first, last)) = word.split_once("..") {
            self.span(first, last)
        } else if let Some((first, last)) = word.split_once("--") {
            Ok(self.in_line(self.place(first)?, self.place(last)?))
        } else if let Some((first, last)) = word.split_once(':') {
            let block = self.block(self.place(first)?, self.place(last)?);
            block.ok_or_else(|| format!("has “{word}”, whose corners are not of one grid"))
        } else {
            self.place(word).map(|place| vec![place]).or_else(|fault| self.part(word).ok_or(fault))
        }
    }

    /// The places that the picture has in a straight line from one to another.
    fn in_line(&self, first: u8, last: u8) -> Vec<u8> {
        const SLACK: f32 = 1.5;
        let offset =
            |place: u8| [0, 1].map(|axis| self.spot(place).at[axis] - self.spot(first).at[axis]);
        let [across, down] = offset(last);
        let length = across.hypot(down).max(SLACK);
        let along = |place: u8| (offset(place)[0] * across + offset(place)[1] * down) / length;
        let aside = |place: u8| (offset(place)[0] * down - offset(place)[1] * across) / length;
        let is_between = |place: &u8| {
            aside(*place).abs() < SLACK && along(*place) > 0.0 && along(*place) < along(last)
        };
        let mut places: Vec<_> = self.all().filter(is_between).collect();
        places.arrange_by(|a, b| along(*a).total_cmp(&along(*b)));
        [vec![first], places, vec![last]].concat()
    }

    /// The place whose number is so much higher than this one's.
    pub fn numbered_after(&self, place: u8, more: u8) -> Result<u8, String> {
        let (letters, number) = split(self.name(place));
        match number.parse::<u64>() {
            _ if more == 0 => Ok(place),
            Ok(number) => self.place(&format!("{letters}{}", number + u64::from(more))),
            Err(_) => Err(format!("repeats “{letters}”, which has no number")),
        }
    }

    /// `*` stands for the last letter or the last number.
    pub fn place(&self, name: &str) -> Result<u8, String> {
        let found = self.numbers.get(name).copied().or_else(|| self.last_like(name));
        found.ok_or_else(|| {
            let meant = name.to_lowercase().replace("center", "centre").replace('-', "..");
            let is_near = meant != name && self.word(&meant).is_ok();
            let hint = if is_near { format!(": write “{meant}”") } else { String::new() };
            format!("names the place “{name}”, which the board does not have{hint}")
        })
    }

    fn last_like(&self, pattern: &str) -> Option<u8> {
        let (letters, number) = split(pattern);
        let is_like = |place: &u8| {
            let (own, own_number) = split(self.name(*place));
            let stem = letters.strip_suffix('*');
            (own == letters
                || stem.is_some_and(|it| own.len() == it.len() + 1 && own.starts_with(it)))
                && (own_number == number || number == "*")
        };
        let order = |place: &u8| {
            let (letters, number) = split(self.name(*place));
            (letters, number.len(), number)
        };
        self.numbers.values().copied().filter(is_like).max_by_key(order)
    }

    /// Along a row, a column or a diagonal, going by the names.
    fn span(&self, first: &str, last: &str) -> Result<Vec<u8>, String> {
        let crooked = || format!("has “{first}..{last}”, which is no row, column or diagonal");
        let parts = |name| {
            let (letters, number) = split(self.name(self.place(name)?));
            let (stem, letter) = letters.split_at(letters.len().saturating_sub(1));
            let number: i64 = number.parse().map_err(|_| crooked())?;
            Ok::<_, String>((stem, letter.bytes().next().map(i64::from), number))
        };
        let ((stem, letter, number), to) = (parts(first)?, parts(last)?);
        let (across, up) = (to.1.unwrap_or(0) - letter.unwrap_or(0), to.2 - number);
        let is_straight = across == 0 || up == 0 || across.abs() == up.abs();
        if stem != to.0 || letter.is_some() != to.1.is_some() || !is_straight {
            return Err(crooked());
        }
        let place = |step: i64| {
            let letter = letter.map(|it| char::from((it + step * across.signum()) as u8));
            self.place(&format!(
                "{stem}{}{}",
                String::from_iter(letter),
                number + step * up.signum()
            ))
        };
        (0..=across.abs().max(up.abs())).map(place).collect()
    }
}
