//! `hitori audit PUZZLE --cnf F`.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::{Args, TrueMeans, indented};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::formula_input::MAX_FORMULA_BYTES;
use crate::cli::input::{read_text, source_name};
use crate::cli::output;
use crate::cli::puzzle::game::Game;
use crate::cli::puzzle::input::read_grid_text;
use crate::hitori::audit::{Audit, Needless, Numbering, Slip, audit_formula};
use crate::hitori::notation::write_solution;
use crate::hitori::rules::list_cells;
use crate::hitori::{self, Board, Puzzle, Shading, Violation};
use crate::sat::{Formula, Lit, Reading, dimacs};
use crate::text::counted;

/// How many broken rules the text lists for one shading.
const VIOLATIONS_SHOWN: usize = 10;

pub(super) fn run(game: &Game, args: &Args, puzzle: &Path, cnf: &Path) -> Outcome {
    let puzzle = Puzzle::from(&args.reading.load_beside(game, puzzle, cnf)?);
    let text = read_text(cnf, MAX_FORMULA_BYTES)?;
    let source = source_name(cnf);
    let Reading {
        formula, warnings, ..
    } = dimacs::read(&text).map_err(|error| Failure::parse(&source, &error))?;
    warnings
        .iter()
        .for_each(|warning| output::warn(format!("{source}:{warning}")));
    let numbering = numbering(args, &puzzle.board)?;
    if formula.num_vars() < numbering.span() {
        output::warn(format!(
            "{source} has {}, but the cells take variables up to {}: is it for another puzzle?",
            counted(formula.num_vars(), "variable", "variables"),
            numbering.span()
        ));
    }
    let audit = audit_formula(
        &puzzle.board,
        &formula,
        &numbering,
        &args.time_limit.start(),
    )?;
    let report = Report {
        violations: audit
            .too_weak
            .as_ref()
            .map_or_else(Vec::new, |it| hitori::check(&puzzle.board, it)),
        notes: notes(&audit, &puzzle.board, args.true_means),
        clauses: blamed(&audit, &formula, &text, &numbering),
        audit,
    };
    output::verdict(|out| {
        if args.json {
            report.json(out)
        } else {
            report.text(out, &puzzle)
        }
    })?;
    Ok(if report.audit.passed() {
        Exit::Yes
    } else {
        Exit::No
    })
}

fn numbering(args: &Args, board: &Board) -> Result<Numbering, Failure> {
    let numbering = match &args.map {
        Some(path) => Numbering::read(&read_grid_text(path)?, board.size())
            .map_err(|error| Failure::parse(&source_name(path), &error))?,
        None => Numbering::row_by_row(board.size(), args.offset as usize),
    };
    Ok(match args.true_means {
        TrueMeans::Shaded => numbering,
        TrueMeans::White => numbering.negated(),
    })
}

fn notes(audit: &Audit, board: &Board, true_means: TrueMeans) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(Slip {
        negated,
        by_columns,
    }) = audit.slip
    {
        let opposite = if true_means == TrueMeans::Shaded {
            "white"
        } else {
            "shaded"
        };
        let meaning = negated.then(|| format!("with --true-means {opposite}"));
        let order = by_columns
            .then(|| "if its cells are numbered column by column, which --map can say".to_owned());
        let conditions: Vec<_> = meaning.into_iter().chain(order).collect();
        notes.push(format!("the formula would pass {}", conditions.join(", ")));
    }
    match &audit.needless {
        Needless::Forbidden(solution) if audit.passed() => notes.push(format!(
            "it forbids some needless shading, which the rules allow: for one, also shading {}",
            list_cells(&hitori::whiten_needless(board, &mut solution.clone()))
        )),
        Needless::Sampled(tried) if audit.passed() => notes.push(format!(
            "of the solutions with needless shading, only {tried} were tried; it allows those"
        )),
        _ => {}
    }
    notes
}

#[derive(Serialize)]
struct Blamed {
    line: usize,
    literals: Vec<i32>,
    /// The clause in terms of cells.
    text: String,
}

fn blamed(audit: &Audit, formula: &Formula, text: &str, numbering: &Numbering) -> Vec<Blamed> {
    let Some(rejection) = &audit.too_strong else {
        return Vec::new();
    };
    let lines = dimacs::clause_lines(text);
    let say = |&lit: &Lit| match numbering.meaning(lit) {
        Some((cell, shaded)) => format!("{cell} {}", if shaded { "shaded" } else { "white" }),
        None => format!(
            "{}{}",
            if lit.is_positive() { "" } else { "not " },
            formula.name(lit.var())
        ),
    };
    let blame = |&at: &usize| Blamed {
        line: lines[at],
        literals: formula
            .clause(at)
            .iter()
            .map(|lit| lit.to_dimacs())
            .collect(),
        text: match formula.clause(at) {
            [] => "the empty clause".into(),
            clause => clause.iter().map(say).collect::<Vec<_>>().join(" or "),
        },
    };
    rejection.clauses.iter().map(blame).collect()
}

struct Report {
    audit: Audit,
    violations: Vec<Violation>,
    clauses: Vec<Blamed>,
    notes: Vec<String>,
}

impl Report {
    fn text(&self, out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
        let draw = |shading| indented(&write_solution(&puzzle.board, shading, puzzle.notation), 2);
        if self.audit.passed() {
            let which = match self.audit.needless {
                Needless::Allowed => "exactly the puzzle's solutions",
                _ => "only solutions, and every one that has no needless shading",
            };
            writeln!(out, "pass: the formula has {which}")?;
        }
        if let Some(shading) = &self.audit.too_weak {
            write!(
                out,
                "too weak: the formula allows this shading\n{}",
                draw(shading)
            )?;
            for violation in self.violations.iter().take(VIOLATIONS_SHOWN) {
                writeln!(out, "rule {}: {violation}", violation.rule())?;
            }
            if self.violations.len() > VIOLATIONS_SHOWN {
                writeln!(out, "and {} more", self.violations.len() - VIOLATIONS_SHOWN)?;
            }
        }
        if let Some(rejection) = &self.audit.too_strong {
            write!(
                out,
                "too strong: the formula rejects this solution\n{}",
                draw(&rejection.solution)
            )?;
            match self.clauses.len() {
                1 => writeln!(out, "this clause forbids it:")?,
                count => writeln!(
                    out,
                    "these {count} clauses forbid it together, and each is needed for that:"
                )?,
            }
            for Blamed {
                line,
                literals,
                text,
            } in &self.clauses
            {
                let literals: String = literals.iter().map(|lit| format!("{lit} ")).collect();
                writeln!(out, "  line {line}: {literals}0  ({text})")?;
            }
        }
        self.notes
            .iter()
            .try_for_each(|note| writeln!(out, "note: {note}"))
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let weak = |shading: &Shading| {
            let violations: Vec<_> = self
                .violations
                .iter()
                .map(crate::puzzle::Violation::from)
                .collect();
            serde_json::json!({ "shaded": shading.bit_rows(), "violations": violations })
        };
        let strong = |solution: &Shading| serde_json::json!({ "shaded": solution.bit_rows(), "clauses": self.clauses });
        let line = serde_json::json!({
            "passed": self.audit.passed(),
            "too_weak": self.audit.too_weak.as_ref().map(weak),
            "too_strong": self.audit.too_strong.as_ref().map(|it| strong(&it.solution)),
            "notes": self.notes,
        });
        writeln!(out, "{line}")
    }
}
