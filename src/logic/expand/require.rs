//! Statements as facts, each in the instance of its rule.

use std::ops::ControlFlow;

use super::expander::{Expander, Fallible};
use crate::logic::circuit::Node;
use crate::logic::primitive::{Constraint, Gates, NoRoom};
use crate::logic::syntax::{Connective, Expr, ExprKind, Item, Span};
use crate::logic::theory::Instance;
use crate::logic::value::{Phrase, Value};

impl<'a> Expander<'a> {
    pub(super) fn require_unnamed(&mut self, formula: &'a Expr) -> Fallible<()> {
        match &formula.kind {
            ExprKind::Chain(Connective::And, conjuncts) if !formula.is_negated() => {
                self.require_all(conjuncts, Self::require_unnamed)
            }
            _ => self.require_each(formula, formula.span),
        }
    }

    /// Makes an instance of each value of the outermost `forall`s.
    pub(super) fn require_each(&mut self, formula: &'a Expr, span: Span) -> Fallible<()> {
        if let (ExprKind::Forall(item), 0) = (&formula.kind, formula.nots) {
            return self.for_all(item, &mut |this| this.require_each(&item.formula, span));
        }
        self.begin_instance(span);
        for (text, term) in &self.program.statements[self.statement].blanks {
            let slots = (self.slots.len(), self.frame);
            // A blank may ask for what only the rule's own tests make sure of.
            let value = self.value(term).unwrap_or(Value::Blank);
            self.slots.truncate(slots.0);
            self.frame = slots.1;
            self.said.push((*text, value));
        }
        self.require(formula)?;
        self.said.clear();
        Ok(())
    }

    fn require(&mut self, formula: &'a Expr) -> Fallible<()> {
        self.poll()?;
        match &formula.kind {
            ExprKind::Chain(Connective::And, conjuncts) if !formula.is_negated() => {
                self.require_all(conjuncts, Self::require)
            }
            ExprKind::Forall(item) if !formula.is_negated() => {
                self.for_all(item, &mut |this| this.require(&item.formula))
            }
            _ => {
                // Clauses are the bulk of most texts, and need no gate.
                let mut disjuncts = std::mem::take(&mut self.scratch);
                let made = (self.theory.lists.len(), self.numbers.len());
                self.is_required = true;
                if !self.disjuncts(formula, &mut disjuncts)? {
                    if disjuncts.is_empty() && self.conditions.is_empty() {
                        self.blame_clue(formula)?;
                    }
                    self.add_fact(&disjuncts);
                }
                disjuncts.clear();
                self.scratch = disjuncts;
                self.theory.lists.truncate(made.0);
                self.numbers.truncate(made.1);
                Ok(())
            }
        }
    }

