//! The stepwise checker. A wrong step changes nothing but the credit.

use serde::Serialize;

use super::conversion::Conversion;
use super::refutation::Refutation;
use super::run::Runs;
use super::task::Start;
use super::tseitin::Tseitin;
use super::{Kind, Mistake, MistakeKind, Task};
use crate::sat::Lit;
use crate::search::story::Words;

/// The step that has the checker take the next one, for no credit.
const SHOW: &str = "show";
const LONGEST_STEP: usize = 4_000;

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
}

/// A step that would be right.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Allowed {
    pub(crate) step: String,
    /// What it sets, blames, learns or comes to watch; of a resolution, the pivot.
    pub(crate) literals: Vec<Lit>,
    pub(crate) clause: Option<usize>,
    pub(crate) level: Option<usize>,
}

impl From<String> for Allowed {
    fn from(step: String) -> Self {
        Self {
            step,
            ..Self::default()
        }
    }
}

/// What the checker of each kind does.
pub(super) trait Stepwise {
    /// The steps on a line: none in a heading.
    fn split<'t>(&self, line: &'t str) -> Vec<&'t str>;
    /// Takes a right step, and says what it has done.
    fn take(&mut self, step: &str) -> Result<String, Mistake>;
    /// What is due, and the question for it; `None` at the end.
    fn ask(&self) -> Option<(Ask, String)>;
    /// Right steps, the key's first. Where they are countless, only that.
    fn allowed(&self) -> Vec<Allowed>;
    /// How much of the way is done, from 0 to 1.
    fn progress(&self) -> f64;
}

#[derive(Clone)]
pub(crate) enum Work<'a> {
    Conversion(Conversion<'a>),
    Tseitin(Tseitin<'a>),
    Refutation(Refutation<'a>),
    Runs(Runs<'a>),
}

/// Someone's work on a task so far.
#[derive(Clone)]
pub(crate) struct Attempt<'a> {
    pub(crate) work: Work<'a>,
    taken: usize,
    /// The steps that were right at the first try.
    earned: usize,
    /// Whether the step that is due has been tried in vain.
    is_spoiled: bool,
}

impl<'a> Attempt<'a> {
    /// Only a run can be told in the words of tokens.
    pub(crate) fn new(task: &'a Task, words: Words) -> Self {
        let formula = &task.formula;
        let work = match (&task.start, task.kind) {
            (Start::Tree(tree), Kind::Cnf) => Work::Conversion(Conversion::new(formula, tree)),
            (Start::Tree(tree), _) => Work::Tseitin(Tseitin::new(formula, tree)),
            (Start::Clauses, _) => Work::Refutation(Refutation::new(formula)),
            (
                Start::Run {
                    conventions,
                    is_free,
                },
                _,
            ) => Work::Runs(Runs::new(task, conventions, *is_free, words)),
        };
        Self {
            work,
            taken: 0,
            earned: 0,
            is_spoiled: false,
        }
    }

    fn checker(&self) -> &dyn Stepwise {
        match &self.work {
            Work::Conversion(it) => it,
            Work::Tseitin(it) => it,
            Work::Refutation(it) => it,
            Work::Runs(it) => it,
        }
    }

    fn advance(&mut self, step: &str) -> Result<String, Mistake> {
        let told = match &mut self.work {
            Work::Conversion(it) => it.take(step),
            Work::Tseitin(it) => it.take(step),
            Work::Refutation(it) => it.take(step),
            Work::Runs(it) => it.take(step),
        }?;
        self.count_step();
        Ok(told)
    }

    fn count_step(&mut self) {
        self.taken += 1;
        self.earned += usize::from(!std::mem::take(&mut self.is_spoiled));
    }

    /// The steps on a line: none in a heading or a comment.
    pub(crate) fn split<'t>(&self, line: &'t str) -> Vec<&'t str> {
        match line.trim() {
            "" => Vec::new(),
            line if is_show(line) || line.len() > LONGEST_STEP => vec![line],
            line => self.checker().split(line),
        }
    }

    /// Takes all the steps on a line and says what they have done, or else takes none.
    ///
    /// A slip of the keyboard, which leaves a line unreadable, costs no credit.
    pub(crate) fn take(&mut self, line: &str) -> Result<String, Mistake> {
        let mut next = self.clone();
        let told = next.take_all(line);
        match &told {
            Ok(_) => *self = next,
            Err(mistake) => self.is_spoiled |= !mistake.kind.is_slip(),
        }
        told
    }

    fn take_all(&mut self, line: &str) -> Result<String, Mistake> {
        if line.len() > LONGEST_STEP {
            let why = format!("a line has at most {LONGEST_STEP} characters");
            return Err(MistakeKind::Unreadable.because(why));
        }
        if is_show(line) {
            let step = self.hint().ok_or_else(finished)?;
            self.is_spoiled = true;
            return self.advance(&step);
        }
        let mut steps = self.split(line);
        if steps.is_empty() {
            steps.push(line);
        }
        let told: Result<Vec<_>, _> = steps.iter().map(|step| self.advance(step)).collect();
        Ok(told?.join(" "))
    }

    /// On paper nobody tries again, so after a wrong step this goes on as its writer did, for no
    /// credit. It says whether later steps can still be judged.
    pub(crate) fn follow(&mut self, wrong: &str) -> bool {
        self.is_spoiled = true;
        let Work::Runs(runs) = &mut self.work else {
            return true;
        };
        let Some(more) = runs.follow(wrong) else {
            return false;
        };
        (0..=more).for_each(|_| self.count_step());
        true
    }

    pub(crate) fn ask(&self) -> Option<(Ask, String)> {
        self.checker().ask()
    }

    pub(crate) fn is_done(&self) -> bool {
        self.ask().is_none()
    }

    pub(crate) fn allowed(&self) -> Vec<Allowed> {
        self.checker().allowed()
    }

    pub(crate) fn hint(&self) -> Option<String> {
        Some(self.allowed().into_iter().next()?.step)
    }

    /// Right steps from here to the end.
    pub(super) fn rest(mut self) -> Vec<String> {
        let next = || {
            let step = self.hint()?;
            self.advance(&step).ok().map(|_| step)
        };
        std::iter::from_fn(next).collect()
    }

    /// From 0 to 1: the share of the way that is done, times the share of its steps that were
    /// right at the first try.
    pub(crate) fn credit(&self) -> f64 {
        // A conversion may be spoiled after its end, by a wrong simplification.
        let tried = self.taken + usize::from(self.is_spoiled && self.is_done());
        self.checker().progress() * self.earned as f64 / tried.max(1) as f64
    }
}

pub(super) fn is_show(line: &str) -> bool {
    line.trim() == SHOW
}

pub(super) fn finished() -> Mistake {
    MistakeKind::OutOfTurn.because("the exercise is finished")
}

impl MistakeKind {
    pub(crate) fn is_slip(self) -> bool {
        matches!(self, Self::Unreadable | Self::UnknownVariable)
    }
}
