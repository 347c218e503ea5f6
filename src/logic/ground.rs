//! A theory as formulas to show: trees without indices, whose symbols are the numbers of variables.
//!
//! A statement without ranges, tests and counts stays as it was written, with its constants and
//! double negations. Any other comes from the circuit, an instance at a time.

use std::ops::Range;

use super::circuit::{Circuit, Gate, Node, Op};
use super::syntax::{
    Bound, Connective, Count, Expr, ExprKind, Item, Span, StatementKind, Term, TermKind,
};
use super::theory::Theory;
use crate::sat::{Formula, Lit, Var};

/// A statement as it was written, or one instance of any other.
pub(super) struct Part {
    pub(super) span: Span,
    /// Its rule's sentence, or what it was expanded from.
    pub(super) title: Option<String>,
    pub(super) instances: Range<usize>,
    /// `None` for a primitive such as `connected`, and for a formula that is too long.
    pub(super) formula: Option<Expr>,
}

/// The symbols that trees over these variables are printed with.
pub(crate) fn names(formula: &Formula) -> Vec<String> {
    formula.vars().map(|var| formula.name(var).into()).collect()
}

pub(super) fn constant(value: bool) -> Expr {
    Expr::new(Span::default(), ExprKind::Constant(value))
}

pub(crate) fn literal(lit: Lit) -> Expr {
    let mut atom = Expr::new(Span::default(), ExprKind::Atom(lit.var().index()));
    atom.nots = u32::from(!lit.is_positive());
    atom
}

pub(crate) fn not(mut formula: Expr) -> Expr {
    formula.nots += 1;
    formula
}

/// Only "and" and "or" may have fewer than two operands.
pub(crate) fn chain(connective: Connective, mut operands: Vec<Expr>) -> Expr {
    match operands.len() {
        0 => constant(connective == Connective::And),
        1 => operands.remove(0),
        _ => Expr::new(
            Span::default(),
            ExprKind::Chain(connective, operands.into()),
        ),
    }
}

pub(super) fn count(bound: Bound, number: usize, formulas: Vec<Expr>) -> Expr {
    let item = |formula| Item {
        indices: Vec::new(),
        formula,
    };
    let count = Count {
        bound,
        number: Term {
            span: Span::default(),
            kind: TermKind::Int(number as i64),
        },
        items: formulas.into_iter().map(item).collect(),
    };
    Expr::new(Span::default(), ExprKind::Count(count.into()))
}

/// What [`count`] was given.
pub(super) fn counted(count: &Count) -> (Bound, usize, Vec<Expr>) {
    let TermKind::Int(number) = count.number.kind else {
        unreachable!("a ground count has a number");
    };
    let formulas = count.items.iter().map(|item| item.formula.clone());
    (count.bound, number as usize, formulas.collect())
}

pub(crate) fn as_literal(formula: &Expr) -> Option<Lit> {
    match formula.kind {
        ExprKind::Atom(index) => Some(Var::from_index(index).lit(!formula.is_negated())),
        _ => None,
    }
}

/// How many atoms and constants a tree shows.
pub(crate) fn length(formula: &Expr) -> usize {
    match &formula.kind {
        ExprKind::Chain(_, operands) => operands.iter().map(length).sum(),
        ExprKind::Count(count) => count.items.iter().map(|item| length(&item.formula)).sum(),
        _ => 1,
    }
}

/// A node written out in full. The caller has checked its [`Circuit::length`].
pub(super) fn tree(circuit: &Circuit, node: Node) -> Expr {
    top(circuit, node, &|input| tree(circuit, input))
}

/// A node's own connective, over what `input` makes of its inputs.
pub(super) fn top(circuit: &Circuit, node: Node, input: &dyn Fn(Node) -> Expr) -> Expr {
    let gate = match (node.as_constant(), node.as_literal(), node.gate()) {
        (Some(value), ..) => return constant(value),
        (_, Some(lit), _) => return literal(lit),
        (.., gate) => gate.expect("neither a constant nor a literal"),
    };
    let Gate { op, inputs } = &circuit.gates()[gate];
    let operands = inputs.iter().map(|&node| input(node)).collect();
    let connective = match *op {
        Op::AtLeast(least) if node.is_negated() => {
            return count(Bound::AtMost, least - 1, operands);
        }
        Op::AtLeast(least) => return count(Bound::AtLeast, least, operands),
        Op::And => Connective::And,
        Op::Or => Connective::Or,
        Op::Implies => Connective::Implies,
        Op::Xor => Connective::Xor,
        Op::Iff => Connective::Iff,
    };
    let mut formula = chain(connective, operands);
    formula.nots = node.is_negated().into();
    formula
}

