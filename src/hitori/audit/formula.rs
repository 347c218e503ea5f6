//! Whether a formula, over its cell variables, has exactly a puzzle's solutions.
//!
//! *Too weak* is one SAT problem for each rule: the formula, and a witness that the rule is broken.
//! *Too strong* asks that some model exist for every solution, so the solutions are tried one by one.

use rustc_hash::FxHashMap;

use super::Numbering;
use crate::hitori::{Board, Cell, Darker, MinimalSolutions, Shading};
use crate::sat::{Budget, Formula, Lit, OutOfBudget, Solver, Var};

/// How many of the solutions with needless shading are tried. A blank board has billions, and
/// whether they are allowed only decides a note.
const MOST_NEEDLESS: usize = 2_000;

#[derive(Clone, Debug)]
pub(crate) struct Audit {
    /// A shading that the formula allows, though it breaks a rule.
    pub(crate) too_weak: Option<Shading>,
    pub(crate) too_strong: Option<Rejection>,
    pub(crate) needless: Needless,
    /// Another reading of the variables, under which a failed formula would pass.
    pub(crate) slip: Option<Slip>,
}

/// A minimal solution that the formula forbids.
#[derive(Clone, Debug)]
pub(crate) struct Rejection {
    pub(crate) solution: Shading,
    /// The positions of clauses that forbid it together, though not without any one of them.
    pub(crate) clauses: Vec<usize>,
}

/// What a formula that passes does with the solutions that shade more than they need to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Needless {
    Allowed,
    /// It forbids this one.
    Forbidden(Shading),
    /// It allows the first so many, and the rest were not tried.
    Sampled(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slip {
    /// True means the opposite.
    pub(crate) negated: bool,
    /// The cells are numbered column by column.
    pub(crate) by_columns: bool,
}

impl Audit {
    pub(crate) fn passed(&self) -> bool {
        self.too_weak.is_none() && self.too_strong.is_none()
    }
}

pub(crate) fn audit_formula(
    board: &Board,
    formula: &Formula,
    numbering: &Numbering,
    budget: &Budget,
) -> Result<Audit, OutOfBudget> {
    let mut subject = Subject::new(board, formula.clauses(), numbering);
    let (rejected, needless) = subject.try_solutions(MOST_NEEDLESS, budget)?;
    let too_strong = match rejected {
        Some(solution) => Some(Rejection {
            clauses: blame(board, formula, numbering, &solution, budget)?,
            solution,
        }),
        None => None,
    };
    let mut audit = Audit {
        too_weak: subject.breach(budget)?,
        too_strong,
        needless,
        slip: None,
    };
    if !audit.passed() {
        // The verdict stands even if there is no time left for a hint.
        audit.slip = find_slip(board, formula, numbering, budget).unwrap_or(None);
    }
    Ok(audit)
}

fn find_slip(
    board: &Board,
    formula: &Formula,
    given: &Numbering,
    budget: &Budget,
) -> Result<Option<Slip>, OutOfBudget> {
    for (negated, by_columns) in [(true, false), (false, true), (true, true)] {
        let numbering = if by_columns {
            given.by_columns()
        } else {
            given.clone()
        };
        let numbering = if negated {
            numbering.negated()
        } else {
            numbering
        };
        let mut subject = Subject::new(board, formula.clauses(), &numbering);
        if subject.try_solutions(0, budget)?.0.is_none() && subject.breach(budget)?.is_none() {
            return Ok(Some(Slip {
                negated,
                by_columns,
            }));
        }
    }
    Ok(None)
}

/// Some clauses in a solver, with the variables renumbered densely: a formula may declare millions.
struct Subject<'a> {
    board: &'a Board,
    solver: Solver,
    renumbered: FxHashMap<Var, Var>,
    /// For each cell, the solver's literal "it is shaded".
    shaded: Vec<Lit>,
}

