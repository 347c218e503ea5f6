//! A text is statements, one on each line: formulas, rules, definitions and declarations.

use super::layout::content;
use super::lexer::{Bracket, Token};
use super::parser::{Context, Parsed, Parser};
use super::tree::{
    Comparison, Connective, Declaration, Definition, Domain, Expr, ExprKind, Program, Statement,
    StatementKind,
};
use crate::ParseError;
use crate::logic::schema::Layer;

/// Reads a formula or rules.
pub(crate) fn parse(text: &str) -> Result<Program, ParseError> {
    let program = parse_in(text, Context::default())?;
    match program.turnstile {
        Some(_) => Err(program.misplaced_sequent()),
        None => Ok(program),
    }
}

/// Reads a formula, rules or a sequent.
pub(crate) fn parse_in(text: &str, context: Context) -> Result<Program, ParseError> {
    let mut content = content(text)?;
    let mut parser = Parser::new(&content, context)?;
    parser.statements()?;
    if let Some(bar) = parser
        .possible_turnstile()
        .filter(|_| context.expects_sequent)
    {
        drop(parser);
        content.to_mut().replace_range(bar.range(), "|=");
        parser = Parser::new(&content, context)?;
        parser.statements()?;
    }
    parser.finish()?;
    parser.program.has_named_atoms = !parser.first_uses.is_empty();
    parser.program.text = text.to_owned();
    Ok(parser.program)
}

/// The atoms of a text, as far as it can be read: those that it declares or quotes, and the others.
pub(crate) fn atoms_in(text: &str) -> [Vec<String>; 2] {
    let mut names = [Vec::new(), Vec::new()];
    if let Ok(content) = content(text)
        && let Ok(mut parser) = Parser::new(&content, Context::default())
    {
        // Whoever reads the text itself reports what is wrong with it.
        drop(parser.statements());
        for (name, role) in parser.program.symbols.into_iter().zip(parser.roles) {
            if role.is_atom {
                names[usize::from(!role.is_declared_atom && !role.is_quoted)].push(name);
            }
        }
    }
    names
}

