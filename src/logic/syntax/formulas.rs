//! Formulas, by precedence climbing. Operands of one connective gather in one chain.

use super::lexer::{self, Bracket, Lexeme, MINUS, Token};
use super::parser::{Parsed, Parser};
use super::tree::{Connective, Expr, Kind, Operator, Symbol, TermKind};
use crate::ParseError;
use crate::text::excerpt;

/// The connective that a word is when it stands between two operands.
pub(super) fn word_connective(lexeme: &Lexeme) -> Option<Connective> {
    let words = [
        ("v", Connective::Or),
        ("xor", Connective::Xor),
        ("implies", Connective::Implies),
        ("iff", Connective::Iff),
    ];
    let (_, connective) = words.iter().find(|(word, _)| lexeme.is_word(word))?;
    Some(*connective)
}

fn starts_operand(token: Token) -> bool {
    use Token::{Constant, Exists, Forall, Name, Not, Number, Open, Quoted};
    matches!(
        token,
        Name | Quoted | Number | Constant(_) | Not | MINUS | Open(_) | Forall | Exists
    )
}

fn tightness(connective: Connective) -> u8 {
    connective.max(Connective::Implies) as u8 * u8::from(connective != Connective::Iff)
}

impl<'a> Parser<'a> {
    pub(super) fn formula(&mut self) -> Parsed<Expr> {
        self.chain(0)
    }

    /// An operand, and all that binds to it at least so tightly.
    fn chain(&mut self, loosest: u8) -> Parsed<Expr> {
        let mut left = self.operand()?;
        while let Some(connective) = self.connective().filter(|&c| tightness(c) >= loosest) {
            let mut operands = Vec::with_capacity(3);
            operands.push(left);
            while self.connective() == Some(connective) {
                self.take_connective()?;
                operands.push(self.chain(tightness(connective) + 1)?);
            }
            left = self.end_chain(connective, operands)?;
        }
        self.refuse_foreign_operator()?;
        Ok(left)
    }

    fn take_connective(&mut self) -> Parsed<()> {
        let taken = self.advance()?;
        self.noted.v_for_or |= taken.is_word("v");
        if taken.token == Token::Caret {
            self.noted.caret.get_or_insert(taken.span);
        }
        Ok(())
    }

    fn end_chain(&mut self, connective: Connective, operands: Vec<Expr>) -> Parsed<Expr> {
        if self.connective().map(tightness) == Some(tightness(connective)) {
            let message = "`->` and `<-` in one chain need brackets";
            return Err(self.error(self.ahead.span, message));
        }
        let span = operands[0].span.to(self.behind);
        let chain = Expr::new(span, Kind::Chain(connective, operands.into()));
        self.note_precedence(&chain);
        Ok(chain)
    }

    /// The connective ahead, if there is one.
    #[inline]
    pub(super) fn connective(&self) -> Option<Connective> {
        match self.ahead.token {
            Token::Binary(connective) => Some(connective),
            Token::Caret => Some(Connective::And),
            Token::Name => word_connective(&self.ahead)
                .filter(|_| !self.breaks_before(&self.ahead) || self.word_continues()),
            _ => None,
        }
    }

    /// Whether a word such as `v` at the start of a line is an operator. Such words alternate
    /// between operator and operand, so the end of their run decides.
    fn word_continues(&self) -> bool {
        let mut is_operator = false;
        for next in self.later().take_while(|next| !next.starts_line) {
            if word_connective(&next).is_none() {
                let is_index = next.adjacent && matches!(next.token, Token::Open(_));
                return is_operator != (starts_operand(next.token) && !is_index);
            }
            is_operator = !is_operator;
        }
        is_operator
    }

    #[inline]
    fn refuse_foreign_operator(&self) -> Parsed<()> {
        let message = match self.ahead.token {
            Token::Arithmetic(Operator::Add) => {
                "`+` means \"or\" in some books and \"xor\" in others: write `|` or `xor`"
            }
            Token::Arithmetic(Operator::Multiply) => {
                "`*` multiplies numbers: write `&` for \"and\""
            }
            Token::Compare(_) => {
                "only numbers and words are compared, two at a time: between formulas write `<->`, `->` or `xor`, and leave out a name such as `F =`"
            }
            _ => return Ok(()),
        };
        Err(self.error(self.ahead.span, message))
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let start = self.ahead.span;
        let (mut nots, mut dashes) = (0, 0);
        while matches!(self.ahead.token, Token::Not | MINUS) {
            dashes = if self.advance()?.token == MINUS {
                dashes + 1
            } else {
                0
            };
            nots += 1;
        }
        if let Some(mut literal) = self.common_atom() {
            (literal.nots, literal.span) = (nots, start.to(self.behind));
            return Ok(literal);
        }
        let mut operand = if self.may_compare && self.test_follows() {
            // The last dashes are the sign of the first number.
            nots -= dashes;
            self.comparison(dashes % 2 == 1)?
        } else {
            self.primary()?
        };
        operand.nots += nots;
        operand.span = start.to(self.behind);
        Ok(operand)
    }

