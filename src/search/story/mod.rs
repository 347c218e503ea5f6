//! One sentence for each step of a solver, saying why it was taken. The page and the terminal both
//! show these. They speak of the game (boxes, colours, shapes) or of logic, and count from 1.

mod complete;
mod local;
mod logic;

use serde::{Deserialize, Serialize};

use crate::sat::{Formula, Lit, Var};
use crate::text::counted;

/// What a story speaks of: tokens and boxes, or literals and clauses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Words {
    #[default]
    Tokens,
    Logic,
}

impl Words {
    pub(crate) fn either<T>(self, in_tokens: T, in_logic: T) -> T {
        match self {
            Self::Tokens => in_tokens,
            Self::Logic => in_logic,
        }
    }
}

/// Puts the steps of solvers on one formula into words. However long the formula's names and
/// clauses, a sentence stays short.
#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a> {
    formula: &'a Formula,
    words: Words,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(formula: &'a Formula, words: Words) -> Self {
        Self { formula, words }
    }

    pub(crate) fn colour(self, var: Var) -> String {
        const SHOWN: usize = 30;
        let name = self.formula.name(var);
        match name.char_indices().nth(SHOWN) {
            Some((end, _)) => format!("{}…", &name[..end]),
            None => name.into_owned(),
        }
    }

    /// `red square`
    pub(crate) fn token(self, lit: Lit) -> String {
        format!("{} {}", self.colour(lit.var()), shape(lit))
    }

    /// `the squares of red`
    fn tokens(self, lit: Lit) -> String {
        format!("the {}s of {}", shape(lit), self.colour(lit.var()))
    }

    /// `keep the squares of red (red = true)`
    fn keep(self, lit: Lit) -> String {
        let (tokens, colour) = (self.tokens(lit), self.colour(lit.var()));
        format!("keep {tokens} ({colour} = {})", lit.is_positive())
    }

    /// `¬blue`
    pub(crate) fn literal(self, lit: Lit) -> String {
        let sign = if lit.is_positive() { "" } else { "¬" };
        format!("{sign}{}", self.colour(lit.var()))
    }

    /// `(red ∨ ¬blue)`
    pub(crate) fn clause(self, literals: &[Lit]) -> String {
        const SHOWN: usize = 6;
        let shown = literals.iter().take(SHOWN);
        let mut parts: Vec<_> = shown.map(|&lit| self.literal(lit)).collect();
        if literals.len() > SHOWN {
            parts.push("…".into());
        }
        format!("({})", parts.join(" ∨ "))
    }

    /// `box 3`, or `learned clause 9`
    pub(crate) fn box_name(self, index: usize) -> String {
        let learned = index >= self.formula.num_clauses();
        let noun = self.words.either("box", "clause");
        format!(
            "{}{noun} {}",
            if learned { "learned " } else { "" },
            index + 1
        )
    }
}

fn shape(lit: Lit) -> &'static str {
    if lit.is_positive() { "square" } else { "round" }
}

fn boxes(count: usize) -> String {
    counted(count, "box", "boxes")
}
