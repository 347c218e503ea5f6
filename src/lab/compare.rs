//! What rules cost a solver on the same formulas.
//!
//! Costs spread over orders of magnitude, so an arithmetic mean speaks of the hardest formula alone.
//! The geometric mean, and the count of wins and losses, give each formula the same say.

use serde::{Deserialize, Serialize};

use super::estimate::{Estimate, Ratio, geometric_mean, median, sign_test};
use super::trial::{Protocol, Run, Solver};
use crate::text::excerpt;

/// An unfinished run is charged this many times the most that any run spent on its formula. Under
/// a common limit, that is the PAR-2 of the SAT competitions.
const PENALTY: f64 = 2.0;

/// Every rule on one formula.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(crate) source: String,
    /// By rule, and then by seed. There are none if the formula was passed over.
    pub(crate) runs: Vec<Run>,
}

/// What one rule is charged for some runs on one formula.
#[derive(Clone, Copy)]
pub(crate) struct Charge {
    pub(crate) unfinished: usize,
    pub(crate) work: Amount,
    seconds: Option<Amount>,
}

/// Both means of some costs.
#[derive(Clone, Copy)]
pub(crate) struct Amount {
    mean: f64,
    /// The logarithm of the geometric mean.
    pub(crate) log: f64,
}

impl Trial {
    /// Fails if one rule refuted the formula while another found a model.
    fn check(&self, rules: &[&str], seeds: usize) -> Result<(), String> {
        let first_with = |verdict| {
            let at = (self.runs.iter()).position(|run| run.satisfiable == Some(verdict));
            at.map(|at| excerpt(rules[at / seeds]))
        };
        match first_with(true).zip(first_with(false)) {
            None => Ok(()),
            Some((right, wrong)) => Err(format!(
                "{}: the search found a model with {right} and none with {wrong}, which is a bug in tokensat",
                self.source
            )),
        }
    }

    fn verdict(&self) -> Option<bool> {
        self.runs.iter().find_map(|run| run.satisfiable)
    }

    /// The charge for some of its runs.
    pub(crate) fn charge(&self, runs: &[Run]) -> Charge {
        // `least` stands for 0, which has no logarithm.
        let amount = |cost: fn(&Run) -> Option<f64>, least: f64| {
            let most = self.runs.iter().filter_map(cost).fold(least, f64::max);
            let (mut sum, mut logs) = (0.0, 0.0);
            for run in runs {
                let spent = cost(run)?;
                let charged = run.satisfiable.map_or(PENALTY * most, |_| spent);
                sum += charged;
                logs += libm::log(charged.max(least));
            }
            Some(Amount {
                mean: sum / runs.len() as f64,
                log: logs / runs.len() as f64,
            })
        };
        Charge {
            unfinished: runs.iter().filter(|run| run.satisfiable.is_none()).count(),
            work: amount(|run| Some(run.work() as f64), 1.0).expect("every run has its work"),
            seconds: amount(|run| run.seconds, 1e-9),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Comparison {
    pub(crate) solver: Solver,
    pub(crate) seeds: usize,
    /// The formulas that some run finished. The others tell no rule from another.
    pub(crate) formulas: usize,
    pub(crate) satisfiable: usize,
    pub(crate) left_out: usize,
    pub(crate) rules: Vec<Cost>,
    pub(crate) trials: Vec<Trial>,
}

/// One rule over all formulas. Ratios, wins and losses are against the first rule.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Cost {
    pub(crate) rule: String,
    /// Of decisions or steps.
    pub(crate) geometric_mean: Option<Estimate>,
    pub(crate) geometric_ratio: Option<Estimate>,
    pub(crate) wins: usize,
    pub(crate) losses: usize,
    /// Of the two-sided sign test.
    pub(crate) p_value: f64,
    /// Runs, those on formulas that are left out too.
    pub(crate) unfinished: usize,
    #[serde(flatten)]
    means: Means,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) geometric_seconds: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) geometric_seconds_ratio: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds_ratio: Option<Estimate>,
}

