//! The options with which a command names a game.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::Failure;
use super::output::print;
use crate::catalogue::Kind;
use crate::collection::open_archive;
use crate::reconstruction::{Reconstruction, find_game, find_ruleset};
use crate::rules::{Game, LARGEST_FILE, Ruleset};

#[derive(Debug, clap::Args)]
pub struct GameOptions {
    /// A game's slug, or the path of a ruleset file
    game: String,
    /// Change a setting; give it once for each
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    settings: Vec<(String, String)>,
    /// Which of the game's rulesets [default: its first]
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
    /// Which revision of the ruleset [default: the latest]
    #[arg(long, value_name = "N")]
    revision: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE, such as up=0.6")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

/// The text of a ruleset file. One past the limit is read only far enough to be refused.
pub fn read_ruleset(path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path);
    let read = file.and_then(|file| file.take(LARGEST_FILE as u64 + 4).read_to_end(&mut bytes));
    read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    if bytes.len() > LARGEST_FILE {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    String::from_utf8(bytes)
        .map_err(|_| format!("{} is not UTF-8 text. Save it as UTF-8.", path.display()).into())
}

impl GameOptions {
    pub async fn load(&self, database: &Path) -> Result<Reconstruction, Failure> {
        let store = open_archive(database).await?.for_curators();
        let entry = find_game(&store, &self.game).await?;
        let (slug, name, revision, text) = if let Some(entry) = entry {
            let file = find_ruleset(&store, &entry, self.ruleset.as_deref(), self.revision).await?;
            (Some(entry.record.slug), file.record.name, Some(file.revision), file.record.text)
        } else if !self.game.contains(['.', '/', '\\']) && !Path::new(&self.game).exists() {
            let index = store.index().await?;
            let playable = index.entries(Kind::Game).iter().filter(|entry| entry.playable);
            let slugs = playable.map(|entry| entry.id.as_str()).collect::<Vec<_>>().join(", ");
            let unknown = format!("there is no game or file “{}”", self.game);
            return Err(format!("{unknown}. These can be played: {slugs}").into());
        } else if self.ruleset.is_some() || self.revision.is_some() {
            let why =
                "--ruleset and --revision choose within the archive, and do not apply to a file";
            return Err(why.into());
        } else {
            (None, self.game.clone(), None, read_ruleset(Path::new(&self.game))?)
        };
        store.close().await;
        let ruleset = Ruleset::parse(&text)
            .map_err(|faults| format!("the ruleset has faults:\n{}", faults.in_file(&name)))?;
        let settings = self.settings.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let game = Arc::new(Game::new(&Arc::new(ruleset), settings)?);
        let reconstruction = Reconstruction { slug, ruleset: name, revision, game };
        reconstruction.prose_refusal().map_or(Ok(reconstruction), |why| Err(why.into()))
    }

    /// Prints a result as JSON, or as text under what it was worked out from.
    pub fn show<T: Serialize>(
        &self,
        reconstruction: &Reconstruction,
        result: &T,
        text: impl FnOnce() -> Vec<String>,
    ) -> Result<(), Failure> {
        if self.json {
            return print(serde_json::to_string_pretty(&reconstruction.stamp(result))?);
        }
        let ruleset = reconstruction.game.ruleset();
        let mut parts = vec![format!("{}\n{}", ruleset.title, reconstruction.version())];
        parts.extend(text());
        let weights = "These figures rest on assumed weights: no source gives any.";
        parts.extend(ruleset.has_weights().then(|| weights.to_owned()));
        let rare = "These figures rest on assumed chances for the lots' rarer ways to land.";
        parts.extend(ruleset.lots.have_rare_sides().then(|| rare.to_owned()));
        print(parts.join("\n\n"))
    }
}
