//! The declarations of `def`s, and of the layers and parts of a puzzle's answer.

use super::lexer::{Bracket, Lexeme, Token};
use super::parser::{Parsed, Parser};
use super::tree::{
    Callee, Comparison, Connective, Declared, Def, Domain, Joining, LayerDeclaration, On, Span,
    StatementKind, Symbol, Term, TermKind,
};
use crate::logic::schema::{Drawn, Edges, Layer, Style};
use crate::text::excerpt;

const EQUALS: Token = Token::Compare(Comparison::Equal);
const OR: Token = Token::Binary(Connective::Or);
const CURLY: Token = Token::Open(Bracket::Curly);

impl<'a> Parser<'a> {
    pub(super) fn declared(
        &mut self,
        read: fn(&mut Self) -> Parsed<Declared>,
    ) -> Parsed<StatementKind> {
        let start = self.ahead.span;
        self.program.has_rules = true;
        let declared = read(self)?;
        let written = self.source(start.to(self.behind)).to_owned();
        Ok(StatementKind::Declare((declared, written).into()))
    }

    /// The symbol of a name that is being defined.
    pub(super) fn new_name(&mut self, written: Lexeme<'a>) -> Parsed<Symbol> {
        let name = self.symbol(written);
        if self.slot_of(name).is_some()
            || self.sets.contains_key(&name)
            || self.callees.contains_key(&name)
        {
            let message = format!("{} is defined twice", excerpt(written.text));
            return Err(self.error(written.span, message));
        }
        Ok(name)
    }

    pub(super) fn take_new_name(&mut self) -> Parsed<Symbol> {
        let written = self.expect(Token::Name, "a name")?;
        if self.has_grid && ["rows", "cols", "given", "cells"].contains(&written.text) {
            let message = format!("{} is built in: choose another name", excerpt(written.text));
            return Err(self.error(written.span, message));
        }
        self.new_name(written)
    }

    /// Takes a word that stands on the same line.
    pub(super) fn take_word(&mut self, word: &str) -> Parsed<bool> {
        Ok(self.ahead.is_word(word) && !self.ahead.starts_line && self.advance().map(|_| true)?)
    }

    pub(super) fn def(&mut self) -> Parsed<Declared> {
        self.advance()?;
        let name = self.take_new_name()?;
        let (first_slot, mut parameters) = (self.slots(), Vec::new());
        if self.bracket_follows() {
            let parameter = |parser: &mut Self| parser.expect(Token::Name, "a parameter's name");
            for written in self.bracketed(|parser| parser.list(parameter))? {
                let parameter = self.symbol(written);
                if parameters.contains(&parameter) {
                    return Err(self.error(written.span, "this parameter is named twice"));
                }
                self.bind(parameter);
                parameters.push(parameter);
            }
        }
        self.expect(EQUALS, "`=`, as in `def lit(p) = …`")?;
        self.deepest = 0;
        let body = self.conditional()?;
        self.unbind(first_slot);
        self.callees
            .insert(name, Callee::Def(self.program.defs.len()));
        self.program.defs.push(Def {
            parameters,
            first_slot,
            body,
            reads_puzzle: self.reads_puzzle,
            depth: self.deepest,
        });
        Ok(Declared::Def)
    }

    pub(super) fn set_grid(&mut self, layer: Layer, at: Span) -> Parsed<()> {
        let schema = &mut self.program.schema;
        let message = match (schema.grid.replace(layer), &schema.edges) {
            (Some(_), _) => "a puzzle has one `grid:`; declare other atoms with `vars:`",
            (_, Some(_)) => "`grid:` must come before `edges:` and `parts:`",
            _ => return Ok(()),
        };
        Err(self.error(at, message))
    }

    fn set_edges(&mut self, layer: Layer, edges: Edges, at: Span) -> Parsed<()> {
        match self.program.schema.edges.replace((layer, edges)) {
            None => Ok(()),
            Some(_) => Err(self.error(
                at,
                "a puzzle has one `edges:`, or one `parts:` without `of`: declare other atoms with `vars:`",
            )),
        }
    }

