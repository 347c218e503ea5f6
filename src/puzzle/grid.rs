//! The geometry that boards and shadings share: cells, lines and sizes.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::logic::lattice::Lattice;
use crate::logic::schema::Edges;

/// The most rows, and the most columns, that a board can have.
pub const MAX_SIDE: usize = 500;

/// A place on a board. Its fields count from 0; as text (`r1c2`) and as JSON it counts from 1.
/// Cells are ordered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cell {
    /// The row, counted from 0.
    #[serde(with = "from_one")]
    #[cfg_attr(test, ts(as = "u32"))]
    pub row: usize,
    /// The column, counted from 0.
    #[serde(with = "from_one")]
    #[cfg_attr(test, ts(as = "u32"))]
    pub col: usize,
}

impl Cell {
    /// The cell in a row and a column that are counted from 0.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.col + 1)
    }
}

mod from_one {
    use std::num::NonZeroUsize;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(super) fn serialize<S: Serializer>(index: &usize, to: S) -> Result<S::Ok, S::Error> {
        (index + 1).serialize(to)
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<usize, D::Error> {
        NonZeroUsize::deserialize(from).map(|number| number.get() - 1)
    }
}

/// A row or a column, counted from 0. As text (`row 1`) it counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
}

impl Line {
    /// Its cell at a place counted from 0.
    #[inline]
    pub(crate) fn cell(self, along: usize) -> Cell {
        match self {
            Self::Row(row) => Cell::new(row, along),
            Self::Column(col) => Cell::new(along, col),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(row) => write!(f, "row {}", row + 1),
            Self::Column(col) => write!(f, "column {}", col + 1),
        }
    }
}

/// The shape of a board. Either both sides are 0 or neither is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// As many rows as columns.
    pub const fn square(side: usize) -> Self {
        Self {
            width: side,
            height: side,
        }
    }

    /// Whether each side is from 1 to [`MAX_SIDE`].
    pub(crate) fn is_allowed(self) -> bool {
        [self.width, self.height]
            .iter()
            .all(|side| (1..=MAX_SIDE).contains(side))
    }

    #[inline]
    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    #[inline]
    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.row < self.height && cell.col < self.width
    }

    /// A cell's position row by row, from 0.
    #[inline]
    pub(crate) fn index(self, cell: Cell) -> usize {
        assert!(self.contains(cell), "the cell is off the board");
        cell.row * self.width + cell.col
    }

    /// The inverse of [`Self::index`].
    #[inline]
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.width, index % self.width)
    }

    /// How the edges of a sort are numbered.
    #[inline]
    pub(crate) fn lattice(self, edges: Edges) -> Lattice {
        Lattice {
            rows: self.height,
            cols: self.width,
            is_around: edges == Edges::Around,
        }
    }

    /// An edge in a sentence. A border is named like the side that it runs along.
    pub(crate) fn edge_name(self, edges: Edges, edge: usize) -> String {
        match self.lattice(edges).name(edge) {
            name if edges == Edges::Borders => name.replace('-', "|"),
            name => name,
        }
    }

    /// Every cell, row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |row| (0..self.width).map(move |col| Cell::new(row, col)))
    }

    /// The rows, then the columns.
    pub(crate) fn lines(self) -> impl Iterator<Item = Line> + Clone {
        let rows = (0..self.height).map(Line::Row);
        rows.chain((0..self.width).map(Line::Column))
    }

    pub(crate) fn cells_in(self, line: Line) -> impl ExactSizeIterator<Item = Cell> + Clone {
        let length = match line {
            Line::Row(_) => self.width,
            Line::Column(_) => self.height,
        };
        (0..length).map(move |along| line.cell(along))
    }

    /// The cell so many rows down and columns to the right, if the board has it.
    #[inline]
    pub(crate) fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let to = Cell::new(
            cell.row.wrapping_add_signed(down),
            cell.col.wrapping_add_signed(right),
        );
        self.contains(to).then_some(to)
    }

    /// The cells that share a side with this one, in order.
    pub(crate) fn neighbors(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let sides = [(-1, 0), (0, -1), (0, 1), (1, 0)];
        sides.into_iter().filter_map(move |by| self.step(cell, by))
    }

    /// The cells that share only a corner with this one, in order.
    pub(crate) fn diagonals(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter();
        corners.filter_map(move |by| self.step(cell, by))
    }

    /// Every two cells that share a side, once, in order.
    pub(crate) fn adjacent_pairs(self) -> impl Iterator<Item = [Cell; 2]> {
        self.cells().flat_map(move |cell| {
            let later = self.neighbors(cell).filter(move |&other| other > cell);
            later.map(move |other| [cell, other])
        })
    }

    /// The cells that rule 3 keeps white on a board of one row or one column: all but its two
    /// ends, or the only cell there is. On such a board rule 3 says no more than this.
    pub(crate) fn bridges(self) -> impl Iterator<Item = Cell> {
        let indices = match (self.width.min(self.height), self.area()) {
            (1, 1) => 0..1,
            (1, length) => 1..length - 1,
            _ => 0..0,
        };
        indices.map(move |index| self.cell(index))
    }

    #[inline]
    pub(crate) fn on_border(self, cell: Cell) -> bool {
        cell.row == 0 || cell.col == 0 || cell.row + 1 == self.height || cell.col + 1 == self.width
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.width, self.height)
    }
}
