//! Which rules a `puzzle` or `sudoku` command works under, and `puzzle rules`.

use std::path::{Path, PathBuf};

use clap::Arg;
use clap::builder::PossibleValuesParser;

use super::game::{Game, failure_from};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::input::{read_text, source_name};
use crate::cli::options::Params;
use crate::cli::output;
use crate::puzzle::rules::Shipped;
use crate::puzzles::catalog::AnyKind;
use crate::text::listed;

const MAX_RULES_BYTES: u64 = 16 << 20;

/// The flags by which a family of commands knows its rules.
pub(crate) trait Choice: clap::Args {
    fn load(&self) -> Result<Game, Failure>;

    /// The help's examples of a verb, from what follows the verb and the rules in each.
    fn examples(verb: &str, rests: &[&str]) -> String {
        let line = |rest: &&str| format!("\n  {} {rest}", Self::command_line(verb));
        format!("Examples:{}", rests.iter().map(line).collect::<String>())
    }

    fn command_line(verb: &str) -> String;

    /// Gives a flag that all puzzles share the help that is true of these rules.
    fn tailor(arg: Arg) -> Arg {
        arg
    }
}

#[derive(clap::Args)]
pub(crate) struct AnyRules {
    #[arg(long, value_name = "KIND|FILE", help = format!("A file of rules, or one of {}", listed(AnyKind::names())))]
    rules: PathBuf,
    #[command(flatten)]
    params: Params,
}

#[derive(clap::Args)]
pub(crate) struct SudokuRules {
    #[command(flatten)]
    params: Params,
}

impl Choice for AnyRules {
    fn load(&self) -> Result<Game, Failure> {
        load(&self.rules, &self.params.values)
    }

    fn command_line(verb: &str) -> String {
        format!("tokensat puzzle {verb} --rules sudoku")
    }
}

impl Choice for SudokuRules {
    fn load(&self) -> Result<Game, Failure> {
        load(Path::new("sudoku"), &self.params.values)
    }

    fn command_line(verb: &str) -> String {
        format!("tokensat sudoku {verb}")
    }

    fn tailor(arg: Arg) -> Arg {
        match arg.get_long() {
            Some("param") => arg.help("Give the boxes another height, as in box_rows=3"),
            Some("encoding") => arg.help("The formula's encoding: minimal, efficient, extended or optimized [default: extended]"),
            Some("format") => arg.help("The puzzle's notation, where `singles` is a game ID of Solo [default: recognised from the content]"),
            _ => arg,
        }
    }
}

/// A kind's name comes before a file of that name, which `./` reaches.
fn load(rules: &Path, params: &[(String, i64)]) -> Result<Game, Failure> {
    let source = source_name(rules);
    let kind = if AnyKind::names().any(|name| name == source) {
        AnyKind::named(&source, params)
    } else if rules == Path::new("-") || rules.exists() {
        AnyKind::from_rules(&read_text(rules, MAX_RULES_BYTES)?, params)
    } else {
        let kinds = listed(AnyKind::names());
        return Err(Failure::input(format!(
            "there is no file or kind `{source}`: the kinds are {kinds}"
        )));
    };
    let kind = kind.map_err(|error| failure_from(&source, error))?;
    Ok(Game::new(kind, source))
}

/// Print the rules file of a kind, to read or to start your own from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tokensat puzzle rules akari
  tokensat puzzle rules sudoku > mine.sat")]
pub(crate) struct Args {
    /// The kind of puzzle
    #[arg(value_parser = PossibleValuesParser::new(Shipped::all().map(|kind| kind.name)))]
    kind: String,
}

pub(super) fn run(args: &Args) -> Outcome {
    let kind = Shipped::named(&args.kind);
    output::print(kind.expect("clap admits only these names").text)?;
    Ok(Exit::Yes)
}
