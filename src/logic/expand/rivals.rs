//! What a sequence gains from the rules that make its cells differ.

use rustc_hash::FxHashSet;

use super::expander::{Expander, Fallible};
use super::settings::Part;
use crate::logic::circuit::{Node, Op};
use crate::logic::primitive::sequence::Rivals;
use crate::logic::theory::Theory;

/// What other rules require.
struct Context {
    /// Each cell with each group of distinct cells that it is in, in order.
    members: Vec<(usize, usize)>,
    /// Whether the value 0 is none, and may repeat.
    has_none: bool,
    /// If so: sets of atoms, in order, of which one must hold.
    needed: FxHashSet<Vec<Node>>,
}

impl Expander<'_> {
    /// Tells the sequences which of their cells differ, and adds the sums that follow from that.
    pub(super) fn strengthen_sequences(&mut self) -> Fallible<()> {
        if self.sequences.waiting.is_empty() {
            return Ok(());
        }
        let common = match self.settings.part {
            Part::Particular(common) => Some(common),
            _ => None,
        };
        let own = self.theory.distinct.clone();
        let groups = Vec::from_iter(common.iter().flat_map(|it| &it.distinct).chain(&own));
        let totals = std::mem::take(&mut self.sequences.totals);
        self.imply_totals(&groups, &totals)?;
        let mut context = Context {
            members: Vec::new(),
            has_none: (self.program.schema.grid.as_ref()).is_some_and(|it| it.has_none),
            needed: FxHashSet::default(),
        };
        for (index, group) in groups.iter().enumerate() {
            (context.members).extend(group.cells.iter().map(|&cell| (cell, index)));
        }
        context.members.sort_unstable();
        if context.has_none {
            let theories = common.into_iter().chain([&self.theory]);
            context.needed.extend(theories.flat_map(clauses_of_atoms));
        }
        for (position, automaton, choices) in std::mem::take(&mut self.sequences.waiting) {
            let mut steps = 0;
            let rivals = self.rivals(&choices.inputs, &context, &mut steps);
            let builder = &mut self.sequences.builder;
            let stronger = builder.stronger(&automaton, &choices, rivals, &mut steps);
            let constraint = &mut self.theory.constraints[position];
            constraint.stronger = stronger.map(|it| it as _);
            let instance = &self.theory.instances[constraint.instance];
            self.statement = instance.statement as usize;
            self.charge(steps, instance.span)?;
        }
        Ok(())
    }

    /// The sets of inputs that give one value to cells of one group.
    fn rivals(&self, inputs: &[Node], context: &Context, steps: &mut usize) -> Vec<Rivals> {
        let (members, mut claims) = (&context.members, Vec::new());
        for (input, &formula) in (0..).zip(inputs) {
            let claim = self.cell_value(formula);
            if let Some((cell, value)) = claim.filter(|it| it.1 != 0 || !context.has_none) {
                let own = members[members.partition_point(|it| it.0 < cell)..].iter();
                let own = own.take_while(|it| it.0 == cell);
                claims.extend(own.map(|&(_, group)| ((group, value), cell, input)));
            }
        }
        *steps += claims.len();
        claims.sort_unstable();
        // A cell that is read twice is no rival of itself.
        claims.dedup_by_key(|it| (it.0, it.1));
        let sets = claims.chunk_by(|one, other| one.0 == other.0);
        let rivals = |set: &[(_, _, u32)]| {
            let atoms = || Vec::from_iter(set.iter().map(|it| inputs[it.2 as usize]));
            Rivals {
                inputs: set.iter().map(|it| it.2).collect(),
                is_needed: !context.needed.is_empty() && context.needed.contains(&atoms()),
            }
        };
        sets.filter(|it| it.len() > 1).map(rivals).collect()
    }
}

/// The facts that ask for one of several atoms, each in order.
fn clauses_of_atoms(theory: &Theory) -> impl Iterator<Item = Vec<Node>> {
    theory.facts().filter_map(|(mut fact, _)| {
        if let [only] = fact {
            let gate = &theory.circuit.gates()[only.gate().filter(|_| !only.is_negated())?];
            fact = (gate.op == Op::Or).then_some(&gate.inputs)?;
        }
        let is_atom = |node: &Node| node.gate().is_none() && !node.is_negated();
        let mut atoms = fact.iter().all(is_atom).then(|| fact.to_vec())?;
        atoms.sort_unstable_by_key(|it| it.as_literal());
        Some(atoms)
    })
}
