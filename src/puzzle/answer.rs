//! An answer to a puzzle of any kind, right or wrong.

use std::ops::RangeInclusive;

use super::{Cell, Clues, PuzzleError, PuzzleResult, Size};
use crate::logic::lattice::Side;
use crate::logic::schema::Edges;

/// What an answer says of each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Values {
    /// 1 for shaded, and 0 for white.
    #[default]
    Shading,
    /// One of these numbers, both ends included.
    Range { first: u32, last: u32 },
}

impl Values {
    #[inline]
    pub(crate) fn range(self) -> RangeInclusive<u32> {
        match self {
            Self::Shading => 0..=1,
            Self::Range { first, last } => first..=last,
        }
    }

    /// How many atoms a place takes.
    #[inline]
    pub(crate) fn num_atoms(self) -> usize {
        match self {
            Self::Shading => 1,
            Self::Range { first, last } => (last - first) as usize + 1,
        }
    }

    /// A number as the value of a place, if it is one of these.
    pub(crate) fn admit(self, place: impl std::fmt::Display, number: i64) -> PuzzleResult<u32> {
        let value = u32::try_from(number)
            .ok()
            .filter(|it| self.range().contains(it));
        value.ok_or_else(|| {
            let (first, last) = self.range().into_inner();
            PuzzleError::Refused(format!(
                "{place} takes a value from {first} to {last}, not {number}"
            ))
        })
    }
}

/// A filled grid: a number for each cell, and lines where the rules have them.
///
/// In a shading, 1 is shaded (or a lamp, or a star) and 0 is not. Values that are words count from
/// 1, and a cell without a value has 0. Where the grid is only divided, a cell's number is its part.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Answer {
    pub(crate) size: Size,
    /// One of the puzzle's [`Values`] for each cell, row by row. Without a `grid:` it is the cell's
    /// part, from 1 in order of first appearance, or 0 among lines.
    pub(crate) values: Vec<u32>,
    /// The value of each edge in the order of its `Lattice`, with 1 for a line or a border.
    pub(crate) edges: Option<(Edges, Vec<u32>)>,
}

impl Answer {
    pub(crate) fn new(size: Size, values: Vec<u32>) -> Self {
        Self {
            size,
            values,
            edges: None,
        }
    }

    #[cfg(test)]
    pub(crate) fn from_fn(size: Size, value: impl FnMut(Cell) -> u32) -> Self {
        let values = size.cells().map(value).collect();
        Self::new(size, values)
    }

    /// Someone's rows, if they have a puzzle's size and values.
    pub(crate) fn from_rows(size: Size, values: Values, rows: &[Vec<i64>]) -> PuzzleResult<Self> {
        let Size { width, height } = size;
        if rows.len() != height || rows.iter().any(|row| row.len() != width) {
            return Err(PuzzleError::Refused(format!(
                "expected an answer of {height} rows of {width}"
            )));
        }
        let numbers = size.cells().zip(rows.iter().flatten());
        let values = numbers.map(|(cell, &number)| values.admit(cell, number));
        let values = values.collect::<Result<_, _>>()?;
        Ok(Self::new(size, values))
    }

    /// The number in a cell.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid.
    pub fn value(&self, cell: Cell) -> u32 {
        self.values[self.size.index(cell)]
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.values.chunks(self.size.width.max(1))
    }

    /// The horizontal lines, row by row from the top: 1 for a line and 0 for none, or how many
    /// there are. `None` unless the answer has lines.
    pub fn across(&self) -> Option<Vec<&[u32]>> {
        self.lines(true)
    }

    /// Like [`Self::across`], for the vertical lines.
    pub fn down(&self) -> Option<Vec<&[u32]>> {
        self.lines(false)
    }

    fn lines(&self, is_across: bool) -> Option<Vec<&[u32]>> {
        let (kind, values) = self.edges.as_ref().filter(|it| it.0 != Edges::Borders)?;
        let lattice = self.size.lattice(*kind);
        let ((height, width), (across, down)) =
            (lattice.points(), values.split_at(lattice.num_across()));
        let (values, height, width) = match is_across {
            true => (across, height, width - 1),
            false => (down, height - 1, width),
        };
        Some(
            (0..height)
                .map(|row| &values[row * width..][..width])
                .collect(),
        )
    }

    /// The value of the line that runs along a side of a cell, or that crosses it, or 1 for a border
    /// between parts. `None` if the answer has no such edge.
    pub fn edge(&self, cell: Cell, side: Side) -> Option<u32> {
        let (kind, values) = self.edges.as_ref().filter(|_| self.size.contains(cell))?;
        let lattice = self.size.lattice(*kind);
        Some(values[lattice.at(cell.row as i64, cell.col as i64, side)?])
    }

    /// Whether nothing is marked in it, as in an echo of the puzzle.
    pub(crate) fn is_blank(&self) -> bool {
        self.values
            .iter()
            .chain(self.edge_values())
            .all(|&it| it == 0)
    }

    /// Empty if it has no edges.
    pub(crate) fn edge_values(&self) -> &[u32] {
        self.edges.as_ref().map_or(&[], |(_, values)| values)
    }

    /// If it has borders, each cell's part, from 1 in order of first appearance.
    pub(crate) fn parts(&self) -> Option<Vec<u32>> {
        self.edges.as_ref().filter(|it| it.0 == Edges::Borders)?;
        let is_border = |[one, other]: [Cell; 2]| {
            let side = if one.row == other.row {
                Side::Right
            } else {
                Side::Bottom
            };
            self.edge(one, side) == Some(1)
        };
        Clues::blank(self.size).with_borders(is_border).regions
    }

    /// The names of the cells and edges at which another answer to the same puzzle differs.
    pub(crate) fn differences(&self, other: &Self) -> Vec<String> {
        let differing = |own: &[u32], theirs: &[u32]| {
            Vec::from_iter((0..own.len()).filter(|&at| own[at] != theirs[at]))
        };
        let mut names = Vec::new();
        // The numbers of parts follow from the borders, and shift with any of them.
        if self.parts().is_none_or(|parts| parts != self.values) {
            let cells = differing(&self.values, &other.values).into_iter();
            names.extend(cells.map(|at| self.size.cell(at).to_string()));
        }
        if let Some((kind, values)) = &self.edges {
            let edges = differing(values, other.edge_values()).into_iter();
            names.extend(edges.map(|edge| self.size.edge_name(*kind, edge)));
        }
        names
    }
}
