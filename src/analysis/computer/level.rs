//! How well the computer plays.

use std::str::FromStr;

use serde::Serialize;
use utoipa::ToSchema;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Level {
    /// Each choice equally often.
    Random,
    /// What looks best at a glance, but one choice in three at random.
    Easy,
    /// A short search.
    Normal,
    /// A long search.
    Strong,
    /// A best choice of the solved game.
    Perfect,
}

impl Level {
    /// The weakest first.
    pub const ALL: [Self; 5] =
        [Self::Random, Self::Easy, Self::Normal, Self::Strong, Self::Perfect];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Strong => "strong",
            Self::Perfect => "perfect",
        }
    }

    /// The nodes that it may search for one choice.
    pub(super) fn nodes(self) -> u64 {
        match self {
            Self::Random | Self::Easy => 0,
            Self::Normal => 1_000,
            Self::Strong | Self::Perfect => 60_000,
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|level| level.name() == text).ok_or_else(|| {
            format!(
                "“{text}” will not do for a level: give random, easy, normal, strong or perfect."
            )
        })
    }
}
