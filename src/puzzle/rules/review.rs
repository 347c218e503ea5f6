//! How an unfinished game stands: its errors, the clues that it meets, and whether it is won.

use super::instance::PuzzleInstance;
use crate::logic::expand::Value;
use crate::logic::schema::{Form, Piece, Places, Store, Style};
use crate::logic::syntax::{Domain, ExprKind, StatementKind};
use crate::puzzle::{Cell, ClueAt, Mark, PuzzleResult, Review, Sign, State, Values};
use crate::sat::Lit;

impl PuzzleInstance<'_> {
    pub(super) fn review_marks(&mut self, marks: &[Mark]) -> PuzzleResult<Review> {
        let (atoms, givens) = (self.ground.atoms, self.ground.marks(&self.given_literals()));
        let marks = [marks, &givens].concat();
        let faults = self.broken_by(&marks);
        let implied = self.kept_white();
        let met = self.met_clues(&marks, &givens);
        let solved = match self.completed(&marks).into_iter().collect() {
            Some(values) if faults.is_empty() => self.violations(&atoms.answer(values))?.is_empty(),
            _ => false,
        };
        let at_fault = faults.iter().filter(|_| atoms.edges().is_some());
        Ok(Review {
            solved,
            unfinished: Vec::new(),
            implied,
            met,
            at_fault: (at_fault.flat_map(|it| self.ground.marks(&it.literals))).collect(),
            broken: (faults.iter().filter_map(|it| self.clue_of(it.instance))).collect(),
            errors: faults.into_iter().map(|it| it.violation).collect(),
        })
    }

    /// Whether a cell that takes values, and is not closed, may also stay empty.
    pub(super) fn allows_empty(&self) -> bool {
        let (atoms, propagator) = (self.ground.atoms, &*self.ground.propagator);
        let layer = self.rules.program.schema.grid.as_ref();
        if !layer.is_some_and(|it| it.has_none) || *atoms.values().range().start() != 0 {
            return false;
        }
        let mut is_free = vec![true; atoms.num_cells()];
        self.ground.closed().for_each(|cell| is_free[cell] = false);
        for at in 0..propagator.constraints.len() {
            if let &[only] = propagator.literals(at)
                && let Some(mark) = atoms.mark(only)
                && (mark.side, mark.state) == (None, State::IsNot(0))
            {
                is_free[atoms.size().index(mark.cell)] = false;
            }
        }
        is_free.contains(&true)
    }

    /// The value of each place, with 0 for an open one that a player need not mark as empty.
    fn completed(&self, marks: &[Mark]) -> Vec<Option<u32>> {
        let atoms = self.ground.atoms;
        let is_white = atoms.values() == Values::Shading && self.sign != Sign::Bit;
        let mut values = vec![Some(0); atoms.num_places()];
        if !is_white && !self.allows_empty() {
            values[..atoms.num_cells()].fill(None);
        }
        for &mark in marks {
            if let (Some(place), Some(value)) = (atoms.place(mark), mark.state.value()) {
                values[place] = Some(value);
            }
        }
        values
    }

    /// The clues whose rules all hold if nothing more is marked. One that an unmarked grid meets
    /// too, such as a 0, waits for the marks that settle it. The marks must be on the trail.
    fn met_clues(&mut self, marks: &[Mark], givens: &[Mark]) -> Vec<ClueAt> {
        let (atoms, settled) = (self.ground.atoms, self.holding());
        let clues = Vec::from_iter((0..settled.len()).map(|it| self.clue_of(it)));
        if clues.iter().all(Option::is_none) {
            return Vec::new();
        }
        let [idle, holding] = [givens, marks].map(|marks| {
            let values = self.completed(marks).into_iter().enumerate();
            let marks = values.filter_map(|(place, it)| Some(atoms.mark_with(place, it?)));
            self.evaluate(&Vec::from_iter(marks));
            self.holding()
        });
        // By place: each clue there, with whether all its instances hold, are idle and are settled.
        let mut tallies: Vec<Vec<(ClueAt, [bool; 3])>> = Vec::new();
        for (instance, clue) in clues.into_iter().enumerate() {
            let Some(clue) = clue else { continue };
            tallies.resize(tallies.len().max(clue.at + 1), Vec::new());
            let own = [holding[instance], idle[instance], settled[instance]];
            match tallies[clue.at].iter_mut().find(|it| it.0 == clue) {
                Some((_, all)) => *all = [0, 1, 2].map(|at| all[at] && own[at]),
                None => tallies[clue.at].push((clue, own)),
            }
        }
        let met = |(clue, [holds, is_idle, is_settled]): (ClueAt, [bool; 3])| {
            (holds && (is_settled || !is_idle)).then_some(clue)
        };
        tallies.into_iter().flatten().filter_map(met).collect()
    }

    /// For each rule instance, whether what is on the trail makes it hold.
    fn holding(&self) -> Vec<bool> {
        let propagator = &*self.ground.propagator;
        let mut holding = vec![true; self.ground.num_instances()];
        for (at, constraint) in propagator.constraints.iter().enumerate() {
            holding[constraint.instance] &=
                constraint.defines || constraint.is_implied || propagator.is_satisfied(at);
        }
        (propagator.primitives.unmet()).for_each(|instance| holding[instance] = false);
        holding
    }

    /// The clue that an instance is about: its rule begins `forall p in NAME`, for an input, a field
    /// or `cells`, and there is one at `p`.
    fn clue_of(&self, instance: usize) -> Option<ClueAt> {
        let ((theory, own), size) = (self.ground.locate(instance), self.clues.size);
        let (program, schema) = (&theory.program, &theory.program.schema);
        let statement = (program.statements).get(theory.instances[own].statement as usize)?;
        let StatementKind::Require(_, formula) = &statement.kind else {
            return None;
        };
        let ExprKind::Forall(item) = &formula.kind else {
            return None;
        };
        let Domain::Of(list) = &item.indices.first()?.domain else {
            return None;
        };
        let name = &program.text[list.span.range()];
        let (place, index) = (theory.bindings(own).first()?.1, |it: i32| {
            usize::try_from(it - 1).ok()
        });
        let (places, at): (&[_], _) = match place {
            Value::Cell(row, col) => (&[Places::Cells], index(row)? * size.width + index(col)?),
            Value::Corner(row, col) => (
                &[Places::Corners],
                index(row)? * (size.width + 1) + index(col)?,
            ),
            Value::Int(line) => (
                &[Places::Rows, Places::Columns],
                index(line.try_into().ok()?)?,
            ),
            _ => return None,
        };
        let is_given = name == "cells" && matches!(self.clues.cells.get(at), Some(Some(_)));
        if !statement.is_rule() {
            return None;
        } else if schema.inputs.is_empty() {
            return is_given.then_some(ClueAt {
                input: 0,
                at,
                field: None,
            });
        }
        schema
            .stored()
            .enumerate()
            .find_map(|(input, (own, store))| {
                let field = own.forms.iter().find_map(|form| {
                    let Form::Pattern(pieces) = form else {
                        return None;
                    };
                    let mut fields = pieces.iter().filter(|it| !matches!(it, Piece::Text(_)));
                    fields
                        .position(|it| matches!(it, Piece::Field { name: own, .. } if own == name))
                });
                let is_it =
                    own.name == name || field.is_some() || is_given && store == Store::Cells;
                let field = field.filter(|_| own.drawn.has(Style::Split));
                (is_it && places.contains(&own.places)).then_some(ClueAt { input, at, field })
            })
    }

    /// The open cells that a single shaded cell forces to be white. The marks must be on the trail.
    fn kept_white(&self) -> Vec<Cell> {
        let propagator = &*self.ground.propagator;
        let is_set_off = |&at: &usize| {
            propagator.slack(at) == 0
                && matches!(propagator.antecedents(at, 0)[..], [only] if only.is_positive())
        };
        let forced = (0..propagator.constraints.len())
            .filter(is_set_off)
            .flat_map(|at| propagator.literals(at));
        let open: Vec<_> = forced
            .copied()
            .filter(|&lit| propagator.is_unassigned(lit))
            .collect();
        let is_white = |lit: &Lit| {
            matches!(
                self.ground.marks(&[*lit])[..],
                [Mark {
                    state: State::White,
                    ..
                }]
            )
        };
        let is_shown = self.wording().sign != Sign::Bit;
        self.ground
            .cells(open.into_iter().filter(|lit| is_shown && is_white(lit)))
    }
}
