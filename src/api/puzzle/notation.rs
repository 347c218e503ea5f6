//! Puzzles from text and links, and to them.

use serde::{Deserialize, Serialize};

use super::views::{PuzzleBoardArgs, check_size, clues_of, load, with_puzzle};
use crate::api::ApiError;
use crate::puzzle::draw::{self, Figure};
use crate::puzzle::notation::{Notation, ReadOptions, Zero, is_page_link};
use crate::puzzle::{Clues, Found, Kind, Memory, PuzzleError};
use crate::puzzles::link;
use crate::puzzles::stored::{KindSpec, PuzzleBoard, PuzzleGame};
use crate::sat::Budget;

const MAX_NOTES: usize = 5;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleText {
    kind: KindSpec,
    /// Puzzles in any notation, or a link to this page, which brings its own kind.
    text: String,
    /// Which of them is wanted, from 0. Past the end, it is the last.
    index: usize,
    #[cfg_attr(test, ts(optional = nullable))]
    format: Option<Notation>,
    #[cfg_attr(test, ts(optional = nullable))]
    zero: Option<Zero>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleReading {
    /// How many puzzles the text holds, well formed or not.
    count: usize,
    /// The wanted one, unless there is an error.
    game: Option<PuzzleGame>,
    error: Option<ApiError>,
    /// What was skipped, or read in another way than it stands.
    notes: Vec<String>,
}

pub(super) fn read(args: PuzzleText, budget: &Budget) -> Result<PuzzleReading, ApiError> {
    budget.check()?;
    let PuzzleText {
        kind,
        text,
        index,
        format,
        zero,
    } = args;
    let (mut count, mut notes) = (1, Vec::new());
    let game = if is_page_link(&text) {
        open(PuzzleLinkArgs { link: text })
    } else {
        // The values in a page's fields are those of its last puzzle, and give way to any that
        // this one states. They do settle what a title leaves in doubt.
        let options = ReadOptions { format, zero };
        let mut puzzles = load(&kind)?.read(&text, options);
        count = puzzles.len();
        let mut wanted = puzzles.swap_remove(index.min(count - 1));
        if wanted.is_err() && kind != kind.plain() {
            let plain = load(&kind.plain())?.read(&text, options);
            wanted = plain
                .into_iter()
                .nth(index.min(count - 1))
                .unwrap_or(wanted);
        }
        wanted.map_err(ApiError::from).and_then(|found| {
            check_size(&kind, found.clues.size)?;
            notes.extend((found.notes.iter().take(MAX_NOTES)).map(|note| without_flags(note)));
            let board = PuzzleBoard::new(kind, &found.clues);
            check_clues(&*load(&board.kind)?, &board.clues()?, budget)?;
            Ok(PuzzleGame::new(board, found.marks))
        })
    };
    let (game, error) = match game {
        Ok(game) => (Some(game), None),
        Err(error) => {
            let message = without_flags(&error.message);
            (None, Some(ApiError { message, ..error }))
        }
    };
    Ok(PuzzleReading {
        count,
        game,
        error,
        notes,
    })
}

/// Fails for a clue that the rules cannot take. Their other faults show when the puzzle is opened.
fn check_clues(kind: &dyn Kind, clues: &Clues, budget: &Budget) -> Result<(), ApiError> {
    match kind.open(clues, &mut Memory::default(), budget) {
        Err(error @ PuzzleError::BadClue(_)) => Err(error.into()),
        _ => Ok(()),
    }
}

/// The readers name flags of the command line, for which the page has menus.
fn without_flags(message: &str) -> String {
    message
        .replace("with --zero blank|number", "under “0 means”")
        .replace("use --zero blank", "choose it under “0 means”")
        .replace("use --format grid", "choose the notation “Spaced grid”")
        .replace("use --format compact", "choose the notation “Compact grid”")
        .replace("as --format says", "as the chosen notation says")
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleExport {
    /// Only pzprv3 holds the marks.
    game: PuzzleGame,
    /// Only Hitori has more than `grid`.
    #[cfg_attr(test, ts(optional))]
    to: Option<Notation>,
}

pub(super) fn write(
    PuzzleExport { game, to }: PuzzleExport,
    _: &Budget,
) -> Result<String, ApiError> {
    check_size(&game.board.kind, game.board.size())?;
    let mut found = Found::new(game.clues()?, to.unwrap_or(Notation::Grid));
    // The text states the values that are not the rules' own.
    found.clues.variant.params = game.board.kind.params();
    found.marks = game.values;
    Ok(load(&game.board.kind.plain())?.export(&found)?)
}

/// The unmarked puzzle as SVG.
pub(super) fn picture(
    PuzzleBoardArgs { board }: PuzzleBoardArgs,
    budget: &Budget,
) -> Result<String, ApiError> {
    let clues = clues_of(&board)?;
    Ok(with_puzzle(&board, budget, |kind, puzzle| {
        let figure = Figure::new(kind, &clues, puzzle.look());
        Ok(draw::picture(figure, None, None))
    })?)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleLinkArgs {
    /// A whole link, or its payload.
    link: String,
}

/// The payload of a link.
pub(super) fn link(game: PuzzleGame) -> Result<String, ApiError> {
    check_size(&game.board.kind, game.board.size())?;
    Ok(link::payload(&game)?)
}

pub(super) fn open(args: PuzzleLinkArgs) -> Result<PuzzleGame, ApiError> {
    Ok(link::open(&args.link, check_size)?)
}
