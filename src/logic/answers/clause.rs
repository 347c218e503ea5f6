//! Reading a clause from signs, up to wherever it ends.

use rustc_hash::FxHashSet;

use super::{Piece, Sign};
use crate::ParseError;
use crate::sat::{Formula, Lit, Var};
use crate::text::excerpt;

/// A place among the signs of a text.
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    pub(crate) formula: &'a Formula,
    text: &'a str,
    pub(crate) rest: &'a [Piece],
}

/// Why no clause could be read.
pub(crate) struct Fault {
    pub(crate) error: ParseError,
    /// Whether it has the form of one, with a variable that the formula lacks.
    pub(crate) is_unknown_variable: bool,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(formula: &'a Formula, text: &'a str, rest: &'a [Piece]) -> Self {
        Self {
            formula,
            text,
            rest,
        }
    }

    pub(crate) fn ahead(&self, by: usize) -> Sign {
        self.rest.get(by).map_or(Sign::End, |piece| piece.sign)
    }

    pub(crate) fn written(&self, by: usize) -> &'a str {
        self.rest
            .get(by)
            .map_or("", |piece| &self.text[piece.at.clone()])
    }

    /// Whether one of these words, in lower case and with spaces between them, is ahead.
    pub(crate) fn is_word(&self, by: usize, words: &str) -> bool {
        words
            .split(' ')
            .any(|word| word.eq_ignore_ascii_case(self.written(by)))
    }

    /// The text between the sign so far ahead and the next.
    pub(crate) fn gap_after(&self, by: usize) -> &'a str {
        match self.rest.get(by..by + 2) {
            Some([one, next]) => &self.text[one.at.end..next.at.start],
            _ => "\n",
        }
    }

    pub(crate) fn skip(&mut self, signs: usize) {
        self.rest = self.rest.get(signs..).unwrap_or_default();
    }

    pub(crate) fn error(&self, message: impl Into<String>) -> ParseError {
        let at = self
            .rest
            .first()
            .map_or(self.text.trim_end().len(), |it| it.at.start);
        ParseError::in_text(self.text, at, message)
    }

    pub(crate) fn expected(&self, wanted: &str) -> ParseError {
        match self.ahead(0) {
            Sign::End => self.error(format!("expected {wanted}, found nothing")),
            _ => self.error(format!(
                "expected {wanted}, found {}",
                excerpt(self.written(0))
            )),
        }
    }

    fn fault(&self, wanted: &str) -> Fault {
        Fault {
            error: self.expected(wanted),
            is_unknown_variable: false,
        }
    }

    pub(crate) fn numbered(&self, number: usize) -> Option<Var> {
        (1..=self.formula.num_vars())
            .contains(&number)
            .then(|| Var::from_index(number - 1))
    }

    /// A variable, by name or by number.
    pub(crate) fn variable(&mut self) -> Result<Lit, Fault> {
        let found = match self.ahead(0) {
            Sign::Atom(lit) => Some(lit),
            Sign::Number(number) => self.numbered(number).map(Var::positive),
            Sign::Word => None,
            _ => return Err(self.fault("a literal")),
        };
        let lit = found.ok_or_else(|| {
            let mut name = self.written(0).to_owned();
            if let (Sign::Word, Sign::Open(_), "") =
                (self.ahead(0), self.ahead(1), self.gap_after(0))
            {
                name += "(…)";
            }
            Fault {
                error: self.error(format!("the formula has no variable {}", excerpt(&name))),
                is_unknown_variable: true,
            }
        })?;
        self.skip(1);
        Ok(lit)
    }

    /// With its negations, and any brackets after them, as in `\bar{p}`.
    pub(crate) fn literal(&mut self) -> Result<Lit, Fault> {
        let mut negated = false;
        let is_plain = self.ahead(0) != Sign::Not;
        while self.ahead(0) == Sign::Not {
            negated = !negated;
            self.skip(1);
        }
        let bracketed =
            !is_plain && matches!((self.ahead(0), self.ahead(2)), (Sign::Open(_), Sign::Close));
        self.skip(bracketed.into());
        let lit = self.variable()?;
        self.skip(bracketed.into());
        Ok(if negated { !lit } else { lit })
    }

    /// How many signs ahead spell the empty clause.
    fn empty_clause(&self) -> usize {
        match (self.ahead(0), self.ahead(1)) {
            (Sign::Empty | Sign::Constant(false) | Sign::Number(0), _) => 1,
            (Sign::Open(_), Sign::Close) => 2,
            (Sign::Word, _) if self.is_word(0, "empty nil box contradiction bottom f") => {
                1 + usize::from(self.is_word(1, "clause"))
            }
            _ if self.is_word(0, "the") && self.is_word(1, "empty") => 3,
            _ => 0,
        }
    }

    /// Reads a clause, and stops where a reason for it could start.
    pub(crate) fn clause(&mut self) -> Result<Vec<Lit>, Fault> {
        if let signs @ 1.. = self.empty_clause() {
            self.skip(signs);
            return Ok(Vec::new());
        }
        let (mut clause, mut depth, mut has_signs) = (Vec::new(), 0, false);
        loop {
            while let Sign::Open(_) = self.ahead(0) {
                depth += 1;
                self.skip(1);
            }
            let before = self.clone();
            clause.push(self.literal()?);
            let last = before.rest.len() - self.rest.len() - 1;
            let is_numeric = matches!(before.ahead(last), Sign::Number(_));
            let mut is_near = before.gap_after(last).len() <= 1 && before.gap_after(last) != "\t";
            let mut is_whole_set = false;
            while depth > 0 && self.ahead(0) == Sign::Close {
                (depth, is_near) = (depth - 1, false);
                is_whole_set = depth == 0 && self.written(0).ends_with('}');
                self.skip(1);
            }
            let starts_literal = |by| match (self.ahead(by), self.ahead(by + 1)) {
                (Sign::Number(0), _) => false,
                (Sign::Number(_), _) | (Sign::Not, Sign::Number(_)) => is_numeric,
                (Sign::Not, Sign::Not) => false,
                (sign, _) => matches!(sign, Sign::Atom(_) | Sign::Not),
            };
            let is_v = self.is_word(0, "v") && (self.ahead(0) == Sign::Word || starts_literal(1));
            match self.ahead(0) {
                // In `{p} + {¬p}` the sign joins two parents.
                _ if is_whole_set && self.written(0) == "+" => break,
                sign if is_v || sign == Sign::Or => {
                    has_signs = true;
                    self.skip(1);
                }
                Sign::Comma if depth > 0 || is_near && starts_literal(1) => self.skip(1),
                Sign::Number(0) if is_numeric && depth == 0 => {
                    self.skip(1);
                    break;
                }
                _ if starts_literal(0) && (depth > 0 || is_near && !has_signs) => {}
                Sign::And | Sign::Arrow if depth > 0 || !is_numeric && starts_literal(1) => {
                    return Err(self.fault("a clause, which has only \"or\" between its literals"));
                }
                _ if depth > 0 => return Err(self.fault("`,` or a closing bracket")),
                _ => break,
            }
        }
        let mut seen = FxHashSet::default();
        clause.retain(|&lit| seen.insert(lit));
        Ok(clause)
    }
}
