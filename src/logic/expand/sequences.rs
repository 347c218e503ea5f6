//! What is computed along a list: `product`, `records` and `runs`. Where a rule requires one of
//! them or a sum to compare with a constant, that is kept whole, as a sequence.

use std::sync::Arc;

use super::expander::{Expander, Fallible};
use super::numbers::{certain, indicator};

use super::state::{Choice, Fold, Number, Sum};
use super::totals::Total;
use crate::logic::circuit::Node;
use crate::logic::primitive::Constraint;
use crate::logic::primitive::sequence::{self, Automaton, Builder, Choices, Goal};
use crate::logic::syntax::{Comparison, Operator, Span, Term};

use crate::logic::value::Value;

/// A `distinct` may come after the sequences that it strengthens, so they wait for the end.
#[derive(Default)]
pub(super) struct Sequences {
    pub(super) builder: Builder,
    /// Each with its position among the theory's constraints.
    pub(super) waiting: Vec<(usize, Arc<dyn Automaton>, Choices)>,
    pub(super) totals: Vec<Total>,
}

impl<'a> Expander<'a> {
    pub(super) fn fold_of(
        &mut self,
        fold: Fold,
        arguments: &'a [Term],
        at: Span,
    ) -> Fallible<Value> {
        let (neutral, mut choices) = (i64::from(fold == Fold::Product), Vec::new());
        self.each_member(arguments, &mut |this, member, at| {
            this.choice_if(member, neutral, at)
                .map(|it| choices.push(it))
        })?;
        if choices.iter().any(|it| it.len() > 1) {
            return Ok(self.number(Number::Fold(fold, choices)));
        }
        let value = self.folded(fold, &choices, at)?;
        Ok(self.chosen(value))
    }

    /// The result as one choice.
    pub(super) fn folded(&mut self, fold: Fold, choices: &[Choice], at: Span) -> Fallible<Choice> {
        if fold == Fold::Product {
            return (choices.iter()).try_fold(certain(1), |total, next| {
                self.applied(&total, Operator::Multiply, next, at)
            });
        }
        let (mut highest, mut records) = (certain(0), Sum::default());
        for next in choices {
            let is_record = self.combined(&highest, next, &|_, a, b| Ok((b > a).into()), at)?;
            match self.is_among(&is_record, &|it| it == 1) {
                Node::FALSE => {}
                Node::TRUE => records.constant += 1,
                formula => records.counted.push(formula),
            }
            highest = self.combined(&highest, next, &|_, a, b| Ok(a.max(b)), at)?;
        }
        self.collapsed(records, at)
    }

    pub(super) fn runs_of(&mut self, arguments: &'a [Term], at: Span) -> Fallible<Value> {
        let mut formulas = Vec::new();
        self.each_member(arguments, &mut |this, (value, guard), at| {
            let formula = this.as_truth(value, at)?;
            formulas.push(this.both(guard, formula));
            Ok(())
        })?;
        if formulas.iter().any(|it| it.as_constant().is_none()) {
            return Ok(self.number(Number::Runs(formulas)));
        }
        let runs = formulas
            .split(|&it| it == Node::FALSE)
            .filter(|it| !it.is_empty());
        self.plain_list(
            runs.map(|it| Value::Int(it.len() as i64)).collect(),
            None,
            at,
        )
    }

    /// `runs(…) == LIST`.
    pub(super) fn has_runs(
        &mut self,
        runs: u32,
        list: Value,
        at: Span,
        is_required: bool,
    ) -> Fallible<Node> {
        let Number::Runs(formulas) = &self.numbers[runs as usize] else {
            unreachable!("the caller saw that they are runs");
        };
        let choices = Vec::from_iter(formulas.iter().copied().map(indicator));
        let list = self.as_list(list, at)?;
        let lengths = self.theory.members(list).map(|it| self.as_int(it, at));
        let lengths = lengths.collect::<Fallible<Vec<_>>>()?;
        if lengths.iter().any(|&length| length < 1) {
            return Ok(Node::FALSE);
        }
        let automaton = Arc::new(sequence::Runs::new(&lengths)) as _;
        match self.sequence(&automaton, &choices, at)? {
            Some((constraint, _)) => self.constrain(constraint, is_required, at),
            None => Err(self.fail(
                at,
                "these runs can lie in too many places: use a shorter line",
            )),
        }
    }

