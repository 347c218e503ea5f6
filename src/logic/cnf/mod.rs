//! From a theory to clauses. A fact that is a clause already stays exactly as it was written.

mod clauses;
mod converter;
mod counting;
mod distribute;
mod halt;
mod subsets;
mod tseitin;

use std::borrow::Cow;

use super::circuit::{Circuit, Node, Shape};
use super::primitive::{Constraint, Gates, NoRoom, Primitive};
use super::theory::Theory;
use crate::ParseError;
use crate::sat::Formula;
pub(crate) use clauses::{Cnf, Meaning, Method};
use converter::Converter;
use halt::Converted;
pub(super) use subsets::{subset_literals, subsets};

/// Picks the primitives that a conversion keeps whole.
type Keeps<'a> = &'a dyn Fn(&dyn Primitive) -> bool;

impl Theory {
    /// Clauses that say all of it, with names for the helpers.
    pub(crate) fn cnf(&self, method: Method) -> Result<Cnf, ParseError> {
        self.converted(method, &|_| false, true)
    }

    /// Clauses for [`Cnf::solver_within`], which meets `connected` and the like by cuts and so needs
    /// far fewer.
    pub(crate) fn lazy_cnf(&self) -> Result<Cnf, ParseError> {
        self.cnf_keeping(&|primitive| primitive.is_lazy())
    }

    pub(super) fn cnf_keeping(&self, keeps: Keeps) -> Result<Cnf, ParseError> {
        self.converted(Method::Auto, keeps, false)
    }

    fn converted(&self, method: Method, keeps: Keeps, names: bool) -> Result<Cnf, ParseError> {
        let (mut circuit, mut nodes) = (Cow::Borrowed(&self.circuit), Vec::new());
        if self.constraints.iter().any(|it| !keeps(&*it.exact)) {
            nodes = self.constraint_nodes(circuit.to_mut(), keeps)?;
        }
        let mut converter = Converter::new(self, &circuit, method, self.atoms().clone());
        converter.all(&nodes)?;
        if names {
            let named = converter.cnf.name_helpers(&self.budget);
            named.map_err(|spent| converter.error(spent.into()))?;
        }
        Ok(converter.cnf)
    }

    /// For a propagator that counts by itself and runs every primitive: each list of literals comes
    /// with how many of them must hold. Nothing has a name.
    pub(crate) fn counts(&self) -> Result<(Cnf, Vec<usize>), ParseError> {
        let atoms = Formula::new(self.atoms().num_vars());
        let mut converter = Converter::new(self, &self.circuit, Method::Auto, atoms);
        let facts = self.facts.len();
        converter.needed = Some(Vec::new());
        converter.cnf.sources.reserve(facts);
        converter.cnf.formula.reserve(facts, self.disjuncts.len());
        converter.all(&[])?;
        let mut needed = converter.needed.unwrap_or_default();
        needed.resize(converter.cnf.sources.len(), 1);
        Ok((converter.cnf, needed))
    }

    /// Each constraint that is not kept whole, as a formula in a circuit that holds the theory's
    /// gates.
    pub(super) fn constraint_nodes(
        &self,
        circuit: &mut Circuit,
        keeps: Keeps,
    ) -> Result<Vec<Option<Node>>, ParseError> {
        let mut gates = Gates {
            // A gate takes seven literals, and far more memory than they do.
            most: circuit.gates().len() + self.limits.literals / 28,
            circuit,
            budget: &self.budget,
        };
        let node = |Constraint {
                        inputs,
                        exact,
                        instance,
                        ..
                    }: &Constraint| {
            let span = self.instances[*instance].span;
            let node = (!keeps(&**exact)).then(|| exact.to_node(inputs, &mut gates));
            node.transpose().map_err(|cause| match cause {
                NoRoom::OutOfBudget => self.stopped(span),
                NoRoom::TooLarge if exact.neighbours().is_some() => self.error(span, "this grid is too large to write `connected` as clauses: use the embedded solver, which needs none"),
                NoRoom::TooLarge => self.error(span, "this rule is too large to write as clauses: use a smaller grid or smaller numbers"),
            })
        };
        self.constraints.iter().map(node).collect()
    }
}

