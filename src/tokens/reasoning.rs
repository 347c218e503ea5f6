//! The steps that a person can reason out, and the grade of a board: the hardest step it needs.
//!
//! Every step keeps a winnable position winnable. Either it follows from the boxes, or it is an
//! autarky: it makes safe every box that it takes a token from.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::sat::{Budget, Formula, Lit, OutOfBudget, Propagator, conflict_cone};

/// The most forced moves in a look-ahead that counts as short.
pub(crate) const SHORT_LOOK: usize = 3;

/// The reasoning that a board needs, to be won or refuted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenGrade"))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Grade {
    /// Last tokens and one-shape colours are enough
    Easy,
    /// Needs a look-ahead of up to three forced moves
    Medium,
    /// Needs a longer look-ahead
    Hard,
    /// Needs a choice within a choice
    Expert,
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["easy", "medium", "hard", "expert"][*self as usize])
    }
}

/// What follows from trying a token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LookAhead {
    pub(crate) tried: Lit,
    /// The forced moves that matter, each with the box that forces it.
    pub(crate) chain: Vec<(Lit, usize)>,
    /// The box that ends empty. With none, every box that loses a token ends safe.
    pub(crate) empty: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Deduction {
    LastToken(Lit, usize),
    /// The boxes that are not safe hold this colour in this shape only.
    OneShape(Lit),
    LookAhead(LookAhead),
}

impl Deduction {
    /// The token to keep.
    pub(crate) fn kept(&self) -> Lit {
        match self {
            Self::LastToken(kept, _) | Self::OneShape(kept) => *kept,
            Self::LookAhead(look) if look.empty.is_some() => !look.tried,
            Self::LookAhead(look) => look.tried,
        }
    }
}

pub(super) struct Reasoner {
    propagator: Propagator<Formula>,
}

impl Reasoner {
    /// Starts from a position in which these tokens are kept.
    pub(super) fn new(formula: &Formula, kept: impl IntoIterator<Item = Lit>) -> Self {
        let propagator = Propagator::new(formula.with_sorted_clauses(), &Budget::unlimited());
        let mut propagator = propagator.expect("the budget has no limit");
        kept.into_iter().for_each(|lit| propagator.assign(lit));
        Self { propagator }
    }

    pub(super) fn keep(&mut self, token: Lit) {
        self.propagator.assign(token);
    }

    /// Says whether every box still has a token.
    pub(super) fn play_forced(&mut self) -> bool {
        self.propagator.propagate_all().is_ok()
    }

    fn boxes(&self) -> &Formula {
        self.propagator.clauses()
    }

    /// The tokens that a box has left.
    fn left(&self, index: usize) -> impl Iterator<Item = Lit> {
        let tokens = self.boxes().clause(index).iter().copied();
        tokens.filter(|&token| !self.propagator.is_true(!token))
    }

    fn is_safe(&self, index: usize) -> bool {
        // Sorting has put the two shapes of a colour side by side.
        let clause = self.boxes().clause(index);
        self.propagator.satisfies(clause) || clause.windows(2).any(|pair| pair[0] == !pair[1])
    }

    fn unsafe_boxes(&self) -> impl Iterator<Item = usize> {
        (0..self.boxes().num_clauses()).filter(|&index| !self.is_safe(index))
    }

    /// The boxes that hold such a token and are not safe.
    pub(super) fn needing(&self, token: Lit) -> impl Iterator<Item = usize> {
        self.propagator
            .occurrences(token)
            .iter()
            .map(|&index| index as usize)
            .filter(|&index| !self.is_safe(index))
    }

    /// The tokens of boxes that are not safe, those first that the most and smallest boxes hold.
    pub(super) fn candidates(&self) -> Vec<Lit> {
        let mut weights = vec![0u64; 2 * self.boxes().num_vars()];
        for index in self.unsafe_boxes() {
            let weight = 1 << 16usize.saturating_sub(self.left(index).count());
            self.left(index)
                .for_each(|lit| weights[lit.code()] += weight);
        }
        let mut codes: Vec<_> = (0..weights.len())
            .filter(|&code| weights[code] > 0)
            .collect();
        codes.sort_by_key(|&code| std::cmp::Reverse(weights[code]));
        codes.into_iter().map(Lit::from_code).collect()
    }

