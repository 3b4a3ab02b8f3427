//! Finding the archive's game for a name.

use rustc_hash::{FxHashMap, FxHashSet};

use super::additions::{Additions, Arrival};
use super::ids::stem;
use crate::catalogue::search::{fold, name_key};
use crate::catalogue::{Game, Name, Note};
use crate::formats::import::DLP;

/// The archive's games, by slug and by folded name.
#[derive(Debug, Default)]
pub struct Games {
    pub held: FxHashMap<String, Game>,
    by_name: FxHashMap<String, Vec<String>>,
    /// For a title that an import gave a game and a curator has since changed, the slug.
    former: FxHashMap<String, String>,
    /// The slug for each of the file's own keys.
    pub keyed: FxHashMap<String, String>,
}

/// How closely a name fits a game, the closest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Fit {
    Title,
    FoldedTitle,
    OtherName,
    FormerTitle,
}

impl Fit {
    const ALL: [Self; 4] = [Self::Title, Self::FoldedTitle, Self::OtherName, Self::FormerTitle];
}

/// A name that is all punctuation folds to nothing, and is its own key.
pub fn key(name: &str) -> String {
    Some(name_key(name)).filter(|key| !key.is_empty()).unwrap_or_else(|| name.to_owned())
}

/// A name without the mark of doubt that it is written with, if it has one.
pub fn without_doubt(typed: &str) -> Option<&str> {
    const WORDS: [&str; 6] =
        ["possibly", "probably", "perhaps", "maybe", "uncertain", "presumably"];
    let is_doubt = |mark: &str| {
        let word = mark.trim_matches(['?', '？', ' ']);
        !mark.is_empty() && (word.is_empty() || WORDS.contains(&&*word.to_lowercase()))
    };
    let after = typed.trim_end_matches([')', ']']).rsplit_once(['(', '[', ',']);
    let before = typed.trim_start_matches(['(', '[']).split_once([')', ']', ' ']);
    let name = (after.filter(|(_, mark)| is_doubt(mark)).map(|(name, _)| name))
        .or(before.filter(|(mark, _)| is_doubt(mark)).map(|(_, name)| name))
        .unwrap_or(typed);
    Some(name.trim_matches(['?', '？', ' '])).filter(|name| !name.is_empty() && *name != typed)
}

/// Whether two names are of one people, as "Oglala Lakota" and "Lakota" are.
fn same_people(a: &str, b: &str) -> bool {
    let (a, b) = (fold(a), fold(b));
    let within =
        |part: &str, whole: &str| part.split(' ').all(|it| whole.split(' ').any(|word| word == it));
    within(&a, &b) || within(&b, &a)
}

/// Whether any of some peoples is one of a game's.
fn is_of(game: &Game, peoples: &[String]) -> bool {
    let mut own = game.peoples.iter().chain(game.names.iter().filter_map(|it| it.people.as_ref()));
    own.any(|own| peoples.iter().any(|people| same_people(own, people)))
}

/// Whether a name can stand for a game. Many peoples have a "shinny", so an English gloss stands
/// for a people's game only beside that people's name.
fn answers_to(game: &Game, folded: &str, peoples: &[String]) -> bool {
    let is_own = game.names.iter().any(|name| key(&name.spelling) == folded);
    let is_only_name = game.names.is_empty() && peoples.is_empty();
    is_own || is_only_name || game.peoples.is_empty() || is_of(game, peoples)
}

impl Games {
    /// `first_imported` are those that have been changed since an import added them, as they were.
    pub fn of(held: Vec<Game>, first_imported: &[Game]) -> Self {
        let former = first_imported.iter().map(|game| (key(game.title()), game.slug.clone()));
        let mut games = Self { former: former.collect(), ..Self::default() };
        held.into_iter().for_each(|game| games.hold(game));
        games
    }

    pub fn hold(&mut self, game: Game) {
        for name in game.spellings() {
            let slugs = self.by_name.entry(key(name)).or_default();
            if !slugs.contains(&game.slug) {
                slugs.push(game.slug.clone());
            }
        }
        self.held.insert(game.slug.clone(), game);
    }

    fn fitting(&self, name: &str, peoples: &[String], fit: Fit) -> Vec<&String> {
        let folded = key(name);
        let fits = |game: &Game| match fit {
            Fit::Title => game.title() == name,
            Fit::FoldedTitle => key(game.title()) == folded,
            Fit::OtherName | Fit::FormerTitle => true,
        };
        if fit == Fit::FormerTitle {
            return self.former.get(&folded).into_iter().collect();
        }
        let slugs = self.by_name.get(&folded).into_iter().flatten();
        slugs
            .filter(|slug| {
                fits(&self.held[*slug]) && answers_to(&self.held[*slug], &folded, peoples)
            })
            .collect()
    }

    pub fn has_title(&self, name: &str) -> bool {
        !self.fitting(name, &[], Fit::Title).is_empty()
    }

