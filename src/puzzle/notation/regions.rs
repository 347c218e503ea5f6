//! Where a grid of clues ends, and the grid of region labels below it lies.

use super::cells;
use super::fields::{Token, trimmed};
use super::reading::Note;
use super::syntax::{SourceLine, Symbol, Syntax, up_to_break};
use super::table::{Rows, Table};
use crate::ParseError;
use crate::text::{counted, excerpt};

/// Whether a grid of blanks stands above the regions, as collections write a puzzle without clues.
/// A square of clues above a square of regions counts too, so that its clues are refused.
pub(super) fn follow_a_grid(lines: &[SourceLine], syntax: &Syntax) -> bool {
    let is_blank = |it: Token| syntax.symbol(it.text) == Some(Symbol::Blank);
    let has_blank = |it: &SourceLine| it.characters().any(is_blank);
    let is_all_blank = |it: &&SourceLine| it.width() > 1 && it.characters().all(is_blank);
    let stated = lines[0].as_header().map(|it| it.height);
    let rows = &lines[usize::from(stated.is_some())..];
    let Some(side) = rows.first().map(|it| it.width()) else {
        return false;
    };
    let (all, blank) = (
        up_to_break(rows, 1),
        rows.iter().take_while(is_all_blank).count(),
    );
    let are_two_squares = side > 1
        && (all, stated.unwrap_or(side)) == (2 * side, side)
        && (0..all).all(|at| has_blank(&rows[at]) == (at < side));
    let is_whole = stated.map_or(all == blank || all == 2 * blank, |it| it == blank);
    are_two_squares || blank > 0 && rows.len() >= 2 * blank && is_whole
}

/// How many lines clues without a header may have: a square, or half of those up to a break if the
/// other half has no blank.
pub(super) fn clue_rows(lines: &[SourceLine], syntax: &Syntax) -> usize {
    let (height, width) = (up_to_break(lines, 1), lines[0].width());
    let is_label = |it: Token| it.text == "#" || it.text.starts_with(char::is_alphanumeric);
    let is_labels = |it: &SourceLine| it.count == it.tokens.len() && it.characters().all(is_label);
    let (top, is_odd) = (&lines[..width.min(height)], height % 2 == 1);
    let is_square = Rows::new(top, top.len(), syntax).is_some_and(|it| it.square().is_some());
    let stands_apart = height == width && height < lines.len();
    if is_square && (is_odd || height > 2 * top.len()) {
        top.len()
    } else if !is_odd && !stands_apart && lines[height / 2..height].iter().all(is_labels) {
        height / 2
    } else {
        lines.len()
    }
}

/// Takes the labels that follow the lines taken so far, perhaps under a caption or a header.
pub(super) fn below<'a>(
    clues: &Table,
    lines: &'a [SourceLine],
    taken: &mut usize,
    syntax: &'a Syntax,
    notes: &mut Vec<Note>,
) -> Result<Table<'a>, ParseError> {
    let (height, width) = (clues.lines.len(), clues.cells_in_a_line());
    if let [line, rest @ ..] = &lines[*taken..]
        && (line.width() != width && line.as_header() == Some(clues.size)
            || rest.first().is_some_and(|it| line.is_unlike(it)))
    {
        let note = format!("skipped {} above the regions", excerpt(trimmed(line.text)));
        notes.push((line.number, note));
        *taken += 1;
    }
    let found = height.min(lines.len() - *taken);
    let rows = &lines[*taken..][..found];
    *taken += found;
    if found < height {
        let rows = counted(clues.size.height, "row", "rows");
        let name = cells::of_map(syntax);
        let message =
            format!("expected {rows} of region labels{name} after the clues, found {found}");
        return Err(lines[*taken - 1].error_at_end(message));
    }
    let fitted = Rows::new(rows, height, syntax).and_then(|it| it.fit(width));
    let mut table = fitted.unwrap_or(Table::new(rows, rows[0].word().is_some(), width));
    (table.size, table.why) = (clues.size, "as in the clues");
    Ok(table)
}
