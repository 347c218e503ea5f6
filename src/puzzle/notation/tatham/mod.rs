//! Game IDs and saved games of Simon Tatham's collection.
//!
//! An ID is `PARAMETERS:DESCRIPTION`. Alone it does not name its game, so the rules decide which it
//! is. A link to the game's page and a saved game do name it.

mod declared;
mod games;
mod id;
mod save;
mod solo;

pub(crate) use declared::{LOOPY, PATTERN, PEARL, RECTANGLES, TOWERS};
pub(crate) use games::{LIGHT_UP, SINGLES, SINGLES_DIGITS, UNRULY, largest_in_singles};
pub(crate) use id::Game;
pub(super) use id::{read, recognizes};
pub(super) use save::Save;
pub(crate) use solo::{KILLER, SOLO};