/// The arithmetic mean, the median and the ratio of the means, named after what they count.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
enum Means {
    Decisions {
        decisions: Option<Estimate>,
        median_decisions: Option<f64>,
        decisions_ratio: Option<Estimate>,
    },
    Steps {
        steps: Option<Estimate>,
        median_steps: Option<f64>,
        steps_ratio: Option<Estimate>,
    },
}

impl Comparison {
    /// Fails if two verdicts differ.
    pub(crate) fn of(
        protocol: &Protocol,
        rules: &[&str],
        trials: Vec<Trial>,
    ) -> Result<Self, String> {
        let (solver, seeds) = (protocol.solver, protocol.seeds);
        trials
            .iter()
            .try_for_each(|trial| trial.check(rules, seeds))?;
        let counted = Vec::from_iter(trials.iter().filter(|trial| trial.verdict().is_some()));
        // Runs on one formula are not independent of it, so the unit of sampling is the formula.
        // Where there is only one, the question is about that formula, and the unit is the seed.
        let runs_in_unit = if counted.len() == 1 { 1 } else { seeds };
        let charges = |rule: usize| -> Vec<Charge> {
            let units = counted.iter().flat_map(|trial| {
                let runs = trial.runs[rule * seeds..][..seeds].chunks(runs_in_unit);
                runs.map(|runs| trial.charge(runs))
            });
            units.collect()
        };
        let first = charges(0);
        let cost = |(rule, &name): (usize, &&str)| {
            let runs = (trials.iter()).flat_map(|it| it.runs.iter().skip(rule * seeds).take(seeds));
            let unfinished = runs.filter(|run| run.satisfiable.is_none()).count();
            Cost::of(name, solver, unfinished, &charges(rule), &first)
        };
        Ok(Self {
            solver,
            seeds,
            formulas: counted.len(),
            satisfiable: counted
                .iter()
                .filter(|it| it.verdict() == Some(true))
                .count(),
            left_out: trials.len() - counted.len(),
            rules: rules.iter().enumerate().map(cost).collect(),
            trials,
        })
    }

    /// How many formulas were not run, since local searches cannot finish them.
    pub(crate) fn passed_over(&self) -> usize {
        self.trials.iter().filter(|it| it.runs.is_empty()).count()
    }
}

impl Cost {
    fn of(rule: &str, solver: Solver, unfinished: usize, own: &[Charge], first: &[Charge]) -> Self {
        let pairs = || own.iter().zip(first);
        let beats = |one: &Charge, other: &Charge| {
            (one.unfinished, one.work.log) < (other.unfinished, other.work.log)
        };
        let wins = pairs().filter(|(own, first)| beats(own, first)).count();
        let losses = pairs().filter(|(own, first)| beats(first, own)).count();
        // Geometric and then arithmetic: the mean, and its ratio to the first rule's.
        let estimates = |amount: fn(&Charge) -> Option<Amount>| {
            let both =
                Vec::from_iter(pairs().filter_map(|(own, first)| amount(own).zip(amount(first))));
            let units = || both.iter();
            [
                geometric_mean(units().map(|(own, _)| own.log).collect()),
                geometric_mean(units().map(|(own, first)| own.log - first.log).collect()),
                Ratio::from_iter(units().map(|(own, _)| (own.mean, 1.0))).amount(),
                Ratio::from_iter(units().map(|(own, first)| (own.mean, first.mean))).amount(),
            ]
        };
        let [geometric_mean, geometric_ratio, mean, ratio] = estimates(|it| Some(it.work));
        let [
            geometric_seconds,
            geometric_seconds_ratio,
            seconds,
            seconds_ratio,
        ] = estimates(|it| it.seconds);
        let median = median(own.iter().map(|it| it.work.mean).collect());
        Self {
            rule: rule.into(),
            geometric_mean,
            geometric_ratio,
            wins,
            losses,
            p_value: sign_test(wins, losses),
            unfinished,
            means: match solver {
                Solver::Local => Means::Steps {
                    steps: mean,
                    median_steps: median,
                    steps_ratio: ratio,
                },
                _ => Means::Decisions {
                    decisions: mean,
                    median_decisions: median,
                    decisions_ratio: ratio,
                },
            },
            geometric_seconds,
            geometric_seconds_ratio,
            seconds,
            seconds_ratio,
        }
    }
}
