//! Atoms, with the ways to write their indices.

use super::calls::may_be_connective;
use super::formulas::word_connective;
use super::lexer::{self, Bracket, Lexeme, Token};
use super::parser::{Parsed, Parser};
use super::tree::{Expr, ExprKind, Span, Symbol, Term, TermKind};
use crate::text::excerpt;

impl<'a> Parser<'a> {
    /// The atom ahead, if what follows shows at once that it is a plain one, as in a large file of
    /// clauses nearly all are. Every keyword that starts an operand has a name or a bracket after it.
    #[inline(always)]
    pub(super) fn common_atom(&mut self) -> Option<Expr> {
        let written = self.ahead;
        let has_font = written.span.range().len() != written.text.len();
        if written.token != Token::Name || has_font || !self.is_plain() {
            return None;
        }
        let next = lexer::next(self.text, written.span.end as usize).ok()?;
        if !(matches!(
            next.token,
            Token::Binary(_) | Token::Close(_) | Token::Comma
        ) || self.breaks_before(&next))
        {
            return None;
        }
        (self.behind, self.ahead) = (written.span, next);
        let name = self.symbol(written);
        self.mark(name, false, written.span);
        Some(Expr::new(written.span, ExprKind::Atom(name)))
    }

    /// Takes the name ahead. Outside rules it may have hyphens, as limboole's `wet-road` does.
    pub(super) fn take_name(&mut self) -> Parsed<Lexeme<'a>> {
        if self.is_plain() && self.source(self.ahead.span) == self.ahead.text {
            while let Some(rest) = self.text[self.ahead.span.end as usize..].strip_prefix('-')
                && rest.starts_with(char::is_alphanumeric)
            {
                self.ahead.span.end += 1 + super::token::rest_of_word(rest).len() as u32;
            }
            self.ahead.text = self.source(self.ahead.span);
        }
        self.advance()
    }

    #[inline(never)]
    pub(super) fn atom(&mut self) -> Parsed<ExprKind> {
        let written = self.take_name()?;
        if self.is_number(written) {
            let message = format!(
                "{} gives a number, not a truth value: compare it, with `==` or `<`",
                excerpt(written.text)
            );
            return Err(self.error(written.span, message));
        }
        let role = self.role_of(written.text);
        let is_declared = role.is_declared_atom || role.is_declared_family;
        if self.has_grid && !self.callees.is_empty() && !is_declared && written.token == Token::Name
        {
            return Err(
                self.undefined(written, "declare it with `def`, or as an atom with `vars:`")
            );
        }
        if self.in_test {
            return Err(self.atom_in_test(written));
        }
        if let Some(subscripted) = self.latex_subscripted(written)? {
            return Ok(ExprKind::Indexed(subscripted.into()));
        }
        if let Some(subscripted) = self.subscripted(written) {
            return Ok(ExprKind::Indexed(subscripted.into()));
        }
        let (name, indices) = self.name_with(written, Self::term_or_word)?;
        if indices.is_empty() {
            return Ok(ExprKind::Atom(name));
        }
        let role = self.roles[name];
        if !role.is_declared_family && !role.is_quoted {
            self.doubt_words(written, name, &indices)?;
        }
        Ok(ExprKind::Indexed(Box::new((name, indices))))
    }

    /// Words in brackets after a name may be operands, and no indices.
    fn doubt_words(&mut self, written: Lexeme, name: Symbol, indices: &[Term]) -> Parsed<()> {
        let word = |index: &Term| match index.kind {
            TermKind::Word(word) if !self.words.contains(&word) => Some(word),
            _ => None,
        };
        let Some(first) = indices.iter().find_map(word) else {
            return Ok(());
        };
        if word_connective(&written).is_some() {
            let message = "this connective is no function: write it between its operands, as in `a v b`, with a space before any bracket";
            return Err(self.error(written.span, message));
        }
        if indices.len() == 1 {
            self.noted.applied.push((name, first, written.span));
        }
        match may_be_connective(written.text) {
            Some(connective) => self.doubt_name(name, written.span, || {
                format!(
                    "`{0}` could be a connective or an atom with indices: write {connective} for the connective, and `\"{0}\"(a, b)` for the atom",
                    written.text
                )
            }),
            None => Ok(()),
        }
    }

    pub(super) fn indices_follow(&self) -> bool {
        self.ahead.adjacent && matches!(self.ahead.token, Token::Open(_))
    }

    /// Whether this is the `_1` of `\alpha_1`, which follows a command and so is a token of its own.
    pub(super) fn is_subscript(lexeme: &Lexeme) -> bool {
        lexeme.adjacent && lexeme.token == Token::Name && lexeme.text.starts_with('_')
    }

    /// The command that was just taken and its index, which is the atom `\alpha_{1}`.
    pub(super) fn latex_subscripted(
        &mut self,
        written: Lexeme<'a>,
    ) -> Parsed<Option<(Symbol, Vec<Term>)>> {
        if !Self::is_subscript(&self.ahead) {
            return Ok(None);
        }
        self.ahead = lexer::next(self.text, self.ahead.span.start as usize + 1)?;
        let index = match self.ahead.token {
            Token::Name if self.slots() == 0 => {
                let word = self.advance()?;
                let kind = TermKind::Word(self.symbol(word));
                let span = word.span;
                Term { span, kind }
            }
            _ => self.simple_term()?,
        };
        let name = self.symbol(written);
        self.mark(name, true, written.span);
        Ok(Some((name, vec![index])))
    }

    /// The atom that was just taken, and its indices: `p(1,2)`, `p[1][2]` or `p_{1,2}`.
    pub(super) fn name_with<T>(
        &mut self,
        mut written: Lexeme<'a>,
        index: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<(Symbol, Vec<T>)> {
        let mut indices = Vec::new();
        if self.indices_follow() && self.ahead.token == Token::Open(Bracket::Curly) {
            let has_underscore = self.source(written.span).ends_with('_');
            let base = (written.text.strip_suffix('_'))
                .or(has_underscore.then_some(written.text))
                .filter(|base| !base.is_empty());
            written.text =
                base.ok_or_else(|| self.expected("an operator, or `_` before an index"))?;
        }
        while self.indices_follow() {
            indices.extend(self.bracketed(|parser| parser.list(index))?);
        }
        let name = self.symbol(written);
        self.mark(name, !indices.is_empty(), written.span);
        self.roles[name].is_quoted |= self.is_quoted(written.span);
        Ok((name, indices))
    }

    /// Whether a name is written in a way that only a name is. `\mathit` is LaTeX's.
    pub(super) fn is_quoted(&self, name: Span) -> bool {
        let source = self.source(name);
        source.ends_with(['"', ')']) || source.starts_with(r"\mathit")
    }
}
