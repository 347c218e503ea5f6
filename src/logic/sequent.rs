//! Sequents: premises, and a conclusion that may follow from them.

use std::sync::Arc;

use super::expand::expand;
use super::ground::{self, chain};
use super::syntax::{
    self, Connective, Context, Declaration, Expr, Program, Span, Statement, StatementKind,
};
use super::{Settings, Theory};
use crate::ParseError;

/// What a typed text is.
#[derive(Clone, Debug)]
pub(crate) enum Typed {
    Formula(Theory),
    Sequent(Sequent),
}

/// `p -> q, p |- q`. The conclusion follows exactly if [`Self::counter`] has no model.
#[derive(Clone, Debug)]
pub(crate) struct Sequent {
    /// As it was written. Its last statement is the conclusion.
    written: Arc<Program>,
    counter: Theory,
}

impl Typed {
    /// Reads a formula, rules or a sequent.
    pub(crate) fn read(
        text: &str,
        context: Context,
        settings: &Settings,
    ) -> Result<Self, ParseError> {
        Self::of(syntax::parse_in(text, context)?.into(), settings)
    }

    pub(crate) fn of(written: Arc<Program>, settings: &Settings) -> Result<Self, ParseError> {
        if written.turnstile.is_none() {
            return expand(&written, settings).map(Self::Formula);
        }
        let mut negated = Program::clone(&written);
        negated.turnstile = None;
        if let Some(Statement {
            kind: StatementKind::Require(_, conclusion),
            ..
        }) = negated.statements.last_mut()
        {
            conclusion.nots += 1;
        }
        let counter = expand(&negated.into(), settings)?;
        Ok(Self::Sequent(Sequent { written, counter }))
    }

    /// A formula's own theory, or a sequent's [`Sequent::counter`].
    pub(crate) fn theory(&self) -> &Theory {
        match self {
            Self::Formula(theory) => theory,
            Self::Sequent(sequent) => &sequent.counter,
        }
    }

    /// Refuses a sequent.
    pub(crate) fn formula(self) -> Result<Theory, ParseError> {
        match self {
            Self::Formula(theory) => Ok(theory),
            Self::Sequent(sequent) => Err(sequent.written.misplaced_sequent()),
        }
    }
}

impl Sequent {
    /// The premises and the negated conclusion, whose models are the counter-models.
    pub(crate) fn counter(self) -> Theory {
        self.counter
    }

    pub(crate) fn premises(&self) -> Theory {
        let conclusion = self.written.rule_names().len();
        self.counter.clone().without(&[conclusion])
    }

    /// Each premise and the conclusion, as trees over the variables of [`Self::counter`], unless
    /// one has over `longest` atoms or is `connected`.
    pub(crate) fn sides(&self, longest: usize) -> Option<(Vec<Expr>, Expr)> {
        let last = self.written.statements.last()?.span.start;
        let (mut premises, mut denied) = (Vec::new(), Vec::new());
        for part in self.counter.parts(longest) {
            let side = if part.span.start < last {
                &mut premises
            } else {
                &mut denied
            };
            side.push(part.formula?);
        }
        let mut conclusion = chain(Connective::And, denied);
        conclusion.nots = conclusion.nots.checked_sub(1).unwrap_or(1);
        Some((premises, conclusion))
    }

    /// "The premises imply the conclusion" over the same atoms, which is valid if it follows.
    pub(crate) fn implication(&self) -> Option<Theory> {
        /// No table could show more.
        const LONGEST: usize = 2_000;

        let (premises, conclusion) = self.sides(LONGEST)?;
        let formula = match premises.is_empty() {
            true => conclusion,
            false => chain(
                Connective::Implies,
                vec![chain(Connective::And, premises), conclusion],
            ),
        };
        let (symbols, span) = (ground::names(self.counter.atoms()), Span::default());
        let declaration = |name| Declaration {
            span,
            name,
            domains: Vec::new(),
        };
        let statements = [
            StatementKind::Vars((0..symbols.len()).map(declaration).collect()),
            StatementKind::Require(None, formula),
        ];
        let statement = |kind| Statement {
            span,
            reads_puzzle: false,
            is_for_generating: false,
            is_lemma: false,
            kind,
            blanks: Default::default(),
        };
        let program = Program {
            text: self.written.text.clone(),
            symbols,
            statements: statements.map(statement).into(),
            ..Program::default()
        };
        expand(&program.into(), &Settings::default()).ok()
    }
}
