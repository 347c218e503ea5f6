//! A bound on the work that goes into making an explanation nicer than it has to be. It counts
//! steps of the budget, not time, so an explanation is the same on every machine.

use crate::sat::{Budget, OutOfBudget};

/// What each attempt may take for nothing. Ordinary questions take less.
pub(super) const FREE: u64 = 24;

/// What all attempts together may take beyond that.
const ALLOWANCE: u64 = 12_000;

pub(super) struct Effort {
    left: u64,
}

impl Effort {
    pub(super) fn new() -> Self {
        Self { left: ALLOWANCE }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.left == 0
    }

    /// The result of `work`, or `None` if it takes more than `most` steps or than are left.
    pub(super) fn attempt<T>(
        &mut self,
        most: u64,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> Result<T, OutOfBudget>,
    ) -> Result<Option<T>, OutOfBudget> {
        let (result, taken) = budget.within(most.min(FREE + self.left), work)?;
        self.left = self.left.saturating_sub(taken.saturating_sub(FREE));
        Ok(result)
    }
}
