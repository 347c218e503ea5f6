//! A proof that a literal leads to no solution, with the rules and the literals that it takes.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Query, Search};
use crate::puzzle::rules::propagator::{Broken, FOUND, LEARNED, Propagator};
use crate::sat::{Budget, Lit, OutOfBudget};

/// What all the conflicts of a search went through. It may be more than the proof needs.
#[derive(Default)]
pub(in crate::puzzle::rules) struct Refutation {
    /// The rule instance that each conflict broke, if it was no learned clause.
    pub(in crate::puzzle::rules) broken: Vec<usize>,
    /// The rule instances that led there.
    pub(in crate::puzzle::rules) used: BTreeSet<usize>,
    /// The literals that they took from the trail as it was before.
    pub(in crate::puzzle::rules) known: BTreeSet<Lit>,
    /// How long that trail is.
    base: usize,
}

impl Search {
    /// Refutes an unassigned literal that no solution has beside those of the trail. The trail must
    /// be propagated, and is left as it was.
    pub(in crate::puzzle::rules) fn refute(
        propagator: &mut Propagator,
        supposed: Lit,
        budget: &Budget,
    ) -> Result<Refutation, OutOfBudget> {
        let base = propagator.trail().len();
        let mut search = Self {
            start: Some(propagator.starts),
            refutation: Some(Refutation {
                base,
                ..Refutation::default()
            }),
            ..Self::default()
        };
        search.brancher.forget_trail();
        propagator.assume(supposed);
        let is_solved = search.run(propagator, Query::default(), budget);
        propagator.undo_to(base);
        assert!(!is_solved?, "no solution has it");
        Ok(search.refutation.unwrap_or_default())
    }

    /// The true literals that break a rule.
    pub(super) fn blame(&mut self, propagator: &Propagator, broken: &Broken) -> Vec<Lit> {
        let (instance, causes) = propagator.blame(broken);
        (self.refutation.iter_mut()).for_each(|it| it.broken.push(instance));
        causes
    }

    /// Adds what lies behind a conflict to the refutation, if one is being made.
    pub(super) fn record(&mut self, propagator: &Propagator, conflict: &[Lit]) {
        let Some(refutation) = &mut self.refutation else {
            return;
        };
        let (mut waiting, mut seen) = (conflict.to_vec(), FxHashSet::default());
        while let Some(lit) = waiting.pop() {
            if propagator.position(lit) < refutation.base {
                refutation.known.insert(lit);
            } else if let Some(reason) = propagator.reason(lit).filter(|_| seen.insert(lit)) {
                if !(LEARNED..FOUND).contains(&reason) {
                    refutation.used.insert(propagator.instance(reason));
                }
                self.learned.push_causes(propagator, lit, &mut waiting);
            }
        }
    }
}
