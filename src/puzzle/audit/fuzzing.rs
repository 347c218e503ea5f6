//! Reads a text as each thing that an audit reads.

use super::auditable::Auditable;
use super::credit::Credit;
use super::formula::PuzzleSpecification;
use super::layout::Layout;
use super::output::Habits;
use super::syllabus::Syllabus;
use crate::logic::Limits;
use crate::logic::audit::solver::{ModelStyle, read_reply};
use crate::logic::audit::{Ending, Numbering, Output, Specification, Submission};
use crate::puzzle::notation::Notation;
use crate::puzzle::{Clues, Found};
use crate::sat::{Budget, Formula};

pub(crate) fn fuzz(kind: &dyn Auditable, clues: Clues, text: &str) {
    let syllabus = Syllabus { kind, without: &[] };
    let (budget, unlimited) = (Budget::unlimited().with_steps(1_000), &Budget::unlimited());
    let found = Found::new(clues.clone(), Notation::Grid);
    let puzzle = PuzzleSpecification::new(kind, &found, &[], unlimited).unwrap();
    drop(Numbering::read(text, &puzzle));
    if let Ok(submission) = Submission::read(text, Limits::INTERACTIVE, unlimited) {
        let report = puzzle.audit(&submission, Default::default(), &budget);
        drop(report.map(|it| it.to_string()));
    }
    let trials = Vec::from_iter(syllabus.trial(String::new(), clues, &budget));
    let outputs = [Output {
        stdout: text.into(),
        stderr: String::new(),
        ending: Ending::Success,
    }];
    for style in [ModelStyle::Literals, ModelStyle::Values] {
        drop(read_reply(&outputs[0], &Formula::new(3), style));
    }
    drop(Layout::like(text, &kind.legend(), None));
    for trial in &trials {
        drop(outputs[0].grid_and_mark(syllabus, trial));
    }
    drop(Credit::new(syllabus, &trials, &outputs, &Habits::default()));
}
