//! The audit of clauses against a formula or a puzzle.

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Call, Reply, invalid};
use super::formulas::Source;
use super::puzzles;
use crate::api::ApiError;
use crate::logic::Limits;
use crate::logic::audit::{AuditError, Options, Specification, Stated, Submission, Terms};
use crate::puzzle::Found;
use crate::puzzle::audit::PuzzleSpecification;
use crate::puzzle::notation::Notation;
use crate::puzzles::stored::PuzzleBoard;
use crate::sat::{Model, Var, dimacs};

#[derive(Deserialize)]
pub(super) struct Order {
    reference: Against,
    subject: Source,
    offset: Option<usize>,
    /// The text of a map.
    map: Option<String>,
    negated: bool,
    without: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Against {
    Formula(Source),
    Puzzle(PuzzleBoard),
}

pub(super) fn audit(order: Order, call: &mut Call) -> Reply {
    match &order.reference {
        Against::Formula(source) => {
            let theory = source.theory(call)?;
            let stated = Stated::without(theory, &order.without)?;
            let by_name = |model: &Model| {
                let atoms = (0..stated.count()).map(Var::from_index);
                atoms
                    .map(|var| (stated.name(var), model.value(var)))
                    .collect()
            };
            order.report(&stated, &by_name, call)
        }
        Against::Puzzle(board) => {
            let kind = &*board.kind.load(Limits::FULL)?.auditable();
            let found = Found::new(board.clues()?, Notation::Grid);
            let puzzle = PuzzleSpecification::new(kind, &found, &order.without, call.budget)?;
            let rows =
                |model: &Model| json!((puzzle.answer(model)).map(|it| puzzles::rows(kind, &it)));
            order.report(&puzzle, &rows, call)
        }
    }
}

impl Order {
    /// The subject as a text. Bare clauses get no header, so that a clause's line is its number.
    fn text(&self, call: &mut Call) -> Result<String, ApiError> {
        let formula = self.subject.submitted(call)?;
        Ok(match &self.subject {
            Source::Text {
                text,
                params,
                method: None,
            } if params.is_empty() => text.clone(),
            Source::Clauses { clauses, names, .. } if names.is_empty() && !clauses.is_empty() => {
                let bare = dimacs::bare(&formula).to_string();
                bare.split_once('\n').unwrap_or_default().1.into()
            }
            _ => dimacs::display(&formula).to_string(),
        })
    }

    fn report(
        &self,
        specification: &impl Specification,
        show: &dyn Fn(&Model) -> Value,
        call: &mut Call,
    ) -> Reply {
        let text = self.text(call)?;
        let mut submission = Submission::read(&text, Limits::FULL, call.budget)?;
        if let Source::Clauses { nv: nv @ 1.., .. } = self.subject {
            submission.formula.declare(Var::from_index(nv - 1));
        }
        let options = Options {
            offset: self.offset,
            map: self.map.as_deref(),
            negated: self.negated,
            ..Options::default()
        };
        let report = match specification.audit(&submission, options, call.budget) {
            Ok(report) => report,
            Err(AuditError::InMap(error)) => {
                return Err(invalid(format!("in the variables, {}", error.message)));
            }
            Err(AuditError::Refused(why)) => return Err(invalid(why)),
            Err(AuditError::OutOfBudget(spent)) => return Err(spent.into()),
        };
        call.notes.extend(
            report
                .doubt
                .iter()
                .map(|doubt| format!("the formula {doubt}")),
        );
        let (weak, strong) = (report.too_weak.as_ref(), report.too_strong.as_ref());
        let broken = weak.iter().flat_map(|it| &it.reasons);
        let blamed = strong.iter().flat_map(|it| &it.reasons);
        Ok(json!({
            "verdict": report.verdict(),
            "text": report.to_string(),
            "allowed": weak.map(|it| show(&it.model)),
            "broken": Vec::from_iter(broken.map(|it| &it.text)),
            "rejected": strong.map(|it| show(&it.model)),
            "blamed": Vec::from_iter(blamed.map(|it| &it.literals)),
        }))
    }
}
