//! Results as pictures: the report on a study, and the plot of a comparison.

mod numbers;
mod page;
mod plot;

pub(crate) use numbers::{amount, figure, seconds};
pub(crate) use page::{page, styles};

use super::compare::{Comparison, Cost};
use super::estimate::Estimate;
use super::trial::Solver;
use crate::text::{counted, printable, shortened};
use plot::Row;

impl Cost {
    pub(crate) fn milliseconds(&self) -> Option<Estimate> {
        Some(self.geometric_seconds?.map(|seconds| 1000.0 * seconds))
    }
}

impl Comparison {
    /// What its costs count, as a heading.
    pub(crate) fn measure(&self) -> &'static str {
        match self.solver {
            Solver::Local => "Steps",
            _ => "Decisions",
        }
    }

    /// What was compared, in a sentence without its full stop.
    pub(crate) fn summary(&self) -> String {
        let formulas = counted(self.formulas, "formula", "formulas");
        let detail = match (self.solver, self.passed_over()) {
            (Solver::Local, 0) => counted(self.seeds, "seed", "seeds"),
            (Solver::Local, count) => format!(
                "{}; {count} more without a model",
                counted(self.seeds, "seed", "seeds")
            ),
            _ => format!("{} satisfiable", self.satisfiable),
        };
        format!("Geometric means over {formulas} ({detail}), with 95% intervals")
    }

    /// What became of the runs that were stopped, if any were, or why there were no runs.
    pub(crate) fn warning(&self) -> Option<String> {
        let stopped = self.rules.iter().filter(|cost| cost.unfinished > 0);
        let stopped = Vec::from_iter(
            stopped.map(|it| format!("{} in {}", printable(&it.rule), it.unfinished)),
        );
        if stopped.is_empty() {
            let is_empty = self.formulas == 0 && self.passed_over() > 0;
            return is_empty.then(|| "no formula has a model for a local search to find".into());
        }
        let mut text = format!(
            "runs that reach a limit count against their rule: {}",
            stopped.join(", ")
        );
        if let count @ 1.. = self.left_out - self.passed_over() {
            let formulas = counted(count, "formula is", "formulas are");
            text += &format!("; {formulas} left out, since no run finished");
        }
        Some(text)
    }

    pub(crate) fn to_svg(&self) -> String {
        let panel = |measure: &str, ratio: fn(&Cost) -> Option<Estimate>| {
            let row = |cost: &Cost| Row {
                label: cost.rule.clone(),
                estimate: ratio(cost),
                text: figure(ratio(cost), |ratio| ratio.written(2, "")),
                strong: true,
            };
            let first = shortened(&self.rules[0].rule, 40);
            let heading = format!("{measure}, as a ratio to {first}");
            (heading, Vec::from_iter(self.rules.iter().map(row)))
        };
        let (heading, rows) = panel(self.measure(), |cost| cost.geometric_ratio);
        let (time, times) = panel("Time", |cost| cost.geometric_seconds_ratio);
        let mut panels = vec![(heading.as_str(), rows)];
        if self.rules[0].geometric_seconds.is_some() {
            panels.push((&time, times));
        }
        let title = match self.solver {
            Solver::Dpll => "What each branching rule costs DPLL",
            Solver::Cdcl => "What each branching rule costs CDCL",
            Solver::Local => "What each local search costs",
        };
        plot::svg(
            title,
            &format!("{}. Less is better.", self.summary()),
            &panels,
        )
    }
}
