//! Files of the editor: the line `pzprv3`, the genre, and then its parts. Those of PencilBox lack
//! the first two lines, and write a blank as `0`.

use std::iter::Peekable;

use super::genre::{
    FilePart, Genre, Genres, QUESTION_MARKS, VARIANT, blank, circle, genre_named, unless_blank,
};
use crate::ParseError;
use crate::puzzle::notation::fields::{Fields, found, is_comment, is_digits, number, trimmed};
use crate::puzzle::notation::reading::{
    Found, MAX_PUZZLES, Notation, Zero, read_side, too_many_puzzles,
};
use crate::puzzle::{Clue, MAX_SIDE, Size};
use crate::text::{self, counted};

fn is_opening(line: &str) -> bool {
    matches!(trimmed(line), "pzprv3" | "pzprv3.1")
}

fn is_variant(line: &str) -> bool {
    line.trim_start().starts_with("v:")
}

/// The editor keeps its own data after the marks.
fn is_appendix(line: &str) -> bool {
    let starts = ["info:", "history:", "__HISTORY__", "TrialData(", "http://"];
    starts.iter().any(|it| line.starts_with(it))
}

pub(crate) fn is_file(text: &str, genres: &Genres) -> bool {
    let is_filler = |line: &str| trimmed(line).is_empty() || is_comment(line) || is_variant(line);
    let lines = text::lines(text).filter(|(_, line)| !is_filler(line));
    // One line may come first, as a title.
    lines.take(2).any(|(_, line)| is_opening(line)) || pencilbox(text, genres).is_some()
}

/// The genre of a PencilBox file. Without its marks, such a file is a grid under a header.
fn pencilbox(text: &str, genres: &Genres) -> Option<&'static Genre> {
    let genre = genres.pencilbox?;
    let lines = text::lines(text).map(|(_, line)| trimmed(line));
    let mut lines = lines.filter(|line| !line.is_empty());
    let is_side = |side: &usize| (1..=MAX_SIDE).contains(side);
    let mut side = || {
        lines
            .next()
            .filter(|it| is_digits(it))?
            .parse()
            .ok()
            .filter(is_side)
    };
    let (height, width) = (side()?, side()?);
    let mut marks = lines.nth(height)?.split_whitespace();
    let is_whole = width > 1 && marks.clone().count() == width;
    (is_whole && marks.all(|it| shading(it).is_some())).then_some(genre)
}

pub(super) fn shading(mark: &str) -> Option<Option<u32>> {
    match mark {
        "#" => Some(Some(1)),
        "+" => Some(Some(0)),
        "." => Some(None),
        _ => None,
    }
}

/// A player's value from 1 to `last`, or an open cell.
pub(super) fn value(cell: &str, last: u32) -> Option<Option<u32>> {
    match cell.split('[').next()? {
        "." | "+" | "-" | "=" | "%" | "c" => Some(None),
        value => number(value).filter(|it| (1..=last).contains(it)).map(Some),
    }
}

pub(crate) fn read_file(
    text: &str,
    genres: &Genres,
    zero: Option<Zero>,
) -> Vec<Result<Found, ParseError>> {
    let lines = text::lines(text).filter(|(_, line)| !trimmed(line).is_empty());
    let mut reader = Reader {
        lines: lines.peekable(),
        last: 0,
        keeps_commas: false,
    };
    let (mut puzzles, mut headless) = (Vec::new(), pencilbox(text, genres));
    while puzzles.is_empty() || reader.lines.peek().is_some() {
        if puzzles.len() == MAX_PUZZLES {
            return vec![Err(too_many_puzzles(reader.last))];
        }
        puzzles.push(match headless.take() {
            Some(genre) => reader.body(genre, zero.or(Some(Zero::Blank))),
            None => reader.puzzle(genres, zero),
        });
        reader.skip(|line| !is_opening(line) && !is_variant(line));
    }
    puzzles
}

