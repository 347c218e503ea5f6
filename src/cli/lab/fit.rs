//! `lab fit`.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::logs::Logs;
use crate::cli::exit::{Failure, Outcome};
use crate::cli::output;
use crate::cli::table::{heading, name, table};
use crate::lab::NamedRule;
use crate::lab::analysis::best_players;
use crate::lab::fit::{FOLDS, Fit, FitError, sole_game};
use crate::lab::observe::Observer;
use crate::text::counted;
use crate::tokens::Rules;

const EXAMPLES: &str = "\
Examples:
  tokensat lab fit logs/*.jsonl -o rule.json
  tokensat lab fit logs/*.jsonl --best 5 --name 'Top of the class' -o rule.json
  tokensat solve hard.cnf --solver dpll --rule rule.json
  tokensat lab fit logs/*.jsonl --game one-token -o token.json
  tokensat solve hard.cnf --solver tokens --rule token.json";

/// Fit a rule to the free choices in play logs: for DPLL and CDCL, or for token search
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write the rule to this file; with -, print it in place of the results
    #[arg(short, long, value_name = "F")]
    output: Option<PathBuf>,
    /// Use only the K players whom `lab analyze` ranks highest
    #[arg(long, value_name = "K", alias = "top")]
    best: Option<NonZeroUsize>,
    /// A name for the rule, which Watch shows
    #[arg(long)]
    name: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Decides which games are held out together. The weights do not depend on it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    logs: Logs,
}

#[derive(Serialize)]
struct Results<'a> {
    players: BTreeSet<&'a str>,
    simulated: bool,
    #[serde(flatten)]
    fit: &'a Fit,
}

pub(super) fn run(args: &Args) -> Outcome {
    let prints_rule = args.output.as_deref() == Some(Path::new("-"));
    if prints_rule && args.json {
        let message = "-o - needs standard output to itself: leave out --json";
        return Err(Failure::input(message));
    }
    let (rules, budget) = (NamedRule::usual(), args.logs.limit.start());
    let observer = Observer {
        rules: &rules,
        keeps_options: true,
    };
    let reading = args.logs.read(observer, &budget)?;
    let mut games: Vec<_> = reading.corpus.games().iter().collect();
    sole_game(&games)?;
    if let Some(count) = args.best {
        let best = best_players(reading.corpus.games(), count.get());
        let (best, note) = best.map_err(Failure::input)?;
        note.into_iter().for_each(output::note);
        games.retain(|game| best.contains(&game.player));
    }
    let fit = Fit::of(games.iter().copied(), &rules, args.seed, &budget)?;
    games.retain(|game| game.choices().next().is_some());
    let results = Results {
        players: games.iter().map(|game| game.player.as_str()).collect(),
        simulated: games.iter().any(|game| game.simulated),
        fit: &fit,
    };
    if let Some(path) = &args.output {
        let rule = fit.file(args.name.as_deref().unwrap_or(""));
        output::deliver(Some(path), |out| out.write_all(rule.as_bytes()))?;
    }
    if args.json {
        output::print_json(&results)?;
    } else if !prints_rule {
        output::print(describe(&results, args.best.is_some()))?;
    }
    Ok(reading.exit())
}

fn describe(results: &Results, names_players: bool) -> String {
    let fit = results.fit;
    let names: Vec<_> = results.players.iter().map(|player| name(player)).collect();
    let who = match names_players || names.len() == 1 {
        true => names.join(", "),
        false => counted(names.len(), "player", "players"),
    };
    let weights = fit.weights.iter().map(|it| {
        let figures = it.weight.written(2, "");
        let sign = if figures.starts_with('-') { "" } else { " " };
        let figures = format!("{sign}{figures}");
        vec![it.feature.into(), figures, it.words.clone()]
    });
    let columns = heading(&["Feature", " Weight (95% interval)", "In words"]);
    let fitted = vec!["this rule".into(), fit.held_out_accuracy.percent()];
    let baselines = fit.baselines.iter();
    let baselines = baselines.map(|it| vec![it.rule.clone(), it.accuracy.percent()]);
    format!(
        "Fitted to {} free choices in {} {}games of {who}.{}\n\n{}\n\
         Accuracy on held-out games ({FOLDS} folds): how often the rule's move was the player's\n{}",
        fit.free_choices,
        fit.games,
        if fit.rules == Rules::Classic {
            ""
        } else {
            "one-token "
        },
        if results.simulated {
            "\nThey include simulated play."
        } else {
            ""
        },
        table([columns].into_iter().chain(weights), |_| false),
        table([fitted].into_iter().chain(baselines), |_| false),
    )
}

impl From<FitError> for Failure {
    fn from(error: FitError) -> Self {
        match error {
            FitError::OutOfBudget(error) => error.into(),
            FitError::BothGames { .. } => Self::input(format!(
                "{error}: choose with --game classic or --game one-token"
            )),
            FitError::TooLittleData { .. } => Self::input(error),
        }
    }
}
