//! Dates in the notations of museums and libraries, which are reworded as plain ones.

use edtf_core::Edtf;

use super::period::is_number;
use super::read::{LONGEST, checked, phrase, read_plain_date, simplified, tokens, without_time};
use super::{DateError, Years};

const APPROXIMATE: &str = "circa ca about around approx approximate approximately";
const UNCERTAIN: &str = "? probably possibly perhaps";
/// No rule says where "late" begins, so the whole is kept.
const PARTS: &str = "early mid middle late beginning end";
/// Words beside a date that leave it as it is. The periods are of the common era: any other word
/// could be an era or a calendar.
const ASIDES: &str = "cal made dated printed published production period dynasty roman byzantine \
    anglo saxon viking norman medieval renaissance tudor stuart georgian regency victorian \
    edwardian colonial modern sasanian umayyad abbasid fatimid mamluk ottoman safavid qajar mughal \
    tang song yuan ming qing joseon momoyama edo meiji taisho";
const NO_DATE: [&str; 8] = [
    "not dated",
    "date unknown",
    "unknown date",
    "not known",
    "not recorded",
    "unrecorded",
    "sd",
    "n d",
];

/// The EDTF value of a date, or `None` if the text says that there is no date.
///
/// ```
/// use ludarium::catalogue::{DateError, read_date};
///
/// assert_eq!(read_date("3rd century BC"), Ok(Some("-0299/-0200".to_owned())));
/// assert_eq!(read_date("03/04/1901"), Err(DateError::DayOrMonth));
/// ```
pub fn read_date(text: &str) -> Result<Option<String>, DateError> {
    let text = text.trim();
    if text.len() > LONGEST {
        return Err(DateError::Unreadable);
    } else if has_negative_year(text) {
        return Err(DateError::Era);
    } else if let Some(edtf) = with_digits_left_out(text)? {
        return checked(edtf);
    }
    // EDTF numbers quarters and the seasons of each hemisphere from 25, but nobody means those.
    let ends = text.split_once('-').filter(|(year, _)| year.len() == 4);
    if let Some((year, end)) = ends.filter(|(_, end)| matches!(end.parse(), Ok(25..=41))) {
        return read_plain_date(&format!("{year}–{end}"));
    }
    match read_plain_date(text) {
        Err(first @ (DateError::Unreadable | DateError::ShortYear)) => match reworded(text) {
            Err(DateError::Unreadable) => Err(first),
            read => read,
        },
        read => read,
    }
}

/// As [`read_date`], for a field that is declared to hold EDTF: there `1904-07` is July, `1923-24`
/// a winter, and `-0499` is 500 BCE.
pub fn read_edtf(text: &str) -> Result<Option<String>, DateError> {
    let edtf = without_time(text.trim());
    if edtf.len() <= LONGEST && Edtf::parse(edtf).is_ok() {
        checked(edtf.to_owned())
    } else {
        read_date(text)
    }
}

/// `-500` is 500 BCE to most people, and 501 BCE in EDTF.
fn has_negative_year(text: &str) -> bool {
    let before = text.split_once(|c: char| c.is_ascii_digit()).map_or("", |(before, _)| before);
    before.strip_suffix(['-', '−']).is_some_and(|rest| !rest.ends_with(char::is_alphabetic))
}

/// A librarian's `[189-]`, `[18--?]` or `19uu`.
fn with_digits_left_out(text: &str) -> Result<Option<String>, DateError> {
    let plain = text.to_lowercase().replace(['[', ']', '(', ')', ' ', '.'], "");
    let exact = ["circa", "ca", "c"].into_iter().find_map(|word| plain.strip_prefix(word));
    let year = exact.unwrap_or(&plain);
    let (digits, marks) = year.split_at(year.bytes().take_while(u8::is_ascii_digit).count());
    // `850-` is a range with no end. Nothing is catalogued by the decade before the year 1000.
    if !matches!(digits.len(), 2 | 3) || !("10".."21").contains(&digits) {
        return Ok(None);
    }
    let blanks = marks.strip_suffix('?').unwrap_or(marks);
    let missing = 4 - digits.len();
    if marks == "?".repeat(missing) {
        return Err(DateError::ShortYear);
    } else if blanks.chars().count() != missing || !blanks.chars().all(|c| "-–—_ux".contains(c))
    {
        return Ok(None);
    }
    let qualifier = match (exact.is_some(), blanks != marks) {
        (true, true) => "%",
        (true, false) => "~",
        (false, true) => "?",
        (false, false) => "",
    };
    Ok(Some(format!("{digits:X<4}{qualifier}")))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|other| other == word)
}

