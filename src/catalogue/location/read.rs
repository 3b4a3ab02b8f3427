//! Reading coordinates as people write them.

/// The longest text that is tried as coordinates, in bytes.
const LONGEST: usize = 120;

/// One of a point's two angles.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Latitude,
    Longitude,
}

/// Why coordinates are left unparsed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum CoordinateError {
    #[error("it is not in a known form, such as 35.97, -106.09 or 35°58′N 106°05′W")]
    Unreadable,
    #[error("a latitude lies between -90 and 90; it may have changed places with the longitude")]
    Latitude,
    #[error("a longitude lies between -180 and 180")]
    Longitude,
    #[error("minutes and seconds must be less than 60")]
    Sixtieths,
    #[error("the hemisphere contradicts the sign, or belongs to the other axis")]
    Hemisphere,
    #[error("it could be read in more than one way; write both angles with N or S and E or W")]
    Ambiguous,
}

impl Axis {
    /// The degrees, if the globe has them.
    pub fn check(self, degrees: f64) -> Result<f64, CoordinateError> {
        let (limit, fault) = match self {
            Self::Latitude => (90.0, CoordinateError::Latitude),
            Self::Longitude => (180.0, CoordinateError::Longitude),
        };
        if degrees.abs() <= limit { Ok(degrees) } else { Err(fault) }
    }
}

/// Two angles. Latitude is first, unless hemispheres say otherwise.
pub(super) fn read_pair(text: &str) -> Result<(f64, f64), CoordinateError> {
    // Brackets may enclose a pair. Round one angle they could be a spreadsheet's minus sign.
    let enclosed = text.trim().strip_prefix(['(', '[']).and_then(|it| it.strip_suffix([')', ']']));
    let text = enclosed.unwrap_or(text);
    let inner_commas = (text.as_bytes().windows(3))
        .filter(|three| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit());
    let only_digits = text.chars().all(|c| c.is_ascii_digit() || ",-".contains(c));
    let decimal_comma = match inner_commas.count() {
        // `12-14` and `3/4` number a grave or a shelf.
        0 if text.chars().all(|c| c.is_ascii_digit() || "-–/".contains(c))
            && text.contains(['-', '–', '/']) =>
        {
            return Err(CoordinateError::Ambiguous);
        }
        0 => false,
        1 if only_digits => return Err(CoordinateError::Ambiguous),
        _ => !text.contains('.'),
    };
    let tokens = tokens(text, decimal_comma).ok_or(CoordinateError::Unreadable)?;
    let mut readings = (1..tokens.len()).filter_map(|at| {
        let (first, second) = tokens.split_at(at);
        let second = second.strip_prefix(&[Token::Comma]).unwrap_or(second);
        Angle::of(first).zip(Angle::of(second))
    });
    let (mut first, mut second) = readings.next().ok_or(CoordinateError::Unreadable)?;
    if readings.next().is_some() {
        return Err(CoordinateError::Ambiguous);
    }
    if first.axis() == Some(Axis::Longitude) || second.axis() == Some(Axis::Latitude) {
        std::mem::swap(&mut first, &mut second);
    }
    Ok((first.degrees(Axis::Latitude)?, second.degrees(Axis::Longitude)?))
}

/// A latitude or a longitude on its own, in degrees north or east.
pub fn read_angle(text: &str, axis: Axis) -> Result<f64, CoordinateError> {
    let angle = tokens(text, true).and_then(|tokens| Angle::of(&tokens));
    angle.ok_or(CoordinateError::Unreadable)?.degrees(axis)
}

