use serde_json::{Value, json};

use super::observing::{game, kinds};
use super::{observe, simulate};
use crate::lab::NamedRule;
use crate::lab::analysis::analyze;
use crate::lab::boards::Size;
use crate::lab::fit::{Fit, FitError};
use crate::lab::observe::{Observed, TurnKind};
use crate::lab::simulate::Player;
use crate::sat::Budget;
use crate::sat::testing::{any_formula, brute_force, seeded};
use crate::search::branching::Rule;
use crate::search::local::{FittedTokenRule, TokenRule};
use crate::tokens::Board;
use crate::tokens::log::{Action, Event, Outcome};
use crate::tokens::{Move, Place};

/// Box 4 is safe by its 4, and no other is.
fn boxes() -> Value {
    json!([[1, 2, 3], [-1, -2], [-1, 2, -3], [-1, 3, 4], [1, -3]])
}

fn played(events: &str) -> Observed {
    game(&boxes(), "one-token", events, "unfinished")
}

#[test]
fn a_choice_is_among_the_tokens_of_an_unsafe_box() {
    for (events, expected) in [
        ("k1.1 t2.1", "free forced"),
        ("t1.2 t1.3 t2.1", "free routine forced"),
        ("t1.2 k1.1", "free routine"),
        ("t1.2 t3.1", "free free"),
        ("t1.2 t1.3!", "free aided"),
        ("t1.2 undo t1.3", "free repeated"),
        (
            "t1.2 t1.3 restart t1.1 t1.3",
            "free routine repeated routine",
        ),
        ("hint t1.2 t1.3", "hinted routine"),
        ("k4.3", "idle"),
        ("hint k1.1", "hinted"),
    ] {
        assert_eq!(kinds(&played(events)), expected, "{events}");
    }
    let twice = json!([[1, 1, 2], [-1, -2], [1, 2], [-2, -1]]);
    let of = |events| kinds(&game(&twice, "one-token", events, "unfinished"));
    assert_eq!([of("t1.1"), of("t1.3")], ["idle", "free"]);
}

#[test]
fn doomed_tokens_that_are_left_for_later_change_no_choice() {
    let boxes = json!([
        [1, 2],
        [-1, 3, 4],
        [-1, -3, -4],
        [-2, 3, -4],
        [-2, -3, 4],
        [2, 3, 4]
    ]);
    let played = |events| game(&boxes, "one-token", events, "unfinished");
    for (events, expected) in [
        ("k1.1 k2.2 k3.3", "free free forced"),
        ("k1.1 t2.3 t2.1", "free free forced"),
        ("k1.1 k2.1", "free overlooked"),
        ("k1.1 t2.3 t2.2", "free free overlooked"),
        // Box 3 has one token that does not clash.
        ("k1.1 k2.2 k4.1", "free free overlooked"),
    ] {
        assert_eq!(kinds(&played(events)), expected, "{events}");
    }
    let last_choice = |events| played(events).choices().last().map(|it| it.all.clone());
    assert_eq!(last_choice("k1.1 k2.2"), last_choice("k1.1 t2.1 t3.1 k2.2"));
}

#[test]
fn a_choice_is_scored_as_by_hand() {
    let choice = |events| {
        let game = played(events);
        let choice = game.choices().next().unwrap();
        let matches = choice.matches.iter().map(|it| (it.best, it.agreed));
        (choice.chosen[..6].to_vec(), Vec::from_iter(matches))
    };
    // Token 1 makes the pair 5, breaks the pair 2 and box 3, and clashes with the safe box 4.
    // Token 2 makes one box and breaks one; token 3 makes none and breaks two.
    let kept = (
        vec![1, 1, 2, 1, 1, 1],
        vec![(1, false), (2, true), (1, false)],
    );
    assert_eq!([choice("k1.1"), choice("t1.3 t1.2")], [kept.clone(), kept]);
    let removed = (
        vec![0, 0, -2, -1, 0, -1],
        vec![(2, true), (1, true), (1, true)],
    );
    assert_eq!(choice("t1.3"), removed);
}

