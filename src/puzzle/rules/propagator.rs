//! Unit propagation over cardinality constraints, with a reason for each literal.
//!
//! A constraint requires at least `needed` of its literals to be true. Its slack is how many more
//! of them may become false: at 0 the others are forced, and below 0 it is broken.
//!
//! This propagator is apart from those of `sat`, which take clauses. It keeps "exactly 3 of these"
//! as it is written, so a reason names one rule that a player can read, not a clause of a counter's
//! encoding. It also runs `primitives` once the counts force no more, and can drop one puzzle's
//! constraints while it keeps those that a batch shares.
//!
//! A *reason* is a number: the position of a constraint, [`FOUND`] plus that of a finding, or
//! during a search [`LEARNED`] plus that of one of its clauses.

use std::ops::Range;

use super::primitives::Primitives;
use crate::logic::Cnf;
use crate::sat::{Budget, Lit, OutOfBudget, Var};

#[derive(Clone, Debug)]
pub(super) struct Constraint {
    literals: Range<u32>,
    needed: u32,
    /// The rule instance that it comes from, numbered as in `GroundRules`.
    pub(super) instance: usize,
    /// Whether it only defines a helper variable.
    pub(super) defines: bool,
    /// Whether it follows from the other rules, so that no check names it.
    pub(super) is_implied: bool,
}

/// A conflict: what the current assignment violates.
#[derive(Clone, Debug)]
pub(super) enum Broken {
    Constraint(usize),
    /// The reason of a primitive's finding: a conflict, or else one that forces the negation of
    /// this true literal.
    Finding(usize, Option<Lit>),
}

/// Which constraints may force a literal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Forcing {
    All,
    /// Only the definitions of helper variables, and a conflict does not stop propagation. This
    /// evaluates a player's marks without deducing anything from them.
    Definitions,
}

const ASSUMED: u32 = u32::MAX;
pub(super) const LEARNED: usize = 1 << 30;
pub(super) const FOUND: usize = 1 << 31;

#[derive(Default)]
pub(super) struct Propagator {
    literals: Vec<Lit>,
    pub(super) constraints: Vec<Constraint>,
    pub(super) primitives: Primitives,
    /// For each literal, the constraints in which it occurs.
    occurrences: Vec<Vec<u32>>,
    slacks: Vec<i32>,
    /// The slack of each constraint once every variable is false.
    resting_slacks: Vec<i32>,
    /// For each literal, its value.
    truth: Vec<Option<bool>>,
    /// For each assigned variable: its position on the trail, and its reason.
    origins: Vec<(u32, u32)>,
    trail: Vec<Lit>,
    /// How many literals of the trail have been propagated, and so are reflected in `slacks`.
    propagated: usize,
    /// About how many constraints propagation has looked at.
    pub(super) work: u64,
    /// How often it has been started, so that a search knows whether the trail is still its own.
    pub(super) starts: u64,
}

impl Propagator {
    /// Adds the constraints that [`crate::logic::Theory::counts`] returns. The trail must be empty.
    pub(super) fn add(
        &mut self,
        (cnf, needed): (Cnf, Vec<usize>),
        first_instance: usize,
        renumber: impl Fn(Var) -> Var,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        let mut pace = budget.pace();
        let moved = |lit: &Lit| renumber(lit.var()).lit(lit.is_positive());
        let vars = cnf
            .formula
            .vars()
            .last()
            .map_or(0, |var| renumber(var).index() + 1);
        self.resize(vars.max(self.num_vars()));
        for ((literals, source), needed) in cnf.formula.clauses().zip(&cnf.sources).zip(needed) {
            pace.advance(literals.len())?;
            let (index, start) = (self.constraints.len() as u32, self.literals.len());
            for lit in literals.iter().map(moved) {
                // A repeated literal counts twice in a cardinality constraint. In a clause it is
                // dropped, or the clause would never become unit.
                let occurrences = &mut self.occurrences[lit.code()];
                if needed > 1 || occurrences.last() != Some(&index) {
                    occurrences.push(index);
                    self.literals.push(lit);
                }
            }
            self.slacks
                .push((self.literals.len() - start) as i32 - needed as i32);
            let negative = self.literals[start..].iter().filter(|it| !it.is_positive());
            (self.resting_slacks).push(negative.count() as i32 - needed as i32);
            self.constraints.push(Constraint {
                literals: start as u32..self.literals.len() as u32,
                needed: needed as u32,
                instance: first_instance + source.instance(),
                defines: source.defines,
                is_implied: source.is_implied,
            });
        }
        for (mut constraint, source) in cnf.kept {
            pace.advance(constraint.inputs.len())?;
            constraint.inputs = constraint.inputs.iter().map(moved).collect();
            constraint.instance += first_instance;
            self.primitives.add(constraint, source.is_implied);
        }
        Ok(())
    }

