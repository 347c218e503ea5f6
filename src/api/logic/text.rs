//! A request's text as a theory, and the way back from the theory into the text.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ParseError;
use crate::api::audit::{AuditReport, AuditSubject};
use crate::api::{ApiError, reply};
use crate::logic::syntax::{self, Context, Program, Style};
use crate::logic::{self, Limits, Sequent, Settings, Theory, Typed};
use crate::puzzle::notation::ReadOptions;
use crate::puzzle::rules::Rules;
use crate::puzzle::{Found, Kind};
use crate::sat::{Budget, dimacs};
use crate::text::lines;
use crate::tokens::link;

/// Every variable's name goes to the page.
const MAX_VARIABLES: usize = 200_000;
const STATEMENTS_SHOWN: usize = 200;
const NOTES_SHOWN: usize = 20;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogicText {
    /// A formula, rules, a sequent, DIMACS, or the link of a token game.
    text: String,
    /// The puzzle that a text with `grid:` is about.
    #[cfg_attr(test, ts(optional))]
    puzzle: Option<String>,
}

/// A stretch of the text, in UTF-16 units from 0, as JavaScript counts.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogicSource {
    start: usize,
    end: usize,
    /// For an instance of a rule: its sentence, with the values of its indices.
    rule: Option<String>,
}

pub(super) struct Document<'a> {
    text: &'a str,
    /// Of a sequent, the premises and the negated conclusion.
    pub(super) theory: Theory,
    pub(super) sequent: Option<Sequent>,
    /// The statements as they were written.
    program: Arc<Program>,
    warnings: Vec<ParseError>,
    /// The refusal to count, for DIMACS that weighs its literals.
    pub(super) weights: Option<ParseError>,
    puzzle: Option<LogicPuzzle>,
    /// For DIMACS, the bytes of the line of each clause.
    clause_lines: Vec<Range<usize>>,
    /// After each character that is not ASCII: its end, and how many more bytes than units precede.
    wide: Vec<(usize, usize)>,
}

impl LogicText {
    pub(super) fn open(&self, budget: &Budget) -> Result<Document<'_>, ApiError> {
        let document = self.open_even_without_puzzle(budget)?;
        match document.puzzle.as_ref().and_then(|it| it.problem.as_ref()) {
            Some(problem) => Err(ApiError::new(problem)),
            None => Ok(document),
        }
    }

    fn open_even_without_puzzle(&self, budget: &Budget) -> Result<Document<'_>, ApiError> {
        let text = self.text.as_str();
        if link::is_url(text) {
            let game = link::decode(text)?;
            return Ok(Document::new(text, Theory::of(game.board().formula())));
        }
        let document = if logic::is_dimacs(text) {
            let dimacs::File { reading, weights } = dimacs::File::parse(text)?;
            check_variables(reading.formula.num_vars())?;
            let bytes = |(_, line): (usize, &str)| {
                let start = line.as_ptr().addr() - text.as_ptr().addr();
                start..start + line.len()
            };
            let all: Vec<_> = lines(text).map(bytes).collect();
            let numbers = dimacs::clause_lines(text).into_iter();
            Document {
                clause_lines: numbers.map(|number| all[number - 1].clone()).collect(),
                warnings: reading.warnings,
                weights,
                ..Document::new(text, Theory::of(&reading.formula))
            }
        } else {
            self.typed(budget)?
        };
        check_variables(document.theory.atoms().num_vars())?;
        Ok(document)
    }

    fn typed(&self, budget: &Budget) -> Result<Document<'_>, ParseError> {
        let program = Arc::new(syntax::parse_in(&self.text, Context::default())?);
        if program.schema.grid.is_none() && program.schema.edges.is_none() {
            let settings = Settings {
                limits: Limits::INTERACTIVE,
                budget: Some(budget),
                ..Settings::default()
            };
            return Ok(match Typed::of(program.clone(), &settings)? {
                Typed::Formula(theory) => Document::new(&self.text, theory),
                Typed::Sequent(sequent) => Document {
                    program,
                    sequent: Some(sequent.clone()),
                    ..Document::new(&self.text, sequent.counter())
                },
            });
        }
        let rules = Rules::parse(&self.text, &[])?.within(Limits::INTERACTIVE);
        let (mut theory, mut puzzle) = (Theory::default(), LogicPuzzle::default());
        theory.program = program;
        let checked =
            |found: Found| (rules.bad_clue_in(&found.clues, budget)).map_or(Ok(found), Err);
        match self.first_puzzle(&rules).and_then(checked) {
            Ok(found) => {
                (theory, puzzle.notes) = (rules.theory(&found.clues, budget)?, found.notes)
            }
            Err(problem) => puzzle.problem = Some(problem),
        }
        Ok(Document {
            puzzle: Some(puzzle),
            ..Document::new(&self.text, theory)
        })
    }

    /// Its errors are plain words, since an error's line and column are those of the rules.
    fn first_puzzle(&self, rules: &Rules) -> Result<Found, String> {
        let text = self.puzzle.as_deref().filter(|it| !it.trim().is_empty());
        let text = text.ok_or("rules with `grid:` are about a puzzle: type or paste one")?;
        let mut all = rules.read(text, ReadOptions::default());
        let count = all.len();
        let mut found = all.swap_remove(0).map_err(
            |ParseError {
                 line,
                 column,
                 message,
                 ..
             }| { format!("line {line}, column {column} of the puzzle: {message}") },
        )?;
        if count > 1 {
            found
                .notes
                .push(format!("this is the first of {count} puzzles"));
        }
        Ok(found)
    }
}

