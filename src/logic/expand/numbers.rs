//! Arithmetic on numbers that depend on the atoms. A sum keeps its terms apart for as long as it
//! can; any other operation makes one choice of its operands.

use std::collections::BTreeMap;

use super::expander::{Expander, Fallible};
use super::state::{Choice, Number, Sum};
use super::values::TOO_LARGE;
use crate::logic::circuit::Node;
use crate::logic::syntax::{Operator, Span, Term};
use crate::logic::value::Value;

const STEPS_OF_PAIR: usize = 20;

pub(super) fn certain(value: i64) -> Choice {
    [(value, Node::TRUE)].into()
}

/// 1 if a formula holds, and otherwise 0.
pub(super) fn indicator(formula: Node) -> Choice {
    match formula.as_constant() {
        Some(holds) => certain(holds.into()),
        None => [(0, !formula), (1, formula)].into(),
    }
}

impl<'a> Expander<'a> {
    pub(super) fn number(&mut self, number: Number) -> Value {
        match number {
            Number::Sum(sum) if sum.counted.is_empty() && sum.choices.is_empty() => {
                Value::Int(sum.constant)
            }
            _ => {
                self.steps += 8;
                self.numbers.push(number);
                Value::Number(self.numbers.len() as u32 - 1)
            }
        }
    }

    pub(super) fn chosen(&mut self, choice: Choice) -> Value {
        match choice[..] {
            [(only, _)] => Value::Int(only),
            _ => self.number(Number::Sum(Sum {
                choices: vec![choice],
                ..Sum::default()
            })),
        }
    }

    /// The number of a word that is a value of the answer.
    pub(super) fn number_of_word(&self, value: Value) -> Option<i64> {
        let Value::Word(word) = value else {
            return None;
        };
        let mut layers = self.layers.iter().flatten();
        Some(layers.find_map(|it| it.words.iter().position(|&it| it == word))? as i64 + 1)
    }

    /// A value as a sum. A formula counts as 1 if it holds.
    pub(super) fn as_sum(&mut self, value: Value, at: Span) -> Fallible<Sum> {
        let mut sum = Sum::default();
        match value {
            Value::Truth(Node::FALSE) => {}
            Value::Truth(Node::TRUE) => sum.constant = 1,
            Value::Truth(formula) => sum.counted.push(formula),
            Value::Number(number) => match self.numbers[number as usize].clone() {
                Number::Sum(own) => {
                    self.steps += own.counted.len() / 4 + own.choices.len();
                    return Ok(own);
                }
                Number::Fold(fold, choices) => sum.choices.push(self.folded(fold, &choices, at)?),
                Number::Tally(tally) => return self.tally_as_sum(&tally, at),
                Number::Runs(_) | Number::Pieces(_) => {
                    return Err(self.fail(at, "this gives a list: compare it with one, by `==`"));
                }
            },
            _ => {
                sum.constant = self
                    .number_of_word(value)
                    .map_or_else(|| self.as_int(value, at), Ok)?
            }
        }
        Ok(sum)
    }

    pub(super) fn choice(&mut self, value: Value, at: Span) -> Fallible<Choice> {
        let sum = self.as_sum(value, at)?;
        self.collapsed(sum, at)
    }

    /// A sum as one choice.
    pub(super) fn collapsed(&mut self, sum: Sum, at: Span) -> Fallible<Choice> {
        let Sum {
            constant,
            counted,
            mut choices,
        } = sum;
        if let [only] = counted[..] {
            choices.push(indicator(only));
        } else if !counted.is_empty() {
            self.charge(
                counted
                    .len()
                    .saturating_mul(counted.len())
                    .saturating_mul(4),
                at,
            )?;
            let counts = 0..=counted.len() as i64;
            choices.push(
                counts
                    .map(|count| (count, self.exactly(count, &counted)))
                    .collect(),
            );
        }
        choices.extend((constant != 0 || choices.is_empty()).then(|| certain(constant)));
        let first = choices.remove(0);
        (choices.iter()).try_fold(first, |total, next| {
            self.applied(&total, Operator::Add, next, at)
        })
    }

    pub(super) fn exactly(&mut self, count: i64, formulas: &[Node]) -> Node {
        let circuit = &mut self.theory.circuit;
        let bounds = vec![
            circuit.at_least(count, formulas),
            !circuit.at_least(count.saturating_add(1), formulas),
        ];
        circuit.and(bounds)
    }

