//! The backbone of a puzzle: the literals that are true in all its solutions.
//!
//! Each literal of one solution is a candidate until another solution falsifies it. The search
//! prefers a solution that falsifies many candidates at once, which clears an empty board in a few
//! rounds.

use super::instance::PuzzleInstance;
use super::propagator::Forcing;
use super::search::{Query, Search};
use super::solver::literals;
use crate::puzzle::{Answer, PuzzleResult};
use crate::sat::{Budget, Lit};

/// The conflicts that the solver gets for one candidate. They shrink with each candidate that it
/// gives up on, since some need the pigeonhole principle and would never be proved.
const CONFLICTS: [u64; 4] = [30_000, 5_000, 1_000, 400];

/// Literals of one solution, sorted. Those in neither list are false in some other solution.
#[derive(Default)]
pub(super) struct Backbone {
    pub(super) shared: Vec<Lit>,
    /// Those on which the solver gave up.
    pub(super) undecided: Vec<Lit>,
}

impl PuzzleInstance<'_> {
    /// The backbone under the `known` literals, which must be true in `solution`.
    pub(super) fn backbone(
        &mut self,
        solution: &Answer,
        known: &[Lit],
        budget: &Budget,
    ) -> PuzzleResult<Backbone> {
        let propagator = &mut *self.ground.propagator;
        let started = propagator.start(known.iter().copied(), Forcing::All);
        started.expect("they are in the solution");
        let (mut shared, mut untested): (Vec<_>, Vec<_>) =
            literals(self.ground.atoms, solution).partition(|&lit| propagator.is_true(lit));
        let (mut undecided, mut search) = (Vec::new(), Search::under(known));
        while let Some(lit) = untested.pop() {
            budget.check()?;
            let preferred = &Vec::from_iter(untested.iter().rev().map(|&lit| !lit));
            let query = Query {
                assumed: &[!lit],
                preferred,
            };
            let conflicts = CONFLICTS[undecided.len().min(CONFLICTS.len() - 1)];
            let solve = |part: &Budget| search.solve(&mut self.ground, query, part);
            match budget.within(conflicts, solve)?.0 {
                Some(Some(other)) => {
                    let theirs: Vec<_> = literals(self.ground.atoms, &other).collect();
                    untested.retain(|lit| theirs.binary_search(lit).is_ok());
                    undecided.retain(|lit| theirs.binary_search(lit).is_ok());
                }
                Some(None) => shared.push(lit),
                None => undecided.push(lit),
            }
        }
        shared.sort_unstable();
        undecided.sort_unstable();
        Ok(Backbone { shared, undecided })
    }

    /// The first candidate that is in the backbone under the `known` literals. Only the budget
    /// limits the search.
    pub(super) fn first_shared(
        &mut self,
        candidates: &[Lit],
        known: &[Lit],
        budget: &Budget,
    ) -> PuzzleResult<Option<Lit>> {
        let mut search = Search::under(known);
        for &lit in candidates {
            let query = Query {
                assumed: &[!lit],
                preferred: &[],
            };
            if search.solve(&mut self.ground, query, budget)?.is_none() {
                return Ok(Some(lit));
            }
        }
        Ok(None)
    }

    /// A solution under some assumptions.
    pub(super) fn solution_with(
        &mut self,
        assumed: &[Lit],
        budget: &Budget,
    ) -> PuzzleResult<Option<Answer>> {
        Ok(Search::under(assumed).solve(&mut self.ground, Query::default(), budget)?)
    }

    /// Whether an answer is a solution. Its values may be outside the puzzle's range.
    pub(super) fn is_solved_by(&mut self, answer: &Answer, budget: &Budget) -> PuzzleResult<bool> {
        let stated: Vec<_> = literals(self.ground.atoms, answer).collect();
        Ok(stated.len() == self.ground.atoms.num_places()
            && self.solution_with(&stated, budget)?.is_some())
    }

    /// An estimate of the work spent on this puzzle so far, in steps of expansion.
    pub(super) fn effort(&self) -> u64 {
        let solved = self
            .rules_solver
            .as_ref()
            .map_or(0, |it| 3 * it.theory.steps);
        (self.ground.steps + solved) as u64 + self.ground.propagator.work / 4
    }
}

#[cfg(test)]
mod tests {
    use crate::puzzle::rules::Rules;
    use crate::puzzle::{Hint, Kind, Mark, Memory, Rating, Verdict};
    use crate::sat::{Budget, Random};

    fn akari(cells: &[&str], width: usize) -> (Rules, crate::puzzle::Clues) {
        let rules = Rules::shipped("akari", &[]).unwrap().unwrap();
        let rows: Vec<_> = cells.chunks(width).map(|row| row.join(" ")).collect();
        let text = format!("{} {width}\n{}", rows.len(), rows.join("\n"));
        let clues = rules
            .read(&text, Default::default())
            .remove(0)
            .unwrap()
            .clues;
        (rules, clues)
    }

    #[test]
    fn an_open_board_takes_few_conflicts() {
        for (width, height) in [(14, 14), (17, 12)] {
            let (rules, clues) = akari(&vec!["."; width * height], width);
            let (memory, budget) = (&mut Memory::default(), &Budget::unlimited().with_steps(100));
            let mut puzzle = rules.open(&clues, memory, budget).unwrap();
            let Verdict::Several { in_doubt, .. } = puzzle.explain(budget).unwrap().verdict else {
                panic!("it has several solutions");
            };
            assert_eq!(in_doubt.len(), width * height);
            assert_eq!(puzzle.grade(budget), Ok(Rating::SeveralSolutions));
            let lamp = Mark::of(puzzle.values(), clues.size.cell(20), 1);
            assert!(matches!(
                puzzle.hint(&[lamp], budget),
                Ok(Hint::FreeChoice(_))
            ));
        }
    }

    #[test]
    fn the_cells_in_doubt_are_those_on_which_listed_solutions_differ() {
        let (mut random, budget, mut compared) = (Random::new(1), &Budget::unlimited(), 0);
        for _ in 0..60 {
            let clue = |_| {
                ["x", "0", "1", "2"]
                    .get(random.below(22))
                    .map_or(".", |it| it)
            };
            let (rules, clues) = akari(&Vec::from_iter((0..20).map(clue)), 5);
            let memory = &mut Memory::default();
            let mut puzzle = rules.open(&clues, memory, budget).unwrap();
            let all = Vec::from_iter(std::iter::from_fn(|| puzzle.next_solution(budget).unwrap()));
            if let Verdict::Several { in_doubt, .. } = puzzle.explain(budget).unwrap().verdict {
                let differs = |&cell: &_| all.iter().any(|it| it.value(cell) != all[0].value(cell));
                assert_eq!(in_doubt, Vec::from_iter(clues.size.cells().filter(differs)));
                compared += 1;
            }
        }
        assert!(compared > 20);
    }
}
