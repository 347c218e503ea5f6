//! An answer to a puzzle, right or wrong.

use super::{Board, Cell, Size};
use crate::puzzle::Answer;

/// Which cells of a board are shaded. All others are white.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shading {
    size: Size,
    shaded: Vec<bool>,
}

impl Shading {
    /// A board with nothing shaded.
    pub fn all_white(board: &Board) -> Self {
        Self::from_fn(board.size(), |_| false)
    }

    pub(crate) fn from_fn(size: Size, mut is_shaded: impl FnMut(Cell) -> bool) -> Self {
        let mut shaded = vec![false; size.area()];
        for (row, marks) in shaded.chunks_mut(size.width.max(1)).enumerate() {
            for (col, mark) in marks.iter_mut().enumerate() {
                *mark = is_shaded(Cell::new(row, col));
            }
        }
        Self { size, shaded }
    }

    /// Whether a cell is shaded.
    ///
    /// # Panics
    /// If the cell is off the board.
    #[inline]
    pub fn is_shaded(&self, cell: Cell) -> bool {
        self.shaded[self.size.index(cell)]
    }

    /// Shades a cell, or makes it white.
    ///
    /// # Panics
    /// If the cell is off the board.
    #[inline]
    pub fn set(&mut self, cell: Cell, shaded: bool) {
        self.shaded[self.size.index(cell)] = shaded;
    }

    /// The shaded cells, row by row.
    pub fn shaded_cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let indices = self
            .shaded
            .iter()
            .enumerate()
            .filter(|(_, shaded)| **shaded);
        indices.map(|(index, _)| self.size.cell(index))
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// Whether each cell is shaded, row by row.
    pub(super) fn marks(&self) -> &[bool] {
        &self.shaded
    }
}

impl From<&Shading> for Answer {
    fn from(shading: &Shading) -> Self {
        Self {
            size: shading.size,
            values: shading.shaded.iter().map(|&it| it.into()).collect(),
        }
    }
}

impl From<&Answer> for Shading {
    fn from(answer: &Answer) -> Self {
        Self {
            size: answer.size,
            shaded: answer.values.iter().map(|&it| it == 1).collect(),
        }
    }
}
