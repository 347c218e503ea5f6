//! Which variables of a puzzle's formula stand for its answer, and the conversions between
//! literals, marks and answers.

use std::ops::Range;

use super::{Answer, Cell, Mark, Size, State, Values};
use crate::logic::lattice::Lattice;
use crate::logic::schema::Edges;
use crate::sat::{Lit, Model, Var};

/// The answer's atoms. A *place* is a cell or an edge, and the cells are numbered first. A place
/// that is true or false has one atom, and any other has one for each value. They are a formula's
/// first variables, in the order of the places, less any that it leaves out.
#[derive(Clone, Debug)]
pub(crate) struct Atoms {
    size: Size,
    grid: Option<Values>,
    edges: Option<(Edges, Values)>,
    /// How many atoms a cell and an edge have, and how many all cells and all places have.
    each: [usize; 2],
    totals: [usize; 2],
    /// The atoms that have a variable, in order, unless all have.
    kept: Option<Vec<u32>>,
    /// Of the atoms that have none, the true ones, in order.
    settled: Vec<u32>,
}

/// A model gives this place no value, or more than one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it does not give {0} exactly one value")]
pub(crate) struct NoValue(String);

impl Atoms {
    /// A grid in which every atom is a variable.
    pub(crate) fn all(size: Size, values: Values) -> Self {
        Self::of_layers(size, Some(values), None)
    }

    /// Every atom is a variable. [`Values::Shading`] stands for an edge that is true or false.
    pub(crate) fn of_layers(
        size: Size,
        grid: Option<Values>,
        edges: Option<(Edges, Values)>,
    ) -> Self {
        let each = [grid, edges.map(|it| it.1)].map(|it| it.unwrap_or_default().num_atoms());
        let of_cells = grid.map_or(0, |_| size.area() * each[0]);
        let of_edges = edges.map_or(0, |it| size.lattice(it.0).num_edges() * each[1]);
        Self {
            size,
            grid,
            edges,
            each,
            totals: [of_cells, of_cells + of_edges],
            kept: None,
            settled: Vec::new(),
        }
    }

