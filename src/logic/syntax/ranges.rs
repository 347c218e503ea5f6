//! What ranges over indices: `forall`, `exists`, and the lists of a count.

use std::sync::Arc;

use super::formulas::word_connective;
use super::lexer::{Bracket, Lexeme, Token};
use super::parser::{Parsed, Parser};
use super::tree::{Bound, Connective, Count, Domain, Expr, ExprKind, Index, Item, Term, TermKind};

pub(super) fn is_in(lexeme: &Lexeme) -> bool {
    lexeme.token == Token::In || lexeme.is_word("in")
}

/// Whether these tokens start like `r, c in`.
fn starts_indices<'a>(mut tokens: impl Iterator<Item = Lexeme<'a>>) -> bool {
    while tokens.next().is_some_and(|name| name.token == Token::Name) {
        match tokens.next() {
            Some(next) if next.token == Token::Comma => {}
            next => return next.is_some_and(|next| is_in(&next)),
        }
    }
    false
}

impl<'a> Parser<'a> {
    pub(super) fn quantifier_follows(&self) -> bool {
        let is_word = self.ahead.is_word("forall") || self.ahead.is_word("exists");
        let index_follows = |next: Lexeme| {
            next.token == Token::Name
                && !self.breaks_before(&next)
                && (word_connective(&next).is_none() || starts_indices(self.later()))
        };
        matches!(self.ahead.token, Token::Forall | Token::Exists)
            || is_word && self.later().next().is_some_and(index_follows)
    }

    pub(super) fn quantified(&mut self) -> Parsed<Expr> {
        let (slots, depth) = (self.slots(), self.depth);
        let keyword = self.advance()?;
        let indices = self.indices()?;
        self.expect(Token::Colon, "`,`, `if` or `:` after the range")?;
        let formula = self.formula()?;
        self.unbind(slots);
        self.depth = depth;
        let item = Box::new(Item { indices, formula });
        let kind = if keyword.token == Token::Forall || keyword.is_word("forall") {
            ExprKind::Forall(item)
        } else {
            ExprKind::Exists(item)
        };
        Ok(Expr::new(keyword.span, kind))
    }

    /// `r in 1..n, c, d in 1..n if TEST`. It leaves the names bound, and each counts as a level.
    fn indices(&mut self) -> Parsed<Vec<Index>> {
        self.program.has_rules = true;
        let first_slot = self.slots();
        let mut indices = Vec::new();
        loop {
            let names = self.list(|parser| {
                parser.descend()?;
                parser.expect(Token::Name, "the name of an index")
            })?;
            if !is_in(&self.ahead) {
                return Err(self.expected("`in` and a range, as in `forall i in 1..n: p(i)`"));
            }
            self.advance()?;
            let domain = self.domain()?;
            for written in names {
                let name = self.symbol(written);
                if self.slot_of(name) >= Some(first_slot) {
                    return Err(self.error(written.span, "this index is named twice"));
                }
                self.bind(name);
                indices.push(Index {
                    name,
                    domain: domain.clone(),
                    tests: Vec::new(),
                    prefix: None,
                });
            }
            if self.ahead.is_word("while") {
                self.advance()?;
                let prefix = self.test()?;
                indices.last_mut().expect("it has a name").prefix = Some(prefix);
            }
            if self.ahead.is_word("if") {
                self.tests(&mut indices, first_slot)?;
            }
            let may_go_on = self.ahead.token == Token::Comma || self.ahead.is_word("for");
            if !(may_go_on && starts_indices(self.later())) {
                return Ok(indices);
            }
            self.advance()?;
        }
    }

    /// Hands each conjunct of the `if` to the last index that it or an earlier conjunct uses, so
    /// that it prunes early and the order of evaluation stays.
    fn tests(&mut self, indices: &mut [Index], first_slot: usize) -> Parsed<()> {
        self.advance()?;
        let first_use = self.uses.len();
        let test = self.test()?;
        let conjuncts = match test.kind {
            ExprKind::Chain(Connective::And, conjuncts) if test.nots == 0 => conjuncts.into_vec(),
            _ => vec![test],
        };
        let is_tested = |index: &Index| !index.tests.is_empty() || index.prefix.is_some();
        let mut level = indices.iter().rposition(is_tested);
        let mut uses = self.uses[first_use..].to_vec();
        uses.sort_unstable();
        let mut uses = uses.into_iter().peekable();
        for conjunct in conjuncts {
            while let Some((_, slot)) = uses.next_if(|&(at, _)| at < conjunct.span.end) {
                level = level.max(
                    slot.checked_sub(first_slot)
                        .filter(|&own| own < indices.len()),
                );
            }
            indices[level.unwrap_or(0)].tests.push(conjunct);
        }
        Ok(())
    }

    fn test(&mut self) -> Parsed<Expr> {
        let was_in_test = std::mem::replace(&mut self.in_test, true);
        let test = self.formula();
        self.in_test = was_in_test;
        test
    }

    pub(super) fn domain(&mut self) -> Parsed<Domain> {
        if let Some(neighbours) = self.neighbours()? {
            return Ok(neighbours);
        }
        if let Some(set) = self.set_domain()? {
            return Ok(set);
        }
        let outer = self.domain_level.replace(self.brackets);
        let first = self.term();
        self.domain_level = outer;
        let first = first?;
        match first.kind {
            _ if self.ahead.token == Token::Dots => self.range_from(first),
            TermKind::Int(_) | TermKind::Call(..) => self.range_from(first),
            _ if self.has_grid || !self.callees.is_empty() => Ok(Domain::Of(first.into())),
            _ => self.range_from(first),
        }
    }