pub(super) fn is_angle_word(word: &str) -> bool {
    token_for(word).is_some()
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Token {
    Number(f64),
    Minus,
    /// The sign for degrees (0), minutes (1) or seconds (2).
    Unit(usize),
    Colon,
    Comma,
    /// An axis, and whether this is its negative half.
    Hemisphere(Axis, bool),
}

fn tokens(text: &str, decimal_comma: bool) -> Option<Vec<Token>> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut tokens = Vec::new();
    let mut rest = Some(text.trim()).filter(|text| text.len() <= LONGEST)?;
    while let Some(first) = rest.chars().next() {
        let mut end = first.len_utf8();
        let token = match first {
            '0'..='9' => {
                end = digits(rest);
                let point = if decimal_comma { &['.', ','][..] } else { &['.'] };
                let fraction = rest[end..].strip_prefix(point).map_or(0, digits);
                end += fraction + usize::from(fraction > 0);
                Some(Token::Number(rest[..end].replace(',', ".").parse().ok()?))
            }
            'a'..='z' | 'A'..='Z' => {
                end = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                // In 35d58m16s the last letter is seconds, not south.
                let is_seconds = &rest[..end] == "s" && text.contains('m');
                Some(if is_seconds { Token::Unit(2) } else { token_for(&rest[..end])? })
            }
            '-' | '−' | '–' | '‐' | '‑' => Some(Token::Minus),
            '°' | 'º' | '˚' | '∘' | '⁰' | 'ᵒ' | '*' => Some(Token::Unit(0)),
            '\'' | '′' | '’' | '‘' | '´' | '`' | 'ʹ' | 'ʼ' => {
                let doubled = tokens.pop_if(|last| *last == Token::Unit(1)).is_some();
                Some(Token::Unit(1 + usize::from(doubled)))
            }
            '"' | '″' | '”' | '“' | 'ʺ' | '˝' | '¨' => Some(Token::Unit(2)),
            ':' => Some(Token::Colon),
            ',' | ';' | '/' => Some(Token::Comma),
            '+' => None,
            '.' if matches!(tokens.last(), Some(Token::Hemisphere(..))) => None,
            _ => return None,
        };
        tokens.extend(token);
        rest = rest[end..].trim_start();
    }
    Some(tokens)
}

fn token_for(word: &str) -> Option<Token> {
    Some(match word.to_lowercase().as_str() {
        "n" | "north" => Token::Hemisphere(Axis::Latitude, false),
        "s" | "south" => Token::Hemisphere(Axis::Latitude, true),
        "e" | "east" => Token::Hemisphere(Axis::Longitude, false),
        "w" | "west" => Token::Hemisphere(Axis::Longitude, true),
        // A capital O is east in German and west in French, so only the small one is a ring.
        "o" if word == "o" => Token::Unit(0),
        "d" | "deg" | "degrees" => Token::Unit(0),
        "m" | "min" | "minutes" => Token::Unit(1),
        "sec" | "seconds" => Token::Unit(2),
        _ => return None,
    })
}

/// An angle as it is written.
#[derive(Debug, Default)]
struct Angle {
    minus: bool,
    hemisphere: Option<(Axis, bool)>,
    /// Degrees, then minutes and seconds if it has them.
    parts: Vec<f64>,
}

impl Angle {
    fn of(mut tokens: &[Token]) -> Option<Self> {
        let mut angle = Self::default();
        if let [Token::Hemisphere(axis, negative), rest @ ..]
        | [rest @ .., Token::Hemisphere(axis, negative)] = tokens
        {
            (angle.hemisphere, tokens) = (Some((*axis, *negative)), rest);
        }
        if let [Token::Minus, rest @ ..] = tokens {
            (angle.minus, tokens) = (true, rest);
        }
        let mut marked = angle.hemisphere.is_some();
        while let [Token::Number(part), rest @ ..] = tokens {
            tokens = match rest {
                [Token::Unit(unit), rest @ ..] if *unit == angle.parts.len() => rest,
                [Token::Colon, rest @ ..] => rest,
                _ => rest,
            };
            marked |= tokens.len() < rest.len();
            angle.parts.push(*part);
        }
        let (_, leading) = angle.parts.split_last()?;
        let well_formed = leading.len() < 3 && leading.iter().all(|part| part.fract() == 0.0);
        (tokens.is_empty() && well_formed && (marked || leading.is_empty())).then_some(angle)
    }

    fn axis(&self) -> Option<Axis> {
        self.hemisphere.map(|(axis, _)| axis)
    }

    fn degrees(&self, axis: Axis) -> Result<f64, CoordinateError> {
        let negative = match self.hemisphere {
            None => self.minus,
            Some((named, negative)) if named == axis && (negative || !self.minus) => negative,
            Some(_) => return Err(CoordinateError::Hemisphere),
        };
        if self.parts.iter().skip(1).any(|part| *part >= 60.0) {
            return Err(CoordinateError::Sixtieths);
        }
        let size = self.parts.iter().rev().fold(0.0, |smaller, part| part + smaller / 60.0);
        // Seven places are about a centimetre; more would only show the division's noise.
        let size = (size * 1e7).round() / 1e7;
        axis.check(if negative { 0.0 - size } else { size })
    }
}
