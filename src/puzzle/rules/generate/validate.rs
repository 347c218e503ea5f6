//! The checks before and after generating: whether a size can have puzzles, and whether a draft is one.

use crate::logic::expand::{Part, Value};
use crate::logic::schema::{Form, Store};
use crate::puzzle::rules::Rules;
use crate::puzzle::rules::ground::GroundCache;
use crate::puzzle::{Clues, Grade, Kind, Puzzle, PuzzleError, PuzzleResult, Rating, Size};
use crate::sat::Budget;

/// A draft is dropped if one query about it takes the solver more conflicts than this.
pub(super) const CONFLICTS_TO_JUDGE: u64 = 5_000;

impl Rules {
    /// Whether puzzles of a size pass the quick checks. Generating one may still fail.
    pub(in crate::puzzle::rules) fn can_make(&self, size: Size, budget: &Budget) -> bool {
        let cache = &mut GroundCache::default();
        self.possible_blank(size, budget).is_ok_and(|blank| {
            let plain = blank.with_regions(size.cells().map(|cell| cell.row));
            let opened = self.instantiate(&plain, cache, budget).map(drop);
            !matches!(opened, Err(PuzzleError::Refused(_)))
        })
    }

    /// The puzzle without a clue. Each row is a region, if the rules declare a map of them, and a
    /// number of the header that has no default is the first that some grid suits. Fails if no
    /// choice of clues could make a puzzle.
    pub(in crate::puzzle::rules) fn possible_blank(
        &self,
        size: Size,
        budget: &Budget,
    ) -> PuzzleResult<Clues> {
        let refused = |why: &str| {
            Err(PuzzleError::Refused(format!(
                "{} cannot be generated: {why}",
                self.title
            )))
        };
        let (mut blank, mut names) = (Clues::blank(size), Vec::new());
        let mut has_clues = self.program.uses_clues || self.program.uses_regions;
        for (input, store) in self.program.schema.stored() {
            has_clues |= store != Store::Param;
            match store {
                Store::Param => names.push(&input.name),
                Store::Cells => {}
                Store::Regions => blank = blank.with_regions(size.cells().map(|cell| cell.row)),
                Store::Other(_) if input.forms == [Form::Regions] => {
                    return refused(&format!(
                        "`{}` is a second map of regions, and only one can be drawn",
                        input.name
                    ));
                }
                Store::Other(_) => {
                    (blank.others).push(vec![None; input.places.count(size.height, size.width)])
                }
            }
        }
        if !has_clues {
            return refused(
                "its rules read no `clue`, `given` or `region`, so there is nothing to set",
            );
        } else if names.is_empty() {
            return self.check_common(&blank, budget).map(|()| blank);
        }
        let side = size.width.max(size.height) as i64;
        let mut last_error = None;
        for guess in [None, Some(side), Some(1), Some(2), Some(3)] {
            let mut stated = blank.clone();
            for name in &names {
                guess.inspect(|&value| stated.variant.state(name, value));
            }
            let part = if self.declares_by_size {
                Part::Common
            } else {
                Part::Unnamed
            };
            match (self.check_common(&stated, budget))
                .and_then(|()| Ok(self.expand(&stated, part, budget)?))
            {
                Ok(common) => {
                    for &(name, value) in &common.constants {
                        if let (name, Value::Int(value)) = (common.word(name), value)
                            && names.iter().any(|it| *it == name)
                        {
                            stated.variant.state(name, value);
                        }
                    }
                    return Ok(stated);
                }
                Err(error @ PuzzleError::Refused(_)) if guess.is_none() => return Err(error),
                Err(error) => last_error = Some(error),
            }
        }
        Err(last_error.expect("each guess failed"))
    }

    /// Fails if the rules that read no clue have no solution.
    fn check_common(&self, blank: &Clues, budget: &Budget) -> PuzzleResult<()> {
        if !self.declares_by_size {
            return Ok(());
        }
        let common = self.expand(blank, Part::Common, budget)?;
        let mut solver = common.lazy_cnf()?.solver_within(budget)?;
        let solve = |part: &Budget| solver.solve(&[], part).decided();
        match budget.within(CONFLICTS_TO_JUDGE, solve)?.0 {
            Some(None) => Err(PuzzleError::Refused(format!(
                "no grid of size {} keeps the rules, whatever its clues",
                blank.size
            ))),
            _ => Ok(()),
        }
    }

    /// Whether a draft has exactly one solution and this grade, and can be written.
    pub(super) fn is_puzzle(
        &self,
        clues: &Clues,
        grade: Grade,
        cache: &mut GroundCache,
        budget: &Budget,
    ) -> PuzzleResult<bool> {
        Ok(
            self.instantiate(clues, cache, budget)?.grade(budget)? == Rating::Graded(grade)
                && self.can_be_written(clues)
                && !self.needs_lemmas(clues, budget)?,
        )
    }

    /// Whether a draft has clues, and reads back as it is written.
    pub(super) fn can_be_written(&self, clues: &Clues) -> bool {
        let has_others = clues.others.iter().flatten().any(Option::is_some);
        let is_same = |read: &Clues| {
            (&read.cells, &read.regions, &read.others)
                == (&clues.cells, &clues.regions, &clues.others)
        };
        (clues.num_clues() > 0 || clues.regions.is_some() || has_others)
            && matches!(
                &self.read(&self.write(clues), Default::default())[..],
                [Ok(found)] if is_same(&found.clues)
            )
    }
}
