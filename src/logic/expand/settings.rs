//! What a text is expanded with, besides itself.

use crate::logic::limits::Limits;
use crate::logic::theory::Theory;
use crate::logic::value::Value;
use crate::sat::Budget;

/// What a text is read with.
#[derive(Clone, Copy, Default)]
pub(crate) struct Settings<'a> {
    /// Values in place of those of the text's `param`s.
    pub(crate) params: &'a [(String, i64)],
    pub(crate) limits: Limits,
    /// Asked now and then, here and in the theory's conversion, and charged no steps.
    pub(crate) budget: Option<&'a Budget>,
    pub(crate) puzzle: Option<&'a Puzzle<'a>>,
    pub(crate) input: Option<InputFile<'a>>,
    pub(crate) part: Part<'a>,
}

/// Which statements to expand. A batch of puzzles expands those that read no clue only once.
#[derive(Clone, Copy, Default)]
pub(crate) enum Part<'a> {
    #[default]
    All,
    /// All, for a propagator, which needs no names for the atoms of the answer.
    Unnamed,
    /// Those that depend on a puzzle's size alone.
    Common,
    /// The others, over the atoms of the common part.
    Particular(&'a Theory),
}

/// A puzzle as its rules see it. Cells are in reading order.
pub(crate) struct Puzzle<'a> {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    pub(crate) clues: &'a [Value],
    /// From 1. Empty if the rules use none.
    pub(crate) regions: &'a [u32],
    /// The words among the clues that the rules lack. Their symbols follow the text's own.
    pub(crate) more_words: &'a [String],
    /// The clues of each input that the rules declare, place by place. A map has its regions'
    /// numbers, and a number of the header nothing.
    pub(crate) inputs: &'a [Vec<Datum<'a>>],
    /// Whether it is a generator's plan: a number may be [`WANTED`](super::WANTED), and the
    /// `generate` lines hold.
    pub(crate) is_plan: bool,
    /// For measuring: the values of the cells and of the edges, which then are constants.
    pub(crate) answer: Option<[&'a [u32]; 2]>,
}

/// A clue of a declared input.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Datum<'a> {
    Blank,
    Number(u32),
    Word(&'a str),
    List(&'a [u32]),
}

/// The file for the rules' `input` line.
#[derive(Clone, Copy)]
pub(crate) struct InputFile<'a> {
    /// What messages call it.
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
}
