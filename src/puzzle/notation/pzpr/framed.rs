//! The grids of a file that have cells outside the board.

use super::file::{Reader, shading, value};
use super::outside::{WHITE, list, margins, sums, widened};
use crate::ParseError;
use crate::puzzle::notation::fields::number;
use crate::puzzle::notation::reading::Found;
use crate::puzzle::{Cell, Clue, Clues, Size};

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<I> {
    pub(super) fn lists(&mut self, puzzle: &mut Found) -> Result<(), ParseError> {
        let size = puzzle.clues.size;
        let (above, left) = margins(size);
        let (width, height) = (left + size.width, above + size.height);
        let mut places = (0..height).flat_map(|row| (0..width).map(move |col| (row, col)));
        let expected = "a number outside the board, a mark on it, or `.`";
        let cells = self.grid(Size { width, height }, expected, |cell| {
            let (row, col) = places.next()?;
            match (cell, row < above, col < left) {
                (_, false, false) => puzzle.marks.push(shading(cell)?),
                (".", ..) => {}
                (_, true, true) => return None,
                // `c` ticks a number off.
                _ => return Some(Some(Clue::Number(number(cell.trim_start_matches('c'))?))),
            }
            Some(None)
        })?;
        let top = (left..width).map(|col| list(cells[col..].iter().step_by(width)));
        let side = (above..height).map(|row| list(cells[row * width..][..left].iter()));
        puzzle.clues.others = vec![top.collect(), side.collect()];
        Ok(())
    }

    pub(super) fn rim(&mut self, puzzle: &mut Found) -> Result<(), ParseError> {
        let whole @ Size { width, height } = widened(widened(puzzle.clues.size));
        let (mut places, mut cells, mut sides) = (whole.cells(), Vec::new(), vec![Vec::new(); 4]);
        self.grid(
            whole,
            "a number, a clue such as `q3` on the board, or `.`",
            |cell| {
                let (place, cell) = (places.next()?, cell.split('[').next()?);
                let is_outer = [
                    place.row == 0,
                    place.row + 1 == height,
                    place.col == 0,
                    place.col + 1 == width,
                ];
                let own = |text| {
                    if text == "." {
                        Some(None)
                    } else {
                        number(text).map(Some)
                    }
                };
                match Vec::from_iter((0..4).filter(|&side| is_outer[side]))[..] {
                    [] => {
                        let clue = cell.strip_prefix('q');
                        cells.push(own(clue.unwrap_or("."))?.map(Clue::Number));
                        puzzle.marks.push(own(clue.unwrap_or(cell))?);
                    }
                    [side] => sides[side].push(own(cell)?.map(Clue::Number)),
                    _ => (cell == ".").then_some(())?,
                }
                Some(())
            },
        )?;
        (puzzle.clues.cells, puzzle.clues.others) = (cells, sides);
        Ok(())
    }

    pub(super) fn sums(&mut self, puzzle: &mut Found) -> Result<(), ParseError> {
        let (inner, size) = (puzzle.clues.size, widened(puzzle.clues.size));
        let sum = |text: &str| number(text).or(matches!(text, "-1" | ".").then_some(0));
        let mut places = size.cells();
        self.keeps_commas = true;
        let cells = self.grid(
            size,
            "`across,down`, one sum outside the board, or `.`",
            |cell| {
                Some(match places.next().map(|it| (it.row, it.col))? {
                    (0, _) => sums(sum(cell)?, 0),
                    (_, 0) => sums(0, sum(cell)?),
                    _ if cell == "." => WHITE,
                    _ => {
                        let (across, down) = cell.split_once(',')?;
                        sums(sum(down)?, sum(across)?)
                    }
                })
            },
        );
        self.keeps_commas = false;
        puzzle.clues = Clues::new(size, cells?);
        if self.unread().is_some() {
            let mut values = self
                .grid(inner, "a digit or `.`", |it| value(it, 9))?
                .into_iter();
            let mark = |it: Cell| (it.row > 0 && it.col > 0).then(|| values.next()?)?;
            puzzle.marks = size.cells().map(mark).collect();
        }
        Ok(())
    }
}
