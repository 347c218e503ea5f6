//! What is computed from a list of values: `count`, `sum`, `min`, `max` and `distinct`.

use std::collections::BTreeMap;

use super::expander::{Expander, Fallible};
use super::numbers::certain;
use super::state::{Choice, Number, Sum, Tally};
use super::values::TOO_LARGE;
use crate::logic::circuit::{Node, Op};
use crate::logic::syntax::{Operator, Span, Term};
use crate::logic::theory::Distinct;
use crate::logic::value::{Phrase, Value};

impl<'a> Expander<'a> {
    pub(super) fn abs(&mut self, term: &'a Term) -> Fallible<Value> {
        let (value, at) = (self.value(term)?, term.span);
        let abs =
            |this: &Self, it: i64, _| it.checked_abs().ok_or_else(|| this.fail(at, TOO_LARGE));
        if let Value::Int(number) = value {
            return abs(self, number, 0).map(Value::Int);
        }
        let choice = self.choice(value, at)?;
        let choice = self.combined(&choice, &certain(0), &abs, at)?;
        Ok(self.chosen(choice))
    }

    /// `min` or `max`. If no member belongs to the list, it is the worst value that one could have.
    pub(super) fn extreme(
        &mut self,
        arguments: &'a [Term],
        pick: fn(i64, i64) -> i64,
        at: Span,
    ) -> Fallible<Value> {
        self.steps += arguments.len() / 4;
        let (mut best, mut others) = (None, Vec::new());
        self.each_member(arguments, &mut |this, member, at| {
            match member {
                (Value::Int(number), Node::TRUE) => {
                    best = Some(best.map_or(number, |it| pick(it, number)))
                }
                (value, guard) => others.push((this.choice(value, at)?, guard)),
            }
            Ok(())
        })?;
        let all = others.iter().flat_map(|it| it.0.iter().map(|it| it.0));
        let worst = all.reduce(|a, b| if pick(a, b) == a { b } else { a });
        let start = best
            .or(worst)
            .ok_or_else(|| self.fail(at, "this has no number to choose from"))?;
        if others.is_empty() {
            return Ok(Value::Int(start));
        }
        let mut result = certain(start);
        for (choice, guard) in others {
            let choice = self.either(guard, &choice, &certain(start), at)?;
            result = self.combined(&result, &choice, &|_, a, b| Ok(pick(a, b)), at)?;
        }
        Ok(self.chosen(result))
    }

    /// When a member counts: a formula if it holds, and a place or a list always.
    pub(super) fn counts(&mut self, (value, guard): (Value, Node), at: Span) -> Fallible<Node> {
        match value {
            Value::Truth(formula) => Ok(self.both(guard, formula)),
            Value::Number(_) | Value::Blank => {
                Err(self.expected("a formula or a place to count", value, at))
            }
            _ => Ok(guard),
        }
    }

    pub(super) fn count_of(&mut self, arguments: &'a [Term]) -> Fallible<Value> {
        if let Some(tally) = self.tally(arguments)? {
            return Ok(tally);
        }
        let mut counted = Vec::new();
        self.each_member(arguments, &mut |this, member, at| {
            this.counts(member, at).map(|it| counted.push(it))
        })?;
        Ok(self.counted(counted))
    }

    /// How many formulas hold. Those of a `while` each extend the one before, and make one choice,
    /// which propagates further than they would apart.
    pub(super) fn counted(&mut self, mut formulas: Vec<Node>) -> Value {
        let mut sum = Sum {
            constant: formulas.iter().filter(|&&it| it == Node::TRUE).count() as i64,
            ..Sum::default()
        };
        formulas.retain(|it| it.as_constant().is_none());
        let gates = self.theory.circuit.gates();
        let extends = |before: &Node, next: &Node| {
            let gate = next
                .gate()
                .filter(|_| !next.is_negated())
                .map(|it| &gates[it]);
            gate.is_some_and(|it| it.op == Op::And && it.inputs[0] == *before)
        };
        for chain in Vec::from_iter(formulas.chunk_by(extends)) {
            if let [only] = chain {
                sum.counted.push(*only);
                continue;
            }
            let ends = [&[Node::TRUE], chain, &[Node::FALSE]].concat();
            let lengths = (0..).zip(ends.windows(2));
            sum.choices.push(
                lengths
                    .map(|(length, it)| (length, self.both(it[0], !it[1])))
                    .collect(),
            );
        }
        self.number(Number::Sum(sum))
    }

