//! Comparisons, of any two values.

use super::expander::{Expander, Fallible};
use super::state::{Choice, Number, Sum};
use crate::logic::circuit::{Node, Op};
use crate::logic::syntax::{Comparison, Operator, Span, Term};
use crate::logic::value::Value;

impl Comparison {
    pub(super) fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::LessOrEqual => left <= right,
            Self::Greater => left > right,
            Self::GreaterOrEqual => left >= right,
        }
    }

    /// The same with its sides exchanged.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            same => same,
        }
    }
}

impl<'a> Expander<'a> {
    pub(super) fn compare(
        &mut self,
        left: &'a Term,
        by: Comparison,
        right: &'a Term,
        is_required: bool,
    ) -> Fallible<Node> {
        let at = [left.span, right.span];
        if !matches!(by, Comparison::Equal | Comparison::Unequal) {
            let sides = [self.value(left)?, self.value(right)?];
            return self.compare_numbers(sides, by, at, is_required);
        }
        let sides @ [left, right] = self.equated(left, right)?;
        match (by, sides) {
            (Comparison::Equal, _) => self.equal(left, right, at, is_required),
            (_, [Value::Number(_), Value::Int(_)] | [Value::Int(_), Value::Number(_)]) => {
                self.compare_numbers(sides, by, at, is_required)
            }
            (_, [Value::Part(parts, one), Value::Part(others, other)]) if parts == others => {
                self.compare_parts((parts, one, other), by, is_required, at[0])
            }
            _ => Ok(!self.equal(left, right, at, false)?),
        }
    }

    pub(super) fn equal(
        &mut self,
        left: Value,
        right: Value,
        at: [Span; 2],
        is_required: bool,
    ) -> Fallible<Node> {
        use Value::{
            Blank, Cell, Corner, Edge, Int, List, Number as Variable, Part, Side, Truth, Wanted,
            Word,
        };
        Ok(match (left, right) {
            (Int(_) | Word(_) | Blank, Int(_) | Word(_) | Blank) => Node::constant(left == right),
            (Wanted(source, place), value) | (value, Wanted(source, place)) => {
                self.measure(source, place, value, is_required, at[0])?
            }
            (Variable(runs), other) | (other, Variable(runs))
                if matches!(self.numbers[runs as usize], Number::Runs(_)) =>
            {
                self.has_runs(runs, other, at[1], is_required)?
            }
            (Variable(pieces), other) | (other, Variable(pieces))
                if matches!(self.numbers[pieces as usize], Number::Pieces(_)) =>
            {
                self.has_pieces(pieces, other, at[1])?
            }
            (Truth(one), Truth(other)) => self.theory.circuit.parity(Op::Iff, &[one, other]),
            (Variable(_), word @ Word(_)) | (word @ Word(_), Variable(_))
                if self.number_of_word(word).is_none() =>
            {
                Node::FALSE
            }
            (Variable(_) | Truth(_), _) | (_, Variable(_) | Truth(_)) => {
                self.compare_numbers([left, right], Comparison::Equal, at, is_required)?
            }
            (Part(parts, one), Part(others, other)) if parts == others => {
                self.compare_parts((parts, one, other), Comparison::Equal, is_required, at[0])?
            }
            (List(one), List(other)) => {
                let [one, other] = [one, other].map(|it| self.theory.lists.get(it));
                let is_plain = |it: &(Value, Node)| it.0.is_index() && it.1 == Node::TRUE;
                if !one.iter().chain(other).all(is_plain) {
                    let message = "only lists of plain numbers, words or places are compared: write `forall` over their members";
                    return Err(self.fail(at[0], message));
                }
                self.steps += one.len() / 4;
                Node::constant(one == other)
            }
            (Side(_), Side(_) | Word(_)) | (Word(_), Side(_)) => {
                Node::constant(self.as_side(left) == self.as_side(right))
            }
            (Cell(..), Cell(..))
            | (Corner(..), Corner(..))
            | (Edge(_), Edge(_))
            | (Blank, _)
            | (_, Blank) => Node::constant(left == right),
            _ => {
                return Err(self.expected(
                    "a value of the same sort as the left side",
                    right,
                    at[1],
                ));
            }
        })
    }

