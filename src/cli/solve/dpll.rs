//! `solve` with DPLL or CDCL, and their story in `c` lines.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Args;
use crate::cli::exit::Failure;
use crate::cli::output::{self, Draft};
use crate::sat::{Answer, Budget, Compact, Formula};
use crate::search::branching::Rule;
use crate::search::proof;
use crate::search::step::Step;
use crate::search::story::{Narrator, Words};
use crate::search::{Search, conventions::Conventions};

/// A trace is indented by level, this far at most.
const MAX_INDENT: usize = 20;

#[derive(clap::Args)]
#[group(id = "dpll")]
pub(super) struct Options {
    /// The branching rule: jw, moms, dlis, random, or a file from `lab fit` [default: jw]
    #[arg(long, value_name = "R|FILE")]
    rule: Option<PathBuf>,
    /// Tell each step, and why it was taken, in a `c` line
    #[arg(long)]
    trace: bool,
}

impl Options {
    /// One of these flags that was given, if any.
    pub(super) fn given(&self) -> Option<&'static str> {
        let rule = self.rule.as_ref().map(|_| "--rule");
        rule.or(self.trace.then_some("--trace"))
    }
}

pub(super) fn solve(
    args: &Args,
    formula: &Formula,
    budget: &Budget,
    proof: Option<&mut Draft>,
) -> Result<Answer, Failure> {
    // A proof has to be in the formula's own numbers.
    if let Some(compact) = Compact::of(formula).filter(|_| proof.is_none()) {
        return Ok(compact.expand(solve(args, &compact.formula, budget, None)?));
    }
    let rule = args.dpll.rule.as_ref().map(Rule::from_argument);
    let rule = rule.transpose()?.unwrap_or_default();
    let seed = match rule {
        Rule::Random => args.seed.or_fresh(),
        _ => 0,
    };
    let narrator = args
        .dpll
        .trace
        .then(|| Narrator::new(formula, Words::Tokens));
    let conventions = match args.solver {
        super::Method::Cdcl => Conventions::cdcl(rule, seed),
        _ => Conventions::dpll(rule, seed),
    };
    run(
        args,
        Search::new(formula, conventions),
        budget,
        narrator,
        proof,
    )
}

fn run(
    args: &Args,
    mut solver: Search,
    budget: &Budget,
    narrator: Option<Narrator>,
    mut proof: Option<&mut Draft>,
) -> Result<Answer, Failure> {
    let mut outcome = Ok(Answer::Unknown);
    output::stream(|out| {
        let mut number = 0;
        outcome = solver.solve_with(budget, &mut |step, search| {
            number += 1;
            if let Some(narrator) = narrator {
                write_line(out, narrator, number, step, search)?;
            }
            proof.as_mut().map_or(Ok(()), |draft| {
                proof::write_step(draft, step, search).map_err(|error| draft.failure(&error))
            })
        });
        Ok(())
    })?;
    let (answer, counts) = (outcome?, solver.counts);
    args.comment(|out| {
        write!(
            out,
            "c decisions {}\nc propagations {}\nc conflicts {}\n",
            counts.decisions, counts.propagations, counts.conflicts
        )
    })?;
    Ok(answer)
}

/// Steps are numbered as in the page.
fn write_line(
    out: &mut dyn Write,
    narrator: Narrator,
    number: u64,
    step: &Step,
    search: &Search,
) -> io::Result<()> {
    let depth = match step {
        Step::Decide(_) => search.trail.level() - 1,
        Step::Satisfiable => 0,
        _ => search.trail.level(),
    };
    let indent = "| ".repeat(depth.min(MAX_INDENT));
    writeln!(out, "c {number:>3} {indent}{}", narrator.tell(step, search))
}
