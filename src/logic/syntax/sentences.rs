//! The blanks of a rule's name: `"the {clue(p)} at {p} has that many sides"`.

use super::lexer::{self, Bracket, Lexeme, Token, is_plain_name};
use super::parser::{Parsed, Parser};
use super::tree::{Expr, Item, Span, Term};
use crate::text::excerpt;

/// What stands in braces in a rule's name, each with the offset of its `{`.
pub(crate) fn blanks(sentence: &str) -> impl Iterator<Item = (usize, &str)> {
    sentence.match_indices('{').filter_map(|(offset, _)| {
        let rest = &sentence[offset + 1..];
        let (inside, end) = rest.split_at(rest.find(['{', '}'])?);
        (end.starts_with('}') && !inside.is_empty()).then_some((offset, inside))
    })
}

impl<'a> Parser<'a> {
    /// Reads the blanks of a rule with the indices of its outermost `forall` in scope. Braces
    /// around anything that is no term stay text, unless it is a name or looks like a call.
    pub(super) fn read_blanks(&mut self, sentence: Lexeme<'a>, formula: &Expr) -> Parsed<()> {
        let (place, slots, depth) = ((self.behind, self.ahead), self.slots(), self.depth);
        for index in Item::outermost(formula).0 {
            self.bind(index.name);
        }
        let bound = self.slots();
        for (offset, blank) in blanks(sentence.text) {
            let start = sentence.span.start as usize + 1 + offset;
            if self.slot(blank).is_some() {
                continue;
            }
            let term = match self.has_grid && !blank.contains('"') {
                true => Some(self.blank_at(start + 1)),
                false => None,
            };
            (self.brackets, self.depth) = (0, depth);
            self.unbind(bound);
            match term {
                Some(Ok(term)) => {
                    let name = self.intern(blank);
                    self.blanks.push((name, term));
                }
                _ if is_plain_name(blank) => {
                    let message = format!(
                        "{} is no `param`, `let` or index of the rule's outermost `forall`",
                        excerpt(blank)
                    );
                    let start = start as u32;
                    return Err(self.error(Span { start, end: start }, message));
                }
                Some(Err(error)) if blank.contains('(') && !self.callees.is_empty() => {
                    return Err(error);
                }
                _ => {}
            }
        }
        self.unbind(slots);
        (self.behind, self.ahead) = place;
        Ok(())
    }

    fn blank_at(&mut self, start: usize) -> Parsed<Term> {
        self.ahead = lexer::next(self.text, start)?;
        self.brackets = 1;
        let term = self.term()?;
        let is_computed = !matches!(
            term.kind,
            super::TermKind::Int(_) | super::TermKind::Word(_)
        );
        match self.ahead.token {
            Token::Close(Bracket::Curly) if is_computed => Ok(term),
            _ => Err(self.expected("`}`")),
        }
    }
}
