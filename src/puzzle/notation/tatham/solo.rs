//! Solo. `2x3` has boxes of 2 rows and 3 columns, `6j` is a jigsaw of side 6, a further `x` asks
//! for the diagonals, and `k` for a killer's cages.

use super::id::{Game, Id};
use crate::puzzle::notation::reading::{Flaw, too_large};
use crate::puzzle::{Cell, Clues, MAX_SIDE, Size};

pub(crate) const SOLO: Game = Game {
    name: "Solo",
    page: "solo",
    // After the first three come symmetries and difficulties.
    flags: &[
        "j", "x", "k", "md", "m", "r", "a", "dt", "db", "di", "da", "de", "du",
    ],
    read,
    change: None,
};

pub(crate) const KILLER: Game = Game {
    read: killer,
    ..SOLO
};

/// The size of the grid, and that of its boxes.
fn shape(id: &Id) -> Result<(Size, Size), Flaw> {
    let boxes = Size {
        width: id.size.height,
        height: id.size.width,
    };
    match if id.has("j") && !id.has_two_sides {
        boxes.height
    } else {
        boxes.area()
    } {
        0 => Err((0, "this game has no cells".into())),
        side if side > MAX_SIDE => Err((0, too_large())),
        side => Ok((Size::square(side), boxes)),
    }
}

/// Three parts: the given digits, of which the game sets none, the cages' borders, and their totals.
fn killer(id: &Id) -> Result<Clues, Flaw> {
    let (size, boxes) = shape(id)?;
    let other = if !id.has("k") {
        Some("Sudoku without cages, which has no `k`")
    } else if id.has("j") || boxes.width == 1 {
        Some("jigsaw")
    } else {
        id.has("x").then_some("Sudoku X")
    };
    if let Some(other) = other {
        return Err((
            0,
            format!("expected a plain killer Sudoku, found a {other}"),
        ));
    }
    let givens = id.first_part();
    if givens.numbers(size)?.num_clues() > 0 {
        let message = "this killer Sudoku has given digits, which the rules do not read";
        return Err((id.offset, message.into()));
    }
    let rest = id.after(givens.description);
    let borders = rest.first_part().description;
    let mut clues = rest.after(borders).numbers(size)?;
    clues.boxes = Some(boxes);
    with_borders(clues, borders).ok_or((rest.offset, "expected the borders of the cages".into()))
}

/// A jigsaw's description goes on with its borders.
fn read(id: &Id) -> Result<Clues, Flaw> {
    if id.has("k") {
        let message = "this is a killer Sudoku, whose cages and sums the kind `killer` reads";
        return Err((0, message.into()));
    }
    let (size, boxes) = shape(id)?;
    let (side, is_jigsaw) = (size.width, id.has("j") || boxes.width == 1);
    let numbers = if is_jigsaw { id.first_part() } else { *id };
    let (description, borders) = (
        numbers.description,
        id.after(numbers.description).description,
    );
    let mut clues = numbers.numbers(size)?;
    clues.variant.state("diagonals", id.has("x").into());
    clues.variant.state("jigsaw", is_jigsaw.into());
    if !is_jigsaw {
        clues.boxes = Some(boxes);
        return Ok(clues);
    }
    let is_even = |clues: &Clues| {
        let regions = || clues.regions.iter().flatten();
        (1..=side as u32).all(|label| regions().filter(|&&it| it == label).count() == side)
    };
    with_borders(clues, borders).filter(is_even).ok_or_else(|| {
        let message = format!("expected the borders of {side} regions of {side} cells");
        (id.offset + description.len(), message)
    })
}

/// Each character counts the open sides before the next border: first those within rows, and then
/// those within columns. `z` is 25 with no border after them, and one more border ends the list.
fn with_borders(clues: Clues, text: &str) -> Option<Clues> {
    let side = clues.size.width;
    let (count, mut is_border) = (2 * side * (side - 1) + 1, Vec::new());
    for c in text.bytes() {
        let open = match c {
            b'_' => 0,
            b'a'..=b'z' if is_border.len() < count => usize::from(c - b'a' + 1).min(25),
            _ => return None,
        };
        is_border.resize(is_border.len() + open, false);
        is_border.extend((c != b'z').then_some(true));
    }
    let place = |[one, other]: [Cell; 2]| match one.row == other.row {
        true => one.row * (side - 1) + one.col,
        false => (side + one.col) * (side - 1) + one.row,
    };
    (is_border.len() == count).then(|| clues.with_borders(|pair| is_border[place(pair)]))
}
