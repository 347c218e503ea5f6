//! Why rules cannot be met: a set of their instances that already cannot.

use super::cnf::Cnf;
use super::theory::Theory;
use crate::sat::{Budget, Lit, OutOfBudget, Solver, Var};

impl Cnf {
    /// A solver in which each instance holds only while its switch is assumed, and the switches.
    /// Implied instances never hold.
    pub(crate) fn switched_solver(
        &self,
        instances: usize,
        budget: &Budget,
    ) -> Result<(Solver, Vec<Lit>), OutOfBudget> {
        let vars = self.formula.num_vars()..self.formula.num_vars() + instances;
        let switches: Vec<_> = vars
            .map(|index| Var::from_index(index).positive())
            .collect();
        let (mut solver, mut pace) = (Solver::new(), budget.pace());
        for (clause, source) in self.formula.clauses().zip(&self.sources) {
            pace.advance(clause.len())?;
            if source.is_implied {
                continue;
            }
            // A definition constrains no atom, and other instances may need it.
            let off = (!source.defines).then(|| !switches[source.instance()]);
            solver.add_clause(clause.iter().copied().chain(off));
        }
        for (constraint, source) in self.kept.iter().filter(|it| !it.1.is_implied) {
            let switch = switches[source.instance()];
            solver.require(Box::new(constraint.clone()), Some(switch));
        }
        Ok((solver, switches))
    }
}

impl Theory {
    /// Instances that cannot hold together, though they can without any one of them, in the order
    /// of the text; `None` if the theory has a model. `cnf` is one of this theory's.
    pub(crate) fn conflict(
        &self,
        cnf: &Cnf,
        budget: &Budget,
    ) -> Result<Option<Vec<usize>>, OutOfBudget> {
        let (mut solver, switches) = cnf.switched_solver(self.instances.len(), budget)?;
        let instance = |switch: Lit| switch.var().index() - cnf.formula.num_vars();
        let core = solver.minimal_core(&switches, budget)?;
        Ok(core.map(|core| core.into_iter().map(instance).collect()))
    }
}
