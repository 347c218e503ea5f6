//! Terms and their arithmetic, and the comparisons between them.

use super::builtins::Builtin;
use super::formulas::COMPARED_FORMULAS;
use super::lexer::{self, Bracket, Lexeme, MINUS, Token};
use super::parser::{MAX_DEPTH, Parsed, Parser};
use super::ranges::is_in;
use super::tree::{
    Comparison, Connective, Domain, Expr, ExprKind, Function, Operator, Span, Symbol, Term,
    TermKind,
};
use crate::ParseError;
use crate::text::excerpt;

impl<'a> Parser<'a> {
    /// Whether the operand ahead compares terms, though it may start with `(` as a formula does.
    pub(super) fn test_follows(&self) -> bool {
        let tokens = std::iter::once(self.ahead).chain(self.later());
        let mut tokens = tokens.take(2 * MAX_DEPTH);
        let Some(first) = tokens.find(|t| !matches!(t.token, Token::Open(Bracket::Round) | MINUS))
        else {
            return false;
        };
        let is_name = first.token == Token::Name;
        let is_function = |name| self.function(name).is_some() || is_arithmetic(name);
        let is_term = first.token == Token::Number
            || is_name && (self.slot(first.text).is_some() || is_function(first.text));
        let is_word = self.source(first.span).starts_with('"')
            || is_name
                && self
                    .known(first.text)
                    .is_some_and(|w| self.words.contains(&w));
        if !(is_term || is_word || is_name && self.in_test) {
            return false;
        }
        // What follows the first bracket, call or single token decides.
        let mut level = self.level_from(self.ahead).skip(1).peekable();
        let is_bracket = |next: &Lexeme| next.adjacent && matches!(next.token, Token::Open(_));
        let has_arguments = level.next_if(is_bracket).is_some();
        if has_arguments && !is_function(self.ahead.text) {
            return false;
        }
        level.next().is_some_and(|next| match next.token {
            Token::Compare(_) => true,
            Token::Arithmetic(_) => (is_term || self.in_test) && !self.breaks_before(&next),
            Token::Binary(Connective::ImpliedBy) => {
                is_term && next.text == "<-" && self.ahead.span == first.span
            }
            _ => false,
        })
    }

    pub(super) fn comparison(&mut self, negative: bool) -> Parsed<Expr> {
        self.program.has_rules = true;
        let first = self.simple_term()?;
        let left = self.sum_from(negated(first, negative))?;
        let comparison = match self.ahead.token {
            _ if is_in(&self.ahead) => return self.membership(left),
            Token::Compare(comparison) => self.advance().map(|_| comparison)?,
            _ if self.ahead.text == "<-" => {
                self.ahead = lexer::next(self.text, self.ahead.span.start as usize + 1)?;
                Comparison::Less
            }
            _ => return Err(self.expected("a comparison such as `==` or `<`")),
        };
        let right = self.term()?;
        let span = left.span.to(right.span);
        Ok(Expr::new(
            span,
            ExprKind::Compare((left, comparison, right).into()),
        ))
    }

    pub(super) fn given(&mut self) -> Parsed<ExprKind> {
        let keyword = self.advance()?;
        (self.reads_puzzle, self.program.uses_clues) = (true, true);
        self.program.has_rules = true;
        if !self.program.schema.inputs.is_empty() && self.program.cells_source().is_none() {
            let message = "`given` asks for a clue in a cell, and no input has any: declare one, as in `input clue(cells): numbers`";
            return Err(self.error(keyword.span, message));
        }
        let cell = self.place_arguments()?;
        match cell.len() {
            1 | 2 => Ok(ExprKind::Given(cell.into())),
            _ => Err(self.error(keyword.span, "`given` takes a row and a column, or a cell")),
        }
    }

    /// Whether the name that was just taken, where an atom should stand, is a number's.
    pub(super) fn is_number(&self, name: Lexeme) -> bool {
        name.token == Token::Name
            && (self.slot(name.text).is_some() && !self.indices_follow()
                || self.function(name.text) == Some(Function::Vertices)
                || self.has_grid && self.function(name.text).is_some_and(Function::needs_puzzle))
    }

    pub(super) fn term(&mut self) -> Parsed<Term> {
        let first = self.signed_term()?;
        self.sum_from(first)
    }

    fn sum_from(&mut self, first: Term) -> Parsed<Term> {
        let first = self.product_from(first)?;
        self.arithmetic(first, &[Operator::Add, Operator::Subtract], |parser| {
            parser
                .signed_term()
                .and_then(|first| parser.product_from(first))
        })
    }

    fn product_from(&mut self, first: Term) -> Parsed<Term> {
        let operators = [Operator::Multiply, Operator::Divide, Operator::Remainder];
        self.arithmetic(first, &operators, Self::signed_term)
    }

