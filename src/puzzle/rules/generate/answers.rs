//! Random answers to a plan. Each comes from the last by solving a small window of it again, so it
//! keeps every rule. A walk of such changes ends at a typical answer: a loop is then long and
//! winding, and a shading about half full.

use super::workshop::{About, Workshop};
use crate::puzzle::rules::instance::PuzzleInstance;
use crate::puzzle::rules::search::{self, Query};
use crate::puzzle::{Answer, Atoms, Cell, Clues, PuzzleResult, Size};
use crate::sat::{Budget, Lit, Random};

/// A new answer is stirred by this many changes per cell.
const STIRS_FOR_A_CELL: usize = 2;

/// How an answer is to change near a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    /// No more than the plan requires.
    AsNeeded,
    /// At that cell, and elsewhere no more than the plan requires.
    Least,
    /// Anyhow.
    Random,
}

impl Workshop<'_> {
    /// A typical answer to a layout.
    pub(super) fn new_answer(&mut self, layout: &Clues) -> PuzzleResult<Option<Answer>> {
        let (plan, size, has_anchors) = (self.plan(layout), self.size, self.has_anchors());
        self.ask(About::Plan, &plan, |puzzle, random, budget| {
            let atoms = puzzle.ground.atoms;
            let mut preferred = Vec::from_iter(
                (0..atoms.num_places()).filter_map(|place| any_value(atoms, place, random)),
            );
            random.shuffle(&mut preferred);
            let first = match solved(puzzle, &[], &preferred, budget)? {
                None => puzzle.solution_with(&[], budget)?,
                found => found,
            };
            let Some(mut answer) = first else {
                return Ok(None);
            };
            // Borders follow the random anchors closely, and are slow to solve for.
            let is_stirred = answer.parts().is_none() || !has_anchors;
            for _ in (0..STIRS_FOR_A_CELL * size.area()).filter(|_| is_stirred) {
                let (focus, reach) = (size.cell(random.below(size.area())), 1 + random.below(2));
                let next = redrawn(
                    puzzle,
                    &answer,
                    (focus, reach),
                    Change::Random,
                    random,
                    budget,
                );
                answer = next?.unwrap_or(answer);
            }
            Ok(Some(answer))
        })
    }

    /// An answer to a layout that differs from an old one near a cell, in as small a window as
    /// allows it.
    pub(super) fn changed_answer(
        &mut self,
        layout: &Clues,
        old: &Answer,
        focus: Cell,
        change: Change,
    ) -> PuzzleResult<Option<Answer>> {
        let (plan, side) = (self.plan(layout), self.size.width.max(self.size.height));
        self.ask(About::Plan, &plan, |puzzle, random, budget| {
            let widest = if old.parts().is_some() {
                3
            } else {
                side.min(8)
            };
            for reach in [1, 2, widest] {
                let found = redrawn(puzzle, old, (focus, reach), change, random, budget)?;
                if found
                    .as_ref()
                    .is_some_and(|it| change == Change::AsNeeded || it != old)
                {
                    return Ok(found);
                }
            }
            Ok(None)
        })
    }
}

fn value_between(first: u32, last: u32, random: &mut Random) -> u32 {
    first + random.below((last - first) as usize + 1) as u32
}

fn any_value(atoms: &Atoms, place: usize, random: &mut Random) -> Option<Lit> {
    let (first, last) = atoms.values_at(place).range().into_inner();
    atoms.lit_with(place, value_between(first, last, random))
}

/// With another value in a cell, whatever the rules say. It lies among those of the other cells.
pub(super) fn with_value_changed(
    answer: &Answer,
    cell: Cell,
    random: &mut Random,
) -> Option<Answer> {
    let last = *answer.values.iter().max()?;
    let first = answer
        .values
        .iter()
        .copied()
        .filter(|&it| it > 0 || last == 1)
        .min()?;
    let mut values = std::iter::repeat_with(|| value_between(first, last, random)).take(8);
    let mut next = answer.clone();
    next.values[answer.size.index(cell)] = values.find(|&it| it != answer.value(cell))?;
    Some(next)
}

fn solved(
    puzzle: &mut PuzzleInstance,
    assumed: &[Lit],
    preferred: &[Lit],
    budget: &Budget,
) -> PuzzleResult<Option<Answer>> {
    let query = Query { assumed, preferred };
    Ok(search::solutions(&mut puzzle.ground, query, 1, budget)?
        .0
        .pop())
}

/// An answer that keeps the old one's values at more than `reach` cells from `focus`.
fn redrawn(
    puzzle: &mut PuzzleInstance,
    old: &Answer,
    (focus, reach): (Cell, usize),
    change: Change,
    random: &mut Random,
    budget: &Budget,
) -> PuzzleResult<Option<Answer>> {
    let atoms = puzzle.ground.atoms;
    let distance = |cell: Cell| {
        cell.row
            .abs_diff(focus.row)
            .max(cell.col.abs_diff(focus.col))
    };
    let (mut assumed, mut window, mut at_focus) = (Vec::new(), Vec::new(), Vec::new());
    for (place, value) in atoms.values_in(old).enumerate() {
        let Some(lit) = atoms.lit_with(place, value) else {
            continue;
        };
        match atoms.cells_at(place).map(distance).max().unwrap_or(0) {
            far if far > reach => assumed.push(lit),
            near => window.push((near, place, lit)),
        }
        if atoms.cells_at(place).any(|cell| cell == focus) {
            at_focus.push((place, lit));
        }
    }
    // The places near the focus are decided last, so a conflict undoes little.
    random.shuffle(&mut window);
    window.sort_by_key(|it| std::cmp::Reverse(it.0));
    let mut preferred = Vec::new();
    if let (Change::Least, Some(&(place, lit))) = (change, random.choose(&at_focus)) {
        assumed.push(!lit);
        let others = std::iter::repeat_with(|| any_value(atoms, place, random));
        preferred.extend(others.take(3).flatten());
    }
    preferred.extend(
        window
            .into_iter()
            .filter_map(|(_, place, lit)| match change {
                Change::Random => any_value(atoms, place, random),
                _ => Some(lit),
            }),
    );
    solved(puzzle, &assumed, &preferred, budget)
}

/// How many cells and edges differ from the commonest value of their layer. With none, there is
/// nothing to find.
pub(super) fn variety(answer: &Answer) -> usize {
    let uncommon = |values: &[u32]| {
        let mut values = values.to_vec();
        values.sort_unstable();
        let commonest = values.chunk_by(u32::eq).map(<[_]>::len).max();
        values.len() - commonest.unwrap_or(0)
    };
    // The numbers of parts only repeat the borders.
    let is_numbered = answer.parts().is_some_and(|parts| parts == answer.values);
    uncommon(if is_numbered { &[] } else { &answer.values }) + uncommon(answer.edge_values())
}

/// Whether there is enough to find for a puzzle.
pub(super) fn is_rich(answer: &Answer) -> bool {
    let Size { width, height } = answer.size;
    10 * variety(answer) >= width * height
}
