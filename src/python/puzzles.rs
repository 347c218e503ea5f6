//! Puzzles of any kind. Python holds each as the page's board, so that it can ask for its link.

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Call, Reply, invalid, numbers};
use crate::logic::Limits;
use crate::puzzle::draw::{Figure, picture, step_picture};
use crate::puzzle::notation::{Notation, ReadOptions, Zero};
use crate::puzzle::verbs::{self, Seeds};
use crate::puzzle::{
    Answer, Clues, Explanation, Fields, Grade, Kind, Memory, Puzzle, PuzzleError, PuzzleResult,
    Size, Solutions, Verdict,
};
use crate::puzzles::link;
use crate::puzzles::stored::{KindSpec, PuzzleBoard};

#[derive(Deserialize)]
pub(super) struct Rules {
    kind: KindSpec,
    #[serde(default)]
    text: String,
    format: Option<Notation>,
    zero: Option<Zero>,
}

pub(super) fn kind(rules: Rules, _: &mut Call) -> Reply {
    let kind = rules.kind.load(Limits::FULL)?;
    Ok(json!({ "title": kind.title(), "instructions": kind.instructions() }))
}

fn held(name: &KindSpec, kind: &dyn Kind, clues: &Clues) -> Value {
    json!({ "board": PuzzleBoard::new(name.clone(), clues), "text": kind.write(clues) })
}

pub(super) fn read(rules: Rules, call: &mut Call) -> Reply {
    let kind = rules.kind.load(Limits::FULL)?;
    let Rules { format, zero, .. } = rules;
    let all = link::read(&*kind, &rules.text, ReadOptions { format, zero }).into_iter();
    all.map(|found| {
        let found = found?;
        call.notes.extend(found.notes);
        Ok(held(&rules.kind, &*kind, &found.clues))
    })
    .collect()
}

#[derive(Deserialize)]
pub(super) struct Order {
    kind: KindSpec,
    size: [usize; 2],
    grade: Grade,
    seed: u64,
}

/// The first puzzle that the command `generate` makes from the same settings.
pub(super) fn generate(order: Order, call: &mut Call) -> Reply {
    let (kind, [width, height]) = (order.kind.load(Limits::FULL)?, order.size);
    let (size, seeds) = (Size { width, height }, &mut Seeds::new(order.seed, 0));
    let clues = verbs::generate(&*kind, size, order.grade, seeds, call.budget)?;
    Ok(held(&order.kind, &*kind, &clues))
}

#[derive(Deserialize)]
pub(super) struct Work {
    board: PuzzleBoard,
    verb: Verb,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Verb {
    /// The part of the list of solutions that is wanted.
    Solutions(usize, usize),
    Explain,
    Check(Given),
    Encode(Option<String>),
    Draw(Option<Given>),
    /// Counted from 0.
    Step(usize),
}

/// Someone's answer.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Given {
    Text(String),
    Rows(Vec<Vec<i64>>),
    Fields(Value),
}

impl Given {
    fn answer(&self, puzzle: &dyn Puzzle, call: &mut Call) -> PuzzleResult<Answer> {
        match self {
            Self::Rows(rows) => puzzle.format().read_rows(rows),
            Self::Fields(fields) => {
                (puzzle.format().read_fields(fields)).map_err(|(_, why)| PuzzleError::Refused(why))
            }
            Self::Text(text) => {
                let (answer, notes) = puzzle.read_answer(text).map_err(PuzzleError::InText)?;
                call.notes.extend(notes);
                Ok(answer)
            }
        }
    }
}

