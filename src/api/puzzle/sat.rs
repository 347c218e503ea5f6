//! A puzzle as a formula: to read, and to play as a token board.

use serde::{Deserialize, Serialize};

use super::views::{PuzzleBoardArgs, by_place, check_sides, clues_of, load, with_puzzle};
use crate::api::audit::{AuditReport, AuditSubject};
use crate::api::tokens::TokenBoard;
use crate::api::{ApiError, reply};
use crate::puzzle::notation::Notation;
use crate::puzzle::{Cnf, Found, Group, Kind, Puzzle, PuzzleError, PuzzleResult, decode, verbs};
use crate::puzzles::stored::{PuzzleBoard, place_of};
use crate::sat::solver_output::Report;
use crate::sat::{self, Answer, Budget, Lit};

/// Hitori's `planar` fits [`MAX_CLAUSES`] on every puzzle up to this side.
const MAX_SHOWN_SIDE: usize = 30;
const MAX_CLAUSES: usize = 40_000;
const MAX_PLAYED_SIDE: usize = 12;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleSatArgs {
    board: PuzzleBoard,
    #[cfg_attr(test, ts(optional))]
    encoding: Option<String>,
}

/// The way from a puzzle through a SAT solver to its solution.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleSat {
    /// The model, by place, if there is one.
    solution: Option<Vec<u32>>,
    /// By variable, from variable 1.
    variables: Vec<PuzzleVariable>,
    /// A line for each kind of variable, as `NAME: MEANING`.
    legend: Vec<String>,
    groups: Vec<PuzzleGroup>,
    dimacs: String,
    /// What the solver prints: its `s` and `v` lines.
    output: String,
    /// False if the solver ran out of time.
    decided: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleVariable {
    name: String,
    /// The cell or the edge that it speaks of, as a place.
    cell: Option<usize>,
    /// The value that it gives that place, unless it is a helper.
    value: Option<u32>,
}

/// Clauses with one purpose.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleGroup {
    rule: usize,
    title: String,
    clauses: Vec<Vec<i32>>,
}

pub(super) fn as_sat(args: PuzzleSatArgs, budget: &Budget) -> Result<PuzzleSat, ApiError> {
    let PuzzleSatArgs { board, encoding } = &args;
    let advice = format!("`{} encode` takes larger ones", board.kind.command());
    check_sides(
        clues_of(board)?.size,
        MAX_SHOWN_SIDE,
        "showing the clauses",
        &advice,
    )?;
    let (cnf, answer, decoded) = with_puzzle(board, budget, |kind, puzzle| {
        let encoding = encoding.as_deref().or(kind.encodings().first().copied());
        let cnf = encode(kind, puzzle, encoding, budget)?;
        let answer = sat::solve(cnf.formula(), budget);
        // The formula is worth showing even if the solver runs out of time.
        let decoded = match answer {
            Answer::Unknown => None,
            _ => decode(puzzle, &cnf.atoms, answer.clone(), budget)?,
        };
        Ok((cnf, answer, decoded))
    })?;
    // It repeats every name and title, so it is the first to meet the limit on a reply.
    let (formula, dimacs) = (cnf.formula(), reply::text(&cnf)?);
    let numbers = |index| formula.clause(index).iter().copied().map(Lit::to_dimacs);
    let groups = cnf.groups().map(|group| PuzzleGroup {
        rule: group.rule,
        title: group.title.clone(),
        clauses: (group.clauses.clone().map(|at| numbers(at).collect())).collect(),
    });
    Ok(PuzzleSat {
        solution: decoded.map(|it| by_place(it.as_modelled)),
        variables: variables(&cnf),
        legend: cnf.legend.clone(),
        groups: groups.collect(),
        dimacs,
        output: Report(&answer).to_string(),
        decided: answer != Answer::Unknown,
    })
}

/// A puzzle as a token board, with a colour for each variable and a box for each clause.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleTokens {
    board: TokenBoard,
    /// By colour, from colour 1.
    variables: Vec<PuzzleVariable>,
    /// Runs of boxes with one purpose, in order.
    groups: Vec<PuzzleBoxes>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleBoxes {
    rule: usize,
    title: String,
    /// How many.
    boxes: usize,
}

pub(super) fn as_tokens(args: PuzzleBoardArgs, budget: &Budget) -> Result<PuzzleTokens, ApiError> {
    let (size, advice) = (
        clues_of(&args.board)?.size,
        "a small one makes the clearest board",
    );
    check_sides(size, MAX_PLAYED_SIDE, "playing with tokens", advice)?;
    let cnf = with_puzzle(&args.board, budget, |kind, puzzle| {
        encode(kind, puzzle, kind.encodings().pop(), budget)
    })?;
    reply::text(&cnf)?;
    let (mut formula, variables) = (cnf.formula().clone(), variables(&cnf));
    for (var, variable) in formula.vars().zip(&variables) {
        let named = formula.set_name(var, &variable.name);
        named.map_err(|error| ApiError::new(error.to_string()))?;
    }
    let boxes = |group: &Group| PuzzleBoxes {
        rule: group.rule,
        title: group.title.clone(),
        boxes: group.clauses.len(),
    };
    let too_large = |error: ApiError| {
        ApiError::new(format!(
            "this puzzle is too large to play with tokens: {}",
            error.message
        ))
    };
    Ok(PuzzleTokens {
        board: TokenBoard::of_formula(formula).map_err(too_large)?,
        variables,
        groups: cnf.groups().map(boxes).collect(),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleAuditArgs {
    board: PuzzleBoard,
    subject: AuditSubject,
}

pub(super) fn audit(args: PuzzleAuditArgs, budget: &Budget) -> Result<AuditReport, ApiError> {
    let found = Found::new(clues_of(&args.board)?, Notation::Grid);
    args.subject
        .against_puzzle(&*load(&args.board.kind)?.auditable(), &found, budget)
}

fn variables(cnf: &Cnf) -> Vec<PuzzleVariable> {
    let variable = |var| PuzzleVariable {
        name: cnf.name(var),
        cell: match cnf.atoms.mark_of(var) {
            Some(mark) => place_of(&cnf.atoms, mark),
            None => cnf.cell_of(var).map(|cell| cnf.atoms.size().index(cell)),
        },
        value: cnf.atoms.mark_of(var).and_then(|mark| mark.state.value()),
    };
    cnf.formula().vars().map(variable).collect()
}

fn encode(
    kind: &dyn Kind,
    puzzle: &mut dyn Puzzle,
    encoding: Option<&str>,
    budget: &Budget,
) -> PuzzleResult<Cnf> {
    verbs::encode(kind, puzzle, encoding, Some(MAX_CLAUSES), budget).map_err(|error| {
        let PuzzleError::TooManyClauses(limit) = error else {
            return error;
        };
        let named = encoding.map(|name| format!(" in the encoding `{name}`"));
        PuzzleError::Refused(format!(
            "the page is limited to {limit} clauses{}, and this puzzle needs more",
            named.unwrap_or_default()
        ))
    })
}
