//! How the cells of one grid lie in its lines.

use std::ops::Range;

use super::fields::{Token, number};
use super::reading::{Notation, too_large};
use super::syntax::{LineClass, SourceLine, Syntax};
use crate::ParseError;
use crate::puzzle::{MAX_SIDE, Size};
use crate::text::counted;

/// The first lines of a text, taken as rows. They are added one at a time, so that a reader can
/// ask after each whether the grid could end there.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    source: &'a [SourceLine<'a>],
    syntax: &'a Syntax<'a>,
    pub(super) height: usize,
    /// The length of each line's only token, while all have one and they agree.
    characters: Option<usize>,
    /// Whether each line is a single token, at the same indent, and not clearly a field.
    words: bool,
    /// Whether each such token could be one cell.
    numeric: bool,
    /// The fields that any line fills.
    filled: Range<usize>,
    /// The fewest fields that a line has.
    fields: usize,
    /// Whether an empty field stands between two cells, which shows that blanks are written so.
    pub(super) has_gaps: bool,
}

impl<'a> Rows<'a> {
    /// So many lines, and at least one. `None` if there are fewer, or the first is a link.
    pub(super) fn new(source: &'a [SourceLine], height: usize, syntax: &'a Syntax) -> Option<Self> {
        let lines = source.get(..height.max(1))?;
        let mut rows = Self {
            source,
            syntax,
            height: 0,
            characters: lines[0].word().map(Token::length),
            words: true,
            numeric: true,
            filled: lines[0].filled(),
            fields: lines[0].count,
            has_gaps: false,
        };
        lines.iter().for_each(|line| rows.add(line));
        (lines[0].class != LineClass::Link).then_some(rows)
    }

    /// The grid that has no header: a square, even across blank lines, or else all up to a break.
    pub(super) fn unheaded(source: &'a [SourceLine], syntax: &'a Syntax) -> Option<Self> {
        let mut rows = Self::new(source, 1, syntax)?;
        while let Some(line) = source.get(rows.height).filter(|line| !line.apart)
            && rows.height <= MAX_SIDE
            && (rows.height == 1 || rows.square().is_none())
        {
            rows.add(line);
        }
        let mut joined = rows.clone();
        while joined.square().is_none() {
            if joined.height >= joined.width().min(MAX_SIDE) || !joined.grow() {
                return Some(rows);
            }
        }
        Some(joined)
    }

    pub(super) fn start_a_square(source: &[SourceLine], syntax: &Syntax) -> bool {
        Rows::unheaded(source, syntax).is_some_and(|it| it.square().is_some())
    }

    fn add(&mut self, line: &SourceLine) {
        let (word, filled) = (line.word(), line.filled());
        let length = word.map(Token::length);
        self.height += 1;
        self.has_gaps |= line.has_gap() || !line.tokens[0].text.is_empty() && filled != self.filled;
        self.characters = self.characters.filter(|&it| length == Some(it));
        self.words &= length.is_some_and(|it| it > 1 || line.count == 1) && filled == self.filled;
        self.numeric &= length == Some(1) || word.is_none_or(|it| number(it.text).is_some());
        self.filled = self.filled.start.min(filled.start)..self.filled.end.max(filled.end);
        self.fields = self.fields.min(line.count);
    }

    /// Adds the next line, and tells whether that is a row and fits.
    pub(super) fn grow(&mut self) -> bool {
        self.source.get(self.height).is_some_and(|line| {
            self.add(line);
            // A declared clue is judged by its form, whose message tells more than one about size.
            let has_misfit = || {
                self.syntax.legend.is_declared()
                    && line.class == LineClass::Text
                    && (!line.apart || self.syntax.is_mostly_cells(line))
            };
            (line.is_row() || has_misfit()) && self.is_even()
        })
    }

