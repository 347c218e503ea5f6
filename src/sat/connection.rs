//! A demand that some cells be connected, which the solver meets by cuts: each model that breaks
//! it gets clauses that forbid the same walls again.

use super::{Lit, Model};

/// The cells whose literals hold form at most one region.
#[derive(Clone, Debug)]
pub(crate) struct Connection {
    pub(crate) cells: Vec<Lit>,
    pub(crate) neighbours: Vec<Vec<usize>>,
    /// If given, the demand stands only while this holds.
    pub(crate) condition: Option<Lit>,
}

/// The walls around a stray part are forbidden for this many of its cells at once.
const CELLS_CUT: usize = 4;

impl Connection {
    /// Clauses that follow from the demand and that the model breaks; none if it meets it.
    pub(super) fn cuts(&self, model: &Model) -> Vec<Vec<Lit>> {
        if self.condition.is_some_and(|lit| !model.satisfies(lit)) {
            return Vec::new();
        }
        let mut parts = self.parts(|lit| model.satisfies(lit));
        parts.sort_by_key(Vec::len);
        let Some(main) = parts.pop() else {
            return Vec::new();
        };
        let mut cuts = Vec::new();
        for part in &parts {
            let walls = self.walls(part, main[0]);
            for &cell in part.iter().take(CELLS_CUT) {
                let ends = [cell, main[0]].map(|end| !self.cells[end]);
                let walls = walls.iter().map(|&wall| self.cells[wall]);
                cuts.push(
                    walls
                        .chain(ends)
                        .chain(self.condition.map(|lit| !lit))
                        .collect(),
                );
            }
        }
        cuts
    }

    /// The connected parts of the cells whose literals pass a test.
    pub(crate) fn parts(&self, is_in: impl Fn(Lit) -> bool) -> Vec<Vec<usize>> {
        let mut closed: Vec<_> = self.cells.iter().map(|&lit| !is_in(lit)).collect();
        let flood = |start: usize| (!closed[start]).then(|| self.flood(start, &mut closed));
        (0..self.cells.len()).filter_map(flood).collect()
    }

    /// The cells around a part that are needed to keep it from a cell of another part.
    pub(crate) fn walls(&self, part: &[usize], other: usize) -> Vec<usize> {
        let mut fenced = vec![false; self.cells.len()];
        for &cell in part
            .iter()
            .flat_map(|&cell| &self.neighbours[cell])
            .chain(part)
        {
            fenced[cell] = true;
        }
        let outside = self.flood(other, &mut fenced.clone());
        let around = outside.iter().flat_map(|&cell| &self.neighbours[cell]);
        around
            .copied()
            .filter(|&cell| std::mem::take(&mut fenced[cell]))
            .collect()
    }

    /// The cells reached from one without entering a closed one, which it closes too.
    fn flood(&self, start: usize, closed: &mut [bool]) -> Vec<usize> {
        closed[start] = true;
        let (mut reached, mut done) = (vec![start], 0);
        while let Some(&cell) = reached.get(done) {
            let open = |next: &&usize| !std::mem::replace(&mut closed[**next], true);
            reached.extend(self.neighbours[cell].iter().filter(open));
            done += 1;
        }
        reached
    }
}
