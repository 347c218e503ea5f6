//! `loop`: connected edges, where other facts let no more than two of them meet in a point.

use std::sync::Arc;

use super::connected::Connected;
use super::{Constraint, Finding, Gates, Known, NoRoom, Primitive};
use crate::logic::circuit::Node;
use crate::logic::lattice::Lattice;

#[derive(Debug)]
struct Loop {
    connected: Connected,
    /// The two points of each edge.
    ends: Vec<[u32; 2]>,
    points: usize,
}

/// The arguments of its findings, after those of [`Connected`]. Each names an edge of a path.
const EARLY: u8 = 10;
const CLOSED: u8 = 11;

impl Constraint {
    /// Like [`Self::connected_edges`], for an instance that also says that each point has no edge
    /// or two.
    pub(crate) fn one_loop(lattice: Lattice, edges: Vec<Node>, instance: usize) -> Self {
        Self {
            stronger: Some(Arc::new(Loop::of(lattice))),
            ..Self::connected_edges(lattice, edges, instance)
        }
    }
}

/// The paths that the true edges form.
struct Paths {
    /// For a point at which a path ends, its other end. A point without an edge has itself.
    mates: Vec<u32>,
    count: usize,
    /// An edge of a path that is closed.
    closing: Option<usize>,
}

/// The mate of a point inside a path.
const INSIDE: u32 = u32::MAX;

impl Loop {
    fn of(lattice: Lattice) -> Self {
        let (height, width) = lattice.points();
        let ends = |edge| {
            lattice
                .ends(edge)
                .map(|(row, col)| (row * width + col) as u32)
        };
        Self {
            connected: Connected::of_edges(lattice),
            ends: (0..lattice.num_edges()).map(ends).collect(),
            points: height * width,
        }
    }

    /// `None` if three edges meet.
    fn paths(&self, known: Known) -> Option<Paths> {
        let mut mates = Vec::from_iter(0..self.points as u32);
        let (mut count, mut closing) = (0, None);
        for edge in (0..known.len()).filter(|&edge| known[edge] == Some(true)) {
            let [one, other] = self.ends[edge];
            let far = [one, other].map(|end| std::mem::replace(&mut mates[end as usize], INSIDE));
            if far.contains(&INSIDE) {
                return None;
            } else if far[0] == other {
                closing = Some(edge);
            } else {
                count = count + 1 - usize::from(far[0] != one) - usize::from(far[1] != other);
                (mates[far[0] as usize], mates[far[1] as usize]) = (far[1], far[0]);
            }
        }
        Some(Paths {
            mates,
            count,
            closing,
        })
    }

    fn closes_early(&self, paths: &Paths, edge: usize) -> bool {
        let [one, other] = self.ends[edge];
        paths.mates[one as usize] == other && paths.count > 1
    }

    /// The true edges of the path that an edge belongs to or closes, and a true edge elsewhere.
    fn path(&self, known: Known, edge: usize) -> (Vec<usize>, Option<usize>) {
        let mut closed = Vec::from_iter(known.iter().map(|&it| it != Some(true)));
        closed.resize(known.len() + self.points, false);
        let mut path = self.connected.flood(edge, &mut closed);
        path.retain(|&at| known.get(at) == Some(&Some(true)));
        (path, closed[..known.len()].iter().position(|&it| !it))
    }
}

impl Primitive for Loop {
    fn to_node(&self, inputs: &[Node], gates: &mut Gates) -> Result<Node, NoRoom> {
        self.connected.to_node(inputs, gates)
    }

    fn propagate(&self, known: Known, found: &mut Vec<Finding>) {
        let Some(paths) = self.paths(known) else {
            return self.connected.propagate(known, found);
        };
        let before = found.len();
        let open = (0..known.len()).filter(|&edge| known[edge].is_none());
        if let Some(edge) = paths.closing {
            let (mut because, other) = self.path(known, edge);
            let forced = Vec::from_iter(open.filter(|_| other.is_none()).map(|it| (it, false)));
            if other.is_some() || !forced.is_empty() {
                because.extend(other);
                found.push(Finding {
                    forced,
                    because: Some(because),
                    argument: (CLOSED, edge),
                });
            }
            return;
        }
        for edge in open.filter(|&edge| self.closes_early(&paths, edge)) {
            found.push(Finding {
                forced: vec![(edge, false)],
                because: None,
                argument: (EARLY, edge),
            });
        }
        if found.len() == before {
            self.connected.propagate(known, found);
        }
    }

    fn reason(&self, known: Known, forced: Option<(usize, bool)>) -> Vec<usize> {
        match (forced, self.paths(known)) {
            (Some((edge, false)), Some(paths)) if self.closes_early(&paths, edge) => {
                let (mut because, other) = self.path(known, edge);
                because.extend(other);
                because
            }
            _ => self.connected.reason(known, forced),
        }
    }

    fn sentence(
        &self,
        known: Known,
        finding: &Finding,
        name: &dyn Fn(usize) -> String,
    ) -> Option<String> {
        match finding.argument.0 {
            EARLY => Some("this would close the loop early".into()),
            CLOSED if finding.forced.is_empty() => Some("the loop closes early".into()),
            CLOSED => Some("the loop is closed".into()),
            _ => self.connected.sentence(known, finding, name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::primitive::testing::{check_stronger, findings, is_one_piece};

    fn lattice(rows: usize, cols: usize) -> Lattice {
        Lattice {
            rows,
            cols,
            is_around: true,
        }
    }

    #[test]
    fn it_loses_no_loop_and_passes_no_two() {
        for lattice in [lattice(2, 2), lattice(1, 4)] {
            let it = Loop::of(lattice);
            let has_degrees = |held: &[bool]| {
                let mut degrees = vec![0; it.points];
                let ends = (0..held.len())
                    .filter(|&edge| held[edge])
                    .flat_map(|edge| it.ends[edge]);
                ends.for_each(|end| degrees[end as usize] += 1);
                degrees.iter().all(|degree| [0, 2].contains(degree))
            };
            let meet = |one: usize, other: usize| {
                it.ends[one].iter().any(|end| it.ends[other].contains(end))
            };
            check_stronger(&it, lattice.num_edges(), has_degrees, |held| {
                is_one_piece(held, meet)
            });
        }
    }

    #[test]
    fn a_path_closes_only_if_it_is_alone() {
        let it = Loop::of(lattice(1, 3));
        assert_eq!(
            findings(&it, "1..1..1..1"),
            ["7=0 by 0 3 6 9: this would close the loop early"]
        );
        assert!(findings(&it, "1..1..1...").is_empty());
    }
}
