//! Failed literals: those whose assumption propagates to a conflict. The *length* of one is the
//! number of consequences that lead to that conflict.

use super::cover::Lookahead;
use super::ground::GroundRules;
use super::propagator::{Broken, FOUND, Forcing};
use crate::puzzle::{Grade, Values};
use crate::sat::{Budget, Lit, OutOfBudget, Var};

/// A supposition is short if its length is at most this.
pub(super) const SHORT: usize = 2;

/// What a probe has shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Probed {
    Fails(usize),
    Holds,
    /// If it fails, then with at least this length.
    AtLeast(usize),
}

/// A literal to probe, and what is known of it so far.
struct Candidate {
    lit: Lit,
    probed: Probed,
    is_idle: Option<bool>,
}

impl GroundRules<'_> {
    /// The unassigned literals of the grid that are worth probing. Only one that is false in the
    /// solution can fail.
    pub(super) fn probe_candidates(&self, solution: &[Lit]) -> Vec<Lit> {
        let candidate = |var: Var| match solution.binary_search_by_key(&var, |lit| lit.var()) {
            Ok(at) => !solution[at],
            Err(_) => var.positive(),
        };
        let all = (0..self.atoms.len()).map(Var::from_index);
        let open = all.filter(|var| self.propagator.is_unassigned(var.positive()));
        open.map(candidate).collect()
    }

    /// Assumes a literal, propagates, calls `look` with the earlier length of the trail and any
    /// conflict, and backtracks.
    pub(super) fn supposing<T>(
        &mut self,
        lit: Lit,
        look: impl FnOnce(&Self, usize, Option<Broken>) -> T,
    ) -> T {
        let base = self.propagator.trail().len();
        self.propagator.assume(lit);
        let broken = self.propagator.propagate().err();
        let seen = look(self, base, broken);
        self.propagator.undo_to(base);
        seen
    }

    /// The forced literals from trail position `base` on that lead to a conflict.
    pub(super) fn path_to(&self, broken: &Broken, base: usize) -> Vec<Lit> {
        let is_earlier = |lit| self.propagator.position(lit) < base;
        self.trace(self.propagator.blame(broken).1, is_earlier).1
    }

    /// How many consequences a path has: the reasons that give a place its value, and the findings.
    pub(super) fn length(&self, path: &[Lit]) -> usize {
        let reason = |&lit: &Lit| {
            let is_step =
                |&reason: &usize| self.gives_value(lit) || reason >= FOUND && self.is_of_grid(lit);
            self.propagator.reason(lit).filter(is_step)
        };
        let mut reasons = Vec::from_iter(path.iter().filter_map(reason));
        reasons.dedup();
        // Findings that rest on the supposition alone, as in its row and its column, are seen
        // together. Otherwise no supposition about runs would be short: four lines close a ring.
        let is_direct = |&&reason: &&usize| {
            reason >= FOUND
                && (self.propagator.antecedents(reason, 0).iter()).all(|it| !path.contains(it))
        };
        let is_near = reasons.len() == SHORT + 1;
        reasons.len() - usize::from(is_near && reasons.iter().filter(is_direct).count() > 1)
    }

    /// Whether assuming an unassigned literal leads to a conflict in a step of at most this grade.
    pub(super) fn fails(&mut self, supposed: Lit, most: Grade) -> bool {
        self.fails_unless(&mut [], supposed, most)
    }

    fn fails_unless(&mut self, holding: &mut [bool], supposed: Lit, most: Grade) -> bool {
        let probed = match most {
            Grade::Easy => return false,
            Grade::Medium => self.probe(holding, supposed, SHORT),
            _ => self.probe_fully(holding, supposed, false),
        };
        matches!(probed, Probed::Fails(..=SHORT))
    }

    /// Refutes the failed literals up to a grade as it finds them. False if that ends in a conflict.
    pub(super) fn refute_all(
        &mut self,
        most: Grade,
        solution: &[Lit],
        budget: &Budget,
    ) -> Result<bool, OutOfBudget> {
        let (mut is_moving, mut pace) = (most > Grade::Easy, budget.pace());
        while std::mem::take(&mut is_moving) {
            let mut holding = self.nothing_holding();
            for candidate in self.probe_candidates(solution) {
                let work = self.propagator.work;
                if self.propagator.is_unassigned(candidate)
                    && self.fails_unless(&mut holding, candidate, most)
                {
                    self.propagator.assume(!candidate);
                    if self.propagator.propagate().is_err() {
                        return Ok(false);
                    }
                    is_moving = true;
                }
                pace.advance(1 + (self.propagator.work - work) as usize)?;
            }
        }
        Ok(true)
    }

    /// For each literal, whether it is known not to fail: what follows from one that holds, holds.
    /// That is only worth keeping where primitives make probes slow.
    fn nothing_holding(&self) -> Vec<bool> {
        let is_kept = !self.propagator.primitives.is_empty();
        vec![false; if is_kept { 2 * self.atoms.len() } else { 0 }]
    }

    /// Probes to the end. A failure has length 0 unless it `measures`.
    fn probe_fully(&mut self, holding: &mut [bool], supposed: Lit, measures: bool) -> Probed {
        if holding.get(supposed.code()) == Some(&true) {
            return Probed::Holds;
        }
        self.supposing(supposed, |this, base, broken| match broken {
            Some(it) if measures => Probed::Fails(this.length(&this.path_to(&it, base))),
            Some(_) => Probed::Fails(0),
            None => {
                for lit in &this.propagator.trail()[base..] {
                    if let Some(holds) = holding.get_mut(lit.code()) {
                        *holds = true;
                    }
                }
                Probed::Holds
            }
        })
    }

    /// It may stop as soon as the length must be more than `most`.
    fn probe(&mut self, holding: &mut [bool], supposed: Lit, most: usize) -> Probed {
        if !self.propagator.primitives.is_empty() {
            return self.probe_fully(holding, supposed, true);
        }
        // What a count finds rests on the literal that is being propagated. So the values that were
        // given on the way to that literal, its depth, bound the length of all that follows from it.
        let (base, is_shading) = (
            self.propagator.trail().len(),
            self.atoms.values() == Values::Shading,
        );
        let mut depths = std::mem::take(&mut self.depths);
        depths.clear();
        depths.push(0);
        self.propagator.assume(supposed);
        let (mut next, mut last_shallow) = (0, 0);
        let probed = loop {
            if next == depths.len() {
                break Probed::Holds;
            } else if next > last_shallow {
                break Probed::AtLeast(most + 1);
            } else if let Err(broken) = self.propagator.count_next(Forcing::All) {
                break Probed::Fails(self.length(&self.path_to(&broken, base)));
            }
            for &lit in &self.propagator.trail()[base + depths.len()..] {
                let is_step = (lit.is_positive() || is_shading) && self.gives_value(lit);
                let depth = depths[next] + usize::from(is_step);
                if depth <= most {
                    last_shallow = depths.len();
                }
                depths.push(depth);
            }
            next += 1;
        };
        self.propagator.undo_to(base);
        self.depths = depths;
        probed
    }

    /// Whether refuting a literal would give no place a value.
    fn is_idle(&mut self, supposed: Lit) -> bool {
        if self.gives_value(!supposed) {
            return false;
        } else if self.propagator.can_spare(supposed) {
            return true;
        }
        let base = self.propagator.trail().len();
        self.propagator.assume(!supposed);
        let mut seen = base;
        let is_idle = loop {
            let trail = self.propagator.trail();
            if trail[seen..].iter().any(|&lit| self.gives_value(lit)) {
                break false;
            }
            seen = trail.len();
            let moved = match self.propagator.count_next(Forcing::All) {
                Ok(false) => self.propagator.run_primitive(true),
                moved => moved,
            };
            if !matches!(moved, Ok(true)) {
                break true;
            }
        };
        self.propagator.undo_to(base);
        is_idle
    }

    /// The length of a candidate, if it fails within `most` and is as idle as is wanted. The cheaper
    /// test comes first.
    fn length_of(
        &mut self,
        it: &mut Candidate,
        is_idle: bool,
        most: usize,
        holding: &mut [bool],
        lookahead: Option<&mut Lookahead>,
    ) -> Option<usize> {
        let mut suits =
            |this: &mut Self| *it.is_idle.get_or_insert_with(|| this.is_idle(it.lit)) == is_idle;
        if matches!(it.probed, Probed::AtLeast(least) if least <= most)
            && (!self.propagator.primitives.is_empty() || suits(self))
        {
            let can_fail = |ahead: &mut Lookahead| ahead.fails_within(it.lit.var(), most);
            it.probed = match lookahead
                .filter(|_| it.lit.is_positive())
                .is_none_or(can_fail)
            {
                true => self.probe(holding, it.lit, most),
                false => Probed::AtLeast(most + 1),
            };
        }
        match it.probed {
            Probed::Fails(length) if length <= most && suits(self) => Some(length),
            _ => None,
        }
    }

    /// The failed literals that are best to explain, and their grade: one, and one more for each
    /// `share` candidates. The best are of the lowest grade, then not idle, then the shortest. They
    /// are sought in that order, so most probes are cut short or never made.
    pub(super) fn failed_literals(
        &mut self,
        solution: &[Lit],
        share: usize,
        budget: &Budget,
    ) -> Result<(Grade, Vec<Lit>), OutOfBudget> {
        let candidate = |lit| Candidate {
            lit,
            probed: Probed::AtLeast(0),
            is_idle: None,
        };
        let mut candidates =
            Vec::from_iter(self.probe_candidates(solution).into_iter().map(candidate));
        let (wanted, mut best) = (1 + candidates.len() / share, Vec::new());
        let mut lookahead = self.cover.and_then(|it| it.lookahead(self.propagator));
        let (mut pace, holding) = (budget.pace(), &mut self.nothing_holding());
        for is_idle in [false, true] {
            for most in 0..=SHORT {
                for candidate in &mut candidates {
                    let work = self.propagator.work;
                    if self.length_of(candidate, is_idle, most, holding, lookahead.as_mut())
                        == Some(most)
                    {
                        best.push(candidate.lit);
                        if best.len() == wanted {
                            return Ok((Grade::Medium, best));
                        }
                    }
                    pace.advance(1 + (self.propagator.work - work) as usize)?;
                }
            }
        }
        if !best.is_empty() {
            return Ok((Grade::Medium, best));
        }
        let mut long = Vec::new();
        for is_idle in [false, true] {
            if long.len() >= wanted {
                break;
            }
            for candidate in &mut candidates {
                let work = self.propagator.work;
                let length = self.length_of(candidate, is_idle, usize::MAX, holding, None);
                long.extend(length.map(|length| (is_idle, length, candidate.lit)));
                pace.advance(1 + (self.propagator.work - work) as usize)?;
            }
        }
        long.sort_unstable();
        best.extend(long.iter().take(wanted).map(|it| it.2));
        Ok((Grade::Hard, best))
    }
}

