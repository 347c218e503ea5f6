//! The `exercise` commands.

mod folder;
mod mark;
mod names;
mod new;
mod report;

use super::exit::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    New(Box<new::Args>),
    Mark(mark::Args),
}

pub(crate) fn run(command: Command) -> Outcome {
    match command {
        Command::New(args) => new::run(&args),
        Command::Mark(args) => mark::run(&args),
    }
}