    pub(super) fn compare_numbers(
        &mut self,
        [left, right]: [Value; 2],
        by: Comparison,
        at: [Span; 2],
        is_required: bool,
    ) -> Fallible<Node> {
        match (left, right) {
            (Value::Int(left), Value::Int(right)) => {
                return Ok(Node::constant(by.holds(left.into(), right.into())));
            }
            // Places come in reading order.
            (Value::Cell(..), Value::Cell(..))
            | (Value::Corner(..), Value::Corner(..))
            | (Value::Edge(_), Value::Edge(_)) => {
                return Ok(Node::constant(by.holds(left.cmp(&right) as i128, 0)));
            }
            _ => {}
        }
        match [left, right].map(|it| self.as_tally(it)) {
            [Some(tally), None] => {
                let choice = self.choice(right, at[1])?;
                return self.compare_tally(&tally, by, &choice, is_required, at[0]);
            }
            [None, Some(_)] => {
                return self.compare_numbers(
                    [right, left],
                    by.mirrored(),
                    [at[1], at[0]],
                    is_required,
                );
            }
            _ => {}
        }
        if is_required {
            for (number, by, other) in [(left, by, right), (right, by.mirrored(), left)] {
                let Value::Number(number) = number else {
                    continue;
                };
                let posted = match self.numbers[number as usize].clone() {
                    Number::Fold(fold, choices) => {
                        self.require_fold(fold, &choices, by, other, at[0])?
                    }
                    _ => false,
                };
                if posted {
                    return Ok(Node::TRUE);
                }
            }
        }
        let (mut sum, right) = (self.as_sum(left, at[0])?, self.as_sum(right, at[1])?);
        self.add(&mut sum, Operator::Subtract, right, at[1])?;
        self.compare_to_zero(sum, by, at[0], is_required)
    }

    fn compare_to_zero(
        &mut self,
        sum: Sum,
        by: Comparison,
        at: Span,
        is_required: bool,
    ) -> Fallible<Node> {
        if self.is_outright(is_required) && self.require_sum(&sum, by, at)? {
            return Ok(Node::TRUE);
        }
        let constant = i128::from(sum.constant);
        let allows = |total: i128| by.holds(total + constant, 0);
        Ok(match (&sum.counted[..], &sum.choices[..]) {
            (counted, []) => {
                self.steps += 20 + counted.len();
                let wanted = sum.constant.saturating_neg();
                let circuit = &mut self.theory.circuit;
                match by {
                    Comparison::Equal => self.exactly(wanted, counted),
                    Comparison::Unequal => !self.exactly(wanted, counted),
                    Comparison::Less => !circuit.at_least(wanted, counted),
                    Comparison::LessOrEqual => !circuit.at_least(wanted.saturating_add(1), counted),
                    Comparison::Greater => circuit.at_least(wanted.saturating_add(1), counted),
                    Comparison::GreaterOrEqual => circuit.at_least(wanted, counted),
                }
            }
            ([], [only]) => self.is_among(only, &|value| allows(value.into())),
            // Each value needs one of the other's that suits it.
            ([], [one, other]) => {
                self.charge(4 * one.len().saturating_mul(other.len()), at)?;
                let mut clauses = Vec::new();
                for (own, theirs) in [(one, other), (other, one)] {
                    for &(value, case) in own.iter() {
                        let suits =
                            |it: &&(i64, Node)| allows(i128::from(value) + i128::from(it.0));
                        let mut clause = Vec::from_iter(theirs.iter().filter(suits).map(|it| it.1));
                        if clause.len() < theirs.len() {
                            clause.push(!case);
                            clauses.push(self.theory.circuit.or(clause));
                        }
                    }
                }
                self.theory.circuit.and(clauses)
            }

            _ => {
                let total = self.collapsed(sum, at)?;
                self.is_among(&total, &|value| by.holds(value.into(), 0))
            }
        })
    }

    /// When a choice has a value that passes a test. It is written to propagate: as that value if
    /// there is just one, and otherwise as none of the others.
    pub(super) fn is_among(&mut self, choice: &Choice, test: &dyn Fn(i64) -> bool) -> Node {
        self.steps += choice.len() / 2;
        let mut passing = choice.iter().filter(|it| test(it.0));
        match (passing.next(), passing.next()) {
            (None, _) => Node::FALSE,
            (Some(only), None) => only.1,
            _ => {
                let others = choice.iter().filter(|it| !test(it.0)).map(|it| it.1);
                !self.theory.circuit.or(others.collect())
            }
        }
    }
}
