//! From how people play to branching rules that a solver can use.
//!
//! Games come from people or from [`simulate`]. [`logs`] reads them, and [`observe`] replays each
//! and says what kind of move every move was. [`analysis`] and [`fit`] work from those observations
//! alone. [`compare`] measures what rules cost a solver, and [`tune`] finds how little that can be.
//! docs/reference/lab.md gives the methods.

pub(crate) mod analysis;
pub(crate) mod boards;
pub(crate) mod compare;
pub(crate) mod corpus;
pub(crate) mod estimate;
mod evidence;
pub(crate) mod fit;
pub(crate) mod likeness;
pub(crate) mod logs;
mod named;
pub(crate) mod observe;
pub(crate) mod options;
pub(crate) mod report;
pub(crate) mod simulate;
pub(crate) mod study;
#[cfg(test)]
mod tests;
pub(crate) mod trial;
pub(crate) mod tune;

pub(crate) use named::{NamedRule, game_of, games_in};
