//! The levels that are no game. Runs and merges are exercises, which the page takes to
//! `exercise.check`.

use serde::{Deserialize, Serialize};

use crate::api::ApiError;
use crate::exercise::{Ask, Attempt, Exercise, ExerciseKind, Move};
use crate::sat::{Formula, Lit, dimacs};
use crate::search::conventions::{Course, Learn};
use crate::search::words::Words;
use crate::text::excerpt;
use crate::tokens::course::{self, Drill, Level, Task, Writing};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum TokenTask {
    Run {
        drill: Drill,
        exercise: Exercise,
        /// For `tokens.opening`.
        level: &'static str,
    },
    Merge {
        exercise: Exercise,
    },
    Write {
        /// `{-3}` stands for a token.
        rules: Vec<&'static str>,
    },
}

impl TokenTask {
    pub(super) fn of(level: &Level, formula: &Formula) -> Option<Self> {
        let exercise = |kind| Exercise::new(kind, dimacs::display(formula).to_string());
        Some(match *level.task.as_ref()? {
            Task::Merge => Self::Merge {
                exercise: exercise(ExerciseKind::Resolution),
            },
            Task::Write(wishes) => Self::Write {
                rules: wishes.iter().map(|wish| wish.words).collect(),
            },
            Task::Run { drill, .. } => {
                let exercise = Exercise {
                    rule: Some("any".into()),
                    course: (drill == Drill::Forbid).then(|| Course {
                        learn: Some(Learn::Decisions),
                        ..Course::default()
                    }),
                    ..exercise(ExerciseKind::Cdcl)
                };
                Self::Run {
                    drill,
                    exercise,
                    level: level.id,
                }
            }
        })
    }
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenOpeningArgs {
    /// The id of a level whose task is a run.
    level: String,
}

/// The steps that have been taken before the player's first.
pub(super) fn opening(args: TokenOpeningArgs) -> Result<Vec<String>, ApiError> {
    let unknown = || ApiError::new(format!("no level {} is a run", excerpt(&args.level)));
    let level = course::levels().find(|level| level.id == args.level);
    let level = level.ok_or_else(unknown)?;
    let mut formula = level.setting().board.formula().clone();
    match (TokenTask::of(level, &formula), &level.task) {
        (Some(TokenTask::Run { exercise, .. }), Some(Task::Run { choices, .. })) => Ok(
            steps_after(&exercise, &course::spelled(&mut formula, choices)),
        ),
        _ => Err(unknown()),
    }
}

/// The steps that make these choices and all that they force, up to an empty box.
fn steps_after(exercise: &Exercise, choices: &[Lit]) -> Vec<String> {
    let task = exercise.open().expect("a level can be done");
    let (mut attempt, mut choices) = (Attempt::new(&task, Words::Tokens), choices.iter());
    let next = || {
        let step = match attempt.ask()?.0 {
            Ask::Decide => Move::decide(*choices.next()?),
            Ask::Propagate | Ask::Conflict => attempt.allowed().swap_remove(0).data?,
            _ => return None,
        };
        attempt
            .take_move(&step)
            .expect("a level's choices are open");
        Some(step.line(&task.formula))
    };
    std::iter::from_fn(next).collect()
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenWriteArgs {
    /// The id of a level whose task is to write.
    level: String,
    /// In the order that they were written.
    boxes: Vec<Vec<i32>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TokenWriting {
    /// For each rule that is done, how many boxes had been written by then.
    done: Vec<usize>,
    /// For the first wrong box, a case that its rule allows and that empties it. No later box is read.
    counterexample: Option<Vec<i32>>,
    /// A box that the rule which is due still needs.
    missing: Option<Vec<i32>>,
}

pub(super) fn write(args: TokenWriteArgs) -> Result<TokenWriting, ApiError> {
    const MAX_BOXES: usize = 200;
    let unknown = || ApiError::new(format!("no level {} asks for boxes", excerpt(&args.level)));
    let level = course::levels().find(|level| level.id == args.level);
    let level = level.ok_or_else(unknown)?;
    let mut writing = Writing::of(level).ok_or_else(unknown)?;
    if args.boxes.len() > MAX_BOXES {
        let why = format!("an answer has at most {MAX_BOXES} boxes: start this one again");
        return Err(ApiError::new(why));
    }
    let colors = level.setting().board.num_colors();
    let numbers = |tokens: Vec<Lit>| tokens.into_iter().map(Lit::to_dimacs).collect();
    let (mut done, mut counterexample) = (Vec::new(), None);
    for (number, written) in (1..).zip(&args.boxes) {
        let token = |&it: &i32| {
            let token = Lit::from_dimacs(it).filter(|token| token.var().index() < colors);
            token.ok_or_else(|| ApiError::new(format!("box {number}: there is no token {it}")))
        };
        let tokens: Vec<_> = written.iter().map(token).collect::<Result<_, _>>()?;
        if let Err(case) = writing.add(&tokens) {
            counterexample = Some(numbers(case));
            break;
        }
        done.resize(writing.rules_done(), number);
    }
    Ok(TokenWriting {
        done,
        counterexample,
        missing: writing.missing().map(numbers),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::api::call;
    use crate::sat::testing::brute_force;

    fn formula(id: &str) -> Formula {
        let level = course::levels().find(|level| level.id == id).unwrap();
        level.setting().board.formula().clone()
    }

    /// The checker's state at each step of a level's key, from the player's first to `last`.
    fn states(id: &str, last: &str) -> Vec<Value> {
        let level = course::levels().find(|level| level.id == id).unwrap();
        let task = json!(TokenTask::of(level, &formula(id)));
        let opening = call("tokens.opening", json!({ "level": id })).unwrap_or_default();
        let mut steps = opening.as_array().cloned().unwrap_or_default();
        let mut states: Vec<Value> = Vec::new();
        while states
            .last()
            .is_none_or(|it| it["ask"] != last && it["done"] == false)
        {
            let args = json!({"exercise": task["exercise"], "steps": steps});
            states.push(call("exercise.check", args).unwrap());
            steps.push(json!("show"));
        }
        states
    }

    fn tokens(list: &Value) -> Vec<Lit> {
        let token = |it: &Value| Lit::from_dimacs(it.as_i64().unwrap() as i32).unwrap();
        let mut tokens: Vec<_> = list.as_array().unwrap().iter().map(token).collect();
        tokens.sort_unstable();
        tokens
    }

    fn spelled(id: &str, word: &str) -> Vec<Lit> {
        let mut tokens = course::spelled(&mut formula(id), word);
        tokens.sort_unstable();
        tokens
    }

    fn can_keep(id: &str, kept: &[Lit]) -> bool {
        let models = brute_force(&formula(id));
        models
            .iter()
            .any(|model| kept.iter().all(|&it| model.satisfies(it)))
    }

    #[test]
    fn the_choices_to_blame_fail_together_and_each_is_needed() {
        for (id, choices, blamed) in [
            ("blame", 3, "RY"),
            ("alibi", 4, "bYG"),
            ("never-again", 3, "bY"),
        ] {
            let [state] = &states(id, "blame")[..] else {
                panic!("{id} starts at an empty box")
            };
            assert_eq!(
                state["trail"].as_array().unwrap().last().unwrap()["level"],
                choices
            );
            let blamed = spelled(id, blamed);
            assert_eq!(tokens(&state["allowed"][0]["move"]["literals"]), blamed);
            assert!(!can_keep(id, &blamed));
            for spared in 0..blamed.len() {
                assert!(can_keep(
                    id,
                    &[&blamed[..spared], &blamed[spared + 1..]].concat()
                ));
            }
        }
    }

    #[test]
    fn a_learned_box_rules_out_no_solution_and_the_jump_is_as_told() {
        for (id, learned, level) in [
            ("never-again", "By", 2),
            ("learn", "gp", 1),
            ("jump", "pof", 2),
        ] {
            let state = states(id, "backjump").pop().unwrap();
            let learned = spelled(id, learned);
            assert_eq!(
                tokens(state["clauses"].as_array().unwrap().last().unwrap()),
                learned
            );
            assert_eq!(state["allowed"][0]["move"]["level"], level);
            assert!(!can_keep(
                id,
                &Vec::from_iter(learned.iter().map(|&it| !it))
            ));
        }
        assert_eq!(spelled("learn", "P")[0].to_dimacs(), 6);
    }

    #[test]
    fn the_boards_to_refute_have_no_solution_and_their_keys_end() {
        for (id, merges) in [
            ("merge", 3),
            ("merge-twins", 3),
            ("merge-alone", 4),
            ("two-sat-merge", 4),
        ] {
            assert!(!can_keep(id, &[]));
            assert_eq!(states(id, "").len(), merges + 1, "{id}");
        }
        assert!(!can_keep("cdcl", &[]));
        assert!(states("cdcl", "").iter().any(|it| it["ask"] == "backjump"));
    }

    #[test]
    fn a_wrong_box_gets_a_case_and_a_bad_one_is_named() {
        let write = |level, boxes| call("tokens.write", json!({"level": level, "boxes": boxes}));
        let judged = json!({"done": [1], "counterexample": [-2, -3], "missing": [-2, -3]});
        assert_eq!(write("if-then", json!([[2, -1], [2, 3]])), Ok(judged));
        let error = write("if-then", json!([[-1, 2], [4]])).unwrap_err();
        assert_eq!(error, "box 2: there is no token 4");
        assert!(write("map", json!([])).unwrap_err().contains("map"));
    }
}