impl Parser<'_> {
    pub(super) fn statements(&mut self) -> Parsed<()> {
        self.noted.has_latex = self.text.contains('\\');
        self.noted.has_latex_not =
            self.noted.has_latex && [r"\neg", r"\lnot"].iter().any(|it| self.text.contains(it));
        // Whatever follows a definition that reads the puzzle may use it.
        let mut defined_by_puzzle = false;
        loop {
            self.number_label()?;
            let is_conclusion = self.turnstile()?;
            let start = self.ahead.span;
            self.uses.clear();
            self.reads_puzzle = defined_by_puzzle;
            let is_for_generating = !is_conclusion && self.follows_as_rule("generate");
            let is_lemma = !is_conclusion && self.follows_as_rule("lemma");
            let kind = match is_conclusion {
                true => StatementKind::Require(None, self.conclusion()?),
                false if is_for_generating || is_lemma => self.rule()?,
                false => self.statement()?,
            };
            if matches!(kind, StatementKind::Define(_) | StatementKind::Set(..)) {
                defined_by_puzzle = self.reads_puzzle;
            }
            self.program.statements.push(Statement {
                span: start.to(self.behind),
                reads_puzzle: self.reads_puzzle || is_for_generating,
                is_for_generating,
                is_lemma,
                kind,
                blanks: std::mem::take(&mut self.blanks).into(),
            });
            self.pass_comments()?;
            if self.ahead.token == Token::End {
                return Ok(());
            } else if !self.ahead.starts_line && !self.turnstile_follows() {
                return Err(self.expected("an operator such as `&` or `|`, or a new line"));
            }
        }
    }

    /// Whether a keyword comes with a sentence, as in `generate "…"`, in a puzzle's rules.
    fn follows_as_rule(&self, keyword: &str) -> bool {
        self.has_grid
            && (self.ahead.token, self.ahead.text) == (Token::Name, keyword)
            && (self.later().next()).is_some_and(|it| it.token == Token::Quoted && !it.starts_line)
    }

    fn statement(&mut self) -> Parsed<StatementKind> {
        let keywords = [
            "vars", "grid", "edges", "parts", "param", "let", "def", "rule", "input",
        ];
        if self.ahead.token != Token::Name || !keywords.contains(&self.ahead.text) {
            return Ok(StatementKind::Require(None, self.premises()?));
        }
        let mut later = self.later().take_while(|next| !next.starts_line);
        let mut next = || later.next().map(|lexeme| lexeme.token);
        const EQUALS: Token = Token::Compare(Comparison::Equal);
        const OPEN: Token = Token::Open(Bracket::Round);
        match (self.ahead.text, next(), next(), next()) {
            ("vars", Some(Token::Colon), ..) => self.declarations().map(StatementKind::Vars),
            ("input", Some(Token::Name), Some(Token::Colon), _) => self.input(),
            ("input", Some(Token::Name), ..) if self.has_grid => self.declared(Self::inputs),
            ("input", Some(Token::Name), Some(OPEN), _) if self.names_follow() => {
                let message = "this input is a puzzle's, so the rules must also declare its answer, with `grid:`, `edges:` or `parts:`";
                Err(self.error(self.ahead.span, message))
            }
            ("grid", Some(Token::Colon), Some(Token::Name), next)
                if !matches!(next, Some(Token::Open(_))) =>
            {
                self.declared(Self::layer)
            }
            ("grid", Some(Token::Colon), ..) => self.grid(),
            ("edges", Some(Token::Colon), ..) if self.has_grid => self.declared(Self::layer),
            ("parts", Some(Token::Colon), ..) if self.has_grid => self.declared(Self::parts),
            ("def", Some(Token::Name), Some(OPEN | EQUALS), _) if self.names_follow() => {
                self.declared(Self::def)
            }
            ("param" | "let", Some(Token::Name), Some(EQUALS), _) => self.definition(),
            ("rule", Some(Token::Quoted), ..)
            | ("rule", Some(Token::Name), Some(Token::Colon), _) => self.rule(),
            _ => Ok(StatementKind::Require(None, self.premises()?)),
        }
    }

    /// Whether the word after the keyword ahead is no connective, as it is in `def v (a & b)`.
    fn names_follow(&self) -> bool {
        let next = self.later().next();
        next.is_some_and(|it| super::formulas::word_connective(&it).is_none())
    }

    fn declarations(&mut self) -> Parsed<Vec<Declaration>> {
        self.advance()?;
        self.advance()?;
        self.noted.declared = true;
        let (mut declarations, mut may_go_on) = (Vec::new(), true);
        // A plain name on the next line is a clause, even after `:` or `,`.
        while !self.breaks_before(&self.ahead) || may_go_on && self.range_follows() {
            may_go_on = self.take(Token::Comma)?;
            if !may_go_on {
                declarations.push(self.declaration()?);
                self.pass_comments()?;
            }
        }
        Ok(declarations)
    }

    /// Whether what comes is like `q(1..n)`, which no formula is.
    fn range_follows(&self) -> bool {
        let open = self.later().next().filter(|next| next.adjacent);
        let open = open.filter(|open| matches!(open.token, Token::Open(_)));
        open.is_some_and(|open| {
            self.inside(open).any(|inner| {
                let is_set = self
                    .known(inner.text)
                    .is_some_and(|s| self.sets.contains_key(&s));
                is_set || matches!(inner.token, Token::Dots | Token::Open(Bracket::Curly))
            })
        })
    }

    fn declaration(&mut self) -> Parsed<Declaration> {
        if !matches!(self.ahead.token, Token::Name | Token::Quoted) {
            return Err(self.expected("a name"));
        }
        let first = self.take_name()?;
        let (name, domains) = match self.latex_subscripted(first)? {
            Some((name, index)) => (name, vec![Domain::Set(None, index.into())]),
            None => self.name_with(first, Self::declared_domain)?,
        };
        match domains.is_empty() {
            true => self.roles[name].is_declared_atom = true,
            false => self.roles[name].is_declared_family = true,
        }
        Ok(Declaration {
            span: first.span.to(self.behind),
            name,
            domains,
        })
    }

    fn grid(&mut self) -> Parsed<StatementKind> {
        let keyword = self.advance()?;
        self.advance()?;
        self.noted.declared = true;
        let grid = self.declaration()?;
        if !(2..=3).contains(&grid.domains.len()) {
            let message = "expected two indices for a shading, as in `grid: shaded(1..rows, 1..cols)`, or three for a value in each cell";
            return Err(self.error(grid.span, message));
        }
        let layer = Layer {
            name: self.program.symbols[grid.name].clone(),
            has_values: grid.domains.len() == 3,
            ..Layer::default()
        };
        self.set_grid(layer, keyword.span)?;
        Ok(StatementKind::Grid(grid.into()))
    }

    fn definition(&mut self) -> Parsed<StatementKind> {
        let is_param = self.advance()?.text == "param";
        let written = self.advance()?;
        let name = self.new_name(written)?;
        self.advance()?;
        self.program.has_rules = true;
        if !is_param && self.ahead.token == Token::Open(Bracket::Curly) {
            let members = self.members()?;
            self.sets.insert(name, members.clone());
            return Ok(StatementKind::Set(name, members));
        }
        let value = match is_param {
            true => self.term()?,
            false => self.any()?,
        };
        self.bind(name);
        Ok(StatementKind::Define(Box::new(Definition {
            name,
            is_param,
            value,
        })))
    }

    fn rule(&mut self) -> Parsed<StatementKind> {
        self.advance()?;
        let written = self.advance()?;
        self.expect(Token::Colon, "`:` after the rule's name")?;
        self.program.has_rules = true;
        let name = self.symbol(written);
        let formula = self.premises()?;
        self.read_blanks(written, &formula)?;
        Ok(StatementKind::Require(Some(name), formula))
    }

    /// Formulas or clauses side by side, all of which hold: `p -> q, p` or `{p, q} {¬p}`.
    fn premises(&mut self) -> Parsed<Expr> {
        self.doubt_therefore()?;
        let (first, mut are_labelled) = self.labelled()?;
        if self.breaks_before(&self.ahead) {
            return Ok(first);
        }
        let mut all = vec![first];
        loop {
            let next_clause = self.ahead.token == Token::Open(Bracket::Curly)
                && self.text[self.behind.range()].ends_with('}')
                && !self.ahead.starts_line;
            let goes_on = next_clause || self.take(Token::Comma)?;
            self.pass_comments()?;
            if !goes_on || self.ahead.token == Token::End || self.turnstile_follows() {
                break;
            }
            self.doubt_therefore()?;
            let (next, is_labelled) = self.labelled()?;
            all.push(next);
            are_labelled &= is_labelled;
        }
        let span = all[0].span.to(self.behind);
        if all.len() > 1 && !are_labelled && all.iter().all(Expr::is_literal) {
            self.noted.listed_literals.get_or_insert(span);
        }
        self.doubt_sequent_arrow(&all)?;
        Ok(Expr::new(
            span,
            ExprKind::Chain(Connective::And, all.into()),
        ))
    }
}
