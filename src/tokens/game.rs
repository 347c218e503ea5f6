//! A game under either rules: a board, a list of moves, and the position that they lead to.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::board::Board;
use super::classic::{Case, Classic, TrailEntry};
use super::moves::{IllegalMove, MAX_MOVES, Move, Place};
use super::one_token::OneToken;
use super::proof;
use super::status::{BoxState, Status};
use crate::sat::{Budget, Lit, Model, OutOfBudget, Var};

/// The two games on one board. A board can be won under both or under neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenRules"))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Rules {
    /// For each colour, remove all its squares or all its rounds, and empty no box.
    #[default]
    Classic,
    /// Remove tokens until each box holds one, and leave no colour in both shapes.
    OneToken,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
            Self::OneToken => "one-token",
        })
    }
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    position: Position,
    moves: Vec<Move>,
    /// The moves that can be redone, the next one last.
    undone: Vec<Move>,
}

#[derive(Clone, Debug)]
enum Position {
    Classic(Classic),
    OneToken(OneToken),
}

impl Game {
    /// A game with no moves yet.
    pub fn new(board: Board, rules: Rules) -> Self {
        let position = match rules {
            Rules::Classic => Position::Classic(Classic::new(&board)),
            Rules::OneToken => Position::OneToken(OneToken::new(&board)),
        };
        Self {
            board,
            position,
            moves: Vec::new(),
            undone: Vec::new(),
        }
    }

    /// The game after moves in their text form. The error names the first bad one.
    pub(crate) fn after(
        board: Board,
        rules: Rules,
        moves: &[impl AsRef<str>],
    ) -> Result<Self, String> {
        let mut game = Self::new(board, rules);
        for (number, text) in (1..).zip(moves) {
            let play = text
                .as_ref()
                .parse()
                .map_err(|error| format!("move {number}: {error}"))?;
            game.play(play)
                .map_err(|error| format!("move {number} ({play}): {error}"))?;
        }
        Ok(game)
    }

