//! What the Python package asks of the engine, as one function from JSON to JSON. It changes with
//! `python/`, and is no part of the library's promises.
//!
//! These operations are free of the page's limits on size. Any other goes on to [`crate::api`].

mod audit;
mod audit_solver;
mod call;
mod circuits;
mod compare;
mod exercises;
mod formulas;
mod host;
mod lab;
mod players;
mod puzzles;
mod runs;
mod tune;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use serde_json::value::RawValue;

use crate::ParseError;
use crate::api::ApiError;
use crate::sat::Budget;
pub use audit_solver::{SolverFunction, audit_solver};
use call::{Call, Reply, invalid};
pub use call::{Chooser, Question};
pub use formulas::solve_clauses;
pub use host::{run_command, set_launcher};

/// As [`crate::api::handle`], with `notes` beside `ok`.
pub fn handle(request: &str, budget: &Budget, choose: Option<Chooser>) -> String {
    #[derive(Deserialize)]
    struct Envelope<'a> {
        op: &'a str,
        args: &'a RawValue,
    }

    let Ok(Envelope { op, args }) = serde_json::from_str(request) else {
        return crate::api::handle(request, budget);
    };
    let guarded = &host::or_until_short(budget);
    let mut call = Call {
        budget: guarded,
        choose,
        notes: Vec::new(),
    };
    let reply = match op {
        "file" => call.run(args, host::file),
        "clauses" => call.run(args, formulas::clauses),
        "write" => call.run(args, formulas::write),
        "solve" => call.run(args, formulas::solve),
        "count" => call.run(args, formulas::count),
        "models" => call.run(args, formulas::models),
        "run" => call.run(args, runs::run),
        "steps" => call.run(args, runs::steps),
        "figure" => call.run(args, runs::figure),
        "scores" => call.run(args, runs::scores),
        "features" => call.run(args, runs::features),
        "token-search" => call.run(args, runs::token_search),
        "kind" => call.run(args, puzzles::kind),
        "puzzles" => call.run(args, puzzles::read),
        "generate" => call.run(args, puzzles::generate),
        "puzzle" => call.run(args, puzzles::work),
        "audit" => call.run(args, audit::audit),
        "sheet" => call.run(args, exercises::new),
        "load-sheet" => call.run(args, exercises::load),
        "sheet-file" => call.run(args, exercises::file),
        "mark" => call.run(args, exercises::mark),
        "random" => call.run(args, compare::random),
        "protocol" => call.run(args, compare::protocol),
        "passes-over" => call.run(args, compare::passes_over),
        "measure" => call.run(args, compare::measure),
        "tie-order" => call.run(args, compare::tie_order),
        "compare" => call.run(args, compare::compare),
        "rule-file" => call.run(args, host::rule_file),
        "tune" => call.run(args, tune::tune),
        "colors" => call.run(args, players::colors),
        "simulate" => call.run(args, players::simulate),
        "replay" => call.run(args, lab::replay),
        "fit" => call.run(args, lab::fit),
        "analyze" => call.run(args, lab::analyze),
        _ => return crate::api::handle(request, budget),
    };
    match reply {
        // An operation that tells how far it came must not pass a shortage off as a time limit.
        Ok(_) if guarded.is_spent() && !budget.is_spent() => OUT_OF_MEMORY.into(),
        Ok(ok) => format!(r#"{{"ok":{ok},"notes":{}}}"#, json!(call.notes)),
        Err(error) => failure(&error, budget, guarded),
    }
}

const OUT_OF_MEMORY: &str = r#"{"error":{"kind":"out-of-memory"}}"#;

/// The response to a failed operation, whose budget was `guarded`: the caller's, and the memory's.
fn failure(error: &ApiError, budget: &Budget, guarded: &Budget) -> String {
    match guarded.is_spent() && !budget.is_spent() {
        true => OUT_OF_MEMORY.into(),
        false => error.to_response(),
    }
}

impl Call<'_, '_> {
    fn run<A: DeserializeOwned>(
        &mut self,
        args: &RawValue,
        op: fn(A, &mut Call) -> Reply,
    ) -> Reply {
        let read = serde_path_to_error::deserialize(args);
        op(read.map_err(bad_argument)?, self)
    }
}

/// Names the innermost key on the way to the error, which is what Python calls the argument.
fn bad_argument(error: serde_path_to_error::Error<serde_json::Error>) -> ApiError {
    let key = error.path().iter().rev().find_map(|part| match part {
        serde_path_to_error::Segment::Map { key } => Some(format!("{key}: ")),
        _ => None,
    });
    let mut why = ParseError::from(error.into_inner()).message;
    for (rust, words) in [
        ("unknown variant", "found"),
        ("a nonzero u32", "a whole number from 1"),
        ("a nonzero u64", "a whole number from 1"),
        ("usize", "a whole number from 0"),
        ("u64", "a whole number from 0"),
        ("i64", "an integer"),
    ] {
        why = why.replace(rust, words);
    }
    invalid(key.unwrap_or_default() + &why)
}
