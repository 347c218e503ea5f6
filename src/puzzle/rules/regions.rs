//! What can be wrong with a puzzle's regions, before any search.
//!
//! A player sees only the lines around a region. Two pieces with one label look like two regions,
//! so such a puzzle is another than it seems.

use super::Rules;
use super::ground::{GroundCache, GroundRules};
use crate::logic::schema::{Form, Store, Style};
use crate::puzzle::{Clue, Clues, PuzzleResult, Size};
use crate::sat::{Budget, Lit};
use crate::text::counted;

/// Something that a setter must mend.
#[derive(Debug, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleFlaw"))]
pub(crate) struct Flaw {
    pub(crate) text: String,
    /// Row by row from 0.
    pub(crate) cells: Vec<usize>,
}

/// The first region that is in several pieces, with the cells of all but its largest.
fn in_pieces(size: Size, labels: &[u32], noun: &str) -> Option<Flaw> {
    let mut is_seen = vec![false; labels.len()];
    let mut pieces = vec![Vec::new(); labels.len() + 1];
    for first in (0..labels.len()).filter(|&it| labels[it] != 0) {
        let (mut piece, mut waiting) = (Vec::new(), vec![first]);
        while let Some(cell) = waiting.pop() {
            if labels[cell] == labels[first] && !std::mem::replace(&mut is_seen[cell], true) {
                piece.push(cell);
                waiting.extend(size.neighbors(size.cell(cell)).map(|it| size.index(it)));
            }
        }
        if let Some(own) = pieces.get_mut(labels[first] as usize) {
            own.extend((!piece.is_empty()).then_some(piece));
        }
    }
    let mut own = pieces.into_iter().find(|it| it.len() > 1)?;
    let (count, [one, other]) = (own.len(), [0, 1].map(|at| size.cell(own[at][0])));
    own.remove((0..count).rev().max_by_key(|&at| own[at].len())?);
    Some(Flaw {
        text: format!("the {noun} at {one} is in {count} pieces: it is not joined to {other}"),
        cells: own.concat(),
    })
}

impl Rules {
    /// A region in several pieces, of a map that is drawn by lines alone.
    pub(crate) fn split_region(&self, clues: &Clues) -> Option<Flaw> {
        let (schema, size) = (&self.program.schema, clues.size);
        if schema.inputs.is_empty() {
            return in_pieces(size, clues.regions.as_ref()?, "region");
        }
        schema.stored().find_map(|(input, store)| {
            let is_by_lines = !input.drawn.has(Style::Shade) && !input.drawn.has(Style::Hidden);
            (input.forms == [Form::Regions] && is_by_lines).then_some(())?;
            let number = |it: &Option<Clue>| it.as_ref().and_then(Clue::number).unwrap_or(0);
            let labels = match store {
                Store::Other(at) => clues.others.get(at)?.iter().map(number).collect(),
                _ => clues.regions.clone()?,
            };
            (labels.len() == size.area()).then(|| in_pieces(size, &labels, &input.name))?
        })
    }

    /// Refuses a puzzle's text that has such a region. Rules without `input` have no way to say how
    /// their regions are drawn, so only those of the shipped kinds are held to this.
    pub(super) fn check_pieces(&self, clues: &Clues) -> Result<(), String> {
        let is_held = |_: &Flaw| {
            self.shipped.is_some() || !self.program.schema.inputs.is_empty() || self.has_model()
        };
        match self.split_region(clues).filter(is_held) {
            Some(flaw) => Err(flaw.text),
            None => Ok(()),
        }
    }

    /// Too few regions or too many, or one of the wrong size, where each row and each region must
    /// hold a fixed number of true atoms. A search would take long to see that, and not say why.
    pub(crate) fn miscounted_regions(
        &self,
        clues: &Clues,
        budget: &Budget,
    ) -> PuzzleResult<Option<Flaw>> {
        let Some(labels) = clues.regions.as_ref().filter(|it| !it.contains(&0)) else {
            return Ok(None);
        };
        let (size, cache) = (clues.size, &mut GroundCache::default());
        let ground = self.instantiate(clues, cache, budget)?.ground;
        let rows = Vec::from_iter(size.cells().map(|it| it.row as u32 + 1));
        let (Some(of_row), Some(of_region)) = (load(&ground, &rows), load(&ground, labels)) else {
            return Ok(None);
        };
        let (count, total) = (
            labels.iter().max().map_or(0, |&it| it as usize),
            of_row * size.height,
        );
        let (wanted, cells) = (total / of_region, Vec::new());
        if total % of_region == 0 && count != wanted {
            let text = match count < wanted {
                true => format!("{count} of {wanted} regions are drawn"),
                false => format!("{count} regions are drawn, and only {wanted} are wanted"),
            };
            return Ok(Some(Flaw { text, cells }));
        }
        // If every cell holds one true atom, a region has as many cells as it holds.
        let misfit = |label| {
            let cells = Vec::from_iter((0..labels.len()).filter(|&it| labels[it] == label));
            (total == size.area() && cells.len() != of_region).then(|| Flaw {
                text: format!(
                    "the region at {} has {}, and needs {of_region}",
                    size.cell(cells[0]),
                    counted(cells.len(), "cell", "cells")
                ),
                cells,
            })
        };
        let has_values = ground.atoms.vars_at(0).len() > 1;
        Ok((1..=count as u32).filter(|_| has_values).find_map(misfit))
    }
}

/// How many atoms are true in each group of a map, if counts over whole groups say so, and agree.
/// Groups count from 1. One that is too small for its counts to be told from others is passed over.
fn load(ground: &GroundRules, labels: &[u32]) -> Option<usize> {
    let (propagator, atoms) = (&*ground.propagator, ground.atoms);
    let mut areas = vec![0; labels.len() + 1];
    labels.iter().for_each(|&it| areas[it as usize] += 1);
    // For each group: how many atoms its lower and upper bounds cover, and what they add up to.
    let mut bounds = vec![[(0, 0); 2]; areas.len()];
    let mut is_covered = vec![[false; 2]; atoms.len()];
    for at in 0..propagator.constraints.len() {
        let literals = propagator.literals(at);
        let Some(is_upper) = literals.first().map(|it| !it.is_positive()) else {
            continue;
        };
        let (side, cells) = (usize::from(is_upper), ground.places(literals.to_vec()));
        let Some(&label) = cells.first().and_then(|&it| labels.get(it)) else {
            continue;
        };
        let is_new = |lit: &Lit| {
            lit.is_positive() != is_upper
                && (is_covered.get(lit.var().index())).is_some_and(|it| !it[side])
        };
        if cells.len() > 1
            && cells.len() == areas[label as usize]
            && cells.iter().all(|&it| labels.get(it) == Some(&label))
            && literals.iter().all(is_new)
        {
            (literals.iter()).for_each(|it| is_covered[it.var().index()][side] = true);
            let (bound, needed) = (&mut bounds[label as usize][side], propagator.needed(at));
            bound.0 += literals.len();
            bound.1 += match is_upper {
                true => literals.len().saturating_sub(needed),
                false => needed,
            };
        }
    }
    let in_a_cell = atoms.vars_at(0).len();
    let mut loads = (bounds.iter().zip(areas))
        .filter(|&(&[lower, upper], area)| {
            area > 0 && lower == upper && lower.0 == area * in_a_cell
        })
        .map(|(bounds, _)| bounds[0].1);
    let first = loads.next().filter(|&it| it > 0)?;
    loads.all(|it| it == first).then_some(first)
}