    /// Clears the trail, and keeps only the first `instances` rule instances and `vars` variables.
    pub(super) fn truncate(&mut self, instances: usize, vars: usize) {
        self.undo_to(0);
        while let Some(last) = self.constraints.pop_if(|last| last.instance >= instances) {
            for lit in self.literals.drain(last.literals.start as usize..) {
                self.occurrences[lit.code()].pop();
            }
        }
        self.slacks.truncate(self.constraints.len());
        self.resting_slacks.truncate(self.constraints.len());
        self.primitives.truncate(instances);
        self.resize(vars);
    }

    fn resize(&mut self, vars: usize) {
        self.occurrences.resize(2 * vars, Vec::new());
        self.truth.resize(2 * vars, None);
        self.origins.resize(vars, (0, ASSUMED));
    }

    pub(super) fn num_vars(&self) -> usize {
        self.origins.len()
    }

    pub(super) fn literals(&self, constraint: usize) -> &[Lit] {
        let range = &self.constraints[constraint].literals;
        &self.literals[range.start as usize..range.end as usize]
    }

    pub(super) fn slack(&self, constraint: usize) -> i32 {
        self.slacks[constraint]
    }

    pub(super) fn needed(&self, constraint: usize) -> usize {
        self.constraints[constraint].needed as usize
    }

    /// Whether every count holds if just these variables are true. It leaves the trail alone.
    pub(super) fn counts_hold(&self, true_vars: impl Iterator<Item = Var>) -> bool {
        let mut slacks = self.resting_slacks.clone();
        true_vars.for_each(|var| {
            for (lit, gain) in [(var.positive(), 1), (var.negative(), -1)] {
                for &constraint in &self.occurrences[lit.code()] {
                    slacks[constraint as usize] += gain;
                }
            }
        });
        slacks.iter().fold(0, |signs, slack| signs | slack) >= 0
    }

