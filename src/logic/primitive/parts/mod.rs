//! Divisions of the grid into parts, and what rules ask of those: how large they are, what they
//! hold, and that they are rectangles.

mod borders;
mod counting;
mod cover;
mod demands;
mod formulas;
mod graph;
mod owners;
mod survey;
mod tally;
#[cfg(test)]
mod tests;

pub(crate) use demands::{Demand, Demands, Marks, are_same};
use formulas::Bonds;
pub(crate) use formulas::{Unary, at_least};
use graph::{Graph, Inputs};
pub(crate) use tally::cap;

use super::{Gates, NoRoom};
use crate::logic::circuit::{Circuit, Node};
use crate::logic::lattice::{Lattice, Side};

/// The formula for one part of up to this many cells is small enough for any solver.
pub(crate) const LARGEST_EAGER: usize = 32;

/// A graph on the cells, whose components are the parts. Cells are counted row by row from 0.
#[derive(Clone, Debug)]
pub(crate) struct Division {
    /// What a part is called.
    pub(crate) name: String,
    /// Its edges are between cells.
    pub(crate) lattice: Lattice,
    /// When each cell is in a part.
    pub(crate) cells: Vec<Node>,
    /// For each edge, when it joins its cells, which must then be in. Without them, any two that
    /// are in are joined.
    pub(crate) joins: Option<Vec<Node>>,
    /// Whether two cells of one part are joined wherever they share a side. Those of a line are not.
    pub(crate) is_solid: bool,
    /// If cells are joined by having one value: for each value, when each cell is in and has it.
    pub(crate) classes: Vec<Vec<Node>>,
}

impl Division {
    fn cell(&self, (row, col): (usize, usize)) -> usize {
        row * self.lattice.cols + col
    }

    fn place(&self, cell: usize) -> (usize, usize) {
        (cell / self.lattice.cols, cell % self.lattice.cols)
    }

    /// The parts of one value alone.
    fn class(&self, class: usize) -> Self {
        Self {
            name: self.name.clone(),
            lattice: self.lattice,
            cells: self.classes[class].clone(),
            joins: None,
            is_solid: true,
            classes: Vec::new(),
        }
    }

    pub(crate) fn connections(&self, gates: &mut Gates) -> Result<Connections, NoRoom> {
        let mut inputs = Inputs::default();
        let graph = Graph::whole(self, &mut inputs);
        Ok(Connections {
            bonds: Bonds::new(&graph, &inputs.nodes, usize::MAX, gates)?,
            cells: graph.places.iter().map(|&it| self.cell(it)).collect(),
            sites: (0..self.cells.len())
                .map(|it| graph.site(self.place(it)))
                .collect(),
        })
    }

    /// The size of the part at a cell, up to `cap`.
    pub(crate) fn size(&self, cell: usize, cap: usize, gates: &mut Gates) -> Result<Unary, NoRoom> {
        let (mut inputs, place) = (Inputs::default(), self.place(cell));
        let graph = Graph::around(self, place, cap.saturating_sub(1), &mut inputs);
        formulas::size(&graph, &inputs.nodes, (graph.site(place), cap), gates)
    }

    /// For each edge, when its two cells are in one part.
    fn unions(&self, gates: &mut Gates) -> Result<Vec<Node>, NoRoom> {
        let ends = (0..self.lattice.num_edges()).map(|edge| self.lattice.ends(edge));
        let ends = ends.map(|ends| ends.map(|end| self.cell(end)));
        Ok(match &self.joins {
            None => {
                (ends.map(|ends| gates.circuit.and(ends.map(|it| self.cells[it]).into()))).collect()
            }
            Some(joins) if self.is_solid => joins.clone(),
            Some(_) => {
                let Connections { bonds, sites, .. } = self.connections(gates)?;
                let same = bonds.closure(gates)?;
                let union = |[one, other]: [usize; 2]| same[sites[one]].get(&sites[other]).copied();
                ends.map(|it| union(it).unwrap_or(Node::FALSE)).collect()
            }
        })
    }

    /// For each cell, when its part bends there: it has a neighbour in its row and one in its
    /// column, but not the cell between those. A part that does not bend is a rectangle.
    pub(crate) fn bends(&self, gates: &mut Gates) -> Result<Vec<Node>, NoRoom> {
        let unions = self.unions(gates)?;
        let union =
            |row, col, side| (self.lattice.at(row, col, side)).map_or(Node::FALSE, |it| unions[it]);
        let mut bends = Vec::new();
        for (row, col) in (0..self.cells.len()).map(|cell| self.place(cell)) {
            let (row, col, circuit) = (row as i64, col as i64, &mut *gates.circuit);
            let ways = Side::ALL.map(|side| {
                let ((down, right), turned) = (side.offset(), side.turned(1));
                let between = union(row + down, col + right, turned);
                circuit.and(vec![
                    union(row, col, side),
                    union(row, col, turned),
                    !between,
                ])
            });
            bends.push(circuit.or(ways.into()));
        }
        gates.check()?;
        Ok(bends)
    }
}

/// Formulas for which cells of a division are in one part.
pub(crate) struct Connections {
    bonds: Bonds,
    /// From the order of the bonds to that of the grid, and back.
    cells: Vec<usize>,
    sites: Vec<usize>,
}

impl Connections {
    /// For each cell, the number of marked cells in its part, up to `cap`.
    pub(crate) fn tallies(
        &self,
        marks: &[Node],
        cap: usize,
        gates: &mut Gates,
    ) -> Result<Vec<Unary>, NoRoom> {
        let marks = Vec::from_iter(self.cells.iter().map(|&cell| marks[cell]));
        let mut totals = self
            .bonds
            .totals(self.bonds.subtotals(&marks, cap, gates)?, gates)?;
        Ok(self
            .sites
            .iter()
            .map(|&site| std::mem::take(&mut totals[site]))
            .collect())
    }

    /// For each cell, when it is in the part of one.
    pub(crate) fn members(&self, cell: usize, gates: &mut Gates) -> Result<Vec<Node>, NoRoom> {
        let marks = Vec::from_iter((0..self.cells.len()).map(|it| Node::constant(it == cell)));
        Ok(self
            .tallies(&marks, 1, gates)?
            .iter()
            .map(|it| at_least(it, 1))
            .collect())
    }

    /// For each cell, when it is the one that stands for its part.
    pub(crate) fn roots(&self, circuit: &mut Circuit) -> Vec<Node> {
        self.sites
            .iter()
            .map(|&site| self.bonds.is_root(site, circuit))
            .collect()
    }
}
