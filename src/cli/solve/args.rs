//! The flags of `solve`, and what follows from them.

use std::io::{self, Write};
use std::path::PathBuf;

use super::dpll::options::DpllOptions;
use super::local::options::LocalOptions;
use crate::cli::exit::Failure;
use crate::cli::external::{External, SolverCommand, SolverName};
use crate::cli::formula_input::FormulaFile;
use crate::cli::options::{Jobs, Seed, TimeLimit};
use crate::cli::output;
use crate::sat::{Compact, Formula};

const EXAMPLES: &str = "\
Examples:
  tokensat solve examples/colors.cnf
  tokensat solve -e '(p -> q) & (q -> r)' --all --project p,r --json
  tokensat solve examples/queens.sat --param n=10 --count
  tokensat solve big.cnf.xz --solver tokens --seed 1 --time-limit 60
  tokensat solve examples/colors.cnf --solver tokens --rule min-break     or max-make, gsat, a file
  tokensat solve examples/colors.cnf --solver dpll --trace
  tokensat solve examples/colors.cnf --solver cdcl --rule first --phase false --trace-format table
  tokensat solve hard.cnf --proof hard.drat

Exit codes: 10 satisfiable, 20 unsatisfiable, 0 unknown, 2 bad input, 3 a failed solver, too
little memory, or a count or list that is not finished.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("jobs", |arg| {
    arg.help("How many threads to use [default: one for each core, but one for local search]")
}))]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) input: FormulaFile,
    /// Which solver to run
    #[arg(long, value_enum, default_value_t, value_name = "S")]
    pub(super) solver: Method,
    #[command(flatten)]
    pub(super) command: SolverCommand,
    /// Print only the exact number of models
    #[arg(long, conflicts_with_all = ["solver_cmd", "proof"])]
    pub(super) count: bool,
    /// Print every model
    #[arg(long, conflicts_with_all = ["count", "proof"])]
    pub(super) all: bool,
    /// Show and tell models apart by these variables alone: a,b or 1..9, or q for every q(…)
    #[arg(long, value_name = "NAMES")]
    pub(super) project: Vec<String>,
    /// Print the answer, or each model, as a line of JSON
    #[arg(long)]
    pub(super) json: bool,
    /// If the formula is unsatisfiable, write a DRAT proof to this file
    #[arg(long, value_name = "F", conflicts_with = "solver_cmd")]
    pub(super) proof: Option<PathBuf>,
    #[command(flatten)]
    pub(super) limit: TimeLimit,
    #[command(flatten)]
    pub(super) seed: Seed,
    #[command(flatten)]
    pub(super) jobs: Jobs,
    #[command(flatten, next_help_heading = "Local search")]
    pub(super) local: LocalOptions,
    #[command(flatten, next_help_heading = "DPLL and CDCL")]
    pub(super) dpll: DpllOptions,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Method {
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
    pub(super) fn is_local(self) -> bool {
        matches!(
            self,
            Self::Tokens | Self::TokensPlain | Self::Probsat | Self::Walksat
        )
    }

    pub(super) fn is_stepped(self) -> bool {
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
    pub(super) fn external(&self) -> Option<External> {
        self.command.external().or_else(|| self.solver.external())
    }

    pub(super) fn is_embedded(&self) -> bool {
        self.solver == Method::Embedded && self.external().is_none()
    }

    /// Writes `c` lines about a search, unless they would get between models or into JSON.
    pub(super) fn comment(
        &self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        if self.json || self.all || self.dpll.prints_latex() {
            return Ok(());
        }
        output::stream(write)
    }
}

/// A flag that the chosen solver would ignore is a mistake to point out.
pub(super) fn refuse_idle_flags(args: &Args) -> Result<(), Failure> {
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
        (
            args.dpll.flags.rule().map(|_| "--rule"),
            method.is_stepped() || method == Method::Tokens,
            "dpll, cdcl or tokens",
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

/// About what the solver takes before it has learned anything, by measurement.
pub(super) fn bytes_to_start(args: &Args, formula: &Formula) -> u64 {
    let [per_var, per_clause, per_literal] = if args.external().is_some() {
        [4, 0, 0]
    } else if args.count || args.all {
        [220, 125, 10]
    } else if args.solver.is_local() && args.dpll.flags.rule().is_some() {
        [200, 50, 25]
    } else if args.solver.is_local() {
        [35, 10, 9]
    } else if args.solver.is_stepped() {
        [130, 32, 10]
    } else {
        [140, 65, 4]
    };
    let (clauses, literals) = (formula.num_clauses(), formula.num_literals());
    let keeps_numbers = args.all || args.solver.is_stepped() && args.proof.is_some();
    let unused = match Compact::is_worth_it(formula) && !keeps_numbers {
        true => formula.num_vars() - literals,
        false => 0,
    };
    let per_unused = if args.count { 24 } else { 2 };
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
