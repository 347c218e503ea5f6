//! Ranging over a built-in list without making it. Rules walk a ray from each cell, and mostly stop
//! long before its end.

use super::expander::{Expander, Fallible};
use super::lists::steps_of_list;
use super::places::{Walk, moved};
use super::values::Values;
use crate::logic::syntax::{Builtin, Callee, Domain, Term, TermKind};
use crate::logic::value::Value;

impl<'a> Expander<'a> {
    /// `None` for another built-in.
    pub(super) fn walk(
        &mut self,
        builtin: Builtin,
        arguments: &'a [Term],
    ) -> Fallible<Option<Walk>> {
        let (rows, cols) = self.size();
        Ok(Some(match (builtin, arguments) {
            (Builtin::Cells, _) => Walk::Cells {
                rows: rows as u32,
                cols: cols as u32,
            },
            (Builtin::Dirs, _) => Walk::Directions,
            (Builtin::Ray, [from, by @ ..]) => {
                let (from, by) = (self.point(from)?, self.offset(by)?);
                let first = moved(from, by);
                let (row, col, more) = match first {
                    Value::Cell(row, col) => (row, col, 0),
                    Value::Corner(row, col) => (row, col, 1),
                    _ => unreachable!("it is a point"),
                };
                // How many more steps stay inside, along one axis.
                let room = |at: i32, by: i64, last: i64| match by {
                    0 => u64::MAX,
                    1.. => (last + more - i64::from(at)) as u64 / by as u64,
                    _ => (at - 1) as u64 / by.unsigned_abs(),
                };
                let count = match by != (0, 0) && self.position(first).is_some() {
                    true => 1 + room(row, by.0, rows).min(room(col, by.1, cols)),
                    false => 0,
                };
                Walk::Ray { from, by, count }
            }
            _ => return Ok(None),
        }))
    }

    /// Like [`Self::domain`]. A walk costs the steps of its list, so limits do not depend on which it is.
    #[inline]
    pub(super) fn index_values(&mut self, domain: &'a Domain) -> Fallible<Values> {
        if let Domain::Of(term) = domain
            && let TermKind::Apply(_, Callee::Builtin(builtin), arguments) = &term.kind
            && self.settings.puzzle.is_some()
            && let Some(walk) = self.walk(*builtin, arguments)?
        {
            self.charge(steps_of_list(walk.len() as usize), term.span)?;
            return Ok(Values::Walk(walk));
        }
        self.domain(domain)
    }
}
