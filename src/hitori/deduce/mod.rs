//! Solving as a person would: one small step at a time, easiest first, each with its reason.
//!
//! No step assumes that the solution is unique, so each holds in every solution.
//!
//! ```
//! use tokensat::hitori::Board;
//! use tokensat::hitori::deduce::{Grade, Rating, Technique, explain};
//! use tokensat::sat::Budget;
//!
//! let digits = "11214 15543 14132 25335 42511".chars().filter(|&c| c != ' ');
//! let board = Board::new(5, 5, digits.map(|c| c.to_digit(10)).collect())?;
//! let explanation = explain(&board, &Budget::unlimited())?;
//! assert_eq!(explanation.rating(), Rating::Graded(Grade::Easy));
//! assert_eq!(explanation.steps()[0].technique(), Technique::Sandwich);
//! for step in explanation.steps() {
//!     println!("{}: {}", step.technique(), step.text());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arguments;
mod cases;
mod conflict;
mod deducer;
mod effort;
mod exits;
mod hint;
mod inquiry;
mod marking;
mod patterns;
mod prover;
mod step;
mod tables;
mod wording;

pub(crate) use deducer::Deducer;
pub(crate) use hint::hint;
pub use step::{Step, Technique};
pub(crate) use tables::PerCell;

use super::{Board, Shading, second_solution, solve};
use crate::puzzle;
pub use crate::puzzle::{Grade, Rating};
pub(crate) use crate::puzzle::{Mark, State};
use crate::sat::{Budget, OutOfBudget};
use wording::Wording;

pub(crate) type Verdict = puzzle::Verdict<Shading>;

/// The steps that settle every cell on which all of a puzzle's solutions agree. With several
/// solutions, a cell is left out if a bounded search cannot tell whether they do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(crate) steps: Vec<Step>,
    pub(crate) verdict: Verdict,
}

impl Explanation {
    /// The steps in order. A puzzle with no solution has none.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What [`grade`] says of the puzzle.
    pub fn rating(&self) -> Rating {
        self.verdict.rating()
    }
}

/// Explains a puzzle. One with a single solution is explained to its last cell.
///
/// # Errors
/// If the budget is spent first. A step is a supposition, a conflict of the solver, or a run of
/// simpler deductions.
pub fn explain(board: &Board, budget: &Budget) -> Result<Explanation, OutOfBudget> {
    explain_aloud(board, budget, &mut |_| ())
}

/// Like [`explain`], and passes each run of steps to `tell` before a search that may take a while.
pub(crate) fn explain_aloud(
    board: &Board,
    budget: &Budget,
    tell: &mut dyn FnMut(&[Step]),
) -> Result<Explanation, OutOfBudget> {
    let mut study = Study::begin(board, budget)?;
    study.tell = Some(tell);
    let verdict = study.verdict()?;
    if let Verdict::Unsolvable(_) = verdict {
        study.steps.clear();
    }
    let steps = study.steps;
    Ok(Explanation { steps, verdict })
}

/// Grades a puzzle by the hardest step of its explanation.
///
/// # Errors
/// As for [`explain`].
pub fn grade(board: &Board, budget: &Budget) -> Result<Rating, OutOfBudget> {
    let mut study = Study::begin(board, budget)?;
    Ok(match study.solutions()?.len() {
        0 => Rating::NoSolution,
        1 => Rating::Graded(study.finish()?),
        _ => Rating::SeveralSolutions,
    })
}

/// The verdict of [`explain`] without the steps, for a setter who is still typing.
pub(crate) fn assess(board: &Board, budget: &Budget) -> Result<Verdict, OutOfBudget> {
    Study::begin(board, budget)?.verdict()
}

type Listener<'a> = &'a mut dyn FnMut(&[Step]);

/// A puzzle, and the steps made on it so far.
struct Study<'a> {
    board: &'a Board,
    budget: &'a Budget,
    deducer: Deducer<'a>,
    steps: Vec<Step>,
    /// Whoever wants the steps in words, and how many they have had.
    tell: Option<Listener<'a>>,
    told: usize,
}

impl<'a> Study<'a> {
    /// Makes the direct steps, which finish most puzzles with no need of the solver.
    fn begin(board: &'a Board, budget: &'a Budget) -> Result<Self, OutOfBudget> {
        let mut study = Self {
            board,
            budget,
            deducer: Deducer::new(board),
            steps: Vec::new(),
            tell: None,
            told: 0,
        };
        study.deduce(Technique::Cut)?;
        Ok(study)
    }

    fn deduce(&mut self, hardest: Technique) -> Result<(), OutOfBudget> {
        while let Some(step) = self.deducer.advance(hardest, self.budget)? {
            self.steps.push(step);
        }
        Ok(())
    }

    /// Makes all the steps that are left on a puzzle that has a solution, and tells them.
    fn deduce_aloud(&mut self) -> Result<(), OutOfBudget> {
        loop {
            self.deduce(Technique::Cut)?;
            self.tell_latest()?;
            match self.deducer.advance(Technique::Cases, self.budget)? {
                Some(step) => self.steps.push(step),
                None => return Ok(()),
            }
        }
    }

    fn tell_latest(&mut self) -> Result<(), OutOfBudget> {
        let Some(tell) = &mut self.tell else {
            return Ok(());
        };
        for steps in self.steps[self.told..].chunks_mut(1024) {
            self.budget.check()?;
            (steps.iter_mut()).for_each(|step| Wording(self.board).describe(step));
            tell(steps);
        }
        self.told = self.steps.len();
        Ok(())
    }

    /// Up to two solutions. From here on the deducer can make suppositions.
    fn solutions(&mut self) -> Result<Vec<Shading>, OutOfBudget> {
        if self.deducer.is_finished() {
            let is_shaded = |cell| self.deducer.position.is_shaded(cell);
            return Ok(vec![Shading::from_fn(self.board.size(), is_shaded)]);
        }
        if self.deducer.clash.is_some() {
            return Ok(Vec::new());
        }
        let Some(first) = solve(self.board, self.budget)? else {
            return Ok(Vec::new());
        };
        let second = second_solution(self.board, &first, self.budget)?;
        self.deducer.aim_at(first.clone());
        Ok([first].into_iter().chain(second).collect())
    }

    /// Settles the rest of a puzzle that has one solution.
    fn finish(&mut self) -> Result<Grade, OutOfBudget> {
        self.deduce_aloud()?;
        let grades = self.steps.iter().map(|step| step.technique.grade());
        Ok(grades.max().unwrap_or(Grade::Easy))
    }

    fn verdict(&mut self) -> Result<Verdict, OutOfBudget> {
        let mut solutions = self.solutions()?.into_iter();
        Ok(match (solutions.next(), solutions.next()) {
            (Some(first), Some(second)) => {
                self.tell_latest()?;
                self.deducer.find_doubts(&second, self.budget)?;
                if self.tell.is_some() {
                    self.deduce_aloud()?;
                }
                let [in_doubt, undecided] = self.deducer.doubts();
                Verdict::Several {
                    solutions: [first, second],
                    in_doubt,
                    undecided,
                }
            }
            (Some(solution), None) => Verdict::Unique {
                solution,
                grade: self.finish()?,
            },
            (None, _) => {
                let found = conflict::find(self.board, &mut self.deducer, &self.steps, self.budget);
                Verdict::Unsolvable(found?)
            }
        })
    }
}

#[cfg(test)]
mod tests;
