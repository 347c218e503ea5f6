//! A run is a fixed, endless list of tries, and its result is that of the first try that succeeds.
//!
//! The list depends on the formula alone, and each try has its own random stream. So tries can run
//! on any number of threads, in any order, and the result stays the same.

use std::fmt;

use super::clauses::Shape;
use super::forecast::{self, Tuning};
use super::lottery::Curve;
use super::parameters::{
    STEEP_CURVE, forecast_tuning, plain_noise, probsat_curve, token_curve, walksat_noise,
};
use super::weighting::Memory;
use super::{Algorithm, Overrides};

const LONG_WEIGHTS: Rule = Rule::Weighting(Memory::Long);

const RULES_FOR_STRUCTURE: usize = 5;

/// One start and the walk from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Try {
    /// Its place in the run, from 0.
    pub(crate) index: u64,
    /// Whether it searches what probing leaves of the formula.
    pub(super) probed: bool,
    pub(super) start: Start,
    pub(super) rule: Rule,
    pub(super) max_steps: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Start {
    Random,
    Majority,
    Forecast { sweeps: u32, tuning: Tuning },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    Lottery(Curve),
    Weighting(Memory),
    Replay,
    Plain { noise: f64 },
    ProbSat(Curve),
    WalkSat { noise: f64 },
}

impl fmt::Display for Try {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.probed {
            write!(f, "probed, ")?;
        }
        match self.start {
            Start::Random => write!(f, "random start, ")?,
            Start::Majority => write!(f, "majority start, ")?,
            Start::Forecast { sweeps, .. } => write!(f, "forecast of {sweeps} sweeps, ")?,
        }
        match self.rule {
            Rule::Lottery(curve) | Rule::ProbSat(curve) => write!(f, "odds {curve}"),
            Rule::Weighting(Memory::Long) => write!(f, "box weights"),
            Rule::Weighting(Memory::Short) => write!(f, "box weights, soon forgotten"),
            Rule::Replay => write!(f, "forced moves"),
            Rule::Plain { noise } | Rule::WalkSat { noise } => write!(f, "noise {noise}"),
        }
    }
}

/// What decides the tries of a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub(super) algorithm: Algorithm,
    pub(super) overrides: Overrides,
    pub(super) shape: Shape,
}

impl Schedule {
    /// The tries, cut short where their steps add up to the limit. A limit changes nothing before
    /// that point.
    pub(super) fn tries(self, step_limit: Option<u64>) -> impl Iterator<Item = Try> {
        let mut left = Some(step_limit.unwrap_or(u64::MAX));
        (0..).map_while(move |index| {
            let (whole, allowed) = (self.nth(index), left?);
            left = allowed.checked_sub(whole.max_steps);
            Some(Try {
                max_steps: whole.max_steps.min(allowed),
                ..whole
            })
        })
    }

    fn nth(&self, index: u64) -> Try {
        let (shape, overrides) = (&self.shape, self.overrides);
        let noise = |default| overrides.noise.unwrap_or(default);
        let rule = match self.algorithm {
            Algorithm::Tokens => return self.nth_of_tokens(index),
            Algorithm::TokensPlain => Rule::Plain {
                noise: noise(plain_noise(shape)),
            },
            Algorithm::ProbSat => Rule::ProbSat(overrides.curve(probsat_curve(shape))),
            Algorithm::WalkSat => Rule::WalkSat {
                noise: noise(walksat_noise(shape)),
            },
        };
        // It takes plain token search many steps to do the work of one flip.
        let steps_per_flip = match rule {
            Rule::Plain { .. } => 16,
            _ => 1,
        };
        Try {
            index,
            probed: false,
            start: Start::Random,
            rule,
            max_steps: self.full_length(index).saturating_mul(steps_per_flip),
        }
    }

