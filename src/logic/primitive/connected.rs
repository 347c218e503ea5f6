//! `connected`: the cells, corners or edges that hold form at most one part.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bonds::{self, Vertex};
use super::{Constraint, Finding, Gates, Known, NoRoom, Primitive};
use crate::logic::circuit::Node;
use crate::logic::lattice::{Lattice, Side};

/// A graph whose first vertices are the inputs. Any others are the points where edges meet, which
/// can always be passed and need not be reached.
#[derive(Debug)]
pub(super) struct Connected {
    neighbours: Vec<Vec<usize>>,
    layout: Layout,
}

#[derive(Debug)]
enum Layout {
    /// Each input's row and column. Neighbours share a side.
    Sides(Vec<[i64; 2]>),
    /// Neighbours share a side or a corner.
    Touching,
    Edges(Lattice),
}

/// The arguments of its findings, each with the input that is cut off, or would be.
const CUT_OFF: u8 = 0;
const ONLY_WAY: u8 = 1;
const OUT_OF_REACH: u8 = 2;

impl Constraint {
    /// The cells or corners that hold are connected through sides. Each comes with its row and
    /// column.
    pub(crate) fn connected(cells: Vec<([i64; 2], Node)>, instance: usize) -> Self {
        Self::of_places(cells, false, instance)
    }

    /// The same through sides and corners.
    pub(crate) fn touching(mut cells: Vec<([i64; 2], Node)>, instance: usize) -> Self {
        // Elimination is cheapest along the shorter side.
        let span = |axis: usize| {
            let all = || cells.iter().map(|it| i128::from(it.0[axis]));
            all().max().unwrap_or(0) - all().min().unwrap_or(0)
        };
        let major = usize::from(span(1) > span(0));
        cells.sort_by_key(|&(place, _)| (place[major], place[1 - major]));
        Self::of_places(cells, true, instance)
    }

    /// The edges that hold are connected. There is a formula for each edge of the lattice.
    pub(crate) fn connected_edges(lattice: Lattice, edges: Vec<Node>, instance: usize) -> Self {
        Self {
            inputs: edges,
            exact: Arc::new(Connected::of_edges(lattice)),
            stronger: None,
            instance,
        }
    }

    fn of_places(mut cells: Vec<([i64; 2], Node)>, by_corners: bool, instance: usize) -> Self {
        cells.retain(|&(_, node)| node != Node::FALSE);
        let places = cells.iter().map(|&(place, _)| place.map(i128::from));
        let positions: FxHashMap<_, _> = places.clone().zip(0..).collect();
        let steps = [
            [-1, 0],
            [0, -1],
            [0, 1],
            [1, 0],
            [-1, -1],
            [-1, 1],
            [1, -1],
            [1, 1],
        ];
        let around = |[r, c]: [i128; 2]| {
            let steps = steps[..if by_corners { 8 } else { 4 }].iter();
            let next = |[down, right]: &[i128; 2]| positions.get(&[r + down, c + right]).copied();
            steps.filter_map(next).collect()
        };
        let connected = Connected {
            neighbours: places.map(around).collect(),
            layout: match by_corners {
                true => Layout::Touching,
                false => Layout::Sides(cells.iter().map(|it| it.0).collect()),
            },
        };
        Self {
            inputs: cells.iter().map(|it| it.1).collect(),
            exact: Arc::new(connected),
            stronger: None,
            instance,
        }
    }
}

impl Connected {
    pub(super) fn of_edges(lattice: Lattice) -> Self {
        let ((height, width), edges) = (lattice.points(), lattice.num_edges());
        let mut neighbours = vec![Vec::new(); edges + height * width];
        for edge in 0..edges {
            for (row, col) in lattice.ends(edge) {
                let point = edges + row * width + col;
                neighbours[edge].push(point);
                neighbours[point].push(edge);
            }
        }
        Self {
            neighbours,
            layout: Layout::Edges(lattice),
        }
    }

    /// For each vertex, whether it is an input that is false.
    fn closed(&self, known: Known) -> Vec<bool> {
        let mut closed = Vec::from_iter(known.iter().map(|&it| it == Some(false)));
        closed.resize(self.neighbours.len(), false);
        closed
    }

    /// The vertices that can be reached from `start` without entering a closed one. It closes them.
    pub(super) fn flood(&self, start: usize, closed: &mut [bool]) -> Vec<usize> {
        closed[start] = true;
        let (mut reached, mut done) = (vec![start], 0);
        while let Some(&vertex) = reached.get(done) {
            let open = |next: &&usize| !std::mem::replace(&mut closed[**next], true);
            reached.extend(self.neighbours[vertex].iter().filter(open));
            done += 1;
        }
        reached
    }