    /// The games that a key, a slug or a name stands for in a row about these peoples. Of several,
    /// one that the record is `linked` to is taken, or else the peoples' own.
    pub fn named(&self, name: &str, peoples: &[String], linked: &[String]) -> Vec<String> {
        if let Some(slug) = self.keyed.get(name).or(self.held.get(name).map(|game| &game.slug)) {
            return vec![slug.clone()];
        }
        let all = self.fitting(name, peoples, Fit::OtherName);
        let theirs: Vec<_> =
            all.iter().copied().filter(|it| is_of(&self.held[*it], peoples)).collect();
        // Another name that several games share, as a family of games does, stands for none of them.
        let mut fitting = Fit::ALL.into_iter().map(|fit| (fit, self.fitting(name, peoples, fit)));
        let closest = fitting
            .find(|(fit, slugs)| slugs.len() == 1 || (slugs.len() > 1 && *fit != Fit::OtherName));
        let closest = closest.map(|(_, slugs)| slugs).unwrap_or_default();
        match (closest.iter().find(|slug| linked.contains(slug)), &theirs[..]) {
            (Some(slug), _) | (None, [slug]) => vec![(*slug).clone()],
            _ => closest.into_iter().cloned().collect(),
        }
    }

    /// A game of which only the name is known, under a slug that is free.
    pub fn blank(&self, name: &str) -> Game {
        let numbered = (2..).map(|number| format!("{}-{number}", stem(name)));
        let slug = [stem(name)].into_iter().chain(numbered).find(|it| !self.held.contains_key(it));
        let names = vec![Name { spelling: name.to_owned(), ..Name::default() }];
        Game { slug: slug.unwrap_or_default(), names, ..Game::default() }
    }

    /// The archive's games as they are with those of a dump merged in.
    ///
    /// The closest fits are settled first and each held game is taken once, so games that the
    /// file tells apart stay apart, and find themselves again in the next import.
    pub fn merge(&mut self, given: Vec<Game>, new: &mut Additions<'_, Game>) -> Vec<Game> {
        let mut taken = FxHashSet::default();
        for fit in Fit::ALL {
            for game in &given {
                let mut free = self.fitting(game.title(), &game.peoples, fit);
                free.retain(|slug| !taken.contains(*slug));
                let found = free.first().filter(|_| fit != Fit::OtherName || free.len() == 1);
                if let Some(slug) = found.filter(|_| !self.keyed.contains_key(&game.slug)) {
                    let slug = (*slug).clone();
                    taken.insert(slug.clone());
                    self.keyed.insert(game.slug.clone(), slug);
                }
            }
        }
        for game in &given {
            if !self.keyed.contains_key(&game.slug) {
                let blank = self.blank(game.title());
                let picked = new.instead_of(&blank, &[], |slug| self.held.get(slug));
                let slug = picked.unwrap_or_else(|| {
                    new.note(blank.clone(), Arrival::Listed);
                    self.hold(blank.clone());
                    blank.slug
                });
                self.keyed.insert(game.slug.clone(), slug);
            }
        }
        let merge = |mut game: Game| {
            let mut held = self.held[&self.keyed[&game.slug]].clone();
            game.related =
                game.related.iter().filter_map(|key| self.keyed.get(key).cloned()).collect();
            enrich(&mut held, game);
            self.hold(held.clone());
            held
        };
        given.into_iter().map(merge).collect()
    }
}

/// Adds what the DLP says of a game. A description that is not the DLP's own is never replaced.
fn enrich(held: &mut Game, given: Game) {
    let credit = Note {
        about: Some("description".to_owned()),
        text: "The description is quoted from the Digital Ludeme Project's database.".to_owned(),
        by: DLP.to_owned(),
    };
    if !given.description.is_empty()
        && (held.description.is_empty() || held.notes.contains(&credit))
    {
        (held.summary, held.description) = (given.summary, given.description);
        add_missing(&mut held.notes, [credit], Note::clone);
    }
    add_missing(&mut held.names, given.names, |name| key(&name.spelling));
    add_missing(&mut held.classes, given.classes, |class| key(class));
    add_missing(&mut held.regions, given.regions, |region| key(region));
    add_missing(&mut held.periods, given.periods, |period| key(period));
    add_missing(&mut held.rulesets, given.rulesets, String::clone);
    add_missing(&mut held.related, given.related, String::clone);
    for note in given.notes {
        match held.notes.iter_mut().find(|old| (&old.by, &old.about) == (&note.by, &note.about)) {
            Some(old) => *old = note,
            None => held.notes.push(note),
        }
    }
}

fn add_missing<T, K: PartialEq>(
    held: &mut Vec<T>,
    given: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) {
    for item in given {
        if held.iter().all(|old| key(old) != key(&item)) {
            held.push(item);
        }
    }
}