    fn arithmetic(
        &mut self,
        first: Term,
        operators: &[Operator],
        operand: fn(&mut Self) -> Parsed<Term>,
    ) -> Parsed<Term> {
        let mut rest = Vec::new();
        while let Token::Arithmetic(operator) = self.ahead.token
            && operators.contains(&operator)
            // A line that starts with `-` is a negated formula.
            && !(operator == Operator::Subtract && self.breaks_before(&self.ahead))
        {
            self.advance()?;
            rest.push((operator, operand(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(Term {
            span: first.span.to(self.behind),
            kind: TermKind::Arithmetic(first.into(), rest),
        })
    }

    fn signed_term(&mut self) -> Parsed<Term> {
        let mut negative = false;
        while self.take(MINUS)? {
            negative = !negative;
        }
        self.simple_term().map(|term| negated(term, negative))
    }

    /// A number, a word, a name, a call or a bracketed sum.
    pub(super) fn simple_term(&mut self) -> Parsed<Term> {
        let first = self.ahead;
        let kind = match first.token {
            Token::Name
                if self.has_grid && first.text == "given" && self.slot("given").is_none() =>
            {
                let given = self.given()?;
                TermKind::Truth(Expr::new(first.span.to(self.behind), given).into())
            }
            Token::Open(Bracket::Round) => self.bracketed(Self::grouped)?.kind,
            Token::Open(Bracket::Curly) if self.has_grid => TermKind::Members(self.domain()?),
            Token::Number | Token::Quoted | Token::Name => {
                self.advance().and_then(|t| self.value(t))?
            }
            _ => return Err(self.expected("a number")),
        };
        let span = first.span.to(self.behind);
        Ok(Term { span, kind })
    }

    fn value(&mut self, written: Lexeme<'a>) -> Parsed<TermKind> {
        if written.token == Token::Number {
            let too_large = |_| self.error(written.span, "this number is too large");
            return written.text.parse().map(TermKind::Int).map_err(too_large);
        }
        let name = self.symbol(written);
        if written.token == Token::Quoted {
            self.words.insert(name);
            Ok(TermKind::Word(name))
        } else if let Some(kind) = self.named_value(name, written)? {
            Ok(kind)
        } else if self.roles[name].is_family && self.indices_follow() {
            Err(self.error(written.span, COMPARED_FORMULAS))
        } else {
            let advice = "give it a value with `param`, `let`, `forall` or `for`, or put it in quotes if it is a word";
            Err(self.undefined(written, advice))
        }
    }

    /// The text's own names hide the built-in ones.
    fn named_value(&mut self, name: Symbol, written: Lexeme<'a>) -> Parsed<Option<TermKind>> {
        let callee = self.callee(written.text);
        let is_called = callee.is_some() && self.bracket_follows();
        let is_own = self.callees.contains_key(&name);
        let is_domain = self.domain_level == Some(self.brackets);
        let direction = (self.direction(written.text)).filter(|_| !(is_own && is_domain));
        Ok(Some(match (callee, self.function(written.text)) {
            _ if !is_called && self.slot_of(name).is_some() => {
                return Ok(self.name_in_scope(name, written.span));
            }
            (_, Some(function)) => self.call(function, written.span)?,
            (Some(callee), _) if is_called => self.apply(name, callee, written.span)?,
            _ if self.sets.contains_key(&name) => {
                TermKind::Members(Domain::Set(Some(name), self.sets[&name].clone()))
            }
            _ if self.words.contains(&name) && !is_own => TermKind::Word(name),
            _ if direction.is_some() => return Ok(direction.map(TermKind::Direction)),
            (Some(callee), _) => self.apply(name, callee, written.span)?,
            (None, None) => return Ok(None),
        }))
    }

    pub(super) fn undefined(&self, written: Lexeme, advice: &str) -> ParseError {
        let is_named = |&(known, _): &(&str, Function)| known == written.text;
        let advice = match Function::NAMES.into_iter().find(is_named) {
            Some((_, Function::Vertices)) => "it needs a line `input edge: graph` above it".into(),
            Some((name, _)) if self.has_grid => format!(
                "rules with `input` lines read only what those declare, as in `input {name}(cells): …`"
            ),
            Some(_) => "only a puzzle's rules, which have a `grid:` line, know it".into(),
            None => Self::suggestion(written.text, self.number_names()).unwrap_or(advice.into()),
        };
        let message = format!("{} is not defined: {advice}", excerpt(written.text));
        self.error(written.span, message)
    }

    fn name_in_scope(&mut self, name: Symbol, at: Span) -> Option<TermKind> {
        let slot = self.slot_of(name)?;
        self.uses.push((at.start, slot));
        Some(TermKind::Name { name, slot })
    }

    /// The names that give a number, a word or a set here.
    pub(super) fn number_names(&self) -> impl Iterator<Item = &str> {
        let is_known = |(symbol, _): &(Symbol, &String)| {
            self.slot_of(*symbol).is_some()
                || self.words.contains(symbol)
                || self.sets.contains_key(symbol)
                || self.callees.contains_key(symbol)
        };
        let own = self.program.symbols.iter().enumerate().filter(is_known);
        let functions = Function::NAMES.iter().map(|&(name, _)| name);
        let functions = functions.filter(|name| self.function(name).is_some());
        let builtins: Vec<&str> = Builtin::names()
            .filter(|name| self.callee(name).is_some())
            .collect();
        own.map(|(_, name)| &**name)
            .chain(functions)
            .chain(builtins)
    }

    pub(super) fn function(&self, name: &str) -> Option<Function> {
        let (_, function) = Function::NAMES.iter().find(|(known, _)| *known == name)?;
        let is_known = match function {
            Function::Vertices => self.input.is_some(),
            Function::Clue | Function::Region | Function::Regions => {
                self.has_grid && self.program.schema.inputs.is_empty()
            }
            _ => self.has_grid || !function.needs_puzzle(),
        };
        let is_hidden = self
            .known(name)
            .is_some_and(|it| self.callees.contains_key(&it));
        (is_known && !is_hidden).then_some(*function)
    }

    fn call(&mut self, function: Function, at: Span) -> Parsed<TermKind> {
        let mut arguments = Vec::new();
        if function == Function::Clue
            && self.domain_level == Some(self.brackets)
            && !self.bracket_follows()
        {
            let message =
                "to range over the clues, declare them, as in `input clue(cells): numbers`";
            return Err(self.error(at, message));
        } else if function.takes_arguments() {
            arguments = self.place_arguments()?;
        }
        let (fits, wanted) = match function {
            Function::Sqrt => (arguments.len() == 1, "one number"),
            Function::Clue | Function::Region => {
                (arguments.len() <= 2, "a row and a column, or a cell")
            }
            _ => (true, ""),
        };
        if !fits {
            return Err(self.error(at, format!("`{}` takes {wanted}", function.name())));
        }
        let reads_regions = matches!(function, Function::Region | Function::Regions);
        self.program.uses_regions |= reads_regions;
        self.program.uses_clues |= function == Function::Clue;
        self.reads_puzzle |= reads_regions || function == Function::Clue;
        Ok(TermKind::Call(function, arguments))
    }

    /// An index. Where no number has a name, `likes(ann, bob)` can hide no slip of the pen.
    pub(super) fn term_or_word(&mut self) -> Parsed<Term> {
        let word = (self.slots() == 0).then(|| self.bare_word()).flatten();
        word.unwrap_or_else(|| self.term())
    }

    /// A member of a list that is just a name with no other meaning.
    pub(super) fn bare_word(&mut self) -> Option<Parsed<Term>> {
        let written = self.ahead;
        let is_word = written.token == Token::Name
            && self.slot(written.text).is_none()
            && self
                .function(written.text)
                .is_none_or(Function::takes_arguments)
            && (self.callees.is_empty() || !self.is_direction(written.text))
            && matches!(self.later().next()?.token, Token::Comma | Token::Close(_));
        is_word.then(|| {
            self.advance()?;
            Ok(Term {
                span: written.span,
                kind: TermKind::Word(self.symbol(written)),
            })
        })
    }

    /// `x_i` or `x_i_j` where those are indices: LaTeX needs no braces around one letter.
    pub(super) fn subscripted(&mut self, written: Lexeme<'a>) -> Option<(Symbol, Vec<Term>)> {
        if self.slots() == 0 || written.token != Token::Name || self.indices_follow() {
            return None;
        }
        let mut base = written.text;
        let mut indices = Vec::new();
        while let Some((rest, last)) = base.rsplit_once('_').filter(|(rest, _)| !rest.is_empty())
            && let Some(kind) = self
                .known(last)
                .and_then(|n| self.name_in_scope(n, written.span))
        {
            let span = written.span;
            indices.push(Term { span, kind });
            base = rest;
        }
        indices.reverse();
        (!indices.is_empty()).then(|| {
            let name = self.intern(base);
            self.mark(name, true, written.span);
            (name, indices)
        })
    }
}

/// The built-ins that every text knows, even one of plain formulas.
fn is_arithmetic(name: &str) -> bool {
    matches!(name, "abs" | "min" | "max")
}

fn negated(term: Term, negative: bool) -> Term {
    if !negative {
        return term;
    }
    Term {
        span: term.span,
        kind: TermKind::Negative(term.into()),
    }
}
