//! What a sequence of values must satisfy, said as a deterministic automaton.

use std::fmt::Debug;

use super::ways::Ways;
use crate::logic::syntax::Comparison;

/// No value or target is further from 0, so that no automaton overflows.
pub(crate) const LARGEST: i64 = 1 << 40;

/// It starts in the state 0.
pub(crate) trait Automaton: Debug + Send + Sync {
    /// Equal keys mean equal automata.
    fn key(&self) -> (&'static str, Vec<i64>);

    /// The state after one more value, or `None` if no way to go on is accepted. It may notice
    /// that late, at the cost of states that are built and trimmed away.
    fn next(&self, state: i64, value: i64, rest: Rest) -> Option<i64>;

    fn accepts(&self, state: i64) -> bool;

    /// Why the ways that are left force what they do, or why there is none.
    fn sentence(&self, ways: &Ways) -> Option<String>;
}

/// The choices after the one being read: how many they are, and the bounds of their sum.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rest {
    pub(super) count: usize,
    pub(super) least: i64,
    pub(super) most: i64,
}

/// `== 17`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    pub(super) comparison: Comparison,
    pub(super) target: i64,
}

impl Goal {
    /// `None` if the target is too large.
    pub(crate) fn new(comparison: Comparison, target: i64) -> Option<Self> {
        let fits = (-LARGEST..=LARGEST).contains(&target);
        fits.then_some(Self { comparison, target })
    }

    pub(super) fn key(self) -> Vec<i64> {
        vec![self.comparison as i64, self.target]
    }

    pub(super) fn is_met(self, number: i64) -> bool {
        self.verdict(number, number) == Some(true)
    }

    /// Whether it is met, if that is the same for all numbers from `least` to `most`.
    pub(super) fn verdict(self, least: i64, most: i64) -> Option<bool> {
        let (from, to) = match self.comparison {
            Comparison::Equal | Comparison::Unequal => (self.target, self.target),
            Comparison::Less => (i64::MIN, self.target - 1),
            Comparison::LessOrEqual => (i64::MIN, self.target),
            Comparison::Greater => (self.target + 1, i64::MAX),
            Comparison::GreaterOrEqual => (self.target, i64::MAX),
        };
        let is_within = from <= least && most <= to;
        (is_within || most < from || to < least)
            .then_some(is_within != (self.comparison == Comparison::Unequal))
    }

    /// The target, if just that number meets it.
    pub(super) fn exactly(self) -> Option<i64> {
        (self.comparison == Comparison::Equal).then_some(self.target)
    }
}
