//! DPLL (Davis, Logemann and Loveland, 1962): guess, follow what is forced, and at a dead end try
//! the other side of the latest guess.
//!
//! The textbook's recursion is a loop over the trail here, so that it can stop after any step.
//! The way forward, which CDCL shares, is in `forward.rs`.

use super::step::Step;
use super::trail::Trail;

/// The latest decision has failed, so under the decisions before it, its opposite must hold.
/// That second try is no guess: it joins the level below, and is never tried again.
pub(super) fn backtrack(trail: &Trail) -> Step {
    match trail.decisions().next_back() {
        Some(failed) => Step::Backtrack {
            lit: !failed,
            undone: trail.entries().len() - trail.place(failed.var()),
        },
        None => Step::Unsatisfiable,
    }
}
