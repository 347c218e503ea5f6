//! The value of a term, and integer arithmetic.

use super::expander::{Expander, Fallible};
use super::places::Walk;
use super::settings::Puzzle;
use crate::ParseError;
use crate::logic::circuit::Node;
use crate::logic::syntax::{Callee, Domain, Function, Operator, Span, Term, TermKind};
use crate::logic::value::Value;

/// The values of a domain.
pub(super) enum Values {
    Range {
        first: i64,
        count: u64,
    },
    Set(Vec<Value>),
    /// One of the theory's lists, whose members are read from there.
    List(u32),
    /// A built-in list that an index ranges over, and that is not made.
    Walk(Walk),
}

impl Values {
    pub(super) fn len(&self) -> u64 {
        match self {
            Self::Range { count, .. } => *count,
            Self::Set(members) => members.len() as u64,
            Self::List(_) => 0,
            Self::Walk(walk) => walk.len(),
        }
    }

    #[inline]
    pub(super) fn get(&self, position: u64) -> Value {
        match self {
            Self::Range { first, .. } => Value::Int(first.wrapping_add_unsigned(position)),
            Self::Set(members) => members[position as usize],
            Self::List(_) => Value::Blank,
            Self::Walk(walk) => walk.get(position),
        }
    }
}

impl<'a> Expander<'a> {
    pub(super) fn domain(&mut self, domain: &'a Domain) -> Fallible<Values> {
        Ok(match domain {
            Domain::Range(ends) => {
                let (first, last) = (self.int(&ends[0])?, self.int(&ends[1])?);
                let count = if first > last {
                    0
                } else {
                    last.abs_diff(first).saturating_add(1)
                };
                Values::Range { first, count }
            }
            Domain::Neighbours(of) => {
                let all = self.neighbours(of)?.iter().map(|&it| Value::Int(it.into()));
                let members = Vec::from_iter(all);
                self.steps += members.len() / 4;
                Values::Set(members)
            }
            Domain::Of(term) => Values::List(self.list(term)?),
            Domain::Set(_, terms) => {
                self.steps += terms.len();
                let mut members = terms
                    .iter()
                    .map(|t| self.value(t))
                    .collect::<Fallible<Vec<_>>>()?;
                let mut seen = rustc_hash::FxHashSet::default();
                members.retain(|&member| terms.len() == 1 || seen.insert(member));
                Values::Set(members)
            }
        })
    }

    #[inline]
    pub(super) fn value(&mut self, term: &'a Term) -> Fallible<Value> {
        match term.kind {
            TermKind::Name { slot, .. } => Ok(self.slot(slot)),
            _ => self.value_if(term, false),
        }
    }

    /// The truth value of a term. `is_required` is what [`Expander::is_required`] said of it.
    pub(super) fn truth(&mut self, term: &'a Term, is_required: bool) -> Fallible<Node> {
        let value = self.value_if(term, is_required)?;
        self.as_truth(value, term.span)
    }

    pub(super) fn as_truth(&self, value: Value, at: Span) -> Fallible<Node> {
        match value {
            Value::Truth(node) => Ok(node),
            _ => Err(self.expected("a formula", value, at)),
        }
    }

    fn value_if(&mut self, term: &'a Term, is_required: bool) -> Fallible<Value> {
        let at = term.span;
        Ok(match &term.kind {
            TermKind::Int(number) => Value::Int(*number),
            TermKind::Word(word) => Value::Word(*word),
            TermKind::Direction(side) => Value::Side(*side),
            TermKind::Name { slot, .. } => self.slot(*slot),
            TermKind::Call(Function::Clue, cell) => self.computed_clue(cell)?,
            TermKind::Call(function, arguments) => Value::Int(self.call(*function, arguments, at)?),
            TermKind::Negative(inner) => {
                let value = self.value(inner)?;
                self.operate(Value::Int(0), Operator::Subtract, value, [at, inner.span])?
            }
            TermKind::Arithmetic(first, rest) => {
                // Long sums take their time too.
                self.steps += rest.len() / 4;
                let mut total = self.value(first)?;
                for (operator, operand) in rest {
                    let value = self.value(operand)?;
                    total = self.operate(total, *operator, value, [first.span, operand.span])?;
                }
                total
            }
            TermKind::Truth(formula) => {
                self.is_required = is_required;
                Value::Truth(self.node(formula)?)
            }
            TermKind::List(..) | TermKind::Members(_) => Value::List(self.list(term)?),
            TermKind::Apply(name, callee, arguments) => match *callee {
                Callee::Builtin(builtin) => {
                    self.builtin((builtin, *name), arguments, at, is_required)?
                }
                Callee::Def(def) => self.def(def, arguments, at, is_required)?,
                Callee::Source(source) => self.source(source, arguments, at)?,
                Callee::Layer(on) => self.layer(on, arguments, at)?,
                Callee::Parts(parts) => self.part(parts, arguments, at)?,
            },
        })
    }

