//! A run is a fixed, endless list of tries, and its result is that of the first try that succeeds.
//!
//! The list depends on the formula alone, and each try has its own random stream. So tries can run
//! on any number of threads, in any order, and the result stays the same.

use std::fmt;

use super::clauses::Profile;
use super::parameters::{
    Algorithm, Overrides, STEEP_CURVE, plain_noise, probsat_curve, survey_tuning, token_curve,
    walksat_noise,
};
use super::rule::Preference;
use super::sampling::Curve;
use super::survey::{self, Tuning};
use super::weighting::Decay;

const SLOW_DECAY: Rule = Rule::Weighting(Decay::Slow);

const RULES_FOR_STRUCTURE: usize = 5;

/// One starting assignment, and the walk from it.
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
    /// No clause selects a literal.
    Empty,
    Random,
    Majority,
    Survey {
        sweeps: u32,
        tuning: Tuning,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Rule {
    Sampling(Curve),
    Given(Preference),
    Weighting(Decay),
    UnitWalk,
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
            Start::Empty => write!(f, "empty start, ")?,
            Start::Random => write!(f, "random start, ")?,
            Start::Majority => write!(f, "majority start, ")?,
            Start::Survey { sweeps, .. } => write!(f, "forecast of {sweeps} sweeps, ")?,
        }
        match self.rule {
            Rule::Sampling(curve) | Rule::ProbSat(curve) => write!(f, "odds {curve}"),
            Rule::Weighting(Decay::Slow) => write!(f, "box weights"),
            Rule::Weighting(Decay::Fast) => write!(f, "box weights, soon forgotten"),
            Rule::Given(_) => write!(f, "the given rule"),
            Rule::UnitWalk => write!(f, "forced moves"),
            Rule::Plain { noise } | Rule::WalkSat { noise } => write!(f, "noise {noise}"),
        }
    }
}

/// What decides the tries of a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub(super) algorithm: Algorithm,
    pub(super) overrides: Overrides,
    pub(super) profile: Profile,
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
        let (profile, overrides) = (&self.profile, self.overrides);
        let noise = |default| overrides.noise.unwrap_or(default);
        let rule = match self.algorithm {
            Algorithm::Tokens => match overrides.rule {
                Some(rule) => Rule::Given(rule),
                None => return self.nth_of_tokens(index),
            },
            Algorithm::TokensPlain => Rule::Plain {
                noise: noise(plain_noise(profile)),
            },
            Algorithm::ProbSat => Rule::ProbSat(overrides.curve(probsat_curve(profile))),
            Algorithm::WalkSat => Rule::WalkSat {
                noise: noise(walksat_noise(profile)),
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
            start: match rule {
                Rule::Given(_) => Start::Empty,
                _ => Start::Random,
            },
            rule,
            max_steps: self.full_length(index).saturating_mul(steps_per_flip),
        }
    }

    /// A quick try for easy formulas, and then rounds of ever longer ones.
    fn nth_of_tokens(&self, index: u64) -> Try {
        let (start, rule, max_steps) = match index.checked_sub(1) {
            None if self.profile.uniform => (Start::Majority, self.sampling(), 2 * self.vars()),
            None => (Start::Majority, SLOW_DECAY, 32 * self.vars()),
            Some(later) if self.profile.may_be_random() => self.for_random(later),
            Some(later) => self.for_structure(later),
        };
        Try {
            index,
            // Probing costs about as much as a first round, which is enough for most formulas.
            probed: !self.profile.may_be_random() && index > RULES_FOR_STRUCTURE as u64,
            start,
            rule,
            max_steps,
        }
    }

    /// A round is a try by sampling, and a short try by another rule in case the profile misleads.
    fn for_random(&self, index: u64) -> (Start, Rule, u64) {
        let round = index / 2;
        let steps = |round| self.round_length(round, 2);
        if index % 2 == 1 {
            let other = [SLOW_DECAY, Rule::UnitWalk][round as usize % 2];
            return (Start::Majority, other, steps(round) / 16);
        }
        // Surveys that mislead do so every time. So once the longest survey propagation has failed,
        // every other round starts without one.
        let sweeps = |round| self.sweeps(steps(round));
        let longest = (0..round).find(|&earlier| sweeps(earlier) == self.sweeps(u64::MAX));
        let start = match longest {
            Some(longest) if (round - longest) % 2 == 1 => Start::Majority,
            _ => self.sampling_start(steps(round)),
        };
        (start, self.sampling(), steps(round))
    }

    /// Each rule is the only fast one on some formulas, and no simple test says on which. So a
    /// round tries them all, with shares that make up for the different costs of their steps.
    fn for_structure(&self, index: u64) -> (Start, Rule, u64) {
        let steep = Rule::Sampling(self.overrides.curve(STEEP_CURVE));
        let shares: [_; RULES_FOR_STRUCTURE] = [
            (
                steep,
                if self.profile.is_mostly_binary() {
                    32
                } else {
                    1
                },
            ),
            (Rule::UnitWalk, 8),
            (self.sampling(), 2),
            (Rule::Weighting(Decay::Fast), 3),
            (SLOW_DECAY, 6),
        ];
        let rules = shares.len() as u64;
        let (rule, share) = shares[(index % rules) as usize];
        let steps = (self.round_length(index / rules, 1) / 8).saturating_mul(share);
        let start = if rule == self.sampling() {
            self.sampling_start(steps)
        } else {
            Start::Majority
        };
        (start, rule, steps)
    }

    fn sampling(&self) -> Rule {
        Rule::Sampling(self.overrides.curve(token_curve(&self.profile)))
    }

    /// 32 steps for each variable, doubled so many times in each round, up to the full length.
    fn round_length(&self, round: u64, doublings: u64) -> u64 {
        let growth = 1 << (round.saturating_mul(doublings)).min(62);
        let steps = (32 * self.vars()).saturating_mul(growth);
        steps.min(self.full_length(round))
    }

    /// A sweep costs about as much as one step for each variable, so survey propagation takes about
    /// as long as the walk after it may. Small formulas converge in few sweeps.
    fn sweeps(&self, max_steps: u64) -> u64 {
        (max_steps / self.vars()).min(self.vars() / 4).min(4096)
    }

    fn sampling_start(&self, max_steps: u64) -> Start {
        /// Fewer sweeps do not repay their cost.
        const FEWEST_SWEEPS: u64 = 32;
        let sweeps = self.sweeps(max_steps);
        let too_wide = self.profile.width > survey::MAX_WIDTH;
        if self.overrides.no_survey || too_wide || sweeps < FEWEST_SWEEPS {
            return Start::Majority;
        }
        Start::Survey {
            sweeps: sweeps as u32,
            tuning: survey_tuning(&self.profile),
        }
    }

    /// Long enough for a walk to have forgotten its start, so that a restart loses almost nothing.
    /// In case that is wrong, the length grows without bound; but slowly, so that threads share the
    /// work evenly.
    fn full_length(&self, round: u64) -> u64 {
        let first = self.vars().pow(2).saturating_mul(4).max(1 << 19);
        first.saturating_add((first / 8).saturating_mul(round))
    }

    fn vars(&self) -> u64 {
        self.profile.vars.max(1) as u64
    }
}
