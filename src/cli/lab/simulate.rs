//! `lab simulate`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::boards::{Boards, Given};
use crate::cli::batch;
use crate::cli::board_input::RulesName;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::options::{Jobs, Seed, TimeLimit};
use crate::cli::output::{self, Draft};
use crate::lab::boards::Size;
use crate::lab::game_of;
use crate::lab::simulate::Player;
use crate::search::any_rule::AnyRule;

const DEFAULT_GAMES: usize = 100;

const EXAMPLES: &str = "\
Examples:
  tokensat lab simulate --rule jw --noise 0.2 --games 100 > jw.jsonl
  tokensat lab simulate --rule rule.json --player robot --seed 7 -o robot.jsonl
  tokensat lab simulate --game one-token --rule gsat --noise 0.2 > gsat.jsonl
  tokensat lab simulate --rule moms link.txt      play the boards of a study";

/// Write the play log of a simulated player
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How the player chooses: jw, moms, dlis, tuned; in the one-token game min-break, max-make,
    /// gsat; in both random, or a file from `lab fit` [default: jw, or min-break]
    #[arg(long, value_name = "R|FILE")]
    rule: Option<PathBuf>,
    /// The rules to play under [default: those of the player's rule or the links, or else classic]
    #[arg(long, value_enum, alias = "rules")]
    game: Option<RulesName>,
    /// The share of choices that are drawn by lot instead, from 0 to 1
    #[arg(long, value_name = "P", default_value = "0", value_parser = probability, allow_negative_numbers = true)]
    noise: f64,
    /// The chance of choosing although a move is forced, from 0 to 1
    #[arg(long, value_name = "P", default_value = "0", value_parser = probability, allow_negative_numbers = true)]
    overlook: f64,
    /// How many games [default: 100, or one for each BOARD]
    #[arg(long, value_name = "N")]
    games: Option<usize>,
    /// The player's name [default: made from the rule and the noise, as in sim-jw-0.2]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    limit: TimeLimit,
    /// Write to this file
    #[arg(short, long, value_name = "F")]
    output: Option<PathBuf>,
}

fn probability(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|p| (0.0..=1.0).contains(p));
    number
        .map(f64::abs)
        .ok_or("expected a number from 0 to 1, such as 0.2")
}

/// A link's own rules hold, unless `--game` names the others.
fn rule(args: &Args, given: &[Given]) -> Result<AnyRule, Failure> {
    let rule = args.rule.as_ref().map(AnyRule::from_argument).transpose()?;
    if let Some(game) = args.game {
        return Player::rule_for(rule, Some(game.into())).map_err(Failure::input);
    }
    let stated = given.iter().find_map(|it| it.rules);
    let own = rule
        .as_ref()
        .filter(|it| it.name() != "random")
        .map(game_of);
    let game = own.or(stated).unwrap_or_default();
    let is_other = |it: &&Given| it.rules.is_some_and(|rules| rules != game);
    if let Some(Given {
        source,
        rules: Some(other),
        ..
    }) = given.iter().find(is_other)
    {
        return Err(Failure::input(format!(
            "{source} is for the {other} rules, and this player knows the {game} ones: \
             --game {game} plays its boards under those"
        )));
    }
    Player::rule_for(rule, Some(game)).map_err(Failure::input)
}

pub(super) fn run(args: &Args) -> Outcome {
    let (given, size) = (args.boards.given()?, args.boards.size(Size::FOR_PROGRAMS)?);
    let mut player = Player::new(rule(args, &given)?, args.noise);
    player.overlook = args.overlook;
    player.name = args.player.clone().unwrap_or(player.name);
    let games = args.games.unwrap_or(match given.len() {
        0 => DEFAULT_GAMES,
        boards => boards,
    });
    let path = args
        .output
        .as_deref()
        .filter(|&path| path != Path::new("-"));
    let mut draft = path.map(Draft::create).transpose()?;
    let (seed, budget) = (args.seed.or_fresh(), args.limit.start());
    let play = |index: usize| -> Result<String, Failure> {
        let (board, study) = match index.checked_rem(given.len()) {
            Some(place) => (given[place].board.clone(), given[place].study.clone()),
            None => (size.draw(seed, index as u64, &budget)?, None),
        };
        let mut record = player.play(board, seed, index as u64, &budget)?;
        record.study = study;
        Ok(record.to_line() + "\n")
    };
    let write = |line: Result<String, Failure>| match &mut draft {
        Some(draft) => (draft.write_all(line?.as_bytes())).map_err(|error| draft.failure(&error)),
        None => output::print(line?),
    };
    batch::in_order(games, args.jobs.threads(), "games", play, write)?;
    draft.map(Draft::commit).transpose()?;
    Ok(Exit::Yes)
}
