//! Writing puzzles and answers of any kind.

use std::fmt::Write;

use super::legend::Legend;
use super::reading::Notation;
use super::syntax::HEADER_FOLLOWS;
use super::{inputs, stated};
use crate::logic::schema::{Form, Input, Store};
use crate::puzzle::{Answer, Cell, Clue, Clues, Size, Values};

/// A line for each row, with a gap between its cells.
pub(crate) fn rows(size: Size, gap: &str, mut write: impl FnMut(&mut String, Cell)) -> String {
    let mut text = String::with_capacity(3 * size.area());
    for cell in size.cells() {
        write(&mut text, cell);
        text += if cell.col + 1 == size.width {
            "\n"
        } else {
            gap
        };
    }
    text
}

pub(crate) fn add(text: &mut String, item: impl std::fmt::Display) {
    write!(text, "{item}").expect("a string takes any text");
}

fn add_clue(text: &mut String, clues: &Clues, cell: Cell) {
    match clues.clue(cell) {
        Some(Clue::Number(number)) => add(text, clues.alphabet.spell(*number)),
        Some(Clue::Word(word)) => text.push_str(word),
        Some(list) => text.push_str(&spelled(list, ",")),
        None => text.push('.'),
    }
}

/// The line `rows cols`. Above one row of two cells it would pass for the first row of a square.
pub(crate) fn header(Size { width, height }: Size) -> String {
    match (height, width) {
        (1, 2) => format!("{HEADER_FOLLOWS}\n1 2\n"),
        _ => format!("{height} {width}\n"),
    }
}

/// The values that a puzzle states, its spaced grid under a header, and then its regions. Such
/// texts can be joined with blank lines.
pub(crate) fn write_clues(clues: &Clues, legend: &Legend) -> String {
    if !legend.is_grids() {
        return write_inputs(clues, legend);
    }
    let size = clues.size;
    let mut text = stated::comments(&clues.variant.params) + &header(size);
    if !legend.has_only_regions() {
        text += &rows(size, " ", |text, cell| add_clue(text, clues, cell));
    }
    if legend.regions {
        text += &rows(size, " ", |text, cell| match clues.region(cell) {
            Some(0) => text.push(if size.width > 1 { '#' } else { '.' }),
            region => add(text, region.unwrap_or(1)),
        });
    }
    text
}

/// A header with the numbers that belong there, and then the lines of each declared input.
fn write_inputs(clues: &Clues, legend: &Legend) -> String {
    let (size, schema) = (clues.size, &legend.schema);
    let mut params = clues.variant.params.clone();
    let mut header = format!("{} {}", size.height, size.width);
    let value = |input: &Input| inputs::header_text(input, clues.variant.value(&input.name)?);
    let values = inputs::in_header(schema).map(|it| Some((&it.name, value(it)?)));
    for (name, value) in values.collect::<Option<Vec<_>>>().unwrap_or_default() {
        params.retain(|it| it.0 != *name);
        add(&mut header, format_args!(" {value}"));
    }
    let mut text = stated::comments(&params) + &header + "\n";
    let label = |&number: &u32| (number > 0).then_some(Clue::Number(number));
    let regions = Vec::from_iter(clues.regions.iter().flatten().map(label));
    for (input, store) in schema.stored() {
        let mut own = match store {
            Store::Param => continue,
            Store::Cells => clues.cells.iter(),
            Store::Regions => regions.iter(),
            Store::Other(at) => clues.others.get(at).map_or([].iter(), |it| it.iter()),
        };
        for (height, width) in inputs::blocks(input, size) {
            let (gap, width) = width.map_or((" ", 1), |width| (",", width));
            let is_map = input.forms == [Form::Regions] && width > 2;
            text += &rows(Size { width, height }, " ", |text, _| match own.next() {
                Some(Some(clue)) => text.push_str(&spelled(clue, gap)),
                _ => text.push(if is_map { '#' } else { '.' }),
            });
        }
    }
    text
}

/// A clue, with a gap between the numbers of a list.
pub(super) fn spelled(clue: &Clue, gap: &str) -> String {
    match clue {
        Clue::Number(number) => number.to_string(),
        Clue::Word(word) => word.to_string(),
        Clue::List(numbers) if numbers.is_empty() => "0".into(),
        Clue::List(numbers) => Vec::from_iter(numbers.iter().map(u32::to_string)).join(gap),
    }
}

/// Each cell's value, or else the clues with `*` on the shaded cells: compact or spaced, to suit
/// how the puzzle came.
pub(crate) fn write_answer(
    clues: &Clues,
    answer: &Answer,
    values: Values,
    notation: Notation,
) -> String {
    let written = |gap| {
        rows(clues.size, gap, |text, cell| {
            match (values, answer.value(cell)) {
                (Values::Range { .. }, value) => add(text, clues.alphabet.spell(value)),
                (Values::Shading, 1) => text.push('*'),
                (Values::Shading, _) => add_clue(text, clues, cell),
            }
        })
    };
    let is_compact = |text: &String| text.chars().count() == clues.size.area() + clues.size.height;
    let compact = (!matches!(notation, Notation::Grid | Notation::Pzprv3)).then(|| written(""));
    compact.filter(is_compact).unwrap_or_else(|| written(" "))
}
