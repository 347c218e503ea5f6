//! Solvers to study: DPLL and CDCL that can be stepped, and [local search](local).
//!
//! A [`Search`] takes one [`Step`] at a time, as a textbook does, and returns each as data. It is
//! built to be followed, not to be fast: for hard formulas, use [`sat::solve`](crate::sat::solve).
//!
//! # Step a solver
//!
//! ```
//! use tokensat::sat::{Formula, Lit};
//! use tokensat::search::{Search, Step};
//!
//! let mut formula = Formula::default();
//! for clause in [[1, 2], [1, -2], [-1, 2], [-1, -2]] {
//!     formula.add_clause(clause.into_iter().filter_map(Lit::from_dimacs));
//! }
//!
//! let mut search = Search::cdcl(&formula);
//! let mut log = Vec::new();
//! loop {
//!     match search.step() {
//!         Step::Decide(choice) => log.push(format!("decide {}", choice.lit)),
//!         Step::Conflict { clause } => log.push(format!("false {:?}", search.clause(clause))),
//!         Step::Learn { literals, .. } => log.push(format!("learn {literals:?}")),
//!         step if step.is_last() => break,
//!         _ => {}
//!     }
//! }
//! assert_eq!(log, ["decide 1", "false [-1, -2]", "learn [-1]", "false [1, -2]"]);
//! assert_eq!(search.step(), Step::Unsatisfiable);
//! assert_eq!(search.counts().conflicts, 2);
//! ```
//!
//! To try a branching rule of your own, pass its choice to [`Search::step_with`].

pub(crate) mod any_rule;
pub(crate) mod branching;
mod cdcl;
pub(crate) mod conventions;
mod dpll;
mod forward;
pub mod local;
pub(crate) mod names;
pub(crate) mod proof;
pub(crate) mod refutation;
pub(crate) mod restarts;
pub(crate) mod sentences;
mod state;
pub(crate) mod step;
mod stepper;
#[cfg(test)]
mod tests;
pub(crate) mod trail;
pub(crate) mod vsids;
pub(crate) mod watches;
pub(crate) mod words;

pub use branching::Choice;
pub use state::Search;
pub use step::{Counts, Step};