impl<'a> Subject<'a> {
    fn new<'c>(
        board: &'a Board,
        clauses: impl IntoIterator<Item = &'c [Lit]>,
        numbering: &Numbering,
    ) -> Self {
        let mut subject = Self {
            board,
            solver: Solver::new(),
            renumbered: FxHashMap::default(),
            shaded: Vec::new(),
        };
        subject.shaded = board
            .cells()
            .map(|cell| subject.renumber(numbering.shaded(cell)))
            .collect();
        clauses
            .into_iter()
            .for_each(|clause| subject.add(clause, None));
        subject
    }

    fn renumber(&mut self, lit: Lit) -> Lit {
        let var = self
            .renumbered
            .entry(lit.var())
            .or_insert_with(|| self.solver.new_var());
        var.lit(lit.is_positive())
    }

    /// Adds a clause of the formula, which holds only while its switch does, if it has one.
    fn add(&mut self, clause: &[Lit], switch: Option<Lit>) {
        let clause: Vec<_> = clause.iter().map(|&lit| self.renumber(lit)).collect();
        self.solver
            .add_clause(clause.into_iter().chain(switch.map(|switch| !switch)));
    }

    fn fresh(&mut self) -> Lit {
        self.solver.new_var().positive()
    }

    fn lit(&self, cell: Cell, shaded: bool) -> Lit {
        let lit = self.shaded[self.board.size().index(cell)];
        if shaded { lit } else { !lit }
    }

    fn literals(&self, shading: &Shading) -> Vec<Lit> {
        self.board
            .cells()
            .map(|cell| self.lit(cell, shading.is_shaded(cell)))
            .collect()
    }

    fn allows(&mut self, shading: &Shading, budget: &Budget) -> Result<bool, OutOfBudget> {
        Ok(self
            .solver
            .solve(&self.literals(shading), budget)
            .decided()?
            .is_some())
    }

    /// Tries every minimal solution and some of the others. Returns the first minimal one that is forbidden.
    fn try_solutions(
        &mut self,
        most_needless: usize,
        budget: &Budget,
    ) -> Result<(Option<Shading>, Needless), OutOfBudget> {
        let mut search = MinimalSolutions::new(self.board, &[], budget)?;
        let (mut needless, mut tried) = (Needless::Allowed, 0);
        while let Some(minimal) = search.next(budget)? {
            if !self.allows(&minimal, budget)? {
                return Ok((Some(minimal), needless));
            }
            let mut darker = Darker::new(self.board, &minimal);
            while needless == Needless::Allowed
                && let Some(solution) = darker.next()
            {
                if tried == most_needless {
                    needless = Needless::Sampled(tried);
                } else if !self.allows(&solution, budget)? {
                    needless = Needless::Forbidden(solution);
                }
                tried += 1;
            }
        }
        Ok((None, needless))
    }

    /// A shading that the formula allows and the rules do not, for the first rule that has one.
    fn breach(&mut self, budget: &Budget) -> Result<Option<Shading>, OutOfBudget> {
        for ways_to_break in [Self::repeats, Self::touches, Self::splits] {
            let (ways, switch) = (ways_to_break(self), self.fresh());
            self.solver
                .add_clause(ways.iter().copied().chain([!switch]));
            if let Some(model) = self.solver.solve(&[switch], budget).decided()? {
                return Ok(Some(Shading::from_fn(self.board.size(), |cell| {
                    model.satisfies(self.lit(cell, true))
                })));
            }
            ways.into_iter()
                .for_each(|way| self.solver.add_clause([!way]));
        }
        Ok(None)
    }

    /// A new literal that implies all of these.
    fn all_of(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        let all = self.fresh();
        literals
            .into_iter()
            .for_each(|lit| self.solver.add_clause([!all, lit]));
        all
    }

    /// A new literal that implies one of these.
    fn any_of(&mut self, literals: impl IntoIterator<Item = Lit>) -> Lit {
        let any = self.fresh();
        self.solver.add_clause(literals.into_iter().chain([!any]));
        any
    }

    fn repeats(&mut self) -> Vec<Lit> {
        let mut ways = Vec::new();
        self.board.for_each_repeat(|repeat| {
            let mut white_before = self.lit(repeat.cells[0], false);
            for &cell in &repeat.cells[1..] {
                let both = [white_before, self.lit(cell, false)];
                ways.push(self.all_of(both));
                white_before = self.any_of(both);
            }
        });
        ways
    }

    fn touches(&mut self) -> Vec<Lit> {
        let pairs = self.board.size().adjacent_pairs();
        pairs
            .map(|pair| self.all_of(pair.map(|cell| self.lit(cell, true))))
            .collect()
    }

    /// No cell is white, or the white cells take two colors, with the same color on any two that
    /// share a side.
    fn splits(&mut self) -> Vec<Lit> {
        let size = self.board.size();
        if size.area() == 0 {
            return Vec::new();
        }
        let colors: Vec<_> = size.cells().map(|_| self.fresh()).collect();
        let color = |cell| colors[size.index(cell)];
        for [this, that] in size.adjacent_pairs() {
            let [this_shaded, that_shaded] = [this, that].map(|cell| self.lit(cell, true));
            self.solver
                .add_clause([this_shaded, that_shaded, color(this), !color(that)]);
            self.solver
                .add_clause([this_shaded, that_shaded, !color(this), color(that)]);
        }
        let used = [true, false].map(|value| {
            let mut white_in_color =
                |cell| self.all_of([self.lit(cell, false), color(cell).var().lit(value)]);
            let cells: Vec<_> = size.cells().map(&mut white_in_color).collect();
            self.any_of(cells)
        });
        vec![self.all_of(used), self.all_of(self.shaded.clone())]
    }
}

/// A minimal set of clauses that forbid a shading, which the formula must forbid.
fn blame(
    board: &Board,
    formula: &Formula,
    numbering: &Numbering,
    shading: &Shading,
    budget: &Budget,
) -> Result<Vec<usize>, OutOfBudget> {
    let mut suspects: Vec<usize> = (0..formula.num_clauses()).collect();
    // Minimising takes a call for each suspect, so it starts afresh on the first core alone.
    for minimise in [false, true] {
        let mut subject = Subject::new(board, [], numbering);
        for lit in subject.literals(shading) {
            subject.solver.add_clause([lit]);
        }
        let switches: Vec<_> = suspects.iter().map(|_| subject.fresh()).collect();
        for (&suspect, &switch) in suspects.iter().zip(&switches) {
            subject.add(formula.clause(suspect), Some(switch));
        }
        let core = if minimise {
            subject
                .solver
                .minimal_core(&switches, budget)?
                .expect("the shading is forbidden")
        } else {
            subject.solver.solve(&switches, budget).decided()?;
            subject.solver.core().to_vec()
        };
        suspects = core
            .iter()
            .map(|switch| suspects[switch.var().index() - switches[0].var().index()])
            .collect();
        suspects.sort_unstable();
    }
    Ok(suspects)
}