    /// The board as it was at the start.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        match self.position {
            Position::Classic(_) => Rules::Classic,
            Position::OneToken(_) => Rules::OneToken,
        }
    }

    /// The moves made and not undone.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Makes a move.
    ///
    /// # Errors
    /// If the rules forbid it. The game is then unchanged.
    pub fn play(&mut self, play: Move) -> Result<(), IllegalMove> {
        self.apply(play)?;
        self.undone.clear();
        Ok(())
    }

    fn apply(&mut self, play: Move) -> Result<(), IllegalMove> {
        if self.moves.len() == MAX_MOVES {
            return Err(IllegalMove::TooManyMoves);
        }
        match &mut self.position {
            Position::Classic(position) => position.play(play)?,
            Position::OneToken(position) => position.play(play)?,
        }
        self.moves.push(play);
        Ok(())
    }

    /// Takes back the last move, if there is one, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let play = self.moves.pop()?;
        match &mut self.position {
            Position::Classic(position) => position.undo(),
            Position::OneToken(position) => position.undo(),
        }
        self.undone.push(play);
        Some(play)
    }

    /// Makes the move last undone, if no other was made since, and returns it.
    pub fn redo(&mut self) -> Option<Move> {
        let play = self.undone.pop()?;
        self.apply(play).ok().map(|()| play)
    }

    /// Undoes every move. They can be redone.
    pub fn restart(&mut self) {
        while self.undo().is_some() {}
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        match &self.position {
            Position::Classic(position) => position.status(),
            Position::OneToken(position) => position.status(),
        }
    }

    /// How the box at a position counted from 0 stands.
    ///
    /// # Panics
    /// If there is no such box.
    pub fn box_state(&self, index: usize) -> BoxState {
        match &self.position {
            Position::Classic(position) => position.box_state(index),
            Position::OneToken(position) => position.box_state(index),
        }
    }

    /// Whether a token still lies at this place.
    pub fn holds(&self, place: Place) -> bool {
        self.board
            .token(place)
            .is_some_and(|token| match &self.position {
                Position::Classic(position) => position.holds(token),
                Position::OneToken(position) => position.holds(place),
            })
    }

    /// The tokens that a box has left.
    pub(crate) fn tokens_left(&self, index: usize) -> impl Iterator<Item = (Place, Lit)> {
        let places = (0..).map(move |slot| Place::from_indices(index, slot));
        let tokens = places.zip(self.board.tokens(index).iter().copied());
        tokens.filter(|&(place, _)| self.holds(place))
    }

    /// True if a colour has kept its squares and false if its rounds. Under the one-token rules, a
    /// colour has a value while it is left in exactly one shape.
    pub(crate) fn value(&self, color: Var) -> Option<bool> {
        match &self.position {
            Position::Classic(position) => position.values[color.index()],
            Position::OneToken(position) => position.value(color),
        }
    }

    /// Under the one-token rules, whether a colour is left in both shapes.
    pub(crate) fn clashes(&self, color: Var) -> bool {
        matches!(&self.position, Position::OneToken(position) if position.clashes(color))
    }

    /// Under the one-token rules, the colours that are last tokens in both shapes.
    pub(crate) fn deadlocks(&self) -> Vec<Var> {
        match &self.position {
            Position::Classic(_) => Vec::new(),
            Position::OneToken(position) => position.deadlocks(),
        }
    }

    /// The legal moves that some box's last token demands, each once, in the order of the boxes.
    pub(crate) fn forced_moves(&self) -> Vec<Move> {
        match &self.position {
            Position::Classic(position) => {
                let mut seen = rustc_hash::FxHashSet::default();
                let tokens = position.last_tokens().map(|(_, token)| token);
                tokens
                    .filter(|&token| seen.insert(token))
                    .map(Move::Set)
                    .collect()
            }
            Position::OneToken(position) => position.doomed().into_iter().map(Move::Take).collect(),
        }
    }

    /// The position as a player reads it, to look at and not to play on. Under the one-token rules,
    /// a token that clashes with a box's last one is as good as gone, as after a classic move.
    pub(crate) fn without_doomed(&self) -> Cow<'_, Self> {
        let cleared = match &self.position {
            Position::Classic(_) => None,
            Position::OneToken(position) => position.without_doomed(),
        };
        cleared.map_or(Cow::Borrowed(self), |position| {
            Cow::Owned(Self {
                board: self.board.clone(),
                position: Position::OneToken(position),
                moves: Vec::new(),
                undone: Vec::new(),
            })
        })
    }

    /// Makes forced moves until none is left or the game has stopped, and returns them.
    pub(crate) fn play_forced(&mut self) -> &[Move] {
        let start = self.moves.len();
        // A classic move can empty a box that the next was meant for, so those go one at a time.
        let wave = if self.rules() == Rules::Classic {
            1
        } else {
            usize::MAX
        };
        while self.status() == Status::Playing {
            let forced = self.forced_moves().into_iter().take(wave);
            if forced.filter(|&play| self.play(play).is_ok()).count() == 0 {
                break;
            }
        }
        &self.moves[start..]
    }

    /// The assignment of a won game. A colour with no token left, and no move, is false.
    pub fn model(&self) -> Option<Model> {
        let colors = self.board.formula().vars();
        (self.status() == Status::Won).then(|| {
            colors
                .map(|color| self.value(color) == Some(true))
                .collect()
        })
    }

    /// For a won game, the same win under the other rules.
    pub fn converted(&self) -> Option<Self> {
        let model = self.model()?;
        let (rules, moves): (_, Vec<_>) = match self.rules() {
            Rules::Classic => {
                let crowded =
                    (0..self.board.num_boxes()).filter(|&index| self.board.tokens(index).len() > 1);
                let kept = crowded.filter_map(|index| self.tokens_left(index).next());
                (
                    Rules::OneToken,
                    kept.map(|(place, _)| Move::KeepOnly(place)).collect(),
                )
            }
            Rules::OneToken => (Rules::Classic, model.literals().map(Move::Set).collect()),
        };
        let mut other = Self::new(self.board.clone(), rules);
        moves
            .into_iter()
            .try_for_each(|play| other.play(play))
            .ok()?;
        Some(other)
    }

    fn classic(&self) -> Option<&Classic> {
        match &self.position {
            Position::Classic(position) => Some(position),
            Position::OneToken(_) => None,
        }
    }

    /// Under the classic rules, the colours decided so far, in order, with their reasons.
    pub(crate) fn trail(&self) -> &[TrailEntry] {
        self.classic().map_or(&[], |position| &position.trail)
    }

    /// Every case tried, parents first. All are refuted but [`Self::open_case`] and its ancestors.
    pub(crate) fn cases(&self) -> &[Case] {
        self.classic().map_or(&[], |position| &position.cases)
    }

    /// The case that the position lies in.
    pub(crate) fn open_case(&self) -> Option<usize> {
        self.classic()?.open_case()
    }

    /// The choice that [`Move::Backtrack`] would refute.
    pub(crate) fn culprit(&self) -> Option<Lit> {
        Some(self.classic()?.culprit()?.kept)
    }

    /// For each refuted choice, the clause that forbids the choices to blame.
    pub(crate) fn lemmas(&self) -> &[Vec<Lit>] {
        self.classic().map_or(&[], |position| &position.lemmas)
    }

    /// Whether the refuted cases prove the board infeasible, by a check that shares no code with
    /// the rules.
    pub(crate) fn proof_holds(&self, budget: &Budget) -> Result<bool, OutOfBudget> {
        proof::refutes(self.board.formula(), self.lemmas(), budget)
    }
}
