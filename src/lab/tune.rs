//! Searches for the weights with which DPLL takes the fewest decisions.
//!
//! The cost is a step function of the weights, so there is no gradient to follow. This is an
//! evolution strategy: each round tries variations of the weights on the same fresh formulas, and
//! moves to the mean of the best. Only the direction of the weights matters, so their length is 1.

use super::trial::Run;
use crate::sat::{Budget, Formula, OutOfBudget, Random};
use crate::search::branching::{Feature, Features, FittedRule, Rule};
use crate::search::conventions::Conventions;

/// No round sees a seed's first formulas, so that the result can be measured on them.
pub(crate) const HELD_OUT: usize = 100;

/// The variations of a round, in pairs that point opposite ways.
const VARIATIONS: usize = 24;
const SURVIVORS: usize = 6;

/// The standard deviation of a weight's variation, in the first round and in the last.
const SPREAD: (f64, f64) = (0.3, 0.075);

/// A run is stopped at this many times MOMS's decisions, so that bad weights cost little time.
const PATIENCE: u64 = 8;

pub(crate) struct Tuning {
    weights: Features,
    /// The weights of the other features are 0.
    features: Vec<Feature>,
    /// Those of the round that is under way.
    variations: Vec<Features>,
    round: usize,
    rounds: usize,
    random: Random,
}

impl Tuning {
    pub(crate) fn new(start: &Features, features: &[Feature], rounds: usize, seed: u64) -> Self {
        let features = Vec::from_iter(Feature::ALL.into_iter().filter(|it| features.contains(it)));
        let kept = |feature| {
            if features.contains(&feature) {
                start[feature as usize]
            } else {
                0.0
            }
        };
        let mut tuning = Self {
            weights: of_length_one(Feature::ALL.map(kept)),
            features,
            variations: Vec::new(),
            round: 0,
            rounds,
            // The streams from 0 draw the formulas.
            random: Random::stream(seed, u64::MAX),
        };
        tuning.vary();
        tuning
    }

    fn vary(&mut self) {
        let done = self.round as f64 / (self.rounds.max(2) - 1) as f64;
        let spread = SPREAD.0 * libm::pow(SPREAD.1 / SPREAD.0, done);
        self.variations = vec![self.weights; VARIATIONS];
        for pair in self.variations.chunks_mut(2) {
            for &feature in &self.features {
                let change = spread * normal(&mut self.random);
                pair[0][feature as usize] += change;
                pair[1][feature as usize] -= change;
            }
        }
    }

    /// The number, among the seed's formulas, of the first of this round's `count`.
    pub(crate) fn first_formula(&self, count: usize) -> u64 {
        HELD_OUT as u64 + self.round as u64 * count as u64
    }

    /// For each variation, the logarithm of its decisions on a formula.
    pub(crate) fn costs(
        &self,
        formula: &Formula,
        budget: &Budget,
    ) -> Result<Vec<f64>, OutOfBudget> {
        let decisions = |rule, limit| {
            let run = Run::of_search(formula, Conventions::dpll(rule, 0), limit, budget, None);
            budget.check().map(|()| run.work().max(1))
        };
        let limit = Some(PATIENCE * decisions(Rule::Moms, None)?);
        let cost = |&weights| {
            Ok(libm::log(
                decisions(Rule::Fitted(FittedRule::new(weights)), limit)? as f64,
            ))
        };
        self.variations.iter().map(cost).collect()
    }

    /// Ends a round, given the [`Self::costs`] on each of its formulas.
    pub(crate) fn learn(&mut self, costs: &[Vec<f64>]) {
        let total = |at| (costs.iter().map(|costs| costs[at]).sum::<f64>(), at);
        let mut ranked = Vec::from_iter((0..VARIATIONS).map(total));
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
        let best = || {
            ranked[..SURVIVORS]
                .iter()
                .map(|&(_, at)| self.variations[at])
        };
        self.weights = of_length_one(std::array::from_fn(|at| best().map(|it| it[at]).sum()));
        self.round += 1;
        self.vary();
    }

    /// The weights so far, to three decimals.
    pub(crate) fn rule(&self) -> FittedRule {
        FittedRule::new(
            self.weights
                .map(|it| libm::round(it * 1000.0) / 1000.0 + 0.0),
        )
    }
}

fn of_length_one(weights: Features) -> Features {
    let length = libm::sqrt(weights.iter().map(|it| it * it).sum());
    weights.map(|it| if length > 0.0 { it / length } else { 0.0 })
}

/// From the standard normal distribution, after Box and Muller.
fn normal(random: &mut Random) -> f64 {
    let radius = libm::sqrt(-2.0 * libm::log(1.0 - random.unit()));
    radius * libm::cos(std::f64::consts::TAU * random.unit())
}
