//! Which literal to decide next.
//!
//! At first it is one of the unsatisfied constraint with the least slack, as a player would choose.
//! That solves most puzzles at once, and fills an empty board where trying false first runs into
//! the pigeonhole principle. After some conflicts it is VSIDS with phase saving.

use super::order::Order;
use crate::puzzle::rules::propagator::Propagator;
use crate::sat::{Lit, Var};

/// Preferences are dropped after this many conflicts.
const PREFERRING: u64 = 100;
/// The least slack is followed for this many conflicts more, or until so many constraints have been
/// scanned: each decision may scan them all.
const TIGHTEST: u64 = 200;
const MAX_SCANNED: usize = 200_000_000;

#[derive(Default)]
pub(super) struct Brancher {
    /// For how many more conflicts preferences hold, and after that the least slack.
    preferring: u64,
    tightest: u64,
    /// The constraints that have a positive literal. Setting all unassigned variables false
    /// satisfies the others. Those that are known to be satisfied come first.
    candidates: Option<Vec<u32>>,
    done: Done,
    /// What `done` was at each level, before the decision that ends it.
    done_at: Vec<Done>,
    scanned: usize,
    work: usize,
    order: Order,
    /// The value that each variable last had. Later ones had none, or were false.
    phases: Vec<bool>,
}

/// How many preferences, candidates and variables need no further look.
#[derive(Clone, Copy, Default)]
struct Done {
    preferred: usize,
    candidates: usize,
    vars: usize,
}

impl Brancher {
    /// For a new query, at level 0.
    pub(super) fn begin(&mut self, has_preferences: bool) {
        self.preferring = if has_preferences { PREFERRING } else { 0 };
        (self.tightest, self.scanned, self.done.preferred) = (TIGHTEST, 0, 0);
    }

    /// For a trail that others have changed.
    pub(super) fn forget_trail(&mut self) {
        self.done = Done::default();
        self.done_at.clear();
        self.order.forget_trail();
    }

    pub(super) fn is_by_activity(&self) -> bool {
        self.tightest == 0
    }

    /// Says whether the way of branching changes, which calls for a restart.
    pub(super) fn note_conflict(&mut self) -> bool {
        self.order.decay();
        let left = if self.preferring > 0 {
            &mut self.preferring
        } else {
            &mut self.tightest
        };
        std::mem::replace(left, left.saturating_sub(1)) == 1
    }

    pub(super) fn bump(&mut self, var: Var) {
        self.order.bump(var.index());
    }

    /// About how many constraints it has scanned since it was last asked.
    pub(super) fn take_work(&mut self) -> usize {
        self.scanned += self.work;
        if self.scanned > MAX_SCANNED {
            self.tightest = 0;
        }
        1 + std::mem::take(&mut self.work)
    }

    /// The literals above a level leave the trail.
    pub(super) fn undo(&mut self, literals: &[Lit], level: usize) {
        if let Some(&done) = self.done_at.get(level) {
            self.done = done;
            self.done_at.truncate(level);
        }
        for lit in literals {
            let var = lit.var().index();
            if self.phases.len() <= var {
                self.phases.resize(var + 1, false);
            }
            self.phases[var] = lit.is_positive();
            self.order.insert(var);
        }
    }

    /// `None` once every variable has a value.
    pub(super) fn decide(
        &mut self,
        propagator: &Propagator,
        preferred: &[Lit],
        level: usize,
    ) -> Option<Lit> {
        if propagator.trail().len() == propagator.num_vars() {
            return None;
        }
        // The levels of assumptions have had no look.
        self.done_at.resize(level, self.done);
        let is_open = |lit: Lit| propagator.is_unassigned(lit);
        while preferred
            .get(self.done.preferred)
            .is_some_and(|&lit| !is_open(lit))
        {
            self.done.preferred += 1;
        }
        let decision = match preferred.get(self.done.preferred) {
            Some(&lit) if self.preferring > 0 => lit,
            _ if self.is_by_activity() => {
                let is_open = |var| is_open(Var::from_index(var).positive());
                let var = self.order.most_active(propagator.num_vars(), is_open);
                Var::from_index(var).lit(self.phases.get(var) == Some(&true))
            }
            _ => self.of_tightest(propagator).unwrap_or_else(|| {
                while !is_open(Var::from_index(self.done.vars).negative()) {
                    self.done.vars += 1;
                }
                Var::from_index(self.done.vars).negative()
            }),
        };
        self.done_at.push(self.done);
        Some(decision)
    }

    /// A literal of the unsatisfied constraint with the least slack.
    fn of_tightest(&mut self, propagator: &Propagator) -> Option<Lit> {
        let candidates = self.candidates.get_or_insert_with(|| {
            let has_positive =
                |&at: &u32| (propagator.literals(at as usize).iter()).any(|lit| lit.is_positive());
            (0..propagator.constraints.len() as u32)
                .filter(has_positive)
                .collect()
        });
        let (mut tightest, mut least) = (None, i32::MAX);
        for at in self.done.candidates..candidates.len() {
            let constraint = candidates[at] as usize;
            let slack = propagator.slack(constraint);
            self.work += 1;
            if slack >= least {
                continue;
            } else if slack == 0 || propagator.is_satisfied(constraint) {
                candidates.swap(at, self.done.candidates);
                self.done.candidates += 1;
            } else {
                (tightest, least) = (Some(constraint), slack);
                if least == 1 {
                    break;
                }
            }
        }
        let mut literals = propagator.literals(tightest?).iter().copied();
        literals.find(|&lit| propagator.is_unassigned(lit))
    }
}
