//! The atoms of a puzzle's answer, in the short forms of `grid:` and `edges:`.
//!
//! A place's atoms are found by arithmetic, and have names only where someone may read them.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::expander::{Expander, Fallible};
use super::settings::Part;
use super::state::{Choice, Layer};
use crate::logic::atoms::{EdgeAtoms, Grid};
use crate::logic::circuit::Node;
use crate::logic::syntax::{LayerDeclaration, On, Span, Symbol, Term};
use crate::logic::value::{Phrase, Value};
use crate::sat::{MAX_VARS, Var};

fn atom(index: usize) -> Node {
    Var::from_index(index).positive().into()
}

impl Layer {
    fn per_place(&self) -> usize {
        self.values
            .map_or(1, |(first, last)| (last - first) as usize + 1)
    }

    /// The first atom of a place, which for a value is that of the lowest.
    pub(super) fn atom(&self, place: usize) -> Node {
        atom(self.first_atom + place * self.per_place())
    }

    fn choice(&mut self, place: usize, (first, last): (u32, u32)) -> Choice {
        let start = self.first_atom + place * self.per_place();
        // A cell that takes part has a value, unless the rules say that it may have none.
        let skipped = usize::from(!self.open.is_empty() && !self.allows_none);
        let options = (first..=last).zip(start..).skip(skipped);
        let make = || {
            options
                .map(|(value, at)| (value.into(), atom(at)))
                .collect()
        };
        self.choices[place].get_or_insert_with(make).clone()
    }

    /// A value as the rules name it.
    pub(super) fn named(&self, value: u32) -> Value {
        let word = (value as usize)
            .checked_sub(1)
            .and_then(|it| self.words.get(it));
        match self.values {
            None => Value::Truth(Node::constant(value == 1)),
            Some(_) => word.map_or(Value::Int(value.into()), |&it| Value::Word(it)),
        }
    }
}

impl<'a> Expander<'a> {
    /// Without `is_new`, the common part has made its atoms.
    pub(super) fn declare_layer(
        &mut self,
        declared: &'a LayerDeclaration,
        is_new: bool,
        at: Span,
    ) -> Fallible<()> {
        self.puzzle(at)?;
        let schema = &self.program.schema;
        let own = match declared.on {
            On::Cells => schema.grid.as_ref(),
            On::Edges => schema.edges.as_ref().map(|it| &it.0),
        };
        let own = own.expect("the parser declared it");
        let allows_none = match &declared.none_if {
            Some(test) => (self.truth(test, false)?.as_constant())
                .ok_or_else(|| self.fail(test.span, "this test must not depend on atoms"))?,
            None => declared.allows_none,
        };
        let values = match &declared.values {
            Some(ends) => Some(self.layer_values(ends, allows_none || declared.open.is_some())?),
            None => None,
        };
        self.add_layer(declared.on, declared.name, values, is_new, at)?;
        let symbol = |word: &String| self.program.symbols.iter().position(|it| it == word);
        let words = own.words.iter().filter_map(symbol).collect();
        let open = match (&declared.open, self.settings.part) {
            (None, _) | (_, Part::Common) => Vec::new(),
            (Some(cells), _) => self.cell_set(cells)?,
        };
        let layer = self.layers[declared.on as usize]
            .as_mut()
            .expect("it was just added");
        (layer.words, layer.allows_none) = (words, allows_none);
        let zeros =
            Vec::from_iter((0..open.len()).map(|it| layer.atom(it).negated_if(values.is_none())));
        self.begin_instance(at);
        for (place, (&is_open, zero)) in open.iter().zip(zeros).enumerate() {
            let cell = self.cell_at(place);
            if !is_open {
                self.theory.closed.push(place);
            }
            match is_open {
                _ if self.is_measuring() => {}
                false => self.add_aspect(zero, Phrase::of("{} stays empty", cell)),
                true if values.is_some() && !allows_none => {
                    self.add_aspect(!zero, Phrase::of("{} takes a value", cell));
                }
                true => {}
            }
        }
        self.layers[declared.on as usize]
            .as_mut()
            .expect("it was just added")
            .open = open;
        Ok(())
    }

    fn layer_values(
        &mut self,
        [first, last]: &'a [Term; 2],
        has_none: bool,
    ) -> Fallible<(u32, u32)> {
        let (span, ends) = (
            first.span.to(last.span),
            [self.int(first)?, self.int(last)?],
        );
        let message = match ends.map(u32::try_from) {
            [Ok(first), Ok(last)] if first > last => format!("the range {first}..{last} is empty"),
            [Ok(1), Ok(last)] if has_none => return Ok((0, last)),
            [Ok(_), Ok(_)] if has_none => {
                "where a cell may have no value, the values count from 1, since 0 stands for none"
                    .into()
            }
            [Ok(first), Ok(last)] => return Ok((first, last)),
            _ => "values are a range of numbers from 0 or more, as in `1..9`".into(),
        };
        Err(self.fail(span, message))
    }

