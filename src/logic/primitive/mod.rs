//! Constraints that are kept whole, such as `connected` or a sum. Each has its clauses, its check,
//! its propagation and its sentence in one file.
//!
//! A primitive speaks of its inputs by their positions, and does not know which formulas they are.

mod bonds;
mod connected;
mod cycle;
pub(crate) mod parts;
pub(crate) mod sequence;
#[cfg(test)]
pub(crate) mod testing;

use std::fmt::Debug;
use std::sync::Arc;

use super::circuit::{Circuit, Node};
use crate::sat::{Budget, Cuts, Lit, Model, OutOfBudget};

/// For each input its value, if it has one yet.
pub(crate) type Known<'a> = &'a [Option<bool>];

pub(crate) trait Primitive: Debug + Send + Sync {
    /// The formula that holds exactly when the constraint does.
    fn to_node(&self, inputs: &[Node], gates: &mut Gates) -> Result<Node, NoRoom>;

    /// Adds what follows from the known inputs. It may miss consequences, but where all inputs
    /// are known it finds a conflict exactly if the constraint is broken: that is its check.
    fn propagate(&self, known: Known, found: &mut Vec<Finding>);

    /// The known inputs that force an input, or with `None` a conflict, for a finding that named
    /// none. `known` is what that finding was made from.
    fn reason(&self, known: Known, _forced: Option<(usize, bool)>) -> Vec<usize> {
        (0..known.len()).filter(|&at| known[at].is_some()).collect()
    }

    /// A finding in a player's words, if its rule's sentence does not say enough: "6 in three
    /// cells is 1, 2 and 3". `name` gives the cell or the edge of an input.
    fn sentence(
        &self,
        _known: Known,
        _finding: &Finding,
        _name: &dyn Fn(usize) -> String,
    ) -> Option<String> {
        None
    }

    /// Whether propagation, repeated, finds all that follows from the known inputs.
    fn is_complete(&self) -> bool {
        false
    }

    /// Whether its sentences say what is forced, so that a step need not list that.
    fn tells_what_it_forces(&self) -> bool {
        false
    }

    /// Whether a solver that only takes clauses should learn it from the models that break it,
    /// since its formula is large and its reasons are short.
    fn is_lazy(&self) -> bool {
        false
    }

    /// If it says that the inputs which hold are connected: the neighbours of each. An audit then
    /// looks for a breach by colouring them.
    fn neighbours(&self) -> Option<Vec<Vec<usize>>> {
        None
    }

    /// If a conflict is that an input is cut off: that input. The false ones of its reason are the
    /// wall.
    fn cut_off(&self, _conflict: &Finding) -> Option<usize> {
        None
    }
}

impl dyn Primitive {
    /// The findings that force nothing, each with its reason.
    pub(crate) fn conflicts(&self, known: Known) -> Vec<Finding> {
        let mut found = Vec::new();
        self.propagate(known, &mut found);
        found.retain(|finding| finding.forced.is_empty());
        for conflict in &mut found {
            (conflict.because).get_or_insert_with(|| self.reason(known, None));
        }
        found
    }
}

/// One step of a primitive's propagation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Finding {
    /// Values for inputs that had none. A conflict forces nothing.
    pub(crate) forced: Vec<(usize, bool)>,
    /// The known inputs that it rests on. Without them, [`Primitive::reason`] is asked if need be.
    pub(crate) because: Option<Vec<usize>>,
    /// Which of its arguments the primitive used, and on what, for [`Primitive::sentence`].
    pub(crate) argument: (u8, usize),
}

/// A primitive over some formulas, or over their literals.
#[derive(Clone, Debug)]
pub(crate) struct Constraint<T = Node> {
    pub(crate) inputs: Vec<T>,
    pub(crate) exact: Arc<dyn Primitive>,
    /// One over the same inputs that also relies on other rules, as a sum does on its digits
    /// being distinct. It may stand in for `exact` wherever all the rules hold.
    pub(crate) stronger: Option<Arc<dyn Primitive>>,
    /// A position in the theory's `instances`.
    pub(crate) instance: usize,
}

impl<T: Copy> Constraint<T> {
    /// Whether it is met where `holds` gives the value of each input.
    pub(crate) fn is_met(&self, holds: impl Fn(T) -> bool) -> bool {
        let known = Vec::from_iter(self.inputs.iter().map(|&input| Some(holds(input))));
        self.exact.conflicts(&known).is_empty()
    }

    /// The same over other inputs.
    pub(crate) fn over<U>(&self, inputs: Vec<U>) -> Constraint<U> {
        Constraint {
            inputs,
            exact: self.exact.clone(),
            stronger: self.stronger.clone(),
            instance: self.instance,
        }
    }
}

impl Cuts for Constraint<Lit> {
    fn cuts(&self, model: &Model) -> Vec<Vec<Lit>> {
        let known = Vec::from_iter(self.inputs.iter().map(|&lit| Some(model.satisfies(lit))));
        let flipped = |at: usize| {
            let var = self.inputs[at].var();
            var.lit(!model.value(var))
        };
        let cut = |conflict: Finding| {
            conflict
                .because
                .into_iter()
                .flatten()
                .map(flipped)
                .collect()
        };
        self.exact.conflicts(&known).into_iter().map(cut).collect()
    }
}

/// A circuit that may grow up to a limit.
pub(crate) struct Gates<'a> {
    pub(crate) circuit: &'a mut Circuit,
    pub(crate) most: usize,
    pub(crate) budget: &'a Budget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoRoom {
    TooLarge,
    OutOfBudget,
}

impl Gates<'_> {
    /// Fails past the limit or the budget. It may read a clock, so call it once for many gates.
    pub(crate) fn check(&self) -> Result<(), NoRoom> {
        self.budget
            .check()
            .map_err(|OutOfBudget| NoRoom::OutOfBudget)?;
        (self.circuit.gates().len() <= self.most)
            .then_some(())
            .ok_or(NoRoom::TooLarge)
    }
}
