//! Spellings that search takes as one. Ids are made from the plain folding, which has none of this.

/// The click letters of Khoisan languages, which few keyboards have.
pub(super) fn is_click(letter: char) -> bool {
    matches!(letter, 'ǀ' | 'ǁ' | 'ǂ' | 'ǃ' | 'ʘ')
}

pub(super) fn is_narrow_kana(letter: char) -> bool {
    matches!(letter, '\u{ff66}'..='\u{ff9f}')
}

/// One letter for those that writers and keyboards exchange.
pub(super) fn usual_letter(letter: char) -> char {
    const KATAKANA_TO_HIRAGANA: u32 = 0x60;
    match letter {
        'ァ'..='ヶ' => char::from_u32(u32::from(letter) - KATAKANA_TO_HIRAGANA).unwrap_or(letter),
        // Arabic: alef wasla, teh marbuta, alef maksura, and the Persian yeh and kaf.
        '\u{671}' => '\u{627}',
        '\u{629}' => '\u{647}',
        '\u{649}' | '\u{6cc}' => '\u{64a}',
        '\u{6a9}' => '\u{643}',
        // Hebrew's final letters, without which a word would not be the start of its plural.
        '\u{5da}' | '\u{5dd}' | '\u{5df}' | '\u{5e3}' | '\u{5e5}' => {
            char::from_u32(u32::from(letter) + 1).unwrap_or(letter)
        }
        _ => letter,
    }
}

/// How many bytes of a folded word are the Arabic article, and the particle that is joined to it.
pub(super) fn article_length(word: &str) -> usize {
    const ARTICLES: [&str; 8] = ["ال", "وال", "بال", "كال", "فال", "لل", "ولل", "وبال"];
    const SHORTEST_STEM: usize = 3;
    if word.is_ascii() {
        return 0;
    }
    // A word may itself begin as the article does, and must fold alike with one and without.
    let mut stem = word;
    while let Some(rest) = ARTICLES.iter().find_map(|article| stem.strip_prefix(article))
        && rest.chars().nth(SHORTEST_STEM - 1).is_some()
    {
        stem = rest;
    }
    word.len() - stem.len()
}
