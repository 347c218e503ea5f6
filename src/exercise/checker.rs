//! What the checker of each kind does.

use std::sync::Arc;

use serde::Serialize;

use super::syntax::Step;
use super::{Mistake, MistakeKind, Move};
use crate::sat::{Formula, Lit};
use crate::search::trail::Entry;

/// The kind of step that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ExerciseAsk"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ask {
    Decide,
    Propagate,
    Pure,
    Watch,
    Conflict,
    Blame,
    Resolve,
    Learn,
    Backjump,
    Backtrack,
    Restart,
    Sat,
    Unsat,
    /// No unit is left.
    Done,
    Rewrite,
    Define,
    Clauses,
    Assert,
    Derive,
    /// The rows of a truth table.
    Table,
    Verdict,
    Model,
    #[serde(rename = "counter-model")]
    CounterModel,
    Formula,
    Encode,
}

/// A step that would be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Allowed {
    /// As it is typed.
    pub(crate) step: String,
    /// Of a run or a proof.
    pub(crate) data: Option<Move>,
}

impl From<String> for Allowed {
    fn from(step: String) -> Self {
        Self { step, data: None }
    }
}

/// What a right step has done.
pub(super) struct Taken {
    pub(super) told: String,
    /// Whether it brings the end nearer. Only such a step earns anything.
    pub(super) is_progress: bool,
    /// What a step of a run was taken to mean.
    pub(super) data: Option<Move>,
}

/// A conflict of a run, as an exam asks for it.
#[derive(Clone)]
pub(crate) struct Conflict {
    pub(crate) trail: Vec<Entry>,
    /// The index of the false clause.
    pub(crate) clause: usize,
    /// With the index that it got.
    pub(crate) learned: Option<(usize, Vec<Lit>)>,
    /// The level that a backjump or a restart went to.
    pub(crate) back_to: Option<usize>,
}

/// What the steps so far have built, for the page to draw. Each kind fills in what it has.
#[derive(Default)]
pub(crate) struct Workings<'w> {
    /// The variables, where steps add to the task's.
    pub(crate) names: Option<&'w Formula>,
    /// The given ones, and then those that were learned or derived.
    pub(crate) clauses: Vec<&'w [Lit]>,
    /// By which a step cites each clause.
    pub(crate) numbers: Vec<usize>,
    pub(crate) trail: &'w [Entry],
    pub(crate) watches: Option<Vec<&'w [Lit]>>,
    pub(crate) conflict: Option<usize>,
    /// All of the run so far.
    pub(crate) conflicts: &'w [Arc<Conflict>],
    /// The false clause that is being resolved.
    pub(crate) working: Option<&'w [Lit]>,
    /// Of a CNF conversion, the latest line.
    pub(crate) latest: Option<String>,
    /// Of a truth table, the result in each row that has one.
    pub(crate) column: Vec<Option<bool>>,
}

/// Judges the steps of one kind of exercise. A kind that is answered in one go needs only the first
/// three methods.
pub(super) trait Checker: Fork {
    /// Takes a step. A wrong one changes nothing.
    fn take(&mut self, step: &Step) -> Result<Taken, Mistake>;

    /// What is due, and the question for it; `None` at the end.
    fn ask(&self) -> Option<(Ask, String)>;

    /// Right steps, the key's first. Where they are countless, only that.
    fn allowed(&self) -> Vec<Allowed>;

    /// How much of the way is done, from 0 to 1.
    fn progress(&self) -> f64 {
        f64::from(self.ask().is_none())
    }

    fn workings(&self) -> Workings<'_> {
        Workings::default()
    }

    /// The key of a fresh checker, unless that is the first allowed step again and again.
    fn key(&self) -> Option<Vec<String>> {
        None
    }

    /// Judges what only a whole answer shows, such as a model that is spread over several lines.
    fn close(&self) -> Result<(), Mistake> {
        Ok(())
    }

    /// Goes on after a wrong step on paper as its writer did, and says how many steps that makes;
    /// `None` if later steps cannot be judged.
    fn follow(&mut self, _wrong: &Step) -> Option<usize> {
        Some(0)
    }

    /// Where steps may come in any order, notes which of a refused try's were wrong, and says whether
    /// that settles its cost. Otherwise the try costs the next step.
    fn forfeit(&mut self, _tried: &mut dyn Iterator<Item = &Step>) -> bool {
        false
    }

    /// Whether a step was [forfeited](Self::forfeit), and so earns nothing.
    fn is_forfeit(&self, _step: &Step) -> bool {
        false
    }

    /// For each step that was progress, whether it led anywhere, where that shows only later.
    fn needed(&self) -> Option<Vec<bool>> {
        None
    }

    /// Whether the steps of a line on paper are true, and no part of the way.
    fn is_aside(&self, _steps: &[Step]) -> bool {
        false
    }

    /// Why a person must look, if a wrong line and those after it may be right in another reading.
    fn doubt_about(&self, _lines: &mut dyn Iterator<Item = &[Step]>) -> Option<&'static str> {
        None
    }

    /// Why a person must look, if the answer ends here.
    fn doubt_at_end(&self) -> Option<&'static str> {
        None
    }
}

/// `Clone` for a boxed [`Checker`].
pub(super) trait Fork {
    fn fork<'s>(&self) -> Box<dyn Checker + 's>
    where
        Self: 's;
}

impl<T: Checker + Clone> Fork for T {
    fn fork<'s>(&self) -> Box<dyn Checker + 's>
    where
        Self: 's,
    {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn Checker + '_> {
    fn clone(&self) -> Self {
        (**self).fork()
    }
}

pub(super) fn finished() -> Mistake {
    MistakeKind::OutOfTurn.because("the exercise is finished")
}

pub(super) fn of_another_kind() -> Mistake {
    MistakeKind::Unreadable.because("this exercise has no such step")
}
