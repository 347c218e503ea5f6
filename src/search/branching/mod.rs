//! Branching rules: which literal to decide when no clause is unit.
//!
//! A rule gives every open literal a score, and prefers the highest. A solver takes the best of
//! those that occur in an unsatisfied clause.

mod classic;
mod features;
pub(crate) mod fitted;
#[cfg(test)]
mod tests;

pub(crate) use features::{Feature, Features, features};
pub(crate) use fitted::FittedRule;

use crate::sat::{Assignment, Lit};

/// What `lab tune --vars 80 --rounds 30 --seed 1` finds. Links hold the rule's name alone, so other
/// weights need another name.
const TUNED: Features = [
    0.201, 0.236, 0.467, 0.043, 0.494, 0.063, -0.042, 0.303, 0.585,
];

/// A way to rank the open literals of an assignment.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Rule {
    /// Jeroslow-Wang.
    #[default]
    Jw,
    /// Maximum occurrences in clauses of minimum size.
    Moms,
    /// Dynamic largest individual sum.
    Dlis,
    /// Every literal ties.
    Random,
    /// The weights that `lab tune` found for random 3-SAT.
    Tuned,
    Fitted(FittedRule),
}

/// The literal that a branching rule picked.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// The literal that becomes true.
    pub lit: Lit,
    /// Its score under the rule.
    pub score: f64,
    /// How many literals have that score, this one included.
    pub tied: usize,
}

impl Rule {
    /// The rules that need no file.
    pub(crate) const BUILT_IN: [Self; 5] =
        [Self::Jw, Self::Moms, Self::Dlis, Self::Random, Self::Tuned];

    /// The built-in rule with this [`Self::name`].
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|rule| rule.name() == name)
    }

    /// Its name in flags and JSON. Every fitted rule is `fitted`.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Jw => "jw",
            Self::Moms => "moms",
            Self::Dlis => "dlis",
            Self::Random => "random",
            Self::Tuned => "tuned",
            Self::Fitted(_) => "fitted",
        }
    }

    /// Its name for people. A fitted rule's is its author's text.
    pub(crate) fn title(&self) -> &str {
        match self {
            Self::Jw => "Jeroslow-Wang",
            Self::Moms => "MOMS",
            Self::Dlis => "DLIS",
            Self::Random => "Random",
            Self::Tuned => "Tuned",
            Self::Fitted(rule) => rule.name().unwrap_or("Fitted rule"),
        }
    }

    /// What its title stands for.
    pub(crate) fn spelled_out(&self) -> &'static str {
        match self {
            Self::Jw => "after Robert Jeroslow and Jinchang Wang",
            Self::Moms => "maximum occurrences in clauses of minimum size",
            Self::Dlis => "dynamic largest individual sum",
            Self::Random => "no rule",
            Self::Tuned => "weights tuned on random formulas",
            Self::Fitted(_) => "a rule fitted to players",
        }
    }

    /// What it does, as the rest of a sentence that starts with its title.
    pub(crate) fn habit(&self) -> &'static str {
        match self {
            Self::Jw => "makes boxes safe, and cares most about those with few tokens",
            Self::Moms => "takes the colour that is most common in the smallest boxes",
            Self::Dlis => "makes as many boxes safe as it can",
            Self::Random => "draws its move by lot",
            Self::Tuned => "looks one forced move ahead, for a colour that forces much either way",
            Self::Fitted(_) => "weighs the features of a move as the players it was fitted to did",
        }
    }

    /// Its weights, if it weighs features.
    pub(crate) fn weights(&self) -> Option<Features> {
        match self {
            Self::Tuned => Some(TUNED),
            Self::Fitted(rule) => Some(*rule.weights()),
            _ => None,
        }
    }

    /// The score of every open literal, in the order of [`Assignment::open_literals`].
    pub(crate) fn scores(&self, assignment: &Assignment) -> Vec<(Lit, f64)> {
        let weighed = |rule: &FittedRule| {
            let all = features(assignment).into_iter();
            all.map(|(lit, values)| (lit, rule.score(&values)))
                .collect()
        };
        match self {
            Self::Jw => classic::jeroslow_wang(assignment),
            Self::Moms => classic::moms(assignment),
            Self::Dlis => classic::dlis(assignment),
            Self::Random => assignment.open_literals().map(|lit| (lit, 0.0)).collect(),
            Self::Tuned => weighed(&FittedRule::new(TUNED)),
            Self::Fitted(rule) => weighed(rule),
        }
    }
}

/// The literals with the highest score, and that score.
pub(super) fn highest(scores: Vec<(Lit, f64)>) -> (Vec<Lit>, f64) {
    let (mut best, mut top) = (Vec::new(), f64::NEG_INFINITY);
    for (lit, score) in scores {
        if score >= top {
            if score > top {
                best.clear();
                top = score;
            }
            best.push(lit);
        }
    }
    (best, top)
}
