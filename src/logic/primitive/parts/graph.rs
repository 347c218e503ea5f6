//! A division as its primitives see it: a graph of sites, whose parts are the components of the
//! sites that hold.
//!
//! Each cell is a site. A join that does not follow from its two cells is a site between them. So
//! one argument walls in an island and draws the border of a room.

use rustc_hash::FxHashMap;

use super::Division;
use crate::logic::circuit::Node;
use crate::logic::lattice::Side;
use crate::logic::primitive::Known;

/// A constant, or the position of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Fixed(bool),
    Input(u32),
}

impl Slot {
    pub(super) fn value(self, known: Known) -> Option<bool> {
        match self {
            Self::Fixed(value) => Some(value),
            Self::Input(at) => known[at as usize],
        }
    }

    pub(super) fn node(self, inputs: &[Node]) -> Node {
        match self {
            Self::Fixed(value) => Node::constant(value),
            Self::Input(at) => inputs[at as usize],
        }
    }
}

/// The inputs of a constraint. Each is there once, and none is a constant.
#[derive(Default)]
pub(super) struct Inputs {
    pub(super) nodes: Vec<Node>,
    positions: FxHashMap<Node, u32>,
}

impl Inputs {
    pub(super) fn slot(&mut self, node: Node) -> Slot {
        if let Some(value) = node.as_constant() {
            return Slot::Fixed(value);
        }
        Slot::Input(*self.positions.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        }))
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    /// When each site holds. The cells come first, in reading order along the shorter side.
    pub(super) sites: Vec<Slot>,
    /// The row and the column of each cell.
    pub(super) places: Vec<(usize, usize)>,
    /// Whether that order is column by column.
    is_wide: bool,
    /// How many neighbours each site has, and which.
    neighbours: Vec<(u8, [u32; 4])>,
    /// What a part is called.
    name: String,
}

impl Graph {
    pub(super) fn whole(division: &Division, inputs: &mut Inputs) -> Self {
        Self::around(division, (0, 0), usize::MAX, inputs)
    }

    /// The cells that are at most `radius` steps from `centre`.
    pub(super) fn around(
        division: &Division,
        centre: (usize, usize),
        radius: usize,
        inputs: &mut Inputs,
    ) -> Self {
        let lattice = division.lattice;
        let span = |at: usize, length: usize| {
            at.saturating_sub(radius)..at.saturating_add(radius).min(length - 1) + 1
        };
        let (rows, cols) = (span(centre.0, lattice.rows), span(centre.1, lattice.cols));
        let is_wide = lattice.cols > lattice.rows;
        let mut places = Vec::new();
        for line in if is_wide { &cols } else { &rows }.clone() {
            let across = if is_wide { &rows } else { &cols }.clone();
            places.extend(across.map(|at| if is_wide { (at, line) } else { (line, at) }));
        }
        places.retain(|&(row, col)| row.abs_diff(centre.0) + col.abs_diff(centre.1) <= radius);
        let offset = |(row, col): (usize, usize)| {
            (rows.contains(&row) && cols.contains(&col))
                .then(|| (row - rows.start) * cols.len() + col - cols.start)
        };
        let mut site_at = vec![None; rows.len() * cols.len()];
        for (site, &place) in places.iter().enumerate() {
            site_at[offset(place).expect("it is in the box")] = Some(site);
        }
        let cell = |&place: &(usize, usize)| inputs.slot(division.cells[division.cell(place)]);
        let mut graph = Self {
            sites: places.iter().map(cell).collect(),
            neighbours: vec![(0, [0; 4]); places.len()],
            places: Vec::new(),
            is_wide,
            name: division.name.clone(),
        };
        for (site, &(row, col)) in places.iter().enumerate() {
            for (side, next) in [
                (Side::Right, (row, col + 1)),
                (Side::Bottom, (row + 1, col)),
            ] {
                let Some(other) = offset(next).and_then(|at| site_at[at]) else {
                    continue;
                };
                let Some(joins) = &division.joins else {
                    graph.link(site, other);
                    continue;
                };
                let edge = lattice.at(row as i64, col as i64, side);
                let join = graph.sites.len();
                (graph.sites).push(inputs.slot(joins[edge.expect("both cells are there")]));
                graph.neighbours.push((0, [0; 4]));
                graph.link(site, join);
                graph.link(other, join);
            }
        }
        Self { places, ..graph }
    }

    fn link(&mut self, one: usize, other: usize) {
        for (from, to) in [(one, other), (other, one)] {
            let (count, sites) = &mut self.neighbours[from];
            sites[*count as usize] = to as u32;
            *count += 1;
        }
    }

    pub(super) fn num_cells(&self) -> usize {
        self.places.len()
    }

    /// The site of a cell that it has.
    pub(super) fn site(&self, place: (usize, usize)) -> usize {
        let order =
            |&(row, col): &(usize, usize)| if self.is_wide { (col, row) } else { (row, col) };
        let found = self.places.binary_search_by_key(&order(&place), order);
        found.expect("it has the cell")
    }

    pub(super) fn is_cell(&self, site: usize) -> bool {
        site < self.num_cells()
    }

    pub(super) fn neighbours(&self, site: usize) -> impl Iterator<Item = usize> + Clone + use<'_> {
        let (count, sites) = &self.neighbours[site];
        sites[..*count as usize].iter().map(|&site| site as usize)
    }

    /// The two cells of a join, the earlier first.
    pub(super) fn ends(&self, join: usize) -> [usize; 2] {
        [0, 1].map(|end| self.neighbours[join].1[end] as usize)
    }

    /// `r2c3`.
    pub(super) fn cell_name(&self, cell: usize) -> String {
        cell_name(self.places[cell])
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// `the island at r2c3`.
    pub(super) fn part_name(&self, cell: usize) -> String {
        format!("the {} at {}", self.name, self.cell_name(cell))
    }
}

pub(super) fn cell_name((row, col): (usize, usize)) -> String {
    format!("r{}c{}", row + 1, col + 1)
}
