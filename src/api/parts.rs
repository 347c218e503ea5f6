//! The operations in parts, each of which the static site compiles on its own, so that a visitor
//! downloads only the one that their first screen needs. This is for `wasm/` alone, and may change.

use super::operation::Operation;
use super::{exercise, lab, logic, puzzle, respond_among, tokens, watch};
use crate::sat::Budget;

/// Some of the operations. The linker drops those of a part that is never named.
#[derive(Clone, Copy, Debug)]
pub struct Part(pub(super) fn() -> Vec<Operation>);

/// The token game, Watch and the lab.
pub const TOKENS: Part = Part(|| {
    let areas = [tokens::operations(), watch::operations(), lab::operations()];
    areas.into_iter().flatten().collect()
});
/// Showing and playing a puzzle.
pub const PUZZLES: Part = Part(puzzle::showing);
/// The workbench.
pub const LOGIC: Part = Part(|| with(logic::operations(), [tokens::reading()]));
/// Practice, and the course's tasks.
pub const EXERCISES: Part = Part(|| with(exercise::operations(), tokens::tasks()));
/// Solving puzzles, and audits. No first screen needs it.
pub const SOLVING: Part = Part(|| with(puzzle::solving(), [logic::audit()]));

/// By the features of `wasm/`. `web/js/shell/parts.js` is generated from this.
pub(super) const PARTS: [(&str, Part); 5] = [
    ("tokens", TOKENS),
    ("puzzles", PUZZLES),
    ("logic", LOGIC),
    ("exercises", EXERCISES),
    ("solving", SOLVING),
];

fn with(mut area: Vec<Operation>, guests: impl IntoIterator<Item = Operation>) -> Vec<Operation> {
    area.extend(guests);
    area
}

impl Part {
    /// Answers a request for one of its operations.
    pub fn handle(self, request: &str, budget: &Budget) -> String {
        respond_among(self.0(), request, budget).unwrap_or_else(|error| error.to_response())
    }
}
