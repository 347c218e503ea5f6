//! Exact cover on bitsets, for a batch of puzzles that differ only in their givens.
//!
//! It applies where every shared constraint says "at least one" or "at most one" of some atoms, as
//! in Latin squares, queens and colourings. Each "at least one" is a *lane* of bits within a word:
//! one for each atom that is still possible, and above them a *guard*, which is set until one is
//! chosen. So choosing an atom is an AND with its mask, and a few subtractions find the lanes of a
//! word that have one atom left. It keeps no reasons, and so explains nothing.

use super::propagator::Propagator;
use crate::sat::{Lit, Var};

/// The masks may take this many words. More would not stay in the processor's cache.
const MAX_WORDS: usize = 1 << 18;
/// After so many branches, clause learning pays.
const MAX_BRANCHES: usize = 1_000;

/// Where the lanes of a word lie.
#[derive(Clone, Copy, Default)]
struct Layout {
    lowest: u64,
    guards: u64,
    /// The guards of the lanes whose atoms exclude each other. Every atom is in such a lane.
    exact: u64,
}

impl Layout {
    /// Without the lowest atom of each lane.
    #[inline]
    fn less_one(self, word: u64) -> u64 {
        word & (word | self.guards).wrapping_sub(self.lowest)
    }

    /// The guards of the open lanes that have at most `count` atoms.
    #[inline]
    fn at_most(self, count: usize, word: u64) -> u64 {
        let mut rest = self.less_one(word);
        for _ in 0..count {
            rest = self.less_one(rest);
        }
        word & self.guards & !rest
    }

    /// The bits of the atoms in the first lane among some guards.
    #[inline]
    fn lane(self, guards: u64) -> u64 {
        let below = (1 << guards.trailing_zeros()) - 1;
        below & u64::MAX << (self.lowest & below).ilog2()
    }
}

pub(super) struct Cover {
    /// How many of the propagator's constraints it holds.
    constraints: usize,
    layouts: Vec<Layout>,
    /// The atom of each bit.
    atoms: Vec<Var>,
    /// The bits of each atom.
    bits: Vec<Vec<usize>>,
    /// For each atom, the words that remain of a full state once it is chosen.
    masks: Vec<u64>,
    start: Vec<u64>,
}

/// The bit of a number among words, as its word and its value there.
fn place(bit: usize) -> (usize, u64) {
    (bit / 64, 1 << (bit % 64))
}

fn clear(words: &mut [u64], bits: &[usize]) {
    for (word, bit) in bits.iter().copied().map(place) {
        words[word] &= !bit;
    }
}

impl Cover {
    /// `None` unless the constraints have the right form, and are few. The trail must be empty.
    pub(super) fn new(propagator: &Propagator) -> Option<Self> {
        propagator.primitives.is_empty().then_some(())?;
        let (vars, constraints) = (propagator.num_vars(), propagator.constraints.len());
        let mut bits = vec![Vec::new(); vars];
        let (mut atoms, mut lanes) = (Vec::new(), Vec::new());
        let (mut rivals, mut never) = (Vec::new(), Vec::new());
        for at in 0..constraints {
            let (literals, slack) = (propagator.literals(at), propagator.slack(at));
            let positive = literals.iter().filter(|lit| lit.is_positive()).count();
            match (positive, slack) {
                (0, 0) => never.extend(literals),
                (0, 1) => rivals.push(literals),
                (1..64, _) if positive == literals.len() && slack == positive as i32 - 1 => {
                    if atoms.len() % 64 + positive >= 64 {
                        atoms.resize(atoms.len().next_multiple_of(64), Var::from_index(0));
                    }
                    lanes.push(atoms.len()..atoms.len() + positive);
                    for lit in literals {
                        bits[lit.var().index()].push(atoms.len());
                        atoms.push(lit.var());
                    }
                    atoms.push(Var::from_index(0));
                }
                _ => return None,
            }
        }
        let words = atoms.len().div_ceil(64);
        if !(1..=MAX_WORDS).contains(&(vars * words)) || rivals.iter().any(|it| it.len() >= 64) {
            return None;
        }
        let mut masks = vec![u64::MAX; vars * words];
        let mask = |var: Var| var.index() * words..(var.index() + 1) * words;
        for group in rivals {
            for (at, one) in group.iter().enumerate() {
                // An atom that counts twice excludes itself.
                never.extend(group[..at].contains(one).then_some(one));
                for other in group {
                    clear(&mut masks[mask(one.var())], &bits[other.var().index()]);
                }
            }
        }
        let (mut layouts, mut start) = (vec![Layout::default(); words], vec![0; words]);
        let mut is_decided = vec![false; vars];
        for lane in lanes {
            let ((word, lowest), (_, guard)) = (place(lane.start), place(lane.end));
            let own = &atoms[lane];
            layouts[word].lowest |= lowest;
            layouts[word].guards |= guard;
            start[word] |= guard | (guard - lowest);
            if (own.iter()).all(|&atom| masks[mask(atom)][word] & (guard - lowest) == 0) {
                layouts[word].exact |= guard;
                own.iter().for_each(|atom| is_decided[atom.index()] = true);
            }
            own.iter()
                .for_each(|&atom| masks[mask(atom)][word] &= !guard);
        }
        for lit in never.into_iter().map(|lit: &Lit| lit.var()) {
            clear(&mut start, &bits[lit.index()]);
        }
        is_decided.iter().all(|&it| it).then_some(Self {
            constraints,
            layouts,
            atoms,
            bits,
            masks,
            start,
        })
    }

