//! From the tokens of a grid to its clues: blanks, zeros, words, letters and regions.

use super::fields::{Token, found, number};
use super::forms;
use super::reading::{Note, Zero};
use super::syntax::{SourceLine, Symbol, Syntax};
use super::table::Table;
use crate::ParseError;
use crate::logic::schema::{Form, Store};
use crate::puzzle::{Alphabet, Cell, Clue, Clues};
use crate::text::excerpt;

/// The first letter, `a`, among the digits of base 36.
const A: u32 = 10;

/// What a grid holds besides plain numbers, with where each first stands.
#[derive(Default)]
struct Seen<'a> {
    letters: Vec<(char, &'a SourceLine<'a>, Token<'a>, Cell)>,
    zero: Option<(&'a SourceLine<'a>, Token<'a>)>,
    blank: bool,
    /// The highest number that was written in digits.
    highest: u32,
}

pub(super) fn clues(
    table: &Table,
    syntax: &Syntax,
    notes: &mut Vec<Note>,
) -> Result<Clues, ParseError> {
    let (legend, size) = (syntax.legend, table.size);
    if !legend.is_declared() {
        return undeclared(table, syntax, notes);
    }
    let input = legend.input(Store::Cells);
    // A large Sudoku has letters for some of its numbers.
    let is_letter = |it: Token| matches!(syntax.symbol(it.text), Some(Symbol::Letter(_)));
    let is_lettered = legend.counts_from_one()
        && size.width > 9
        && input.is_some_and(|it| matches!(it.forms[..], [Form::Numbers(..)]))
        && table.lines.iter().any(|it| it.cells().any(is_letter));
    let lettered = is_lettered.then(|| undeclared(table, syntax, notes).ok());
    let fits = |clue: &Clue| input.is_some_and(|it| forms::fits(it, clue));
    if let Some(clues) = lettered.flatten()
        && clues.cells.iter().flatten().all(fits)
    {
        return Ok(clues);
    }
    let mut cells = Vec::new();
    table.each(|line, token| {
        cells.push(match input {
            Some(input) => forms::clue(input, (size, cells.len()), (line, token), syntax)?,
            None if syntax.symbol(token.text) == Some(Symbol::Blank) => None,
            None => {
                let expected = "`.`, since the rules declare no clues in cells";
                return Err(line.not_a_cell(token, size.cell(cells.len()), expected));
            }
        });
        Ok(())
    })?;
    Ok(Clues::new(size, cells))
}

fn undeclared(table: &Table, syntax: &Syntax, notes: &mut Vec<Note>) -> Result<Clues, ParseError> {
    let (mut cells, mut seen) = (Vec::new(), Seen::default());
    cells.reserve(table.size.area().min(1 << 18));
    table.each(|line, token| {
        let (symbol, cell) = (syntax.symbol(token.text), cells.len());
        let cell = || table.size.cell(cell);
        cells.push(
            match symbol.ok_or_else(|| line.not_a_cell(token, cell(), &expected(table, syntax)))? {
                Symbol::Blank => {
                    seen.blank = true;
                    None
                }
                Symbol::Number(number) => {
                    if number == 0 {
                        seen.zero.get_or_insert((line, token));
                    }
                    seen.highest = seen.highest.max(number);
                    Some(Clue::Number(number))
                }
                Symbol::Letter(letter) => {
                    if seen.letters.iter().all(|it| it.0 != letter) {
                        seen.letters.push((letter, line, token, cell()));
                    }
                    Some(Clue::Number(base_36(letter)))
                }
                Symbol::Word(word) => Some(Clue::Word(word.into())),
            },
        );
        Ok(())
    })?;
    let mut clues = Clues::new(table.size, cells);
    seen.spell(&mut clues, table, syntax, notes)?;
    Ok(clues)
}

impl Seen<'_> {
    /// Settles what zeros and letters stand for, and keeps the symbols for showing the puzzle.
    fn spell(
        &self,
        clues: &mut Clues,
        table: &Table,
        syntax: &Syntax,
        notes: &mut Vec<Note>,
    ) -> Result<(), ParseError> {
        let (first_line, legend) = (&table.lines[0], syntax.legend);
        let side = clues.size.width.max(clues.size.height) as u32;
        let mut letters: Vec<_> = self.letters.iter().map(|it| base_36(it.0)).collect();
        letters.sort_unstable();
        letters.dedup();
        if letters.len() < self.letters.len() {
            notes.push((
                first_line.number,
                "read small and capital letters alike".into(),
            ));
        }
        let highest = self.highest.max(letters.last().copied().unwrap_or(0));
        // A Sudoku from 0 to F has another sign for its blanks.
        let from_zero = legend.counts_from_one()
            && first_line.zero.map_or(
                self.zero.is_some() && self.blank && side > 9 && highest < side,
                |it| it == Zero::Number,
            );
        let zero_is_blank = first_line
            .zero
            .map_or(legend.counts_from_one() && !from_zero, |it| {
                it == Zero::Blank
            });
        if let Some((line, token)) = self
            .zero
            .filter(|_| syntax.strict && first_line.zero.is_none())
        {
            let message = "`0` is a blank in some sources and a number in others: say which with --zero blank|number";
            return Err(line.error(token.offset, message));
        }
        let could_count = legend.counts_from_one() && self.blank && highest < side && !from_zero;
        if let Some((line, token)) = self
            .zero
            .filter(|_| could_count && first_line.zero.is_none())
        {
            let message = "`0` could be a second sign for a blank, or the lowest value: say which with --zero blank|number";
            return Err(line.error(token.offset, message));
        }
        let has_digits = self.highest > 0 || (self.zero.is_some() && !zero_is_blank);
        let is_suspect = legend.first_value.is_some() || (syntax.strict && !table.compact);
        let stray = self.letters.iter().find(|it| base_36(it.0) > side);
        if let Some(&(_, line, token, cell)) = stray.filter(|_| has_digits && is_suspect) {
            return Err(line.not_a_cell(token, cell, "a whole number or `.`"));
        }
        let is_capital = self
            .letters
            .first()
            .is_some_and(|it| it.0.is_ascii_uppercase());
        let symbol = |digit: u32| match char::from_digit(digit, 36).filter(|_| !letters.is_empty())
        {
            Some(c) if is_capital => c.to_ascii_uppercase().to_string(),
            Some(c) => c.to_string(),
            None => digit.to_string(),
        };
        // The digits of base 36 that stand for the values from `first` on.
        let (first, digits): (u32, Vec<u32>) = match legend.first_value {
            Some(first) if from_zero => {
                notes.push((first_line.number, format!("read `0` as the lowest of the values, which count from {first}; for a blank, use --zero blank")));
                (first, (0..side.max(highest.min(999) + 1)).collect())
            }
            Some(first) if !has_digits && !letters.is_empty() => {
                // Letters from A on, or those of a word; any that the clues lack are made up.
                let (used, spare) = (
                    &letters[..if highest < A + side { 0 } else { letters.len() }],
                    A..36,
                );
                let all = used
                    .iter()
                    .copied()
                    .chain(spare.filter(|it| !used.contains(it)));
                (first, all.take(used.len().max(side as usize)).collect())
            }
            _ if letters.is_empty() => (A, Vec::new()),
            _ => (A, (A..=highest.max(side).min(35)).collect()),
        };
        if first != A || (zero_is_blank && self.zero.is_some()) {
            for cell in &mut clues.cells {
                match *cell {
                    Some(Clue::Number(0)) if zero_is_blank => *cell = None,
                    Some(Clue::Number(number)) => {
                        let at = digits.iter().position(|&digit| digit == number);
                        *cell = Some(Clue::Number(at.map_or(number, |at| first + at as u32)));
                    }
                    _ => {}
                }
            }
        }
        if !digits.is_empty() {
            let symbols = digits.into_iter().map(symbol).collect();
            clues.alphabet = Alphabet { first, symbols };
        }
        Ok(())
    }
}