    /// In `vars:` a single value is a domain too.
    pub(super) fn declared_domain(&mut self) -> Parsed<Domain> {
        if let Some(set) = self.set_domain()? {
            return Ok(set);
        }
        if self.has_grid && !self.callees.is_empty() && self.callee(self.ahead.text).is_some() {
            return self.domain();
        }
        let first = self.term_or_word()?;
        match first.kind {
            _ if self.ahead.token != Token::Dots => Ok(Domain::Set(None, [first].into())),
            _ => self.range_from(first),
        }
    }

    pub(super) fn range_from(&mut self, first: Term) -> Parsed<Domain> {
        self.expect(Token::Dots, "`..` and the end of the range")?;
        Ok(Domain::Range([first, self.term()?].into()))
    }

    fn set_domain(&mut self) -> Parsed<Option<Domain>> {
        if self.ahead.token == Token::Open(Bracket::Curly) {
            let is_range = self
                .inside(self.ahead)
                .any(|inner| inner.token == Token::Dots);
            return Ok(Some(if is_range {
                self.bracketed(Self::domain)?
            } else {
                Domain::Set(None, self.members()?)
            }));
        }
        let name = self
            .known(self.ahead.text)
            .filter(|_| self.ahead.token == Token::Name);
        let Some(members) = name.and_then(|name| self.sets.get(&name)).cloned() else {
            return Ok(None);
        };
        self.advance()?;
        Ok(Some(Domain::Set(name, members)))
    }

    /// `{red, green, 3}`. A name that means nothing else becomes a word from here on.
    pub(super) fn members(&mut self) -> Parsed<Arc<[Term]>> {
        let member = |parser: &mut Self| {
            let term = parser.bare_word().unwrap_or_else(|| parser.term())?;
            if let TermKind::Word(word) = term.kind {
                parser.words.insert(word);
            }
            Ok(term)
        };
        Ok(self.bracketed(|parser| parser.list(member))?.into())
    }

    pub(super) fn count_follows(&self) -> Option<Bound> {
        let words = [
            ("exactly", Bound::Exactly),
            ("atmost", Bound::AtMost),
            ("atleast", Bound::AtLeast),
        ];
        let (_, bound) = words.iter().find(|(word, _)| self.ahead.is_word(word))?;
        let next = self
            .later()
            .next()
            .filter(|next| !self.breaks_before(next))?;
        let is_count = match next.token {
            Token::Name => word_connective(&next).is_none() || self.slot(next.text).is_some(),
            token => matches!(token, Token::Number | Token::Open(Bracket::Round)),
        };
        is_count.then_some(*bound)
    }

    pub(super) fn count(&mut self) -> Parsed<Expr> {
        let bound = self.count_follows().expect("a count follows");
        let keyword = self.advance()?;
        let number = self.simple_term()?;
        if !matches!(self.ahead.token, Token::Open(_)) {
            return Err(self.expected("a list in brackets, as in `exactly 1 (a, b, c)`"));
        }
        let items = self.bracketed(|parser| match parser.ahead.token {
            Token::Close(_) => Ok(Vec::new()),
            _ => parser.list(Self::item),
        })?;
        let count = Count {
            bound,
            number,
            items,
        };
        Ok(Expr::new(keyword.span, ExprKind::Count(count.into())))
    }

    pub(super) fn item(&mut self) -> Parsed<Item> {
        let (indices, formula) = self.ranging(Self::formula)?;
        Ok(Item { indices, formula })
    }

    /// `X`, or `X for r in 1..n`. The indices are read first, since `X` uses them.
    pub(super) fn ranging<T>(
        &mut self,
        read: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<(Vec<Index>, T)> {
        let Some(keyword) = self.for_of_item() else {
            return Ok((Vec::new(), read(self)?));
        };
        let (start, slots, depth) = (self.ahead, self.slots(), self.depth);
        self.ahead = keyword;
        self.advance()?;
        let indices = self.indices()?;
        let end = (self.behind, self.ahead);
        self.ahead = start;
        let body = read(self)?;
        if self.ahead.span != keyword.span {
            return Err(self.expected("an operator or `for`"));
        }
        (self.behind, self.ahead) = end;
        self.unbind(slots);
        self.depth = depth;
        Ok((indices, body))
    }

    pub(super) fn for_of_item(&self) -> Option<Lexeme<'a>> {
        // The commas between `exists` and its `:` do not end the item.
        let mut quantifiers = 0usize;
        for lexeme in self.level_from(self.ahead) {
            let names_follow = || starts_indices(self.after(lexeme));
            match lexeme.token {
                Token::Forall | Token::Exists => quantifiers += 1,
                Token::Colon => quantifiers = quantifiers.saturating_sub(1),
                Token::Comma if quantifiers == 0 => break,
                _ if lexeme.is_word("for") && names_follow() => return Some(lexeme),
                _ if lexeme.is_word("forall") || lexeme.is_word("exists") => {
                    quantifiers += usize::from(names_follow());
                }
                _ => {}
            }
        }
        None
    }
}
