//! The operations of the token game.

mod course;
mod help;
mod notation;
mod score;
mod task;
#[cfg(test)]
mod tests;
mod views;

use serde::Deserialize;

use super::{ApiError, Operation};
use crate::sat::Budget;
use crate::tokens::link;
use crate::tokens::log::{GameRecord, ReplayError};
use views::BoardArgs;
pub(super) use views::{OpenedGame, TokenBoard, TokenGame, TokenPosition};

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::quick("tokens.position", position),
        Operation::quick("tokens.forced", forced),
        Operation::quick("tokens.convert", convert),
        Operation::quick("tokens.paint", paint),
        Operation::quick("tokens.link", make_link),
        Operation::quick("tokens.open", open_link),
        Operation::search("tokens.replay", replay),
        Operation::quick("tokens.export", notation::export),
        Operation::quick("tokens.course", course::course),
        Operation::quick("tokens.closing-rounds", course::closing_rounds),
        Operation::search("tokens.last-winnable", course::last_winnable),
        Operation::search("tokens.hint", help::hint),
        Operation::search("tokens.winnable", help::winnable),
        Operation::search("tokens.minimal-set", help::minimal_set),
        Operation::search("tokens.check-proof", help::check_proof),
        Operation::search("tokens.generate", help::generate),
        Operation::search("tokens.daily", score::daily),
        Operation::search("tokens.look-aheads", score::look_aheads),
        Operation::search("tokens.par", score::par),
        Operation::quick("tokens.score", score::score),
        Operation::search("tokens.race", score::race),
    ]
}

/// It needs the whole language of formulas.
pub(super) fn reading() -> Operation {
    Operation::quick("tokens.read", notation::read)
}

/// They need the exercises' checker, or rules.
pub(super) fn tasks() -> Vec<Operation> {
    vec![
        Operation::quick("tokens.opening", task::opening),
        Operation::quick("tokens.write", task::write),
    ]
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenLinkArgs"))]
struct LinkArgs {
    /// A whole link, or its payload.
    link: String,
}

fn position(game: TokenGame) -> Result<TokenPosition, ApiError> {
    Ok((&game.to_game()?).into())
}

/// The forced moves from here on, until there is a choice or the game stops.
fn forced(game: TokenGame) -> Result<Vec<String>, ApiError> {
    Ok(views::texts(game.to_game()?.play_forced()))
}

/// The same win under the other rules.
fn convert(game: TokenGame) -> Result<OpenedGame, ApiError> {
    let other = game.to_game()?.converted();
    Ok((&other.ok_or_else(|| ApiError::new("only a won game can be converted"))?).into())
}

/// The moves that stand at the end of a logged game.
fn replay(record: GameRecord, budget: &Budget) -> Result<Vec<String>, ApiError> {
    let game = record
        .replay(budget, |_, _| {})
        .map_err(|error| match error {
            ReplayError::Illegal(why) => ApiError::new(why),
            ReplayError::OutOfBudget(error) => error.into(),
        })?;
    Ok(views::texts(game.moves()))
}

fn paint(args: BoardArgs) -> Result<TokenBoard, ApiError> {
    Ok(TokenBoard::new(&args.board.to_board()?))
}

/// The payload of a link.
fn make_link(game: TokenGame) -> Result<String, ApiError> {
    Ok(link::encode(&game.to_game()?))
}

fn open_link(args: LinkArgs) -> Result<OpenedGame, ApiError> {
    let game = link::decode(&args.link)?;
    Ok((&game).into())
}
