//! The embedded CDCL solver: batsat behind the crate's own types.

use batsat::{Callbacks, ClauseKind, SolverInterface, lbool};

use super::{Answer, Budget, Compact, Formula, Lit, Model, OutOfBudget, Var};

/// Decides a formula with the embedded solver. A step of the budget is a conflict.
pub fn solve(formula: &Formula, budget: &Budget) -> Answer {
    match Compact::of(formula) {
        Some(compact) => compact.expand(solve(&compact.formula, budget)),
        None => match Solver::for_formula_within(formula, budget) {
            Ok(mut solver) => solver.solve(&[], budget),
            Err(OutOfBudget) => Answer::Unknown,
        },
    }
}

/// An incremental solver: clauses can be added between calls, and each call can assume literals.
///
/// ```
/// use tokensat::sat::{Answer, Budget, Solver};
///
/// let (mut solver, budget) = (Solver::new(), Budget::unlimited());
/// let [a, b, c] = [(); 3].map(|()| solver.new_var().positive());
/// solver.add_clause([!a, b]);
/// assert!(matches!(solver.solve(&[a, c], &budget), Answer::Satisfiable(_)));
/// assert_eq!(solver.minimal_core(&[a, c, !b], &budget)?, Some(vec![a, !b]));
/// # Ok::<(), tokensat::sat::OutOfBudget>(())
/// ```
pub struct Solver {
    engine: Engine<BudgetCallbacks>,
    core: Vec<Lit>,
    /// Each with the literal under which it applies, if it does not always.
    lazy: Vec<(Box<dyn Cuts>, Option<Lit>)>,
}

/// A constraint that the solver learns from the models that break it.
pub(crate) trait Cuts: Send + Sync {
    /// Clauses that follow from it and that the model falsifies; none if the model meets it.
    fn cuts(&self, model: &Model) -> Vec<Vec<Lit>>;
}

/// Charges the budget for each learned clause, and stops batsat once it is spent.
struct BudgetCallbacks {
    budget: Budget,
}

impl Callbacks for BudgetCallbacks {
    fn on_new_clause(&mut self, _: &[batsat::Lit], _: ClauseKind) {
        self.budget.charge(1);
    }

    fn stop(&self) -> bool {
        self.budget.is_spent()
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with no clauses.
    pub fn new() -> Self {
        Self {
            engine: Engine::new(BudgetCallbacks {
                budget: Budget::unlimited(),
            }),
            core: Vec::new(),
            lazy: Vec::new(),
        }
    }

    /// A solver that holds a formula's variables and clauses.
    pub fn for_formula(formula: &Formula) -> Self {
        let mut solver = Self::new();
        solver.engine.load(formula);
        solver
    }

    /// Like [`Self::for_formula`], but it checks a budget: loading a large formula takes a while.
    pub(crate) fn for_formula_within(
        formula: &Formula,
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        let (mut solver, mut pace) = (Self::new(), budget.pace());
        for _ in formula.vars() {
            pace.advance(1)?;
            solver.new_var();
        }
        for clause in formula.clauses() {
            pace.advance(clause.len())?;
            solver.add_clause(clause.iter().copied());
        }
        Ok(solver)
    }

    /// Adds a variable after all that the solver has seen.
    pub fn new_var(&mut self) -> Var {
        Var::from_index(self.engine.inner.new_var_default().idx() as usize)
    }

    /// Adds a clause, and any variables up to those that it mentions.
    pub fn add_clause(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.engine.add_clause(clause);
    }

    /// Adds a constraint that every later model meets, or every one in which `condition` holds.
    pub(crate) fn require(&mut self, constraint: Box<dyn Cuts>, condition: Option<Lit>) {
        self.lazy.push((constraint, condition));
    }

    /// Looks for a model in which the assumptions hold. A step of the budget is a conflict.
    pub fn solve(&mut self, assumptions: &[Lit], budget: &Budget) -> Answer {
        self.engine.callbacks().budget = budget.clone();
        let mut answer = self.engine.solve(assumptions);
        while let Answer::Satisfiable(model) = &answer {
            let mut cuts = Vec::new();
            for (constraint, condition) in &self.lazy {
                if condition.is_none_or(|lit| model.satisfies(lit)) {
                    for mut cut in constraint.cuts(model) {
                        cut.extend(condition.map(|lit| !lit));
                        cuts.push(cut);
                    }
                }
            }
            if cuts.is_empty() {
                break;
            }
            cuts.into_iter().for_each(|cut| self.add_clause(cut));
            answer = match budget.spend(1) {
                Ok(()) => self.engine.solve(assumptions),
                Err(OutOfBudget) => Answer::Unknown,
            };
        }
        // batsat gives the clause that the assumptions falsify: their negations.
        self.core = self
            .engine
            .inner
            .unsat_core()
            .iter()
            .map(|&lit| !from_batsat(lit))
            .collect();
        answer
    }

    /// Whether a literal of one of its variables is already known to hold in every model.
    pub(crate) fn has_fixed(&self, lit: Lit) -> bool {
        let var = batsat::Var::unsafe_from_idx(lit.var().index() as u32);
        (self.engine.inner).value_lvl_0(batsat::Lit::new(var, lit.is_positive())) == lbool::TRUE
    }

    /// After an unsatisfiable call: some of its assumptions that already cannot hold together.
    pub fn core(&self) -> &[Lit] {
        &self.core
    }

    /// A subset of the assumptions that cannot hold together, though it can without any one of its
    /// members, in the order given; `None` if they all can. Earlier ones are kept by preference.
    ///
    /// # Errors
    /// If the budget is spent first.
    pub fn minimal_core(
        &mut self,
        assumptions: &[Lit],
        budget: &Budget,
    ) -> Result<Option<Vec<Lit>>, OutOfBudget> {
        Self::minimal_core_by(assumptions, |some| {
            let model = self.solve(some, budget).decided()?;
            Ok(model.is_none().then(|| self.core.clone()))
        })
    }

    /// Some of `members` that cannot hold together, though they can without any one of them, in the
    /// order given; `None` if they all can. Earlier ones are kept by preference.
    ///
    /// `core_of` is given some members, and returns `None` if they can hold together, or else any part
    /// of them that cannot. The smaller that part, the fewer calls there are.
    pub(crate) fn minimal_core_by<T: Copy + Eq + std::hash::Hash>(
        members: &[T],
        mut core_of: impl FnMut(&[T]) -> Result<Option<Vec<T>>, OutOfBudget>,
    ) -> Result<Option<Vec<T>>, OutOfBudget> {
        let narrow = |untested: &mut Vec<T>, core: Vec<T>| {
            let core: rustc_hash::FxHashSet<T> = core.into_iter().collect();
            untested.retain(|member| core.contains(member));
        };
        let Some(core) = core_of(members)? else {
            return Ok(None);
        };
        let (mut untested, mut needed) = (members.to_vec(), Vec::new());
        narrow(&mut untested, core);
        while let Some(candidate) = untested.pop() {
            match core_of(&[needed.as_slice(), &untested].concat())? {
                Some(core) => narrow(&mut untested, core),
                None => needed.push(candidate),
            }
        }
        needed.reverse();
        Ok(Some(needed))
    }
}

/// batsat, taking and giving our literals.
pub(super) struct Engine<C: Callbacks> {
    inner: batsat::Solver<C>,
    scratch: Vec<batsat::Lit>,
}

impl<C: Callbacks> Engine<C> {
    pub(super) fn new(callbacks: C) -> Self {
        Self {
            inner: batsat::Solver::new(batsat::SolverOpts::default(), callbacks),
            scratch: Vec::new(),
        }
    }

