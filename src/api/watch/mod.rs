//! The operations of watching solvers.
//!
//! A run comes in pieces. Each piece ends with a bookmark from which the next request goes on, so
//! the engine keeps nothing, and a late piece costs no more than an early one.

mod bookmark;
mod complete;
mod examples;
mod figure;
mod local;
mod piece;
mod setup;
#[cfg(test)]
mod tests;

use serde::Deserialize;

use super::{ApiError, Operation};
use crate::sat::Budget;
use crate::search::local::stepped::{TokenStepper, WalkSatStepper};
use crate::search::sentences::Narrator;
use bookmark::WatchBookmark;
use piece::{PieceWriter, WatchPiece};
use setup::{WatchSetup, WatchSolver, describe_rule};

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::quick("watch.examples", examples::list),
        Operation::quick("watch.rule", describe_rule),
        Operation::search("watch.run", run),
        Operation::search("watch.figure", figure::draw),
        Operation::search("watch.proof", figure::prove),
        Operation::quick("watch.tree", figure::lay_out_tree),
    ]
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchRunArgs {
    #[serde(flatten)]
    setup: WatchSetup,
    /// The `next` of the piece before. Default: the start.
    #[cfg_attr(test, ts(optional))]
    from: Option<WatchBookmark>,
    /// About how many steps are wanted. Default 500, at most 5,000.
    #[cfg_attr(test, ts(optional))]
    steps: Option<u32>,
}

fn run(args: WatchRunArgs, budget: &Budget) -> Result<WatchPiece, ApiError> {
    let (setup, from) = (args.setup, args.from.unwrap_or_default());
    let board = setup.board()?;
    let (formula, seed) = (board.formula(), setup.seed());
    from.check_counts()?;
    let narrator = Narrator::new(formula, setup.words.unwrap_or_default());
    let writer = PieceWriter::new(from.step, args.steps.unwrap_or(500), budget);
    match setup.solver {
        WatchSolver::Dpll | WatchSolver::Cdcl => {
            let search = from.to_search(formula, setup.conventions(formula)?)?;
            Ok(complete::run(
                search,
                narrator,
                &setup.wishes(formula)?,
                writer,
            ))
        }
        WatchSolver::Walksat => {
            let start = |seed| WalkSatStepper::new(formula, seed);
            local::run(formula, start, narrator, seed, writer)
        }
        WatchSolver::Tokens => {
            let rule = setup.token_rule()?.map(|rule| rule.preference());
            let start = |seed| TokenStepper::new(formula, seed).following(rule);
            local::run(formula, start, narrator, seed, writer)
        }
    }
}
