//! Reading someone's answer to a known puzzle: each cell's value, the puzzle's grid with a mark on
//! the shaded cells, or a mask.
//!
//! The puzzle's size tells rows from what stands around them, so nothing is guessed.

use super::fields::{Token, found, is_comment, trimmed};
use super::frame::Frame;
use super::legend::Legend;
use super::marks;
use super::reading::{Found, Note, ReadOptions, told};
use super::syntax::{SourceLine, Syntax};
use crate::ParseError;
use crate::puzzle::{Answer, Cell, Clue, Clues, MAX_SIDE, Values};
use crate::text::{self, counted, excerpt};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// The answer that a text gives, whether or not it keeps the rules, and notes on what was skipped.
pub(crate) fn read_answer(
    text: &str,
    clues: &Clues,
    values: Values,
) -> Result<(Answer, Vec<String>), ParseError> {
    AnswerReader::new(clues, values, false).read(text)
}

/// The answer in the marks of a file, a saved game or a link, which must hold the same puzzle.
/// An open cell of a shading is white.
pub(crate) fn answer_of_game(
    mut games: Vec<Result<Found, ParseError>>,
    clues: &Clues,
    values: Values,
) -> Result<(Answer, Vec<String>), ParseError> {
    let refusal = |message: String| ParseError::new(1, 1, message);
    if games.len() > 1 {
        return Err(refusal(format!(
            "expected one solution, found {}",
            games.len()
        )));
    }
    let (game, size) = (games.remove(0)?, clues.size);
    // The puzzle may have been read with `0` as a blank.
    let is_same = |cell| match (game.clues.clue(cell), clues.clue(cell)) {
        (Some(Clue::Number(0)), None) => true,
        (theirs, own) => theirs == own,
    };
    if game.clues.size != size || game.clues.regions != clues.regions || !size.cells().all(is_same)
    {
        return Err(refusal(
            "expected the puzzle's clues, found another puzzle".into(),
        ));
    }
    let value = |cell: Cell| {
        let mark = game.marks.get(size.index(cell)).copied().flatten();
        let value = match values {
            Values::Shading => mark.or(Some(0)),
            Values::Range { first, last } => {
                let clue = clues.clue(cell).and_then(Clue::number);
                mark.or(clue).filter(|it| (first..=last).contains(it))
            }
        };
        value.ok_or_else(|| refusal(format!("expected a value in {cell}, found none")))
    };
    let values = size.cells().map(value).collect::<Result<_, _>>()?;
    Ok((Answer::new(size, values), game.notes))
}

pub(crate) struct AnswerReader<'p> {
    clues: &'p Clues,
    values: Values,
    /// Whether the puzzle's own grid, with nothing marked, wins over a mask of `0` and `1`.
    grid_first: bool,
    /// Every sign is a word of it, so that the frame keeps their rows.
    legend: Legend,
}

struct Row<'a> {
    line: usize,
    text: &'a str,
    /// As many as the grid is wide. An empty field is an empty token.
    cells: Vec<Token<'a>>,
}

impl Row<'_> {
    fn error(&self, col: usize, message: String) -> ParseError {
        ParseError::at(self.line, self.text, self.cells[col].offset, message)
    }
}

impl<'p> AnswerReader<'p> {
    pub(crate) fn new(clues: &'p Clues, values: Values, grid_first: bool) -> Self {
        let signs = marks::signs();
        let own = clues.cells.iter().flatten().filter_map(|clue| match clue {
            Clue::Word(word) => Some(&**word),
            Clue::List(_) => None,
            Clue::Number(number) => LETTERS.get((*number as usize).checked_sub(10)?..)?.get(..1),
        });
        let words: std::collections::BTreeSet<_> =
            signs.filter(|it| !it.is_empty()).chain(own).collect();
        let legend = match values {
            Values::Range { first, .. } => Legend {
                first_value: Some(first),
                ..Legend::default()
            },
            Values::Shading => Legend {
                words: words.into_iter().map(String::from).collect(),
                ..Legend::default()
            },
        };
        Self {
            clues,
            values,
            grid_first,
            legend,
        }
    }

