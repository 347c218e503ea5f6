//! The `solve` command.

mod all;
mod dpll;
mod local;
mod project;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;

use super::exit::{Exit, Failure, Outcome};
use super::external::{External, SolverCommand, SolverName};
use super::formula_input::FormulaFile;
use super::options::{Jobs, Seed, TimeLimit};
use super::{interrupt, memory, output};
use crate::sat::{self, Answer, Budget, Compact, Formula, dimacs};
use report::Reporter;

const EXAMPLES: &str = "\
Examples:
  tokensat solve examples/colors.cnf
  tokensat solve -e '(a | b) & (!a | c)' --all --project a,b --json
  echo '(a | b) & !a' | tokensat solve - --count
  tokensat solve big.cnf.xz --solver tokens --seed 1 --time-limit 60
  tokensat solve examples/colors.cnf --solver dpll --trace
  tokensat solve hard.cnf --proof hard.drat

Exit codes: 10 satisfiable, 20 unsatisfiable, 0 unknown, 2 bad input, 3 a failed solver, too
little memory, or a count or list that is not finished.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    input: FormulaFile,
    /// Which solver to run
    #[arg(long, value_enum, default_value_t, value_name = "S")]
    solver: Method,
    #[command(flatten)]
    command: SolverCommand,
    /// Print only the exact number of models
    #[arg(long, conflicts_with_all = ["solver_cmd", "proof"])]
    count: bool,
    /// Print every model
    #[arg(long, conflicts_with_all = ["count", "proof"])]
    all: bool,
    /// Show and tell models apart by these variables alone: a,b or 1..9, or q for every q(…)
    #[arg(long, value_name = "NAMES")]
    project: Vec<String>,
    /// Print the answer, or each model, as a line of JSON
    #[arg(long, conflicts_with = "trace")]
    json: bool,
    /// If the formula is unsatisfiable, write a DRAT proof to this file
    #[arg(long, value_name = "F", conflicts_with = "solver_cmd")]
    proof: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten, next_help_heading = "Local search")]
    local: local::Options,
    #[command(flatten, next_help_heading = "DPLL and CDCL")]
    dpll: dpll::Options,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Method {
    #[default]
    Embedded,
    Picosat,
    Cadical,
    Kissat,
    Minisat,
    Cryptominisat5,
    Tokens,
    TokensPlain,
    Probsat,
    Walksat,
    Dpll,
    Cdcl,
}

impl Method {
    fn is_local(self) -> bool {
        matches!(
            self,
            Self::Tokens | Self::TokensPlain | Self::Probsat | Self::Walksat
        )
    }

    fn is_stepped(self) -> bool {
        matches!(self, Self::Dpll | Self::Cdcl)
    }

    fn external(self) -> Option<External> {
        External::named(match self {
            Self::Picosat => SolverName::Picosat,
            Self::Cadical => SolverName::Cadical,
            Self::Kissat => SolverName::Kissat,
            Self::Minisat => SolverName::Minisat,
            Self::Cryptominisat5 => SolverName::Cryptominisat5,
            _ => return None,
        })
    }
}

impl Args {
    fn external(&self) -> Option<External> {
        self.command.external().or_else(|| self.solver.external())
    }

    fn is_embedded(&self) -> bool {
        self.solver == Method::Embedded && self.external().is_none()
    }

    /// Writes `c` lines about a search, unless they would get between models or into JSON.
    fn comment(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        if self.json || self.all {
            return Ok(());
        }
        output::stream(write)
    }

    /// The formula, with the projection that the flags ask for.
    fn read(&self) -> Result<Formula, Failure> {
        let input = self.input.input();
        let (source, text) = (input.name(), input.text()?);
        let mut formula = self.input.syntax.parse(&source, &text)?;
        if let Some(error) = self.count.then(|| dimacs::weights(&text)).flatten() {
            return Err(Failure::parse(&source, &error));
        }
        drop(text);
        if !self.project.is_empty() {
            formula.set_projection(project::resolve(&formula, &self.project)?);
        }
        memory::require(self.bytes_to_start(&formula), &source, "solving it")?;
        Ok(formula)
    }

