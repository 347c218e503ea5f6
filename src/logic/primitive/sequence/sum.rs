//! A sum that is compared with a constant.

use super::automaton::{Automaton, Goal, Rest};
use super::ways::{Ways, cells, either, joined};
use crate::text::listed;

/// Its state is the sum so far.
#[derive(Debug)]
pub(crate) struct Sum {
    pub(crate) goal: Goal,
    /// Whether it adds up the plain values of cells. Other terms are not what a player sees, so
    /// it has no sentence for them.
    pub(crate) is_of_cells: bool,
}

/// The state in which the goal is met whatever follows.
const MET: i64 = i64::MIN;

/// A sentence lists at most this many combinations.
const MOST_LISTED: usize = 4;

impl Automaton for Sum {
    fn key(&self) -> (&'static str, Vec<i64>) {
        let name = if self.is_of_cells { "cells" } else { "sum" };
        (name, self.goal.key())
    }

    fn next(&self, state: i64, value: i64, rest: Rest) -> Option<i64> {
        if state == MET {
            return Some(MET);
        }
        let sum = state + value;
        match self.goal.verdict(sum + rest.least, sum + rest.most) {
            Some(is_met) => is_met.then_some(MET),
            None => Some(sum),
        }
    }

    fn accepts(&self, state: i64) -> bool {
        state == MET || self.goal.is_met(state)
    }

    fn sentence(&self, ways: &Ways) -> Option<String> {
        if !self.is_of_cells {
            return None;
        }
        let so_far: i64 = ways.values.iter().flatten().sum();
        if ways.unknowns() == 0 {
            return Some(ways.equation(" + ", so_far));
        }
        let target = self.goal.exactly()?;
        let left = target - so_far;
        match (ways.unknowns(), ways.is_broken()) {
            (_, true) if left < 0 => Some(format!("{so_far} is already too much")),
            (1, _) if so_far == 0 => None,
            (1, _) => Some(format!("{target} − {so_far} leaves {left}")),
            _ => Some(making(ways, left, " + ")),
        }
    }
}

/// How the cells without a value can make an amount, where `sign` combines them.
pub(super) fn making(ways: &Ways, amount: i64, sign: &str) -> String {
    let which = match ways.unknowns() < ways.values.len() {
        true => "the remaining ",
        false => "",
    };
    let amount = format!("{which}{amount} in {}", cells(ways.unknowns()));
    if ways.is_broken() {
        return format!("there is no way left to make {amount}");
    }
    let Some(left) = ways.combinations().filter(|it| it.len() <= MOST_LISTED) else {
        let mut values: Vec<_> = ways.ruled_out.iter().map(|it| it.1).collect();
        values.sort_unstable();
        values.dedup();
        return match values[..] {
            [] => format!("every way that is left to make {amount} needs that"),
            _ => format!(
                "no way that is left to make {amount} has {} there",
                either(&values)
            ),
        };
    };
    let is_all = ways.all_combinations().is_some_and(|all| all == left);
    let written = either(&Vec::from_iter(left.iter().map(|it| joined(it, sign))));
    let sentence = match &left[..] {
        [only] if is_all => format!("{amount} is {}", listed(only)),
        _ if is_all => format!("{amount} is {written}"),
        _ => format!("{amount} can here only be {written}"),
    };
    let is_needed = |value| left.iter().all(|it| it.contains(&value));
    let cornered = (ways.placed.iter()).find(|&&it| is_needed(it.1) && ways.is_only_place(it));
    match cornered.and_then(|&(choice, value)| Some((ways.name(choice)?, value))) {
        Some((cell, value)) => format!("{sentence}, and only {cell} can take the {value}"),
        None => sentence,
    }
}
