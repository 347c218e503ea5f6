//! Reading an exercise's formula, and checking that it can be done by hand.

use super::task::{MAX_STEPS, SETTINGS, Start};
use super::{Exercise, ExerciseKind, Unfit, tree};
use crate::ParseError;
use crate::logic::syntax::Style;
use crate::logic::{self, Method, Written};
use crate::sat::{self, Budget, Formula};
use crate::search::Search;
use crate::search::branching::Rule;
use crate::search::conventions::{Conventions, Pick};
use crate::text::excerpt;

/// Past these, nobody works by hand.
const MAX_VARS: usize = 40;
const MAX_CLAUSES: usize = 120;
/// A proof is searched for after each step, so resolution has less.
const MAX_PROOF_VARS: usize = 12;
const MAX_PROOF_CLAUSES: usize = 40;

/// Opens an exercise that starts from clauses.
pub(super) fn clauses(exercise: &Exercise) -> Result<(Formula, Start), Unfit> {
    let formula = logic::parse_with(&exercise.formula, &SETTINGS)?.formula;
    let start = exercise.start(&formula)?;
    Ok((formula, start))
}

impl Exercise {
    /// What is stored for a text that was read as `written`, with no indices or parameters left.
    /// A question has [`Exercise::question_of`].
    pub(crate) fn formula_of(
        kind: ExerciseKind,
        written: Written,
        text: &str,
    ) -> Result<String, ParseError> {
        let formula = match (kind.is_conversion(), written) {
            (true, Written::Typed(theory)) => (theory.tree(tree::LONGEST))
                .map_or(text.into(), |it| {
                    tree::print(&it, theory.atoms(), Style::Ascii)
                }),
            (true, Written::Dimacs(_)) => text.into(),
            (false, written) => {
                logic::display(&written.into_clauses(Method::Auto)?.formula).to_string()
            }
        };
        Ok(formula.trim_end().into())
    }

    fn start(&self, formula: &Formula) -> Result<Start, String> {
        let (vars, clauses) = match self.kind {
            ExerciseKind::Resolution => (MAX_PROOF_VARS, MAX_PROOF_CLAUSES),
            _ => (MAX_VARS, MAX_CLAUSES),
        };
        if formula.num_vars() > vars || formula.num_clauses() > clauses {
            return Err(format!(
                "this formula has {} variables and {} clauses, and such an exercise has at most {vars} and {clauses}",
                formula.num_vars(),
                formula.num_clauses()
            ));
        }
        if formula.num_clauses() == 0 || formula.clauses().any(<[_]>::is_empty) {
            return Err(
                "this formula has no clause, or the empty one: nothing is left to do".into(),
            );
        }
        if self.kind == ExerciseKind::Resolution {
            return match sat::solve(formula, &Budget::unlimited()).decided() {
                Ok(None) => Ok(Start::Clauses),
                _ => Err("this formula is satisfiable, so it has no refutation: to prove a conclusion, add its negation".into()),
            };
        }
        let conventions = self.conventions(formula)?;
        let mut search = Search::new(formula, conventions.clone());
        if self.kind == ExerciseKind::Propagation {
            if search.assignment().forced().next().is_none() && conventions.decide.is_empty() {
                return Err("this formula has no unit clause, so nothing propagates: give decisions to start from, as in --decide a,-b".into());
            }
        } else if !(0..MAX_STEPS).any(|_| search.step().is_last()) {
            return Err(format!(
                "this run takes over {MAX_STEPS} steps, too many to do by hand"
            ));
        }
        Ok(Start::Run {
            conventions,
            is_free: self.rule.as_deref() == Some("any"),
        })
    }

    pub(super) fn conventions(&self, formula: &Formula) -> Result<Conventions, String> {
        let pick = match self.rule.as_deref() {
            None | Some("any") => Pick::First,
            Some(name) => Pick::named(name)
                .filter(|pick| !matches!(pick, Pick::Best(Rule::Random | Rule::Tuned)))
                .ok_or_else(|| {
                    format!(
                        "an exercise has no rule {}: expected first, any, vsids, jw, moms or dlis",
                        excerpt(name)
                    )
                })?,
        };
        let mut course = self.course.clone().unwrap_or_default();
        course.watched |= self.kind == ExerciseKind::Watched;
        course.conventions(formula, self.kind == ExerciseKind::Cdcl, Some(pick), 0)
    }
}
