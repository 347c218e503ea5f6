//! Links to a game.

use super::views::HitoriGame;
use crate::api::ApiError;
use crate::api::puzzle::PuzzleKind;
use crate::api::puzzle::views::check_size;
use crate::hitori::notation::link;

/// The payload of a link.
pub(in crate::api) fn make(game: HitoriGame) -> Result<String, ApiError> {
    let (board, marks) = game.unpack()?;
    Ok(link::write(&board, &marks))
}

pub(in crate::api) fn decode(link: &str) -> Result<HitoriGame, ApiError> {
    let (board, marks) = link::read(link, |size| check_size(&PuzzleKind::hitori(), size))?;
    Ok(HitoriGame::new(&board, &marks))
}
