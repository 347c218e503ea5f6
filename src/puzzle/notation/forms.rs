//! From a token to the clue of a declared input, which is judged by its form alone.

use super::fields::{Token, found, number};
use super::reading::Zero;
use super::syntax::{SourceLine, Symbol, Syntax};
use super::write;
use crate::ParseError;
use crate::logic::schema::{Form, Input, Piece, Places, Schema, Store, fields};
use crate::puzzle::{Clue, Clues, Size};
use crate::text::excerpt;

pub(super) const NO_CELLS: &str = "expected at least one row and one column";

/// Whether one of an input's forms takes a clue.
pub(super) fn fits(input: &Input, clue: &Clue) -> bool {
    input.forms.iter().any(|form| match (form, clue) {
        (Form::Numbers(first, last), Clue::Number(number)) => (first..=last).contains(&number),
        (Form::Regions, Clue::Number(_)) => true,
        (Form::Word(own), Clue::Word(word)) => **own == **word,
        (Form::List, Clue::List(numbers)) => !numbers.contains(&0),
        (Form::Pattern(pattern), Clue::Number(it)) => fields(pattern, &it.to_string()).is_some(),
        (Form::Pattern(pattern), Clue::Word(word)) => fields(pattern, word).is_some(),
        _ => false,
    })
}

/// Fails for a clue that no form of its input takes, as one from a URL or a stored board may be.
pub(crate) fn check_forms(schema: &Schema, clues: &Clues) -> Result<(), String> {
    if !schema.inputs.is_empty() && clues.size.area() == 0 {
        return Err(NO_CELLS.into());
    }
    for (input, store) in schema.stored() {
        let own = match store {
            Store::Cells => &clues.cells[..],
            Store::Other(at) => clues.others.get(at).map_or(&[][..], |it| it),
            Store::Param | Store::Regions => continue,
        };
        for (at, clue) in own.iter().enumerate() {
            if let Some(clue) = clue.as_ref().filter(|it| !fits(input, it)) {
                return Err(misfit(input, clues.size, at, &write::spelled(clue, ",")));
            }
        }
    }
    Ok(())
}

/// The words that an input declares, in order.
pub(super) fn words(input: &Input) -> impl Iterator<Item = &String> {
    input.forms.iter().filter_map(|form| match form {
        Form::Word(word) => Some(word),
        _ => None,
    })
}

/// The clue that a text spells by a pattern, or as a list such as `1,2`, or by a word's sign.
pub(super) fn composed(input: &Input, text: &str) -> Option<Clue> {
    let signs = &input.drawn.signs;
    let mut signed = words(input).zip(signs).filter(|it| it.1 == text);
    match (&input.forms[..], signed.next(), signed.next()) {
        ([Form::List], ..) => list(text.split(',')),
        (_, Some((word, _)), None) => Some(Clue::Word(word.as_str().into())),
        _ => Some(Clue::Word(text.into())).filter(|it| number(text).is_none() && fits(input, it)),
    }
}

/// `0` alone is the empty list.
fn list<'t>(items: impl Iterator<Item = &'t str>) -> Option<Clue> {
    let numbers: Vec<_> = items.map(number).collect::<Option<_>>()?;
    match numbers[..] {
        [0] => Some(Clue::List([].into())),
        _ => (!numbers.contains(&0)).then(|| Clue::List(numbers.into())),
    }
}

/// The clue or the blank that a token is, at the place with this index.
pub(super) fn clue(
    input: &Input,
    (size, at): (Size, usize),
    (line, token): (&SourceLine, Token),
    syntax: &Syntax,
) -> Result<Option<Clue>, ParseError> {
    let is_blank = |zero| zero == Zero::Blank;
    let plain = match syntax.symbol(token.text) {
        Some(Symbol::Blank) => return Ok(None),
        Some(Symbol::Number(0)) if line.zero.is_some_and(is_blank) => return Ok(None),
        Some(Symbol::Number(number)) => Some(Clue::Number(number)),
        Some(Symbol::Word(word)) => Some(Clue::Word(word.into())),
        _ => None,
    };
    let is_zero = plain == Some(Clue::Number(0));
    match (plain.filter(|it| fits(input, it))).or_else(|| composed(input, token.text)) {
        Some(clue) => Ok(Some(clue)),
        // As in Sudoku, where no clue can be 0.
        None if is_zero && line.zero.is_none() && syntax.legend.counts_from_one() => Ok(None),
        None => {
            let is_csv = line.text.contains('"') || line.tokens.len() == 1;
            let hint = match is_csv && token.text.contains(',') {
                true => ": since a clue may have a comma, part cells by spaces, tabs or semicolons",
                false => "",
            };
            Err(line.error(token.offset, misfit(input, size, at, token.text) + hint))
        }
    }
}

