//! What an expansion keeps of a puzzle's declarations, and of numbers that depend on the atoms.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::logic::circuit::Node;
use crate::logic::primitive::parts::{Connections, Demands, Division, Marks, Unary};
use crate::logic::syntax::{Index, Span, Symbol};
use crate::logic::value::Value;

/// Values in ascending order, each with the formula under which it is the one. Exactly one holds.
pub(super) type Choice = Rc<[(i64, Node)]>;

#[derive(Clone, Debug)]
pub(super) enum Number {
    Sum(Sum),
    Fold(Fold, Vec<Choice>),
    /// The lengths of the runs of formulas that hold, which are a list of numbers.
    Runs(Vec<Node>),
    /// The sizes of the connected pieces among these cells that hold, as a list in any order.
    Pieces(Vec<([i64; 2], Node)>),
    Tally(Tally),
}

/// How many marked cells a [`Value::Part`] holds.
#[derive(Clone, Debug)]
pub(super) struct Tally {
    pub(super) parts: u32,
    pub(super) cell: u32,
    pub(super) marks: Marks,
}

/// A constant, plus 1 for each formula that holds, plus the value of each choice.
#[derive(Clone, Debug, Default)]
pub(super) struct Sum {
    pub(super) constant: i64,
    pub(super) counted: Vec<Node>,
    pub(super) choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fold {
    Product,
    /// How many values are above 0 and above all before them.
    Records,
}

/// The clues of a source.
pub(super) struct Clues {
    /// For each of its places.
    pub(super) values: Vec<Value>,
    /// The list that its bare name stands for.
    pub(super) all: u32,
}

/// The atoms of the cells or of the edges.
pub(super) struct Layer {
    pub(super) first_atom: usize,
    /// The first and the last value, unless a place is just true or false.
    pub(super) values: Option<(u32, u32)>,
    /// The symbols of the values from 1, if they are words.
    pub(super) words: Vec<Symbol>,
    /// For each cell whether it takes part; empty if all do, or if that is not known here.
    pub(super) open: Vec<bool>,
    /// Whether a place that takes part may have no value.
    pub(super) allows_none: bool,
    /// Those of the places that have been read.
    pub(super) choices: Vec<Option<Choice>>,
}

/// A `parts:`, with the formulas that have been made for it, and what rules require of it.
pub(super) struct Parts<'a> {
    pub(super) division: Rc<Division>,
    pub(super) span: Span,
    pub(super) connections: Option<Rc<Connections>>,
    /// For some cells, when each cell is in their part.
    pub(super) members: FxHashMap<u32, Rc<[Node]>>,
    /// The marks of some indices over a part, which are the same for every part.
    pub(super) marks: Vec<(&'a Index, Marks)>,
    pub(super) bends: Marks,
    /// For some marks and a cap, the tally at each cell.
    pub(super) tallies: Vec<(Marks, usize, Vec<Unary>)>,
    /// Those of the rule under way, and of the rules before it.
    pub(super) fresh: Demands,
    pub(super) demands: Demands,
}

impl Parts<'_> {
    pub(super) fn new(division: Division, span: Span) -> Self {
        Self {
            division: division.into(),
            span,
            connections: None,
            members: FxHashMap::default(),
            marks: Vec::new(),
            bends: None,
            tallies: Vec::new(),
            fresh: Demands::default(),
            demands: Demands::default(),
        }
    }
}
