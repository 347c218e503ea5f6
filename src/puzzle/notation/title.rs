//! Whether a line above a grid is a title. A first row with a mistake in it must not pass for one.

use super::fields::{Token, number, trimmed};
use super::header::headed;
use super::inputs;
use super::reading::Note;
use super::syntax::{LineClass, SourceLine, Syntax};
use super::table::Rows;
use crate::ParseError;
use crate::puzzle::MAX_SIDE;
use crate::text::excerpt;

/// Judges the first of some lines, which `is_first` in its text or not. What is no title starts a
/// puzzle, which may yet prove malformed.
pub(super) fn is_title(
    lines: &[SourceLine],
    syntax: &Syntax,
    is_first: bool,
    notes: &mut Vec<Note>,
) -> Result<bool, ParseError> {
    let (line, rest) = (&lines[0], &lines[1..]);
    if !matches!(line.class, LineClass::Letters | LineClass::Text) {
        return Ok(false);
    }
    let above_link = rest.first().is_some_and(|it| it.class == LineClass::Link);
    if syntax.expects_links() {
        return Ok(above_link);
    }
    if syntax.by_inputs.is_some() {
        return Ok(above_link || inputs::is_title(lines, syntax));
    }
    let is_numeric = line.is_mostly_numbers() || syntax.is_mostly_cells(line);
    if is_numeric && line.tokens.len() > 1 {
        return Ok(false);
    }
    if above_link || headed(rest, syntax).is_some() {
        return Ok(true);
    }
    let is_flawed = is_numeric && !line.is_row();
    let Some(below) = Rows::unheaded(rest, syntax) else {
        return Ok(!(is_flawed || is_first && line.is_row()));
    };
    let (is_compact, width, touches) = (below.is_compact(), below.width(), !rest[0].apart);
    let is_square = below.square().is_some();
    if let Some(remark) = remark_after_row(line, &below, syntax).filter(|_| touches && !is_square) {
        return Err(line.error(remark.offset, format!(
            "expected the end of the row, found {}: put remarks and titles on a line that starts with `#`",
            excerpt(remark.text)
        )));
    }
    let text = excerpt(trimmed(line.text));
    let mut note = |reading: &str| notes.push((line.number, format!("read {text} as {reading}")));
    let same_style = line.word().is_some() == is_compact;
    let are_cells = is_compact || line.tokens.iter().all(|&it| syntax.is_cell(it));
    let is_row = line.is_row() && same_style && are_cells;
    let has_letter = |it: &SourceLine| it.text.contains(|c: char| c.is_ascii_alphabetic());
    let has_letters = below.lines().iter().any(has_letter) || is_compact && width > 9;
    // In Hitori, `A B` with a blank line and then numbers below it is a title.
    let stands_off = syntax.strict && !(is_compact || touches || has_letters);
    if is_row && !stands_off && (line.width() > MAX_SIDE || Rows::start_a_square(lines, syntax)) {
        if !has_letters {
            note("the first row of a square grid, not as a title");
        }
        return Ok(false);
    }
    let has_cells = has_cells(line, &rest[0]);
    // A square grid lacks just this row, so the mistake is in the row.
    let fills_square = !is_compact && line.count == width && below.height + 1 == width;
    if fills_square && touches && has_cells && (!line.is_heading() || line.has_gap()) {
        return Ok(false);
    }
    let as_wide = same_style
        && line.width() == width
        && (is_compact || line.tokens.len() == width || line.is_row());
    let is_like_a_row = match is_row {
        true => as_wide || has_letters && !(is_compact && line.text.contains(char::is_uppercase)),
        false => is_flawed || as_wide && has_cells && touches,
    };
    if !is_like_a_row {
        return Ok(true);
    }
    // Even if the grid below is square, this line may make it an oblong one.
    let has_one_case =
        !line.text.contains(char::is_lowercase) || !line.text.contains(char::is_uppercase);
    let is_one_more = is_flawed || is_row && has_cells && has_one_case && has_letters;
    if is_one_more && as_wide && touches && !syntax.legend.counts_from_one() {
        Ok(false)
    } else if is_square && below.height > 1 || is_row && !touches {
        note("a title, not as a row");
        Ok(true)
    } else if is_row && !has_letters && (is_compact || !has_cells && line.tokens.len() > 1) {
        Err(line.error_at_start(format!(
            "{text} could be a title or a row: start a title with `#`, or add a header `rows cols` above the first row"
        )))
    } else {
        Ok(is_row && !has_letters && !has_cells)
    }
}

/// Whether a line has something of a row: a number, a lone sign, or the letters of the next line.
fn has_cells(line: &SourceLine, next: &SourceLine) -> bool {
    let Some(word) = line.only_token() else {
        return (line.tokens.iter()).any(|it| it.length() == 1 || number(it.text).is_some());
    };
    let shared = (word.text.chars().take(MAX_SIDE)).filter(|&c| next.text.contains(c));
    word.text.contains(|c: char| c.is_ascii_digit()) || 2 * shared.count() > word.length()
}

/// The first word after what would be a whole first row for the grid below.
fn remark_after_row<'a>(line: &SourceLine<'a>, below: &Rows, syntax: &Syntax) -> Option<Token<'a>> {
    let (first, width) = (line.tokens[0], below.width());
    if below.is_compact() {
        let is_row = first.length() == width && syntax.is_compact_row(first);
        let has_digit = first.text.starts_with(|c: char| c.is_ascii_digit());
        return line.tokens.get(1).copied().filter(|_| is_row && has_digit);
    }
    let (row, rest) = line.tokens.split_at_checked(width)?;
    let is_row = row.iter().all(|&it| syntax.is_sure_cell(it));
    rest.first().copied().filter(|_| is_row)
}
