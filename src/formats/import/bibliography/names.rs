//! The people in a list of names: by BibTeX's rules, and as people type lists in spite of them.

use crate::catalogue::Author;

const CUT_SHORT: &str = "the list is cut short, so citations give only those who are named; \
                         add the others in the source's form";
const UNCLEAR: &str = "it is not clear where one name ends, so check the source's names; write \
                       \"Family, Given and Family, Given\", with an organisation in braces";

const EDITORS: &str =
    "it marks someone as an editor, so check who stands among the authors in the source's form";

/// Words that are in no person's name.
const OF_ORGANISATIONS: &str = "Academy Association Board Bureau College Commission Committee \
    Company Council Department Foundation Institut Institute Institution Library Ministry Museo \
    Museum Musée Nation Office Press Project Society Société Survey Tribe Trust University for";

#[derive(Default)]
pub(super) struct People {
    pub names: Vec<Author>,
    pub doubt: Option<&'static str>,
}

/// What stands between two commas.
type Part = Vec<Word>;

#[derive(Clone)]
struct Word {
    text: String,
    /// Wholly in braces, and so never split or taken for anything but a name.
    braced: bool,
}

impl Word {
    fn is(&self, texts: &[&str]) -> bool {
        !self.braced && texts.iter().any(|text| self.text.eq_ignore_ascii_case(text))
    }

    /// `J.`, `J.-P.` or `JR`.
    fn is_initials(&self) -> bool {
        let letters = self.text.chars().filter(|c| c.is_alphabetic()).count();
        (1..=3).contains(&letters)
            && self.text.chars().all(|c| c.is_uppercase() || ".-".contains(c))
    }

    /// `van`, `de` or `d'`.
    fn is_particle(&self) -> bool {
        !self.braced
            && self.text.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_lowercase)
    }
}

/// Reads a list. `plain` gives the text of one word as it is written in the file.
pub(super) fn read(list: &str, plain: &dyn Fn(&str) -> String) -> People {
    let (mut people, mut words) = (People::default(), words(list, plain));
    let marks = ["(ed.)", "(eds.)", "(ed)", "(eds)", "(editor)", "(editors)"];
    people.doubt = words.iter().any(|word| word.is(&marks)).then_some(EDITORS);
    words.retain(|word| !word.is(&marks));
    let ends_in = |ending: &[&[&str]]| {
        let last = words.len().checked_sub(ending.len()).map(|from| &words[from..]);
        last.is_some_and(|last| last.iter().zip(ending).all(|(word, texts)| word.is(texts)))
    };
    let endings: [&[&[&str]]; 3] =
        [&[&["and"], &["others"]], &[&["et", "et."], &["al", "al.", "alii"]], &[&["et al."]]];
    if let Some(ending) = endings.into_iter().find(|ending| ends_in(ending)) {
        words.truncate(words.len() - ending.len());
        people.doubt = Some(CUT_SHORT);
    }
    let names: Vec<_> = words.split(|word| word.is(&["and", ";", "&"])).map(parts).collect();
    let names: Vec<_> = names.into_iter().filter(|parts| !parts.is_empty()).collect();
    let any_direct = names.iter().any(|parts| parts.len() == 1 && !parts[0][0].braced);
    for parts in &names {
        people.add(parts.clone(), names.len() == 1, any_direct);
    }
    people
}

/// The words and the separators that stand outside braces.
fn words(list: &str, plain: &dyn Fn(&str) -> String) -> Vec<Word> {
    let (mut words, mut start, mut depth, mut groups) = (Vec::new(), 0, 0_usize, 0);
    for (at, c) in list.char_indices().chain([(list.len(), ' ')]) {
        let written = &list[start..at];
        // `\~n` and `\c c` are letters.
        let in_command = written.ends_with('\\') || (c == ' ' && ends_in_accent(written));
        let parts = (c.is_whitespace() || "~,;".contains(c)) && depth == 0 && !in_command;
        if parts || at == list.len() {
            let text = plain(written);
            let is_letter = written.starts_with("{\\") && text.chars().count() <= 1;
            let braced = groups == 1 && written.starts_with('{') && written.ends_with('}');
            words.extend((!text.is_empty()).then_some(Word { text, braced: braced && !is_letter }));
            words.extend(",;".contains(c).then(|| Word { text: c.into(), braced: false }));
            (start, groups) = (at + c.len_utf8(), 0);
        }
        groups += usize::from(c == '{' && depth == 0);
        depth = (depth + usize::from(c == '{')).saturating_sub(usize::from(c == '}'));
    }
    words
}

