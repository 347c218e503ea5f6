//! A tree as text again, with brackets wherever two connectives meet, so that it shows how it
//! was read.

use std::borrow::Cow;

use super::builtins::{Builtin, DIRECTIONS};
use super::calls::is_connective_name;
use super::company::{Company, Listed};
use super::lexer::is_plain_name;
use super::names::needs_quotes;
use super::tree::{
    Bound, Callee, Connective, Declaration, Domain, Expr, ExprKind, Index, Item, Program, Sizes,
    Statement, StatementKind, Symbol, Term, TermKind,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Ascii,
    Unicode,
    /// For math mode.
    Latex,
}

impl Style {
    fn pick(self, spellings: [&'static str; 3]) -> &'static str {
        spellings[self as usize]
    }

    pub(crate) fn not(self) -> &'static str {
        self.pick(["!", "¬", r"\neg "])
    }

    pub(crate) fn constant(self, value: bool) -> &'static str {
        self.pick(if value {
            ["true", "⊤", r"\top"]
        } else {
            ["false", "⊥", r"\bot"]
        })
    }

    /// With a space on either side.
    pub(crate) fn connective(self, connective: Connective) -> &'static str {
        self.pick(match connective {
            Connective::And => [" & ", " ∧ ", r" \land "],
            Connective::Xor => [" xor ", " ⊕ ", r" \oplus "],
            Connective::Or => [" | ", " ∨ ", r" \lor "],
            Connective::Implies => [" -> ", " → ", r" \to "],
            Connective::ImpliedBy => [" <- ", " ← ", r" \leftarrow "],
            Connective::Iff => [" <-> ", " ↔ ", r" \leftrightarrow "],
        })
    }

    /// An atom's name. One such as `q(1,2)` needs no quotes.
    pub(crate) fn atom(self, name: &str) -> Cow<'_, str> {
        match self {
            Self::Latex => super::latex::atom(name, split_indexed(name)).into(),
            _ if split_indexed(name).is_some() => name.into(),
            _ => quoted_unless_plain(name),
        }
    }
}

impl Style {
    /// An atom's name among others, in quotes where the reader would take it for something else.
    /// ASCII is for programs, which may read any part back alone, so there no other atom helps.
    pub(crate) fn atom_among<'n>(self, name: &'n str, company: &impl Company) -> Cow<'n, str> {
        match self != Self::Latex && needs_quotes(name, company, self == Self::Ascii) {
            true => quoted(name).into(),
            false => self.atom(name),
        }
    }
}

pub(crate) fn quoted_unless_plain(name: &str) -> Cow<'_, str> {
    if is_plain_name(name) {
        name.into()
    } else {
        quoted(name).into()
    }
}

pub(super) fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// The family and the indices of a name that reads back as an atom with indices.
pub(crate) fn split_indexed(name: &str) -> Option<(&str, &str)> {
    const KEYWORDS: [&str; 5] = ["exactly", "atmost", "atleast", "connected", "v"];

    let (family, indices) = name.strip_suffix(')')?.split_once('(')?;
    let is_number = |index: &str| index.parse::<i32>().is_ok_and(|n| n.to_string() == index);
    let is_keyword = KEYWORDS
        .iter()
        .any(|word| word.eq_ignore_ascii_case(family));
    let is_indexed = is_plain_name(family)
        && !is_keyword
        && !is_connective_name(family)
        && indices
            .split(',')
            .all(|index| is_number(index) || is_plain_name(index));
    is_indexed.then_some((family, indices))
}

pub(crate) struct Printer<'a> {
    symbols: &'a [String],
    style: Style,
    /// The atoms that need quotes to be read as atoms, in order.
    quoted: Vec<Symbol>,
}

impl Program {
    /// Each statement as it was read.
    pub(crate) fn printed(&self, style: Style) -> impl Iterator<Item = String> {
        let printer = Printer {
            symbols: &self.symbols,
            style,
            quoted: self.quoted.clone(),
        };
        let statements = (1..).zip(&self.statements);
        statements.map(move |(number, statement)| {
            let is_conclusion = self.turnstile.is_some() && number == self.statements.len();
            let turnstile = style.pick(["|= ", "⊨ ", r"\models "]);
            let before = if is_conclusion { turnstile } else { "" };
            before.to_owned() + &printer.statement(statement)
        })
    }
}