fn reworded(text: &str) -> Result<Option<String>, DateError> {
    let plain = simplified(text);
    let typed = tokens(&plain);
    if NO_DATE.contains(&&*typed.join(" ")) {
        return Ok(None);
    }
    let (mut words, qualifiers) = without_asides(&typed);
    // `C19` and `C19th`, but not `c. 19`.
    if let ["c", nth, ref rest @ ..] = words[..]
        && nth.len() <= 2
        && text.contains(&format!("C{nth}"))
    {
        words = [&[nth, "century"], rest].concat();
    }
    let is_word = |token: &str| token.starts_with(char::is_alphabetic);
    let words = match words[..] {
        [nth, part @ ("half" | "third" | "quarter"), ref whole @ ..]
        | [ref whole @ .., nth, part @ ("half" | "third" | "quarter")] => {
            return read_plain_date(&format!(
                "{} {}",
                qualifiers.join(" "),
                part_of(nth, part, whole)?
            ));
        }
        [a, "or", b] if is_number(a) && is_number(b) && qualifiers.is_empty() => {
            return read_plain_date(&format!("[{a},{b}]"));
        }
        ["bc" | "bce", year] => vec![year, "bc"],
        [month, day, to @ ("-" | "–"), last, year] if is_word(month) && day.len() <= 2 => {
            vec![day, to, last, month, year]
        }
        [month, day, to @ ("-" | "–"), later, last, year] if is_word(month) && is_word(later) => {
            vec![day, month, to, last, later, year]
        }
        [ref date @ .., "not", side @ ("before" | "after")] => [&["not", side], date].concat(),
        [.., "or", _] => words,
        [ref date @ .., "before" | "pre" | "ante"] | ["bef" | "ante", ref date @ ..] => {
            [&["before"], date].concat()
        }
        [ref date @ .., "after" | "post"] | ["aft", ref date @ ..] => [&["after"], date].concat(),
        _ => words,
    };
    let opens = |word: &&&str| is_among(word, "not before after by until since between from");
    let (opening, date) = words.split_at(words.iter().take_while(opens).count());
    checked(phrase(&[opening, &qualifiers, date].concat())?)
}

/// A date's own words, and apart from them the signs that make it approximate or uncertain.
fn without_asides<'a>(typed: &[&'a str]) -> (Vec<&'a str>, Vec<&'a str>) {
    let (mut words, mut qualifiers) = (Vec::new(), Vec::new());
    let has_number = |tokens: &[&str]| tokens.iter().any(|token| is_number(token));
    let is_aside = |token: &&str| is_among(token, PARTS) || is_among(token, ASIDES);
    for (at, token) in typed.iter().copied().enumerate() {
        let (before, after) = (&typed[..at], &typed[at + 1..]);
        // The dash of `(early-mid)` or `Anglo-Saxon` parts no two dates.
        let joins_asides = is_among(token, "- – / to")
            && before.last().is_some_and(is_aside)
            && (!has_number(before) || !has_number(after) && after.first().is_some_and(is_aside));
        let follows_year = before.last().is_some_and(|it| is_number(it) && it.len() > 2);
        if is_among(token, APPROXIMATE) || token == "c" && follows_year {
            qualifiers.push("c");
        } else if is_among(token, UNCERTAIN) {
            qualifiers.push("?");
        } else if is_among(token, "stc ndc rdc thc") {
            words.push("century");
        } else if !is_aside(&token) && !joins_asides {
            words.push(token);
        }
    }
    (words, qualifiers)
}

/// The years of a half, third or quarter of a century, written as a range.
fn part_of(nth: &str, part: &str, whole: &[&str]) -> Result<String, DateError> {
    let parts = match part {
        "half" => 2,
        "third" => 3,
        _ => 4,
    };
    let nth = match nth {
        "1" | "first" => 1,
        "2" | "second" => 2,
        "3" | "third" => 3,
        "4" | "fourth" => 4,
        "last" | "latter" | "final" => parts,
        _ => return Err(DateError::Unreadable),
    };
    match Years::of_edtf(&phrase(whole)?) {
        Some(Years { first: Some(first), last: Some(last) })
            if last - first == 99 && nth <= parts =>
        {
            let (first, last) = (first + 100 * (nth - 1) / parts, first + 100 * nth / parts - 1);
            let era = if first > 0 { " CE" } else { "" };
            Ok(Years { first: Some(first), last: Some(last) }.label() + era)
        }
        _ => Err(DateError::Unreadable),
    }
}
