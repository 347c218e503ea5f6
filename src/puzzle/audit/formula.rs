//! A puzzle as the reference of a formula: its atoms are cells and edges, and its models are drawn as grids.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::auditable::Auditable;
use super::syllabus::Syllabus;
use crate::logic::audit::{Broken, Reference, Specification, Terms, Wording, rules_meant};
use crate::logic::schema::Edges;
use crate::puzzle::notation::rows;
use crate::puzzle::{
    Answer, AnswerFormat, Cnf, Found, Mark, Memory, PuzzleError, PuzzleResult, Sign, State, Values,
    Violation, list_cells, list_places,
};
use crate::sat::{Budget, Lit, Model, Var};

pub(crate) struct PuzzleSpecification<'a> {
    kind: &'a dyn Auditable,
    /// The numbers of the rules that do not count.
    without: Vec<usize>,
    found: &'a Found,
    reference: Box<dyn Reference>,
    /// It has no clauses, and gives the atoms the names that `encode` does.
    names: Cnf,
    pub(crate) format: AnswerFormat,
}

impl<'a> PuzzleSpecification<'a> {
    /// A puzzle less the rules that some words mean, as in [`rules_meant`].
    pub(crate) fn new(
        kind: &'a dyn Auditable,
        found: &'a Found,
        without: &[String],
        budget: &Budget,
    ) -> PuzzleResult<Self> {
        let without = rules_meant(&kind.rule_names(), without).map_err(PuzzleError::Refused)?;
        let format = (kind.open(&found.clues, &mut Memory::default(), budget)?).format();
        let mut names = Cnf::new(format.atoms.clone());
        kind.schema()
            .into_iter()
            .for_each(|it| names.name_after(it));
        Ok(Self {
            reference: kind.reference(&found.clues, &without, budget)?,
            format,
            kind,
            without,
            found,
            names,
        })
    }

    fn syllabus(&self) -> Syllabus<'_> {
        Syllabus {
            kind: self.kind,
            without: &self.without,
        }
    }

    /// `None` if the model gives some cell no value, or several.
    pub(crate) fn answer(&self, model: &Model) -> Option<Answer> {
        self.names.atoms.decode(model).ok()
    }

    /// Like [`Self::answer`], unless a given that it contradicts would hide its value on the board.
    pub(crate) fn answer_to_show(&self, model: &Model) -> Option<Answer> {
        let answer = self.answer(model)?;
        let givens = self
            .syllabus()
            .with(&self.found.clues, |it| Ok(it.givens()));
        let is_kept = |given: &Mark| given.state.allows(answer.value(given.cell));
        givens.ok()?.iter().all(is_kept).then_some(answer)
    }

    /// The values that a model gives each place. One that is just true or false has none if false.
    pub(crate) fn values(&self, model: &Model) -> Vec<Vec<u32>> {
        let atoms = &self.names.atoms;
        let mut values = vec![Vec::new(); atoms.num_places()];
        for lit in model.literals().filter(|lit| lit.is_positive()) {
            if let (Some(place), Some(mark)) = (atoms.place_of(lit.var()), atoms.mark(lit)) {
                values[place].extend(mark.state.value());
            }
        }
        values
    }

    pub(crate) fn violations(&self, model: &Model) -> PuzzleResult<Vec<Violation>> {
        if let Some(answer) = self.answer(model) {
            return self.syllabus().with(&self.found.clues, |puzzle| {
                self.syllabus().check(puzzle, &answer)
            });
        }
        let (atoms, values) = (&self.names.atoms, self.values(model));
        let violation = |what: &str, is_it: fn(usize) -> bool| {
            let is_wrong =
                |&it: &usize| atoms.values_at(it) != Values::Shading && is_it(values[it].len());
            let places = Vec::from_iter((0..values.len()).filter(is_wrong));
            let names = Vec::from_iter(places.iter().map(|&it| atoms.name(it)));
            let cells = BTreeSet::from_iter(places.iter().flat_map(|&it| atoms.cells_at(it)));
            let verb = if names.len() == 1 { "has" } else { "have" };
            let noun = if *places.first()? < atoms.num_cells() {
                "cell"
            } else {
                "edge"
            };
            Some(Violation {
                rule: self.kind.num_rules(&self.found.clues) + 1,
                text: format!(
                    "each {noun} holds one value, but {} {verb} {what}",
                    list_places(&names)
                ),
                cells: cells.into_iter().collect(),
                wall: Vec::new(),
            })
        };
        let none = violation("none", |count| count == 0);
        let several = violation("several", |count| count > 1);
        Ok(none.into_iter().chain(several).collect())
    }

    /// The indices of the cells of the first violation.
    pub(crate) fn cells_at_fault(&self, model: &Model) -> Vec<usize> {
        let first = self
            .violations(model)
            .unwrap_or_default()
            .into_iter()
            .take(1);
        first
            .flat_map(|it| it.cells)
            .map(|cell| self.found.clues.size.index(cell))
            .collect()
    }
}

