//! Rules of the one-token game: which token a box is to keep when all of them clash. A player has
//! that choice in a box that is not safe, and token search in a box that waits.
//!
//! The features mean the same to both. A box *relies on* every token that it has left in the game,
//! and on the one that it selects in the search. A token *fits* when no box relies on its opposite,
//! and a box is *safe* when one of its tokens fits.

use crate::sat::Lit;
use crate::search::branching::fitted::{FeatureSet, Fitted, ONE_TOKEN_FORMAT};

/// One property of a token. It counts other boxes than the token's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenFeature {
    /// The boxes that have the token, and are not safe.
    Makes,
    /// Those of them that have two tokens.
    PairsMade,
    /// The boxes that rely on its opposite, and have no other token that fits.
    Breaks,
    /// Those of them that have two tokens.
    PairsBroken,
    /// The boxes that rely on its opposite, and have another token that fits.
    Switches,
    /// 1 if the literal is positive.
    Positive,
}

/// A number for each feature, in the order of [`TokenFeature::ALL`].
pub(crate) type TokenFeatures = [f64; TokenFeature::COUNT];

/// Another box, as far as the features ask.
#[derive(Clone, Copy)]
pub(crate) struct Neighbor {
    is_pair: bool,
    is_safe: bool,
}

impl Neighbor {
    /// Tokens of one kind count once.
    pub(crate) fn new(mut tokens: impl Iterator<Item = Lit>, is_safe: bool) -> Self {
        let first = tokens.next();
        let mut others = tokens.filter(|&token| Some(token) != first);
        let second = others.next();
        let is_pair = second.is_some() && others.all(|token| Some(token) == second);
        Self { is_pair, is_safe }
    }
}

impl TokenFeature {
    pub(crate) const COUNT: usize = 6;

    /// In the order of their discriminants.
    pub(crate) const ALL: [Self; Self::COUNT] = [
        Self::Makes,
        Self::PairsMade,
        Self::Breaks,
        Self::PairsBroken,
        Self::Switches,
        Self::Positive,
    ];

    /// Its key in a rule file. A name never changes its meaning.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Makes => "makes",
            Self::PairsMade => "pairs_made",
            Self::Breaks => "breaks",
            Self::PairsBroken => "pairs_broken",
            Self::Switches => "switches",
            Self::Positive => "keeps_square",
        }
    }

    /// Words that follow "prefers moves that" or "avoids moves that".
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Makes => "keep a token that other unsafe boxes have too",
            Self::PairsMade => "keep a token that boxes of two tokens have too",
            Self::Breaks => "clash with unsafe boxes",
            Self::PairsBroken => "clash with boxes of two tokens",
            Self::Switches => "clash with boxes that are safe anyway",
            Self::Positive => "keep a square",
        }
    }

    /// The features of a token, from the boxes that have it and those that rely on its opposite.
    pub(crate) fn count(
        token: Lit,
        sharing: impl Iterator<Item = Neighbor>,
        opposed: impl Iterator<Item = Neighbor>,
    ) -> TokenFeatures {
        let mut values = TokenFeatures::default();
        let mut add = |feature: Self, counts: bool| values[feature as usize] += f64::from(counts);
        add(Self::Positive, token.is_positive());
        for other in sharing {
            add(Self::Makes, !other.is_safe);
            add(Self::PairsMade, !other.is_safe && other.is_pair);
        }
        for other in opposed {
            add(Self::Breaks, !other.is_safe);
            add(Self::PairsBroken, !other.is_safe && other.is_pair);
            add(Self::Switches, other.is_safe);
        }
        values
    }
}

impl FeatureSet for TokenFeature {
    type Values = TokenFeatures;
    const FORMAT: &'static str = ONE_TOKEN_FORMAT;
    const VERSIONS: &'static [usize] = &[Self::COUNT];

    fn names() -> Vec<&'static str> {
        Self::ALL.map(Self::name).into()
    }
}

pub(crate) type FittedTokenRule = Fitted<TokenFeature>;

/// A way to choose among the tokens of a box.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TokenRule {
    MinBreak,
    MaxMake,
    Gsat,
    /// Every token ties.
    Random,
    Fitted(FittedTokenRule),
}

impl TokenRule {
    /// The rules that need no file.
    pub(crate) const BUILT_IN: [Self; 4] =
        [Self::MinBreak, Self::MaxMake, Self::Gsat, Self::Random];

    /// The built-in rule with this [`Self::name`].
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|rule| rule.name() == name)
    }

    /// Its name in flags and JSON. Every fitted rule is `fitted`.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::MinBreak => "min-break",
            Self::MaxMake => "max-make",
            Self::Gsat => "gsat",
            Self::Random => "random",
            Self::Fitted(_) => "fitted",
        }
    }

    /// Its name for people. A fitted rule's is its author's text.
    pub(crate) fn title(&self) -> &str {
        match self {
            Self::MinBreak => "Min-break",
            Self::MaxMake => "Max-make",
            Self::Gsat => "GSAT",
            Self::Random => "Random",
            Self::Fitted(rule) => rule.name().unwrap_or("Fitted rule"),
        }
    }

    /// What its title stands for.
    pub(crate) fn spelled_out(&self) -> &'static str {
        match self {
            Self::MinBreak => "the greedy step of WalkSAT",
            Self::MaxMake => "the greatest make count",
            Self::Gsat => "the score of greedy SAT",
            Self::Random => "no rule",
            Self::Fitted(_) => "a rule fitted to players",
        }
    }

    /// What it does, as the rest of a sentence that starts with its title.
    pub(crate) fn habit(&self) -> &'static str {
        match self {
            Self::MinBreak => "keeps the token that clashes with the fewest unsafe boxes",
            Self::MaxMake => "keeps the token that the most unsafe boxes have too",
            Self::Gsat => "sets the boxes that a token helps against those that it clashes with",
            Self::Random => "draws its move by lot",
            Self::Fitted(_) => "weighs the features of a token as the players it was fitted to did",
        }
    }

    pub(crate) fn preference(&self) -> Preference {
        let weights = match self {
            Self::MinBreak => [0.0, 0.0, -1.0, 0.0, 0.0, 0.0],
            Self::MaxMake => [1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            Self::Gsat => [1.0, 0.0, -1.0, 0.0, 0.0, 0.0],
            Self::Random => TokenFeatures::default(),
            Self::Fitted(rule) => *rule.weights(),
        };
        let is_greedy = !matches!(self, Self::Fitted(_));
        Preference { weights, is_greedy }
    }
}

/// All that a search needs of a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Preference {
    weights: TokenFeatures,
    is_greedy: bool,
}

impl Preference {
    pub(crate) fn score(&self, features: &TokenFeatures) -> f64 {
        self.weights.iter().zip(features).map(|(w, x)| w * x).sum()
    }

    /// The odds of a token whose score is so far below the best of its box. A fitted rule has
    /// those of the fit's model, and a built-in one draws among its best.
    pub(super) fn odds(&self, shortfall: f64) -> f64 {
        match self.is_greedy {
            true => f64::from(shortfall == 0.0),
            false => libm::exp(-shortfall),
        }
    }
}
