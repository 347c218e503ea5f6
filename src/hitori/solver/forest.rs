//! The links between shaded cells, as in [`crate::hitori::tables::Links`], but as rooted trees: any
//! cell can be taken out, not only the latest, and the wall that a link would close is at hand.

use crate::hitori::tables::Frame;

/// The position that stands for all that is off the board.
const OUTSIDE: usize = 0;
const NO_PARENT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    is_shaded: bool,
    on_border: bool,
    /// How many links it has, or would have if it were shaded.
    degree: u8,
}

pub(super) struct Forest {
    frame: Frame,
    nodes: Vec<Node>,
}

impl Forest {
    pub(super) fn new(frame: Frame) -> Self {
        let node = |on_border| Node {
            parent: NO_PARENT,
            is_shaded: false,
            on_border,
            degree: u8::from(on_border),
        };
        let mut nodes = vec![node(false); frame.len()];
        let border = frame.size.cells().filter(|&it| frame.size.on_border(it));
        border.for_each(|cell| nodes[frame.at(cell)] = node(true));
        Self { frame, nodes }
    }

    #[inline]
    pub(super) fn contains(&self, at: usize) -> bool {
        self.nodes[at].is_shaded
    }

    #[inline]
    pub(super) fn degree(&self, at: usize) -> usize {
        self.nodes[at].degree.into()
    }

    /// Adds a cell, as yet without links.
    pub(super) fn insert(&mut self, at: usize) {
        self.nodes[at].is_shaded = true;
        for corner in self.frame.corners(at) {
            self.nodes[corner].degree += 1;
        }
    }

    pub(super) fn remove(&mut self, at: usize) {
        self.nodes[at].is_shaded = false;
        self.nodes[at].parent = NO_PARENT;
        for corner in self.frame.corners(at) {
            self.nodes[corner].degree -= 1;
        }
        for other in self.frame.corners(at).into_iter().chain([OUTSIDE]) {
            if self.nodes[other].parent as usize == at {
                self.nodes[other].parent = NO_PARENT;
            }
        }
    }

    /// What a cell is to be linked to.
    pub(super) fn ends(&self, at: usize) -> impl Iterator<Item = usize> + use<> {
        let corners = (self.frame.corners(at)).map(|it| self.contains(it).then_some(it));
        let outside = self.nodes[at].on_border.then_some(OUTSIDE);
        corners.into_iter().chain([outside]).flatten()
    }

    /// Links a cell to one of its ends, if that is still there. If this would close a wall, it links
    /// nothing and gives the start of that [`Self::wall`].
    pub(super) fn link(&mut self, at: usize, end: usize) -> Option<usize> {
        if end != OUTSIDE && !self.contains(end) {
            return None;
        }
        let (mut child, mut next) = (NO_PARENT, at as u32);
        while next != NO_PARENT {
            let parent = std::mem::replace(&mut self.nodes[next as usize].parent, child);
            (child, next) = (next, parent);
        }
        if self.path_up(end).last() == Some(at) {
            return Some(end);
        }
        self.nodes[at].parent = end as u32;
        None
    }

    /// The other cells of the wall that `closing` would close.
    pub(super) fn wall(&self, start: usize, closing: usize) -> impl Iterator<Item = usize> {
        (self.path_up(start)).filter(move |&at| at != closing && at != OUTSIDE)
    }

    fn path_up(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |&at| {
            let parent = self.nodes[at].parent;
            (parent != NO_PARENT).then_some(parent as usize)
        })
    }
}
