//! `check`.

use std::path::PathBuf;

use serde::Serialize;

use super::batch::{Task, with_only_puzzle};
use super::game::Game;
use super::input::{PuzzleArg, read_grid_text};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::input::source_name;
use crate::cli::options::budget_for;
use crate::cli::output;
use crate::puzzle::{Violation, list_cells, verbs};
use crate::text::printable;

pub(crate) const EXIT_CODES: &str = "\n\nExit codes: 0 correct, 1 a broken rule, 2 bad input.";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    puzzle: PuzzleArg,
    /// The answer, as `solve` prints it with or without --json; - for standard input
    #[arg(value_name = "SOLUTION")]
    solution: PathBuf,
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct JsonVerdict<'a> {
    correct: bool,
    violations: &'a [Violation],
}

pub(crate) fn run(game: &Game, args: &Args) -> Outcome {
    let found = args.puzzle.load_beside(game, &args.solution)?;
    let (text, source) = (read_grid_text(&args.solution)?, source_name(&args.solution));
    let work = |Task { puzzle, .. }: Task| {
        let read = puzzle.read_answer(&text);
        let (answer, notes) = read.map_err(|error| Failure::parse(&source, &error))?;
        notes
            .iter()
            .for_each(|note| output::note(format!("{source}: {note}")));
        let judgement = verbs::check(puzzle, answer)?;
        let (correct, violations) = (judgement.is_correct(), &judgement.violations);
        output::verdict(|out| {
            if args.json {
                output::write_json(
                    out,
                    &JsonVerdict {
                        correct,
                        violations,
                    },
                )
            } else if correct {
                writeln!(out, "correct")
            } else {
                (violations.iter())
                    .try_for_each(|it| writeln!(out, "rule {}: {}", it.rule, printable(&it.text)))
            }
        })?;
        if !judgement.needless.is_empty() {
            output::note(format!(
                "{} could be white",
                list_cells(&judgement.needless)
            ));
        }
        Ok(if correct { Exit::Yes } else { Exit::No })
    };
    with_only_puzzle(game, (&args.puzzle, &found), &budget_for(None), work)
}
