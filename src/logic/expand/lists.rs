//! Lists: making them, and what can be asked of any.

use super::expander::{Expander, Fallible};
use super::values::Values;
use crate::logic::circuit::Node;
use crate::logic::syntax::{Span, Term, TermKind};
use crate::logic::value::{Member, Phrase, Value};

/// A member takes 24 bytes, so the limit on steps also bounds the memory of lists.
const STEPS_OF_MEMBER: usize = 8;

pub(super) fn steps_of_list(members: usize) -> usize {
    STEPS_OF_MEMBER * (2 + members)
}

type Visit<'v, 'a> = dyn FnMut(&mut Expander<'a>, Member, Span) -> Fallible<()> + 'v;

impl<'a> Expander<'a> {
    pub(super) fn new_list(
        &mut self,
        members: impl IntoIterator<Item = Member>,
        title: Option<Phrase>,
        at: Span,
    ) -> Fallible<u32> {
        let list = self.theory.lists.add(members, title);
        self.charge(steps_of_list(self.theory.lists.get(list).len()), at)?;
        Ok(list)
    }

    /// A list of values that all belong to it.
    pub(super) fn plain_list(
        &mut self,
        values: Vec<Value>,
        title: Option<Phrase>,
        at: Span,
    ) -> Fallible<Value> {
        let members = values.into_iter().map(|it| (it, Node::TRUE));
        self.new_list(members, title, at).map(Value::List)
    }

    /// The list that a term gives.
    pub(super) fn list(&mut self, term: &'a Term) -> Fallible<u32> {
        let (at, mut members) = (term.span, Vec::new());
        match &term.kind {
            TermKind::List(indices, member) => self.for_each(indices, &mut |this, guard| {
                members.push((this.value(member)?, guard));
                this.charge(STEPS_OF_MEMBER, at)
            })?,
            TermKind::Members(domain) => match self.domain(domain)? {
                Values::List(list) => return Ok(list),
                values => {
                    self.charge((values.len() as usize).saturating_mul(STEPS_OF_MEMBER), at)?;
                    members.extend((0..values.len()).map(|it| (values.get(it), Node::TRUE)));
                }
            },
            _ => {
                let value = self.value(term)?;
                return self.as_list(value, at);
            }
        }
        self.new_list(members, None, at)
    }

    pub(super) fn as_list(&mut self, value: Value, at: Span) -> Fallible<u32> {
        match value {
            Value::List(list) => Ok(list),
            Value::Part(parts, cell) => self.cells_of_part(parts, cell, at),
            _ => Err(self.expected("a list, or a range such as `1..n`", value, at)),
        }
    }

    /// Visits what the arguments of `sum` and its like hold: the members of each that is a list,
    /// and each other one itself.
    pub(super) fn each_member(
        &mut self,
        arguments: &'a [Term],
        visit: &mut Visit<'_, 'a>,
    ) -> Fallible<()> {
        for argument in arguments {
            let at = argument.span;
            if let TermKind::List(indices, member) = &argument.kind {
                self.for_each(indices, &mut |this, guard| {
                    let value = this.value(member)?;
                    visit(this, (value, guard), member.span)
                })?;
                continue;
            }
            let was_listing = std::mem::replace(&mut self.is_listing, true);
            let value = self.value(argument)?;
            self.is_listing = was_listing;
            if !matches!(value, Value::List(_) | Value::Part(..)) {
                visit(self, (value, Node::TRUE), at)?;
                continue;
            }
            let list = self.as_list(value, at)?;
            for position in 0..self.theory.lists.get(list).len() {
                self.charge(1, at)?;
                visit(self, self.theory.lists.get(list)[position], at)?;
            }
        }
        Ok(())
    }

    /// The members of a list that does not depend on the answer.
    pub(super) fn plain_members(&mut self, term: &'a Term) -> Fallible<Vec<Value>> {
        let list = self.list(term)?;
        let members = self.theory.lists.get(list);
        if members.iter().any(|it| it.1 != Node::TRUE) {
            return Err(self.fail(term.span, "this list must not depend on the answer"));
        }
        self.steps += members.len();
        Ok(members.iter().map(|it| it.0).collect())
    }

    /// `x in LIST`.
    pub(super) fn membership(&mut self, member: &'a Term, list: &'a Term) -> Fallible<Node> {
        let (value, spans) = (self.value(member)?, [member.span, list.span]);
        let list = self.list(list)?;
        let mut cases = Vec::new();
        for (other, guard) in self.theory.lists.candidates(list, value).to_vec() {
            self.steps += 1;
            let is_equal = self.equal(value, other, spans, false)?;
            cases.push(self.both(guard, is_equal));
        }
        Ok(self.theory.circuit.or(cases))
    }

    /// The first or the last member, or a blank if there is none.
    pub(super) fn end_of(&mut self, list: &'a Term, is_last: bool) -> Fallible<Value> {
        let at = list.span;
        let list = self.list(list)?;
        let members = self.theory.lists.get(list);
        self.steps += members.len();
        let end = if is_last {
            members.last()
        } else {
            members.first()
        };
        if let Some(&(value, Node::TRUE)) = end {
            return Ok(value);
        }
        let mut members = members.to_vec();
        if !is_last {
            members.reverse();
        }
        // It is the last of these that belongs to the list. Where that depends on the answer, the
        // members must be numbers, and none gives 0.
        let certain = members.iter().rposition(|it| it.1 == Node::TRUE);
        let later = &members[certain.map_or(0, |it| it + 1)..];
        let first = certain.map(|it| members[it].0);
        if later.is_empty() {
            return Ok(first.unwrap_or(Value::Blank));
        }
        let mut choice = self.choice(first.unwrap_or(Value::Int(0)), at)?;
        for &(value, guard) in later {
            let own = self.choice(value, at)?;
            choice = self.either(guard, &own, &choice, at)?;
        }
        Ok(self.chosen(choice))
    }

    /// The member at a position from 1, or a blank if there is none.
    pub(super) fn item_of(&mut self, list: &'a Term, position: &'a Term) -> Fallible<Value> {
        let members = self.plain_members(list)?;
        let at = usize::try_from(self.int(position)?.saturating_sub(1)).ok();
        Ok(at
            .and_then(|it| members.get(it).copied())
            .unwrap_or(Value::Blank))
    }

    pub(super) fn reversed(&mut self, term: &'a Term) -> Fallible<Value> {
        let list = self.list(term)?;
        let lists = &self.theory.lists;
        let (members, title) = (lists.get(list).to_vec(), lists.title(list));
        (self.new_list(members.into_iter().rev(), title, term.span)).map(Value::List)
    }
}
