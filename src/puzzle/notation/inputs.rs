//! A puzzle that is written as its rules declare: a header, and then the lines of each input.
//!
//! One grid of clues, one map of regions, or the two, are left to [`grid`](super::grid), which
//! knows more ways to write them. Here the size settles what each line is.

use super::fields::{Token, found, number, trimmed};
use super::reading::{Found, Notation, Note, too_large};
use super::syntax::{LineClass, SourceLine, Symbol, Syntax};
use super::table::{Rows, Table};
use super::{cells, forms};
use crate::ParseError;
use crate::logic::schema::{Form, Input, Places, Schema, Store};
use crate::puzzle::{Clue, Clues, MAX_SIDE, Size};
use crate::text::{counted, excerpt};

/// So many lines of so many clues each, or else of one list each.
pub(super) type Block = (usize, Option<usize>);

/// How an input lies in a file.
pub(super) fn blocks(input: &Input, Size { width, height }: Size) -> Vec<Block> {
    let mut blocks = match (input.places, input.forms == [Form::List]) {
        (Places::Header, _) => vec![],
        (Places::Cells, _) => vec![(height, Some(width))],
        (Places::Corners, _) => vec![(height + 1, Some(width + 1))],
        (Places::Edges, _) => vec![(height, Some(width - 1)), (height - 1, Some(width))],
        (Places::Columns, true) => vec![(width, None)],
        (Places::Rows, true) => vec![(height, None)],
        (Places::Columns, false) => vec![(1, Some(width))],
        (Places::Rows, false) => vec![(1, Some(height))],
    };
    blocks.retain(|&(lines, width)| lines > 0 && width != Some(0));
    blocks
}

/// The names of the numbers that follow the size in a header.
pub(crate) fn in_header(schema: &Schema) -> impl Iterator<Item = &Input> {
    (schema.inputs.iter()).filter(|it| it.places == Places::Header)
}

/// Whether a line is text above a puzzle, and not its first line with a mistake in it.
pub(super) fn is_title(lines: &[SourceLine], syntax: &Syntax) -> bool {
    let line = &lines[0];
    let is_like_next = lines.get(1).is_some_and(|next| {
        !next.apart && line.is_row() && next.form() == line.form() && header(next, syntax).is_none()
    });
    matches!(line.class, LineClass::Letters | LineClass::Text)
        && (line.is_heading()
            || !(is_like_next || line.is_mostly_numbers() || syntax.is_mostly_cells(line)))
}

/// The puzzle that starts some lines, and how many of them it takes, also if it is refused.
pub(super) fn puzzle(
    lines: &[SourceLine],
    syntax: &Syntax,
    notes: &mut Vec<Note>,
) -> (Result<Found, ParseError>, usize) {
    read(lines, syntax, notes).map_or_else(
        |error| {
            let starts =
                |it: &SourceLine| it.apart && (!it.is_row() || header(it, syntax).is_some());
            let is_own = |it: &&SourceLine| it.number < error.line || !starts(it);
            let taken = 1 + lines[1..].iter().take_while(is_own).count();
            (Err(error), taken)
        },
        |(clues, taken)| (Ok(Found::new(clues, Notation::Grid)), taken),
    )
}

/// A number, or the place of a word among the input's, from 1.
pub(crate) fn header_value(input: &Input, text: &str) -> Option<u32> {
    (1..)
        .zip(&input.forms)
        .find_map(|(place, form)| match form {
            Form::Word(word) => (word == text).then_some(place),
            _ => number(text),
        })
}

/// The inverse of [`header_value`].
pub(super) fn header_text(input: &Input, value: i64) -> Option<String> {
    match &input.forms[..] {
        [Form::Numbers(..)] => Some(u32::try_from(value).ok()?.to_string()),
        forms => match forms.get(usize::try_from(value).ok()?.checked_sub(1)?)? {
            Form::Word(word) => Some(word.clone()),
            _ => None,
        },
    }
}

/// The size on a line that can be a header, and its further numbers: all of them, or none.
fn header(line: &SourceLine, syntax: &Syntax) -> Option<(Size, Vec<u32>)> {
    let mut inputs = in_header(&syntax.legend.schema);
    let numbers = line.tokens.iter().enumerate().map(|(at, token)| {
        match (at >= 2).then(|| inputs.next()).flatten() {
            Some(input) => header_value(input, token.text),
            None => number(token.text),
        }
    });
    let numbers: Vec<_> = numbers.collect::<Option<_>>().filter(|_| !line.has_gap())?;
    let (height, width, rest) = match numbers[..] {
        [side] => (side, side, &[][..]),
        [height, width, ref rest @ ..] => (height, width, rest),
        [] => return None,
    };
    let (width, height) = (width as usize, height as usize);
    (rest.is_empty() || rest.len() == in_header(&syntax.legend.schema).count())
        .then(|| (Size { width, height }, rest.into()))
}

