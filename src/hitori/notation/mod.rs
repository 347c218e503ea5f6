//! Hitori's own notations, beside the grids that [every puzzle shares](crate::puzzle::notation).
//!
//! Whatever is written here reads back as the same puzzles.

pub(crate) mod link;
mod puzzlink;
mod pzprv3;
mod singles;
mod solution;
#[cfg(test)]
mod tests;
mod write;

use std::str::FromStr;

pub use crate::puzzle::notation::{Notation, ReadOptions, Zero};
pub use solution::read_solution;
pub(crate) use solution::read_solution_with_notes;
pub(crate) use write::{Collection, spaced_with_header, write_solution};
pub use write::{WriteError, write_puzzle};

use super::Board;
use crate::ParseError;
use crate::puzzle::notation::syntax::Syntax;
use crate::puzzle::notation::{Found, Legend, Save, read_grids, tatham};
use crate::text::envelope;

/// A board, and what the text that it came from said around it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The numbers.
    pub board: Board,
    /// How it was written.
    pub notation: Notation,
    /// The line of text above it.
    pub title: Option<String>,
    /// What was assumed where the text had two readings. Each note starts with its line.
    pub notes: Vec<String>,
    /// A player's marks from a pzprv3 file, row by row: shaded, white or open. Otherwise empty.
    pub(crate) marks: Vec<Option<bool>>,
}

impl Puzzle {
    pub(crate) fn new(board: Board, notation: Notation) -> Self {
        Self {
            board,
            notation,
            title: None,
            notes: Vec::new(),
            marks: Vec::new(),
        }
    }
}

impl From<Found> for Puzzle {
    fn from(found: Found) -> Self {
        let shaded = |mark: &Option<u32>| mark.map(|value| value == 1);
        Self {
            board: (&found.clues).into(),
            notation: found.notation,
            title: found.title,
            notes: found.notes,
            marks: found.marks.iter().map(shaded).collect(),
        }
    }
}

/// Every puzzle in a text, in any notation. There is at least one entry, since an empty text is
/// the 0×0 puzzle. A malformed puzzle gives an error in its place, and the rest are still read.
pub fn read_puzzles(text: &str, options: ReadOptions) -> Vec<Result<Puzzle, ParseError>> {
    let all = read_found(text, options).into_iter();
    all.map(|found| found.map(Puzzle::from)).collect()
}

pub(crate) fn read_found(text: &str, options: ReadOptions) -> Vec<Result<Found, ParseError>> {
    let ReadOptions { format, zero } = options;
    let is = |notation, recognized: bool| format.map_or(recognized, |it| it == notation);
    if is(Notation::Pzprv3, pzprv3::recognizes(text)) {
        return pzprv3::read(text, zero);
    }
    if let Some(save) = Save::read(text).filter(|_| is(Notation::Singles, true)) {
        return vec![save.and_then(|save| singles::open(&save))];
    }
    let legend = Legend::default();
    read_grids(text, Syntax::strict(&legend, options, is_link), |url| {
        if envelope::is_url(url, link::ROUTE) || envelope::is_url(url, OTHER_ROUTE) {
            link::open(url)
        } else if is(Notation::Singles, tatham::recognizes(url)) {
            singles::read(url)
        } else {
            puzzlink::read(url, zero)
        }
    })
}

/// Where the page opens puzzles of any kind.
const OTHER_ROUTE: &str = "#/puzzles/";

/// Whether a piece of text is meant as a puzz.link URL, a game ID or a link to a puzzle in the
/// page, well formed or not.
pub(crate) fn is_link(text: &str) -> bool {
    let is_ours = [link::ROUTE, OTHER_ROUTE].map(|route| envelope::is_url(text, route));
    is_ours.contains(&true) || puzzlink::recognizes(text) || tatham::recognizes(text)
}

/// The puzzle in a text that must hold exactly one.
pub(crate) fn read_puzzle(text: &str, options: ReadOptions) -> Result<Puzzle, ParseError> {
    let puzzles: Result<Vec<_>, _> = read_puzzles(text, options).into_iter().collect();
    <[Puzzle; 1]>::try_from(puzzles?)
        .map(|[puzzle]| puzzle)
        .map_err(|all| ParseError::new(1, 1, format!("expected one puzzle, found {}", all.len())))
}

/// Reads the one puzzle of a text, in any notation. [`read_puzzles`] also tells what was assumed.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        read_puzzle(text, ReadOptions::default()).map(|puzzle| puzzle.board)
    }
}

/// Where a notation has its own sign for a blank, `0` is a number unless the user says otherwise.
fn unless_blank(number: u32, zero: Option<Zero>) -> Option<u32> {
    (number != 0 || zero != Some(Zero::Blank)).then_some(number)
}
