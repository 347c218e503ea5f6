//! A rule of either game fitted to free choices, and how well it predicts games that it has not seen.

mod logit;

use std::array::from_fn;

use serde::Serialize;

use super::estimate::{Estimate, Ratio};
use super::likeness::MIN_CHOICES;
use super::observe::{Choice, Observed};
use super::options::{features_of, highest};
use super::{NamedRule, games_in};
use crate::sat::{Budget, OutOfBudget, Random};
use crate::search::branching::{Features, FittedRule};
use crate::search::local::FittedTokenRule;
use crate::text::counted;
use crate::tokens::Rules;

/// The games are dealt into so many parts, and each is predicted from the others.
pub(crate) const FOLDS: usize = 5;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "RuleFit"))]
pub(crate) struct Fit {
    /// The game that the rule is for.
    pub(crate) rules: Rules,
    /// Those with a free choice.
    pub(crate) games: usize,
    pub(crate) free_choices: usize,
    pub(crate) weights: Vec<Weight>,
    /// How often the best move of a rule fitted without a game is the one played in it.
    pub(crate) held_out_accuracy: Estimate,
    /// The same for rules that need no fit.
    pub(crate) baselines: Vec<Baseline>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FeatureWeight"))]
pub(crate) struct Weight {
    pub(crate) feature: &'static str,
    /// The words after "moves that".
    pub(crate) phrase: &'static str,
    pub(crate) weight: Estimate,
    /// Whether the interval leaves out 0.
    pub(crate) clear: bool,
    /// Such as "prefers moves that make many boxes safe".
    pub(crate) words: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FitBaseline"))]
pub(crate) struct Baseline {
    pub(crate) rule: String,
    pub(crate) accuracy: Estimate,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum FitError {
    #[error(
        "too little data: a fit takes at least {MIN_CHOICES} free choices from {FOLDS} games, \
         and these logs have {choices} from {}",
        counted(*games, "game", "games")
    )]
    TooLittleData { games: usize, choices: usize },
    #[error(
        "these logs hold {} and {}, and each game has its own features",
        counted(*classic, "classic game", "classic games"),
        counted(*one_token, "one-token game", "one-token games")
    )]
    BothGames { classic: usize, one_token: usize },
    #[error(transparent)]
    OutOfBudget(#[from] OutOfBudget),
}

/// The one game that the free choices are from.
pub(crate) fn sole_game(games: &[&Observed]) -> Result<Rules, FitError> {
    let count = |kind: Rules| games.iter().filter(|game| game.rules == kind).count();
    match games_in(
        games
            .iter()
            .copied()
            .filter(|game| game.choices().next().is_some()),
    )[..]
    {
        [] => Ok(games.first().map_or(Rules::Classic, |game| game.rules)),
        [kind] => Ok(kind),
        _ => Err(FitError::BothGames {
            classic: count(Rules::Classic),
            one_token: count(Rules::OneToken),
        }),
    }
}

impl Fit {
    /// The games must have been observed with these rules, and with their options kept. The seed
    /// deals them into folds, and has no effect on the weights.
    pub(crate) fn of<'a>(
        games: impl IntoIterator<Item = &'a Observed>,
        rules: &[NamedRule],
        seed: u64,
        budget: &Budget,
    ) -> Result<Self, FitError> {
        let mut games = Vec::from_iter(games);
        let kind = sole_game(&games)?;
        games.retain(|game| game.choices().next().is_some());
        let choices = games.iter().map(|game| game.choices().count()).sum();
        if choices < MIN_CHOICES || games.len() < FOLDS {
            let games = games.len();
            return Err(FitError::TooLittleData { games, choices });
        }
        // So that the order of the logs does not matter.
        games.sort_by_key(|game| (&game.player, &game.id, game.board));
        let weights = logit::maximize(&games, Features::default(), budget)?;
        let margins = logit::margins(&games, &weights, budget)?;

        let baseline = |rule: &str, credit: &dyn Fn(&Choice) -> f64| Baseline {
            rule: rule.into(),
            accuracy: accuracy(games.iter().map(|game| tally(game, credit))),
        };
        let by_rule = NamedRule::of_game(rules, kind)
            .enumerate()
            .map(|(index, named)| {
                baseline(&named.name, &|choice| {
                    f64::from(choice.matches[index].agreed) / choice.matches[index].best as f64
                })
            });
        let by_lot = baseline("random", &|choice| 1.0 / choice.options as f64);
        Ok(Self {
            rules: kind,
            games: games.len(),
            free_choices: choices,
            weights: (features_of(kind).into_iter().enumerate())
                .map(|(i, feature)| Weight::new(feature, weights[i], margins[i]))
                .collect(),
            baselines: by_rule.chain([by_lot]).collect(),
            held_out_accuracy: cross_validate(games, weights, seed, budget)?,
        })
    }

    /// The text of the rule's file. An empty name is none.
    pub(crate) fn file(&self, name: &str) -> String {
        let weight = |i: usize| self.weights[i].weight.value;
        match self.rules {
            Rules::Classic => FittedRule::new(from_fn(weight)).with_name(name).to_json(),
            Rules::OneToken => FittedTokenRule::new(from_fn(weight))
                .with_name(name)
                .to_json(),
        }
    }
}

impl Weight {
    fn new((feature, phrase): (&'static str, &'static str), weight: f64, margin: f64) -> Self {
        let clear = weight.abs() > margin;
        let verb = match (clear, weight > 0.0) {
            (false, _) => "unclear about",
            (true, true) => "prefers",
            (true, false) => "avoids",
        };
        // Further digits would be noise, and a rule file is for people to read too.
        let short = |number: f64| libm::round(number * 1e4) / 1e4 + 0.0;
        Self {
            feature,
            phrase,
            weight: Estimate::new(weight, Some((weight - margin, weight + margin))).map(short),
            clear,
            words: format!("{verb} moves that {phrase}"),
        }
    }
}

fn cross_validate(
    mut games: Vec<&Observed>,
    start: Features,
    seed: u64,
    budget: &Budget,
) -> Result<Estimate, OutOfBudget> {
    Random::new(seed).shuffle(&mut games);
    let mut tallies = Vec::with_capacity(games.len());
    for fold in 0..FOLDS {
        let [from, to] = [fold, fold + 1].map(|edge| edge * games.len() / FOLDS);
        let weights = logit::maximize(&[&games[..from], &games[to..]].concat(), start, budget)?;
        let credit = |choice: &Choice| {
            let scores = choice.all.iter().map(|it| logit::score(&weights, it));
            let top = highest(scores.clone());
            let tied = scores.filter(|&score| score == top).count();
            f64::from(logit::score(&weights, &choice.chosen) == top) / tied as f64
        };
        tallies.extend(games[from..to].iter().map(|game| tally(game, &credit)));
    }
    Ok(accuracy(tallies))
}

/// A game's credit and its choices. A prediction that ties `n` ways earns `1/n` if it is right.
fn tally(game: &Observed, credit: &dyn Fn(&Choice) -> f64) -> (f64, f64) {
    let credit = game.choices().map(credit).sum();
    (credit, game.choices().count() as f64)
}

fn accuracy(tallies: impl IntoIterator<Item = (f64, f64)>) -> Estimate {
    let share = Ratio::from_iter(tallies).share();
    share.expect("a fit has free choices")
}
