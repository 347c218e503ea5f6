//! The lab: searching for weights directly.

use std::num::NonZeroU32;

use serde::Deserialize;

use super::call::{Call, Reply, invalid};
use super::host::read_rule;
use crate::lab::trial::RandomFormulas;
use crate::lab::tune::Tuning;
use crate::search::branching::{Feature, Features};
use crate::text::excerpt;

#[derive(Deserialize)]
pub(super) struct Plan {
    start: Option<String>,
    /// All if there are none.
    features: Vec<String>,
    rounds: NonZeroU32,
    count: NonZeroU32,
    variables: usize,
    clauses: Option<usize>,
    name: String,
    seed: u64,
}

/// The text of the rule's file.
pub(super) fn tune(plan: Plan, call: &mut Call) -> Reply {
    let size = RandomFormulas::new(plan.variables, plan.clauses).map_err(invalid)?;
    let start = match plan.start.as_deref().map(read_rule).transpose()? {
        Some(rule) => (rule.weights())
            .ok_or_else(|| invalid("start needs weights: a fitted rule, its file, or `tuned`"))?,
        None => Features::default(),
    };
    let feature = |name: &String| {
        let found = Feature::ALL.into_iter().find(|it| it.name() == name);
        found.ok_or_else(|| {
            let (name, known) = (excerpt(name), Feature::ALL.map(Feature::name).join(", "));
            invalid(format!(
                "there is no feature {name}: expected one of {known}"
            ))
        })
    };
    let features = match plan.features.is_empty() {
        true => Feature::ALL.into(),
        false => Result::<Vec<_>, _>::from_iter(plan.features.iter().map(feature))?,
    };
    let (rounds, count) = (plan.rounds.get() as usize, plan.count.get() as usize);
    let mut tuning = Tuning::new(&start, &features, rounds, plan.seed);
    for round in 0..rounds {
        let indices = (tuning.first_formula(count)..).take(count);
        let costs = indices.map(|index| tuning.costs(&size.draw(plan.seed, index), call.budget));
        match Result::<Vec<_>, _>::from_iter(costs) {
            Ok(costs) => tuning.learn(&costs),
            Err(spent) if round == 0 => return Err(spent.into()),
            Err(_) => {
                call.notes.push(format!(
                    "the time limit came after {round} of {rounds} rounds, so these are the \
                     weights so far"
                ));
                break;
            }
        }
    }
    Ok(tuning.rule().with_name(&plan.name).to_json().into())
}
