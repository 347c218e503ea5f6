//! A local search for a puzzle whose inputs are declared. It starts from an answer, and measures
//! the clues on it.
//!
//! 1. Draw a layout and an answer, and put in every clue that fits.
//! 2. Make the draft *fair*: steps up to the wanted grade solve it. To that end, change the answer
//!    or the layout near a cell that the steps leave open, and measure again.
//! 3. Drop the hints that are not needed, which makes it as hard as it may be. Where no clue may be
//!    dropped, stage 2 also sees to it that the wanted grade's steps have work to do.

use super::moves::Shape;
use super::palette::Role;
use super::progress::Reached;
use super::workshop::{About, Draft, Workshop};
use crate::puzzle::rules::instance::PuzzleInstance;
use crate::puzzle::{Answer, Cell, Clues, Grade, Puzzle, PuzzleResult, Rating};
use crate::sat::{Budget, Var};

/// A search has stalled after this many changes per cell without progress.
const CHANGES_FOR_A_CELL: usize = 4;
/// One more anchor or region must settle about this many cells, or half as many after so many
/// changes without progress.
const PRICE_OF_PIECE: f64 = 1.5;
const HALF_PRICE: f64 = 30.0;
/// What it is worth that only the wanted grade's steps settle a cell, and for how many cells.
const WORTH_OF_LEAD: f64 = 0.5;
const LONGEST_LEAD: f64 = 10.0;
/// A change is not judged further if it leaves a lower grade so many more cells in doubt.
const SETBACK: f64 = 0.5;
/// The chance that a change is kept which leaves one more cell in doubt.
const LENIENCE: f64 = 0.02;
/// The chance that a draft with several solutions is looked at, on leaving one that is too easy.
const DARING: f64 = 0.25;
/// A draft that is too easy is judged again after at most this many changes.
const LONGEST_STRIDE: usize = 4;
/// How often a fair draft is thinned before it is dropped.
const THINNINGS: usize = 8;

/// What steps up to some grade leave open.
#[derive(Default)]
struct Open {
    cells: Vec<Cell>,
    /// The atoms that have no value, in units of as many as a cell has.
    doubt: f64,
    /// How much more doubt the next lower grade leaves, where that matters.
    lead: Option<f64>,
}

struct Composer<'w, 'a> {
    shop: &'w mut Workshop<'a>,
    grade: Grade,
    /// The grade that must not suffice, if no clue can be dropped to bring that about.
    too_low: Option<Grade>,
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

/// For an expert, nothing is open if there is no other solution. `None` if there is none at all.
fn left_open(
    puzzle: &mut PuzzleInstance,
    most: Grade,
    answer: &Answer,
    budget: &Budget,
) -> PuzzleResult<Option<Open>> {
    let Some(cells) = puzzle.left_open(most.min(Grade::Hard), answer, budget)? else {
        return Ok(None);
    };
    let (atoms, propagator) = (puzzle.ground.atoms, &puzzle.ground.propagator);
    let is_open = |&at: &usize| propagator.is_unassigned(Var::from_index(at).positive());
    let open = (0..atoms.len()).filter(is_open).count();
    let doubt = (open * answer.size.area()) as f64 / atoms.len().max(1) as f64;
    let is_fair = cells.is_empty()
        || most == Grade::Expert && puzzle.two_solutions(budget)? == [answer.clone()];
    Ok(Some(match is_fair {
        true => Open::default(),
        false => Open {
            cells,
            doubt,
            lead: None,
        },
    }))
}

impl<'w, 'a> Composer<'w, 'a> {
    fn new(shop: &'w mut Workshop<'a>, grade: Grade, first: &Draft) -> Self {
        let is_complete = shop.stocks.iter().all(|it| shop.weaker(it).is_none());
        Self {
            grade,
            too_low: (Grade::ALL.into_iter()).rfind(|&it| it < grade && is_complete),
            shape: shop.shape(first),
            shop,
        }
    }

