//! Any propositional formula, and rules with indices.
//!
//! A [`Problem`] is a text to solve, count or list the models of. [`parse`] gives a text's clauses
//! alone, for the solvers in [`sat`](crate::sat) and [`search`](crate::search), and [`display`] writes
//! clauses as text again.
//!
//! # Solve and count a formula
//!
//! ```
//! use tokensat::logic::Problem;
//! use tokensat::sat::Budget;
//!
//! let budget = Budget::unlimited();
//! let mut problem = Problem::read("(rain -> wet) & (wet -> cold | windy) & rain")?;
//!
//! let model = problem.solve(&budget)?.expect("it is satisfiable");
//! assert!(problem.values(&model).any(|(name, value)| name == "wet" && value));
//! assert_eq!(problem.count(&budget)?.to_u128(), Some(3));
//!
//! // Models that differ only in other atoms now count as one.
//! problem.project(&["cold"])?;
//! assert_eq!(problem.count(&budget)?.to_u128(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # A formula with rules and indices
//!
//! ```
//! use std::ops::ControlFlow;
//! use tokensat::logic::Problem;
//! use tokensat::sat::Budget;
//!
//! let rules = r#"
//!     param holes = 3
//!     vars: sits(1..3, 1..holes)
//!     rule "pigeon {p} has one hole": forall p in 1..3: exactly 1 (sits(p,h) for h in 1..holes)
//!     rule "hole {h} is not shared": forall h in 1..holes: atmost 1 (sits(p,h) for p in 1..3)
//! "#;
//! let budget = Budget::unlimited();
//!
//! let problem = Problem::read(rules)?;
//! let mut seatings = Vec::new();
//! let listed = problem.for_each_model(&budget, |model| {
//!     let taken = problem.values(model).filter(|&(_, value)| value);
//!     seatings.push(taken.map(|(name, _)| name).collect::<Vec<_>>().join(" "));
//!     ControlFlow::<()>::Continue(())
//! })?;
//! assert!(listed.is_continue() && seatings.len() == 6);
//! assert!(seatings.contains(&"sits(1,2) sits(2,3) sits(3,1)".to_owned()));
//!
//! let crowded = Problem::read_with(rules, &[("holes", 2)], &budget)?;
//! assert_eq!(crowded.solve(&budget)?, None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A text is parsed to a tree (`syntax`), its indices are expanded into a `Theory` over a circuit of
// shared subformulas (`expand`), and that is converted to clauses (`cnf`). Each clause remembers the
// instance of the rule that it comes from.

pub(crate) mod answers;
mod atoms;
pub(crate) mod audit;
pub(crate) mod circuit;
pub(crate) mod cnf;
mod conflict;
pub(crate) mod expand;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzzing;
mod graph;
pub(crate) mod ground;
pub(crate) mod lattice;
mod limits;
pub(crate) mod primitive;
mod problem;
pub(crate) mod projection;
pub(crate) mod propagate;
pub(crate) mod question;
mod reading;
pub(crate) mod resolution;
pub(crate) mod schema;
mod sequent;
pub(crate) mod spelling;
pub(crate) mod steps;
pub(crate) mod stored;
pub(crate) mod syntax;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod theory;
mod value;
mod write;

pub(crate) use cnf::{Cnf, Method};
pub(crate) use expand::Settings;
pub(crate) use limits::{Limits, MAX_FORMULA_BYTES};
pub(crate) use problem::Encoding;
pub use problem::{Problem, ProblemError};
pub use reading::parse;
pub(crate) use reading::{Written, is_dimacs, parse_with, read, read_over, shared_atoms};
pub(crate) use sequent::{Sequent, Typed};
pub(crate) use theory::Theory;
pub use write::display;
pub(crate) use write::{as_latex, as_sets};
