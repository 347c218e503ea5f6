//! `pieces` and `shape`, which are settled by listing the ways in which a few cells can hold.

use std::collections::{BTreeMap, BTreeSet};

use super::expander::{Expander, Fallible};
use super::graphs::Placed;
use super::state::Number;
use crate::logic::circuit::Node;
use crate::logic::lattice::Side;
use crate::logic::syntax::{Span, Term, TermKind};
use crate::logic::value::Value;

/// A row and a column.
type Point = [i64; 2];

const MOST_IN_PIECES: usize = 12;
/// A shape must fit the 8×8 bits of its number.
const MOST_IN_SHAPE: i64 = 7;

fn neighbours([row, col]: Point) -> [Point; 4] {
    Side::ALL.map(|side| {
        [
            row.saturating_add(side.offset().0),
            col.saturating_add(side.offset().1),
        ]
    })
}

/// The sizes of the connected pieces of some points, in ascending order.
fn sizes(mut apart: Vec<Point>) -> Vec<i64> {
    let mut sizes = Vec::new();
    while let Some(first) = apart.pop() {
        let (mut waiting, mut size) = (vec![first], 0);
        while let Some(point) = waiting.pop() {
            size += 1;
            waiting.extend(apart.extract_if(.., |it| neighbours(point).contains(it)));
        }
        sizes.push(size);
    }
    sizes.sort_unstable();
    sizes
}

/// A number that polyominoes share exactly if turns and mirrors make one of the other.
fn congruence_class(points: &[Point]) -> i64 {
    let image = |symmetry: usize| {
        let moved = |&[row, col]: &Point| {
            let [row, col] = [row - points[0][0], col - points[0][1]];
            let [row, col] = if symmetry & 4 == 0 {
                [row, col]
            } else {
                [col, row]
            };
            [[row, -row][symmetry & 1], [col, -col][symmetry >> 1 & 1]]
        };
        let least = |axis: usize| points.iter().map(|it| moved(it)[axis]).min().unwrap_or(0);
        let (top, left) = (least(0), least(1));
        points
            .iter()
            .map(moved)
            .map(|[row, col]| 1 << (8 * (row - top) + col - left))
            .sum::<i64>()
    };
    (0..8).map(image).min().unwrap_or(0)
}

impl<'a> Expander<'a> {
    /// The cells of a list that can hold, each with its formula.
    fn holding_cells(&mut self, term: &'a Term) -> Fallible<BTreeMap<Point, Node>> {
        let Placed::Points(points) = self.placed(term)? else {
            return Err(self.fail(term.span, "expected cells, found edges"));
        };
        let mut cells = BTreeMap::new();
        for (point, member) in points {
            let holds = self.member_holds(member, term.span)?;
            cells.extend((holds != Node::FALSE).then_some((point, holds)));
        }
        Ok(cells)
    }

    pub(super) fn pieces_of(&mut self, term: &'a Term) -> Fallible<Value> {
        let cells = Vec::from_iter(self.holding_cells(term)?);
        if cells.len() > MOST_IN_PIECES {
            let message = format!(
                "`pieces` takes at most {MOST_IN_PIECES} cells: for more, declare `parts:`"
            );
            return Err(self.fail(term.span, message));
        }
        Ok(self.number(Number::Pieces(cells)))
    }

    /// In measuring, where all their cells hold: the sizes of some pieces.
    pub(super) fn measured_pieces(&self, number: u32) -> Option<Vec<Value>> {
        let Number::Pieces(cells) = &self.numbers[number as usize] else {
            return None;
        };
        let sizes = sizes(cells.iter().map(|it| it.0).collect());
        Some(sizes.into_iter().map(Value::Int).collect())
    }

    /// `pieces(…) == LIST`, in any order.
    pub(super) fn has_pieces(&mut self, pieces: u32, list: Value, at: Span) -> Fallible<Node> {
        let Number::Pieces(cells) = self.numbers[pieces as usize].clone() else {
            unreachable!("the caller saw that they are pieces");
        };
        let list = self.as_list(list, at)?;
        let wanted = self.theory.members(list).map(|it| self.as_int(it, at));
        let mut wanted = wanted.collect::<Fallible<Vec<_>>>()?;
        wanted.sort_unstable();
        self.charge(40 << cells.len(), at)?;
        let holds = |way: usize, at: usize| way >> at & 1 == 1;
        let is_right = |&way: &usize| {
            let held = (0..cells.len()).filter(|&at| holds(way, at));
            sizes(held.map(|at| cells[at].0).collect()) == wanted
        };
        let (circuit, mut ways) = (&mut self.theory.circuit, Vec::new());
        for way in (0..1 << cells.len()).filter(is_right) {
            let literals = cells
                .iter()
                .enumerate()
                .map(|(at, it)| it.1.negated_if(!holds(way, at)));
            ways.push((way, circuit.and(literals.collect())));
        }
        // One way holds. That each value of each cell needs a way is there to propagate.
        let mut all = vec![circuit.or(ways.iter().map(|it| it.1).collect())];
        for (at, value) in (0..cells.len()).flat_map(|at| [(at, false), (at, true)]) {
            let having = ways
                .iter()
                .filter(|it| holds(it.0, at) == value)
                .map(|it| it.1);
            all.push(circuit.or(having.chain([cells[at].1.negated_if(value)]).collect()));
        }
        Ok(circuit.and(all))
    }

    /// `shape(CELLS, n)`: the number of the polyomino of n cells that a list is, or else 0.
    pub(super) fn shape_of(&mut self, [list, size]: [&'a Term; 2], at: Span) -> Fallible<Value> {
        let count = self.int(size)?;
        if !(1..=MOST_IN_SHAPE).contains(&count) {
            return Err(self.fail(
                size.span,
                format!("a shape has from 1 to {MOST_IN_SHAPE} cells"),
            ));
        }
        let mut cells = self.holding_cells(list)?;
        let mut placements = BTreeSet::from_iter(cells.keys().map(|&it| vec![it]));
        // A part has its own cell, and one that reaches further than this is too large within it.
        if !matches!(list.kind, TermKind::List(..))
            && let Value::Part(_, own) = self.value(list)?
            && let Value::Cell(row, col) = self.cell_at(own as usize)
        {
            let own = [row, col].map(i64::from);
            cells.retain(|it, _| (it[0] - own[0]).abs() + (it[1] - own[1]).abs() <= count);
            placements.retain(|it| it[0] == own);
        }
        for _ in 1..count {
            self.charge(200 * placements.len(), at)?;
            for smaller in std::mem::take(&mut placements) {
                let next = smaller.iter().flat_map(|&it| neighbours(it));
                for point in next.filter(|it| cells.contains_key(it) && !smaller.contains(it)) {
                    let mut larger = [&smaller[..], &[point]].concat();
                    larger.sort_unstable();
                    placements.insert(larger);
                }
            }
        }
        self.charge(100 * placements.len(), at)?;
        let has_size = self.exactly(count, &Vec::from_iter(cells.values().copied()));
        let mut cases = Vec::new();
        for placement in placements {
            let all = placement.iter().map(|it| cells[it]).chain([has_size]);
            cases.push((
                congruence_class(&placement),
                self.theory.circuit.and(all.collect()),
            ));
        }
        let none = !self
            .theory
            .circuit
            .or(cases.iter().map(|it| it.1).collect());
        cases.push((0, none));
        let choice = self.gathered(cases);
        Ok(self.chosen(choice))
    }
}
