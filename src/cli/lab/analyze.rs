//! `lab analyze`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::logs::Logs;
use super::{csv, rules};
use crate::cli::exit::{Failure, Outcome};
use crate::cli::output;
use crate::cli::table::{heading, name, table};
use crate::lab::analysis::{MIN_GAMES, Profile, analyze};
use crate::lab::estimate::{Estimate, rounded};
use crate::lab::likeness::Likeness;
use crate::lab::observe::Observer;
use crate::lab::report::{self, figure};
use crate::lab::{NamedRule, games_in};
use crate::search::branching::Rule;
use crate::text::printable;
use crate::tokens::Rules;

const EXAMPLES: &str = "\
Examples:
  tokensat lab analyze logs/*.jsonl --report report.html
  tokensat lab analyze logs/*.jsonl --study week-3 --csv > decisions.csv
  tokensat lab simulate --rule moms --noise 0.2 | tokensat lab analyze - --json";

/// Replay play logs, rank the players, and name the rule that each plays like
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, alias = "analyse")]
pub(crate) struct Args {
    /// The rules to hold the play against, or files from `lab fit` [default: jw,moms,dlis for
    /// classic games, and min-break,max-make,gsat for one-token games]
    #[arg(long, value_name = "R,…", value_delimiter = ',')]
    rules: Vec<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Print one row for each free choice, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Give every move a row in the CSV, with its kind
    #[arg(long, requires = "csv")]
    all_moves: bool,
    /// Also write the results as one HTML page with plots
    #[arg(long, value_name = "F")]
    report: Option<PathBuf>,
    #[command(flatten)]
    logs: Logs,
}

#[derive(Serialize)]
struct Results<'a> {
    players: &'a [Profile],
    games: usize,
    duplicates: usize,
    skipped: usize,
    problems: &'a [String],
}

pub(super) fn run(args: &Args) -> Outcome {
    let mut given = rules::resolve(&args.rules)?;
    // It is what the others are held against.
    given.retain(|named| named.rule != Rule::Random.into());
    if given.is_empty() && !args.rules.is_empty() {
        return Err(Failure::input("--rules needs a rule other than random"));
    }
    let rules = NamedRule::completed(&given);
    output::extension_among(args.report.as_deref(), &["html"])?;
    let prints_report = args.report.as_deref() == Some(Path::new("-"));
    if prints_report && (args.json || args.csv) {
        let message = "--report - needs standard output to itself: leave out --json and --csv";
        return Err(Failure::input(message));
    }
    let observer = Observer {
        rules: &rules,
        keeps_options: false,
    };
    let reading = args.logs.read(observer, &args.logs.limit.start())?;
    let games = reading.corpus.games();
    NamedRule::require_games(&given, games).map_err(Failure::input)?;
    let players = analyze(games, &rules);
    if let Some(path) = &args.report {
        let page = report::page(&players, reading.skipped, &reading.problems);
        output::deliver(Some(path), |out| out.write_all(page.as_bytes()))?;
    }
    if args.csv {
        for player in &players {
            if let Some(repeats) = player.repeats() {
                output::note(format!("{}: {repeats}", name(&player.player)));
            }
        }
        output::stream(|out| csv::write(out, games, &rules, args.all_moves))?;
    } else if args.json {
        output::print_json(&Results {
            players: &players,
            games: games.len(),
            duplicates: reading.corpus.duplicates(),
            skipped: reading.skipped,
            problems: &reading.problems,
        })?;
    } else if !prints_report {
        let tables = games_in(games.iter()).into_iter();
        let tables: String = tables
            .map(|game| agreement(&players, game, &rules))
            .collect();
        output::print(format_args!(
            "{}{tables}{}",
            ranking(&players),
            remarks(&players)
        ))?;
    }
    Ok(reading.exit())
}

fn ranking(players: &[Profile]) -> String {
    let columns = heading(&[
        "Rank",
        "Player",
        "Games",
        "Won",
        "Refuted",
        "Hints",
        "Backtracks",
        "Median time",
        "Forced seen",
    ]);
    let row = |player: &Profile| {
        vec![
            figure(player.rank, |rank| rank.to_string()),
            name(&player.player),
            player.games.to_string(),
            player.wins.to_string(),
            player.refutations.to_string(),
            player.hints.to_string(),
            player.backtracks.to_string(),
            figure(player.median_seconds, report::seconds),
            figure(player.forced_share, |it| rounded(100.0 * it.value, 0) + "%"),
        ]
    };
    let rows = players.iter().map(row);
    table([columns].into_iter().chain(rows), |column| column != 1)
}

fn agreement(players: &[Profile], game: Rules, rules: &[NamedRule]) -> String {
    let mut columns = heading(&["Player", "Choices"]);
    columns.extend(NamedRule::of_game(rules, game).map(|named| name(&named.name)));
    columns.push("Plays like".into());
    let row = |player: &str, likeness: &Likeness| {
        let mut cells = vec![name(player), likeness.free_choices.to_string()];
        let shares = likeness.agreement.iter().map(|it| it.above_chance);
        cells.extend(shares.map(|share| figure(share, Estimate::percent)));
        cells.push(match likeness.enough_data {
            true => name(&likeness.closest),
            false => "too little data".into(),
        });
        cells
    };
    let rows = players.iter().filter_map(|it| {
        Some(row(
            &it.player,
            it.likenesses().find(|it| it.rules == game)?,
        ))
    });
    format!(
        "\nAgreement above chance on {}free choices, with 95% intervals\n{}",
        if game == Rules::Classic {
            ""
        } else {
            "one-token "
        },
        table([columns].into_iter().chain(rows), |column| column == 1)
    )
}

/// Whatever a reader of the tables could take wrongly.
fn remarks(players: &[Profile]) -> String {
    let mut remarks = Vec::new();
    for player in players {
        let mut remark = |text: &str| {
            remarks.push(format!("{}: {}\n", name(&player.player), printable(text)));
        };
        for likeness in player.likenesses() {
            let game = player.other_game.as_ref().map(|_| likeness.rules);
            let game = game.map_or(String::new(), |game| format!("In {game} games: "));
            if !likeness.enough_data || !likeness.rivals.is_empty() {
                remark(&format!("{game}{}", likeness.verdict));
            }
            if let Some(note) = &likeness.note {
                remark(&format!("{game}{note}"));
            }
        }
        for caveat in player.caveats() {
            remark(&caveat);
        }
        if player.rank.is_none() {
            remark(&format!("Too few games to rank: it takes {MIN_GAMES}."));
        }
    }
    let simulated = players.iter().filter(|player| player.simulated);
    let simulated: Vec<_> = simulated.map(|player| name(&player.player)).collect();
    if simulated.len() == players.len() {
        remarks.push("Every player is simulated.\n".into());
    } else if !simulated.is_empty() {
        remarks.push(format!("Simulated: {}.\n", simulated.join(", ")));
    }
    if !remarks.is_empty() {
        remarks.insert(0, "\n".into());
    }
    remarks.concat()
}
