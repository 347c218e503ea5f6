//! Clauses and assignments as students type them, over the variables of a formula.

mod assignment;
mod clause;
mod signs;
mod verdict;

pub(crate) use assignment::read_assignment;
pub(crate) use clause::{Cursor, Fault};
pub(crate) use signs::{Piece, Sign, scan};
pub(crate) use verdict::Verdict;