    /// Whether making a literal false is sure to force nothing.
    pub(super) fn can_spare(&self, lit: Lit) -> bool {
        let own = &self.occurrences[lit.code()];
        self.primitives.is_empty()
            && own.iter().all(|&it| self.slacks[it as usize] > 1)
            && own.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// Whether enough of a constraint's literals are true.
    pub(super) fn is_satisfied(&self, constraint: usize) -> bool {
        let needed = self.constraints[constraint].needed as usize;
        let true_ones = self
            .literals(constraint)
            .iter()
            .filter(|&&lit| self.is_true(lit));
        true_ones.take(needed).count() == needed
    }

    #[inline]
    pub(super) fn is_true(&self, lit: Lit) -> bool {
        self.truth[lit.code()] == Some(true)
    }

    #[inline]
    pub(super) fn is_unassigned(&self, lit: Lit) -> bool {
        self.truth[lit.code()].is_none()
    }

    pub(super) fn trail(&self) -> &[Lit] {
        &self.trail
    }

    /// The position of a true literal on the trail.
    pub(super) fn position(&self, lit: Lit) -> usize {
        self.origins[lit.var().index()].0 as usize
    }

    /// What forced a literal, unless it was assumed.
    pub(super) fn reason(&self, lit: Lit) -> Option<usize> {
        Some(self.origins[lit.var().index()].1)
            .filter(|&it| it != ASSUMED)
            .map(|it| it as usize)
    }

    /// The rule instance of a reason.
    pub(super) fn instance(&self, reason: usize) -> usize {
        match reason.checked_sub(FOUND) {
            Some(finding) => self.primitives.instance(finding),
            None => self.constraints[reason].instance,
        }
    }

    /// Whether a reason only defines a helper variable.
    pub(super) fn defines(&self, reason: usize) -> bool {
        self.constraints.get(reason).is_some_and(|it| it.defines)
    }

    /// The true literals that forced one. Of a finding's antecedents it may need only some.
    pub(super) fn causes(&self, lit: Lit) -> Vec<Lit> {
        match self.reason(lit) {
            Some(reason @ FOUND..) => self.grounds(reason - FOUND, Some(lit)),
            Some(constraint) => self.antecedents(constraint, 0),
            None => Vec::new(),
        }
    }

    /// Like [`Self::causes`], but quicker: they are in any order, and may be more than is needed.
    pub(super) fn push_causes(&self, lit: Lit, causes: &mut Vec<Lit>) {
        match self.reason(lit) {
            Some(constraint @ ..LEARNED) => {
                let (all, position) = (self.literals(constraint).iter(), self.position(lit));
                let is_cause = |&it: &Lit| self.is_true(it) && self.position(it) < position;
                causes.extend(all.map(|&it| !it).filter(is_cause));
            }
            _ => causes.extend(self.causes(lit)),
        }
    }

    /// Whether a literal was forced, and no primitive has to work out why.
    pub(super) fn has_causes_at_hand(&self, lit: Lit) -> bool {
        (self.reason(lit)).is_some_and(|it| it < FOUND || self.primitives.has_reason(it - FOUND))
    }

    /// The true literals that use up a constraint's slack, earliest first, and up to `beyond` more.
    /// With 0 they are the reason for what it forces, and with 1 the reason why it is broken.
    /// For a finding they are all that it rests on.
    pub(super) fn antecedents(&self, constraint: usize, beyond: usize) -> Vec<Lit> {
        if let Some(finding) = constraint.checked_sub(FOUND) {
            return self.grounds(finding, None);
        }
        let literals = self.literals(constraint);
        let mut against: Vec<_> = literals
            .iter()
            .map(|&lit| !lit)
            .filter(|&lit| self.is_true(lit))
            .collect();
        against.sort_unstable_by_key(|&lit| self.position(lit));
        against.truncate(
            (literals.len() + beyond).saturating_sub(self.constraints[constraint].needed as usize),
        );
        against
    }

    /// Makes a literal true without a reason, unless its variable is assigned.
    pub(super) fn assume(&mut self, lit: Lit) {
        self.set(lit, ASSUMED);
    }

    #[inline]
    pub(super) fn set(&mut self, lit: Lit, reason: u32) {
        if self.is_unassigned(lit) {
            self.truth[lit.code()] = Some(true);
            self.truth[(!lit).code()] = Some(false);
            self.origins[lit.var().index()] = (self.trail.len() as u32, reason);
            self.trail.push(lit);
        }
    }

    pub(super) fn undo_to(&mut self, length: usize) {
        self.primitives.undo(&self.trail, length);
        let (slacks, truth) = (&mut self.slacks[..], &mut self.truth[..]);
        for &lit in &self.trail[length.min(self.propagated)..self.propagated] {
            for &constraint in &self.occurrences[(!lit).code()] {
                slacks[constraint as usize] += 1;
            }
        }
        for lit in self.trail.drain(length..) {
            truth[lit.code()] = None;
            truth[(!lit).code()] = None;
        }
        self.propagated = self.propagated.min(length);
    }

    /// Clears the trail, assumes some literals, and propagates them along with the unit
    /// constraints.
    pub(super) fn start(
        &mut self,
        assumed: impl IntoIterator<Item = Lit>,
        forcing: Forcing,
    ) -> Result<(), Broken> {
        self.begin(assumed, forcing)?;
        self.run(forcing)
    }

    /// Like [`Self::start`], but it leaves the literals to be propagated.
    pub(super) fn begin(
        &mut self,
        assumed: impl IntoIterator<Item = Lit>,
        forcing: Forcing,
    ) -> Result<(), Broken> {
        self.starts += 1;
        self.undo_to(0);
        assumed.into_iter().for_each(|lit| self.assume(lit));
        self.work += self.literals.len() as u64;
        self.primitives.wake_all();
        for constraint in 0..self.constraints.len() {
            if self.slacks[constraint] <= 0 {
                self.act_on(constraint, forcing)?;
            }
        }
        Ok(())
    }

    pub(super) fn propagate(&mut self) -> Result<(), Broken> {
        self.run(Forcing::All)
    }

    fn run(&mut self, forcing: Forcing) -> Result<(), Broken> {
        loop {
            self.run_counts(forcing)?;
            if forcing == Forcing::Definitions {
                self.primitives.notice(&self.trail);
                return Ok(());
            } else if !self.run_primitive(true)? {
                return Ok(());
            }
        }
    }

    /// Runs the primitives that have news until one forces a literal, and says whether one did.
    pub(super) fn run_primitive(&mut self, connectivity_too: bool) -> Result<bool, Broken> {
        self.primitives.notice(&self.trail);
        self.run_awake(connectivity_too)
    }

    pub(super) fn run_counts(&mut self, forcing: Forcing) -> Result<(), Broken> {
        while self.count_next(forcing)? {}
        Ok(())
    }

    /// Propagates one literal of the trail through the counts, and says whether there was one.
    #[inline]
    pub(super) fn count_next(&mut self, forcing: Forcing) -> Result<bool, Broken> {
        let Some(&lit) = self.trail.get(self.propagated) else {
            return Ok(false);
        };
        self.propagated += 1;
        let (occurrences, slacks) = (&self.occurrences[(!lit).code()], &mut self.slacks[..]);
        self.work += 4 + occurrences.len() as u64;
        // Most literals leave every constraint some slack, so this loop has no branch.
        let mut least = i32::MAX;
        for &constraint in occurrences {
            slacks[constraint as usize] -= 1;
            least = least.min(slacks[constraint as usize]);
        }
        if least <= 0 {
            for at in 0..occurrences.len() {
                let constraint = self.occurrences[(!lit).code()][at] as usize;
                if self.slacks[constraint] <= 0 {
                    self.act_on(constraint, forcing)?;
                }
            }
        }
        Ok(true)
    }

    /// Reports a constraint without slack as broken, or forces its unassigned literals.
    #[inline]
    fn act_on(&mut self, constraint: usize, forcing: Forcing) -> Result<(), Broken> {
        let Constraint {
            literals, defines, ..
        } = self.constraints[constraint].clone();
        if self.slacks[constraint] < 0 && forcing == Forcing::All {
            return Err(Broken::Constraint(constraint));
        }
        if defines || forcing == Forcing::All {
            let truth = &mut self.truth[..];
            for &lit in &self.literals[literals.start as usize..literals.end as usize] {
                if truth[lit.code()].is_none() {
                    (truth[lit.code()], truth[(!lit).code()]) = (Some(true), Some(false));
                    self.origins[lit.var().index()] = (self.trail.len() as u32, constraint as u32);
                    self.trail.push(lit);
                }
            }
        }
        Ok(())
    }

    /// The rule instance of a conflict, and the true literals that cause it.
    pub(super) fn blame(&self, broken: &Broken) -> (usize, Vec<Lit>) {
        match broken {
            Broken::Constraint(at) => (self.constraints[*at].instance, self.antecedents(*at, 1)),
            &Broken::Finding(reason, against) => {
                let mut causes = self.grounds(reason - FOUND, against.map(|lit| !lit));
                causes.extend(against);
                (self.instance(reason), causes)
            }
        }
    }
}
