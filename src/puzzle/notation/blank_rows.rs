//! Tells a row of blanks from a ruler or a blank line, within one block of lines.

use std::ops::Range;

use super::reading::Note;
use super::syntax::LineClass::{Comment, Dashes, Empty, Row, Ruler};
use super::syntax::SourceLine;
use crate::puzzle::Size;

const ROW_OR_GAP: &str =
    "these empty fields could be a row of blanks, or no row: write `.` in them, or remove them";

/// Dashes are a row if another line has their form or a header asks for just that row, and no row
/// writes a blank as `.`.
pub(super) fn of_dashes(block: &mut [SourceLine]) {
    let rows = || block.iter().filter(|line| line.is_row());
    if block.iter().all(|it| it.class != Dashes) || rows().any(|it| it.text.contains('.')) {
        return;
    }
    let forms: Vec<_> = rows().map(|it| it.form()).collect();
    for at in 0..block.len() {
        let line = &block[at];
        let is_spaced = line.tokens.iter().all(|token| token.length() == 1);
        let nearby = &block[at.saturating_sub(1)..block.len().min(at + 2)];
        let only_row = Size {
            width: line.count,
            height: 1,
        };
        let is_announced = at > 0 && block[at - 1].as_header() == Some(only_row);
        if line.class == Dashes
            && ((is_spaced || line.count == 1) && forms.contains(&line.form())
                || nearby.iter().filter(|it| it.text == line.text).count() > 1
                || (is_spaced && (block.len() == 1 || is_announced)))
        {
            block[at].class = Row;
        }
    }
}

/// Separators alone are a row if the grid then has the height that its width, its header or a known
/// size asks for. Otherwise they are a blank line, or in doubt where blanks are empty fields.
pub(super) fn of_separators(block: &mut [SourceLine], size: Option<Size>, notes: &mut Vec<Note>) {
    let Some(empty) = block.iter().find(|line| line.class == Empty) else {
        return;
    };
    let (first_empty, fields) = (empty.number, empty.count);
    let is_drawing = |line: &SourceLine| matches!(line.class, Ruler | Dashes | Comment);
    let mut lines: Vec<_> = block.iter_mut().filter(|it| !is_drawing(it)).collect();
    let (mut start, mut is_settled) = (0, size.is_some());
    while start < lines.len() {
        let grid = grid_at(&lines, start, fields, size).unwrap_or(start..start);
        (start, is_settled) = (grid.end.max(start + 1), is_settled || !grid.is_empty());
        for (at, line) in lines[grid].iter_mut().enumerate() {
            line.apart &= at == 0;
            if line.class == Empty {
                notes.push((
                    line.number,
                    "read the empty fields as a row of blanks".into(),
                ));
                line.make_row();
            }
        }
    }
    if !is_settled && has_empty_cells(&lines, fields) {
        lines.retain(|it| it.class == Empty && it.count == fields);
        for line in lines {
            line.make_row();
            line.doubt = Some(ROW_OR_GAP);
        }
    } else if !is_settled && lines.iter().any(|it| it.is_row() && it.count == fields) {
        let note = "skipped a row of empty fields; for a row of blanks, write `.` in them";
        notes.push((first_empty, note.into()));
    }
}

/// Whether the rows of so many fields write blanks as empty fields. The first row may be a header
/// or labels, whose empty fields are no cells.
fn has_empty_cells(lines: &[&mut SourceLine], fields: usize) -> bool {
    // A title in the first field could pass for a row of letters.
    let is_row = |it: &SourceLine| it.class == Row || it.is_row() && it.word().is_none();
    let rows = Vec::from_iter(lines.iter().filter(|it| it.count == fields && is_row(it)));
    let is_header = |it: &SourceLine| rows.len() > 2 && it.as_header().is_some();
    let is_labels = |it: &SourceLine| it.filled() == (1..fields) || is_header(it);
    let cells = &rows[usize::from(rows.first().is_some_and(|it| is_labels(it)))..];
    rows.iter().any(|it| it.has_gap()) || cells.iter().any(|it| it.filled() != cells[0].filled())
}

/// The lines of a whole grid of so many fields, if one starts here. Spreadsheets leave empty rows
/// above and below a table, so those count only where its height is stated, or where its blanks are
/// empty fields and it is square with them.
fn grid_at(
    lines: &[&mut SourceLine],
    start: usize,
    fields: usize,
    size: Option<Size>,
) -> Option<Range<usize>> {
    let is_row = |at: usize| lines.get(at).is_some_and(|it| it.is_row());
    let is_empty = |at: usize| lines.get(at).is_some_and(|it| it.class == Empty);
    let span = |first: usize, height: usize, with_edges: bool| {
        let end = first.checked_add(height)?;
        let fits = |at| (is_row(at) || is_empty(at)) && lines[at].count == fields;
        let is_whole = (first..end).all(fits) && !is_row(end);
        (is_whole && (with_edges || is_row(first) && is_row(end - 1))).then_some(first..end)
    };
    if start > 0 && is_row(start - 1) {
        return None;
    }
    let header = lines[start].as_header().filter(|it| it.width == fields);
    let headed = header.and_then(|it| span(start + 1, it.height, lines[start].count < fields));
    if headed.is_some() || size.is_some() {
        return headed.or_else(|| span(start, size?.height, true));
    }
    let is_alone = |it: &Range<usize>| !(is_empty(it.end) || start > 0 && is_empty(start - 1));
    let has_empties = |it: &Range<usize>| has_empty_cells(&lines[it.clone()], fields);
    let is_blank = |it: &Range<usize>| fields > 2 && it.clone().all(is_empty);
    // A separator may end each line.
    let has_spare = |at: usize| is_empty(at) || lines[at].filled().end < fields;
    let is_narrower =
        |it: &Range<_>| it.clone().all(has_spare) && (is_alone(it) || !has_empties(it));
    (span(start, fields, true).filter(|it| is_alone(it) && (is_blank(it) || has_empties(it))))
        .or_else(|| span(start, fields, false))
        .or_else(|| span(start, fields - 1, false).filter(is_narrower))
}
