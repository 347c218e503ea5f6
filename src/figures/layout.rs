//! Where the nodes of trees and of layered graphs go.

/// The centre of each node of a tree: leaves side by side from 0, and a parent over the middle of
/// its children. Each node is its parent's position and the width that it needs; parents come
/// before their children, and siblings from left to right.
pub(crate) fn tree(nodes: &[(Option<usize>, f64)]) -> Vec<f64> {
    let mut below = vec![0.0_f64; nodes.len()];
    for (at, &(parent, width)) in nodes.iter().enumerate().rev() {
        if let Some(parent) = parent {
            below[parent] += below[at].max(width);
        }
    }
    let (mut centres, mut free) = (Vec::new(), Vec::<f64>::new());
    for (at, &(parent, width)) in nodes.iter().enumerate() {
        let (left, span) = (parent.map_or(0.0, |it| free[it]), below[at].max(width));
        parent.inspect(|&parent| free[parent] += span);
        centres.push(left + span / 2.0);
        free.push(left + (span - below[at]) / 2.0);
    }
    // A parent leans to the middle of its outer children, as far as its own room allows.
    let mut ends: Vec<Option<(f64, f64)>> = vec![None; nodes.len()];
    for (at, &(parent, width)) in nodes.iter().enumerate().rev() {
        if let Some((first, last)) = ends[at] {
            let slack = (below[at] - width).max(0.0) / 2.0;
            centres[at] = (first.midpoint(last)).clamp(centres[at] - slack, centres[at] + slack);
        }
        if let Some(parent) = parent {
            ends[parent] = Some((centres[at], ends[parent].map_or(centres[at], |it| it.1)));
        }
    }
    centres
}

/// A node of a graph without cycles. Its causes come before it.
pub(super) struct Node {
    pub(super) causes: Vec<usize>,
    /// The room that it needs within its layer.
    pub(super) size: f64,
    /// Whether it must lie in a later layer than every node that need not.
    pub(super) is_late: bool,
}

pub(super) struct Layered {
    pub(super) layers: Vec<usize>,
    /// Each node's centre within its layer, from 0.
    pub(super) centres: Vec<f64>,
    pub(super) edges: Vec<Edge>,
}

pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) to: usize,
    /// Where it passes each layer between its ends.
    pub(super) passes: Vec<f64>,
}

/// The room that an edge takes in a layer that it passes.
const LANE: f64 = 12.0;

/// After Sugiyama, Tagawa and Toda (1981): an edge gets a place in each layer that it passes, and
/// every place is drawn toward its neighbours in the layers beside it.
pub(super) fn layered(nodes: &[Node]) -> Layered {
    let mut layers = layers(nodes);
    let mut sizes: Vec<_> = nodes.iter().map(|node| node.size).collect();
    let mut chains = Vec::new();
    for (to, node) in nodes.iter().enumerate() {
        for &from in &node.causes {
            let first = layers.len();
            layers.extend(layers[from] + 1..layers[to]);
            sizes.resize(layers.len(), LANE);
            chains.push([vec![from], (first..layers.len()).collect(), vec![to]].concat());
        }
    }
    let mut neighbours = vec![[Vec::new(), Vec::new()]; layers.len()];
    for pair in chains.iter().flat_map(|chain| chain.windows(2)) {
        neighbours[pair[1]][0].push(pair[0]);
        neighbours[pair[0]][1].push(pair[1]);
    }
    let mut members = vec![Vec::new(); layers.iter().max().map_or(0, |last| last + 1)];
    (layers.iter().enumerate()).for_each(|(place, &layer)| members[layer].push(place));

    let mut centres = vec![0.0; layers.len()];
    // Sweeps that look back and ahead in turn untangle it; those that look both ways smooth it.
    let sweeps = [0..1, 1..2].into_iter().cycle().take(8);
    for sides in sweeps.chain(std::iter::repeat_n(0..2, 6)) {
        for at in 0..members.len() {
            let layer = if sides.start == 1 {
                members.len() - 1 - at
            } else {
                at
            };
            for &place in &members[layer] {
                let near = neighbours[place][sides.clone()].concat();
                if !near.is_empty() {
                    let sum: f64 = near.iter().map(|&other| centres[other]).sum();
                    centres[place] = sum / near.len() as f64;
                }
            }
            members[layer].sort_by(|&one, &other| f64::total_cmp(&centres[one], &centres[other]));
            spread(&members[layer], &sizes, &mut centres);
        }
    }
    let starts = centres.iter().zip(&sizes).map(|(at, size)| at - size / 2.0);
    let start = starts.fold(f64::INFINITY, f64::min);
    centres.iter_mut().for_each(|centre| *centre -= start);
    let edge = |chain: &Vec<usize>| Edge {
        from: chain[0],
        to: chain[chain.len() - 1],
        passes: chain[1..chain.len() - 1]
            .iter()
            .map(|&it| centres[it])
            .collect(),
    };
    let edges = chains.iter().map(edge).collect();
    layers.truncate(nodes.len());
    centres.truncate(nodes.len());
    Layered {
        layers,
        centres,
        edges,
    }
}

/// Each node as early as its causes allow, and then as near to its effects as it can be.
fn layers(nodes: &[Node]) -> Vec<usize> {
    let mut layers = vec![0; nodes.len()];
    let mut border = 0;
    for late in [false, true] {
        border = if late {
            layers.iter().max().map_or(0, |last| last + 1)
        } else {
            0
        };
        for (at, node) in nodes
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_late == late)
        {
            let after = node.causes.iter().map(|&cause| layers[cause] + 1);
            layers[at] = after.fold(border, usize::max);
        }
    }
    let mut latest = vec![usize::MAX; nodes.len()];
    for (at, node) in nodes.iter().enumerate().rev() {
        if latest[at] < usize::MAX && !node.is_late {
            layers[at] = latest[at].min(border - 1);
        }
        for &cause in &node.causes {
            latest[cause] = latest[cause].min(layers[at] - 1);
        }
    }
    layers
}

/// Moves the places of a layer, in order, as little as keeps them apart: those that would overlap
/// form a block, which lies where its members want it on average.
fn spread(places: &[usize], sizes: &[f64], centres: &mut [f64]) {
    let (mut offsets, mut used) = (Vec::new(), 0.0);
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    for &place in places {
        let offset = used + sizes[place] / 2.0;
        offsets.push(offset);
        used += sizes[place];
        let (mut sum, mut count) = (centres[place] - offset, 1);
        while let Some(before) = blocks.pop_if(|it| it.0 / it.1 as f64 > sum / count as f64) {
            (sum, count) = (sum + before.0, count + before.1);
        }
        blocks.push((sum, count));
    }
    let shifts = (blocks.iter()).flat_map(|&(sum, count)| vec![sum / count as f64; count]);
    for ((&place, offset), shift) in places.iter().zip(offsets).zip(shifts) {
        centres[place] = offset + shift;
    }
}
