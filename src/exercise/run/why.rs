//! Why a step is wrong. What is untrue in the step itself comes first, and then what was due.

use super::state::Run;
use crate::exercise::MistakeKind::{
    Assigned, MissedConflict, MissedPure, MissedUnit, MissedWatch, NotFalse, NotPure, NotUnit,
    OutOfTurn, Unreadable, WrongDecision, WrongFlip, WrongLevel, WrongOrder, WrongPhase,
    WrongReason, WrongSign, WrongVerdict, WrongWatch,
};
use crate::exercise::{How, Mistake, Move};
use crate::sat::Lit;
use crate::search::conventions::{Pick, Units};
use crate::search::step::Step;

impl Run<'_> {
    /// `own` is the solver's step.
    pub(super) fn why_not(&self, step: &Move, own: &Step) -> Mistake {
        let is_going_on = !self.search.is_in_conflict() && !matches!(own, Step::Conflict { .. });
        let particular = match (step, own) {
            (&Move::Set { lit, how, reason }, _) if is_going_on => {
                self.why_not_set(lit, how, reason, own)
            }
            (&Move::Watch { clause, from, to }, _) if is_going_on => {
                Some(WrongWatch.because(self.why_not_watch(clause, from, to)))
            }
            (&Move::Conflict(clause), _) if !self.search.is_in_conflict() => {
                Some(NotFalse.because(match clause {
                    Some(clause) => format!("that is no conflict: {}", self.state_of(clause)),
                    None => format!("no {} {}", self.terms.clause_noun(), self.terms.is_empty()),
                }))
            }
            (&Move::Back { level, .. }, &Step::Backjump { to, clause, .. }) => {
                let kind = level.map_or(Unreadable, |_| WrongLevel);
                Some(kind.because(self.why_not_level(level, to, clause)))
            }
            (Move::Back { .. } | Move::Set { .. }, &Step::Backtrack { lit, .. }) => {
                Some(WrongFlip.because(format!(
                    "the search takes back only the latest {} that has not been reversed yet, that of level {}, and tries its opposite",
                    self.terms.decision_noun(),
                    self.search.trail.entry(lit.var()).level
                )))
            }
            (Move::Sat(_) | Move::Unsat, _) => self.why_not_verdict(step, own),
            _ => None,
        };
        particular.unwrap_or_else(|| self.missed(own))
    }

    /// `clause 3 is satisfied, since a is true`.
    pub(super) fn state_of(&self, clause: usize) -> String {
        let (terms, assignment) = (self.terms, self.search.assignment());
        let with = |value| {
            let literals = assignment.clause(clause).iter().copied();
            Vec::from_iter(literals.filter(|&lit| assignment.value(lit) == value))
        };
        let name = terms.name(clause);
        match (with(Some(true)).first(), &with(None)[..]) {
            (Some(&lit), _) => {
                let (lit, is_satisfied) = (terms.literal(lit), terms.is_satisfied());
                format!("{name} {is_satisfied}, since {lit} {}", terms.is_true())
            }
            (_, []) => format!("{name} {}", terms.is_empty()),
            (_, open) => format!(
                "{name} still has {}{}",
                terms.list(open),
                terms.words.either("", " unassigned")
            ),
        }
    }

    fn why_not_set(
        &self,
        lit: Lit,
        how: Option<How>,
        reason: Option<usize>,
        own: &Step,
    ) -> Option<Mistake> {
        let (terms, assignment) = (self.terms, self.search.assignment());
        let (shown, clause_noun) = (terms.literal(lit), terms.clause_noun());
        if let Some(value) = assignment.value(lit) {
            let state = if value {
                terms.is_true()
            } else {
                terms.is_false()
            };
            return Some(Assigned.because(format!("that is settled already: {shown} {state}")));
        }
        let forcing = |lit| {
            assignment
                .forced()
                .find(|&(own, _)| own == lit)
                .map(|it| it.1)
        };
        let is_propagating = matches!(own, Step::Propagate { .. });
        let how = how.unwrap_or(match own {
            Step::Pure(_) => How::Pure,
            _ if is_propagating || self.only_propagates => How::Forced,
            _ => How::Decided,
        });
        match (how, forcing(lit), forcing(!lit)) {
            (How::Forced, None, Some(clause)) => Some(WrongSign.because(format!(
                "the other way round: what is left of {} is {}",
                terms.name(clause),
                terms.literal(!lit)
            ))),
            (How::Forced, None, None) => {
                let mut occurrences = assignment.occurrences(lit);
                let nearest = occurrences.find(|&it| assignment.unsatisfied_size(it).is_some());
                let clause = reason.or(nearest).or(assignment.occurrences(lit).next());
                let state = clause.map_or(String::new(), |it| format!(": {}", self.state_of(it)));
                Some(NotUnit.because(format!("nothing forces {shown}{state}")))
            }
            (How::Forced, Some(_), _) => match reason {
                Some(reason) if !assignment.forced().any(|it| it == (lit, reason)) => {
                    Some(WrongReason.because(format!(
                        "another {clause_noun} forces {shown}: {}",
                        self.state_of(reason)
                    )))
                }
                _ => is_propagating.then(|| {
                    WrongOrder.because(format!(
                        "it is true that {shown} is forced, but of several units that of the first {} comes first",
                        match self.search.conventions.units {
                            Some(Units::Variable) => terms.words.either("colour", "variable"),
                            _ => clause_noun,
                        }
                    ))
                }),
            },
            (How::Pure, ..) if !self.search.conventions.pure => {
                Some(NotPure.because("this exercise has no rule for pure literals"))
            }
            (How::Pure, ..) => {
                match assignment.occurrences(!lit).find(|&it| assignment.unsatisfied_size(it).is_some()) {
                    Some(clause) => Some(NotPure.because(format!(
                        "it is not pure: {} has {}, and is not satisfied",
                        terms.name(clause),
                        terms.literal(!lit)
                    ))),
                    None if !assignment.helps(lit) => Some(NotPure.because(format!(
                        "every {clause_noun} with {shown} {} already",
                        terms.is_satisfied()
                    ))),
                    None => matches!(own, Step::Pure(_))
                        .then(|| WrongOrder.because("of several pure variables, the first comes first")),
                }
            }
            (How::Decided, ..) => self.why_not_decide(lit, own),
        }
    }

    fn why_not_decide(&self, lit: Lit, own: &Step) -> Option<Mistake> {
        let (terms, due) = (
            self.terms,
            own.decision().filter(|_| !self.is_at_fixpoint())?,
        );
        let (choice, pick) = (terms.decision_noun(), &self.search.conventions.pick);
        Some(match own {
            Step::DecideListed(_) => WrongDecision.because(format!(
                "the exercise gives the next {choice}: {}",
                terms.literal(due)
            )),
            _ if due == !lit => WrongPhase.because(format!(
                "it is right to {} {name}, but the conventions try {} first",
                terms.words.either("choose", "decide"),
                terms.words.either(
                    terms.literal(due),
                    format!("{} = {}", terms.variable(lit), due.is_positive())
                ),
                name = terms.variable(lit),
            )),
            _ if *pick == Pick::First => WrongDecision.because(format!(
                "{choice}s follow the order, in which {} is still open and comes before {}",
                terms.variable(due),
                terms.variable(lit)
            )),
            _ => WrongDecision.because(format!(
                "{} {}, and by its scores and ties {} comes before {}",
                pick.title(),
                pick.habit(terms.words),
                terms.literal(due),
                terms.literal(lit)
            )),
        })
    }

    fn why_not_watch(&self, clause: usize, from: Option<Lit>, to: Lit) -> String {
        let (terms, assignment) = (self.terms, self.search.assignment());
        let Some(watches) = &self.search.watches else {
            return "this exercise has no watches".into();
        };
        let (name, watched) = (terms.name(clause), watches.of(clause));
        let with = |value| {
            watched
                .iter()
                .find(|&&lit| assignment.value(lit) == Some(value))
        };
        let watching = format!("{name} watches {}", terms.list(watched));
        let target = terms.literal(to);
        match (with(false), with(true)) {
            (None, _) => format!(
                "{watching}, and a watch moves only when it {}",
                terms.is_false()
            ),
            (_, Some(&lit)) => format!(
                "{watching}, and no watch need move while {} {}",
                terms.literal(lit),
                terms.is_true()
            ),
            _ if !assignment.clause(clause).contains(&to) => {
                format!("{name} does not hold {target}")
            }
            _ if watched.contains(&to) => format!("{name} watches {target} already"),
            _ if assignment.value(to) == Some(false) => {
                format!(
                    "a watch cannot move to {target}, which {}",
                    terms.is_false()
                )
            }
            (Some(&lit), _) if from.is_some_and(|from| from != lit) => {
                format!("{watching}, and the one to move is {}", terms.literal(lit))
            }
            _ => format!(
                "only the watches on the {} that has just gone move now",
                terms.literal_noun()
            ),
        }
    }

    fn why_not_level(&self, level: Option<usize>, to: usize, clause: usize) -> String {
        let (terms, trail) = (self.terms, &self.search.trail);
        let name = terms.name(clause);
        match level {
            None => "say to which level, as in `backjump 1`".into(),
            Some(level) if level >= trail.level() => {
                format!(
                    "the search is at level {}, and has to go back",
                    trail.level()
                )
            }
            Some(level) if level > to => format!(
                "it can jump further: {name} has no {} of level {level}, so it {} before that",
                terms.literal_noun(),
                terms.is_unit()
            ),
            Some(level) => format!(
                "that is too far: at level {level}, {} is open again too, so {name} forces nothing",
                terms.literal(self.search.assignment().clause(clause)[1])
            ),
        }
    }

    fn why_not_verdict(&self, step: &Move, own: &Step) -> Option<Mistake> {
        let (terms, assignment) = (self.terms, self.search.assignment());
        let open =
            (0..assignment.num_clauses()).find(|&it| assignment.unsatisfied_size(it).is_some());
        Some(
            WrongVerdict.because(match (step, assignment.empty_clause().or(open)) {
                (Move::Sat(_), Some(clause)) => format!("not yet: {}", self.state_of(clause)),
                _ if matches!(own, Step::Conflict { .. }) => return None,
                _ if self.search.is_in_conflict() => format!(
                    "this conflict is at level {}, so there is a {} to take back",
                    self.search.trail.level(),
                    terms.decision_noun()
                ),
                _ => "only a conflict at level 0 shows that there is no solution".into(),
            }),
        )
    }

    /// What had to come first.
    fn missed(&self, own: &Step) -> Mistake {
        let terms = self.terms;
        let (clause_noun, choice) = (terms.clause_noun(), terms.decision_noun());
        match *own {
            _ if self.is_at_fixpoint() => OutOfTurn.because(terms.fixpoint()),
            Step::Conflict { clause } => MissedConflict.because(format!(
                "{}, and a conflict comes before all else",
                self.state_of(clause)
            )),
            Step::Propagate { reason, .. } => MissedUnit.because(format!(
                "{} {}, and that comes first",
                terms.name(reason),
                terms.is_unit()
            )),
            Step::Watch { clause, from, .. } => MissedWatch.because(format!(
                "{} still watches {}, which {}, and that watch moves first",
                terms.name(clause),
                terms.literal(from),
                terms.is_false()
            )),
            Step::Pure(lit) => MissedPure.because(format!(
                "the variable {} is pure, and that comes before a {}",
                terms.variable(lit),
                match self.search.conventions.pure_first {
                    true => format!("unit or a {choice}"),
                    false => choice.into(),
                }
            )),
            Step::Satisfiable => OutOfTurn.because(format!(
                "every {clause_noun} {}, so the run ends here",
                terms.is_satisfied()
            )),
            Step::Unsatisfiable => OutOfTurn.because(format!(
                "this conflict is at level 0, so there is no {choice} to take back: the run ends here"
            )),
            Step::Resolve { .. } | Step::Learn { .. } => {
                OutOfTurn.because(format!("first a {clause_noun} is learned from the conflict"))
            }
            Step::Backjump { .. } => OutOfTurn.because(format!(
                "the {clause_noun} has been learned, and next the search jumps back"
            )),
            Step::Backtrack { .. } => OutOfTurn.because(format!(
                "after this conflict, the latest {choice} is taken back and reversed"
            )),
            Step::Restart { .. } | Step::Forget(_) => {
                OutOfTurn.because("by the conventions, the search restarts after this conflict")
            }
            Step::Decide(_) | Step::DecideListed(_) | Step::DecideChosen(_) => OutOfTurn.because(format!(
                "there is no conflict and nothing is forced, so a {choice} is next"
            )),
        }
    }
}
