//! The parts of a comparison, which Python calls run by run, so that each has its own time limit.

use std::time::Instant;

use serde::Deserialize;
use serde_json::json;

use super::call::{Call, Reply, invalid, numbers};
use super::formulas::Source;
use super::host::read_contender;
use super::runs::{question, token_chooser};
use crate::lab::compare::{Comparison, Trial};
use crate::lab::trial::{Contender, Protocol, RandomFormulas, Run, Solver, rule_seed};
use crate::sat::Lit;
use crate::search::Search;
use crate::search::conventions::{Course, Pick};

#[derive(Deserialize)]
pub(super) struct Draw {
    seed: u64,
    index: u64,
    vars: usize,
    clauses: Option<usize>,
}

/// A random formula of `lab compare`, and the seed that rules get on it.
pub(super) fn random(draw: Draw, _: &mut Call) -> Reply {
    let size = RandomFormulas::new(draw.vars, draw.clauses).map_err(invalid)?;
    let formula = size.draw(draw.seed, draw.index);
    let lot = rule_seed(draw.seed, draw.index);
    Ok(json!({ "lot": lot, "clauses": Vec::from_iter(formula.clauses().map(numbers)) }))
}

#[derive(Deserialize)]
pub(super) struct Wishes {
    solver: Solver,
    course: Course,
    seeds: Option<usize>,
    step_limit: Option<u64>,
    has_time_limit: bool,
}

/// The protocol that the other parts take, and its usual rules.
pub(super) fn protocol(it: Wishes, _: &mut Call) -> Reply {
    let protocol = Protocol::new(
        it.solver,
        it.course,
        it.seeds,
        it.step_limit,
        it.has_time_limit,
    );
    Ok(json!([protocol.map_err(invalid)?, it.solver.usual_rules()]))
}

#[derive(Deserialize)]
pub(super) struct Setting {
    protocol: Protocol,
    formula: Source,
}

pub(super) fn passes_over(setting: Setting, call: &mut Call) -> Reply {
    let formula = setting.formula.formula(call)?;
    Ok(setting.protocol.passes_over(&formula, call.budget).into())
}

#[derive(Deserialize)]
pub(super) struct Order {
    setting: Setting,
    /// Passed over if the caller's function chooses.
    rule: String,
    lot: u64,
    repeat: usize,
}

/// One run. If it is stopped, it still tells how far it came.
pub(super) fn measure(order: Order, call: &mut Call) -> Reply {
    let Setting { protocol, formula } = &order.setting;
    let (formula, budget, solver) = (formula.formula(call)?, call.budget, protocol.solver);
    let contender = read_contender(&order.rule, solver)?;
    let start = Instant::now();
    let mut run = match (call.choose.take(), contender) {
        (None, contender) => {
            (protocol.run(&formula, &contender, (order.lot, order.repeat), budget))
                .map_err(invalid)?
        }
        (Some(choose), Contender::Branching(stand_in)) => {
            let conventions = protocol
                .conventions(&formula, stand_in, 0)
                .map_err(invalid)?;
            let mut decide = |search: &Search| Lit::from_dimacs(choose(question(search))?);
            Run::of_search(
                &formula,
                conventions,
                protocol.step_limit,
                budget,
                Some(&mut decide),
            )
        }
        (Some(choose), Contender::Local(algorithm, stand_in)) => {
            let (seed, limit) = (
                Protocol::seed_of(order.lot, order.repeat),
                protocol.step_limit,
            );
            let (mut ask, budget) = token_chooser(Some(choose), budget);
            Run::of_walk(
                &formula,
                (algorithm, stand_in),
                seed,
                limit,
                &budget,
                Some(&mut ask),
            )
        }
    };
    run.seconds = Some(start.elapsed().as_secs_f64());
    Ok(json!(run))
}

#[derive(Deserialize)]
pub(super) struct Ordered {
    formula: Source,
    course: Course,
}

/// Each variable's place among those that tie, under a course that gives an order.
pub(super) fn tie_order(given: Ordered, call: &mut Call) -> Reply {
    let formula = given.formula.formula(call)?;
    let conventions = given
        .course
        .conventions(&formula, false, Some(Pick::default()), 0);
    let search = Search::new(&formula, conventions.map_err(invalid)?);
    let rank = |var| match search.conventions.breaks_ties_by_order() {
        true => search.rank(var),
        false => var.index() as u32,
    };
    Ok(formula.vars().map(rank).collect())
}

#[derive(Deserialize)]
pub(super) struct Trials {
    protocol: Protocol,
    rules: Vec<String>,
    trials: Vec<Trial>,
}

pub(super) fn compare(given: Trials, call: &mut Call) -> Reply {
    let rules = Vec::from_iter(given.rules.iter().map(String::as_str));
    let comparison = Comparison::of(&given.protocol, &rules, given.trials).map_err(invalid)?;
    call.notes.extend(comparison.warning());
    let (summary, svg) = (comparison.summary(), comparison.to_svg());
    Ok(json!({ "rules": comparison.rules, "summary": summary, "svg": svg }))
}
