//! What the stages of composing a puzzle share: the rules, what their inputs can hold, and the
//! effort that has been spent.

use super::changes::Changes;
use super::palette::{Role, Stock, is_wanted};
use super::progress::Progress;
use crate::logic::schema::{Form, Places, Store};
use crate::puzzle::rules::Rules;
use crate::puzzle::rules::ground::GroundCache;
use crate::puzzle::rules::instance::PuzzleInstance;
use crate::puzzle::{Answer, Clue, Clues, Grade, PuzzleResult, Rulebook, Size};
use crate::sat::{Budget, Random};

pub(super) struct Workshop<'a> {
    pub(super) rules: &'a Rules,
    /// The same rules with their `generate` lines, for plans.
    pub(super) for_plans: Rules,
    pub(super) size: Size,
    pub(super) budget: &'a Budget,
    pub(super) stocks: Vec<Stock<'a>>,
    /// The clue that gives a cell a value to find, where `grid: … on …` depends on the clues.
    pub(super) opener: Option<Clue>,
    pub(super) changes: Changes,
    pub(super) progress: Progress,
    /// Decides which template is tried first at each place, so that this stays the same from one
    /// draft to the next.
    pub(super) salt: u64,
    pub(super) cache: GroundCache,
}

/// A puzzle with all the clues that fit one of its solutions.
#[derive(Clone)]
pub(super) struct Draft {
    /// The plan of what the answer is built around: regions, anchors and openers.
    pub(super) layout: Clues,
    pub(super) answer: Answer,
    pub(super) clues: Clues,
}

/// Which rules a query is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum About {
    Puzzle,
    /// Any value will do for what is wanted, and the `generate` lines hold too.
    Plan,
}

impl<'a> Workshop<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        size: Size,
        grade: Grade,
        random: Random,
        budget: &'a Budget,
    ) -> Self {
        let inputs = rules.program.schema.stored().enumerate();
        let stocks = inputs
            .filter(|(_, (input, store))| *store != Store::Param && input.forms != [Form::Regions])
            .map(|(number, (input, store))| Stock::new(input, number, store));
        Self {
            rules,
            for_plans: rules.for_plans(),
            size,
            budget,
            stocks: stocks.collect(),
            opener: None,
            changes: Changes::new(size, rules.legend(), random),
            progress: Progress::new(size, grade),
            salt: 0,
            cache: GroundCache::default(),
        }
    }

    pub(super) fn random(&mut self) -> &mut Random {
        &mut self.changes.random
    }

    /// The input that is kept as the cells' own clues.
    pub(super) fn in_cells(&self) -> Option<&Stock<'a>> {
        self.stocks.iter().find(|it| it.store == Store::Cells)
    }

    pub(super) fn has_anchors(&self) -> bool {
        self.in_cells().is_some_and(|it| it.role == Role::Anchors)
    }

    /// What may stand in place of an input's clue, to tell less. Players expect all the lists beside
    /// a picture, a label in each region, and the clues between the cells that are opened.
    pub(super) fn weaker(&self, stock: &Stock) -> Option<Option<Clue>> {
        let is_line = matches!(stock.input.places, Places::Columns | Places::Rows);
        let is_expected = is_line && stock.input.forms == [Form::List]
            || self.opener.is_some() && stock.store == Store::Cells;
        let word = stock.templates.iter().find(|it| !is_wanted(it));
        match stock.role {
            Role::Hints if !is_expected => Some(None),
            Role::Anchors if stock.templates.iter().any(is_wanted) => word.cloned().map(Some),
            _ => None,
        }
    }

    /// Runs a query. `None` if the rules refuse the clues, or the query takes too many conflicts.
    /// It fails once the effort is spent, which is how the search ends.
    pub(super) fn ask<T>(
        &mut self,
        about: About,
        clues: &Clues,
        query: impl FnOnce(&mut PuzzleInstance, &mut Random, &Budget) -> PuzzleResult<Option<T>>,
    ) -> PuzzleResult<Option<T>> {
        let random = &mut self.changes.random;
        let puzzle = match about {
            About::Puzzle => self.rules.instantiate(clues, &mut self.cache, self.budget),
            // What is wanted has no form yet.
            About::Plan => {
                (self.for_plans).instantiate_unchecked(clues, &mut self.cache, self.budget)
            }
        };
        let query = |puzzle: &mut PuzzleInstance, part: &Budget| query(puzzle, random, part);
        self.progress.ask(puzzle, self.budget, query)
    }
}
