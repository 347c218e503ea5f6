//! The one-token rules: thin every box down to one token, and leave no colour in both shapes.

use super::board::Board;
use super::moves::{IllegalMove, Move, Place};
use super::status::{BoxState, Status};
use crate::sat::{Lit, Var};

#[derive(Clone, Debug)]
pub(super) struct OneToken {
    board: Board,
    /// By box and slot.
    present: Vec<Vec<bool>>,
    /// How many tokens are left in each box, and of each literal.
    in_box: Vec<usize>,
    of_kind: Vec<usize>,
    /// The tokens that each move removed.
    changes: Vec<Vec<Place>>,
}

impl OneToken {
    pub(super) fn new(board: &Board) -> Self {
        let boxes = board.formula().clauses();
        let mut of_kind = vec![0; 2 * board.num_colors()];
        boxes
            .clone()
            .flatten()
            .for_each(|token| of_kind[token.code()] += 1);
        Self {
            board: board.clone(),
            present: boxes
                .clone()
                .map(|tokens| vec![true; tokens.len()])
                .collect(),
            in_box: boxes.map(<[Lit]>::len).collect(),
            of_kind,
            changes: Vec::new(),
        }
    }

    pub(super) fn holds(&self, place: Place) -> bool {
        self.present[place.box_index()][place.slot()]
    }

    fn tokens_left(&self, index: usize) -> impl Iterator<Item = (Place, Lit)> {
        let places = (0..).map(move |slot| Place::from_indices(index, slot));
        let tokens = places.zip(self.board.tokens(index).iter().copied());
        tokens.filter(|&(place, _)| self.holds(place))
    }

    /// The shape that a colour is left in, if it is left in exactly one.
    pub(super) fn value(&self, color: Var) -> Option<bool> {
        let [squares, rounds] =
            [true, false].map(|value| self.of_kind[color.lit(value).code()] > 0);
        (squares != rounds).then_some(squares)
    }

    pub(super) fn clashes(&self, color: Var) -> bool {
        self.of_kind[color.positive().code()] > 0 && self.of_kind[color.negative().code()] > 0
    }

    /// A token that the box can keep whatever the other boxes do.
    fn safe_token(&self, index: usize) -> Option<Place> {
        let mut tokens = self.tokens_left(index);
        tokens
            .find(|(_, token)| !self.clashes(token.var()))
            .map(|(place, _)| place)
    }

    /// The token that a box must end with, if it has only one kind left.
    fn last_token(&self, index: usize) -> Option<Lit> {
        let mut tokens = self.tokens_left(index).map(|(_, token)| token);
        tokens
            .next()
            .filter(|&first| tokens.all(|token| token == first))
    }

    pub(super) fn box_state(&self, index: usize) -> BoxState {
        if self.in_box[index] == 0 {
            BoxState::Empty
        } else if self.safe_token(index).is_some() {
            BoxState::Safe
        } else if self.last_token(index).is_some() {
            BoxState::Last
        } else {
            BoxState::Open
        }
    }

    /// By literal code: whether some box must end with it.
    fn pinned(&self) -> Vec<bool> {
        let mut pinned = vec![false; self.of_kind.len()];
        let last_tokens = (0..self.in_box.len()).filter_map(|index| self.last_token(index));
        last_tokens.for_each(|token| pinned[token.code()] = true);
        pinned
    }

    /// The colours that some box must keep square and another round.
    pub(super) fn deadlocks(&self) -> Vec<Var> {
        let pinned = self.pinned();
        let both = |color: &Var| pinned[color.positive().code()] && pinned[color.negative().code()];
        self.board.formula().vars().filter(both).collect()
    }

    /// The tokens that can be removed and clash with a box's last token.
    pub(super) fn doomed(&self) -> Vec<Place> {
        let pinned = self.pinned();
        (0..self.in_box.len())
            .filter(|&index| self.in_box[index] > 1)
            .flat_map(|index| self.tokens_left(index))
            .filter_map(|(place, token)| pinned[(!token).code()].then_some(place))
            .collect()
    }

    /// The position with no history, and without those tokens; a box that has no other keeps one.
    /// `None` if there are none.
    pub(super) fn without_doomed(&self) -> Option<Self> {
        let doomed = Some(self.doomed()).filter(|places| !places.is_empty())?;
        let mut position = Self {
            board: self.board.clone(),
            present: self.present.clone(),
            in_box: self.in_box.clone(),
            of_kind: self.of_kind.clone(),
            changes: Vec::new(),
        };
        for place in doomed {
            if position.in_box[place.box_index()] > 1 {
                position.mark(place, false);
            }
        }
        Some(position)
    }

    pub(super) fn status(&self) -> Status {
        if self.in_box.contains(&0) {
            Status::Refuted
        } else if !self.deadlocks().is_empty() {
            Status::Stuck
        } else if (0..self.in_box.len()).any(|index| self.safe_token(index).is_none()) {
            Status::Playing
        } else if self.in_box.iter().any(|&count| count > 1) {
            Status::Safe
        } else {
            Status::Won
        }
    }

    pub(super) fn play(&mut self, play: Move) -> Result<(), IllegalMove> {
        let removed = match play {
            Move::Take(place) => vec![self.check(place)?],
            Move::KeepOnly(place) => self.others(self.check(place)?).collect(),
            Move::Finish if self.status() == Status::Safe => (0..self.in_box.len())
                .filter_map(|index| self.safe_token(index))
                .flat_map(|kept| self.others(kept))
                .collect(),
            Move::Finish => return Err(IllegalMove::CannotFinish),
            Move::Set(_) | Move::Backtrack => return Err(IllegalMove::OtherRules),
        };
        removed.iter().for_each(|&place| self.mark(place, false));
        self.changes.push(removed);
        Ok(())
    }

    pub(super) fn undo(&mut self) {
        for place in self.changes.pop().unwrap_or_default() {
            self.mark(place, true);
        }
    }

    /// Passes a place that holds a token, and not the last of its box.
    fn check(&self, place: Place) -> Result<Place, IllegalMove> {
        match self.board.token(place) {
            None => Err(IllegalMove::NoSuchToken),
            Some(_) if !self.holds(place) => Err(IllegalMove::AlreadyRemoved),
            Some(_) if self.in_box[place.box_index()] == 1 => Err(IllegalMove::LastToken),
            Some(_) => Ok(place),
        }
    }

    fn others(&self, kept: Place) -> impl Iterator<Item = Place> {
        let places = self.tokens_left(kept.box_index()).map(|(place, _)| place);
        places.filter(move |&place| place != kept)
    }

    fn mark(&mut self, place: Place, present: bool) {
        let token = self.board.tokens(place.box_index())[place.slot()];
        self.present[place.box_index()][place.slot()] = present;
        for count in [
            &mut self.in_box[place.box_index()],
            &mut self.of_kind[token.code()],
        ] {
            *count = if present { *count + 1 } else { *count - 1 };
        }
    }
}
