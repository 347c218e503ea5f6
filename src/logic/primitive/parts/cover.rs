//! Exact cover by rectangles: each of some cells lies in a part that is one of the candidates.

use std::ops::Range;

use super::graph::{Inputs, Slot, cell_name};
use super::survey::{ABSURD, conclude};
use super::{Division, LARGEST_EAGER};
use crate::logic::circuit::Node;
use crate::logic::lattice::{Lattice, Side};
use crate::logic::primitive::{Finding, Gates, Known, NoRoom, Primitive};

/// Rows and columns count from 0, and the last two are just past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rectangle {
    pub(super) top: usize,
    pub(super) left: usize,
    pub(super) bottom: usize,
    pub(super) right: usize,
}

impl Rectangle {
    pub(super) fn of_cell((top, left): (usize, usize)) -> Self {
        let (bottom, right) = (top + 1, left + 1);
        Self {
            top,
            left,
            bottom,
            right,
        }
    }

    pub(super) fn of_grid(lattice: Lattice) -> Self {
        Self::of_cell((0, 0)).hull(Self::of_cell((lattice.rows - 1, lattice.cols - 1)))
    }

    /// All that have this area, hold the cell and fit the grid.
    pub(super) fn all(lattice: Lattice, (row, col): (usize, usize), area: usize) -> Vec<Self> {
        let starts = |at: usize, length: usize, room: usize| {
            (at + 1).saturating_sub(length)..(at + 1).min((room + 1).saturating_sub(length))
        };
        let mut all = Vec::new();
        for height in (1..=lattice.rows.min(area)).filter(|&height| area.is_multiple_of(height)) {
            let width = area / height;
            for top in starts(row, height, lattice.rows) {
                for left in starts(col, width, lattice.cols) {
                    let (bottom, right) = (top + height, left + width);
                    all.push(Self {
                        top,
                        left,
                        bottom,
                        right,
                    });
                }
            }
        }
        all
    }

    fn rows(self) -> Range<usize> {
        self.top..self.bottom
    }

    fn cols(self) -> Range<usize> {
        self.left..self.right
    }

    pub(super) fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (self.rows()).flat_map(move |row| self.cols().map(move |col| (row, col)))
    }

    pub(super) fn area(self) -> usize {
        self.rows().len() * self.cols().len()
    }

    fn holds(self, (row, col): (usize, usize)) -> bool {
        self.rows().contains(&row) && self.cols().contains(&col)
    }

    fn meet(self, other: Self) -> Self {
        Self {
            top: self.top.max(other.top),
            left: self.left.max(other.left),
            bottom: self.bottom.min(other.bottom),
            right: self.right.min(other.right),
        }
    }

    fn hull(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// `r1c1 to r2c3`.
    fn name(self) -> String {
        let first = cell_name((self.top, self.left));
        match self.area() {
            1 => first,
            _ => format!(
                "{first} to {}",
                cell_name((self.bottom - 1, self.right - 1))
            ),
        }
    }
}

/// A rectangle that the part at a cell may be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) shape: Rectangle,
    pub(super) owner: (usize, usize),
}

/// What the candidates that are left for a cell have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Share {
    meet: Rectangle,
    hull: Rectangle,
    /// If they all have the same.
    owner: Option<(usize, usize)>,
}

impl Share {
    /// Lower is easier to see: a cell's own candidates, those of one other cell, those of several.
    fn level(&self, cell: (usize, usize)) -> u8 {
        self.owner.map_or(2, |owner| u8::from(owner != cell))
    }
}

#[derive(Debug)]
pub(super) struct Cover {
    /// The cells that are to be covered.
    covered: Rectangle,
    candidates: Vec<Candidate>,
    /// For each cell of the frame, its join towards each side. On the rim that is false.
    frame: Rectangle,
    joins: Vec<[Slot; 4]>,
    name: String,
}

