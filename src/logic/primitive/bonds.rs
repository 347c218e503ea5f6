//! Connectivity as a formula. Vertices leave one by one and hand their bonds on to those that stay.

use std::collections::BTreeMap;

use super::{Gates, NoRoom};
use crate::logic::circuit::Node;

/// Whether the vertices of a square grid that are in form at most one part.
///
/// This is bond propagation (Frank and Lobb, 1988) with "or" for bonds in parallel and "and" for
/// bonds in series. Vertices leave in reading order, so each has two bonds left when it goes,
/// which become one diagonal bond. That is moved down its diagonal and off the grid by steps
/// that change the connectivity of no other vertex. A vertex that is in the region and leaves
/// with no bond is the last of its part, and at most one may be. A square of n cells takes
/// n^1.5 / 3 steps, and a strip of fixed width a number linear in n.
pub(super) fn planar(
    mut grid: BTreeMap<[i64; 2], Vertex>,
    gates: &mut Gates,
) -> Result<Node, NoRoom> {
    let mut last_of_part = Vec::new();
    while let Some(([mut row, mut col], corner)) = grid.pop_first() {
        let circuit = &mut *gates.circuit;
        last_of_part.push(circuit.and(vec![corner.is_in, !corner.right, !corner.down]));
        let mut diagonal = circuit.and(vec![corner.right, corner.down]);
        while diagonal != Node::FALSE {
            (row, col) = (row + 1, col + 1);
            // The diagonal and the bonds from its ends to this place form a triangle. It is
            // replaced by a star, whose centre is a new vertex.
            let above = &mut grid.entry([row - 1, col]).or_default().down;
            let up = std::mem::replace(above, circuit.or(vec![diagonal, *above]));
            let before = &mut grid.entry([row, col - 1]).or_default().right;
            let left = std::mem::replace(before, circuit.or(vec![diagonal, *before]));
            let inner = circuit.or(vec![up, left]);
            // The old vertex now has three bonds. That star is replaced by a triangle, and
            // the new vertex takes its place.
            let place = grid.entry([row, col]).or_default();
            let Vertex { is_in, right, down } = *place;
            last_of_part.push(circuit.and(vec![is_in, !inner, !right, !down]));
            *place = Vertex {
                is_in: circuit.or(vec![diagonal, inner]),
                right: circuit.and(vec![inner, right]),
                down: circuit.and(vec![inner, down]),
            };
            diagonal = circuit.and(vec![right, down]);
        }
        gates.check()?;
    }
    Ok(!gates.circuit.at_least(2, &last_of_part))
}

/// The same for any graph, by vertex elimination (Rankooh and Rintanen, 2022). `bonds` has each
/// vertex's bonds to later ones. A vertex costs the square of how many it has when it leaves.
pub(super) fn by_elimination(
    vertices: &[Node],
    mut bonds: Vec<BTreeMap<usize, Node>>,
    gates: &mut Gates,
) -> Result<Node, NoRoom> {
    let mut last_of_part = Vec::new();
    for (vertex, &is_in) in vertices.iter().enumerate() {
        let own = Vec::from_iter(std::mem::take(&mut bonds[vertex]));
        let alone = own.iter().map(|&(_, bond)| !bond).chain([is_in]);
        last_of_part.push(gates.circuit.and(alone.collect()));
        for (at, &(one, first)) in own.iter().enumerate() {
            for &(other, second) in &own[at + 1..] {
                let through = gates.circuit.and(vec![first, second]);
                let bond = bonds[one].entry(other).or_insert(Node::FALSE);
                *bond = gates.circuit.or(vec![*bond, through]);
            }
        }
        gates.check()?;
    }
    Ok(!gates.circuit.at_least(2, &last_of_part))
}

/// When a vertex is in the region, and when it is bonded to the next in its row and in its column.
/// A bond holds only if both its ends are in.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) is_in: Node,
    pub(super) right: Node,
    pub(super) down: Node,
}

impl Default for Vertex {
    fn default() -> Self {
        Self {
            is_in: Node::FALSE,
            right: Node::FALSE,
            down: Node::FALSE,
        }
    }
}
