//! Someone's answer to a known puzzle: a grid or a mask, or the marks of a saved game or a link.

use super::{ReadOptions, Zero, is_link, pzprv3, read_found, unless_blank};
use crate::ParseError;
use crate::hitori::{Board, Shading};
use crate::puzzle::Values;
use crate::puzzle::notation::{AnswerReader, Save};

/// The shading that a text gives for a board, whether or not it keeps the rules.
///
/// # Errors
/// If the text is no such grid or mask, or if its size or its numbers are not the board's.
pub fn read_solution(text: &str, board: &Board) -> Result<Shading, ParseError> {
    read_solution_with_notes(text, board).map(|(shading, _)| shading)
}

pub(crate) fn read_solution_with_notes(
    text: &str,
    board: &Board,
) -> Result<(Shading, Vec<String>), ParseError> {
    if pzprv3::recognizes(text) || Save::read(text).is_some() || is_link(text) {
        return from_marks(text, board);
    }
    let (answer, notes) = AnswerReader::new(&board.into(), Values::Shading, true).read(text)?;
    Ok(((&answer).into(), notes))
}

fn from_marks(text: &str, board: &Board) -> Result<(Shading, Vec<String>), ParseError> {
    let mut puzzles = read_found(text, ReadOptions::default());
    if puzzles.len() > 1 {
        let message = format!("expected one solution, found {}", puzzles.len());
        return Err(ParseError::new(1, 1, message));
    }
    let file = puzzles.remove(0)?;
    let (theirs, size) = (Board::from(&file.clues), board.size());
    let same = |cell| {
        let number = theirs.number(cell);
        let or_blank = number.and_then(|it| unless_blank(it, Some(Zero::Blank)));
        [number, or_blank].contains(&board.number(cell))
    };
    if theirs.size() != size || !board.cells().all(same) {
        let message = "expected the puzzle's numbers, found another puzzle";
        return Err(ParseError::new(1, 1, message));
    }
    let is_shaded = |cell| file.marks.get(size.index(cell)) == Some(&Some(1));
    Ok((Shading::from_fn(size, is_shaded), file.notes))
}
