//! Telling the full stops that part a reference from those of initials and abbreviations.

const ABBREVIATIONS: &str = "al bd bk bros ca cf ch co dept diss dr ed edn eds esq fasc fig ft \
    gebr inc jr ltd mr mrs ms mt no nos nr p ph pl pp pt rev ser sr st ste tr trans univ vol vols vs";

/// Whether a word is in a list that is parted by spaces, whatever its case and punctuation.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    list.split(' ').any(|it| it == word)
}

pub(super) fn has_word(text: &str, list: &str) -> bool {
    text.split(' ').any(|word| is_among(word, list))
}

pub(super) fn opens_with(text: &str, list: &str) -> bool {
    text.split([' ', '.']).next().is_some_and(|word| is_among(word, list))
}

pub(super) fn is_capitalised(word: &str) -> bool {
    word.chars().find(|c| c.is_alphabetic()).is_some_and(|c| !c.is_lowercase())
}

pub(super) fn is_roman(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| "IVXL".contains(c))
}

/// `J.`, `J.-P.`, `HJR` or `Th.`.
pub(super) fn is_initials(word: &str) -> bool {
    let mut parts = word.split(['.', '-']).filter(|part| !part.is_empty());
    let is_initial = |part: &str| {
        (part.chars().count() <= 3 && part.chars().all(char::is_uppercase))
            || (["Ch", "Chr", "Ph", "Th", "Wm"].contains(&part) && word.contains('.'))
    };
    word.starts_with(char::is_uppercase) && parts.all(is_initial)
}

/// Without the marks that part it from its neighbours. The stop of an abbreviation stays.
pub(super) fn trimmed(text: &str) -> &str {
    let text = text.trim_matches([' ', ',', ';', ':']).trim_start_matches(['.', ' ']);
    let Some(bare) = text.strip_suffix('.') else { return text };
    let last = bare.rsplit(' ').next().unwrap_or_default();
    let is_dotted = last.contains('.') && is_initials(last);
    if is_dotted || is_among(last, "co etc inc jr ltd") { text } else { bare.trim_end() }
}

/// Where each sentence after the first begins.
pub(super) fn starts(text: &str) -> Vec<usize> {
    let (mut starts, mut at, mut depth, mut words_before) = (Vec::new(), 0, 0_usize, 0);
    for word in text.split(' ') {
        at += word.len() + 1;
        depth = (depth + word.matches(['(', '[']).count())
            .saturating_sub(word.matches([')', ']']).count());
        let Some(next) = text.get(at..).filter(|next| !next.is_empty()) else { break };
        let bare = word.trim_end_matches(['"', '”', '\'', '’']);
        let ends = match bare.strip_suffix('.') {
            Some(bare) if bare.ends_with([')', ']']) => true,
            // "Part I. Journal", but not "I. Finkel".
            Some(bare) if is_roman(bare) => words_before > 0 || bare.len() > 1,
            Some(bare) => {
                let is_initial = is_initials(bare) && (bare.contains('.') || bare.len() < 3);
                !is_initial && !is_among(bare, ABBREVIATIONS)
            }
            None => bare.ends_with(['?', '!']) && is_capitalised(next),
        };
        // A bracket that is never closed is a slip, and holds nothing.
        let ends = ends && (depth == 0 || !next.contains([')', ']']));
        words_before = if ends { 0 } else { words_before + 1 };
        starts.extend(ends.then_some(at));
    }
    starts
}

/// All but the last sentence, and the last.
pub(super) fn split_last(text: &str) -> Option<(&str, &str)> {
    starts(text).last().map(|at| (text[..*at].trim_end(), &text[*at..]))
}
