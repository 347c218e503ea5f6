//! A tally: how many marked cells a part holds. Its size is the tally where every cell is marked.

use std::ops::Range;

use super::formulas::{Bonds, at_least, size};
use super::graph::{Graph, Slot};
use crate::logic::circuit::Node;
use crate::logic::primitive::{Finding, Gates, Known, NoRoom, Primitive};

/// If a cell is in a part and `when` holds, the part's tally is within bounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    pub(super) cell: usize,
    pub(super) when: Slot,
    /// Whether the converse holds too, as for one value of a choice.
    pub(super) is_iff: bool,
    pub(super) least: usize,
    pub(super) most: usize,
}

#[derive(Debug)]
pub(super) struct Tally {
    pub(super) graph: Graph,
    /// For each cell, when it counts.
    pub(super) marks: Vec<Slot>,
    pub(super) is_size: bool,
    /// In the order of their cells.
    pub(super) bounds: Vec<Bound>,
    /// Where the bounds of each cell start.
    starts: Vec<usize>,
}

/// The arguments. Each is about a cell.
pub(super) const COMPLETE: u8 = 0;
pub(super) const EXCESS: u8 = 1;
pub(super) const UNLIKE: u8 = 2;
pub(super) const ONLY_EXIT: u8 = 3;
pub(super) const NEEDED_EXIT: u8 = 4;
pub(super) const CRAMPED: u8 = 5;
pub(super) const CLOSED: u8 = 6;
pub(super) const LAST_CELL: u8 = 7;
pub(super) const OTHER: u8 = 8;

impl Tally {
    pub(super) fn new(graph: Graph, marks: Vec<Slot>, mut bounds: Vec<Bound>) -> Self {
        bounds.sort_by_key(|bound| bound.cell);
        let start = |cell| bounds.partition_point(|bound| bound.cell < cell);
        Self {
            starts: (0..=graph.num_cells()).map(start).collect(),
            is_size: marks.iter().all(|&mark| mark == Slot::Fixed(true)),
            graph,
            marks,
            bounds,
        }
    }

    pub(super) fn mark(&self, site: usize) -> Slot {
        *self.marks.get(site).unwrap_or(&Slot::Fixed(false))
    }

    /// Positions in `bounds`.
    pub(super) fn bounds_at(&self, site: usize) -> Range<usize> {
        match self.graph.is_cell(site) {
            true => self.starts[site]..self.starts[site + 1],
            false => 0..0,
        }
    }

    /// Whether all cells ask the same, so that it is enough to ask it of one in each part.
    fn is_uniform(&self) -> bool {
        let asked = |cell| {
            let bounds = self.bounds[self.bounds_at(cell)].iter();
            bounds.map(|it| (it.when, it.is_iff, it.least, it.most))
        };
        let mut cells =
            (0..self.graph.num_cells()).filter(|&it| self.graph.sites[it] != Slot::Fixed(false));
        (cells.next()).is_none_or(|first| cells.all(|cell| asked(cell).eq(asked(first))))
    }

    /// The one cell of whose part it asks the size.
    fn sized_cell(&self) -> Option<usize> {
        let (first, last) = (self.bounds.first()?.cell, self.bounds.last()?.cell);
        (self.is_size && first == last).then_some(first)
    }

    fn cap(&self) -> usize {
        let caps = self.bounds.iter().map(|it| cap(it.least, it.most));
        caps.max().unwrap_or(0).min(self.graph.num_cells())
    }
}

/// How far one must count to tell whether a tally is within bounds.
pub(crate) fn cap(least: usize, most: usize) -> usize {
    most.checked_add(1).map_or(least, |over| over.max(least))
}

impl Primitive for Tally {
    fn to_node(&self, inputs: &[Node], gates: &mut Gates) -> Result<Node, NoRoom> {
        let (graph, cells, cap) = (&self.graph, self.graph.num_cells(), self.cap());
        let mut holds: Vec<_> = graph.sites.iter().map(|it| it.node(inputs)).collect();
        let mut totals = vec![Vec::new(); cells];
        if let Some(cell) = self.sized_cell() {
            totals[cell] = size(graph, inputs, (cell, cap), gates)?;
        } else {
            let is_uniform = self.is_uniform();
            let is_cap = |it: &&Bound| self.is_size && is_uniform && it.when == Slot::Fixed(true);
            let longest = self.bounds.iter().filter(is_cap).map(|it| it.most).min();
            let bonds = Bonds::new(graph, inputs, longest.unwrap_or(usize::MAX), gates)?;
            let marks: Vec<_> = self.marks.iter().map(|mark| mark.node(inputs)).collect();
            totals = bonds.subtotals(&marks, cap, gates)?;
            if is_uniform {
                let root = |cell| bonds.is_root(cell, gates.circuit);
                holds = (0..cells).map(root).collect();
            } else {
                totals = bonds.totals(totals, gates)?;
            }
        }
        let mut all = Vec::new();
        for bound in &self.bounds {
            let (total, circuit) = (&totals[bound.cell], &mut *gates.circuit);
            let (is_in, when) = (holds[bound.cell], bound.when.node(inputs));
            let enough = at_least(total, bound.least);
            let too_many = at_least(total, bound.most.saturating_add(1));
            all.push(circuit.implies(vec![is_in, when], enough));
            // A count that is too high already need not wait for its root.
            let is_counted = graph.sites[bound.cell].node(inputs);
            all.push(circuit.implies(vec![is_counted, when], !too_many));
            if bound.is_iff {
                all.push(circuit.implies(vec![is_in, enough, !too_many], when));
            }
        }
        Ok(gates.circuit.and(all))
    }

    fn propagate(&self, known: Known, found: &mut Vec<Finding>) {
        super::counting::propagate(self, known, found);
    }

    fn sentence(
        &self,
        known: Known,
        finding: &Finding,
        _: &dyn Fn(usize) -> String,
    ) -> Option<String> {
        let (graph, (argument, cell)) = (&self.graph, finding.argument);
        let is_conflict = finding.forced.is_empty();
        // The rule of a single part has just named it.
        let part = self
            .sized_cell()
            .map_or_else(|| graph.part_name(cell), |_| "it".into());
        Some(match argument {
            COMPLETE if self.is_size => format!("{part} is complete"),
            EXCESS if self.is_size && is_conflict => format!("{part} is too large"),
            EXCESS if self.is_size => format!("{part} would otherwise be too large"),
            EXCESS => {
                let cells = super::counting::marks_joined(self, known, finding)?;
                let verb = if is_conflict {
                    "are"
                } else {
                    "would otherwise be"
                };
                format!("{cells} {verb} in one {}", graph.name())
            }
            ONLY_EXIT => format!("{part} has no other way out"),
            NEEDED_EXIT => format!("{part} would otherwise be shut in"),
            LAST_CELL => format!("{part} would otherwise be too large, whichever way it grows"),
            CRAMPED if !is_conflict => format!("any {} there would be shut in", graph.name()),
            CRAMPED if self.is_size => format!("{part} has too little room"),
            CRAMPED => format!("{part} is shut in"),
            CLOSED => format!("{part} can grow no further"),
            _ => return None,
        })
    }

    fn cut_off(&self, conflict: &Finding) -> Option<usize> {
        match (conflict.argument, self.graph.sites[conflict.argument.1]) {
            ((CRAMPED, _), Slot::Input(at)) => Some(at as usize),
            _ => None,
        }
    }

    fn is_lazy(&self) -> bool {
        self.sized_cell().is_none() || self.cap() > super::LARGEST_EAGER
    }
}