    /// Keeps a required `sum BY 0` whole, and says whether it did. Counts do not need that, nor
    /// does what is a few clauses.
    pub(super) fn require_sum(&mut self, sum: &Sum, by: Comparison, at: Span) -> Fallible<bool> {
        if sum.choices.is_empty() {
            return Ok(false);
        } else if self.require_table(sum, by, at)? {
            return Ok(true);
        }
        let counted = sum.counted.iter().copied().map(indicator);
        let mut choices = Vec::from_iter(sum.choices.iter().cloned().chain(counted));
        let (mut by, mut total) = (by, sum.constant.saturating_neg());
        // In `17 == sum(…)` the cells have been subtracted.
        let negated = |choice: &Choice| {
            let options = choice.iter().rev();
            Choice::from_iter(options.map(|it| (it.0.saturating_neg(), it.1)))
        };
        if choices.iter().all(|it| it[it.len() - 1].0 <= 0) {
            choices = choices.iter().map(negated).collect();
            (by, total) = (by.mirrored(), sum.constant);
        }
        if let (Some(mut cells), Comparison::Equal) = (self.plain_cells(&choices), by) {
            cells.sort_unstable();
            let statement = self.statement;
            self.sequences.totals.push(Total {
                cells,
                total,
                statement,
            });
            if choices.len() == 2 {
                return self.require_total(&choices, by, total, at);
            }
        }
        let is_small = choices.len() <= 2 && sum.counted.is_empty();
        Ok(!is_small && self.require_total(&choices, by, total, at)?)
    }

    pub(super) fn require_total(
        &mut self,
        choices: &[Choice],
        by: Comparison,
        total: i64,
        at: Span,
    ) -> Fallible<bool> {
        let Some(goal) = Goal::new(by, total) else {
            return Ok(false);
        };
        let is_of_cells = self.plain_cells(choices).is_some();
        self.require_sequence(Arc::new(sequence::Sum { goal, is_of_cells }), choices, at)
    }

    /// Keeps a required `FOLD BY other` whole, and says whether it could.
    pub(super) fn require_fold(
        &mut self,
        fold: Fold,
        choices: &[Choice],
        by: Comparison,
        other: Value,
        at: Span,
    ) -> Fallible<bool> {
        let goal = match other {
            Value::Int(target) if self.is_outright(true) => Goal::new(by, target),
            _ => None,
        };
        let is_of_cells = self.plain_cells(choices).is_some();
        let automaton: Arc<dyn Automaton> = match (goal, fold) {
            (None, _) => return Ok(false),
            (Some(goal), Fold::Product) => Arc::new(sequence::Product { goal, is_of_cells }),
            (Some(goal), Fold::Records) => Arc::new(sequence::Records(goal)),
        };
        self.require_sequence(automaton, choices, at)
    }

    fn plain_cells(&self, choices: &[Choice]) -> Option<Vec<usize>> {
        choices.iter().map(|it| self.plain_cell(it)).collect()
    }

    /// Requires outright that an automaton accepts some choices, unless that is too large.
    pub(super) fn require_sequence(
        &mut self,
        automaton: Arc<dyn Automaton>,
        choices: &[Choice],
        at: Span,
    ) -> Fallible<bool> {
        let Some((constraint, choices)) = self.sequence(&automaton, choices, at)? else {
            return Ok(false);
        };
        let position = self.theory.constraints.len();
        self.sequences.waiting.push((position, automaton, choices));
        self.constrain(constraint, true, at).map(|_| true)
    }

    fn sequence(
        &mut self,
        automaton: &Arc<dyn Automaton>,
        choices: &[Choice],
        at: Span,
    ) -> Fallible<Option<(Constraint, Choices)>> {
        let (mut all, mut steps) = (Choices::default(), 0);
        choices.iter().for_each(|choice| all.push(choice));
        let exact = self.sequences.builder.exact(automaton, &all, &mut steps);
        self.charge(steps, at)?;
        Ok(exact.map(|exact| {
            let constraint = Constraint {
                inputs: all.inputs.clone(),
                exact,
                stronger: None,
                instance: 0,
            };
            (constraint, all)
        }))
    }
}
