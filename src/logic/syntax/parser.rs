//! The parser's state: its place in the text, and what the names mean there. The grammar is in
//! `statements`, `sequents`, `labels`, `formulas`, `calls`, `atoms`, `sets`, `ranges`, `terms`,
//! `applied`, `declarations`, `clues`, `input` and `sentences`.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::company::Listed;
use super::lexer::{self, Bracket, Lexeme, Token};
use super::noted::Noted;
use super::symbols::SymbolTable;
use super::tree::{Callee, On, Operator, Program, Span, Symbol, Term};
use crate::ParseError;
use crate::text::excerpt;

/// How deep brackets, quantifiers and counts may stand in one another. It bounds every recursion
/// over a formula.
pub(crate) const MAX_DEPTH: usize = 200;

const PERCENT: Token = Token::Arithmetic(Operator::Remainder);

pub(super) type Parsed<T> = Result<T, ParseError>;

/// A stretch of the text, which may be empty, and what takes its place.
pub(super) type Edit = (Span, String);

/// What is known beside a text.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context<'a> {
    /// Names that are atoms for certain, as if the text declared them.
    pub(crate) declared: &'a [String],
    /// The atoms of the texts that it is read together with.
    pub(crate) beside: &'a [String],
    /// Whether only a sequent would do, so that `p|-q` can only be one.
    pub(crate) expects_sequent: bool,
}

