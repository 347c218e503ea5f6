//! The embedded Hitori solver.
//!
//! Whitening a shaded cell never breaks rule 2 or rule 3. So every solution is a *minimal* one, in
//! which no shaded cell could be white, plus some needless shading. The search looks only for
//! minimal solutions: it settles what it can on the grid ([`partial`]) and gives the rest to the SAT
//! solver ([`residue`]), which takes turns with a local search ([`walk`]) if it is slow. All other
//! solutions follow from those without search ([`darker`]).

mod chains;
mod darker;
mod forest;
mod partial;
mod residue;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use chains::chains;
pub(crate) use darker::{Darker, one_darker};
use partial::{Partial, State};
use residue::Residue;
pub(crate) use walk::Walk;

use super::tables::Twins;
use super::{Board, Cell, Shading};
use crate::sat::{Budget, OutOfBudget};

/// A solution in which no shaded cell could be white, or `None` if the puzzle has no solution.
///
/// # Errors
/// If the budget is spent first. A step is a conflict of the SAT solver.
pub fn solve(board: &Board, budget: &Budget) -> Result<Option<Shading>, OutOfBudget> {
    solve_assuming(board, &[], budget)
}

/// Like [`solve`], with some cells taken as shaded (`true`) or white (`false`).
pub(crate) fn solve_assuming(
    board: &Board,
    assumed: &[(Cell, bool)],
    budget: &Budget,
) -> Result<Option<Shading>, OutOfBudget> {
    MinimalSolutions::new(board, assumed, budget)?.next(budget)
}

/// A solution other than the solution `first`, by the rules as written: it may only add a shaded
/// cell that repeats nothing. `None` if the puzzle has no other.
///
/// # Errors
/// If the budget is spent first.
pub fn second_solution(
    board: &Board,
    first: &Shading,
    budget: &Budget,
) -> Result<Option<Shading>, OutOfBudget> {
    let mut search = MinimalSolutions::new(board, &[], budget)?;
    search.exclude(first);
    Ok(search.next(budget)?.or_else(|| one_darker(first)))
}

/// Makes a solution minimal, and returns the cells that it whitened.
pub(crate) fn whiten_needless(board: &Board, solution: &mut Shading) -> Vec<Cell> {
    Twins::new(board).whiten_needless(solution, &[])
}

/// The minimal solutions of a puzzle, one after another.
pub(crate) struct MinimalSolutions {
    partial: Partial,
    /// The cells that were assumed to be shaded, in order.
    kept: Vec<Cell>,
    stage: Stage,
}

enum Stage {
    /// Propagation decided every cell.
    Settled,
    Searching(Box<Residue>),
    Exhausted,
}

impl MinimalSolutions {
    /// With some cells taken as shaded (`true`) or white (`false`).
    pub(crate) fn new(
        board: &Board,
        assumed: &[(Cell, bool)],
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        budget.check()?;
        let mut partial = Partial::new(Twins::new(board));
        let frame = partial.twins.frame;
        let bridges = board.size().bridges().map(|cell| (cell, false));
        let mut given = bridges.chain(assumed.iter().copied());
        let mut possible = given.all(|(cell, shaded)| {
            assert!(board.size().contains(cell), "the cell is off the board");
            let state = if shaded { State::Shaded } else { State::White };
            partial.decide(frame.at(cell), state).is_ok()
        });
        if possible {
            partial.become_thrifty();
            possible = partial.probe(budget, |_, _| ())?;
        }
        let stage = if !possible {
            Stage::Exhausted
        } else if frame.positions().any(|at| partial.state(at) == State::Open) {
            Stage::Searching(Box::new(Residue::new(&partial)))
        } else {
            Stage::Settled
        };
        let mut kept: Vec<_> = assumed.iter().filter(|it| it.1).map(|it| it.0).collect();
        kept.sort_unstable();
        Ok(Self {
            partial,
            kept,
            stage,
        })
    }

    /// A minimal solution that was not given or excluded before.
    pub(crate) fn next(&mut self, budget: &Budget) -> Result<Option<Shading>, OutOfBudget> {
        let found = match &mut self.stage {
            Stage::Settled => Some(Vec::new()),
            Stage::Searching(residue) => residue.solve(&self.partial, budget)?,
            Stage::Exhausted => None,
        };
        let Some(found) = found else {
            self.stage = Stage::Exhausted;
            return Ok(None);
        };
        let frame = self.partial.twins.frame;
        let mut solution = Shading::from_fn(frame.size, |cell| {
            self.partial.state(frame.at(cell)) == State::Shaded
        });
        found
            .into_iter()
            .for_each(|at| solution.set(frame.cell(at), true));
        self.partial
            .twins
            .whiten_needless(&mut solution, &self.kept);
        self.exclude(&solution);
        Ok(Some(solution))
    }

    /// Rules out every solution that shades all the cells that this one shades.
    pub(crate) fn exclude(&mut self, solution: &Shading) {
        let frame = self.partial.twins.frame;
        let shaded = solution.shaded_cells().map(|cell| frame.at(cell));
        if shaded
            .clone()
            .any(|at| self.partial.state(at) == State::White)
        {
            return;
        }
        match &mut self.stage {
            Stage::Searching(residue) => residue.forbid(shaded),
            stage => *stage = Stage::Exhausted,
        }
    }
}
