//! `tokens generate`.

use std::path::PathBuf;

use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::options::{Seed, TimeLimit};
use crate::cli::output;
use crate::sat::{Budget, Random, dimacs};
use crate::tokens::Board;
use crate::tokens::generate::{GenerateError, Settings, generate};
use crate::tokens::reasoning::Grade;

const EXAMPLES: &str = "\
Examples:
  tokensat tokens generate --grade hard --unique -o board.cnf
  tokensat tokens generate --colors 5 --boxes 12 --infeasible --seed 7";

/// Make a board, graded by the reasoning that it needs, and write it as DIMACS
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    limit: TimeLimit,
    /// Write to this file
    #[arg(short, long, value_name = "F")]
    output: Option<PathBuf>,
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Recipe {
    /// How many colours [default: to suit the grade]
    #[arg(long, value_name = "N", alias = "colours")]
    colors: Option<usize>,
    /// How many boxes [default: to suit the grade and the colours]
    #[arg(long, value_name = "M")]
    boxes: Option<usize>,
    /// The reasoning that the board needs [default: medium, if the size allows]
    #[arg(long, value_enum, value_name = "GRADE")]
    grade: Option<Grade>,
    /// Exactly one solution
    #[arg(long)]
    unique: bool,
    /// No solution: a board to refute
    #[arg(long)]
    infeasible: bool,
}

impl Recipe {
    pub(super) fn make(
        self,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<(Board, Grade), Failure> {
        let Self {
            colors,
            boxes,
            grade,
            unique,
            infeasible,
        } = self;
        let settings = Settings {
            colors,
            boxes,
            grade,
            unique,
            infeasible,
        };
        generate(settings, random, budget).map_err(|error| match error {
            GenerateError::OutOfBudget(error) => error.into(),
            GenerateError::NotFound(_) => Failure::no_answer(error),
            GenerateError::Impossible(_) | GenerateError::TooLarge(_) => Failure::input(error),
        })
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let (board, grade) = args
        .recipe
        .make(&mut Random::new(args.seed.or_fresh()), &args.limit.start())?;
    let solutions = match args.recipe {
        Recipe { unique: true, .. } => "exactly one solution",
        Recipe {
            infeasible: true, ..
        } => "no solution",
        _ => "at least one solution",
    };
    output::deliver(args.output.as_deref(), |out| {
        writeln!(out, "c A token board of grade {grade}, with {solutions}.")?;
        write!(out, "{}", dimacs::display(board.formula()))
    })?;
    Ok(Exit::Yes)
}