impl Specification for PuzzleSpecification<'_> {
    fn reference(&self) -> &dyn Reference {
        &*self.reference
    }
}

impl Terms for PuzzleSpecification<'_> {
    fn count(&self) -> usize {
        self.names.atoms.len()
    }

    fn name(&self, atom: Var) -> String {
        self.names.name(atom)
    }

    fn say(&self, lit: Lit) -> String {
        let (atoms, clues) = (&self.names.atoms, &self.found.clues);
        let mark = atoms.mark(lit).expect("an atom");
        if let Some(place) = atoms.place(mark).filter(|_| mark.side.is_some()) {
            let thing = match atoms.edges() {
                Some((Edges::Borders, _)) => "border",
                _ => "line",
            };
            let state = match (mark.state, atoms.values_at(place)) {
                (State::Is(0), _) => format!("has no {thing}"),
                (_, Values::Shading) => format!("is a {thing}"),
                (state, _) => format!("is {state}"),
            };
            return format!("{} {state}", atoms.name(place));
        }
        let spelled =
            |value| (self.format.spell(clues, mark.cell, value)).unwrap_or("empty".into());
        let state = match (mark.state, self.format.sign) {
            (State::Is(value), _) => format!("is {}", spelled(value)),
            (State::IsNot(value), _) => format!("is not {}", spelled(value)),
            (_, Sign::Bit) => format!("is {}", spelled(lit.is_positive().into())),
            (State::Shaded, Sign::Lamp) => "has a lamp".into(),
            (State::Shaded, Sign::Star) => "has a star".into(),
            (_, Sign::Lamp | Sign::Star) => "is empty".into(),
            (state, _) => state.to_string(),
        };
        format!("{} {state}", mark.cell)
    }

    fn indices(&self) -> Vec<(&'static str, RangeInclusive<usize>)> {
        if self.names.atoms.edges().is_some() {
            return Vec::new();
        }
        let size = self.found.clues.size;
        let mut indices = vec![("row", 1..=size.height), ("column", 1..=size.width)];
        if let Values::Range { first, last } = self.names.atoms.values() {
            indices.push(("value", first as usize..=last as usize));
        }
        indices
    }

    fn wording(&self) -> Wording {
        let has_edges = self.names.atoms.edges().is_some();
        let is_shading = self.format.sign == Sign::Shade && !has_edges;
        Wording {
            atoms: if self.format.sign == Sign::Digit || has_edges {
                "atoms"
            } else {
                "cells"
            },
            assignment: if is_shading { "shading" } else { "grid" },
            model: "solution",
            reference: "puzzle",
            values: if is_shading {
                ["shaded", "white"]
            } else {
                ["true", "false"]
            },
        }
    }

    /// A cell with no value is `.`, and one with several has them all, as in `1/2`.
    fn draw(&self, model: &Model) -> String {
        let Found {
            clues, notation, ..
        } = self.found;
        // Labels would hide a border that parts nothing.
        if self.names.atoms.edges().is_some() {
            let value = |(place, own): (usize, Vec<u32>)| match own[..] {
                [] if self.names.atoms.values_at(place) == Values::Shading => Some(0),
                [only] => Some(only),
                _ => None,
            };
            let values = Vec::from_iter(self.values(model).into_iter().enumerate().map(value));
            return self.format.draw(clues, &values, false);
        }
        let written = |answer| {
            self.syllabus()
                .with(clues, |it| Ok(it.write_answer(&answer, *notation)))
                .ok()
        };
        self.answer(model).and_then(written).unwrap_or_else(|| {
            let word = |own: &Vec<u32>| {
                let spelled: Vec<_> = own
                    .iter()
                    .map(|&it| clues.alphabet.spell(it).to_string())
                    .collect();
                if own.is_empty() {
                    ".".into()
                } else {
                    spelled.join("/")
                }
            };
            let words: Vec<String> = self.values(model).iter().map(word).collect();
            let width = words.iter().map(|it| it.chars().count()).max().unwrap_or(0);
            rows(clues.size, " ", |text, cell| {
                *text += &format!("{:>width$}", words[clues.size.index(cell)])
            })
        })
    }

    fn broken(&self, model: &Model, _: &Budget) -> Vec<Broken> {
        let all = self.violations(model).unwrap_or_default().into_iter();
        all.map(|Violation { rule, text, .. }| Broken { rule, text })
            .collect()
    }

    fn needless(&self, model: &Model) -> String {
        let whitened = |mut answer| {
            let cells = self.syllabus().with(&self.found.clues, |it| {
                Ok(it
                    .needless_shading()
                    .map(|it| it.whiten_needless(&mut answer)))
            });
            cells.ok().flatten()
        };
        format!(
            "also shading {}",
            list_cells(&self.answer(model).and_then(whitened).unwrap_or_default())
        )
    }
}