#[cfg(test)]
mod tests {
    use super::super::Rules;
    use super::super::ground::GroundCache;
    use super::*;
    use crate::puzzle::Kind;

    /// Probes every candidate to the end, and sorts them.
    fn all_failed(ground: &mut GroundRules, candidates: &[Lit]) -> Vec<(Grade, bool, usize, Lit)> {
        let failed = |lit: Lit| {
            let length = ground.supposing(lit, |this, base, broken| {
                Some(this.length(&this.path_to(&broken?, base)))
            })?;
            let is_idle = ground.supposing(!lit, |this, base, _| {
                !(this.propagator.trail()[base..].iter()).any(|&it| this.gives_value(it))
            });
            let grade = if length <= SHORT {
                Grade::Medium
            } else {
                Grade::Hard
            };
            Some((grade, is_idle, length, lit))
        };
        let mut all = Vec::from_iter(candidates.iter().copied().filter_map(failed));
        all.sort_unstable();
        all
    }

    #[test]
    fn the_best_failed_literals_are_those_of_probing_all_to_the_end() {
        let (budget, mut grades) = (Budget::unlimited(), Vec::new());
        let sudoku =
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let binairo =
            "1 . . . . .\n. . . 1 . .\n. 0 . . . .\n. . . . . 0\n. . 1 . . .\n0 . . . 1 .";
        let blanks = ". . . . . .\n".repeat(5);
        for (kind, text, earlier) in [
            ("sudoku", sudoku, 0),
            ("sudoku", sudoku, 10),
            ("binairo", binairo, 0),
            ("binairo", &format!("1 . . . . 1\n{blanks}"), 0),
        ] {
            let rules = Rules::shipped(kind, &[]).unwrap().unwrap();
            let clues = rules
                .read(text, Default::default())
                .remove(0)
                .unwrap()
                .clues;
            let mut cache = GroundCache::default();
            for _ in 0..earlier {
                rules.instantiate(&clues, &mut cache, &budget).unwrap();
            }
            let mut puzzle = rules.instantiate(&clues, &mut cache, &budget).unwrap();
            assert_eq!(puzzle.ground.cover.is_some(), earlier > 0);
            let answer = puzzle.two_solutions(&budget).unwrap().remove(0);
            let ground = &mut puzzle.ground;
            let solution = Vec::from_iter(ground.atoms.literals(&answer));
            ground.propagator.start([], Forcing::All).unwrap();
            while let candidates @ [some, ..] = &ground.probe_candidates(&solution)[..] {
                let all = all_failed(ground, candidates);
                let (grade, best) = ground.failed_literals(&solution, 40, &budget).unwrap();
                let wanted = all
                    .iter()
                    .take(1 + candidates.len() / 40)
                    .filter(|it| it.0 == all[0].0);
                assert_eq!(best, Vec::from_iter(wanted.map(|it| it.3)));
                assert!(all.first().is_none_or(|it| it.0 == grade));
                grades.extend(all.first().map(|it| it.0));
                for &lit in best.iter().chain([some]) {
                    ground.propagator.assume(!lit);
                    ground.propagator.propagate().unwrap();
                }
            }
        }
        assert!(grades.contains(&Grade::Medium) && grades.contains(&Grade::Hard));
    }
}
