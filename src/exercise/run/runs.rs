//! The checker of runs.

use super::meaning::no_such_clause;
use super::state::{MAX_RUNS, Run};
use crate::exercise::checker::{Checker, Taken, of_another_kind};
use crate::exercise::{Allowed, Ask, How, Mistake, Move, Task, Workings, syntax};
use crate::search::step::Step;
use crate::search::words::Words;

/// A run that free decisions have led astray is measured no further.
const MAX_STEPS_LEFT: usize = 2_000;

/// A step may leave something unsaid, such as which of two false clauses it means, so several
/// runs may fit an answer. A step is right if it is right in one of them.
#[derive(Clone)]
pub(crate) struct Runs<'a>(Vec<Run<'a>>);

impl<'a> Runs<'a> {
    pub(crate) fn new(task: &'a Task, words: Words) -> Self {
        Self(vec![Run::new(task, words)])
    }

    /// The one that the questions are about.
    fn first(&self) -> &Run<'a> {
        &self.0[0]
    }
}

impl Run<'_> {
    fn move_of(&self, step: &syntax::Step) -> Result<Move, Mistake> {
        let count = self.search.assignment().num_clauses();
        match step {
            syntax::Step::Run(said) => said.meaning(self),
            syntax::Step::Move(Move::Derive { .. }) => Err(of_another_kind()),
            syntax::Step::Move(step) => match step.clauses().iter().find(|&&it| it >= count) {
                Some(index) => Err(no_such_clause(index + 1, count)),
                None => Ok(step.clone()),
            },
            _ => Err(of_another_kind()),
        }
    }

    /// What a step means here, and the runs that it may lead to, each with what it did there.
    fn outcomes(&self, written: &syntax::Step) -> Result<(Move, Vec<(Self, String)>), Mistake> {
        let (step, mut next) = (self.move_of(written)?, self.clone());
        let (is_bare, level) = match written {
            syntax::Step::Run(said) => (said.is_bare(), said.level()),
            _ => (false, None),
        };
        let runs = match next.claim(&step, is_bare) {
            Some(told) => vec![(next, told?)],
            None => match self.shown_backjump(&step, is_bare, level)? {
                Some(jump) => {
                    let (jumped, first) = self.after(&jump)?.swap_remove(0);
                    let runs = jumped.after(&step)?.into_iter();
                    runs.map(|(run, told)| (run, format!("{first} {told}")))
                        .collect()
                }
                None => self.after(&step)?,
            },
        };
        Ok((step, runs))
    }
}

impl Checker for Runs<'_> {
    fn take(&mut self, step: &syntax::Step) -> Result<Taken, Mistake> {
        let outcomes: Vec<_> = self.0.iter().map(|run| run.outcomes(step)).collect();
        let first = outcomes
            .iter()
            .find(|it| it.is_ok())
            .unwrap_or(&outcomes[0]);
        let data = Some(first.as_ref().map_err(Mistake::clone)?.0.clone());
        let fitting = outcomes.into_iter().flatten().flat_map(|it| it.1);
        let (runs, mut told): (Vec<_>, Vec<_>) = fitting.take(MAX_RUNS).unzip();
        let is_progress = runs[0].way() > self.first().way();
        self.0 = runs;
        Ok(Taken {
            told: told.swap_remove(0),
            is_progress,
            data,
        })
    }

    fn ask(&self) -> Option<(Ask, String)> {
        let run = self.first();
        let ask = run.ask()?;
        Some((ask, run.terms.question(ask)))
    }

    fn allowed(&self) -> Vec<Allowed> {
        let run = self.first();
        let moves = match (run.ask(), &run.analysis) {
            (Some(ask @ (Ask::Blame | Ask::Resolve | Ask::Learn)), Some(analysis)) => {
                analysis.allowed(ask, run.at_conflict())
            }
            (Some(Ask::Done), _) => vec![Move::Done],
            _ => run.due().iter().map(Move::of).collect(),
        };
        let allowed = |step: Move| Allowed {
            step: step.line(run.formula),
            data: Some(step),
        };
        moves.into_iter().map(allowed).collect()
    }

    fn progress(&self) -> f64 {
        let (mut run, taken) = (self.first().clone(), self.first().taken);
        let rest = std::iter::from_fn(|| Some(run.advance(&run.due().into_iter().next()?)));
        taken as f64 / (taken + rest.take(MAX_STEPS_LEFT).count()) as f64
    }

    fn workings(&self) -> Workings<'_> {
        let (search, analysis) = (&self.first().search, self.first().analysis.as_ref());
        let all = || 0..search.assignment().num_clauses();
        Workings {
            clauses: all().map(|at| search.assignment().clause(at)).collect(),
            numbers: all().map(|at| at + 1).collect(),
            trail: search.trail.entries(),
            watches: (search.watches.as_ref()).map(|it| all().map(|at| it.of(at)).collect()),
            conflict: analysis.map(|it| it.conflict),
            conflicts: &self.first().conflicts,
            working: analysis.map(|it| &it.clause[..]),
            ..Workings::default()
        }
    }

    fn close(&self) -> Result<(), Mistake> {
        self.first().check_model()
    }

    /// That makes two steps where the mistake was to leave out the step before, and none where it
    /// was a remark.
    fn follow(&mut self, wrong: &syntax::Step) -> Option<usize> {
        let mut run = self.first().clone();
        let step = run.move_of(wrong).ok()?;
        let due = run.due().into_iter().next();
        let Some(due) = due.filter(|_| !matches!(step, Move::Remark(_) | Move::Model(_))) else {
            return Some(0);
        };
        let assignment = run.search.assignment();
        let instead = match (&step, &due) {
            (Move::Blame(_) | Move::Resolve { .. }, _) => return Some(1),
            (&Move::Set { lit, how, .. }, Step::Propagate { .. }) if how != Some(How::Decided) => {
                let forced = assignment.forced().find(|&(own, _)| own == lit);
                forced.map(|(lit, reason)| Step::Propagate { lit, reason })
            }
            (&Move::Set { lit, how, .. }, _)
                if due.decision().is_some() && how != Some(How::Forced) =>
            {
                assignment
                    .value(lit)
                    .is_none()
                    .then_some(Step::DecideChosen(lit))
            }
            (Move::Conflict(_), Step::Conflict { .. })
            | (Move::Sat(_), Step::Satisfiable)
            | (Move::Watch { .. }, Step::Watch { .. })
            | (Move::Learn(_), Step::Resolve { .. } | Step::Learn { .. })
            | (Move::Back { .. }, Step::Backjump { .. } | Step::Backtrack { .. }) => {
                Some(due.clone())
            }
            _ => None,
        };
        run.advance(instead.as_ref().unwrap_or(&due));
        let mut next = Self(vec![run]);
        if instead.is_none() {
            next.take(wrong).ok()?;
        }
        *self = next;
        Some(1 + usize::from(instead.is_none()))
    }

    /// A last backtrack that finds no decision left.
    fn is_aside(&self, steps: &[syntax::Step]) -> bool {
        matches!(steps, [syntax::Step::Run(only)] if only.is_plain_backtrack())
            && self.first().ask() == Some(Ask::Unsat)
    }
}