    /// Stops at a conjunct that is false, since a test may guard what follows it. A plain formula
    /// keeps all its clauses.
    fn require_all(
        &mut self,
        conjuncts: &'a [Expr],
        require: fn(&mut Self, &'a Expr) -> Fallible<()>,
    ) -> Fallible<()> {
        for conjunct in conjuncts {
            let facts = self.theory.facts.len();
            let disjuncts = self.theory.disjuncts.len();
            require(self, conjunct)?;
            let is_false =
                self.theory.facts.len() > facts && self.theory.disjuncts.len() == disjuncts;
            if is_false && self.program.has_rules {
                break;
            }
        }
        Ok(())
    }

    fn for_all(
        &mut self,
        item: &'a Item,
        visit: &mut dyn FnMut(&mut Self) -> Fallible<()>,
    ) -> Fallible<()> {
        let flow = self.each(&item.indices, Node::TRUE, &mut |this, guard| {
            let conditions = this.conditions.len();
            this.conditions
                .extend((guard != Node::TRUE).then_some(guard));
            visit(this)?;
            this.conditions.truncate(conditions);
            Ok(ControlFlow::Continue(()))
        });
        flow.map(drop)
    }

    pub(super) fn begin_instance(&mut self, span: Span) {
        self.instance = (span, self.slots.len(), false);
        self.has_read_answer = false;
    }

    /// Records the instance under way, unless that is done.
    pub(super) fn current_instance(&mut self) -> usize {
        let (span, slots, recorded) = self.instance;
        if !recorded {
            self.instance.2 = true;
            let bindings = &mut self.theory.bindings;
            let start = bindings.len() as u32;
            // They are too few for a copy to pay.
            for some in [&self.slots[self.theory.constants.len()..slots], &self.said] {
                some.iter().for_each(|&it| bindings.push(it));
            }
            self.steps += 4 * (bindings.len() - start as usize);
            self.theory.instances.push(Instance {
                statement: self.statement as u32,
                span,
                bindings: start..bindings.len() as u32,
                is_implied: self
                    .program
                    .statements
                    .get(self.statement)
                    .is_some_and(|it| it.is_lemma),
            });
        }
        self.theory.instances.len() - 1
    }

    /// Requires one of some formulas, wherever the conditions hold.
    pub(super) fn add_fact(&mut self, disjuncts: &[Node]) {
        if disjuncts.contains(&Node::TRUE) {
            return;
        }
        let all = &mut self.theory.disjuncts;
        self.conditions.iter().for_each(|&it| all.push(!it));
        (disjuncts.iter().filter(|&&it| it != Node::FALSE)).for_each(|&it| all.push(it));
        let end = all.len() as u32;
        let instance = self.current_instance() as u32;
        self.theory.facts.push((end, instance));
    }

    /// Requires a formula in an instance of its own, which a sentence tells apart from the rest of
    /// its rule. The phrase may start with `{rule}`, and has no list among its values.
    pub(super) fn add_aspect(&mut self, formula: Node, phrase: Phrase) {
        if formula != Node::TRUE {
            self.instance.2 = false;
            self.add_fact(&[formula]);
            let instance = self.current_instance();
            self.theory.aspects.insert(instance, phrase);
            self.instance.2 = false;
        }
    }

    /// Whether a formula may be kept whole, as a constraint.
    pub(super) fn is_outright(&self, is_required: bool) -> bool {
        is_required && self.conditions.is_empty() && !self.is_measuring()
    }

    /// The formula of a constraint, which is true if it can be kept whole. Its instance is set here.
    pub(super) fn constrain(
        &mut self,
        mut constraint: Constraint,
        is_required: bool,
        at: Span,
    ) -> Fallible<Node> {
        let constants = constraint
            .inputs
            .iter()
            .all(|it| it.as_constant().is_some());
        if self.is_outright(is_required) {
            constraint.instance = self.current_instance();
            self.theory.constraints.push(constraint);
            return Ok(Node::TRUE);
        } else if constants {
            return Ok(Node::constant(constraint.is_met(|it| it == Node::TRUE)));
        }
        self.with_gates(at, &mut |gates| {
            constraint.exact.to_node(&constraint.inputs, gates)
        })
    }

    /// Builds with as many gates as the steps that are left allow.
    pub(super) fn with_gates<T>(
        &mut self,
        at: Span,
        build: &mut dyn FnMut(&mut Gates) -> Result<T, NoRoom>,
    ) -> Fallible<T> {
        const STEPS_OF_GATE: usize = 30;
        let before = self.theory.circuit.gates().len();
        let mut gates = Gates {
            circuit: &mut self.theory.circuit,
            most: before + self.max_steps.saturating_sub(self.steps) / STEPS_OF_GATE,
            budget: &self.theory.budget,
        };
        let built = build(&mut gates);
        let gates = match built {
            Ok(_) => self.theory.circuit.gates().len() - before,
            Err(NoRoom::TooLarge) => self.max_steps,
            Err(NoRoom::OutOfBudget) => return Err(self.theory.stopped(at).into()),
        };
        self.charge(gates.saturating_mul(STEPS_OF_GATE), at)?;
        Ok(built.expect("a formula that is too large is past the limit"))
    }
}
