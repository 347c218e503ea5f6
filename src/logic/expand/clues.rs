//! Keeps track of what rules do with a puzzle's clues, so that a clue which they cannot take, or
//! to which they give no meaning, can be told from a puzzle without a solution.

use super::expander::{Expander, Fallible};
use crate::logic::syntax::{Builtin, Callee, Expr, ExprKind, Function, Term, TermKind};
use crate::logic::value::Value;

impl<'a> Expander<'a> {
    /// `clue(r,c)`, anywhere but beside `==` or `!=`.
    pub(super) fn computed_clue(&mut self, cell: &'a [Term]) -> Fallible<Value> {
        self.theory.clue_uses.computed = true;
        self.tracked_clue(cell)
    }

    fn tracked_clue(&mut self, cell: &'a [Term]) -> Fallible<Value> {
        let puzzle = self.puzzle(cell[0].span)?;
        let Some(at) = self
            .cell(cell)?
            .filter(|&at| puzzle.clues[at] != Value::Blank)
        else {
            return Ok(Value::Blank);
        };
        let uses = &mut self.theory.clue_uses;
        uses.moves += usize::from(uses.last.replace(at) != Some(at));
        Ok(puzzle.clues[at])
    }

    /// The two sides of `==` or `!=`.
    pub(super) fn equated(&mut self, left: &'a Term, right: &'a Term) -> Fallible<[Value; 2]> {
        let mut side = |term: &'a Term| match &term.kind {
            TermKind::Call(Function::Clue, cell) => self.tracked_clue(cell).map(|it| (it, true)),
            _ => self.value(term).map(|it| (it, false)),
        };
        let ((left, left_is_clue), (right, right_is_clue)) = (side(left)?, side(right)?);
        let uses = &mut self.theory.clue_uses;
        uses.compared |= left_is_clue && right_is_clue;
        if [left, right]
            .iter()
            .any(|it| matches!(it, Value::Number(_)))
        {
            uses.computed |= left_is_clue || right_is_clue;
        } else if left_is_clue != right_is_clue {
            uses.tested = true;
            uses.matched.extend((left == right).then_some(left));
        }
        Ok([left, right])
    }

    /// Looks again at a required formula that came out false, to see whether one clue is the cause.
    #[cold]
    pub(super) fn blame_clue(&mut self, formula: &'a Expr) -> Fallible<()> {
        let uses = &mut self.theory.clue_uses;
        if uses.last.is_some() && uses.refused.is_none() && is_test(formula) {
            let last = uses.last.take();
            uses.moves = 0;
            self.node(formula)?;
            let uses = &mut self.theory.clue_uses;
            uses.refused = uses
                .last
                .filter(|_| uses.moves == 1)
                .zip(Some(formula.span));
            uses.last = uses.last.or(last);
        }
        Ok(())
    }
}

fn is_test(formula: &Expr) -> bool {
    match &formula.kind {
        ExprKind::Compare(test) => is_of_puzzle(&test.0) && is_of_puzzle(&test.2),
        ExprKind::Given(_) | ExprKind::Constant(_) => true,
        ExprKind::Chain(_, operands) => operands.iter().all(is_test),
        ExprKind::Exists(item) => is_test(&item.formula),
        _ => false,
    }
}

/// Whether a term is known not to speak of the answer.
fn is_of_puzzle(term: &Term) -> bool {
    match &term.kind {
        TermKind::Apply(_, Callee::Builtin(Builtin::Abs | Builtin::Min | Builtin::Max), terms) => {
            terms.iter().all(is_of_puzzle)
        }
        TermKind::Apply(..) | TermKind::Truth(_) => false,
        TermKind::Negative(inner) | TermKind::List(_, inner) => is_of_puzzle(inner),
        TermKind::Arithmetic(first, rest) => {
            is_of_puzzle(first) && rest.iter().all(|it| is_of_puzzle(&it.1))
        }
        _ => true,
    }
}
