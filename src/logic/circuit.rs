//! Formulas without indices or constants, in which equal subformulas are one.
//!
//! A gate comes after its inputs. Constants are folded as gates are made, so only a whole formula
//! can be [`Node::TRUE`] or [`Node::FALSE`].

use std::ops::Not;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::sat::{Lit, Model, Var};

/// An atom or a gate, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node(u32);

const GATE: u32 = 1 << 31;

impl Node {
    /// The first gate, which is the conjunction of nothing.
    pub(crate) const TRUE: Self = Self(GATE);
    pub(crate) const FALSE: Self = Self(GATE | 1);

    pub(crate) fn constant(value: bool) -> Self {
        Self::TRUE.negated_if(!value)
    }

    pub(crate) fn as_constant(self) -> Option<bool> {
        (self.0 | 1 == Self::FALSE.0).then_some(self == Self::TRUE)
    }

    pub(crate) fn as_literal(self) -> Option<Lit> {
        (self.0 & GATE == 0).then(|| Lit::from_code(self.0 as usize))
    }

    /// The position of its gate, if it has one.
    pub(crate) fn gate(self) -> Option<usize> {
        (self.0 & GATE != 0).then_some((self.0 & !GATE) as usize / 2)
    }

    pub(crate) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub(crate) fn negated_if(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}

impl From<Lit> for Node {
    fn from(lit: Lit) -> Self {
        Self(lit.code() as u32)
    }
}

impl Not for Node {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    And,
    Or,
    /// The last input holds if all the others do.
    Implies,
    /// Of two inputs.
    Xor,
    /// Of two inputs.
    Iff,
    /// More than one of the inputs, and fewer than all.
    AtLeast(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gate {
    pub(crate) op: Op,
    pub(crate) inputs: Arc<[Node]>,
}

impl Gate {
    /// Its value, given those of its inputs.
    #[inline]
    pub(crate) fn holds(&self, value: impl Fn(Node) -> bool) -> bool {
        let inputs = &self.inputs;
        let held = inputs.iter().filter(|&&input| value(input)).count();
        match self.op {
            Op::And => held == inputs.len(),
            Op::Or => held > 0,
            Op::Implies => held + 1 < inputs.len() || value(inputs[inputs.len() - 1]),
            Op::Xor => held == 1,
            Op::Iff => held != 1,
            Op::AtLeast(count) => held >= count,
        }
    }
}

/// What a node asks for, with its negation pushed inwards.
pub(crate) enum Shape {
    Literal(Lit),
    All(Vec<Node>),
    Any(Vec<Node>),
    Equal(Node, Node),
    AtLeast(usize, Vec<Node>),
}

#[derive(Clone, Debug)]
pub(crate) struct Circuit {
    gates: Vec<Gate>,
    /// For each gate, how many atoms it would show if written out.
    lengths: Vec<u32>,
    known: FxHashMap<Gate, Node>,
}

impl Default for Circuit {
    fn default() -> Self {
        let always = Gate {
            op: Op::And,
            inputs: [].into(),
        };
        Self {
            gates: vec![always],
            lengths: vec![0],
            known: FxHashMap::default(),
        }
    }
}

impl Circuit {
    pub(crate) fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// How many atoms a node would show if written out.
    pub(crate) fn length(&self, node: Node) -> usize {
        node.gate().map_or(1, |gate| self.lengths[gate] as usize)
    }

    pub(crate) fn has(&self, gate: &Gate) -> bool {
        self.known.contains_key(gate)
    }

    fn add(&mut self, op: Op, inputs: &[Node]) -> Node {
        let gate = Gate {
            op,
            inputs: inputs.into(),
        };
        let new = Node(GATE | (self.gates.len() as u32) << 1);
        let node = *self.known.entry(gate.clone()).or_insert(new);
        if node == new {
            let lengths = inputs.iter().map(|&input| self.length(input) as u32);
            self.lengths.push(lengths.fold(0, u32::saturating_add));
            self.gates.push(gate);
        }
        node
    }

    pub(crate) fn and(&mut self, inputs: Vec<Node>) -> Node {
        self.junction(Op::And, Node::TRUE, inputs)
    }

    pub(crate) fn or(&mut self, inputs: Vec<Node>) -> Node {
        self.junction(Op::Or, Node::FALSE, inputs)
    }

    fn junction(&mut self, op: Op, neutral: Node, mut inputs: Vec<Node>) -> Node {
        inputs.retain(|&input| input != neutral);
        match inputs[..] {
            _ if inputs.contains(&!neutral) => !neutral,
            [] => neutral,
            [only] => only,
            _ => self.add(op, &inputs),
        }
    }

    pub(crate) fn implies(&mut self, mut premises: Vec<Node>, conclusion: Node) -> Node {
        premises.retain(|&premise| premise != Node::TRUE);
        if conclusion == Node::TRUE || premises.contains(&Node::FALSE) {
            Node::TRUE
        } else if conclusion == Node::FALSE {
            !self.and(premises)
        } else if premises.is_empty() {
            conclusion
        } else {
            premises.push(conclusion);
            self.add(Op::Implies, &premises)
        }
    }

    /// A chain of [`Op::Xor`] or of [`Op::Iff`]. Both are associative, so it is halved, and a long
    /// chain stays shallow.
    pub(crate) fn parity(&mut self, op: Op, inputs: &[Node]) -> Node {
        let (left, right) = match inputs.split_at(inputs.len() / 2) {
            ([], only) => return only[0],
            (left, right) => (self.parity(op, left), self.parity(op, right)),
        };
        match (left.as_constant(), right.as_constant()) {
            (Some(value), _) => right.negated_if(value == (op == Op::Xor)),
            (_, Some(value)) => left.negated_if(value == (op == Op::Xor)),
            _ => self.add(op, &[left, right]),
        }
    }

    pub(crate) fn at_least(&mut self, count: i64, inputs: &[Node]) -> Node {
        let held = inputs.iter().filter(|&&input| input == Node::TRUE).count();
        let mut open = inputs.to_vec();
        open.retain(|input| input.as_constant().is_none());
        match count.saturating_sub(held as i64) {
            ..=0 => Node::TRUE,
            count if count > open.len() as i64 => Node::FALSE,
            1 => self.or(open),
            count if count == open.len() as i64 => self.and(open),
            count => self.add(Op::AtLeast(count as usize), &open),
        }
    }

    /// Whether its [`Self::shape`] is [`Shape::Any`].
    pub(crate) fn is_any(&self, node: Node) -> bool {
        node.gate().is_some_and(|gate| {
            matches!(
                (self.gates[gate].op, node.is_negated()),
                (Op::And, true) | (Op::Or | Op::Implies, false)
            )
        })
    }

    pub(crate) fn shape(&self, node: Node) -> Shape {
        let Some(gate) = node.gate() else {
            return Shape::Literal(Lit::from_code(node.0 as usize));
        };
        let (Gate { op, inputs }, negated) = (&self.gates[gate], node.is_negated());
        let mut signed: Vec<_> = inputs
            .iter()
            .map(|input| input.negated_if(negated))
            .collect();
        if *op == Op::Implies {
            signed
                .iter_mut()
                .rev()
                .skip(1)
                .for_each(|premise| *premise = !*premise);
        }
        match (*op, negated) {
            (Op::And, false) | (Op::Or | Op::Implies, true) => Shape::All(signed),
            (Op::And, true) | (Op::Or | Op::Implies, false) => Shape::Any(signed),
            (Op::Iff, _) => Shape::Equal(inputs[0], signed[1]),
            (Op::Xor, _) => Shape::Equal(inputs[0], !signed[1]),
            (Op::AtLeast(count), false) => Shape::AtLeast(count, signed),
            (Op::AtLeast(count), true) => Shape::AtLeast(inputs.len() - count + 1, signed),
        }
    }

    /// Copies another circuit's gates into this one, and gives the copy of `root`.
    pub(crate) fn import(&mut self, other: &Self, root: Node, atoms: &[Var]) -> Node {
        let copy = |node: Node, copies: &[Node]| {
            let positive = match node.gate() {
                Some(gate) => copies[gate],
                None => atoms[node.0 as usize / 2].positive().into(),
            };
            positive.negated_if(node.is_negated())
        };
        let mut copies = vec![Node::TRUE];
        for gate in &other.gates[1..] {
            let inputs: Vec<_> = gate
                .inputs
                .iter()
                .map(|&input| copy(input, &copies))
                .collect();
            copies.push(self.add(gate.op, &inputs));
        }
        copy(root, &copies)
    }

    /// The value of every node under a model of the atoms.
    pub(crate) fn evaluate<'a>(&self, model: &'a Model) -> impl Fn(Node) -> bool + use<'a> {
        let value = |node: Node, gates: &[bool]| match node.gate() {
            Some(gate) => gates[gate] != node.is_negated(),
            None => model.satisfies(Lit::from_code(node.0 as usize)),
        };
        let mut gates = Vec::with_capacity(self.gates.len());
        for gate in &self.gates {
            gates.push(gate.holds(|input| value(input, &gates)));
        }
        move |node| value(node, &gates)
    }
}
