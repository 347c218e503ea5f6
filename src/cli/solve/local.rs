//! `solve` with local search, and its statistics as `c` lines.
//!
//! Nothing on standard output depends on the clock or on `--jobs`.

pub(super) mod options;
mod race;
mod status;

use std::io::{self, Write};

use clap::ValueEnum;

use super::{Args, Method};
use crate::cli::exit::Failure;
use crate::cli::output;
use crate::sat::{Answer, Budget, Formula};
use crate::search::local::{Algorithm, LocalSearch, Outcome, TokenRule, Try};
use options::LocalOptions;

const ALGORITHMS: [(Method, Algorithm); 4] = [
    (Method::Tokens, Algorithm::Tokens),
    (Method::TokensPlain, Algorithm::TokensPlain),
    (Method::Probsat, Algorithm::ProbSat),
    (Method::Walksat, Algorithm::WalkSat),
];

fn refuse_idle_flags(options: &LocalOptions, algorithm: Algorithm) -> Result<(), Failure> {
    let mut flags = options.tuning_flags();
    let Some((flag, takers)) = flags.find(|(_, takers)| !takers.contains(&algorithm)) else {
        return Ok(());
    };
    let methods = ALGORITHMS.iter().filter(|(_, it)| takers.contains(it));
    let names: Vec<_> = methods.map(|&(method, _)| name(method)).collect();
    let message = format!("{flag} needs --solver {}", names.join(" or "));
    Err(Failure::input(message))
}

fn name(method: Method) -> String {
    let value = method.to_possible_value().expect("no solver is hidden");
    value.get_name().to_owned()
}

pub(super) fn solve(args: &Args, formula: &Formula, budget: &Budget) -> Result<Answer, Failure> {
    let local = ALGORITHMS.iter().find(|(method, _)| *method == args.solver);
    let &(_, algorithm) = local.expect("the solver is a local search");
    refuse_idle_flags(&args.local, algorithm)?;
    let rule = args.dpll.flags.rule();
    if let (Some(_), Some((flag, _))) = (rule, args.local.tuning_flags().next()) {
        let why = "the rule sets the odds, and its search has no forecast";
        return Err(Failure::input(format!(
            "{flag} does not go with --rule: {why}"
        )));
    }
    let rule = rule.map(TokenRule::from_argument).transpose()?;
    let overrides = args.local.overrides(rule.as_ref());
    let seed = args.seed.or_fresh();
    args.comment(|out| write!(out, "c solver: {}\nc seed: {seed}\n", name(args.solver)))?;
    let Ok(search) = LocalSearch::new(formula, algorithm, overrides, budget) else {
        return Ok(Answer::Unknown);
    };
    let mut tries = race::run(&search, seed, args.local.step_limit, args.jobs, budget);
    args.comment(|out| write_statistics(out, &search, &tries))?;
    if let Some(model) = tries.pop().and_then(|(_, outcome)| outcome.model) {
        if tries
            .iter()
            .any(|(tried, outcome)| outcome.was_cut_short(tried))
        {
            output::note(
                "an earlier try was cut short, so this seed may give another model next time",
            );
        }
        return Ok(Answer::Satisfiable(model));
    }
    if search.has_empty_clause() {
        output::note(
            "no search was made: a clause is empty, or unit clauses leave it empty. \
             Local search never answers UNSATISFIABLE; --solver embedded does",
        );
    } else if !budget.is_spent() {
        output::note("the step limit was reached");
    }
    Ok(Answer::Unknown)
}

fn write_statistics(
    out: &mut dyn Write,
    search: &LocalSearch,
    tries: &[(Try, Outcome)],
) -> io::Result<()> {
    if search.num_fixed() > 0 {
        writeln!(out, "c fixed by units: {}", search.num_fixed())?;
    }
    let (vars, clauses) = search.size();
    writeln!(out, "c variables: {vars}\nc clauses: {clauses}")?;
    let progress = || tries.iter().map(|(_, outcome)| outcome.progress);
    writeln!(out, "c tries: {}", tries.len())?;
    if let Some((last, _)) = tries.last() {
        writeln!(out, "c last try: {last}")?;
    }
    let steps: u64 = progress().map(|progress| progress.steps).sum();
    writeln!(out, "c steps: {steps}")?;
    match progress().filter_map(|progress| progress.lowest_cost).min() {
        Some(cost) => writeln!(out, "c lowest cost: {cost}"),
        None => Ok(()),
    }
}
