//! A formula's node, for the present values of the indices.
//!
//! In rules, evaluation goes from left to right and stops once the value is known, so that a test
//! can guard an index. A plain formula is read to its end, so that every name in it is a variable.

use std::ops::ControlFlow::{self, Break, Continue};

use super::expander::{Expander, Fallible};
use super::values::Values;
use crate::logic::circuit::{Node, Op};
use crate::logic::limits::millions;
use crate::logic::syntax::{Bound, Connective, Count, Domain, Expr, ExprKind, Index, Item};
use crate::logic::value::Value;

/// A loop that has taken this many steps is judged by its pace, and refused at once if that would
/// take it [`FAR_PAST`] times past the limit. The margin is for ranges that shrink as they go.
const PACE_KNOWN: usize = 100_000;
const FAR_PAST: f64 = 8.0;

/// It is given what the tests require of the atoms, for the present values of the indices.
type Visit<'v, 'a> = dyn FnMut(&mut Expander<'a>, Node) -> Fallible<ControlFlow<()>> + 'v;

/// What becomes of a quantifier's cases.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// Of a gate.
    Inputs,
    /// The same, and each must hold.
    Required,
    /// Of a fact, with no gate.
    Disjuncts,
}

impl<'a> Expander<'a> {
    #[inline]
    pub(super) fn node(&mut self, formula: &'a Expr) -> Fallible<Node> {
        // The commonest test of an index.
        if let ExprKind::Given(cell) = &formula.kind {
            self.is_required = false;
            return Ok(Node::constant(self.is_given(cell)? != formula.is_negated()));
        }
        self.other_node(formula)
    }

    fn other_node(&mut self, formula: &'a Expr) -> Fallible<Node> {
        let is_required = std::mem::take(&mut self.is_required) && !formula.is_negated();
        let node = match &formula.kind {
            ExprKind::Constant(value) => Node::constant(*value),
            ExprKind::Atom(name) => self.plain_atom(*name, formula.span)?,
            ExprKind::Indexed(atom) => self.indexed_atom(atom.0, &atom.1, formula.span)?,
            ExprKind::Compare(test) => self.compare(&test.0, test.1, &test.2, is_required)?,
            ExprKind::Given(cell) => Node::constant(self.is_given(cell)?),
            ExprKind::Holds(term) => self.truth(term, is_required)?,
            ExprKind::Edge(edge) => Node::constant(self.is_edge(&edge.1)?),
            ExprKind::Chain(connective, operands) => {
                self.chain(*connective, operands, is_required)?
            }
            ExprKind::Forall(item) => self.quantified(item, Node::FALSE, is_required)?,
            ExprKind::Exists(item) => self.quantified(item, Node::TRUE, is_required)?,
            ExprKind::Count(count) => self.count(count, is_required)?,
        };
        Ok(node.negated_if(formula.is_negated()))
    }

    /// Appends the formula's disjuncts, and says whether one of them is true.
    pub(super) fn disjuncts(&mut self, formula: &'a Expr, out: &mut Vec<Node>) -> Fallible<bool> {
        if let (ExprKind::Chain(Connective::Or, operands), false) =
            (&formula.kind, formula.is_negated())
        {
            let (mut holds, is_required) = (false, std::mem::take(&mut self.is_required));
            for (position, operand) in operands.iter().enumerate() {
                if let ExprKind::Atom(name) = operand.kind {
                    out.push(
                        self.plain_atom(name, operand.span)?
                            .negated_if(operand.is_negated()),
                    );
                    continue;
                }
                self.is_required = is_required && position + 1 == operands.len() && out.is_empty();
                holds |= self.disjuncts(operand, out)?;
                if holds && self.program.has_rules {
                    break;
                }
            }
            return Ok(holds);
        }
        let node = match &formula.kind {
            // Elsewhere a theory may be printed, and keeps its gates as they were written.
            ExprKind::Exists(item) if !formula.is_negated() && self.settings.puzzle.is_some() => {
                let is_required = std::mem::take(&mut self.is_required);
                match self.quantified_in_part(item, true, is_required)? {
                    Some(node) => node,
                    None => return self.cases(item, Node::TRUE, Role::Disjuncts, out),
                }
            }
            _ => self.node(formula)?,
        };
        if node != Node::FALSE {
            out.push(node);
        }
        Ok(node == Node::TRUE)
    }

