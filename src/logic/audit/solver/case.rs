//! One formula whose verdict is known, and what is wrong with a reply to it.

use rustc_hash::FxHashSet;

use super::instance::Instance;
use crate::sat::{self, Budget, Lit, Model, OutOfBudget};

/// What a solver made of one formula. Each text is a sentence about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// With the model, if it gave one. A variable that this leaves out is false.
    Satisfiable(Option<Vec<Lit>>),
    Unsatisfiable,
    Crashed(String),
    /// It gave a failing exit code, with no output and no exception: a crash, or its "unsatisfiable".
    Quit(String),
    /// It reached a limit, or gave up.
    Stopped(String),
    /// It ended well, and said nothing like a verdict.
    Silent(String),
    /// It may have given an answer, in a form that is not understood.
    Unreadable(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symptom {
    /// "Unsatisfiable", of a formula that has a model.
    LostModel,
    /// An assignment that is no model, or "satisfiable" of a formula that has none.
    FalseModel,
    NoModel,
    Crash,
    Quit,
    Stop,
    Silence,
    Unreadable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(super) symptom: Symptom,
    pub(super) text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) instance: Instance,
    pub(super) is_satisfiable: bool,
}

impl Case {
    /// With the embedded solver's verdict.
    pub(super) fn solved(instance: Instance, budget: &Budget) -> Result<Self, OutOfBudget> {
        Ok(Self {
            is_satisfiable: sat::solve(&instance.formula, budget).decided()?.is_some(),
            instance,
        })
    }

    /// `None` for a right reply.
    pub(crate) fn fault(&self, reply: &Reply, needs_model: bool) -> Option<Fault> {
        let (symptom, text) = match reply {
            Reply::Unsatisfiable if self.is_satisfiable => (
                Symptom::LostModel,
                "it says unsatisfiable, but the formula has a model".into(),
            ),
            Reply::Satisfiable(_) if !self.is_satisfiable => (
                Symptom::FalseModel,
                "it says satisfiable, but the formula has no model".into(),
            ),
            Reply::Satisfiable(Some(model)) if needs_model => {
                (Symptom::FalseModel, self.flaw_in(model)?)
            }
            // A solver that lists only the true variables may have none to list.
            Reply::Satisfiable(None) if needs_model && self.flaw_in(&[]).is_some() => (
                Symptom::NoModel,
                "it says satisfiable, but gives no model".into(),
            ),
            Reply::Satisfiable(_) | Reply::Unsatisfiable => return None,
            Reply::Crashed(how) => (Symptom::Crash, how.clone()),
            Reply::Quit(how) => (Symptom::Quit, how.clone()),
            Reply::Stopped(why) => (Symptom::Stop, why.clone()),
            Reply::Silent(what) => (Symptom::Silence, what.clone()),
            Reply::Unreadable(why) => (Symptom::Unreadable, why.clone()),
        };
        Some(Fault { symptom, text })
    }

    fn flaw_in(&self, literals: &[Lit]) -> Option<String> {
        let (formula, given) = (&self.instance.formula, FxHashSet::from_iter(literals));
        if let Some(&lit) = literals.iter().find(|&&lit| given.contains(&!lit)) {
            return Some(format!("its model has both {lit} and {}", !lit));
        }
        let values = formula.vars().map(|var| given.contains(&var.positive()));
        let at = formula.falsified_clause(&Model::from_iter(values))?;
        let clause = formula.clause(at);
        let text = String::from_iter(clause.iter().map(|lit| format!("{lit} ")));
        Some(match clause.iter().find(|&&lit| !given.contains(&!lit)) {
            Some(open) => format!(
                "its model gives variable {} no value, and does not satisfy the clause {text}0",
                open.var().to_dimacs()
            ),
            None => format!("its model makes the clause {text}0 false"),
        })
    }
}
