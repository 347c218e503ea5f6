//! Conflict-driven clause learning on the propagator, so that counts and primitives stay whole and
//! no puzzle is expanded twice to be solved.
//!
//! The learned clauses belong to a [`Search`], and never to the propagator: an explanation sees
//! only the rules.

mod analysis;
mod branching;
mod learned;
mod order;
mod refutation;
#[cfg(test)]
mod tests;

use std::num::NonZeroU32;

use super::ground::GroundRules;
use super::propagator::{Broken, Forcing, Propagator};
use super::solver::literals;
use crate::puzzle::Answer;
use crate::sat::{Budget, Lit, OutOfBudget, Pace, Solver, Var};
use crate::search::restarts;
use analysis::Analysis;
use branching::Brancher;
use learned::Learned;
use refutation::Refutation;

/// A short search gives up after this many conflicts.
const SHORT: u64 = 300;
/// How many conflicts a 1 of the Luby sequence stands for.
const RESTART_UNIT: NonZeroU32 = NonZeroU32::new(100).unwrap();

/// What a search looks for.
#[derive(Clone, Copy, Default)]
pub(super) struct Query<'a> {
    /// These must be true.
    pub(super) assumed: &'a [Lit],
    /// These are the first decisions, in order, until they have led to many conflicts.
    pub(super) preferred: &'a [Lit],
}

/// Up to `wanted` solutions that a short search finds, and whether it has proved that there are no
/// others.
pub(super) fn solutions(
    ground: &mut GroundRules,
    Query { assumed, preferred }: Query,
    wanted: usize,
    budget: &Budget,
) -> Result<(Vec<Answer>, bool), OutOfBudget> {
    let (mut search, mut found) = (Search::under(assumed), Vec::new());
    let query = Query {
        assumed: &[],
        preferred,
    };
    let (are_all, _) = budget.within(SHORT, |part| {
        while let Some(solution) = search.solve(ground, query, part)? {
            search.exclude(ground, &solution);
            found.push(solution);
            if found.len() == wanted {
                return Ok(false);
            }
        }
        Ok(true)
    })?;
    Ok((found, are_all == Some(true)))
}

/// An incremental solver for the ground rules of one puzzle. Others may use the propagator between
/// its calls, if they begin with [`Propagator::start`].
#[derive(Default)]
pub(super) struct Search {
    /// What holds at level 0 beside the rules: what it was made under, and learned units.
    units: Vec<Lit>,
    is_refuted: bool,
    learned: Learned,
    /// Blocking clauses that are not in `learned` yet.
    waiting: Vec<Vec<Lit>>,
    /// The start of the propagator that `levels` belongs to.
    start: Option<u64>,
    /// The length of the trail before each decision.
    levels: Vec<usize>,
    /// Whether the last call assumed nothing, so that the next may go on from where it ended.
    can_resume: bool,
    /// After a call without a solution: some of its assumptions that cannot hold together.
    core: Vec<Lit>,
    conflicts: u64,
    /// The propagator's work when connectivity last had nothing to add.
    connected_at: u64,
    brancher: Brancher,
    analysis: Analysis,
    refutation: Option<Refutation>,
}

impl Search {
    /// One that finds only solutions in which some literals hold.
    pub(super) fn under(fixed: &[Lit]) -> Self {
        Self {
            units: fixed.to_vec(),
            ..Self::default()
        }
    }

    pub(super) fn exclude(&mut self, ground: &GroundRules, answer: &Answer) {
        (self.waiting).push(literals(ground.atoms, answer).map(|lit| !lit).collect());
    }

    /// A solution, if there is one. A step of the budget is a conflict.
    pub(super) fn solve(
        &mut self,
        ground: &mut GroundRules,
        query: Query,
        budget: &Budget,
    ) -> Result<Option<Answer>, OutOfBudget> {
        let is_solved = self.run(ground.propagator, query, budget)?;
        Ok(is_solved.then(|| ground.answer()))
    }

    /// A minimal subset of the assumptions that no solution satisfies. Empty if one satisfies them
    /// all.
    pub(super) fn minimal_core(
        &mut self,
        propagator: &mut Propagator,
        assumed: &[Lit],
        budget: &Budget,
    ) -> Result<Vec<Lit>, OutOfBudget> {
        let core = Solver::minimal_core_by(assumed, |assumed| {
            let is_solved = self.run(
                propagator,
                Query {
                    assumed,
                    preferred: &[],
                },
                budget,
            )?;
            Ok((!is_solved).then(|| self.core.clone()))
        });
        Ok(core?.unwrap_or_default())
    }

    /// Whether there is a solution, which is then on the trail.
    fn run(
        &mut self,
        propagator: &mut Propagator,
        query: Query,
        budget: &Budget,
    ) -> Result<bool, OutOfBudget> {
        self.core.clear();
        let mut conflict = self.prepare(propagator, query);
        let (pace, mut is_restart_due) = (&mut budget.pace(), false);
        while !self.is_refuted {
            if conflict.is_none() {
                conflict = self.propagate(propagator, pace)?;
            }
            if let Some(conflict) = conflict.take() {
                self.record(propagator, &conflict);
                self.learn(propagator, conflict);
                self.conflicts += 1;
                is_restart_due |= self.brancher.note_conflict()
                    || self.brancher.is_by_activity()
                        && restarts::is_due(self.conflicts, RESTART_UNIT);
                if !self.is_refuted {
                    budget.charge(1);
                    budget.check()?;
                }
                continue;
            }
            if std::mem::take(&mut is_restart_due) {
                self.backtrack(propagator, 0);
                self.learned.reduce(propagator);
            }
            let decision = match query.assumed.get(self.levels.len()) {
                Some(&lit) if propagator.is_true(!lit) => {
                    self.core = self.assumptions_behind(propagator, lit);
                    return Ok(false);
                }
                Some(&lit) => lit,
                None => match self
                    .brancher
                    .decide(propagator, query.preferred, self.levels.len())
                {
                    Some(lit) => lit,
                    None => return Ok(true),
                },
            };
            pace.advance(self.brancher.take_work())?;
            self.levels.push(propagator.trail().len());
            propagator.assume(decision);
        }
        Ok(false)
    }