    /// The neighbours of a part that separate it from `other`, a vertex of another part.
    fn wall(&self, part: &[usize], other: usize) -> Vec<usize> {
        let mut fenced = vec![false; self.neighbours.len()];
        let around = part.iter().flat_map(|&vertex| &self.neighbours[vertex]);
        around.chain(part).for_each(|&vertex| fenced[vertex] = true);
        let outside = self.flood(other, &mut fenced.clone());
        let around = outside.iter().flat_map(|&vertex| &self.neighbours[vertex]);
        (around.copied())
            .filter(|&vertex| std::mem::take(&mut fenced[vertex]))
            .collect()
    }

    /// A conflict for each part with a true input but the largest, the smallest first. It rests on
    /// a wall and on a true input on either side.
    fn cuts(&self, known: Known) -> impl Iterator<Item = Finding> {
        let mut closed = self.closed(known);
        let held = (0..known.len()).filter(|&at| known[at] == Some(true));
        let part = |start: usize| (!closed[start]).then(|| self.flood(start, &mut closed));
        let mut parts: Vec<_> = held.filter_map(part).collect();
        parts.sort_by_key(Vec::len);
        let main = parts.pop().map_or(0, |part| part[0]);
        parts.into_iter().map(move |part| Finding {
            forced: Vec::new(),
            because: Some([self.wall(&part, main), vec![part[0], main]].concat()),
            argument: (CUT_OFF, part[0]),
        })
    }

    /// Searches depth first from a true input (Hopcroft and Tarjan, 1973). Returns for each vertex
    /// whether it was reached, and the open inputs without which a true one would not be.
    fn search(&self, known: Known, root: usize) -> (Vec<bool>, Vec<(usize, usize)>) {
        struct Visit<'a> {
            vertex: usize,
            rest: std::slice::Iter<'a, usize>,
            /// The earliest vertex that its subtree is next to.
            low: u32,
        }
        // A false input counts as the last to be reached.
        let rank = |&value: &Option<bool>| if value == Some(false) { u32::MAX } else { 0 };
        let mut order = Vec::with_capacity(self.neighbours.len());
        order.extend(known.iter().map(rank));
        order.resize(self.neighbours.len(), 0);
        let visit = |vertex: usize, low| Visit {
            vertex,
            rest: self.neighbours[vertex].iter(),
            low,
        };
        let (mut top, mut path) = (visit(root, 1), Vec::with_capacity(order.len()));
        let (mut count, mut last_held, mut needed) = (1, root, Vec::new());
        order[root] = 1;
        loop {
            if let Some(&vertex) = top.rest.next() {
                if order[vertex] != 0 {
                    top.low = top.low.min(order[vertex]);
                    continue;
                }
                count += 1;
                order[vertex] = count;
                if known.get(vertex) == Some(&Some(true)) {
                    last_held = vertex;
                }
                path.push(std::mem::replace(&mut top, visit(vertex, count)));
            } else if let Some(parent) = path.pop() {
                let child = std::mem::replace(&mut top, parent);
                top.low = top.low.min(child.low);
                if child.low >= order[top.vertex]
                    && order[last_held] >= order[child.vertex]
                    && known.get(top.vertex) == Some(&None)
                {
                    needed.push((top.vertex, last_held));
                }
            } else {
                break;
            }
        }
        needed.sort_unstable();
        needed.dedup_by_key(|it| it.0);
        (order.iter().map(|&it| it != 0).collect(), needed)
    }
}

impl Primitive for Connected {
    fn to_node(&self, inputs: &[Node], gates: &mut Gates) -> Result<Node, NoRoom> {
        let circuit = &mut *gates.circuit;
        let mut grid = BTreeMap::new();
        match &self.layout {
            Layout::Sides(places) => {
                for (at, &place) in places.iter().enumerate() {
                    let [right, down] = [1, 0].map(|axis| {
                        let mut others = self.neighbours[at].iter();
                        let next = others.find(|&&other| places[other][axis] > place[axis]);
                        next.map_or(Node::FALSE, |&it| circuit.and(vec![inputs[at], inputs[it]]))
                    });
                    grid.insert(
                        place,
                        Vertex {
                            is_in: inputs[at],
                            right,
                            down,
                        },
                    );
                }
            }
            Layout::Edges(lattice) => {
                let (height, width) = lattice.points();
                for [row, col] in
                    (0..height * width).map(|it| [it / width, it % width].map(|it| it as i64))
                {
                    let edge = |side| {
                        lattice
                            .leaving(row, col, side)
                            .map_or(Node::FALSE, |it| inputs[it])
                    };
                    let is_in = circuit.or(Side::ALL.map(edge).into());
                    let (right, down) = (edge(Side::Right), edge(Side::Bottom));
                    grid.insert([row, col], Vertex { is_in, right, down });
                }
            }
            Layout::Touching => {
                let bonds = |(at, around): (usize, &Vec<usize>)| {
                    let later = around.iter().filter(|&&other| other > at);
                    (later.map(|&other| (other, circuit.and(vec![inputs[at], inputs[other]]))))
                        .collect()
                };
                let bonds = self.neighbours.iter().enumerate().map(bonds).collect();
                return bonds::by_elimination(inputs, bonds, gates);
            }
        }
        bonds::planar(grid, gates)
    }

