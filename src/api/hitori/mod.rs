//! The `hitori.*` operations: those of [`super::puzzle`], in the forms that they were released in.

pub(super) mod link;
#[cfg(test)]
mod tests;
mod views;

use serde::{Deserialize, Serialize};

use super::puzzle::views::PuzzleBoardArgs;
use super::puzzle::{PuzzleKind, notation, play, sat, study};
use super::tokens::TokenBoard;
use super::{ApiError, Operation};
use crate::hitori::{Encoding, Notation, Zero};
use crate::puzzle::Grade;
use crate::sat::Budget;
use views::{HitoriBoard, HitoriGame, HitoriSolution};

pub(super) fn operations() -> Vec<Operation> {
    vec![
        Operation::quick("hitori.position", position),
        Operation::quick("hitori.link", link::make),
        Operation::quick("hitori.open", |args| {
            HitoriGame::try_from(notation::open(args)?)
        }),
        Operation::quick("hitori.write", write),
        Operation::quick("hitori.draw", |args: HitoriBoardArgs| {
            notation::picture(args.general()?, &Budget::unlimited())
        }),
        // It does not search, but 2 MiB of small puzzles take too long to read for a quick lane.
        Operation::search("hitori.read", read),
        Operation::search("hitori.hint", hint),
        Operation::search("hitori.generate", generate),
        Operation::search("hitori.assess", |args: HitoriBoardArgs, budget| {
            study::assess::<HitoriSolution>(args.general()?, budget)
        }),
        Operation::search("hitori.explain", |args: HitoriBoardArgs, budget| {
            study::explain::<HitoriSolution>(args.general()?, budget)
        }),
        Operation::search("hitori.sat", as_sat),
        Operation::search("hitori.tokens", as_tokens),
    ]
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HitoriBoardArgs {
    board: HitoriBoard,
}

impl HitoriBoardArgs {
    fn general(&self) -> Result<PuzzleBoardArgs, ApiError> {
        let board = self.board.general()?;
        Ok(PuzzleBoardArgs { board })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct HitoriPosition {
    solved: bool,
    errors: Vec<play::PuzzleBreach>,
    repeating: Vec<usize>,
    beside_shaded: Vec<usize>,
}

fn position(game: HitoriGame) -> Result<HitoriPosition, ApiError> {
    let position = play::position(game.try_into()?, &Budget::unlimited())?;
    Ok(HitoriPosition {
        solved: position.solved,
        errors: position.errors,
        repeating: position.unfinished,
        beside_shaded: position.implied,
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HitoriExport {
    game: HitoriGame,
    to: Notation,
}

fn write(args: HitoriExport) -> Result<String, ApiError> {
    let (game, to) = (args.game.try_into()?, Some(args.to));
    notation::write(notation::PuzzleExport { game, to }, &Budget::unlimited())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HitoriText {
    text: String,
    index: usize,
    format: Option<Notation>,
    zero: Option<Zero>,
}

fn read(
    args: HitoriText,
    budget: &Budget,
) -> Result<notation::PuzzleReading<HitoriGame>, ApiError> {
    let text = notation::PuzzleText {
        kind: PuzzleKind::hitori(),
        text: args.text,
        index: args.index,
        format: args.format,
        zero: args.zero,
    };
    notation::read(text, budget)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct HitoriHintArgs {
    game: HitoriGame,
    recent: Vec<usize>,
    neighbours_known: bool,
}

fn hint(args: HitoriHintArgs, budget: &Budget) -> Result<play::PuzzleHint, ApiError> {
    let args = play::PuzzleHintArgs {
        game: args.game.try_into()?,
        recent: args.recent,
        implied_known: args.neighbours_known,
    };
    play::hint(args, budget)
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HitoriOrder {
    width: usize,
    height: usize,
    grade: Grade,
    seed: String,
}

fn generate(order: HitoriOrder, budget: &Budget) -> Result<HitoriBoard, ApiError> {
    let order = study::PuzzleOrder {
        kind: PuzzleKind::hitori(),
        width: order.width,
        height: order.height,
        grade: order.grade,
        seed: order.seed,
    };
    let clues = study::generate(order, budget)?.to_clues()?;
    Ok(HitoriBoard::from(&crate::hitori::Board::from(&clues)))
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HitoriSatArgs {
    board: HitoriBoard,
    encoding: Encoding,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HitoriSat {
    #[serde(flatten)]
    run: sat::PuzzleRun,
    solution: Option<HitoriSolution>,
}

fn as_sat(args: HitoriSatArgs, budget: &Budget) -> Result<HitoriSat, ApiError> {
    let (board, encoding) = (args.board.general()?, Some(args.encoding.name().to_owned()));
    let shown = sat::as_sat(sat::PuzzleSatArgs { board, encoding }, budget)?;
    Ok(HitoriSat {
        run: shown.run,
        solution: shown.solution.map(Into::into),
    })
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct HitoriTokens {
    board: TokenBoard,
    /// By box: the rule that it stands for.
    rules: Vec<usize>,
}

fn as_tokens(args: HitoriBoardArgs, budget: &Budget) -> Result<HitoriTokens, ApiError> {
    let sat::PuzzleTokens { board, groups, .. } = sat::as_tokens(args.general()?, budget)?;
    let rules = groups
        .iter()
        .flat_map(|it| vec![it.rule; it.boxes])
        .collect();
    Ok(HitoriTokens { board, rules })
}
