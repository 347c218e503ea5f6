//! Any kind of puzzle from a file of rules, and the kinds that are shipped.
//!
//! `definition` parses the rules, and `ground` expands them for one puzzle into a `propagator`. An
//! `instance` is such a puzzle at work: it is solved by a CDCL `search` on the propagator, and the
//! clausal `solver` finds cores of its rules. `uses`, `deduce` and `explain` find the steps that a person
//! would take, by `probing` where need be. A `cover` speeds up batches that differ only in their
//! givens. `kind` and `as_puzzle` implement the traits through which all of this is used.

mod as_puzzle;
mod auditable;
mod backbone;
mod bad_clues;
mod cover;
mod deduce;
mod definition;
mod explain;
mod generate;
mod ground;
mod instance;
mod instructions;
mod kind;
mod lemmas;
mod primitives;
mod probing;
mod propagator;
mod regions;
mod review;
mod search;
mod shipped;
mod solver;
mod sudoku;
#[cfg(test)]
mod tests;
mod trials;
mod uses;
mod variant;
mod violations;
mod wording;

pub(crate) use definition::Rules;
pub(crate) use instructions::Sentence;
pub(crate) use regions::Flaw;
pub(crate) use shipped::{SHIPPED, Shipped};
