//! The edges of a grid, and how they are numbered. Rows and columns count from 0 here.
//!
//! Edges join the points of a lattice, which are the centres of the cells or their corners. All
//! edges that run across come first, row by row, and then all that run down.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleSide"))]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// Towards the row above.
    Top,
    /// Towards the next column.
    Right,
    /// Towards the row below.
    Bottom,
    /// Towards the column before.
    Left,
}

impl Side {
    /// Clockwise.
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    /// How many rows down and columns to the right the cell on this side is.
    pub(crate) fn offset(self) -> (i64, i64) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    /// The side after so many quarter turns clockwise.
    pub(crate) fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["top", "right", "bottom", "left"][*self as usize])
    }
}

/// The edges of a grid that has at least one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Lattice {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// Whether edges run along the sides of cells, the outer ones too, and not from centre to centre.
    pub(crate) is_around: bool,
}

impl Lattice {
    /// How many rows and columns of points it has.
    pub(crate) fn points(self) -> (usize, usize) {
        let more = usize::from(self.is_around);
        (self.rows + more, self.cols + more)
    }

    /// How many edges run across.
    pub(crate) fn num_across(self) -> usize {
        let (height, width) = self.points();
        height * (width - 1)
    }

    pub(crate) fn num_edges(self) -> usize {
        let (height, width) = self.points();
        self.num_across() + (height - 1) * width
    }

    /// The edge that leaves a point towards a side, if there is one.
    pub(crate) fn leaving(self, row: i64, col: i64, towards: Side) -> Option<usize> {
        let ((height, width), (down, right)) = (self.points(), towards.offset());
        let row = usize::try_from(row + down.min(0)).ok()?;
        let col = usize::try_from(col + right.min(0)).ok()?;
        match down {
            0 => (row < height && col + 1 < width).then(|| row * (width - 1) + col),
            _ => (row + 1 < height && col < width).then(|| self.num_across() + row * width + col),
        }
    }

    /// The edge that runs along a side of a cell, or that crosses it, if there is one.
    pub(crate) fn at(self, row: i64, col: i64, side: Side) -> Option<usize> {
        match (self.is_around, side) {
            (false, _) => self.leaving(row, col, side),
            (true, Side::Top) => self.leaving(row, col, Side::Right),
            (true, Side::Left) => self.leaving(row, col, Side::Bottom),
            (true, Side::Bottom) => self.leaving(row + 1, col, Side::Right),
            (true, Side::Right) => self.leaving(row, col + 1, Side::Bottom),
        }
    }

    /// The row and the column of each end of an edge, in reading order.
    pub(crate) fn ends(self, edge: usize) -> [(usize, usize); 2] {
        let width = self.points().1;
        match edge.checked_sub(self.num_across()) {
            None => [0, 1].map(|end| (edge / (width - 1), edge % (width - 1) + end)),
            Some(down) => [0, 1].map(|end| (down / width + end, down % width)),
        }
    }

    /// The inverse of [`Self::at`]. An edge is named by the right or the bottom of a cell, unless it
    /// lies on the top or the left of the grid.
    pub(crate) fn side(self, edge: usize) -> (usize, usize, Side) {
        let [(row, col), _] = self.ends(edge);
        match (self.is_around, edge < self.num_across()) {
            (false, true) => (row, col, Side::Right),
            (false, false) => (row, col, Side::Bottom),
            (true, true) if row == 0 => (0, col, Side::Top),
            (true, true) => (row - 1, col, Side::Bottom),
            (true, false) if col == 0 => (row, 0, Side::Left),
            (true, false) => (row, col - 1, Side::Right),
        }
    }

    /// An edge in a sentence: `r1c1|r1c2` along a side that two cells share, `r1c1-r1c2` from
    /// centre to centre, and `the top of r1c1` on the rim.
    pub(crate) fn name(self, edge: usize) -> String {
        let (row, col, side) = self.side(edge);
        let (down, right) = side.offset();
        let (row, col) = (row as i64 + 1, col as i64 + 1);
        let (next_row, next_col) = (row + down, col + right);
        if !(1..=self.rows as i64).contains(&next_row)
            || !(1..=self.cols as i64).contains(&next_col)
        {
            return format!("the {side} of r{row}c{col}");
        }
        let sign = if self.is_around { '|' } else { '-' };
        format!("r{row}c{col}{sign}r{next_row}c{next_col}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_edge_has_one_number_and_one_name() {
        for (rows, cols, is_around) in [(1, 1, true), (1, 3, false), (3, 2, false), (2, 3, true)] {
            let lattice = Lattice {
                rows,
                cols,
                is_around,
            };
            let mut names = std::collections::BTreeSet::new();
            for edge in 0..lattice.num_edges() {
                let (row, col, side) = lattice.side(edge);
                assert!(row < rows && col < cols);
                assert_eq!(lattice.at(row as i64, col as i64, side), Some(edge));
                assert!(names.insert(lattice.name(edge)));
            }
        }
    }
}
