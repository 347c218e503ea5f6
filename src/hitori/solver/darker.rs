//! The solutions that only add needless shading to a minimal one.
//!
//! The *parent* of a solution whitens its first needless cell: the first shaded one with no white
//! twin. So the solutions form trees whose roots are the minimal ones, and walking each tree meets
//! every solution once, with no search and no record of those already met. This is Avis and
//! Fukuda's reverse search.

use crate::hitori::tables::{Frame, Links, Twins};
use crate::hitori::{Board, Cell, Shading};

/// A solution with one more shaded cell than this one, if there is any.
pub(crate) fn one_darker(solution: &Shading) -> Option<Shading> {
    let (size, links) = (solution.size(), Links::of(solution));
    let frame = Frame::new(size);
    let cell = size.cells().find(|&cell| {
        !solution.is_shaded(cell)
            && links.allows(frame.at(cell))
            && size.bridges().all(|it| it != cell)
    })?;
    let mut darker = solution.clone();
    darker.set(cell, true);
    Some(darker)
}

/// The descendants of one minimal solution.
pub(crate) struct Darker {
    twins: Twins,
    links: Links,
    shading: Shading,
    /// For each group, how many of its members are white.
    white: Vec<u32>,
    /// By cell index: those that rule 3 keeps white on a board of one row or column.
    bridges: Vec<bool>,
    /// The indices of the cells added so far, which descend. Each was the first needless cell.
    added: Vec<usize>,
    /// The next cell to try.
    next: usize,
}

impl Darker {
    pub(crate) fn new(board: &Board, minimal: &Shading) -> Self {
        let twins = Twins::new(board);
        let (links, size) = (Links::of(minimal), minimal.size());
        let mut bridges = vec![false; size.area()];
        size.bridges()
            .for_each(|cell| bridges[size.index(cell)] = true);
        Self {
            white: twins.count_white(|at| links.is_shaded(at)),
            twins,
            links,
            shading: minimal.clone(),
            bridges,
            added: Vec::new(),
            next: 0,
        }
    }

    fn can_shade(&self, cell: Cell) -> bool {
        !self.shading.is_shaded(cell)
            && !self.bridges[self.shading.size().index(cell)]
            && self.links.allows(self.twins.frame.at(cell))
    }

    /// Whether shading this white cell would leave an earlier twin with no white twin.
    fn frees_an_earlier_twin(&self, at: usize) -> bool {
        self.twins.groups_of(at).any(|shared| {
            let mut earlier = self.twins.members(shared).take_while(|&twin| twin < at);
            earlier.any(|twin| {
                self.twins
                    .groups_of(twin)
                    .all(|group| group == shared || self.white[group] == 0)
            })
        })
    }
}

impl Iterator for Darker {
    type Item = Shading;

    fn next(&mut self) -> Option<Shading> {
        let (size, frame) = (self.shading.size(), self.twins.frame);
        loop {
            let end = self.added.last().copied().unwrap_or(size.area());
            let is_child =
                |cell| self.can_shade(cell) && !self.frees_an_earlier_twin(frame.at(cell));
            if let Some(index) = (self.next..end).find(|&index| is_child(size.cell(index))) {
                let cell = size.cell(index);
                self.links.shade(frame.at(cell));
                self.shading.set(cell, true);
                self.twins
                    .groups_of(frame.at(cell))
                    .for_each(|group| self.white[group] -= 1);
                self.added.push(index);
                self.next = 0;
                return Some(self.shading.clone());
            }
            let index = self.added.pop()?;
            let cell = size.cell(index);
            self.links.undo_to(self.links.len() - 1);
            self.shading.set(cell, false);
            self.twins
                .groups_of(frame.at(cell))
                .for_each(|group| self.white[group] += 1);
            self.next = index + 1;
        }
    }
}