    pub(super) fn callbacks(&mut self) -> &mut C {
        self.inner.cb_mut()
    }

    pub(super) fn load(&mut self, formula: &Formula) {
        for _ in formula.vars() {
            self.inner.new_var_default();
        }
        for clause in formula.clauses() {
            self.add_clause(clause.iter().copied());
        }
    }

    fn add_clause(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.translate(clause);
        self.inner.add_clause_reuse(&mut self.scratch);
    }

    pub(super) fn solve(&mut self, assumptions: &[Lit]) -> Answer {
        self.translate(assumptions.iter().copied());
        let verdict = self.inner.solve_limited(&self.scratch);
        if verdict == lbool::TRUE {
            Answer::Satisfiable(
                self.inner
                    .get_model()
                    .iter()
                    .map(|&v| v == lbool::TRUE)
                    .collect(),
            )
        } else if verdict == lbool::FALSE {
            Answer::Unsatisfiable
        } else {
            Answer::Unknown
        }
    }

    /// Fills `scratch` with batsat's form of the literals.
    fn translate(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.scratch.clear();
        for lit in literals {
            let var = self.inner.var_of_int(lit.var().index() as u32);
            self.scratch.push(batsat::Lit::new(var, lit.is_positive()));
        }
    }
}

pub(super) fn from_batsat(lit: batsat::Lit) -> Lit {
    Var::from_index(lit.var().idx() as usize).lit(lit.sign())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sat::testing::{any_formula, brute_force, pigeonhole, seeded};

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn agrees_with_brute_force(formula in any_formula(7, 20)) {
            let models = brute_force(&formula);
            match solve(&formula, &Budget::unlimited()) {
                Answer::Satisfiable(model) => prop_assert!(models.contains(&model)),
                answer => prop_assert!(answer == Answer::Unsatisfiable && models.is_empty()),
            }
        }

        #[test]
        fn minimal_cores_conflict_and_need_each_member(formula in any_formula(7, 8), signs: u8) {
            let models = brute_force(&formula);
            let possible = |lits: &[Lit]| models.iter().any(|m| lits.iter().all(|&l| m.satisfies(l)));
            let assumed: Vec<_> = formula.vars().map(|v| v.lit(signs >> v.index() & 1 == 1)).collect();
            let core = Solver::for_formula(&formula).minimal_core(&assumed, &Budget::unlimited()).unwrap();
            prop_assert_eq!(core.is_none(), possible(&assumed));
            if let Some(core) = core {
                prop_assert!(!possible(&core) && core.iter().all(|lit| assumed.contains(lit)));
                for left_out in 0..core.len() {
                    prop_assert!(possible(&[&core[..left_out], &core[left_out + 1..]].concat()));
                }
            }
        }
    }

    #[test]
    fn a_spent_budget_gives_unknown_and_the_solver_can_go_on() {
        let mut solver = Solver::for_formula(&pigeonhole(5));
        assert_eq!(
            solver.solve(&[], &Budget::unlimited().with_steps(5)),
            Answer::Unknown
        );
        assert_eq!(
            solver.solve(&[], &Budget::unlimited()),
            Answer::Unsatisfiable
        );
    }
}
