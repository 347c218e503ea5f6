//! The levels of the course.

use serde::{Deserialize, Serialize};

use super::task::TokenTask;
use super::{TokenBoard, TokenGame, views};
use crate::api::ApiError;
use crate::sat::Budget;
use crate::tokens::course::{self, Control, Goal, Level, PARTS, Scene};
use crate::tokens::{Rules, outlook};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenCourseArgs {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenChapter {
    title: &'static str,
    /// The part of the course that it belongs to, from 1.
    part: usize,
    part_title: &'static str,
    levels: Vec<TokenLevel>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TokenLevel {
    id: &'static str,
    title: &'static str,
    /// `{-3}` stands for a token, and `*stars*` mark a new term.
    lesson: &'static str,
    moral: &'static str,
    rules: Rules,
    introduces: Option<Control>,
    goal: Goal,
    /// The token that the lesson says to keep first, to pass on to `tokens.hint`.
    opening: Option<i32>,
    unguided: bool,
    /// What the player does with the board instead of playing it.
    task: Option<TokenTask>,
    board: TokenBoard,
    scene: Option<Scene>,
}

pub(super) fn course(_: TokenCourseArgs) -> Result<Vec<TokenChapter>, ApiError> {
    let shown = |level: &Level| {
        let setting = level.setting();
        TokenLevel {
            id: level.id,
            title: level.title,
            lesson: level.lesson,
            moral: level.moral,
            rules: level.rules,
            introduces: level.introduces,
            goal: level.goal,
            opening: level.opening,
            unguided: level.unguided,
            task: TokenTask::of(level, setting.board.formula()),
            board: TokenBoard::painted(&setting.board, setting.paints),
            scene: setting.scene,
        }
    };
    let chapters = (1..).zip(PARTS).flat_map(|(number, part)| {
        part.chapters.iter().map(move |chapter| TokenChapter {
            title: chapter.title,
            part: number,
            part_title: part.title,
            levels: chapter.levels.iter().map(shown).collect(),
        })
    });
    Ok(chapters.collect())
}

/// The moves that keep the rounds of every colour left, if that wins, and otherwise none.
pub(super) fn closing_rounds(game: TokenGame) -> Result<Vec<String>, ApiError> {
    Ok(views::texts(&course::closing_rounds(game.to_game()?)))
}

/// How many moves lead to the latest position that can be won. Null if none can.
pub(super) fn last_winnable(game: TokenGame, budget: &Budget) -> Result<Option<usize>, ApiError> {
    let game = game.to_game()?;
    Ok(match outlook::winning_model(&game, budget)? {
        Some(_) => Some(game.moves().len()),
        None => outlook::last_winnable(&game, budget)?,
    })
}
