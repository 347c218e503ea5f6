//! Files of the puzz.link editor: `pzprv3`, `hitori`, the rows, the columns, a grid of numbers and
//! a grid of marks. Those of PencilBox lack the first two lines, and write a blank as `0`.

use std::iter::Peekable;

use super::{Notation, Zero, unless_blank};
use crate::ParseError;
use crate::hitori::{Board, Size};
use crate::puzzle::notation::fields::{
    Fields, Token, found, is_comment, is_digits, number, trimmed,
};
use crate::puzzle::notation::{Found, MAX_PUZZLES, not_a_cell, read_side, too_many_puzzles};
use crate::text::{self, counted};

pub(super) const QUESTION_MARKS: &str = "read question marks as blanks";

fn is_opening(line: &str) -> bool {
    matches!(trimmed(line), "pzprv3" | "pzprv3.1")
}

fn is_filler(line: &str) -> bool {
    trimmed(line).is_empty() || is_comment(line)
}

/// The editor keeps its own data after the marks.
fn is_appendix(line: &str) -> bool {
    ["info:", "history:", "http://"]
        .iter()
        .any(|it| line.starts_with(it))
}

pub(super) fn recognizes(text: &str) -> bool {
    let mut lines = text::lines(text).filter(|(_, line)| !is_filler(line));
    // One line may come first, as a title.
    lines.by_ref().take(2).any(|(_, line)| is_opening(line)) || is_pencilbox(text)
}

/// Without its marks, such a file is a grid under a header.
fn is_pencilbox(text: &str) -> bool {
    let mut lines = text::lines(text)
        .map(|(_, line)| trimmed(line))
        .filter(|line| !line.is_empty());
    let mut side = || read_side(lines.next()?, "").ok().filter(|&side| side > 0);
    let (Some(height), Some(width)) = (side(), side()) else {
        return false;
    };
    let is_marks = |line: &str| {
        let mut marks = line.split_whitespace();
        width > 1 && marks.clone().count() == width && marks.all(|it| matches!(it, "#" | "+" | "."))
    };
    lines.nth(height).is_some_and(is_marks)
}

pub(super) fn read(text: &str, zero: Option<Zero>) -> Vec<Result<Found, ParseError>> {
    let lines = text::lines(text).filter(|(_, line)| !trimmed(line).is_empty());
    let mut reader = Reader {
        lines: lines.peekable(),
        last: 0,
    };
    let mut puzzles = Vec::new();
    while puzzles.is_empty() || reader.lines.peek().is_some() {
        if puzzles.len() == MAX_PUZZLES {
            return vec![Err(too_many_puzzles(reader.last))];
        }
        puzzles.push(match puzzles.is_empty() && is_pencilbox(text) {
            true => reader.body(zero.or(Some(Zero::Blank))),
            false => reader.puzzle(zero),
        });
        while reader
            .lines
            .next_if(|(_, line)| !is_opening(line))
            .is_some()
        {}
    }
    puzzles
}