    /// The atom ahead, if what follows shows at once that it is a plain one, as in a large file of
    /// clauses nearly all are. Every keyword that starts an operand has a name or a bracket after it.
    #[inline]
    fn common_atom(&mut self) -> Option<Expr> {
        let written = self.ahead;
        if written.token != Token::Name || self.program.has_rules || self.has_grid {
            return None;
        }
        let next = lexer::next(self.text, written.span.end as usize).ok()?;
        if !(matches!(next.token, Token::Binary(_) | Token::Close(_)) || self.breaks_before(&next))
        {
            return None;
        }
        (self.behind, self.ahead) = (written.span, next);
        let name = self.symbol(written);
        self.roles[name].is_atom = true;
        Some(Expr::new(written.span, Kind::Atom(name)))
    }

    fn primary(&mut self) -> Parsed<Expr> {
        match self.ahead.token {
            Token::Open(Bracket::Round) => {
                let mut inner = self.bracketed(Self::parenthesised)?;
                inner.bracketed = true;
                Ok(inner)
            }
            Token::Open(_) => self.set(),
            _ if self.quantifier_follows() => self.quantified(),
            _ if self.count_follows().is_some() => self.count(),
            _ => self.leaf(),
        }
    }

    fn parenthesised(&mut self) -> Parsed<Expr> {
        if self.ahead.token == Token::Close(Bracket::Round) {
            Ok(Expr::new(self.ahead.span, Kind::Constant(false)))
        } else {
            self.formula()
        }
    }

    fn leaf(&mut self) -> Parsed<Expr> {
        let first = self.ahead;
        let kind = match first.token {
            Token::Constant(value) => self.advance().map(|_| Kind::Constant(value))?,
            _ if self.connected_follows() => return Err(self.misplaced_connected(first.span)),
            Token::Name if self.has_grid && first.text == "given" => self.given()?,
            Token::Name | Token::Quoted => self.atom()?,
            Token::Number => {
                return Err(self.expected(
                    "a name (`true` and `false` are the constants, and numbers are variables only in a list such as `[[1, 2], [-1]]`)",
                ));
            }
            _ => return Err(self.expected("a name or `(`")),
        };
        Ok(Expr::new(first.span, kind))
    }

    fn atom(&mut self) -> Parsed<Kind> {
        let written = self.advance()?;
        if self.is_number(written) {
            return Err(self.number_as_formula(written));
        }
        if self.in_test {
            let message = format!(
                "a test cannot hold an atom such as {}: write it after the `:`, as in `a -> F`",
                excerpt(written.text)
            );
            return Err(self.error(written.span, message));
        }
        if let Some(subscripted) = self.subscripted(written) {
            return Ok(Kind::Indexed(subscripted.into()));
        }
        let (name, indices) = self.name_with(written, Self::term_or_word)?;
        let has_word = indices
            .iter()
            .any(|index| matches!(index.kind, TermKind::Word(_)));
        if has_word && (word_connective(&written).is_some() || written.is_word("neg")) {
            let message = "a connective is no function: write it between its operands, as in `a -> b`, with a space before any bracket";
            return Err(self.error(written.span, message));
        }
        Ok(if indices.is_empty() {
            Kind::Atom(name)
        } else {
            Kind::Indexed(Box::new((name, indices)))
        })
    }

    fn number_as_formula(&self, name: Lexeme) -> ParseError {
        let message = format!(
            "{} gives a number, not a truth value: compare it, with `==` or `<`",
            excerpt(name.text)
        );
        self.error(name.span, message)
    }

    pub(super) fn indices_follow(&self) -> bool {
        self.ahead.adjacent && matches!(self.ahead.token, Token::Open(_))
    }

    /// The atom that was just taken, and its indices: `p(1,2)`, `p[1][2]` or `p_{1,2}`.
    pub(super) fn name_with<T>(
        &mut self,
        mut written: Lexeme<'a>,
        index: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<(Symbol, Vec<T>)> {
        let mut indices = Vec::new();
        if self.indices_follow() && self.ahead.token == Token::Open(Bracket::Curly) {
            let base = written
                .text
                .strip_suffix('_')
                .or(self.text[written.span.range()]
                    .ends_with('_')
                    .then_some(written.text))
                .filter(|base| !base.is_empty());
            written.text =
                base.ok_or_else(|| self.expected("an operator, or `_` before an index"))?;
        }
        while self.indices_follow() {
            indices.extend(self.bracketed(|parser| parser.list(index))?);
        }
        let name = self.symbol(written);
        if indices.is_empty() {
            self.roles[name].is_atom = true;
        } else {
            self.roles[name].is_family = true;
        }
        Ok((name, indices))
    }
}