fn read(
    lines: &[SourceLine],
    syntax: &Syntax,
    notes: &mut Vec<Note>,
) -> Result<(Clues, usize), ParseError> {
    // Spreadsheets leave rows of empty fields around a table, which a header tells from blanks.
    let above = lines.iter().take_while(|it| is_empty(it)).count();
    if above > 0
        && lines
            .get(above)
            .is_some_and(|it| header(it, syntax).is_some() && it.tokens.len() > 1)
    {
        let (clues, taken) = read(&lines[above..], syntax, notes)?;
        return Ok((clues, above + taken));
    }
    let (first, schema) = (&lines[0], &syntax.legend.schema);
    let stated = header(first, syntax);
    // A lone number may also be a compact row.
    let is_sure = |size: Size| first.tokens.len() > 1 || fitting(lines, 1, size, syntax).is_some();
    let (size, numbers, start) = match stated {
        Some((size, numbers)) if is_sure(size) => (size, numbers, 1),
        stated => match (certain_size(lines, syntax), stated) {
            (Some(size), _) => (size, Vec::new(), 0),
            (None, Some((size, numbers))) if size.width <= MAX_SIDE => (size, numbers, 1),
            _ => {
                let names: String = in_header(schema)
                    .map(|it| format!(" {}", it.name))
                    .collect();
                let text = found(trimmed(first.text));
                let message = format!("expected the header `rows cols{names}`, found {text}");
                return Err(first.error_at_start(message));
            }
        },
    };
    if size.width.max(size.height) > MAX_SIDE {
        return Err(first.error_at_start(too_large()));
    } else if size.area() == 0 {
        return Err(first.error_at_start(forms::NO_CELLS));
    }
    let mut clues = Clues::blank(size);
    for (input, value) in in_header(schema).zip(numbers) {
        clues.variant.state(&input.name, value.into());
    }
    let mut at = start;
    for (input, store) in schema.stored().filter(|it| it.1 != Store::Param) {
        at = start_of((input, store), lines, at, size, syntax);
        let own = read_input(input, size, lines, &mut at, syntax, notes)?;
        match store {
            Store::Cells => clues.cells = own,
            Store::Regions => clues = clues.with_some_regions(own),
            _ => clues.others.push(own),
        }
    }
    // If the puzzle has such a row itself, that may have been meant as a gap.
    let below = lines[at..].iter().take_while(|it| is_empty(it)).count();
    if below > 0 && !lines[..at].iter().any(is_empty) {
        at += below;
    } else if !ends(lines, at, syntax) {
        let last = schema.inputs.iter().rfind(|it| it.places != Places::Header);
        return Err(lines[at].error_at_start(format!(
            "expected the end of a puzzle of {} after `{}`, found {}",
            shape(size),
            last.map_or("rows cols", |it| &it.name),
            excerpt(lines[at].text.trim())
        )));
    }
    Ok((clues, at))
}

fn is_empty(line: &SourceLine) -> bool {
    line.tokens[0].text.is_empty()
}

fn shape(size: Size) -> String {
    let rows = counted(size.height, "row", "rows");
    format!("{rows} and {}", counted(size.width, "column", "columns"))
}

/// Passes over an input's name as a caption, and over the grid of blanks that collections put above
/// the regions of a puzzle without clues in its cells.
fn start_of(
    (input, store): (&Input, Store),
    lines: &[SourceLine],
    mut at: usize,
    size: Size,
    syntax: &Syntax,
) -> usize {
    let is_blank = |it: Token| syntax.symbol(it.text) == Some(Symbol::Blank);
    let is_blank = |it: &SourceLine| it.width() == size.width && it.cells().all(is_blank);
    let grids = lines.get(at..at + 2 * size.height);
    if store == Store::Regions
        && !syntax.legend.clues
        && grids.is_some_and(|it| it[..size.height].iter().all(is_blank))
    {
        at += size.height;
    }
    let is_caption = |it: &SourceLine| {
        let text = trimmed(it.text).strip_suffix(':');
        text.is_some_and(|it| it.eq_ignore_ascii_case(&input.name))
    };
    at + usize::from(lines.get(at).is_some_and(is_caption))
}

