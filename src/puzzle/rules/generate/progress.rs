//! How far a search for a puzzle has come, and what it has cost. Effort is counted in steps of
//! expansion, never in time, so a seed always gives the same puzzle.

use super::validate::CONFLICTS_TO_JUDGE;
use crate::puzzle::rules::instance::PuzzleInstance;
use crate::puzzle::{Grade, PuzzleError, PuzzleResult, Size};
use crate::sat::Budget;

/// The effort after which the search gives up, and the effort charged for a conflict and for a
/// query.
const EFFORT: u64 = 1_500_000_000;
const EFFORT_OF_CONFLICT: u64 = 1_000;
const EFFORT_OF_QUERY: u64 = 5_000;

pub(super) struct Progress {
    size: Size,
    grade: Grade,
    effort: u64,
    most_effort: u64,
    /// The furthest stage that any draft has reached, for the message if the search fails.
    best: Reached,
    /// The first error with which the rules refused a draft, to report if they refuse them all.
    refusal: Option<PuzzleError>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reached {
    Nothing,
    Unsolvable,
    Solvable,
    Unique(Grade),
}

impl Progress {
    pub(super) fn new(size: Size, grade: Grade) -> Self {
        Self {
            size,
            grade,
            effort: 0,
            most_effort: EFFORT,
            best: Reached::Nothing,
            refusal: None,
        }
    }

    /// Makes it give up sooner, for a caller that has other things to try.
    pub(super) fn hurry(&mut self) {
        self.most_effort = EFFORT / 50;
    }

    pub(super) fn reach(&mut self, stage: Reached) {
        self.best = self.best.max(stage);
    }

    /// Charges a query and its steps. It fails once the effort is spent, which is how a search ends.
    pub(super) fn spend(&mut self, steps: usize) -> PuzzleResult<()> {
        if self.effort > self.most_effort {
            return Err(self.failure());
        }
        self.effort += EFFORT_OF_QUERY + (10 * self.size.area() + steps) as u64;
        Ok(())
    }

    /// Runs a query on a puzzle. `None` if the rules refused it, or the query takes too many
    /// conflicts.
    pub(super) fn ask<T>(
        &mut self,
        puzzle: PuzzleResult<PuzzleInstance>,
        budget: &Budget,
        query: impl FnOnce(&mut PuzzleInstance, &Budget) -> PuzzleResult<Option<T>>,
    ) -> PuzzleResult<Option<T>> {
        self.spend(0)?;
        let (answer, conflicts) = budget.within(CONFLICTS_TO_JUDGE, |part| {
            Ok(puzzle.and_then(|mut puzzle| {
                self.reach(Reached::Unsolvable);
                let answer = query(&mut puzzle, part);
                self.effort += puzzle.effort();
                answer
            }))
        })?;
        self.effort += EFFORT_OF_CONFLICT * conflicts;
        budget.check()?;
        Ok(match answer {
            Some(Ok(answer)) => answer,
            Some(Err(error)) if self.best == Reached::Nothing => {
                self.refusal.get_or_insert(error);
                None
            }
            _ => None,
        })
    }

    /// Fails if the rules have refused every draft so far.
    pub(super) fn check_accepted(&mut self) -> PuzzleResult<()> {
        match (self.best, self.refusal.take()) {
            (Reached::Nothing, Some(refusal)) => Err(refusal),
            _ => Ok(()),
        }
    }

    fn failure(&self) -> PuzzleError {
        let (size, grade) = (self.size, self.grade);
        PuzzleError::NotFound(match self.best {
            Reached::Unique(found) if found != grade => format!(
                "a long search found no {grade} puzzle of size {size}, though it found one that is {found}: try that grade or another size"
            ),
            Reached::Solvable | Reached::Unique(_) => format!(
                "a long search found no {grade} puzzle of size {size} with just one solution: try another size, grade or seed"
            ),
            _ => format!(
                "a long search found no clues of size {size} that have a solution, though there may be some: try another size or seed"
            ),
        })
    }
}
