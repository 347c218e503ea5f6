//! Finding a puzzle's solutions. Each is checked against the rules before it is returned, whichever
//! solver found it, and an external solver's UNSATISFIABLE is confirmed by the puzzle's own solver.

use super::{Answer, Atoms, Cell, Cnf, Puzzle, PuzzleError, PuzzleResult, State};
use crate::sat::{self, Budget, Formula, Model};

type SolveFormula<'a, E> = dyn Fn(&Formula, &Budget) -> Result<sat::Answer, E> + 'a;

/// A search that returns each solution once. `E` is the error of an external solver.
pub(crate) struct Solutions<'a, E = PuzzleError> {
    puzzle: &'a mut dyn Puzzle,
    /// An external solver and its formula, which gains a blocking clause for each solution.
    external: Option<(Box<SolveFormula<'a, E>>, Cnf)>,
    /// The external solver's solutions that the puzzle's own solver has yet to exclude.
    to_exclude: Vec<Answer>,
    /// The first minimal solution that [`Self::next`] returned, and the latest one after it.
    first: Option<Answer>,
    latest: Option<Answer>,
    /// What [`Self::next`] returns before it looks for another minimal solution.
    non_minimal: Option<Box<dyn Iterator<Item = Answer>>>,
}

/// A solution that shows another not to be unique.
pub(crate) enum Second {
    /// It is minimal too, or the kind has no needless shading.
    Rival(Answer),
    /// It only adds needless shading, as all other solutions do.
    NonMinimal(Answer),
}

impl<'a, E: From<PuzzleError>> Solutions<'a, E> {
    /// By the puzzle's own solver.
    pub(crate) fn new(puzzle: &'a mut dyn Puzzle) -> Self {
        Self {
            puzzle,
            external: None,
            to_exclude: Vec::new(),
            first: None,
            latest: None,
            non_minimal: None,
        }
    }

    /// By an external solver, which is run anew on the puzzle's formula for each solution.
    pub(crate) fn external(
        puzzle: &'a mut dyn Puzzle,
        cnf: Cnf,
        solve: impl Fn(&Formula, &Budget) -> Result<sat::Answer, E> + 'a,
    ) -> Self {
        let external = Some((Box::new(solve) as _, cnf));
        Self {
            external,
            ..Self::new(puzzle)
        }
    }

    pub(crate) fn puzzle(&self) -> &dyn Puzzle {
        self.puzzle
    }

    /// The next solution that has no needless shading.
    pub(crate) fn next_minimal(&mut self, budget: &Budget) -> Result<Option<Answer>, E> {
        let Some((solve, cnf)) = &mut self.external else {
            return Ok(self.next_by_own_solver(budget)?);
        };
        let Some(model) = decided(solve(cnf.formula(), budget)?)? else {
            self.confirm_no_other(budget)?;
            return Ok(None);
        };
        let solution = Decoded::new(self.puzzle, &cnf.atoms, &model)?.minimal;
        // Blocking only the shaded cells also blocks every solution that adds needless shading.
        let blocks_all = self.puzzle.needless_shading().is_none();
        let blocked =
            (cnf.atoms.marks(&solution)).filter(|it| blocks_all || it.state == State::Shaded);
        cnf.exclude(Vec::from_iter(blocked));
        self.to_exclude.push(solution.clone());
        Ok(Some(solution))
    }

    /// The next of all solutions: each minimal one is followed by those that add to its shading.
    pub(crate) fn next(&mut self, budget: &Budget) -> Result<Option<Answer>, E> {
        budget.check().map_err(PuzzleError::from)?;
        if let Some(solution) = self.non_minimal.as_mut().and_then(Iterator::next) {
            confirm(self.puzzle, &solution)?;
            return Ok(Some(solution));
        }
        let Some(minimal) = self.next_minimal(budget)? else {
            return Ok(None);
        };
        self.non_minimal = (self.puzzle.needless_shading()).map(|it| it.non_minimal(&minimal));
        match self.first {
            None => self.first = Some(minimal.clone()),
            Some(_) => self.latest = Some(minimal.clone()),
        }
        Ok(Some(minimal))
    }

    /// The next solutions of [`Self::next`], up to a number.
    pub(crate) fn take(&mut self, most: usize, budget: &Budget) -> Result<Vec<Answer>, E> {
        let found = std::iter::from_fn(|| self.next(budget).transpose());
        found.take(most).collect()
    }

    /// Another solution than `first`, the only one returned so far. `None` proves it unique.
    pub(crate) fn second(&mut self, first: &Answer, budget: &Budget) -> Result<Option<Second>, E> {
        let rival = self.next_minimal(budget)?;
        Ok(self.classify(first, rival)?)
    }

