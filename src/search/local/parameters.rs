//! The algorithms, and their parameters as functions of the formula's profile.
//!
//! Those of probSAT and WalkSAT are the customary ones for random k-SAT, with k the length of the
//! longest clause. The others were tuned here.

use super::clauses::Profile;
use super::rule::Preference;
use super::sampling::Curve;
use super::survey::Tuning;

/// A local search. Its parameters follow from the formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Token search, tuned: the selected literals never clash, and a clause that cannot select one
    /// waits.
    Tokens,
    /// Token search as Bailleux suggested it: every clause selects a literal, and the cost is the
    /// number of variables selected in both polarities.
    TokensPlain,
    /// The probSAT of Balint and Schöning.
    ProbSat,
    /// The WalkSAT of Selman, Kautz and Cohen.
    WalkSat,
}

/// What a user asks for in place of the defaults.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrides {
    /// The exponent or base of the sampling curve, from 1 to 100.
    pub(crate) cb: Option<f64>,
    /// WalkSAT's chance of a random flip, or plain token search's of accepting a move uphill.
    pub(crate) noise: Option<f64>,
    /// Token search starts each try from the majority assignment, without survey propagation.
    pub(crate) no_survey: bool,
    /// Token search takes its plain steps alone, and this rule chooses the token.
    pub(crate) rule: Option<Preference>,
}

impl Overrides {
    pub(super) fn curve(self, mut curve: Curve) -> Curve {
        let (Curve::Polynomial { cb } | Curve::Exponential { cb }) = &mut curve;
        *cb = self.cb.unwrap_or(*cb);
        curve
    }
}

pub(super) fn probsat_curve(profile: &Profile) -> Curve {
    match profile.width {
        ..=3 => Curve::Polynomial { cb: 2.06 },
        4 => Curve::Exponential { cb: 2.85 },
        5 => Curve::Exponential { cb: 3.7 },
        6 => Curve::Exponential { cb: 5.1 },
        _ => Curve::Exponential { cb: 5.4 },
    }
}

/// The values for widths 4 and 6 lie between those of their neighbours.
pub(super) fn walksat_noise(profile: &Profile) -> f64 {
    match profile.width {
        ..=3 => 0.567,
        4 => 0.39,
        5 => 0.25,
        6 => 0.17,
        _ => 0.1,
    }
}

/// The chance that plain token search accepts a move uphill.
pub(super) fn plain_noise(profile: &Profile) -> f64 {
    match profile.width {
        _ if !profile.uniform => 0.25,
        ..=4 => 0.35,
        5 => 0.2,
        6 => 0.06,
        _ => 0.02,
    }
}

pub(super) fn token_curve(profile: &Profile) -> Curve {
    match profile.width {
        _ if !profile.uniform => Curve::Polynomial { cb: 2.6 },
        3 => Curve::Polynomial { cb: 2.15 },
        _ => probsat_curve(profile),
    }
}

/// Almost greedy, for formulas in which a flip breaks either many clauses or none.
pub(super) const STEEP_CURVE: Curve = Curve::Exponential { cb: 12.0 };

pub(super) fn survey_tuning(profile: &Profile) -> Tuning {
    let (rho, reinforcement) = match profile.width {
        ..=3 => (0.98, 0.5),
        4 => (0.9, 0.65),
        5 => (0.8, 0.65),
        6 => (0.75, 0.75),
        _ => (0.7, 0.8),
    };
    Tuning { rho, reinforcement }
}
