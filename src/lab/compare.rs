//! What rules cost DPLL on the same formulas.

use serde::{Deserialize, Serialize};

use super::NamedRule;
use super::estimate::{Estimate, Ratio, median};

/// One rule on one formula.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    /// `None` if it was stopped before it knew.
    pub(crate) satisfiable: Option<bool>,
    pub(crate) decisions: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seconds: Option<f64>,
}

/// Every rule on one formula.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(crate) source: String,
    pub(crate) runs: Vec<Run>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Comparison {
    /// The formulas that every rule finished. Only these count, so that all rules face the same.
    pub(crate) formulas: usize,
    pub(crate) satisfiable: usize,
    pub(crate) left_out: usize,
    pub(crate) rules: Vec<Cost>,
    pub(crate) trials: Vec<Trial>,
}

/// Means over the formulas, and their ratios to those of the first rule.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Cost {
    pub(crate) rule: String,
    pub(crate) unfinished: usize,
    pub(crate) decisions: Option<Estimate>,
    pub(crate) median_decisions: Option<f64>,
    pub(crate) decisions_ratio: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seconds: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seconds_ratio: Option<Estimate>,
}

impl Comparison {
    /// Each trial has a run for each rule, in their order.
    pub(crate) fn of(rules: &[NamedRule], trials: Vec<Trial>) -> Self {
        let all = || trials.iter().map(|trial| trial.runs.as_slice());
        let finished: Vec<_> = all()
            .filter(|runs| runs.iter().all(|run| run.satisfiable.is_some()))
            .collect();
        let cost = |(index, named): (usize, &NamedRule)| {
            let amount = |unit: &dyn Fn(Run, Run) -> Option<(f64, f64)>| {
                let units = finished.iter().map(|runs| unit(runs[index], runs[0]));
                units.collect::<Option<Ratio>>()?.amount()
            };
            let decisions = finished.iter().map(|runs| runs[index].decisions as f64);
            Cost {
                rule: named.name.clone(),
                unfinished: all().filter(|it| it[index].satisfiable.is_none()).count(),
                decisions: amount(&|own, _| Some((own.decisions as f64, 1.0))),
                median_decisions: median(decisions.collect()),
                decisions_ratio: amount(&|own, first| {
                    Some((own.decisions as f64, first.decisions as f64))
                }),
                seconds: amount(&|own, _| Some((own.seconds?, 1.0))),
                seconds_ratio: amount(&|own, first| own.seconds.zip(first.seconds)),
            }
        };
        let satisfiable = finished.iter().filter(|it| it[0].satisfiable == Some(true));
        Self {
            formulas: finished.len(),
            satisfiable: satisfiable.count(),
            left_out: trials.len() - finished.len(),
            rules: rules.iter().enumerate().map(cost).collect(),
            trials,
        }
    }
}
