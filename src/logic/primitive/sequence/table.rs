//! Any relation among a few choices, given by the combinations that it allows.

use super::automaton::{Automaton, Rest};
use super::ways::{Ways, either};
use crate::text::listed;

/// Its state is the values so far, as the digits of a number.
#[derive(Debug)]
pub(crate) struct Table {
    lowest: i64,
    base: i64,
    /// The final states, in ascending order.
    allowed: Vec<i64>,
}

/// A sentence lists at most this many combinations.
const MOST_LISTED: usize = 4;

impl Table {
    /// It allows nothing yet. The values must be so few that all combinations can be listed.
    pub(crate) fn new(lowest: i64, highest: i64) -> Self {
        Self {
            lowest,
            base: highest - lowest + 1,
            allowed: Vec::new(),
        }
    }

    pub(crate) fn allow(&mut self, values: &[i64]) {
        let state = values.iter().fold(0, |state, &it| self.after(state, it));
        if let Err(at) = self.allowed.binary_search(&state) {
            self.allowed.insert(at, state);
        }
    }

    fn after(&self, state: i64, value: i64) -> i64 {
        state * self.base + value - self.lowest
    }
}

impl Automaton for Table {
    fn key(&self) -> (&'static str, Vec<i64>) {
        let key = [&[self.lowest, self.base], &self.allowed[..]];
        ("table", key.concat())
    }

    fn next(&self, state: i64, value: i64, _: Rest) -> Option<i64> {
        Some(self.after(state, value))
    }

    fn accepts(&self, state: i64) -> bool {
        self.allowed.binary_search(&state).is_ok()
    }

    fn sentence(&self, ways: &Ways) -> Option<String> {
        let left = ways.combinations()?;
        let left = Vec::from_iter(left.iter().map(listed));
        let known = listed(ways.values.iter().flatten());
        match (left.len(), ways.unknowns()) {
            (count, _) if !(1..=MOST_LISTED).contains(&count) => None,
            (_, 1) => Some(format!("here only {} goes with {known}", either(&left))),
            _ => Some(format!("here that takes {}", left.join(", or "))),
        }
    }
}