    /// The choice that has each value if one of its cases holds.
    pub(super) fn gathered(&mut self, cases: Vec<(i64, Node)>) -> Choice {
        let mut by_value: BTreeMap<i64, Vec<Node>> = BTreeMap::new();
        for (value, case) in cases.into_iter().filter(|it| it.1 != Node::FALSE) {
            by_value.entry(value).or_default().push(case);
        }
        if by_value.len() == 1 {
            return by_value
                .into_keys()
                .map(|only| (only, Node::TRUE))
                .collect();
        }
        let circuit = &mut self.theory.circuit;
        by_value
            .into_iter()
            .map(|(value, cases)| (value, circuit.or(cases)))
            .collect()
    }

    pub(super) fn combined(
        &mut self,
        one: &Choice,
        other: &Choice,
        combine: &dyn Fn(&Self, i64, i64) -> Fallible<i64>,
        at: Span,
    ) -> Fallible<Choice> {
        self.charge(
            one.len()
                .saturating_mul(other.len())
                .saturating_mul(STEPS_OF_PAIR),
            at,
        )?;
        let mut cases = Vec::new();
        for (&(a, if_a), &(b, if_b)) in one.iter().flat_map(|a| other.iter().map(move |b| (a, b))) {
            cases.push((combine(self, a, b)?, self.both(if_a, if_b)));
        }
        Ok(self.gathered(cases))
    }

    pub(super) fn applied(
        &mut self,
        one: &Choice,
        operator: Operator,
        other: &Choice,
        at: Span,
    ) -> Fallible<Choice> {
        self.combined(one, other, &|this, a, b| this.apply(a, operator, b, at), at)
    }

    /// One choice where a formula holds, and another elsewhere.
    pub(super) fn either(
        &mut self,
        condition: Node,
        then: &Choice,
        otherwise: &Choice,
        at: Span,
    ) -> Fallible<Choice> {
        if condition == Node::TRUE {
            return Ok(then.clone());
        }
        self.charge((then.len() + otherwise.len()) * STEPS_OF_PAIR, at)?;
        let sides = [(condition, then), (!condition, otherwise)].into_iter();
        let cases = sides.flat_map(|(when, choice)| {
            choice.iter().map(move |&(value, case)| (value, when, case))
        });
        let cases = cases
            .map(|(value, when, case)| (value, self.both(when, case)))
            .collect();
        Ok(self.gathered(cases))
    }

    /// `A if F else B`, given in that order.
    pub(super) fn conditional(&mut self, terms: &'a [Term], at: Span) -> Fallible<Value> {
        let condition = self.truth(&terms[1], false)?;
        if let Some(holds) = condition.as_constant() {
            return self.value(&terms[if holds { 0 } else { 2 }]);
        }
        let (then, otherwise) = (self.value(&terms[0])?, self.value(&terms[2])?);
        if let (Value::Truth(then), Value::Truth(otherwise)) = (then, otherwise) {
            let cases = vec![self.both(condition, then), self.both(!condition, otherwise)];
            return Ok(Value::Truth(self.theory.circuit.or(cases)));
        }
        let (then, otherwise) = (
            self.choice(then, terms[0].span)?,
            self.choice(otherwise, terms[2].span)?,
        );
        let choice = self.either(condition, &then, &otherwise, at)?;
        Ok(self.chosen(choice))
    }

    /// Adds a sum to another, or subtracts it.
    pub(super) fn add(
        &mut self,
        total: &mut Sum,
        operator: Operator,
        term: Sum,
        at: Span,
    ) -> Fallible<()> {
        total.constant = self.apply(total.constant, operator, term.constant, at)?;
        if operator == Operator::Add {
            total.counted.extend(term.counted);
            total.choices.extend(term.choices);
            return Ok(());
        }
        // To subtract 1 if a formula holds is to subtract 1, and add 1 unless it holds.
        total.constant = self.apply(total.constant, operator, term.counted.len() as i64, at)?;
        total.counted.extend(term.counted.iter().map(|&it| !it));
        for choice in term.choices {
            let negated = choice
                .iter()
                .rev()
                .map(|&(value, case)| Some((value.checked_neg()?, case)));
            let negated: Option<Choice> = negated.collect();
            total
                .choices
                .push(negated.ok_or_else(|| self.fail(at, TOO_LARGE))?);
        }
        Ok(())
    }

    pub(super) fn operate_on_numbers(
        &mut self,
        left: Value,
        operator: Operator,
        right: Value,
        at: [Span; 2],
    ) -> Fallible<Value> {
        let (mut left, right) = (self.as_sum(left, at[0])?, self.as_sum(right, at[1])?);
        if matches!(operator, Operator::Add | Operator::Subtract) {
            self.add(&mut left, operator, right, at[1])?;
            return Ok(self.number(Number::Sum(left)));
        }
        let (left, right) = (self.collapsed(left, at[0])?, self.collapsed(right, at[1])?);
        let result = self.applied(&left, operator, &right, at[1])?;
        Ok(self.chosen(result))
    }
}