    /// `grid: digit in 1..9 or none on white`, or `edges: line between cells`.
    pub(super) fn layer(&mut self) -> Parsed<Declared> {
        let keyword = self.advance()?;
        self.advance()?;
        self.noted.declared = true;
        let on = if keyword.text == "grid" {
            On::Cells
        } else {
            On::Edges
        };
        let name = self.take_new_name()?;
        let mut layer = Layer {
            name: self.program.symbols[name].clone(),
            ..Layer::default()
        };
        let (mut values, mut allows_none, mut none_if, mut open) = (None, false, None, None);
        if self.take_word("in")? {
            values = Some(self.layer_values(&mut layer.words)?);
            allows_none = self.take(OR)?;
            if allows_none && !self.take_word("none")? {
                return Err(self.expected("`none`"));
            } else if allows_none && self.take_word("if")? {
                none_if = Some(self.any()?);
            }
        }
        let edges = match on {
            On::Cells => None,
            On::Edges => Some(self.where_edges_lie()?),
        };
        if on == On::Cells && self.take_word("on")? {
            // The atoms do not depend on it.
            let reads_puzzle = self.reads_puzzle;
            open = Some(self.term()?);
            self.reads_puzzle = reads_puzzle;
        }
        layer.has_values = values.is_some();
        layer.has_none = layer.has_values && (allows_none || open.is_some());
        let words = if layer.has_values {
            layer.words.len()
        } else {
            1
        };
        let styles = match on {
            On::Cells => Style::of_grid(layer.has_values),
            On::Edges => &[],
        };
        layer.drawn = self.drawn(words, styles)?;
        self.end_of_line(match on {
            On::Cells => "`in`, `on`, `drawn` or a new line, as in `grid: digit in 1..9`",
            On::Edges => "`drawn` or a new line",
        })?;
        match edges {
            None => self.set_grid(layer, keyword.span)?,
            Some(edges) => self.set_edges(layer, edges, keyword.span)?,
        }
        self.callees.insert(name, Callee::Layer(on));
        Ok(Declared::Layer(LayerDeclaration {
            on,
            name,
            values,
            allows_none,
            none_if,
            open,
        }))
    }

    pub(super) fn end_of_line(&self, wanted: &str) -> Parsed<()> {
        match self.breaks_before(&self.ahead) {
            true => Ok(()),
            false => Err(self.expected(wanted)),
        }
    }

    fn where_edges_lie(&mut self) -> Parsed<Edges> {
        let edges = match self.take_word("between")? {
            true => Some(Edges::Between),
            false => self.take_word("around")?.then_some(Edges::Around),
        };
        match edges {
            Some(edges) if self.take_word("cells")? => Ok(edges),
            _ => Err(self.expected(
                "`between cells` for lines through their centres, or `around cells` for lines along their sides",
            )),
        }
    }

    /// A range of numbers, or words, which are numbered from 1.
    fn layer_values(&mut self, words: &mut Vec<String>) -> Parsed<[Term; 2]> {
        let start = self.ahead.span;
        if self.ahead.token != CURLY {
            return match self.domain()? {
                Domain::Range(ends) => Ok((*ends).clone()),
                _ => Err(self.error(start, "expected a range such as `1..9`, or words in braces")),
            };
        }
        for written in self.word_set()? {
            if written.token == Token::Number {
                let message = "values are a range of numbers, as in `1..9`, or words";
                return Err(self.error(written.span, message));
            }
            words.push(self.word(written));
        }
        let span = start.to(self.behind);
        Ok([1, words.len() as i64].map(|end| Term {
            span,
            kind: TermKind::Int(end),
        }))
    }

