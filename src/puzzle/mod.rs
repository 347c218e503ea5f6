//! What every grid puzzle shares, whatever its rules. [`crate::puzzles`] finds a kind by its name.

mod answer;
mod atoms;
pub(crate) mod audit;
mod clues;
mod cnf;
pub(crate) mod draw;
mod error;
mod findings;
mod format;
mod grid;
mod kind;
mod look;
pub(crate) mod notation;
pub(crate) mod rules;
mod solutions;
mod step;
pub(crate) mod verbs;

pub use answer::Answer;
pub(crate) use answer::Values;
pub(crate) use atoms::Atoms;
pub(crate) use clues::{Alphabet, BOX_ROWS, Clue, Clues, Variant};
pub(crate) use cnf::{Cnf, Group, Role};
pub use error::PuzzleError;
pub(crate) use error::PuzzleResult;
pub(crate) use findings::{ClueAt, Hint, Review};
pub use findings::{Explanation, Verdict, Violation};
pub(crate) use format::{AnswerFormat, Fields};
pub use grid::{Cell, Line, MAX_SIDE, Size};
pub(crate) use kind::{
    Kind, Memory, NeedlessShading, Playable, Puzzle, Rulebook, check_encoding, other_rules,
    variant_name,
};
pub(crate) use look::{Look, Sign, are_diagonals, boxes_among};
pub(crate) use notation::{Found, Legend};
pub(crate) use solutions::{Second, Solutions, decode};
pub use step::{Conflict, Grade, Link, Mark, Rating, State, Step};
pub(crate) use step::{list_cells, list_places};