    fn def(
        &mut self,
        def: usize,
        arguments: &'a [Term],
        at: Span,
        is_required: bool,
    ) -> Fallible<Value> {
        self.charge(2, at)?;
        let def = &self.program.defs[def];
        // An argument may have indices of its own, which need the next slots.
        let values = (arguments.iter().map(|it| self.value(it))).collect::<Fallible<Vec<_>>>()?;
        let start = self.slots.len();
        self.slots
            .extend(def.parameters.iter().copied().zip(values));
        let outer = std::mem::replace(&mut self.frame, (def.first_slot, start - def.first_slot));
        let value = self.value_if(&def.body, is_required)?;
        self.frame = outer;
        self.slots.truncate(start);
        Ok(value)
    }

    #[inline]
    pub(super) fn int(&mut self, term: &'a Term) -> Fallible<i64> {
        if let TermKind::Int(number) = term.kind {
            return Ok(number);
        }
        let value = self.value(term)?;
        self.as_int(value, term.span)
    }

    #[inline]
    fn operate(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
        at: [Span; 2],
    ) -> Fallible<Value> {
        match (left, operator, right) {
            (Value::Int(left), _, Value::Int(right)) => {
                self.apply(left, operator, right, at[1]).map(Value::Int)
            }
            (Value::List(left), Operator::Add, Value::List(right)) => {
                let lists = &self.theory.lists;
                self.new_list([lists.get(left), lists.get(right)].concat(), None, at[1])
                    .map(Value::List)
            }
            _ => self.operate_on_numbers(left, operator, right, at),
        }
    }

    pub(super) fn apply(
        &self,
        left: i64,
        operator: Operator,
        right: i64,
        at: Span,
    ) -> Fallible<i64> {
        let rounded_down = || {
            let inexact = left.checked_rem(right)? != 0 && (left < 0) != (right < 0);
            Some(left / right - i64::from(inexact))
        };
        let result = match operator {
            Operator::Add => left.checked_add(right),
            Operator::Subtract => left.checked_sub(right),
            Operator::Multiply => left.checked_mul(right),
            _ if right == 0 => return Err(self.fail(at, "this divides by zero")),
            Operator::Divide => rounded_down(),
            Operator::Remainder => rounded_down().map(|q| left.wrapping_sub(q.wrapping_mul(right))),
        };
        result.ok_or_else(|| self.fail(at, TOO_LARGE))
    }

    fn call(&mut self, function: Function, arguments: &'a [Term], at: Span) -> Fallible<i64> {
        Ok(match function {
            Function::Sqrt => match self.int(&arguments[0])? {
                ..0 => return Err(self.fail(at, "a negative number has no square root")),
                number => number.isqrt(),
            },
            Function::Vertices => self.graph().num_vertices() as i64,
            Function::Rows => self.puzzle(at)?.rows as i64,
            Function::Cols => self.puzzle(at)?.cols as i64,
            Function::Regions => {
                let regions = self.puzzle(at)?.regions;
                self.steps += regions.len() / 16;
                regions.iter().max().map_or(0, |&last| last.into())
            }
            Function::Region => {
                let regions = self.puzzle(at)?.regions;
                match self.cell(arguments)?.and_then(|cell| regions.get(cell)) {
                    Some(&region) => region.into(),
                    None => return Err(self.fail(at, "this cell is outside the grid")),
                }
            }
            Function::Clue => unreachable!("a clue may be a word"),
        })
    }

    /// The row and the column, if the arguments are just an index that is a cell, as most are.
    #[inline]
    pub(super) fn named_cell(&self, arguments: &[Term]) -> Option<(i32, i32)> {
        if let [only] = arguments
            && let TermKind::Name { slot, .. } = only.kind
            && let Value::Cell(row, col) = self.slot(slot)
        {
            return Some((row, col));
        }
        None
    }

    /// A cell outside the grid has no clue.
    #[inline]
    pub(super) fn is_given(&mut self, cell: &'a [Term]) -> Fallible<bool> {
        let clues = self.puzzle(cell[0].span)?.clues;
        let position = match self.named_cell(cell) {
            Some((row, col)) => self.position(Value::Cell(row, col)),
            None => self.cell(cell)?,
        };
        Ok(position.is_some_and(|at| !matches!(clues[at], Value::Blank)))
    }

    #[inline]
    pub(super) fn puzzle(&self, at: Span) -> Fallible<&'a Puzzle<'a>> {
        self.settings.puzzle.ok_or_else(|| self.no_puzzle(at))
    }

    #[cold]
    fn no_puzzle(&self, at: Span) -> Box<ParseError> {
        let message = "these are a puzzle's rules, and need a puzzle: use `tokensat puzzle solve --rules FILE PUZZLE`";
        self.theory.error(at, message).into()
    }

    #[inline]
    pub(super) fn as_int(&self, value: Value, at: Span) -> Fallible<i64> {
        match value {
            Value::Int(number) => Ok(number),
            _ => Err(self.expected("a number", value, at)),
        }
    }
}

pub(super) const TOO_LARGE: &str = "this number is too large";