#[test]
fn planted_weights_are_recovered_whether_tokens_are_kept_or_removed_one_by_one() {
    let planted = [0.4, 0.7, -0.6, -0.8, 0.0, 0.5];
    let player = Player::new(TokenRule::Fitted(FittedTokenRule::new(planted)), 0.0);
    let (size, budget) = (
        Size::new(Size::FOR_PEOPLE, None).unwrap(),
        Budget::unlimited(),
    );
    let (mut keeping, mut removing) = (Vec::new(), Vec::new());
    for index in 0..400 {
        let board = size.draw(1, index, &budget).unwrap();
        let mut record = player.play(board, 1, index, &budget).unwrap();
        keeping.push(observe(&record));
        // The first choice, in a box of three, as two removals.
        if let Action::Move {
            play: Move::KeepOnly(kept),
        } = record.events[0].action
            && record.events.iter().all(|it| it.action != Action::Undo)
        {
            let take = |by: usize| {
                let play = Move::Take(Place::from_indices(
                    kept.box_index(),
                    (kept.slot() + by) % 3,
                ));
                Event {
                    ms: 0,
                    action: Action::Move { play },
                    aid: false,
                }
            };
            record.events.splice(..1, [take(1), take(2)]);
        }
        removing.push(observe(&record));
    }
    let fit = |games: &[Observed]| Fit::of(games, &NamedRule::usual(), 0, &budget).unwrap();
    let found = fit(&keeping);
    assert_eq!(found.weights.len(), planted.len());
    for (weight, truth) in found.weights.iter().zip(planted) {
        let (low, high) = weight.weight.interval().unwrap();
        // Three standard errors, since one of six 95% intervals often misses.
        let error = (weight.weight.value - truth).abs();
        assert!(
            error < 0.75 * (high - low) && high - low < 0.5,
            "{weight:?}"
        );
        assert_eq!(weight.clear, truth != 0.0);
    }
    assert!(
        keeping
            .iter()
            .zip(&removing)
            .any(|(a, b)| a.events < b.events)
    );
    assert_eq!(fit(&removing).file(""), found.file(""));
}

#[test]
fn each_rule_is_named_and_a_random_player_is_not() {
    for rule in TokenRule::BUILT_IN {
        let players = analyze(&simulate(rule.clone(), 0.2, 60, 1), &NamedRule::usual());
        assert_eq!(players[0].likeness.closest, rule.name());
    }
}

#[test]
fn both_games_are_analysed_and_a_fit_takes_one() {
    let mut games = [
        simulate(Rule::Moms, 0.0, 15, 1),
        simulate(TokenRule::Gsat, 0.0, 20, 1),
    ]
    .concat();
    games.iter_mut().for_each(|game| game.player = "p".into());
    let players = analyze(&games, &NamedRule::usual());
    let closest = players[0].likenesses().map(|it| it.closest.as_str());
    assert_eq!(Vec::from_iter(closest), ["moms", "gsat"]);
    let refusal = Fit::of(&games, &[], 0, &Budget::unlimited()).unwrap_err();
    assert_eq!(
        refusal,
        FitError::BothGames {
            classic: 15,
            one_token: 20
        }
    );
}

#[test]
fn a_player_who_overlooks_still_wins_and_still_has_free_choices() {
    let (size, budget) = (Size::new(16, None).unwrap(), Budget::unlimited());
    let player = Player {
        overlook: 0.3,
        ..Player::new(TokenRule::Gsat, 0.0)
    };
    let play = |index| player.play(size.draw(1, index, &budget).unwrap(), 1, index, &budget);
    let games = Vec::from_iter((0..10).map(|index| observe(&play(index).unwrap())));
    assert!(games.iter().all(|game| game.outcome == Outcome::Won));
    let total = |kind| games.iter().map(|game| game.count(kind)).sum::<usize>();
    assert!(total(TurnKind::Free) >= 30 && total(TurnKind::Overlooked) >= 10);
}

proptest::proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_simulated_player_wins_what_can_be_won(formula in any_formula(4, 8), overlook in 0.0..1.0) {
        let has_model = !brute_force(&formula).is_empty();
        let player = Player { overlook, ..Player::new(TokenRule::Random, 0.0) };
        let record = player.play(Board::new(formula).unwrap(), 1, 0, &Budget::unlimited()).unwrap();
        proptest::prop_assert_eq!(observe(&record).outcome == Outcome::Won, has_model);
    }
}
