//! Arguments by contradiction, for when no direct technique applies: which cell to argue about.

use super::cases;
use super::marking::{LONG, Marking, Reach};
use super::prover::{Finding, Prover};
use super::step::{Step, Technique};
use super::tables::PerCell;
use crate::hitori::{Cell, Shading};
use crate::puzzle::{Link, Mark, State};
use crate::sat::{Budget, OutOfBudget};

/// The most steps between a supposition and its contradiction in a hard puzzle.
const SHORT_CHAIN: usize = 5;

const SHORT: Reach = Reach {
    distance: SHORT_CHAIN,
    marks: usize::MAX,
};

/// As much as is worth a try before the solver is asked whether a cell is in doubt.
const GLANCE: Reach = Reach {
    distance: SHORT_CHAIN,
    marks: 30,
};

/// The searches for an argument, in the order tried. A chain branches, so many long ones lie within
/// a short reach, where they are far cheaper to find.
const SEARCHES: [(Technique, Reach); 4] = [
    (Technique::Supposition, SHORT),
    (Technique::LongSupposition, SHORT),
    (Technique::LongSupposition, LONG),
    (Technique::Cases, LONG),
];

/// With more open cells than this, one search for the shortest argument serves for many steps.
/// The grade is the same: a harder technique is still only taken up after a search that found none.
const FRESH_SEARCH_LIMIT: usize = 700;

pub(super) struct Arguer {
    solution: Shading,
    /// Cells that are known to differ in some other solution.
    in_doubt: PerCell<bool>,
    prover: Option<Prover>,
    /// What an earlier search found and did not use, best last.
    leads: Vec<(Technique, Cell)>,
}

impl Arguer {
    pub(super) fn new(solution: Shading) -> Self {
        Self {
            in_doubt: PerCell::filled(solution.size(), false),
            solution,
            prover: None,
            leads: Vec::new(),
        }
    }

    /// The step with the shortest argument, in the easiest technique that has one.
    pub(super) fn easiest(
        &mut self,
        position: &mut Marking,
        hardest: Technique,
        budget: &Budget,
    ) -> Result<Option<Step>, OutOfBudget> {
        let mut searches = SEARCHES.into_iter();
        loop {
            while let Some((technique, cell)) = self.leads.pop() {
                if position.is_open(cell)
                    && let Some(step) = self.argue(position, technique, cell, budget)?
                {
                    if position.size.area() - position.marked() <= FRESH_SEARCH_LIMIT {
                        self.leads.clear();
                    }
                    return Ok(Some(step));
                }
            }
            match searches
                .next()
                .filter(|&(technique, _)| technique <= hardest)
            {
                Some((technique, reach)) => self.search(position, technique, reach, budget)?,
                None => return Ok(None),
            }
        }
    }

    /// Every short supposition that fails now.
    pub(super) fn short_suppositions(
        &mut self,
        position: &mut Marking,
        budget: &Budget,
    ) -> Result<Vec<Step>, OutOfBudget> {
        let mut steps = Vec::new();
        for cell in position.size.cells() {
            if position.is_open(cell) {
                steps.extend(self.argue(position, Technique::Supposition, cell, budget)?);
            }
        }
        Ok(steps)
    }

    /// The open cells that differ between solutions.
    pub(super) fn cells_in_doubt(
        &mut self,
        position: &mut Marking,
        budget: &Budget,
    ) -> Result<Vec<Cell>, OutOfBudget> {
        let cells = position.size.cells();
        for cell in cells.clone() {
            if self.is_undecided(position, cell) {
                budget.spend(1)?;
                if !position.refutes(self.wrong(cell), GLANCE) {
                    self.core(position, cell, budget)?;
                }
            }
        }
        Ok(cells.filter(|&cell| self.in_doubt[cell]).collect())
    }

    fn is_undecided(&self, position: &Marking, cell: Cell) -> bool {
        position.is_open(cell) && !self.in_doubt[cell]
    }

    fn wrong(&self, cell: Cell) -> Mark {
        Mark::new(cell, State::of(!self.solution.is_shaded(cell)))
    }

    fn search(
        &mut self,
        position: &mut Marking,
        technique: Technique,
        reach: Reach,
        budget: &Budget,
    ) -> Result<(), OutOfBudget> {
        let mut found = Vec::new();
        for cell in position.size.cells() {
            if !self.is_undecided(position, cell) {
                continue;
            }
            budget.spend(1)?;
            let length = if technique == Technique::Cases {
                self.core(position, cell, budget)?.map(|core| core.len())
            } else {
                (self.chain(position, technique, reach, cell)).map(|chain| chain.len())
            };
            found.extend(length.map(|length| (length, cell)));
        }
        found.sort_unstable();
        self.leads = (found.iter().rev().map(|&(_, cell)| (technique, cell))).collect();
        Ok(())
    }

    fn argue(
        &mut self,
        position: &mut Marking,
        hardest: Technique,
        cell: Cell,
        budget: &Budget,
    ) -> Result<Option<Step>, OutOfBudget> {
        budget.spend(1)?;
        let wrong = self.wrong(cell);
        let reach = if hardest == Technique::Supposition {
            SHORT
        } else {
            LONG
        };
        let (mut because, chain) = match self.chain(position, hardest, reach, cell) {
            Some(chain) => (cells_of(&chain), chain),
            None if hardest < Technique::Cases => return Ok(None),
            None => {
                let Some(core) = self.core(position, cell, budget)? else {
                    return Ok(None);
                };
                let core = Prover::minimal_core(position, &core, Some(wrong), budget)?;
                let core = core.expect("a core stays one when the other cells are blank");
                let chain = cases::tell(position, &core, Some(wrong), budget)?;
                (core, chain)
            }
        };
        because.retain(|&other| other != cell);
        let mut step = Step::new(technique_of(&chain), vec![wrong.opposite()], because);
        step.chain = chain;
        Ok(Some(step))
    }

    /// The chain from the wrong mark on a cell to a broken rule.
    fn chain(
        &self,
        position: &mut Marking,
        hardest: Technique,
        reach: Reach,
        cell: Cell,
    ) -> Option<Vec<Link>> {
        let start = position.checkpoint();
        let outcome = position.suppose(self.wrong(cell), reach);
        let chain = outcome.err().map(|clash| {
            let ending = vec![position.contradiction(clash)];
            position.argument(start, ending)
        });
        position.go_back(start);
        chain.filter(|chain| technique_of(chain) <= hardest)
    }

    /// Cells that rule out the wrong mark on a cell. If there are none, the cell is in doubt.
    fn core(
        &mut self,
        position: &Marking,
        cell: Cell,
        budget: &Budget,
    ) -> Result<Option<Vec<Cell>>, OutOfBudget> {
        let wrong = self.wrong(cell);
        let prover = (self.prover).get_or_insert_with(|| Prover::around(&self.solution));
        Ok(match prover.try_mark(position, wrong, budget)? {
            Finding::Core(cells) => Some(cells),
            Finding::Differences(cells) => {
                for cell in cells {
                    self.in_doubt[cell] = true;
                }
                None
            }
        })
    }
}

fn technique_of(chain: &[Link]) -> Technique {
    if chain.iter().filter(|link| link.is_contradiction()).count() != 1 {
        Technique::Cases
    } else if chain.len() - 2 <= SHORT_CHAIN {
        Technique::Supposition
    } else {
        Technique::LongSupposition
    }
}

/// Every cell that a chain rests on, in order.
fn cells_of(chain: &[Link]) -> Vec<Cell> {
    let mut cells: Vec<_> = chain.iter().flat_map(|link| link.because.clone()).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}