    /// `{w, b, "+", 3}`, with none twice.
    pub(super) fn word_set(&mut self) -> Parsed<Vec<Lexeme<'a>>> {
        let member = |parser: &mut Self| match parser.ahead.token {
            Token::Name | Token::Quoted | Token::Number => parser.advance(),
            _ => Err(parser.expected("a word, in quotes unless it is a name")),
        };
        let members = self.bracketed(|parser| parser.list(member))?;
        let mut seen = rustc_hash::FxHashSet::default();
        match members.iter().find(|it| !seen.insert(it.text)) {
            Some(again) => Err(self.error(again.span, "this stands in the set twice")),
            None => Ok(members),
        }
    }

    /// Makes a word of a name or a quotation, so that it needs no quotes from here on.
    pub(super) fn word(&mut self, written: Lexeme<'a>) -> String {
        let symbol = self.symbol(written);
        self.words.insert(symbol);
        self.program.symbols[symbol].clone()
    }

    /// `drawn corner`, or `drawn {"○", "●"}` with a sign for each of so many words.
    pub(super) fn drawn(&mut self, words: usize, styles: &[Style]) -> Parsed<Drawn> {
        let mut drawn = Drawn::default();
        if !self.take_word("drawn")? {
            return Ok(drawn);
        }
        loop {
            let written = self.ahead;
            let names = Style::NAMES.iter().filter(|it| styles.contains(&it.1));
            let style = names.clone().find(|it| written.is_word(it.0));
            let signs = match (written.token, style) {
                (_, Some(&(_, style))) => {
                    drawn.styles.push(style);
                    self.advance().map(|_| None)?
                }
                (CURLY, _) => {
                    let sign = |parser: &mut Self| parser.expect(Token::Quoted, "a sign in quotes");
                    Some(self.bracketed(|parser| parser.list(sign))?)
                }
                (Token::Quoted, _) => Some(vec![self.advance()?]),
                _ => {
                    let signs = (words > 0).then(|| "with signs in quotes".to_owned());
                    let ways = Vec::from_iter(names.map(|it| format!("`{}`", it.0)).chain(signs));
                    return Err(match &ways[..] {
                        [] => self.error(
                            written.span,
                            "this is drawn in one way only: leave out `drawn`",
                        ),
                        _ => self.expected(&format!("a way to draw this ({})", ways.join(", "))),
                    });
                }
            };
            if let Some(signs) = signs {
                if signs.len() != words || !drawn.signs.is_empty() {
                    let message = format!(
                        "expected one sign for each word that is declared, which is {words} in all"
                    );
                    return Err(self.error(written.span, message));
                }
                drawn.signs = signs
                    .iter()
                    .map(|it| it.text.replace("\"\"", "\""))
                    .collect();
            }
            if self.breaks_before(&self.ahead) {
                return Ok(drawn);
            }
        }
    }

    /// `parts: room`, `parts: island of !wall` or `parts: block of equal number`.
    pub(super) fn parts(&mut self) -> Parsed<Declared> {
        let keyword = self.advance()?;
        self.advance()?;
        self.noted.declared = true;
        let name = self.take_new_name()?;
        let joining = if self.take_word("of")? {
            let is_equal = self.take_word("equal")?;
            let list = self.over_places()?.map_or_else(|| self.term(), Ok)?;
            if is_equal {
                Joining::Equal(list)
            } else {
                Joining::Holding(list)
            }
        } else {
            let layer = Layer {
                name: self.program.symbols[name].clone(),
                drawn: self.drawn(0, &[])?,
                ..Layer::default()
            };
            self.set_edges(layer, Edges::Borders, keyword.span)?;
            Joining::Free
        };
        self.end_of_line("`of` or a new line, as in `parts: island of !wall`")?;
        let earlier = self
            .callees
            .values()
            .filter(|it| matches!(it, Callee::Parts(_)));
        self.callees.insert(name, Callee::Parts(earlier.count()));
        Ok(Declared::Parts(name, joining))
    }
}
