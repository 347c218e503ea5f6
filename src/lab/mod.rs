//! From how people play to branching rules that a solver can use.
//!
//! Games come from people or from [`simulate`]. [`logs`] reads them, and [`observe`] replays each
//! and says what kind of move every move was. [`analysis`] and [`fit`] work from those observations
//! alone. [`compare`] measures what rules cost a solver, and [`tune`] finds how little that can be.
//! docs/reference/lab.md gives the methods.

pub(crate) mod analysis;
pub(crate) mod boards;
pub(crate) mod compare;
pub(crate) mod corpus;
pub(crate) mod estimate;
mod evidence;
pub(crate) mod fit;
pub(crate) mod likeness;
pub(crate) mod logs;
pub(crate) mod observe;
mod options;
pub(crate) mod report;
pub(crate) mod simulate;
pub(crate) mod study;
#[cfg(test)]
mod tests;
pub(crate) mod trial;
pub(crate) mod tune;

use crate::search::branching::Rule;

/// A rule under the name that results call it by: a built-in name, or that of its file.
#[derive(Clone, Debug)]
pub(crate) struct NamedRule {
    pub(crate) name: String,
    pub(crate) rule: Rule,
}

impl NamedRule {
    /// The rules that play is held against unless the user names others.
    pub(crate) fn classic() -> Vec<Self> {
        let named = |rule: Rule| Self {
            name: rule.name().into(),
            rule,
        };
        [Rule::Jw, Rule::Moms, Rule::Dlis].map(named).into()
    }

    /// Its name for people.
    pub(crate) fn title(&self) -> &str {
        match &self.rule {
            Rule::Fitted(rule) => rule.name().unwrap_or(&self.name),
            built_in => built_in.title(),
        }
    }
}