/// Whether a space here ends a command within a name, as in `Fran\c cois` or `M\o ller`.
fn ends_in_accent(written: &str) -> bool {
    matches!(written.as_bytes(), [.., b'\\', letter] if letter.is_ascii_alphabetic())
}

fn parts(name: &[Word]) -> Vec<Part> {
    name.split(|word| word.is(&[","])).filter(|part| !part.is_empty()).map(Vec::from).collect()
}

fn joined(words: &[Word]) -> String {
    words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
}

impl People {
    /// Adds what stands between two `and`s, which may itself be a list with commas.
    fn add(&mut self, mut parts: Vec<Part>, alone: bool, any_direct: bool) {
        let typed = parts.iter().map(|part| joined(part)).collect::<Vec<_>>().join(", ");
        let is_institution =
            |word: &Word| !word.braced && OF_ORGANISATIONS.split(' ').any(|it| it == word.text);
        // "Press, Ann" is a person.
        if parts[0].len() > 1 && parts[0].iter().any(is_institution) {
            self.doubt = self.doubt.or((!alone).then_some(UNCLEAR));
            return self.names.push(Author::Organisation { organisation: typed });
        }
        let suffix = take_suffix(&mut parts);
        let all_initials = |part: &Part| part.iter().all(Word::is_initials);
        let is_whole_name = |part: &Part| {
            part.len() > 1 && !part[0].is_particle() && !part[part.len() - 1].is_initials()
        };
        let is_indexed = |part: &Part| indexed_initials(part).is_some();
        let each_whole = parts.iter().all(is_whole_name);
        let is_list = parts.len() > 2 || any_direct || parts[0].iter().any(Word::is_initials);
        match &parts[..] {
            [name] => self.names.push(direct(name, suffix)),
            _ if suffix.is_none() && ((each_whole && is_list) || parts.iter().all(is_indexed)) => {
                self.names.extend(parts.iter().map(|name| direct(name, None)));
            }
            [family, given] => {
                self.doubt = self.doubt.or((each_whole && alone).then_some(UNCLEAR));
                self.names.push(person(family, given, suffix));
            }
            _ if suffix.is_none()
                && parts.chunks(2).all(|it| it.get(1).is_some_and(all_initials)) =>
            {
                self.names.extend(parts.chunks(2).map(|pair| person(&pair[0], &pair[1], None)));
            }
            _ => {
                self.doubt = Some(UNCLEAR);
                self.names.push(Author::Organisation { organisation: typed });
            }
        }
    }
}

/// "Jr." wherever it is put: in a part of its own, or at the end of one.
fn take_suffix(parts: &mut Vec<Part>) -> Option<Word> {
    let is_suffix = |at: &usize| {
        // In "Roe, II" they are initials.
        let own_part = *at > 0 && (parts.len() > 2 || parts[0].len() > 1);
        let ends_part = parts[*at].len() > 1 + usize::from(parts.len() == 1);
        let last = parts[*at].last().filter(|word| Author::is_suffix(&word.text));
        last.is_some() && (own_part || ends_part)
    };
    let at = (0..parts.len()).find(is_suffix)?;
    let suffix = parts[at].pop();
    parts.retain(|part| !part.is_empty());
    suffix
}

/// Where the initials begin in a name as indexes write it: "Doe JR".
fn indexed_initials(name: &[Word]) -> Option<usize> {
    let last_name = name.iter().rposition(|word| !word.is_initials() || word.braced)?;
    (last_name + 1 < name.len() && !name[0].is_initials()).then_some(last_name + 1)
}

/// A name with no comma: "Ludwig van Beethoven".
fn direct(name: &[Word], suffix: Option<Word>) -> Author {
    match name {
        [only] if only.braced => return Author::Organisation { organisation: only.text.clone() },
        // A ruler, such as Alfonso X.
        [_, number] if number.text.chars().all(|c| "IVX".contains(c)) => {
            return person(name, &[], suffix);
        }
        _ => {}
    }
    if let Some(at) = indexed_initials(name) {
        return person(&name[..at], &name[at..], suffix);
    }
    let family = name.iter().position(Word::is_particle).unwrap_or(name.len() - 1);
    person(&name[family..], &name[..family], suffix)
}

fn person(family: &[Word], given: &[Word], suffix: Option<Word>) -> Author {
    with_suffix(joined(family), joined(given), suffix.as_ref().map_or("", |word| &word.text))
}

/// A suffix is held after the given names, as a bibliography lists it.
pub(super) fn with_suffix(family: String, given: String, suffix: &str) -> Author {
    match suffix {
        "" => Author::Person { family, given },
        _ if given.is_empty() => Author::Person { family: format!("{family} {suffix}"), given },
        _ => Author::Person { family, given: format!("{given}, {suffix}") },
    }
}
