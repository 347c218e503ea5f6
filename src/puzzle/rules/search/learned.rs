//! Learned and blocking clauses, each watched by its first two literals.

use std::ops::Range;

use crate::puzzle::rules::propagator::{FOUND, LEARNED, Propagator};
use crate::sat::Lit;

/// A clause of at most this many levels is kept for good (Audemard and Simon, 2009).
const GLUE: u32 = 2;
/// Clauses are deleted once this many have been added since last time, and more each time.
const FIRST_ROOM: usize = 2_000;
const MORE_ROOM: usize = 300;

struct Clause {
    literals: Range<usize>,
    /// How many levels it had. A blocking clause has 0.
    levels: u32,
    /// Whether a conflict has needed it since clauses were last deleted.
    is_used: bool,
}

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// While this literal of the clause is true, the clause need not be read.
    blocker: Lit,
}

#[derive(Default)]
pub(super) struct Learned {
    literals: Vec<Lit>,
    clauses: Vec<Clause>,
    /// For each literal, the clauses that watch it. Later literals have none.
    watches: Vec<Vec<Watch>>,
    /// How many literals of the trail have been propagated.
    propagated: usize,
    /// How many clauses the last deletion kept, and how many deletions there were.
    kept: usize,
    deletions: usize,
}

impl Learned {
    /// Adds a clause of two literals or more, and returns its index.
    pub(super) fn add(&mut self, clause: &[Lit], levels: usize) -> usize {
        let (index, start) = (self.clauses.len(), self.literals.len());
        self.literals.extend(clause);
        self.clauses.push(Clause {
            literals: start..self.literals.len(),
            levels: levels as u32,
            is_used: false,
        });
        self.watch(clause[0], index as u32, clause[1]);
        self.watch(clause[1], index as u32, clause[0]);
        index
    }

    fn watch(&mut self, lit: Lit, clause: u32, blocker: Lit) {
        if self.watches.len() <= lit.code() {
            self.watches.resize_with(lit.code() + 1, Vec::new);
        }
        self.watches[lit.code()].push(Watch { clause, blocker });
    }

    pub(super) fn note_use(&mut self, clause: usize) {
        self.clauses[clause].is_used = true;
    }

    pub(super) fn undo_to(&mut self, length: usize) {
        self.propagated = self.propagated.min(length);
    }

    /// Says whether a clause forced a literal. The error is the negation of a false clause.
    pub(super) fn propagate(&mut self, propagator: &mut Propagator) -> Result<bool, Vec<Lit>> {
        let length = propagator.trail().len();
        if self.clauses.is_empty() {
            self.propagated = length;
        }
        while let Some(&lit) = propagator.trail().get(self.propagated) {
            self.propagated += 1;
            if let Some(watches) = self
                .watches
                .get_mut((!lit).code())
                .filter(|it| !it.is_empty())
            {
                let mut watches = std::mem::take(watches);
                propagator.work += watches.len() as u64;
                let mut conflict = None;
                watches.retain_mut(|watch| {
                    propagator.is_true(watch.blocker)
                        || conflict.is_some()
                        || self.visit(propagator, !lit, watch, &mut conflict)
                });
                self.watches[(!lit).code()] = watches;
                conflict.map_or(Ok(()), Err)?;
            }
        }
        Ok(propagator.trail().len() > length)
    }

    /// Reads a clause whose watched literal has become false, and says whether the watch stays.
    #[inline]
    fn visit(
        &mut self,
        propagator: &mut Propagator,
        falsified: Lit,
        watch: &mut Watch,
        conflict: &mut Option<Vec<Lit>>,
    ) -> bool {
        let clause = &mut self.literals[self.clauses[watch.clause as usize].literals.clone()];
        if clause[0] == falsified {
            clause.swap(0, 1);
        }
        let first = clause[0];
        watch.blocker = first;
        if propagator.is_true(first) {
            return true;
        }
        if let Some(at) = clause[2..]
            .iter()
            .position(|&lit| !propagator.is_true(!lit))
        {
            clause.swap(1, 2 + at);
            let other = clause[1];
            self.watch(other, watch.clause, first);
            return false;
        }
        match propagator.is_true(!first) {
            true => *conflict = Some(clause.iter().map(|&lit| !lit).collect()),
            false => propagator.set(first, LEARNED as u32 + watch.clause),
        }
        true
    }

    /// Adds the true literals that forced one, whatever its reason.
    pub(super) fn push_causes(&self, propagator: &Propagator, lit: Lit, causes: &mut Vec<Lit>) {
        match propagator.reason(lit) {
            Some(reason @ LEARNED..FOUND) => {
                let clause = &self.literals[self.clauses[reason - LEARNED].literals.clone()];
                causes.extend(clause[1..].iter().map(|&lit| !lit));
            }
            _ => propagator.push_causes(lit, causes),
        }
    }

    /// If there are many clauses, deletes the worse half of those that may go. The trail must be at
    /// level 0, with nothing left to propagate: its reasons are never read, and go stale.
    pub(super) fn reduce(&mut self, propagator: &Propagator) {
        if self.clauses.len() < self.kept + FIRST_ROOM + self.deletions * MORE_ROOM {
            return;
        }
        let (mut clauses, literals) = (
            std::mem::take(&mut self.clauses),
            std::mem::take(&mut self.literals),
        );
        clauses.retain(|it| {
            !literals[it.literals.clone()]
                .iter()
                .any(|&lit| propagator.is_true(lit))
        });
        // The keys are distinct, so the order is the same everywhere.
        clauses.sort_unstable_by_key(|it| {
            (it.levels > GLUE, !it.is_used, it.levels, !it.literals.start)
        });
        let glued = clauses.partition_point(|it| it.levels <= GLUE);
        clauses.truncate(glued.midpoint(clauses.len()));
        self.watches.iter_mut().for_each(Vec::clear);
        let mut open = Vec::new();
        for clause in clauses {
            open.clear();
            open.extend(
                literals[clause.literals]
                    .iter()
                    .filter(|&&lit| propagator.is_unassigned(lit)),
            );
            self.add(&open, clause.levels as usize);
        }
        (self.kept, self.deletions) = (self.clauses.len(), self.deletions + 1);
    }
}
