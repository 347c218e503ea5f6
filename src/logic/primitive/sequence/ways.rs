//! The ways in which a sequence can still be completed, for the sentences of its automaton.

use std::collections::BTreeSet;

use super::diagram::Diagram;
use crate::logic::primitive::Known;

/// Listing gives up at this many beginnings.
const MOST_BEGINNINGS: usize = 500;

/// Choices are named by their positions, which are the diagram's layers.
pub(crate) struct Ways<'a> {
    diagram: &'a Diagram,
    known: Known<'a>,
    name: &'a dyn Fn(usize) -> String,
    /// For each label and each node, whether it is on a way that is left.
    is_open: Vec<bool>,
    is_live: Vec<bool>,
    /// For each choice, the value that it had before this step.
    pub(super) values: Vec<Option<i64>>,
    /// The choices to which this step gives a value. A truth value that turns out false is one.
    pub(super) placed: Vec<(usize, i64)>,
    /// The values that this step takes from choices.
    pub(super) ruled_out: Vec<(usize, i64)>,
}

impl<'a> Ways<'a> {
    pub(super) fn new(
        diagram: &'a Diagram,
        known: Known<'a>,
        forced: &[(usize, bool)],
        name: &'a dyn Fn(usize) -> String,
    ) -> Self {
        let domains = &diagram.domains;
        let mut is_open = diagram.open_labels(known);
        let is_live = diagram.narrow(&mut is_open).unwrap_or_default();
        let mut news = vec![None; known.len()];
        for &(input, value) in forced {
            news[input] = Some(value);
        }
        let (mut values, mut placed, mut ruled_out) = (Vec::new(), Vec::new(), Vec::new());
        for (at, layer) in domains.layers.iter().enumerate() {
            let labels = &domains.labels[layer.clone()];
            let taken = labels.iter().find(|it| it.is_taken(known) == Some(true));
            values.push(taken.map(|label| label.value));
            for label in labels.iter().filter(|label| label.input.is_some()) {
                match label.is_taken(&news) {
                    Some(true) => placed.push((at, label.value)),
                    Some(false) if !domains.is_truth(layer) => ruled_out.push((at, label.value)),
                    _ => {}
                }
            }
        }
        Self {
            diagram,
            known,
            name,
            is_open,
            is_live,
            values,
            placed,
            ruled_out,
        }
    }

    pub(super) fn is_broken(&self) -> bool {
        self.is_live.is_empty()
    }

    /// The values of all choices, if each had one.
    pub(super) fn complete(&self) -> Option<Vec<i64>> {
        self.values.iter().copied().collect()
    }

    /// `9 + 5 is 14`, of the values that choices had.
    pub(super) fn equation(&self, sign: &str, result: i64) -> String {
        let values = Vec::from_iter(self.values.iter().flatten().copied());
        format!("{} is {result}", joined(&values, sign))
    }

    /// How many choices had no value.
    pub(super) fn unknowns(&self) -> usize {
        self.values.iter().filter(|it| it.is_none()).count()
    }

    /// The cell or the edge of a choice that is no constant.
    pub(super) fn name(&self, choice: usize) -> Option<String> {
        let domains = &self.diagram.domains;
        let first = domains.labels[domains.layers[choice].clone()].first()?;
        first.input.map(|(input, _)| (self.name)(input as usize))
    }

    /// All the values of a choice, whatever is known.
    pub(super) fn domain(&self, choice: usize) -> impl Iterator<Item = i64> {
        let domains = &self.diagram.domains;
        let labels = &domains.labels[domains.layers[choice].clone()];
        labels.iter().map(|label| label.value)
    }

    /// Whether no other choice without a value could still take the value of this one.
    pub(super) fn is_only_place(&self, (choice, value): (usize, i64)) -> bool {
        let domains = &self.diagram.domains;
        let others = (0..self.values.len()).filter(|&it| it != choice && self.values[it].is_none());
        let mut labels = others.flat_map(|it| &domains.labels[domains.layers[it].clone()]);
        !labels.any(|label| label.value == value && label.is_taken(self.known).is_none())
    }

    /// Each state in which a way that is left reaches a choice, with the value that it takes there.
    pub(super) fn moves(&self, choice: usize) -> impl Iterator<Item = (i64, i64)> {
        let Diagram {
            domains, states, ..
        } = self.diagram;
        let labels = domains.layers[choice].clone();
        labels.filter(|&it| self.is_open[it]).flat_map(move |it| {
            let arcs = self.diagram.arcs(it);
            arcs.filter(|&(from, to)| self.is_live[from] && self.is_live[to])
                .map(move |(from, _)| (states[from], domains.labels[it].value))
        })
    }

    /// The ways that are left, each as the values of all choices. `None` if they are many.
    pub(super) fn orders(&self) -> Option<Vec<Vec<i64>>> {
        self.list(self.is_open.clone(), true)
    }

    /// The ways that are left, each as the sorted values of the choices that had none.
    pub(super) fn combinations(&self) -> Option<Vec<Vec<i64>>> {
        self.list(self.is_open.clone(), false)
    }

    /// The combinations that there would be if no value had been ruled out.
    pub(super) fn all_combinations(&self) -> Option<Vec<Vec<i64>>> {
        let placed = self.diagram.domains.placed(self.known);
        self.list(self.diagram.open_labels(&placed), false)
    }

    fn list(&self, mut is_open: Vec<bool>, in_order: bool) -> Option<Vec<Vec<i64>>> {
        let Some(is_live) = self.diagram.narrow(&mut is_open) else {
            return Some(Vec::new());
        };
        let domains = &self.diagram.domains;
        let mut beginnings = BTreeSet::from([(0, Vec::new())]);
        for (layer, had) in domains.layers.iter().zip(&self.values) {
            let mut longer = BTreeSet::new();
            for label in layer.clone().filter(|&label| is_open[label]) {
                for (from, to) in self.diagram.arcs(label).filter(|arc| is_live[arc.1]) {
                    let here = beginnings.range((from, Vec::new())..(from + 1, Vec::new()));
                    for (_, values) in here {
                        let mut values = values.clone();
                        if in_order || had.is_none() {
                            values.push(domains.labels[label].value);
                        }
                        if !in_order {
                            values.sort_unstable();
                        }
                        longer.insert((to, values));
                    }
                    if longer.len() > MOST_BEGINNINGS {
                        return None;
                    }
                }
            }
            beginnings = longer;
        }
        Some(beginnings.into_iter().map(|(_, values)| values).collect())
    }
}

/// `1 + 2 + 3`.
pub(super) fn joined(values: &[i64], sign: &str) -> String {
    let values: Vec<_> = values.iter().map(i64::to_string).collect();
    values.join(sign)
}

/// `three cells`.
pub(super) fn cells(count: usize) -> String {
    const WORDS: [&str; 8] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine",
    ];
    match WORDS.get(count.wrapping_sub(2)) {
        Some(word) => format!("{word} cells"),
        None if count == 1 => "one cell".into(),
        None => format!("{count} cells"),
    }
}

/// `1, 2 or 3`.
pub(super) fn either(items: &[impl ToString]) -> String {
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    match &items[..] {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => items.concat(),
    }
}