pub(super) fn check_variables(count: usize) -> Result<(), ApiError> {
    if count <= MAX_VARIABLES {
        return Ok(());
    }
    Err(ApiError::new(format!(
        "the page shows up to {MAX_VARIABLES} variables, and this has {count}: use `tokensat solve`"
    )))
}

impl<'a> Document<'a> {
    fn new(text: &'a str, theory: Theory) -> Self {
        let mut surplus = 0;
        let wide = text.char_indices().filter(|(_, c)| !c.is_ascii());
        let wide = wide.map(|(at, c)| {
            surplus += c.len_utf8() - c.len_utf16();
            (at + c.len_utf8(), surplus)
        });
        Self {
            text,
            program: theory.program.clone(),
            theory,
            sequent: None,
            warnings: Vec::new(),
            weights: None,
            puzzle: None,
            clause_lines: Vec::new(),
            wide: wide.collect(),
        }
    }

    /// Whether it has statements, as DIMACS and links do not.
    pub(super) fn is_typed(&self) -> bool {
        !self.theory.program.statements.is_empty()
    }

    pub(super) fn stretch(&self, bytes: Range<usize>, rule: Option<String>) -> LogicSource {
        let units = |byte: usize| {
            let before = &self.wide[..self.wide.partition_point(|&(end, _)| end <= byte)];
            byte - before.last().map_or(0, |&(_, surplus)| surplus)
        };
        LogicSource {
            start: units(bytes.start),
            end: units(bytes.end),
            rule,
        }
    }

    pub(super) fn conclusion_start(&self) -> Option<usize> {
        let conclusion = self.program.turnstile.and(self.program.statements.last())?;
        Some(self.stretch(conclusion.span.range(), None).start)
    }

    pub(super) fn source(&self, instance: usize) -> LogicSource {
        let theory = &self.theory;
        let own = &theory.instances[instance];
        if !self.is_typed() {
            // The clauses of a link have no place but the whole.
            let line = self.clause_lines.get(instance).cloned();
            let name = line.is_none().then(|| theory.sentence(instance));
            return self.stretch(line.unwrap_or(0..self.text.len()), name);
        }
        let is_named = theory.rule_name(own.statement as usize).is_some();
        let is_rule = is_named || !theory.bindings(instance).is_empty();
        self.stretch(own.span.range(), is_rule.then(|| theory.describe(instance)))
    }

    /// Where instances come from. Each repeats its rule's sentence, which may be long.
    pub(super) fn sources(&self, instances: &[usize]) -> Result<Vec<LogicSource>, ApiError> {
        let mut bytes = 0;
        let source = |&instance: &usize| {
            let source = self.source(instance);
            bytes += source.rule.as_ref().map_or(0, String::len);
            reply::check_size(bytes as u64).map(|()| source)
        };
        instances.iter().map(source).collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct LogicReading {
    /// The first 200, with brackets wherever two connectives meet. DIMACS has none.
    statements: Vec<LogicStatement>,
    omitted: usize,
    /// Readings that may surprise.
    notes: Vec<String>,
    /// What is amiss without being fatal.
    warnings: Vec<String>,
    /// Only for a text with `grid:`.
    puzzle: Option<LogicPuzzle>,
    /// Whether the last statement is a conclusion. The clauses, steps and models are then those of
    /// the premises with its negation, and the table is that of the implication.
    is_sequent: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LogicStatement {
    text: String,
    source: LogicSource,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LogicPuzzle {
    /// Why the puzzle cannot be used. The other operations refuse the text until it can.
    problem: Option<String>,
    notes: Vec<String>,
}

pub(super) fn read(args: LogicText, budget: &Budget) -> Result<LogicReading, ApiError> {
    let document = args.open_even_without_puzzle(budget)?;
    let program = &document.program;
    let printed = program.printed(Style::Unicode).zip(&program.statements);
    let statements = printed
        .take(STATEMENTS_SHOWN)
        .map(|(text, statement)| LogicStatement {
            text,
            source: document.stretch(statement.span.range(), None),
        });
    Ok(LogicReading {
        statements: statements.collect(),
        omitted: program.statements.len().saturating_sub(STATEMENTS_SHOWN),
        notes: remarks(&document.theory.notes),
        warnings: remarks(&document.warnings),
        is_sequent: document.sequent.is_some(),
        puzzle: document.puzzle,
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogicAuditArgs {
    #[serde(flatten)]
    reference: LogicText,
    subject: AuditSubject,
}

pub(super) fn audit(args: LogicAuditArgs, budget: &Budget) -> Result<AuditReport, ApiError> {
    let LogicAuditArgs { reference, subject } = args;
    let document = reference.open(budget)?;
    if document.sequent.is_some() {
        return Err(ApiError::new(
            "an audit compares clauses with a formula or rules, and this text is a sequent",
        ));
    }
    if document.puzzle.is_none() {
        return subject.against_theory(document.theory, budget);
    }
    let rules = Rules::parse(&reference.text, &[])?.within(Limits::INTERACTIVE);
    let found = reference.first_puzzle(&rules).map_err(ApiError::new)?;
    subject.against_puzzle(&rules, &found, budget)
}

fn remarks(all: &[ParseError]) -> Vec<String> {
    let shown = all.iter().take(NOTES_SHOWN);
    let shown = shown.map(|remark| format!("Line {}: {}", remark.line, remark.message));
    let rest = (all.len() > NOTES_SHOWN).then(|| format!("and {} more", all.len() - NOTES_SHOWN));
    shown.chain(rest).collect()
}
