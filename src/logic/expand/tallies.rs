//! How many cells of a part a formula holds in. What rules require of such tallies is gathered, and
//! made into constraints when all of it is known.

use super::expander::{Expander, Fallible};
use super::state::{Number, Sum, Tally};
use crate::logic::circuit::Node;
use crate::logic::primitive::parts::{self, Demand, Marks, Unary, at_least};
use crate::logic::syntax::{
    self, Bound, Callee, Comparison, Count, Domain, Index, Item, Span, Term, TermKind,
};
use crate::logic::theory::Instance;
use crate::logic::value::{Phrase, Value};

/// Up to this count, the formulas for the tallies of all cells are made at once.
const LARGEST_SHARED: usize = 8;

/// The tallies that stand `by` a number, as the least and the most. Those of `!=` are the others.
fn bounds(by: Comparison, number: i64) -> (usize, usize) {
    let (least, most) = match by {
        Comparison::Equal | Comparison::Unequal => (number, number),
        Comparison::Less => (0, number.saturating_sub(1)),
        Comparison::LessOrEqual => (0, number),
        Comparison::Greater => (number.saturating_add(1), i64::MAX),
        Comparison::GreaterOrEqual => (number, i64::MAX),
    };
    // No grid has as many cells.
    let far = i64::from(u32::MAX / 8);
    match most {
        ..0 => (1, 0),
        _ if most < far => (least.clamp(0, far) as usize, most as usize),
        _ => (least.clamp(0, far) as usize, usize::MAX),
    }
}

impl<'a> Expander<'a> {
    /// The tally of `counts`, if the indices are just one that ranges over a part.
    fn tally_over(
        &mut self,
        indices: &'a [Index],
        counts: &mut dyn FnMut(&mut Self, Node) -> Fallible<Node>,
    ) -> Fallible<Option<Tally>> {
        let [
            index @ Index {
                domain: Domain::Of(of),
                prefix: None,
                ..
            },
        ] = indices
        else {
            return Ok(None);
        };
        let may_be_part = matches!(
            of.kind,
            TermKind::Name { .. } | TermKind::Apply(_, Callee::Parts(_), _)
        );
        if self.parts.is_empty() || !may_be_part {
            return Ok(None);
        }
        let Value::Part(parts, cell) = self.value(of)? else {
            return Ok(None);
        };
        let own = &self.parts[parts as usize];
        if let Some((_, marks)) = own.marks.iter().find(|it| std::ptr::eq(it.0, index)) {
            return Ok(Some(Tally {
                parts,
                cell,
                marks: marks.clone(),
            }));
        }
        let (mut marks, slot) = (own.division.cells.clone(), self.slots.len());
        self.charge(8 * marks.len(), of.span)?;
        let read_before = self.slots_read.take();
        self.slots.push((index.name, Value::Blank));
        for (cell, mark) in marks
            .iter_mut()
            .enumerate()
            .filter(|it| *it.1 != Node::FALSE)
        {
            self.slots[slot].1 = self.cell_at(cell);
            *mark = Node::TRUE;
            for test in &index.tests {
                if *mark != Node::FALSE {
                    let holds = self.node(test)?;
                    *mark = self.both(*mark, holds);
                }
            }
            if *mark != Node::FALSE {
                *mark = counts(self, *mark)?;
            }
        }
        self.slots.pop();
        let read = self.slots_read.get();
        self.slots_read.set(read | read_before);
        let marks = (marks.iter().any(|&it| it != Node::TRUE)).then(|| marks.into());
        // What reads no index from outside is the same for every part.
        if (self.theory.constants.len()..slot).all(|outer| read >> (outer % 64) & 1 == 0) {
            self.parts[parts as usize]
                .marks
                .push((index, marks.clone()));
        }
        Ok(Some(Tally { parts, cell, marks }))
    }

    /// `count(F for q in PART)`, if the arguments are that.
    pub(super) fn tally(&mut self, arguments: &'a [Term]) -> Fallible<Option<Value>> {
        let [
            Term {
                kind: TermKind::List(indices, member),
                ..
            },
        ] = arguments
        else {
            return Ok(None);
        };
        let tally = self.tally_over(indices, &mut |this, guard| {
            let value = this.value(member)?;
            this.counts((value, guard), member.span)
        })?;
        Ok(tally.map(|it| self.number(Number::Tally(it))))
    }

    pub(super) fn as_tally(&self, value: Value) -> Option<Tally> {
        let Value::Number(number) = value else {
            return None;
        };
        match &self.numbers[number as usize] {
            Number::Tally(tally) => Some(tally.clone()),
            _ => None,
        }
    }

