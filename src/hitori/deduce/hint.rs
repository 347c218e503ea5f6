//! What to tell a player who has marked some cells.

use super::deducer::Deducer;
use super::deduction::Technique;
use super::wording::Wording;
use crate::hitori::board::Board;
use crate::hitori::solver::{second_solution, solve, solve_assuming};
use crate::puzzle::{Answer, Hint, Mark, State};
use crate::sat::{Budget, OutOfBudget, Solver};

/// The hint for some marks, which lie on the board, one at most to a cell. The latest marks should
/// come first: among equally easy steps, those that follow from earlier entries are preferred.
pub(crate) fn hint(board: &Board, marks: &[Mark], budget: &Budget) -> Result<Hint, OutOfBudget> {
    let Some(solution) = solve_with(board, marks, budget)? else {
        return mistake(board, marks, budget);
    };
    let mut deducer = Deducer::new(board);
    deducer.aim_at(solution.clone());
    marks.iter().for_each(|&mark| deducer.assume(mark));
    Ok(match deducer.advance(Technique::Cases, budget)? {
        Some(deduction) => Hint::Step(Wording(board).step(deduction)),
        None if deducer.is_finished() => Hint::Finished,
        None => Hint::FreeChoice(solution),
    })
}

fn solve_with(
    board: &Board,
    marks: &[Mark],
    budget: &Budget,
) -> Result<Option<Answer>, OutOfBudget> {
    let pair = |mark: &Mark| (mark.cell, mark.state == State::Shaded);
    solve_assuming(board, &marks.iter().map(pair).collect::<Vec<_>>(), budget)
}

fn mistake(board: &Board, marks: &[Mark], budget: &Budget) -> Result<Hint, OutOfBudget> {
    let Some(solution) = solve(board, budget)? else {
        return Ok(Hint::NoSolution);
    };
    let wrong = if second_solution(board, &solution, budget)?.is_none() {
        let differs = |mark: &Mark| mark.state != State::of(solution.is_shaded(mark.cell));
        marks.iter().copied().filter(differs).collect()
    } else {
        incompatible(board, marks, budget)?
    };
    Ok(Hint::Mistake(wrong))
}

/// A minimal impossible part of impossible marks on a solvable board. The solver gives no core, so
/// bisection finds the mark at which they become impossible: few culprits then take few solves.
fn incompatible(board: &Board, marks: &[Mark], budget: &Budget) -> Result<Vec<Mark>, OutOfBudget> {
    let core = Solver::minimal_core_by(marks, |some| {
        if solve_with(board, some, budget)?.is_some() {
            return Ok(None);
        }
        let (mut possible, mut impossible) = (0, some.len());
        while impossible - possible > 1 {
            let middle = possible.midpoint(impossible);
            match solve_with(board, &some[..middle], budget)? {
                Some(_) => possible = middle,
                None => impossible = middle,
            }
        }
        Ok(Some(some[..impossible].to_vec()))
    })?;
    Ok(core.expect("the marks are impossible"))
}
