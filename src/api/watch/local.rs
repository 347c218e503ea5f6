//! Pieces of WalkSAT and token search.
//!
//! A run is a series of tries, as in the original WalkSAT, each from a fresh start and with its own
//! seed. To go on from any step it is enough to replay the current try.

use super::bookmark::WatchBookmark;
use super::piece::{PieceWriter, WatchAction, WatchLayout, WatchOption, WatchPiece};
use crate::api::ApiError;
use crate::sat::{Formula, Lit, Random};
use crate::search::local::stepped::{
    FlipReason, FlipStep, TokenReason, TokenStep, TokenStepper, WalkSatStepper,
};
use crate::search::sentences::Narrator;

/// How many of a clause's literals go with a step, besides the chosen one.
const OPTIONS_SHOWN: usize = 8;

/// What the two searches have in common.
pub(super) trait Walker {
    type Step;

    fn walk(&mut self) -> Option<Self::Step>;
    fn is_solved(&self) -> bool;
    fn layout(&self) -> WatchLayout;
    fn show(step: Self::Step, narrator: Narrator) -> (String, WatchAction);
    const WON: &'static str;
}

pub(super) fn run<W: Walker>(
    formula: &Formula,
    start: impl Fn(u64) -> W,
    narrator: Narrator,
    seed: u64,
    mut writer: PieceWriter,
) -> Result<WatchPiece, ApiError> {
    // The last step of a try is the restart.
    let period = steps_per_try(formula) + 1;
    let start = |taken: u64| start(Random::stream(seed, taken / period).next_u64());
    let mut walker = start(writer.taken());
    for replayed in 1..=writer.taken() % period {
        if walker.walk().is_none() {
            break;
        }
        if replayed % 64 == 0 {
            writer.budget.check()?;
        }
    }
    let layout = Some(walker.layout());
    loop {
        if walker.is_solved() {
            writer.write(narrator.describe_success(W::WON).into(), WatchAction::Won);
            return Ok(writer.finish(layout, None));
        }
        if writer.taken() % period == period - 1 {
            walker = start(writer.taken() + 1);
            let layout = walker.layout();
            writer.write(
                Narrator::describe_restart(period - 1),
                WatchAction::Restart { layout },
            );
        } else if let Some(step) = walker.walk() {
            let (text, action) = W::show(step, narrator);
            writer.write(text, action);
        } else {
            writer.write(narrator.describe_empty_clause(), WatchAction::Stuck);
            return Ok(writer.finish(layout, None));
        }
        if writer.is_full() {
            let next = WatchBookmark::at(writer.taken());
            return Ok(writer.finish(layout, Some(next)));
        }
    }
}

/// Few enough to replay in a fraction of a second, and enough for every clause to be looked at twice.
pub(super) fn steps_per_try(formula: &Formula) -> u64 {
    const MOST: u64 = 50_000;
    const WORK: u64 = 20_000_000;
    let mut occurrences = vec![0u64; 2 * formula.num_vars()];
    for lit in formula.clauses().flatten() {
        occurrences[lit.code()] += 1;
    }
    // A step looks at the clauses that contain the opposite of each literal of one clause.
    let work = |clause: &[Lit]| clause.iter().map(|&lit| occurrences[(!lit).code()]).sum();
    let step_work: u64 = formula.clauses().map(work).max().unwrap_or(0);
    let clauses = formula.num_clauses() as u64;
    (WORK / (1 + step_work + clauses / 8)).clamp((2 * clauses).clamp(1, MOST), MOST)
}

fn shown(options: impl Iterator<Item = WatchOption>, chosen: Lit) -> Vec<WatchOption> {
    options
        .enumerate()
        .filter(|(at, option)| *at < OPTIONS_SHOWN || option.token == chosen.to_dimacs())
        .map(|(_, option)| option)
        .collect()
}

impl Walker for WalkSatStepper<'_> {
    type Step = FlipStep;
    const WON: &'static str = "No box is empty, so the board is won.";

    fn walk(&mut self) -> Option<FlipStep> {
        self.step()
    }

    fn is_solved(&self) -> bool {
        self.cost() == 0
    }

    fn layout(&self) -> WatchLayout {
        WatchLayout {
            kept: self.assignment().literals().map(Lit::to_dimacs).collect(),
            selection: Vec::new(),
            cost: self.cost(),
        }
    }

    fn show(step: FlipStep, narrator: Narrator) -> (String, WatchAction) {
        let options = step.candidates.iter().map(|candidate| WatchOption {
            token: candidate.lit.to_dimacs(),
            breaks: candidate.breaks,
            chance: None,
            score: None,
        });
        let action = WatchAction::Flip {
            r#box: step.clause,
            token: step.chosen.lit.to_dimacs(),
            drawn: step.reason == FlipReason::Noise,
            options: shown(options, step.chosen.lit),
            cost: step.cost,
        };
        (narrator.describe_flip(&step), action)
    }
}

impl Walker for TokenStepper<'_> {
    type Step = TokenStep;
    const WON: &'static str =
        "Every box has selected a token and no two of them clash, so the board is won.";

    fn walk(&mut self) -> Option<TokenStep> {
        self.step()
    }

    fn is_solved(&self) -> bool {
        self.cost() == 0
    }

    fn layout(&self) -> WatchLayout {
        WatchLayout {
            kept: Vec::new(),
            selection: self.selection().to_vec(),
            cost: self.cost(),
        }
    }

    fn show(step: TokenStep, narrator: Narrator) -> (String, WatchAction) {
        let options = step.candidates.iter().map(|candidate| WatchOption {
            token: candidate.lit.to_dimacs(),
            breaks: candidate.breaks,
            // Rounded as in the sentence.
            chance: Some((candidate.chance * 100.0).round_ties_even() / 100.0),
            score: candidate.score,
        });
        let moved = step.moves.iter().map(|moved| (moved.clause, moved.to));
        let action = WatchAction::Select {
            r#box: step.clause,
            slot: step.chosen.position,
            token: step.chosen.lit.to_dimacs(),
            drawn: step.reason == TokenReason::Sampled,
            options: shown(options, step.chosen.lit),
            moved: moved.collect(),
            cost: step.cost,
        };
        (narrator.describe_selection(&step), action)
    }
}