    /// The tally of the cells in which a formula has a value.
    fn tally_of(&mut self, item: &'a Item, value: bool) -> Fallible<Option<Tally>> {
        self.tally_over(&item.indices, &mut |this, guard| {
            let holds = this.node(&item.formula)?;
            Ok(this.both(guard, holds.negated_if(!value)))
        })
    }

    /// `exists`, or else `forall`, if it ranges over a part.
    pub(super) fn quantified_in_part(
        &mut self,
        item: &'a Item,
        is_exists: bool,
        is_required: bool,
    ) -> Fallible<Option<Node>> {
        let Some(tally) = self.tally_of(item, is_exists)? else {
            return Ok(None);
        };
        let by = if is_exists {
            Comparison::Greater
        } else {
            Comparison::Equal
        };
        self.compare_tally(
            &tally,
            by,
            &[(0, Node::TRUE)],
            is_required,
            item.formula.span,
        )
        .map(Some)
    }

    /// `exactly`, `atleast` or `atmost`, if it ranges over a part.
    pub(super) fn count_in_part(
        &mut self,
        count: &'a Count,
        number: i64,
        is_required: bool,
    ) -> Fallible<Option<Node>> {
        let [item] = &count.items[..] else {
            return Ok(None);
        };
        let Some(tally) = self.tally_of(item, true)? else {
            return Ok(None);
        };
        let by = match count.bound {
            Bound::Exactly => Comparison::Equal,
            Bound::AtLeast => Comparison::GreaterOrEqual,
            Bound::AtMost => Comparison::LessOrEqual,
        };
        self.compare_tally(
            &tally,
            by,
            &[(number, Node::TRUE)],
            is_required,
            item.formula.span,
        )
        .map(Some)
    }

    /// For each cell, when it counts towards a tally.
    fn counted_by(&mut self, tally: &Tally, at: Span) -> Fallible<Vec<Node>> {
        let members = self.members(tally.parts, tally.cell, at)?;
        Ok(match &tally.marks {
            Some(marks) => (members.iter().zip(&**marks))
                .map(|(&is_in, &mark)| self.both(is_in, mark))
                .collect(),
            None => members.to_vec(),
        })
    }

    pub(super) fn tally_as_sum(&mut self, tally: &Tally, at: Span) -> Fallible<Sum> {
        let counted = self.counted_by(tally, at)?;
        let count = self.counted(counted);
        self.as_sum(count, at)
    }

    /// A tally in unary, up to `cap`.
    fn unary(&mut self, tally: &Tally, cap: usize, at: Span) -> Fallible<Unary> {
        let (own, cell) = (&self.parts[tally.parts as usize], tally.cell as usize);
        let (division, cap) = (own.division.clone(), cap.min(own.division.cells.len()));
        // Marks that are kept are asked of many cells.
        let is_kept = (own.marks.iter().map(|it| &it.1).chain([&own.bends]))
            .any(|it| parts::are_same(it, &tally.marks));
        if self.measured_part(tally.parts, tally.cell, at)?.is_some() {
            let counted = self.counted_by(tally, at)?;
            if counted.iter().all(|it| it.as_constant().is_some()) {
                return Ok(counted
                    .into_iter()
                    .filter(|&it| it == Node::TRUE)
                    .take(cap)
                    .collect());
            }
        }
        let own = &self.parts[tally.parts as usize];
        match &tally.marks {
            None if cap <= parts::LARGEST_EAGER => {
                self.with_gates(at, &mut |gates| division.size(cell, cap, gates))
            }
            Some(marks) if is_kept && cap <= LARGEST_SHARED => {
                let fits =
                    |it: &&(Marks, usize, _)| it.1 >= cap && parts::are_same(&it.0, &tally.marks);
                if let Some((_, _, all)) = own.tallies.iter().find(fits) {
                    return Ok(all[cell].clone());
                }
                let connections = self.connections(tally.parts, at)?;
                let all =
                    self.with_gates(at, &mut |gates| connections.tallies(marks, cap, gates))?;
                let unary = all[cell].clone();
                self.parts[tally.parts as usize]
                    .tallies
                    .push((tally.marks.clone(), cap, all));
                Ok(unary)
            }
            _ => {
                let counted = self.counted_by(tally, at)?;
                self.charge(cap * counted.len(), at)?;
                let circuit = &mut self.theory.circuit;
                Ok((1..=cap)
                    .map(|least| circuit.at_least(least as i64, &counted))
                    .collect())
            }
        }
    }

    /// The conditions of what is required of the part at a cell, besides that there is one. `None`
    /// if it cannot be kept whole.
    pub(super) fn conditions_at(
        &mut self,
        parts: u32,
        cell: u32,
        is_required: bool,
    ) -> Option<Node> {
        let is_in = self.parts[parts as usize].division.cells[cell as usize];
        let others = self.conditions.iter().copied().filter(|&it| it != is_in);
        (is_required && !self.is_measuring()).then(|| self.theory.circuit.and(others.collect()))
    }

