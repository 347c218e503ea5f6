//! The ground rules of one puzzle: every quantifier expanded, and the result loaded in a
//! propagator.
//!
//! They have two parts. The common part depends only on the size of the grid, and is cached for the
//! next puzzle of a batch. The particular part reads the clues.

use std::collections::BTreeSet;

use super::Rules;
use super::bad_clues::not_square;
use super::cover::Cover;
use super::propagator::Propagator;
use crate::logic::Theory;
use crate::logic::expand::{Part, Value};
use crate::puzzle::{Atoms, Cell, Clues, PuzzleError, PuzzleResult, Size, Values, Variant};
use crate::sat::{Budget, Lit, Var};

/// The cache holds the common part for this many sizes, and drops the least recently used.
const SIZES_CACHED: usize = 8;
/// A [`Cover`] takes about as long to make as it saves on this many puzzles.
const USES_BEFORE_COVER: usize = 8;

#[derive(Default)]
pub(super) struct GroundCache(Vec<Common>);

struct Common {
    /// The size of the grid and of its boxes, and the rules that the puzzle states.
    key: (Size, Option<Size>, Variant),
    theory: Theory,
    atoms: Atoms,
    propagator: Propagator,
    vars: usize,
    /// How many puzzles it has served.
    uses: usize,
    cover: Option<Cover>,
}

/// A rule instance is one rule with values for its indices, such as "row 3 holds one 7". The
/// instances of the common part are numbered first. The first variables are the atoms of the grid.
pub(super) struct GroundRules<'a> {
    pub(super) propagator: &'a mut Propagator,
    pub(super) atoms: &'a Atoms,
    /// The steps of expansion that this puzzle took, not counting what came from the cache.
    pub(super) steps: usize,
    pub(super) cover: Option<&'a Cover>,
    /// Room for probing.
    pub(super) depths: Vec<usize>,
    common: &'a Theory,
    particular: Theory,
}

impl GroundCache {
    /// What is left to expand of a puzzle like the last one, if its common part is known to hold.
    pub(super) fn rest(&self, rules: &Rules) -> Part<'_> {
        let common = self.0.first().filter(|_| rules.declares_by_size);
        common.map_or(Part::Unnamed, |it| Part::Particular(&it.theory))
    }

    pub(super) fn expand<'a>(
        &'a mut self,
        rules: &Rules,
        clues: &Clues,
        budget: &Budget,
    ) -> PuzzleResult<GroundRules<'a>> {
        let key = (clues.size, clues.boxes, clues.variant.clone());
        let known = self.0.iter().position(|common| common.key == key);
        match known {
            Some(at) if rules.declares_by_size => self.0[..=at].rotate_right(1),
            _ => {
                self.0.retain(|common| common.key != key);
                self.0.truncate(SIZES_CACHED - 1);
                self.0.insert(0, Common::new(rules, clues, budget)?);
            }
        }
        let Common {
            theory,
            atoms,
            propagator,
            vars,
            uses,
            cover,
            ..
        } = &mut self.0[0];
        propagator.truncate(theory.instances.len(), *vars);
        *uses += 1;
        if *uses == USES_BEFORE_COVER {
            *cover = Cover::new(propagator);
        }
        let particular = match rules.declares_by_size {
            true => rules.expand(clues, Part::Particular(theory), budget)?,
            false => Theory::default(),
        };
        if rules.declares_by_size {
            // The new variables of the particular part are renumbered to follow the common helpers.
            let shared = theory.atoms().num_vars();
            let shift = |var: Var| {
                if var.index() < shared {
                    0
                } else {
                    *vars - shared
                }
            };
            let renumber = |var: Var| Var::from_index(var.index() + shift(var));
            propagator.add(
                particular.counts()?,
                theory.instances.len(),
                renumber,
                budget,
            )?;
        }
        propagator.work = 0;
        Ok(GroundRules {
            steps: match rules.declares_by_size {
                true => particular.steps,
                false => theory.steps,
            },
            propagator,
            atoms,
            cover: cover.as_ref(),
            depths: Vec::new(),
            common: theory,
            particular,
        })
    }
}

impl Common {
    fn new(rules: &Rules, clues: &Clues, budget: &Budget) -> PuzzleResult<Self> {
        let part = if rules.declares_by_size {
            Part::Common
        } else {
            Part::Unnamed
        };
        let theory = rules.expand(clues, part, budget)?;
        let atoms = atoms(&theory, clues.size)?;
        let mut propagator = Propagator::default();
        propagator.add(theory.counts()?, 0, |var| var, budget)?;
        Ok(Self {
            key: (clues.size, clues.boxes, clues.variant.clone()),
            vars: propagator.num_vars(),
            uses: 0,
            cover: None,
            theory,
            atoms,
            propagator,
        })
    }
}

/// The atoms of the layers that the rules declare.
fn atoms(theory: &Theory, size: Size) -> PuzzleResult<Atoms> {
    let kind = theory.program.schema.edges.as_ref().map(|it| it.1);
    let edges = theory.edges().map(|edges| match edges.values {
        Some((first, last)) => Values::Range { first, last },
        None => Values::Shading,
    });
    Ok(Atoms::of_layers(
        size,
        values(theory, size)?,
        kind.zip(edges),
    ))
}

