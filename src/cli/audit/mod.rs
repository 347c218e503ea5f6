//! The audits: `audit` for a formula, a solver or an encoder, and what `puzzle audit` shares with it.

mod args;
pub(super) mod class;
mod command;
pub(super) mod delivery;
mod encoder;
pub(super) mod findings;
pub(super) mod formula;
pub(super) mod grade;
mod instances;
mod page;
mod pattern;
pub(super) mod program;
pub(super) mod runner;
mod scratch;
mod solver;
mod submission;
mod table;

pub(super) use args::{Args, run};