    #[inline(never)]
    fn chain(
        &mut self,
        connective: Connective,
        operands: &'a [Expr],
        is_required: bool,
    ) -> Fallible<Node> {
        // Constants that cannot matter are left out, so that a test needs no memory.
        let mut nodes = Vec::new();
        let mut conclusion = Node::TRUE;
        for (position, operand) in operands.iter().enumerate() {
            self.poll()?;
            self.is_required = is_required
                && match connective {
                    Connective::And => true,
                    Connective::Or | Connective::Implies => {
                        position + 1 == operands.len() && nodes.is_empty()
                    }
                    _ => false,
                };
            let node = self.node(operand)?;
            let (decisive, result) = match connective {
                Connective::Xor | Connective::Iff => {
                    nodes.push(node);
                    continue;
                }
                Connective::And => (Node::FALSE, Node::FALSE),
                Connective::Or => (Node::TRUE, Node::TRUE),
                Connective::Implies if position + 1 < operands.len() => (Node::FALSE, Node::TRUE),
                Connective::ImpliedBy if position > 0 => (Node::FALSE, Node::TRUE),
                Connective::Implies | Connective::ImpliedBy => {
                    conclusion = node;
                    (Node::TRUE, Node::TRUE)
                }
            };
            if node == decisive && self.program.has_rules {
                return Ok(result);
            } else if node != !decisive && (decisive == Node::FALSE || connective == Connective::Or)
            {
                nodes.push(node);
            }
        }
        self.steps += 1 + 8 * nodes.len();
        let circuit = &mut self.theory.circuit;
        Ok(match connective {
            Connective::And => circuit.and(nodes),
            Connective::Or => circuit.or(nodes),
            Connective::Xor => circuit.parity(Op::Xor, &nodes),
            Connective::Iff => circuit.parity(Op::Iff, &nodes),
            Connective::Implies | Connective::ImpliedBy => circuit.implies(nodes, conclusion),
        })
    }

    /// `forall` if one false case decides it, and `exists` if one true case does.
    #[inline(never)]
    fn quantified(&mut self, item: &'a Item, decisive: Node, is_required: bool) -> Fallible<Node> {
        if let Some(node) = self.quantified_in_part(item, decisive == Node::TRUE, is_required)? {
            return Ok(node);
        }
        let role = match is_required && decisive == Node::FALSE {
            true => Role::Required,
            false => Role::Inputs,
        };
        let mut cases = Vec::new();
        Ok(match self.cases(item, decisive, role, &mut cases)? {
            true => decisive,
            false if decisive == Node::TRUE => self.theory.circuit.or(cases),
            false => self.theory.circuit.and(cases),
        })
    }

    /// Appends a quantifier's cases, and says whether one of them decides it.
    fn cases(
        &mut self,
        item: &'a Item,
        decisive: Node,
        role: Role,
        cases: &mut Vec<Node>,
    ) -> Fallible<bool> {
        let is_nested = role == Role::Disjuncts && matches!(item.formula.kind, ExprKind::Exists(_));
        let flow = self.each(&item.indices, Node::TRUE, &mut |this, guard| {
            this.is_required = role == Role::Required && guard == Node::TRUE;
            let case = match is_nested && guard == Node::TRUE {
                true => Node::constant(this.disjuncts(&item.formula, cases)?),
                false => this.node(&item.formula)?,
            };
            let case = match decisive {
                _ if guard == Node::TRUE => case,
                Node::TRUE => this.both(guard, case),
                _ => this.theory.circuit.implies(vec![guard], case),
            };
            if case.as_constant().is_none() {
                cases.push(case);
            }
            Ok(if case == decisive {
                Break(())
            } else {
                Continue(())
            })
        })?;
        Ok(flow.is_break())
    }

