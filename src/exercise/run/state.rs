//! One run that fits an answer so far, and the steps that [`Search`] allows it next.

use std::sync::Arc;

use super::analysis::{Analysis, AtConflict};
use super::vocabulary::Vocabulary;
use crate::exercise::checker::finished;
use crate::exercise::task::Start;
use crate::exercise::{Ask, Conflict, ExerciseKind, How, Mistake, Move, Task};
use crate::logic::answers::TypedAssignment;
use crate::sat::Formula;
use crate::search::Search;
use crate::search::step::Step;
use crate::search::words::Words;

/// How many runs are kept that fit one answer.
pub(super) const MAX_RUNS: usize = 16;

#[derive(Clone)]
pub(super) struct Run<'a> {
    pub(super) formula: &'a Formula,
    pub(super) terms: Vocabulary<'a>,
    is_free: bool,
    /// Whether it ends where a solver would first decide by its rule, or at a conflict.
    pub(super) only_propagates: bool,
    /// During CDCL's analysis it stays at the conflict.
    pub(super) search: Search,
    pub(super) analysis: Option<Analysis>,
    /// Shared, since a run is cloned for each step that is tried.
    pub(super) conflicts: Vec<Arc<Conflict>>,
    pub(super) is_over: bool,
    /// After a backtrack whose second try is still to come, the level that it undoes.
    pub(super) undone_level: Option<usize>,
    /// The level of the last literal of the trail that was written again since the latest step.
    pub(super) rewritten_level: Option<usize>,
    /// What the answer has given as its model so far.
    pub(super) model: Option<TypedAssignment>,
    pub(super) taken: usize,
}

impl<'a> Run<'a> {
    pub(super) fn new(task: &'a Task, words: Words) -> Self {
        let Start::Run {
            conventions,
            is_free,
        } = &task.start
        else {
            unreachable!("a run has conventions");
        };
        Self {
            formula: &task.formula,
            terms: Vocabulary::new(&task.formula, words),
            is_free: *is_free,
            only_propagates: task.kind == ExerciseKind::Propagation,
            search: Search::new(&task.formula, conventions.clone()),
            analysis: None,
            conflicts: Vec::new(),
            is_over: false,
            undone_level: None,
            rewritten_level: None,
            model: None,
            taken: 0,
        }
    }

    /// Grows with each step that brings the end nearer.
    pub(super) fn way(&self) -> (usize, usize) {
        (self.taken, self.analysis.as_ref().map_or(0, |it| it.steps))
    }

    /// The solver's steps that are allowed now.
    pub(super) fn due(&self) -> Vec<Step> {
        if self.is_over {
            return Vec::new();
        }
        let allowed = self.search.allowed();
        match allowed[0] {
            Step::Decide(own) if self.is_free => {
                let others = self.search.assignment().open_literals();
                let all = [own.lit]
                    .into_iter()
                    .chain(others.filter(|&lit| lit != own.lit));
                all.map(Step::DecideChosen).collect()
            }
            _ => allowed,
        }
    }

    /// Whether propagation has come to its end without a conflict.
    pub(super) fn is_at_fixpoint(&self) -> bool {
        self.only_propagates && matches!(self.search.next(), Step::Decide(_) | Step::Satisfiable)
    }

    pub(super) fn ask(&self) -> Option<Ask> {
        Some(match self.due().first()? {
            _ if self.is_at_fixpoint() => Ask::Done,
            Step::Decide(_) | Step::DecideListed(_) | Step::DecideChosen(_) => Ask::Decide,
            Step::Propagate { .. } => Ask::Propagate,
            Step::Pure(_) => Ask::Pure,
            Step::Watch { .. } => Ask::Watch,
            Step::Conflict { .. } => Ask::Conflict,
            Step::Resolve { .. } | Step::Learn { .. } => self.analysis.as_ref()?.ask(),
            Step::Backjump { .. } => Ask::Backjump,
            Step::Backtrack { .. } => Ask::Backtrack,
            Step::Restart { .. } | Step::Forget(_) => Ask::Restart,
            Step::Satisfiable => Ask::Sat,
            Step::Unsatisfiable => Ask::Unsat,
        })
    }

    /// Takes a step, and tells it. One of an analysis stands for all of that.
    pub(super) fn advance(&mut self, step: &Step) -> String {
        self.taken += 1;
        (self.undone_level, self.rewritten_level) = (None, None);
        if self.is_at_fixpoint() {
            self.is_over = true;
            return self.terms.fixpoint();
        }
        let mut step = step.clone();
        self.search.take(&step);
        while let Step::Resolve { .. } = step {
            step = self.search.step();
        }
        let told = self.terms.narrator.describe(&step, &self.search);
        self.record(&step);
        match step {
            Step::Conflict { clause } => {
                self.is_over = self.only_propagates;
                self.analysis = Some(Analysis::new(&self.search, clause));
            }
            Step::Learn { ref literals, .. } => {
                (self.analysis.iter_mut()).for_each(|it| it.clause.clone_from(literals));
            }
            Step::Satisfiable | Step::Unsatisfiable => self.is_over = true,
            _ => self.analysis = None,
        }
        if let Step::Forget(_) = self.search.next() {
            self.search.step();
        }
        told
    }

