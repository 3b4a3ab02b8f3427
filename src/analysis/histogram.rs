//! Game lengths gathered into bins.

/// The share of games whose length is in a range.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bin {
    pub first: usize,
    /// None for the last bin, if it holds the long tail.
    pub last: Option<usize>,
    pub share: f64,
}

/// Bins end where this share of games have ended; the rest go in one open bin.
const BODY: f64 = 0.995;

impl Bin {
    pub fn label(&self) -> String {
        match self.last {
            None => format!("{} or more", self.first),
            Some(last) if last == self.first => last.to_string(),
            Some(last) => format!("{}–{last}", self.first),
        }
    }

    /// At most about `most` bins of one round width, from lengths in order with their shares.
    pub(super) fn gather(lengths: impl Iterator<Item = (usize, f64)>, most: usize) -> Vec<Self> {
        let lengths: Vec<_> = lengths.filter(|(_, share)| *share > 0.0).collect();
        let mut ended = 0.0;
        let past_body = lengths.iter().find(|(_, share)| {
            ended += share;
            ended >= BODY
        });
        let Some((longest, _)) = past_body.or(lengths.last()) else { return Vec::new() };
        // A first bin that no picture could show would only push the others aside.
        let visible =
            lengths.iter().find(|(_, share)| *share > 1e-6).map_or(0, |(length, _)| *length);
        let shortest = visible.min(*longest);
        // Turns alternate, so even widths keep a saw-tooth out of the picture.
        let mut widths = (0..).flat_map(|power| [1, 2, 4].map(|step| step * 10_usize.pow(power)));
        let width = widths.find(|width| (longest - shortest) / width < most).unwrap_or(1);
        let (from, to) = (shortest / width, longest / width);
        let bin = |first| Self { first, last: Some(first + width - 1), share: 0.0 };
        let mut bins: Vec<_> = (from..=to).map(|number| bin(number * width)).collect();
        for (length, share) in lengths.iter().filter(|(length, _)| length / width <= to) {
            bins[(length / width).saturating_sub(from)].share += share;
        }
        let rest = 1.0 - bins.iter().map(|bin| bin.share).sum::<f64>();
        bins.extend((rest > 1e-9).then_some(Self {
            first: (to + 1) * width,
            last: None,
            share: rest,
        }));
        bins
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bins_hold_every_game_and_a_long_tail_takes_one() {
        let bins = Bin::gather([(3, 0.5), (4, 0.25), (9, 0.249), (900, 0.001)].into_iter(), 4);
        let labels: Vec<_> = bins.iter().map(Bin::label).collect();
        assert_eq!(labels, ["2–3", "4–5", "6–7", "8–9", "10 or more"]);
        assert_eq!(bins[1].share, 0.25);
        assert!((bins[4].share - 0.001).abs() < 1e-12);
    }
}
