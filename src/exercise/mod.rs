//! Exercises that mark themselves.
//!
//! An [`Exercise`] is plain data, and opens as a [`Task`]. An [`Attempt`] checks steps one at a
//! time, each a typed line or a [`Move`]. The key, the marker and the page all go through it.
//! `kinds` is the table of what differs from one kind to the next.

mod attempt;
mod checker;
mod conversion;
mod credit;
mod difficulty;
pub(crate) mod generate;
mod glossary;
pub(crate) mod hand_in;
mod kinds;
pub(crate) mod mark;
mod mistake;
mod moves;
mod open;
mod order;
mod paper;
mod parts;
mod question;
mod reading;
mod refutation;
mod run;
mod script;
pub(crate) mod sheet;
pub(crate) mod stored;
mod syntax;
mod task;
#[cfg(test)]
mod tests;
mod tree;
mod tseitin;

pub(crate) use attempt::Attempt;
pub(crate) use checker::{Allowed, Ask, Conflict, Workings};
pub(crate) use glossary::Gloss;
pub(crate) use mistake::{Mistake, MistakeKind};
pub(crate) use moves::{How, Move};
pub(crate) use order::Order;
pub(crate) use task::{Exercise, ExerciseKind, Task, Unfit};