    pub(super) fn lines(&self) -> &'a [SourceLine<'a>] {
        &self.source[..self.height]
    }

    /// Whether a grid may end here: at a break, or at text that is unlike a row.
    pub(super) fn can_end(&self) -> bool {
        let last = &self.source[self.height - 1];
        (self.source.get(self.height)).is_none_or(|it| it.apart || it.is_unlike(last))
    }

    /// Whether blank lines or rulers lie between them.
    pub(super) fn are_joined(&self) -> bool {
        self.lines()[1..].iter().any(|line| line.apart)
    }

    pub(super) fn is_compact(&self) -> bool {
        (self.syntax.format).map_or(self.words, |it| it == Notation::Compact)
    }

    /// Whether they can be rows of one width.
    pub(super) fn is_even(&self) -> bool {
        (self.is_compact() && self.characters.is_some()) || self.is_even_when_spaced()
    }

    fn is_even_when_spaced(&self) -> bool {
        self.syntax.format != Some(Notation::Compact) && self.filled.end <= self.fields
    }

    /// The width when nothing suggests another.
    pub(super) fn width(&self) -> usize {
        (self.characters.filter(|_| self.is_compact())).unwrap_or(self.fields)
    }

    /// Whether every line starts, or every line ends, with an empty field.
    pub(super) fn has_empty_side(&self) -> bool {
        !self.is_compact() && self.filled.len() < self.fields
    }

    /// The grid of this width, leaving out empty fields at the sides if need be.
    pub(super) fn fit(&self, width: usize) -> Option<Table<'a>> {
        let compact = self.is_compact() && self.characters == Some(width);
        let is_spaced = self.is_even_when_spaced() && (self.numeric || !self.words);
        let mut table = Table::new(self.lines(), compact, width);
        if compact || is_spaced && (self.filled.end..=self.fields).contains(&width) {
            return Some(table);
        }
        table.margin = self.filled.start;
        (is_spaced && self.filled.len() == width).then_some(table)
    }

    /// The square grid that ends here. A lone `12` is a compact row, not the number twelve.
    pub(super) fn square(&self) -> Option<Table<'a>> {
        let may_trim = self.height > 1 && !self.is_compact();
        (self.fit(self.height))
            .filter(|_| (may_trim || self.width() == self.height) && self.can_end())
    }

    /// The grid as it stands, which is refused when it is read if it is uneven.
    pub(super) fn as_they_stand(&self) -> Table<'a> {
        let first = &self.source[0];
        // A stray space in a compact grid is an error in that row, not a reason to read it as spaced.
        let starts_compact = first.count == 1 && first.tokens[0].length() > 1;
        let compact = self.is_compact() || self.syntax.format.is_none() && starts_compact;
        let width = match compact {
            true => first.tokens[0].length(),
            false if self.is_even() => self.fields,
            false => first.count,
        };
        Table::new(self.lines(), compact, width)
    }
}

/// A grid within a text: a line for each row, or one line for all.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) lines: &'a [SourceLine<'a>],
    pub(super) size: Size,
    /// Whether a character is a cell. Otherwise a field is, after `margin` empty ones.
    pub(super) compact: bool,
    margin: usize,
    /// How many lines above it say its size.
    pub(super) header: usize,
    /// Where the width comes from, for the message if a row has another.
    pub(super) why: &'a str,
}

impl<'a> Table<'a> {
    pub(super) fn new(lines: &'a [SourceLine], compact: bool, width: usize) -> Self {
        let height = lines.len();
        Self {
            lines,
            size: Size { width, height },
            compact,
            margin: 0,
            header: 0,
            why: "as in the first row",
        }
    }

    pub(super) fn on_one_line(lines: &'a [SourceLine], compact: bool, size: Size) -> Self {
        let mut table = Self::new(&lines[..1], compact, 0);
        (table.size, table.why) = (size, "for a square grid");
        table
    }

    pub(super) fn cells_in_a_line(&self) -> usize {
        self.size.area() / self.lines.len().max(1)
    }

    /// Visits every cell, row by row, as far as the rows are even. An empty field is an empty token.
    pub(super) fn each(
        &self,
        mut visit: impl FnMut(&'a SourceLine<'a>, Token<'a>) -> Result<(), ParseError>,
    ) -> Result<(), ParseError> {
        let too_wide = self.lines.first().filter(|_| self.size.width > MAX_SIDE);
        if let Some(line) = self.lines.get(MAX_SIDE).or(too_wide) {
            return Err(line.error_at_start(too_large()));
        }
        let (width, why) = (self.cells_in_a_line(), self.why);
        let uneven = |found: usize| match (found, counted(width, "cell", "cells")) {
            (0..=MAX_SIDE, cells) => format!("expected {cells}, {why}, found {found}"),
            _ => too_large(),
        };
        for line in self.lines {
            let is_one_word = self.compact && width == self.size.width;
            if let Some(extra) = line.tokens.get(1).filter(|_| is_one_word) {
                let message = "expected the end of the row: a compact grid has no separators";
                return Err(line.error(extra.offset, message));
            }
            if let ([word], true) = (&line.tokens[..], self.compact)
                && word.text.chars().count() == width
            {
                word.characters().try_for_each(|cell| visit(line, cell))?;
                continue;
            }
            let cells = match self.compact {
                true => line.characters().take(width.max(MAX_SIDE) + 1).collect(),
                false => line.spread(self.margin, width),
            };
            (cells.iter().take(width)).try_for_each(|&cell| visit(line, cell))?;
            match cells.iter().skip(width).find(|it| !it.text.is_empty()) {
                Some(extra) => return Err(line.error(extra.offset, uneven(cells.len()))),
                None if cells.len() != width => return Err(line.error_at_end(uneven(cells.len()))),
                None => {}
            }
        }
        Ok(())
    }
}