pub(super) struct Reader<I: Iterator> {
    lines: Peekable<I>,
    /// The number of the last line that was taken.
    last: usize,
    /// Whether the cells of the present grid have commas.
    pub(super) keeps_commas: bool,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<I> {
    fn skip(&mut self, test: impl Fn(&str) -> bool) {
        while self.lines.next_if(|(_, line)| test(line)).is_some() {}
    }

    fn puzzle(&mut self, genres: &Genres, zero: Option<Zero>) -> Result<Found, ParseError> {
        let title = self.opening()?;
        let name = self.line("the kind of puzzle")?;
        let genre = genre_named(trimmed(name.text), genres);
        let mut found = self.body(genre.map_err(|why| name.error_at_start(why))?, zero)?;
        if let Some((line, title)) = title {
            let lost = text::undecoded(title).map(|why| format!("line {line}: the title {why}"));
            found.notes.extend(lost);
            (found.title, found.prose) = (Some(title.to_owned()), title.to_owned());
        }
        Ok(found)
    }

    /// Moves past `pzprv3`, and returns the title if one came before it.
    fn opening(&mut self) -> Result<Option<(usize, &'a str)>, ParseError> {
        self.skip(is_comment);
        let title = (self.lines).next_if(|(_, line)| !is_opening(line) && !is_variant(line));
        self.skip(is_comment);
        let variant = self.lines.next_if(|(_, line)| is_variant(line));
        let opening = self.lines.next_if(|(_, line)| is_opening(line));
        match (variant, opening) {
            (Some((number, _)), _) => Err(ParseError::new(number, 1, VARIANT)),
            (None, Some((number, _))) => {
                self.last = number;
                Ok(title.map(|(number, line)| (number, trimmed(line))))
            }
            (None, None) => {
                let (number, line) = title.unwrap_or((1, ""));
                let message = format!("expected `pzprv3`, found {}", found(trimmed(line)));
                Err(ParseError::new(number, 1, message))
            }
        }
    }

    fn body(&mut self, genre: &Genre, zero: Option<Zero>) -> Result<Found, ParseError> {
        let (mut puzzle, first) = (blank(Size::default(), Notation::Pzprv3), self.last + 1);
        for part in genre.file {
            self.part((genre, *part), &mut puzzle, zero)?;
        }
        self.skip(is_comment);
        if let Some((number, line)) = self.unread() {
            let found = found(trimmed(line));
            let message = format!("expected the end of the puzzle, found {found}");
            return Err(ParseError::new(number, 1, message));
        }
        (genre.complete)(&mut puzzle.clues).map_err(|why| ParseError::new(first, 1, why))?;
        puzzle.line = first;
        Ok(puzzle)
    }

    fn part(
        &mut self,
        (genre, part): (&Genre, FilePart),
        puzzle: &mut Found,
        zero: Option<Zero>,
    ) -> Result<(), ParseError> {
        let (size, next_line) = (puzzle.clues.size, self.last + 1);
        match part {
            FilePart::Sides | FilePart::Side => {
                let height = self.side("the number of rows")?;
                let width = match part {
                    FilePart::Side => height,
                    _ => self.side("the number of columns")?,
                };
                *puzzle = blank(Size { width, height }, Notation::Pzprv3);
            }
            FilePart::Param(name) => {
                let value = self.count(name)?;
                puzzle.clues.variant.state(name, value.into());
            }
            FilePart::Numbers => {
                let mut has_unknown = false;
                puzzle.clues.cells = self.grid(size, "a number or `.`", |cell| match cell {
                    "." => Some(None),
                    "-" => Some(genre.question_mark(&mut has_unknown)),
                    _ => number(cell).map(|number| unless_blank(number, zero)),
                })?;
                let note = has_unknown.then(|| format!("line {next_line}: {QUESTION_MARKS}"));
                puzzle.notes.extend(note);
            }
            FilePart::ShadedNumbers => {
                let cells = self.grid(size, "a number, `-`, `#`, `+` or `.`", |cell| {
                    Some(match shading(cell) {
                        Some(mark) => (None, mark),
                        None if cell == "-" => (genre.question_mark(&mut false), None),
                        None => (Some(Clue::Number(number(cell)?)), None),
                    })
                })?;
                (puzzle.clues.cells, puzzle.marks) = cells.into_iter().unzip();
            }
            FilePart::Circles => {
                puzzle.clues.cells = self.grid(size, "`1`, `2` or `.`", |cell| match cell {
                    "." => Some(None),
                    _ => number(cell).filter(|it| matches!(it, 1 | 2)).map(circle),
                })?;
            }
            FilePart::Lists => self.lists(puzzle)?,
            FilePart::Rim => self.rim(puzzle)?,
            FilePart::Sums => self.sums(puzzle)?,
            FilePart::Rooms => {
                self.count("regions")?;
                let labels = self.grid(size, "the number of a region", number)?;
                let differ =
                    |pair: [_; 2]| labels[size.index(pair[0])] != labels[size.index(pair[1])];
                puzzle.clues = std::mem::take(&mut puzzle.clues).with_borders(differ);
            }
            _ if self.unread().is_none() => {}
            FilePart::Shading => {
                puzzle.marks = self.grid(size, "one of the marks `#`, `+` and `.`", shading)?;
            }
            FilePart::Values => {
                let expected = format!("a value from 1 to {} or `.`", size.width);
                puzzle.marks = self.grid(size, &expected, |it| value(it, size.width as u32))?;
            }
            FilePart::Ticks => {
                self.grid(size, "`-` or `.`", |it| {
                    matches!(it, "-" | ".").then_some(())
                })?;
            }
            FilePart::EdgeMarks => {
                let is_mark = |it: &str| is_digits(it.trim_start_matches('-'));
                let is_edges = |line: &str| line.split_whitespace().all(is_mark);
                if let Some((first, _)) = self.unread().filter(|it| is_edges(it.1)) {
                    self.skip(is_edges);
                    let note = format!("line {first}: skipped the marks on the sides of cells");
                    puzzle.notes.push(note);
                }
            }
        }
        Ok(())
    }

    /// The next line, if it belongs to this puzzle.
    pub(super) fn unread(&mut self) -> Option<(usize, &'a str)> {
        let next = self.lines.peek().copied();
        next.filter(|(_, line)| !is_opening(line) && !is_variant(line) && !is_appendix(line))
    }

    fn line(&mut self, expected: &str) -> Result<Fields<'a>, ParseError> {
        let Some((number, line)) = self.unread() else {
            let message = format!("expected {expected}, found the end of the puzzle");
            return Err(ParseError::new(self.last + 1, 1, message));
        };
        self.lines.next();
        self.last = number;
        // The commas among pencil marks part no cells.
        Ok(match self.keeps_commas || line.contains('[') {
            true => Fields::split_at_spaces(number, line, 0..line.len()),
            false => Fields::split(number, line, 0..line.len()),
        })
    }

    fn side(&mut self, what: &str) -> Result<usize, ParseError> {
        let line = self.line(what)?;
        read_side(trimmed(line.text), what).map_err(|message| line.error_at_start(message))
    }

    fn count(&mut self, things: &str) -> Result<u32, ParseError> {
        let what = format!("the number of {things}");
        let line = self.line(&what)?;
        let text = trimmed(line.text);
        number(text)
            .ok_or_else(|| line.error_at_start(format!("expected {what}, found {}", found(text))))
    }

    pub(super) fn grid<T>(
        &mut self,
        size: Size,
        expected: &str,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<Vec<T>, ParseError> {
        let row = format!("a row of {}", counted(size.width, "cell", "cells"));
        let mut cells = Vec::new();
        while cells.len() < size.area() {
            let line = self.line(&row)?;
            if line.tokens.len() != size.width {
                let message = format!("expected {row}, found {}", line.tokens.len());
                return Err(line.error_at_end(message));
            }
            for &token in &line.tokens {
                let wrong = || line.not_a_cell(token, size.cell(cells.len()), expected);
                cells.push(read(token.text).ok_or_else(wrong)?);
            }
        }
        Ok(cells)
    }
}
