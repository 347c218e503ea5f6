//! Making a puzzle, judging one, and explaining one.

use serde::{Deserialize, Serialize};

use super::trim::{MAX_CELLS_NAMED, trim_chain, trim_steps};
use super::views::{PuzzleBoardArgs, by_place, check_size, fitted, indices, load, with_puzzle};
use crate::api::ApiError;
use crate::puzzle::rules::Flaw;
use crate::puzzle::verbs::{self, Seeds};
use crate::puzzle::{Conflict, Explanation, Grade, Size, Step, Verdict};
use crate::puzzles::catalog::AnyKind;
use crate::puzzles::stored::{KindSpec, PuzzleBoard};
use crate::sat::Budget;
use crate::text::excerpt;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleOrder {
    kind: KindSpec,
    width: usize,
    height: usize,
    grade: Grade,
    /// In decimal: a JavaScript number cannot hold every seed.
    seed: String,
}

/// The first puzzle that the command `generate` makes from the same settings.
pub(super) fn generate(order: PuzzleOrder, budget: &Budget) -> Result<PuzzleBoard, ApiError> {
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
    let (size, seeds) = (Size { width, height }, &mut Seeds::new(seed, 0));
    check_size(&kind, size)?;
    let clues = verbs::generate(&*load(&kind)?, size, grade, seeds, budget)?;
    Ok(PuzzleBoard::new(kind, &clues))
}

/// How many solutions a puzzle has.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum PuzzleVerdict {
    Unique {
        grade: Grade,
        solution: Vec<u32>,
    },
    Several {
        solutions: [Vec<u32>; 2],
        /// The cells on which some two solutions differ.
        doubtful: Vec<usize>,
        /// The cells for which the search could not tell.
        undecided: Vec<usize>,
    },
    Unsolvable {
        conflict: Conflict,
    },
    /// A region is in several pieces, so a player would see another puzzle.
    Misdrawn {
        flaw: Flaw,
    },
}

impl PuzzleVerdict {
    fn new(size: Size, verdict: Verdict) -> Self {
        match verdict {
            Verdict::Unique { solution, grade } => Self::Unique {
                grade,
                solution: by_place(solution),
            },
            Verdict::Several {
                solutions,
                in_doubt,
                undecided,
            } => Self::Several {
                solutions: solutions.map(by_place),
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

pub(super) fn assess(
    PuzzleBoardArgs { board }: PuzzleBoardArgs,
    budget: &Budget,
) -> Result<PuzzleVerdict, ApiError> {
    if let Some(verdict) = misdrawn(&board)? {
        return Ok(verdict);
    }
    let verdict = with_puzzle(&board, budget, |_, it| verbs::assess(it, budget))?;
    Ok(PuzzleVerdict::new(board.size(), verdict))
}

fn misdrawn(board: &PuzzleBoard) -> Result<Option<PuzzleVerdict>, ApiError> {
    let flaw = match fitted(board)? {
        (clues, AnyKind::Rules(rules)) => rules.split_region(&clues),
        _ => None,
    };
    Ok(flaw.map(|flaw| PuzzleVerdict::Misdrawn { flaw }))
}

/// What a setter must still draw or mend, as far as that shows without a search.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleFlaws {
    /// A region in several pieces.
    split: Option<Flaw>,
    /// The wrong number of regions, or one of the wrong size.
    miscounted: Option<Flaw>,
}

pub(super) fn inspect(
    PuzzleBoardArgs { board }: PuzzleBoardArgs,
    budget: &Budget,
) -> Result<PuzzleFlaws, ApiError> {
    let (clues, AnyKind::Rules(rules)) = fitted(&board)? else {
        return Ok(PuzzleFlaws::default());
    };
    Ok(PuzzleFlaws {
        split: rules.split_region(&clues),
        miscounted: rules.miscounted_regions(&clues, budget)?,
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleExplanation {
    steps: Vec<Step>,
    /// How many more steps there are than one reply can hold.
    omitted: usize,
    verdict: PuzzleVerdict,
}

pub(super) fn explain(
    PuzzleBoardArgs { board }: PuzzleBoardArgs,
    budget: &Budget,
) -> Result<PuzzleExplanation, ApiError> {
    if let Some(verdict) = misdrawn(&board)? {
        return Ok(PuzzleExplanation {
            steps: Vec::new(),
            omitted: 0,
            verdict,
        });
    }
    let Explanation { mut steps, verdict } =
        with_puzzle(&board, budget, |_, it| verbs::explain(it, budget))?;
    Ok(PuzzleExplanation {
        omitted: trim_steps(&mut steps, MAX_CELLS_NAMED),
        steps,
        verdict: PuzzleVerdict::new(board.size(), verdict),
    })
}
