//! A local search for a puzzle, which treats the rules as a black box and works as a human setter
//! does.
//!
//! 1. Find clues that have a solution. If random ones have none, change the clues near an
//!    unsatisfiable core, and keep a change unless the number of disjoint cores grows.
//! 2. Make the draft *fair*: it has one solution, which needs no step above the wanted grade. To
//!    that end, change the clues where two solutions differ, or where the steps get stuck.
//! 3. Remove the clues that are not needed. If the puzzle is too easy, walk through fair drafts to
//!    a harder one.
//!
//! A draft that stalls is dropped.

use super::answers::variety;
use super::changes::{Changes, Numbers};
use super::progress::{Progress, Reached};
use crate::puzzle::rules::Rules;
use crate::puzzle::rules::ground::GroundCache;
use crate::puzzle::rules::instance::PuzzleInstance;
use crate::puzzle::{
    Answer, Cell, Clue, Clues, Grade, Puzzle, PuzzleResult, Rating, Rulebook, Size,
};
use crate::sat::{Budget, Random};

/// This many random starts of each sort are tried before an unsolvable one is repaired.
const STARTS: usize = 8;
/// At one cell, this many changes are tried that keep a known solution. After that, a change only
/// needs to leave the puzzle solvable.
const GENTLE_CHANGES: usize = 25;
/// A stage has stalled after this many changes per cell without progress.
const CHANGES_FOR_A_CELL: usize = 60;

pub(super) struct Setter<'a> {
    rules: &'a Rules,
    size: Size,
    grade: Grade,
    budget: &'a Budget,
    cache: GroundCache,
    changes: Changes,
    progress: Progress,
    /// What every start is made from: no clues, and the numbers of the header.
    blank: Clues,
    /// A lower bound on the [`variety`] of the draft's solution. Without it, the easiest way to a
    /// fair puzzle would be a nearly empty solution.
    least_variety: usize,
}

/// Clues, one of their solutions, and the cells that the grade's steps leave open.
struct Draft {
    clues: Clues,
    solution: Answer,
    open: Vec<Cell>,
}

