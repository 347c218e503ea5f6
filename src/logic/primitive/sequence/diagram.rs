//! An automaton unrolled over some choices: a layered graph, or multi-valued decision diagram,
//! whose paths from the root to the sink are the sequences that it accepts.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::automaton::{Automaton, Rest};
use crate::logic::primitive::Known;

/// One value that a choice may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Label {
    pub(super) value: i64,
    /// The input that tells whether it is taken, and that input's value if it is. A constant has
    /// none.
    pub(super) input: Option<(u32, bool)>,
    /// A bit for each set of labels that it is in, and of which at most one is taken.
    pub(super) rivals: u64,
}

impl Label {
    #[inline]
    pub(super) fn is_taken(&self, known: Known) -> Option<bool> {
        match self.input {
            Some((input, wanted)) => known[input as usize].map(|value| value == wanted),
            None => Some(true),
        }
    }
}

/// The labels of all choices, end to end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Domains {
    pub(super) labels: Vec<Label>,
    /// For each choice, its positions in `labels`.
    pub(super) layers: Vec<Range<usize>>,
    /// The bits of the sets of rivals of which one must be taken.
    pub(super) needed: u64,
}

/// Every node lies on a path, except that a diagram without paths still has its root and sink.
#[derive(Debug)]
pub(super) struct Diagram {
    pub(super) domains: Domains,
    /// The automaton's state at each node. The root is the first and the sink the last.
    pub(super) states: Vec<i64>,
    /// From node to node, in the order of their labels.
    arcs: Vec<[u32; 2]>,
    /// Where the arcs of each label start, and where the last ones end.
    starts: Vec<u32>,
}

impl Diagram {
    /// Each transition that it tries is taken from `allowance`. `None` if that runs out.
    pub(super) fn new(
        automaton: &dyn Automaton,
        domains: Domains,
        allowance: &mut usize,
    ) -> Option<Self> {
        // A node is a state, with the sets of rivals that are used up and still matter.
        let mut nodes = vec![(0, 0)];
        let mut numbers = FxHashMap::default();
        let (mut arcs, mut starts, mut level) = (Vec::new(), vec![0], 0..1);
        for (layer, (rest, to_come)) in domains.layers.iter().zip(domains.rests()) {
            *allowance = allowance.checked_sub(level.len().saturating_mul(layer.len()))?;
            numbers.clear();
            for label in &domains.labels[layer.clone()] {
                for from in level.clone() {
                    let (state, used) = nodes[from];
                    if used & label.rivals != 0 {
                        continue;
                    }
                    let used = used | label.rivals;
                    let node = match automaton.next(state, label.value, rest) {
                        _ if domains.needed & !(used | to_come) != 0 => continue,
                        Some(next) if rest.count > 0 => (next, used & (to_come | domains.needed)),
                        Some(last) if automaton.accepts(last) => (0, 0),
                        _ => continue,
                    };
                    let to = *numbers.entry(node).or_insert_with(|| {
                        nodes.push(node);
                        nodes.len() as u32 - 1
                    });
                    arcs.push([from as u32, to]);
                }
                starts.push(arcs.len() as u32);
            }
            level = level.end..nodes.len();
        }
        if level.is_empty() || domains.layers.is_empty() && !automaton.accepts(0) {
            nodes.push((0, 0));
        }
        let mut diagram = Self {
            domains,
            states: nodes.into_iter().map(|(state, _)| state).collect(),
            arcs,
            starts,
        };
        diagram.trim();
        Some(diagram)
    }

    /// Drops what does not lead to the sink.
    fn trim(&mut self) {
        let mut is_kept = self.leading_to_sink(&vec![true; self.domains.labels.len()]);
        is_kept[0] = true;
        let (mut states, mut numbers) = (Vec::new(), Vec::with_capacity(is_kept.len()));
        for (&state, &is_kept) in self.states.iter().zip(&is_kept) {
            numbers.push(states.len() as u32);
            states.extend(is_kept.then_some(state));
        }
        let (mut arcs, mut starts) = (Vec::new(), vec![0]);
        for label in 0..self.domains.labels.len() {
            let kept = self.arcs(label).filter(|&(_, to)| is_kept[to]);
            arcs.extend(kept.map(|(from, to)| [numbers[from], numbers[to]]));
            starts.push(arcs.len() as u32);
        }
        arcs.shrink_to_fit();
        (self.states, self.arcs, self.starts) = (states, arcs, starts);
    }