impl Cover {
    pub(super) fn new(
        division: &Division,
        covered: Rectangle,
        candidates: Vec<Candidate>,
        inputs: &mut Inputs,
    ) -> Self {
        let (lattice, joins) = (
            division.lattice,
            division.joins.as_ref().expect("it is tiled"),
        );
        let frame = (candidates.iter()).fold(covered, |frame, it| frame.hull(it.shape));
        let around = |(row, col): (usize, usize)| {
            Side::ALL.map(|side| match lattice.at(row as i64, col as i64, side) {
                Some(edge) => inputs.slot(joins[edge]),
                None => Slot::Fixed(false),
            })
        };
        Self {
            joins: frame.cells().map(around).collect(),
            name: division.name.clone(),
            covered,
            candidates,
            frame,
        }
    }

    /// The same with fewer candidates, over the same inputs.
    pub(super) fn keeping(&self, is_kept: &dyn Fn(Rectangle) -> bool) -> Self {
        let candidates = self.candidates.iter().copied();
        Self {
            candidates: candidates.filter(|it| is_kept(it.shape)).collect(),
            joins: self.joins.clone(),
            name: self.name.clone(),
            ..*self
        }
    }

    /// Finds among the joins that all rectangles between `meet` and `hull` agree on, each with its
    /// value.
    fn find(
        &self,
        (meet, hull): (Rectangle, Rectangle),
        mut is_sought: impl FnMut(Slot, bool) -> bool,
    ) -> Option<Slot> {
        for row in meet.rows() {
            let line = &self.joins[(row - self.frame.top) * self.frame.cols().len()..];
            for col in meet.cols() {
                let [top, right, bottom, left] = line[col - self.frame.left];
                let sides = [
                    (top, row == hull.top, false),
                    (left, col == hull.left, false),
                    (right, col + 1 == hull.right, col + 1 < meet.right),
                    (bottom, row + 1 == hull.bottom, row + 1 < meet.bottom),
                ];
                for (slot, is_border, is_inside) in sides {
                    if (is_border || is_inside) && is_sought(slot, is_inside) {
                        return Some(slot);
                    }
                }
            }
        }
        None
    }

    /// For each cell that is to be covered, what its candidates share, if any are left.
    fn shares(&self, known: Known) -> Vec<Option<Share>> {
        let (covered, mut shares) = (self.covered, vec![None::<Share>; self.covered.area()]);
        let is_against = |slot: Slot, value: bool| slot.value(known) == Some(!value);
        for &Candidate { shape, owner } in &self.candidates {
            if self.find((shape, shape), is_against).is_some() {
                continue;
            }
            for (row, col) in shape.meet(covered).cells() {
                let at = (row - covered.top) * covered.cols().len() + col - covered.left;
                let (meet, hull, owner) = (shape, shape, Some(owner));
                let share = shares[at].get_or_insert(Share { meet, hull, owner });
                share.meet = share.meet.meet(shape);
                share.hull = share.hull.hull(shape);
                share.owner = share.owner.filter(|_| share.owner == owner);
            }
        }
        shares
    }

    /// What rules out the candidates for a cell that would not have the share.
    fn why(&self, known: Known, cell: (usize, usize), share: Option<Share>) -> Vec<Slot> {
        let mut because = Vec::new();
        let fits = |shape: Rectangle| {
            share.is_some_and(|it| shape.meet(it.meet) == it.meet && shape.hull(it.hull) == it.hull)
        };
        let mut is_named = vec![false; known.len()];
        for &Candidate { shape, .. } in &self.candidates {
            if !shape.holds(cell) || fits(shape) {
                continue;
            }
            let mut first = None;
            let named = self.find((shape, shape), |slot, value| {
                slot.value(known) == Some(!value) && {
                    first.get_or_insert(slot);
                    !matches!(slot, Slot::Input(at) if !is_named[at as usize])
                }
            });
            if let (None, Some(slot @ Slot::Input(at))) = (named, first) {
                is_named[at as usize] = true;
                because.push(slot);
            }
        }
        because
    }
}

