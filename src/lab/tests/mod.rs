mod comparing;
mod fitting;
mod naming;
mod observing;
mod one_token;
mod statistics;
mod studies;

use super::NamedRule;
use super::boards::Size;
use super::observe::{Observed, Observer};
use super::simulate::Player;
use crate::sat::Budget;
use crate::search::any_rule::AnyRule;
use crate::tokens::log::GameRecord;

fn observe(record: &GameRecord) -> Observed {
    let observer = Observer {
        rules: &NamedRule::usual(),
        keeps_options: true,
    };
    observer.observe(record, &Budget::unlimited()).unwrap()
}

/// Games on boards of the size that people play, which are the quickest and the least telling.
fn simulate(rule: impl Into<AnyRule>, noise: f64, games: u64, seed: u64) -> Vec<Observed> {
    let (player, budget) = (Player::new(rule, noise), Budget::unlimited());
    let size = Size::new(Size::FOR_PEOPLE, None).unwrap();
    let play = |index| {
        let board = size.draw(seed, index, &budget).unwrap();
        observe(&player.play(board, seed, index, &budget).unwrap())
    };
    (0..games).map(play).collect()
}