pub(super) struct Parser<'a> {
    pub(super) text: &'a str,
    /// The atoms that are declared beside the text, and the others there.
    pub(super) outside: [Listed<'a>; 2],
    pub(super) ahead: Lexeme<'a>,
    /// The span of the token before `ahead`.
    pub(super) behind: Span,
    pub(super) program: Program,
    pub(super) depth: usize,
    /// Inside brackets a line's end is a space.
    pub(super) brackets: usize,
    symbols: SymbolTable,
    /// What each symbol has been used for.
    pub(super) roles: Vec<Role>,
    /// Where each name first stands as an atom, and where it first has indices.
    pub(super) first_uses: Vec<FirstUse>,
    /// How many names stand as atoms.
    atoms: usize,
    /// The slot of each symbol that is in scope.
    slots_of: Vec<Option<usize>>,
    /// The name in each slot, and the slot of that name which it hides.
    scope: Vec<(Symbol, Option<usize>)>,
    /// Each use of a slot in the present statement, with its offset.
    pub(super) uses: Vec<(u32, usize)>,
    pub(super) sets: FxHashMap<Symbol, Arc<[Term]>>,
    /// The words so far, which from then on need no quotes.
    pub(super) words: FxHashSet<Symbol>,
    /// Without a sign of comparison in the text, no operand need be checked for being a test.
    pub(super) may_compare: bool,
    /// Whether the text is a puzzle's rules.
    pub(super) has_grid: bool,
    /// The `def`s, inputs, layers and parts so far. A text that has any must declare all its atoms.
    pub(super) callees: FxHashMap<Symbol, Callee>,
    /// The slot of the place that the bare name of a layer speaks of.
    pub(super) implicit: Option<(On, usize)>,
    /// How many brackets stand around the range that is being read.
    pub(super) domain_level: Option<usize>,
    /// The greatest depth that the present `def` reaches.
    pub(super) deepest: usize,
    /// Those of the rule that was just read.
    pub(super) blanks: Vec<(Symbol, Term)>,
    /// The name that an `input` line has given.
    pub(super) input: Option<Symbol>,
    pub(super) in_test: bool,
    pub(super) reads_puzzle: bool,
    pub(super) noted: Noted,
    /// Only while a stored text is upgraded: the edits that keep its meaning, in place of refusals.
    pub(super) edits: Option<Vec<Edit>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Role {
    pub(super) is_atom: bool,
    pub(super) is_family: bool,
    pub(super) is_declared_atom: bool,
    pub(super) is_declared_family: bool,
    /// Whether it stands in quotes somewhere, which says that it is meant as a name.
    pub(super) is_quoted: bool,
}

impl Role {
    pub(super) fn is_declared(self, as_family: bool) -> bool {
        match as_family {
            true => self.is_declared_family,
            false => self.is_declared_atom,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct FirstUse {
    pub(super) name: Symbol,
    pub(super) is_family: bool,
    /// Of the name alone.
    pub(super) span: Span,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, context: Context<'a>) -> Parsed<Self> {
        let has_grid = declares_answer(text);
        Ok(Self {
            text,
            outside: [context.declared, context.beside].map(Listed::new),
            ahead: lexer::next(text, 0)?,
            behind: Span::default(),
            program: Program::default(),
            depth: 0,
            brackets: 0,
            symbols: SymbolTable::default(),
            roles: Vec::new(),
            first_uses: Vec::new(),
            atoms: 0,
            slots_of: Vec::new(),
            scope: Vec::new(),
            uses: Vec::new(),
            sets: FxHashMap::default(),
            words: FxHashSet::default(),
            may_compare: has_grid
                || ['=', '<', '>', '≠', '≤', '≥', '\\']
                    .iter()
                    .any(|&c| text.contains(c)),
            has_grid,
            callees: FxHashMap::default(),
            implicit: None,
            domain_level: None,
            deepest: 0,
            blanks: Vec::new(),
            input: None,
            in_test: false,
            reads_puzzle: false,
            noted: Noted::default(),
            edits: None,
        })
    }

    /// Takes the token ahead.
    pub(super) fn advance(&mut self) -> Parsed<Lexeme<'a>> {
        let taken = self.ahead;
        self.behind = taken.span;
        self.ahead = lexer::next(self.text, taken.span.end as usize)?;
        Ok(taken)
    }

    /// Passes over comments that start with `%` after something else on their line. In rules, that
    /// sign is the remainder.
    #[inline]
    pub(super) fn pass_comments(&mut self) -> Parsed<()> {
        match self.ahead.token {
            PERCENT => self.pass_comment_lines(),
            _ => Ok(()),
        }
    }

    #[cold]
    fn pass_comment_lines(&mut self) -> Parsed<()> {
        while self.ahead.token == PERCENT && self.is_plain() {
            let rest = &self.text[self.ahead.span.end as usize..];
            let end = self.text.len() - rest.len() + rest.find(['\n', '\r']).unwrap_or(rest.len());
            self.ahead = lexer::next(self.text, end)?;
        }
        Ok(())
    }

    /// Whether the text so far is formulas, with no arithmetic, range or test.
    pub(super) fn is_plain(&self) -> bool {
        !self.program.has_rules && !self.has_grid
    }

    /// A token as it stands in the text, with any quotes or font.
    pub(super) fn source(&self, at: Span) -> &'a str {
        &self.text[at.range()]
    }

    pub(super) fn take(&mut self, token: Token) -> Parsed<bool> {
        Ok(self.ahead.token == token && self.advance().map(|_| true)?)
    }

    pub(super) fn expect(&mut self, token: Token, wanted: &str) -> Parsed<Lexeme<'a>> {
        if self.ahead.token == token {
            self.advance()
        } else {
            Err(self.expected(wanted))
        }
    }

    /// The tokens after `ahead`, up to the end or the first error.
    pub(super) fn later(&self) -> impl Iterator<Item = Lexeme<'a>> + use<'a> {
        self.after(self.ahead)
    }

    pub(super) fn after(&self, from: Lexeme<'a>) -> impl Iterator<Item = Lexeme<'a>> + use<'a> {
        let text = self.text;
        let next = move |last: &Lexeme| {
            let lexeme = lexer::next(text, last.span.end as usize).ok();
            lexeme.filter(|lexeme| lexeme.token != Token::End)
        };
        let mut last = Some(from);
        std::iter::from_fn(move || {
            last = next(&last?);
            last
        })
    }

    /// The tokens from `first` on that no further bracket encloses, ending with the bracket that
    /// closes around them.
    pub(super) fn level_from(
        &self,
        first: Lexeme<'a>,
    ) -> impl Iterator<Item = Lexeme<'a>> + use<'a> {
        let mut open = 0isize;
        let all = std::iter::once(first).chain(self.after(first));
        let with_levels = all.map_while(move |lexeme| {
            let level = open;
            match lexeme.token {
                Token::Open(_) => open += 1,
                Token::Close(_) => open -= 1,
                _ => {}
            }
            (level >= 0).then_some((level, lexeme))
        });
        with_levels.filter_map(|(level, lexeme)| (level == 0).then_some(lexeme))
    }

    /// The tokens directly inside the bracket `open`, and its closing one.
    pub(super) fn inside(&self, open: Lexeme<'a>) -> impl Iterator<Item = Lexeme<'a>> + use<'a> {
        let level = self.after(open).next().map(|first| self.level_from(first));
        level.into_iter().flatten()
    }

    /// Whether a statement may end before this token.
    pub(super) fn breaks_before(&self, lexeme: &Lexeme) -> bool {
        lexeme.token == Token::End || lexeme.starts_line && self.brackets == 0
    }

    /// Reads what stands between the bracket ahead and its closing one.
    pub(super) fn bracketed<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let Token::Open(bracket) = self.ahead.token else {
            return Err(self.expected("`(`"));
        };
        self.descend()?;
        let open = self.advance()?;
        self.brackets += 1;
        let inner = read(self)?;
        if self.ahead.token != Token::Close(bracket) {
            return Err(self.unclosed(open, bracket));
        }
        self.brackets -= 1;
        self.depth -= 1;
        self.advance()?;
        Ok(inner)
    }

    fn unclosed(&self, open: Lexeme, bracket: Bracket) -> ParseError {
        if self.ahead.token == Token::Turnstile {
            let message = "a turnstile cannot stand inside brackets: write `->` for \"implies\", and `| !` for \"or not\"";
            return self.error(self.ahead.span, message);
        }
        let close = [')', ']', '}'][bracket as usize];
        let opened = self.error(open.span, "");
        let wanted = format!(
            "an operator, or `{close}` to close the bracket at {}:{}",
            opened.line, opened.column
        );
        self.expected(&wanted)
    }

    /// Items with commas between them.
    pub(super) fn list<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.take(Token::Comma)? {
            items.push(read(self)?);
        }
        Ok(items)
    }

    pub(super) fn descend(&mut self) -> Parsed<()> {
        self.depth += 1;
        self.reach(self.depth)
    }

    /// Fails if this is too deep.
    pub(super) fn reach(&mut self, depth: usize) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth <= MAX_DEPTH {
            return Ok(());
        }
        let message = format!(
            "nesting is limited to {MAX_DEPTH} levels: write a chain of one operator without brackets, or name a part, as in `t <-> (…)`"
        );
        Err(self.error(self.ahead.span, message))
    }

    pub(super) fn intern(&mut self, name: &str) -> Symbol {
        if let Some(symbol) = self.symbols.get(name) {
            return symbol;
        }
        let symbol = self.slots_of.len();
        self.program.symbols.push(name.to_string());
        self.slots_of.push(None);
        self.roles.push(Role::default());
        self.symbols.insert(name, symbol);
        symbol
    }

    /// The symbol of a name, plain or quoted.
    pub(super) fn symbol(&mut self, name: Lexeme<'a>) -> Symbol {
        if name.token == Token::Quoted && name.text.contains('"') {
            self.intern(&name.text.replace("\"\"", "\""))
        } else {
            self.intern(name.text)
        }
    }

    /// Records that a name stands as an atom, or with indices.
    #[inline]
    pub(super) fn mark(&mut self, name: Symbol, is_family: bool, span: Span) {
        // In a file of clauses every name is an atom, and looking one up would miss the cache.
        if is_family || self.atoms < self.roles.len() {
            self.mark_role(name, is_family, span);
        }
    }

    fn mark_role(&mut self, name: Symbol, is_family: bool, span: Span) {
        let role = &mut self.roles[name];
        let was_used = match is_family {
            true => &mut role.is_family,
            false => &mut role.is_atom,
        };
        if !std::mem::replace(was_used, true) {
            self.atoms += usize::from(!is_family);
            self.first_uses.push(FirstUse {
                name,
                is_family,
                span,
            });
        }
    }

    /// What a name has been used for so far.
    pub(super) fn role_of(&self, name: &str) -> Role {
        self.known(name)
            .map_or_else(Role::default, |it| self.roles[it])
    }

    pub(super) fn known(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name)
    }

    /// The slot of a `param`, a `let` or an index that is in scope.
    pub(super) fn slot(&self, name: &str) -> Option<usize> {
        if self.scope.is_empty() {
            return None;
        }
        self.slot_of(self.known(name)?)
    }

    pub(super) fn slot_of(&self, name: Symbol) -> Option<usize> {
        self.slots_of[name]
    }

    /// How many slots are in use.
    pub(super) fn slots(&self) -> usize {
        self.scope.len()
    }

    /// Gives a name the next slot.
    pub(super) fn bind(&mut self, name: Symbol) {
        let hidden = self.slots_of[name].replace(self.scope.len());
        self.scope.push((name, hidden));
    }

    /// Ends the scope of the names from this slot on.
    pub(super) fn unbind(&mut self, slot: usize) {
        for (name, hidden) in self.scope.drain(slot..).rev() {
            self.slots_of[name] = hidden;
        }
    }

    pub(super) fn error(&self, at: Span, message: impl Into<String>) -> ParseError {
        ParseError::in_text(self.text, at.start as usize, message)
    }

    pub(super) fn expected(&self, wanted: &str) -> ParseError {
        let found = match self.ahead.token {
            Token::End => "the end of the text".into(),
            _ => excerpt(&self.text[self.ahead.span.range()]),
        };
        self.error(self.ahead.span, format!("expected {wanted}, found {found}"))
    }
}

/// Whether a text has a line that declares a puzzle's answer. In a formula, `edges:` and `parts:`
/// could only label its one line.
fn declares_answer(text: &str) -> bool {
    let declares = |line: &str| match line.split_once(':') {
        Some((keyword, rest)) => match (keyword.trim(), rest.split_whitespace().nth(1)) {
            ("grid", _) => true,
            ("edges", second) => matches!(second, Some("in" | "between" | "around" | "drawn")),
            ("parts", None) => text.trim().contains('\n'),
            ("parts", Some(second)) => matches!(second, "of" | "drawn") || second.starts_with('#'),
            _ => false,
        },
        None => false,
    };
    ["grid", "edges", "parts"]
        .iter()
        .any(|it| text.contains(it))
        && crate::text::lines(text).any(|(_, line)| declares(line))
}
