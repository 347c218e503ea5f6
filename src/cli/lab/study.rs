//! `lab study`.

use std::path::PathBuf;

use super::boards::{Boards, Given};
use crate::cli::board_input::{PageAddress, RulesName};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::options::{Seed, TimeLimit};
use crate::cli::output;
use crate::lab::boards::Size;
use crate::lab::study::{Offer, Study};
use crate::tokens::Rules;

const EXAMPLES: &str = "\
Examples:
  tokensat lab study --name week-3 --games 12 --base https://example.org/sat/
  tokensat lab study --name warm-up easy.cnf medium.cnf hard.cnf -o link.txt";

/// Make a link that gives everyone the same boards in the same order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The name that players see and that their logs carry
    #[arg(long, default_value = "study")]
    name: String,
    /// How many random boards
    #[arg(
        long,
        value_name = "N",
        default_value_t = 12,
        conflicts_with = "inputs"
    )]
    games: usize,
    #[command(flatten)]
    boards: Boards,
    /// The rules to play under [default: those of the links given, or else classic]
    #[arg(long, value_enum)]
    rules: Option<RulesName>,
    /// The help that players may ask for [default: none]
    #[arg(long, value_enum, value_name = "AID,…", value_delimiter = ',')]
    aids: Vec<Offer>,
    #[command(flatten)]
    page: PageAddress,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    limit: TimeLimit,
    /// Write to this file
    #[arg(short, long, value_name = "F")]
    output: Option<PathBuf>,
}

/// The rules on which the links among the boards agree.
fn stated_rules(given: &[Given]) -> Result<Rules, Failure> {
    let mut stated = given.iter().filter_map(|it| Some((it.rules?, &it.source)));
    let Some((rules, source)) = stated.next() else {
        return Ok(Rules::default());
    };
    match stated.find(|&(other, _)| other != rules) {
        None => Ok(rules),
        Some((other, other_source)) => Err(Failure::input(format!(
            "{source} is for the {rules} rules, and {other_source} for the {other} rules: choose with --rules"
        ))),
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let given = args.boards.given()?;
    let rules = args
        .rules
        .map_or_else(|| stated_rules(&given), |name| Ok(name.into()))?;
    let mut boards: Vec<_> = given.into_iter().map(|it| it.board).collect();
    if boards.is_empty() {
        Study::check(&args.name, args.games)?;
        let size = args.boards.size(Size::FOR_PEOPLE)?;
        let (seed, budget) = (args.seed.or_fresh(), args.limit.start());
        for index in 0..args.games {
            boards.push(size.draw(seed, index as u64, &budget)?);
        }
    }
    let url = Study::new(&args.name, rules, args.aids.clone(), boards)?.url(&args.page.base)?;
    output::deliver(args.output.as_deref(), |out| writeln!(out, "{url}"))?;
    Ok(Exit::Yes)
}
