//! `explain`.

use serde::Serialize;

use super::batch::{Batch, Task};
use super::game::{Game, Rows, Solution};
use super::input::PuzzleArgs;
use super::narration::Narrator;
use super::report::print_rating;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::output;
use crate::puzzle::{Cell, Conflict, Explanation, Rating, Step, Verdict, verbs};
use crate::text::printable;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    puzzles: PuzzleArgs,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    batch: Batch,
}

#[derive(Default, Serialize)]
struct Details<'a> {
    steps: &'a [Step],
    #[serde(flatten)]
    solution: Option<Solution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_doubt: Option<&'a [Cell]>,
    #[serde(skip_serializing_if = "<[Cell]>::is_empty")]
    undecided: &'a [Cell],
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<[Rows; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<&'a Conflict>,
}

pub(crate) fn run(game: &Game, args: &Args) -> Outcome {
    let entries = args.puzzles.load(game);
    let explain = |task: Task| {
        let (clues, format, mut told) = (&task.found.clues, task.puzzle.format(), 0);
        if args.json || entries.len() > 1 {
            return Ok((verbs::explain(task.puzzle, task.budget)?, format, told));
        }
        // Steps that could not be written stay untold, so the same failure ends the command below.
        let mut is_writable = true;
        let explanation = verbs::explain_aloud(task.puzzle, task.budget, &mut |steps| {
            is_writable = is_writable
                && output::stream(|out| {
                    Narrator {
                        out,
                        clues,
                        format: &format,
                    }
                    .steps(steps, told)
                })
                .is_ok();
            told += if is_writable { steps.len() } else { 0 };
        })?;
        Ok((explanation, format, told))
    };
    let mut gap = "";
    args.batch.study(game, &entries, explain, |entry, result| {
        let rating = result.as_ref().map(|(it, ..)| it.verdict.rating());
        let rating = rating.map_err(|&failure| failure);
        if args.json {
            let details = result.as_ref().map(|(it, ..)| details(game, it));
            print_rating(entry, rating, details.unwrap_or_default())?;
        } else if let (Ok((explanation, format, told)), Ok(found)) = (&result, &entry.puzzle) {
            output::stream(|out| {
                if entries.len() > 1 {
                    let gap = std::mem::replace(&mut gap, "\n");
                    writeln!(out, "{gap}== {} ==", printable(&entry.name()))?;
                }
                let clues = &found.clues;
                Narrator { out, clues, format }.finish(explanation, *told)
            })?;
        }
        Ok(match rating {
            Ok(Rating::NoSolution) => Exit::No,
            _ => Exit::Yes,
        })
    })
}

fn details<'a>(game: &Game, explanation: &'a Explanation) -> Details<'a> {
    let mut details = Details {
        steps: &explanation.steps,
        ..Details::default()
    };
    match &explanation.verdict {
        Verdict::Unique { solution, .. } => details.solution = Some(game.solution(solution)),
        Verdict::Several {
            solutions,
            in_doubt,
            undecided,
        } => {
            details.in_doubt = Some(in_doubt);
            details.undecided = undecided;
            details.solutions = Some(solutions.each_ref().map(|it| game.rows(it)));
        }
        Verdict::Unsolvable(conflict) => details.conflict = Some(conflict),
    }
    details
}
