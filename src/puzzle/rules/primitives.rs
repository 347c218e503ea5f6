//! The primitives of a propagator: what each knows of its inputs, which of them have news, and the
//! findings that are reasons for literals on the trail.

use std::collections::VecDeque;

use super::propagator::{Broken, FOUND, Propagator};
use crate::logic::primitive::{Constraint, Finding, Primitive};
use crate::sat::Lit;

struct Running {
    constraint: Constraint<Lit>,
    is_implied: bool,
    known: Vec<Option<bool>>,
    /// The queue that it waits in. A lazy primitive spans the grid, so the others go first, and
    /// connectivity, which forces the least, goes last.
    queue: usize,
    is_awake: bool,
}

impl Running {
    /// What propagates where all the rules hold.
    fn primitive(&self) -> &dyn Primitive {
        let Constraint {
            exact, stronger, ..
        } = &self.constraint;
        &**stronger.as_ref().unwrap_or(exact)
    }

    fn stronger_conflicts(&self) -> Vec<Finding> {
        let stronger = self.constraint.stronger.as_ref();
        stronger.map_or(Vec::new(), |it| it.conflicts(&self.known))
    }

    /// The literal that gives an input a value.
    fn lit(&self, (at, value): (usize, bool)) -> Lit {
        let input = self.constraint.inputs[at];
        if value { input } else { !input }
    }

    /// The true literal of a known input.
    fn held(&self, at: usize) -> Lit {
        self.lit((at, self.known[at].expect("a reason is known")))
    }
}

struct Found {
    finding: Finding,
    by: usize,
    /// It was made from this much of the trail.
    trail: usize,
}

/// How a player's marks break a primitive.
pub(super) struct Breach {
    pub(super) instance: usize,
    pub(super) literals: Vec<Lit>,
    /// What cuts those literals off, if that is the fault.
    pub(super) wall: Option<Vec<Lit>>,
    /// The fault in the primitive's own words, where those were asked for.
    pub(super) remark: Option<String>,
}

#[derive(Default)]
pub(super) struct Primitives {
    all: Vec<Running>,
    /// For each variable, the primitives that it is an input of, with its position and its sign.
    /// Later variables have none.
    uses: Vec<Vec<(u32, u32, bool)>>,
    /// How many literals of the trail are reflected in each `known`.
    noticed: usize,
    awake: [VecDeque<u32>; 3],
    found: Vec<Found>,
    fresh: Vec<Finding>,
}

impl Primitives {
    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Whether none of them misses a consequence.
    pub(super) fn are_complete(&self) -> bool {
        self.all.iter().all(|it| it.primitive().is_complete())
    }

    pub(super) fn add(&mut self, constraint: Constraint<Lit>, is_implied: bool) {
        for (at, lit) in (0..).zip(&constraint.inputs) {
            let var = lit.var().index();
            if self.uses.len() <= var {
                self.uses.resize(var + 1, Vec::new());
            }
            self.uses[var].push((self.all.len() as u32, at, lit.is_positive()));
        }
        self.all.push(Running {
            known: vec![None; constraint.inputs.len()],
            queue: usize::from(constraint.exact.is_lazy())
                + usize::from(constraint.exact.neighbours().is_some()),
            is_awake: false,
            is_implied,
            constraint,
        });
    }

    /// Keeps those of the first rule instances. The trail must be empty.
    pub(super) fn truncate(&mut self, instances: usize) {
        self.rest();
        while let Some(last) = self.all.pop_if(|it| it.constraint.instance >= instances) {
            for lit in last.constraint.inputs {
                self.uses[lit.var().index()].pop();
            }
        }
    }

    /// How many inputs the constraints of connectivity have that wait to be run.
    pub(super) fn backlog(&self) -> u64 {
        (self.awake[2].iter())
            .map(|&it| self.all[it as usize].known.len() as u64)
            .sum()
    }

    pub(super) fn wake_all(&mut self) {
        for (index, running) in (0..).zip(&mut self.all) {
            if !std::mem::replace(&mut running.is_awake, true) {
                self.awake[running.queue].push_back(index);
            }
        }
    }

    fn rest(&mut self) {
        for queue in &mut self.awake {
            (queue.drain(..)).for_each(|index| self.all[index as usize].is_awake = false);
        }
    }

    /// Takes in the new literals of the trail, and wakes the primitives that they are inputs of.
    pub(super) fn notice(&mut self, trail: &[Lit]) {
        if self.all.is_empty() {
            return;
        }
        for lit in &trail[self.noticed..] {
            for &(index, at, sign) in self.uses.get(lit.var().index()).into_iter().flatten() {
                let running = &mut self.all[index as usize];
                running.known[at as usize] = Some(sign == lit.is_positive());
                if !std::mem::replace(&mut running.is_awake, true) {
                    self.awake[running.queue].push_back(index);
                }
            }
        }
        self.noticed = trail.len();
    }

    /// Forgets all but the start of the trail, whose news are taken to have been dealt with.
    pub(super) fn undo(&mut self, trail: &[Lit], length: usize) {
        while self.found.pop_if(|it| it.trail >= length).is_some() {}
        if length < self.noticed {
            for lit in &trail[length..self.noticed] {
                for &(index, at, _) in self.uses.get(lit.var().index()).into_iter().flatten() {
                    self.all[index as usize].known[at as usize] = None;
                }
            }
            self.noticed = length;
            self.rest();
        }
    }

    /// The rule instance of a finding.
    pub(super) fn instance(&self, finding: usize) -> usize {
        self.all[self.found[finding].by].constraint.instance
    }

