//! The three rules, checked directly. This shares no reasoning with the solver or the encodings,
//! so it can judge them: connectivity is a plain flood fill.

use std::fmt;

use super::board::Repeat;
use super::{Board, Cell, Line, Shading, Size};
pub(crate) use crate::puzzle::list_cells;

/// One way in which a shading breaks the rules. It displays as a sentence that names the cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// Rule 1: a number is white more than once in a line.
    #[non_exhaustive]
    Repeated {
        /// The row or column.
        line: Line,
        /// The number.
        number: u32,
        /// The white cells that hold it.
        cells: Vec<Cell>,
    },
    /// Rule 2: two shaded cells share a side.
    #[non_exhaustive]
    Touching {
        /// The two cells.
        cells: [Cell; 2],
    },
    /// Rule 3: some white cells are cut off from the largest white region.
    #[non_exhaustive]
    CutOff {
        /// The white cells.
        region: Vec<Cell>,
        /// The shaded cells that share a side with them.
        wall: Vec<Cell>,
    },
    /// Rule 3: the board has cells, and none is white.
    NoWhite,
}

impl Violation {
    /// The number of the broken rule: 1, 2 or 3.
    pub fn rule(&self) -> u8 {
        match self {
            Self::Repeated { .. } => 1,
            Self::Touching { .. } => 2,
            Self::CutOff { .. } | Self::NoWhite => 3,
        }
    }

    /// The cells to point at, in order: the repeated ones, the touching ones or the cut-off region.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Repeated { cells, .. } | Self::CutOff { region: cells, .. } => cells,
            Self::Touching { cells } => cells,
            Self::NoWhite => &[],
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = list_cells(self.cells());
        match self {
            Self::Repeated { line, number, .. } => {
                write!(f, "{number} is repeated in {line}: {cells} are white")
            }
            Self::Touching { .. } => write!(f, "the shaded cells {cells} are adjacent"),
            Self::CutOff { region, wall } => write!(
                f,
                "the white cells are not connected: {cells} {} cut off by {}",
                if region.len() == 1 { "is" } else { "are" },
                list_cells(wall)
            ),
            Self::NoWhite => write!(f, "every cell is shaded, but one must stay white"),
        }
    }
}

/// Everything that a shading does wrong, by rule. It is a solution if there is nothing.
///
/// # Panics
/// If the shading is for a board of another size.
pub fn check(board: &Board, shading: &Shading) -> Vec<Violation> {
    let size = board.size();
    assert_eq!(size, shading.size(), "the shading is for another board");
    let mut violations = Vec::new();
    let is_white = |index: usize| !shading.marks()[index];
    board.for_each_repeat_among(
        is_white,
        |Repeat {
             line,
             number,
             cells,
         }| {
            let cells = cells.to_vec();
            violations.push(Violation::Repeated {
                line,
                number,
                cells,
            });
        },
    );
    for cell in shading.shaded_cells() {
        let later = size.neighbors(cell).filter(|&other| other > cell);
        let touching = later.filter(|&other| shading.is_shaded(other));
        violations.extend(touching.map(|other| Violation::Touching {
            cells: [cell, other],
        }));
    }
    violations.extend(check_connectivity(shading));
    violations
}

/// The violations of rule 3 alone.
pub(crate) fn check_connectivity(shading: &Shading) -> Vec<Violation> {
    let size = shading.size();
    let mut regions = white_regions(shading);
    // Among equals, the first region counts as the main one.
    match (0..regions.len()).rev().max_by_key(|&at| regions[at].len()) {
        Some(largest) => drop(regions.remove(largest)),
        None if size.area() > 0 => return vec![Violation::NoWhite],
        None => {}
    }
    let cut_off = |mut region: Vec<Cell>| {
        let around = region.iter().flat_map(|&cell| size.neighbors(cell));
        let mut wall: Vec<_> = around.filter(|&cell| shading.is_shaded(cell)).collect();
        region.sort_unstable();
        wall.sort_unstable();
        wall.dedup();
        Violation::CutOff { region, wall }
    };
    regions.into_iter().map(cut_off).collect()
}

/// The white cells in groups that are connected through sides, in the order of their first cells.
pub(crate) fn white_regions(shading: &Shading) -> Vec<Vec<Cell>> {
    let size @ Size { width, height } = shading.size();
    let mut closed = shading.marks().to_vec();
    let mut regions = Vec::new();
    for start in 0..closed.len() {
        if std::mem::replace(&mut closed[start], true) {
            continue;
        }
        let mut region = vec![size.cell(start)];
        let mut done = 0;
        while let Some(&Cell { row, col }) = region.get(done) {
            let mut reach = |row: usize, col: usize| {
                if row < height
                    && col < width
                    && !std::mem::replace(&mut closed[row * width + col], true)
                {
                    region.push(Cell::new(row, col));
                }
            };
            reach(row.wrapping_sub(1), col);
            reach(row, col.wrapping_sub(1));
            reach(row, col + 1);
            reach(row + 1, col);
            done += 1;
        }
        regions.push(region);
    }
    regions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hitori::testing::{REFERENCE, REFERENCE_SOLUTION, board_of, shading_of};

    fn sentences(board: &str, shading: &str) -> Vec<String> {
        let violations = check(&board_of(board), &shading_of(shading));
        violations.iter().map(Violation::to_string).collect()
    }

    #[test]
    fn solutions_break_nothing() {
        for (board, shading) in [
            (REFERENCE, REFERENCE_SOLUTION),
            ("", ""),
            ("../..", "../.."),
        ] {
            assert_eq!(sentences(board, shading), [""; 0]);
        }
    }

    #[test]
    fn each_rule_names_its_cells() {
        assert_eq!(
            sentences("122/345/672", ".*./**./..."),
            [
                "2 is repeated in column 3: r1c3 and r3c3 are white",
                "the shaded cells r1c2 and r2c2 are adjacent",
                "the shaded cells r2c1 and r2c2 are adjacent",
                "the white cells are not connected: r1c1 is cut off by r1c2 and r2c1",
            ]
        );
        assert_eq!(
            check(&board_of("1"), &shading_of("*")),
            [Violation::NoWhite]
        );
    }
}