    fn syntax(&self) -> Syntax<'_> {
        Syntax::new(&self.legend, ReadOptions::default())
    }

    pub(crate) fn read(&self, text: &str) -> Result<(Answer, Vec<String>), ParseError> {
        text::refuse_workbook(text)?;
        let size = self.clues.size;
        let mut frame = Frame::new(text, self.syntax(), Some(size));
        let (mut rows, mut notes) = (Vec::<Row>::new(), Vec::<Note>::new());
        // The last line above the rows, in case it was meant as one.
        let mut above = None;
        for line in frame.by_ref() {
            let more = self.rows_in(&line);
            let is_header = line.as_header() == Some(size);
            if !more.is_empty() {
                rows.extend(more);
            } else if is_comment(line.text) {
                continue;
            } else if rows.len() <= 1
                && rows.iter().all(|row| self.could_be_heading(row))
                && (rows.is_empty() || is_header)
            {
                rows.clear();
                above = Some(line).filter(|_| !is_header);
            } else {
                return Err(self.not_a_row(&line));
            }
            if rows.len() > size.height + 2 {
                break;
            }
        }
        while rows.len() > size.height && self.could_be_heading(&rows[0]) {
            let row = rows.remove(0);
            notes.push((
                row.line,
                format!(
                    "read {} as a heading, not as a row",
                    excerpt(trimmed(row.text))
                ),
            ));
        }
        let expected = |found: &dyn std::fmt::Display| {
            format!(
                "expected {}, as in the puzzle, found {found}",
                counted(size.height, "row", "rows")
            )
        };
        match (rows.get(size.height), above) {
            (Some(extra), _) => Err(extra.error(0, expected(&"more"))),
            (None, Some(line)) if rows.len() < size.height || size.height == 0 => {
                Err(self.not_a_row(&line))
            }
            _ if rows.len() < size.height => {
                let line = rows.last().map_or(0, |row| row.line) + 1;
                Err(ParseError::new(line, 1, expected(&rows.len())))
            }
            _ => {
                notes.extend(frame.notes);
                Ok((self.answer(&rows)?, told(notes)))
            }
        }
    }

    /// Like [`Self::read`] for a program's output, which may say anything around the grid and may
    /// echo the puzzle first: the last rows that read as an answer. `None` if there are too few rows.
    pub(crate) fn find(&self, text: &str) -> Option<Result<Answer, ParseError>> {
        let lines = Frame::new(text, self.syntax(), Some(self.clues.size));
        let rows: Vec<_> = lines.flat_map(|line| self.rows_in(&line)).collect();
        let has_numbers = |rows: &&[Row]| {
            let mut cells = rows.iter().flat_map(|row| &row.cells);
            cells.any(|cell| !cell.text.starts_with(char::is_alphabetic))
        };
        let grids = || {
            rows.windows(self.clues.size.height.max(1))
                .rev()
                .filter(|_| self.clues.size.area() > 0)
        };
        let answer = grids().find_map(|rows| self.answer(rows).ok());
        answer
            .map(Ok)
            .or_else(|| grids().find(has_numbers).map(|rows| self.answer(rows)))
    }

    /// The full rows that a line holds: none, one, or all of a grid that is written on one line.
    fn rows_in<'a>(&self, line: &SourceLine<'a>) -> Vec<Row<'a>> {
        let (size, syntax) = (self.clues.size, self.syntax());
        let is_spaced = line.can_have(size.width);
        let characters = line.characters().take(size.area() + 1).count();
        let is_compact = line.word().is_some()
            && (characters == size.width || characters == size.area() && size.width > 1)
            || line.has_groups(size.height, size.width);
        // `11 12` is a row of a puzzle that holds such numbers, and otherwise a whole grid.
        let is_long = |number: u32| number.checked_ilog10() == Some(size.width as u32 - 1);
        let has_long_numbers = || {
            self.clues
                .cells
                .iter()
                .flatten()
                .filter_map(Clue::number)
                .any(is_long)
        };
        let cells = if is_compact && !(is_spaced && has_long_numbers()) {
            line.characters().collect()
        } else if is_spaced || (line.count == size.area() && size.width > 2) {
            line.spread(0, if is_spaced { size.width } else { line.count })
                .into_owned()
        } else {
            Vec::new()
        };
        let row = |cells: &[Token<'a>]| Row {
            line: line.number,
            text: line.text,
            cells: cells.to_vec(),
        };
        match cells.iter().all(|&cell| syntax.is_cell(cell)) {
            true => cells.chunks(size.width.max(1)).map(row).collect(),
            false => Vec::new(),
        }
    }

    /// Whether a row that is one too many can be a size header or a title such as `Daily`.
    fn could_be_heading(&self, row: &Row) -> bool {
        let cells = || row.cells.iter().filter(|cell| !cell.text.is_empty());
        let numbers: Vec<_> = cells().map(|cell| cell.text.parse().ok()).collect();
        let (rows, cols) = (Some(self.clues.size.height), Some(self.clues.size.width));
        let is_word = |cell: &Token| {
            let is_value = self.clues.alphabet.number(cell.text).is_some();
            cell.text.starts_with(char::is_alphabetic)
                && !self.syntax().is_sure_cell(*cell)
                && !is_value
        };
        numbers == [rows, cols] || (rows == cols && numbers == [rows]) || cells().any(is_word)
    }

    fn not_a_row(&self, line: &SourceLine) -> ParseError {
        let width = self.clues.size.width;
        let cells: Vec<_> = match line.word().filter(|_| width > 1) {
            Some(word) => word.characters().take(MAX_SIDE + 1).collect(),
            None => line.tokens.clone(),
        };
        if trimmed(line.text) == "no solution" {
            return line.error_at_start(
                "expected a grid; to learn whether there is no solution, use `solve`",
            );
        }
        if let Some(cell) = cells.iter().find(|&&cell| !self.syntax().is_cell(cell)) {
            let signs = if self.values == Values::Shading {
                ", `.`, `*` or `#`"
            } else {
                ""
            };
            return line.error(
                cell.offset,
                format!("expected a number{signs}, found {}", found(cell.text)),
            );
        }
        let (expected, count) = (counted(width, "cell", "cells"), cells.len().max(line.count));
        line.error_at_end(format!(
            "expected {expected}, as in the puzzle, found {count}"
        ))
    }

    fn answer(&self, rows: &[Row]) -> Result<Answer, ParseError> {
        let text = |cell: Cell| rows[cell.row].cells[cell.col].text;
        marks::answer(self.clues, self.values, self.grid_first, text).map_err(|(cell, expected)| {
            let message = format!("expected {expected}, found {}", found(text(cell)));
            rows[cell.row].error(cell.col, message)
        })
    }
}
