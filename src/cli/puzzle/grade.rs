//! `grade`.

use super::batch::{Batch, Task};
use super::game::Game;
use super::input::PuzzleArgs;
use super::report::print_rating;
use crate::cli::exit::{Exit, Outcome};
use crate::cli::output;
use crate::puzzle::Rating;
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

pub(crate) fn run(game: &Game, args: &Args) -> Outcome {
    let entries = args.puzzles.load(game);
    let grade = |task: Task| task.puzzle.grade(task.budget);
    args.batch.study(game, &entries, grade, |entry, rating| {
        if args.json {
            print_rating(entry, rating, ())?;
        } else if let Ok(rating) = rating {
            let word = match rating {
                Rating::Graded(grade) => grade.name(),
                Rating::SeveralSolutions => "several solutions",
                Rating::NoSolution => "no solution",
            };
            match entries.len() {
                1 => output::print(format_args!("{word}\n"))?,
                _ => output::print(format_args!("{}: {word}\n", printable(&entry.name())))?,
            }
        }
        Ok(match rating {
            Ok(Rating::Graded(_)) => Exit::Yes,
            _ => Exit::No,
        })
    })
}
