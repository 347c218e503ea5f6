//! The rules that someone's work is held to.

use super::auditable::Auditable;
use super::trial::{Order, Trial};
use crate::puzzle::{Answer, Clues, Memory, Puzzle, PuzzleResult, Values, Violation};
use crate::sat::Budget;

/// A kind's rules, less those that a course leaves out.
#[derive(Clone, Copy)]
pub(crate) struct Syllabus<'a> {
    pub(crate) kind: &'a dyn Auditable,
    pub(crate) without: &'a [usize],
}

impl Syllabus<'_> {
    pub(crate) fn with<T>(
        self,
        clues: &Clues,
        work: impl FnOnce(&mut dyn Puzzle) -> PuzzleResult<T>,
    ) -> PuzzleResult<T> {
        let memory = &mut Memory::default();
        work(&mut *self.kind.open(clues, memory, &Budget::unlimited())?)
    }

    pub(crate) fn solve(
        self,
        puzzle: &mut dyn Puzzle,
        clues: &Clues,
        budget: &Budget,
    ) -> PuzzleResult<Option<Answer>> {
        if self.without.is_empty() {
            return puzzle.next_solution(budget);
        }
        let model = self
            .kind
            .stated(clues, self.without, budget)?
            .model(&[], budget)?;
        Ok(model.and_then(|model| puzzle.layers().decode(&model).ok()))
    }

    pub(super) fn check(
        self,
        puzzle: &mut dyn Puzzle,
        answer: &Answer,
    ) -> PuzzleResult<Vec<Violation>> {
        let mut violations = puzzle.check(answer)?;
        violations.retain(|it| !self.without.contains(&it.rule));
        Ok(violations)
    }

    /// One of a teacher's own puzzles.
    pub(crate) fn trial(self, name: String, clues: Clues, budget: &Budget) -> PuzzleResult<Trial> {
        let (solution, is_proof) = self.with(&clues, |puzzle| {
            let solution = self.solve(puzzle, &clues, budget)?;
            let is_open = puzzle.givens().len() < clues.size.area();
            let is_marked = |it: &Answer| puzzle.values() != Values::Shading || !it.is_blank();
            let is_proof =
                is_open && clues.size.area() > 1 && solution.as_ref().is_some_and(is_marked);
            Ok((solution, is_proof))
        })?;
        Ok(Trial {
            name,
            clues,
            solution,
            exposes: None,
            is_proof,
            is_control: false,
            is_scored: true,
        })
    }

    /// The kind's test puzzles, and notes on what they leave untested. One that is unsolvable only
    /// by a rule that does not count is dropped, so that a program may keep that rule or not.
    pub(crate) fn trials(
        self,
        order: Order,
        budget: &Budget,
    ) -> PuzzleResult<(Vec<Trial>, Vec<String>)> {
        let (drafts, notes) = self.kind.test_puzzles(
            Order {
                without: self.without,
                ..order
            },
            budget,
        )?;
        let mut trials = Vec::new();
        for (number, draft) in (1..).zip(drafts) {
            let mut trial = self.trial(
                format!("{number:02}-{}.txt", draft.name),
                draft.clues,
                budget,
            )?;
            trial.exposes = Some(draft.exposes);
            if trial.solution.is_some() == draft.solvable {
                trials.push(trial);
            }
        }
        Ok((trials, notes))
    }
}
