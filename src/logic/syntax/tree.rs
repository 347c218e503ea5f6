//! A text as it was read: nothing is expanded, folded or reordered yet.

use std::ops::Range;
use std::sync::Arc;

use super::builtins::Builtin;
use crate::ParseError;
use crate::logic::lattice::Side;
use crate::logic::schema::{Schema, Store};

/// The bytes of the text that something was read from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this one to the end of another.
    pub(crate) fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }
}

/// A position in [`Program::symbols`].
pub(crate) type Symbol = usize;

/// A whole text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub(crate) text: String,
    /// Every name and word, once.
    pub(crate) symbols: Vec<String>,
    pub(crate) statements: Vec<Statement>,
    /// Readings that may surprise.
    pub(crate) notes: Vec<ParseError>,
    /// The turnstile of a sequent, whose conclusion is the last statement.
    pub(crate) turnstile: Option<Span>,
    /// Where the whole text is one set of literals, which a premise could mean as all holding.
    pub(crate) lone_set: Option<Span>,
    /// The atoms that are atoms for certain only because they stand in quotes.
    pub(crate) quoted: Vec<Symbol>,
    /// How many variables `x1`, `x2`, … keep their own numbers.
    pub(crate) numbered: usize,
    /// The atoms that are written with indices somewhere.
    pub(crate) families: Vec<Symbol>,
    /// The words that it compares with, or has in sets.
    pub(crate) words: Vec<Symbol>,
    /// Whether it has a test, a range or a named rule, and so is more than a formula.
    pub(crate) has_rules: bool,
    /// Whether it reads a puzzle's `given` or `clue`.
    pub(crate) uses_clues: bool,
    /// Whether it reads a puzzle's `region` or `regions`.
    pub(crate) uses_regions: bool,
    pub(crate) schema: Schema,
    pub(crate) defs: Vec<Def>,
    /// Each input that lies on the grid, and each field of one.
    pub(crate) sources: Vec<Source>,
    /// Whether it has atoms that are known by their names, as those of the short `grid:` are not.
    pub(crate) has_named_atoms: bool,
}

impl Program {
    /// The input that `given` asks, as a position among the sources.
    pub(crate) fn cells_source(&self) -> Option<usize> {
        let input = self.schema.stored().position(|it| it.1 == Store::Cells)?;
        self.sources.iter().position(|it| it.input == input)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) span: Span,
    /// Whether it depends on more of a puzzle than its size.
    pub(crate) reads_puzzle: bool,
    /// Whether it starts with `generate`. It is then no rule of the puzzle, and only new ones keep it.
    pub(crate) is_for_generating: bool,
    /// Whether it starts with `lemma`. It then follows from the rules, and its instances are implied.
    pub(crate) is_lemma: bool,
    pub(crate) kind: StatementKind,
    /// The expressions in the braces of a rule's name, each under its own text.
    pub(crate) blanks: Box<[(Symbol, Term)]>,
}

#[derive(Clone, Debug)]
pub(crate) enum StatementKind {
    Input(Input),
    Define(Box<Definition>),
    /// `let colours = {red, green}`. Its uses already hold the members.
    Set(Symbol, Arc<[Term]>),
    Vars(Vec<Declaration>),
    Grid(Box<Declaration>),
    /// With the name from `rule "…":`.
    Require(Option<Symbol>, Expr),
    /// With its text.
    Declare(Box<(Declared, String)>),
}

#[derive(Clone, Debug)]
pub(crate) enum Declared {
    /// Its uses refer to [`Program::defs`].
    Def,
    /// These positions in [`Program::sources`].
    Inputs(Range<usize>),
    /// The short form of `grid:`, or `edges:`.
    Layer(LayerDeclaration),
    Parts(Symbol, Joining),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum On {
    Cells,
    Edges,
}

#[derive(Clone, Debug)]
pub(crate) struct LayerDeclaration {
    pub(crate) on: On,
    pub(crate) name: Symbol,
    /// The range of its values, unless they are true and false.
    pub(crate) values: Option<[Term; 2]>,
    /// Whether it says `or none`.
    pub(crate) allows_none: bool,
    /// The test of `or none if …`.
    pub(crate) none_if: Option<Term>,
    /// The cells that take part, unless all do.
    pub(crate) open: Option<Term>,
}

/// What makes two cells that share a side one part.
#[derive(Clone, Debug)]
pub(crate) enum Joining {
    /// No border lies between them, and the borders are the answer.
    Free,
    /// A list of formulas over cells holds at both, or one over edges between them.
    Holding(Term),
    /// A list over cells has equal values at both.
    Equal(Term),
}

/// `def straight(p) = …`.
#[derive(Clone, Debug)]
pub(crate) struct Def {
    pub(crate) parameters: Vec<Symbol>,
    /// The slot of its first parameter. Those before are constants.
    pub(crate) first_slot: usize,
    pub(crate) body: Term,
    pub(super) reads_puzzle: bool,
    /// How deep it nests, with the `def`s that it uses.
    pub(super) depth: usize,
}

/// Clues that rules read by a name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Source {
    pub(crate) name: Symbol,
    /// A position in the schema's inputs.
    pub(crate) input: usize,
    /// Whether it is a field of that input's patterns, and not the whole clue.
    pub(crate) is_field: bool,
}

/// What a name that can be applied stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    Builtin(Builtin),
    /// A position in [`Program::defs`].
    Def(usize),
    /// A position in [`Program::sources`].
    Source(usize),
    Layer(On),
    /// The text's `parts:` are numbered from 0.
    Parts(usize),
}