/// The list that a whole line is.
pub(super) fn line_of_numbers(
    input: &Input,
    (size, at): (Size, usize),
    line: &SourceLine,
    syntax: &Syntax,
) -> Result<Option<Clue>, ParseError> {
    let is_blank = |it: Token| syntax.symbol(it.text) == Some(Symbol::Blank);
    if line
        .only_token()
        .is_some_and(|it| !it.text.is_empty() && is_blank(it))
    {
        return Ok(None);
    }
    let items = line.tokens.iter().flat_map(|it| it.text.split(','));
    let clue = list(items.filter(|it| !it.is_empty())).filter(|_| !line.tokens[0].text.is_empty());
    clue.map(Some).ok_or_else(|| {
        let is_wrong = |it: &&Token| number(it.text).is_none_or(|it| it == 0);
        let token = line.tokens.iter().find(is_wrong).unwrap_or(&line.tokens[0]);
        line.error(token.offset, misfit(input, size, at, token.text))
    })
}

/// What is said of a text that no form takes, at the place with this index.
fn misfit(input: &Input, size: Size, at: usize, text: &str) -> String {
    let is_line = matches!(input.places, Places::Columns | Places::Rows);
    let form = |form: &Form| match form {
        Form::Numbers(0, u32::MAX) => "a whole number".into(),
        Form::Numbers(first, u32::MAX) => format!("a whole number from {first}"),
        Form::Numbers(first, last) if first == last => format!("`{first}`"),
        Form::Numbers(first, last) => format!("a number from {first} to {last}"),
        Form::Word(word) => excerpt(word),
        Form::List if is_line => "numbers from 1, `0` alone for none".into(),
        Form::List => "numbers from 1 as in `1,2`, `0` for none".into(),
        Form::Regions => "the label of a region".into(),
        Form::Pattern(pattern) => format!("`{}`", String::from_iter(pattern.iter().map(spelled))),
    };
    let width = size.width + usize::from(input.places == Places::Corners);
    let (row, col) = (at / width + 1, at % width + 1);
    let place = match input.places {
        Places::Header => "in the header".into(),
        Places::Cells => format!("in r{row}c{col}"),
        Places::Corners => format!("at corner {col} of row {row}"),
        Places::Edges => "on an edge".into(),
        Places::Columns => format!("for column {}", at + 1),
        Places::Rows => format!("for row {}", at + 1),
    };
    format!(
        "expected {} or `.` as `{}` {place}, found {}",
        Vec::from_iter(input.forms.iter().map(form)).join(", "),
        input.name,
        found(text)
    )
}

/// A piece as the rules write it.
fn spelled(piece: &Piece) -> String {
    match piece {
        Piece::Text(text) => text.clone(),
        Piece::Field { name, words } if words.is_empty() => format!("{{{name}}}"),
        Piece::Field { name, words } => format!("{{{name}:{}}}", words.join("|")),
    }
}

/// All the text that an input's clues may have besides digits.
pub(super) fn signs(input: &Input) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Field { words, .. } => words.concat(),
    };
    let form = |form: &Form| match form {
        Form::Word(word) => word.clone(),
        Form::Pattern(pattern) => pattern.iter().map(piece).collect(),
        Form::List if !matches!(input.places, Places::Columns | Places::Rows) => ",".into(),
        _ => String::new(),
    };
    input.forms.iter().map(form).collect()
}