/// The values that `grid:` declares for a cell. Fails unless it declares exactly the puzzle's
/// cells.
fn values(theory: &Theory, size: Size) -> PuzzleResult<Option<Values>> {
    let Some(grid) = theory.grid() else {
        return Ok(None);
    };
    let run = |domain: &[Value]| {
        let Value::Int(first) = domain[0] else {
            return None;
        };
        let is_run = domain
            .iter()
            .zip(first..=i64::MAX)
            .all(|(&value, n)| value == Value::Int(n));
        let last = first
            .checked_add(domain.len() as i64 - 1)
            .filter(|_| is_run)?;
        Some((u32::try_from(first).ok()?, u32::try_from(last).ok()?))
    };
    let (height, width) = (grid.domains[0].len(), grid.domains[1].len());
    if width == height && size.width != size.height {
        return Err(not_square(size));
    } else if size != (Size { width, height }) {
        return Err(PuzzleError::Refused(format!(
            "the puzzle is {size}, but for it the rules declare a grid of {width}×{height}"
        )));
    }
    let from_one = grid.domains[..2]
        .iter()
        .all(|domain| matches!(run(domain), Some((1, _))));
    let layer = theory.program.schema.grid.as_ref();
    match grid.domains.get(2).map(|domain| run(domain)) {
        None if from_one => Ok(Some(Values::Shading)),
        Some(Some((first, last))) if from_one => Ok(Some(Values::Range { first, last })),
        // Words are the values from 1, and none is 0.
        Some(None) if from_one && layer.is_some_and(|it| !it.words.is_empty()) => {
            let last = layer.map_or(0, |it| it.words.len() as u32);
            let first = (last + 1).saturating_sub(grid.domains[2].len() as u32);
            Ok(Some(Values::Range { first, last }))
        }
        _ => {
            let message = "rows and columns count from 1, and a cell's values are a range of numbers from 0 or more, as in `grid: digit(1..rows, 1..cols, 1..9)`";
            Err(theory.error(grid.span, message).into())
        }
    }
}

impl GroundRules<'_> {
    /// The part that holds a rule instance, and the instance's number within it.
    pub(super) fn locate(&self, instance: usize) -> (&Theory, usize) {
        match instance.checked_sub(self.common.instances.len()) {
            Some(own) => (&self.particular, own),
            None => (self.common, instance),
        }
    }

    pub(super) fn num_instances(&self) -> usize {
        self.common.instances.len() + self.particular.instances.len()
    }

    /// The part that holds the rules which read the clues.
    pub(super) fn reading_clues(&self) -> &Theory {
        // If nothing can be cached, the common part holds all the rules.
        match self.particular.program.statements.is_empty() {
            true => self.common,
            false => &self.particular,
        }
    }

    /// Whether the rules have atoms of their own beside the grid's.
    pub(super) fn has_other_atoms(&self) -> bool {
        let atoms = [self.common, &self.particular].map(|theory| theory.atoms().num_vars());
        atoms[0].max(atoms[1]) > self.atoms.len()
    }

    pub(super) fn is_of_grid(&self, lit: Lit) -> bool {
        lit.var().index() < self.atoms.len()
    }

    /// The cells that `grid: … on …` leaves out, row by row from 0.
    pub(super) fn closed(&self) -> impl Iterator<Item = usize> {
        (self.common.closed.iter().chain(&self.particular.closed)).copied()
    }

    /// The places of some literals, in order and each once. Helper variables have none.
    pub(super) fn places(&self, literals: impl IntoIterator<Item = Lit>) -> Vec<usize> {
        let places = literals
            .into_iter()
            .map(|lit| self.atoms.place_of(lit.var()));
        Vec::from_iter(places.flatten().collect::<BTreeSet<_>>())
    }

    /// The cells of some literals, in order and each once. An edge has those beside it.
    pub(super) fn cells(&self, literals: impl IntoIterator<Item = Lit>) -> Vec<Cell> {
        let places = literals
            .into_iter()
            .map(|lit| self.atoms.place_of(lit.var()));
        let cells = places
            .flatten()
            .flat_map(|place| self.atoms.cells_at(place));
        Vec::from_iter(cells.collect::<BTreeSet<_>>())
    }

    /// The names of the places of some literals, in order and each once.
    pub(super) fn names(&self, literals: impl IntoIterator<Item = Lit>) -> Vec<String> {
        let places = self.places(literals).into_iter();
        places.map(|place| self.atoms.name(place)).collect()
    }

    /// Walks the implication graph back from some true literals, and stops at assumptions and where
    /// `stops` says so. Returns the literals at which it stopped and those that it passed, each in
    /// trail order.
    pub(super) fn trace(
        &self,
        mut waiting: Vec<Lit>,
        stops: impl Fn(Lit) -> bool,
    ) -> (Vec<Lit>, Vec<Lit>) {
        let (mut ends, mut passed) = (Vec::new(), Vec::new());
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(lit) = waiting.pop() {
            match self.propagator.reason(lit) {
                _ if !seen.insert(lit) => {}
                Some(_) if !stops(lit) => {
                    passed.push(lit);
                    waiting.extend(self.propagator.causes(lit));
                }
                _ => ends.push(lit),
            }
        }
        for literals in [&mut ends, &mut passed] {
            literals.sort_unstable_by_key(|&lit| self.propagator.position(lit));
        }
        (ends, passed)
    }
}
