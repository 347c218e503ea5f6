//! What a conversion gives: clauses, where each comes from, and what each helper stands for.

use std::ops::Range;
use std::sync::Arc;

use crate::logic::circuit::Node;
use crate::logic::primitive::Constraint;
use crate::sat::{Budget, Formula, Lit, OutOfBudget, Solver};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Method {
    /// Each fact is distributed if that leaves it small, and else gets Tseitin variables.
    #[default]
    Auto,
    Distribute,
    /// Each helper is equivalent to its subformula, so the number of models stays.
    Tseitin,
    /// Plaisted and Greenbaum's: only the direction of each definition that is needed.
    Polarity,
}

/// A theory's clauses. Its atoms are the first variables.
#[derive(Clone, Debug)]
pub(crate) struct Cnf {
    pub(crate) formula: Formula,
    /// For each clause, where it comes from.
    pub(crate) sources: Vec<Source>,
    /// For each helper variable, what it stands for.
    pub(crate) meanings: Vec<Meaning>,
    /// The constraints that have no clauses here.
    pub(crate) kept: Vec<(Constraint<Lit>, Source)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub(super) instance: u32,
    /// Whether the clause only defines a helper, which later instances may use too.
    pub(crate) defines: bool,
    /// Whether it is required by an implied instance.
    pub(crate) is_implied: bool,
}

impl Source {
    /// A position in the theory's `instances`.
    pub(crate) fn instance(self) -> usize {
        self.instance as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    /// A subformula. Those that spell out a primitive lie past the theory's own gates.
    Gate(Node),
    /// At least so many hold of this part of these formulas.
    AtLeast(usize, Arc<[Node]>, Range<usize>),
}

impl Cnf {
    /// The embedded solver, holding all that the theory requires.
    pub(crate) fn solver_within(&self, budget: &Budget) -> Result<Solver, OutOfBudget> {
        let mut solver = Solver::for_formula_within(&self.formula, budget)?;
        for (constraint, _) in &self.kept {
            solver.require(Box::new(constraint.clone()), None);
        }
        Ok(solver)
    }

    /// The same for a test, whose clauses are few.
    #[cfg(test)]
    pub(crate) fn solver(&self) -> Solver {
        let solver = self.solver_within(&Budget::unlimited());
        solver.expect("nothing stops it")
    }

    /// Fixes a literal, as part of no instance.
    pub(crate) fn assume(&mut self, lit: Lit) {
        self.formula.add_clause([lit]);
        self.sources.push(Source {
            instance: 0,
            defines: true,
            is_implied: false,
        });
    }

    /// Calls the helpers `t1`, `t2`, …, or `tt1`, … if an atom has such a name.
    pub(super) fn name_helpers(&mut self, budget: &Budget) -> Result<(), OutOfBudget> {
        let helpers = self.formula.vars().skip(self.formula.num_atoms());
        let mut prefix = String::from("t");
        let is_taken = |prefix: &str| {
            (1..=helpers.len()).any(|n| self.formula.var_named(&format!("{prefix}{n}")).is_some())
        };
        while is_taken(&prefix) {
            prefix.push('t');
        }
        for (number, var) in (1..).zip(helpers) {
            budget.check_at(number)?;
            let named = self.formula.set_name(var, &format!("{prefix}{number}"));
            named.expect("no atom has the name");
        }
        Ok(())
    }
}
