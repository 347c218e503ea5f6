//! One puzzle that is written as a grid.
//!
//! A header that matches what follows is a header, and lines that make a square are one grid. Where
//! both hold, or neither does and another reading is likely, the text is refused.

use super::header::{self, headed, rows_of};
use super::reading::{Found, Notation, Note, too_large};
use super::syntax::{HEADER_FOLLOWS, SourceLine, Syntax, up_to_break};
use super::table::{Rows, Table};
use super::{cells, one_line, regions};
use crate::ParseError;
use crate::puzzle::{Clues, MAX_SIDE, Size};

const HEADER_ON_TWO_LINES: &str =
    "read this line and the next as the numbers of rows and of columns";
const HEADER_OR_ROW: &str =
    "read as a size header; if it is a row, put a header `rows cols` above it";
const EMPTY_SIDE: &str = "the empty fields at the side of this grid could be blank cells, or no cells: \
    write `.` in them, or remove them";
const COLUMN_OR_ROWS: &str = "these lines could be one column of numbers, or rows with a character \
    for each cell: use --format grid, or remove the separators";

/// A grid, or else how many lines its error is about.
type Located<'a> = Result<Table<'a>, (usize, ParseError)>;

/// The puzzle that starts some lines, and how many of them it takes, also if it is refused.
/// `in_batch` keeps whether the latest puzzle stood on one line.
pub(super) fn puzzle(
    lines: &[SourceLine],
    mut syntax: Syntax,
    in_batch: &mut bool,
    notes: &mut Vec<Note>,
) -> (Result<Found, ParseError>, usize) {
    syntax.two_grids |= syntax.legend.has_only_regions() && regions::follow_a_grid(lines, &syntax);
    let flat = one_line::table(lines, &syntax, *in_batch);
    *in_batch = flat.is_some();
    let table = match flat.map_or_else(|| first_grid(lines, &syntax, notes), Ok) {
        Ok(table) => table,
        Err((least, error)) => return (Err(error), up_to_break(lines, least)),
    };
    let mut taken = table.header + table.lines.len();
    if table.lines.len() > MAX_SIDE {
        taken = up_to_break(lines, taken);
    }
    let clues = if table.lines.is_empty() {
        Ok(Clues::default())
    } else if syntax.two_grids {
        let clues = cells::clues(&table, &syntax, notes);
        let labels = regions::below(&table, lines, &mut taken, &syntax, notes);
        clues.and_then(|clues| cells::with_regions(Some(clues), &labels?, &syntax, notes))
    } else if syntax.legend.regions {
        cells::with_regions(None, &table, &syntax, notes)
    } else {
        cells::clues(&table, &syntax, notes)
    };
    let notation = match table.compact {
        true => Notation::Compact,
        false => Notation::Grid,
    };
    (clues.map(|clues| Found::new(clues, notation)), taken)
}

