//! `lab tune`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use serde::Serialize;
use serde_json::Value;

use super::compare::{Contest, describe};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::options::{Jobs, Seed, TimeLimit};
use crate::cli::table::{heading, table};
use crate::cli::{batch, interrupt, output};
use crate::lab::compare::Comparison;
use crate::lab::estimate::rounded;
use crate::lab::trial::{Contender, Protocol, RandomFormulas, Solver};
use crate::lab::tune::{HELD_OUT, Tuning};
use crate::sat::Budget;
use crate::search::branching::{Feature, Features, FittedRule, Rule};
use crate::search::conventions::Course;
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  tokensat lab tune --seed 1 -o best.json
  tokensat lab tune --from rule.json --features made_safe,left_with_one,contested -o best.json
  tokensat lab compare --rules best.json,rule.json --vars 100";

/// Search for the weights with which DPLL takes the fewest decisions on random 3-SAT
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write the rule to this file; with -, print it in place of the results
    #[arg(short, long, value_name = "F")]
    output: Option<PathBuf>,
    /// Start from this rule file or from `tuned`, and measure it beside the result [default: no weights]
    #[arg(long, value_name = "F")]
    from: Option<String>,
    /// Weigh only these features [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',',
        value_parser = PossibleValuesParser::new(Feature::ALL.map(Feature::name)))]
    features: Vec<String>,
    /// How many rounds of variation and selection
    #[arg(long, value_name = "R", default_value_t = 20,
        value_parser = clap::value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// How many fresh formulas each round has
    #[arg(long, value_name = "K", default_value_t = 20,
        value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// How many variables each has
    #[arg(long, value_name = "N", default_value_t = 60, alias = "colors",
        value_parser = clap::value_parser!(u32).range(3..=RandomFormulas::MAX_VARS as i64))]
    vars: u32,
    /// How many clauses each has [default: 4.26 for each variable, where they are hardest]
    #[arg(long, value_name = "M", alias = "boxes",
        value_parser = clap::value_parser!(u32).range(..=RandomFormulas::MAX_CLAUSES as i64))]
    clauses: Option<u32>,
    /// A name for the rule, which Watch shows
    #[arg(long)]
    name: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Leave out the times, so that the output repeats exactly
    #[arg(long)]
    no_time: bool,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
}

#[derive(Serialize)]
struct Results {
    /// Those that were completed.
    rounds: usize,
    /// As in its file.
    rule: Value,
    held_out: Option<Comparison>,
}

pub(super) fn run(args: &Args) -> Outcome {
    let prints_rule = args.output.as_deref() == Some(Path::new("-"));
    if prints_rule && args.json {
        return Err(Failure::input(
            "-o - needs standard output to itself: leave out --json",
        ));
    }
    let size = RandomFormulas::new(args.vars as usize, args.clauses.map(|it| it as usize));
    let size = size.map_err(Failure::input)?;
    let from = args.from.as_deref().map(Rule::from_argument).transpose()?;
    let start = match from.as_ref().map(Rule::weights) {
        Some(None) => {
            return Err(Failure::input(
                "--from needs weights: a rule file, or `tuned`",
            ));
        }
        weights => weights.flatten().unwrap_or_default(),
    };
    let (seed, budget) = (args.seed.or_fresh(), args.limit.start());
    let (rule, rounds) = args.search(&start, size, seed, &budget)?;
    let rule = rule.with_name(args.name.as_deref().unwrap_or(""));
    // Ctrl-C or the time limit must not cost the rounds that are done.
    if let Some(path) = &args.output {
        output::deliver(Some(path), |out| out.write_all(rule.to_json().as_bytes()))?;
    }
    let mut results = Results {
        rounds,
        rule: serde_json::from_str(&rule.to_json()).expect("a rule file is JSON"),
        held_out: None,
    };
    if rounds == args.rounds as usize && !prints_rule {
        let mut rules = vec![
            ("moms", Rule::Moms),
            ("this rule", Rule::Fitted(rule.clone())),
        ];
        rules.extend(args.from.as_deref().zip(from));
        results.held_out = args.measure(rules, size, seed, &budget)?;
    }
    if args.json {
        output::print_json(&results)?;
    } else if !prints_rule {
        output::print(args.describe(&rule, &results))?;
    }
    if rounds < args.rounds as usize || !prints_rule && results.held_out.is_none() {
        let why = interrupt::why_stopped();
        output::warn(format!(
            "stopped after {rounds} of {} rounds: {why}",
            args.rounds
        ));
        return Ok(Exit::NoAnswer);
    }
    Ok(Exit::Yes)
}

impl Args {
    /// The rule, and after how many rounds. Fails if there was no time for one.
    fn search(
        &self,
        start: &Features,
        size: RandomFormulas,
        seed: u64,
        budget: &Budget,
    ) -> Result<(FittedRule, usize), Failure> {
        let is_weighed = |it: &Feature| {
            self.features.is_empty() || self.features.iter().any(|name| name == it.name())
        };
        let features = Vec::from_iter(Feature::ALL.into_iter().filter(is_weighed));
        let (rounds, count) = (self.rounds as usize, self.count as usize);
        let mut tuning = Tuning::new(start, &features, rounds, seed);
        for round in 0..rounds {
            let first = tuning.first_formula(count);
            let work = |index| tuning.costs(&size.draw(seed, first + index as u64), budget);
            let (mut costs, what) = (
                Vec::new(),
                format!("formulas of round {} of {rounds}", round + 1),
            );
            let ended = batch::in_order(count, self.jobs.threads(), &what, work, |found| {
                costs.push(found?);
                Ok(())
            });
            match ended {
                Ok(()) => tuning.learn(&costs),
                Err(_) if round > 0 && budget.is_spent() => return Ok((tuning.rule(), round)),
                Err(failure) => return Err(failure),
            }
        }
        Ok((tuning.rule(), rounds))
    }

    /// On the seed's first formulas, which no round has seen. `None` if it was stopped.
    fn measure(
        &self,
        rules: Vec<(&str, Rule)>,
        size: RandomFormulas,
        seed: u64,
        budget: &Budget,
    ) -> Result<Option<Comparison>, Failure> {
        let protocol = Protocol::new(Solver::Dpll, Course::default(), None, None, false);
        let named = |(name, rule): (&str, Rule)| (name.into(), Contender::Branching(rule.into()));
        let contest = Contest {
            protocol: protocol.map_err(Failure::input)?,
            rules: rules.into_iter().map(named).collect(),
            given: Vec::new(),
            drawn: (size, HELD_OUT),
            seed,
            time_limit: None,
            is_timed: !self.no_time,
        };
        let (comparison, ended) = contest.hold(self.jobs, budget)?;
        Ok(ended.ok().map(|()| comparison))
    }

    fn describe(&self, rule: &FittedRule, results: &Results) -> String {
        let row =
            |(feature, &weight): (Feature, _)| vec![feature.name().into(), rounded(weight, 3)];
        let rows = Feature::ALL.into_iter().zip(rule.weights()).map(row);
        let held_out = results.held_out.as_ref().map(describe);
        format!(
            "Tuned for {}, each on {} of {} variables.\n\n{}{}",
            counted(results.rounds, "round", "rounds"),
            counted(self.count as usize, "fresh formula", "fresh formulas"),
            self.vars,
            table(
                [heading(&["Feature", "Weight"])].into_iter().chain(rows),
                |column| column > 0
            ),
            held_out.map_or(String::new(), |text| format!(
                "\nOn formulas that it was not tuned on:\n{text}"
            )),
        )
    }
}
