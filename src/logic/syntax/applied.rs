//! Names that are applied to arguments: built-ins, `def`s, inputs, layers and parts.
//!
//! An argument may be a term or a formula, and what follows at its own level of brackets tells
//! which. A built-in's name stays free for atoms: it is the built-in only where no atom could stand,
//! before a list with `for`, or in a text that declares all its atoms.

use super::builtins::{Builtin, DIRECTIONS};
use super::formulas::word_connective;
use super::lexer::{Bracket, Lexeme, MINUS, Token};
use super::parser::{Parsed, Parser};
use super::ranges::is_in;
use super::tree::{Callee, Domain, Expr, ExprKind, Index, On, Span, Symbol, Term, TermKind};
use crate::logic::lattice::Side;
use crate::logic::schema::Places;
use crate::text::{counted, excerpt};

const OPEN: Token = Token::Open(Bracket::Round);

fn is_comparison(lexeme: &Lexeme) -> bool {
    matches!(lexeme.token, Token::Compare(_)) || is_in(lexeme)
}

impl<'a> Parser<'a> {
    pub(super) fn callee(&self, name: &str) -> Option<Callee> {
        let own = self.known(name).and_then(|it| self.callees.get(&it));
        own.copied().or_else(|| {
            let builtin = Builtin::named(name)?;
            let is_known = self.has_grid || !builtin.needs_puzzle();
            (is_known && !self.role_of(name).is_declared_family).then_some(Callee::Builtin(builtin))
        })
    }

    pub(super) fn direction(&self, name: &str) -> Option<Side> {
        let at = DIRECTIONS.iter().position(|names| names[0] == name)?;
        self.has_grid.then_some(Side::ALL[at])
    }

    /// Whether a name is a direction, and no word of the text's own.
    pub(super) fn is_direction(&self, name: &str) -> bool {
        self.direction(name).is_some()
            && !self.known(name).is_some_and(|it| self.words.contains(&it))
    }

    pub(super) fn bracket_follows(&self) -> bool {
        self.ahead.token == OPEN && !self.ahead.starts_line
    }

    /// The tokens of the term that starts ahead, at its own level, and the one that ends it.
    fn term_and_end(&self) -> impl Iterator<Item = Lexeme<'a>> + use<'a> {
        let (is_outermost, mut wants_operand, mut has_ended) = (self.brackets == 0, true, false);
        self.level_from(self.ahead).map_while(move |lexeme| {
            let goes_on = match lexeme.token {
                _ if has_ended => return None,
                Token::Binary(_) | Token::Compare(_) => false,
                Token::Arithmetic(_) if lexeme.token != MINUS => true,
                _ if lexeme.starts_line && is_outermost && !wants_operand => return None,
                MINUS | Token::Open(_) => true,
                Token::Name | Token::Number | Token::Quoted => wants_operand,
                _ => false,
            };
            (has_ended, wants_operand) = (!goes_on, matches!(lexeme.token, Token::Arithmetic(_)));
            Some(lexeme)
        })
    }

    /// The built-in or declared name ahead, unless it may be an atom's.
    fn callee_ahead(&self) -> Option<Callee> {
        if self.ahead.token != Token::Name {
            return None;
        }
        let name = self.ahead.text;
        let open = self
            .later()
            .next()
            .filter(|it| it.token == OPEN && !it.starts_line);
        // `Connected (…)` may have a capital.
        let is_connected = self.ahead.is_word("connected");
        let has_for = || open.is_some_and(|it| self.inside(it).skip(1).any(|it| it.is_word("for")));
        match self.callee(name) {
            _ if open.is_none() && self.slot(name).is_some() => None,
            Some(Callee::Builtin(_)) if self.has_grid && !self.callees.is_empty() => {
                self.callee(name)
            }
            Some(Callee::Builtin(_)) => self.callee(name).filter(|_| has_for()),
            None if is_connected && has_for() => Some(Callee::Builtin(Builtin::Connected)),
            callee => callee,
        }
    }