fn first_grid<'a>(
    mut lines: &'a [SourceLine],
    syntax: &'a Syntax,
    notes: &mut Vec<Note>,
) -> Located<'a> {
    if syntax.two_grids && headed(lines, syntax).is_none() {
        lines = &lines[..regions::clue_rows(lines, syntax)];
    }
    let mut note = |text: &str| notes.push((lines[0].number, text.into()));
    let rows = Rows::unheaded(lines, syntax).expect("the line is no link");
    let (side, square, is_declared) = (rows.height, rows.square(), lines[0].is_header);
    let refusal = |message: &str| Err((side, lines[0].error_at_start(message)));
    let is_sudoku = syntax.legend.counts_from_one();
    let is_square_too = square.is_some() && side > 1 && !syntax.two_grids && !is_declared;
    match headed(lines, syntax) {
        Some(table) if !is_square_too || table.size.width != side => {
            let is_row =
                |mut it: Rows| it.grow() && (!it.is_compact() || it.width() == table.size.width);
            let could_be_row = Rows::new(lines, 1, syntax).is_some_and(is_row);
            if table.header == 2 {
                note(HEADER_ON_TWO_LINES);
            } else if (could_be_row || table.lines.is_empty()) && !is_declared {
                note(HEADER_OR_ROW);
            }
            return Ok(table);
        }
        // A lone row of two cells is no puzzle that anyone sets, and nor is an oblong Sudoku.
        Some(_) if syntax.format.is_none() && !is_sudoku && (side > 2 || rows.are_joined()) => {
            return refusal(&format!(
                "this could be a size header, or the first row of a {side}×{side} grid: put the line `{HEADER_FOLLOWS}` or the header `{side} {side}` above it"
            ));
        }
        _ => header::unmatched(lines, &rows, syntax).map_or(Ok(()), |it| Err((2, it)))?,
    }
    if rows.are_joined() {
        note(&format!(
            "read one {side}×{side} grid across blank lines or rulers; to part puzzles here, give each a header `rows cols`"
        ));
    }
    let is_trimmed = square.is_some() && rows.width() != side;
    let has_empty_side = square.is_none() && rows.is_even() && rows.has_empty_side();
    if is_trimmed && rows.has_gaps && !is_sudoku || has_empty_side && !rows.has_gaps {
        return refusal(EMPTY_SIDE);
    } else if is_trimmed {
        note(&format!(
            "read a {side}×{side} grid, without the empty fields at its side; write `.` for a blank there"
        ));
    } else if has_empty_side {
        note("read the empty fields at the side of the grid as blank cells");
    }
    let is_word = |it: &SourceLine| it.only_token().is_some_and(|it| it.length() > 1);
    let is_column = rows.width() == 1 && !rows.is_compact() && rows.lines().iter().all(is_word);
    match square {
        Some(square) => Ok(square),
        None if side == 1 => lone_line(lines, &rows, syntax, note),
        None if is_column && syntax.format.is_none() => refusal(COLUMN_OR_ROWS),
        None => Ok(rows.as_they_stand()),
    }
}

/// A line that stands alone is a row, or a compact grid with a group for each row.
fn lone_line<'a>(
    lines: &'a [SourceLine],
    row: &Rows<'a>,
    syntax: &Syntax,
    mut note: impl FnMut(&str),
) -> Located<'a> {
    let (line, cells) = (&lines[0], row.width());
    let (height, width) = (line.tokens.len(), line.tokens[0].length());
    let are_rows = line.tokens.iter().all(|&it| syntax.is_compact_row(it));
    let is_grouped = are_rows && line.has_groups(height, width);
    let groups = Table::on_one_line(lines, true, Size { width, height });
    match syntax.format {
        Some(Notation::Compact) if is_grouped => return Ok(groups),
        Some(_) => return Ok(row.as_they_stand()),
        None if is_grouped && height == width => {
            note(&format!(
                "read as a {height}×{height} grid; for one row of {height} numbers, use --format grid"
            ));
            return Ok(groups);
        }
        None => {}
    }
    let mut run = row.clone();
    let is_alike = |&at: &usize| {
        run.grow()
            && run.width() == cells
            && run.can_end()
            && headed(&lines[at..], syntax).is_none()
    };
    let count = 1 + (1..=MAX_SIDE).take_while(is_alike).count();
    let (one_row, side) = (rows_of(1, cells), cells.isqrt());
    let either = |other: &str| format!("this line could be {one_row}, or {other}");
    let remedy = format!("put the header `1 {cells}` above it, or each row on a line");
    let message = if count > 1 && count.max(cells) > MAX_SIDE {
        too_large()
    } else if count > 1 {
        format!(
            "these {count} rows, with blank lines between them, could be one grid or {count} puzzles: add a header `rows cols` to each puzzle"
        )
    } else if is_grouped && width > 2 {
        either(&rows_of(height, width)) + ": use --format grid or use --format compact"
    } else if side > 2 && side * side == cells {
        either(&format!("a {side}×{side} grid: {remedy}"))
    } else if syntax.legend.regions && !syntax.two_grids {
        either(&format!("a notation that is not known: {remedy}"))
    } else {
        if row.is_compact() {
            note(&format!("read as {one_row}"));
        }
        return Ok(row.as_they_stand());
    };
    Err((count, line.error_at_start(message)))
}
