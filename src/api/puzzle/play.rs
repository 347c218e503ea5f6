//! How a puzzle is played, what a player's marks amount to, and what to do next.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::declared::{PuzzleCells, PuzzleEdges, PuzzleInput, PuzzleValues, has_bridges};
use super::trim::{MAX_CELLS_NAMED, trim_chain};
use super::views::{PuzzleBoardArgs, fitted, indices, with_puzzle, with_shown_puzzle};
use crate::api::ApiError;
use crate::puzzle::draw::{Figure, Layout};
use crate::puzzle::{Atoms, ClueAt, Hint, Mark, Sign, Size, Step, Values, Violation, verbs};
use crate::puzzles::stored::{PuzzleGame, PuzzleSize, place_of};
use crate::sat::Budget;

/// What stays the same throughout a game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PuzzleDescription {
    title: String,
    instructions: String,
    look: PuzzleLook,
    /// `null` for a shading.
    values: Option<PuzzleValues>,
    /// In the order of the rules. Without any, `usesClues` and `usesRegions` tell what a board holds.
    inputs: Vec<PuzzleInput>,
    /// Where this board's clues are drawn.
    layout: Layout,
    /// What the answer marks. It has at least one of the two.
    cells: Option<PuzzleCells>,
    edges: Option<PuzzleEdges>,
    /// By cell: the value that the clues state, and that a player cannot change.
    givens: Vec<Option<u32>>,
    /// The default first. Empty if there is no choice.
    encodings: Vec<&'static str>,
    generates: bool,
    /// Whether the rules look at clues, and at regions.
    uses_clues: bool,
    uses_regions: bool,
    /// The words that can be clues, besides numbers.
    words: Vec<String>,
    /// The parameters that a player may want to choose, with their values.
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    params: BTreeMap<String, i64>,
    /// Those that only turn a rule on or off, each with that rule as a sentence.
    switches: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleLook {
    sign: Sign,
    /// The shape of boxes that tile the grid.
    boxes: Option<PuzzleSize>,
    /// Whether the two long diagonals are marked.
    diagonals: bool,
}

pub(super) fn describe(
    args: PuzzleBoardArgs,
    budget: &Budget,
) -> Result<PuzzleDescription, ApiError> {
    let (clues, _) = fitted(&args.board)?;
    Ok(with_shown_puzzle(&args.board, budget, |kind, puzzle| {
        let (size, atoms, legend) = (args.board.size(), puzzle.layers(), kind.legend());
        let figure = Figure::new(kind, &clues, puzzle.look());
        let (look, rules) = (&figure.look, kind.rules_text().unwrap_or_default());
        let edges = look.schema.edges.as_ref().zip(atoms.edges());
        let bridges = has_bridges(puzzle, &clues)?;
        let mut givens = vec![None; size.area()];
        for mark in puzzle.givens() {
            givens[size.index(mark.cell)] = mark.state.value();
        }
        let generates = kind.can_generate(budget);
        budget.check()?;
        Ok(PuzzleDescription {
            title: kind.title().to_owned(),
            instructions: kind.instructions(),
            look: PuzzleLook {
                sign: look.sign,
                boxes: look.boxes.map(Into::into),
                diagonals: look.diagonals,
            },
            values: PuzzleValues::of(puzzle.values()),
            inputs: look.schema.stored().map(PuzzleInput::new).collect(),
            layout: Layout::of(&figure),
            cells: atoms.grid().map(|_| PuzzleCells::new(&figure)),
            edges: edges.map(|(layer, (_, values))| {
                PuzzleEdges::new(&figure, layer, values, rules, bridges)
            }),
            givens,
            encodings: kind.encodings(),
            generates,
            uses_clues: legend.clues,
            uses_regions: legend.regions,
            words: legend.words,
            params: kind.params().into_iter().collect(),
            switches: kind.switches(),
        })
    })?)
}

/// How a game stands.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzlePosition {
    /// In a shading, open cells count as white.
    solved: bool,
    /// One for each rule that is broken, in order.
    errors: Vec<PuzzleBreach>,
    /// The cells that a rule still wants something done about.
    unfinished: Vec<usize>,
    /// The open cells that one shaded cell keeps white.
    implied: Vec<usize>,
    /// Where the answer has edges: the places that the errors rest on.
    faults: Vec<usize>,
    /// The clues that ask for nothing more, and those that an error breaks.
    met: Vec<ClueAt>,
    broken: Vec<ClueAt>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleBreach {
    /// From 1.
    rule: usize,
    /// The first place where it is broken.
    text: String,
    /// In how many places.
    count: usize,
    /// The cells of them all.
    cells: Vec<usize>,
    /// If those are cut off from the rest, the cells that cut them off.
    wall: Vec<usize>,
}

