//! The rules that a command works under.

use std::path::Path;

use serde::Serialize;

use crate::cli::exit::Failure;
use crate::cli::input::source_name;
use crate::puzzle::audit::Auditable;
use crate::puzzle::{Answer, Fields, PuzzleError};
use crate::puzzles::catalog::AnyKind;
use crate::sat::OutOfBudget;

pub(crate) struct Game {
    pub(crate) kind: Box<dyn Auditable>,
    /// The file or name that the rules came from.
    source: String,
    /// Whether this is a `hitori` command, whose JSON has `shaded` for `grid`, and `unique` only on request.
    pub(super) is_hitori_command: bool,
}

/// An answer in JSON: its rows, or its fields if it has more than a grid.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Rows {
    Bits(Vec<String>),
    Values(Vec<Vec<u32>>),
    Fields(Fields),
}

/// The fields that hold a solution.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Solution {
    Shaded { shaded: Vec<String> },
    Fields(Fields),
}

impl Game {
    pub(super) fn new(kind: AnyKind, source: String) -> Self {
        Self {
            kind: kind.auditable(),
            source,
            is_hitori_command: false,
        }
    }

    /// For the `hitori` commands.
    pub(crate) fn hitori() -> Self {
        Self {
            is_hitori_command: true,
            ..Self::new(AnyKind::Hitori, "hitori".to_owned())
        }
    }

    pub(super) fn took_stdin(&self) -> bool {
        self.source == source_name(Path::new("-"))
    }

    pub(super) fn rows(&self, answer: &Answer) -> Rows {
        match self.solution(answer) {
            Solution::Shaded { shaded } => Rows::Bits(shaded),
            Solution::Fields(Fields {
                grid: Some(rows),
                parts: None,
                across: None,
                ..
            }) => Rows::Values(rows),
            Solution::Fields(fields) => Rows::Fields(fields),
        }
    }

    pub(crate) fn solution(&self, answer: &Answer) -> Solution {
        let bits = |row: &[u32]| {
            row.iter()
                .map(|&bit| char::from(b'0' + bit as u8))
                .collect()
        };
        match self.is_hitori_command {
            true => Solution::Shaded {
                shaded: answer.rows().map(bits).collect(),
            },
            false => Solution::Fields(Fields::new(&*self.kind, answer)),
        }
    }

    /// Like [`Self::failure`], with the puzzle's name before a fault in one of its clues.
    pub(crate) fn failure_in(&self, puzzle: &str, error: PuzzleError) -> Failure {
        match error {
            PuzzleError::BadClue(why) => Failure::input(format!("{puzzle}: {why}")),
            other => self.failure(other),
        }
    }

    pub(crate) fn failure(&self, setback: impl Into<Setback>) -> Failure {
        match setback.into() {
            Setback::Other(failure) => failure,
            Setback::Puzzle(error) => failure_from(&self.source, error),
        }
    }
}

/// `source` names the text in which the error's place lies, if it has one.
pub(super) fn failure_from(source: &str, error: PuzzleError) -> Failure {
    match error {
        PuzzleError::InRules(error) | PuzzleError::InText(error) => Failure::parse(source, &error),
        PuzzleError::OutOfBudget(spent) => spent.into(),
        PuzzleError::NotFound(_) | PuzzleError::WrongAnswer(_) => Failure::no_answer(error),
        PuzzleError::Refused(_) | PuzzleError::BadClue(_) | PuzzleError::TooManyClauses(_) => {
            Failure::input(error)
        }
    }
}

/// What stops work on a puzzle. [`Game::failure`] words it, since only that knows the rules' file.
#[derive(Debug)]
pub(crate) enum Setback {
    Puzzle(PuzzleError),
    Other(Failure),
}

impl From<PuzzleError> for Setback {
    fn from(error: PuzzleError) -> Self {
        Self::Puzzle(error)
    }
}

impl From<OutOfBudget> for Setback {
    fn from(spent: OutOfBudget) -> Self {
        Self::Puzzle(spent.into())
    }
}

impl From<Failure> for Setback {
    fn from(failure: Failure) -> Self {
        Self::Other(failure)
    }
}
