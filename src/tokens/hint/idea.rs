//! What a hint says, and the choice of a step for it, which par shares.

use crate::sat::{Budget, Formula, Lit, OutOfBudget};
use crate::tokens::Move;
use crate::tokens::reasoning::{Deduction, LookAhead, Reasoner};

/// The most forced moves that a hint asks the player to follow.
const LONGEST_LOOK: usize = 8;

/// What a hint tells the player to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advice {
    Play(Move),
    /// Undo until this many moves are left.
    GoBack(usize),
    /// The board is infeasible, and only the classic rules can prove it.
    SwitchRules,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Idea {
    Reasoned(Deduction),
    /// No short reason: the solver has a win that keeps this token.
    FromModel(Lit),
    /// On an infeasible board, a case to open.
    Split(Lit),
    /// A lesson says to keep this token, and to see it fail.
    Opening(Lit),
    /// This choice has emptied a box.
    Refute(Lit),
    /// The position has been lost since this move.
    Mistake(Move),
    Infeasible,
    AllSafe,
}

/// The easiest step that can be reasoned out, if there is one.
pub(super) fn deduce(
    reasoner: &mut Reasoner,
    budget: &Budget,
) -> Result<Option<Deduction>, OutOfBudget> {
    let plain = reasoner.last_token();
    match plain.or_else(|| {
        reasoner
            .one_shapes()
            .first()
            .map(|&kept| Deduction::OneShape(kept))
    }) {
        Some(deduction) => Ok(Some(deduction)),
        None => Ok(reasoner
            .look_ahead(0, |look| look.chain.len() <= LONGEST_LOOK, budget)?
            .map(Deduction::LookAhead)),
    }
}

/// The look-aheads that rule out a token, as the hints reason from the start of a board until it is
/// won, lost or needs a choice.
pub(crate) fn look_aheads(
    formula: &Formula,
    budget: &Budget,
) -> Result<Vec<LookAhead>, OutOfBudget> {
    let (mut reasoner, mut found) = (Reasoner::new(formula, []), Vec::new());
    while reasoner.play_forced()
        && let Some(deduction) = deduce(&mut reasoner, budget)?
    {
        reasoner.keep(deduction.kept());
        if let Deduction::LookAhead(look @ LookAhead { empty: Some(_), .. }) = deduction {
            found.push(look);
        }
    }
    Ok(found)
}

/// The token that fails soonest, or else the opposite of the most needed, which forces the most.
pub(super) fn split(reasoner: &mut Reasoner, budget: &Budget) -> Result<Lit, OutOfBudget> {
    if let Some(look) = reasoner.look_ahead(1, |look| look.empty.is_some(), budget)? {
        return Ok(look.tried);
    }
    let two_shaped = |&token: &Lit| reasoner.needing(!token).next().is_some();
    reasoner
        .candidates()
        .into_iter()
        .find(two_shaped)
        .map(|token| !token)
        .ok_or(OutOfBudget)
}
