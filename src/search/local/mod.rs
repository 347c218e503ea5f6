//! Local search: token search, in its plain and tuned forms, beside probSAT and WalkSAT.
//!
//! These solvers find models, often far sooner than a complete solver, but they never prove that
//! there is none. On an unsatisfiable formula they may run until the budget is spent.
//!
//! *Token search* works on clauses: each one *selects* one of its literals. Once every clause has
//! selected, and no variable is selected in both polarities, the selected literals are a model.
//!
//! ```
//! use tokensat::sat::{Answer, Budget, Formula};
//! use tokensat::search::local::{Algorithm, solve};
//!
//! let mut formula = Formula::default();
//! let [a, b] = [formula.new_var(), formula.new_var()];
//! formula.add_clause([a.positive(), b.positive()]);
//! formula.add_clause([a.negative()]);
//!
//! let (seed, budget) = (1, Budget::unlimited().with_steps(100_000));
//! let Answer::Satisfiable(model) = solve(&formula, Algorithm::Tokens, seed, &budget) else {
//!     panic!("no model was found");
//! };
//! assert!(model.value(b) && !model.value(a));
//! ```

mod clauses;
mod counts;
mod flips;
mod parameters;
mod plain;
mod probing;
mod rule;
mod sampling;
mod schedule;
mod search;
mod selection;
pub(crate) mod stepped;
mod survey;
#[cfg(test)]
mod tests;
mod unit_walk;
mod walk;
mod weighting;

pub use parameters::Algorithm;
pub(crate) use parameters::Overrides;
pub(crate) use rule::{FittedTokenRule, Neighbor, TokenFeature, TokenFeatures, TokenRule};
pub(crate) use schedule::Try;
pub(crate) use search::{LocalSearch, Outcome};
pub(crate) use walk::Progress;

use crate::sat::{Answer, Budget, Formula};

/// Looks for a model. The answer is never [`Answer::Unsatisfiable`], and a seed leads to the same
/// model on every platform.
///
/// A step of the budget visits one clause, and mostly ends in a flip. Steps are charged in
/// batches, so the search may take up to 4,096 more than the budget allows.
pub fn solve(formula: &Formula, algorithm: Algorithm, seed: u64, budget: &Budget) -> Answer {
    let Ok(search) = LocalSearch::new(formula, algorithm, Overrides::default(), budget) else {
        return Answer::Unknown;
    };
    let mut tries = search.tries(None).take_while(|_| !budget.is_spent());
    tries
        .find_map(|next| search.run(&next, seed, budget, &mut |_| {}).model)
        .map_or(Answer::Unknown, |model| {
            Answer::Satisfiable(formula.checked(model))
        })
}