    pub(super) fn add_layer(
        &mut self,
        on: On,
        name: Symbol,
        values: Option<(u32, u32)>,
        is_new: bool,
        at: Span,
    ) -> Fallible<()> {
        let (lattice, (rows, cols)) = (self.theory.lattice, self.size());
        let of_grid = |grid: &Grid| grid.domains.iter().map(Vec::len).product();
        let (first_atom, places) = match on {
            On::Cells => (0, (rows * cols) as usize),
            On::Edges => (self.theory.grid().map_or(0, of_grid), lattice.num_edges()),
        };
        let layer = Layer {
            first_atom,
            values,
            words: Vec::new(),
            open: Vec::new(),
            allows_none: true,
            choices: vec![None; if values.is_some() { places } else { 0 }],
        };
        let count = (places as u64)
            .saturating_mul(values.map_or(1, |(first, last)| u64::from(last - first) + 1));
        self.layers[on as usize] = Some(layer);
        if !is_new {
            return Ok(());
        } else if self.theory.atoms().num_vars() != first_atom {
            return Err(self.fail(at, "the answer must be declared before any other atom"));
        } else if count > (MAX_VARS - first_atom) as u64 {
            let message = format!(
                "this declares {count} atoms, past the limit of {MAX_VARS}: use a smaller grid, or fewer values"
            );
            return Err(self.fail(at, message));
        }
        self.charge(10 * count as usize, at)?;
        let range = |(first, last): (i64, i64)| Vec::from_iter((first..=last).map(Value::Int));
        let numbers = values.map(|(first, last)| range((first.into(), last.into())));
        let is_named = self.program.has_named_atoms || matches!(self.settings.part, Part::All);
        for place in (0..places).filter(|_| is_named) {
            let place = if on == On::Cells {
                self.cell_at(place)
            } else {
                Value::Edge(place as u32)
            };
            for value in numbers
                .as_deref()
                .map_or(vec![None], |all| all.iter().copied().map(Some).collect())
            {
                self.spell(name, [place].into_iter().chain(value));
                self.new_atom(at)?;
            }
        }
        let atoms = Arc::make_mut(&mut self.theory.atoms);
        if !is_named && count > 0 {
            atoms
                .named
                .declare(Var::from_index(first_atom + count as usize - 1));
        }
        match on {
            On::Cells => {
                let domains = [range((1, rows)), range((1, cols))]
                    .into_iter()
                    .chain(numbers);
                atoms.grid = Some(Grid {
                    span: at,
                    name,
                    domains: domains.collect(),
                });
            }
            On::Edges => {
                atoms.edges = Some(EdgeAtoms {
                    span: at,
                    lattice,
                    values,
                })
            }
        }
        Ok(())
    }

    /// What the answer has at a place. Outside the grid that is false, or 0.
    pub(super) fn layer(&mut self, on: On, arguments: &'a [Term], at: Span) -> Fallible<Value> {
        self.steps += 4;
        let place = match on {
            On::Cells => self.cell(arguments)?,
            On::Edges => self.edge(arguments)?,
        };
        self.layer_at(on, place, at)
    }

    pub(super) fn layer_at(&mut self, on: On, place: Option<usize>, at: Span) -> Fallible<Value> {
        let answer = self.puzzle(at)?.answer;
        let layer = self.layers[on as usize]
            .as_mut()
            .expect("it is declared before its uses");
        let Some(place) = place.filter(|&it| layer.open.get(it) != Some(&false)) else {
            return Ok(layer.named(0));
        };
        self.has_read_answer = true;
        Ok(match (answer, layer.values) {
            (Some(answer), _) => layer.named(answer[on as usize][place]),
            (None, None) => Value::Truth(layer.atom(place)),
            (None, Some(values)) => {
                let choice = layer.choice(place, values);
                self.chosen(choice)
            }
        })
    }

    /// The cell and the value that a formula says it has, if that is all that it says.
    pub(super) fn cell_value(&self, formula: Node) -> Option<(usize, u32)> {
        let layer = self.layers[On::Cells as usize].as_ref()?;
        let atom = formula
            .as_literal()
            .filter(|it| it.is_positive())?
            .var()
            .index();
        let (cell, offset) = (atom / layer.per_place(), atom % layer.per_place());
        (cell < layer.choices.len()).then_some((cell, layer.values?.0 + offset as u32))
    }

    /// The value of a cell that [`Self::cell_value`] gave.
    pub(super) fn cell_choice(&mut self, cell: usize) -> Choice {
        let layer = self.layers[On::Cells as usize]
            .as_mut()
            .expect("there are cells");
        layer.choice(cell, layer.values.expect("they have values"))
    }

    /// The cell whose own value a choice is.
    pub(super) fn plain_cell(&self, choice: &Choice) -> Option<usize> {
        let (cell, _) = self.cell_value(choice[0].1)?;
        let own = &self.layers[On::Cells as usize].as_ref()?.choices[cell];
        (own.as_ref() == Some(choice)).then_some(cell)
    }

    /// A layer with values means this, so it is added for the places where no rule says it.
    pub(super) fn require_one_value_in_each_place(&mut self) -> Fallible<()> {
        let (mut layers, mut first) = (Vec::new(), 0);
        if let Some(Grid { span, domains, .. }) = self.theory.grid() {
            first = domains.iter().map(Vec::len).product();
            layers.extend(domains.get(2).map(|values| (*span, 0..first, values.len())));
        }
        if let Some(EdgeAtoms {
            span,
            lattice,
            values: Some((low, high)),
        }) = self.theory.edges()
        {
            let values = (high - low) as usize + 1;
            layers.push((span, first..first + lattice.num_edges() * values, values));
        }
        if layers.is_empty() || self.is_measuring() {
            return Ok(());
        }
        let alone = self.theory.facts().filter(|(fact, _)| fact.len() == 1);
        let said: FxHashSet<_> = alone.map(|(fact, _)| fact[0]).collect();
        for (span, atoms, values) in layers {
            self.statement = (self.program.statements).partition_point(|it| it.span.end < span.end);
            for place in Vec::from_iter(atoms.map(atom)).chunks(values) {
                self.steps += 20 + values;
                self.poll()?;
                let one = self.exactly(1, place);
                if !said.contains(&one) {
                    self.begin_instance(span);
                    self.add_fact(&[one]);
                }
            }
        }
        Ok(())
    }
}
