//! A product that is compared with a constant.

use super::automaton::{Automaton, Goal, Rest};
use super::sum::making;
use super::ways::Ways;

/// Its state is the product so far, less 1. Products further from 0 than the target are told apart
/// only by their sign, since no factor but 0 brings them back.
#[derive(Debug)]
pub(crate) struct Product {
    pub(crate) goal: Goal,
    /// Whether it multiplies the plain values of cells.
    pub(crate) is_of_cells: bool,
}

impl Automaton for Product {
    fn key(&self) -> (&'static str, Vec<i64>) {
        let name = if self.is_of_cells {
            "product of cells"
        } else {
            "product"
        };
        (name, self.goal.key())
    }

    fn next(&self, state: i64, value: i64, _: Rest) -> Option<i64> {
        let beyond = self.goal.target.abs() + 1;
        let product = (state + 1).saturating_mul(value).clamp(-beyond, beyond);
        match self.goal.exactly() {
            Some(0) => Some(product.abs() - 1),
            Some(target) if product == 0 || target % product != 0 => None,
            _ => Some(product - 1),
        }
    }

    fn accepts(&self, state: i64) -> bool {
        self.goal.is_met(state + 1)
    }

    fn sentence(&self, ways: &Ways) -> Option<String> {
        if !self.is_of_cells {
            return None;
        }
        let mut values = ways.values.iter().flatten();
        let so_far = values.try_fold(1_i64, |product, &value| product.checked_mul(value))?;
        if ways.unknowns() == 0 {
            return Some(ways.equation(" × ", so_far));
        }
        let target = self.goal.exactly().filter(|&target| target != 0)?;
        if so_far == 0 || target % so_far != 0 {
            return Some(format!("{so_far} does not divide {target}"));
        }
        let left = target / so_far;
        match ways.unknowns() {
            1 if ways.values.len() == 1 => None,
            1 => Some(format!("{target} ÷ {so_far} leaves {left}")),
            _ => Some(making(ways, left, " × ")),
        }
    }
}
