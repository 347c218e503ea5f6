//! Resolution proofs.

mod proof;

pub(crate) use proof::{Line, Proof, Source, resolvent};
