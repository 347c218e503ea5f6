//! Exercises made to a teacher's wishes, and variants of equal difficulty.
//!
//! A run's clauses are changed a little at a time while that leads no further from the wishes.
//! Formulas to convert and to refute, and questions of meaning, are drawn afresh each time.

mod constants;
mod copying;
mod disguise;
mod drafts;
mod generator;
mod lettering;
mod outline;
mod question_variants;
mod questions;
mod refusal;
mod sentences;
#[cfg(test)]
mod tests;
mod variants;
mod wish;

pub(crate) use generator::generate;
pub(crate) use refusal::Refusal;
pub(crate) use variants::deal;
pub(crate) use wish::Wishes;
