//! Answers as text and as JSON, by what the rules declare. Whatever is written here reads back.
//!
//! Lines are written as a [`drawing`], and everything else as a [`table`] with a word for each
//! cell. A plain shading or grid of digits has many more spellings, which `notation` knows.

mod drawing;
mod fields;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use fields::Fields;

use super::notation::{self, AnswerReader, Notation};
use super::{Answer, Atoms, Cell, Clues, Sign, Values};
use crate::ParseError;
use crate::logic::schema::{Edges, Form, Schema, Store};
use crate::text::{self, excerpt};

/// What stands for a blank, or for no value.
const BLANKS: [&str; 4] = [".", "-", "_", "·"];
/// What marks a cell of a shading.
const MARKS: [&str; 6] = ["*", "x", "X", "#", "■", "█"];

/// How far from the end of a program's output its answer is looked for.
const LINES_AFTER: usize = 1000;

/// A line of a text, with its number.
type Line<'t> = (usize, &'t str);

/// How the answers to one puzzle are written.
#[derive(Clone, Debug)]
pub(crate) struct AnswerFormat {
    pub(crate) atoms: Atoms,
    pub(crate) sign: Sign,
    schema: Schema,
    /// The cells that take no part in the answer, row by row from 0, in order.
    closed: Vec<usize>,
}

impl AnswerFormat {
    pub(crate) fn new(atoms: Atoms, sign: Sign, schema: Schema, mut closed: Vec<usize>) -> Self {
        closed.sort_unstable();
        Self {
            atoms,
            sign,
            schema,
            closed,
        }
    }

    /// Whether it is a shading, or a number in every cell.
    fn is_plain(&self) -> bool {
        let is_plain = |values| {
            values == Values::Shading
                || self.words().is_empty() && !self.has_none() && self.closed.is_empty()
        };
        self.atoms.edges().is_none() && self.atoms.grid().is_some_and(is_plain)
    }

    /// Whether it takes a drawing to show it.
    fn is_drawn(&self) -> bool {
        (self.atoms.edges()).is_some_and(|it| it.0 != Edges::Borders || self.atoms.grid().is_some())
    }

    /// The words of the values from 1, if they have any.
    pub(crate) fn words(&self) -> &[String] {
        self.schema.grid.as_ref().map_or(&[], |it| &it.words)
    }

    fn has_none(&self) -> bool {
        self.schema.grid.as_ref().is_some_and(|it| it.has_none)
    }

    pub(crate) fn is_closed(&self, cell: Cell) -> bool {
        let at = self.atoms.size().index(cell);
        self.closed.binary_search(&at).is_ok()
    }

    /// Whether a value stands for none in a cell that could hold one.
    pub(crate) fn is_none(&self, cell: Cell, value: u32) -> bool {
        value == 0 && self.sign == Sign::Digit && (self.has_none() || self.is_closed(cell))
    }

    /// What a cell shows for its value, unless that leaves its clue in sight.
    pub(crate) fn spell(&self, clues: &Clues, cell: Cell, value: u32) -> Option<String> {
        let word = value
            .checked_sub(1)
            .and_then(|at| self.words().get(at as usize));
        match (self.sign.written(self.atoms.values()), word) {
            _ if self.is_none(cell, value) => None,
            (Values::Shading, _) => (value == 1).then(|| "*".into()),
            (_, Some(word)) => Some(word.clone()),
            (_, None) => Some(clues.alphabet.spell(value).to_string()),
        }
    }

