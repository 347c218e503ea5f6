//! The kinds that the page lists, and what it tells of any kind's rules.

use serde::{Deserialize, Serialize};

use super::views::{PuzzleBoardArgs, fitted};
use crate::api::ApiError;
use crate::puzzle::PuzzleError;
use crate::puzzle::rules::Sentence;
use crate::puzzles::catalog::{AnyKind, Featured, featured};
use crate::puzzles::stored::{KindSpec, PuzzleBoard, PuzzleGame, PuzzleSize};
use crate::sat::Budget;

/// A board on each line. The first of each kind is easy.
const STARTERS: &str = include_str!("starters.jsonl");
/// A small game of each kind, played to its end.
const PICTURES: &str = include_str!("pictures.jsonl");

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleKindsArgs {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleKindEntry {
    name: &'static str,
    title: String,
    /// Its rule in a line.
    gist: &'static str,
    /// Its rules file. Hitori has none.
    rules: Option<&'static str>,
    /// Some sizes to generate. Empty if it cannot make puzzles.
    sizes: Vec<PuzzleSize>,
    /// Puzzles to begin with, each with one solution. There is at least one, and the first is easy.
    starters: Vec<PuzzleBoard>,
    picture: PuzzleGame,
}

/// It parses no rules and reads no notation, so that a list of kinds comes up at once.
pub(super) fn list(_: PuzzleKindsArgs) -> Result<Vec<PuzzleKindEntry>, ApiError> {
    let mut starters: Vec<PuzzleBoard> = STARTERS.lines().map(parsed).collect();
    let entry = |(kind, picture): (Featured, &str)| {
        let named = KindSpec::named(kind.name);
        let own = starters.extract_if(.., |it| it.kind.plain() == named);
        PuzzleKindEntry {
            name: kind.name,
            title: kind.title,
            gist: kind.gist,
            rules: kind.rules,
            sizes: kind.sizes.into_iter().map(Into::into).collect(),
            starters: own.collect(),
            picture: parsed(picture),
        }
    };
    Ok(featured().zip(PICTURES.lines()).map(entry).collect())
}

fn parsed<T: serde::de::DeserializeOwned>(line: &str) -> T {
    serde_json::from_slice(line.as_bytes()).expect("shipped puzzles parse")
}

/// The rules that hold for a puzzle, in words.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleRules {
    /// What their comment says. Empty if there is none, or if it is that of other rules.
    comment: String,
    /// All that apply to the puzzle, except those of a shipped kind that the comment tells.
    sentences: Vec<Sentence>,
}

pub(super) fn rules(args: PuzzleBoardArgs, budget: &Budget) -> Result<PuzzleRules, ApiError> {
    let (comment, sentences) = match fitted(&args.board)? {
        (clues, AnyKind::Rules(rules)) => rules.told(&clues, budget).map_err(PuzzleError::from)?,
        (_, built_in) => (built_in.rulebook().instructions(), Vec::new()),
    };
    Ok(PuzzleRules { comment, sentences })
}