pub(super) fn position(game: PuzzleGame, budget: &Budget) -> Result<PuzzlePosition, ApiError> {
    let size = game.board.size();
    let (review, atoms) = with_shown_puzzle(&game.board, budget, |_, puzzle| {
        let marks = game.marks(puzzle, &[])?;
        Ok((puzzle.review(&marks)?, puzzle.layers()))
    })?;
    let by_rule = review.errors.chunk_by(|one, other| one.rule == other.rule);
    Ok(PuzzlePosition {
        solved: review.solved,
        errors: by_rule.map(|same| breach(size, same)).collect(),
        unfinished: indices(size, review.unfinished),
        implied: indices(size, review.implied),
        faults: places(&atoms, &review.at_fault),
        met: review.met,
        broken: review.broken,
    })
}

/// The places of some marks in order, each once.
fn places(atoms: &Atoms, marks: &[Mark]) -> Vec<usize> {
    let mut places = Vec::from_iter(marks.iter().filter_map(|&it| place_of(atoms, it)));
    places.sort_unstable();
    places.dedup();
    places
}

/// Sums up some violations of one rule.
fn breach(size: Size, violations: &[Violation]) -> PuzzleBreach {
    PuzzleBreach {
        rule: violations[0].rule,
        text: violations[0].text.clone(),
        count: violations.len(),
        cells: indices(size, violations.iter().flat_map(|it| &it.cells).copied()),
        wall: indices(size, violations.iter().flat_map(|it| &it.wall).copied()),
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PuzzleHintArgs {
    game: PuzzleGame,
    /// The places marked last, the latest first. The hint prefers to go on from them.
    recent: Vec<usize>,
    /// Whether the player sees the `implied` cells of the position as white without marking them.
    implied_known: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum PuzzleHint {
    /// No solution has all the marks of these places.
    Mistake {
        cells: Vec<usize>,
    },
    Step {
        step: Step,
    },
    /// Nothing more follows from the marks. This value of a place leads to a solution.
    Choice {
        cell: usize,
        value: u32,
    },
    /// The marks are a solution.
    Finished,
    NoSolution,
}

pub(super) fn hint(args: PuzzleHintArgs, budget: &Budget) -> Result<PuzzleHint, ApiError> {
    let (size, mut game) = (args.game.board.size(), args.game);
    Ok(with_puzzle(&game.board.clone(), budget, |_, puzzle| {
        let (mut marks, atoms) = (game.marks(puzzle, &args.recent)?, puzzle.layers());
        // The player's own marks are judged first, so that a mistake names none that they did not make.
        let mut hint = verbs::hint(puzzle, &marks, budget)?;
        if args.implied_known && matches!(hint, Hint::Step(_)) {
            let implied = puzzle.review(&marks)?.implied;
            if !implied.is_empty() {
                implied
                    .iter()
                    .for_each(|&cell| game.values[size.index(cell)] = Some(0));
                marks = game.marks(puzzle, &args.recent)?;
                hint = verbs::hint(puzzle, &marks, budget)?;
            }
        }
        Ok(match hint {
            Hint::Mistake(wrong) => PuzzleHint::Mistake {
                cells: places(&atoms, &wrong),
            },
            Hint::Step(mut step) => {
                trim_chain(&mut step.chain, MAX_CELLS_NAMED);
                PuzzleHint::Step { step }
            }
            Hint::FreeChoice(solution) => {
                // A shading is finished once all that is left open can be white, and so are lines.
                let mut is_open = vec![true; atoms.num_places()];
                for &mark in marks.iter().chain(&puzzle.givens()) {
                    if let Some(place) = atoms.place(mark) {
                        is_open[place] &= mark.state.value().is_none();
                    }
                }
                let is_written =
                    atoms.values() != Values::Shading || puzzle.look().sign == Sign::Bit;
                let choice = atoms
                    .marks(&solution)
                    .zip(is_open)
                    .find_map(|(mark, is_open)| {
                        let (cell, value) = (place_of(&atoms, mark)?, mark.state.value()?);
                        let is_needed = value != 0 || is_written && mark.side.is_none();
                        (is_open && is_needed).then_some(PuzzleHint::Choice { cell, value })
                    });
                choice.unwrap_or(PuzzleHint::Finished)
            }
            Hint::Finished => PuzzleHint::Finished,
            Hint::NoSolution => PuzzleHint::NoSolution,
        })
    })?)
}