    /// Requires that a cell is in a part, or else that a formula holds.
    pub(super) fn require_part_or(&mut self, parts: u32, cell: u32, otherwise: Node) {
        let is_in = self.parts[parts as usize].division.cells[cell as usize];
        if !self.conditions.contains(&is_in) {
            self.add_fact(&[is_in, otherwise]);
        }
    }

    /// When a tally stands `by` the value of a choice. A cell that is in no part has the tally 0.
    pub(super) fn compare_tally(
        &mut self,
        tally: &Tally,
        by: Comparison,
        choice: &[(i64, Node)],
        is_required: bool,
        at: Span,
    ) -> Fallible<Node> {
        self.charge(40 * choice.len(), at)?;
        let is_unequal = by == Comparison::Unequal;
        let condition = self.conditions_at(tally.parts, tally.cell, is_required);
        let is_outright = condition == Some(Node::TRUE);
        if let Some(condition) =
            condition.filter(|_| !is_unequal || is_outright && choice.len() == 1)
        {
            let allows_none = self.is_among(&choice.into(), &|value| by.holds(0, value.into()));
            self.require_part_or(tally.parts, tally.cell, allows_none);
            for &(value, case) in choice {
                let (least, most) = bounds(by, value);
                let demand = Demand {
                    cell: tally.cell as usize,
                    when: self.both(condition, case).negated_if(is_unequal),
                    is_iff: is_unequal
                        || is_outright && by == Comparison::Equal && choice.len() > 1,
                    least,
                    most,
                };
                let instance = self.current_instance();
                (self.parts[tally.parts as usize].fresh).tally(instance, &tally.marks, demand);
            }
            return Ok(Node::TRUE);
        }
        let caps = choice
            .iter()
            .map(|it| bounds(by, it.0))
            .map(|(least, most)| parts::cap(least, most));
        let unary = self.unary(tally, caps.max().unwrap_or(0), at)?;
        let circuit = &mut self.theory.circuit;
        let is_met = |&(value, case): &(i64, Node)| {
            let (least, most) = bounds(by, value);
            let is_within = circuit.and(vec![
                at_least(&unary, least),
                !at_least(&unary, most.saturating_add(1)),
            ]);
            circuit.implies(vec![case], is_within.negated_if(is_unequal))
        };
        let all = choice.iter().map(is_met).collect();
        Ok(circuit.and(all))
    }

    /// Ends a rule. What it asks of the part at every cell becomes one instance.
    pub(super) fn gather_demands(&mut self) {
        for parts in 0..self.parts.len() {
            let own = &mut self.parts[parts];
            let (fresh, division) = (std::mem::take(&mut own.fresh), own.division.clone());
            let instances = fresh.instances_for_all(&division);
            let merged = instances.and_then(|instances| self.instance_for_all(&instances));
            self.parts[parts].demands.absorb(fresh, merged);
        }
    }

    /// An instance that stands for several of one rule, if their sentences differ only in a cell or
    /// a part.
    fn instance_for_all(&mut self, instances: &[usize]) -> Option<usize> {
        let theory = &mut self.theory;
        let name = theory.rule_name(self.statement).unwrap_or("");
        let mut bindings = Vec::new();
        for &(symbol, value) in theory.bindings(instances[0]) {
            let is_alike = |&other: &usize| theory.bindings(other).contains(&(symbol, value));
            let is_said = syntax::blanks(name).any(|it| it.1 == theory.word(symbol));
            bindings.push(match value {
                _ if instances.iter().all(is_alike) => (symbol, Ok(value)),
                _ if !is_said => continue,
                Value::Cell(..) => (symbol, Err("each cell")),
                Value::Part(..) => (symbol, Err("each part")),
                _ => return None,
            });
        }
        let start = theory.bindings.len() as u32;
        for (symbol, value) in bindings {
            let title =
                |text| Value::List(theory.lists.add([], Some(Phrase::of(text, Value::Blank))));
            theory.bindings.push((symbol, value.unwrap_or_else(title)));
        }
        theory.instances.push(Instance {
            bindings: start..theory.bindings.len() as u32,
            ..theory.instances[instances[0]].clone()
        });
        Some(theory.instances.len() - 1)
    }

    /// Ends the expansion.
    pub(super) fn post_demands(&mut self) -> Fallible<()> {
        for parts in 0..self.parts.len() {
            let own = &mut self.parts[parts];
            let (demands, division, at) = (
                std::mem::take(&mut own.demands),
                own.division.clone(),
                own.span,
            );
            let constraints =
                self.with_gates(at, &mut |gates| demands.constraints(&division, gates))?;
            self.theory.constraints.extend(constraints);
            self.theory.constraints.sort_by_key(|it| it.instance);
        }
        Ok(())
    }
}
