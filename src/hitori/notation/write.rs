//! Writing puzzles and solutions.

use super::{Notation, Puzzle, puzzlink, pzprv3, singles};
use crate::hitori::{Board, Cell, Shading};
use crate::puzzle::notation::syntax::ZERO_IS_A_NUMBER;
use crate::puzzle::notation::{add, rows};

/// A notation cannot hold a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the notation `{}` holds only numbers from {} to {}{}, but {cell} {}",
    .notation.name(), .range.start(), .range.end(),
    if *.notation == Notation::Singles { " on this board" } else { "" },
    .number.map_or("is blank".into(), |number| format!("holds {number}")))]
pub struct WriteError {
    notation: Notation,
    range: std::ops::RangeInclusive<u32>,
    cell: Cell,
    number: Option<u32>,
}

const LARGEST_COMPACT: u32 = 35;

/// A puzzle as text that reads back as the same puzzle. A grid gets a size header only if it
/// would be misread without one.
///
/// # Errors
/// If the notation has no way to write one of the cells.
pub fn write_puzzle(board: &Board, notation: Notation) -> Result<String, WriteError> {
    write_one(board, &[], notation, false)
}

/// A text of several puzzles that reads back as the same puzzles.
pub(crate) struct Collection {
    notation: Notation,
    /// Grids that share a text each need a size header.
    headed: bool,
    text: String,
}

impl Collection {
    /// For at most `count` puzzles.
    pub(crate) fn new(notation: Notation, count: usize) -> Self {
        Self {
            notation,
            headed: count > 1,
            text: String::new(),
        }
    }

    pub(crate) fn add(&mut self, puzzle: &Puzzle) -> Result<(), WriteError> {
        let text = write_one(&puzzle.board, &puzzle.marks, self.notation, self.headed)?;
        let one_to_a_line = matches!(self.notation, Notation::Puzzlink | Notation::Singles);
        if !self.text.is_empty() && !one_to_a_line {
            self.text.push('\n');
        }
        self.text += &text;
        Ok(())
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }
}

/// A spaced grid under a `rows cols` header. Such texts can be joined with blank lines.
pub(crate) fn spaced_with_header(board: &Board) -> String {
    grid(board, spaced_rows(board), true)
}

fn write_one(
    board: &Board,
    marks: &[Option<bool>],
    notation: Notation,
    headed: bool,
) -> Result<String, WriteError> {
    let range = match notation {
        Notation::Grid | Notation::Pzprv3 => 0..=u32::MAX,
        Notation::Compact => 0..=LARGEST_COMPACT,
        Notation::Puzzlink => 0..=puzzlink::LARGEST,
        Notation::Singles => 1..=singles::largest(board.size()),
    };
    let fits = |number: Option<u32>| {
        number.map_or(notation != Notation::Singles, |it| range.contains(&it))
    };
    if let Some(cell) = board.cells().find(|&cell| !fits(board.number(cell))) {
        let number = board.number(cell);
        return Err(WriteError {
            notation,
            range,
            cell,
            number,
        });
    }
    Ok(match notation {
        Notation::Grid => grid(board, spaced_rows(board), headed),
        // A row could spell the word that opens another notation.
        Notation::Compact => grid(
            board,
            compact_rows(board).replace("pzprv3", "PZPRV3"),
            headed,
        ),
        Notation::Puzzlink => puzzlink::write(board),
        Notation::Pzprv3 => pzprv3::write(board, marks),
        Notation::Singles => singles::write(board),
    })
}

/// Puts above the rows of a grid what a reader needs to read them rightly.
fn grid(board: &Board, rows: String, headed: bool) -> String {
    let mut comment = String::new();
    if board.numbers().contains(&Some(0)) {
        comment = format!("{ZERO_IS_A_NUMBER}\n");
    }
    let bare = format!("{comment}{rows}");
    if !headed && bare.parse::<Board>().as_ref() == Ok(board) {
        return bare;
    }
    format!("{comment}{} {}\n{rows}", board.height(), board.width())
}

/// The grid alone, with `*` for the shaded cells: compact or spaced, to suit how the puzzle came.
pub(crate) fn write_solution(board: &Board, shading: &Shading, notation: Notation) -> String {
    let all_within = |largest| {
        board
            .numbers()
            .iter()
            .flatten()
            .all(|&number| number <= largest)
    };
    let compact = match notation {
        Notation::Compact => all_within(LARGEST_COMPACT),
        Notation::Puzzlink | Notation::Singles => all_within(9),
        Notation::Grid | Notation::Pzprv3 => false,
    };
    let gap = if compact { "" } else { " " };
    rows(board.size(), gap, |text, cell| match board.number(cell) {
        _ if shading.is_shaded(cell) => text.push('*'),
        Some(number @ 10..100) if !compact && board.alphabet().is_digits() => {
            text.extend([number / 10, number % 10].map(|digit| compact_char(Some(digit))));
        }
        Some(number @ 10..) if !compact => add(text, board.alphabet().spell(number)),
        number => text.push(compact_char(number)),
    })
}

pub(super) fn compact_char(number: Option<u32>) -> char {
    number.map_or('.', |number| {
        char::from_digit(number, 36).expect("a number below 36")
    })
}

fn compact_rows(board: &Board) -> String {
    rows(board.size(), "", |text, cell| {
        text.push(compact_char(board.number(cell)))
    })
}

pub(super) fn spaced_rows(board: &Board) -> String {
    rows(board.size(), " ", |text, cell| match board.number(cell) {
        Some(number @ 10..) => add(text, number),
        number => text.push(compact_char(number)),
    })
}
