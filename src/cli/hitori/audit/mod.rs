//! `hitori audit`.

mod formula;
mod program;

use std::path::PathBuf;

use clap::ArgGroup;

use crate::cli::exit::Outcome;
use crate::cli::options::TimeLimit;
use crate::cli::puzzle::game::Game;
use crate::cli::puzzle::input::Reading;
use crate::sat::MAX_VARS;

/// Check someone's encoding of a puzzle, or their solver program
///
/// With --cnf, decides whether a formula has exactly the puzzle's solutions, and shows a shading on
/// which they differ. With --program, runs a solver on small puzzles that each expose a usual
/// mistake, for at most 10 seconds each unless --time-limit says otherwise. The program runs with
/// your own rights: it is not confined in any way.
///
/// Exits with 0 if the audit is passed, 1 if it is failed, 2 on bad input, and 3 with no answer.
#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("subject").required(true).args(["cnf", "program", "write_set"]),
    after_help = "Examples:
  tokensat hitori audit examples/hitori1.txt --cnf examples/hitori1-weak.cnf
  tokensat hitori audit puzzle.txt --cnf student.cnf --true-means white --offset 25
  tokensat hitori audit --program 'python3 hitori.py {}'
  tokensat hitori audit --write-set handout"
)]
pub(crate) struct Args {
    /// The puzzle that the formula encodes: a file, a puzz.link URL or a Singles ID
    #[arg(value_name = "PUZZLE", conflicts_with_all = ["program", "write_set"])]
    puzzle: Option<PathBuf>,
    /// The formula to audit, as DIMACS
    #[arg(long, value_name = "F", requires = "puzzle")]
    cnf: Option<PathBuf>,
    /// What it means that a cell's variable is true
    #[arg(long, value_enum, default_value_t, conflicts_with_all = ["program", "write_set"])]
    true_means: TrueMeans,
    /// The cell variables are K+1, K+2, … row by row
    #[arg(long, value_name = "K", default_value_t = 0, conflicts_with_all = ["program", "write_set"],
        value_parser = clap::value_parser!(u32).range(..MAX_VARS as i64))]
    offset: u32,
    /// A file that gives each cell's variable: laid out as the grid, or as lines `ROW COLUMN VARIABLE`
    #[arg(long, value_name = "F", conflicts_with_all = ["offset", "program", "write_set"])]
    map: Option<PathBuf>,
    /// The solver to audit; {} stands for the puzzle's file
    #[arg(long, value_name = "CMD")]
    program: Option<String>,
    /// Write the puzzles of --program to a folder, with their solutions
    #[arg(long, value_name = "FOLDER")]
    write_set: Option<PathBuf>,
    /// Print JSON: one line for a formula, or one for each puzzle
    #[arg(long, conflicts_with = "write_set")]
    json: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq, Eq)]
enum TrueMeans {
    #[default]
    Shaded,
    White,
}

pub(super) fn run(game: &Game, args: &Args) -> Outcome {
    match (&args.puzzle, &args.cnf, &args.program, &args.write_set) {
        (Some(puzzle), Some(cnf), ..) => formula::run(game, args, puzzle, cnf),
        (_, _, Some(line), _) => program::run(line, args.time_limit.time_limit, args.json),
        (.., Some(folder)) => program::write_set(folder),
        _ => unreachable!("clap requires a subject"),
    }
}

/// Lines of text, set in from the margin.
fn indented(text: &str, spaces: usize) -> String {
    text.lines()
        .flat_map(|line| [&"        "[..spaces], line, "\n"])
        .collect()
}