/// Adds the regions of a grid of labels, which may be any words. `#`, `@` or a blank is in no region.
pub(super) fn with_regions(
    clues: Option<Clues>,
    table: &Table,
    syntax: &Syntax,
    notes: &mut Vec<Note>,
) -> Result<Clues, ParseError> {
    let (mut labels, mut blank) = (Vec::new(), None);
    table.each(|line, token| {
        labels.push(match token.text {
            "#" | "■" | "@" => None,
            "" | "." | "-" | "_" => {
                blank.get_or_insert(line.number);
                None
            }
            text if text.contains(char::is_alphanumeric) => Some(number(text).ok_or(text)),
            text => {
                let message = format!(
                    "expected the label of a region{}, such as `1` or `a`, found {}",
                    of_map(syntax),
                    found(text)
                );
                return Err(line.error(token.offset, message));
            }
        });
        Ok(())
    })?;
    notes.extend(blank.map(|line| (line, "read a cell without a label as in no region".into())));
    let clues = clues.unwrap_or_else(|| Clues::new(table.size, vec![None; labels.len()]));
    Ok(clues.with_some_regions(labels))
}

/// Names the map of regions in a message, if the rules declare just one.
pub(super) fn of_map(syntax: &Syntax) -> String {
    let mut maps = (syntax.legend.schema.inputs.iter()).filter(|it| it.forms == [Form::Regions]);
    match (maps.next(), maps.next()) {
        (Some(map), None) => format!(" for `{}`", map.name),
        _ => String::new(),
    }
}

fn base_36(letter: char) -> u32 {
    letter.to_digit(36).expect("an ASCII letter")
}

fn expected(table: &Table, syntax: &Syntax) -> String {
    let words = syntax.legend.words.iter();
    let words: String = words.map(|word| format!(", {}", excerpt(word))).collect();
    match table.compact {
        true if words.is_empty() => "a digit, a letter or `.`".into(),
        _ => format!("a whole number{words} or `.`"),
    }
}