    /// How many members a list has, or how many cells a part.
    pub(super) fn size_of(&mut self, arguments: &'a [Term], at: Span) -> Fallible<Value> {
        let value = self.list_or_part(arguments)?;
        if let Value::Part(parts, cell) = value {
            return Ok(self.number(Number::Tally(Tally {
                parts,
                cell,
                marks: None,
            })));
        }
        let list = self.as_list(value, at)?;
        let guards = self.theory.lists.get(list).iter().map(|it| it.1).collect();
        Ok(self.counted(guards))
    }

    pub(super) fn sum_of(&mut self, arguments: &'a [Term]) -> Fallible<Value> {
        let mut total = Sum::default();
        self.each_member(arguments, &mut |this, (value, guard), at| {
            let value = match (value, guard) {
                (_, Node::TRUE) => value,
                (Value::Truth(formula), _) => Value::Truth(this.both(guard, formula)),
                _ => {
                    let choice = this.choice_if((value, guard), 0, at)?;
                    this.chosen(choice)
                }
            };
            let term = this.as_sum(value, at)?;
            this.add(&mut total, Operator::Add, term, at)
        })?;
        Ok(self.number(Number::Sum(total)))
    }

    /// A member's value where it belongs to its list, and another elsewhere.
    pub(super) fn choice_if(
        &mut self,
        (value, guard): (Value, Node),
        otherwise: i64,
        at: Span,
    ) -> Fallible<Choice> {
        let choice = self.choice(value, at)?;
        self.either(guard, &choice, &certain(otherwise), at)
    }

    /// No two members have one value. Where the grid has cells without a value, those may repeat.
    pub(super) fn distinct(&mut self, arguments: &'a [Term], is_required: bool) -> Fallible<Node> {
        let skips_none = self
            .program
            .schema
            .grid
            .as_ref()
            .is_some_and(|it| it.has_none);
        let (mut by_value, mut cells) = (BTreeMap::<i64, Vec<Node>>::new(), Vec::new());
        // The members that are sure to have a value.
        let mut certain = 0;
        self.each_member(arguments, &mut |this, (value, guard), at| {
            let choice = this.choice(value, at)?;
            let options = choice.iter().filter(|it| it.0 != 0 || !skips_none);
            certain += usize::from(guard == Node::TRUE && options.clone().count() == choice.len());
            for &(value, case) in options {
                by_value
                    .entry(value)
                    .or_default()
                    .push(this.both(guard, case));
            }
            cells.push(this.plain_cell(&choice).filter(|_| guard == Node::TRUE));
            this.charge(4 * choice.len(), at)
        })?;
        // With as many values as members, each value must also be used.
        let is_full = certain >= by_value.len();
        if self.is_outright(is_required) {
            let is_plain = is_full && cells.iter().all(Option::is_some);
            self.theory.distinct.push(Distinct {
                cells: cells.into_iter().flatten().collect(),
                total: is_plain.then(|| by_value.keys().sum()),
            });
        }
        let mut all = Vec::new();
        for (value, cases) in by_value {
            let (formula, phrase) = match is_full {
                true => (self.exactly(1, &cases), "{rule}, so it has one {}"),
                false => (!self.theory.circuit.at_least(2, &cases), "{rule}"),
            };
            match is_required {
                true => {
                    let layer = self.layers[0].as_ref().filter(|it| !it.words.is_empty());
                    let named = layer.map_or(Value::Int(value), |it| it.named(value as u32));
                    self.add_aspect(formula, Phrase::of(phrase, named));
                }
                false => all.push(formula),
            }
        }

        Ok(self.theory.circuit.and(all))
    }
}
