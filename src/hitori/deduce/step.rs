//! Hitori's steps and their techniques.

use std::fmt;

use serde::Serialize;

use crate::puzzle::{self, Cell, Grade, Link, Mark, State};

/// A way to settle cells. They are ordered easiest first, and display as in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HitoriTechnique"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// The neighbours of a shaded cell are white.
    Neighbours,
    /// The cells that repeat a white number in its row or column are shaded.
    Duplicates,
    /// On a board one cell wide, only an end can be shaded.
    Corridor,
    /// A cell between two equal numbers is white.
    Sandwich,
    /// Of three equal numbers side by side, only the middle one is white.
    Triple,
    /// Two equal numbers side by side shade every other in their line.
    Pair,
    /// Equal numbers in a corner must not shut the corner cell in.
    Corner,
    /// A white cell with one side left open needs that side.
    WalledIn,
    /// Two repeats in neighbouring lines shade one of two cells that touch at a corner.
    OffsetPair,
    /// A white region with one way out needs it.
    LastExit,
    /// A cell that would complete a wall across the board, or a ring, is white.
    Cut,
    /// The opposite breaks a rule within five steps.
    Supposition,
    /// The opposite breaks a rule after more than five steps.
    LongSupposition,
    /// The opposite breaks a rule in each of several cases.
    Cases,
}

impl Technique {
    /// The lowest grade whose puzzles may need it.
    pub fn grade(self) -> Grade {
        match self {
            Self::OffsetPair | Self::LastExit | Self::Cut => Grade::Medium,
            Self::Supposition => Grade::Hard,
            Self::LongSupposition | Self::Cases => Grade::Expert,
            _ => Grade::Easy,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Neighbours => "neighbours",
            Self::Duplicates => "duplicates",
            Self::Corridor => "corridor",
            Self::Sandwich => "sandwich",
            Self::Triple => "triple",
            Self::Pair => "pair",
            Self::Corner => "corner",
            Self::WalledIn => "walled-in",
            Self::OffsetPair => "offset-pair",
            Self::LastExit => "last-exit",
            Self::Cut => "cut",
            Self::Supposition => "supposition",
            Self::LongSupposition => "long-supposition",
            Self::Cases => "cases",
        }
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// One deduction. It follows from the cells that it cites and settles alone: from their numbers
/// and what earlier steps said of them, were every other cell blank and unmarked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HitoriStep"))]
pub struct Step {
    pub(crate) technique: Technique,
    pub(crate) text: String,
    pub(crate) cells: Vec<Mark>,
    pub(crate) because: Vec<Cell>,
    /// For a supposition or cases, the way to the contradiction. Cases that are too many to tell
    /// have none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Link>>", optional))]
    pub(crate) chain: Vec<Link>,
}

impl Step {
    /// A step that has no words yet: grading and generating never need any.
    pub(super) fn new(technique: Technique, cells: Vec<Mark>, because: Vec<Cell>) -> Self {
        Self {
            technique,
            text: String::new(),
            cells,
            because,
            chain: Vec::new(),
        }
    }

    /// The technique that it uses.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The reasoning, in English.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The cells that it settles, each with whether it is shaded.
    pub fn settled(&self) -> impl Iterator<Item = (Cell, bool)> + '_ {
        let marks = self.cells.iter();
        marks.map(|mark| (mark.cell, mark.state == State::Shaded))
    }

    /// The cells that it rests on.
    pub fn because(&self) -> &[Cell] {
        &self.because
    }
}

impl From<Step> for puzzle::Step {
    fn from(step: Step) -> Self {
        Self {
            technique: step.technique.name(),
            text: step.text,
            cells: step.cells,
            because: step.because,
            rules: Vec::new(),
            chain: step.chain,
        }
    }
}

/// The kinds of a [`Link`], besides a supposition. The last three break rules 1, 2 and 3.
pub(super) mod link {
    pub(crate) const NEIGHBOURS: &str = "neighbours";
    pub(crate) const DUPLICATES: &str = "duplicates";
    pub(crate) const CUT: &str = "cut";
    pub(crate) const REPEATED: &str = "repeated";
    pub(crate) const TOUCHING: &str = "touching";
    pub(crate) const CUT_OFF: &str = "cut-off";
}
