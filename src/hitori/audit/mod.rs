//! What Hitori adds to the audit of any puzzle: a reference that knows needless shading and walls,
//! test puzzles for the usual mistakes, and their diagnosis.

mod diagnosis;
mod exercises;
mod reference;
#[cfg(test)]
mod tests;

pub(super) use diagnosis::diagnose;
pub(super) use exercises::test_puzzles;
pub(super) use reference::{RULE_NAMES, reference, stated};
