//! What every grid puzzle shares, whatever its rules.

mod answer;
mod clues;
mod grid;
mod look;

pub(crate) use answer::{Answer, Values};
pub(crate) use clues::{Alphabet, Clue, Clues};
pub(crate) use grid::Size;
pub use grid::{Cell, Line, MAX_SIDE};
pub(crate) use look::{Look, Sign, boxes_among};
