//! An answer to a puzzle of any kind, right or wrong.

use super::{Cell, Size};

/// What an answer says of each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Values {
    /// 1 for shaded, and 0 for white.
    #[default]
    Shading,
    /// One of these numbers, both ends included.
    Range { first: u32, last: u32 },
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Answer {
    pub(crate) size: Size,
    /// One of the puzzle's [`Values`] for each cell, row by row.
    pub(crate) values: Vec<u32>,
}

impl Answer {
    #[cfg(test)]
    pub(crate) fn from_fn(size: Size, value: impl FnMut(Cell) -> u32) -> Self {
        let values = size.cells().map(value).collect();
        Self { size, values }
    }

    pub(crate) fn value(&self, cell: Cell) -> u32 {
        self.values[self.size.index(cell)]
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.values.chunks(self.size.width.max(1))
    }
}
