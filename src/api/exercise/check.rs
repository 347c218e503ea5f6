//! A student's steps, judged, and where they lead.

use serde::{Deserialize, Serialize};

use super::moves::{ExerciseMove, dimacs};
use crate::api::ApiError;
use crate::exercise::{Allowed, Ask, Attempt, Conflict, Exercise, Gloss};
use crate::logic::spelling::Spelling;
use crate::logic::syntax::Style;
use crate::sat::{Budget, Formula, Lit};
use crate::search::trail::{Cause, Entry};
use crate::search::words::Words;

const MAX_STEPS: usize = 3_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExerciseCheckArgs {
    exercise: Exercise,
    /// Every try so far.
    steps: Vec<ExerciseTry>,
    /// Default `logic`.
    #[cfg_attr(test, ts(optional))]
    words: Option<Words>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged, expecting = "expected a line, or a step with its `type`")]
enum ExerciseTry {
    /// As a student types it. `show` takes the right step for no credit.
    Line(String),
    Move(ExerciseMove),
}

/// Clauses are named by their index, from 0.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ExerciseState {
    statement: ExerciseStatement,
    verdicts: Vec<ExerciseVerdict>,
    done: bool,
    /// From 0 to 1.
    credit: f64,
    ask: Option<Ask>,
    question: Option<String>,
    /// Steps that would be right, the key's first. Of a conversion or a proof, only that.
    allowed: Vec<ExerciseStep>,
    /// Each variable's, as a step spells it.
    names: Vec<String>,
    /// The given ones, and then those that were learned or derived.
    clauses: Vec<Vec<i32>>,
    given: usize,
    /// By which a step cites each clause.
    numbers: Vec<usize>,
    trail: Vec<ExerciseEntry>,
    /// For each clause, if literals are watched.
    watches: Option<Vec<Vec<i32>>>,
    conflict: Option<usize>,
    /// Of a run that is done, each in turn.
    conflicts: Vec<ExerciseConflict>,
    /// The false clause that is being resolved.
    working: Option<Vec<i32>>,
    /// Of a CNF conversion, the latest line.
    latest: Option<String>,
    /// Of a truth table, the result in each of the statement's `rows` that has been answered.
    column: Vec<Option<bool>>,
}

