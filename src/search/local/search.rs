//! A formula prepared for local search. A try only reads it, apart from two caches that do not depend
//! on who fills them, so any thread can run any try.

use std::sync::OnceLock;

use super::clauses::Clauses;
use super::counts::Counts;
use super::flips::{ClauseOrder, ProbSat, WalkSat};
use super::parameters::{Algorithm, Overrides};
use super::plain::Plain;
use super::probing::Probed;
use super::sampling::Odds;
use super::schedule::{Rule, Schedule, Start, Try};
use super::selection::{self, Selection};
use super::stepped::{TokenCandidate, TokenChooser, TokenStepper};
use super::survey::{majority, reinforced_surveys};
use super::unit_walk::UnitWalk;
use super::walk::{Limits, Progress};
use super::weighting::Weighting;
use crate::sat::{Budget, Formula, Lit, Model, Occurrences, OutOfBudget, Propagator, Random, Var};

/// What the tries of a run share.
#[derive(Debug)]
pub(crate) struct LocalSearch {
    clauses: Clauses,
    /// Built when first needed: sampling on 3-SAT does not need it.
    occurrences: OnceLock<Occurrences>,
    /// Built when first needed, by the later tries on a structured formula.
    probed: OnceLock<Option<Box<(Probed, LocalSearch)>>>,
    /// What unit propagation made true, and took out of `clauses`.
    fixed: Vec<Lit>,
    /// For each variable of `clauses`, the formula's.
    searched: Vec<Var>,
    num_formula_vars: usize,
    schedule: Schedule,
}

/// How a try ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) progress: Progress,
    pub(crate) model: Option<Model>,
}

impl Outcome {
    /// Whether the budget ended this try before it had run its course.
    pub(crate) fn was_cut_short(&self, attempt: &Try) -> bool {
        self.model.is_none() && self.progress.steps < attempt.max_steps
    }
}

impl LocalSearch {
    pub(crate) fn new(
        formula: &Formula,
        algorithm: Algorithm,
        overrides: Overrides,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let mut clauses = Clauses::new(formula, &[], budget)?;
        let mut fixed = Vec::new();
        if algorithm == Algorithm::Tokens && clauses.iter().any(|clause| clause.len() == 1) {
            fixed = implied_by_units(clauses, budget)?;
            clauses = Clauses::new(formula, &fixed, budget)?;
        }
        Ok(Self {
            searched: clauses.drop_unused_vars(),
            num_formula_vars: formula.num_vars(),
            schedule: Schedule {
                algorithm,
                overrides,
                profile: clauses.profile(),
            },
            clauses,
            occurrences: OnceLock::new(),
            probed: OnceLock::new(),
            fixed,
        })
    }

    /// How many variables unit propagation fixed.
    pub(crate) fn num_fixed(&self) -> usize {
        self.fixed.len()
    }

