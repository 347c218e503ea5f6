//! What a request says about a run: the board, the solver, its rule, and the user's own decisions.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::bookmark::literal;
use crate::api::ApiError;
use crate::sat::{Formula, Lit};
use crate::search::any_rule::AnyRule;
use crate::search::branching::Rule;
use crate::search::conventions::{Conventions, Course, Pick};
use crate::search::local::TokenRule;
use crate::search::words::Words;
use crate::text::excerpt;
use crate::tokens::{Board, BoardData};

/// What stands for token search's own odds among the names of its rules.
pub(super) const USUAL: &str = "usual";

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
    /// The name of a built-in rule or the text of a rule file. Default `jw`, or for token search
    /// `usual`. WalkSAT has none.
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

    pub(super) fn token_rule(&self) -> Result<Option<TokenRule>, ApiError> {
        read_token_rule(self.rule.as_deref().unwrap_or(USUAL))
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

/// `None` for a word that is the name of neither game's rules.
fn read_any_rule(text: &str) -> Result<Option<AnyRule>, ApiError> {
    let is_word = !text.is_empty() && text.chars().all(|it| it.is_alphanumeric() || it == '-');
    match is_word {
        true => Ok(AnyRule::named(text)),
        false => Ok(Some(AnyRule::parse(text)?)),
    }
}

fn read_token_rule(text: &str) -> Result<Option<TokenRule>, ApiError> {
    match read_any_rule(text)? {
        Some(rule) => rule.one_token().map(Some).map_err(ApiError::new),
        None if text == USUAL => Ok(None),
        None => Err(ApiError::new(format!(
            "token search has no rule {}: expected usual, min-break, max-make, gsat, random or a rule file",
            excerpt(text)
        ))),
    }
}

fn read_rule(text: &str) -> Result<Pick, ApiError> {
    if let Some(rule) = read_any_rule(text)? {
        return Ok(rule.classic().map_err(ApiError::new)?.into());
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
    /// The solver that is to follow it. Default `dpll`.
    #[cfg_attr(test, ts(optional))]
    solver: Option<WatchSolver>,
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
    /// The solvers that can follow it.
    solvers: Vec<WatchSolver>,
}

impl From<&Pick> for WatchRule {
    fn from(pick: &Pick) -> Self {
        let mut solvers = vec![WatchSolver::Dpll, WatchSolver::Cdcl];
        solvers.extend(matches!(pick, Pick::Best(Rule::Random)).then_some(WatchSolver::Tokens));
        Self {
            solvers,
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

impl WatchRule {
    /// Of token search, whose own odds are `None`.
    fn of_tokens(rule: Option<TokenRule>) -> Self {
        let (rule, title, habit) = match &rule {
            None => (
                USUAL.into(),
                "Usual odds",
                "favour the tokens that break the fewest boxes",
            ),
            Some(TokenRule::Random) => return (&Pick::Best(Rule::Random)).into(),
            Some(it @ TokenRule::Fitted(fitted)) => (fitted.to_json(), it.title(), it.habit()),
            Some(it) => (it.name().into(), it.title(), it.habit()),
        };
        Self {
            rule,
            title: title.into(),
            habit: habit.into(),
            habit_in_logic: habit.into(),
            solvers: vec![WatchSolver::Tokens],
        }
    }

    /// Those of both games, each once.
    pub(super) fn built_in() -> Vec<Self> {
        let mut rules: Vec<Self> = Pick::built_in().map(|pick| (&pick).into()).collect();
        rules.push(Self::of_tokens(None));
        let own = TokenRule::BUILT_IN
            .into_iter()
            .filter(|it| *it != TokenRule::Random);
        rules.extend(own.map(|rule| Self::of_tokens(Some(rule))));
        rules
    }
}

pub(super) fn describe_rule(args: WatchRuleArgs) -> Result<WatchRule, ApiError> {
    Ok(match args.solver {
        Some(WatchSolver::Tokens) => WatchRule::of_tokens(read_token_rule(&args.rule)?),
        _ => (&read_rule(&args.rule)?).into(),
    })
}
