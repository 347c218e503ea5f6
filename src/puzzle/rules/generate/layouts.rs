//! Random layouts, and small changes to one: its regions, its anchors, and which cells are open.

use super::workshop::{About, Workshop};
use crate::logic::schema::Places;
use crate::puzzle::{Cell, Clue, Clues, PuzzleResult};

/// A layout is given up after this many changes per cell that leave it breaking a rule.
const REPAIRS_FOR_A_CELL: usize = 10;

impl Workshop<'_> {
    /// Compact regions of about `mean` cells.
    pub(super) fn with_new_regions(&mut self, layout: Clues, mean: usize) -> Clues {
        let size = self.size;
        let mut labels: Vec<Option<Cell>> = vec![None; size.area()];
        for first in size.cells() {
            let (mut cells, mut edge) = (0, vec![first]);
            let wanted = (mean / 2 + self.random().below(mean + 1)).max(2);
            while cells < wanted && !edge.is_empty() {
                let cell = edge.swap_remove(self.random().below(edge.len()));
                if labels[size.index(cell)].is_none() {
                    (labels[size.index(cell)], cells) = (Some(first), cells + 1);
                    edge.extend(size.neighbors(cell));
                }
            }
            if cells == 1 {
                let others = size.neighbors(first).map(|it| labels[size.index(it)]);
                let members =
                    |label: &Option<Cell>| labels.iter().filter(|it| *it == label).count();
                labels[size.index(first)] = others.min_by_key(members).unwrap_or(Some(first));
            }
        }
        layout.with_some_regions(labels)
    }

    /// With anchors in a share of the cells, no two side by side.
    pub(super) fn with_new_anchors(&mut self, mut layout: Clues, share: f64) -> Clues {
        let size = self.size;
        let mut cells = Vec::from_iter(size.cells());
        self.random().shuffle(&mut cells);
        for cell in cells {
            if (layout.num_clues() as f64) < share * size.area() as f64
                && size.neighbors(cell).all(|it| layout.clue(it).is_none())
            {
                layout.cells[size.index(cell)] = self.piece();
            }
        }
        layout
    }

    /// Like [`Self::with_new_anchors`], for rules that few random anchors suit, as when all must be
    /// joined. It adds one at a time, and keeps those that leave an answer.
    pub(super) fn with_grown_anchors(&mut self, blank: &Clues, share: f64) -> PuzzleResult<Clues> {
        let (size, mut layout) = (self.size, blank.clone());
        for _ in 0..3 * size.area() {
            let (cell, count) = (self.changes.any_cell(), layout.num_clues());
            if (count as f64) < share * size.area() as f64
                && size.neighbors(cell).all(|it| layout.clue(it).is_none())
            {
                let mut next = layout.clone();
                next.cells[size.index(cell)] = self.piece();
                let plan = self.plan(&next);
                let solved = self.ask(About::Plan, &plan, |it, _, budget| {
                    it.solution_with(&[], budget)
                })?;
                // One alone may have nothing to be joined to.
                if count == 0 || solved.is_some() && next != layout {
                    layout = next;
                }
            }
        }
        Ok(layout)
    }

    /// What a layout holds in a cell that is not blank.
    fn piece(&self) -> Option<Clue> {
        let anchor = || self.in_cells()?.templates.first().cloned();
        self.opener
            .clone()
            .or_else(|| anchor().filter(|_| self.has_anchors()))
    }

    /// A random change at or beside a cell. `None` if a layout has nothing to change.
    pub(super) fn changed_layout(&mut self, layout: &Clues, focus: Cell) -> Option<Clues> {
        let (size, mut next) = (self.size, layout.clone());
        let beside = *self
            .random()
            .choose(&Vec::from_iter(size.neighbors(focus)))?;
        let piece = self.piece();
        if layout.regions.is_some() && (piece.is_none() || self.random().chance(0.5)) {
            return self.recut(layout, focus, beside);
        }
        let (piece, is_anchor) = (piece?, self.opener.is_none());
        let reach = if is_anchor { 2 } else { 1 };
        let is_near =
            |it: &Cell| it.row.abs_diff(focus.row).max(it.col.abs_diff(focus.col)) <= reach;
        // Anchors are moved, and so are the cells that openers leave closed.
        let is_rare = |it: &Cell| layout.clue(*it).is_some() == is_anchor;
        let rare = Vec::from_iter(size.cells().filter(is_near).filter(is_rare));
        let mut toggle = |cell: Cell| {
            let slot = &mut next.cells[size.index(cell)];
            *slot = slot.is_none().then(|| piece.clone());
        };
        match (self.random().below(8), self.random().choose(&rare)) {
            (0, Some(&cell)) => toggle(cell),
            (1..5, Some(&from)) => {
                let around = size
                    .neighbors(from)
                    .chain(size.diagonals(from))
                    .chain([focus]);
                let free = Vec::from_iter(around.filter(|it| !is_rare(it)));
                [from, *self.random().choose(&free)?]
                    .into_iter()
                    .for_each(toggle);
            }
            (5, _) => [focus, beside]
                .into_iter()
                .take(2 - usize::from(is_anchor))
                .for_each(toggle),
            _ => toggle(focus),
        }
        Some(next)
    }

    /// Gives a cell to the region of the one beside it, joins their regions, or makes a new region
    /// of one or both. What that cuts off is a region too.
    fn recut(&mut self, layout: &Clues, cell: Cell, beside: Cell) -> Option<Clues> {
        let (size, mut labels) = (self.size, layout.regions.clone()?);
        let [at, other] = [cell, beside].map(|it| size.index(it));
        let (own, theirs) = (labels[at], labels[other]);
        match self.random().below(10) {
            0..3 => labels[at] = theirs,
            3..5 => labels[other] = own,
            5 => labels
                .iter_mut()
                .filter(|it| **it == own)
                .for_each(|it| *it = theirs),
            6 => labels[at] = 0,
            _ => (labels[at], labels[other]) = (0, 0),
        }
        let is_border = |[a, b]: [Cell; 2]| labels[size.index(a)] != labels[size.index(b)];
        Some(layout.clone().with_borders(is_border)).filter(|next| next != layout)
    }

    /// For each instance of a rule that a layout breaks whatever the answer, the cells that it is
    /// about. `None` if the rules refuse the layout.
    fn faults(&mut self, layout: &Clues) -> PuzzleResult<Option<Vec<Vec<usize>>>> {
        let plan = self.plan(layout);
        self.ask(About::Plan, &plan, |puzzle, _, _| {
            let theory = puzzle.ground.reading_clues();
            let cells = |it| theory.places(it, Places::Cells);
            Ok(Some(theory.broken().into_iter().map(cells).collect()))
        })
    }

    /// Changes a layout where it breaks a rule whatever the answer, until it breaks none.
    pub(super) fn repaired(&mut self, mut layout: Clues) -> PuzzleResult<Option<Clues>> {
        let Some(mut faults) = self.faults(&layout)? else {
            return Ok(None);
        };
        for _ in 0..REPAIRS_FOR_A_CELL * self.size.area() {
            let Some(fault) = self.random().choose(&faults) else {
                return Ok(Some(layout));
            };
            let Some(&at) = self.random().choose(fault) else {
                break;
            };
            if let Some(next) = self.changed_layout(&layout, self.size.cell(at))
                && let Some(left) = self.faults(&next)?
                && left.len() <= faults.len()
            {
                (layout, faults) = (next, left);
            }
        }
        Ok(None)
    }
}
