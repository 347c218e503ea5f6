//! Token search. The selection never holds both shapes of a colour. A token *fits* when no box
//! selects its opposite, and a box that selects nothing *waits*.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::super::lottery::Odds;
use super::super::parameters::token_curve;
use super::{distinct, shape};
use crate::sat::{Formula, Lit, Random};

/// Token search from an empty selection.
#[derive(Clone, Debug)]
pub(crate) struct TokenStepper<'a> {
    formula: &'a Formula,
    selection: Vec<Option<usize>>,
    /// For each literal, the boxes that select it.
    selectors: Vec<Vec<usize>>,
    waiting: VecDeque<usize>,
    odds: Odds,
    hopeless: bool,
    random: Random,
}

/// One waiting box selects a token.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TokenStep {
    /// The box, taken from those that wait.
    pub(crate) clause: usize,
    /// Its different tokens, in order.
    pub(crate) candidates: Vec<TokenCandidate>,
    /// The candidate that it selected.
    pub(crate) chosen: TokenCandidate,
    pub(crate) reason: TokenReason,
    /// What became of each box that selected the opposite token, in the order that they moved.
    pub(crate) moves: Vec<Move>,
    /// How many boxes wait after the step.
    pub(crate) cost: usize,
}

/// A token that a step could select.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TokenCandidate {
    /// Its position in the box.
    pub(crate) position: usize,
    pub(crate) lit: Lit,
    /// How many boxes selected this token before the step.
    pub(crate) selected_by: usize,
    /// How many boxes selected its opposite. It fits if there are none.
    pub(crate) opposed_by: usize,
    /// How many of those have no other token that fits.
    pub(crate) breaks: usize,
    /// The chance that it had of being chosen. The chances of a step add up to 1.
    pub(crate) chance: f64,
}

/// Why a candidate was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenReason {
    /// It fits, and no token that fits is selected by more boxes; or the caller picked it.
    Fits,
    /// No token fits, and it was drawn by lot: the fewer breaks, the better the chance.
    Drawn,
}

/// A box that had to give up its token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub(crate) clause: usize,
    /// The position of the token that it gave up.
    pub(crate) from: usize,
    /// The position of the token that it selected instead; `None` if none fits and it now waits.
    pub(crate) to: Option<usize>,
}

impl<'a> TokenStepper<'a> {
    pub(crate) fn new(formula: &'a Formula, seed: u64) -> Self {
        let shape = shape(formula);
        let mut random = Random::new(seed);
        let mut waiting: Vec<_> = (0..formula.num_clauses()).collect();
        random.shuffle(&mut waiting);
        Self {
            formula,
            selection: vec![None; formula.num_clauses()],
            selectors: vec![Vec::new(); 2 * formula.num_vars()],
            waiting: waiting.into(),
            odds: Odds::new(token_curve(&shape)),
            hopeless: shape.has_empty_clause,
            random,
        }
    }

    /// For each box, the position of the token that it selects.
    pub(crate) fn selection(&self) -> &[Option<usize>] {
        &self.selection
    }

    /// How many boxes wait. At 0 the selection wins.
    pub(crate) fn cost(&self) -> usize {
        self.waiting.len()
    }

    /// Gives a waiting box a token. `None` if the cost is 0, or if an empty box means that it never
    /// will be.
    pub(crate) fn step(&mut self) -> Option<TokenStep> {
        self.step_with(|_, _| None)
    }

    /// As [`Self::step`], where `wish` sees the box and its candidates, and may pick one.
    pub(crate) fn step_with(
        &mut self,
        wish: impl FnOnce(usize, &[TokenCandidate]) -> Option<Lit>,
    ) -> Option<TokenStep> {
        if self.hopeless {
            return None;
        }
        let clause = self.waiting.pop_front()?;
        let mut candidates: Vec<_> = distinct(self.formula.clause(clause))
            .into_iter()
            .map(|(position, lit)| TokenCandidate {
                position,
                lit,
                selected_by: self.selected_by(lit),
                opposed_by: self.selected_by(!lit),
                breaks: self.breaks(lit),
                chance: 0.0,
            })
            .collect();
        let wished = wish(clause, &candidates);
        let wished = candidates.iter().find(|c| Some(c.lit) == wished);
        let certain = wished.map(|c| c.position).or_else(|| self.best_fit(clause));
        let (chosen, reason) = if let Some(position) = certain {
            let best = candidates.iter_mut().find(|c| c.position == position)?;
            best.chance = 1.0;
            (*best, TokenReason::Fits)
        } else {
            (self.draw(&mut candidates), TokenReason::Drawn)
        };

        let evicted = std::mem::take(&mut self.selectors[(!chosen.lit).code()]);
        self.select(clause, chosen.position);
        let moves = evicted.into_iter().map(|other| self.reselect(other));
        Some(TokenStep {
            moves: moves.collect(),
            clause,
            candidates,
            chosen,
            reason,
            cost: self.cost(),
        })
    }

    fn selected_by(&self, lit: Lit) -> usize {
        self.selectors[lit.code()].len()
    }

    fn fits(&self, lit: Lit) -> bool {
        self.selected_by(!lit) == 0
    }

    /// How many boxes would have no token that fits if `lit` were selected.
    fn breaks(&self, lit: Lit) -> usize {
        let will_fit = |&other: &Lit| other == lit || (other != !lit && self.fits(other));
        let opposed = self.selectors[(!lit).code()].iter();
        opposed
            .filter(|&&clause| !self.formula.clause(clause).iter().any(will_fit))
            .count()
    }

    /// The position of the first of the most selected tokens that fit.
    fn best_fit(&self, clause: usize) -> Option<usize> {
        let tokens = self.formula.clause(clause);
        (0..tokens.len())
            .filter(|&position| self.fits(tokens[position]))
            .min_by_key(|&position| Reverse(self.selected_by(tokens[position])))
    }

    /// Fills in the chances, and draws a candidate by them.
    fn draw(&mut self, candidates: &mut [TokenCandidate]) -> TokenCandidate {
        let weight = |candidate: &TokenCandidate| f64::from(self.odds.of(candidate.breaks as u32));
        let total: f64 = candidates.iter().map(weight).sum();
        for candidate in &mut *candidates {
            candidate.chance = weight(candidate) / total;
        }
        let mut lot = self.random.unit();
        let drawn = candidates.iter().find(|candidate| {
            lot -= candidate.chance;
            lot < 0.0
        });
        *drawn.unwrap_or(&candidates[0])
    }

    fn select(&mut self, clause: usize, position: usize) {
        self.selection[clause] = Some(position);
        self.selectors[self.formula.clause(clause)[position].code()].push(clause);
    }

    fn reselect(&mut self, clause: usize) -> Move {
        let from = self.selection[clause].take().expect("it selected a token");
        let to = self.best_fit(clause);
        match to {
            Some(position) => self.select(clause, position),
            None => self.waiting.push_back(clause),
        }
        Move { clause, from, to }
    }
}
