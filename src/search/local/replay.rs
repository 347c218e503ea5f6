//! Token search with forced moves, for formulas with long chains of inference, which a search that
//! changes one colour at a time cannot follow. It is the UnitWalk of Hirsch and Kojevnikov.
//!
//! A pass plays the whole board again, and never takes a move back. It makes forced moves first, and
//! otherwise gives a random colour the shape that it had in the last pass.

use std::collections::VecDeque;

use super::clauses::Clauses;
use super::walk::Walk;
use crate::sat::{Budget, Lit, OutOfBudget, Random, Var};

/// A box, in the list of one of the two tokens that it watches.
#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another of its tokens. While that one fits, the box needs no visit.
    other: Lit,
}

pub(super) struct Replay<'a> {
    clauses: &'a Clauses,
    /// For each box, the two tokens that it watches. Starting a pass never invalidates them.
    watched: Vec<[Lit; 2]>,
    watches: Vec<Vec<Watch>>,
    /// For each colour, its shape in this pass or else in the last.
    values: Vec<bool>,
    /// For each literal, whether this pass has played it.
    played: Vec<bool>,
    /// For each literal, whether it has been a box's last token in this pass.
    wanted: Vec<bool>,
    forced: VecDeque<Lit>,
    order: Vec<Var>,
    /// The colours before this place in `order` are played.
    next: usize,
    /// The boxes that this pass has left empty.
    emptied: Vec<u32>,
    has_changed: bool,
    /// How many boxes the last whole pass left empty.
    cost: usize,
}

impl<'a> Replay<'a> {
    /// Every box has two tokens or more.
    pub(super) fn new(
        clauses: &'a Clauses,
        values: Vec<bool>,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let literals = 2 * values.len();
        let mut replay = Self {
            clauses,
            watched: Vec::with_capacity(clauses.len()),
            watches: vec![Vec::new(); literals],
            played: vec![false; literals],
            wanted: vec![false; literals],
            forced: VecDeque::new(),
            order: (0..values.len()).map(Var::from_index).collect(),
            next: 0,
            emptied: Vec::new(),
            has_changed: false,
            cost: 0,
            values,
        };
        clauses.visit(budget, |index, tokens| {
            let clause = index as u32;
            replay.watched.push([tokens[0], tokens[1]]);
            for (lit, other) in [(tokens[0], tokens[1]), (tokens[1], tokens[0])] {
                replay.watches[lit.code()].push(Watch { clause, other });
            }
            let fits = |lit: &Lit| replay.values[lit.var().index()] == lit.is_positive();
            replay.cost += usize::from(!tokens.iter().any(fits));
        })?;
        random.shuffle(&mut replay.order);
        Ok(replay)
    }

    fn as_before(&self, var: Var) -> Lit {
        var.lit(self.values[var.index()])
    }

    fn is_open(&self, var: Var) -> bool {
        !self.played[self.as_before(var).code()]
    }

    /// A colour that is forced both ways keeps its shape.
    fn next_move(&mut self) -> Option<Lit> {
        while let Some(lit) = self.forced.pop_front() {
            if self.is_open(lit.var()) {
                let is_torn = self.wanted[(!lit).code()];
                return Some(if is_torn {
                    self.as_before(lit.var())
                } else {
                    lit
                });
            }
        }
        while let Some(&var) = self.order.get(self.next) {
            self.next += 1;
            if self.is_open(var) {
                return Some(self.as_before(var));
            }
        }
        None
    }

    fn play(&mut self, lit: Lit) {
        self.has_changed |= lit != self.as_before(lit.var());
        self.values[lit.var().index()] = lit.is_positive();
        self.played[lit.code()] = true;
        let mut watches = std::mem::take(&mut self.watches[(!lit).code()]);
        watches.retain_mut(|watch| self.played[watch.other.code()] || self.visit(watch, !lit));
        self.watches[(!lit).code()] = watches;
    }

    /// Looks at a box that has lost a watched token, and says whether it goes on watching that one.
    #[inline]
    fn visit(&mut self, watch: &mut Watch, lost: Lit) -> bool {
        let watched = &mut self.watched[watch.clause as usize];
        let other = watched[usize::from(watched[0] == lost)];
        watch.other = other;
        if self.played[other.code()] {
            return true;
        }
        let mut tokens = self.clauses.get(watch.clause as usize).iter();
        if let Some(&spare) = tokens.find(|&&lit| lit != other && !self.played[(!lit).code()]) {
            *watched = [other, spare];
            self.watches[spare.code()].push(*watch);
            return false;
        }
        if self.played[(!other).code()] {
            self.emptied.push(watch.clause);
        } else if !std::mem::replace(&mut self.wanted[other.code()], true) {
            self.forced.push_back(other);
        }
        true
    }

    /// After a pass that changed nothing, the next one begins with a token of an empty box.
    fn end_pass(&mut self, random: &mut Random) {
        self.cost = self.emptied.len();
        if !self.has_changed
            && let Some(&clause) = random.choose(&self.emptied)
        {
            let tokens = self.clauses.get(clause as usize);
            self.forced.extend(random.choose(tokens));
        }
        random.shuffle(&mut self.order);
        self.played.fill(false);
        self.wanted.fill(false);
        self.emptied.clear();
        (self.next, self.has_changed) = (0, false);
    }
}

impl Walk for Replay<'_> {
    fn cost(&self) -> usize {
        self.cost
    }

    #[inline]
    fn step(&mut self, random: &mut Random) {
        match self.next_move() {
            Some(lit) => self.play(lit),
            None => self.end_pass(random),
        }
    }

    fn values(&self) -> Vec<bool> {
        self.values.clone()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sat::testing::{any_formula, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_pass_counts_exactly_the_false_clauses(formula in any_formula(7, 40), seed: u64) {
            let (budget, mut random) = (Budget::unlimited(), Random::new(seed));
            let mut wide = crate::sat::Formula::default();
            (0..formula.num_vars()).for_each(|_| _ = wide.new_var());
            let clauses = Clauses::new(&formula, &[], &budget).unwrap();
            for clause in clauses.iter().filter(|clause| clause.len() > 1) {
                wide.add_clause(clause.iter().copied());
            }
            let clauses = Clauses::new(&wide, &[], &budget).unwrap();
            let start = vec![false; clauses.num_vars()];
            let mut replay = Replay::new(&clauses, start, &mut random, &budget).unwrap();
            for _ in 0..10 {
                let holds = |lit: &Lit| replay.values[lit.var().index()] == lit.is_positive();
                let false_ones = clauses.iter().filter(|clause| !clause.iter().any(holds));
                prop_assert_eq!(replay.cost(), false_ones.count());
                // A pass is a step for each colour, and one to end it.
                (0..=clauses.num_vars()).for_each(|_| replay.step(&mut random));
            }
        }
    }
}
