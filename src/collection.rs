//! The built-in collection: the files under `data/`, and how they reach an archive.

use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::accounts::checksum;
use crate::catalogue::{Evidence, Game, Kind, Record, RulesetFile, Source};
use crate::formats::import::TomlAsJson;
use crate::rules::Ruleset;
use crate::store::{Change, Edit, OpenError, Origin, Store, StoreError};
use crate::upgrade::parse_stored;

static DATA: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/data");

/// A line for each record: its day, a digest of its JSON, its kind and its id.
const DATES: &str = include_str!("../data/dates.txt");

/// Records that a release ships.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Collection {
    pub sources: Vec<Source>,
    pub games: Vec<Game>,
    pub evidence: Vec<Evidence>,
    /// Every revision of every ruleset, each ruleset's in order.
    pub rulesets: Vec<RulesetFile>,
}

/// Opens an archive, and brings the built-in collection and the typed references in it up to date.
pub async fn open_archive(path: &Path) -> Result<Store, OpenError> {
    let store = Store::open(path).await?;
    let failed = |cause| OpenError::new(path, cause);
    Collection::built_in().load(&store).await.map_err(failed)?;
    parse_stored(&store).await.map_err(failed)?;
    Ok(store)
}

impl Collection {
    /// The collection of this release.
    pub fn built_in() -> Self {
        let mut all = Self::default();
        for (name, text) in [Kind::Source, Kind::Game, Kind::Evidence].into_iter().flat_map(files) {
            let part = TomlAsJson::new(text)
                .and_then(|file| serde_json::from_str(&file.json).map_err(|it| file.fault(it)));
            let part: Self = part.unwrap_or_else(|fault| panic!("{name}: {fault}"));
            all.sources.extend(part.sources);
            all.games.extend(part.games);
            all.evidence.extend(part.evidence);
        }
        // `name.toml` is a ruleset's first revision, and `name.2.toml` its second. A released file is
        // never edited, so a revision's number means the same in every archive.
        let mut rulesets: Vec<_> = files(Kind::Ruleset)
            .map(|(stem, text)| {
                let (name, revision) = stem.split_once('.').unwrap_or((stem, "1"));
                (name, revision.parse::<u32>().ok(), text)
            })
            .collect();
        rulesets.sort_unstable();
        all.rulesets.extend(rulesets.into_iter().map(|(name, _, text)| RulesetFile {
            name: name.to_owned(),
            playable: Ruleset::names_a_mechanism(text),
            text: text.to_owned(),
        }));
        all
    }

    /// Adds and updates records, leaving alone any that an import or a curator has changed.
    /// With nothing to do it takes no write lock, so a command can start beside a long import.
    pub async fn load(&self, store: &Store) -> Result<(), StoreError> {
        let mut edit = None;
        load_each(store, &mut edit, &self.sources).await?;
        load_each(store, &mut edit, &self.rulesets).await?;
        load_each(store, &mut edit, &self.games).await?;
        load_each(store, &mut edit, &self.evidence).await?;
        match edit {
            Some(edit) => edit.commit().await,
            None => Ok(()),
        }
    }
}

async fn load_each<T: Record + PartialEq>(
    store: &Store,
    edit: &mut Option<Edit>,
    records: &[T],
) -> Result<(), StoreError> {
    for record in records {
        if edit.is_none() && !store.has_built_in(record).await? {
            let reason = format!("The collection of release {}", env!("CARGO_PKG_VERSION"));
            let change = Change { origin: Origin::BuiltIn, author: "Ludarium".to_owned(), reason };
            *edit = Some(store.edit(change).await?);
        }
        if let Some(edit) = edit {
            edit.made_at = day_of(record)?.map(|day| format!("{day}T00:00:00Z"));
            edit.save_built_in(record).await?;
        }
    }
    Ok(())
}

/// The day on which this version of a record was written, so that every archive cites it alike.
fn day_of<T: Record>(record: &T) -> Result<Option<&'static str>, StoreError> {
    let digest = checksum(serde_json::to_string(record)?);
    let version = format!(" {} {} {}", &digest[..8], T::KIND.name(), record.id());
    Ok(DATES.lines().find_map(|line| line.strip_suffix(&version)))
}

/// The name, without `.toml`, and the text of each file of a kind.
fn files(kind: Kind) -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = DATA.get_dir(kind.plural()).into_iter().flat_map(Dir::files);
    files.filter_map(|file| {
        Some((file.path().file_name()?.to_str()?.strip_suffix(".toml")?, file.contents_utf8()?))
    })
}
