//! Making a puzzle, judging one, and explaining one.

use serde::{Deserialize, Serialize};

use super::PuzzleKind;
use super::trim::{MAX_CELLS_NAMED, trim_chain, trim_steps};
use super::views::{PuzzleBoard, PuzzleBoardArgs, check_size, indices};
use crate::api::ApiError;
use crate::puzzle::{Conflict, Explanation, Grade, Size, Step, Verdict};
use crate::sat::{Budget, Random};
use crate::text::excerpt;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::api) struct PuzzleOrder {
    pub(in crate::api) kind: PuzzleKind,
    pub(in crate::api) width: usize,
    pub(in crate::api) height: usize,
    pub(in crate::api) grade: Grade,
    /// In decimal: a JavaScript number cannot hold every seed.
    pub(in crate::api) seed: String,
}

/// The first puzzle that the command `generate` makes from the same settings.
pub(in crate::api) fn generate(
    order: PuzzleOrder,
    budget: &Budget,
) -> Result<PuzzleBoard, ApiError> {
    let PuzzleOrder {
        kind,
        width,
        height,
        grade,
        seed,
    } = order;
    let seed = seed.trim().parse().map_err(|_| {
        let (most, found) = (u64::MAX, excerpt(&seed));
        ApiError::new(format!(
            "a seed is a whole number from 0 to {most}, not {found}"
        ))
    })?;
    let (size, seed) = (Size { width, height }, Random::stream(seed, 0).next_u64());
    check_size(&kind, size)?;
    let clues = kind.load()?.generate(size, grade, seed, budget)?;
    Ok(PuzzleBoard::new(kind, &clues))
}

/// How many solutions a puzzle has. `S` is the form of a solution.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(in crate::api) enum PuzzleVerdict<S = Vec<u32>> {
    Unique {
        grade: Grade,
        solution: S,
    },
    Several {
        solutions: [S; 2],
        /// The cells on which some two solutions differ.
        doubtful: Vec<usize>,
        /// The cells for which the search could not tell.
        undecided: Vec<usize>,
    },
    Unsolvable {
        conflict: Conflict,
    },
}

impl<S: From<Vec<u32>>> PuzzleVerdict<S> {
    fn new(size: Size, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique { solution, grade } => Self::Unique {
                grade,
                solution: solution.values.into(),
            },
            Verdict::Several {
                solutions,
                in_doubt,
                undecided,
            } => Self::Several {
                solutions: solutions.map(|it| it.values.into()),
                doubtful: indices(size, in_doubt),
                undecided: indices(size, undecided),
            },
            Verdict::Unsolvable(mut conflict) => {
                trim_chain(&mut conflict.chain, MAX_CELLS_NAMED);
                Self::Unsolvable { conflict }
            }
        }
    }
}

pub(in crate::api) fn assess<S: From<Vec<u32>>>(
    PuzzleBoardArgs { board }: PuzzleBoardArgs,
    budget: &Budget,
) -> Result<PuzzleVerdict<S>, ApiError> {
    let verdict = board.study(budget, |_, puzzle| Ok(puzzle.assess(budget)?))?;
    Ok(PuzzleVerdict::new(board.size(), verdict))
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::api) struct PuzzleExplanation<S = Vec<u32>> {
    steps: Vec<Step>,
    /// How many more steps there are than one reply can hold.
    omitted: usize,
    verdict: PuzzleVerdict<S>,
}

pub(in crate::api) fn explain<S: From<Vec<u32>>>(
    PuzzleBoardArgs { board }: PuzzleBoardArgs,
    budget: &Budget,
) -> Result<PuzzleExplanation<S>, ApiError> {
    let Explanation { mut steps, verdict } =
        board.study(budget, |_, it| Ok(it.explain(budget)?))?;
    Ok(PuzzleExplanation {
        omitted: trim_steps(&mut steps, MAX_CELLS_NAMED),
        steps,
        verdict: PuzzleVerdict::new(board.size(), verdict),
    })
}
