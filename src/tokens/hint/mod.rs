//! Hints in three stages: where to look, why, and the move.
//!
//! A hint never leads from a winnable position to a lost one: it is a step of
//! [`reasoning`](super::reasoning), or it agrees with a model. On an infeasible board, hints under
//! the classic rules lead to a refutation.

mod idea;
mod par;
#[cfg(test)]
mod tests;
mod wording;

use super::outlook::{last_winnable, remaining, winning_model};
use super::reasoning::{Deduction, Reasoner};
use super::{BoxState, Game, Move, Rules, Status};
use crate::sat::{Budget, Lit, Model, OutOfBudget};
pub(crate) use idea::{Advice, Idea, look_aheads};
use idea::{deduce, split};
pub(crate) use par::{Par, par};
pub(crate) use wording::fill_in;

#[derive(Clone, Debug)]
pub(crate) struct Hint {
    pub(crate) idea: Idea,
    pub(crate) advice: Advice,
    /// Where to look.
    pub(crate) boxes: Vec<usize>,
    /// The words of the three stages. `{-3}` stands for a token: see [`fill_in`].
    pub(crate) stages: [String; 3],
}

/// A hint for the position; `None` if the game is over.
///
/// # Errors
/// If the budget is spent before any step that is certain to do no harm is found.
pub(crate) fn hint(game: &Game, budget: &Budget) -> Result<Option<Hint>, OutOfBudget> {
    let (idea, advice, boxes) = match (game.status(), game.culprit()) {
        (Status::Won | Status::Refuted, _) => return Ok(None),
        (Status::Safe, _) => (Idea::AllSafe, Advice::Play(Move::Finish), Vec::new()),
        (_, Some(culprit)) => {
            let boxes = 0..game.board().num_boxes();
            let empty = boxes.filter(|&index| game.box_state(index) == BoxState::Empty);
            (
                Idea::Refute(culprit),
                Advice::Play(Move::Backtrack),
                empty.collect(),
            )
        }
        _ => think(game, budget)?,
    };
    Ok(Some(worded(game, (idea, advice, boxes))))
}

/// A hint for a lesson in backtracking, whose `opening` fails. It is the one hint that leads into a
/// dead end: first to that token, and then along the forced moves instead of back.
pub(crate) fn hint_after_opening(
    game: &Game,
    opening: Lit,
    budget: &Budget,
) -> Result<Option<Hint>, OutOfBudget> {
    let board = game.board();
    let is_on_board = opening.var().index() < board.num_colors();
    if !is_on_board || game.rules() != Rules::Classic || game.status() != Status::Playing {
        return hint(game, budget);
    }
    let keep = |kept| Advice::Play(Move::Set(kept));
    let thought = match reasoner_of(game).last_token() {
        _ if game.moves().is_empty() => {
            let losing = board.holders(!opening).to_vec();
            (Idea::Opening(opening), keep(opening), losing)
        }
        Some(last @ Deduction::LastToken(kept, index)) => {
            (Idea::Reasoned(last), keep(kept), vec![index])
        }
        _ => return hint(game, budget),
    };
    Ok(Some(worded(game, thought)))
}

fn worded(game: &Game, (idea, advice, boxes): Thought) -> Hint {
    Hint {
        stages: wording::stages(game, &idea, advice, &boxes),
        idea,
        advice,
        boxes,
    }
}

fn reasoner_of(game: &Game) -> Reasoner {
    let colors = game.board().formula().vars();
    let settled = colors.filter_map(|color| Some(color.lit(game.value(color)?)));
    Reasoner::new(&remaining(game), settled)
}

type Thought = (Idea, Advice, Vec<usize>);

fn think(game: &Game, budget: &Budget) -> Result<Thought, OutOfBudget> {
    let mut reasoner = reasoner_of(game);
    // Reasoning goes first, because it still holds if the solver then runs out of time.
    let deduction = deduce(&mut reasoner, budget)?;
    let idea = match winning_model(game, budget) {
        Ok(Some(model)) => match deduction {
            Some(deduction) => Idea::Reasoned(deduction),
            None => Idea::FromModel(from_model(game, &reasoner, &model).ok_or(OutOfBudget)?),
        },
        Ok(None) => match last_winnable(game, budget)? {
            Some(moves) => {
                return Ok((
                    Idea::Mistake(game.moves()[moves]),
                    Advice::GoBack(moves),
                    Vec::new(),
                ));
            }
            None if game.rules() == Rules::OneToken => {
                return Ok((Idea::Infeasible, Advice::SwitchRules, Vec::new()));
            }
            None => match reasoner.last_token() {
                Some(deduction) => Idea::Reasoned(deduction),
                None => Idea::Split(split(&mut reasoner, budget)?),
            },
        },
        Err(error) => Idea::Reasoned(deduction.ok_or(error)?),
    };
    let (kept, boxes) = match &idea {
        Idea::Reasoned(Deduction::LastToken(kept, index)) => (*kept, vec![*index]),
        Idea::Reasoned(deduction @ Deduction::LookAhead(look)) => {
            let chain = look.chain.iter().map(|&(_, index)| index);
            let touched = reasoner
                .needing(look.tried)
                .filter(|_| look.empty.is_none());
            (
                deduction.kept(),
                touched.chain(chain).chain(look.empty).collect(),
            )
        }
        Idea::Reasoned(Deduction::OneShape(kept)) | Idea::FromModel(kept) | Idea::Split(kept) => {
            (*kept, reasoner.needing(*kept).collect())
        }
        Idea::Opening(_)
        | Idea::Refute(_)
        | Idea::Mistake(_)
        | Idea::Infeasible
        | Idea::AllSafe => {
            unreachable!("returned above")
        }
    };
    Ok((
        idea,
        Advice::Play(move_for(game, kept).ok_or(OutOfBudget)?),
        boxes,
    ))
}

fn from_model(game: &Game, reasoner: &Reasoner, model: &Model) -> Option<Lit> {
    let clashing = model.literals().filter(|token| game.clashes(token.var()));
    reasoner
        .candidates()
        .into_iter()
        .chain(clashing)
        .find(|&token| model.satisfies(token))
}

/// The move that keeps a token or, under the one-token rules, removes one of its opposites.
fn move_for(game: &Game, kept: Lit) -> Option<Move> {
    if game.rules() == Rules::Classic {
        return Some(Move::Set(kept));
    }
    game.board().holders(!kept).iter().find_map(|&index| {
        let (place, _) = game.tokens_left(index).find(|&(_, token)| token == !kept)?;
        game.tokens_left(index).nth(1).map(|_| Move::Take(place))
    })
}
