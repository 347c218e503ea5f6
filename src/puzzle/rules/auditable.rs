//! A rules file as the reference of an audit.

use super::Rules;
use super::ground::GroundCache;
use crate::logic::audit::Stated;
use crate::puzzle::audit::{Auditable, Draft, Mistake, Order, Run, likely_mistakes};
use crate::puzzle::{Clues, PuzzleResult};
use crate::sat::Budget;

impl Auditable for Rules {
    fn rule_names(&self) -> Vec<String> {
        self.program.rule_names()
    }

    fn num_rules(&self, clues: &Clues) -> usize {
        self.of(clues).rule_names().len()
    }

    fn stated(&self, clues: &Clues, without: &[usize], budget: &Budget) -> PuzzleResult<Stated> {
        self.instantiate(clues, &mut GroundCache::default(), budget)?
            .stated(without)
    }

    fn test_puzzles(
        &self,
        order: Order,
        budget: &Budget,
    ) -> PuzzleResult<(Vec<Draft>, Vec<String>)> {
        self.make_test_puzzles(order, budget)
    }

    fn diagnose(&self, runs: &[Run]) -> Vec<Option<Mistake>> {
        likely_mistakes(self, runs)
    }
}
