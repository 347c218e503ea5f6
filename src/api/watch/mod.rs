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
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::{ApiError, Operation};
use crate::sat::{Budget, Formula};
use crate::search::branching::{FittedRule, Rule};
use crate::search::conventions::{Conventions, Course, Pick};
use crate::search::story::{Narrator, Words};
use crate::text::excerpt;
use crate::tokens::{Board, BoardData};
use bookmark::WatchBookmark;
use piece::{Pen, WatchPiece};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum WatchSolver {
    Dpll,
    Cdcl,
    Walksat,
    Tokens,
}

/// All that fixes the steps of a run, and how they are told.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchSetup {
    board: BoardData,
    solver: WatchSolver,
    /// For DPLL and CDCL: the name of a built-in rule or the text of a rule file. Default `jw`.
    #[cfg_attr(test, ts(optional))]
    rule: Option<String>,
    /// For the local searches and the rule `random`. Default 1.
    #[cfg_attr(test, ts(optional))]
    seed: Option<u32>,
    /// Guesses to make in the rule's place.
    #[cfg_attr(test, ts(optional))]
    wishes: Option<Vec<WatchWish>>,
    /// For DPLL and CDCL: a course's conventions.
    #[cfg_attr(test, ts(optional))]
    course: Option<Course>,
    /// Default `tokens`.
    #[cfg_attr(test, ts(optional))]
    words: Option<Words>,
}

impl WatchSetup {
    fn board(&self) -> Result<Board, ApiError> {
        let board = self.board.to_board();
        board.map_err(|error| ApiError::new(error.to_string()))
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or(1).into()
    }

    fn conventions(&self, formula: &Formula) -> Result<Conventions, ApiError> {
        let pick = self.rule.as_deref().map(read_rule).transpose()?;
        let learns = self.solver == WatchSolver::Cdcl;
        let course = self.course.clone().unwrap_or_default();
        (course.conventions(formula, learns, pick, self.seed())).map_err(ApiError::new)
    }

    fn wishes(&self, formula: &Formula) -> Result<complete::Wishes, ApiError> {
        complete::read_wishes(formula, self.wishes.as_deref().unwrap_or_default())
    }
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

/// If step number `step`, counted from 1, is a guess, it keeps `token`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchWish {
    step: u64,
    token: i32,
}

fn run(args: WatchRunArgs, budget: &Budget) -> Result<WatchPiece, ApiError> {
    let (setup, from) = (args.setup, args.from.unwrap_or_default());
    let board = setup.board()?;
    let (formula, seed) = (board.formula(), setup.seed());
    from.check_counts()?;
    let narrator = Narrator::new(formula, setup.words.unwrap_or_default());
    let pen = Pen::new(from.step, args.steps.unwrap_or(500), budget);
    match setup.solver {
        WatchSolver::Dpll | WatchSolver::Cdcl => {
            let search = from.to_search(formula, setup.conventions(formula)?)?;
            Ok(complete::run(
                search,
                narrator,
                &setup.wishes(formula)?,
                pen,
            ))
        }
        WatchSolver::Walksat => local::run::<local::WalkSat>(formula, narrator, seed, pen),
        WatchSolver::Tokens => local::run::<local::TokenSearch>(formula, narrator, seed, pen),
    }
}

fn read_rule(text: &str) -> Result<Pick, ApiError> {
    let is_word = !text.is_empty() && text.chars().all(char::is_alphanumeric);
    if !is_word {
        return Ok(Rule::Fitted(FittedRule::parse(text)?).into());
    }
    Pick::named(text).ok_or_else(|| {
        ApiError::new(format!(
            "there is no rule {}: expected jw, moms, dlis, random, first, vsids or a rule file",
            excerpt(text)
        ))
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchRuleArgs {
    /// The name of a built-in rule, or the text of a rule file.
    rule: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchRule {
    /// What to pass as `rule`. A rule file comes back without what a solver does not read.
    rule: String,
    title: String,
    /// What it does, as the rest of a sentence that starts with its title.
    habit: String,
    #[serde(rename = "habitInLogic")]
    habit_in_logic: String,
}

impl From<&Pick> for WatchRule {
    fn from(pick: &Pick) -> Self {
        Self {
            rule: match pick {
                Pick::Best(Rule::Fitted(fitted)) => fitted.to_json(),
                built_in => built_in.name().into(),
            },
            title: pick.title().into(),
            habit: pick.habit(Words::Tokens).into(),
            habit_in_logic: pick.habit(Words::Logic).into(),
        }
    }
}

fn describe_rule(args: WatchRuleArgs) -> Result<WatchRule, ApiError> {
    Ok((&read_rule(&args.rule)?).into())
}