    /// The value that a cell's text stands for, or else what was expected there.
    fn value(&self, clues: &Clues, cell: Cell, text: &str) -> Result<u32, String> {
        let is_clue = clues.spelled(cell).as_deref() == Some(text)
            || self.shown_clue(clues, cell).as_deref() == Some(text);
        let is_blank = is_clue || text.is_empty() || BLANKS.contains(&text);
        let values = self.sign.written(self.atoms.values());
        let Values::Range { first, last } = values else {
            // Where `x` is a clue, such as a tree, `o` is the usual mark.
            let is_mark = MARKS.contains(&text) || text == "o" && self.is_clue_word("x");
            return match self.atoms.grid() {
                _ if is_blank => Ok(0),
                Some(_) if is_mark => Ok(1),
                Some(_) => Err(format!("`*` or {} in {cell}", self.blank(clues, cell))),
                None => Err(format!("{} in {cell}", self.blank(clues, cell))),
            };
        };
        let number = match self.words().iter().position(|word| word == text) {
            Some(at) => Some(at as u32 + 1),
            None if !self.words().is_empty() => (text == "0").then_some(0),
            None => (clues.alphabet.number(text)).or_else(|| notation::fields::number(text)),
        };
        let number = number.filter(|it| values.range().contains(it));
        if self.is_closed(cell) {
            let none = (is_blank || MARKS.contains(&text)).then_some(0);
            return (none.or(number))
                .ok_or_else(|| format!("{} in {cell}", self.blank(clues, cell)));
        }
        number
            .or((is_blank && self.has_none()).then_some(0))
            .ok_or_else(|| {
                let first = first.max((self.has_none() || !self.closed.is_empty()).into());
                let [first, last] = [first, last].map(|it| clues.alphabet.spell(it));
                let none = if self.has_none() { " or `.`" } else { "" };
                match self.words() {
                    [] => format!("a value from {first} to {last}{none} in {cell}"),
                    words => {
                        let words = Vec::from_iter(words.iter().map(|it| excerpt(it)));
                        format!("one of {}{none} in {cell}", words.join(", "))
                    }
                }
            })
    }

    fn blank(&self, clues: &Clues, cell: Cell) -> String {
        excerpt(&clues.spelled(cell).unwrap_or(".".into()))
    }

    /// The words of the cells' own clues, each with the sign that it is drawn as.
    fn clue_words(&self) -> impl Iterator<Item = (&String, Option<&String>)> {
        let own = self.schema.stored().filter(|it| it.1 == Store::Cells);
        own.flat_map(|(input, _)| {
            let words = input.forms.iter().filter_map(|form| match form {
                Form::Word(word) => Some(word),
                _ => None,
            });
            (words.enumerate()).map(|(at, word)| (word, input.drawn.signs.get(at)))
        })
    }

    fn is_clue_word(&self, word: &str) -> bool {
        self.clue_words().any(|it| it.0 == word)
    }

    /// A cell's clue in a drawing: as its sign, if that takes one column.
    fn shown_clue(&self, clues: &Clues, cell: Cell) -> Option<String> {
        let clue = clues.spelled(cell)?;
        let is_narrow = |sign: &&String| {
            let mut signs = sign.chars();
            signs
                .next()
                .is_some_and(|it| ('\u{25a0}'..='\u{25fc}').contains(&it))
                && signs.next().is_none()
        };
        let sign = self.clue_words().find(|it| *it.0 == clue);
        Some(
            sign.and_then(|it| it.1)
                .filter(is_narrow)
                .cloned()
                .unwrap_or(clue),
        )
    }

    pub(crate) fn write(&self, clues: &Clues, answer: &Answer, notation: Notation) -> String {
        if self.is_plain() {
            let values = self.sign.written(self.atoms.values());
            notation::write_answer(clues, answer, values, notation)
        } else if self.is_drawn() {
            let values = Vec::from_iter(self.atoms.values_in(answer).map(Some));
            self.draw(clues, &values, false)
        } else {
            self.write_table(clues, answer)
        }
    }

