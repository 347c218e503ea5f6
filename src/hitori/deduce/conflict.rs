//! Which cells are to blame when a puzzle has no solution.

use std::rc::Rc;

use super::cases;
use super::deducer::Deducer;
use super::marking::Marking;
use super::prover::Prover;
use super::step::Step;
use super::tables::PerCell;
use super::wording::Wording;
use crate::hitori::{Board, Cell};
use crate::puzzle::{Conflict, State};
use crate::sat::{Budget, OutOfBudget};

const UNSOLVABLE: &str = "the puzzle has no solution";

/// A minimal conflict of an unsolvable puzzle, given the direct steps that `deducer` has made to
/// their end. They narrow the search to what led there, which on a large board is a small part.
pub(super) fn find(
    board: &Board,
    deducer: &mut Deducer,
    steps: &[Step],
    budget: &Budget,
) -> Result<Conflict, OutOfBudget> {
    let position = &mut deducer.position;
    let culprits = match deducer.clash {
        Some(clash) => position.contradiction(clash).because,
        None => {
            // The twins of a white cell are shaded by now, so it has no more to say.
            let matters = |&cell: &Cell| position.state(cell) != Some(State::White);
            let cells: Vec<_> = board.cells().filter(matters).collect();
            Prover::any_core(position, &cells, budget)?.expect(UNSOLVABLE)
        }
    };
    let suspects = with_their_reasons(board, &culprits, steps);
    let unmarked = Marking::new(Rc::clone(&position.twins), None);
    let cells = Prover::minimal_core(&unmarked, &suspects, None, budget)?.expect(UNSOLVABLE);
    let mut chain = cases::tell(&unmarked, &cells, None, budget)?;
    Wording(board).describe_chain(&mut chain);
    Ok(Conflict {
        text: Wording(board).conflict(&cells),
        cells,
        chain,
    })
}

/// The cells, and all that their marks rest on, however indirectly.
fn with_their_reasons(board: &Board, cells: &[Cell], steps: &[Step]) -> Vec<Cell> {
    let mut needed = PerCell::filled(board.size(), false);
    cells.iter().for_each(|&cell| needed[cell] = true);
    for step in steps.iter().rev() {
        if step.cells.iter().any(|mark| needed[mark.cell]) {
            step.because.iter().for_each(|&cell| needed[cell] = true);
        }
    }
    board.cells().filter(|&cell| needed[cell]).collect()
}