    /// `None` if the search stalls.
    fn puzzle(&mut self, first: Draft) -> PuzzleResult<Option<Clues>> {
        let Some(mut draft) = self.made_fair(first)? else {
            return Ok(None);
        };
        if self.too_low.is_some() {
            return Ok(Some(draft.clues));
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

    /// `None` also if the grade that is too low leaves more doubt than `most`.
    fn open(&mut self, draft: &Draft, most: f64) -> PuzzleResult<Option<Open>> {
        let (grade, too_low, answer) = (self.grade, self.too_low, &draft.answer);
        self.shop
            .ask(About::Puzzle, &draft.clues, |puzzle, _, budget| {
                let Some(lower) = left_open(puzzle, too_low.unwrap_or(grade), answer, budget)?
                else {
                    return Ok(None);
                };
                if too_low.is_none() || lower.cells.is_empty() {
                    return Ok(Some(Open {
                        lead: too_low.map(|_| 0.0),
                        ..lower
                    }));
                } else if lower.doubt > most {
                    return Ok(None);
                }
                let open = left_open(puzzle, grade, answer, budget)?;
                Ok(open.map(|open| Open {
                    lead: Some((lower.doubt - open.doubt).max(0.0)),
                    ..open
                }))
            })
    }

    fn is_fair(&mut self, clues: &Clues, answer: &Answer, most: Grade) -> PuzzleResult<bool> {
        let open = self.shop.ask(About::Puzzle, clues, |it, _, budget| {
            left_open(it, most, answer, budget)
        })?;
        Ok(open.is_some_and(|it| it.cells.is_empty()))
    }

    /// Pieces get cheaper with each change that was `tried` in vain.
    fn cost(&self, draft: &Draft, open: &Open, tried: usize) -> f64 {
        let price = PRICE_OF_PIECE / (1.0 + tried as f64 / HALF_PRICE);
        open.doubt + price * self.shop.pieces(&draft.layout) as f64
            - WORTH_OF_LEAD * open.lead.unwrap_or(0.0).min(LONGEST_LEAD)
    }

    /// If a grade is too low, the result has been seen to have the wanted one.
    fn made_fair(&mut self, mut draft: Draft) -> PuzzleResult<Option<Draft>> {
        let Some(mut open) = self.open(&draft, f64::MAX)? else {
            return Ok(None);
        };
        self.shop.progress.reach(Reached::Solvable);
        let (mut tried, mut least_doubt, mut stride) = (0, open.doubt, 1);
        while tried < CHANGES_FOR_A_CELL * self.shop.size.area() {
            tried += 1;
            let Some(&focus) = self.shop.random().choose(&open.cells) else {
                if open.lead.is_none() || open.lead > Some(0.0) && self.is_done(&draft.clues)? {
                    return Ok(Some(draft));
                }
                open.lead = Some(0.0);
                match self.wandered(&draft, stride)? {
                    Some(next) => ((draft, open), stride) = (next, LONGEST_STRIDE.min(2 * stride)),
                    None => stride = stride.div_ceil(3),
                }
                continue;
            };
            let Some(next) = self.shop.changed(&draft, focus, &self.shape)? else {
                continue;
            };
            let Some(left) = self.open(&next, open.doubt + open.lead.unwrap_or(0.0) + SETBACK)?
            else {
                continue;
            };
            let loss = self.cost(&next, &left, tried) - self.cost(&draft, &open, tried);
            let keeps_lead = left.lead != Some(0.0) || open.lead == Some(0.0);
            // A worse draft is accepted now and then, to escape a local minimum.
            if keeps_lead
                && (left.cells.is_empty()
                    || loss <= 0.0
                    || self.shop.random().chance(LENIENCE / loss.max(0.2)))
            {
                (draft, open) = (next, left);
            }
            if open.doubt < least_doubt {
                (tried, least_doubt) = (0, open.doubt);
            }
        }
        Ok(None)
    }

    /// Leaves a draft that is too easy by so many changes, none of which adds a piece. The result is
    /// still fair, or the wanted grade's steps have a lead in it.
    fn wandered(&mut self, draft: &Draft, stride: usize) -> PuzzleResult<Option<(Draft, Open)>> {
        let mut moved = draft.clone();
        for _ in 0..stride {
            let focus = self.shop.changes.any_cell();
            let next = self.shop.changed(&moved, focus, &self.shape)?;
            let is_plainer =
                |next: &Draft| self.shop.pieces(&next.layout) <= self.shop.pieces(&moved.layout);
            moved = next.filter(is_plainer).unwrap_or(moved);
        }
        if moved.clues == draft.clues {
            return Ok(Some((
                moved,
                Open {
                    lead: Some(0.0),
                    ..Open::default()
                },
            )));
        }
        let is_unique = |it: &mut PuzzleInstance, _: &mut _, budget: &Budget| {
            Ok(Some(it.two_solutions(budget)?.len() == 1))
        };
        if !self.shop.random().chance(DARING)
            && self.shop.ask(About::Puzzle, &moved.clues, is_unique)? != Some(true)
        {
            return Ok(None);
        }
        let open = self
            .open(&moved, f64::MAX)?
            .filter(|it| it.cells.is_empty() || it.lead > Some(0.0));
        Ok(open.map(|open| (moved, open)))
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
        Ok(grade == self.grade && shop.rules.can_be_written(clues))
    }
}
