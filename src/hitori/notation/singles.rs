//! Game IDs of Simon Tatham's Singles, `WxH:cells` with one character for each cell, and its saves.

use super::Notation;
use crate::ParseError;
use crate::hitori::{Board, Cell, Size};
use crate::puzzle::Clue;
use crate::puzzle::notation::tatham::Id;
use crate::puzzle::notation::{Flaw, Found, Save};

/// The characters for 1 to 61.
const DIGITS: &str = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The largest number that an ID can hold on a board of this size.
pub(super) fn largest(size: Size) -> u32 {
    size.width.max(size.height).min(DIGITS.len()) as u32
}

pub(super) fn read(text: &str) -> Result<Found, Flaw> {
    let id = Id::read(text, "a Singles ID such as 2x2:1221")?;
    let largest = largest(id.size);
    let expected = format!("a number from 1 to {largest}");
    let clues = id.cells(id.size, 0, &expected, |rest, cells| {
        let number = DIGITS.find(rest.get(..1)?)? as u32 + 1;
        cells.push(Some(Clue::Number(number)));
        (number <= largest).then_some(1)
    })?;
    Ok(Found::new(clues, Notation::Singles))
}

/// A move is a list such as `B0,2;C1,2`: black, circled or emptied, then the column and the row.
pub(super) fn open(save: &Save) -> Result<Found, ParseError> {
    let mut found = save.game(&["Singles"], read)?;
    let size = found.clues.size;
    let change = |text: &str| {
        let (sign, place) = text.split_at_checked(1)?;
        let (col, row) = place.split_once(',')?;
        let cell = Cell::new(row.parse().ok()?, col.parse().ok()?);
        let mark = ["C", "B"].iter().position(|it| *it == sign);
        size.contains(cell).then(|| (size.index(cell), mark))
    };
    let moves = save.moves();
    for (index, mark) in moves.iter().flat_map(|it| it.split(';')).filter_map(change) {
        found.marks.resize(size.area(), None);
        found.marks[index] = mark.map(|value| value as u32);
    }
    Ok(found)
}

/// Every cell must hold a number from 1 to [`largest`].
pub(super) fn write(board: &Board) -> String {
    let numbers = board.numbers().iter().flatten();
    let cells: String = numbers
        .map(|&number| char::from(DIGITS.as_bytes()[number as usize - 1]))
        .collect();
    format!("{}x{}:{cells}\n", board.width(), board.height())
}
