//! Token search. The selection never holds both polarities of a variable. A literal is *compatible*
//! when no clause selects its opposite, and a clause that selects nothing *waits*.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::sat::{Budget, ClauseList, Formula, Lit, Model, OutOfBudget, Random};
use crate::search::local::clauses::{Profile, distinct};
use crate::search::local::parameters::token_curve;
use crate::search::local::rule::{Neighbor, Preference, TokenFeature, TokenFeatures};
use crate::search::local::sampling::Odds;
use crate::search::local::walk::Walk;

/// Picks a literal for a clause, given its candidates and how many clauses wait, or leaves that to
/// the search.
pub(crate) type TokenChooser<'a> =
    &'a mut dyn FnMut(usize, &[TokenCandidate], usize) -> Option<Lit>;

/// Token search from an empty selection.
#[derive(Clone, Debug)]
pub(crate) struct TokenStepper<'a, C = Formula> {
    formula: &'a C,
    selection: Vec<Option<usize>>,
    /// For each literal, the clauses that select it.
    selectors: Vec<Vec<usize>>,
    waiting: VecDeque<usize>,
    odds: Odds,
    /// It draws in the place of `odds`.
    rule: Option<Preference>,
    /// For each literal, the clauses that contain it. Only a rule needs them.
    holders: Vec<Vec<usize>>,
    has_empty_clause: bool,
    random: Random,
}

/// One waiting clause selects a literal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TokenStep {
    /// The clause, taken from those that wait.
    pub(crate) clause: usize,
    /// Its distinct literals, in order.
    pub(crate) candidates: Vec<TokenCandidate>,
    /// The candidate that it selected.
    pub(crate) chosen: TokenCandidate,
    pub(crate) reason: TokenReason,
    /// What became of each clause that selected the opposite literal, in the order that they moved.
    pub(crate) moves: Vec<Reselection>,
    /// How many clauses wait after the step.
    pub(crate) cost: usize,
}

/// A literal that a step could select.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TokenCandidate {
    /// Its position in the clause.
    pub(crate) position: usize,
    pub(crate) lit: Lit,
    /// How many clauses selected this literal before the step.
    pub(crate) selected_by: usize,
    /// How many clauses selected its opposite. It is compatible if there are none.
    pub(crate) opposed_by: usize,
    /// How many of those have no other compatible literal.
    pub(crate) breaks: usize,
    /// What the rule gave it, if a rule drew.
    pub(crate) score: Option<f64>,
    /// The chance that it had of being chosen. The chances of a step add up to 1.
    pub(crate) chance: f64,
}

/// Why a candidate was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenReason {
    /// It is compatible, and no compatible literal is selected by more clauses; or the caller
    /// picked it.
    Compatible,
    /// No literal is compatible, so it was sampled: by the rule, or else by its breaks.
    Sampled,
}

/// A clause that had to give up its literal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reselection {
    pub(crate) clause: usize,
    /// The position of the literal that it gave up.
    pub(crate) from: usize,
    /// The position of the literal that it selected instead; `None` if none is compatible, and it
    /// now waits.
    pub(crate) to: Option<usize>,
}

impl<'a> TokenStepper<'a> {
    pub(crate) fn new(formula: &'a Formula, seed: u64) -> Self {
        Self::over(formula, &Profile::of(formula), seed)
    }

    /// The selected literals, and false elsewhere, once no clause of its formula waits.
    pub(crate) fn model(&self, formula: &Formula) -> Option<Model> {
        (self.cost() == 0).then(|| formula.checked(self.values().into_iter().collect()))
    }
}

impl<'a, C: ClauseList> TokenStepper<'a, C> {
    pub(in crate::search::local) fn over(formula: &'a C, profile: &Profile, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut waiting: Vec<_> = (0..formula.num_clauses()).collect();
        random.shuffle(&mut waiting);
        Self {
            formula,
            selection: vec![None; formula.num_clauses()],
            selectors: vec![Vec::new(); 2 * formula.num_vars()],
            waiting: waiting.into(),
            odds: Odds::new(token_curve(profile)),
            rule: None,
            holders: Vec::new(),
            has_empty_clause: profile.has_empty_clause,
            random,
        }
    }

    /// The same search, in which a rule draws whenever no literal is compatible.
    #[must_use]
    pub(crate) fn following(mut self, rule: Option<Preference>) -> Self {
        self.rule = rule;
        if rule.is_some() {
            self.holders = vec![Vec::new(); self.selectors.len()];
            for clause in 0..self.selection.len() {
                for (_, lit) in distinct(self.formula.clause(clause)) {
                    self.holders[lit.code()].push(clause);
                }
            }
        }
        self
    }

    /// The search from its first draw on, with `choose` asked at each one.
    pub(in crate::search::local) fn draws(
        mut self,
        choose: TokenChooser,
        budget: &Budget,
    ) -> Result<impl Walk, OutOfBudget> {
        while self.select_compatible() {
            budget.check_at(self.cost())?;
        }
        Ok(Draws(self, choose))
    }

    /// Takes the next step if it draws nothing.
    fn select_compatible(&mut self) -> bool {
        let next = self.waiting.front().copied();
        let Some((clause, position)) = next.and_then(|it| Some((it, self.best_compatible(it)?)))
        else {
            return false;
        };
        self.waiting.pop_front();
        self.select(clause, position);
        true
    }

