//! The choices that a course makes where the algorithms leave one open.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::branching::Rule;
use super::names;
use super::words::Words;
use crate::sat::{Formula, Lit, Var};

/// All that decides the steps of a run, besides the formula.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Conventions {
    /// What CDCL learns. DPLL learns nothing.
    pub(crate) learn: Option<Learn>,
    /// For DPLL this is always `Flip`.
    pub(crate) after_conflict: AfterConflict,
    pub(crate) pick: Pick,
    /// These variables come first, and the others follow alphabetically.
    pub(crate) order: Vec<Var>,
    pub(crate) phase: Option<bool>,
    /// The first decisions. Each is used once, or passed over if its variable has a value by then.
    pub(crate) decide: Vec<Lit>,
    /// Which unit clause goes first. With `None` any is allowed, and the solver takes the first.
    pub(crate) units: Option<Units>,
    pub(crate) pure: bool,
    /// Whether pure literals come before units. Only with `pure`.
    pub(crate) pure_first: bool,
    pub(crate) watched: bool,
    /// The number of conflicts that a 1 in Luby's sequence stands for.
    pub(crate) restarts: Option<NonZeroU32>,
    /// It matters only to the rule `random`.
    pub(crate) seed: u64,
}

impl Conventions {
    pub(crate) fn dpll(pick: impl Into<Pick>, seed: u64) -> Self {
        Self {
            pick: pick.into(),
            seed,
            ..Self::default()
        }
    }

    pub(crate) fn cdcl(pick: impl Into<Pick>, seed: u64) -> Self {
        Self {
            learn: Some(Learn::Uip),
            after_conflict: AfterConflict::Backjump,
            ..Self::dpll(pick, seed)
        }
    }

    /// Whether the order of the variables settles a tie. If not, any of a rule's best literals is
    /// allowed, and the solver takes the one with the lowest number.
    pub(crate) fn breaks_ties_by_order(&self) -> bool {
        !matches!(self.pick, Pick::Best(_)) || !self.order.is_empty()
    }

    /// Whether any step depends on the order of the variables.
    pub(crate) fn uses_order(&self) -> bool {
        self.breaks_ties_by_order() || self.units == Some(Units::Variable) || self.pure
    }
}

/// How a decision is picked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pick {
    /// The literal that a rule scores highest in the assignment.
    Best(Rule),
    /// The first unassigned variable, whether or not it occurs in a clause.
    First,
    /// The variable most active in recent conflicts, with the value that it last had.
    Vsids,
}

impl Default for Pick {
    fn default() -> Self {
        Rule::default().into()
    }
}

impl From<Rule> for Pick {
    fn from(rule: Rule) -> Self {
        Self::Best(rule)
    }
}

impl Pick {
    /// Those that need no file.
    pub(crate) fn built_in() -> impl Iterator<Item = Self> {
        let rules = Rule::BUILT_IN.into_iter().map(Self::Best);
        rules.chain([Self::First, Self::Vsids])
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::built_in().find(|pick| pick.name() == name)
    }