impl<'a> Setter<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        blank: Clues,
        grade: Grade,
        random: Random,
        budget: &'a Budget,
    ) -> Self {
        let size = blank.size;
        Self {
            rules,
            size,
            grade,
            budget,
            cache: GroundCache::default(),
            changes: Changes::new(size, rules.legend(), random),
            progress: Progress::new(size, grade),
            blank,
            least_variety: 1,
        }
    }

    pub(super) fn puzzle(mut self) -> PuzzleResult<Clues> {
        loop {
            let Some(start) = self.solvable()? else {
                continue;
            };
            let start = self.furnished(start)?;
            let usual = variety(&start.solution).min(self.size.area() / 6);
            self.least_variety = (3 * usual / 4).max(1);
            if let Some(fair) = self.made_fair(start)?
                && let Some(clues) = self.made_hard_enough(fair)?
            {
                return Ok(clues);
            }
        }
    }

    fn ask<T>(
        &mut self,
        clues: &Clues,
        query: impl FnOnce(&mut PuzzleInstance, &Budget) -> PuzzleResult<Option<T>>,
    ) -> PuzzleResult<Option<T>> {
        let puzzle = self.rules.instantiate(clues, &mut self.cache, self.budget);
        self.progress.ask(puzzle, self.budget, query)
    }

    /// The draft of some clues. Its solution is the first of the `liked` answers that solves them,
    /// or with `or_any`, failing that, any solution.
    fn draft(
        &mut self,
        clues: Clues,
        liked: &[&Answer],
        or_any: bool,
    ) -> PuzzleResult<Option<Draft>> {
        let most = self.grade.min(Grade::Hard);
        let judged = self.ask(&clues, |puzzle, budget| {
            let mut solution = None;
            for &answer in liked {
                if solution.is_none() && puzzle.is_solved_by(answer, budget)? {
                    solution = Some(answer.clone());
                }
            }
            if solution.is_none() && or_any {
                solution = puzzle.solution_with(&[], budget)?;
            }
            let Some(solution) = solution else {
                return Ok(None);
            };
            Ok(puzzle
                .left_open(most, &solution, budget)?
                .map(|open| (solution, open)))
        })?;
        Ok(judged.map(|(solution, open)| {
            self.progress.reach(Reached::Solvable);
            Draft {
                clues,
                solution,
                open,
            }
        }))
    }

    fn patience(&self) -> usize {
        CHANGES_FOR_A_CELL * self.size.area()
    }

    /// The simplest start that has a solution. If none has, the one with the fewest disjoint cores
    /// is repaired.
    fn solvable(&mut self) -> PuzzleResult<Option<Draft>> {
        let mut starts: Vec<Clues> = Vec::new();
        for numbers in [Numbers::None, Numbers::Some, Numbers::All] {
            for tried in 0..=STARTS {
                let start = self.changes.start(&self.blank, numbers, tried == STARTS);
                if starts.contains(&start) {
                    continue;
                } else if let Some(draft) = self.draft(start.clone(), &[], true)? {
                    return Ok(Some(draft));
                }
                starts.push(start);
            }
        }
        self.progress.check_accepted()?;
        let mut nearest: Option<(Clues, Vec<Vec<Cell>>)> = None;
        for start in starts {
            let most = nearest.as_ref().map_or(self.size.area(), |it| it.1.len());
            nearest = self
                .conflicts(&start, most)?
                .map(|it| (start, it))
                .or(nearest);
        }
        let Some((mut clues, mut conflicts)) = nearest else {
            return Ok(None);
        };
        for _ in 0..self.patience() {
            let Some(conflict) = self.changes.random.choose(&conflicts) else {
                return self.draft(clues, &[], true);
            };
            let focus = self.one_of(conflict);
            // The count depends on which cores the solver finds first, and may be low by luck. So
            // now and then one more is accepted.
            let most = conflicts.len() + usize::from(self.changes.random.chance(0.03));
            if let Some(next) = self.changes.near(&clues, focus, None)
                && let Some(fewer) = self.conflicts(&next, most)?
            {
                (clues, conflicts) = (next, fewer);
            }
        }
        Ok(None)
    }

    /// The cells of each of the disjoint unsatisfiable cores, unless there are more than `most`.
    fn conflicts(&mut self, clues: &Clues, most: usize) -> PuzzleResult<Option<Vec<Vec<Cell>>>> {
        self.ask(clues, |puzzle, budget| {
            let rules_solver = puzzle.rules_solver()?;
            let cores = rules_solver.disjoint_cores(most + 1, budget)?;
            Ok((cores.len() <= most)
                .then(|| cores.iter().map(|core| rules_solver.cells(core)).collect()))
        })
    }

    fn one_of(&mut self, cells: &[Cell]) -> Cell {
        let chosen = self.changes.random.choose(cells).copied();
        chosen.unwrap_or_else(|| self.changes.any_cell())
    }

    /// Adds what a puzzle is built around: words such as walls and trees, irregular regions, and
    /// enough clues that the solution is not nearly empty.
    fn furnished(&mut self, mut draft: Draft) -> PuzzleResult<Draft> {
        let area = self.size.area();
        for _ in 0..area {
            if 5 * draft.clues.num_clues() < area
                && let Some(next) = self.changes.with_word(&draft.clues)
            {
                draft = self.draft(next, &[&draft.solution], true)?.unwrap_or(draft);
            }
        }
        for _ in (0..10 * area).filter(|_| self.rules.program.uses_regions) {
            let cell = self.changes.any_cell();
            if let Some(next) = self.changes.with_border_moved(&draft.clues, cell) {
                draft = self.draft(next, &[&draft.solution], true)?.unwrap_or(draft);
            }
        }
        for _ in 0..10 * area {
            let (had, focus) = (variety(&draft.solution), self.changes.any_cell());
            if 6 * had < area
                && let Some(next) = self.changes.near(&draft.clues, focus, None)
            {
                let next = self.draft(next, &[], true)?;
                draft = next
                    .filter(|it| variety(&it.solution) > had)
                    .unwrap_or(draft);
            }
        }
        Ok(draft)
    }

    /// Whether a draft has one solution, which no step above the grade is needed to find.
    fn is_fair(&mut self, draft: &Draft) -> PuzzleResult<bool> {
        let is_unique = |puzzle: &mut PuzzleInstance, budget: &Budget| {
            Ok(Some(puzzle.two_solutions(budget)?.len() == 1))
        };
        Ok(variety(&draft.solution) >= self.least_variety
            && (draft.open.is_empty()
                || self.grade == Grade::Expert && self.ask(&draft.clues, is_unique)? == Some(true)))
    }

    fn made_fair(&mut self, mut draft: Draft) -> PuzzleResult<Option<Draft>> {
        let (mut tried, mut fewest_open) = (0, draft.open.len());
        while tried < self.patience() {
            if draft.open.len() < fewest_open {
                (tried, fewest_open) = (0, draft.open.len());
            }
            if self.is_fair(&draft)? {
                return Ok(Some(draft));
            }
            let two = |puzzle: &mut PuzzleInstance, budget: &Budget| {
                puzzle.two_solutions(budget).map(Some)
            };
            let mut found = self.ask(&draft.clues, two)?.unwrap_or_default();
            if found.len() == 1 && !draft.open.is_empty() {
                self.rate(&draft)?;
            }
            found.retain(|other| *other != draft.solution);
            let (rival, own) = (found.pop(), draft.solution.clone());
            let focus = match &rival {
                Some(rival) => {
                    let differs = |&cell: &Cell| rival.value(cell) != own.value(cell);
                    self.one_of(&Vec::from_iter(self.size.cells().filter(differs)))
                }
                None => self.one_of(&draft.open),
            };
            let both: Vec<_> = [&own].into_iter().chain(&rival).collect();
            for turn in 0..2 * GENTLE_CHANGES {
                tried += 1;
                let is_rough = turn >= GENTLE_CHANGES;
                let Some(next) = self.changes.near(&draft.clues, focus, Some(&own)) else {
                    continue;
                };
                let Some(next) = self.draft(next, &both, is_rough)? else {
                    continue;
                };
                // A worse draft is accepted now and then, to escape a local minimum.
                let is_better = variety(&next.solution) >= self.least_variety
                    && match next.open.len().cmp(&draft.open.len()) {
                        std::cmp::Ordering::Less => true,
                        std::cmp::Ordering::Equal => {
                            next.solution != own || self.excludes(&next.clues, rival.as_ref())?
                        }
                        std::cmp::Ordering::Greater => {
                            let loss = (next.open.len() - draft.open.len()) as f64;
                            is_rough && self.changes.random.chance(0.2 / loss)
                        }
                    };
                if is_better {
                    draft = next;
                    break;
                }
            }
        }
        Ok(None)
    }

    fn excludes(&mut self, clues: &Clues, rival: Option<&Answer>) -> PuzzleResult<bool> {
        let Some(rival) = rival else {
            return Ok(self.changes.random.chance(0.2));
        };
        let is_kept = self.ask(clues, |puzzle, budget| {
            puzzle.is_solved_by(rival, budget).map(Some)
        })?;
        Ok(is_kept == Some(false))
    }

    fn rate(&mut self, draft: &Draft) -> PuzzleResult<Option<Grade>> {
        let grade = self.ask(&draft.clues, |puzzle, budget| {
            Ok(match puzzle.grade(budget)? {
                Rating::Graded(grade) => Some(grade),
                _ => None,
            })
        })?;
        if let Some(grade) = grade.filter(|_| variety(&draft.solution) > 0) {
            self.progress.reach(Reached::Unique(grade));
        }
        Ok(grade)
    }

    /// Removes each clue without which the draft is still fair, numbers before words. The solution
    /// may change only while over a quarter of the cells have clues.
    fn thinned(&mut self, mut draft: Draft) -> PuzzleResult<Draft> {
        let mut order: Vec<_> = (0..self.size.area()).collect();
        self.changes.random.shuffle(&mut order);
        order.sort_by_key(|&at| matches!(draft.clues.cells[at], Some(Clue::Word(_))));
        for at in order {
            let is_crowded = 4 * draft.clues.num_clues() > self.size.area();
            let mut fewer = draft.clues.clone();
            if fewer.cells[at].take().is_some()
                && fewer.num_clues() > 0
                && let Some(next) = self.draft(fewer, &[&draft.solution], is_crowded)?
                && self.is_fair(&next)?
            {
                draft = next;
            }
        }
        Ok(draft)
    }

    /// The number of cells left open, summed over the grades below the wanted one.
    fn hardness(&mut self, draft: &Draft) -> PuzzleResult<usize> {
        let wanted = self.grade;
        let hardness = self.ask(&draft.clues, |puzzle, budget| {
            let mut open = 0;
            for grade in Grade::ALL.into_iter().filter(|&grade| grade < wanted) {
                open += puzzle
                    .left_open(grade, &draft.solution, budget)?
                    .map_or(0, |it| it.len());
            }
            Ok(Some(open))
        })?;
        Ok(hardness.unwrap_or(0))
    }

    /// Walks through fair drafts, never to an easier one, until one has the wanted grade.
    fn made_hard_enough(&mut self, mut draft: Draft) -> PuzzleResult<Option<Clues>> {
        const ROUNDS: usize = 6;

        for _ in 0..ROUNDS {
            draft = self.thinned(draft)?;
            if self.rate(&draft)? == Some(self.grade)
                && self
                    .rules
                    .is_puzzle(&draft.clues, self.grade, &mut self.cache, self.budget)?
            {
                return Ok(Some(draft.clues));
            }
            let mut hardness = self.hardness(&draft)?;
            for _ in 0..self.patience() / (2 * ROUNDS) {
                let focus = self.changes.any_cell();
                if let Some(next) = self
                    .changes
                    .near(&draft.clues, focus, Some(&draft.solution))
                    && let Some(next) = self.draft(next, &[&draft.solution], true)?
                    && self.is_fair(&next)?
                    && let now = self.hardness(&next)?
                    && now >= hardness
                {
                    (draft, hardness) = (next, now);
                }
            }
        }
        Ok(None)
    }
}
