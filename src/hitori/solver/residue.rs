//! The cells that propagation left open, as a SAT problem with one variable each.
//!
//! Rules 1 and 2 are clauses. Rule 3 is a theory that follows the solver's trail and answers each
//! chain with a clause at the moment it closes. That needs batsat's own interface, which
//! [`crate::sat::Solver`] hides.

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, Theory, TheoryArg, lbool};

use super::partial::{Partial, State};
use crate::hitori::tables::Links;
use crate::sat::{Budget, OutOfBudget};

/// Up to this many open twins get a clause for each pair. More get a ladder, which is linear.
const PAIRWISE: usize = 6;

pub(super) struct Residue {
    solver: batsat::Solver<Meter>,
    connectivity: Connectivity,
    scratch: Vec<Lit>,
}

#[derive(Default)]
struct Meter(Budget);

impl Callbacks for Meter {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.0.charge(1);
    }

    fn stop(&self) -> bool {
        self.0.is_spent()
    }
}

struct Connectivity {
    links: Links,
    /// For each position, the literal "it is shaded", or `Lit::UNDEF` if it is not open.
    shaded: Vec<Lit>,
    /// The position of each variable that is a cell. Those of the ladders come after them.
    positions: Vec<u32>,
    /// How much of the solver's trail is in `links`.
    seen: usize,
    /// `seen` and the length of `links` at the start of each decision level.
    levels: Vec<(usize, usize)>,
}

impl Theory for Connectivity {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        while let Some(&lit) = solver.model().get(self.seen) {
            if lit.sign()
                && let Some(&at) = self.positions.get(lit.var().idx() as usize)
                && !self.links.shade(at as usize)
            {
                let chain = self
                    .links
                    .chain(at as usize)
                    .into_iter()
                    .map(|at| self.shaded[at]);
                let clause: Vec<_> = chain
                    .filter(|&lit| lit != Lit::UNDEF)
                    .map(|lit| !lit)
                    .collect();
                return solver.raise_conflict(&clause, false);
            }
            self.seen += 1;
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.levels.push((self.seen, self.links.len()));
    }

    fn pop_levels(&mut self, count: usize) {
        let level = self.levels.len() - count;
        let (seen, links) = self.levels[level];
        self.levels.truncate(level);
        self.seen = seen;
        self.links.undo_to(links);
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("this theory raises conflicts and propagates nothing")
    }
}

impl Residue {
    /// `partial` must be fully propagated.
    pub(super) fn new(partial: &Partial) -> Self {
        let (twins, frame) = (&partial.twins, partial.twins.frame);
        let mut solver = batsat::Solver::<Meter>::default();
        let open: Vec<_> = frame
            .positions()
            .filter(|&at| partial.state(at) == State::Open)
            .collect();
        let mut shaded = vec![Lit::UNDEF; frame.len()];
        open.iter()
            .for_each(|&at| shaded[at] = Lit::new(solver.new_var_default(), true));
        let connectivity = Connectivity {
            links: partial.links.clone(),
            shaded,
            positions: open.iter().map(|&at| at as u32).collect(),
            seen: 0,
            levels: Vec::new(),
        };
        let mut residue = Self {
            solver,
            connectivity,
            scratch: Vec::new(),
        };
        for &at in &open {
            for side in frame.sides(at).into_iter().filter(|&side| side > at) {
                if let (Some(this), Some(that)) = (residue.lit(at), residue.lit(side)) {
                    residue.add(&[!this, !that]);
                }
            }
        }
        let mut rivals = Vec::new();
        for group in 0..twins.count() {
            rivals.clear();
            rivals.extend(twins.members(group).filter_map(|at| residue.lit(at)));
            residue.at_most_one_white(&rivals);
        }
        residue
    }

    fn lit(&self, at: usize) -> Option<Lit> {
        Some(self.connectivity.shaded[at]).filter(|&lit| lit != Lit::UNDEF)
    }

    fn add(&mut self, clause: &[Lit]) {
        self.scratch.clear();
        self.scratch.extend(clause);
        self.solver.add_clause_reuse(&mut self.scratch);
    }

    fn at_most_one_white(&mut self, shaded: &[Lit]) {
        if shaded.len() <= PAIRWISE {
            for (place, &this) in shaded.iter().enumerate() {
                shaded[..place]
                    .iter()
                    .for_each(|&that| self.add(&[this, that]));
            }
            return;
        }
        let mut white_before = !shaded[0];
        for &this in &shaded[1..] {
            let white_so_far = Lit::new(self.solver.new_var_default(), true);
            self.add(&[!white_before, this]);
            self.add(&[!white_before, white_so_far]);
            self.add(&[this, white_so_far]);
            white_before = white_so_far;
        }
    }

    /// Forbids shading all the open cells among these positions together.
    pub(super) fn forbid(&mut self, positions: impl Iterator<Item = usize>) {
        let clause: Vec<_> = positions.filter_map(|at| Some(!self.lit(at)?)).collect();
        self.add(&clause);
    }

    /// The positions of the open cells that some solution shades, or `None` if there is none.
    pub(super) fn solve(&mut self, budget: &Budget) -> Result<Option<Vec<usize>>, OutOfBudget> {
        self.solver.cb_mut().0 = budget.clone();
        let verdict = self.solver.solve_limited_th(&mut self.connectivity, &[]);
        if verdict == lbool::UNDEF {
            return Err(OutOfBudget);
        }
        let values = self
            .connectivity
            .positions
            .iter()
            .zip(self.solver.get_model());
        let shaded = values.filter(|&(_, &value)| value == lbool::TRUE);
        Ok((verdict == lbool::TRUE).then(|| shaded.map(|(&at, _)| at as usize).collect()))
    }
}
