//! A helper variable for each subformula (Tseitin), numbered from the outside in. With
//! [`Method::Polarity`] a helper only implies its subformula, or is only implied by it, where no
//! more is needed (Plaisted and Greenbaum).

use super::clauses::{Meaning, Method};
use super::converter::Converter;
use super::halt::Converted;
use crate::logic::circuit::{Node, Shape};
use crate::sat::Lit;

impl Converter<'_> {
    /// For each node a literal that implies it, once [`Self::define_all`] has run.
    pub(super) fn implying_literals(&mut self, nodes: &[Node]) -> Converted<Vec<Lit>> {
        self.each_literal(nodes, self.method != Method::Polarity)
    }

    /// For each node a literal that is equivalent to it, once [`Self::define_all`] has run.
    pub(super) fn literals(&mut self, nodes: &[Node]) -> Converted<Vec<Lit>> {
        self.each_literal(nodes, true)
    }

    fn each_literal(&mut self, nodes: &[Node], both_ways: bool) -> Converted<Vec<Lit>> {
        let mut literals = Vec::with_capacity(nodes.len());
        for &node in nodes {
            literals.push(self.literal(node, both_ways)?);
        }
        Ok(literals)
    }

    fn literal(&mut self, node: Node, both_ways: bool) -> Converted<Lit> {
        let Some(gate) = node.gate() else {
            return Ok(node.as_literal().expect("a node without a gate"));
        };
        let positive = node.negated_if(node.is_negated());
        let lit = match self.helpers.literals[gate] {
            Some(lit) => lit,
            None => match self.counter_output(gate)? {
                Some(output) => {
                    self.helpers.implied[gate] = [true; 2];
                    output
                }
                None => self.new_helper(Meaning::Gate(positive)),
            },
        };
        self.helpers.literals[gate] = Some(lit);
        for (lit, side) in [(lit, positive), (!lit, !positive)] {
            let implied = &mut self.helpers.implied[gate][usize::from(side.is_negated())];
            if (both_ways || side == node) && !std::mem::replace(implied, true) {
                self.helpers.waiting.push_back((lit, side));
            }
        }
        Ok(if node.is_negated() { !lit } else { lit })
    }

    /// Writes the definitions that are waiting, and those that they need in turn.
    pub(super) fn define_all(&mut self) -> Converted {
        while let Some((lit, node)) = self.helpers.waiting.pop_front() {
            let clauses = match self.circuit.shape(node) {
                Shape::All(conjuncts) => conjuncts.iter().map(|&c| vec![c]).collect(),
                Shape::Any(disjuncts) => vec![disjuncts],
                Shape::Equal(left, right) => vec![vec![!left, right], vec![left, !right]],
                Shape::Literal(_) | Shape::AtLeast(..) => unreachable!("neither waits"),
            };
            for clause in clauses {
                let literals = self.implying_literals(&clause)?;
                self.add([!lit].into_iter().chain(literals), true)?;
            }
        }
        Ok(())
    }
}