    /// Notes a conflict that has just been met, or what a step has made of the latest.
    fn record(&mut self, step: &Step) {
        match (step, self.conflicts.last_mut()) {
            (&Step::Conflict { clause }, _) => self.conflicts.push(Arc::new(Conflict {
                trail: self.search.trail.entries().to_vec(),
                clause,
                learned: None,
                back_to: None,
            })),
            (Step::Learn { clause, literals }, Some(latest)) => {
                Arc::make_mut(latest).learned = Some((*clause, literals.clone()));
            }
            (Step::Backjump { .. } | Step::Restart { .. }, Some(latest)) => {
                Arc::make_mut(latest).back_to = Some(self.search.trail.level());
            }
            _ => {}
        }
    }

    /// Whether only the conflict that is due could lead to this move, so that it goes without saying.
    fn implies_conflict(&self, step: &Move, conflict: &Step) -> bool {
        let learns = self.search.conventions.learn.is_some();
        match *step {
            _ if self.only_propagates => false,
            Move::Learn(_) | Move::Resolve { .. } => learns,
            Move::Back { .. } | Move::Restart | Move::Unsat => !learns,
            Move::Set { .. } if !learns => {
                let mut next = self.clone();
                next.advance(conflict);
                next.due().iter().any(|own| next.fits(step, own))
            }
            _ => false,
        }
    }

    /// The runs that a move may lead to, each with what it did there.
    pub(super) fn after(&self, step: &Move) -> Result<Vec<(Self, String)>, Mistake> {
        let due = self.due();
        let own = due.first().ok_or_else(finished)?;
        if matches!(own, Step::Conflict { .. }) && self.implies_conflict(step, own) {
            let through = |conflict: &Step| {
                let mut next = self.clone();
                let first = next.advance(conflict);
                let runs = next.after(step)?.into_iter();
                Ok(Vec::from_iter(
                    runs.map(|(run, told)| (run, format!("{first} {told}"))),
                ))
            };
            let mut outcomes = due.iter().take(MAX_RUNS).map(through);
            return outcomes.find(Result::is_ok).unwrap_or_else(|| through(own));
        }
        let mut next = self.clone();
        let is_analysing = matches!(own, Step::Resolve { .. } | Step::Learn { .. });
        let told = match (step, &mut next.analysis) {
            (Move::Blame(named), Some(analysis)) => {
                Some(analysis.blame(named, self.at_conflict())?)
            }
            (Move::Resolve { .. }, Some(analysis)) if is_analysing => {
                Some(analysis.resolve(step, self.at_conflict())?)
            }
            (Move::Learn(clause), Some(analysis)) if is_analysing => {
                analysis.check_learned(clause, self.at_conflict())?;
                let told = next.advance(own);
                return Ok(vec![(next, told)]);
            }
            _ => None,
        };
        if let Some(told) = told {
            return Ok(vec![(next, told)]);
        }
        let taken = |step: &Step| {
            let mut next = self.clone();
            let told = next.advance(step);
            (next, told)
        };
        let fitting = due.iter().filter(|own| self.fits(step, own));
        let mut runs: Vec<_> = fitting.take(MAX_RUNS).map(taken).collect();
        match (runs.is_empty(), step, own) {
            (true, ..) => return Err(self.why_not(step, own)),
            // The second try may follow as a step of its own.
            (_, Move::Back { .. }, Step::Backtrack { lit, .. }) => {
                next.undone_level = Some(self.search.trail.entry(lit.var()).level);
                runs.push((next, String::new()));
            }
            (_, Move::Sat(Some(model)), _) => runs[0].0.add_to_model(model)?,
            _ => {}
        }
        Ok(runs)
    }

    fn fits(&self, step: &Move, own: &Step) -> bool {
        fn unsaid_or<T: PartialEq>(said: Option<T>, own: T) -> bool {
            said.is_none_or(|said| said == own)
        }
        if self.is_at_fixpoint() {
            return match step {
                Move::Done | Move::Remark(_) => true,
                Move::Sat(_) => *own == Step::Satisfiable,
                _ => false,
            };
        }
        match (step, own) {
            (&Move::Set { lit, how, reason }, _) if own.literal() == Some(lit) => match *own {
                Step::Propagate { reason: own, .. } => {
                    unsaid_or(how, How::Forced) && unsaid_or(reason, own)
                }
                Step::Pure(_) => unsaid_or(how, How::Pure),
                // Some courses count the second try as a decision, and others as forced.
                Step::Backtrack { .. } => how != Some(How::Pure) && reason.is_none(),
                _ => unsaid_or(how, How::Decided),
            },
            (&Move::Watch { clause, from, to }, &Step::Watch { from: own_from, .. }) => {
                *own == Step::Watch {
                    clause,
                    from: from.unwrap_or(own_from),
                    to,
                }
            }
            (&Move::Conflict(said), &Step::Conflict { clause }) => unsaid_or(said, clause),
            (&Move::Back { level, .. }, &Step::Backjump { to, .. }) => level == Some(to),
            (&Move::Back { level, lit: said }, &Step::Backtrack { lit, .. }) => {
                // Courses count the second try to either level.
                let own = self.search.trail.level();
                unsaid_or(said.map(|it| it.var()), lit.var())
                    && (unsaid_or(level, own - 1) || level == Some(own))
            }
            (Move::Restart, Step::Restart { .. })
            | (Move::Sat(_), Step::Satisfiable)
            | (Move::Unsat, Step::Unsatisfiable) => true,
            _ => false,
        }
    }

    pub(super) fn at_conflict(&self) -> AtConflict<'_> {
        AtConflict {
            formula: self.formula,
            terms: self.terms,
            search: &self.search,
        }
    }
}
