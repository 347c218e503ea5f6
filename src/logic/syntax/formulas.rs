//! Formulas, by precedence climbing. Operands of one connective gather in one chain.

use super::lexer::{Bracket, Lexeme, MINUS, Token};
use super::parser::{Parsed, Parser};
use super::tree::{Comparison, Connective, Expr, ExprKind, Operator};
use crate::ParseError;
use crate::text::excerpt;

pub(super) const COMPARED_FORMULAS: &str = "only numbers and words are compared, two at a time: between formulas write `<->`, `->` or `xor`";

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

pub(super) fn starts_operand(token: Token) -> bool {
    use Token::{Constant, Exists, Forall, Name, Not, Number, Open, Quoted};
    matches!(
        token,
        Name | Quoted | Number | Constant(_) | Not | MINUS | Open(_) | Forall | Exists
    )
}

fn tightness(connective: Connective) -> u8 {
    connective.max(Connective::Implies) as u8 * u8::from(connective != Connective::Iff)
}

impl Parser<'_> {
    pub(super) fn formula(&mut self) -> Parsed<Expr> {
        let formula = self.chain(0);
        if matches!(self.ahead.token, Token::Close(_)) {
            return formula;
        }
        let mut formula = formula?;
        if let Some((connective, holds)) = self.unranked() {
            formula = self.pair(formula, connective, holds)?;
        }
        self.refuse_foreign_operator()?;
        Ok(formula)
    }

    /// An operand, and all that binds to it at least so tightly.
    fn chain(&mut self, loosest: u8) -> Parsed<Expr> {
        let mut left = self.operand()?;
        while let Some(connective) = self.connective().filter(|&c| tightness(c) >= loosest) {
            let mut operands = Vec::with_capacity(3);
            operands.push(left);
            while self.connective() == Some(connective) {
                self.take_connective(connective)?;
                operands.push(self.chain(tightness(connective) + 1)?);
            }
            left = self.end_chain(connective, operands)?;
        }
        Ok(left)
    }

    #[inline]
    fn take_connective(&mut self, connective: Connective) -> Parsed<()> {
        let taken = self.advance()?;
        match taken.token {
            Token::Binary(Connective::Or) if self.ahead.token == MINUS => self.note_bar(taken),
            Token::Name if connective == Connective::Or => self.noted.v_for_or = true,
            Token::Caret => self.noted.caret = self.noted.caret.or(Some(taken.span)),
            Token::Compare(_) => self.noted.comparison = self.noted.comparison.or(Some(taken.span)),
            Token::Binary(Connective::Implies) => self.note_arrow(taken),
            _ => {}
        }
        Ok(())
    }

    fn end_chain(&mut self, connective: Connective, mut operands: Vec<Expr>) -> Parsed<Expr> {
        if self.connective().map(tightness) == Some(tightness(connective)) {
            let message = "`->` and `<-` in one chain need brackets";
            return Err(self.error(self.ahead.span, message));
        }
        match connective {
            Connective::Iff if operands.len() > 2 => operands = self.sides_of_law(operands)?,
            Connective::Implies if operands.len() > 2 => self.doubt_mixed_arrows(&operands)?,
            _ => {}
        }
        let span = operands[0].span.to(self.behind);
        let chain = Expr::new(span, ExprKind::Chain(connective, operands.into()));
        self.note_precedence(&chain);
        Ok(chain)
    }

    /// The connective ahead, if there is one.
    #[inline(always)]
    pub(super) fn connective(&self) -> Option<Connective> {
        match self.ahead.token {
            Token::Binary(_) if self.ahead.starts_line && self.call_starts_statement() => None,
            Token::Binary(connective) => Some(connective),
            Token::Compare(Comparison::Greater) if self.is_plain() => Some(Connective::Implies),
            Token::Caret => Some(Connective::And),
            Token::Name => word_connective(&self.ahead)
                .filter(|_| !self.breaks_before(&self.ahead) || self.word_continues()),
            _ => None,
        }
    }

    /// Whether a word such as `v` at the start of a line is an operator. Such words alternate
    /// between operator and operand, so the end of their run decides.
    #[inline(never)]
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

    /// The connective ahead that takes just two operands, and `false` if it is negated.
    #[inline]
    fn unranked(&self) -> Option<(Connective, bool)> {
        let ahead = &self.ahead;
        match ahead.token {
            Token::Unranked(connective, holds) => Some((connective, holds)),
            Token::Compare(Comparison::Equal) if ahead.text == "==" && self.is_plain() => {
                Some((Connective::Iff, true))
            }
            Token::Compare(Comparison::Unequal) if self.is_plain() => Some((Connective::Xor, true)),
            Token::Name if self.breaks_before(ahead) => None,
            _ if ahead.is_word("nand") => Some((Connective::And, false)),
            _ if ahead.is_word("nor") => Some((Connective::Or, false)),
            _ if ahead.is_word("xnor") => Some((Connective::Xor, false)),
            _ => None,
        }
    }

    /// Books and programs rank these connectives differently, so none stands beside another
    /// without brackets.
    #[cold]
    fn pair(&mut self, left: Expr, connective: Connective, holds: bool) -> Parsed<Expr> {
        let sign = self.advance()?;
        let right = self.operand()?;
        if left.is_open_chain() || self.connective().is_some() || self.unranked().is_some() {
            let written = sign.text;
            let message = format!(
                "books and programs disagree on how tightly `{written}` binds: add brackets, as in `(a | b) {written} c` or `a | (b {written} c)`"
            );
            return Err(self.error(sign.span, message));
        }
        if let Token::Compare(_) = sign.token {
            self.noted.comparison.get_or_insert(sign.span);
            if [&left, &right]
                .iter()
                .all(|it| it.is_literal() && it.nots == 0)
            {
                self.noted.compared_atoms.get_or_insert(sign.span);
            }
        }
        let span = left.span.to(self.behind);
        let mut pair = Expr::new(span, ExprKind::Chain(connective, [left, right].into()));
        (pair.nots, pair.bracketed) = (u32::from(!holds), true);
        Ok(pair)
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
            Token::Compare(_) => return Err(self.compared_formula()),
            _ => return Ok(()),
        };
        Err(self.error(self.ahead.span, message))
    }

    /// What is compared may be a number whose name is mistyped, as in `clu(r,c) == 1`.
    #[cold]
    fn compared_formula(&self) -> ParseError {
        let slip = self.first_uses.last().and_then(|atom| {
            let typed = &self.program.symbols[atom.name];
            let near = Self::suggestion(typed, self.number_names().filter(|_| !self.is_plain()))?;
            Some((
                atom.span,
                format!("{} is not defined: {near}", excerpt(typed)),
            ))
        });
        let (at, message) = slip.unwrap_or((self.ahead.span, COMPARED_FORMULAS.into()));
        self.error(at, message)
    }

    fn operand(&mut self) -> Parsed<Expr> {
        self.pass_comments()?;
        let start = self.ahead.span;
        let (mut nots, mut dashes) = (0, 0);
        while matches!(self.ahead.token, Token::Not | MINUS) {
            let sign = self.advance()?;
            dashes = if sign.token == MINUS { dashes + 1 } else { 0 };
            if self.noted.has_latex && sign.text == "~" {
                self.doubt_tilde(sign.span)?;
            }
            nots += 1;
        }
        if let Some(mut literal) = self.common_atom() {
            (literal.nots, literal.span) = (nots, start.to(self.behind));
            return Ok(literal);
        }
        let mut operand = if self.may_compare && (self.test_follows() || self.comparison_follows())
        {
            // The last dashes are the sign of the first number.
            nots -= dashes;
            self.comparison(dashes % 2 == 1)?
        } else {
            self.primary()?
        };
        operand.nots += nots;
        operand.span = start.to(self.behind);
        self.pass_comments()?;
        Ok(operand)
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
            _ if self.truth_follows() => self.holds(),
            _ => match self.call_ahead()? {
                Some(call) => self.applied(call),
                None => self.leaf(),
            },
        }
    }

    fn parenthesised(&mut self) -> Parsed<Expr> {
        if self.ahead.token == Token::Close(Bracket::Round) {
            Ok(Expr::new(self.ahead.span, ExprKind::Constant(false)))
        } else {
            self.formula()
        }
    }

    fn leaf(&mut self) -> Parsed<Expr> {
        let first = self.ahead;
        let kind = match first.token {
            Token::Constant(value) => self.advance().map(|_| ExprKind::Constant(value))?,
            Token::Name if self.has_grid && first.text == "given" => self.given()?,
            Token::Name if self.edge_name() == Some(first.text) => self.edge()?,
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
}
