//! A local search for a puzzle whose inputs are declared. It starts from an answer, and measures
//! the clues on it.
//!
//! 1. Draw a layout and an answer, and put in every clue that fits.
//! 2. Make the draft *fair*: steps up to the wanted grade solve it. To that end, change the answer
//!    or the layout near a cell that the steps leave open, and measure again.
//! 3. Drop the hints that are not needed, which makes it as hard as it may be. Where no clue may be
//!    dropped, climb through fair drafts to a harder one instead.

use super::judge::{Standing, standing};
use super::moves::Shape;
use super::palette::Role;
use super::progress::Reached;
use super::workshop::{About, Draft, Workshop};
use crate::puzzle::{Answer, Cell, Clues, Grade, Puzzle, PuzzleResult, Rating};

/// A search has stalled after this many changes per cell without progress.
const CHANGES_FOR_A_CELL: usize = 4;
/// One more anchor or region must settle about this many cells, or half as many after so many
/// changes without progress.
const PRICE_OF_PIECE: f64 = 1.5;
const HALF_PRICE: f64 = 30.0;
/// The temperature, in cells of doubt, and how it rises with each change without progress.
const HEAT: f64 = 0.1;
const WARMING: f64 = 0.01;
/// A climb may go on from a draft with this share of the hardness of the last.
const HARDNESS_KEPT: f64 = 0.98;
/// How often a fair draft is thinned before it is dropped.
const THINNINGS: usize = 8;

struct Composer<'w, 'a> {
    shop: &'w mut Workshop<'a>,
    grade: Grade,
    shape: Shape,
}

impl Workshop<'_> {
    /// `None` if the puzzle is better left to `setter`, which can do without a first draft, and
    /// finds regions that are themselves the clues.
    pub(super) fn puzzle(&mut self, blank: &Clues, grade: Grade) -> PuzzleResult<Option<Clues>> {
        let mut recipes = self.recipes(blank, grade)?;
        let mut may_pass = self.rules.suits_setter();
        loop {
            let Some(first) = self.first_draft(blank, &mut recipes)? else {
                if may_pass {
                    return Ok(None);
                }
                continue;
            };
            let has_labels = self.in_cells().is_some_and(|it| it.role == Role::Labels);
            if std::mem::take(&mut may_pass) && blank.regions.is_some() && !has_labels {
                return Ok(None);
            } else if let Some(clues) = Composer::new(self, grade, &first).puzzle(first)? {
                return Ok(Some(clues));
            }
        }
    }
}

impl<'w, 'a> Composer<'w, 'a> {
    fn new(shop: &'w mut Workshop<'a>, grade: Grade, first: &Draft) -> Self {
        Self {
            grade,
            shape: shop.shape(first),
            shop,
        }
    }

    /// `None` if the search stalls.
    fn puzzle(&mut self, first: Draft) -> PuzzleResult<Option<Clues>> {
        let is_complete = (self.shop.stocks.iter()).all(|it| self.shop.weaker(it).is_none());
        let grades = match is_complete {
            true => self.ladder(),
            false => vec![self.grade],
        };
        let Some(mut draft) = self.made_fair(first, &grades)? else {
            return Ok(None);
        };
        if is_complete {
            return self.made_hard_enough(draft);
        }
        for _ in 0..THINNINGS {
            let clues = self.thinned(&draft)?;
            if self.is_done(&clues)? {
                return Ok(Some(clues));
            }
            for _ in 0..self.shop.size.area() / 8 {
                let focus = self.shop.changes.any_cell();
                if let Some(next) = self.shop.changed(&draft, focus, &self.shape)?
                    && self.is_fair(&next.clues, &next.answer, self.grade)?
                {
                    draft = next;
                }
            }
        }
        Ok(None)
    }

    /// The grades up to the wanted one.
    fn ladder(&self) -> Vec<Grade> {
        Vec::from_iter(Grade::ALL.into_iter().filter(|&it| it <= self.grade))
    }

    fn standing(
        &mut self,
        clues: &Clues,
        answer: &Answer,
        grades: &[Grade],
        most: f64,
    ) -> PuzzleResult<Option<Standing>> {
        self.shop.ask(About::Puzzle, clues, |it, random, budget| {
            standing(it, answer, (grades, most), random, budget)
        })
    }

    fn is_fair(&mut self, clues: &Clues, answer: &Answer, most: Grade) -> PuzzleResult<bool> {
        let grades = [Grade::Easy, most];
        let standing = self.standing(clues, answer, &grades, f64::MAX)?;
        Ok(standing.is_some_and(|it| it.grade.is_some()))
    }