impl Primitive for Cover {
    fn to_node(&self, inputs: &[Node], gates: &mut Gates) -> Result<Node, NoRoom> {
        let covered = self.covered;
        let mut ways = vec![Vec::new(); covered.area()];
        for &Candidate { shape, .. } in &self.candidates {
            gates.check()?;
            let mut all = Vec::new();
            self.find((shape, shape), |slot, value| {
                all.push(slot.node(inputs).negated_if(!value));
                false
            });
            let is_part = gates.circuit.and(all);
            for (row, col) in shape.meet(covered).cells() {
                ways[(row - covered.top) * covered.cols().len() + col - covered.left].push(is_part);
            }
        }
        let all = ways
            .into_iter()
            .map(|ways| gates.circuit.or(ways))
            .collect();
        Ok(gates.circuit.and(all))
    }

    fn propagate(&self, known: Known, found: &mut Vec<Finding>) {
        let shares = self.shares(known);
        let cells = || self.covered.cells().zip(&shares).enumerate();
        if let Some((at, (cell, _))) = cells().find(|(_, (_, share))| share.is_none()) {
            let because = self.why(known, cell, None);
            return conclude(known, ABSURD, because, (0, at), found);
        }
        let (before, mut is_forced) = (found.len(), vec![false; known.len()]);
        for level in 0..3 {
            for (at, (cell, share)) in cells() {
                let Some(share) = share.filter(|share| share.level(cell) == level) else {
                    continue;
                };
                // The owner's own step has all of a rectangle that is known. The cell to the left
                // or above may have had this very step, which a large room would repeat in each.
                let width = self.covered.cols().len();
                let index = |(row, col): (usize, usize)| {
                    (row - self.covered.top) * width + col - self.covered.left
                };
                let owner = share
                    .owner
                    .filter(|&it| level == 1 && self.covered.holds(it));
                let earlier = [1, width].map(|back| at.checked_sub(back).filter(|_| level > 0));
                let mut others = earlier.into_iter().chain([owner.map(index)]).flatten();
                if others.any(|it| shares[it] == Some(share)) {
                    continue;
                }
                let (mut forced, mut is_new) = (Vec::new(), true);
                self.find((share.meet, share.hull), |slot, value| {
                    if let (Slot::Input(at), None) = (slot, slot.value(known)) {
                        is_new &= !is_forced[at as usize];
                        forced.push((at as usize, value));
                    }
                    false
                });
                // A step that overlaps an earlier one waits, since it may then be larger.
                if is_new && !forced.is_empty() {
                    forced.iter().for_each(|it| is_forced[it.0] = true);
                    let inputs = self.why(known, cell, Some(share)).into_iter();
                    let position = |slot| match slot {
                        Slot::Input(at) => Some(at as usize),
                        Slot::Fixed(_) => None,
                    };
                    found.push(Finding {
                        forced,
                        because: Some(inputs.filter_map(position).collect()),
                        argument: (0, at),
                    });
                }
            }
            if found.len() > before {
                return;
            }
        }
    }

    fn sentence(
        &self,
        known: Known,
        finding: &Finding,
        _: &dyn Fn(usize) -> String,
    ) -> Option<String> {
        let (at, part) = (finding.argument.1, &self.name);
        let cell = self.covered.cells().nth(at)?;
        let Some(share) = self.shares(known)[at] else {
            return Some(match self.covered.area() {
                1 => "none fits".into(),
                _ => format!("no {part} is left for {}", cell_name(cell)),
            });
        };
        let (here, meet) = (cell_name(cell), share.meet.name());
        let extent = match share.meet == share.hull {
            true => format!("can only be {meet}"),
            false if finding.forced.iter().all(|it| it.1) => format!("must cover {meet}"),
            false if share.meet.area() == 1 => format!("must lie within {}", share.hull.name()),
            false => format!("must cover {meet} and lie within {}", share.hull.name()),
        };
        Some(match share.owner {
            // The rule of a single part has just named it.
            _ if self.covered.area() == 1 => format!("it {extent}"),
            Some(owner) if owner == cell => format!("the {part} at {here} {extent}"),
            Some(owner) => format!(
                "only the {part} at {} can reach {here}, so it {extent}",
                cell_name(owner)
            ),
            None => format!("any {part} that reaches {here} {extent}"),
        })
    }

    fn tells_what_it_forces(&self) -> bool {
        true
    }

    fn is_lazy(&self) -> bool {
        self.candidates
            .iter()
            .any(|it| it.shape.area() > LARGEST_EAGER)
    }
}
