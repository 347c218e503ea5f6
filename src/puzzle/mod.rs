//! What every grid puzzle shares, whatever its rules.

mod grid;

pub(crate) use grid::Size;
pub use grid::{Cell, Line, MAX_SIDE};