    /// Takes over the propagator and adds the waiting clauses. Returns the conflict of one that
    /// blocks the solution on the trail.
    fn prepare(&mut self, propagator: &mut Propagator, query: Query) -> Option<Vec<Lit>> {
        let is_plain = query.assumed.is_empty() && query.preferred.is_empty();
        let resumes = std::mem::replace(&mut self.can_resume, is_plain) && is_plain;
        if self.start != Some(propagator.starts) {
            let begun = propagator.begin(self.units.iter().copied(), Forcing::All);
            self.is_refuted |=
                begun.is_err() || !self.units.iter().all(|&it| propagator.is_true(it));
            self.start = Some(propagator.starts);
            self.levels.clear();
            self.learned.undo_to(0);
            self.brancher.forget_trail();
        }
        let is_false = |clause: &[Lit]| clause.iter().all(|&lit| propagator.is_true(!lit));
        if resumes && matches!(&self.waiting[..], [only] if is_false(only)) {
            let mut clause = self.waiting.remove(0);
            clause.retain(|&lit| self.is_undoable(propagator, lit));
            clause.sort_unstable_by_key(|&lit| std::cmp::Reverse(propagator.position(lit)));
            if clause.len() > 1 {
                self.learned.add(&clause, 0);
            }
            return Some(clause.iter().map(|&lit| !lit).collect());
        }
        self.backtrack(propagator, 0);
        if !resumes {
            self.brancher.begin(!query.preferred.is_empty());
        }
        for mut clause in std::mem::take(&mut self.waiting) {
            clause.retain(|&lit| !propagator.is_true(!lit));
            match clause[..] {
                [] => self.is_refuted = true,
                [unit] => self.fix(propagator, unit),
                _ => drop(self.learned.add(&clause, 0)),
            }
        }
        None
    }

    fn fix(&mut self, propagator: &mut Propagator, unit: Lit) {
        self.units.push(unit);
        propagator.assume(unit);
    }

    /// Propagates the counts, then the learned clauses, then the primitives. Returns true literals
    /// that cannot all hold, if it meets any.
    fn propagate(
        &mut self,
        propagator: &mut Propagator,
        pace: &mut Pace,
    ) -> Result<Option<Vec<Lit>>, OutOfBudget> {
        loop {
            let work = propagator.work;
            if let Err(broken) = propagator.run_counts(Forcing::All) {
                return Ok(Some(self.blame(propagator, &broken)));
            }
            let moved = match self.learned.propagate(propagator) {
                Err(conflict) => return Ok(Some(conflict)),
                Ok(true) => Ok(true),
                Ok(false) => self.run_primitive(propagator),
            };
            match moved {
                Err(broken) => return Ok(Some(self.blame(propagator, &broken))),
                Ok(moved) => {
                    pace.advance((propagator.work - work) as usize)?;
                    if !moved {
                        return Ok(None);
                    }
                }
            }
        }
    }

    /// Connectivity reads the whole grid and seldom forces anything, so it waits until the rest has
    /// done about as much work. Every primitive sees a full assignment.
    fn run_primitive(&mut self, propagator: &mut Propagator) -> Result<bool, Broken> {
        if propagator.run_primitive(false)? {
            return Ok(true);
        } else if propagator.trail().len() == propagator.num_vars() {
            propagator.primitives.wake_all();
        } else if propagator.work < self.connected_at + propagator.primitives.backlog() {
            return Ok(false);
        }
        let moved = propagator.run_primitive(true)?;
        if !moved {
            self.connected_at = propagator.work;
        }
        Ok(moved)
    }

    /// Whether an assigned variable is above level 0.
    fn is_undoable(&self, propagator: &Propagator, lit: Lit) -> bool {
        (self.levels.first()).is_some_and(|&first| propagator.position(lit) >= first)
    }

    fn level(&self, propagator: &Propagator, lit: Lit) -> usize {
        let position = propagator.position(lit);
        self.levels.partition_point(|&start| start <= position)
    }

    fn backtrack(&mut self, propagator: &mut Propagator, level: usize) {
        if let Some(&length) = self.levels.get(level) {
            self.brancher.undo(&propagator.trail()[length..], level);
            self.learned.undo_to(length);
            propagator.undo_to(length);
            self.levels.truncate(level);
        }
    }
}

impl GroundRules<'_> {
    /// The answer in the current assignment, which must be complete and free of conflicts.
    pub(super) fn answer(&self) -> Answer {
        let vars = (0..self.atoms.len()).map(Var::from_index);
        let model = vars
            .map(|var| self.propagator.is_true(var.positive()))
            .collect();
        self.atoms
            .decode(&model)
            .expect("the rules give each cell one value")
    }
}