/// Rows of booleans for a shading, and else of numbers. An answer that has more than a grid is an
/// object with the fields of `solve --json`.
pub(super) fn rows(kind: &dyn Kind, answer: &Answer) -> Value {
    let mut fields = json!(Fields::new(kind, answer));
    let layer = kind.schema().map(|schema| &schema.grid);
    if layer.is_none_or(|layer| layer.as_ref().is_some_and(|it| !it.has_values)) {
        let booleans = |row: &[u32]| Value::from_iter(row.iter().map(|&it| it == 1));
        fields["grid"] = answer.rows().map(booleans).collect();
    }
    match fields.as_object().map(|it| it.len()) {
        Some(1) => fields["grid"].take(),
        _ => fields,
    }
}

pub(super) fn work(Work { board, verb }: Work, call: &mut Call) -> Reply {
    let (clues, kind) = (board.clues()?, board.kind.load(Limits::FULL)?);
    let (mut memory, budget) = (Memory::default(), call.budget);
    let puzzle = &mut *kind.open(&clues, &mut memory, budget)?;
    let figure = Figure::new(&*kind, &clues, puzzle.look());
    Ok(match verb {
        Verb::Solutions(first, end) => {
            let all = <Solutions>::new(puzzle).take(end, budget)?;
            all.iter().skip(first).map(|it| rows(&*kind, it)).collect()
        }
        Verb::Explain => explanation(verbs::explain(puzzle, budget)?, &*kind),
        Verb::Check(given) => {
            let answer = given.answer(puzzle, call)?;
            json!(verbs::check(puzzle, answer)?.violations)
        }
        Verb::Encode(encoding) => {
            let cnf = verbs::encode(&*kind, puzzle, encoding.as_deref(), None, budget)?;
            json!({
                "clauses": Vec::from_iter(cnf.formula().clauses().map(numbers)),
                "names": Vec::from_iter(cnf.formula().vars().map(|var| cnf.name(var))),
            })
        }
        Verb::Draw(given) => {
            let answer = given.map(|it| it.answer(puzzle, call));
            picture(figure, answer.transpose()?.as_ref(), None).into()
        }
        Verb::Step(index) => match verbs::explain(puzzle, budget)?
            .steps
            .split_at_checked(index)
        {
            Some((earlier, [step, ..])) => step_picture(figure, earlier, step).into(),
            _ => return Err(invalid(format!("the explanation has no step {index}"))),
        },
    })
}

fn explanation(Explanation { steps, verdict }: Explanation, kind: &dyn Kind) -> Value {
    let (grade, conflict) = match &verdict {
        Verdict::Unique { grade, .. } => (Some(grade), None),
        Verdict::Several { .. } => (None, None),
        Verdict::Unsolvable(conflict) => (None, Some(&conflict.text)),
    };
    json!({
        "steps": steps,
        "grade": grade,
        "solutions": Value::from_iter(verdict.solutions().iter().map(|it| rows(kind, it))),
        "conflict": conflict,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::Budget;

    fn call(op: &str, args: Value) -> Value {
        let request = json!({ "op": op, "args": args }).to_string();
        serde_json::from_str(&crate::python::handle(&request, &Budget::unlimited(), None)).unwrap()
    }

    #[test]
    fn solutions_come_in_parts_and_answers_are_judged() {
        let read = call(
            "puzzles",
            json!({ "kind": { "name": "hitori" }, "text": "1 1\n1 2" }),
        );
        let ask = |verb| {
            call(
                "puzzle",
                json!({ "board": read["ok"][0]["board"], "verb": verb }),
            )
        };
        let only = json!([[[true, false], [false, false]]]);
        assert_eq!(ask(json!({ "solutions": [0, 5] }))["ok"], only);
        assert_eq!(ask(json!({ "solutions": [1, 5] }))["ok"], json!([]));
        assert_eq!(ask(json!("explain"))["ok"]["solutions"], only);
        let check = |rows| ask(json!({ "check": { "rows": rows } }));
        assert_eq!(check([[0, 0], [0, 0]])["ok"][0]["rule"], 1);
        let refusal = check([[0, 2], [0, 0]])["error"]["message"].take();
        assert_eq!(refusal, "r1c2 takes a value from 0 to 1, not 2");
    }
}
