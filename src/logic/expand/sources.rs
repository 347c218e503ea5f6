//! The clues of a puzzle's declared inputs, as values.

use std::ops::Range;

use super::expander::{Expander, Fallible};
use super::places::corner;
use super::settings::Datum;
use super::state::Clues;
use crate::logic::circuit::Node;
use crate::logic::schema::{Form, Input, Piece, Places, fields};
use crate::logic::syntax::{Source, Span, Term};
use crate::logic::value::{Phrase, Value};

/// The text of a field, unless the clue fits no pattern that has it, or leaves it out.
fn field<'t>(input: &Input, name: &str, clue: &'t str) -> Option<&'t str> {
    let is_plain = |form: &Form| match form {
        Form::Word(word) => word == clue,
        Form::Numbers(least, most) => clue.parse().is_ok_and(|it| (*least..=*most).contains(&it)),
        _ => false,
    };
    let (pattern, texts) = input.forms.iter().find_map(|form| match form {
        Form::Pattern(pattern) => Some((pattern, fields(pattern, clue)?)),
        _ => None,
    })?;
    let mut names = pattern.iter().filter_map(|piece| match piece {
        Piece::Field { name, .. } => Some(name),
        Piece::Text(_) => None,
    });
    let text = texts[names.position(|it| it == name)?];
    (!text.is_empty() && !input.forms.iter().any(is_plain)).then_some(text)
}

impl<'a> Expander<'a> {
    pub(super) fn read_sources(&mut self, sources: Range<usize>, at: Span) -> Fallible<()> {
        let puzzle = self.puzzle(at)?;
        for number in sources {
            let source = self.program.sources[number];
            let input = &self.program.schema.inputs[source.input];
            let data = puzzle
                .inputs
                .get(source.input)
                .map_or(&[][..], Vec::as_slice);
            let count = input.places.count(puzzle.rows, puzzle.cols);
            let data = (0..count).map(|it| data.get(it).copied().unwrap_or(Datum::Blank));
            let clues = match input.forms[..] {
                [Form::Regions] => self.read_regions(source, data.collect(), at)?,
                _ => self.read_clues(number, data.collect(), at)?,
            };
            self.sources.push(clues);
        }
        Ok(())
    }

    fn read_regions(&mut self, source: Source, labels: Vec<Datum>, at: Span) -> Fallible<Clues> {
        let labelled = labels
            .iter()
            .enumerate()
            .filter_map(|(cell, label)| match label {
                Datum::Number(label @ 1..) => Some((*label, cell)),
                _ => None,
            });
        let mut labelled = Vec::from_iter(labelled);
        labelled.sort_unstable();
        let (mut values, mut all) = (vec![Value::Blank; labels.len()], Vec::new());
        for region in labelled.chunk_by(|one, other| one.0 == other.0) {
            let cells = Vec::from_iter(region.iter().map(|it| self.cell_at(it.1)));
            let title = Phrase("the {} at {}", [Value::Word(source.name), cells[0]]);
            let list = self.plain_list(cells, Some(title), at)?;
            region.iter().for_each(|it| values[it.1] = list);
            all.push((list, Node::TRUE));
        }
        let all = self.new_list(all, None, at)?;
        Ok(Clues { values, all })
    }

    fn read_clues(&mut self, number: usize, data: Vec<Datum>, at: Span) -> Fallible<Clues> {
        let program = self.program;
        let source = program.sources[number];
        let (input, name) = (
            &program.schema.inputs[source.input],
            &program.symbols[source.name],
        );
        let (mut values, mut all) = (Vec::with_capacity(data.len()), Vec::new());
        for (position, datum) in data.into_iter().enumerate() {
            let value = match datum {
                Datum::Blank => Value::Blank,
                Datum::Number(clue) if source.is_field => {
                    self.text_value(field(input, name, &clue.to_string()))
                }
                Datum::Word(clue) if source.is_field => self.text_value(field(input, name, clue)),
                Datum::Number(clue) => Value::Int(clue.into()),
                Datum::Word(clue) => self.text_value(Some(clue)),
                Datum::List(numbers) => self.plain_list(
                    numbers.iter().map(|&it| Value::Int(it.into())).collect(),
                    None,
                    at,
                )?,
            };
            let value = self.or_wanted(value, number, position);
            if value != Value::Blank {
                all.push((self.place_of(input.places, position), Node::TRUE));
            }
            values.push(value);
        }
        self.charge(values.len(), at)?;
        let all = self.new_list(all, None, at)?;
        Ok(Clues { values, all })
    }

    /// A number or a word. Equal words have one symbol, whether or not the rules name them.
    fn text_value(&mut self, text: Option<&str>) -> Value {
        let Some(text) = text else {
            return Value::Blank;
        };
        if let Some(number) = text.parse().ok().filter(|_| !text.starts_with(['+', '-'])) {
            return Value::Int(number);
        }
        let (symbols, more) = (&self.program.symbols, &mut self.theory.more_words);
        self.steps += more.len() / 4;
        let own = self
            .program
            .words
            .iter()
            .copied()
            .find(|&it| symbols[it] == text);
        Value::Word(own.unwrap_or_else(|| {
            symbols.len()
                + more.iter().position(|it| it == text).unwrap_or_else(|| {
                    more.push(text.into());
                    more.len() - 1
                })
        }))
    }

    fn place_of(&self, places: Places, position: usize) -> Value {
        let (number, cols) = (position as i64, self.size().1);
        match places {
            Places::Cells => self.cell_at(position),
            Places::Corners => corner(number / (cols + 1) + 1, number % (cols + 1) + 1),
            Places::Edges => {
                let (row, col, side) = self.between().side(position);
                let edge = self.theory.lattice.at(row as i64, col as i64, side);
                Value::Edge(edge.expect("each lattice has the edges between cells") as u32)
            }
            Places::Header | Places::Columns | Places::Rows => Value::Int(number + 1),
        }
    }

    /// The clue at a place, or the list of the places that have one. Outside the grid there is none.
    pub(super) fn source(
        &mut self,
        source: usize,
        arguments: &'a [Term],
        at: Span,
    ) -> Fallible<Value> {
        self.puzzle(at)?;
        let position = match (
            self.program.schema.inputs[self.program.sources[source].input].places,
            arguments,
        ) {
            (_, []) => return Ok(Value::List(self.sources[source].all)),
            (Places::Cells, _) => self.cell(arguments)?,
            (Places::Corners, [row, col]) => {
                let place = corner(self.int(row)?, self.int(col)?);
                self.position(place)
            }
            (Places::Corners, [place, ..]) => match self.value(place)? {
                place @ Value::Corner(..) => self.position(place),
                other => return Err(self.expected("a corner", other, place.span)),
            },
            (Places::Edges, _) => self.edge(arguments)?.and_then(|edge| {
                let (row, col, side) = self.theory.lattice.side(edge);
                self.between().at(row as i64, col as i64, side)
            }),
            (_, [number, ..]) => usize::try_from(self.int(number)?.saturating_sub(1)).ok(),
        };
        let values = &self.sources[source].values;
        let clue = position.and_then(|it| values.get(it).copied());
        Ok(self.as_read(clue.unwrap_or(Value::Blank)))
    }
}