    /// Someone's answer, whether or not it keeps the rules, and notes on what was skipped.
    pub(crate) fn read(
        &self,
        clues: &Clues,
        text: &str,
    ) -> Result<(Answer, Vec<String>), ParseError> {
        text::refuse_workbook(text)?;
        let start = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if start
            .strip_prefix('{')
            .is_some_and(|it| it.trim_start().starts_with('"'))
        {
            return Ok((self.read_json(text)?, Vec::new()));
        }
        let lines = self.body(text);
        if let [(number, "no solution")] = lines[..] {
            let message = "expected a grid; to learn whether there is no solution, use `solve`";
            return Err(ParseError::new(number, 1, message));
        }
        let values = self.sign.written(self.atoms.values());
        let by_notation = || notation::read_answer(text, clues, values);
        let own = match self.atoms.edges() {
            None if self.is_plain() && self.schema.inputs.is_empty() => return by_notation(),
            Some(_) if drawing::is_one(&lines) => (self.read_drawing(clues, &lines))
                .or_else(|error| self.read_table(clues, &lines).or(Err(error))),
            Some(_) => (self.read_table(clues, &lines))
                .or_else(|error| self.read_drawing(clues, &lines).or(Err(error))),
            None => self.read_table(clues, &lines),
        };
        match own {
            Ok(answer) => Ok((answer, Vec::new())),
            Err(_) if self.is_plain() => by_notation(),
            Err(error) => Err(error),
        }
    }

    /// The lines of a text, without the comments and the size header at its top and the blank
    /// lines at its ends.
    fn body<'t>(&self, text: &'t str) -> Vec<Line<'t>> {
        let size = self.atoms.size();
        let mut lines = Vec::from_iter(text::lines(text).map(|(at, it)| (at, it.trim_end())));
        while lines.pop_if(|line| line.1.is_empty()).is_some() {}
        let is_comment = |line: &&Line| {
            let is_remark =
                line.1.starts_with("# ") && line.1.split_whitespace().count() != size.width;
            line.1.is_empty() || is_remark && !drawing::is_one(&[**line])
        };
        lines.drain(..lines.iter().take_while(is_comment).count());
        let is_header = lines.first().is_some_and(|line| {
            let mut words = line.1.split_whitespace();
            let mut inputs = notation::in_header(&self.schema);
            let sides = [size.height, size.width].map(Ok);
            words.by_ref().take(2).map(str::parse).eq(sides)
                && words.all(|word| {
                    (inputs.next()).is_some_and(|it| notation::header_value(it, word).is_some())
                })
        });
        if is_header && lines.iter().filter(|it| !it.1.is_empty()).count() != size.height {
            lines.drain(..1 + lines[1..].iter().take_while(|it| it.1.is_empty()).count());
        }
        lines
    }

    /// The last answer in a program's output, which may say anything around it. `None` if nothing
    /// has the shape of one.
    pub(crate) fn find(&self, clues: &Clues, output: &str) -> Option<Result<Answer, ParseError>> {
        let lines = Vec::from_iter(text::lines(output).map(|(at, it)| (at, it.trim_end())));
        let mut objects = lines.iter().rev().filter(|it| it.1.starts_with("{\""));
        if let Some(answer) = objects.find_map(|it| self.read_json(it.1).ok()) {
            return Some(Ok(answer));
        }
        let values = self.sign.written(self.atoms.values());
        let by_notation = || AnswerReader::new(clues, values, false).find(output);
        if self.is_plain() && self.schema.inputs.is_empty() {
            return by_notation();
        }
        let drawings = (self.atoms.edges().into_iter())
            .flat_map(|_| lines.windows(self.drawing_height()).rev().take(LINES_AFTER))
            .map(|window| (drawing::is_one(window), self.read_drawing(clues, window)))
            .filter_map(|(is_meant, read)| (is_meant || read.is_ok()).then_some(read));
        let size = self.atoms.size();
        let is_row = |line: &Line| table::words(line.1).count() == size.width;
        let tables = (lines.windows(size.height).rev())
            .filter(|window| window.iter().all(is_row))
            .take(LINES_AFTER)
            .map(|window| self.read_table(clues, window));
        let mut misfit = None;
        for read in drawings.chain(tables) {
            match read {
                // An echo of the puzzle may come before an answer in another spelling.
                Ok(answer) if answer.is_blank() && self.is_plain() => break,
                Ok(answer) => return Some(Ok(answer)),
                Err(error) => misfit = misfit.or(Some(error)),
            }
        }
        match self.is_plain() {
            true => by_notation(),
            false => misfit.map(Err),
        }
    }
}