    #[inline]
    pub(super) fn arcs(&self, label: usize) -> impl Iterator<Item = (usize, usize)> {
        let arcs = &self.arcs[self.starts[label] as usize..self.starts[label + 1] as usize];
        arcs.iter().map(|&[from, to]| (from as usize, to as usize))
    }

    pub(super) fn num_arcs(&self) -> usize {
        self.arcs.len()
    }

    /// For each label, whether its choice may still take it. One that is taken shuts out the others.
    pub(super) fn open_labels(&self, known: Known) -> Vec<bool> {
        let Domains { labels, layers, .. } = &self.domains;
        let mut is_open = vec![false; labels.len()];
        for layer in layers {
            let (mut taken, mut last) = (0, 0);
            for at in layer.clone() {
                match labels[at].is_taken(known) {
                    Some(true) => (taken, last) = (taken + 1, at),
                    Some(false) => {}
                    None => is_open[at] = true,
                }
            }
            if taken > 0 {
                is_open[layer.clone()].fill(false);
                is_open[last] = taken == 1;
            }
        }
        is_open
    }

    /// For each node, whether open labels lead from it to the sink.
    pub(super) fn leading_to_sink(&self, is_open: &[bool]) -> Vec<bool> {
        let mut leads = vec![false; self.states.len()];
        leads[self.states.len() - 1] = true;
        for label in (0..is_open.len()).rev().filter(|&label| is_open[label]) {
            for (from, to) in self.arcs(label) {
                leads[from] |= leads[to];
            }
        }
        leads
    }

    /// Closes the labels that lie on no path of open labels, and tells for each node whether it
    /// lies on one. `None` if there is no such path.
    pub(super) fn narrow(&self, is_open: &mut [bool]) -> Option<Vec<bool>> {
        let leads = self.leading_to_sink(is_open);
        if !leads[0] {
            return None;
        }
        let mut is_live = vec![false; leads.len()];
        is_live[0] = true;
        for (label, is_open) in is_open.iter_mut().enumerate() {
            if std::mem::take(is_open) {
                for (from, to) in self.arcs(label) {
                    let is_on_path = is_live[from] & leads[to];
                    is_live[to] |= is_on_path;
                    *is_open |= is_on_path;
                }
            }
        }
        Some(is_live)
    }
}

impl Domains {
    /// For each choice what follows it, and the sets of rivals that have a label there.
    fn rests(&self) -> impl Iterator<Item = (Rest, u64)> {
        let (mut rests, mut rest, mut rivals) = (Vec::new(), Rest::default(), 0);
        for layer in self.layers.iter().rev() {
            rests.push((rest, rivals));
            let labels = &self.labels[layer.clone()];
            let values = labels.iter().map(|label| label.value);
            rest.count += 1;
            rest.least += values.clone().min().unwrap_or(0);
            rest.most += values.max().unwrap_or(0);
            rivals = labels.iter().fold(rivals, |all, label| all | label.rivals);
        }
        rests.into_iter().rev()
    }

    /// What is known, without the values that are only ruled out.
    pub(super) fn placed(&self, known: Known) -> Vec<Option<bool>> {
        let mut placed = known.to_vec();
        for layer in self.layers.iter().filter(|it| !self.is_truth(it)) {
            for (input, _) in self.labels[layer.clone()].iter().filter_map(|it| it.input) {
                placed[input as usize].take_if(|value| !*value);
            }
        }
        placed
    }

    /// Whether a choice is one input's being true or false.
    pub(super) fn is_truth(&self, layer: &Range<usize>) -> bool {
        let first = self.labels[layer.clone()].first();
        first.is_some_and(|label| matches!(label.input, Some((_, false))))
    }
}
