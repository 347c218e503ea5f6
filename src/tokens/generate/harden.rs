//! Makes a board resist blind play, and wears away the pattern that it was drafted to.
//!
//! Its boxes are changed one at a time. A change stays if the board keeps its grade and its kind,
//! and luck does no better than before, or no better than is allowed.

use super::blind::{self, Tokens};
use super::draft;
use super::plan::Plan;
use crate::sat::{Budget, Formula, OutOfBudget, Random, Var};
use crate::tokens::Board;
use crate::tokens::hint::par;
use crate::tokens::reasoning::{Grade, grade};

const CHANGES: usize = 400;
/// The blind games that judge a change. They are drawn anew now and then, or the board would only
/// learn to beat these.
const GAMES: u64 = 32;
const CHANGES_PER_DRAW: usize = 100;
/// Beyond these a board is left as drafted: the work grows, and luck has less of a chance.
const MOST_BOXES: usize = 80;
const MOST_SOLUTIONS: usize = 64;
/// Too few games make par to steer by, so a near miss counts too: this much for each dead end over.
const NEAR_MISS: f64 = 0.4;
const FARTHEST_MISS: usize = 6;

/// The most resistant board found. One with few colours stays open to luck.
pub(super) fn harden(
    draft: Formula,
    plan: Plan,
    random: &mut Random,
    budget: &Budget,
) -> Result<Formula, OutOfBudget> {
    if plan.grade == Grade::Easy || plan.colors > blind::MAX_COLORS || plan.boxes > MOST_BOXES {
        return Ok(draft);
    }
    let allowed = allowed_luck(plan);
    let mut boxes: Vec<_> = draft.clauses().map(Tokens::of).collect();
    let colors = blind::colors_in(&boxes);
    for _ in 0..CHANGES / CHANGES_PER_DRAW {
        let seed = random.next_u64();
        let judge = Judge { plan, seed, budget };
        let Some(mut luck) = judge.luck_on(&boxes, f64::INFINITY)? else {
            return Ok(draft);
        };
        for _ in 0..CHANGES_PER_DRAW {
            budget.check()?;
            let index = random.below(boxes.len());
            let changed = changed(boxes[index], plan.colors, random);
            if boxes.contains(&changed) {
                continue;
            }
            let former = std::mem::replace(&mut boxes[index], changed);
            if blind::colors_in(&boxes) == colors
                && let Some(found) = judge.luck_on(&boxes, luck.max(allowed))?
            {
                luck = found;
            } else {
                boxes[index] = former;
            }
        }
    }
    Ok(formula_of(&boxes, plan))
}

/// A larger board is allowed less, so that it asks for more thought and not just for more taps.
fn allowed_luck(plan: Plan) -> f64 {
    let (luck, colors) = match plan.grade {
        Grade::Medium => (0.05, 8),
        _ => (0.01, 12),
    };
    luck / (1.0 + plan.colors.saturating_sub(colors) as f64 / 2.0)
}

fn formula_of(boxes: &[Tokens], plan: Plan) -> Formula {
    draft::formula_of(boxes.iter().map(|tokens| tokens.literals()), plan.colors)
}

/// A box of two or three tokens, which keeps some of the old one's or none.
pub(super) fn changed(old: Tokens, colors: usize, random: &mut Random) -> Tokens {
    let mut tokens: Vec<_> = old.literals().collect();
    random.shuffle(&mut tokens);
    tokens.truncate(if random.chance(0.3) { 0 } else { 2 });
    let width = if random.chance(0.12) { 2 } else { 3 };
    while tokens.len() < width {
        let color = Var::from_index(random.below(colors));
        if tokens.iter().all(|token| token.var() != color) {
            tokens.push(color.lit(random.chance(0.5)));
        }
    }
    Tokens::of(&tokens)
}

struct Judge<'a> {
    plan: Plan,
    seed: u64,
    budget: &'a Budget,
}

impl Judge<'_> {
    /// How often blind play makes par, if the boxes fit the plan and that is no more than `most`.
    fn luck_on(&self, boxes: &[Tokens], most: f64) -> Result<Option<f64>, OutOfBudget> {
        let plan = self.plan;
        let most_solutions = match plan {
            Plan {
                infeasible: true, ..
            } => 0,
            Plan { unique: true, .. } => 1,
            _ => MOST_SOLUTIONS,
        };
        let solutions = blind::solutions(boxes, plan.colors, most_solutions);
        let Some(solutions) = solutions.filter(|found| found.is_empty() == plan.infeasible) else {
            return Ok(None);
        };
        if plan.infeasible || plan.grade == Grade::Expert {
            return Ok(self.par_of(boxes)?.and_then(|par| {
                self.mean(most, |random| {
                    let dead_ends = blind::dead_ends(boxes, par + FARTHEST_MISS, random);
                    (par..dead_ends).map(|_| NEAR_MISS).product()
                })
            }));
        }
        // These grades are to be won with no dead end. Their par is the dearer test, so it is last.
        let clean_win = |random: &mut Random| blind::chance_of_clean_win(boxes, &solutions, random);
        match self.mean(most, clean_win) {
            Some(luck) if self.par_of(boxes)? == Some(0) => Ok(Some(luck)),
            _ => Ok(None),
        }
    }

    /// The par, if the boxes have the plan's grade.
    fn par_of(&self, boxes: &[Tokens]) -> Result<Option<usize>, OutOfBudget> {
        let formula = formula_of(boxes, self.plan);
        if grade(&formula, self.budget)? != self.plan.grade {
            return Ok(None);
        }
        let board = Board::new(formula).expect("the board is small");
        Ok(Some(par(&board, self.budget)?.dead_ends as usize))
    }

    /// The mean of the games, unless it exceeds `most`.
    fn mean(&self, most: f64, game: impl Fn(&mut Random) -> f64) -> Option<f64> {
        (0..GAMES).try_fold(0.0, |sum, index| {
            let sum = sum + game(&mut Random::stream(self.seed, index)) / GAMES as f64;
            (sum <= most).then_some(sum)
        })
    }
}
