//! WalkSAT and token search one step at a time, each step with its reasons, for people to watch.
//!
//! These take the formula as it is written, so boxes and tokens are named by their positions in it,
//! counted from 0. They count everything afresh where the fast solvers cache, and are meant for
//! formulas that fit on a screen. A step takes time linear in the formula at worst.
//! Token search is shown as its lottery alone, with no forecast, box weights or restarts.

mod tokens;
mod walksat;

pub(crate) use tokens::{TokenCandidate, TokenReason, TokenStep, TokenStepper};
pub(crate) use walksat::{FlipReason, FlipStep, WalkSatStepper};

use super::clauses::{Clauses, Shape};
use crate::sat::{Budget, Formula, Lit};

/// The different literals of a clause, each with the position where it first stands.
fn distinct(clause: &[Lit]) -> Vec<(usize, Lit)> {
    let mut literals: Vec<_> = clause.iter().copied().enumerate().collect();
    literals.sort_by_key(|&(_, lit)| lit);
    literals.dedup_by_key(|&mut (_, lit)| lit);
    literals.sort_unstable();
    literals
}

fn shape(formula: &Formula) -> Shape {
    let clauses = Clauses::new(formula, &[], &Budget::unlimited());
    clauses.expect("the budget has no limit").shape()
}
