//! Clauses with no new variable: "or" is distributed over "and". Repeated literals, repeated
//! clauses and tautologies are dropped on the way, and all else keeps its order.

use rustc_hash::FxHashSet;

use super::halt::{Converted, Halt};
use super::subsets::{subset_literals, subsets};
use crate::logic::circuit::{Circuit, Node, Shape};
use crate::sat::{Budget, Lit, Pace};

type Clauses = Vec<Vec<Lit>>;

/// Bounds the recursion. Only the formula for `connected` can be much deeper than brackets are.
const MAX_DEPTH: usize = 450;

/// A long formula is small if its clauses have at most this many literals for each of its own.
const GROWTH: usize = 3;
/// How many literals may be written on the way, for each that may stay.
const TRIES: usize = 8;
const SPARE: usize = 1 << 20;

pub(super) struct Distributor<'a> {
    circuit: &'a Circuit,
    /// How many more literals may be written.
    allowance: usize,
    /// How many literals may yet be spent in vain on long formulas. Those that share their gates,
    /// as arithmetic does, would each fail at the cost of their length written out.
    spare: usize,
    /// Which literals the clause under way has. All false between clauses.
    present: Vec<bool>,
    pace: Pace<'a>,
}

impl<'a> Distributor<'a> {
    pub(super) fn new(circuit: &'a Circuit, allowance: usize, budget: &'a Budget) -> Self {
        Self {
            circuit,
            allowance,
            spare: SPARE,
            present: Vec::new(),
            pace: budget.pace(),
        }
    }

    pub(super) fn whatever_its_size(&mut self, disjuncts: &[Node]) -> Converted<Clauses> {
        self.any(disjuncts, 0)
    }

    /// `None` if the clauses hold more than `small` literals and more than a few for each atom
    /// that is written. Giving up takes no longer than that, so conversion stays linear.
    pub(super) fn if_small(
        &mut self,
        disjuncts: &[Node],
        small: usize,
    ) -> Converted<Option<Clauses>> {
        /// What a formula of any size may take, written out, for its length to count.
        const LONGEST: usize = 1 << 18;

        let lengths = disjuncts.iter().map(|&node| self.circuit.length(node));
        let length = lengths.fold(0, usize::saturating_add);
        let most = small.max(GROWTH.saturating_mul(length));
        if length > LONGEST || most > small && self.spare == 0 {
            return Ok(None);
        }
        self.allowance = TRIES * most;
        let clauses = match self.any(disjuncts, 0) {
            Err(Halt::OutOfBudget) => return Err(Halt::OutOfBudget),
            clauses => clauses.ok().filter(|clauses| literals(clauses) <= most),
        };
        if clauses.is_none() && most > small {
            self.spare = self.spare.saturating_sub(TRIES * most);
        }
        Ok(clauses)
    }

    fn spend(&mut self, literals: usize) -> Converted {
        self.allowance = self
            .allowance
            .checked_sub(literals)
            .ok_or(Halt::Distributed)?;
        Ok(self.pace.advance(1)?)
    }

    fn clauses(&mut self, node: Node, depth: usize) -> Converted<Clauses> {
        self.spend(if depth > MAX_DEPTH { usize::MAX } else { 1 })?;
        let mut all = Vec::new();
        match self.circuit.shape(node) {
            Shape::Literal(lit) => return Ok(vec![vec![lit]]),
            Shape::Any(disjuncts) => return self.any(&disjuncts, depth),
            Shape::All(conjuncts) => {
                for conjunct in conjuncts {
                    all.extend(self.clauses(conjunct, depth + 1)?);
                }
            }
            Shape::Equal(left, right) => {
                all = self.any(&[!left, right], depth)?;
                all.extend(self.any(&[left, !right], depth)?);
            }
            Shape::AtLeast(count, nodes) => {
                self.spend(subset_literals(count, nodes.len()))?;
                for subset in subsets(count, &nodes) {
                    all.extend(self.any(&subset, depth)?);
                }
            }
        }
        Ok(all)
    }

    fn any(&mut self, disjuncts: &[Node], depth: usize) -> Converted<Clauses> {
        // A run of plain clauses is joined first, or a wide clause would be copied for each.
        let mut factors: Vec<Clauses> = Vec::new();
        for &disjunct in disjuncts {
            let factor = self.clauses(disjunct, depth + 1)?;
            match (factors.last_mut().map(Vec::as_mut_slice), &factor[..]) {
                (Some([run]), [clause]) => run.extend(clause),
                _ => factors.push(factor),
            }
        }
        factors
            .iter()
            .try_fold(vec![Vec::new()], |left, right| self.product(&left, right))
    }

    fn product(&mut self, left: &Clauses, right: &Clauses) -> Converted<Clauses> {
        let copies = |of: &Clauses, times: &Clauses| literals(of).saturating_mul(times.len());
        self.spend(copies(left, right).saturating_add(copies(right, left)))?;
        let mut seen = FxHashSet::default();
        let mut product = Vec::new();
        for one in left {
            for other in right {
                self.pace.advance(one.len() + other.len())?;
                product.extend(self.union(one, other).filter(|clause| {
                    let mut sorted = clause.clone();
                    sorted.sort_unstable();
                    seen.insert(sorted)
                }));
            }
        }
        Ok(product)
    }

    /// `None` for a tautology.
    fn union(&mut self, one: &[Lit], other: &[Lit]) -> Option<Vec<Lit>> {
        let mut clause = Vec::with_capacity(one.len() + other.len());
        for &lit in one.iter().chain(other) {
            if self.present.len() <= lit.code() {
                self.present.resize((lit.code() | 1) + 1, false);
            }
            if !std::mem::replace(&mut self.present[lit.code()], true) {
                clause.push(lit);
            }
        }
        let is_tautology = clause.iter().any(|&lit| self.present[(!lit).code()]);
        for lit in &clause {
            self.present[lit.code()] = false;
        }
        (!is_tautology).then_some(clause)
    }
}

fn literals(clauses: &Clauses) -> usize {
    clauses.iter().map(Vec::len).sum()
}
