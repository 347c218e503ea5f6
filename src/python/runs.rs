//! DPLL, CDCL and token search, with the caller's function in the place of a rule.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::call::{Call, Chooser, Question, Reply, invalid, numbers};
use super::formulas::Source;
use super::host::{read_rule, read_token_rule};
use crate::api::ApiError;
use crate::figures::{FigureKind, Run, Until};
use crate::sat::{Answer, Assignment, Budget, Formula, Lit, Model};
use crate::search::Search;
use crate::search::branching::{self, Feature};
use crate::search::conventions::{Conventions, Course, Pick};
use crate::search::local::stepped::{TokenCandidate, TokenStepper};
use crate::search::step::Step;
use crate::search::words::Words;

/// All that fixes the steps of a run.
#[derive(Deserialize)]
pub(super) struct Setup {
    formula: Source,
    learns: bool,
    /// A built-in name, or the path of a rule file.
    rule: Option<String>,
    course: Course,
    seed: u64,
    /// What a function decided in an earlier run. It follows the course's own decisions.
    #[serde(default)]
    chosen: Vec<i32>,
}

impl Setup {
    fn conventions(&self, formula: &Formula) -> Result<Conventions, ApiError> {
        let read = |rule: &str| match Pick::named(rule) {
            Some(pick) => Ok(pick),
            None => read_rule(rule).map(Pick::Best),
        };
        let pick = self.rule.as_deref().map(read).transpose()?;
        let conventions = self
            .course
            .conventions(formula, self.learns, pick, self.seed);
        let mut conventions = conventions.map_err(invalid)?;
        let chosen = self.chosen.iter().copied().filter_map(Lit::from_dimacs);
        conventions.decide.extend(chosen);
        Ok(conventions)
    }
}

pub(super) fn open_clauses(assignment: &Assignment) -> Vec<Vec<i32>> {
    let open = |(_, clause): (usize, &[Lit])| {
        let open = clause
            .iter()
            .filter(|&&lit| assignment.value(lit).is_none());
        open.map(|lit| lit.to_dimacs()).collect()
    };
    assignment.unsatisfied_clauses().map(open).collect()
}

pub(super) fn question(search: &Search) -> Question {
    let (assignment, trail) = (search.assignment(), &search.trail);
    let learned = search.num_given..assignment.num_clauses();
    Question::Decision {
        assigned: search.trail().map(Lit::to_dimacs).collect(),
        open_clauses: open_clauses(assignment),
        learned: learned.map(|at| numbers(assignment.clause(at))).collect(),
        level: trail.level(),
    }
}

/// Steps to the end, with `choose` in the place of the rule. Its choices go to `chosen`.
fn obey(search: &mut Search, choose: Chooser, chosen: &mut Vec<i32>, budget: &Budget) -> Answer {
    loop {
        let step = match search.next() {
            Step::Satisfiable => return Answer::Satisfiable(search.assignment().model()),
            Step::Unsatisfiable => return Answer::Unsatisfiable,
            Step::Decide(_) if budget.is_spent() => return Answer::Unknown,
            Step::Decide(_) => {
                let Some(lit) = choose(question(search)).and_then(Lit::from_dimacs) else {
                    return Answer::Unknown;
                };
                assert_eq!(
                    search.assignment().value(lit),
                    None,
                    "Python checks a choice"
                );
                chosen.push(lit.to_dimacs());
                Step::DecideChosen(lit)
            }
            step => step,
        };
        search.take(&step);
    }
}

fn atom_literals(formula: &Formula, model: &Model) -> Vec<i32> {
    let atoms = model.literals().take(formula.num_atoms());
    atoms.map(Lit::to_dimacs).collect()
}

/// A run that is stopped still tells how far it came.
pub(super) fn run(setup: Setup, call: &mut Call) -> Reply {
    let formula = setup.formula.formula(call)?;
    let conventions = setup.conventions(&formula)?;
    let (start, mut chosen) = (Instant::now(), Vec::new());
    let mut search = Search::new(&formula, conventions);
    let answer = match call.choose.take() {
        Some(choose) => obey(&mut search, choose, &mut chosen, call.budget),
        None => search.solve(call.budget),
    };
    let (seconds, answer) = (start.elapsed().as_secs_f64(), answer.decided().ok());
    Ok(json!({
        "satisfiable": answer.as_ref().map(Option::is_some),
        "model": answer.flatten().map(|model| atom_literals(&formula, &model)),
        "decisions": search.counts.decisions,
        "propagations": search.counts.propagations,
        "conflicts": search.counts.conflicts,
        "seconds": seconds,
        "chosen": chosen,
    }))
}

