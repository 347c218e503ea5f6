//! What a request says about a run: the board, the solver, its rule, and the user's own decisions.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::bookmark::literal;
use crate::api::ApiError;
use crate::sat::{Formula, Lit};
use crate::search::branching::{FittedRule, Rule};
use crate::search::conventions::{Conventions, Course, Pick};
use crate::search::words::Words;
use crate::text::excerpt;
use crate::tokens::{Board, BoardData};

/// The user's own decisions, by the number of their step.
pub(super) type Wishes = FxHashMap<u64, Lit>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(super) enum WatchSolver {
    Dpll,
    Cdcl,
    Walksat,
    Tokens,
}

/// All that fixes the steps of a run, and how they are told.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchSetup {
    board: BoardData,
    pub(super) solver: WatchSolver,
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
    pub(super) words: Option<Words>,
}

impl WatchSetup {
    pub(super) fn board(&self) -> Result<Board, ApiError> {
        let board = self.board.to_board();
        board.map_err(|error| ApiError::new(error.to_string()))
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or(1).into()
    }

    pub(super) fn conventions(&self, formula: &Formula) -> Result<Conventions, ApiError> {
        let pick = self.rule.as_deref().map(read_rule).transpose()?;
        let learns = self.solver == WatchSolver::Cdcl;
        let course = self.course.clone().unwrap_or_default();
        (course.conventions(formula, learns, pick, self.seed())).map_err(ApiError::new)
    }

    pub(super) fn wishes(&self, formula: &Formula) -> Result<Wishes, ApiError> {
        let read = |wish: &WatchWish| Ok((wish.step, literal(formula, wish.token)?));
        self.wishes.iter().flatten().map(read).collect()
    }
}

/// If step number `step`, counted from 1, is a guess, it keeps `token`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchWish {
    step: u64,
    token: i32,
}

fn read_rule(text: &str) -> Result<Pick, ApiError> {
    let is_word = !text.is_empty() && text.chars().all(char::is_alphanumeric);
    if !is_word {
        return Ok(Rule::Fitted(FittedRule::parse(text)?).into());
    }
    Pick::named(text).ok_or_else(|| {
        ApiError::new(format!(
            "there is no rule {}: expected jw, moms, dlis, random, tuned, first, vsids or a rule file",
            excerpt(text)
        ))
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchRuleArgs {
    /// The name of a built-in rule, or the text of a rule file.
    rule: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchRule {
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

pub(super) fn describe_rule(args: WatchRuleArgs) -> Result<WatchRule, ApiError> {
    Ok((&read_rule(&args.rule)?).into())
}
