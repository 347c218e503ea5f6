//! The state of an expansion, and how it fails. The files beside it expand each part of the tree.

use std::cell::Cell;

use super::sequences::Sequences;
use super::settings::Settings;
use super::state::{Clues, Layer, Number, Parts};
use crate::ParseError;
use crate::logic::circuit::Node;
use crate::logic::graph::Graph;
use crate::logic::limits::millions;
use crate::logic::syntax::{Program, Span, StatementKind, Symbol};
use crate::logic::theory::Theory;
use crate::logic::value::Value;
use crate::text::excerpt;

/// The error is boxed to keep the many small results small.
pub(super) type Fallible<T> = Result<T, Box<ParseError>>;

/// About a millisecond's work, and a megabyte at most.
pub(super) const STEPS_BETWEEN_POLLS: usize = 1 << 15;

pub(super) struct Expander<'a> {
    pub(super) program: &'a Program,
    pub(super) settings: &'a Settings<'a>,
    pub(super) theory: Theory,
    pub(super) graph: Option<Graph>,
    /// The value in each slot: first the constants, then the indices.
    pub(super) slots: Vec<(Symbol, Value)>,
    /// A bit for each slot that has been read, modulo 64.
    pub(super) slots_read: Cell<u64>,
    /// The variable of each plain name that has been met.
    pub(super) plain: Vec<Option<Node>>,
    /// Within a `def`: the slot of its first parameter, and how much further on that now lies.
    pub(super) frame: (usize, usize),
    /// What the formula under way is required under: the tests of its `forall`s that speak of atoms.
    pub(super) conditions: Vec<Node>,
    /// Set just before a formula is expanded that must hold wherever the `conditions` do. Such a
    /// formula may add facts and constraints of its own, and then counts as true.
    pub(super) is_required: bool,
    /// Whether a list is being made, in which each part must stand only once.
    pub(super) is_listing: bool,
    /// The values of the expressions in the sentence of the instance under way.
    pub(super) said: Vec<(Symbol, Value)>,
    /// What each [`Value::Number`] stands for.
    pub(super) numbers: Vec<Number>,
    /// The clues of each of the program's sources.
    pub(super) sources: Vec<Clues>,
    pub(super) layers: [Option<Layer>; 2],
    pub(super) parts: Vec<Parts<'a>>,
    pub(super) sequences: Sequences,
    /// Room for the disjuncts of a fact.
    pub(super) scratch: Vec<Node>,
    /// In measuring, whether the instance has read the answer since it began or last measured a clue.
    pub(super) has_read_answer: bool,
    pub(super) statement: usize,
    /// The span of the instance under way, how many slots are its own, and whether it has a fact.
    pub(super) instance: (Span, usize, bool),
    pub(super) steps: usize,
    pub(super) max_steps: usize,
    /// The step at which the budget is next asked.
    pub(super) next_poll: usize,
    pub(super) name: String,
}

impl Expander<'_> {
    /// Fails if the budget is spent. Every loop whose length the text decides calls this.
    #[inline]
    pub(super) fn poll(&mut self) -> Fallible<()> {
        match self.steps >= self.next_poll {
            true => self.ask_budget(),
            false => Ok(()),
        }
    }

    #[cold]
    fn ask_budget(&mut self) -> Fallible<()> {
        self.next_poll = self.steps + STEPS_BETWEEN_POLLS;
        if self.theory.budget.is_spent() {
            let at = self.program.statements[self.statement].span;
            return Err(self.theory.stopped(at).into());
        }
        Ok(())
    }

    /// Counts work that is about to be done, and fails if it is past the limit.
    #[inline]
    pub(super) fn charge(&mut self, steps: usize, at: Span) -> Fallible<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > self.max_steps {
            let limit = millions(self.settings.limits.steps);
            let message = format!(
                "expanding this is past the limit of {limit} steps: use a smaller grid, or fewer values"
            );
            return Err(self.theory.error(at, message).into());
        }
        self.poll()
    }

    #[inline]
    pub(super) fn slot(&self, slot: usize) -> Value {
        let (first, shift) = self.frame;
        let slot = if slot < first { slot } else { slot + shift };
        self.slots_read
            .set(self.slots_read.get() | 1 << (slot % 64));
        self.slots[slot].1
    }

    /// The error for a value of the wrong sort.
    #[cold]
    pub(super) fn expected(&self, wanted: &str, value: Value, at: Span) -> Box<ParseError> {
        let mut shown = String::new();
        self.theory.write_value(&mut shown, value);
        let found = match value {
            Value::Int(_) => format!("the number {shown}"),
            Value::Word(_) => format!("the word {}", excerpt(&shown)),
            Value::Blank if self.program.sources.is_empty() => "a cell without a clue (ask `given` first)".into(),
            Value::Blank => "a blank: range over the places that have a clue, as in `forall p in clue`, or ask `inside` of a step".into(),
            Value::Side(_) => format!("the direction `{shown}`"),
            Value::Cell(..) => format!("the cell {shown}"),
            Value::Edge(_) => format!("the edge {shown}"),
            Value::Corner(..) | Value::Part(..) => shown,
            Value::List(_) => "a list".into(),
            Value::Truth(_) => "a formula".into(),
            Value::Number(_) => "a value that depends on the answer (compare it with `==`)".into(),
            Value::Wanted(..) => "a clue that is yet to be made".into(),
        };
        self.fail(at, format!("expected {wanted}, found {found}"))
    }

    /// An error that also names the rule and the values of the indices.
    pub(super) fn fail(&self, at: Span, cause: impl Into<String>) -> Box<ParseError> {
        let mut message = cause.into();
        let indices = &self.slots[self.theory.constants.len()..];
        let is_rule = matches!(
            self.program.statements[self.statement].kind,
            StatementKind::Require(..)
        );
        if let Some(name) = self.theory.rule_name(self.statement).filter(|_| is_rule) {
            message += &format!(
                ", in rule \"{}\"",
                self.theory
                    .filled(name, &[indices, &self.said].concat(), &|_, _| None)
            );
        }
        if !indices.is_empty() {
            message += &format!(", with {}", self.theory.equations(indices));
        }
        Box::new(ParseError {
            last_clue: self.theory.clue_uses.last,
            ..self.theory.error(at, message)
        })
    }
}
