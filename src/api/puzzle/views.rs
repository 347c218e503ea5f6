//! The page's limits on a puzzle, and the opening of the puzzle in a request.
//!
//! A cell is its index, row by row from 0, except within a step, which is as in `puzzle explain`.
//! A *place* is a cell or an edge. The edges follow all the cells, even where no cell is marked.

use serde::Deserialize;

use crate::api::{ApiError, ErrorKind};
use crate::logic::Limits;
use crate::logic::schema::{Schema, Store};
use crate::puzzle::{
    Answer, Cell, Clues, Kind, Memory, Playable, Puzzle, PuzzleError, PuzzleResult, Rulebook, Size,
};
use crate::puzzles::catalog::AnyKind;
use crate::puzzles::stored::{KindSpec, PuzzleBoard};
use crate::sat::Budget;
use crate::text::excerpt;

/// The longest side that the page draws, which is also the longest that is generated.
const MAX_PAGE_SIDE: usize = 100;

impl From<PuzzleError> for ApiError {
    fn from(error: PuzzleError) -> Self {
        match error {
            PuzzleError::InRules(error) | PuzzleError::InText(error) => error.into(),
            PuzzleError::OutOfBudget(spent) => spent.into(),
            PuzzleError::WrongAnswer(why) => Self::of(ErrorKind::Internal, why),
            other => Self::new(other.to_string()),
        }
    }
}

pub(super) fn load(kind: &KindSpec) -> PuzzleResult<AnyKind> {
    kind.load(Limits::INTERACTIVE)
}

/// The clues of a board that is not too large for the page.
pub(super) fn clues_of(board: &PuzzleBoard) -> PuzzleResult<Clues> {
    check_size(&board.kind, board.size())?;
    board.clues()
}

/// A board's clues and kind. An input that the board leaves out is blank.
pub(super) fn fitted(board: &PuzzleBoard) -> PuzzleResult<(Clues, AnyKind)> {
    let (mut clues, kind) = (clues_of(board)?, load(&board.kind)?);
    let mut declared = 0;
    for (input, store) in kind
        .rulebook()
        .schema()
        .into_iter()
        .flat_map(Schema::stored)
    {
        let Store::Other(at) = store else { continue };
        let count = input.places.count(clues.size.height, clues.size.width);
        declared += 1;
        match clues.others.get(at) {
            None => clues.others.push(vec![None; count]),
            Some(own) if own.len() == count => {}
            Some(own) => {
                let (name, found) = (excerpt(&input.name), own.len());
                let why = format!("expected {count} clues or blanks for {name}, found {found}");
                return Err(PuzzleError::Refused(why));
            }
        }
    }
    if clues.others[declared..]
        .iter()
        .flatten()
        .any(Option::is_some)
    {
        let why = "the puzzle has clues that its rules do not declare";
        return Err(PuzzleError::Refused(why.into()));
    }
    Ok((clues, kind))
}

/// Opens a puzzle under its rules, and works on it.
pub(super) fn with_puzzle<T>(
    board: &PuzzleBoard,
    budget: &Budget,
    work: impl FnOnce(&dyn Kind, &mut dyn Puzzle) -> PuzzleResult<T>,
) -> PuzzleResult<T> {
    let ((clues, kind), mut memory) = (fitted(board)?, Memory::default());
    work(&*kind, &mut *kind.open(&clues, &mut memory, budget)?)
}

/// Like [`with_puzzle`], for work that only shows the puzzle: a clue without a meaning may stand.
pub(super) fn with_shown_puzzle<T>(
    board: &PuzzleBoard,
    budget: &Budget,
    work: impl FnOnce(&dyn Rulebook, &mut dyn Playable) -> PuzzleResult<T>,
) -> PuzzleResult<T> {
    let ((clues, kind), mut memory) = (fitted(board)?, Memory::default());
    let kind = kind.rulebook();
    work(kind, &mut *kind.open_to_show(&clues, &mut memory, budget)?)
}

pub(super) fn check_size(kind: &KindSpec, size: Size) -> PuzzleResult<()> {
    if size.width.min(size.height) == 0 {
        return Err(PuzzleError::Refused("this puzzle has no cells".into()));
    }
    let advice = format!("`{}` takes larger ones", kind.command());
    check_sides(size, MAX_PAGE_SIDE, "the page", &advice)
}

/// Refuses a puzzle that is too large for one use, and says what to do instead.
pub(super) fn check_sides(size: Size, limit: usize, what: &str, advice: &str) -> PuzzleResult<()> {
    if size.width.max(size.height) > limit {
        return Err(PuzzleError::Refused(format!(
            "{what} is limited to puzzles of {limit}×{limit}, and this one is {size}: {advice}"
        )));
    }
    Ok(())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleBoardArgs {
    pub(super) board: PuzzleBoard,
}

/// The value of each place in an answer.
pub(super) fn by_place(answer: Answer) -> Vec<u32> {
    [&answer.values, answer.edge_values()].concat()
}

/// The cells' indices in order, each once.
pub(super) fn indices(size: Size, cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
    let mut indices: Vec<_> = cells.into_iter().map(|cell| size.index(cell)).collect();
    indices.sort_unstable();
    indices.dedup();
    indices
}
