//! Generating puzzles under any rules, in one of three ways.
//!
//! - Where a clue is a cell of the answer, `givens` removes clues from a solution.
//! - Where the rules declare their inputs, `composer` draws an answer and measures its clues.
//! - For all other rules, `setter` runs a local search over clues, with the moves of `changes`.
//!
//! The result is always graded from scratch, and read back as it is written.

mod answers;
mod changes;
mod composer;
mod examples;
mod givens;
mod judge;
mod layouts;
mod measure;
mod moves;
mod palette;
mod progress;
mod setter;
mod start;
#[cfg(test)]
mod tests;
mod validate;
mod workshop;

use super::Rules;
use crate::logic::schema::Store;
use crate::puzzle::{Clues, Grade, PuzzleResult, Size};
use crate::sat::{Budget, Random};
pub(super) use changes::with_cell_moved;
use workshop::Workshop;

impl Rules {
    pub(super) fn new_puzzle(
        &self,
        size: Size,
        grade: Grade,
        seed: u64,
        budget: &Budget,
    ) -> PuzzleResult<Clues> {
        let schema = &self.program.schema;
        if schema.edges.is_none()
            && schema.stored().all(|it| it.1 == Store::Cells)
            && let Some(clues) = self.by_dropping_givens(size, grade, seed, budget)?
        {
            return Ok(clues);
        }
        let blank = self.possible_blank(size, budget)?;
        let mut shop = Workshop::new(self, size, grade, Random::new(seed), budget);
        if (!shop.stocks.is_empty() || !self.suits_setter())
            && let Some(clues) = shop.puzzle(&blank, grade)?
        {
            return Ok(clues);
        }
        setter::Setter::new(self, blank, grade, Random::new(seed), budget).puzzle()
    }

    /// Whether all clues lie in the cells, and no `generate` line asks for more than the rules.
    fn suits_setter(&self) -> bool {
        let mut stores = self.program.schema.stored().map(|it| it.1);
        !stores.any(|it| matches!(it, Store::Other(_)))
            && !self
                .program
                .statements
                .iter()
                .any(|it| it.is_for_generating)
    }
}
