//! `lab`: play logs and branching rules.

mod analyze;
mod boards;
mod compare;
mod csv;
mod fit;
mod logs;
mod rules;
mod simulate;
mod study;
mod tune;

use crate::cli::exit::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Study(study::Args),
    Simulate(simulate::Args),
    Analyze(analyze::Args),
    Fit(fit::Args),
    Compare(compare::Args),
    Tune(tune::Args),
}

pub(crate) fn run(command: Command) -> Outcome {
    match command {
        Command::Study(args) => study::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Tune(args) => tune::run(&args),
    }
}