impl Converter<'_> {
    /// Converts all in the order of the instances. A constraint without a node is kept whole.
    fn all(&mut self, nodes: &[Option<Node>]) -> Result<(), ParseError> {
        let mut facts = self.theory.facts().peekable();
        for (at, constraint) in self.theory.constraints.iter().enumerate() {
            while let Some((fact, instance)) = facts.next_if(|it| it.1 <= constraint.instance) {
                self.fact(fact, instance)?;
            }
            match nodes.get(at).copied().flatten() {
                Some(Node::TRUE) => {}
                Some(node) => {
                    self.is_in_constraint = true;
                    self.fact(&[node], constraint.instance)?;
                    self.is_in_constraint = false;
                }
                None => self.keep(constraint).map_err(|cause| self.error(cause))?,
            }
        }
        facts.try_for_each(|(fact, instance)| self.fact(fact, instance))
    }

    fn keep(&mut self, constraint: &Constraint) -> Converted {
        self.instance = constraint.instance;
        let inputs = self.literals(&constraint.inputs)?;
        self.pace.advance(inputs.len())?;
        (self.cnf.kept).push((constraint.over(inputs), self.source(false)));
        self.define_all()
    }

    fn fact(&mut self, disjuncts: &[Node], instance: usize) -> Result<(), ParseError> {
        self.instance = instance;
        let converted = if disjuncts.iter().all(|node| node.gate().is_none()) {
            self.add(disjuncts.iter().filter_map(|node| node.as_literal()), false)
        } else {
            self.require(disjuncts)
        };
        converted.map_err(|cause| self.error(cause))
    }

    fn require(&mut self, disjuncts: &[Node]) -> Converted {
        let mut waiting = vec![disjuncts.to_vec()];
        while let Some(disjuncts) = waiting.pop() {
            let disjuncts = self.flattened(disjuncts);
            let only = (disjuncts.len() == 1).then(|| self.circuit.shape(disjuncts[0]));
            match only {
                Some(Shape::All(conjuncts)) => {
                    waiting.extend(conjuncts.iter().rev().map(|&c| vec![c]))
                }
                Some(Shape::AtLeast(count, nodes)) if self.needed.is_some() => {
                    self.require_whole(count, &nodes)?;
                }
                Some(Shape::AtLeast(count, nodes)) if self.is_small_count(count, &nodes) => {
                    self.require_subsets(count, &nodes)?;
                }
                _ => self.require_any(&disjuncts)?,
            }
            self.define_all()?;
        }
        Ok(())
    }

    /// With the disjuncts of each disjunct in its place.
    fn flattened(&self, mut waiting: Vec<Node>) -> Vec<Node> {
        if !waiting.iter().any(|&it| self.circuit.is_any(it)) {
            return waiting;
        }
        waiting.reverse();
        let mut flat = Vec::new();
        while let Some(node) = waiting.pop() {
            match self.circuit.shape(node) {
                Shape::Any(inner) => waiting.extend(inner.iter().rev()),
                _ => flat.push(node),
            }
        }
        flat
    }

    fn require_any(&mut self, disjuncts: &[Node]) -> Converted {
        // A primitive's formula shares its gates, so to distribute a long one fails, and slowly.
        let is_long = |&node: &Node| self.circuit.length(node) > 12;
        let distributed = match self.method {
            _ if disjuncts.iter().all(|node| node.gate().is_none()) => None,
            Method::Distribute => Some(self.distributor.whatever_its_size(disjuncts)?),
            Method::Auto if self.is_in_constraint && disjuncts.iter().any(is_long) => None,
            Method::Auto => self.distributor.if_small(disjuncts, self.small)?,
            Method::Tseitin | Method::Polarity => None,
        };
        if let Some(clauses) = distributed {
            return clauses
                .into_iter()
                .try_for_each(|clause| self.add(clause, false));
        }
        let clause = self.implying_literals(disjuncts)?;
        self.add(clause, false)
    }
}