/// `input edge: graph`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Input {
    pub(crate) name: Symbol,
    pub(crate) sizes: Sizes,
}

/// Whether an edge list opens with its numbers of vertices and edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sizes {
    Unstated,
    Given,
    Absent,
}

/// `param n = 8`, or `let`.
#[derive(Clone, Debug)]
pub(crate) struct Definition {
    pub(crate) name: Symbol,
    pub(crate) is_param: bool,
    pub(crate) value: Term,
}

/// `q(1..n, 1..n)`, or a plain name.
#[derive(Clone, Debug)]
pub(crate) struct Declaration {
    pub(crate) span: Span,
    pub(crate) name: Symbol,
    pub(crate) domains: Vec<Domain>,
}

/// Loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Connective {
    Iff,
    /// `a <- b <- c` is `(a <- b) <- c`.
    ImpliedBy,
    /// `a -> b -> c` is `a -> (b -> c)`.
    Implies,
    Or,
    Xor,
    And,
}

/// A formula.
#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) span: Span,
    /// How many negations stand before it.
    pub(crate) nots: u32,
    pub(crate) bracketed: bool,
    pub(crate) kind: ExprKind,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Constant(bool),
    Atom(Symbol),
    Indexed(Box<(Symbol, Vec<Term>)>),
    /// Any number of operands side by side, so that a long chain is no deep tree.
    Chain(Connective, Box<[Expr]>),
    Compare(Box<(Term, Comparison, Term)>),
    /// Of a cell, or of a row and a column.
    Given(Box<[Term]>),
    /// A term that gives a truth value.
    Holds(Box<Term>),
    /// Whether two vertices are joined, under the name that `input` gave the test.
    Edge(Box<(Symbol, [Term; 2])>),
    Forall(Box<Item>),
    Exists(Box<Item>),
    Count(Box<Count>),
}

impl Expr {
    pub(crate) fn new(span: Span, kind: ExprKind) -> Self {
        Self {
            span,
            nots: 0,
            bracketed: false,
            kind,
        }
    }

    pub(crate) fn is_negated(&self) -> bool {
        self.nots % 2 == 1
    }

    pub(crate) fn is_literal(&self) -> bool {
        matches!(self.kind, ExprKind::Atom(_) | ExprKind::Indexed(_))
    }

    /// Whether it has a connective that no bracket encloses.
    pub(super) fn is_open_chain(&self) -> bool {
        !self.bracketed && matches!(self.kind, ExprKind::Chain(..))
    }
}

/// A formula, once for each value of some indices.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) indices: Vec<Index>,
    pub(crate) formula: Expr,
}

/// `r in 1..n`.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    pub(crate) name: Symbol,
    pub(crate) domain: Domain,
    /// The parts of the `if` that can be decided once this index has its value.
    pub(crate) tests: Vec<Expr>,
    /// What `while` asks of this value and of all before it.
    pub(crate) prefix: Option<Expr>,
}

#[derive(Clone, Debug)]
pub(crate) enum Domain {
    Range(Arc<[Term; 2]>),
    /// With the name that `let` gave it.
    Set(Option<Symbol>, Arc<[Term]>),
    Neighbours(Arc<Term>),
    /// The members of a list.
    Of(Arc<Term>),
}

#[derive(Clone, Debug)]
pub(crate) struct Count {
    pub(crate) bound: Bound,
    pub(crate) number: Term,
    pub(crate) items: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    Exactly,
    AtMost,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Comparison {
    Equal,
    Unequal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// An expression that gives a value: a number, a word, a place, a list or a truth value.
#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) span: Span,
    pub(crate) kind: TermKind,
}

#[derive(Clone, Debug)]
pub(crate) enum TermKind {
    Int(i64),
    Word(Symbol),
    /// A `param`, a `let` or an index. Slots count the names in scope, from the first in the text.
    Name {
        name: Symbol,
        slot: usize,
    },
    Negative(Box<Term>),
    /// Operators of one precedence, applied from left to right.
    Arithmetic(Box<Term>, Vec<(Operator, Term)>),
    Call(Function, Vec<Term>),
    Apply(Symbol, Callee, Vec<Term>),
    /// `d for d in 1..n if TEST`.
    List(Vec<Index>, Box<Term>),
    /// A range or a set as a list.
    Members(Domain),
    Direction(Side),
    Truth(Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Sqrt,
    Rows,
    Cols,
    Regions,
    Clue,
    Region,
    Vertices,
}

impl Function {
    pub(super) const NAMES: [(&str, Self); 7] = [
        ("sqrt", Self::Sqrt),
        ("rows", Self::Rows),
        ("cols", Self::Cols),
        ("regions", Self::Regions),
        ("clue", Self::Clue),
        ("region", Self::Region),
        ("vertices", Self::Vertices),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub(super) fn needs_puzzle(self) -> bool {
        !matches!(self, Self::Sqrt | Self::Vertices)
    }

    pub(super) fn takes_arguments(self) -> bool {
        !matches!(
            self,
            Self::Rows | Self::Cols | Self::Regions | Self::Vertices
        )
    }
}

impl Item {
    /// The indices of `forall`s that directly follow one another, and the formula under them.
    pub(crate) fn outermost(formula: &Expr) -> (Vec<&Index>, &Expr) {
        let (mut indices, mut body) = (Vec::new(), formula);
        while let (ExprKind::Forall(item), 0) = (&body.kind, body.nots) {
            indices.extend(&item.indices);
            body = &item.formula;
        }
        (indices, body)
    }
}
