//! An instance of a kind of puzzle: its clues, its ground rules, and the solvers at work on it.

use super::Rules;
use super::ground::{GroundCache, GroundRules};
use super::search::{Query, Search};
use super::solver::RulesSolver;
use super::wording::Wording;
use crate::logic::audit::Stated;
use crate::puzzle::{Answer, Clues, PuzzleError, PuzzleResult, Sign};
use crate::sat::{Budget, Lit};

pub(super) struct PuzzleInstance<'a> {
    pub(super) rules: &'a Rules,
    pub(super) clues: &'a Clues,
    pub(super) ground: GroundRules<'a>,
    pub(super) sign: Sign,
    /// The budget that it was opened with, which also limits grounding the rules again for the
    /// solver.
    pub(super) budget: Budget,
    /// Made when it is first needed.
    pub(super) rules_solver: Option<RulesSolver>,
    /// The same puzzle with its unproved lemmas, which this one then lacks.
    pub(super) with_lemmas: Option<Box<PuzzleInstance<'a>>>,
    /// The first two solutions, as far as they are known.
    first_solutions: Vec<Answer>,
    /// Whether the [`super::cover::Cover`] has shown that there are no others, once it was asked.
    are_all: Option<bool>,
    /// It finds none of those, and none that it has returned.
    search: Search,
    /// Solutions that were returned or excluded, and that `search` may have no blocking clause for.
    pub(super) excluded: Vec<Answer>,
    /// How many of the first solutions `enumerate` has been through.
    enumerated: usize,
}

impl Rules {
    /// Grounds the rules that hold for a puzzle, and refuses a clue that they cannot take.
    pub(super) fn instantiate<'a>(
        &'a self,
        clues: &'a Clues,
        cache: &'a mut GroundCache,
        budget: &Budget,
    ) -> PuzzleResult<PuzzleInstance<'a>> {
        let rules = self.of(clues);
        let instance = rules.instantiate_unchecked(clues, cache, budget)?;
        rules.check_clues(clues, &instance.ground)?;
        Ok(instance)
    }

    /// Grounds these very rules, and lets a clue without a meaning stand.
    pub(super) fn instantiate_unchecked<'a>(
        &'a self,
        clues: &'a Clues,
        cache: &'a mut GroundCache,
        budget: &Budget,
    ) -> PuzzleResult<PuzzleInstance<'a>> {
        if clues.size.area() == 0 {
            return Err(PuzzleError::Refused("the puzzle has no cells".into()));
        } else if self.program.uses_regions && clues.regions.is_none() {
            return Err(PuzzleError::Refused(
                "the rules use regions, and the puzzle has none".into(),
            ));
        }
        Ok(PuzzleInstance::new(
            self,
            clues,
            cache.expand(self, clues, budget)?,
            budget,
        ))
    }
}

impl<'a> PuzzleInstance<'a> {
    fn new(rules: &'a Rules, clues: &'a Clues, ground: GroundRules<'a>, budget: &Budget) -> Self {
        Self {
            sign: rules.sign(),
            rules,
            clues,
            ground,
            budget: budget.clone(),
            rules_solver: None,
            with_lemmas: None,
            first_solutions: Vec::new(),
            are_all: None,
            search: Search::default(),
            excluded: Vec::new(),
            enumerated: 0,
        }
    }

    pub(super) fn wording(&self) -> Wording<'a> {
        Wording {
            sign: self.sign,
            atoms: self.ground.atoms,
            program: &self.rules.program,
            alphabet: &self.clues.alphabet,
        }
    }

    pub(super) fn rules_solver(&mut self) -> PuzzleResult<&mut RulesSolver> {
        Ok(match &mut self.rules_solver {
            Some(rules_solver) => rules_solver,
            unset => unset.insert(RulesSolver::new(
                self.rules.theory(self.clues, &self.budget)?,
                self.ground.atoms,
            )?),
        })
    }

    /// The rules as a theory for an audit, without the rules of these numbers.
    pub(super) fn stated(&self, without: &[usize]) -> PuzzleResult<Stated> {
        let theory = self.rules.theory(self.clues, &self.budget)?;
        Ok(Stated::new(
            theory.without(without),
            self.ground.atoms.len(),
        )?)
    }

    /// Whether the first solutions are known to be all, without a search on the propagator.
    fn is_covered(&mut self) -> bool {
        *self.are_all.get_or_insert_with(|| {
            let GroundRules {
                cover,
                propagator,
                atoms,
                ..
            } = &self.ground;
            let Some(model) = cover.and_then(|cover| cover.models(propagator)) else {
                return false;
            };
            let answers = model.map(|true_vars| atoms.decode_true(true_vars.into_iter()));
            (self.first_solutions)
                .extend(answers.map(|it| it.expect("the rules give each cell one value")));
            true
        })
    }

    /// The first solution or the second, if there is one.
    fn solution(&mut self, index: usize, budget: &Budget) -> PuzzleResult<Option<&Answer>> {
        while !self.is_covered()
            && self.first_solutions.len() <= index
            && let Some(solution) = self
                .search
                .solve(&mut self.ground, Query::default(), budget)?
        {
            self.search.exclude(&self.ground, &solution);
            self.first_solutions.push(solution);
        }
        Ok(self.first_solutions.get(index))
    }

    /// Two solutions, or fewer if there are no more.
    pub(super) fn two_solutions(&mut self, budget: &Budget) -> PuzzleResult<Vec<Answer>> {
        self.solution(1, budget)?;
        Ok(self.first_solutions.clone())
    }

    /// A solution that was not returned or excluded before.
    pub(super) fn enumerate(&mut self, budget: &Budget) -> PuzzleResult<Option<Answer>> {
        while self.enumerated < 2 {
            let solution = self.solution(self.enumerated, budget)?.cloned();
            self.enumerated += 1;
            if solution
                .as_ref()
                .is_none_or(|it| !self.excluded.contains(it))
            {
                return Ok(solution);
            }
        }
        if self.is_covered() {
            return Ok(None);
        }
        for solution in self.excluded.drain(..) {
            self.search.exclude(&self.ground, &solution);
        }
        let solution = self
            .search
            .solve(&mut self.ground, Query::default(), budget)?;
        self.excluded.extend(solution.clone());
        Ok(solution)
    }

    /// The givens: the unit constraints that set the value of a cell which has a clue, and the
    /// cells that take no part in the answer.
    pub(super) fn given_literals(&self) -> Vec<Lit> {
        let propagator = &*self.ground.propagator;
        let stated =
            (0..propagator.constraints.len()).filter_map(|at| match propagator.literals(at) {
                &[only] if self.ground.gives_value(only) => Some(only),
                _ => None,
            });
        let has_clue = |lit: &Lit| {
            let mark = self.ground.atoms.mark_of(lit.var());
            mark.is_some_and(|mark| mark.side.is_none() && self.clues.clue(mark.cell).is_some())
        };
        let closed = (self.ground.closed()).filter_map(|cell| self.ground.atoms.lit_with(cell, 0));
        stated.filter(has_clue).chain(closed).collect()
    }
}