    /// Whether the operand ahead compares terms that are more than arithmetic.
    pub(super) fn comparison_follows(&self) -> bool {
        let is_rich = match self.callees.is_empty() {
            true if self.is_plain() => self.callee_ahead().is_some(),
            true => {
                let mut tokens = std::iter::once(self.ahead).chain(self.later());
                let first = tokens.find(|it| it.token != OPEN && it.token != MINUS);
                first.is_some_and(|it| {
                    self.callee(it.text)
                        .or(self.slot(it.text).map(Callee::Def))
                        .is_some()
                })
            }
            false => true,
        };
        is_rich
            && !self.quantifier_follows()
            && self
                .term_and_end()
                .skip(1)
                .last()
                .is_some_and(|end| is_comparison(&end))
    }

    /// Whether the operand ahead is a name that is applied, and no atom.
    pub(super) fn truth_follows(&self) -> bool {
        self.callee_ahead().is_some()
    }

    /// Such a name with its arguments, as a formula.
    pub(super) fn holds(&mut self) -> Parsed<Expr> {
        let callee = self.callee_ahead().expect("it follows");
        let written = self.advance()?;
        let name = self.symbol(written);
        let kind = self.apply(name, callee, written.span)?;
        let term = Term {
            span: written.span.to(self.behind),
            kind,
        };
        if !self.may_give_truth(&term) {
            let message = format!(
                "{} gives no truth value: compare it, as in `{}(…) == 1`",
                excerpt(written.text),
                written.text
            );
            return Err(self.error(written.span, message));
        }
        Ok(Expr::new(term.span, ExprKind::Holds(term.into())))
    }

    fn may_give_truth(&self, term: &Term) -> bool {
        let schema = &self.program.schema;
        match term.kind {
            TermKind::Apply(
                _,
                Callee::Builtin(Builtin::First | Builtin::Last | Builtin::Item | Builtin::If),
                _,
            ) => true,
            TermKind::Apply(_, Callee::Builtin(builtin), _) => builtin.gives_truth(),
            TermKind::Apply(_, Callee::Def(def), _) => {
                self.may_give_truth(&self.program.defs[def].body)
            }
            TermKind::Apply(_, Callee::Layer(On::Cells), _) => {
                schema.grid.iter().all(|it| !it.has_values)
            }
            TermKind::Apply(_, Callee::Layer(On::Edges), _) => {
                schema.edges.iter().all(|it| !it.0.has_values)
            }
            TermKind::Truth(_) | TermKind::Name { .. } => true,
            _ => false,
        }
    }

    /// `x in LIST`, after its left side.
    pub(super) fn membership(&mut self, member: Term) -> Parsed<Expr> {
        self.advance()?;
        let start = self.ahead.span;
        let list = Term {
            kind: TermKind::Members(self.domain()?),
            span: start.to(self.behind),
        };
        let (span, name) = (member.span.to(list.span), self.intern("in"));
        let kind = TermKind::Apply(name, Callee::Builtin(Builtin::In), vec![member, list]);
        Ok(Expr::new(span, ExprKind::Holds(Term { span, kind }.into())))
    }

    /// A term or a formula.
    pub(super) fn any(&mut self) -> Parsed<Term> {
        let first = self.ahead;
        let has_bracket = || {
            self.later()
                .next()
                .is_some_and(|it| it.adjacent && matches!(it.token, Token::Open(_)))
        };
        let is_atom = first.token == Token::Name
            && self.callee(first.text).is_none()
            && self.function(first.text).is_none()
            && (has_bracket()
                || self.role_of(first.text).is_atom && self.slot(first.text).is_none()
                || first.text == "given");
        let continues = |end: Lexeme| {
            is_comparison(&end)
                || word_connective(&end).is_some()
                || matches!(end.token, Token::Binary(_) | Token::Unranked(..))
        };
        let is_formula = is_atom
            || matches!(first.token, Token::Not | Token::Constant(_))
            || self.quantifier_follows()
            || self.count_follows().is_some()
            || self.ends_term(continues);
        if !is_formula {
            return self.term();
        }
        let formula = self.formula()?;
        Ok(Term {
            span: first.span.to(self.behind),
            kind: TermKind::Truth(formula.into()),
        })
    }