    /// Its name in flags and JSON.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Best(rule) => rule.name(),
            Self::First => "first",
            Self::Vsids => "vsids",
        }
    }

    /// Its name for people.
    pub(crate) fn title(&self) -> &str {
        match self {
            Self::Best(rule) => rule.title(),
            Self::First => "First",
            Self::Vsids => "VSIDS",
        }
    }

    /// What it does, as the rest of a sentence that starts with its title.
    pub(crate) fn habit(&self, words: Words) -> &'static str {
        match (self, words) {
            (Self::Best(rule), Words::Tokens) => rule.habit(),
            (Self::First, Words::Tokens) => "takes the first colour not yet played",
            (Self::Vsids, Words::Tokens) => {
                "takes the colour most to blame for recent conflicts, in the shape it last kept"
            }
            (Self::Best(Rule::Jw), _) => "satisfies clauses, and cares most about short ones",
            (Self::Best(Rule::Moms), _) => "takes the most common variable of the shortest clauses",
            (Self::Best(Rule::Dlis), _) => "satisfies as many clauses as it can",
            (Self::Best(Rule::Tuned), _) => {
                "looks one propagation ahead, for a variable that implies much either way"
            }
            (Self::Best(rule), _) => rule.habit(),
            (Self::First, _) => "takes the first unassigned variable",
            (Self::Vsids, _) => {
                "takes the variable most active in recent conflicts, with its saved phase"
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Units {
    Clause,
    Variable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Learn {
    Uip,
    Decisions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub(crate) enum AfterConflict {
    Backjump,
    #[default]
    Flip,
    Restart,
}

// A course's conventions as people write them, in flags, links and requests. A doc comment would
// become a command's summary.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct Course {
    /// The variables that come first, as in a,b,c; the rest are alphabetical, numbers by value
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAMES"))]
    pub(crate) order: Option<String>,
    /// The value that a decision gives its variable
    #[cfg_attr(feature = "cli", arg(long, value_name = "VALUE"))]
    pub(crate) phase: Option<bool>,
    /// Make these decisions first, as in a,-b, and then follow the rule
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "LITERALS", allow_hyphen_values = true)
    )]
    pub(crate) decide: Option<String>,
    /// Of several units, take that of the first clause or of the first variable [default: clause]
    #[cfg_attr(feature = "cli", arg(long, value_name = "FIRST"))]
    pub(crate) units: Option<Units>,
    /// When there is no unit, set the first pure variable
    #[cfg_attr(feature = "cli", arg(long))]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[serde(default)]
    pub(crate) pure: bool,
    /// Set pure variables before units, and not after them
    #[cfg_attr(feature = "cli", arg(long))]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) pure_first: bool,
    /// CDCL learns the first UIP's clause, or the negated decisions to blame [default: uip]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHAT"))]
    pub(crate) learn: Option<Learn>,
    /// What CDCL does once it has learned [default: backjump]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHAT"))]
    pub(crate) after_conflict: Option<AfterConflict>,
    /// Propagate by two watched literals; each move of a watch is a step
    #[cfg_attr(feature = "cli", arg(long))]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[serde(default)]
    pub(crate) watched: bool,
    /// Restart on Luby's sequence: after N, N, 2N, N, N, 2N, 4N, … conflicts
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) restarts: Option<NonZeroU32>,
}

impl Course {
    /// One of its flags that is set, if any.
    pub(crate) fn given(&self) -> Option<&'static str> {
        let flags = [
            ("--order", self.order.is_some()),
            ("--phase", self.phase.is_some()),
            ("--decide", self.decide.is_some()),
            ("--units", self.units.is_some()),
            ("--pure", self.pure),
            ("--pure-first", self.pure_first),
            ("--learn", self.learn.is_some()),
            ("--after-conflict", self.after_conflict.is_some()),
            ("--watched", self.watched),
            ("--restarts", self.restarts.is_some()),
        ];
        flags.iter().find(|(_, set)| *set).map(|(flag, _)| *flag)
    }

    /// The conventions of CDCL if it `learns`, or else of DPLL, which passes over `learn` and
    /// `after_conflict`. With no `pick`, an order or a phase means the rule `first`.
    ///
    /// # Errors
    /// If a list names a variable that the formula lacks, or the order names one twice.
    pub(crate) fn conventions(
        &self,
        formula: &Formula,
        learns: bool,
        pick: Option<Pick>,
        seed: u64,
    ) -> Result<Conventions, String> {
        let is_ordered = self.order.is_some() || self.phase.is_some();
        let order = names::variables(formula, self.order.as_deref().unwrap_or_default());
        let decide = names::literals(formula, self.decide.as_deref().unwrap_or_default());
        Ok(Conventions {
            learn: learns.then(|| self.learn.unwrap_or(Learn::Uip)),
            after_conflict: match learns {
                true => self.after_conflict.unwrap_or(AfterConflict::Backjump),
                false => AfterConflict::Flip,
            },
            pick: (pick.or(is_ordered.then_some(Pick::First))).unwrap_or_default(),
            order: order.map_err(|why| format!("in the order, {why}"))?,
            phase: self.phase,
            decide: decide.map_err(|why| format!("in the first decisions, {why}"))?,
            units: self.units,
            pure: self.pure || self.pure_first,
            pure_first: self.pure_first,
            watched: self.watched,
            restarts: self.restarts,
            seed,
        })
    }
}
