//! What people and spreadsheets write in a cell in place of a value.

/// No shorthand is longer, in bytes.
const LONGEST: usize = 200;

/// Whether a cell says "as in the row above".
pub(crate) fn is_ditto(text: &str) -> bool {
    const MARKS: [&str; 11] = ["\"", "”", "“", "„", "″", "〃", "''", "’’", ",,", "-\"-", "-do-"];
    const WORDS: [&str; 7] =
        ["ditto", "idem", "ibid", "ibidem", "as above", "same as above", "同上"];
    // Without its full stop, each of these is a word.
    const ABBREVIATIONS: [&str; 3] = ["do.", "id.", "ib."];
    let is = |text: &str, words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    is(text, &MARKS) || is(text, &ABBREVIATIONS) || is(text.trim_end_matches('.'), &WORDS)
}

/// Whether a cell is what a spreadsheet shows for a formula that fails, or a column too narrow.
pub(crate) fn is_spreadsheet_error(text: &str) -> bool {
    const ERRORS: &str =
        "N/A REF! VALUE! DIV/0! NAME? NUM! NULL! SPILL! CALC! ERROR! NV BEZUG! WERT!";
    let is_error = |name: &str| {
        ERRORS.split(' ').any(|error| error == name)
            || name.len() > 1 && name.bytes().all(|byte| byte == b'#')
    };
    text.strip_prefix('#').is_some_and(is_error)
        || text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok())
}

/// A citation that stands for an earlier one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BackReference<'a> {
    /// "Ibid." means the last source, and "op. cit." any earlier one.
    pub is_to_last: bool,
    /// What stands before the Latin, and what follows it.
    pub author: &'a str,
    pub rest: &'a str,
}

impl<'a> BackReference<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        const LAST: [&str; 5] = ["ibidem", "ibid", "idem", "id.", "ib."];
        const EARLIER: [&str; 6] =
            ["op. cit", "op cit", "op.cit", "loc. cit", "loc cit", "loc.cit"];
        let lower = Some(text).filter(|text| text.len() <= LONGEST)?.to_ascii_lowercase();
        let around = |latin: &str| {
            let at = lower.find(latin)?;
            let (author, rest) = (&text[..at], &text[at + latin.len()..]);
            let is_word =
                !author.ends_with(char::is_alphabetic) && !rest.starts_with(char::is_alphabetic);
            let trim = |text: &'a str| text.trim_matches([' ', ',', '.', ':', '(', ')']);
            is_word.then(|| (trim(author), trim(rest)))
        };
        // Within a title these are only words, so no more than a name may come first.
        let follows_name = |(author, _): &(&str, &str)| !author.contains([' ', '/', '=']);
        let last = LAST.into_iter().find_map(|latin| around(latin).filter(follows_name));
        let (author, rest) = last.or_else(|| EARLIER.into_iter().find_map(around))?;
        Some(Self { is_to_last: last.is_some(), author, rest })
    }
}

/// Whether a table's reader could take the text for something other than itself.
pub(crate) fn is_shorthand(text: &str) -> bool {
    is_ditto(text) || is_spreadsheet_error(text) || BackReference::of(text).is_some()
}
