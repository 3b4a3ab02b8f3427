//! The simulator's inner loop, compiled once for each way of stepping and each observer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::rngs::Xoshiro256PlusPlus;

use super::steps::Steps;
use super::{MOST_OTHER_STEPS, MOST_THROWS, Sampling};
use crate::analysis::AnalysisError;
use crate::analysis::graph::Node;
use crate::rules::Game;
use crate::rules::chance::{Sampler, Streams};
use crate::rules::mechanism::{Ending, MOST_SIDES};

/// Threads take games this many at a time.
const BLOCK: u64 = 256;

/// An observer of which each thread has its own.
pub trait Merge: Default + Send {
    fn merge(&mut self, other: Self);
}

impl Merge for () {
    fn merge(&mut self, (): Self) {}
}

#[derive(Debug, Default)]
pub struct Totals {
    pub wins: [u64; MOST_SIDES],
    pub draws: u64,
    pub called_off: u64,
    pub unfinished: u64,
    pub throws: u64,
    pub lengths: Vec<u64>,
    /// Steps that are no throws.
    others: u64,
}

impl Totals {
    /// What counts against the limit on throws. A game without lots has only other steps, and one
    /// with lots may have one for each side between throws.
    fn work(&self) -> u64 {
        self.throws.max(self.others / MOST_SIDES as u64)
    }

    fn record(&mut self, ending: Option<Ending>, throws: u32, others: u32) {
        self.others += u64::from(others);
        self.throws += u64::from(throws);
        match ending {
            Some(Ending::Won(side)) => self.wins[usize::from(side)] += 1,
            Some(Ending::Drawn) => self.draws += 1,
            Some(Ending::CalledOff) => self.called_off += 1,
            None => return self.unfinished += 1,
        }
        add_at(&mut self.lengths, throws as usize, 1);
    }

    fn merge(&mut self, other: Self) {
        self.wins.iter_mut().zip(other.wins).for_each(|(own, more)| *own += more);
        self.draws += other.draws;
        self.called_off += other.called_off;
        self.unfinished += other.unfinished;
        self.throws += other.throws;
        add_all(&mut self.lengths, other.lengths);
        self.others += other.others;
    }
}

/// Adds to a place of a histogram, which grows as needed.
pub fn add_at(histogram: &mut Vec<u64>, place: usize, more: u64) {
    if histogram.len() <= place {
        histogram.resize(place + 1, 0);
    }
    histogram[place] += more;
}

pub fn add_all(histogram: &mut Vec<u64>, other: Vec<u64>) {
    other.into_iter().enumerate().for_each(|(place, more)| add_at(histogram, place, more));
}

pub struct Simulator<'a> {
    sampling: &'a Sampling,
    samplers: Vec<Sampler>,
    streams: Streams,
}

impl<'a> Simulator<'a> {
    pub fn new(sampling: &'a Sampling, game: &Game) -> Self {
        let samplers = game.chance().tables().iter().map(Sampler::new).collect();
        Self { sampling, samplers, streams: Streams::new(sampling.seed) }
    }

    pub fn run<O: Merge>(&self, steps: &impl Steps<O>) -> Result<(Totals, O), AnalysisError> {
        let Sampling { games, threads, most_throws, .. } = *self.sampling;
        let too_many = Err(AnalysisError::TooManyThrows(most_throws));

        // The first block shows at once whether the rest are worth starting.
        let (mut totals, mut observer) = (Totals::default(), O::default());
        self.block(steps, 0, &mut totals, &mut observer);
        if totals.unfinished == BLOCK {
            return Err(AnalysisError::NoneEnded);
        } else if (totals.work() / BLOCK / 2).saturating_mul(games) > most_throws {
            return too_many;
        }

        let (next, thrown) = (AtomicU64::new(1), AtomicU64::new(totals.work()));
        let work = |totals: &mut Totals, observer: &mut O| {
            let blocks = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for block in blocks.take_while(|block| *block < games.div_ceil(BLOCK)) {
                let before = totals.work();
                self.block(steps, block, totals, observer);
                if thrown.fetch_add(totals.work() - before, Relaxed) > most_throws {
                    break;
                }
            }
        };
        std::thread::scope(|scope| {
            let share = || {
                let (mut totals, mut observer) = Default::default();
                work(&mut totals, &mut observer);
                (totals, observer)
            };
            // If the system refuses a thread, the others do its share.
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, share).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            work(&mut totals, &mut observer);
            for other in others {
                let share = other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                totals.merge(share.0);
                observer.merge(share.1);
            }
        });
        if totals.work() > most_throws { too_many } else { Ok((totals, observer)) }
    }

    fn block<O>(&self, steps: &impl Steps<O>, block: u64, totals: &mut Totals, observer: &mut O) {
        for number in block * BLOCK..self.sampling.games.min((block + 1) * BLOCK) {
            let random = self.streams.stream(number);
            let (ending, throws, others) = match &self.samplers[..] {
                // With one table, the next fall can be drawn before it is known whose it is.
                [only] => Self::game(steps, random, |_| (0, only), observer),
                all => Self::game(steps, random, |n| (n, &all[usize::from(n)]), observer),
            };
            totals.record(ending, throws, others);
        }
    }

    #[inline(always)]
    fn game<'s, O>(
        steps: &impl Steps<O>,
        mut random: Xoshiro256PlusPlus,
        sampler: impl Fn(u8) -> (u8, &'s Sampler),
        observer: &mut O,
    ) -> (Option<Ending>, u32, u32) {
        let mut state = steps.start();
        let (mut throws, mut others) = (0, 0);
        loop {
            match steps.node(&state) {
                Node::Throw { table, opens } => {
                    if opens && throws == MOST_THROWS || !opens && others == MOST_OTHER_STEPS {
                        return (None, throws, others);
                    }
                    if opens {
                        throws += 1
                    } else {
                        others += 1
                    }
                    let (table, sampler) = sampler(table);
                    steps.throw(&mut state, table, sampler.draw(&mut random), observer);
                }
                Node::Choose { .. } if others == MOST_OTHER_STEPS => return (None, throws, others),
                Node::Choose { options, .. } => {
                    others += 1;
                    let any = || Streams::below(&mut random, options.into()) as u8;
                    let option = steps.best(&state).unwrap_or_else(any);
                    steps.choose(&mut state, option, observer);
                }
                Node::Over(ending) => return (Some(ending), throws, others),
            }
        }
    }
}