/// The exercise as a sheet puts it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExerciseStatement {
    instruction: &'static str,
    /// The teacher's own words, as plain text.
    text: Option<String>,
    /// Of a conversion, or of a question whose formula is not its answer.
    formula: Option<String>,
    /// What the atoms of a question stand for, where the teacher has said so.
    atoms: Vec<Gloss>,
    /// Of a truth table: in each row, a value for each of `names`.
    rows: Vec<Vec<bool>>,
    /// The verdicts to choose from, as they are typed.
    choices: Vec<&'static str>,
    conventions: Vec<String>,
    /// Those in which courses differ, in a few words each.
    brief: Vec<String>,
    /// The `type` of each step of a run that may be due.
    steps: Vec<&'static str>,
    /// Examples of typed steps: one of each kind that may be due.
    notation: Vec<&'static str>,
    /// Examples of the other forms that are read.
    also: Vec<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExerciseVerdict {
    /// The try as a line, which is how it is saved.
    step: String,
    /// Of `show`, the step that was taken for it.
    shown: Option<String>,
    /// What a right step of a run was taken to be.
    r#move: Option<ExerciseMove>,
    right: bool,
    /// What it did, or why it is wrong.
    says: String,
    mistake: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExerciseStep {
    /// As it is typed.
    step: String,
    /// Of a run or a proof.
    r#move: Option<ExerciseMove>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExerciseEntry {
    token: i32,
    level: usize,
    #[cfg_attr(test, ts(type = r#""decision" | "forced" | "second-try" | "pure""#))]
    cause: &'static str,
    r#box: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ExerciseConflict {
    trail: Vec<ExerciseEntry>,
    /// The false one.
    clause: usize,
    /// The learned clause's index, and its literals.
    learned: Option<(usize, Vec<i32>)>,
    /// The level that a backjump or a restart went to.
    back: Option<usize>,
}

impl From<&Conflict> for ExerciseConflict {
    fn from(conflict: &Conflict) -> Self {
        Self {
            trail: conflict.trail.iter().map(Into::into).collect(),
            clause: conflict.clause,
            learned: (conflict.learned.as_ref()).map(|(at, clause)| (*at, dimacs(clause))),
            back: conflict.back_to,
        }
    }
}

fn names(formula: &Formula) -> Vec<String> {
    let spelling = Spelling::new(formula, Style::Unicode);
    (formula.vars().map(|var| spelling.literal(var.positive()))).collect()
}

impl From<Allowed> for ExerciseStep {
    fn from(allowed: Allowed) -> Self {
        Self {
            step: allowed.step,
            r#move: allowed.data.as_ref().and_then(ExerciseMove::of),
        }
    }
}

impl From<&Entry> for ExerciseEntry {
    fn from(entry: &Entry) -> Self {
        let (cause, r#box) = match entry.cause {
            Cause::Decision => ("decision", None),
            Cause::Flipped => ("second-try", None),
            Cause::Pure => ("pure", None),
            Cause::Implied(reason) => ("forced", Some(reason)),
        };
        Self {
            token: entry.lit.to_dimacs(),
            level: entry.level,
            cause,
            r#box,
        }
    }
}

pub(super) fn check(args: ExerciseCheckArgs, budget: &Budget) -> Result<ExerciseState, ApiError> {
    if args.steps.len() > MAX_STEPS {
        let why = format!("an answer has at most {MAX_STEPS} steps: start this one again");
        return Err(ApiError::new(why));
    }
    let task = args.exercise.open()?;
    let words = args.words.unwrap_or(Words::Logic);
    let mut attempt = Attempt::new(&task, words);
    let mut verdicts = Vec::new();
    for (number, tried) in (1..).zip(args.steps) {
        budget.check()?;
        let is_show = matches!(&tried, ExerciseTry::Line(line) if line == "show");
        let shown = is_show.then(|| attempt.hint()).flatten();
        let (told, step) = match tried {
            ExerciseTry::Line(line) => (attempt.take(&line), line),
            ExerciseTry::Move(step) => {
                let step = (step.over(&task.formula))
                    .map_err(|why| ApiError::new(format!("step {number}: {why}")))?;
                (attempt.take_move(&step), step.line(&task.formula))
            }
        };
        let taken = attempt.latest.as_ref().filter(|_| told.is_ok());
        let (says, mistake) = match told {
            Ok(told) => (told, None),
            Err(mistake) => (mistake.why, Some(mistake.kind.name())),
        };
        verdicts.push(ExerciseVerdict {
            step,
            shown,
            r#move: taken.and_then(ExerciseMove::of),
            right: mistake.is_none(),
            says,
            mistake,
        });
    }
    let (ask, question) = attempt.ask().unzip();
    let workings = attempt.workings();
    let each = |clauses: Vec<&[Lit]>| clauses.into_iter().map(dimacs).collect();
    Ok(ExerciseState {
        statement: ExerciseStatement {
            instruction: task.instruction(),
            text: args.exercise.text.clone(),
            formula: task.given(Style::Unicode),
            atoms: task.glossary(),
            rows: task.table_rows(),
            choices: task.kind.verdicts().iter().map(|it| it.word()).collect(),
            conventions: task.conventions(words),
            brief: task.conventions_in_brief(words),
            steps: task.step_names(),
            notation: task.notation(),
            also: task.other_notation(),
        },
        verdicts,
        done: ask.is_none(),
        credit: attempt.credit(),
        ask,
        question,
        allowed: attempt.allowed().into_iter().map(Into::into).collect(),
        names: names(workings.names.unwrap_or(&task.formula)),
        clauses: each(workings.clauses),
        given: task.formula.num_clauses(),
        numbers: workings.numbers,
        trail: workings.trail.iter().map(Into::into).collect(),
        watches: workings.watches.map(each),
        conflict: workings.conflict,
        conflicts: match ask {
            None => workings.conflicts.iter().map(|it| (&**it).into()).collect(),
            Some(_) => Vec::new(),
        },
        working: workings.working.map(dimacs),
        latest: workings.latest,
        column: workings.column,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use crate::api::call;

    const UNSAT: &str = "{a,b,c} {-a,b} {-b,c,d} {-b,c,-d} {-c,e} {-c,-e}";

    fn check(kind: &str, steps: &[Value]) -> Result<Value, String> {
        let exercise = json!({"kind": kind, "formula": UNSAT});
        call(
            "exercise.check",
            json!({"exercise": exercise, "steps": steps}),
        )
    }

    #[test]
    fn steps_sent_as_data_come_back_as_lines_that_lead_to_the_same_state() {
        for kind in ["dpll", "cdcl", "watched", "resolution"] {
            let mut moves = Vec::new();
            let mut state = check(kind, &moves).unwrap();
            while state["done"] == false {
                moves.push(state["allowed"][0]["move"].clone());
                state = check(kind, &moves).unwrap();
                assert_eq!(state["verdicts"][moves.len() - 1]["right"], true);
            }
            let verdicts = state["verdicts"].as_array().unwrap();
            let lines = Vec::from_iter(verdicts.iter().map(|it| it["step"].clone()));
            assert_eq!(check(kind, &lines).unwrap(), state);
        }
    }

    #[test]
    fn a_finished_run_has_each_conflict_however_it_was_written() {
        let exercise = json!({"kind": "cdcl", "formula": "{-a, c} {-b, -c, d} {-b, -c, -d}"});
        // The conflict goes without saying, and the key takes the other unit.
        let line = "decide a; c; decide b; -d; learn {-b, -c}; backjump 1; -b; sat";
        let args = json!({"exercise": exercise, "steps": [line]});
        let state = call("exercise.check", args).unwrap();
        let entry = |token, level, reason: Option<usize>| {
            let cause = reason.map_or("decision", |_| "forced");
            json!({"token": token, "level": level, "cause": cause, "box": reason})
        };
        assert_eq!(state["names"], json!(["a", "c", "b", "d"]));
        let trail = [
            entry(1, 1, None),
            entry(2, 1, Some(0)),
            entry(3, 2, None),
            entry(-4, 2, Some(2)),
        ];
        assert_eq!(
            state["conflicts"],
            json!([{"trail": trail, "clause": 1, "learned": [3, [-3, -2]], "back": 1}])
        );
    }

    #[test]
    fn the_wrong_value_is_answered_with_the_right_one() {
        for (phase, words, step, first) in [
            (true, "logic", "decide -a", "a = true"),
            (false, "logic", "decide a", "a = false"),
            (false, "tokens", "decide a", "a round"),
        ] {
            let exercise = json!({"kind": "dpll", "formula": UNSAT, "course": {"phase": phase}});
            let args = json!({"exercise": exercise, "steps": [step], "words": words});
            let state = call("exercise.check", args).unwrap();
            let says = state["verdicts"][0]["says"].as_str().unwrap();
            assert!(says.ends_with(&format!("try {first} first.")), "{says}");
        }
    }

    #[test]
    fn a_malformed_step_is_refused_with_its_cause() {
        for (step, why) in [
            (
                json!({"type": "decide", "literal": 6}),
                "step 1: there is no literal 6",
            ),
            (
                json!({"type": "pure", "literal": 0}),
                "there is no literal 0",
            ),
            (
                json!({"type": "learn", "literals": [1, 1]}),
                "1 is given twice",
            ),
            (
                json!({"type": "blame", "literals": []}),
                "a literal to blame",
            ),
            (json!({"type": "guess"}), "expected a line, or a step"),
        ] {
            let error = check("cdcl", &[step]).unwrap_err();
            assert!(error.contains(why), "{error}");
        }
    }
}
