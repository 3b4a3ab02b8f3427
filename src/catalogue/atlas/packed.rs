//! Lines as `scripts/shapes.js` packs them.

use serde::Deserialize;

use super::Ring;

/// A line whose numbers are in Google's encoded polyline format, three to a point.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Packed(pub Ring);

impl TryFrom<String> for Packed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        const MORE: i32 = 32;
        let chunks: Vec<_> = text.bytes().map(|byte| i32::from(byte) - 63).collect();
        let number = |chunks: &[i32]| {
            let signed = chunks.iter().rev().fold(0, |sum, chunk| sum << 5 | (chunk % MORE));
            if signed % 2 == 1 { !(signed >> 1) } else { signed >> 1 }
        };
        let numbers: Vec<_> = chunks.split_inclusive(|chunk| *chunk < MORE).map(number).collect();
        let steps = numbers.chunks_exact(3).map(|step| (step[0], step[1], step[2] as u8));
        Ring::try_from(steps.collect::<Vec<_>>()).map(Self)
    }
}