    fn propagate(&self, known: Known, found: &mut Vec<Finding>) {
        let Some(root) = known.iter().position(|&it| it == Some(true)) else {
            return;
        };
        let (mut reached, needed) = self.search(known, root);
        if (known.iter().zip(&reached)).any(|(&value, &reached)| value == Some(true) && !reached) {
            return found.extend(self.cuts(known));
        }
        found.extend(needed.into_iter().map(|(way, behind)| Finding {
            forced: vec![(way, true)],
            because: None,
            argument: (ONLY_WAY, behind),
        }));
        (reached.iter_mut().zip(known)).for_each(|(it, value)| *it |= value.is_some());
        for start in 0..known.len() {
            if !reached[start] {
                let pocket = self.flood(start, &mut reached).into_iter();
                found.push(Finding {
                    forced: pocket
                        .filter(|&it| it < known.len())
                        .map(|it| (it, false))
                        .collect(),
                    because: None,
                    argument: (OUT_OF_REACH, start),
                });
            }
        }
    }

    /// The cut that the other value would make.
    fn reason(&self, known: Known, forced: Option<(usize, bool)>) -> Vec<usize> {
        let mut supposed = known.to_vec();
        forced.inspect(|&(at, value)| supposed[at] = Some(!value));
        let cut = self.cuts(&supposed).next().and_then(|cut| cut.because);
        let mut because = cut.expect("a finding has a cut");
        because.retain(|&at| known[at].is_some());
        because
    }

    fn sentence(
        &self,
        known: Known,
        finding: &Finding,
        name: &dyn Fn(usize) -> String,
    ) -> Option<String> {
        Some(match finding.argument {
            (CUT_OFF, stray) => format!("{} is cut off", name(stray)),
            (ONLY_WAY, _) => {
                // A reason ends with the input that would be cut off, and one of the rest.
                let because = self.reason(known, Some(finding.forced[0]));
                format!("{} has no other way out", name(because[because.len() - 2]))
            }
            _ => "there is no way from there to the rest".into(),
        })
    }

    fn is_lazy(&self) -> bool {
        true
    }

    fn neighbours(&self) -> Option<Vec<Vec<usize>>> {
        let Layout::Edges(lattice) = self.layout else {
            return Some(self.neighbours.clone());
        };
        let meeting = |edge: usize| {
            let all = self.neighbours[edge]
                .iter()
                .flat_map(|&point| &self.neighbours[point]);
            all.copied().filter(|&other| other != edge).collect()
        };
        Some((0..lattice.num_edges()).map(meeting).collect())
    }

    fn cut_off(&self, conflict: &Finding) -> Option<usize> {
        Some(conflict.argument.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::primitive::testing::{atoms, check_exact, findings, is_one_piece};

    #[test]
    fn places_agree_with_flood_fill() {
        for (rows, cols, hole) in [(1, 4, 9), (3, 3, 9), (2, 5, 3), (4, 3, 4)] {
            let places = (0..rows * cols).filter(|&it| it != hole);
            let places = Vec::from_iter(places.map(|it| [it / cols, it % cols]));
            let cells = Vec::from_iter(places.iter().copied().zip(atoms(places.len())));
            let sides = Constraint::connected(cells.clone(), 0);
            for (constraint, reach) in [(sides, 1), (Constraint::touching(cells, 0), 2)] {
                let place =
                    |at: usize| places[constraint.inputs[at].as_literal().unwrap().var().index()];
                let meet = |one, other| {
                    let ([a, b], [c, d]) = (place(one), place(other));
                    (a - c).pow(2) + (b - d).pow(2) <= reach
                };
                check_exact(&*constraint.exact, places.len(), |held| {
                    is_one_piece(held, meet)
                });
            }
        }
    }

    #[test]
    fn edges_agree_with_flood_fill() {
        for (rows, cols, is_around) in [(1, 1, false), (1, 4, false), (2, 2, true), (2, 4, false)] {
            let lattice = Lattice {
                rows,
                cols,
                is_around,
            };
            let meet = |one, other| {
                lattice
                    .ends(one)
                    .iter()
                    .any(|it| lattice.ends(other).contains(it))
            };
            let connected = Connected::of_edges(lattice);
            check_exact(&connected, lattice.num_edges(), |held| {
                is_one_piece(held, meet)
            });
        }
    }

    #[test]
    fn the_only_way_is_in_and_what_is_out_of_reach_is_out() {
        let row = Constraint::connected((0..).map(|col| [0, col]).zip(atoms(5)).collect(), 0);
        assert_eq!(
            findings(&*row.exact, "1.10."),
            [
                "1=1 by 0 2: #0 has no other way out",
                "4=0 by 0 3: there is no way from there to the rest"
            ]
        );
    }
}
