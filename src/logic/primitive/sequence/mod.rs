//! A sequence of choices that an automaton accepts, as in a sum, a product or a row of runs.
//!
//! The constraint holds if each choice takes exactly one of its values, and the automaton accepts
//! those. Propagation, repeated, finds all that follows from that.

mod automaton;
mod builder;
mod diagram;
mod product;
mod records;
mod runs;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod ways;

use std::sync::Arc;

pub(crate) use automaton::{Automaton, Goal};
pub(crate) use builder::{Builder, Choices, Rivals};
use diagram::{Diagram, Domains};
pub(crate) use product::Product;
pub(crate) use records::Records;
pub(crate) use runs::Runs;
pub(crate) use sum::Sum;
pub(crate) use table::Table;
use ways::Ways;

use super::{Finding, Gates, Known, NoRoom, Primitive};
use crate::logic::circuit::Node;

#[derive(Debug)]
pub(crate) struct Sequence {
    automaton: Arc<dyn Automaton>,
    diagram: Diagram,
}

impl Primitive for Sequence {
    /// A gate for each node and arc says that the path passes it. That the sink is reached would
    /// be enough, but with the other conjuncts unit propagation finds all that `propagate` does.
    fn to_node(&self, inputs: &[Node], gates: &mut Gates) -> Result<Node, NoRoom> {
        let (diagram, domains) = (&self.diagram, &self.diagram.domains);
        let mut passes = vec![Node::FALSE; diagram.states.len()];
        let mut entries = vec![Vec::new(); passes.len()];
        let mut exits = entries.clone();
        let (mut all, mut level) = (Vec::new(), 0..1);
        passes[0] = Node::TRUE;
        for layer in &domains.layers {
            let (mut taken, mut end) = (Vec::new(), level.end);
            for label in layer.clone() {
                gates.check()?;
                let is_taken = match domains.labels[label].input {
                    Some((input, wanted)) => inputs[input as usize].negated_if(!wanted),
                    None => Node::TRUE,
                };
                let mut supports = vec![!is_taken];
                for (from, to) in diagram.arcs(label) {
                    let arc = gates.circuit.and(vec![passes[from], is_taken]);
                    supports.push(arc);
                    exits[from].push(arc);
                    entries[to].push(arc);
                    end = end.max(to + 1);
                }
                all.push(gates.circuit.or(supports));
                taken.push(is_taken);
            }
            if !domains.is_truth(layer) {
                all.push(!gates.circuit.at_least(2, &taken));
            }
            for node in level.clone() {
                let mut onward = std::mem::take(&mut exits[node]);
                onward.push(!passes[node]);
                all.push(gates.circuit.or(onward));
            }
            level = level.end..end;
            for node in level.clone() {
                passes[node] = gates.circuit.or(std::mem::take(&mut entries[node]));
            }
        }
        all.extend(passes.last());
        Ok(gates.circuit.and(all))
    }

    /// Each finding is a step that a player can follow. Among truth values, each stretch that
    /// turns true is one, unless all is settled. Otherwise nothing is ruled out while a value can
    /// be placed, since plainer rules will do most of that.
    fn propagate(&self, known: Known, found: &mut Vec<Finding>) {
        let domains = &self.diagram.domains;
        let mut is_open = self.diagram.open_labels(known);
        if self.diagram.narrow(&mut is_open).is_none() {
            return found.push(Finding::default());
        }
        let count = |labels: &[bool]| labels.iter().filter(|&&it| it).count();
        let is_all_settled = count(&is_open) == domains.layers.len();
        let mut report = |forced: &mut Vec<(usize, bool)>| {
            found.extend((!forced.is_empty()).then(|| Finding {
                forced: std::mem::take(forced),
                ..Finding::default()
            }));
        };
        let (mut placed, mut ruled_out, mut has_placed) = (Vec::new(), Vec::new(), false);
        for layer in &domains.layers {
            let is_truth = domains.is_truth(layer);
            if is_truth && is_open[layer.start] && !is_all_settled {
                report(&mut placed);
            }
            for at in layer.clone() {
                match domains.labels[at].input {
                    Some((input, true)) if known[input as usize].is_none() => {
                        if !is_open[at] {
                            ruled_out.push((input as usize, false));
                        } else if count(&is_open[layer.clone()]) == 1 {
                            placed.push((input as usize, true));
                            has_placed |= !is_truth;
                        }
                    }
                    _ => {}
                }
            }
        }
        report(&mut placed);
        if !has_placed {
            report(&mut ruled_out);
        }
    }

    /// After Gange, Stuckey and Szymanek, "MDD propagators with explanation". It supposes the
    /// opposite of what is forced, and walks from the root over all labels, open or not. It cites
    /// what closes a label only where that label would lead it onto a path to the sink.
    fn reason(&self, known: Known, forced: Option<(usize, bool)>) -> Vec<usize> {
        let (diagram, Domains { labels, layers, .. }) = (&self.diagram, &self.diagram.domains);
        let suppose = |mut known: Vec<Option<bool>>| {
            forced.inspect(|&(input, value)| known[input] = Some(!value));
            let leads = diagram.leading_to_sink(&diagram.open_labels(&known));
            (known, leads)
        };
        // Where the values that are placed are enough, they make the plainest reason.
        let (supposed, leads) = match suppose(diagram.domains.placed(known)) {
            (_, leads) if leads[0] => suppose(known.to_vec()),
            enough => enough,
        };
        let cited = |label: usize| {
            let input = labels[label].input.map(|(input, _)| input as usize);
            input.filter(|&input| forced.is_none_or(|(own, _)| own != input))
        };
        let state = |label: usize| labels[label].is_taken(&supposed);
        let taken = |layer: &std::ops::Range<usize>| {
            let layer = layer.clone();
            layer.filter(move |&label| state(label) == Some(true))
        };
        if let Some(layer) = layers.iter().find(|layer| taken(layer).count() > 1) {
            return taken(layer).take(2).filter_map(cited).collect();
        }

        let mut is_reached = vec![false; leads.len()];
        let (mut reason, mut barred) = (Vec::new(), Vec::new());
        is_reached[0] = true;
        for layer in layers {
            let is_free = |label: usize| state(label).is_some() && cited(label).is_none();
            let escapes = |label: usize| {
                let mut arcs = diagram.arcs(label);
                arcs.any(|(from, to)| is_reached[from] & leads[to])
            };
            barred.clear();
            barred.extend(
                layer.clone().filter(|&label| {
                    state(label) != Some(true) && (is_free(label) || escapes(label))
                }),
            );
            // One literal for the value that is taken bars all the others.

            match taken(layer).next() {
                Some(own) if is_free(own) || !barred.is_empty() => {
                    reason.extend(cited(own));
                    barred.clear();
                    barred.extend(layer.clone().filter(|&label| label != own));
                }
                _ => reason.extend(barred.iter().filter_map(|&label| cited(label))),
            }
            let mut barred = barred.iter().peekable();
            for label in layer.clone() {
                if barred.next_if_eq(&&label).is_none() {
                    for (from, to) in diagram.arcs(label) {
                        is_reached[to] |= is_reached[from];
                    }
                }
            }
        }
        reason
    }

    fn is_complete(&self) -> bool {
        true
    }

    fn sentence(
        &self,
        known: Known,
        finding: &Finding,
        name: &dyn Fn(usize) -> String,
    ) -> Option<String> {
        let ways = Ways::new(&self.diagram, known, &finding.forced, name);
        self.automaton.sentence(&ways)
    }
}
