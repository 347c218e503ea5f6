//! Puzzles for audits, under rules with declared inputs. Each search is short, and finding nothing
//! is no error.

use super::workshop::Workshop;
use crate::logic::schema::Store;
use crate::puzzle::rules::Rules;
use crate::puzzle::{Clue, Clues, Grade, PuzzleResult, Size};
use crate::sat::{Budget, Random};

/// How many drafts are offered for a rule that is left out.
const DRAFTS: usize = 40;

impl Rules {
    fn in_a_hurry<T>(
        &self,
        size: Size,
        seed: u64,
        budget: &Budget,
        work: impl FnOnce(&mut Workshop, &Clues) -> PuzzleResult<Option<T>>,
    ) -> PuzzleResult<Option<T>> {
        let mut shop = Workshop::new(self, size, Grade::Easy, Random::new(seed), budget);
        shop.progress.hurry();
        let found = (self.possible_blank(size, budget)).and_then(|blank| work(&mut shop, &blank));
        budget.check()?;
        Ok(found.ok().flatten())
    }

    /// An easy puzzle, or failing that one with a solution.
    pub(in crate::puzzle::rules) fn example(
        &self,
        size: Size,
        seed: u64,
        budget: &Budget,
    ) -> PuzzleResult<Option<Clues>> {
        match self.in_a_hurry(size, seed, budget, |shop, blank| {
            shop.puzzle(blank, Grade::Easy)
        })? {
            None => self.draft_that(size, seed, budget, &mut |_| true),
            easy => Ok(easy),
        }
    }

    /// A puzzle that passes a test, with all the clues that fit a random answer.
    pub(in crate::puzzle::rules) fn draft_that(
        &self,
        size: Size,
        seed: u64,
        budget: &Budget,
        passes: &mut dyn FnMut(&Clues) -> bool,
    ) -> PuzzleResult<Option<Clues>> {
        self.in_a_hurry(size, seed, budget, |shop, blank| {
            let mut recipes = shop.recipes(blank, Grade::Easy)?;
            for _ in 0..DRAFTS {
                if let Some(draft) = shop.first_draft(blank, &mut recipes)?
                    && self.can_be_written(&draft.clues)
                    && passes(&draft.clues)
                {
                    return Ok(Some(draft.clues));
                }
            }
            Ok(None)
        })
    }

    /// The puzzle with one clue moved, copied, dropped or off by one, if it can still be written.
    pub(in crate::puzzle::rules) fn with_clue_changed(
        &self,
        clues: &Clues,
        random: &mut Random,
    ) -> Option<Clues> {
        let mut next = clues.clone();
        let stores = Vec::from_iter(self.program.schema.stored().map(|it| it.1));
        let own = match random.choose(&stores)? {
            Store::Cells => &mut next.cells,
            Store::Other(at) => &mut next.others[*at],
            Store::Param | Store::Regions => return None,
        };
        let given = Vec::from_iter((0..own.len()).filter(|&at| own[at].is_some()));
        let (&at, other) = (random.choose(&given)?, random.below(own.len()));
        match (random.below(5), &mut own[at]) {
            (0, Some(Clue::Number(number))) => *number = number.checked_add(1)?,
            (1, Some(Clue::Number(number))) => *number = number.checked_sub(1)?,
            (2, clue) => *clue = None,
            (3, _) => own[other] = own[at].clone(),
            _ => own.swap(at, other),
        }
        (next != *clues && self.can_be_written(&next)).then_some(next)
    }
}
