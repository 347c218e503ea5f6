//! The steps of DPLL and CDCL, as data. Sentences, figures, proofs and exercises are all made
//! from them.

use super::branching::Choice;
use crate::sat::Lit;

/// One step of DPLL or CDCL. Clauses are named by their [index](super::Search::clause).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Step {
    /// A decision that the branching rule picked.
    Decide(Choice),
    /// A decision taken from a list given in advance, as by `--decide`.
    DecideListed(Lit),
    /// A decision that the caller picked in the rule's place.
    DecideChosen(Lit),
    /// Unit propagation.
    Propagate {
        /// The literal that becomes true.
        lit: Lit,
        /// A clause whose other literals are all false.
        reason: usize,
    },
    /// A pure literal becomes true: no unsatisfied clause contains its opposite.
    Pure(Lit),
    /// A clause moves one of its two watches.
    Watch {
        /// The clause.
        clause: usize,
        /// The literal that it stops watching, which has become false.
        from: Lit,
        /// The literal that it starts to watch.
        to: Lit,
    },
    /// A clause has become false.
    Conflict {
        /// The clause.
        clause: usize,
    },
    /// Chronological backtracking: the latest decision and all after it are undone.
    Backtrack {
        /// The opposite of that decision, which becomes true.
        lit: Lit,
        /// How many literals left the trail.
        undone: usize,
    },
    /// Conflict analysis resolves its false clause with the reason of one of its literals.
    Resolve {
        /// The true literal whose variable is resolved away.
        pivot: Lit,
        /// The clause that implied the pivot.
        reason: usize,
        /// The result, which is false too.
        resolvent: Vec<Lit>,
    },
    /// CDCL adds the clause that conflict analysis has derived.
    Learn {
        /// Its index.
        clause: usize,
        /// Its literals, from the latest on the trail to the earliest.
        literals: Vec<Lit>,
    },
    /// CDCL goes back to the lowest level at which the learned clause is unit.
    Backjump {
        /// The level of the conflict.
        from: usize,
        /// The highest level that is kept.
        to: usize,
        /// The learned clause.
        clause: usize,
    },
    /// The whole trail is undone.
    Restart {
        /// How many literals it held.
        undone: usize,
    },
    /// CDCL deletes these learned clauses, each given by its former index and its literals. The
    /// remaining clauses are renumbered.
    Forget(Vec<(usize, Vec<Lit>)>),
    /// Every clause is satisfied. Further steps repeat this one.
    Satisfiable,
    /// A conflict depends on no decision. Further steps repeat this one.
    Unsatisfiable,
}

impl Step {
    /// The literal that it decides, if it is a decision.
    pub fn decision(&self) -> Option<Lit> {
        match *self {
            Self::Decide(Choice { lit, .. })
            | Self::DecideListed(lit)
            | Self::DecideChosen(lit) => Some(lit),
            _ => None,
        }
    }

    /// The literal that it puts on the trail, if any.
    pub fn literal(&self) -> Option<Lit> {
        match *self {
            Self::Propagate { lit, .. } | Self::Pure(lit) | Self::Backtrack { lit, .. } => {
                Some(lit)
            }
            _ => self.decision(),
        }
    }

    /// The index of the clause that it is about, if any.
    pub(crate) fn clause(&self) -> Option<usize> {
        match *self {
            Self::Propagate { reason, .. } | Self::Resolve { reason, .. } => Some(reason),
            Self::Watch { clause, .. }
            | Self::Conflict { clause }
            | Self::Learn { clause, .. }
            | Self::Backjump { clause, .. } => Some(clause),
            _ => None,
        }
    }

    /// The literal and the clause that stand for it as data: what it assigns, resolves on or starts
    /// to watch, and what it derives.
    pub(crate) fn operands(&self) -> (Option<Lit>, Option<&[Lit]>) {
        match self {
            Self::Resolve {
                pivot, resolvent, ..
            } => (Some(*pivot), Some(resolvent)),
            Self::Learn { literals, .. } => (None, Some(literals)),
            Self::Watch { to, .. } => (Some(*to), None),
            Self::Unsatisfiable => (None, Some(&[])),
            _ => (self.literal(), None),
        }
    }

    /// Whether it ends the run.
    pub fn is_last(&self) -> bool {
        matches!(self, Self::Satisfiable | Self::Unsatisfiable)
    }

    /// Its name in JSON and in tables.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Decide(_) | Self::DecideListed(_) | Self::DecideChosen(_) => "decide",
            Self::Propagate { .. } => "propagate",
            Self::Pure(_) => "pure",
            Self::Watch { .. } => "watch",
            Self::Conflict { .. } => "conflict",
            Self::Backtrack { .. } => "backtrack",
            Self::Resolve { .. } => "resolve",
            Self::Learn { .. } => "learn",
            Self::Backjump { .. } => "backjump",
            Self::Restart { .. } => "restart",
            Self::Forget(_) => "forget",
            Self::Satisfiable => "satisfiable",
            Self::Unsatisfiable => "unsatisfiable",
        }
    }
}

/// How much work a solver has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// A literal that backtracking flips is not a new decision.
    pub decisions: u64,
    /// Literals assigned by unit propagation.
    pub propagations: u64,
    /// Clauses found false.
    pub conflicts: u64,
}
