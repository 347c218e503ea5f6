//! A puzzle's rules as clauses in the embedded solver, where each instance can be switched off. It
//! finds the unsatisfiable cores behind explanations.

use std::collections::BTreeSet;

use crate::logic::{self, Theory};
use crate::puzzle::{Answer, Atoms, Cell, PuzzleError, PuzzleResult};
use crate::sat::{Budget, Lit, OutOfBudget, Solver};

/// The conflicts that may be spent on minimizing one core. If they run out, the core stays as it
/// is.
const CONFLICTS_TO_SHRINK: u64 = 5_000;

pub(super) struct RulesSolver {
    pub(super) theory: Theory,
    cnf: logic::Cnf,
    atoms: Atoms,
    /// A solver in which each rule instance is enabled by assuming its selector, and those
    /// selectors.
    with_selectors: Option<(Solver, Vec<Lit>)>,
}

/// An unsatisfiable core: rule instances and literals that cannot all hold.
pub(super) struct Core {
    pub(super) instances: Vec<usize>,
    pub(super) literals: Vec<Lit>,
}

/// The literals that give each place its value.
pub(super) fn literals<'a>(atoms: &'a Atoms, answer: &'a Answer) -> impl Iterator<Item = Lit> + 'a {
    atoms.literals(answer)
}

/// For when the rules alone allow what the search has refuted.
pub(super) fn false_lemma() -> PuzzleError {
    let message =
        "a `lemma` rules out an answer that the rules allow: mend it, or make it a `rule`";
    PuzzleError::Refused(message.into())
}

impl RulesSolver {
    pub(super) fn new(theory: Theory, atoms: &Atoms) -> PuzzleResult<Self> {
        Ok(Self {
            cnf: theory.lazy_cnf()?,
            theory,
            atoms: atoms.clone(),
            with_selectors: None,
        })
    }

    fn with_selectors(&mut self) -> Result<&mut (Solver, Vec<Lit>), OutOfBudget> {
        let (instances, budget) = (self.theory.instances.len(), &self.theory.budget);
        Ok(match &mut self.with_selectors {
            Some(with_selectors) => with_selectors,
            unset => unset.insert(self.cnf.switched_solver(instances, budget)?),
        })
    }

    /// Pairwise disjoint unsatisfiable cores of rule instances: `most` of them, or fewer if the
    /// remaining instances are satisfiable. Their number estimates how far a puzzle is from having
    /// a solution.
    pub(super) fn disjoint_cores(
        &mut self,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Vec<usize>>, OutOfBudget> {
        let first_selector = self.cnf.formula.num_vars();
        let (solver, selectors) = self.with_selectors()?;
        let (mut enabled, mut cores) = (selectors.clone(), Vec::new());
        while cores.len() < most && solver.solve(&enabled, budget).decided()?.is_none() {
            let mut core = solver.core().to_vec();
            core.sort_unstable();
            enabled.retain(|selector| core.binary_search(selector).is_err());
            let instance = |selector: &Lit| selector.var().index() - first_selector;
            cores.push(core.iter().map(instance).collect());
        }
        Ok(cores)
    }

    /// An unsatisfiable core of the rules and the `known` literals, or `None` if they are
    /// satisfiable. `focus` is assumed too, but left out of the core. `shrink` minimizes the core,
    /// within [`CONFLICTS_TO_SHRINK`].
    pub(super) fn core(
        &mut self,
        focus: Option<Lit>,
        known: &[Lit],
        shrink: bool,
        budget: &Budget,
    ) -> Result<Option<Core>, OutOfBudget> {
        let (solver, selectors) = self.with_selectors()?;
        let mut core_of = |members: &[Lit], budget: &Budget| {
            let assumed: Vec<_> = members.iter().copied().chain(focus).collect();
            let refuted = solver.solve(&assumed, budget).decided()?.is_none();
            Ok::<_, OutOfBudget>(refuted.then(|| {
                solver
                    .core()
                    .iter()
                    .copied()
                    .filter(|&lit| Some(lit) != focus)
                    .collect::<Vec<_>>()
            }))
        };
        let Some(mut core) = core_of(&[known, selectors].concat(), budget)? else {
            return Ok(None);
        };
        core.sort_unstable();
        if shrink {
            let allowance = budget.with_steps(CONFLICTS_TO_SHRINK);
            let smaller = Solver::minimal_core_by(&core, |some| {
                allowance.spend(1)?;
                core_of(some, &allowance)
            });
            core = smaller.ok().flatten().unwrap_or(core);
        }
        let first_selector = self.cnf.formula.num_vars();
        let instances = core
            .iter()
            .filter_map(|lit| lit.var().index().checked_sub(first_selector));
        Ok(Some(Core {
            instances: instances.collect(),
            literals: core
                .iter()
                .copied()
                .filter(|lit| lit.var().index() < first_selector)
                .collect(),
        }))
    }

    /// The cells that occur in the clauses and constraints of some rule instances, which must be
    /// sorted.
    pub(super) fn cells(&self, instances: &[usize]) -> Vec<Cell> {
        let clauses = self.cnf.formula.clauses().zip(&self.cnf.sources);
        let kept = self.cnf.kept.iter().map(|it| (&*it.0.inputs, &it.1));
        let marks = (clauses.chain(kept))
            .filter(|(_, source)| instances.binary_search(&source.instance()).is_ok())
            .flat_map(|(literals, _)| literals)
            .filter_map(|lit| self.atoms.mark_of(lit.var()));
        Vec::from_iter(marks.map(|mark| mark.cell).collect::<BTreeSet<_>>())
    }
}
