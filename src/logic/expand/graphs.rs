//! `connected`, `touching` and `loop`.

use super::expander::{Expander, Fallible};
use crate::logic::circuit::Node;
use crate::logic::lattice::Side;
use crate::logic::primitive::Constraint;
use crate::logic::syntax::{Span, Term, TermKind};
use crate::logic::value::{Phrase, Value};

/// A value for each of some places, each with its guard.
pub(super) enum Placed {
    /// Cells or corners, by row and column.
    Points(Vec<([i64; 2], (Value, Node))>),
    /// By their positions in the lattice.
    Edges(Vec<(usize, (Value, Node))>),
}

impl<'a> Expander<'a> {
    /// A list with `for`, whose members lie where its last index is a place, or its last two a row
    /// and a column; or a list of places, at each of which `true` lies.
    pub(super) fn placed(&mut self, term: &'a Term) -> Fallible<Placed> {
        let (mut points, mut edges) = (Vec::new(), Vec::new());
        let indices = match &term.kind {
            TermKind::List(indices, _) => indices.len(),
            _ => 0,
        };
        self.each_member(std::slice::from_ref(term), &mut |this, (value, guard), _| {
            this.steps += 40;
            let own = &this.slots[this.slots.len() - indices..];
            let (place, value) = match (value, own) {
                (Value::Cell(..) | Value::Corner(..) | Value::Edge(_), _) => (value, Value::Truth(Node::TRUE)),
                (_, &[.., (_, Value::Int(row)), (_, Value::Int(col))]) => {
                    points.push(([row, col], (value, guard)));
                    return Ok(());
                }
                (_, [.., (_, place)]) => (*place, value),
                _ => (Value::Blank, value),
            };
            match place {
                Value::Cell(row, col) | Value::Corner(row, col) => points.push(([row.into(), col.into()], (value, guard))),
                Value::Edge(edge) => edges.push((edge as usize, (value, guard))),
                _ => {
                    let message = "this needs a formula for each place: its last index must be a cell or an edge, or its last two a row and a column, as in `connected(white(r,c) for r in 1..rows, c in 1..cols)`";
                    return Err(this.fail(term.span, message));
                }
            }
            Ok(())
        })?;
        let mut places = Vec::from_iter(points.iter().map(|it| it.0));
        places.sort_unstable();
        match (points.is_empty(), edges.is_empty()) {
            _ if places.windows(2).any(|it| it[0] == it[1]) => {
                Err(self.fail(term.span, "a place stands twice in this list"))
            }
            (_, true) => Ok(Placed::Points(points)),
            (true, false) => Ok(Placed::Edges(edges)),
            _ => Err(self.fail(term.span, "this list mixes cells and edges")),
        }
    }

    pub(super) fn member_holds(
        &mut self,
        (value, guard): (Value, Node),
        at: Span,
    ) -> Fallible<Node> {
        let formula = self.as_truth(value, at)?;
        Ok(self.both(guard, formula))
    }

    /// A formula for each edge of the lattice, which is false for one that is not listed.
    pub(super) fn all_edges(
        &mut self,
        edges: Vec<(usize, (Value, Node))>,
        at: Span,
    ) -> Fallible<Vec<Node>> {
        let mut all = vec![Node::FALSE; self.theory.lattice.num_edges()];
        self.charge(all.len(), at)?;
        for (edge, member) in edges {
            let holds = self.member_holds(member, at)?;
            all[edge] = self.theory.circuit.or(vec![all[edge], holds]);
        }
        Ok(all)
    }

    pub(super) fn connected(
        &mut self,
        term: &'a Term,
        by_corners: bool,
        is_required: bool,
    ) -> Fallible<Node> {
        let at = term.span;
        let constraint = match self.placed(term)? {
            Placed::Edges(edges) => {
                Constraint::connected_edges(self.theory.lattice, self.all_edges(edges, at)?, 0)
            }
            Placed::Points(points) => {
                let holding = points
                    .into_iter()
                    .map(|(place, member)| Ok((place, self.member_holds(member, at)?)));
                let connect = if by_corners {
                    Constraint::touching
                } else {
                    Constraint::connected
                };
                connect(holding.collect::<Fallible<_>>()?, 0)
            }
        };
        self.constrain(constraint, is_required, at)
    }

    /// The edges that hold are one closed line, which does not touch itself.
    pub(super) fn one_loop(&mut self, term: &'a Term, is_required: bool) -> Fallible<Node> {
        let (lattice, at) = (self.theory.lattice, term.span);
        let edges = match self.placed(term)? {
            Placed::Edges(edges) => self.all_edges(edges, at)?,
            Placed::Points(none) if none.is_empty() => return Ok(Node::FALSE),
            Placed::Points(_) => {
                let message = "a loop is made of edges: declare them, as in `edges: line between cells`, and write `loop(line)`";
                return Err(self.fail(at, message));
            }
        };
        let (height, width) = lattice.points();
        let mut all = vec![self.theory.circuit.or(edges.clone())];
        for point in (0..height).flat_map(|row| (0..width).map(move |col| (row, col))) {
            self.charge(100, at)?;
            let leaving =
                Side::ALL.map(|side| lattice.leaving(point.0 as i64, point.1 as i64, side));
            let own = Vec::from_iter(leaving.into_iter().flatten().map(|it| edges[it]));
            let circuit = &mut self.theory.circuit;
            let goes_on = |which: usize| {
                let others = own
                    .iter()
                    .enumerate()
                    .map(|(at, it)| it.negated_if(at == which));
                circuit.or(others.collect())
            };
            let goes_on = Vec::from_iter((0..own.len()).map(goes_on));
            let aspects = [
                (circuit.and(goes_on), "the loop cannot end at {}"),
                (!circuit.at_least(3, &own), "the loop cannot branch at {}"),
            ];
            for (formula, phrase) in aspects {
                match is_required {
                    true => self.add_aspect(formula, Phrase::of(phrase, self.lattice_point(point))),
                    false => all.push(formula),
                }
            }
        }
        all.push(self.constrain(Constraint::one_loop(lattice, edges, 0), is_required, at)?);
        Ok(self.theory.circuit.and(all))
    }
}
