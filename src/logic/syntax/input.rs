//! `input edge: graph`, and what rules can then say of the graph.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{Domain, ExprKind, Input, Sizes, StatementKind, Term};

impl Parser<'_> {
    pub(super) fn input(&mut self) -> Parsed<StatementKind> {
        if self.has_grid && !self.later().nth(2).is_some_and(|it| it.is_word("graph")) {
            return self.header_input();
        }
        let keyword = self.advance()?;
        if self.input.is_some() || self.has_grid {
            let message = "rules take one input, and a puzzle's is its grid";
            return Err(self.error(keyword.span, message));
        }
        let name = self.advance().map(|written| self.symbol(written))?;
        self.advance()?;
        if !self.ahead.is_word("graph") {
            return Err(self.expected("`graph`"));
        }
        self.advance()?;
        let sizes = match self.ahead.text {
            "with" if !self.ahead.starts_line => Sizes::Given,
            "without" if !self.ahead.starts_line => Sizes::Absent,
            _ => Sizes::Unstated,
        };
        if sizes != Sizes::Unstated {
            self.advance()?;
            if !self.ahead.is_word("sizes") {
                return Err(self.expected("`sizes`"));
            }
            self.advance()?;
        }
        (self.input, self.program.has_rules) = (Some(name), true);
        Ok(StatementKind::Input(Input { name, sizes }))
    }

    /// The name of the test whether two vertices are joined.
    pub(super) fn edge_name(&self) -> Option<&str> {
        self.input.map(|name| &*self.program.symbols[name])
    }

    pub(super) fn edge(&mut self) -> Parsed<ExprKind> {
        let written = self.advance()?;
        let name = self.symbol(written);
        match self.bracketed(|parser| parser.list(Self::term))?.try_into() {
            Ok::<[Term; 2], _>(ends) => Ok(ExprKind::Edge((name, ends).into())),
            Err(_) => Err(self.error(written.span, "an edge has two vertices, as in `edge(u,v)`")),
        }
    }

    pub(super) fn neighbours(&mut self) -> Parsed<Option<Domain>> {
        let is_named = matches!(self.ahead.text, "neighbours" | "neighbors");
        if self.input.is_none() || self.ahead.token != Token::Name || !is_named {
            return Ok(None);
        }
        self.advance()?;
        Ok(Some(Domain::Neighbours(self.bracketed(Self::term)?.into())))
    }
}
