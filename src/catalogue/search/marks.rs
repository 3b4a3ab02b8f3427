//! Which combining marks spell a word, and which only accent it.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Marks that writers leave out at will: accents on Latin, Greek and Cyrillic letters, the points of
/// Hebrew, Arabic and Syriac, Vedic tones, and the selectors of a glyph's shape.
pub(super) fn is_accent(mark: char) -> bool {
    is_combining_mark(mark)
        && matches!(mark,
            '\u{300}'..='\u{74f}' | '\u{7c0}'..='\u{8ff}' | '\u{951}'..='\u{954}' | '\u{180b}'..='\u{180f}'
            | '\u{1ab0}'..='\u{1aff}' | '\u{1cd0}'..='\u{302f}' | '\u{a66f}'..='\u{a69f}'
            | '\u{fb1e}'..='\u{fe2f}' | '\u{e0100}'..)
}

/// Marks that make another word: the vowel signs of Indic and other scripts, and kana's voicing.
pub(super) fn is_vowel_sign(mark: char) -> bool {
    !mark.is_ascii() && is_combining_mark(mark) && !is_accent(mark)
}

/// Text that folds as it did in release 0.1.0, which dropped every mark. Generated ids are made from
/// this, so that they never change, and a hidden place is looked for in it, to find inflected forms.
pub(crate) fn without_vowel_signs(text: &str) -> String {
    let mut bare = String::with_capacity(text.len());
    for written in text.chars() {
        let (start, mut signed) = (bare.len(), false);
        decompose_compatible(written, |letter| {
            if is_vowel_sign(letter) {
                signed = true;
            } else {
                bare.push(letter);
            }
        });
        if !signed {
            bare.truncate(start);
            bare.push(written);
        }
    }
    bare
}
