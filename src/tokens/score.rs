//! What a try at a board costs, and the stars that this earns against the board's par.
//!
//! Whatever stands in for thought costs 1. Both sets of rules have the same prices and the same par.

use serde::{Deserialize, Serialize};

use super::course::Control;
use super::hint::Par;

/// All that has happened in one try, including what was taken back.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenTally"))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Tally {
    /// A refutation's last one too, so that its cost is its size.
    pub(crate) dead_ends: u32,
    /// Undos and restarts, but for those that leave a dead end.
    pub(crate) undos: u32,
    /// The positions that a hint was asked for, in however many stages.
    pub(crate) hints: u32,
    /// The positions that the light has judged.
    pub(crate) lights: u32,
    pub(crate) minimal_sets: u32,
    /// The moves that the forced-moves aid made.
    pub(crate) forced: u32,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenScore"))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Score {
    /// The parts of the cost, in the order of a tally's fields.
    pub(crate) charges: [u32; 6],
    pub(crate) cost: u32,
    /// The highest cost for three stars. With no par there are no stars.
    pub(crate) par: Option<u32>,
    pub(crate) most_for_two_stars: Option<u32>,
    pub(crate) stars: Option<u8>,
}

/// `taught` is the control that a level asks the player to try, which is free there.
pub(crate) fn score(tally: Tally, par: Option<Par>, taught: Option<Control>) -> Score {
    let unless_taught = |control, count| if taught == Some(control) { 0 } else { count };
    // Forced moves take no thought, unless finding them is all that the board asks.
    let is_all_forced = par.is_some_and(|par| par.choices == 0);
    let charges = [
        tally.dead_ends,
        tally.undos,
        unless_taught(Control::Hints, tally.hints),
        unless_taught(Control::Light, tally.lights),
        unless_taught(Control::MinimalSet, tally.minimal_sets),
        unless_taught(
            Control::ForcedMoves,
            if is_all_forced { tally.forced } else { 0 },
        ),
    ];
    let cost = charges.into_iter().fold(0, u32::saturating_add);
    // Backtracking cannot be tried without a dead end.
    let least = u32::from(taught == Some(Control::Backtrack));
    let par = par.map(|par| par.dead_ends.max(least));
    let most_for_two_stars = par.map(|par| par.saturating_add((par / 2).max(2)));
    let stars = |(three, two)| 1 + u8::from(cost <= two) + u8::from(cost <= three);
    Score {
        charges,
        cost,
        par,
        most_for_two_stars,
        stars: par.zip(most_for_two_stars).map(stars),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sat::testing::{any_formula, brute_force, formula_of, pigeonhole, seeded};
    use crate::sat::{Budget, Formula};
    use crate::tokens::hint::{Advice, hint, par};
    use crate::tokens::{Board, Game, Rules, Status};

    fn par_of(formula: Formula) -> Option<Par> {
        par(&Board::new(formula).unwrap(), &Budget::unlimited()).ok()
    }

    /// The dead ends of a player who thinks as the hints do.
    fn reasoned(formula: &Formula, rules: Rules) -> Tally {
        let mut game = Game::new(Board::new(formula.clone()).unwrap(), rules);
        let mut tally = Tally::default();
        loop {
            tally.dead_ends += u32::from(matches!(game.status(), Status::Stuck | Status::Refuted));
            let Some(hint) = hint(&game, &Budget::unlimited()).unwrap() else {
                return tally;
            };
            let Advice::Play(play) = hint.advice else {
                panic!("{hint:?}");
            };
            game.play(play).unwrap();
        }
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn the_hints_reasoning_earns_three_stars(formula in any_formula(7, 30)) {
            let par = par_of(formula.clone());
            let classic = score(reasoned(&formula, Rules::Classic), par, None);
            prop_assert_eq!(classic.stars, Some(3));
            if brute_force(&formula).is_empty() {
                prop_assert_eq!(Some(classic.cost), classic.par);
            } else {
                prop_assert_eq!(score(reasoned(&formula, Rules::OneToken), par, None).stars, Some(3));
            }
        }
    }

    #[test]
    fn a_larger_refutation_earns_fewer_stars() {
        let par = par_of(pigeonhole(3));
        let stars = [6, 7, 8, 10, 11, u32::MAX].map(|dead_ends| {
            let tally = Tally {
                dead_ends,
                ..Tally::default()
            };
            score(tally, par, None).stars.unwrap()
        });
        assert_eq!(stars, [3, 3, 2, 2, 1, 1]);
    }

    #[test]
    fn forced_moves_cost_only_where_they_are_the_whole_board() {
        let tally = Tally {
            forced: 3,
            ..Tally::default()
        };
        let chain = par_of(formula_of(&[&[1], &[-1, 2], &[-2, 3]]));
        let choice = par_of(formula_of(&[&[1, 2], &[-1, -2]]));
        assert_eq!(score(tally, chain, None).stars, Some(1));
        assert_eq!(score(tally, choice, None).stars, Some(3));
    }

    #[test]
    fn what_a_level_teaches_is_free_there() {
        let par = par_of(formula_of(&[&[1, 2], &[-1, -2]]));
        let tally = Tally {
            dead_ends: 1,
            undos: 2,
            hints: 4,
            lights: 8,
            minimal_sets: 16,
            forced: 32,
        };
        let taught = [Control::Matrix, Control::Light, Control::Backtrack];
        let found = taught.map(|control| score(tally, par, Some(control)));
        let expected = [(31, Some(0)), (23, Some(0)), (31, Some(1))];
        assert_eq!(found.map(|it| (it.cost, it.par)), expected);
    }

    #[test]
    fn a_board_beyond_play_by_hand_has_no_par_and_no_stars() {
        let board = Board::new(pigeonhole(8)).unwrap();
        let par = par(&board, &Budget::unlimited().with_steps(300)).ok();
        assert_eq!(score(Tally::default(), par, None).stars, None);
    }
}
