//! Par, stars, races and the board of the day.

use serde::{Deserialize, Serialize};

use super::views::{BoardArgs, TokenBoard};
use crate::api::ApiError;
use crate::sat::Budget;
use crate::tokens::course::Control;
use crate::tokens::hint::{self, Par};
use crate::tokens::race::{self, Lap, Rival};
use crate::tokens::reasoning::{Grade, LookAhead};
use crate::tokens::score::{self, Score, Tally};
use crate::tokens::{BoardData, daily};

pub(super) fn par(args: BoardArgs, budget: &Budget) -> Result<Par, ApiError> {
    Ok(hint::par(&args.board.to_board()?, budget)?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenScoreArgs {
    tally: Tally,
    par: Option<Par>,
    /// The control that the level introduces.
    taught: Option<Control>,
}

pub(super) fn score(args: TokenScoreArgs) -> Result<Score, ApiError> {
    Ok(score::score(args.tally, args.par, args.taught))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenRaceArgs {
    board: BoardData,
    rival: Rival,
}

pub(super) fn race(args: TokenRaceArgs, budget: &Budget) -> Result<Vec<Lap>, ApiError> {
    Ok(race::run(&args.board.to_board()?, args.rival, budget)?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenDailyArgs {
    /// Counted from 1 January 1970.
    day: u32,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenDaily {
    board: TokenBoard,
    grade: Grade,
    /// If not, it has exactly one solution.
    infeasible: bool,
    /// How many boxes make up the look-ahead that wins it.
    idea: Option<usize>,
}

pub(super) fn daily(args: TokenDailyArgs, budget: &Budget) -> Result<TokenDaily, ApiError> {
    let daily = daily::daily(args.day, budget)?;
    Ok(TokenDaily {
        board: TokenBoard::new(&daily.board),
        grade: daily::GRADE,
        infeasible: daily.idea.is_none(),
        idea: daily.idea,
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenLookAhead {
    /// The token that is ruled out.
    tried: i32,
    /// The tokens that it forces, each with its box.
    chain: Vec<(i32, usize)>,
    empty: usize,
}

pub(super) fn look_aheads(
    args: BoardArgs,
    budget: &Budget,
) -> Result<Vec<TokenLookAhead>, ApiError> {
    let looks = hint::look_aheads(args.board.to_board()?.formula(), budget)?;
    let view = |look: &LookAhead| {
        let chain = look.chain.iter();
        Some(TokenLookAhead {
            tried: look.tried.to_dimacs(),
            chain: chain.map(|&(it, index)| (it.to_dimacs(), index)).collect(),
            empty: look.empty?,
        })
    };
    Ok(looks.iter().filter_map(view).collect())
}