    /// Changes a draft until one of some grades solves it. The doubt that the first leaves guides
    /// the search.
    fn made_fair(&mut self, mut draft: Draft, grades: &[Grade]) -> PuzzleResult<Option<Draft>> {
        let Some(mut now) = self.standing(&draft.clues, &draft.answer, grades, f64::MAX)? else {
            return Ok(None);
        };
        self.shop.progress.reach(Reached::Solvable);
        let (mut tried, mut least_doubt) = (0, now.doubt);
        while now.grade.is_none() {
            tried += 1;
            if tried > CHANGES_FOR_A_CELL * self.shop.size.area() {
                return Ok(None);
            }
            let focus = self.focus(&now);
            let Some(next) = self.shop.changed(&draft, focus, &self.shape)? else {
                continue;
            };
            // Pieces get cheaper with each change that was tried in vain.
            let price = PRICE_OF_PIECE / (1.0 + tried as f64 / HALF_PRICE);
            let [had, has] = [&draft, &next].map(|it| self.shop.pieces(&it.layout) as f64);
            // A worse draft is accepted now and then, to escape a local minimum.
            let heat = HEAT + WARMING * tried as f64;
            let lenience = -heat * libm::log(1.0 - self.shop.random().unit());
            let most = now.doubt + price * (had - has) + lenience;
            if let Some(then) = self.standing(&next.clues, &next.answer, grades, most)?
                && (then.grade.is_some() || then.doubt <= most)
            {
                (draft, now) = (next, then);
            }
            if now.doubt < least_doubt {
                (tried, least_doubt) = (0, now.doubt);
            }
        }
        Ok(Some(draft))
    }

    fn focus(&mut self, standing: &Standing) -> Cell {
        let chosen = self.shop.random().choose(&standing.cells).copied();
        chosen.unwrap_or_else(|| self.shop.changes.any_cell())
    }

    /// Climbs through fair drafts, to harder and harder ones, until one has the wanted grade.
    fn made_hard_enough(&mut self, mut draft: Draft) -> PuzzleResult<Option<Clues>> {
        let grades = self.ladder();
        let Some(mut now) = self.standing(&draft.clues, &draft.answer, &grades, f64::MAX)? else {
            return Ok(None);
        };
        let (mut tried, mut best) = (0, (now.grade, now.hardness));
        if now.grade == Some(self.grade) && self.is_done(&draft.clues)? {
            return Ok(Some(draft.clues));
        }
        while tried < CHANGES_FOR_A_CELL * self.shop.size.area() {
            tried += 1;
            let focus = self.focus(&now);
            let Some(next) = self.shop.changed(&draft, focus, &self.shape)? else {
                continue;
            };
            let Some(then) = self.standing(&next.clues, &next.answer, &grades, f64::MAX)? else {
                continue;
            };
            if then.grade == Some(self.grade) {
                if self.is_done(&next.clues)? {
                    return Ok(Some(next.clues));
                }
            } else if (then.grade, then.hardness) >= (now.grade, now.hardness * HARDNESS_KEPT) {
                (draft, now) = (next, then);
                if (now.grade, now.hardness) > best {
                    (tried, best) = (0, (now.grade, now.hardness));
                }
            }
        }
        if let Some(grade) = now.grade {
            self.shop.progress.reach(Reached::Unique(grade));
        }
        Ok(None)
    }

    /// Drops each hint without which the puzzle is still fair, and turns an anchor's number into a
    /// word. Those in the grid go first.
    fn thinned(&mut self, draft: &Draft) -> PuzzleResult<Clues> {
        let (mut clues, mut order) = (draft.clues.clone(), Vec::new());
        for (at, stock) in self.shop.stocks.iter().enumerate() {
            let Some(weaker) = self.shop.weaker(stock) else {
                continue;
            };
            let places = (0..stock.of(&clues).len()).filter(|&it| stock.of(&clues)[it].is_some());
            order.extend(places.map(|place| (at, place, weaker.clone())));
        }
        self.shop.random().shuffle(&mut order);
        order.sort_by_key(|it| std::cmp::Reverse(self.shop.stocks[it.0].of(&clues).len()));
        // What easy steps can do without is found at a fraction of the cost.
        let has_quick_pass =
            self.grade > Grade::Easy && self.is_fair(&clues, &draft.answer, Grade::Easy)?;
        for most in has_quick_pass
            .then_some(Grade::Easy)
            .into_iter()
            .chain([self.grade])
        {
            for (at, place, weaker) in &order {
                let mut fewer = clues.clone();
                self.shop.stocks[*at].of_mut(&mut fewer)[*place].clone_from(weaker);
                if fewer != clues
                    && self.shop.suits(&fewer, &draft.answer)?
                    && self.is_fair(&fewer, &draft.answer, most)?
                {
                    clues = fewer;
                }
            }
        }
        Ok(clues)
    }

    fn is_done(&mut self, clues: &Clues) -> PuzzleResult<bool> {
        let shop = &mut *self.shop;
        let rating = shop.ask(About::Puzzle, clues, |it, _, budget| {
            it.grade(budget).map(Some)
        })?;
        let Some(Rating::Graded(grade)) = rating else {
            return Ok(false);
        };
        shop.progress.reach(Reached::Unique(grade));
        Ok(grade == self.grade
            && shop.rules.can_be_written(clues)
            && !shop.rules.needs_lemmas(clues, shop.budget)?)
    }
}
