//! New puzzles of a kind whose clues are cells of the answer: draw a solution, then drop clues for
//! as long as the grade allows.

use super::validate::CONFLICTS_TO_JUDGE;
use crate::puzzle::rules::Rules;
use crate::puzzle::rules::ground::GroundCache;
use crate::puzzle::rules::search::{Query, Search};
use crate::puzzle::{
    Answer, Clues, Grade, Mark, Playable, PuzzleError, PuzzleResult, Rulebook, Size,
};
use crate::sat::{Budget, Random};

/// The search gives up after trying to blank this many cells, over all drafts.
const CELLS_TRIED: usize = 40_000;
/// A random value is skipped if finding a solution with it takes more conflicts than this.
const CONFLICTS_TO_FIT: u64 = 50;

impl Rules {
    /// `None` if under these rules a clue is not simply the value of its cell.
    pub(super) fn by_dropping_givens(
        &self,
        size: Size,
        grade: Grade,
        seed: u64,
        budget: &Budget,
    ) -> PuzzleResult<Option<Clues>> {
        let (legend, cache, mut random) = (
            self.legend(),
            &mut GroundCache::default(),
            Random::new(seed),
        );
        let uniform = Answer::new(size, vec![legend.first_value.unwrap_or(0); size.area()]);
        if !legend.words.is_empty() || self.all_given(&uniform, cache, budget)?.is_none() {
            return Ok(None);
        }
        for _ in 0..(CELLS_TRIED / size.area().max(1)).max(3) {
            let drawn = self.random_solution(size, cache, &mut random, budget);
            let Some(solution) = unless_refused(drawn)?.flatten() else {
                return Ok(None);
            };
            let Some(mut clues) = self.all_given(&solution, cache, budget)? else {
                return Ok(None);
            };
            if !self
                .instantiate(&clues, cache, budget)?
                .is_solved_by(&solution, budget)?
            {
                return Ok(None);
            }
            let mut order: Vec<_> = (0..size.area()).collect();
            random.shuffle(&mut order);
            for at in order {
                budget.check()?;
                let dropped = clues.cells[at].take();
                let is_fair = self
                    .instantiate(&clues, cache, budget)
                    .and_then(|mut puzzle| {
                        Ok(match grade {
                            Grade::Expert => (puzzle
                                .two_solutions(&budget.with_steps(CONFLICTS_TO_JUDGE)))
                            .is_ok_and(|solutions| solutions.len() == 1),
                            _ => (puzzle.left_open(grade, &solution, budget)?)
                                .is_some_and(|open| open.is_empty()),
                        })
                    });
                if unless_refused(is_fair)? != Some(true) || clues.num_clues() == 0 {
                    clues.cells[at] = dropped;
                }
            }
            if self.is_puzzle(&clues, grade, cache, budget)? {
                return Ok(Some(clues));
            }
        }
        Err(PuzzleError::NotFound(format!(
            "a long search found no {grade} puzzle of size {size}: try a larger size or another grade"
        )))
    }

    /// A random solution of the blank grid. `None` if it has none, or if the rules need regions.
    pub(in crate::puzzle::rules) fn random_solution(
        &self,
        size: Size,
        cache: &mut GroundCache,
        random: &mut Random,
        budget: &Budget,
    ) -> PuzzleResult<Option<Answer>> {
        if self.program.uses_regions {
            return Ok(None);
        }
        let blank = Clues::blank(size);
        let mut puzzle = self.instantiate(&blank, cache, budget)?;
        let (atoms, mut search) = (puzzle.ground.atoms, Search::default());
        let mut solve = |assumed: &[_], budget: &Budget| {
            search.solve(
                &mut puzzle.ground,
                Query {
                    assumed,
                    preferred: &[],
                },
                budget,
            )
        };
        let Some(mut solution) = solve(&[], budget)? else {
            return Ok(None);
        };
        let (first, last) = atoms.values().range().into_inner();
        let mut cells: Vec<_> = size.cells().collect();
        random.shuffle(&mut cells);
        let mut chosen = Vec::new();
        for cell in cells {
            budget.check()?;
            let value = first + random.below((last - first) as usize + 1) as u32;
            chosen.extend(atoms.lit(Mark::of(atoms.values(), cell, value)));
            if solution.value(cell) != value {
                match solve(&chosen, &budget.with_steps(CONFLICTS_TO_FIT)) {
                    Ok(Some(other)) => solution = other,
                    _ => drop(chosen.pop()),
                }
            }
        }
        Ok(Some(solution))
    }

    /// The puzzle with a clue in every cell, if under these rules a clue states its cell's value.
    pub(in crate::puzzle::rules) fn all_given(
        &self,
        solution: &Answer,
        cache: &mut GroundCache,
        budget: &Budget,
    ) -> PuzzleResult<Option<Clues>> {
        let values = || solution.values.iter().copied().map(Some);
        let clues = Clues::of_numbers(solution.size, values());
        let givens = self
            .instantiate(&clues, cache, budget)
            .map(|mut it| it.givens());
        let givens = unless_refused(givens)?.unwrap_or_default();
        let stated = givens.iter().map(|given| given.state.value());
        Ok(stated.eq(values()).then_some(clues))
    }
}

/// Rules may refuse clues that the generator made up, which is no fault of the user's.
fn unless_refused<T>(attempt: PuzzleResult<T>) -> PuzzleResult<Option<T>> {
    match attempt {
        Err(spent @ PuzzleError::OutOfBudget(_)) => Err(spent),
        other => Ok(other.ok()),
    }
}
