//! The forms in which the `hitori.*` operations take and give boards and marks.

use serde::{Deserialize, Serialize};

use crate::api::ApiError;
use crate::api::puzzle::PuzzleKind;
use crate::api::puzzle::views::{PuzzleBoard, PuzzleGame, check_size};
use crate::hitori::{Board, Size};

/// A puzzle's numbers, row by row, with `null` for a blank.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HitoriBoard {
    width: usize,
    height: usize,
    numbers: Vec<Option<u32>>,
}

impl HitoriBoard {
    fn to_board(&self) -> Result<Board, ApiError> {
        let Self { width, height, .. } = *self;
        check_size(&PuzzleKind::hitori(), Size { width, height })?;
        Board::new(width, height, self.numbers.clone())
            .map_err(|error| ApiError::new(error.to_string()))
    }

    pub(super) fn general(&self) -> Result<PuzzleBoard, ApiError> {
        Ok(PuzzleBoard::new(
            PuzzleKind::hitori(),
            &(&self.to_board()?).into(),
        ))
    }
}

impl From<&Board> for HitoriBoard {
    fn from(board: &Board) -> Self {
        Self {
            width: board.width(),
            height: board.height(),
            numbers: board.numbers().to_vec(),
        }
    }
}

/// A puzzle with a player's marks: for each cell, `#` shaded, `+` white or `.` open.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::api) struct HitoriGame {
    pub(super) board: HitoriBoard,
    marks: String,
}

/// By cell: shaded (`true`), white (`false`) or open.
pub(super) type Marks = Vec<Option<bool>>;

impl HitoriGame {
    /// Cells past the end of `marks` are open.
    pub(super) fn new(board: &Board, marks: &[Option<bool>]) -> Self {
        let sign = |index| match marks.get(index) {
            Some(Some(true)) => '#',
            Some(Some(false)) => '+',
            _ => '.',
        };
        Self {
            board: board.into(),
            marks: (0..board.size().area()).map(sign).collect(),
        }
    }

    pub(super) fn unpack(&self) -> Result<(Board, Marks), ApiError> {
        let board = self.board.to_board()?;
        let area = board.size().area();
        let mark = |sign| match sign {
            b'#' => Some(Some(true)),
            b'+' => Some(Some(false)),
            b'.' => Some(None),
            _ => None,
        };
        let marks = (self.marks.len() == area).then(|| self.marks.bytes().map(mark).collect());
        let marks = marks
            .flatten()
            .ok_or_else(|| ApiError::new(format!("expected {area} marks, each `#`, `+` or `.`")))?;
        Ok((board, marks))
    }
}

impl TryFrom<HitoriGame> for PuzzleGame {
    type Error = ApiError;

    fn try_from(game: HitoriGame) -> Result<Self, ApiError> {
        let values = game.unpack()?.1.into_iter().map(|it| it.map(u32::from));
        Ok(Self::new(game.board.general()?, values.collect()))
    }
}

impl TryFrom<PuzzleGame> for HitoriGame {
    type Error = ApiError;

    fn try_from(game: PuzzleGame) -> Result<Self, ApiError> {
        if game.board.kind != PuzzleKind::hitori() {
            return Err(ApiError::new("this puzzle is not Hitori"));
        }
        let marks: Marks = (game.values.iter().map(|it| it.map(|value| value == 1))).collect();
        Ok(Self::new(&(&game.to_clues()?).into(), &marks))
    }
}

/// A solution as marks that leave no cell open.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HitoriSolution(pub(super) String);

impl From<Vec<u32>> for HitoriSolution {
    fn from(values: Vec<u32>) -> Self {
        let sign = |value| if value == 1 { '#' } else { '+' };
        Self(values.into_iter().map(sign).collect())
    }
}
