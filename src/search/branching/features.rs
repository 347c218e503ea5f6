//! The features of an open literal: the numbers that a fitted rule weighs.
//!
//! On 3-SAT no feature is a linear combination of the others, so a fit can tell their weights apart.
//! There, DLIS scores `Satisfied`, and Jeroslow-Wang scores `Satisfied + BinariesSatisfied`. Once some
//! clause is binary, MOMS ranks variables by `BinariesSatisfied + UnitsCreated`, and then by
//! `Contested`.

use crate::sat::{Assignment, Lit};

/// One property of a literal. It counts only unsatisfied clauses, and measures them by their open
/// literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// The clauses that contain the literal.
    Satisfied,
    /// Those of them that are binary.
    BinariesSatisfied,
    /// The binary clauses that contain its opposite.
    UnitsCreated,
    /// The ternary clauses that contain its opposite.
    BinariesCreated,
    /// The smaller of `BinariesSatisfied` and `UnitsCreated`.
    Contested,
    /// 1 if the literal occurs and its opposite does not.
    Pure,
    /// 1 if the literal is positive.
    Positive,
    /// `UnitsCreated`, one propagation ahead: its sum over the units that the literal creates, all
    /// measured in the present assignment. Nothing is propagated, so it costs no search.
    UnitsNext,
    /// The smaller of `UnitsNext` for the literal and for its opposite.
    ContestedNext,
}

/// A number for each feature, in the order of [`Feature::ALL`]: a literal's values, or weights.
pub(crate) type Features = [f64; Feature::COUNT];

impl Feature {
    pub(crate) const COUNT: usize = 9;

    /// How many of them, from the first, a rule file of version 1 has.
    pub(super) const IN_VERSION_1: usize = 7;

    /// In the order of their discriminants, so `feature as usize` indexes [`Features`].
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Self::Satisfied,
        Self::BinariesSatisfied,
        Self::UnitsCreated,
        Self::BinariesCreated,
        Self::Contested,
        Self::Pure,
        Self::Positive,
        Self::UnitsNext,
        Self::ContestedNext,
    ];

    /// Its key in a rule file. A name never changes its meaning.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Satisfied => "made_safe",
            Self::BinariesSatisfied => "pairs_made_safe",
            Self::UnitsCreated => "left_with_one",
            Self::BinariesCreated => "left_with_two",
            Self::Contested => "contested",
            Self::Pure => "harmless",
            Self::Positive => "keeps_squares",
            Self::UnitsNext => "forced_next",
            Self::ContestedNext => "contested_next",
        }
    }

    /// Words that follow "prefers moves that" or "avoids moves that".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Satisfied => "make many boxes safe",
            Self::BinariesSatisfied => "make boxes of two tokens safe",
            Self::UnitsCreated => "leave boxes with one token",
            Self::BinariesCreated => "leave boxes with two tokens",
            Self::Contested => "settle a colour that boxes of two tokens hold in both shapes",
            Self::Pure => "take no token from a box that is not yet safe",
            Self::Positive => "keep the squares",
            Self::UnitsNext => "start a chain of forced moves",
            Self::ContestedNext => "settle a colour that starts a chain in either shape",
        }
    }
}

/// How many unsatisfied clauses contain a literal.
#[derive(Clone, Copy, Default)]
struct Frequencies {
    all: u32,
    binary: u32,
    ternary: u32,
    /// Its [`Feature::UnitsNext`].
    units_next: u32,
}

/// The features of every open literal, in the order of [`Assignment::open_literals`].
pub(crate) fn features(assignment: &Assignment) -> Vec<(Lit, Features)> {
    let mut table = vec![Frequencies::default(); 2 * assignment.num_vars()];
    let mut binaries = Vec::new();
    for (size, literals) in assignment.unsatisfied_clauses() {
        if size == 2 {
            let mut open = (literals.iter()).filter(|&&lit| assignment.value(lit).is_none());
            binaries.extend(open.next().zip(open.next()));
        }
        for lit in literals {
            let frequencies = &mut table[lit.code()];
            frequencies.all += 1;
            frequencies.binary += u32::from(size == 2);
            frequencies.ternary += u32::from(size == 3);
        }
    }
    for (&one, &other) in binaries {
        for (cause, unit) in [(!one, other), (!other, one)] {
            let created = table[(!unit).code()].binary;
            let sum = &mut table[cause.code()].units_next;
            *sum = sum.saturating_add(created);
        }
    }
    let describe = |lit: Lit| {
        let (own, opposite) = (table[lit.code()], table[(!lit).code()]);
        let value = |feature| match feature {
            Feature::Satisfied => own.all,
            Feature::BinariesSatisfied => own.binary,
            Feature::UnitsCreated => opposite.binary,
            Feature::BinariesCreated => opposite.ternary,
            Feature::Contested => own.binary.min(opposite.binary),
            Feature::Pure => u32::from(own.all > 0 && opposite.all == 0),
            Feature::Positive => u32::from(lit.is_positive()),
            Feature::UnitsNext => own.units_next,
            Feature::ContestedNext => own.units_next.min(opposite.units_next),
        };
        (lit, Feature::ALL.map(|feature| f64::from(value(feature))))
    };
    assignment.open_literals().map(describe).collect()
}
