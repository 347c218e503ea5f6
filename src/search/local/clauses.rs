//! The formula as the fast searches see it: in one array, with no repeated literal and no tautology.

use crate::sat::{Budget, ClauseList, Formula, Lit, Occurrences, OutOfBudget, Var};

/// Clauses in which no variable occurs twice.
#[derive(Debug)]
pub(super) struct Clauses {
    /// The literals of all clauses, end to end.
    literals: Vec<Lit>,
    /// Where each clause starts in `literals`, and then where the last one ends.
    bounds: Vec<u32>,
    /// For each literal, how many clauses contain it.
    frequencies: Vec<u32>,
    /// For each clause of the formula that was left out, how many were kept before it.
    gaps: Vec<u32>,
}

impl Clauses {
    /// What is left of a formula once the `fixed` literals are true.
    pub(super) fn new(
        formula: &Formula,
        fixed: &[Lit],
        budget: &Budget,
    ) -> Result<Self, OutOfBudget> {
        const FIXED: u32 = u32::MAX;
        // For each literal, the number from 1 of the last clause that contained it.
        let mut seen = vec![0; 2 * formula.num_vars()];
        fixed.iter().for_each(|lit| seen[lit.code()] = FIXED);
        let mut frequencies = vec![0; seen.len()];
        let mut literals = Vec::with_capacity(formula.num_literals());
        let mut bounds = Vec::with_capacity(formula.num_clauses() + 1);
        bounds.push(0);
        let mut gaps = Vec::new();
        for (clause, number) in formula.clauses().zip(1..) {
            budget.check_at(number as usize)?;
            let start = literals.len();
            let is_satisfied = clause.iter().any(|&lit| {
                let (same, opposite) = (seen[lit.code()], seen[(!lit).code()]);
                if same != FIXED && opposite != FIXED && same != number {
                    seen[lit.code()] = number;
                    literals.push(lit);
                }
                same == FIXED || opposite == number
            });
            if is_satisfied {
                literals.truncate(start);
                gaps.push(bounds.len() as u32 - 1);
            } else {
                for lit in &literals[start..] {
                    frequencies[lit.code()] += 1;
                }
                bounds.push(literals.len() as u32);
            }
        }
        Ok(Self {
            literals,
            bounds,
            frequencies,
            gaps,
        })
    }

    /// The place that a clause has in the formula.
    pub(super) fn origin(&self, index: usize) -> usize {
        index + self.gaps.partition_point(|&kept| kept as usize <= index)
    }

    /// Renumbers the variables that occur, from 0 and without gaps. Returns the former variable of
    /// each.
    pub(super) fn drop_unused_vars(&mut self) -> Vec<Var> {
        let occurs = |var: &Var| self.frequencies[var.positive().code()..][..2] != [0, 0];
        let all = (0..self.num_vars()).map(Var::from_index);
        let used: Vec<_> = all.filter(occurs).collect();
        if used.len() < self.num_vars() {
            let mut renamed = vec![Var::from_index(0); self.num_vars()];
            for (index, var) in used.iter().enumerate() {
                renamed[var.index()] = Var::from_index(index);
            }
            for lit in &mut self.literals {
                *lit = renamed[lit.var().index()].lit(lit.is_positive());
            }
            let literals = used.iter().flat_map(|var| [var.positive(), var.negative()]);
            self.frequencies = literals.map(|lit| self.frequencies[lit.code()]).collect();
        }
        used
    }

    pub(super) fn num_vars(&self) -> usize {
        self.frequencies.len() / 2
    }

