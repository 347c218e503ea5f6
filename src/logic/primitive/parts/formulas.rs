//! Which cells are in one part, as plain formulas.

use std::collections::BTreeMap;

use super::graph::Graph;
use crate::logic::circuit::{Circuit, Node};
use crate::logic::primitive::{Gates, NoRoom};

/// A count in unary: when it is at least 1, at least 2, and so on. What is left out is false.
pub(crate) type Unary = Vec<Node>;

pub(crate) fn at_least(count: &[Node], least: usize) -> Node {
    (least.checked_sub(1)).map_or(Node::TRUE, |at| *count.get(at).unwrap_or(&Node::FALSE))
}

/// For each cell its neighbours, each with when both are in and joined.
fn links(graph: &Graph, inputs: &[Node], circuit: &mut Circuit) -> Vec<Vec<(usize, Node)>> {
    let node = |site: usize| graph.sites[site].node(inputs);
    let mut link = |cell: usize, site: usize| {
        let (join, [one, other]) = match graph.is_cell(site) {
            true => (Node::TRUE, [cell.min(site), cell.max(site)]),
            false => (node(site), graph.ends(site)),
        };
        let holds = circuit.and(vec![node(one), node(other), join]);
        (one + other - cell, holds)
    };
    let of_cell = |cell| graph.neighbours(cell).map(|it| link(cell, it)).collect();
    (0..graph.num_cells()).map(of_cell).collect()
}

/// The size of the part at `start`, up to `cap`. A part of more than k cells has k + 1 of them
/// within k steps.
pub(super) fn size(
    graph: &Graph,
    inputs: &[Node],
    (start, cap): (usize, usize),
    gates: &mut Gates,
) -> Result<Unary, NoRoom> {
    let links = links(graph, inputs, gates.circuit);
    let mut reached = vec![Node::FALSE; links.len()];
    reached[start] = graph.sites[start].node(inputs);
    let (row, col) = graph.places[start];
    for step in 1..cap {
        gates.check()?;
        // The grid is bipartite, so a step only leads to cells of one colour.
        for (cell, place) in graph.places.iter().enumerate() {
            let distance = place.0.abs_diff(row) + place.1.abs_diff(col);
            if (1..=step).contains(&distance) && distance % 2 == step % 2 {
                let mut ways = vec![reached[cell]];
                for &(other, link) in &links[cell] {
                    ways.push(gates.circuit.and(vec![reached[other], link]));
                }
                reached[cell] = gates.circuit.or(ways);
            }
        }
    }
    Ok((1..=cap)
        .map(|least| gates.circuit.at_least(least as i64, &reached))
        .collect())
}

/// Vertex elimination: for each cell the later ones, each with when a path through earlier cells
/// joins the two. A grid of n cells and width w takes about n w² gates.
pub(super) struct Bonds {
    cells: Vec<Node>,
    later: Vec<Vec<(usize, Node)>>,
}

impl Bonds {
    /// Two cells with more than `longest` between them get no bond. Those between are counted all
    /// the same, so a part of more than `longest` cells still shows.
    pub(super) fn new(
        graph: &Graph,
        inputs: &[Node],
        longest: usize,
        gates: &mut Gates,
    ) -> Result<Self, NoRoom> {
        let mut ways: Vec<BTreeMap<usize, Vec<Node>>> = Vec::new();
        for (cell, links) in links(graph, inputs, gates.circuit).into_iter().enumerate() {
            let onward = links.into_iter().filter(|link| link.0 > cell);
            ways.push(onward.map(|(other, link)| (other, vec![link])).collect());
        }
        let mut later = Vec::new();
        for cell in 0..ways.len() {
            gates.check()?;
            let mut bonds = Vec::new();
            for (other, ways) in std::mem::take(&mut ways[cell]) {
                bonds.push((other, gates.circuit.or(ways)));
            }
            bonds.retain(|bond| bond.1 != Node::FALSE);
            for (at, &(one, first)) in bonds.iter().enumerate() {
                for &(other, second) in &bonds[at + 1..] {
                    let ((row, col), far) = (graph.places[one], graph.places[other]);
                    if row.abs_diff(far.0) + col.abs_diff(far.1) > longest.saturating_add(1) {
                        continue;
                    }
                    let through = gates.circuit.and(vec![first, second]);
                    ways[one].entry(other).or_default().push(through);
                }
            }
            later.push(bonds);
        }
        let cells = graph.sites[..later.len()].iter();
        Ok(Self {
            cells: cells.map(|cell| cell.node(inputs)).collect(),
            later,
        })
    }

