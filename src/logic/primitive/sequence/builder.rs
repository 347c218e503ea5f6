//! Makes sequences out of choices, and shares the diagram of equal ones.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Sequence;
use super::automaton::{Automaton, LARGEST};
use super::diagram::{Diagram, Domains, Label};
use crate::logic::circuit::Node;

/// The most transitions that are tried for one diagram. It also bounds the number of choices, so
/// that their sum cannot overflow.
const MOST_EXACT: usize = 1 << 20;
/// The same for a diagram that knows rivals. It is propagated often, and one can do without it.
const MOST_STRONGER: usize = 1 << 16;

/// Some choices in order, and the formulas that they read.
#[derive(Debug, Default)]
pub(crate) struct Choices {
    pub(super) domains: Domains,
    pub(crate) inputs: Vec<Node>,
}

impl Choices {
    /// Adds a choice among values, each with the formula that says that it is taken.
    pub(crate) fn push(&mut self, options: &[(i64, Node)]) {
        let Domains { labels, layers, .. } = &mut self.domains;
        let (start, first) = (labels.len(), self.inputs.len() as u32);
        let label = |value, input| Label {
            value,
            input,
            rivals: 0,
        };
        match (options, options.iter().find(|it| it.1 == Node::TRUE)) {
            (_, Some(&(value, _))) => labels.push(label(value, None)),
            (&[one, other], _) if one.1 == !other.1 => {
                let (low, high) = if one.0 <= other.0 {
                    (one, other)
                } else {
                    (other, one)
                };
                labels.push(label(low.0, Some((first, false))));
                labels.push(label(high.0, Some((first, true))));
                self.inputs.push(high.1);
            }
            _ => {
                for &(value, node) in options.iter().filter(|it| it.1 != Node::FALSE) {
                    labels.push(label(value, Some((self.inputs.len() as u32, true))));
                    self.inputs.push(node);
                }
            }
        }
        layers.push(start..labels.len());
    }
}

/// Inputs of which other rules let at most one be true.
#[derive(Debug)]
pub(crate) struct Rivals {
    pub(crate) inputs: Vec<u32>,
    /// Whether they also require one to be.
    pub(crate) is_needed: bool,
}

type Key = ((&'static str, Vec<i64>), Domains);

#[derive(Default)]
pub(crate) struct Builder {
    built: FxHashMap<Key, Option<Arc<Sequence>>>,
}

impl Builder {
    /// `None` if it would be too large. It adds its work to `steps`, which so bound its memory.
    pub(crate) fn exact(
        &mut self,
        automaton: &Arc<dyn Automaton>,
        choices: &Choices,
        steps: &mut usize,
    ) -> Option<Arc<Sequence>> {
        self.build(automaton, choices.domains.clone(), MOST_EXACT, steps)
    }

    /// The sequence that also knows some sets of rivals. `None` if it would be too large, or no
    /// stronger than the exact one.
    pub(crate) fn stronger(
        &mut self,
        automaton: &Arc<dyn Automaton>,
        choices: &Choices,
        mut rivals: Vec<Rivals>,
        steps: &mut usize,
    ) -> Option<Arc<Sequence>> {
        // A set within another says nothing more. Smaller sets are dropped if the bits run out.
        rivals.retain(|set| set.inputs.len() > 1);
        rivals.sort_by_key(|set| (Reverse(set.inputs.len()), !set.is_needed, set.inputs[0]));
        let (mut masks, mut bit) = (vec![0; choices.inputs.len()], 1_u64);
        let mut domains = choices.domains.clone();
        for Rivals { inputs, is_needed } in rivals {
            if inputs.iter().fold(!0, |all, &it| all & masks[it as usize]) == 0 {
                inputs.iter().for_each(|&it| masks[it as usize] |= bit);
                domains.needed |= if is_needed { bit } else { 0 };
                bit <<= 1;
            }
        }
        for label in &mut domains.labels {
            if let Some((input, true)) = label.input {
                label.rivals = masks[input as usize];
            }
        }
        (bit != 1).then(|| self.build(automaton, domains, MOST_STRONGER, steps))?
    }

    fn build(
        &mut self,
        automaton: &Arc<dyn Automaton>,
        domains: Domains,
        most: usize,
        steps: &mut usize,
    ) -> Option<Arc<Sequence>> {
        *steps += domains.labels.len();
        let fits = |label: &Label| (-LARGEST..=LARGEST).contains(&label.value);
        if domains.layers.len() > most || !domains.labels.iter().all(fits) {
            return None;
        }
        let entry = self.built.entry((automaton.key(), domains));
        let built = entry.or_insert_with_key(|(_, domains)| {
            let mut allowance = most;
            let diagram = Diagram::new(&**automaton, domains.clone(), &mut allowance);
            *steps += most - allowance + 20 * domains.labels.len();
            let diagram = diagram?;
            *steps += 2 * (diagram.num_arcs() + diagram.states.len());
            let automaton = automaton.clone();
            Some(Arc::new(Sequence { automaton, diagram }))
        });
        built.clone()
    }
}