    /// A quick try for easy formulas, and then rounds of ever longer ones.
    fn nth_of_tokens(&self, index: u64) -> Try {
        let (start, rule, max_steps) = match index.checked_sub(1) {
            None if self.shape.uniform => (Start::Majority, self.lottery(), 2 * self.vars()),
            None => (Start::Majority, LONG_WEIGHTS, 32 * self.vars()),
            Some(later) if self.shape.may_be_random() => self.for_random(later),
            Some(later) => self.for_structure(later),
        };
        Try {
            index,
            // Probing costs about as much as a first round, which is enough for most formulas.
            probed: !self.shape.may_be_random() && index > RULES_FOR_STRUCTURE as u64,
            start,
            rule,
            max_steps,
        }
    }

    /// A round is a lottery, and a short try by another rule in case the shape misleads.
    fn for_random(&self, index: u64) -> (Start, Rule, u64) {
        let round = index / 2;
        let steps = |round| self.round_length(round, 2);
        if index % 2 == 1 {
            let other = [LONG_WEIGHTS, Rule::Replay][round as usize % 2];
            return (Start::Majority, other, steps(round) / 16);
        }
        // A forecast that misleads does so every time. Once the longest has failed, every other
        // lottery does without.
        let sweeps = |round| self.sweeps(steps(round));
        let longest = (0..round).find(|&earlier| sweeps(earlier) == self.sweeps(u64::MAX));
        let start = match longest {
            Some(longest) if (round - longest) % 2 == 1 => Start::Majority,
            _ => self.lottery_start(steps(round)),
        };
        (start, self.lottery(), steps(round))
    }

    /// Each rule is the only quick one on some formulas, and nothing simple tells on which. So a
    /// round tries them all, with shares that even out what their steps cost.
    fn for_structure(&self, index: u64) -> (Start, Rule, u64) {
        let steep = Rule::Lottery(self.overrides.curve(STEEP_CURVE));
        let shares: [_; RULES_FOR_STRUCTURE] = [
            (steep, if self.shape.is_mostly_pairs() { 32 } else { 1 }),
            (Rule::Replay, 8),
            (self.lottery(), 2),
            (Rule::Weighting(Memory::Short), 3),
            (LONG_WEIGHTS, 6),
        ];
        let rules = shares.len() as u64;
        let (rule, share) = shares[(index % rules) as usize];
        let steps = (self.round_length(index / rules, 1) / 8).saturating_mul(share);
        let start = if rule == self.lottery() {
            self.lottery_start(steps)
        } else {
            Start::Majority
        };
        (start, rule, steps)
    }

    fn lottery(&self) -> Rule {
        Rule::Lottery(self.overrides.curve(token_curve(&self.shape)))
    }

    /// 32 steps a variable, doubled so many times in each round until the try is a full one.
    fn round_length(&self, round: u64, doublings: u64) -> u64 {
        let growth = 1 << (round.saturating_mul(doublings)).min(62);
        let steps = (32 * self.vars()).saturating_mul(growth);
        steps.min(self.full_length(round))
    }

    /// A sweep costs about as much as a step for each variable, so a forecast takes about as long as
    /// the walk after it may. Small formulas settle in few sweeps.
    fn sweeps(&self, max_steps: u64) -> u64 {
        (max_steps / self.vars()).min(self.vars() / 4).min(4096)
    }

    fn lottery_start(&self, max_steps: u64) -> Start {
        /// A shorter forecast does not repay its cost.
        const FEWEST_SWEEPS: u64 = 32;
        let sweeps = self.sweeps(max_steps);
        let too_wide = self.shape.width > forecast::MAX_WIDTH;
        if self.overrides.no_forecast || too_wide || sweeps < FEWEST_SWEEPS {
            return Start::Majority;
        }
        Start::Forecast {
            sweeps: sweeps as u32,
            tuning: forecast_tuning(&self.shape),
        }
    }

    /// Long enough for a walk to have forgotten its start, so that a restart loses next to nothing.
    /// In case that is not so it grows without bound, but slowly, so that threads share the work
    /// evenly.
    fn full_length(&self, round: u64) -> u64 {
        let first = self.vars().pow(2).saturating_mul(4).max(1 << 19);
        first.saturating_add((first / 8).saturating_mul(round))
    }

    fn vars(&self) -> u64 {
        self.shape.vars.max(1) as u64
    }
}