    /// Whether the token after the term ahead passes a test.
    fn ends_term(&self, test: impl Fn(Lexeme) -> bool) -> bool {
        let (mut before, mut last) = (None, None);
        for lexeme in self.term_and_end() {
            before = last.replace(lexeme);
        }
        // After an operator, `v` is a name.
        before.is_some_and(|it| !matches!(it.token, Token::Arithmetic(_))) && last.is_some_and(test)
    }

    /// What stands in brackets: a term, a formula, or a list of either with `for`.
    pub(super) fn grouped(&mut self) -> Parsed<Term> {
        let start = self.ahead.span;
        let (indices, member) = self.ranging(Self::conditional)?;
        Ok(listed(start.to(self.behind), indices, member))
    }

    /// A term, a formula or a range, or `A if F else B`.
    pub(super) fn conditional(&mut self) -> Parsed<Term> {
        let then = self.any()?;
        if self.ahead.token == Token::Dots {
            let (start, kind) = (then.span, TermKind::Members(self.range_from(then)?));
            let span = start.to(self.behind);
            return Ok(Term { span, kind });
        }
        if !self.ahead.is_word("if") || self.breaks_before(&self.ahead) {
            return Ok(then);
        }
        self.descend()?;
        self.advance()?;
        let condition = self.any()?;
        if !self.ahead.is_word("else") {
            return Err(
                self.expected("`else`; to choose members of a list, put `if` after its `for`")
            );
        }
        self.advance()?;
        let (otherwise, name) = (self.conditional()?, self.intern("if"));
        self.depth -= 1;
        Ok(Term {
            span: then.span.to(self.behind),
            kind: TermKind::Apply(
                name,
                Callee::Builtin(Builtin::If),
                vec![then, condition, otherwise],
            ),
        })
    }

