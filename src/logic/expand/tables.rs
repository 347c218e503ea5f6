//! A required comparison of a few cells, such as `abs(a - b) == 3`, as a table of the values that
//! meet it. Propagation through its gates would find little, and could not say why.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::expander::{Expander, Fallible};
use super::state::{Choice, Sum};
use crate::logic::circuit::Node;
use crate::logic::primitive::sequence::Table;
use crate::logic::syntax::{Comparison, Span};

const MOST_CELLS: usize = 4;
const MOST_COMBINATIONS: usize = 1500;
const MOST_GATES: usize = 1000;

impl Expander<'_> {
    /// Keeps a required `sum BY 0` as a table, and says whether it could.
    pub(super) fn require_table(&mut self, sum: &Sum, by: Comparison, at: Span) -> Fallible<bool> {
        let options = sum.choices.iter().flat_map(|it| it.iter().map(|it| it.1));
        let formulas = options.chain(sum.counted.iter().copied()).collect();
        let Some((gates, cells)) = self.cone(formulas) else {
            return Ok(false);
        };
        if gates.is_empty() || cells.len() < 2 {
            return Ok(false);
        }
        let choices = cells.into_iter().map(|cell| self.cell_choice(cell));
        let choices: Vec<Choice> = choices.collect();
        let count = (choices.iter()).fold(1_usize, |count, it| count.saturating_mul(it.len()));
        if count > MOST_COMBINATIONS {
            return Ok(false);
        }
        let (domain, first) = (&choices[0], gates[0]);
        let mut table = Table::new(domain[0].0, domain[domain.len() - 1].0);
        let mut truths = vec![false; gates[gates.len() - 1] + 1 - first];
        self.charge(count * gates.len() / 4 + truths.len() / 64, at)?;
        for mut number in 0..count {
            let pick = |choice: &Choice| {
                let option = choice[number % choice.len()];
                number /= choice.len();
                option
            };
            let (values, atoms): (Vec<_>, Vec<_>) = choices.iter().map(pick).unzip();
            let holds = |node: Node, truths: &[bool]| match node.gate() {
                Some(0) => node == Node::TRUE,
                Some(gate) => truths[gate - first] != node.is_negated(),
                None => atoms.contains(&node.negated_if(node.is_negated())) != node.is_negated(),
            };
            for &gate in &gates {
                let value = self.theory.circuit.gates()[gate].holds(|it| holds(it, &truths));
                truths[gate - first] = value;
            }
            let options = sum.choices.iter().flat_map(|it| it.iter().copied());
            let terms = options.chain(sum.counted.iter().map(|&it| (1, it)));
            let taken = terms.filter(|it| holds(it.1, &truths));
            let total: i128 = taken.map(|it| i128::from(it.0)).sum();
            if by.holds(total + i128::from(sum.constant), 0) {
                table.allow(&values);
            }
        }
        self.require_sequence(Arc::new(table), &choices, at)
    }

    /// The gates under some formulas, in order, and the cells whose values they read. `None` if
    /// those are many, or if they read anything else.
    fn cone(&mut self, mut waiting: Vec<Node>) -> Option<(Vec<usize>, BTreeSet<usize>)> {
        let (mut gates, mut cells) = (BTreeSet::new(), BTreeSet::new());
        while let Some(node) = waiting.pop() {
            self.steps += 1;
            match node.gate() {
                Some(gate) if gate == 0 || !gates.insert(gate) => {}
                Some(gate) => waiting.extend(&*self.theory.circuit.gates()[gate].inputs),
                None => drop(cells.insert(self.cell_value(node.negated_if(node.is_negated()))?.0)),
            }
            if gates.len() > MOST_GATES || cells.len() > MOST_CELLS {
                return None;
            }
        }
        Some((gates.into_iter().collect(), cells))
    }
}