    /// What the propagator has gained since, if that is only unit clauses.
    fn units(&self, propagator: &Propagator) -> Option<Vec<Lit>> {
        propagator.primitives.is_empty().then_some(())?;
        let mut units = Vec::with_capacity(propagator.constraints.len() - self.constraints);
        for at in self.constraints..propagator.constraints.len() {
            match *propagator.literals(at) {
                [unit] if unit.var().index() < self.bits.len() && propagator.needed(at) == 1 => {
                    units.push(unit);
                }
                _ => return None,
            }
        }
        Some(units)
    }

    /// The propagator's position, which must be propagated and free of conflicts.
    pub(super) fn lookahead(&self, propagator: &Propagator) -> Option<Lookahead<'_>> {
        self.units(propagator)?;
        let mut position = self.start.clone();
        for lit in propagator.trail() {
            match lit.is_positive() {
                true => self.narrow(lit.var(), &mut position),
                false => clear(&mut position, &self.bits[lit.var().index()]),
            }
        }
        Some(Lookahead {
            cover: self,
            state: position.clone(),
            position,
            due: Vec::new(),
        })
    }

    /// The true variables of the only model, or no model, where the propagator has gained only unit
    /// clauses since. `None` leaves the puzzle to the usual search: then it does not matter which of
    /// several models this one would find first.
    pub(super) fn models(&self, propagator: &Propagator) -> Option<Option<Vec<Var>>> {
        let (words, units) = (self.start.len(), self.units(propagator)?);
        let (mut state, mut chosen) = (self.start.clone(), Vec::with_capacity(2 * words));
        for unit in units.iter().filter(|it| !it.is_positive()) {
            clear(&mut state, &self.bits[unit.var().index()]);
        }
        for atom in units
            .iter()
            .filter(|it| it.is_positive())
            .map(|it| it.var())
        {
            let (word, bit) = place(self.bits[atom.index()][0]);
            if state[word] & bit != 0 {
                self.choose(atom, &mut state, &mut chosen);
            } else if !chosen.contains(&atom) {
                return Some(None);
            }
        }
        // Each untried branch has a state, the number of atoms chosen in it, and its own atom.
        let (mut states, mut branches, mut only) = (Vec::new(), Vec::new(), None);
        for _ in 0..MAX_BRANCHES {
            if self.propagate(&mut state, &mut chosen) {
                match self.tightest(&state) {
                    Some((word, mut left)) => {
                        while left != 0 {
                            states.extend_from_slice(&state);
                            branches.push((chosen.len(), self.first_atom(word, left)));
                            left &= left - 1;
                        }
                    }
                    None if only.is_some() => return None,
                    None => only = Some(chosen.clone()),
                }
            }
            let Some((length, atom)) = branches.pop() else {
                return Some(only);
            };
            state.copy_from_slice(&states[branches.len() * words..]);
            states.truncate(branches.len() * words);
            chosen.truncate(length);
            self.choose(atom, &mut state, &mut chosen);
        }
        None
    }

    fn first_atom(&self, word: usize, bits: u64) -> Var {
        self.atoms[64 * word + bits.trailing_zeros() as usize]
    }

    #[inline]
    fn narrow(&self, atom: Var, state: &mut [u64]) {
        let mask = &self.masks[atom.index() * state.len()..][..state.len()];
        for (at, word) in state.iter_mut().enumerate() {
            *word &= mask[at];
        }
    }

    #[inline]
    fn choose(&self, atom: Var, state: &mut [u64], chosen: &mut Vec<Var>) {
        self.narrow(atom, state);
        chosen.push(atom);
    }

    /// Chooses each atom that is the last of an open lane. False if such a lane has none.
    fn propagate(&self, state: &mut [u64], chosen: &mut Vec<Var>) -> bool {
        let mut is_moving = true;
        while std::mem::take(&mut is_moving) {
            for (at, layout) in self.layouts.iter().enumerate() {
                while let units @ 1.. = layout.at_most(1, state[at]) {
                    match state[at] & layout.lane(units) {
                        0 => return false,
                        last => self.choose(self.first_atom(at, last), state, chosen),
                    }
                    is_moving = true;
                }
            }
        }
        true
    }

    /// The word and the atoms of an open exact lane with the fewest. Without one, all is decided.
    fn tightest(&self, state: &[u64]) -> Option<(usize, u64)> {
        let all = || self.layouts.iter().zip(state).enumerate();
        all().find(|(_, (layout, word))| layout.exact & **word != 0)?;
        (2..64).find_map(|count| {
            all().find_map(|(at, (layout, &word))| {
                let guards = layout.at_most(count, word) & layout.exact;
                (guards != 0).then(|| (at, word & layout.lane(guards)))
            })
        })
    }
}