    #[inline(never)]
    fn count(&mut self, count: &'a Count, is_required: bool) -> Fallible<Node> {
        let number = self.int(&count.number)?;
        if let Some(node) = self.count_in_part(count, number, is_required)? {
            return Ok(node);
        }
        let mut counted = Vec::with_capacity(16);
        for item in &count.items {
            self.for_each(&item.indices, &mut |this, guard| {
                let node = this.node(&item.formula)?;
                counted.push(this.both(guard, node));
                Ok(())
            })?;
        }
        self.steps += 20;
        let circuit = &mut self.theory.circuit;
        let mut bounds = Vec::new();
        if count.bound != Bound::AtMost {
            bounds.push(circuit.at_least(number, &counted));
        }
        if count.bound != Bound::AtLeast {
            bounds.push(!circuit.at_least(number.saturating_add(1), &counted));
        }
        Ok(circuit.and(bounds))
    }

    #[inline]
    pub(super) fn both(&mut self, one: Node, other: Node) -> Node {
        match (one, other) {
            (Node::TRUE, only) | (only, Node::TRUE) => only,
            (Node::FALSE, _) | (_, Node::FALSE) => {
                self.steps += 16;
                Node::FALSE
            }
            _ => self.conjunction(one, other),
        }
    }

    #[inline(never)]
    fn conjunction(&mut self, one: Node, other: Node) -> Node {
        self.steps += 16;
        self.theory.circuit.and(vec![one, other])
    }

    /// Like [`Self::each`], for the members of a list or a count, to the end.
    pub(super) fn for_each(
        &mut self,
        indices: &'a [Index],
        visit: &mut dyn FnMut(&mut Self, Node) -> Fallible<()>,
    ) -> Fallible<()> {
        let was_listing = std::mem::replace(&mut self.is_listing, true);
        let flow = self.each(indices, Node::TRUE, &mut |this, guard| {
            visit(this, guard).map(Continue)
        });
        self.is_listing = was_listing;
        flow.map(drop)
    }

    /// Visits each value of the indices that can pass their tests.
    pub(super) fn each(
        &mut self,
        indices: &'a [Index],
        outer: Node,
        visit: &mut Visit<'_, 'a>,
    ) -> Fallible<ControlFlow<()>> {
        let Some((index, inner)) = indices.split_first() else {
            return visit(self, outer);
        };
        let values = self.index_values(&index.domain)?;
        let length = match values {
            Values::List(list) => self.theory.lists.get(list).len() as u64,
            _ => values.len(),
        };
        let (slot, before) = (self.slots.len(), self.steps);
        self.slots.push((index.name, Value::Blank));
        let (mut flow, mut so_far) = (Continue(()), outer);
        'values: for position in 0..length {
            self.steps += 1;
            self.poll()?;
            if self.steps - before > PACE_KNOWN || self.steps > self.max_steps {
                let expected = (self.steps - before) as f64 * length as f64 / (position + 1) as f64;
                self.check_steps(index, expected)?;
            }
            let (value, is_member) = match values {
                Values::List(list) => self.theory.lists.get(list)[position as usize],
                _ => (values.get(position), Node::TRUE),
            };
            self.slots[slot].1 = value;
            if let Some(prefix) = &index.prefix {
                let mut holds = self.node(prefix)?;
                if is_member != Node::TRUE {
                    holds = self.theory.circuit.implies(vec![is_member], holds);
                }
                so_far = self.both(so_far, holds);
                if so_far == Node::FALSE {
                    break;
                }
            }
            let mut guard = self.both(so_far, is_member);
            for test in &index.tests {
                match self.node(test)? {
                    Node::FALSE => continue 'values,
                    holds => guard = self.both(guard, holds),
                }
            }
            flow = match inner {
                [] => visit(self, guard)?,
                _ => self.each(inner, guard, visit)?,
            };
            if flow.is_break() {
                break;
            }
        }
        self.slots.pop();
        Ok(flow)
    }

    fn check_steps(&self, index: &Index, expected: f64) -> Fallible<()> {
        if self.steps <= self.max_steps && expected <= FAR_PAST * self.max_steps as f64 {
            return Ok(());
        }
        let at = match &index.domain {
            Domain::Range(ends) => ends[0].span,
            Domain::Neighbours(of) | Domain::Of(of) => of.span,
            Domain::Set(..) => self.program.statements[self.statement].span,
        };
        let message = format!(
            "expanding this is past the limit of {} steps: use a smaller `param`, narrow a range (`d in c+1..n` in place of `if c < d`), or count with `atmost` in place of pairs",
            millions(self.settings.limits.steps)
        );
        Err(self.theory.error(at, message).into())
    }
}
