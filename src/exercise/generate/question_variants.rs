//! A variant of a question for each student.
//!
//! A column, a witness or an encoding is dealt once, while there are new ones. A verdict that needs
//! no witness is the same key on every sheet that has it, whatever the formula. Students are served
//! in the roster's order, each from a random stream of their own.

use super::disguise::disguised;
use super::questions::Setter;
use super::refusal::Refusal;
use crate::exercise::stored::Sheet;
use crate::exercise::syntax::Verdict;
use crate::exercise::tree::Truth;
use crate::exercise::{Exercise, ExerciseKind, Task};
use crate::logic::{Theory, ground};
use crate::sat::{Budget, Model, Random};

/// When so many candidates in a row give nothing new, there are no more.
const PATIENCE: usize = 400;
/// After so many, a generated question gets other letters.
const WITH_USUAL_LETTERS: usize = 10;

/// What decides whether a key earns full marks on a sheet.
#[derive(PartialEq)]
enum Key {
    Plain(Verdict),
    Column(Truth),
    Witnesses {
        names: Vec<String>,
        claim: Truth,
        /// Each with the value that the claim has there.
        rows: Vec<(usize, bool)>,
    },
    /// Of a generated encoding: its atoms, and whether each assignment is a model.
    Models(Vec<String>, Vec<bool>),
}

impl Key {
    fn of(task: &Task) -> Self {
        let names = ground::names(&task.formula);
        if let Some(rules) = &task.question().rules {
            let mut rules = Theory::clone(rules);
            let whole = rules.whole().expect("it has no primitives");
            let holds = |row| {
                let model: Model = task.case(row).iter().map(|it| it.is_positive()).collect();
                rules.circuit.evaluate(&model)(whole)
            };
            return Self::Models(names, task.rows().map(holds).collect());
        }
        let witness = |&value: &bool| Some((task.witness(value)?, value));
        match task.verdict() {
            _ if task.kind == ExerciseKind::Table => Self::Column(task.claim()),
            verdict if verdict.witnesses().is_empty() => Self::Plain(verdict),
            verdict => Self::Witnesses {
                names,
                claim: task.claim(),
                rows: verdict.witnesses().iter().filter_map(witness).collect(),
            },
        }
    }

    fn fits(&self, sheet: &Self) -> bool {
        match (self, sheet) {
            (
                Self::Witnesses { names, rows, .. },
                Self::Witnesses {
                    names: other,
                    claim,
                    ..
                },
            ) => rows.iter().all(|&(row, value)| claim.at(row) == value) && names == other,
            _ => self == sheet,
        }
    }
}

/// A key, and how many students have it.
struct Dealt {
    key: Key,
    verdict: Option<Verdict>,
    exercise: Exercise,
    students: usize,
}

/// Adds a variant to each sheet, and says how many students have each key. With a `setter` a variant
/// is a new question, and otherwise the first in disguise. Each sheet is a student's.
pub(super) fn deal(
    first: &Exercise,
    task: &Task,
    setter: Option<&Setter>,
    sheets: &mut [Sheet],
    stream: &dyn Fn(u64) -> Random,
    budget: &Budget,
) -> Result<Vec<usize>, Refusal> {
    let (mut dealt, mut exhausted) = (Vec::<Dealt>::new(), Vec::new());
    for sheet in sheets {
        let name = sheet.student.as_deref().unwrap_or_default();
        let random = &mut stream(crc32fast::hash(name.as_bytes()).into());
        let verdict = setter.and_then(|it| it.verdict(random));
        let mut found = None;
        for tried in 0..if exhausted.contains(&verdict) {
            0
        } else {
            PATIENCE
        } {
            budget.check()?;
            let exercise = match setter {
                Some(setter) => {
                    setter.draw(verdict, tried >= WITH_USUAL_LETTERS, random, budget)?
                }
                None => first.asking(&disguised(task, true, random)),
            };
            let Some(own) =
                (exercise.open().ok()).filter(|it| it.difficulty() == task.difficulty())
            else {
                continue;
            };
            let key = Key::of(&own);
            let clashes = |it: &Dealt| key.fits(&it.key) || it.key.fits(&key);
            let place = dealt.iter().position(clashes);
            if place.is_none() {
                let (exercise, students) = (exercise.clone(), 0);
                dealt.push(Dealt {
                    key,
                    verdict,
                    exercise,
                    students,
                });
            } else if !matches!(key, Key::Plain(_)) {
                continue;
            }
            found = Some((place.unwrap_or(dealt.len() - 1), exercise));
            break;
        }
        if found.is_none() && !exhausted.contains(&verdict) {
            exhausted.push(verdict);
        }
        let rarest = || {
            let all = dealt.iter().enumerate();
            let (place, it) = all.min_by_key(|(_, it)| (it.verdict != verdict, it.students))?;
            Some((place, it.exercise.clone()))
        };
        let none = || Refusal::Impossible("no variant of the same size was found".into());
        let (place, exercise) = found.or_else(rarest).ok_or_else(none)?;
        dealt[place].students += 1;
        sheet.exercises.push(exercise);
    }
    Ok(dealt.iter().map(|it| it.students).collect())
}
