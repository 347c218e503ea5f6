//! A puzzle as a formula. In every encoding, variable `row * width + col` (from 0) is true when
//! that cell is shaded, and the models give those variables exactly the puzzle's solutions.

mod cnf;
mod cuts;
mod planar;
mod reach;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use cnf::Cnf;

use super::board::Repeats;
use super::{Board, Cell, Line};
use crate::puzzle::Role;
use crate::sat::{Budget, OutOfBudget};

/// How a formula says that the white cells are connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Encoding {
    /// Shaded cells that touch at corners form trees. About 30 clauses for each cell.
    #[default]
    Planar,
    /// Each white cell is reached from the first in so many steps. Quadratic in the cells.
    Reach,
    /// A clause for each chain of shaded cells that could part the white ones. It has no variables
    /// but the cells', and can grow exponentially.
    Cuts,
}

impl Encoding {
    pub(crate) const ALL: [Self; 3] = [Self::Planar, Self::Reach, Self::Cuts];

    /// Its name in flags and in JSON.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Planar => "planar",
            Self::Reach => "reach",
            Self::Cuts => "cuts",
        }
    }

    fn max_clauses(self) -> usize {
        match self {
            Self::Planar | Self::Reach => 20_000_000,
            Self::Cuts => 100_000,
        }
    }
}

/// Why a puzzle was not encoded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The formula would pass the encoding's limit. [`Encoding::Planar`] never does.
    #[error("the encoding `{}` would pass its limit of {} clauses on this puzzle: use `planar`", .encoding.name(), grouped(*.limit))]
    #[non_exhaustive]
    TooManyClauses {
        /// The encoding.
        encoding: Encoding,
        /// The most clauses that it may have.
        limit: usize,
    },
    /// The budget was spent first. Only [`Encoding::Cuts`] searches.
    #[error(transparent)]
    OutOfBudget(#[from] OutOfBudget),
}

fn grouped(number: usize) -> String {
    match number {
        1_000_000.. => format!("{} million", number / 1_000_000),
        _ => format!("{},{:03}", number / 1000, number % 1000),
    }
}

/// A formula whose models are the puzzle's solutions.
///
/// # Errors
/// If `Reach` would have more than 20 million clauses or `Cuts` more than 100,000, or if the budget
/// is spent.
pub fn encode(board: &Board, encoding: Encoding, budget: &Budget) -> Result<Cnf, EncodeError> {
    encode_within(board, encoding, encoding.max_clauses(), budget)
}

/// Like [`encode`] with another limit on the clauses, which is checked before they are made.
pub(crate) fn encode_within(
    board: &Board,
    encoding: Encoding,
    limit: usize,
    budget: &Budget,
) -> Result<Cnf, EncodeError> {
    let too_many = || EncodeError::TooManyClauses { encoding, limit };
    let (size, repeats) = (board.size(), board.repeats());
    let pairwise_up_to = if encoding == Encoding::Cuts {
        usize::MAX
    } else {
        PAIRWISE
    };
    let rule_1 = repeats.iter().map(|repeat| match repeat.cells.len() {
        count if count <= pairwise_up_to => count * (count - 1) / 2,
        count => 3 * count - 5,
    });
    let rule_3 = match encoding {
        Encoding::Planar => planar::most_clauses(size),
        Encoding::Reach => reach::clauses(size),
        Encoding::Cuts => 0,
    };
    let clauses = (rule_1.sum::<usize>() + size.adjacent_pairs().count()) as u64 + rule_3;
    let room = (limit as u64).checked_sub(clauses).ok_or_else(too_many)? as usize;

    let mut cnf = Cnf::new(size, encoding);
    no_repeats(&mut cnf, &repeats, pairwise_up_to);
    cnf.begin(2, "no two shaded cells share a side");
    for pair in size.adjacent_pairs() {
        cnf.add(pair.map(|cell| !cnf.shaded(cell)));
    }
    match encoding {
        Encoding::Reach => reach::add(&mut cnf),
        _ if size.width.min(size.height) <= 1 => {
            cnf.begin(
                3,
                "a single row or column stays white, except perhaps at its ends",
            );
            size.bridges().for_each(|cell| cnf.add([!cnf.shaded(cell)]));
        }
        Encoding::Planar => planar::add(&mut cnf),
        Encoding::Cuts => {
            let chains = super::solver::chains(board, room, budget)?.ok_or_else(too_many)?;
            cuts::add(&mut cnf, chains, budget)?;
        }
    }
    Ok(cnf)
}

/// Up to this many equal numbers in a line get a clause for each pair.
const PAIRWISE: usize = 6;

fn no_repeats(cnf: &mut Cnf, repeats: &Repeats, pairwise_up_to: usize) {
    for (in_rows, title) in [
        (true, "no number is white twice in a row"),
        (false, "no number is white twice in a column"),
    ] {
        cnf.begin(1, title);
        for repeat in repeats
            .iter()
            .filter(|it| matches!(it.line, Line::Row(_)) == in_rows)
        {
            if repeat.cells.len() > pairwise_up_to {
                ladder(cnf, repeat.cells, in_rows);
                continue;
            }
            for (place, &cell) in repeat.cells.iter().enumerate() {
                for &twin in &repeat.cells[place + 1..] {
                    cnf.add([cnf.shaded(cell), cnf.shaded(twin)]);
                }
            }
        }
    }
}

static SEEN: [Role; 2] = {
    let legend =
        "r1c2_row_seen: in that row (or col), r1c2 or an earlier cell with its number is white";
    [Role::new("col_seen", legend), Role::new("row_seen", legend)]
};

/// At most one of the cells is white, in a linear number of clauses: Sinz's sequential counter.
fn ladder(cnf: &mut Cnf, cells: &[Cell], in_row: bool) {
    let mut white_before = !cnf.shaded(cells[0]);
    for (place, &cell) in cells.iter().enumerate().skip(1) {
        cnf.add([!white_before, cnf.shaded(cell)]);
        if place + 1 < cells.len() {
            let white_so_far = cnf.0.helper(&SEEN[usize::from(in_row)], cell, 0);
            cnf.add([!white_before, white_so_far]);
            cnf.add([cnf.shaded(cell), white_so_far]);
            white_before = white_so_far;
        }
    }
}
