//! A solver's run on a board, cut into moves, so that a player can race it move for move.
//!
//! A move settles one colour, by a guess, a last token or a backtrack, as under the classic rules.

use serde::{Deserialize, Serialize};

use super::Board;
use crate::sat::{Budget, OutOfBudget};
use crate::search::Search;
use crate::search::branching::Rule;
use crate::search::conventions::Conventions;
use crate::search::step::Step;

/// Nobody plays a longer race by hand.
const MOST_MOVES: u64 = 5_000;
/// Watch's own, so that it can show the same run.
const SEED: u64 = 1;

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenRival"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rival {
    /// DPLL that guesses by lot.
    Random,
    /// DPLL that guesses by Jeroslow-Wang.
    Dpll,
    /// CDCL that guesses by Jeroslow-Wang.
    Cdcl,
    /// DPLL that guesses by the weights that `lab tune` found.
    Tuned,
}

/// How the solver stands between two moves.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenLap"))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Lap {
    safe: usize,
    dead_ends: u32,
}

/// The start, and then a lap for each move until the board is won or refuted.
pub(crate) fn run(board: &Board, rival: Rival, budget: &Budget) -> Result<Vec<Lap>, OutOfBudget> {
    let conventions = match rival {
        Rival::Random => Conventions::dpll(Rule::Random, SEED),
        Rival::Dpll => Conventions::dpll(Rule::Jw, SEED),
        Rival::Cdcl => Conventions::cdcl(Rule::Jw, SEED),
        Rival::Tuned => Conventions::dpll(Rule::Tuned, SEED),
    };
    let mut search = Search::new(board.formula(), conventions);
    let lap = |search: &Search| {
        let is_kept = |&token| search.assignment().value(token) == Some(true);
        let is_safe = |&at: &usize| board.is_two_sided(at) || board.kinds(at).iter().any(is_kept);
        Lap {
            safe: (0..board.num_boxes()).filter(is_safe).count(),
            dead_ends: search.counts.conflicts as u32,
        }
    };
    let (mut laps, budget) = (vec![lap(&search)], budget.with_steps(MOST_MOVES));
    loop {
        let step = search.step();
        if step.is_last() {
            return Ok(laps);
        } else if step.literal().is_some() {
            budget.spend(1)?;
            laps.push(lap(&search));
        } else if let (Step::Conflict { .. }, Some(latest)) = (step, laps.last_mut()) {
            latest.dead_ends += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sat::testing::{any_formula, brute_force, formula_of, seeded};

    const RIVALS: [Rival; 4] = [Rival::Random, Rival::Dpll, Rival::Cdcl, Rival::Tuned];

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_run_ends_with_every_box_safe_if_it_can(formula in any_formula(6, 24)) {
            let board = Board::new(formula.clone()).unwrap();
            for rival in RIVALS {
                let laps = run(&board, rival, &Budget::unlimited()).unwrap();
                let is_won = laps[laps.len() - 1].safe == board.num_boxes();
                prop_assert_eq!(is_won, !brute_force(&formula).is_empty());
            }
        }
    }

    #[test]
    fn a_solver_takes_as_many_moves_as_a_player_would() {
        // A guess, a forced move, a backtrack and another forced move.
        let board = Board::new(formula_of(&[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]])).unwrap();
        for rival in RIVALS {
            let laps = run(&board, rival, &Budget::unlimited()).unwrap();
            let dead_ends: Vec<_> = laps.iter().map(|lap| lap.dead_ends).collect();
            assert_eq!(dead_ends, [0, 0, 1, 1, 2]);
        }
    }
}
