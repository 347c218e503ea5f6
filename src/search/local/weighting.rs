//! Token search with box weights, for formulas with structure, on which a lottery keeps falling back
//! into the same traps. It is the breakout idea, applied only to the box whose turn it is.

use std::cmp::Reverse;

use super::counts::Counts;
use super::walk::Walk;
use crate::sat::Random;

/// The chance of selecting a token that leaves the waiting weight as it is.
const SIDEWAYS: f64 = 0.15;

/// How soon boxes lose the weight that they have gained.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Memory {
    Long,
    Short,
}

impl Memory {
    /// How much weight the boxes may gain in all before they lose a quarter.
    fn max_gained(self, colours: u64) -> u64 {
        let gain = match self {
            Self::Long => 8 * colours,
            Self::Short => colours / 8 + 4,
        };
        // The ceiling keeps sums of weights within 32 bits.
        gain.min(1 << 30)
    }
}

pub(super) struct Weighting<'a> {
    counts: Counts<'a, true>,
    /// The boxes that weigh more than 1.
    heavy: Vec<u32>,
    /// How much they weigh beyond 1 each, and how much they may.
    gained: u64,
    max_gained: u64,
    /// For each colour, the number of the flip that last changed it.
    changed: Vec<u64>,
    flips: u64,
}

impl<'a> Weighting<'a> {
    pub(super) fn new(counts: Counts<'a, true>, memory: Memory) -> Self {
        let colours = counts.values().len();
        Self {
            changed: vec![0; colours],
            counts,
            heavy: Vec::new(),
            gained: 0,
            max_gained: memory.max_gained(colours as u64),
            flips: 0,
        }
    }

    fn raise(&mut self, clause: usize) {
        let weight = self.counts.weight(clause);
        if weight == 1 {
            self.heavy.push(clause as u32);
        }
        self.counts.set_weight(clause, weight + 1);
        self.gained += 1;
        if self.gained > self.max_gained {
            self.forget();
        }
    }

    fn forget(&mut self) {
        self.heavy.retain(|&clause| {
            let weight = self.counts.weight(clause as usize);
            let loss = weight.div_ceil(4);
            self.counts.set_weight(clause as usize, weight - loss);
            self.gained -= u64::from(loss);
            weight - loss > 1
        });
    }
}

impl Walk for Weighting<'_> {
    fn cost(&self) -> usize {
        self.counts.cost()
    }

    /// The oldest waiting box selects the token that lightens the queue most, and of equals the one
    /// whose colour has rested longest. If none would lighten it, the box gains weight and waits on.
    #[inline]
    fn step(&mut self, random: &mut Random) {
        let clause = self.counts.take_oldest();
        let merits = self.counts.clause(clause).iter().map(|&lit| {
            let rest = Reverse(self.changed[lit.var().index()]);
            (self.counts.gain(lit), rest, lit)
        });
        let (gain, _, best) = merits.max().expect("a box has a token");
        if gain > 0 || (gain == 0 && random.chance(SIDEWAYS)) {
            self.flips += 1;
            self.changed[best.var().index()] = self.flips;
            self.counts.flip(best);
        } else {
            self.raise(clause);
            self.counts.wait(clause);
        }
    }

    fn values(&self) -> Vec<bool> {
        self.counts.values().to_vec()
    }
}
