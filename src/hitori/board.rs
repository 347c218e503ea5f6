//! A puzzle: a rectangle of numbers and blanks.

use std::hash::{Hash, Hasher};

use super::{Cell, Line, MAX_SIDE, Size};
use crate::puzzle::{Alphabet, Clues};

/// A Hitori puzzle, from 0×0 to 500×500. A cell holds a number or is blank.
#[derive(Clone, Debug, Default, Eq)]
pub struct Board {
    size: Size,
    numbers: Vec<Option<u32>>,
    /// Only for showing it: the same numbers in other symbols are the same puzzle.
    alphabet: Alphabet,
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.numbers == other.numbers
    }
}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, &self.numbers).hash(state);
    }
}

/// A word, which Hitori's reader never gives, becomes a blank.
impl From<&Clues> for Board {
    fn from(clues: &Clues) -> Self {
        let numbers = clues.cells.iter().map(|clue| clue.as_ref()?.number());
        Self {
            size: clues.size,
            numbers: numbers.collect(),
            alphabet: clues.alphabet.clone(),
        }
    }
}

impl From<&Board> for Clues {
    fn from(board: &Board) -> Self {
        Self {
            alphabet: board.alphabet.clone(),
            ..Self::of_numbers(board.size, board.numbers.iter().copied())
        }
    }
}

/// Why some numbers do not make a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// A side is longer than [`MAX_SIDE`].
    #[error("the board is too large: the limit is {MAX_SIDE}×{MAX_SIDE}")]
    TooLarge,
    /// The cells do not fill the rectangle exactly.
    #[error("the number of cells is not the width times the height")]
    WrongCount,
}

/// Two or more cells of one line that hold the same number. At most one of them can be white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Repeat<'a> {
    pub(crate) line: Line,
    pub(crate) number: u32,
    /// In order.
    pub(crate) cells: &'a [Cell],
}

/// All the repeats of a board: by rows, then by columns, and in a line by number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Repeats {
    cells: Vec<Cell>,
    /// Each repeat with the range of its cells.
    spans: Vec<(Line, u32, std::ops::Range<usize>)>,
}

impl Repeats {
    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = Repeat<'_>> + Clone {
        self.spans.iter().map(|(line, number, range)| Repeat {
            line: *line,
            number: *number,
            cells: &self.cells[range.clone()],
        })
    }
}

impl Board {
    /// A board from its cells, row by row, with `None` for a blank. One with no cells is 0×0.
    ///
    /// # Errors
    /// If a side is too long, or if there are not `width * height` cells.
    pub fn new(width: usize, height: usize, numbers: Vec<Option<u32>>) -> Result<Self, BoardError> {
        if width.max(height) > MAX_SIDE {
            Err(BoardError::TooLarge)
        } else if numbers.len() != width * height {
            Err(BoardError::WrongCount)
        } else if numbers.is_empty() {
            Ok(Self::default())
        } else {
            Ok(Self {
                size: Size { width, height },
                numbers,
                alphabet: Alphabet::default(),
            })
        }
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.size.width
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.size.height
    }

    /// The number in a cell, or `None` if it is blank.
    ///
    /// # Panics
    /// If the cell is off the board.
    #[inline]
    pub fn number(&self, cell: Cell) -> Option<u32> {
        self.numbers[self.size.index(cell)]
    }

    /// Its cells, row by row.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        self.size.cells()
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The symbols in which its numbers were given.
    pub(crate) fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// What each cell holds, row by row.
    pub(crate) fn numbers(&self) -> &[Option<u32>] {
        &self.numbers
    }

    pub(crate) fn repeats(&self) -> Repeats {
        let mut repeats = Repeats::default();
        self.for_each_repeat(|repeat| {
            let start = repeats.cells.len();
            repeats.cells.extend(repeat.cells);
            let range = start..repeats.cells.len();
            repeats.spans.push((repeat.line, repeat.number, range));
        });
        repeats
    }

    /// Visits what [`Self::repeats`] would hold, without storing it.
    pub(crate) fn for_each_repeat(&self, visit: impl FnMut(Repeat<'_>)) {
        self.for_each_repeat_among(|_| true, visit);
    }

    /// Like [`Self::for_each_repeat`], as if only the cells whose index `counts` had numbers.
    pub(super) fn for_each_repeat_among(
        &self,
        counts: impl Fn(usize) -> bool,
        mut visit: impl FnMut(Repeat<'_>),
    ) {
        /// Numbers are first tallied by their remainder, so that few need to be sorted.
        const BUCKETS: usize = 256;
        let Size { width, height } = self.size;
        // A number in the high half, and its place along the line in the low half.
        let mut buffer = vec![0u64; width.max(height)];
        let mut cells = Vec::new();
        for line in self.size.lines() {
            let (first, stride, length) = match line {
                Line::Row(row) => (row * width, 1, width),
                Line::Column(col) => (col, width, height),
            };
            // Both filters write each key and then keep it or not: a branch there would be mispredicted.
            let mut tally = [0u16; BUCKETS];
            let mut filled = 0;
            for along in 0..length {
                let index = first + along * stride;
                let number = self.numbers[index].unwrap_or(0);
                let present = self.numbers[index].is_some() & counts(index);
                tally[number as usize % BUCKETS] += u16::from(present);
                buffer[filled] = u64::from(number) << 32 | along as u64;
                filled += usize::from(present);
            }
            let mut suspects = 0;
            for at in 0..filled {
                let key = buffer[at];
                buffer[suspects] = key;
                suspects += usize::from(tally[(key >> 32) as usize % BUCKETS] > 1);
            }
            let keys = &mut buffer[..suspects];
            keys.sort_unstable();
            for equal in keys
                .chunk_by(|a, b| a >> 32 == b >> 32)
                .filter(|equal| equal.len() > 1)
            {
                cells.clear();
                cells.extend(equal.iter().map(|&key| line.cell(key as u32 as usize)));
                let (number, cells) = ((equal[0] >> 32) as u32, cells.as_slice());
                visit(Repeat {
                    line,
                    number,
                    cells,
                });
            }
        }
    }
}