    /// How many variables and clauses are left to search.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.schedule.profile.vars, self.schedule.profile.clauses)
    }

    /// Whether a clause is empty, or unit propagation made it so. There are no tries then.
    pub(crate) fn has_empty_clause(&self) -> bool {
        self.schedule.profile.has_empty_clause
    }

    /// The tries of a run, in order, with at most so many steps between them.
    pub(crate) fn tries(&self, step_limit: Option<u64>) -> impl Iterator<Item = Try> {
        let tries = self.schedule.tries(step_limit);
        tries.take_while(|_| !self.has_empty_clause())
    }

    /// Runs a try until it finds a model, runs out of steps, or spends the budget.
    pub(crate) fn run(
        &self,
        attempt: &Try,
        seed: u64,
        budget: &Budget,
        report: &mut dyn FnMut(Progress),
    ) -> Outcome {
        self.outcome(attempt, seed, budget, report, |limits, random| {
            self.walk_or_probe(attempt, limits, random)
        })
    }

    /// As [`Self::run`] with a given rule, where `choose` takes the rule's place. It sees clauses
    /// and literals as the formula numbers them. It may be slow, so each step checks the budget.
    pub(crate) fn run_asking(
        &self,
        attempt: &Try,
        seed: u64,
        budget: &Budget,
        choose: TokenChooser,
    ) -> Outcome {
        let mut ask = |clause, candidates: &[TokenCandidate], waiting| {
            let renamed = |it: &TokenCandidate| TokenCandidate {
                lit: self.searched[it.lit.var().index()].lit(it.lit.is_positive()),
                ..*it
            };
            let shown = Vec::from_iter(candidates.iter().map(renamed));
            let chosen = choose(self.clauses.origin(clause), &shown, waiting)?;
            Some(candidates[shown.iter().position(|it| it.lit == chosen)?].lit)
        };
        self.outcome(attempt, seed, budget, &mut |_| {}, |limits, mut random| {
            let draws = self.stepper(&mut random).draws(&mut ask, budget)?;
            Ok(Limits { batch: 1, ..limits }.run(draws, random))
        })
    }

    fn outcome(
        &self,
        attempt: &Try,
        seed: u64,
        budget: &Budget,
        report: &mut dyn FnMut(Progress),
        walk: impl FnOnce(Limits, Random) -> Result<Option<Vec<bool>>, OutOfBudget>,
    ) -> Outcome {
        let mut progress = Progress::default();
        let limits = Limits {
            max_steps: attempt.max_steps,
            batch: self.batch(),
            budget,
            report: &mut |latest| {
                progress = latest;
                report(latest);
            },
        };
        let found = walk(limits, Random::stream(seed, attempt.index));
        let values = found.ok().flatten().map(|values| self.all_values(&values));
        let model = values.map(Model::from_iter);
        Outcome { progress, model }
    }

    /// Maps values back to the variables of the formula. One that was neither fixed nor searched is
    /// false.
    fn all_values(&self, values: &[bool]) -> Vec<bool> {
        let mut all = vec![false; self.num_formula_vars];
        let searched = self.searched.iter().zip(values);
        let searched = searched.map(|(var, &value)| var.lit(value));
        for lit in searched.chain(self.fixed.iter().copied()) {
            all[lit.var().index()] = lit.is_positive();
        }
        all
    }

    /// A number of steps that take some milliseconds at most.
    fn batch(&self) -> u64 {
        let profile = &self.schedule.profile;
        let costliest_step = (profile.top_frequency as u64 + 1) * (profile.width as u64 + 1);
        // A given rule has the features of each literal counted afresh.
        let recounts = self
            .schedule
            .overrides
            .rule
            .map_or(1, |_| profile.width as u64 + 1);
        ((1 << 24) / costliest_step / recounts).clamp(1, 4096)
    }

    /// Walks on the probed formula if the try asks for it and there is one.
    fn walk_or_probe(
        &self,
        attempt: &Try,
        limits: Limits<'_>,
        random: Random,
    ) -> Result<Option<Vec<bool>>, OutOfBudget> {
        if attempt.probed && self.probed.get().is_none() {
            let built = self.probe(limits.budget)?;
            self.probed.get_or_init(|| built);
        }
        let probed = self.probed.get().and_then(Option::as_deref);
        let Some((probed, search)) = probed.filter(|_| attempt.probed) else {
            return self.walk(attempt, limits, random);
        };
        Ok(search.walk(attempt, limits, random)?.map(|values| {
            let mut values = search.all_values(&values);
            probed.extend(&mut values);
            values
        }))
    }

    fn probe(&self, budget: &Budget) -> Result<Option<Box<(Probed, Self)>>, OutOfBudget> {
        let Some(probed) = Probed::new(&self.clauses, budget)? else {
            return Ok(None);
        };
        let search = Self::new(
            &probed.formula,
            Algorithm::Tokens,
            Overrides::default(),
            budget,
        )?;
        Ok((!search.has_empty_clause()).then(|| Box::new((probed, search))))
    }

    fn walk(
        &self,
        attempt: &Try,
        limits: Limits<'_>,
        mut random: Random,
    ) -> Result<Option<Vec<bool>>, OutOfBudget> {
        let (clauses, profile, budget) = (&self.clauses, &self.schedule.profile, limits.budget);
        let values = match attempt.start {
            Start::Empty => Vec::new(),
            Start::Random => (0..clauses.num_vars())
                .map(|_| random.chance(0.5))
                .collect(),
            Start::Majority => majority(clauses, &mut random),
            Start::Survey { sweeps, tuning } => {
                reinforced_surveys(clauses, sweeps, tuning, &mut random, budget)?
            }
        };
        let probsat = |values, order, curve| {
            let counts = self.counts(values, budget)?;
            Ok(ProbSat::new(counts, order, Odds::new(curve)))
        };
        Ok(match attempt.rule {
            Rule::Sampling(curve) if selection::suits(profile) => {
                let selection = Selection::new(clauses, &values, Odds::new(curve), budget)?;
                limits.run(selection, random)
            }
            Rule::Sampling(curve) => {
                limits.run(probsat(values, ClauseOrder::Oldest, curve)?, random)
            }
            Rule::ProbSat(curve) => {
                limits.run(probsat(values, ClauseOrder::Random, curve)?, random)
            }
            Rule::Given(rule) => {
                let stepper = self.stepper(&mut random).following(Some(rule));
                limits.run(stepper.draws(&mut |_, _, _| None, budget)?, random)
            }
            Rule::Weighting(decay) => {
                limits.run(Weighting::new(self.counts(values, budget)?, decay), random)
            }
            Rule::UnitWalk => {
                limits.run(UnitWalk::new(clauses, values, &mut random, budget)?, random)
            }
            Rule::WalkSat { noise } => {
                limits.run(WalkSat::new(self.counts(values, budget)?, noise), random)
            }
            Rule::Plain { noise } => {
                limits.run(Plain::new(clauses, noise, &mut random, budget)?, random)
            }
        })
    }

    fn stepper(&self, random: &mut Random) -> TokenStepper<'_, Clauses> {
        TokenStepper::over(&self.clauses, &self.schedule.profile, random.next_u64())
    }

    fn counts<const WEIGHTED: bool>(
        &self,
        values: Vec<bool>,
        budget: &Budget,
    ) -> Result<Counts<'_, WEIGHTED>, OutOfBudget> {
        let occurrences = match self.occurrences.get() {
            Some(occurrences) => occurrences,
            None => {
                let built = self.clauses.occurrences(budget)?;
                self.occurrences.get_or_init(|| built)
            }
        };
        Counts::new(&self.clauses, occurrences, values, budget)
    }
}

/// The literals that unit propagation makes true. After a conflict, they leave a clause empty.
fn implied_by_units(clauses: Clauses, budget: &Budget) -> Result<Vec<Lit>, OutOfBudget> {
    let mut propagator = Propagator::new(clauses, budget)?;
    _ = propagator.propagate_all();
    Ok(propagator.trail().to_vec())
}