/// Repeats a finished run, and gives a row for each step.
pub(super) fn steps(setup: Setup, call: &mut Call) -> Reply {
    let formula = setup.formula.formula(call)?;
    let mut search = Search::new(&formula, setup.conventions(&formula)?);
    let mut rows = Vec::new();
    loop {
        call.budget.check()?;
        let step = search.step();
        let (literal, derived) = step.operands();
        let (literal, derived) = (literal.map(Lit::to_dimacs), derived.map(numbers));
        let level = search.level();
        rows.push(json!([step.name(), level, literal, step.clause(), derived]));
        if step.is_last() {
            return Ok(rows.into());
        }
    }
}

#[derive(Deserialize)]
pub(super) struct FigureOrder {
    setup: Setup,
    kind: FigureKind,
    words: Words,
    step: Option<u64>,
    conflict: Option<NonZeroU64>,
}

pub(super) fn figure(order: FigureOrder, call: &mut Call) -> Reply {
    let formula = order.setup.formula.formula(call)?;
    let search = Search::new(&formula, order.setup.conventions(&formula)?);
    let until = match (order.step, order.conflict) {
        (Some(step), _) => Until::Step(step),
        (_, Some(number)) => Until::Conflict(number.get()),
        _ => Until::End,
    };
    let run = Run::replay(&formula, search, |_| None, until, call.budget)?;
    let figure = run.figure(order.kind, order.words)?;
    Ok(json!({ "svg": figure.svg(), "latex": figure.latex() }))
}

/// Scores and features depend on the unsatisfied clauses alone.
#[derive(Deserialize)]
pub(super) struct Open {
    formula: Source,
    #[serde(default)]
    rule: String,
}

/// Pairs of a literal of the open clauses and its score.
pub(super) fn scores(open: Open, call: &mut Call) -> Reply {
    let assignment = Assignment::new(&open.formula.formula(call)?);
    let scores = read_rule(&open.rule)?.scores(&assignment);
    let options = scores.into_iter().filter(|&(lit, _)| assignment.helps(lit));
    Ok(options
        .map(|(lit, score)| json!([lit.to_dimacs(), score]))
        .collect())
}

/// Pairs of a literal of the open clauses and its features.
pub(super) fn features(open: Open, call: &mut Call) -> Reply {
    let assignment = Assignment::new(&open.formula.formula(call)?);
    let named = |(lit, values): (Lit, branching::Features)| {
        let names = Feature::ALL.map(|feature| feature.name().to_owned());
        let counts = values.map(|value| Value::from(value as u32));
        json!([
            lit.to_dimacs(),
            Map::from_iter(names.into_iter().zip(counts))
        ])
    };
    let all = branching::features(&assignment).into_iter();
    Ok(all
        .filter(|&(lit, _)| assignment.helps(lit))
        .map(named)
        .collect())
}

#[derive(Deserialize)]
pub(super) struct TokenSearch {
    formula: Source,
    rule: Option<String>,
    seed: u64,
    max_steps: u64,
}

/// The caller's function as token search asks it, and a budget that is spent once it has failed.
pub(super) fn token_chooser(
    mut choose: Option<Chooser>,
    budget: &Budget,
) -> (
    impl FnMut(usize, &[TokenCandidate], usize) -> Option<Lit>,
    Budget,
) {
    let has_failed = Arc::new(AtomicBool::new(false));
    let seen = has_failed.clone();
    let ask = move |clause, candidates: &[TokenCandidate], waiting| {
        let option =
            |it: &TokenCandidate| (it.lit.to_dimacs(), it.selected_by, it.opposed_by, it.breaks);
        let answer = choose.as_mut()?(Question::Token {
            clause,
            options: candidates.iter().map(option).collect(),
            waiting,
        });
        has_failed.fetch_or(answer.is_none(), Relaxed);
        Lit::from_dimacs(answer?)
    };
    (ask, budget.or_until(move || seen.load(Relaxed)))
}

pub(super) fn token_search(search: TokenSearch, call: &mut Call) -> Reply {
    let formula = search.formula.formula(call)?;
    let rule = search.rule.as_deref().map(read_token_rule).transpose()?;
    let rule = rule.map(|rule| rule.preference());
    let (mut stepper, mut steps) = (TokenStepper::new(&formula, search.seed).following(rule), 0);
    let (mut ask, budget) = token_chooser(call.choose.take(), call.budget);
    while steps < search.max_steps && stepper.step_with(&mut ask).is_some() {
        budget.check()?;
        steps += 1;
    }
    let model = (stepper.model(&formula)).map(|model| atom_literals(&formula, &model));
    Ok(json!({ "model": model, "steps": steps, "waiting": stepper.cost() }))
}
