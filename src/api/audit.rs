//! The audit of a student's formula, against a workbench's text or a puzzle.

use serde::{Deserialize, Serialize};

use super::ApiError;
use crate::ParseError;
use crate::logic::audit::{
    AuditError, Numbering, Options, ReferenceError, Section, Specification, Stated, Submission,
};
use crate::logic::{Limits, Theory};
use crate::puzzle::Found;
use crate::puzzle::audit::{Auditable, PuzzleSpecification};
use crate::sat::{Budget, Formula, Lit, Var};
use crate::text::envelope;
use crate::tokens::{Board, Game, Rules, link};

/// As many as a 9×9 Sudoku has, and a few more.
const ATOMS_SHOWN: usize = 1000;

/// The flags of `audit --cnf`.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AuditSubject {
    /// DIMACS, or a typed formula. Without it nothing is judged, and only the numbering is told.
    #[cfg_attr(test, ts(optional))]
    cnf: Option<String>,
    #[cfg_attr(test, ts(optional))]
    offset: Option<u32>,
    /// The text of a map. It comes before an offset.
    #[cfg_attr(test, ts(optional))]
    map: Option<String>,
    /// Whether a true variable is a false atom, or a white cell.
    #[cfg_attr(test, ts(optional))]
    negated: Option<bool>,
    /// Rules to leave out, each by its number or a word of its name.
    #[cfg_attr(test, ts(optional))]
    without: Option<Vec<String>>,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AuditReport {
    /// For the first atoms: the variable that a CNF without names has for each, and what it means.
    numbering: Vec<(i32, String)>,
    /// How many atoms there are.
    atoms: usize,
    passed: bool,
    /// The sentence of a pass.
    praise: Option<String>,
    /// Too weak, too strong, or both.
    sections: Vec<AuditSection>,
    notes: Vec<String>,
    warnings: Vec<String>,
    /// All but the warnings, as the command prints it.
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AuditSection {
    heading: String,
    /// The assignment, as text.
    drawing: String,
    /// For a puzzle, its value by cell and then by edge, unless some cell has none or several.
    values: Option<Vec<u32>>,
    /// The cells of the first rule that it breaks.
    cells: Vec<usize>,
    lead: Option<String>,
    reasons: Vec<String>,
}

/// The link that opens a formula in Watch, on the page at `base`. `None` if it is too large for a board.
pub(crate) fn watch_link(base: &str, formula: &Formula, parameters: &str) -> Option<String> {
    let game = Game::new(Board::new(formula.clone()).ok()?, Rules::Classic);
    let payload = format!("{}?{parameters}", link::encode(&game));
    Some(envelope::url(base, "#/watch/", &payload))
}

impl From<ReferenceError> for ApiError {
    fn from(error: ReferenceError) -> Self {
        match error {
            ReferenceError::NoSuchRule(why) => Self::new(why),
            ReferenceError::InText(error) => error.into(),
        }
    }
}

impl AuditSubject {
    pub(super) fn against_theory(
        &self,
        theory: Theory,
        budget: &Budget,
    ) -> Result<AuditReport, ApiError> {
        self.report(&Stated::without(theory, self.without())?, None, budget)
    }

    pub(super) fn against_puzzle(
        &self,
        kind: &dyn Auditable,
        found: &Found,
        budget: &Budget,
    ) -> Result<AuditReport, ApiError> {
        let puzzle = &PuzzleSpecification::new(kind, found, self.without(), budget)?;
        self.report(puzzle, Some(puzzle), budget)
    }

    fn without(&self) -> &[String] {
        self.without.as_deref().unwrap_or_default()
    }

    fn report(
        &self,
        specification: &impl Specification,
        grid: Option<&PuzzleSpecification>,
        budget: &Budget,
    ) -> Result<AuditReport, ApiError> {
        // An error's own line and column would be taken for a place in the reference.
        let placed = |file: &str, error: &ParseError| {
            format!(
                "line {}, column {} of the {file}: {}",
                error.line, error.column, error.message
            )
        };
        let refusal = |error| match error {
            AuditError::InMap(error) => ApiError::new(placed("map", &error)),
            AuditError::Refused(why) => ApiError::new(why),
            AuditError::OutOfBudget(spent) => spent.into(),
        };
        let options = Options {
            offset: self.offset.map(|offset| offset as usize),
            map: self.map.as_deref(),
            negated: self.negated.unwrap_or_default(),
            ..Options::default()
        };
        let numbered = AuditReport {
            numbering: numbering(specification, options).map_err(refusal)?,
            atoms: specification.count(),
            ..AuditReport::default()
        };
        let Some(cnf) = &self.cnf else {
            return Ok(numbered);
        };
        let submission =
            Submission::read(cnf, Limits::INTERACTIVE, budget).map_err(|it| {
                match it.is_out_of_budget {
                    true => it.into(),
                    false => ApiError::new(placed("CNF", &it)),
                }
            })?;
        let report = (specification.audit(&submission, options, budget)).map_err(refusal)?;
        let section = |section: Section| AuditSection {
            values: (grid.and_then(|grid| grid.answer_to_show(section.model)))
                .map(|answer| [&answer.values, answer.edge_values()].concat()),
            cells: grid
                .map(|grid| grid.cells_at_fault(section.model))
                .unwrap_or_default(),
            drawing: section.drawing.into(),
            heading: section.heading,
            lead: section.lead,
            reasons: section.reasons,
        };
        let warnings = submission
            .warnings
            .iter()
            .take(20)
            .map(|it| placed("CNF", it));
        Ok(AuditReport {
            passed: report.passed(),
            praise: report.praise(),
            sections: report.sections().map(section).collect(),
            warnings: warnings
                .chain(report.doubt.iter().map(|doubt| format!("the CNF {doubt}")))
                .collect(),
            text: report.to_string(),
            notes: report.notes,
            ..numbered
        })
    }
}

fn numbering(
    specification: &impl Specification,
    options: Options,
) -> Result<Vec<(i32, String)>, AuditError> {
    specification.check(options)?;
    let numbering = match options.map {
        Some(map) => Numbering::read(map, specification)?,
        None => Numbering::in_order(specification.count(), options.offset.unwrap_or(0)),
    };
    let entry = |(atom, lit): (usize, &Lit)| {
        let meant = Var::from_index(atom).lit(lit.is_positive() != options.negated);
        (lit.var().to_dimacs(), specification.say(meant))
    };
    let literals = numbering.literals().iter().take(ATOMS_SHOWN);
    Ok(literals.enumerate().map(entry).collect())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::api::call;

    #[test]
    fn the_page_gets_the_report_of_the_command() {
        let text = "vars: p, q\nrule \"one is true\": p | q\nrule \"not both\": !(p & q)";
        let audit = |subject| call("logic.audit", json!({ "text": text, "subject": subject }));
        let weak = audit(json!({ "cnf": "p cnf 2 1\n1 2 0" })).unwrap();
        assert_eq!(
            weak["text"],
            "too weak: the formula allows this assignment\n  p = true, q = true\nrule 2: not both\n"
        );
        assert_eq!(
            audit(json!({ "cnf": "p cnf 2 1\n1 2 0", "without": ["both"] })).unwrap()["passed"],
            true
        );
        assert!(
            audit(json!({ "cnf": "1 ? 0" }))
                .unwrap_err()
                .starts_with("line 1, column 3 of the CNF")
        );
        assert!(
            audit(json!({ "cnf": "1 0", "map": "1 1" }))
                .unwrap_err()
                .contains("of the map")
        );
        assert!(
            audit(json!({ "cnf": "1 0", "offset": u32::MAX }))
                .unwrap_err()
                .contains("offset")
        );

        assert_eq!(
            audit(json!({ "offset": 2 })).unwrap()["numbering"],
            json!([[3, "p"], [4, "q"]])
        );
        assert_eq!(
            audit(json!({ "map": "2 -1" })).unwrap()["numbering"],
            json!([[2, "p"], [1, "not q"]])
        );

        let board =
            json!({ "kind": { "name": "hitori" }, "width": 2, "height": 2, "clues": [1, 1, 2, 3] });
        let subject = json!({ "cnf": "p cnf 4 4\n-1 0 -2 0 -3 0 -4 0" });
        let report = call(
            "puzzle.audit",
            json!({ "board": board, "subject": subject }),
        )
        .unwrap();
        let weak = &report["sections"][0];
        assert_eq!(
            (&weak["values"], &weak["cells"]),
            (&json!([0, 0, 0, 0]), &json!([0, 1]))
        );
        assert_eq!(report["sections"][1]["lead"], "this clause forbids it:");

        // On the board, the given would hide the 0.
        let board = json!({ "kind": { "name": "binairo" }, "width": 2, "height": 2, "clues": [1, null, null, null] });
        let subject = json!({ "cnf": "p cnf 4 4\n-1 0 2 0 3 0 -4 0" });
        let report = call(
            "puzzle.audit",
            json!({ "board": board, "subject": subject }),
        )
        .unwrap();
        assert!(report["sections"][0]["values"].is_null());
        assert_eq!(report["sections"][1]["values"], json!([1, 0, 0, 1]));
    }
}
