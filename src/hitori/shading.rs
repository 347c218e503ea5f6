//! An [`Answer`] read as a shading: 1 is a shaded cell, and 0 a white one.

use crate::puzzle::{Answer, Cell, Size};

impl Answer {
    pub(super) fn shading(size: Size, is_shaded: impl FnMut(Cell) -> bool) -> Self {
        let values = size.cells().map(is_shaded).map(u32::from).collect();
        Self::new(size, values)
    }

    pub(super) fn all_white(size: Size) -> Self {
        let values = vec![0; size.area()];
        Self::new(size, values)
    }

    #[inline]
    pub(super) fn is_shaded(&self, cell: Cell) -> bool {
        self.values[self.size.index(cell)] == 1
    }

    #[inline]
    pub(super) fn set_shaded(&mut self, cell: Cell, shaded: bool) {
        self.values[self.size.index(cell)] = shaded.into();
    }

    /// Row by row.
    pub(super) fn shaded_cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let shaded = (self.values.iter().enumerate()).filter(|&(_, &value)| value == 1);
        shaded.map(|(index, _)| self.size.cell(index))
    }
}
