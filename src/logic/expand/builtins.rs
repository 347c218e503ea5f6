//! Which file gives each built-in its meaning.

use super::expander::{Expander, Fallible};
use super::state::Fold;
use crate::logic::syntax::{Builtin, Span, Symbol, Term};
use crate::logic::value::Value;
use crate::text::excerpt;

impl<'a> Expander<'a> {
    pub(super) fn builtin(
        &mut self,
        (builtin, name): (Builtin, Symbol),
        arguments: &'a [Term],
        at: Span,
        is_required: bool,
    ) -> Fallible<Value> {
        let truth = match builtin {
            Builtin::Abs => return self.abs(&arguments[0]),
            Builtin::Min => return self.extreme(arguments, i64::min, at),
            Builtin::Max => return self.extreme(arguments, i64::max, at),
            Builtin::Count => return self.count_of(arguments),
            Builtin::Sum => return self.sum_of(arguments),
            Builtin::Product => return self.fold_of(Fold::Product, arguments, at),
            Builtin::Records => return self.fold_of(Fold::Records, arguments, at),
            Builtin::Runs => return self.runs_of(arguments, at),
            Builtin::Pieces => return self.pieces_of(&arguments[0]),
            Builtin::Shape => return self.shape_of([&arguments[0], &arguments[1]], at),
            Builtin::Item => return self.item_of(&arguments[0], &arguments[1]),
            Builtin::If => return self.conditional(arguments, at),
            Builtin::Size => return self.size_of(arguments, at),
            Builtin::First => return self.end_of(&arguments[0], false),
            Builtin::Last => return self.end_of(&arguments[0], true),
            Builtin::Reverse => return self.reversed(&arguments[0]),
            Builtin::None => return Ok(Value::Int(0)),
            Builtin::In => self.membership(&arguments[0], &arguments[1]),
            Builtin::Distinct => self.distinct(arguments, is_required),
            Builtin::Connected => self.connected(&arguments[0], false, is_required),
            Builtin::Touching => self.connected(&arguments[0], true, is_required),
            Builtin::Loop => self.one_loop(&arguments[0], is_required),
            Builtin::Rectangle => self.rectangle(arguments, at, is_required),
            Builtin::Unstated => {
                let name = excerpt(self.theory.word(name));
                Err(self.fail(
                    at,
                    format!("the puzzle's header must give {name}, after its rows and columns; any other input says where it lies, as in `input clue(cells)`"),
                ))
            }
            _ => return self.geometry(builtin, arguments, at),
        };
        truth.map(Value::Truth)
    }
}
