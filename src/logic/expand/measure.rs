//! A generator's plans, in which some clues are still wanted.
//!
//! A required `TERM == clue` holds for a wanted clue whatever clue the term is, so the models of a plan
//! are the answers that some clues would fit. In *measuring*, an answer stands in place of the
//! atoms, and each such comparison tells what its clue must be.

use std::rc::Rc;

use super::expander::{Expander, Fallible};
use crate::logic::circuit::Node;
use crate::logic::lattice::{Lattice, Side};
use crate::logic::primitive::parts::Division;
use crate::logic::schema::{Form, Places};
use crate::logic::syntax::{Comparison, Span, StatementKind};
use crate::logic::theory::{Measured, Theory};
use crate::logic::value::Value;

/// In a plan, this number stands for a clue that is wanted: alone, in a field, or as a whole list.
pub(crate) const WANTED: u32 = u32::MAX;

impl Expander<'_> {
    pub(super) fn is_plan(&self) -> bool {
        self.settings.puzzle.is_some_and(|it| it.is_plan)
    }

    pub(super) fn is_measuring(&self) -> bool {
        self.settings.puzzle.is_some_and(|it| it.answer.is_some())
    }

    /// The clue of a source at a place, or its placeholder.
    pub(super) fn or_wanted(&self, clue: Value, source: usize, place: usize) -> Value {
        let wanted = Value::Int(WANTED.into());
        let is_wanted = match clue {
            Value::List(list) => self.theory.members(list).eq([wanted]),
            _ => clue == wanted,
        };
        match is_wanted && self.is_plan() {
            true => Value::Wanted(source as u32, place as u32),
            false => clue,
        }
    }

    /// In measuring, a part is found by flooding it: for each cell, whether it is in the part of one.
    /// `None` if that depends on atoms.
    pub(super) fn measured_part(
        &mut self,
        parts: u32,
        from: u32,
        at: Span,
    ) -> Fallible<Option<Rc<[Node]>>> {
        if !self.is_measuring() {
            return Ok(None);
        }
        let own = &mut self.parts[parts as usize];
        if let Some(known) = own.members.get(&from) {
            return Ok(Some(known.clone()));
        }
        let Division {
            lattice,
            cells,
            joins,
            ..
        } = &*own.division;
        if (cells.iter().chain(joins.iter().flatten())).any(|it| it.as_constant().is_none()) {
            return Ok(None);
        }
        let (mut members, mut waiting) = (vec![Node::FALSE; cells.len()], vec![from as usize]);
        while let Some(cell) = waiting.pop() {
            if cells[cell] == Node::TRUE
                && std::mem::replace(&mut members[cell], Node::TRUE) == Node::FALSE
            {
                let (row, col) = ((cell / lattice.cols) as i64, (cell % lattice.cols) as i64);
                let edges = Side::ALL
                    .into_iter()
                    .filter_map(|side| lattice.at(row, col, side));
                let joined =
                    edges.filter(|&edge| joins.as_ref().is_none_or(|it| it[edge] == Node::TRUE));
                waiting.extend(
                    joined
                        .flat_map(|edge| lattice.ends(edge))
                        .map(|(row, col)| row * lattice.cols + col),
                );
            }
        }
        let members: Rc<[Node]> = members.into();
        let theirs = (0..).zip(&*members).filter(|it| *it.1 == Node::TRUE);
        own.members
            .extend(theirs.map(|(cell, _)| (cell, members.clone())));
        self.charge(4 * members.len(), at)?;
        Ok(Some(members))
    }

    /// A `param` may be a bound that grows with the clues. To it, a wanted one is 1.
    pub(super) fn as_read(&self, clue: Value) -> Value {
        match (clue, &self.program.statements[self.statement].kind) {
            (Value::Wanted(..), StatementKind::Define(it)) if it.is_param => Value::Int(1),
            _ => clue,
        }
    }

    /// A wanted clue equals what a rule requires it to, and nothing that a test asks about. It is
    /// not measured as a value that no clue can be, nor as a 0 that says nothing of the answer.
    pub(super) fn measure(
        &mut self,
        source: u32,
        place: u32,
        value: Value,
        is_required: bool,
        at: Span,
    ) -> Fallible<Node> {
        let source = self.program.sources[source as usize];
        if !is_required {
            return Ok(Node::FALSE);
        } else if !self.is_measuring() {
            return match (&self.program.schema.inputs[source.input].forms[..], value) {
                (&[Form::Numbers(least @ 1.., _)], Value::Int(_) | Value::Number(_)) => {
                    let sides = [value, Value::Int(least.into())];
                    self.compare_numbers(sides, Comparison::GreaterOrEqual, [at; 2], true)
                }
                _ => Ok(Node::TRUE),
            };
        }
        let values = match value {
            Value::List(list) => self.theory.members(list).collect(),
            Value::Number(number) if self.measured_pieces(number).is_some() => {
                self.measured_pieces(number).unwrap_or_default()
            }
            Value::Truth(_) | Value::Number(_) => match self.choice(value, at)?[..] {
                [(only, _)] => vec![Value::Int(only)],
                _ => vec![Value::Blank],
            },
            _ => vec![value],
        };
        let number = |value: &Value| match value {
            Value::Int(number) => u32::try_from(*number).ok(),
            _ => None,
        };
        let tells = std::mem::take(&mut self.has_read_answer) || values != [Value::Int(0)];
        if let Some(numbers) = values
            .iter()
            .map(number)
            .collect::<Option<_>>()
            .filter(|_| tells)
        {
            self.theory.measured.push(Measured {
                input: source.input,
                place: place as usize,
                name: source.name,
                numbers,
            });
        }
        Ok(Node::TRUE)
    }
}

impl Theory {
    /// The instances that are false whatever the atoms are, each once.
    pub(crate) fn broken(&self) -> Vec<usize> {
        let empty = self.facts().filter(|(fact, _)| fact.is_empty());
        let mut instances = Vec::from_iter(empty.map(|(_, instance)| instance));
        instances.dedup();
        instances
    }

    /// The places of one sort among an instance's indices, and among those that are lists.
    pub(crate) fn places(&self, instance: usize, sort: Places) -> Vec<usize> {
        let between = Lattice {
            is_around: false,
            ..self.lattice
        };
        let (rows, cols) = (between.rows, between.cols);
        let index =
            |number: i64, count: usize| usize::try_from(number - 1).ok().filter(|&it| it < count);
        let point = |row: i32, col: i32, more: usize| {
            Some(index(row.into(), rows + more)? * (cols + more) + index(col.into(), cols + more)?)
        };
        let place = |value: Value| match (sort, value) {
            (Places::Cells, Value::Cell(row, col)) => point(row, col, 0),
            (Places::Cells, Value::Part(_, cell)) => Some(cell as usize),
            (Places::Corners, Value::Corner(row, col)) => point(row, col, 1),
            (Places::Edges, Value::Edge(edge)) => {
                let (row, col, side) = self.lattice.side(edge as usize);
                between.at(row as i64, col as i64, side)
            }
            (Places::Columns | Places::Rows, Value::Int(line @ 1..)) => {
                index(line, sort.count(rows, cols))
            }
            _ => None,
        };
        let mut places = Vec::new();
        for &(_, value) in self.bindings(instance) {
            match value {
                Value::List(list) => places.extend(self.members(list).filter_map(place)),
                _ => places.extend(place(value)),
            }
        }
        places
    }
}
