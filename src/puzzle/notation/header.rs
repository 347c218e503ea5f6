//! The lines of numbers that may stand above a grid: its size, and the count of a batch. Such a line
//! is a header if it matches what follows.

use super::fields::number;
use super::one_line;
use super::reading::{MAX_PUZZLES, Notation, too_large};
use super::syntax::{LineClass, SourceLine, Syntax};
use super::table::{Rows, Table};
use crate::ParseError;
use crate::puzzle::{MAX_SIDE, Size};
use crate::text::counted;

/// The grid below a size header that matches it, if the lines start with one.
pub(super) fn headed<'a>(lines: &'a [SourceLine], syntax: &'a Syntax) -> Option<Table<'a>> {
    let size = lines.first()?.as_header()?;
    let below = |header: usize, width| {
        let mut table = grid_of(Size { width, ..size }, &lines[header..], syntax)?;
        (table.header, table.why) = (header, "as the header says");
        Some(table)
    };
    below(1, size.width).or_else(|| {
        let width = lines.get(1)?.as_header()?.width;
        below(2, width).filter(|_| width > 1 && lines[..2].iter().all(|it| it.count == 1))
    })
}

fn grid_of<'a>(size: Size, lines: &'a [SourceLine], syntax: &'a Syntax) -> Option<Table<'a>> {
    let Size { width, height } = size;
    if height.max(width) > MAX_SIDE || size.area() == 0 {
        let is_empty = size == Size::default() && lines.first().is_none_or(|it| it.apart);
        return is_empty.then(|| Table::new(&[], false, 0));
    }
    let mut rows = Rows::new(lines, 1, syntax)?;
    if lines[0].has_groups(height, width) && syntax.format != Some(Notation::Grid) && rows.can_end()
    {
        return Some(Table::on_one_line(lines, true, size));
    }
    while rows.height < height {
        rows.grow().then_some(())?;
    }
    // Files that were joined end to end have the next header right under the last row.
    let is_header = |it: &SourceLine| width > 2 && it.tokens.len() == 2 && it.as_header().is_some();
    let ends =
        rows.can_end() || syntax.two_grids || is_header(&lines[height]) && !rows.clone().grow();
    rows.fit(width).filter(|_| ends)
}

/// The error for a first line that can only be a header, though the grid below differs. `rows` is
/// the grid that it would start as a row.
pub(super) fn unmatched(lines: &[SourceLine], rows: &Rows, syntax: &Syntax) -> Option<ParseError> {
    let (line, Size { width, height }) = (&lines[0], lines[0].as_header()?);
    let own = Rows::new(lines, 1, syntax)?;
    let next = Rows::new(&lines[1..], 1, syntax)?;
    let is_header = if lines[1].apart {
        rows.height == 1
            && lines[1].class != LineClass::Text
            && next.width() != own.width()
            && (height <= MAX_SIDE || !own.is_compact())
    } else if own.is_compact() && next.is_compact() {
        next.width() > own.width() && (width == next.width() || width < 10)
    } else {
        next.width() > own.width() && !rows.is_even()
    };
    if !is_header || height.max(width) > MAX_SIDE {
        return is_header.then(|| line.error_at_start(too_large()));
    }
    let below = Rows::unheaded(&lines[1..], syntax)?;
    let at = line.number;
    let why = format!("as the size header `rows cols` on line {at} says");
    let mut table = Table::new(below.lines(), next.is_compact(), width);
    table.why = &why;
    let in_a_row = table.each(|_, _| Ok(()));
    let (expected, found) = (rows_of(height, width), rows_of(below.height, below.width()));
    let message = format!("expected {expected} under this size header, found {found}");
    (in_a_row.err().filter(|_| width > 0)).or(Some(line.error_at_start(message)))
}

/// Takes the third number off a header such as `6 6 1`, for a kind that has a `param` there.
pub(super) fn take_param(lines: &mut [SourceLine], syntax: &Syntax) -> Option<(&'static str, i64)> {
    let (name, [_, _, third]) = (syntax.legend.header_param?, &lines[0].tokens[..]) else {
        return None;
    };
    let value = number(third.text).filter(|_| !Rows::start_a_square(lines, syntax))?;
    let whole = lines[0].clone();
    lines[0].fields.tokens.pop();
    lines[0].fields.count = 2;
    if headed(lines, syntax).is_none() {
        lines[0] = whole;
        return None;
    }
    Some((name, value.into()))
}

/// The number that opens a batch, as in `10` above `[1]`.
pub(super) fn count(lines: &[SourceLine], syntax: &Syntax) -> Option<usize> {
    let ([first, next, ..], below) = (lines, lines.get(1..)?) else {
        return None;
    };
    let count = first.word()?.text.parse().ok()?;
    if syntax.by_inputs.is_some() {
        return next
            .is_heading()
            .then_some(count)
            .filter(|&it| it <= MAX_PUZZLES);
    }
    let opens_batch = next.is_heading()
        || headed(below, syntax).is_some_and(|it| it.size.width > 2)
        || one_line::table(below, syntax, false).is_some();
    let is_row =
        next.form() == first.form() && !next.apart && Rows::unheaded(lines, syntax)?.is_even();
    let has_tall_header = headed(below, syntax).is_some_and(|it| it.header == 2);
    let is_grid = is_row && !has_tall_header || headed(lines, syntax).is_some();
    (opens_batch && !is_grid && first.class == LineClass::Row && count <= MAX_PUZZLES)
        .then_some(count)
}

pub(super) fn rows_of(rows: usize, cells: usize) -> String {
    let rows = counted(rows, "row", "rows");
    format!("{rows} of {}", counted(cells, "cell", "cells"))
}
