//! A run of DPLL or CDCL as sentences, as a table or as JSON. Steps are numbered as in the page.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::exit::Failure;
use crate::cli::output;
use crate::figures::Trace;
use crate::logic::resolution::{Proof, Source};
use crate::logic::syntax::Style;
use crate::sat::{Answer, Formula, Lit};
use crate::search::refutation::Refuter;
use crate::search::sentences::Narrator;
use crate::search::step::Step;
use crate::search::words::Words;
use crate::search::{Search, names};

/// A trace is indented by level, this far at most.
const MAX_INDENT: usize = 20;

/// The steps and literals that a line of JSON may hold. They are all in memory until it is printed.
const MAX_JSON_ITEMS: usize = 2_000_000;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub(super) enum TraceFormat {
    Text,
    Table,
    Latex,
}

/// What `--trace` adds to the line of JSON. A literal is a name, after `-` for not.
#[derive(Default, Serialize)]
pub(in crate::cli::solve) struct JsonTrace {
    steps: Vec<JsonStep>,
    learned: Vec<Vec<String>>,
    /// At each conflict, and at the end if the formula is satisfiable.
    trails: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    refutation: Vec<JsonProofLine>,
    #[serde(skip)]
    size: usize,
}

#[derive(Serialize)]
struct JsonStep {
    kind: &'static str,
    /// After the step.
    level: usize,
    /// The literal that it sets, resolves on, or starts to watch.
    #[serde(skip_serializing_if = "Option::is_none")]
    literal: Option<String>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    clause: Option<usize>,
    /// The resolvent, or the clause learned.
    #[serde(skip_serializing_if = "Option::is_none")]
    literals: Option<Vec<String>>,
    text: String,
}

#[derive(Serialize)]
struct JsonProofLine {
    literals: Vec<String>,
    /// The lines that it is the resolvent of, counted from 1. A given clause has none.
    from: Vec<usize>,
}

pub(super) struct Tracer<'a> {
    formula: &'a Formula,
    format: TraceFormat,
    words: Words,
    number: u64,
    json: Option<JsonTrace>,
    trace: Trace,
    refuter: Refuter,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(
        formula: &'a Formula,
        format: TraceFormat,
        words: Option<Words>,
        is_json: bool,
    ) -> Self {
        Self {
            formula,
            format,
            words: words.unwrap_or(if format == TraceFormat::Text {
                Words::Tokens
            } else {
                Words::Logic
            }),
            number: 0,
            json: is_json.then(JsonTrace::default),
            trace: Trace::default(),
            refuter: Refuter::default(),
        }
    }

    /// Prints a step or records it, given the state just after it.
    pub(super) fn observe(
        &mut self,
        out: &mut dyn Write,
        step: &Step,
        search: &Search,
    ) -> Result<(), Failure> {
        self.number += 1;
        self.refuter.observe(step, search);
        if self.format != TraceFormat::Text {
            self.trace.observe(step, search);
            return Ok(());
        }
        let text = Narrator::new(self.formula, self.words).describe(step, search);
        if let Some(json) = &mut self.json {
            return json.add(self.formula, step, search, text);
        }
        let depth = match step {
            Step::Satisfiable => 0,
            _ => search.trail.level() - usize::from(step.decision().is_some()),
        };
        let indent = "| ".repeat(depth.min(MAX_INDENT));
        Ok(writeln!(out, "c {:>3} {indent}{text}", self.number)?)
    }

    /// Prints what is left to print, or else returns what the line of JSON is to hold.
    pub(super) fn finish(mut self, answer: &Answer) -> Result<Option<JsonTrace>, Failure> {
        let is_refuted = *answer == Answer::Unsatisfiable;
        let proof = is_refuted.then(|| self.refuter.derivation()).flatten();
        if is_refuted && proof.is_none() {
            output::note(
                "the derivation of the empty clause is too long to show: --proof writes it as DRAT",
            );
        }
        if let steps @ 1.. = self.trace.left_out() {
            output::note(format!(
                "the table leaves out the last {steps} steps: --trace-format text has them all"
            ));
        }
        match &mut self.json {
            Some(json) => json.refutation = lines(self.formula, &proof.unwrap_or_default()),
            None => output::verdict(|out| self.write_end(out, answer, proof.as_ref()))?,
        }
        Ok(self.json)
    }

    fn write_end(
        &self,
        out: &mut dyn Write,
        answer: &Answer,
        proof: Option<&Proof>,
    ) -> io::Result<()> {
        let (formula, words) = (self.formula, self.words);
        if self.format == TraceFormat::Latex {
            write!(out, "{}", self.trace.latex(formula, words))?;
            if let Some(proof) = proof {
                write!(out, "\n{}", proof.display(formula, Style::Latex))?;
            }
            return match answer {
                Answer::Satisfiable(_) => writeln!(out, "% s SATISFIABLE"),
                Answer::Unsatisfiable => writeln!(out, "% s UNSATISFIABLE"),
                Answer::Unknown => writeln!(out, "% s UNKNOWN"),
            };
        }
        if self.format == TraceFormat::Table {
            let lines = self.trace.lines(formula, words);
            lines
                .iter()
                .try_for_each(|line| writeln!(out, "c {line}"))?;
        }
        let Some(proof) = proof else { return Ok(()) };
        let goal = words.either("An empty box", "The empty clause");
        writeln!(out, "c {goal} follows by resolution:")?;
        let text = proof.display(formula, Style::Unicode).to_string();
        text.lines()
            .try_for_each(|line| writeln!(out, "c   {line}"))
    }
}

impl JsonTrace {
    fn add(
        &mut self,
        formula: &Formula,
        step: &Step,
        search: &Search,
        text: String,
    ) -> Result<(), Failure> {
        let (literal, literals) = step.operands();
        match step {
            Step::Learn { literals, .. } => self.learned.push(signed(formula, literals)),
            Step::Conflict { .. } | Step::Satisfiable => {
                let trail: Vec<_> = search.trail().collect();
                self.size += trail.len();
                self.trails.push(signed(formula, &trail));
            }
            _ => {}
        }
        self.steps.push(JsonStep {
            kind: step.name(),
            level: search.trail.level(),
            literal: literal.map(|lit| names::signed(formula, lit)),
            clause: step.clause().map(|index| index + 1),
            literals: literals.map(|it| signed(formula, it)),
            text,
        });
        self.size += 1 + literals.map_or(0, <[_]>::len);
        match self.size > MAX_JSON_ITEMS {
            true => Err(Failure::no_answer(
                "the run is too long for one line of JSON: leave out --json or --trace",
            )),
            false => Ok(()),
        }
    }
}

fn lines(formula: &Formula, proof: &Proof) -> Vec<JsonProofLine> {
    let lines = proof.lines.iter().map(|line| JsonProofLine {
        literals: signed(formula, &line.clause),
        from: match line.source {
            Source::Given(_) => Vec::new(),
            Source::Resolved { left, right, .. } => vec![left + 1, right + 1],
        },
    });
    lines.collect()
}

fn signed(formula: &Formula, literals: &[Lit]) -> Vec<String> {
    literals
        .iter()
        .map(|&lit| names::signed(formula, lit))
        .collect()
}
