use super::simulate;
use crate::lab::NamedRule;
use crate::lab::fit::{Fit, FitError};
use crate::lab::observe::Observed;
use crate::sat::{Budget, OutOfBudget};
use crate::search::branching::{FittedRule, Rule};

fn fit(games: &[Observed], seed: u64) -> Result<Fit, FitError> {
    Fit::of(games, &NamedRule::usual(), seed, &Budget::unlimited())
}

#[test]
fn planted_weights_are_recovered() {
    let planted = [0.8, 0.5, -0.9, 0.3, 0.0, 1.2, -0.6, 0.3, -0.4];
    let games = simulate(Rule::Fitted(FittedRule::new(planted)), 0.0, 500, 1);
    let found = fit(&games, 0).unwrap();
    for (weight, truth) in found.weights.iter().zip(planted) {
        let (low, high) = weight.weight.interval().unwrap();
        assert!(
            low < truth && truth < high && high - low < 0.7,
            "{weight:?}"
        );
        assert_eq!(weight.clear, truth != 0.0);
    }
    assert_eq!(
        found.weights[2].words,
        "avoids moves that leave boxes with one token"
    );
}

#[test]
fn a_player_who_never_errs_gets_finite_weights_that_predict_new_games() {
    let found = fit(&simulate(Rule::Jw, 0.0, 30, 1), 0).unwrap();
    let weights = *FittedRule::parse(&found.file("")).unwrap().weights();
    assert!(
        weights[0] > 3.0 && (weights[1] / weights[0] - 1.0).abs() < 0.2,
        "{weights:?}"
    );
    assert!((found.held_out_accuracy.value - found.baselines[0].accuracy.value).abs() < 0.1);
}

#[test]
fn held_out_accuracy_gains_nothing_from_memory() {
    // Each game repeats one random choice ten times. Split by choice, a fit would learn them.
    let (mut held_out, mut chance) = (0.0, 0.0);
    for seed in 0..12 {
        let mut games = simulate(Rule::Random, 0.0, 5, seed);
        for game in &mut games {
            game.turns = vec![game.turns[0].clone(); 10];
        }
        let found = fit(&games, 0).unwrap();
        held_out += found.held_out_accuracy.value / 12.0;
        chance += found.baselines[3].accuracy.value / 12.0;
    }
    assert!(held_out < chance + 0.08, "{held_out} {chance}");
}

#[test]
fn the_weights_depend_on_neither_order_nor_seed() {
    let mut games = simulate(Rule::Moms, 0.3, 12, 1);
    let first = fit(&games, 0).unwrap().file("");
    games.reverse();
    assert_eq!(fit(&games, 9).unwrap().file(""), first);
    assert!(matches!(
        fit(&games[..4], 0),
        Err(FitError::TooLittleData { games: 4, .. })
    ));
    let stopped = Fit::of(&games, &[], 0, &Budget::until(|| true));
    assert_eq!(stopped.unwrap_err(), OutOfBudget.into());
}
