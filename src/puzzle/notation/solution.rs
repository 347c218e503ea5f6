//! Reading someone's answer to a known puzzle: each cell's value, the puzzle's grid with a mark on
//! the shaded cells, or a mask.
//!
//! The puzzle's size tells rows from what stands around them, so nothing is guessed.

use super::fields::{self, Token, found, is_comment, narrow, trimmed};
use super::frame::Frame;
use super::syntax::{Line, Syntax};
use super::{Legend, Note, ReadOptions, told};
use crate::ParseError;
use crate::puzzle::{Answer, Cell, Clue, Clues, MAX_SIDE, Values};
use crate::text::{self, counted, excerpt};

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// What marks a shaded cell, in a grid or in a mask.
const MARKS: [&str; 12] = [
    "*", "#", "x", "X", "@", "■", "█", "⬛", "●", "★", "⭐", "💡",
];
const UNMARKED: [&str; 12] = ["-", "O", "o", ".", "", "0", "_", "·", "□", "⬜", "○", "+"];
/// What else marks a cell that has no clue, such as a lamp.
const LAMPS: [&str; 5] = ["o", "O", "L", "○", "+"];

/// The signs for shaded and for white, and how a message names them.
type Mask = (
    &'static [&'static str],
    &'static [&'static str],
    &'static str,
);
const BITS: Mask = (&["1"], &["0"], "`1` or `0`");
const STARS: Mask = (&["*", "★", "⭐"], &["x", "X"], "`*` or `x`");
const MASKS: [Mask; 4] = [
    (&MARKS, &UNMARKED, "`x` or `-`, or `X` or `O`"),
    BITS,
    (&["b", "B"], &["w", "W"], "`b` or `w`"),
    (
        &["true", "True", "TRUE"],
        &["false", "False", "FALSE"],
        "`true` or `false`",
    ),
];

/// The answer that a text gives, whether or not it keeps the rules, and notes on what was skipped.
pub(crate) fn read_answer(
    text: &str,
    clues: &Clues,
    values: Values,
) -> Result<(Answer, Vec<String>), ParseError> {
    AnswerReader::new(clues, values, false).read(text)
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

/// A number in digits, or a letter as a digit of base 36.
fn number(text: &str) -> Option<u32> {
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some(only), None) => narrow(only).to_digit(36),
        _ => fields::number(text),
    }
}

impl<'p> AnswerReader<'p> {
    pub(crate) fn new(clues: &'p Clues, values: Values, grid_first: bool) -> Self {
        let signs = MASKS
            .iter()
            .flat_map(|mask| mask.0.iter().chain(mask.1))
            .copied();
        let own = clues.cells.iter().flatten().filter_map(|clue| match clue {
            Clue::Word(word) => Some(&**word),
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
        for line in frame.by_ref().flatten() {
            let more = self.rows_in(&line);
            let is_header = line.as_header() == Some((size.height, size.width));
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
        let lines = Frame::new(text, self.syntax(), Some(self.clues.size)).flatten();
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
    fn rows_in<'a>(&self, line: &Line<'a>) -> Vec<Row<'a>> {
        let (size, syntax) = (self.clues.size, self.syntax());
        let is_spaced = (line.filled().end..=line.count).contains(&size.width);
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
            let mut cells = vec![Token::default(); if is_spaced { size.width } else { line.count }];
            line.tokens
                .iter()
                .for_each(|&token| cells[token.field] = token);
            cells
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
            cell.text.starts_with(char::is_alphabetic) && !self.syntax().is_sure_cell(*cell)
        };
        numbers == [rows, cols] || (rows == cols && numbers == [rows]) || cells().any(is_word)
    }

    fn not_a_row(&self, line: &Line) -> ParseError {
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

    /// Tries each way to write an answer. If none fits, the error is that of the one which got furthest.
    fn answer(&self, rows: &[Row]) -> Result<Answer, ParseError> {
        let (clues, size) = (self.clues, self.clues.size);
        let text = |cell: Cell| rows[cell.row].cells[cell.col].text;
        let mut furthest: Option<(Cell, String)> = None;
        let mut attempt = |value: &dyn Fn(Cell) -> Option<u32>,
                           expected: &dyn Fn(Cell) -> String| {
            let values = size.cells().map(|cell| value(cell).ok_or(cell));
            let wrong = match values.collect() {
                Ok(values) => return Some(Answer { size, values }),
                Err(wrong) => wrong,
            };
            if furthest.as_ref().is_none_or(|(cell, _)| *cell < wrong) {
                furthest = Some((wrong, expected(wrong)));
            }
            None
        };
        let answer = if let Values::Range { first, last } = self.values {
            let within = |value: Option<u32>| value.filter(|it| (first..=last).contains(it));
            let spell = |value| clues.alphabet.spell(value);
            let expected =
                |cell| format!("a value from {} to {} in {cell}", spell(first), spell(last));
            let spelled = |cell| {
                within(clues.alphabet.number(text(cell)).or_else(|| {
                    fields::number(text(cell)).filter(|_| clues.alphabet.first > first)
                }))
            };
            attempt(&spelled, &expected)
                .or_else(|| attempt(&|cell| within(number(text(cell))), &expected))
        } else {
            let in_grid = |cell| match clues.spelled(cell) {
                Some(clue) => format!("`*` or {}, which the puzzle has in {cell}", excerpt(&clue)),
                None => format!("`*` or `.`, which the puzzle has in {cell}"),
            };
            let marked = |cell, lamps: bool| {
                let is_lamp = lamps && clues.clue(cell).is_none() && LAMPS.contains(&text(cell));
                match self.agrees(cell, text(cell)) {
                    true => Some(0),
                    false if MARKS.contains(&text(cell)) || is_lamp => Some(1),
                    false => (lamps
                        && clues.regions.is_some()
                        && clues.clue(cell).is_none()
                        && number(text(cell)).is_some())
                    .then_some(0),
                }
            };
            let masked = |cell, (shaded, white, _): Mask| {
                let text = text(cell);
                shaded
                    .contains(&text)
                    .then_some(1)
                    .or(white.contains(&text).then_some(0))
            };
            let has = |signs: &[&str]| size.cells().any(|cell| signs.contains(&text(cell)));
            let early = [BITS, STARS]
                .into_iter()
                .filter(|mask| !self.grid_first && has(mask.0));
            let so_far = |mask: Mask| format!("{}, as in the mask so far", mask.2);
            let ways = early.map(Ok).chain([Err(false)]).chain(MASKS.map(Ok));
            ways.chain((!self.grid_first && (has(&MARKS) || has(&LAMPS))).then_some(Err(true)))
                .find_map(|way| match way {
                    Ok(mask) => attempt(&|cell| masked(cell, mask), &|_| so_far(mask)),
                    Err(lamps) => attempt(&|cell| marked(cell, lamps), &in_grid),
                })
        };
        answer.ok_or_else(|| {
            let (cell, expected) = furthest.expect("an attempt failed");
            rows[cell.row].error(
                cell.col,
                format!("expected {expected}, found {}", found(text(cell))),
            )
        })
    }

    /// Whether a text is what the puzzle has in a cell. A blank may have been written as 0.
    fn agrees(&self, cell: Cell, text: &str) -> bool {
        match self.clues.clue(cell) {
            Some(Clue::Number(own)) => number(text) == Some(*own),
            Some(Clue::Word(own)) => {
                own.eq_ignore_ascii_case(text) || (&**own == "x" && matches!(text, "#" | "■" | "█"))
            }
            None => matches!(text, "" | "." | "．" | "-" | "_" | "·") || number(text) == Some(0),
        }
    }
}