    /// A formula or a term in which the bare name of a layer stands, as a list over all its places.
    /// `None` if no such name stands there.
    pub(super) fn over_places(&mut self) -> Parsed<Option<Term>> {
        let (start, is_outermost) = (self.ahead.span, self.brackets == 0);
        let ends = |it: &Lexeme| {
            it.token == Token::Comma || is_outermost && it.starts_line && it.span != start
        };
        let bare = |it: Lexeme<'a>| match self.callee(it.text) {
            Some(Callee::Layer(on)) if it.token == Token::Name && self.slot(it.text).is_none() => {
                let next = self.after(it).next();
                (!next.is_some_and(|it| it.token == OPEN && !it.starts_line)).then_some(on)
            }
            _ => None,
        };
        let Some(on) = (self.level_from(self.ahead).take_while(|it| !ends(it))).find_map(bare)
        else {
            return Ok(None);
        };
        if !is_outermost && self.for_of_item().is_some() {
            return Ok(None);
        }
        let (name, all, builtin) = match on {
            On::Cells => ("cell'", "cells", Builtin::Cells),
            On::Edges => ("edge'", "edges", Builtin::Edges),
        };
        let (name, all, slot) = (self.intern(name), self.intern(all), self.slots());
        self.bind(name);
        let outer = self.implicit.replace((on, slot));
        let member = self.any()?;
        self.implicit = outer;
        self.unbind(slot);
        let places = Term {
            span: start,
            kind: TermKind::Apply(all, Callee::Builtin(builtin), Vec::new()),
        };
        let index = Index {
            name,
            domain: Domain::Of(places.into()),
            tests: Vec::new(),
            prefix: None,
        };
        Ok(Some(listed(start.to(self.behind), vec![index], member)))
    }

    fn implicit_place(&mut self, on: On) -> Option<Term> {
        let (_, slot) = self.implicit.filter(|it| it.0 == on)?;
        let name = self.intern(["cell'", "edge'"][on as usize]);
        self.uses.push((self.behind.start, slot));
        let (span, kind) = (self.behind, TermKind::Name { name, slot });
        Some(Term { span, kind })
    }

    /// The arguments of `given`, `clue` and the like.
    pub(super) fn place_arguments(&mut self) -> Parsed<Vec<Term>> {
        match self.bracket_follows() {
            false if self.implicit.is_some_and(|it| it.0 == On::Cells) => {
                Ok(Vec::from_iter(self.implicit_place(On::Cells)))
            }
            _ => self.bracketed(|parser| parser.list(Self::term)),
        }
    }

    /// The arguments of the name that was just taken.
    pub(super) fn apply(&mut self, name: Symbol, callee: Callee, at: Span) -> Parsed<TermKind> {
        self.program.has_rules = true;
        let mut arguments = Vec::new();
        if self.bracket_follows() {
            let aggregates = matches!(callee, Callee::Builtin(it) if it.aggregates());
            let argument = |parser: &mut Self| match aggregates {
                true => parser.over_places()?.map_or_else(|| parser.grouped(), Ok),
                false => parser.grouped(),
            };
            arguments = self.bracketed(|parser| parser.list(argument))?;
        } else if let Callee::Layer(on) = callee {
            arguments.extend(self.implicit_place(on));
        }
        let (written, count) = (self.source(at), arguments.len());
        let misuse = match callee {
            Callee::Builtin(Builtin::Boxes) if count == 1 => {
                Some("write `boxes`, or `boxes(2, 3)`".into())
            }
            Callee::Builtin(builtin) => builtin
                .misuse(count)
                .map(|it| format!("write it as in `{it}`")),
            Callee::Def(def) => {
                let def = &self.program.defs[def];
                let (wanted, depth) = (def.parameters.len(), def.depth);
                self.reads_puzzle |= def.reads_puzzle;
                self.reach(self.depth + depth + 1)?;
                (count != wanted)
                    .then(|| format!("it takes {}", counted(wanted, "argument", "arguments")))
            }
            Callee::Source(source) => {
                self.reads_puzzle = true;
                let input = &self.program.schema.inputs[self.program.sources[source].input];
                let most = if matches!(input.places, Places::Rows | Places::Columns) {
                    1
                } else {
                    2
                };
                (count > most).then(|| format!("give it a place, as in `{written}(p)`"))
            }
            Callee::Layer(On::Cells) if !(1..=2).contains(&count) => Some(format!(
                "give it a cell, as in `{written}(p)` or `{written}(r, c)`, and compare a value with `==`"
            )),
            Callee::Layer(On::Edges) if !(1..=2).contains(&count) => Some(format!(
                "give it an edge, as in `{written}(e)` or `{written}(p, up)`"
            )),
            Callee::Parts(_) if count > 2 => Some(format!("give it a cell, as in `{written}(p)`")),
            // What rules ask of parts is expanded together, since it says more than apart.
            Callee::Parts(_) => {
                self.reads_puzzle = true;
                None
            }
            Callee::Layer(_) => None,
        };
        match misuse {
            None => Ok(TermKind::Apply(name, callee, arguments)),
            Some(advice) => Err(self.error(
                at,
                format!(
                    "{} has {} here: {advice}",
                    excerpt(written),
                    counted(count, "argument", "arguments")
                ),
            )),
        }
    }
}

fn listed(span: Span, indices: Vec<Index>, member: Term) -> Term {
    match indices.is_empty() {
        true => member,
        false => Term {
            span,
            kind: TermKind::List(indices, member.into()),
        },
    }
}