fn joined(parts: impl Iterator<Item = String>, between: &str) -> String {
    parts.collect::<Vec<_>>().join(between)
}

impl<'a> Printer<'a> {
    /// For trees whose symbols are all atoms.
    pub(crate) fn new(symbols: &'a [String], style: Style) -> Self {
        let company = Listed::new(symbols);
        let is_quoted = |&at: &Symbol| needs_quotes(&symbols[at], &company, style == Style::Ascii);
        Self {
            symbols,
            style,
            quoted: (0..symbols.len()).filter(is_quoted).collect(),
        }
    }

    fn atom(&self, symbol: Symbol) -> Cow<'_, str> {
        match self.style != Style::Latex && self.quoted.binary_search(&symbol).is_ok() {
            true => quoted(&self.symbols[symbol]).into(),
            false => self.name(symbol),
        }
    }

    fn name(&self, symbol: Symbol) -> Cow<'_, str> {
        self.style.atom(&self.symbols[symbol])
    }

    fn keyword(&self, word: &str) -> String {
        match self.style {
            Style::Latex => format!(r"\ \mathrm{{{word}}}\ "),
            _ => word.into(),
        }
    }

    fn statement(&self, statement: &Statement) -> String {
        let named = |name: &Option<Symbol>, body: String| match name {
            Some(name) => format!("rule {}: {body}", quoted(&self.symbols[*name])),
            None => body,
        };
        match &statement.kind {
            StatementKind::Input(input) => {
                let sizes = match input.sizes {
                    Sizes::Unstated => "",
                    Sizes::Given => " with sizes",
                    Sizes::Absent => " without sizes",
                };
                format!("input {}: graph{sizes}", self.name(input.name))
            }
            StatementKind::Define(definition) => {
                let keyword = if definition.is_param { "param" } else { "let" };
                let (name, value) = (self.name(definition.name), self.term(&definition.value));
                format!("{keyword} {name} = {value}")
            }
            StatementKind::Set(name, members) => {
                format!("let {} = {{{}}}", self.name(*name), self.terms(members))
            }
            StatementKind::Vars(all) => {
                format!(
                    "vars: {}",
                    joined(all.iter().map(|d| self.declaration(d)), " ")
                )
            }
            StatementKind::Grid(grid) => format!("grid: {}", self.declaration(grid)),
            StatementKind::Require(name, formula) if statement.is_for_generating => {
                named(name, self.formula(formula)).replacen("rule", "generate", 1)
            }
            StatementKind::Require(name, formula) if statement.is_lemma => {
                named(name, self.formula(formula)).replacen("rule", "lemma", 1)
            }
            StatementKind::Require(name, formula) => named(name, self.formula(formula)),
            StatementKind::Declare(declared) => self.verbatim(&declared.1),
        }
    }

    /// A declaration as it was written, on one line.
    fn verbatim(&self, written: &str) -> String {
        let line = Vec::from_iter(written.lines().map(str::trim)).join(" ");
        match self.style {
            Style::Latex => self.style.atom(&line).into(),
            _ => written.into(),
        }
    }

    fn declaration(&self, declaration: &Declaration) -> String {
        let name = self.name(declaration.name);
        match joined(declaration.domains.iter().map(|d| self.domain(d)), ", ") {
            domains if domains.is_empty() => name.into(),
            domains => format!("{name}({domains})"),
        }
    }

    pub(crate) fn formula(&self, formula: &Expr) -> String {
        if formula.nots > 0 {
            self.operand(formula)
        } else {
            self.positive(formula)
        }
    }

    /// In brackets unless it is in one piece.
    pub(crate) fn operand(&self, formula: &Expr) -> String {
        let nots = self.style.not().repeat(formula.nots as usize);
        match &formula.kind {
            ExprKind::Chain(_, operands) if operands.len() == 1 => {
                nots + &self.operand(&operands[0])
            }
            ExprKind::Chain(..)
            | ExprKind::Compare(_)
            | ExprKind::Forall(_)
            | ExprKind::Exists(_) => {
                format!("{nots}({})", self.positive(formula))
            }
            _ => nots + &self.positive(formula),
        }
    }

    fn positive(&self, formula: &Expr) -> String {
        let quantified = |spellings, item: &Item| {
            let (indices, body) = (self.indices(&item.indices), self.formula(&item.formula));
            format!("{}{indices}: {body}", self.style.pick(spellings))
        };
        match &formula.kind {
            ExprKind::Constant(value) => self.style.constant(*value).into(),
            ExprKind::Atom(name) => self.atom(*name).into(),
            ExprKind::Indexed(atom) => format!("{}({})", self.atom(atom.0), self.terms(&atom.1)),
            ExprKind::Chain(connective, operands) => self.chain(*connective, operands),
            ExprKind::Compare(test) => {
                let signs = [
                    ["==", "=", "="],
                    ["!=", "≠", r"\neq"],
                    ["<", "<", "<"],
                    ["<=", "≤", r"\leq"],
                    [">", ">", ">"],
                    [">=", "≥", r"\geq"],
                ];
                let sign = self.style.pick(signs[test.1 as usize]);
                format!("{} {sign} {}", self.term(&test.0), self.term(&test.2))
            }
            ExprKind::Given(cell) => format!("{}({})", self.keyword("given"), self.terms(cell)),
            ExprKind::Holds(term) => self.term(term),
            ExprKind::Edge(edge) => format!("{}({})", self.name(edge.0), self.terms(&edge.1)),
            ExprKind::Forall(item) => quantified(["forall ", "∀", r"\forall "], item),
            ExprKind::Exists(item) => quantified(["exists ", "∃", r"\exists "], item),
            ExprKind::Count(count) => {
                let bound = self.keyword(match count.bound {
                    Bound::Exactly => "exactly",
                    Bound::AtMost => "atmost",
                    Bound::AtLeast => "atleast",
                });
                let items = joined(count.items.iter().map(|item| self.item(item)), ", ");
                format!("{bound} {} ({items})", self.factor(&count.number))
            }
        }
    }

    fn chain(&self, connective: Connective, operands: &[Expr]) -> String {
        /// Past this, brackets would only nest deeper than anyone reads.
        const GROUPED: usize = 20;

        let sign = self.style.connective(connective);
        let parts = operands.iter().map(|operand| self.operand(operand));
        let groups = operands.len().saturating_sub(2);
        match (connective, operands) {
            (_, [only]) => self.formula(only),
            (Connective::Implies | Connective::Iff, [.., last]) if groups < GROUPED => {
                let first = joined(parts.take(groups + 1), &format!("{sign}("));
                format!("{first}{sign}{}{}", self.operand(last), ")".repeat(groups))
            }
            // A chain of these is not read, and any grouping gives the same.
            (Connective::Iff, _) => {
                let (left, right) = operands.split_at(operands.len() / 2);
                let [left, right] = [left, right].map(|half| self.chain(connective, half));
                format!("({left}){sign}({right})")
            }
            _ => joined(parts, sign),
        }
    }

    fn item(&self, item: &Item) -> String {
        let formula = self.formula(&item.formula);
        if item.indices.is_empty() {
            return formula;
        }
        format!(
            "{formula} {} {}",
            self.keyword("for"),
            self.indices(&item.indices)
        )
    }

    fn indices(&self, indices: &[Index]) -> String {
        let within = self.style.pick(["in", "∈", r"\in"]);
        let range = |index: &Index| {
            let (name, domain) = (self.name(index.name), self.domain(&index.domain));
            match &index.prefix {
                Some(test) => format!(
                    "{name} {within} {domain} {} {}",
                    self.keyword("while"),
                    self.formula(test)
                ),
                None => format!("{name} {within} {domain}"),
            }
        };
        // A test before a `while` must stay before it.
        let is_split = indices.iter().any(|index| index.prefix.is_some());
        let tested = |text: String, tests: &[Expr]| match tests {
            [] => text,
            _ => format!(
                "{text} {} {}",
                self.keyword("if"),
                self.chain(Connective::And, tests)
            ),
        };
        if is_split {
            return joined(indices.iter().map(|it| tested(range(it), &it.tests)), ", ");
        }
        let tests = Vec::from_iter(indices.iter().flat_map(|index| index.tests.clone()));
        tested(joined(indices.iter().map(range), ", "), &tests)
    }

    fn domain(&self, domain: &Domain) -> String {
        match domain {
            Domain::Range(ends) => format!("{}..{}", self.term(&ends[0]), self.term(&ends[1])),
            Domain::Neighbours(of) => format!("{}({})", self.keyword("neighbours"), self.term(of)),
            Domain::Of(list) => self.term(list),
            Domain::Set(Some(name), _) => self.name(*name).into(),
            Domain::Set(None, members) if self.style == Style::Latex => {
                format!(r"\{{{}\}}", self.terms(members))
            }
            Domain::Set(None, members) => format!("{{{}}}", self.terms(members)),
        }
    }

    fn terms(&self, terms: &[Term]) -> String {
        joined(terms.iter().map(|term| self.term(term)), ",")
    }

    fn term(&self, term: &Term) -> String {
        match &term.kind {
            TermKind::Int(number) => number.to_string(),
            TermKind::Word(word) if self.style == Style::Latex => self.name(*word).into(),
            TermKind::Word(word) => quoted(&self.symbols[*word]),
            TermKind::Name { name, .. } => self.name(*name).into(),
            TermKind::Negative(inner) => format!("-{}", self.factor(inner)),
            TermKind::Arithmetic(first, rest) => {
                let signs = ["+", "-", "*", "/", self.style.pick(["%", "%", r"\bmod"])];
                let rest = rest.iter().map(|(operator, operand)| {
                    format!(" {} {}", signs[*operator as usize], self.factor(operand))
                });
                self.factor(first) + &joined(rest, "")
            }
            TermKind::List(..) => format!("({})", self.argument(term)),
            TermKind::Members(domain) => self.domain(domain),
            TermKind::Direction(side) => self.keyword(DIRECTIONS[*side as usize][0]),
            TermKind::Truth(formula) => format!("({})", self.formula(formula)),
            TermKind::Apply(_, Callee::Builtin(Builtin::In), pair) => {
                let within = self.style.pick(["in", "∈", r"\in"]);
                format!("({} {within} {})", self.term(&pair[0]), self.term(&pair[1]))
            }
            TermKind::Apply(_, Callee::Builtin(Builtin::If), terms) => {
                let [then, condition, otherwise] = [0, 1, 2].map(|it| self.term(&terms[it]));
                format!(
                    "({then} {} {condition} {} {otherwise})",
                    self.keyword("if"),
                    self.keyword("else")
                )
            }
            TermKind::Apply(name, callee, arguments) => {
                let name = match callee {
                    Callee::Builtin(_) => self.keyword(&self.symbols[*name]),
                    _ => self.name(*name).into(),
                };
                match joined(arguments.iter().map(|it| self.argument(it)), ",") {
                    none if none.is_empty() => name,
                    arguments => format!("{name}({arguments})"),
                }
            }
            TermKind::Call(function, none) if none.is_empty() => self.keyword(function.name()),
            TermKind::Call(function, arguments) => {
                format!(
                    "{}({})",
                    self.keyword(function.name()),
                    self.terms(arguments)
                )
            }
        }
    }

    /// Without the brackets that a list or a formula needs elsewhere.
    fn argument(&self, term: &Term) -> String {
        match &term.kind {
            TermKind::List(indices, member) => {
                let (member, ranges) = (self.argument(member), self.indices(indices));
                format!("{member} {} {ranges}", self.keyword("for"))
            }
            TermKind::Truth(formula) => self.formula(formula),
            _ => self.term(term),
        }
    }

    fn factor(&self, term: &Term) -> String {
        match term.kind {
            TermKind::Arithmetic(..)
            | TermKind::Negative(_)
            | TermKind::Members(Domain::Range(_)) => format!("({})", self.term(term)),
            _ => self.term(term),
        }
    }
}
