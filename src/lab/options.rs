//! The moves that a free choice is made among, each known by its token.
//!
//! In the classic game they are those that make some box safe, as for a solver. In the one-token
//! game they are the tokens of one box that is not safe, as for token search. Counting the other
//! legal moves too would lower the level of chance, and anyone who merely avoids pointless moves
//! would seem to follow every rule.

use crate::sat::{Assignment, Lit};
use crate::search::any_rule::AnyRule;
use crate::search::branching::{self, Feature, Features};
use crate::search::local::{Neighbor, TokenFeature, TokenFeatures};
use crate::tokens::{Board, BoxState, Game, Rules};

// The one-token game's features fill the start of the same arrays, and the rest stays 0.
const _: () = assert!(TokenFeature::COUNT <= Feature::COUNT);

/// The name and the phrase of each feature of a game.
pub(crate) fn features_of(game: Rules) -> Vec<(&'static str, &'static str)> {
    match game {
        Rules::Classic => Feature::ALL.map(|it| (it.name(), it.phrase())).into(),
        Rules::OneToken => TokenFeature::ALL.map(|it| (it.name(), it.phrase())).into(),
    }
}

pub(crate) trait Options {
    fn features(&self) -> Vec<(Lit, Features)>;

    /// Under a rule of the other game, all options tie.
    fn scores(&self, rule: &AnyRule) -> Vec<(Lit, f64)>;

    /// The options that share the rule's highest score.
    fn best(&self, rule: &AnyRule) -> Vec<Lit> {
        let scores = self.scores(rule);
        let top = highest(scores.iter().map(|&(_, score)| score));
        let best = scores.into_iter().filter(|&(_, score)| score == top);
        best.map(|(lit, _)| lit).collect()
    }
}

/// A classic game's position, as the branching rules see it.
pub(super) struct ClassicOptions {
    position: Assignment,
    /// By literal code.
    is_option: Vec<bool>,
}

impl ClassicOptions {
    pub(super) fn new(board: &Board) -> Self {
        Self {
            position: Assignment::new(board.formula()),
            is_option: vec![false; 2 * board.num_colors()],
        }
    }

    /// Catches up with a game on the same board.
    pub(super) fn follow(&mut self, game: &Game) -> &Self {
        for color in game.board().formula().vars() {
            let value = game.value(color);
            if self.position.value(color.positive()) != value {
                self.position.unassign(color);
                if let Some(value) = value {
                    self.position.assign(color.lit(value));
                }
            }
        }
        self.is_option.fill(false);
        for lit in self.position.open_literals() {
            self.is_option[lit.code()] = self.position.helps(lit);
        }
        self
    }

    fn among<T>(&self, mut moves: Vec<(Lit, T)>) -> Vec<(Lit, T)> {
        moves.retain(|&(lit, _)| self.is_option[lit.code()]);
        moves
    }
}

impl Options for ClassicOptions {
    fn features(&self) -> Vec<(Lit, Features)> {
        self.among(branching::features(&self.position))
    }

    fn scores(&self, rule: &AnyRule) -> Vec<(Lit, f64)> {
        self.among(match rule {
            AnyRule::Classic(rule) => rule.scores(&self.position),
            AnyRule::OneToken(_) => branching::Rule::Random.scores(&self.position),
        })
    }
}

/// A token of a box in a one-token game.
pub(crate) struct BoxToken {
    pub(crate) lit: Lit,
    /// How many other boxes have it.
    pub(crate) shared_by: usize,
    pub(crate) features: TokenFeatures,
}

/// The kinds of token that one box of a one-token game has left.
pub(crate) struct BoxOptions {
    pub(crate) tokens: Vec<BoxToken>,
    /// The options are removals, and so the features of keeping count against them.
    removes: bool,
}

impl BoxOptions {
    pub(crate) fn new(game: &Game, index: usize, removes: bool) -> Self {
        // For each literal, the other boxes that have it.
        let mut holders = vec![Vec::new(); 2 * game.board().num_colors()];
        for other in (0..game.board().num_boxes()).filter(|&other| other != index) {
            let tokens = || game.tokens_left(other).map(|(_, token)| token);
            let neighbor = Neighbor::new(tokens(), game.box_state(other) == BoxState::Safe);
            for token in tokens() {
                let list: &mut Vec<(usize, Neighbor)> = &mut holders[token.code()];
                if list.last().is_none_or(|&(last, _)| last != other) {
                    list.push((other, neighbor));
                }
            }
        }
        let having = |token: Lit| holders[token.code()].iter().map(|&(_, it)| it);
        let mut seen = vec![false; holders.len()];
        let kinds = game.tokens_left(index).map(|(_, token)| token);
        let kinds = kinds.filter(|token| !std::mem::replace(&mut seen[token.code()], true));
        let tokens = kinds.map(|lit| BoxToken {
            lit,
            shared_by: having(lit).len(),
            features: TokenFeature::count(lit, having(lit), having(!lit)),
        });
        let tokens = tokens.collect();
        Self { tokens, removes }
    }

    fn signed(&self, value: f64) -> f64 {
        if self.removes { -value } else { value }
    }
}

impl Options for BoxOptions {
    fn features(&self) -> Vec<(Lit, Features)> {
        let padded = |it: &BoxToken| {
            let value = |at| it.features.get(at).map_or(0.0, |&value| self.signed(value));
            (it.lit, std::array::from_fn(value))
        };
        self.tokens.iter().map(padded).collect()
    }

    fn scores(&self, rule: &AnyRule) -> Vec<(Lit, f64)> {
        let score = |it: &BoxToken| match rule {
            AnyRule::OneToken(rule) => self.signed(rule.preference().score(&it.features)),
            AnyRule::Classic(_) => 0.0,
        };
        self.tokens.iter().map(|it| (it.lit, score(it))).collect()
    }
}

pub(super) fn highest(scores: impl IntoIterator<Item = f64>) -> f64 {
    scores.into_iter().fold(f64::NEG_INFINITY, f64::max)
}
