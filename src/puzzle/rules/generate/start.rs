//! First drafts. The rules do not say what their clues are to a puzzle, so each role is tried, the
//! simplest first, until one gives a draft that has enough to find.

use super::answers::is_rich;
use super::palette::{Role, Stock, guesses, is_wanted};
use super::workshop::{About, Draft, Workshop};
use crate::logic::schema::{Edges, Places, Store};
use crate::puzzle::{Clues, Grade, PuzzleResult};

/// How many layouts of one sort are drawn before the next sort is tried.
const TRIES: usize = 6;
/// The share of the cells that start open, where a clue opens them.
const OPEN: f64 = 0.75;
/// The mean size of a cage, and of one in a hard puzzle.
const CAGE: usize = 3;
const HARD_CAGE: usize = 4;
/// The cells for each anchor, and where rooms are to be hard to find: small ones compete more.
const ROOM: f64 = 6.0;
const HARD_ROOM: f64 = 4.5;

/// A sort of random layout.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    /// The role of the cells' own clues.
    role: Role,
    /// The share of the cells that have an anchor.
    anchors: f64,
    /// The mean size of a region.
    region: usize,
}

impl Workshop<'_> {
    /// Asks the rules which template opens a cell, and which they cannot measure.
    fn survey(&mut self, blank: &Clues) -> PuzzleResult<()> {
        let closed = |this: &mut Self, plan: &Clues| {
            this.ask(About::Plan, plan, |it, _, _| {
                Ok(Some(it.ground.closed().count()))
            })
        };
        let at_first = closed(self, blank)?;
        for at in 0..self.stocks.len() {
            for template in std::mem::take(&mut self.stocks[at].templates) {
                let mut plan = blank.clone();
                self.stocks[at]
                    .of_mut(&mut plan)
                    .fill(Some(template.clone()));
                let (now, stock) = (closed(self, &plan)?, &mut self.stocks[at]);
                let is_all_closed = at_first.is_none_or(|it| it == self.size.area());
                match now {
                    Some(0)
                        if at_first.is_some()
                            && is_all_closed
                            && stock.store == Store::Cells
                            && !is_wanted(&template) =>
                    {
                        self.opener = Some(template);
                    }
                    None if is_wanted(&template) => {
                        let all = guesses(stock, &template, self.size);
                        stock.templates.extend(all);
                    }
                    _ => stock.templates.push(template),
                }
            }
            self.stocks[at].templates.sort_by_key(|it| !is_wanted(it));
        }
        Ok(())
    }

    /// The sorts of layout to try, in order.
    pub(super) fn recipes(&mut self, blank: &Clues, grade: Grade) -> PuzzleResult<Vec<Recipe>> {
        self.survey(blank)?;
        self.progress.check_accepted()?;
        let side = self.size.width.max(self.size.height);
        let (has_regions, has_cells) = (blank.regions.is_some(), self.in_cells().is_some());
        let cage = if grade < Grade::Hard { CAGE } else { HARD_CAGE };
        let regions = if has_regions {
            &[cage, 5, side][..]
        } else {
            &[0]
        };
        let has_rooms = matches!(self.rules.program.schema.edges, Some((_, Edges::Borders)));
        let anchors = if has_rooms && grade > Grade::Easy {
            HARD_ROOM
        } else {
            ROOM
        }
        .recip();
        let roles = [
            (Role::Labels, 0.0, has_regions && has_cells),
            (Role::Hints, 0.0, true),
            (Role::Anchors, anchors, has_cells && self.opener.is_none()),
            (Role::Anchors, 0.1, has_cells && self.opener.is_none()),
            (Role::Anchors, 0.25, has_cells && self.opener.is_none()),
            (Role::Anchors, 0.33, has_cells && self.opener.is_none()),
        ];
        let with_regions = |(role, anchors, _): (Role, f64, bool)| {
            regions.iter().map(move |&region| Recipe {
                role,
                anchors,
                region,
            })
        };
        Ok(roles
            .into_iter()
            .filter(|it| it.2)
            .flat_map(with_regions)
            .collect())
    }

    /// A draft by the first recipe that gives one, which is then the only one left.
    pub(super) fn first_draft(
        &mut self,
        blank: &Clues,
        recipes: &mut Vec<Recipe>,
    ) -> PuzzleResult<Option<Draft>> {
        for recipe in recipes.clone() {
            if let Some(draft) = self.start(blank, recipe)? {
                *recipes = vec![recipe];
                return Ok(Some(draft));
            }
        }
        Ok(None)
    }

    /// A random draft that has enough to find, and whose clues have the recipe's role.
    fn start(&mut self, blank: &Clues, recipe: Recipe) -> PuzzleResult<Option<Draft>> {
        for stock in self.stocks.iter_mut().filter(|it| it.store == Store::Cells) {
            stock.role = recipe.role;
        }
        let is_fixed =
            recipe.role == Role::Hints && blank.regions.is_none() && self.opener.is_none();
        for tried in 0..if is_fixed { 1 } else { TRIES } {
            self.salt = self.random().next_u64();
            let mut layout = match recipe.role == Role::Anchors && tried >= TRIES / 2 {
                true => self.with_grown_anchors(blank, recipe.anchors)?,
                false => self.with_new_anchors(blank.clone(), recipe.anchors),
            };
            if layout.regions.is_some() {
                layout = self.with_new_regions(layout, recipe.region);
            }
            for slot in layout.cells.iter_mut().filter(|_| self.opener.is_some()) {
                *slot = self
                    .opener
                    .clone()
                    .filter(|_| self.changes.random.chance(OPEN));
            }
            if let Some(layout) = self.repaired(layout)?
                && let Some(answer) = self.new_answer(&layout)?.filter(is_rich)
                && let Some(draft) = self.draft(layout, answer)?
            {
                return Ok(self.plays(&draft, recipe.role)?.then_some(draft));
            }
        }
        Ok(None)
    }

    /// Whether the cells' own clues have a role in a draft.
    fn plays(&mut self, draft: &Draft, role: Role) -> PuzzleResult<bool> {
        let is_used = |stock: &Stock| {
            stock.input.places != Places::Cells
                || stock.of(&draft.clues).iter().any(Option::is_some)
        };
        Ok(match role {
            Role::Anchors => true,
            // The answer stands without them.
            Role::Hints => {
                let mut bare = draft.clues.clone();
                bare.cells.clone_from(&draft.layout.cells);
                let holds = self.ask(About::Puzzle, &bare, |puzzle, _, budget| {
                    puzzle.is_solved_by(&draft.answer, budget).map(Some)
                })?;
                self.opener.is_some() || holds == Some(true) && self.in_cells().is_none_or(is_used)
            }
            // Any other cell of a region would hold the same.
            Role::Labels => {
                let template = self.in_cells().and_then(|it| it.templates.first().cloned());
                let mut plan = draft.clues.clone();
                plan.cells.fill(template.filter(is_wanted));
                let measured = self.measure(&plan, &draft.answer)?.map(|it| it.measured);
                let (measured, regions) = (measured.unwrap_or_default(), &draft.layout.regions);
                let region = |at: usize| regions.as_ref().map(|it| it[at]);
                let mut all = Vec::from_iter(
                    measured
                        .iter()
                        .map(|it| (region(it.place), it.name, &it.numbers)),
                );
                all.sort_unstable();
                all.dedup();
                !all.is_empty()
                    && all
                        .windows(2)
                        .all(|two| (two[0].0, two[0].1) != (two[1].0, two[1].1))
            }
        })
    }
}