    pub(super) fn last_token(&self) -> Option<Deduction> {
        self.unsafe_boxes().find_map(|index| {
            let mut left = self.left(index);
            let last = left.next().filter(|_| left.next().is_none())?;
            Some(Deduction::LastToken(last, index))
        })
    }

    pub(super) fn one_shapes(&self) -> Vec<Lit> {
        let mut tokens = self.candidates();
        tokens.retain(|&token| self.needing(!token).next().is_none());
        tokens
    }

    /// The shortest look-ahead that `wanted` accepts, or the first of at most `enough` moves. The
    /// position must have no last token. A step of the budget is a token tried.
    pub(super) fn look_ahead(
        &mut self,
        enough: usize,
        wanted: impl Fn(&LookAhead) -> bool,
        budget: &Budget,
    ) -> Result<Option<LookAhead>, OutOfBudget> {
        let cost = |look: &LookAhead| (look.chain.len(), look.empty.is_none());
        let mut best: Option<LookAhead> = None;
        for tried in self.candidates() {
            budget.spend(1)?;
            best = best
                .into_iter()
                .chain(self.try_token(tried).filter(&wanted))
                .min_by_key(cost);
            if best.as_ref().is_some_and(|look| look.chain.len() <= enough) {
                break;
            }
        }
        Ok(best)
    }

    fn try_token(&mut self, tried: Lit) -> Option<LookAhead> {
        let start = self.propagator.trail().len();
        self.propagator.assign(tried);
        let empty = self.propagator.propagate(start).err();
        let (boxes, forced) = (self.boxes(), self.propagator.implied(start));
        let chain = match empty {
            Some(empty) => {
                let link = |&(lit, reason): &(Lit, usize)| (lit, boxes.clause(reason));
                Some(conflict_cone(
                    boxes.num_vars(),
                    boxes.clause(empty),
                    forced,
                    link,
                ))
            }
            None => {
                let mut kept = self.propagator.trail()[start..].iter();
                let is_autarky = kept.all(|&lit| self.needing(!lit).next().is_none());
                is_autarky.then_some(forced).map(Iterator::collect)
            }
        };
        self.propagator.undo_to(start);
        chain.map(|chain| LookAhead {
            tried,
            chain,
            empty,
        })
    }
}

/// The hardest step in a solution or refutation that always takes an easiest one.
pub(crate) fn grade(formula: &Formula, budget: &Budget) -> Result<Grade, OutOfBudget> {
    let mut reasoner = Reasoner::new(formula, []);
    let mut grade = Grade::Easy;
    while reasoner.play_forced() && reasoner.unsafe_boxes().next().is_some() {
        budget.spend(1)?;
        let mut kept = reasoner.one_shapes();
        if kept.is_empty() {
            let enough = if grade == Grade::Hard {
                usize::MAX
            } else {
                SHORT_LOOK
            };
            let Some(look) = reasoner.look_ahead(enough, |_| true, budget)? else {
                return Ok(Grade::Expert);
            };
            grade = grade.max(if look.chain.len() <= SHORT_LOOK {
                Grade::Medium
            } else {
                Grade::Hard
            });
            kept.push(Deduction::LookAhead(look).kept());
        }
        kept.into_iter().for_each(|lit| reasoner.keep(lit));
    }
    Ok(grade)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::testing::{formula_of, pigeonhole};

    #[test]
    fn each_grade_has_its_kind_of_board() {
        let ring = |length: i32| {
            let mut formula = Formula::default();
            for color in 1..=length {
                for sign in [1, -1] {
                    let pair = [color, color % length + 1];
                    formula.add_clause(pair.map(|color| Lit::from_dimacs(sign * color).unwrap()));
                }
            }
            formula
        };
        let boards = [
            formula_of(&[&[1], &[-1, 2], &[3, 4], &[3, -4]]),
            ring(3),
            ring(5),
            pigeonhole(3),
        ];
        let grades = boards.map(|board| grade(&board, &Budget::unlimited()).unwrap());
        assert_eq!(
            grades,
            [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert]
        );
    }
}
