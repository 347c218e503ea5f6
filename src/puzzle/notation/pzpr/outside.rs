//! The clues that pzprjs keeps in cells outside the board, as the inputs that rules declare.

use crate::puzzle::{Clue, Clues, Size};

/// How many cells stand above each column of a board with lists, and how many left of each row.
pub(super) fn margins(size: Size) -> (usize, usize) {
    (size.height.div_ceil(2), size.width.div_ceil(2))
}

/// The list in a line of cells, in reading order. A word, which is a question mark, spoils it.
pub(super) fn list<'c>(cells: impl Iterator<Item = &'c Option<Clue>>) -> Option<Clue> {
    let mut numbers = Vec::new();
    for clue in cells.flatten() {
        match clue {
            Clue::Number(number) => numbers.push(*number),
            word => return Some(word.clone()),
        }
    }
    numbers.retain(|&it| it > 0);
    Some(Clue::List(numbers.into()))
}

/// A black cell with the sums below it and to its right, where 0 is no sum.
pub(super) fn sums(down: u32, across: u32) -> Option<Clue> {
    let [down, across] = [down, across].map(|sum| (sum > 0).then(|| sum.to_string()));
    let text = |sum: Option<String>| sum.unwrap_or_default();
    (down.is_some() || across.is_some())
        .then(|| Clue::Word(format!("{},{}", text(down), text(across)).into()))
}

/// A cell that takes a digit, among cells with sums.
pub(super) const WHITE: Option<Clue> = Some(Clue::Number(0));

/// The board with the row above it and the column to its left, where the outer sums stand.
pub(super) fn widened(size: Size) -> Size {
    Size {
        width: size.width + 1,
        height: size.height + 1,
    }
}

/// Skyscrapers has as many heights as its longer side has cells.
pub(super) fn add_tallest(clues: &mut Clues) -> Result<(), String> {
    let tallest = clues.size.width.max(clues.size.height);
    clues.variant.state("tallest", tallest as i64);
    Ok(())
}
