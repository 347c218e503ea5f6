//! What explanations and hints are made of, for any kind of puzzle.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Values};
use crate::logic::lattice::Side;
use crate::text::listed_up_to;

/// How hard a puzzle is: the grade of the hardest step that it cannot be finished without.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleGrade"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// The rules themselves, and in Hitori the patterns that are seen at a glance.
    Easy,
    /// In Hitori, offset pairs, and keeping the white cells connected.
    Medium,
    /// In Hitori, a supposition that fails within five steps.
    Hard,
    /// Longer suppositions, or cases.
    Expert,
}

impl Grade {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A puzzle's grade, or why it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rating {
    /// It has exactly one solution.
    Graded(Grade),
    /// It has more than one, by the rules as written.
    SeveralSolutions,
    /// It has none.
    NoSolution,
}

/// What is said of a cell: one of the first two in a shading, and of the last two elsewhere.
/// It displays as what follows "r1c2 is".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleState"))]
#[serde(tag = "state", content = "value", rename_all = "kebab-case")]
pub enum State {
    /// It is not shaded, or has no lamp or star.
    White,
    /// It is shaded, or has a lamp or a star.
    Shaded,
    /// It has this value.
    Is(u32),
    /// It does not have this value.
    IsNot(u32),
}

impl State {
    #[inline]
    pub(crate) fn of(shaded: bool) -> Self {
        if shaded { Self::Shaded } else { Self::White }
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::White => Self::Shaded,
            Self::Shaded => Self::White,
            Self::Is(value) => Self::IsNot(value),
            Self::IsNot(value) => Self::Is(value),
        }
    }

    /// The value that it gives its cell, with 1 for shaded, unless it only rules one out.
    pub(crate) fn value(self) -> Option<u32> {
        match self {
            Self::White => Some(0),
            Self::Shaded => Some(1),
            Self::Is(value) => Some(value),
            Self::IsNot(_) => None,
        }
    }

    /// Whether it is true of a cell that has this value.
    pub(crate) fn allows(self, value: u32) -> bool {
        match self {
            Self::IsNot(other) => other != value,
            _ => self.value() == Some(value),
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::White => f.write_str("white"),
            Self::Shaded => f.write_str("shaded"),
            Self::Is(value) => write!(f, "{value}"),
            Self::IsNot(value) => write!(f, "not {value}"),
        }
    }
}

/// A cell with its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleMark"))]
pub struct Mark {
    /// The cell.
    #[serde(flatten)]
    pub cell: Cell,
    /// The side of that cell, if it speaks of an edge. A line or a border is the value 1, and none
    /// is 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub side: Option<Side>,
    /// What is said of it.
    #[serde(flatten)]
    pub state: State,
}

impl Mark {
    pub(crate) fn new(cell: Cell, state: State) -> Self {
        let side = None;
        Self { cell, side, state }
    }

    /// The mark that gives a cell a value, with 1 for shaded.
    pub(crate) fn of(values: Values, cell: Cell, value: u32) -> Self {
        match values {
            Values::Shading => Self::new(cell, State::of(value == 1)),
            Values::Range { .. } => Self::new(cell, State::Is(value)),
        }
    }

    pub(crate) fn white(cell: Cell) -> Self {
        Self::new(cell, State::White)
    }

    pub(crate) fn shaded(cell: Cell) -> Self {
        Self::new(cell, State::Shaded)
    }

    pub(crate) fn opposite(self) -> Self {
        let state = self.state.opposite();
        Self { state, ..self }
    }
}

/// One deduction, which holds in every solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleStep"))]
#[non_exhaustive]
pub struct Step {
    /// The kind of reasoning, in lower case with hyphens.
    pub technique: &'static str,
    /// In full sentences.
    pub text: String,
    /// What it settles or rules out.
    pub cells: Vec<Mark>,
    /// The cells that it rests on.
    pub because: Vec<Cell>,
    /// The sentences of the rules that it uses, where the technique does not imply them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub rules: Vec<String>,
    /// For a supposition or cases, the way to the contradiction. Cases that are too many to tell
    /// have none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Link>>", optional))]
    pub chain: Vec<Link>,
}

/// One line of an argument by contradiction. A `suppose` opens a case and takes back all that was
/// marked at its depth or deeper; a case ends in a broken rule, or in two cases one level deeper.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleLink"))]
#[non_exhaustive]
pub struct Link {
    /// `suppose`, or a word for the kind of consequence or of broken rule.
    pub kind: &'static str,
    /// How many cases it lies within, besides its own.
    pub depth: usize,
    /// In full sentences.
    pub text: String,
    /// What it marks for the sake of the argument. A broken rule marks nothing.
    pub cells: Vec<Mark>,
    /// The cells that it rests on.
    pub because: Vec<Cell>,
}

impl Link {
    pub(crate) const SUPPOSE: &str = "suppose";

    /// A line at depth 0 that has no words yet.
    pub(crate) fn new(kind: &'static str, cells: Vec<Mark>, because: Vec<Cell>) -> Self {
        Self {
            kind,
            depth: 0,
            text: String::new(),
            cells,
            because,
        }
    }

    pub(crate) fn is_supposition(&self) -> bool {
        self.kind == Self::SUPPOSE
    }

    pub(crate) fn is_contradiction(&self) -> bool {
        self.cells.is_empty()
    }
}

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleConflict"))]
#[non_exhaustive]
pub struct Conflict {
    /// In full sentences.
    pub text: String,
    /// The cells whose clues are to blame.
    pub cells: Vec<Cell>,
    /// The cases, unless they are too many to tell.
    pub chain: Vec<Link>,
}

/// `r1c1, r1c2 and r2c1`, cut short if there are many.
pub(crate) fn list_cells(cells: &[Cell]) -> String {
    list_places(cells)
}

/// Like [`list_cells`], for the names of cells or edges.
pub(crate) fn list_places(names: &[impl fmt::Display]) -> String {
    listed_up_to(20, names)
}