    /// When a cell is the last of a part.
    pub(super) fn is_root(&self, cell: usize, circuit: &mut Circuit) -> Node {
        let alone = self.later[cell].iter().map(|bond| !bond.1);
        circuit.and(alone.chain([self.cells[cell]]).collect())
    }

    /// For each cell, how many marks it and the earlier cells that it is bonded to have, up to
    /// `cap`. Each cell hands its count to the first later one that it is bonded to, so a root has
    /// that of its part.
    pub(super) fn subtotals(
        &self,
        marks: &[Node],
        cap: usize,
        gates: &mut Gates,
    ) -> Result<Vec<Unary>, NoRoom> {
        let own = |(&cell, &mark)| trimmed(vec![gates.circuit.and(vec![cell, mark])]);
        let mut totals: Vec<_> = self.cells.iter().zip(marks).map(own).collect();
        for (cell, bonds) in self.later.iter().enumerate() {
            let mut is_kept = Node::TRUE;
            for &(other, bond) in bonds {
                gates.check()?;
                let circuit = &mut *gates.circuit;
                let is_handed = circuit.and(vec![is_kept, bond]);
                // To count to 1, it does no harm to count twice.
                if cap > 1 {
                    is_kept = circuit.and(vec![is_kept, !bond]);
                }
                let share = totals[cell].iter();
                let share = share.map(|&it| circuit.and(vec![is_handed, it])).collect();
                totals[other] = sum(&totals[other], &trimmed(share), cap, gates)?;
            }
        }
        Ok(totals)
    }

    /// For each cell the count of its whole part, from [`Self::subtotals`].
    pub(super) fn totals(
        &self,
        mut totals: Vec<Unary>,
        gates: &mut Gates,
    ) -> Result<Vec<Unary>, NoRoom> {
        for (cell, bonds) in self.later.iter().enumerate().rev() {
            gates.check()?;
            let lengths = bonds.iter().map(|bond| totals[bond.0].len());
            let longest = lengths.fold(totals[cell].len(), usize::max);
            let digit = |least| {
                let mut ways = vec![at_least(&totals[cell], least)];
                for &(other, bond) in bonds {
                    let theirs = at_least(&totals[other], least);
                    ways.push(gates.circuit.and(vec![bond, theirs]));
                }
                gates.circuit.or(ways)
            };
            totals[cell] = (1..=longest).map(digit).collect();
        }
        Ok(totals)
    }

    /// For each cell the later ones that it can be bonded to, each with when both are in one part.
    pub(super) fn closure(&self, gates: &mut Gates) -> Result<Vec<BTreeMap<usize, Node>>, NoRoom> {
        let mut same = vec![BTreeMap::new(); self.later.len()];
        for (cell, bonds) in self.later.iter().enumerate().rev() {
            gates.check()?;
            for &(goal, _) in bonds {
                let way = |&(next, bond): &(usize, Node)| {
                    let onward = match same[goal.min(next)].get(&goal.max(next)) {
                        None => Node::constant(next == goal),
                        Some(&node) => node,
                    };
                    gates.circuit.and(vec![bond, onward])
                };
                let ways = bonds.iter().map(way).collect();
                same[cell].insert(goal, gates.circuit.or(ways));
            }
        }
        Ok(same)
    }
}

fn trimmed(mut count: Unary) -> Unary {
    while count.pop_if(|last| *last == Node::FALSE).is_some() {}
    count
}

fn sum(one: &[Node], other: &[Node], cap: usize, gates: &mut Gates) -> Result<Unary, NoRoom> {
    let mut total = Vec::new();
    for least in 1..=cap.min(one.len() + other.len()) {
        if least % 16 == 0 {
            gates.check()?;
        }
        let split = |own| {
            let both = vec![at_least(one, own), at_least(other, least - own)];
            gates.circuit.and(both)
        };
        let shares = least.saturating_sub(other.len())..=least.min(one.len());
        let ways = shares.map(split).collect();
        total.push(gates.circuit.or(ways));
    }
    Ok(total)
}
