//! Unruly, Light Up and Singles.

use super::id::{Change, Game, Id, blanks};
use crate::puzzle::notation::reading::Flaw;
use crate::puzzle::{Cell, Clue, Clues, Size};

/// With `u`, no two rows or columns may be equal.
pub(crate) const UNRULY: Game = Game {
    name: "Unruly",
    page: "unruly",
    flags: &["u", "dt", "de", "dn"],
    read: unruly,
    change: None,
};

pub(crate) const LIGHT_UP: Game = Game {
    name: "Light Up",
    page: "lightup",
    flags: &["b", "s", "r", "d"],
    read: light_up,
    change: None,
};

pub(crate) const SINGLES: Game = Game {
    name: "Singles",
    page: "singles",
    flags: &["de", "dk", "da"],
    read: singles,
    change: Some(change_in_singles),
};

/// A letter counts the blanks before a 0, or before a 1 if it is a capital. `z` is 25 blanks.
fn unruly(id: &Id) -> Result<Clues, Flaw> {
    let mut clues = id.cells(id.size, 1, "a letter", |rest, cells| {
        let letter = rest.as_bytes()[0];
        blanks(letter.to_ascii_lowercase(), cells)?;
        cells.pop();
        if !letter.eq_ignore_ascii_case(&b'z') {
            cells.push(Some(Clue::Number(letter.is_ascii_uppercase().into())));
        }
        Some(1)
    })?;
    clues.variant.state("distinct", id.has("u").into());
    Ok(clues)
}

/// `B` is a wall, a digit is a wall with that number, and letters are blanks.
fn light_up(id: &Id) -> Result<Clues, Flaw> {
    let expected = "a digit up to 4, `B` or a small letter";
    let clues = id.cells(id.size, 0, expected, |rest, cells| {
        match rest.as_bytes()[0] {
            digit @ b'0'..=b'4' => cells.push(Some(Clue::Number((digit - b'0').into()))),
            b'B' => cells.push(Some(Clue::Word("x".into()))),
            letter => return blanks(letter, cells),
        }
        Some(1)
    })?;
    if !clues.cells.contains(&None) {
        let message = "expected a game of Light Up, found one without a white cell, as in Singles";
        return Err((id.offset, message.into()));
    }
    Ok(clues)
}

/// The characters for 1 to 61.
pub(crate) const SINGLES_DIGITS: &str =
    "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The largest number that an ID can hold on a board of this size.
pub(crate) fn largest_in_singles(size: Size) -> u32 {
    size.width.max(size.height).min(SINGLES_DIGITS.len()) as u32
}

/// One character for each cell.
fn singles(id: &Id) -> Result<Clues, Flaw> {
    let largest = largest_in_singles(id.size);
    let expected = format!("a number from 1 to {largest}");
    id.cells(id.size, 0, &expected, |rest, cells| {
        let number = SINGLES_DIGITS.find(rest.get(..1)?)? as u32 + 1;
        cells.push(Some(Clue::Number(number)));
        (number <= largest).then_some(1)
    })
}

/// Such as `B0,2`: black, circled or emptied, then the column and the row.
fn change_in_singles(text: &str) -> Option<Change> {
    let (sign, place) = text.split_at_checked(1)?;
    let (col, row) = place.split_once(',')?;
    let mark = ["C", "B"].iter().position(|it| *it == sign);
    let cell = Cell::new(row.parse().ok()?, col.parse().ok()?);
    Some((cell, mark.map(|value| value as u32)))
}
