//! Formulas in conjunctive normal form, DIMACS, the embedded solver and the model counter.
//!
//! Build a [`Formula`] clause by clause, or read one with [`dimacs`] or [`logic`](crate::logic). Then
//! call [`solve`], [`solve_with_proof`] or [`count_models`], or load it into an incremental
//! [`Solver`]. Each of them takes a [`Budget`].
//!
//! # Solve and count a formula
//!
//! ```
//! use tokensat::sat::{self, Answer, Budget, Formula};
//!
//! let mut formula = Formula::default();
//! let [rain, sun, umbrella] = [(); 3].map(|()| formula.new_var().positive());
//! formula.add_clause([rain, sun]);
//! formula.add_clause([!rain, umbrella]);
//!
//! let budget = Budget::unlimited();
//! assert_eq!(sat::count_models(&formula, &budget)?.to_u128(), Some(4));
//!
//! formula.add_clause([!sun]);
//! let Answer::Satisfiable(model) = sat::solve(&formula, &budget) else {
//!     panic!("it has a model");
//! };
//! assert!(model.satisfies(umbrella));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assignment;
mod budget;
mod compact;
mod count;
pub mod dimacs;
mod formula;
mod literal;
mod model;
mod occurrences;
mod proof;
mod propagator;
mod random;
mod reading;
mod solver;
pub(crate) mod solver_output;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use assignment::Assignment;
pub(crate) use budget::Pace;
pub use budget::{Budget, OutOfBudget};
pub(crate) use compact::Compact;
pub(crate) use count::list_models;
pub use count::{Count, count_models};
pub use formula::{Formula, NameError};
pub(crate) use literal::too_many_vars;
pub use literal::{Lit, MAX_VARS, Var};
pub use model::{Answer, Model};
pub(crate) use occurrences::{ClauseList, Occurrences};
pub use proof::solve_with_proof;
pub(crate) use propagator::{Propagator, conflict_cone};
pub(crate) use random::{Random, random_ksat};
pub use reading::Reading;
pub(crate) use solver::Cuts;
pub use solver::{Solver, solve};