impl Theory {
    /// All that it requires as one tree, unless that has over `longest` atoms.
    pub(crate) fn tree(&self, longest: usize) -> Option<Expr> {
        let parts = self.parts(longest).take(longest + 1);
        let parts = parts.map(|part| part.formula).collect::<Option<_>>()?;
        Some(chain(Connective::And, parts)).filter(|whole| length(whole) <= longest)
    }

    /// All that it requires, in the order of the text. A formula has at most `longest` atoms.
    pub(super) fn parts(&self, longest: usize) -> impl Iterator<Item = Part> {
        let of_statement = move |(index, statement): (usize, &super::syntax::Statement)| {
            let before = |index| {
                self.instances
                    .partition_point(|instance| (instance.statement as usize) < index)
            };
            let instances = before(index)..before(index + 1);
            let written = match &statement.kind {
                StatementKind::Require(_, formula) => self.as_written(formula),
                _ => None,
            };
            let expanded = if written.is_some() {
                0..0
            } else {
                instances.clone()
            };
            let whole = written.map(|formula| Part {
                span: statement.span,
                title: (self.rule_name(index)).map(|name| self.filled(name, &[], &|_, _| None)),
                instances,
                formula: Some(formula).filter(|formula| length(formula) <= longest),
            });
            whole
                .into_iter()
                .chain(expanded.map(move |it| self.expanded(it, longest)))
        };
        let typed = self
            .instances
            .partition_point(|it| it.statement != u32::MAX);
        let untyped = (typed..self.instances.len()).map(move |it| self.expanded(it, longest));
        let statements = self.program.statements.iter().enumerate();
        statements.flat_map(of_statement).chain(untyped)
    }

    fn expanded(&self, instance: usize, longest: usize) -> Part {
        let before = |instance| {
            self.facts
                .partition_point(|fact| (fact.1 as usize) < instance)
        };
        let start = |fact: usize| {
            fact.checked_sub(1)
                .map_or(0, |it| self.facts[it].0 as usize)
        };
        let facts = before(instance)..before(instance + 1);
        let all = &self.disjuncts[start(facts.start)..start(facts.end)];
        let lengths = all.iter().map(|&node| self.circuit.length(node));
        let has_constraint = (self.constraints)
            .binary_search_by_key(&instance, |it| it.instance)
            .is_ok();
        let fits = !facts.is_empty()
            && !has_constraint
            && lengths.fold(0, usize::saturating_add) <= longest;
        let fact = |fact| {
            let disjuncts = self.disjuncts[start(fact)..start(fact + 1)].iter();
            let trees = disjuncts.map(|&node| tree(&self.circuit, node));
            chain(Connective::Or, trees.collect())
        };
        Part {
            span: self.instances[instance].span,
            title: Some(self.describe(instance)),
            instances: instance..instance + 1,
            formula: fits.then(|| chain(Connective::And, facts.map(fact).collect())),
        }
    }

    fn as_written(&self, formula: &Expr) -> Option<Expr> {
        let atom = |name: &str| Some(ExprKind::Atom(self.atoms().var_named(name)?.index()));
        let kind = match &formula.kind {
            // In rules a constant ends the reading of what it guards.
            ExprKind::Constant(value) if !self.program.has_rules => ExprKind::Constant(*value),
            ExprKind::Atom(name) => atom(self.word(*name)).or_else(|| {
                let (family, index) = self.word(*name).rsplit_once('_')?;
                atom(&format!("{family}({index})"))
            })?,
            ExprKind::Indexed(indexed) => {
                let index = |term: &Term| match term.kind {
                    TermKind::Int(number) => Some(number.to_string()),
                    TermKind::Word(word) => Some(self.word(word).to_owned()),
                    _ => None,
                };
                let indices: Vec<_> = indexed.1.iter().map(index).collect::<Option<_>>()?;
                atom(&format!("{}({})", self.word(indexed.0), indices.join(",")))?
            }
            ExprKind::Chain(connective, operands) => {
                let operands = operands.iter().map(|operand| self.as_written(operand));
                let mut chain = chain(*connective, operands.collect::<Option<_>>()?);
                chain.nots += formula.nots;
                return Some(chain);
            }
            _ => return None,
        };
        let mut written = Expr::new(formula.span, kind);
        written.nots = formula.nots;
        Some(written)
    }
}