struct Reader<I: Iterator> {
    lines: Peekable<I>,
    /// The number of the last line that was taken.
    last: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<I> {
    fn puzzle(&mut self, zero: Option<Zero>) -> Result<Found, ParseError> {
        let title = self.opening()?;
        let genre = self.line("`hitori`")?;
        if trimmed(genre.text) != "hitori" {
            let found = found(trimmed(genre.text));
            return Err(genre.error_at_start(format!(
                "expected `hitori` as the kind of puzzle, found {found}"
            )));
        }
        let mut found = self.body(zero)?;
        if let Some((line, title)) = title {
            let lost = text::undecoded(title);
            found
                .notes
                .extend(lost.map(|why| format!("line {line}: the title {why}")));
            found.title = Some(title.to_owned());
        }
        Ok(found)
    }

    fn body(&mut self, zero: Option<Zero>) -> Result<Found, ParseError> {
        let height = self.side("the number of rows")?;
        let width = self.side("the number of columns")?;
        let size = Size { width, height };
        let (mut notes, first_row) = (Vec::new(), self.last + 1);
        let numbers = self.grid(size, "a number or `.`", |cell| match cell.text {
            "." => Some(None),
            "-" => {
                notes = vec![format!("line {first_row}: {QUESTION_MARKS}")];
                Some(None)
            }
            text => number(text).map(|number| unless_blank(number, zero)),
        })?;
        let mut marks = Vec::new();
        if self.unread().is_some() {
            marks = self.grid(
                size,
                "one of the marks `#`, `+` and `.`",
                |mark| match mark.text {
                    "#" => Some(Some(1)),
                    "+" => Some(Some(0)),
                    "." => Some(None),
                    _ => None,
                },
            )?;
        }
        // The editor lets a player draw on the sides of cells too.
        let is_edges = |(_, line): &(usize, &str)| {
            line.split_whitespace()
                .all(|it| is_digits(it.trim_start_matches('-')))
        };
        if let Some((first, _)) = self.lines.next_if(is_edges) {
            while self.lines.next_if(is_edges).is_some() {}
            notes.push(format!(
                "line {first}: skipped the marks on the sides of cells"
            ));
        }
        while self.lines.next_if(|(_, line)| is_comment(line)).is_some() {}
        if let Some((number, line)) = self.unread() {
            let message = format!(
                "expected the end of the puzzle, found {}",
                found(trimmed(line))
            );
            return Err(ParseError::new(number, 1, message));
        }
        let board = Board::new(width, height, numbers).expect("the size was checked");
        Ok(Found {
            marks,
            notes,
            ..Found::new((&board).into(), Notation::Pzprv3)
        })
    }

    /// Moves past `pzprv3`, and returns the title if one came before it.
    fn opening(&mut self) -> Result<Option<(usize, &'a str)>, ParseError> {
        while self.lines.next_if(|(_, line)| is_comment(line)).is_some() {}
        let title = self.lines.next_if(|(_, line)| !is_opening(line));
        while self.lines.next_if(|(_, line)| is_comment(line)).is_some() {}
        let Some((number, _)) = self.lines.next_if(|(_, line)| is_opening(line)) else {
            let (number, line) = title.unwrap_or((1, ""));
            let message = format!("expected `pzprv3`, found {}", found(trimmed(line)));
            return Err(ParseError::new(number, 1, message));
        };
        self.last = number;
        Ok(title.map(|(number, line)| (number, trimmed(line))))
    }

    /// The next line, if it belongs to this puzzle.
    fn unread(&mut self) -> Option<(usize, &'a str)> {
        let next = self.lines.peek().copied();
        next.filter(|(_, line)| !is_opening(line) && !is_appendix(line))
    }

    fn line(&mut self, expected: &str) -> Result<Fields<'a>, ParseError> {
        let Some(line) = self
            .unread()
            .map(|(number, line)| Fields::split(number, line, 0..line.len()))
        else {
            let message = format!("expected {expected}, found the end of the puzzle");
            return Err(ParseError::new(self.last + 1, 1, message));
        };
        self.lines.next();
        self.last = line.number;
        Ok(line)
    }

    fn side(&mut self, what: &str) -> Result<usize, ParseError> {
        let line = self.line(what)?;
        read_side(trimmed(line.text), what).map_err(|message| line.error_at_start(message))
    }

    fn grid<T>(
        &mut self,
        size: Size,
        expected: &str,
        mut read: impl FnMut(Token) -> Option<T>,
    ) -> Result<Vec<T>, ParseError> {
        let row = format!("a row of {}", counted(size.width, "cell", "cells"));
        let mut cells = Vec::new();
        while cells.len() < size.area() {
            let line = self.line(&row)?;
            if line.tokens.len() != size.width {
                return Err(
                    line.error_at_end(format!("expected {row}, found {}", line.tokens.len()))
                );
            }
            for &cell in &line.tokens {
                cells.push(read(cell).ok_or_else(|| not_a_cell(&line, cell, expected))?);
            }
        }
        Ok(cells)
    }
}

/// `marks` are row by row, and open where they run out.
pub(super) fn write(board: &Board, marks: &[Option<bool>]) -> String {
    let size = board.size();
    let mut text = format!("pzprv3\nhitori\n{}\n{}\n", size.height, size.width);
    // The editor ends each cell with a space, the last of a row too.
    text += &super::write::spaced_rows(board).replace('\n', " \n");
    for cell in size.cells() {
        text += match marks.get(size.index(cell)) {
            Some(Some(true)) => "# ",
            Some(Some(false)) => "+ ",
            _ => ". ",
        };
        if cell.col + 1 == size.width {
            text.push('\n');
        }
    }
    text
}
