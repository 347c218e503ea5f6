//! No loose border: in a free division, a border lies between two different parts.

use rustc_hash::FxHashMap;

use super::formulas::Bonds;
use super::graph::{Graph, Slot};
use super::survey::{Survey, conclude};
use crate::logic::circuit::Node;
use crate::logic::primitive::{Finding, Gates, Known, NoRoom, Primitive};

const TOGETHER: u8 = 0;
const APART: u8 = 1;

/// Its graph has joins, and all its cells hold.
#[derive(Debug)]
pub(super) struct Borders(pub(super) Graph);

impl Borders {
    /// The four joins around the corner at the bottom right of a cell.
    fn square(&self, cell: usize) -> Option<[usize; 4]> {
        let graph = &self.0;
        let onward = |cell| {
            graph
                .neighbours(cell)
                .filter(move |&join| graph.ends(join)[0] == cell)
        };
        let mut joins = onward(cell);
        let (right, down) = (joins.next()?, joins.next()?);
        let (beside, below) = (graph.ends(right)[1], graph.ends(down)[1]);
        Some([right, down, onward(beside).last()?, onward(below).next()?])
    }
}

impl Primitive for Borders {
    fn to_node(&self, inputs: &[Node], gates: &mut Gates) -> Result<Node, NoRoom> {
        let graph = &self.0;
        let same = Bonds::new(graph, inputs, usize::MAX, gates)?.closure(gates)?;
        let is_tight = |join: usize| {
            let [one, other] = graph.ends(join);
            let together = same[one].get(&other).copied().unwrap_or(Node::FALSE);
            (gates.circuit).implies(vec![together], graph.sites[join].node(inputs))
        };
        let mut all: Vec<_> = (graph.num_cells()..graph.sites.len())
            .map(is_tight)
            .collect();
        // It follows, but propagates better, that no border ends alone at a corner.
        for square in (0..graph.num_cells()).filter_map(|cell| self.square(cell)) {
            for alone in 0..4 {
                let join = |at: usize| graph.sites[square[(alone + at) % 4]].node(inputs);
                all.push(gates.circuit.implies((1..4).map(join).collect(), join(0)));
            }
        }
        Ok(gates.circuit.and(all))
    }

    fn propagate(&self, known: Known, found: &mut Vec<Finding>) {
        let (graph, survey) = (&self.0, Survey::new(&self.0, known, &[]));
        let sides = |join| {
            let [one, other] = graph.ends(join).map(|cell| survey.fragments.of(cell));
            (one.min(other), one.max(other))
        };
        let joins = |value| {
            let (all, values) = (graph.num_cells()..graph.sites.len(), &survey.values);
            all.filter(move |&join| values[join] == value)
        };
        // The sites that connect the ends of one join to those of another.
        let ways = |from: &[usize], to: [usize; 2]| {
            let mut sites: Vec<Slot> = Vec::new();
            for &cell in from {
                let paths = survey.paths_from(cell, None);
                let ends = to.into_iter().filter(|&end| paths.of(end).is_some());
                sites.extend(survey.slots(ends.flat_map(|end| paths.path(end))));
            }
            sites
        };
        let mut borders = FxHashMap::default();
        for join in joins(Some(false)).chain(joins(None)) {
            let (pair, ends, slot) = (sides(join), graph.ends(join), [graph.sites[join]]);
            if pair.0 == pair.1 {
                let because = ways(&ends[..1], ends);
                conclude(known, (&slot, true), because, (TOGETHER, join), found);
            } else if survey.values[join].is_some() {
                borders.insert(pair, join);
            } else if let Some(&border) = borders.get(&pair) {
                let mut because = ways(&ends, graph.ends(border));
                because.push(graph.sites[border]);
                conclude(known, (&slot, false), because, (APART, border), found);
            }
        }
    }

    fn sentence(&self, _: Known, finding: &Finding, _: &dyn Fn(usize) -> String) -> Option<String> {
        let (graph, (argument, join)) = (&self.0, finding.argument);
        let [one, other] = graph.ends(join).map(|cell| graph.cell_name(cell));
        Some(match argument {
            TOGETHER => format!("{one} and {other} are in one {}", graph.name()),
            _ => format!("a border already parts {one} from {other}"),
        })
    }

    fn is_lazy(&self) -> bool {
        true
    }
}