    /// Like [`Self::second`], without running the external solver.
    pub(crate) fn second_by_own_solver(
        &mut self,
        first: &Answer,
        budget: &Budget,
    ) -> PuzzleResult<Option<Second>> {
        let rival = self.next_by_own_solver(budget)?;
        self.classify(first, rival)
    }

    /// Like [`Self::second`], once [`Self::next`] has returned every solution.
    pub(crate) fn second_of_listed(&mut self) -> PuzzleResult<Option<Second>> {
        let (first, rival) = (self.first.take(), self.latest.take());
        first.map_or(Ok(None), |first| self.classify(&first, rival))
    }

    /// Whether needless shading can be added to a minimal solution. This takes no search.
    pub(crate) fn has_non_minimal(&self, minimal: &Answer) -> bool {
        self.first_non_minimal(minimal).is_some()
    }

    fn first_non_minimal(&self, minimal: &Answer) -> Option<Answer> {
        self.puzzle.needless_shading()?.non_minimal(minimal).next()
    }

    fn classify(&mut self, first: &Answer, rival: Option<Answer>) -> PuzzleResult<Option<Second>> {
        if let Some(rival) = rival {
            return Ok(Some(Second::Rival(rival)));
        }
        let other = self.first_non_minimal(first);
        other.iter().try_for_each(|it| confirm(self.puzzle, it))?;
        Ok(other.map(Second::NonMinimal))
    }

    fn next_by_own_solver(&mut self, budget: &Budget) -> PuzzleResult<Option<Answer>> {
        for solution in self.to_exclude.drain(..) {
            self.puzzle.exclude(&solution, budget)?;
        }
        let solution = self.puzzle.next_solution(budget)?;
        solution
            .iter()
            .try_for_each(|it| confirm(self.puzzle, it))?;
        Ok(solution)
    }

    /// UNSATISFIABLE comes with no evidence, so the puzzle's own solver must agree with it.
    fn confirm_no_other(&mut self, budget: &Budget) -> PuzzleResult<()> {
        let article = if self.to_exclude.is_empty() {
            "a"
        } else {
            "another"
        };
        match self.next_by_own_solver(budget)? {
            None => Ok(()),
            Some(_) => Err(PuzzleError::WrongAnswer(format!(
                "the solver is wrong: it answered UNSATISFIABLE, but the puzzle has {article} solution"
            ))),
        }
    }
}

/// The solution in a model of a puzzle's formula.
pub(crate) struct Decoded {
    pub(crate) as_modelled: Answer,
    /// The same, with the `needless` cells white.
    pub(crate) minimal: Answer,
    pub(crate) needless: Vec<Cell>,
}

impl Decoded {
    fn new(puzzle: &mut dyn Puzzle, atoms: &Atoms, model: &Model) -> PuzzleResult<Self> {
        let as_modelled = atoms.decode(model).map_err(wrong_model)?;
        confirm(puzzle, &as_modelled)?;
        let mut minimal = as_modelled.clone();
        let needless = (puzzle.needless_shading()).map(|it| it.whiten_needless(&mut minimal));
        Ok(Self {
            as_modelled,
            minimal,
            needless: needless.unwrap_or_default(),
        })
    }
}

/// Checks a SAT solver's answer for the puzzle's formula. `None` means that there is no solution.
pub(crate) fn decode(
    puzzle: &mut dyn Puzzle,
    atoms: &Atoms,
    answer: sat::Answer,
    budget: &Budget,
) -> PuzzleResult<Option<Decoded>> {
    match decided(answer)? {
        Some(model) => Decoded::new(puzzle, atoms, &model).map(Some),
        None => <Solutions>::new(puzzle)
            .confirm_no_other(budget)
            .map(|()| None),
    }
}

/// Fails unless an answer that a solver found keeps the rules.
pub(super) fn confirm(puzzle: &mut dyn Puzzle, claimed: &Answer) -> PuzzleResult<()> {
    match puzzle.check(claimed)?.first() {
        Some(it) => Err(wrong_model(format!(
            "it breaks rule {}: {}",
            it.rule, it.text
        ))),
        None => Ok(()),
    }
}

fn decided(answer: sat::Answer) -> PuzzleResult<Option<Model>> {
    let unknown = |_| PuzzleError::NotFound("no answer: the solver answered UNKNOWN".into());
    answer.decided().map_err(unknown)
}

fn wrong_model(why: impl std::fmt::Display) -> PuzzleError {
    PuzzleError::WrongAnswer(format!("the solver's model is wrong: {why}"))
}
