//! `lab compare`.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::rules;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::formula_input::{AnyInputs, FormulaSyntax, described};
use crate::cli::memory;
use crate::cli::options::{self, Jobs, Seed};
use crate::cli::table::{heading, name, table};
use crate::cli::{batch, interrupt, output};
use crate::lab::compare::{Comparison, Cost, Trial};
use crate::lab::estimate::{Estimate, rounded};
use crate::lab::report::{amount, figure};
use crate::lab::trial::{Contender, Protocol, RandomFormulas, Run, Solver, rule_seed};
use crate::sat::{Budget, Formula};
use crate::search::branching::Rule;
use crate::search::conventions::{Course, Pick};

const BAR_WIDTH: f64 = 40.0;
/// Up to so many given formulas also get a row each.
const MAX_LISTED: usize = 40;

const EXAMPLES: &str = "\
Examples:
  tokensat lab compare --rules moms,tuned,rule.json --vars 100 --plot costs.svg
  tokensat lab compare --rules jw,moms,dlis --time-limit 10 formulas/*.cnf
  tokensat lab compare --solver cdcl --rules first,vsids --phase false --restarts 10
  tokensat lab compare --solver local --rules probsat,tokens,min-break --seeds 20";

/// Run a solver with each rule on the same formulas, and compare decisions or steps, and time
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("files", described("Formulas, as for `solve` [default: random 3-SAT]")))]
pub(crate) struct Args {
    #[command(flatten)]
    given: AnyInputs,
    /// DPLL and CDCL are compared by decisions, and local searches by steps
    #[arg(long, default_value = "dpll")]
    solver: Solver,
    /// Each is held against the first: jw, moms, dlis, random, tuned, first, vsids, or rule files
    /// [default: jw,moms,dlis,random]. With --solver local: probsat, walksat, tokens, tokens-plain,
    /// or rules for token search [default: probsat,walksat,tokens]
    #[arg(long, value_name = "R,…", value_delimiter = ',')]
    rules: Vec<String>,
    /// How many runs a local search gets on each formula [default: 10]
    #[arg(long, value_name = "K")]
    seeds: Option<usize>,
    /// How many random formulas
    #[arg(long, value_name = "K", default_value_t = 100, conflicts_with = "inputs",
        value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// How many variables each has
    #[arg(long, value_name = "N", default_value_t = 50, conflicts_with = "inputs", alias = "colors",
        value_parser = clap::value_parser!(u32).range(3..=RandomFormulas::MAX_VARS as i64))]
    vars: u32,
    /// How many clauses each has [default: 4.26 for each variable, where they are hardest]
    #[arg(long, value_name = "M", conflicts_with = "inputs", alias = "boxes",
        value_parser = clap::value_parser!(u32).range(..=RandomFormulas::MAX_CLAUSES as i64))]
    clauses: Option<u32>,
    /// Also draw the results, as SVG
    #[arg(long, value_name = "F")]
    plot: Option<PathBuf>,
    /// Print the results, and every single run, as JSON
    #[arg(long)]
    json: bool,
    /// Leave out the times, so that the output repeats exactly
    #[arg(long)]
    no_time: bool,
    /// Stop a run after this many seconds. It counts against its rule
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    time_limit: Option<Duration>,
    /// The same after this many decisions or steps [default for local searches without --time-limit: 1000000]
    #[arg(long, value_name = "N", value_parser = options::steps)]
    step_limit: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    syntax: FormulaSyntax,
    #[command(
        flatten,
        next_help_heading = "A course's conventions, for DPLL and CDCL"
    )]
    course: Course,
}

pub(super) fn run(args: &Args) -> Outcome {
    output::extension_among(args.plot.as_deref(), &["svg"])?;
    let prints_plot = args.plot.as_deref() == Some(Path::new("-"));
    if prints_plot && args.json {
        let message = "--plot - needs standard output to itself: leave out --json";
        return Err(Failure::input(message));
    }
    if let Some(flag) = args.syntax.given().filter(|_| args.given.0.is_empty()) {
        return Err(Failure::input(format!(
            "{flag} is for formulas that are given, and there are none"
        )));
    }
    let (course, has_time_limit) = (args.course.clone(), args.time_limit.is_some());
    let protocol = Protocol::new(
        args.solver,
        course,
        args.seeds,
        args.step_limit,
        has_time_limit,
    );
    let protocol = protocol.map_err(Failure::input)?;
    let rules = rules::contenders(&args.rules, args.solver)?;
    let size = RandomFormulas::new(args.vars as usize, args.clauses.map(|it| it as usize));
    let size = size.map_err(Failure::input)?;
    let mut exit = Exit::Yes;
    let mut given: Vec<(String, Formula)> = Vec::new();
    for input in &args.given.0 {
        let (source, budget) = (input.name(), options::budget_for(args.time_limit));
        let read = args.syntax.within(&budget).read(input).and_then(|formula| {
            memory::require_to_step(&formula, &source)?;
            let suits = protocol.conventions(&formula, Pick::First, 0);
            suits.map_err(|why| Failure::input(format!("{source}: {why}")))?;
            Ok(formula)
        });
        match read {
            // A copy would pass for more evidence.
            Ok(formula) => match given.iter().find(|(_, earlier)| *earlier == formula) {
                Some((earlier, _)) => output::note(format!(
                    "{source} repeats the formula of {earlier}, which counts once"
                )),
                None => given.push((source, formula)),
            },
            Err(failure) => exit = exit.max(failure.report()),
        }
    }
    if given.is_empty() && !args.given.0.is_empty() {
        return Ok(exit);
    }
    let draws = |(_, rule): &(_, Contender)| match rule {
        Contender::Branching(pick) => *pick == Pick::Best(Rule::Random),
        Contender::Local(..) => true,
    };
    let draws = given.is_empty() || rules.iter().any(draws);
    let contest = Contest {
        protocol,
        rules,
        given,
        drawn: (size, args.count as usize),
        seed: if draws { args.seed.or_fresh() } else { 0 },
        time_limit: args.time_limit,
        is_timed: !args.no_time,
    };
    let (comparison, ended) = contest.hold(args.jobs, &interrupt::budget())?;
    if let Err(failure) = ended {
        exit = exit.max(failure.report());
    }
    if let Some(warning) = comparison.warning() {
        exit = exit.max(Exit::NoAnswer);
        output::warn(warning);
    }
    if args.json {
        output::print_json(&comparison)?;
    } else if !prints_plot {
        output::print(describe(&comparison) + &bars(&comparison))?;
        if (1..=MAX_LISTED).contains(&contest.given.len()) {
            output::print(format!("\n{}", by_formula(&comparison)))?;
        }
    }
    // Last, so that a bad path does not cost the results of a long run.
    if let Some(path) = &args.plot {
        let svg = comparison.to_svg();
        output::deliver(Some(path), |out| out.write_all(svg.as_bytes()))?;
    }
    Ok(exit)
}

/// All that decides a comparison.
pub(super) struct Contest {
    pub(super) protocol: Protocol,
    pub(super) rules: Vec<(String, Contender)>,
    pub(super) given: Vec<(String, Formula)>,
    /// Their size and number, if none are given.
    pub(super) drawn: (RandomFormulas, usize),
    pub(super) seed: u64,
    /// For each run.
    pub(super) time_limit: Option<Duration>,
    pub(super) is_timed: bool,
}

impl Contest {
    /// The formulas that were completed before `budget` was spent, and why it ended early, if it
    /// did. A run that Ctrl-C stopped is no time-out, so it is not among them.
    pub(super) fn hold(
        &self,
        jobs: Jobs,
        budget: &Budget,
    ) -> Result<(Comparison, Result<(), Failure>), Failure> {
        let count = match self.given.len() {
            0 => self.drawn.1,
            given => given,
        };
        // A job is one run, so that a single formula keeps several cores busy.
        let each = self.rules.len() * self.protocol.seeds;
        let passed_over = vec![OnceLock::new(); count];
        let work = |job: usize| {
            let (index, drawn) = (job / each, OnceLock::new());
            let formula = match self.given.get(index) {
                Some((_, formula)) => formula,
                None => drawn.get_or_init(|| self.drawn.0.draw(self.seed, index as u64)),
            };
            let is_hopeless = || {
                self.protocol
                    .passes_over(formula, &self.for_one_run(budget))
            };
            let run = match passed_over[index].get_or_init(is_hopeless) {
                true => None,
                false => Some(self.measure(formula, index, job % each, budget)?),
            };
            budget.check()?;
            Ok::<_, Failure>(run)
        };
        let mut runs = Vec::new();
        let ended = batch::in_order(count * each, jobs.threads(), "runs", work, |run| {
            runs.push(run?);
            Ok(())
        });
        if !budget.is_spent()
            && let Err(failure) = ended
        {
            return Err(failure);
        }
        let trials = runs.chunks_exact(each).enumerate();
        let trials = trials.map(|(index, runs)| Trial {
            source: match self.given.get(index) {
                Some((source, _)) => source.clone(),
                None => format!("random {}", index + 1),
            },
            runs: runs.iter().flatten().copied().collect(),
        });
        let names = Vec::from_iter(self.rules.iter().map(|(name, _)| name.as_str()));
        let comparison = Comparison::of(&self.protocol, &names, trials.collect());
        Ok((comparison.map_err(Failure::no_answer)?, ended))
    }

    fn for_one_run(&self, budget: &Budget) -> Budget {
        match self.time_limit {
            Some(_) => options::budget_for(self.time_limit),
            None => budget.clone(),
        }
    }

    /// Run number `at` of formula number `index`.
    fn measure(
        &self,
        formula: &Formula,
        index: usize,
        at: usize,
        budget: &Budget,
    ) -> Result<Run, Failure> {
        let seeds = self.protocol.seeds;
        let (rule, lot) = (
            &self.rules[at / seeds].1,
            rule_seed(self.seed, index as u64),
        );
        let (budget, start) = (self.for_one_run(budget), Instant::now());
        let run = self.protocol.run(formula, rule, (lot, at % seeds), &budget);
        let mut run = run.map_err(Failure::input)?;
        run.seconds = self.is_timed.then(|| start.elapsed().as_secs_f64());
        Ok(run)
    }
}

pub(super) fn describe(comparison: &Comparison) -> String {
    let (first, rules) = (&comparison.rules[0], &comparison.rules);
    let ratio = format!("Ratio to {}", name(&first.rule));
    let ratio_of = |at: usize, ratio: Option<Estimate>| match at {
        0 => figure(ratio, |_| "1".into()),
        _ => figure(ratio, |ratio| ratio.written(2, "")),
    };
    let of_work = |(at, cost): (usize, &Cost)| {
        let unless_first = |text: String| figure((at > 0).then_some(text), |text| text);
        vec![
            name(&cost.rule),
            figure(cost.geometric_mean, amount),
            ratio_of(at, cost.geometric_ratio),
            unless_first(cost.wins.to_string()),
            unless_first(cost.losses.to_string()),
            unless_first(match cost.p_value {
                ..0.001 => "p < 0.001".into(),
                p => format!("p = {p:.3}"),
            }),
            cost.unfinished.to_string(),
        ]
    };
    let columns = [
        "Rule",
        comparison.measure(),
        &ratio,
        "Wins",
        "Losses",
        "Sign test",
        "Unfinished",
    ];
    let shown = columns.len() - usize::from(rules.iter().all(|cost| cost.unfinished == 0));
    let rows = [heading(&columns)]
        .into_iter()
        .chain(rules.iter().enumerate().map(of_work));
    let work = table(rows.map(|row| row[..shown].into()), |column| {
        matches!(column, 3 | 4 | 6)
    });
    let mut text = format!("{}\n{work}", comparison.summary());
    if first.geometric_seconds.is_some() {
        let of_time = |(at, cost): (usize, &Cost)| {
            let ratio = ratio_of(at, cost.geometric_seconds_ratio);
            vec![name(&cost.rule), figure(cost.milliseconds(), amount), ratio]
        };
        let columns = heading(&["Rule", "Milliseconds", &ratio]);
        let rows = [columns]
            .into_iter()
            .chain(rules.iter().enumerate().map(of_time));
        text = text + "\n" + &table(rows, |_| false);
    }
    text
}

/// Given formulas may differ so much that any mean hides most of them.
fn by_formula(comparison: &Comparison) -> String {
    let mut columns = vec![format!("{} on", comparison.measure())];
    columns.extend(comparison.rules.iter().map(|cost| name(&cost.rule)));
    let row = |trial: &Trial| {
        let cell = |runs: &[Run]| match trial.charge(runs) {
            charge if charge.unfinished == 0 && runs.len() > 1 => rounded(charge.work.log.exp(), 0),
            charge if charge.unfinished == 0 => runs[0].work().to_string(),
            charge if charge.unfinished < runs.len() => format!("{} unfinished", charge.unfinished),
            _ => "unfinished".into(),
        };
        let cells = trial.runs.chunks(comparison.seeds).map(cell);
        let mut row = Vec::from_iter([name(&trial.source)].into_iter().chain(cells));
        row.resize(1 + comparison.rules.len(), "no model".into());
        row
    };
    let rows = comparison.trials.iter().map(row);
    table([columns].into_iter().chain(rows), |column| column > 0)
}

/// An interval that dwarfs the ratios is cut off.
fn bars(comparison: &Comparison) -> String {
    let ratios = || {
        comparison
            .rules
            .iter()
            .filter_map(|cost| cost.geometric_ratio)
    };
    if ratios().all(|ratio| ratio.high.is_none()) {
        return "\nToo little data: an interval takes at least 2 formulas.\n".into();
    }
    let largest = ratios().map(|ratio| ratio.value).fold(1.0, f64::max);
    let top = ratios()
        .filter_map(|ratio| ratio.high)
        .fold(largest, f64::max);
    let top = top.min(2.0 * largest);
    let cells = |value: f64| (BAR_WIDTH * (value / top).min(1.0)).round() as usize;
    let bar = |ratio: Estimate| {
        let (solid, all) = (cells(ratio.value), cells(ratio.high.unwrap_or(ratio.value)));
        "█".repeat(solid) + &"░".repeat(all - solid)
    };
    let row = |cost: &Cost| vec![name(&cost.rule), figure(cost.geometric_ratio, bar)];
    let bars = table(comparison.rules.iter().map(row), |_| false);
    let measure = comparison.measure();
    format!("\n{measure}, shaded on to the top of the ratio's interval\n{bars}")
}
