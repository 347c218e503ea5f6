//! From a conflict to the clause of its first unique implication point, and from a failed
//! assumption to the assumptions behind it. A primitive is asked for a reason only here.

use super::Search;
use crate::puzzle::rules::propagator::{FOUND, LEARNED, Propagator};
use crate::sat::Lit;

/// Minimization follows reasons this far from a literal of the clause.
const DEPTH: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    No,
    /// It is in the clause, was resolved on, or follows from the clause's literals.
    Yes,
    /// It does not follow from them.
    Needed,
}

/// Room that each analysis leaves clean.
#[derive(Default)]
pub(super) struct Analysis {
    seen: Vec<Seen>,
    marked: Vec<Lit>,
    /// A stack of the causes of the literals that are being minimized.
    causes: Vec<Lit>,
    /// The levels of the clause, sorted.
    levels: Vec<usize>,
}

impl Analysis {
    fn seen(&self, lit: Lit) -> Seen {
        self.seen[lit.var().index()]
    }

    fn mark(&mut self, lit: Lit, seen: Seen) {
        self.seen[lit.var().index()] = seen;
        self.marked.push(lit);
    }

    fn clean(&mut self) {
        (self.marked.drain(..)).for_each(|lit| self.seen[lit.var().index()] = Seen::No);
    }
}

impl Search {
    /// Learns a clause from true literals that cannot all hold, jumps back, and asserts it.
    pub(super) fn learn(&mut self, propagator: &mut Propagator, conflict: Vec<Lit>) {
        // A primitive may find a conflict late, so its level need not be the last.
        let latest = conflict.iter().max_by_key(|&&lit| propagator.position(lit));
        let level = latest.map_or(0, |&lit| self.level(propagator, lit));
        if level == 0 {
            self.is_refuted = true;
            return;
        }
        self.backtrack(propagator, level);
        self.analysis.seen.resize(propagator.num_vars(), Seen::No);
        let mut cut = self.first_cut(propagator, conflict);
        self.note_levels(propagator, &cut);
        let point = cut[0];
        cut.retain(|&lit| lit == point || !self.follows(propagator, lit, 0));
        propagator.work += 10 * self.analysis.marked.len() as u64;
        self.analysis.clean();
        self.note_levels(propagator, &cut);

        let mut clause = Vec::from_iter(cut.iter().map(|&lit| !lit));
        match (1..clause.len()).max_by_key(|&at| propagator.position(clause[at])) {
            None => {
                self.backtrack(propagator, 0);
                self.fix(propagator, !point);
            }
            Some(second) => {
                clause.swap(1, second);
                self.backtrack(propagator, self.level(propagator, clause[1]));
                let index = self.learned.add(&clause, self.analysis.levels.len());
                propagator.set(!point, (LEARNED + index) as u32);
            }
        }
    }

    /// True literals that lead to the conflict, of which only the first is of the last level.
    fn first_cut(&mut self, propagator: &Propagator, mut causes: Vec<Lit>) -> Vec<Lit> {
        let (first, last) = (self.levels[0], self.levels[self.levels.len() - 1]);
        let (mut cut, mut open) = (vec![causes[0]], 0);
        let mut trail = propagator.trail().iter().rev().copied();
        loop {
            for lit in causes.drain(..) {
                let position = propagator.position(lit);
                if position >= first && self.analysis.seen(lit) == Seen::No {
                    self.analysis.mark(lit, Seen::Yes);
                    self.brancher.bump(lit.var());
                    match position >= last {
                        true => open += 1,
                        false => cut.push(lit),
                    }
                }
            }
            let next = trail.find(|&lit| self.analysis.seen(lit) == Seen::Yes);
            cut[0] = next.expect("one is open");
            open -= 1;
            if open == 0 {
                return cut;
            }
            if let Some(reason @ LEARNED..FOUND) = propagator.reason(cut[0]) {
                self.learned.note_use(reason - LEARNED);
            }
            self.learned.push_causes(propagator, cut[0], &mut causes);
        }
    }

    fn note_levels(&mut self, propagator: &Propagator, cut: &[Lit]) {
        let mut levels = std::mem::take(&mut self.analysis.levels);
        levels.clear();
        levels.extend(cut.iter().map(|&lit| self.level(propagator, lit)));
        levels.sort_unstable();
        levels.dedup();
        self.analysis.levels = levels;
    }

    /// Whether the causes of a true literal follow from the clause's literals (Sörensson and Biere,
    /// 2009).
    fn follows(&mut self, propagator: &Propagator, lit: Lit, depth: usize) -> bool {
        if depth > DEPTH || !propagator.has_causes_at_hand(lit) {
            return false;
        }
        let start = self.analysis.causes.len();
        (self.learned).push_causes(propagator, lit, &mut self.analysis.causes);
        let follows = (start..self.analysis.causes.len()).all(|at| {
            let cause = self.analysis.causes[at];
            if self.analysis.seen(cause) == Seen::No && self.is_undoable(propagator, cause) {
                let level = self.level(propagator, cause);
                let follows = self.analysis.levels.binary_search(&level).is_ok()
                    && self.follows(propagator, cause, depth + 1);
                self.analysis
                    .mark(cause, if follows { Seen::Yes } else { Seen::Needed });
            }
            self.analysis.seen(cause) != Seen::Needed
        });
        self.analysis.causes.truncate(start);
        follows
    }

    /// An assumption that is false, with those that make it so. Every decision is an assumption.
    pub(super) fn assumptions_behind(&mut self, propagator: &Propagator, failed: Lit) -> Vec<Lit> {
        self.analysis.seen.resize(propagator.num_vars(), Seen::No);
        let (mut core, mut waiting) = (vec![failed], vec![!failed]);
        while let Some(lit) = waiting.pop() {
            if self.is_undoable(propagator, lit) && self.analysis.seen(lit) == Seen::No {
                self.analysis.mark(lit, Seen::Yes);
                match propagator.reason(lit) {
                    Some(_) => self.learned.push_causes(propagator, lit, &mut waiting),
                    None => core.push(lit),
                }
            }
        }
        self.analysis.clean();
        core
    }
}