    /// Only the atoms to which `settled` gives no truth value, by their place among all, are variables.
    pub(crate) fn unsettled(
        size: Size,
        values: Values,
        settled: impl Fn(usize) -> Option<bool>,
    ) -> Self {
        let all = Self::all(size, values);
        let those = |wanted| {
            (0..all.len() as u32)
                .filter(|&at| settled(at as usize) == wanted)
                .collect()
        };
        Self {
            kept: Some(those(None)),
            settled: those(Some(true)),
            ..all
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// What a cell can hold. Without a grid it is a shading in which nothing is ever shaded.
    #[inline]
    pub(crate) fn values(&self) -> Values {
        self.grid.unwrap_or_default()
    }

    pub(crate) fn grid(&self) -> Option<Values> {
        self.grid
    }

    pub(crate) fn edges(&self) -> Option<(Edges, Values)> {
        self.edges
    }

    pub(crate) fn lattice(&self) -> Option<Lattice> {
        Some(self.size.lattice(self.edges?.0))
    }

    /// How many variables they take.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.kept.as_ref().map_or(self.totals[1], Vec::len)
    }

    /// How many of the places are cells.
    #[inline]
    pub(crate) fn num_cells(&self) -> usize {
        self.grid.map_or(0, |_| self.size.area())
    }

    #[inline]
    pub(crate) fn num_places(&self) -> usize {
        self.num_cells() + self.lattice().map_or(0, Lattice::num_edges)
    }

    /// What a place can hold.
    #[inline]
    pub(crate) fn values_at(&self, place: usize) -> Values {
        match self.edges {
            Some((_, values)) if place >= self.num_cells() => values,
            _ => self.values(),
        }
    }

    #[inline]
    fn first_atom(&self, place: usize) -> usize {
        let cells = place.min(self.num_cells());
        cells * self.each[0] + (place - cells) * self.each[1]
    }

    /// An atom's place, and its position among the atoms of that place.
    #[inline]
    fn locate(&self, atom: usize) -> (usize, usize) {
        let (before, rest, each) = match atom.checked_sub(self.totals[0]) {
            Some(rest) => (self.num_cells(), rest, self.each[1]),
            None => (0, atom, self.each[0]),
        };
        // A narrow division is several times as quick.
        let (rest, each) = (rest as u32, each as u32);
        (before + (rest / each) as usize, (rest % each) as usize)
    }

    #[inline]
    fn atom_of(&self, var: Var) -> Option<usize> {
        match &self.kept {
            Some(kept) => Some(*kept.get(var.index())? as usize),
            None => Some(var.index()).filter(|&index| index < self.len()),
        }
    }

    /// The place that a variable speaks of, unless it is a helper.
    pub(crate) fn place_of(&self, var: Var) -> Option<usize> {
        Some(self.locate(self.atom_of(var)?).0)
    }

    /// The place that a mark speaks of, if there is one. An edge may be named from either side.
    pub(crate) fn place(&self, Mark { cell, side, .. }: Mark) -> Option<usize> {
        self.size.contains(cell).then_some(())?;
        let Some(side) = side else {
            return self.grid.map(|_| self.size.index(cell));
        };
        let edge = self.lattice()?.at(cell.row as i64, cell.col as i64, side)?;
        Some(self.num_cells() + edge)
    }

    /// The indices of a place's variables. Every atom must be a variable.
    pub(crate) fn vars_at(&self, place: usize) -> Range<usize> {
        debug_assert!(self.kept.is_none());
        self.first_atom(place)..self.first_atom(place + 1)
    }

    /// A place in a sentence: `r1c2`, `r1c1|r1c2` for a side or a border, `r1c1-r1c2` for a link.
    pub(crate) fn name(&self, place: usize) -> String {
        match (self.edges, place.checked_sub(self.num_cells())) {
            (Some((edges, _)), Some(edge)) => self.size.edge_name(edges, edge),
            _ => self.size.cell(place).to_string(),
        }
    }

    /// A cell itself, or the one or two that an edge joins or parts.
    pub(crate) fn cells_at(&self, place: usize) -> impl Iterator<Item = Cell> + use<> {
        let Mark { cell, side, .. } = self.mark_with(place, 0);
        let beyond = side.and_then(|side| {
            let (down, right) = side.offset();
            self.size.step(cell, (down as isize, right as isize))
        });
        [cell].into_iter().chain(beyond)
    }

    /// The mark that gives a place a value.
    pub(crate) fn mark_with(&self, place: usize, value: u32) -> Mark {
        match (self.lattice(), place.checked_sub(self.num_cells())) {
            (Some(lattice), Some(edge)) => {
                let (row, col, side) = lattice.side(edge);
                Mark {
                    side: Some(side),
                    ..Mark::new(Cell::new(row, col), State::Is(value))
                }
            }
            _ => Mark::of(self.values(), self.size.cell(place), value),
        }
    }

    /// What a variable says when it is true, unless it is a helper.
    pub(crate) fn mark_of(&self, var: Var) -> Option<Mark> {
        self.mark(var.positive())
    }

    /// What a literal says, unless it is a helper's.
    pub(crate) fn mark(&self, lit: Lit) -> Option<Mark> {
        let (place, offset) = self.locate(self.atom_of(lit.var())?);
        Some(match self.values_at(place) {
            Values::Shading => self.mark_with(place, lit.is_positive().into()),
            Values::Range { first, .. } => match self.mark_with(place, first + offset as u32) {
                mark if lit.is_positive() => mark,
                mark => mark.opposite(),
            },
        })
    }

    /// Whether a literal gives a place its value, and does not just rule one out.
    #[inline]
    pub(crate) fn gives_value(&self, lit: Lit) -> bool {
        self.atom_of(lit.var()).is_some_and(|atom| {
            let place = if atom < self.totals[0] {
                0
            } else {
                self.num_cells()
            };
            lit.is_positive() || self.values_at(place) == Values::Shading
        })
    }

    /// The literal that gives a place a value, if it can hold that and the atom is a variable.
    #[inline]
    pub(crate) fn lit_with(&self, place: usize, value: u32) -> Option<Lit> {
        let (offset, holds) = match self.values_at(place) {
            values if !values.range().contains(&value) => return None,
            Values::Shading => (0, value == 1),
            Values::Range { first, .. } => (value - first, true),
        };
        let atom = self.first_atom(place) + offset as usize;
        let index = match &self.kept {
            Some(kept) => kept.binary_search(&(atom as u32)).ok()?,
            None => atom,
        };
        Some(Var::from_index(index).lit(holds))
    }

    /// The literal that says what a mark says, if its atom is a variable.
    pub(crate) fn lit(&self, mark: Mark) -> Option<Lit> {
        let place = self.place(mark)?;
        let is_shading = mark.side.is_none() && self.values() == Values::Shading;
        match (mark.state, is_shading) {
            (State::Shaded | State::White, true) | (State::Is(_), false) => {
                self.lit_with(place, mark.state.value()?)
            }
            (State::IsNot(value), false) => Some(!self.lit_with(place, value)?),
            _ => None,
        }
    }

    /// The value of each place in an answer, in order.
    pub(crate) fn values_in<'a>(&self, answer: &'a Answer) -> impl Iterator<Item = u32> + use<'a> {
        let cells = answer.values.iter().take(self.num_cells());
        cells.chain(answer.edge_values()).copied()
    }

    /// The marks that give each place its value in an answer, in order.
    pub(crate) fn marks<'a>(&'a self, answer: &'a Answer) -> impl Iterator<Item = Mark> + 'a {
        (self.values_in(answer).enumerate()).map(|(place, value)| self.mark_with(place, value))
    }

    /// The literals that give each place its value in an answer, in order.
    pub(crate) fn literals<'a>(&'a self, answer: &'a Answer) -> impl Iterator<Item = Lit> + 'a {
        let places = self.values_in(answer).enumerate();
        places.filter_map(|(place, value)| self.lit_with(place, value))
    }

    /// Whether an answer has these layers, and a value in each place that it can hold.
    pub(crate) fn admits(&self, answer: &Answer) -> bool {
        let mut values = self.values_in(answer).enumerate();
        answer.size == self.size
            && answer.edges.as_ref().map(|it| it.0) == self.edges.map(|it| it.0)
            && values.all(|(place, value)| self.values_at(place).range().contains(&value))
    }

    /// Whether a mark is true of an answer.
    pub(crate) fn allows(&self, answer: &Answer, mark: Mark) -> bool {
        self.place(mark).is_some_and(|place| {
            mark.state
                .allows(match place.checked_sub(self.num_cells()) {
                    Some(edge) => answer.edge_values()[edge],
                    None => answer.values[place],
                })
        })
    }

    /// The answer that has a value for each place.
    pub(crate) fn answer(&self, mut values: Vec<u32>) -> Answer {
        let Some((kind, _)) = self.edges else {
            return Answer::new(self.size, values);
        };
        let edges = values.split_off(self.num_cells());
        let mut answer = Answer {
            edges: Some((kind, edges)),
            ..Answer::new(self.size, values)
        };
        if self.grid.is_none() {
            answer.values = answer.parts().unwrap_or_else(|| vec![0; self.size.area()]);
        }
        answer
    }

    /// The answer that a model stands for.
    pub(crate) fn decode(&self, model: &Model) -> Result<Answer, NoValue> {
        let vars = (0..self.len()).map(Var::from_index);
        self.decode_true(vars.filter(|&var| model.value(var)))
    }

    /// The answer in which just these variables are true. They may come in any order.
    pub(crate) fn decode_true(&self, vars: impl Iterator<Item = Var>) -> Result<Answer, NoValue> {
        let chosen = vars.filter_map(|var| self.atom_of(var));
        let mut values = vec![None; self.num_places()];
        for atom in chosen.chain(self.settled.iter().map(|&atom| atom as usize)) {
            let (place, offset) = self.locate(atom);
            let value = match self.values_at(place) {
                Values::Shading => 1,
                Values::Range { first, .. } => first + offset as u32,
            };
            if values[place].replace(value).is_some() {
                return Err(NoValue(self.name(place)));
            }
        }
        let is_unset =
            |&place: &usize| values[place].is_none() && self.values_at(place) != Values::Shading;
        match (0..values.len()).find(is_unset) {
            Some(place) => Err(NoValue(self.name(place))),
            None => Ok(self.answer(values.iter().map(|it| it.unwrap_or(0)).collect())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn atoms_that_are_left_out_still_decode() {
        let size = Size {
            width: 2,
            height: 1,
        };
        let settled = [
            Some(false),
            Some(true),
            Some(false),
            None,
            Some(false),
            None,
        ];
        let atoms = Atoms::unsettled(size, Values::Range { first: 1, last: 3 }, |at| settled[at]);
        let mark = Mark::new(Cell::new(0, 1), State::Is(3));
        assert_eq!(atoms.mark_of(Var::from_index(1)), Some(mark));
        assert_eq!(atoms.lit(mark.opposite()), Lit::from_dimacs(-2));
        assert_eq!(atoms.lit(Mark::new(Cell::new(0, 0), State::Is(2))), None);

        let decode = |model: [bool; 2]| atoms.decode(&model.into_iter().collect());
        assert_eq!(decode([false, true]), Ok(Answer::new(size, vec![2, 3])));
        assert_eq!(decode([true, true]), Err(NoValue("r1c2".into())));
        assert_eq!(decode([false, false]), Err(NoValue("r1c2".into())));
    }

    #[test]
    fn literals_marks_and_answers_agree_in_every_layer() {
        let size = Size {
            width: 3,
            height: 2,
        };
        let (range, mut random) = (
            Values::Range { first: 0, last: 2 },
            crate::sat::Random::new(1),
        );
        for grid in [None, Some(Values::Shading), Some(range)] {
            for edges in [
                (Edges::Around, Values::Shading),
                (Edges::Between, range),
                (Edges::Borders, Values::Shading),
            ] {
                let atoms = Atoms::of_layers(size, grid, Some(edges));
                for var in (0..atoms.len()).map(Var::from_index) {
                    for lit in [var.positive(), var.negative()] {
                        let mark = atoms.mark(lit).unwrap();
                        assert_eq!(atoms.lit(mark), Some(lit));
                        assert_eq!(atoms.gives_value(lit), mark.state.value().is_some());
                        let place = atoms.place(mark).unwrap();
                        assert!(atoms.vars_at(place).contains(&var.index()));
                        if let (Some(side), Some(cell)) = (mark.side, atoms.cells_at(place).nth(1))
                        {
                            let side = Some(side.turned(2));
                            assert_eq!(atoms.lit(Mark { cell, side, ..mark }), Some(lit));
                        }
                    }
                }
                assert_eq!(atoms.mark_of(Var::from_index(atoms.len())), None);
                let value = |place| random.below(atoms.values_at(place).range().count()) as u32;
                let answer = atoms.answer((0..atoms.num_places()).map(value).collect());
                let stated = Vec::from_iter(atoms.literals(&answer));
                let model =
                    (0..atoms.len()).map(|at| stated.contains(&Var::from_index(at).positive()));
                assert_eq!(atoms.decode(&model.collect()).as_ref(), Ok(&answer));
                assert!(atoms.marks(&answer).all(|mark| atoms.allows(&answer, mark)));
            }
        }
        let borders = Atoms::of_layers(size, None, Some((Edges::Borders, Values::Shading)));
        assert_eq!(
            borders.answer(vec![1, 0, 0, 1, 0, 1, 0]).values,
            [1, 2, 2, 1, 1, 2]
        );
        assert_eq!(borders.name(0), "r1c1|r1c2");
    }
}
