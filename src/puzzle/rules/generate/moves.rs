//! Small random changes to a draft, within bounds that keep it looking like a puzzle.

use super::answers::{Change, variety, with_value_changed};
use super::workshop::{Draft, Workshop};
use crate::logic::syntax::{Statement, StatementKind};
use crate::puzzle::{Answer, Cell, Clues, PuzzleResult};

/// The share of the changes that are to the layout, where it has anchors, where it has regions or
/// the answer free parts, and where it opens cells.
const OF_PIECES: f64 = 0.75;
const OF_RIGID: f64 = 0.99;
const OF_OPENERS: f64 = 0.04;
/// The share of the changes to a layout that move an anchor within its part.
const WITHIN_PART: f64 = 0.7;
/// The share of the changes to an answer that are the least possible.
const LEAST: f64 = 0.7;
/// A draft keeps this share of the first one's variety, and may have this multiple of its pieces.
const VARIETY_KEPT: f64 = 0.75;
const MORE_PIECES: f64 = 1.6;

/// Bounds that keep drafts like the first. Without them the easiest way to a fair puzzle is a
/// nearly empty answer, or a clue in every cell.
pub(super) struct Shape {
    least_variety: usize,
    most_pieces: usize,
    most_lone_cells: usize,
    largest_region: usize,
}

/// How many cells each label has.
fn sizes(labels: &[u32]) -> Vec<usize> {
    let mut sizes = vec![0; labels.iter().max().map_or(0, |&last| last as usize + 1)];
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    sizes.retain(|&size| size > 0);
    sizes
}

fn region_sizes(layout: &Clues) -> Vec<usize> {
    sizes(layout.regions.as_deref().unwrap_or_default())
}

/// How many regions and parts are a single cell.
fn lone_cells(layout: &Clues, answer: &Answer) -> usize {
    let all = [
        region_sizes(layout),
        sizes(&answer.parts().unwrap_or_default()),
    ];
    all.iter().flatten().filter(|&&size| size == 1).count()
}

impl Workshop<'_> {
    /// How many regions and anchors a layout has.
    pub(super) fn pieces(&self, layout: &Clues) -> usize {
        let anchors = if self.has_anchors() {
            layout.num_clues()
        } else {
            0
        };
        region_sizes(layout).len() + anchors
    }

    pub(super) fn shape(&self, Draft { layout, answer, .. }: &Draft) -> Shape {
        let area = self.size.area();
        let over_half = (area.max(answer.edge_values().len()) * 11).div_ceil(20);
        Shape {
            least_variety: ((variety(answer) as f64 * VARIETY_KEPT) as usize).clamp(1, over_half),
            most_pieces: (self.pieces(layout) as f64 * MORE_PIECES) as usize,
            most_lone_cells: lone_cells(layout, answer).max(area / 20),
            largest_region: region_sizes(layout).into_iter().max().unwrap_or(0),
        }
    }

    fn keeps(&self, shape: &Shape, layout: &Clues, answer: &Answer) -> bool {
        variety(answer) >= shape.least_variety
            && lone_cells(layout, answer) <= shape.most_lone_cells
            && self.pieces(layout) <= shape.most_pieces
            && (region_sizes(layout).iter()).all(|&it| it <= shape.largest_region)
    }

    /// Mostly, where the answer has parts: the layout with the anchor of a cell's part moved there.
    /// That seldom needs another answer.
    fn with_anchor_at(&mut self, draft: &Draft, cell: Cell) -> Option<Clues> {
        let parts = draft.answer.parts().filter(|_| self.has_anchors())?;
        let (to, mut next) = (self.size.index(cell), draft.layout.clone());
        let from =
            (0..parts.len()).find(|&at| parts[at] == parts[to] && next.cells[at].is_some())?;
        next.cells.swap(from, to);
        (from != to && self.random().chance(WITHIN_PART)).then_some(next)
    }

    /// A random change near a cell, to the layout or to the answer.
    pub(super) fn changed(
        &mut self,
        draft: &Draft,
        focus: Cell,
        shape: &Shape,
    ) -> PuzzleResult<Option<Draft>> {
        // Regions and free parts seldom suit another answer nearby, and the search for one is slow.
        let is_rigid = draft.layout.regions.is_some() || draft.answer.parts().is_some();
        let share = match (&self.opener, is_rigid) {
            (Some(_), _) => OF_OPENERS,
            (None, true) => OF_RIGID,
            (None, false) => OF_PIECES,
        };
        let layout = (self.random().chance(share))
            .then(|| {
                self.with_anchor_at(draft, focus)
                    .or_else(|| self.changed_layout(&draft.layout, focus))
            })
            .flatten();
        let change = match layout {
            Some(_) => Change::AsNeeded,
            None if self.random().chance(LEAST) || self.opener.is_some() => Change::Least,
            None => Change::Random,
        };
        let layout = layout.unwrap_or_else(|| draft.layout.clone());
        // Measuring cannot tell whether the rules' own atoms have values that suit an answer.
        let can_check = !self.rules.program.has_named_atoms;
        if change == Change::AsNeeded {
            if !self.keeps(shape, &layout, &draft.answer) {
                return Ok(None);
            } else if can_check
                && let Some(next) = self.draft(layout.clone(), draft.answer.clone())?
            {
                return Ok(Some(next));
            } else if is_rigid && self.random().chance(OF_RIGID) {
                return Ok(None);
            }
        }
        // If every rule reads clues, measuring checks them all, in less time than solving takes.
        let is_measured =
            |it: &Statement| it.reads_puzzle || !matches!(it.kind, StatementKind::Require(..));
        let is_direct = change == Change::Least
            && can_check
            && draft.answer.edges.is_none()
            && self.rules.program.statements.iter().all(is_measured);
        let answer = match is_direct {
            true => with_value_changed(&draft.answer, focus, self.random()),
            false => self.changed_answer(&layout, &draft.answer, focus, change)?,
        };
        match answer {
            Some(answer) if self.keeps(shape, &layout, &answer) => self.draft(layout, answer),
            _ => Ok(None),
        }
    }
}
