//! Merging rulesets, which are admitted as the workbench admits them.

use super::{ImportError, Merge};
use crate::catalogue::{Evidence, Game, RulesetFile};
use crate::draft::Review;
use crate::draft::admission::{check_name, objections};
use crate::formats::import::ReadError;
use crate::rules::{self, Faults};

/// A ruleset whose citations are yet to be checked, with the name of its file and its own.
pub(super) type Pending = (String, String, rules::Game);

impl Merge<'_> {
    pub(super) async fn ruleset(&mut self, mut file: RulesetFile) -> Result<(), ImportError> {
        let held = self.edit.get::<RulesetFile>(&file.name).await?.map(|held| held.record);
        // An earlier release may have admitted what this one would not.
        if let Some(held) = held.as_ref().filter(|held| held.text == file.text) {
            self.save(held.clone()).await?;
            return Ok(());
        }
        let refuse = |cause: String| refusal(&self.file, &file.name, &cause);
        let Review { sound, faults, .. } = Review::of(&file.text);
        let game = sound.ok_or_else(|| refuse(Faults(faults).to_string()))?;
        if held.is_none() {
            check_name(&file.name).map_err(refuse)?;
        }
        file.playable = game.is_playable();
        self.pending_rulesets.push((self.file.clone(), file.name.clone(), game));
        self.save(file).await?;
        Ok(())
    }

    /// This comes last, since a later file may bring the evidence or the game.
    pub(super) async fn check_citations(&mut self, games: &[Game]) -> Result<(), ImportError> {
        for (file, name, game) in std::mem::take(&mut self.pending_rulesets) {
            let mut held = Vec::new();
            for id in game.ruleset().evidence() {
                held.extend(self.edit.standing::<Evidence>(id).await?);
            }
            let own = games.iter().filter(|game| game.rulesets.contains(&name));
            let shared: Vec<_> = own.flat_map(|game| &game.rulesets).collect();
            let alike = games.iter().filter(|it| it.rulesets.iter().any(|it| shared.contains(&it)));
            let alike: Vec<_> = alike.map(|game| game.slug.clone()).collect();
            if let Some(objection) = objections(game.ruleset(), &held, &alike).first() {
                return Err(refusal(&file, &name, objection));
            }
        }
        Ok(())
    }
}

fn refusal(file: &str, ruleset: &str, cause: &str) -> ImportError {
    let cause = ReadError::new(format!("the ruleset {ruleset:?}: {}", cause.trim_end_matches('.')));
    ImportError::File { file: file.to_owned(), cause }
}
