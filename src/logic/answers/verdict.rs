//! Whether an assignment is a model, and if not, what it makes false.

use std::collections::BTreeSet;

use super::assignment::TypedAssignment;
use crate::ParseError;
use crate::logic::circuit::Node;
use crate::logic::{Method, Theory};
use crate::sat::{Budget, Formula, Lit, Model, OutOfBudget, Solver, Var};
use crate::text::counted;

/// What an assignment is to a theory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// Whatever values the atoms have that it leaves open.
    Model,
    /// The first instance that is false, given these values for atoms that it leaves open.
    Fails {
        instance: usize,
        supposing: Vec<Lit>,
    },
}

impl TypedAssignment {
    /// `3 atoms` that it leaves out, if any.
    pub(crate) fn left_out(&self, atoms: &Formula) -> Option<String> {
        let named = self
            .literals
            .iter()
            .filter(|lit| lit.var().index() < atoms.num_atoms());
        let count = atoms.num_atoms() - named.count();
        (count > 0).then(|| counted(count, "atom", "atoms"))
    }
}

impl Theory {
    /// Judges an assignment to its atoms. Values of helpers are passed over.
    ///
    /// # Errors
    /// The outer one if the theory is past a limit of conversion.
    pub(crate) fn judge(
        &self,
        assignment: &TypedAssignment,
        budget: &Budget,
    ) -> Result<Result<Verdict, OutOfBudget>, ParseError> {
        let default = assignment.lists_true_ones.then_some(false);
        let mut values = vec![default; self.atoms().num_vars()];
        for lit in &assignment.literals {
            if let Some(value) = values.get_mut(lit.var().index()) {
                *value = Some(lit.is_positive());
            }
        }
        let mut all = self.clone();
        let nodes = self.constraint_nodes(&mut all.circuit, &|_| false)?;
        let facts = self
            .facts()
            .map(|(fact, instance)| (instance, all.circuit.or(fact.to_vec())));
        let mut required: Vec<_> = facts.collect();
        let instances = self.constraints.iter().map(|it| it.instance);
        required.extend(instances.zip(nodes.into_iter().flatten()));
        required.retain(|&(instance, _)| !self.instances[instance].is_implied);
        required.sort_by_key(|&(instance, _)| instance);
        let mut model: Model = values.iter().map(|it| it.unwrap_or(false)).collect();
        if values.contains(&None) {
            let whole = all.circuit.and(required.iter().map(|it| it.1).collect());
            let cnf = all.clone().requiring(!whole).cnf(Method::Polarity)?;
            let known = self
                .atoms()
                .vars()
                .filter_map(|var| Some(var.lit(values[var.index()]?)));
            let answer = Solver::for_formula(&cnf.formula).solve(&Vec::from_iter(known), budget);
            match answer.decided() {
                Ok(Some(counter)) => model = counter,
                decided => return Ok(decided.map(|_| Verdict::Model)),
            }
        }
        let value = all.circuit.evaluate(&model);
        let verdict = required
            .iter()
            .find(|it| !value(it.1))
            .map(|&(instance, node)| {
                let open = all
                    .atoms_in(node)
                    .into_iter()
                    .filter(|var| values[var.index()].is_none());
                let supposing = open.map(|var| var.lit(model.value(var))).collect();
                Verdict::Fails {
                    instance,
                    supposing,
                }
            });
        Ok(Ok(verdict.unwrap_or(Verdict::Model)))
    }

    fn atoms_in(&self, node: Node) -> BTreeSet<Var> {
        let (mut atoms, mut waiting) = (BTreeSet::new(), vec![node]);
        let mut is_new = vec![true; self.circuit.gates().len()];
        while let Some(node) = waiting.pop() {
            atoms.extend(node.as_literal().map(Lit::var));
            if let Some(gate) = node
                .gate()
                .filter(|&gate| std::mem::take(&mut is_new[gate]))
            {
                waiting.extend(self.circuit.gates()[gate].inputs.iter());
            }
        }
        atoms
    }
}