/// Rules out probes far sooner than the propagator can.
pub(super) struct Lookahead<'a> {
    cover: &'a Cover,
    position: Vec<u64>,
    state: Vec<u64>,
    /// The words that have lanes with at most one atom, and the guards of those.
    due: Vec<(usize, u64)>,
}

impl Lookahead<'_> {
    /// Whether choosing an open atom empties a lane within so many rounds. A round chooses the atoms
    /// that were the last of their lanes when it began.
    pub(super) fn fails_within(&mut self, atom: Var, rounds: usize) -> bool {
        let (cover, state) = (self.cover, &mut self.state[..]);
        state.copy_from_slice(&self.position);
        cover.narrow(atom, state);
        for _ in 0..rounds {
            self.due.clear();
            for (at, layout) in cover.layouts.iter().enumerate() {
                if let units @ 1.. = layout.at_most(1, state[at]) {
                    self.due.push((at, units));
                }
            }
            if self.due.is_empty() {
                return false;
            }
            for &(at, units) in &self.due {
                while let open @ 1.. = units & state[at] {
                    match state[at] & cover.layouts[at].lane(open) {
                        0 => return true,
                        last => cover.narrow(cover.first_atom(at, last), state),
                    }
                }
            }
        }
        let mut empty = 0;
        for (at, layout) in cover.layouts.iter().enumerate() {
            empty |= layout.at_most(0, state[at]);
        }
        empty != 0
    }
}

#[cfg(test)]
mod tests {
    use super::super::Rules;
    use super::super::ground::GroundCache;
    use crate::puzzle::{Clues, Size};
    use crate::sat::{Budget, Random};

    /// A clue above 4 rules a value out. The corners' rule is no "exactly one".
    const LATIN: &str = "grid: d(1..4, 1..4, 1..4)
        forall r, c in 1..4 if given(r,c) and clue(r,c) <= 4: d(r,c,clue(r,c))
        forall r, c in 1..4 if given(r,c) and clue(r,c) > 4: !d(r,c,clue(r,c) - 4)
        forall r, v in 1..4: exactly 1 (d(r,c,v) for c in 1..4) & atmost 1 (d(c,r,v) for c in 1..4)
        d(1,1,1) | d(1,4,2) | d(4,1,2) | d(4,4,1)
        !d(2,2,3)";

    fn latin_squares(grid: &mut Vec<u32>, all: &mut Vec<Vec<u32>>) {
        let at = grid.len();
        if at == 16 {
            return all.push(grid.clone());
        }
        for value in 1..=4 {
            if (0..at).all(|it| grid[it] != value || it / 4 != at / 4 && it % 4 != at % 4) {
                grid.push(value);
                latin_squares(grid, all);
                grid.pop();
            }
        }
    }

    #[test]
    fn it_finds_what_brute_force_does_and_leaves_only_ambiguous_puzzles() {
        let (rules, budget) = (Rules::parse(LATIN, &[]).unwrap(), Budget::unlimited());
        let (mut cache, mut random, mut all) = (GroundCache::default(), Random::new(1), Vec::new());
        latin_squares(&mut Vec::new(), &mut all);
        all.retain(|it| it[5] != 3 && (it[0] == 1 || it[3] == 2 || it[12] == 2 || it[15] == 1));
        let mut seen = [0; 3];
        for _ in 0..400 {
            let clue = |_| random.chance(0.45).then(|| 1 + random.below(8) as u32);
            let numbers = Vec::from_iter((0..16).map(clue));
            let fits = |(&value, clue): (&u32, &Option<u32>)| {
                clue.is_none_or(|it| if it > 4 { value != it - 4 } else { value == it })
            };
            let wanted = Vec::from_iter(all.iter().filter(|it| it.iter().zip(&numbers).all(fits)));
            let clues = Clues::of_numbers(Size::square(4), numbers.iter().copied());
            let mut puzzle = rules.instantiate(&clues, &mut cache, &budget).unwrap();
            let Some(cover) = puzzle.ground.cover else {
                continue;
            };
            assert_eq!(
                cover.models(puzzle.ground.propagator).is_some(),
                wanted.len() < 2
            );
            let found = puzzle.two_solutions(&budget).unwrap();
            assert_eq!(found.len(), wanted.len().min(2));
            assert!(found.iter().all(|it| wanted.contains(&&it.values)));
            seen[found.len()] += 1;
        }
        assert!(seen.iter().all(|&count| count >= 10), "{seen:?}");
    }
}