/// The clues of one input, whose lines start at `at`, which is moved past them.
fn read_input(
    input: &Input,
    size: Size,
    lines: &[SourceLine],
    at: &mut usize,
    syntax: &Syntax,
    notes: &mut Vec<Note>,
) -> Result<Vec<Option<Clue>>, ParseError> {
    let mut clues = Vec::new();
    let why = format!("as `{}` has in a puzzle of {}", input.name, shape(size));
    for (height, width) in blocks(input, size) {
        let own = &lines[*at..lines.len().min(*at + height)];
        *at += own.len();
        match width {
            Some(width) if !own.is_empty() => {
                let fitted = Rows::new(own, own.len(), syntax).and_then(|it| it.fit(width));
                let is_word = |it: &SourceLine| width > 1 && it.word().is_some();
                let mut table = fitted.unwrap_or(Table::new(own, own.iter().all(is_word), width));
                table.why = &why;
                if input.forms == [Form::Regions] {
                    let map = cells::with_regions(None, &table, syntax, notes)?.regions;
                    let label = |number| (number > 0).then_some(Clue::Number(number));
                    clues.extend(map.into_iter().flatten().map(label));
                } else {
                    table.each(|line, token| {
                        let clue = forms::clue(input, (size, clues.len()), (line, token), syntax);
                        clue.map(|clue| clues.push(clue))
                    })?;
                }
            }
            _ => {
                for line in own {
                    if line.tokens.len() > MAX_SIDE {
                        return Err(line.error_at_start(too_large()));
                    }
                    let place = (size, clues.len());
                    clues.push(forms::line_of_numbers(input, place, line, syntax)?);
                }
            }
        }
        if own.len() < height {
            let hint = width.map_or(": write `0` for an empty list", |_| "");
            let expected = counted(height, "line", "lines");
            let message = format!("expected {expected}, {why}, found {}{hint}", own.len());
            return Err(lines[*at - 1].error_at_end(message));
        }
    }
    Ok(clues)
}

/// Where a puzzle of some size ends that starts at `at`, if each of its lines has the right width.
fn fitting(lines: &[SourceLine], mut at: usize, size: Size, syntax: &Syntax) -> Option<usize> {
    (size.width.max(size.height) <= MAX_SIDE && size.area() > 0).then_some(())?;
    for (input, store) in syntax.legend.schema.stored() {
        at = start_of((input, store), lines, at, size, syntax);
        for (height, width) in blocks(input, size) {
            let fits = |line: &SourceLine| {
                let has = |width| line.width() == width || line.can_have(width);
                line.class != LineClass::Link && width.is_none_or(has)
            };
            lines.get(at..at + height)?.iter().all(fits).then_some(())?;
            at += height;
        }
    }
    Some(at)
}

/// Whether a puzzle may end above a line. Files that were joined end to end have the next header
/// right there.
fn ends(lines: &[SourceLine], at: usize, syntax: &Syntax) -> bool {
    lines.get(at).is_none_or(|line| {
        let size = header(line, syntax).filter(|_| line.tokens.len() > 1);
        let end = size.and_then(|(size, _)| fitting(lines, at + 1, size, syntax));
        let is_whole = |end: usize| {
            lines
                .get(end)
                .is_none_or(|it| it.apart || !it.is_row() || header(it, syntax).is_some())
        };
        line.apart
            || line.class == LineClass::Text && is_title(&lines[at..], syntax)
            || end.is_some_and(is_whole)
    })
}

/// The size of a puzzle without a header, if only one suits its lines. A list has any length, so it
/// leaves no way to tell a header from a clue.
fn certain_size(lines: &[SourceLine], syntax: &Syntax) -> Option<Size> {
    let has_lines = |it| blocks(it, Size::square(2)).iter().any(|it| it.1.is_none());
    if syntax.legend.schema.inputs.iter().any(has_lines) {
        return None;
    }
    // The first line is as long as a side, or one off.
    let own = lines[0].width();
    let mut sizes = Vec::new();
    for side in own.saturating_sub(1)..=own + 1 {
        for other in 1..=MAX_SIDE {
            for (width, height) in [(side, other), (other, side)] {
                let size = Size { width, height };
                let end = fitting(lines, 0, size, syntax)
                    .filter(|&end| end > 0 && !lines[..end].iter().any(is_empty));
                if end.is_some_and(|end| ends(lines, end, syntax)) && !sizes.contains(&size) {
                    sizes.push(size);
                }
            }
        }
    }
    sizes.pop().filter(|_| sizes.is_empty())
}

#[cfg(test)]
mod tests;
