//! The operations in parts, each of which the static site compiles on its own, so that a visitor
//! downloads only the one that their first screen needs. This is for `wasm/` alone, and may change.

use super::operation::Operation;
use super::{exercise, lab, logic, puzzle, respond_among, tokens, watch};
use crate::sat::Budget;

type Operations = fn() -> Vec<Operation>;

/// By name, in the order that `wasm/` numbers them. `web/js/shell/parts.js` is generated from this.
pub(super) const PARTS: [(&str, Operations); 5] = [
    ("tokens", || {
        let areas = [tokens::operations(), watch::operations(), lab::operations()];
        areas.into_iter().flatten().collect()
    }),
    ("puzzles", puzzle::showing),
    ("logic", || with(logic::operations(), [tokens::reading()])),
    ("exercises", || {
        with(exercise::operations(), tokens::tasks())
    }),
    // No first screen needs this one.
    ("solving", || with(puzzle::solving(), [logic::audit()])),
];

fn with(mut area: Vec<Operation>, guests: impl IntoIterator<Item = Operation>) -> Vec<Operation> {
    area.extend(guests);
    area
}

/// Answers a request for an operation of one part. That is a constant, so that the linker drops the
/// others.
pub fn handle<const PART: usize>(request: &str, budget: &Budget) -> String {
    let operations = const { PARTS[PART].1 };
    respond_among(operations(), request, budget).unwrap_or_else(|error| error.to_response())
}