    /// About what the solver takes before it has learned anything, by measurement.
    fn bytes_to_start(&self, formula: &Formula) -> u64 {
        let [per_var, per_clause, per_literal] = if self.external().is_some() {
            [4, 0, 0]
        } else if self.count || self.all {
            [220, 125, 10]
        } else if self.solver.is_local() {
            [35, 10, 9]
        } else if self.solver.is_stepped() {
            [130, 32, 10]
        } else {
            [140, 65, 4]
        };
        let (clauses, literals) = (formula.num_clauses(), formula.num_literals());
        let keeps_numbers = self.all || self.solver.is_stepped() && self.proof.is_some();
        let unused = match Compact::is_worth_it(formula) && !keeps_numbers {
            true => formula.num_vars() - literals,
            false => 0,
        };
        let per_unused = if self.count { 24 } else { 2 };
        let amounts = [
            (per_var, formula.num_vars() - unused),
            (per_unused, unused),
            (per_clause, clauses),
            (per_literal, literals),
        ];
        amounts
            .iter()
            .map(|&(each, count)| each * count as u64)
            .sum()
    }
}

pub(crate) fn run(args: &Args) -> Outcome {
    refuse_idle_flags(args)?;
    let formula = args.read()?;
    let budget = args.limit.start();
    // A file's own projection is for counts and lists: its one model stays whole, to be checked.
    let is_projected = args.all || !args.project.is_empty();
    let reporter = Reporter {
        formula: &formula,
        shown: formula.shown_vars().filter(|_| is_projected),
        json: args.json,
    };
    if args.all {
        return all::list(args, &reporter, &budget);
    }
    if args.count {
        let count = sat::count_models(&formula, &budget);
        if count.is_err() && args.json {
            reporter.answer(&Answer::Unknown)?;
        }
        return reporter.count(&count?);
    }
    let answer = match &args.proof {
        Some(path) => {
            let mut proof = output::Draft::create(path)?;
            let answer = decide(args, &formula, &budget, Some(&mut proof))?;
            if answer == Answer::Unsatisfiable {
                proof.commit()?;
            } else {
                output::note(format!(
                    "{} was not written: only an unsatisfiable formula has a proof",
                    path.display()
                ));
            }
            answer
        }
        None => decide(args, &formula, &budget, None)?,
    };
    if answer == Answer::Unknown && budget.is_spent() {
        output::note(interrupt::why_stopped());
    }
    reporter.answer(&answer)
}

/// A flag that the chosen solver would ignore is a mistake to point out.
fn refuse_idle_flags(args: &Args) -> Result<(), Failure> {
    let method = args.solver;
    let idle = [
        (
            args.count.then_some("--count"),
            method == Method::Embedded,
            "embedded",
        ),
        (
            args.proof.as_ref().map(|_| "--proof"),
            method == Method::Embedded || method.is_stepped(),
            "embedded, dpll or cdcl",
        ),
        (
            args.local.given(),
            method.is_local(),
            "tokens, tokens-plain, probsat or walksat",
        ),
        (args.dpll.given(), method.is_stepped(), "dpll or cdcl"),
    ];
    for (flag, applies, solvers) in idle {
        if let (Some(flag), false) = (flag, applies) {
            return Err(Failure::input(format!("{flag} needs --solver {solvers}")));
        }
    }
    Ok(())
}

fn decide(
    args: &Args,
    formula: &Formula,
    budget: &Budget,
    proof: Option<&mut output::Draft>,
) -> Result<Answer, Failure> {
    if let Some(external) = args.external() {
        external.solve(formula, budget)
    } else if args.solver.is_local() {
        local::solve(args, formula, budget)
    } else if args.solver.is_stepped() {
        dpll::solve(args, formula, budget, proof)
    } else if let Some(proof) = proof {
        sat::solve_with_proof(formula, budget, proof).map_err(|error| proof.failure(&error))
    } else {
        Ok(sat::solve(formula, budget))
    }
}
