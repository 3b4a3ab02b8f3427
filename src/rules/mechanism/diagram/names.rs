//! Lists of places as a ruleset writes them: `a4..a1 b1..b* c3`.

use super::Diagram;

/// What a link writes for places that are off the board, and for no move.
const RESERVED: [&str; 4] = ["hand", "home", "pass", "turn"];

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
    /// The places that a list names, in its order. `a4..a1` is a span along a row, a column or a
    /// diagonal, and `*` stands for the last letter or the last number.
    pub fn list(&self, text: &str) -> Result<Vec<u8>, String> {
        let mut places = Vec::new();
        for word in text.split([' ', ',', '\n', '\r', '\t']).filter(|word| !word.is_empty()) {
            match word.split_once("..") {
                Some((first, last)) => places.extend(self.span(first, last)?),
                None => places.push(self.place(word)?),
            }
        }
        Ok(places)
    }

    pub fn place(&self, name: &str) -> Result<u8, String> {
        let found = self.numbers.get(name).copied().or_else(|| self.last_like(name));
        found.ok_or_else(|| format!("names the place “{name}”, which the board does not have"))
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