    /// Whether a finding came with its reason.
    pub(super) fn has_reason(&self, finding: usize) -> bool {
        self.found[finding].finding.because.is_some()
    }

    /// The rule instances of the primitives that have an unknown input, or a conflict.
    pub(super) fn unmet(&self) -> impl Iterator<Item = usize> {
        let is_unmet = |it: &&Running| {
            !it.is_implied
                && (it.known.contains(&None)
                    || !it.constraint.exact.conflicts(&it.known).is_empty())
        };
        (self.all.iter().filter(is_unmet)).map(|it| it.constraint.instance)
    }

    /// The conflicts of each rule's own primitive, which relies on no other rule.
    pub(super) fn breaches(&self, in_words: bool) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for running in self.all.iter().filter(|it| !it.is_implied) {
            let Constraint {
                exact, instance, ..
            } = &running.constraint;
            // A loop that has closed beside other lines is wrong before anything is cut off.
            let mut conflicts = exact.conflicts(&running.known);
            let is_exact = !conflicts.is_empty();
            if !is_exact && exact.is_lazy() && running.known.contains(&None) {
                conflicts = running.stronger_conflicts();
            }
            for conflict in conflicts {
                let because = conflict.because.iter().flatten().copied();
                let held = |at| running.held(at);
                let (literals, wall) = match exact.cut_off(&conflict) {
                    Some(stray) => {
                        let wall = because.filter(|&at| running.known[at] == Some(false));
                        (vec![held(stray)], Some(wall.map(held).collect()))
                    }
                    None => (because.map(held).collect(), None),
                };
                let finder = if is_exact {
                    &**exact
                } else {
                    running.primitive()
                };
                let said = || finder.sentence(&running.known, &conflict, &|_| "a border".into());
                breaches.push(Breach {
                    remark: in_words.then(said).flatten(),
                    instance: *instance,
                    literals,
                    wall,
                });
            }
        }
        breaches
    }
}

impl Propagator {
    pub(super) fn run_awake(&mut self, connectivity_too: bool) -> Result<bool, Broken> {
        let trail = self.trail().len();
        while let Some(by) = (self.primitives.awake[..=1 + usize::from(connectivity_too)]
            .iter_mut())
        .find_map(VecDeque::pop_front)
        {
            let (by, mut fresh) = (by as usize, std::mem::take(&mut self.primitives.fresh));
            let running = &mut self.primitives.all[by];
            running.is_awake = false;
            running.primitive().propagate(&running.known, &mut fresh);
            self.work += 4 * running.known.len() as u64;
            if let Some(conflict) = fresh.iter().position(|it| it.forced.is_empty()) {
                fresh.swap(0, conflict);
            }
            let outcome =
                (fresh.drain(..)).try_for_each(|finding| self.apply(Found { finding, by, trail }));
            self.primitives.fresh = fresh;
            outcome?;
            if self.trail().len() > trail {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn apply(&mut self, found: Found) -> Result<(), Broken> {
        let reason = FOUND + self.primitives.found.len();
        let mut broken = (found.finding.forced.is_empty()).then_some(Broken::Finding(reason, None));
        for &forced in &found.finding.forced {
            let lit = self.primitives.all[found.by].lit(forced);
            if self.is_true(!lit) {
                broken = Some(Broken::Finding(reason, Some(!lit)));
                break;
            }
            self.set(lit, reason as u32);
        }
        self.primitives.found.push(found);
        broken.map_or(Ok(()), Err)
    }

    /// What the primitive of a finding knew when it made it.
    fn known_for(&self, found: &Found) -> Vec<Option<bool>> {
        let Running {
            constraint, known, ..
        } = &self.primitives.all[found.by];
        let then = |(&lit, &value): (&Lit, &Option<bool>)| {
            value.filter(|_| self.position(lit) < found.trail)
        };
        constraint.inputs.iter().zip(known).map(then).collect()
    }

    /// The true literals that a finding rests on, earliest first: for one literal that it forces,
    /// or else for all that it says.
    pub(super) fn grounds(&self, finding: usize, only: Option<Lit>) -> Vec<Lit> {
        let found = &self.primitives.found[finding];
        let running = &self.primitives.all[found.by];
        let mut grounds = Vec::new();
        let mut take = |inputs: &[usize]| grounds.extend(inputs.iter().map(|&at| running.held(at)));
        if let Some(because) = &found.finding.because {
            take(because);
        } else {
            let (known, primitive) = (self.known_for(found), running.primitive());
            let mut all = found.finding.forced.iter().copied();
            match only {
                None if all.len() > 0 => {
                    all.for_each(|it| take(&primitive.reason(&known, Some(it))))
                }
                _ => take(&primitive.reason(&known, all.find(|&it| Some(running.lit(it)) == only))),
            }
        }
        grounds.sort_unstable_by_key(|&lit| self.position(lit));
        grounds.dedup();
        grounds
    }

    /// The primitive whose finding is this reason.
    pub(super) fn primitive_of(&self, reason: usize) -> Option<&dyn Primitive> {
        let found = &self.primitives.found[reason.checked_sub(FOUND)?];
        Some(self.primitives.all[found.by].primitive())
    }

    /// What a primitive says of the finding that is this reason. `name` gives the place of one of
    /// its inputs, and gets the literal that is true if that has a value.
    pub(super) fn sentence(&self, reason: usize, name: &dyn Fn(Lit) -> String) -> Option<String> {
        let found = &self.primitives.found[reason.checked_sub(FOUND)?];
        let running = &self.primitives.all[found.by];
        let name = |at: usize| name(running.lit((at, !self.is_true(running.lit((at, false))))));
        (running.primitive()).sentence(&self.known_for(found), &found.finding, &name)
    }
}