    /// For each clause, the position of the literal that it selects.
    pub(crate) fn selection(&self) -> &[Option<usize>] {
        &self.selection
    }

    /// How many clauses wait. At 0 the selection is a model.
    pub(crate) fn cost(&self) -> usize {
        self.waiting.len()
    }

    /// The oldest waiting clause selects a literal. `None` if the cost is 0, or if an empty clause
    /// means that it never will be.
    pub(crate) fn step(&mut self) -> Option<TokenStep> {
        self.step_with(&mut |_, _, _| None)
    }

    /// As [`Self::step`], where `choose` is asked first.
    pub(crate) fn step_with(&mut self, choose: TokenChooser) -> Option<TokenStep> {
        if self.has_empty_clause {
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
                score: None,
                chance: 0.0,
            })
            .collect();
        let wished = choose(clause, &candidates, self.cost() + 1);
        let wished = candidates.iter().find(|c| Some(c.lit) == wished);
        let certain = wished
            .map(|c| c.position)
            .or_else(|| self.best_compatible(clause));
        let (chosen, reason) = if let Some(position) = certain {
            let best = candidates.iter_mut().find(|c| c.position == position)?;
            best.chance = 1.0;
            (*best, TokenReason::Compatible)
        } else {
            (self.draw(clause, &mut candidates), TokenReason::Sampled)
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

    fn values(&self) -> Vec<bool> {
        let positives = self.selectors.iter().step_by(2);
        positives.map(|clauses| !clauses.is_empty()).collect()
    }

    fn selected_by(&self, lit: Lit) -> usize {
        self.selectors[lit.code()].len()
    }

    fn is_compatible(&self, lit: Lit) -> bool {
        self.selected_by(!lit) == 0
    }

    /// Whether a clause that selects the opposite of `lit` could select another literal.
    fn can_yield(&self, clause: usize, lit: Lit) -> bool {
        let stays_compatible =
            |&other: &Lit| other == lit || (other != !lit && self.is_compatible(other));
        self.formula.clause(clause).iter().any(stays_compatible)
    }

    /// How many clauses would have no compatible literal if `lit` were selected.
    fn breaks(&self, lit: Lit) -> usize {
        let opposed = self.selectors[(!lit).code()].iter();
        opposed.filter(|&&it| !self.can_yield(it, lit)).count()
    }

    /// Of a literal of a waiting clause.
    fn features(&self, clause: usize, lit: Lit) -> TokenFeatures {
        let literals = |other: usize| self.formula.clause(other).iter().copied();
        // A clause that selects is safe, and counts for nothing.
        let waits = |&&other: &&usize| other != clause && self.selection[other].is_none();
        let sharing = self.holders[lit.code()].iter().filter(waits);
        let opposed = self.selectors[(!lit).code()].iter();
        TokenFeature::count(
            lit,
            sharing.map(|&it| Neighbor::new(literals(it), self.best_compatible(it).is_some())),
            opposed.map(|&it| Neighbor::new(literals(it), self.can_yield(it, lit))),
        )
    }

    /// The position of the first of the most selected compatible literals.
    fn best_compatible(&self, clause: usize) -> Option<usize> {
        let literals = self.formula.clause(clause);
        (0..literals.len())
            .filter(|&position| self.is_compatible(literals[position]))
            .min_by_key(|&position| Reverse(self.selected_by(literals[position])))
    }

    /// Fills in the chances, and draws a candidate by them.
    fn draw(&mut self, clause: usize, candidates: &mut [TokenCandidate]) -> TokenCandidate {
        let odds: Vec<f64> = match self.rule {
            Some(rule) => {
                let score = |it: &mut TokenCandidate| {
                    *it.score.insert(rule.score(&self.features(clause, it.lit)))
                };
                let scores: Vec<_> = candidates.iter_mut().map(score).collect();
                let top = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                scores.iter().map(|score| rule.odds(top - score)).collect()
            }
            None => {
                let odds = |it: &TokenCandidate| self.odds.of(it.breaks as u32).into();
                candidates.iter().map(odds).collect()
            }
        };
        let total: f64 = odds.iter().sum();
        for (candidate, odds) in candidates.iter_mut().zip(odds) {
            candidate.chance = odds / total;
        }
        let mut point = self.random.unit();
        let drawn = candidates.iter().find(|candidate| {
            point -= candidate.chance;
            point < 0.0
        });
        *drawn.unwrap_or(&candidates[0])
    }

    fn select(&mut self, clause: usize, position: usize) {
        self.selection[clause] = Some(position);
        self.selectors[self.formula.clause(clause)[position].code()].push(clause);
    }

    fn reselect(&mut self, clause: usize) -> Reselection {
        let from = self.selection[clause]
            .take()
            .expect("it selected a literal");
        let to = self.best_compatible(clause);
        match to {
            Some(position) => self.select(clause, position),
            None => self.waiting.push_back(clause),
        }
        Reselection { clause, from, to }
    }
}

/// Only draws count as steps, as in the fast token search.
struct Draws<'a, 'b, C>(TokenStepper<'a, C>, TokenChooser<'b>);

impl<C: ClauseList> Walk for Draws<'_, '_, C> {
    fn cost(&self) -> usize {
        self.0.cost()
    }

    fn step(&mut self, _: &mut Random) {
        self.0.step_with(self.1);
        while self.0.select_compatible() {}
    }

    fn values(&self) -> Vec<bool> {
        self.0.values()
    }
}