    pub(super) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    pub(super) fn num_literals(&self) -> usize {
        self.literals.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &[Lit] {
        &self.literals[self.bounds[index] as usize..self.bounds[index + 1] as usize]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[Lit]> {
        let bounds = self.bounds.windows(2);
        bounds.map(|bounds| &self.literals[bounds[0] as usize..bounds[1] as usize])
    }

    /// Visits each clause, with its position, unless the budget is spent on the way.
    #[inline]
    pub(super) fn visit(
        &self,
        budget: &Budget,
        mut visitor: impl FnMut(usize, &[Lit]),
    ) -> Result<(), OutOfBudget> {
        for (index, clause) in self.iter().enumerate() {
            budget.check_at(index)?;
            visitor(index, clause);
        }
        Ok(())
    }

    /// For each literal, by its code, how many clauses contain it.
    pub(super) fn frequencies(&self) -> &[u32] {
        &self.frequencies
    }

    pub(super) fn occurrences(&self, budget: &Budget) -> Result<Occurrences, OutOfBudget> {
        Occurrences::with_frequencies(self, &self.frequencies, budget)
    }

    /// How many clauses contain the commonest literal.
    pub(super) fn top_frequency(&self) -> usize {
        self.frequencies.iter().max().map_or(0, |&top| top as usize)
    }

    pub(super) fn profile(&self) -> Profile {
        let lengths = || self.iter().map(<[Lit]>::len);
        let width = lengths().max().unwrap_or(0);
        let full = lengths().filter(|&length| length == width).count();
        Profile {
            vars: self.num_vars(),
            clauses: self.len(),
            has_empty_clause: lengths().any(|length| length == 0),
            binaries: lengths().filter(|&length| length == 2).count(),
            width,
            uniform: width >= 3 && full >= self.len() - self.len() / 10,
            dispersion: self.dispersion(),
            top_frequency: self.top_frequency(),
        }
    }

    fn dispersion(&self) -> f64 {
        let mean = self.num_literals() as f64 / self.num_vars() as f64;
        let by_var = self.frequencies.chunks_exact(2);
        let deviations = by_var.map(|both| f64::from(both[0]) + f64::from(both[1]) - mean);
        deviations.map(|by| by * by).sum::<f64>() / self.num_literals() as f64
    }
}

impl ClauseList for Clauses {
    fn num_vars(&self) -> usize {
        self.num_vars()
    }

    fn num_clauses(&self) -> usize {
        self.len()
    }

    #[inline]
    fn clause(&self, index: usize) -> &[Lit] {
        self.get(index)
    }
}

/// The statistics of a formula from which the default parameters follow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Profile {
    pub(super) vars: usize,
    pub(super) clauses: usize,
    pub(super) has_empty_clause: bool,
    /// How many clauses have two literals.
    binaries: usize,
    /// The length of the longest clause.
    pub(super) width: usize,
    /// Whether it looks like random k-SAT: nine clauses in ten have the full width, of 3 or more.
    pub(super) uniform: bool,
    /// The variance of the variables' frequencies, divided by their mean. It is about 1 in a random
    /// formula.
    dispersion: f64,
    pub(super) top_frequency: usize,
}

impl Profile {
    /// For a formula small enough to need no budget.
    pub(super) fn of(formula: &Formula) -> Self {
        let clauses = Clauses::new(formula, &[], &Budget::unlimited());
        clauses.expect("the budget has no limit").profile()
    }

    /// Whether it could be a hard random formula. With fewer than `2^width / 3` clauses for each
    /// variable, a random formula is solved by the first try, so a formula that survives that try
    /// has structure. So has one whose variables occur much less evenly than by chance.
    pub(super) fn may_be_random(&self) -> bool {
        let dense = (self.vars as u128) << self.width.min(64) <= 3 * self.clauses as u128;
        self.uniform && dense && self.dispersion < 2.0
    }

    /// Whether 99 clauses in 100 are binary. Break counts then vary widely.
    pub(super) fn is_mostly_binary(&self) -> bool {
        self.binaries >= self.clauses - self.clauses / 100
    }
}

/// The distinct literals of a clause as it was written, each with the position where it first occurs.
pub(super) fn distinct(clause: &[Lit]) -> Vec<(usize, Lit)> {
    let mut literals: Vec<_> = clause.iter().copied().enumerate().collect();
    literals.sort_by_key(|&(_, lit)| lit);
    literals.dedup_by_key(|&mut (_, lit)| lit);
    literals.sort_unstable();
    literals
}
