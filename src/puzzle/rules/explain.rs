//! Explanations, grades and hints, put together from the steps of `deduce`.

use super::backbone::Backbone;
use super::instance::PuzzleInstance;
use super::propagator::Forcing;
use super::search::Search;
use super::solver::{false_lemma, literals};
use super::uses::{Deduction, Draft, Use};
use super::wording::listed;
use crate::logic::schema::Edges;
use crate::puzzle::{
    Answer, Cell, Conflict, Explanation, Grade, Hint, Mark, PuzzleResult, Sign, Step, Values,
    Verdict,
};
use crate::sat::{Budget, Lit};

/// Each round of probing uses one failed literal, and one more for each so many unassigned
/// literals. Otherwise a large grid would be probed in full for every step.
const LITERALS_PER_FAILED_LITERAL: usize = 200;

impl PuzzleInstance<'_> {
    /// Without `wants_steps` the steps are left out, and the verdict is the same.
    pub(super) fn explanation(
        &mut self,
        wants_steps: bool,
        budget: &Budget,
    ) -> PuzzleResult<Explanation> {
        let mut solutions = self.checked_solutions(budget)?.into_iter();
        let Some(first) = solutions.next() else {
            let verdict = Verdict::Unsolvable(self.conflict(budget)?);
            return Ok(Explanation {
                steps: Vec::new(),
                verdict,
            });
        };
        let solution: Vec<_> = literals(self.ground.atoms, &first).collect();
        let Some(second) = solutions.next() else {
            let (steps, grade) = match &mut self.with_lemmas {
                Some(aided) => aided.settle(&solution, &solution, wants_steps, budget)?,
                None => self.settle(&solution, &solution, wants_steps, budget)?,
            };
            return Ok(Explanation {
                steps,
                verdict: Verdict::Unique {
                    solution: first,
                    grade,
                },
            });
        };
        let Backbone { shared, undecided } = self.backbone(&first, &[], budget)?;
        let steps = if wants_steps {
            self.settle(&shared, &solution, true, budget)?.0
        } else {
            Vec::new()
        };
        let in_doubt = solution.iter().copied().filter(|lit| {
            shared.binary_search(lit).is_err() && undecided.binary_search(lit).is_err()
        });
        let verdict = Verdict::Several {
            solutions: [first, second],
            in_doubt: self.ground.cells(in_doubt),
            undecided: self.ground.cells(undecided),
        };
        Ok(Explanation { steps, verdict })
    }

    /// Up to two solutions, which keep the lemmas.
    fn checked_solutions(&mut self, budget: &Budget) -> PuzzleResult<Vec<Answer>> {
        let solutions = self.two_solutions(budget)?;
        (solutions.iter()).try_for_each(|it| self.check_lemmas(it, budget))?;
        Ok(solutions)
    }

    fn conflict(&mut self, budget: &Budget) -> PuzzleResult<Conflict> {
        let (wording, clues) = (self.wording(), self.clues);
        let rules_solver = self.rules_solver()?;
        let core = rules_solver
            .core(None, &[], true, budget)?
            .ok_or_else(false_lemma)?;
        let rules = wording.rules(
            core.instances
                .iter()
                .map(|&instance| (&rules_solver.theory, instance)),
        );
        let mut cells = rules_solver.cells(&core.instances);
        if cells.iter().any(|&cell| clues.clue(cell).is_some()) {
            cells.retain(|&cell| clues.clue(cell).is_some());
        }
        Ok(Conflict {
            text: format!("These rules cannot all hold: {}.", listed(&rules)),
            cells,
            chain: Vec::new(),
        })
    }

    /// Restarts the propagator from the givens and the `known` literals, which must all be true in
    /// one solution.
    pub(super) fn start_from(&mut self, known: &[Lit], budget: &Budget) -> PuzzleResult<()> {
        let all = [known, &self.given_literals()].concat();
        let begun = self.ground.propagator.begin(all, Forcing::All);
        begun.expect("they are in a solution");
        self.go_on(budget)
    }

    fn conclude(&mut self, lit: Lit, budget: &Budget) -> PuzzleResult<()> {
        self.ground.propagator.assume(lit);
        self.go_on(budget)
    }

    /// Propagates a trail that lies within a solution. On a large grid that may take seconds.
    fn go_on(&mut self, budget: &Budget) -> PuzzleResult<()> {
        let (propagator, mut pace) = (&mut *self.ground.propagator, budget.pace());
        loop {
            let work = propagator.work;
            let counted = propagator.run_counts(Forcing::All);
            let moved = counted.and_then(|()| propagator.run_primitive(true));
            if !moved.expect("it is in a solution") {
                return Ok(());
            }
            pace.advance((propagator.work - work) as usize)?;
        }
    }

    fn still_open(&self, goals: &[Lit]) -> Vec<Lit> {
        goals
            .iter()
            .copied()
            .filter(|&goal| !self.ground.propagator.is_true(goal))
            .collect()
    }

    /// Deduces until all the goals are true. The goals are the literals of `solution` that every
    /// solution shares.
    fn settle(
        &mut self,
        goals: &[Lit],
        solution: &[Lit],
        wants_steps: bool,
        budget: &Budget,
    ) -> PuzzleResult<(Vec<Step>, Grade)> {
        self.start_from(&[], budget)?;
        let (mut drafts, mut grade, mut explained) = (Vec::new(), Grade::Easy, 0);
        let mut round: Vec<(Grade, Lit)> = Vec::new();
        let wording = self.wording();
        loop {
            if wants_steps {
                let forced = &self.ground.propagator.trail()[explained..];
                drafts.extend(
                    self.ground
                        .uses(forced, wording)
                        .into_iter()
                        .map(Draft::Unit),
                );
                explained = self.ground.propagator.trail().len();
            }
            let open = self.still_open(goals);
            if open.is_empty() {
                let gives_value = |lit| self.ground.gives_value(lit);
                return Ok((
                    self.ground.finish(drafts, gives_value, wording, budget)?,
                    grade,
                ));
            }
            // Unless a primitive may miss something, what failed literals settle does not depend
            // on their order.
            if grade == Grade::Hard
                && !wants_steps
                && self.ground.propagator.primitives.are_complete()
            {
                let is_settled = self.settles(grade, solution, budget)?;
                return Ok((Vec::new(), if is_settled { grade } else { Grade::Expert }));
            }
            if round.is_empty() {
                let share = LITERALS_PER_FAILED_LITERAL;
                let (needed, best) = self.ground.failed_literals(solution, share, budget)?;
                round.extend(best.into_iter().rev().map(|lit| (needed, lit)));
            }
            if let Some((needed, supposed)) = round.pop() {
                let is_unassigned = self.ground.propagator.is_unassigned(supposed);
                if is_unassigned && self.ground.fails(supposed, needed) {
                    grade = grade.max(needed);
                    let refuted = wants_steps.then(|| self.ground.supposition(supposed, wording));
                    drafts.extend(refuted.map(Draft::Worded));
                    self.conclude(!supposed, budget)?;
                }
            } else if wants_steps {
                grade = Grade::Expert;
                let deduction = self.cases(&open, budget)?;
                self.conclude(deduction.settles[0], budget)?;
                drafts.push(Draft::Worded(deduction));
            } else {
                return Ok((Vec::new(), Grade::Expert));
            }
        }
    }

    fn cases(&mut self, goals: &[Lit], budget: &Budget) -> PuzzleResult<Deduction> {
        let wording = self.wording();
        if wording.is_short_form() {
            return Ok(self.ground.cases_by_search(goals, wording, budget)?);
        }
        self.rules_solver()?;
        let rules_solver = self.rules_solver.as_mut().expect("it was just made");
        self.ground
            .cases_by_core(goals, rules_solver, wording, budget)
    }

    /// The cells that steps up to the grade `most`, which is below expert, fail to settle as in
    /// `answer`. `None` if the steps prove that there is no solution. For speed it takes each
    /// failed literal as it finds it, so it may misjudge which suppositions are short.
    pub(super) fn left_open(
        &mut self,
        most: Grade,
        answer: &Answer,
        budget: &Budget,
    ) -> PuzzleResult<Option<Vec<Cell>>> {
        let goals: Vec<_> = literals(self.ground.atoms, answer).collect();
        let givens = self.given_literals();
        let is_consistent = self.ground.propagator.start(givens, Forcing::All).is_ok()
            && self.ground.refute_all(most, &goals, budget)?;
        Ok(is_consistent.then(|| self.ground.cells(self.still_open(&goals))))
    }

    /// Whether steps up to a grade go on from the propagator's position to the whole of a solution.
    pub(super) fn settles(
        &mut self,
        most: Grade,
        solution: &[Lit],
        budget: &Budget,
    ) -> PuzzleResult<bool> {
        Ok(self.ground.refute_all(most, solution, budget)? && self.still_open(solution).is_empty())
    }

    pub(super) fn find_hint(&mut self, marks: &[Mark], budget: &Budget) -> PuzzleResult<Hint> {
        let known: Vec<_> = marks
            .iter()
            .filter_map(|&mark| self.ground.atoms.lit(mark))
            .collect();
        let solutions = self.checked_solutions(budget)?;
        if let (Some(aided), [_]) = (&mut self.with_lemmas, &solutions[..]) {
            return aided.find_hint(marks, budget);
        }
        let allows = |answer: &Answer, mark: &Mark| self.ground.atoms.allows(answer, *mark);
        let answer = match &solutions[..] {
            [] => return Ok(Hint::NoSolution),
            [only] if marks.iter().all(|mark| allows(only, mark)) => only.clone(),
            [only] => {
                let wrong = marks.iter().filter(|mark| !allows(only, mark));
                return Ok(Hint::Mistake(wrong.copied().collect()));
            }
            _ => match self.solution_with(&known, budget)? {
                Some(answer) => answer,
                None => {
                    let core =
                        Search::default().minimal_core(self.ground.propagator, &known, budget)?;
                    return Ok(Hint::Mistake(self.ground.marks(&core)));
                }
            },
        };
        let (solution, wording): (Vec<_>, _) = (
            literals(self.ground.atoms, &answer).collect(),
            self.wording(),
        );
        self.start_from(&known, budget)?;
        let mut uses = self.ground.uses(self.ground.propagator.trail(), wording);
        let is_finished = self.still_open(&solution).is_empty();
        let values = uses.iter().enumerate().filter_map(|(at, it)| {
            Some((
                at,
                *it.literals
                    .iter()
                    .find(|&&lit| self.ground.gives_value(lit))?,
            ))
        });
        // A player sees without help which cells a lamp or a star keeps empty, and that a line
        // does not branch.
        let news = values.clone().find(|it| !self.is_plain_to_see(it.1));
        if let Some((at, lit)) = news.or(values.clone().next().filter(|_| is_finished)) {
            uses.truncate(at + 1);
            return self.first_step(&known, uses, None, lit, budget);
        } else if is_finished {
            return Ok(Hint::Finished);
        }
        if let [failed] = self
            .ground
            .failed_literals(&solution, usize::MAX, budget)?
            .1[..]
        {
            let refuted = self.ground.supposition(failed, wording);
            return self.first_step(&known, uses, Some(refuted), !failed, budget);
        }
        let shared = match solutions.len() {
            1 => solution,
            _ => {
                let Backbone {
                    mut shared,
                    undecided,
                } = self.backbone(&answer, &known, budget)?;
                self.start_from(&known, budget)?;
                if self.still_open(&shared).is_empty() {
                    shared = self
                        .first_shared(&undecided, &known, budget)?
                        .into_iter()
                        .collect();
                    self.start_from(&known, budget)?;
                }
                shared
            }
        };
        Ok(match self.still_open(&shared) {
            none if none.is_empty() => Hint::FreeChoice(answer),
            goals => {
                let (uses, proof) = (
                    self.ground.uses(self.ground.propagator.trail(), wording),
                    self.cases(&goals, budget)?,
                );
                let goal = proof.settles[0];
                self.first_step(&known, uses, Some(proof), goal, budget)?
            }
        })
    }

    /// The step that settles a goal, which is the `last` or else among the `uses`. If it rests on
    /// values that the player has yet to rule out, it is the first step towards those.
    fn first_step(
        &self,
        known: &[Lit],
        mut uses: Vec<Use>,
        last: Option<Deduction>,
        goal: Lit,
        budget: &Budget,
    ) -> PuzzleResult<Hint> {
        let rules_out = |it: &Use| !it.literals.iter().any(|&lit| self.ground.gives_value(lit));
        // A place that has its value has nothing left to rule out.
        let valued = known.iter().filter(|&&lit| self.ground.gives_value(lit));
        let valued = self.ground.places(valued.copied());
        let is_news = |it: &Use| {
            let places = self.ground.places(it.literals.iter().copied());
            places.is_empty() || places.iter().any(|it| valued.binary_search(it).is_err())
        };
        uses.retain(|it| rules_out(it) && is_news(it) || it.literals.contains(&goal));
        let drafts = (uses.into_iter().map(Draft::Unit)).chain(last.map(Draft::Worded));
        let steps =
            self.ground
                .finish(drafts.collect(), |lit| lit == goal, self.wording(), budget)?;
        Ok(Hint::Step(
            steps.into_iter().next().expect("one settles the goal"),
        ))
    }

    fn is_plain_to_see(&self, lit: Lit) -> bool {
        let propagator = &self.ground.propagator;
        let is_placed = |under: &Lit| under.is_positive() && propagator.reason(*under).is_none();
        if let Some((Edges::Between | Edges::Around, Values::Shading)) = self.ground.atoms.edges()
            && self
                .ground
                .atoms
                .mark(lit)
                .is_some_and(|it| it.side.is_some())
        {
            let is_of_grid = |it| self.ground.is_of_grid(it);
            let under = self.ground.trace(propagator.causes(lit), is_of_grid).0;
            return !lit.is_positive() && under.len() == 2 && under.iter().all(is_placed);
        }
        let under = propagator
            .reason(lit)
            .map_or(Vec::new(), |reason| propagator.antecedents(reason, 0));
        matches!(self.wording().sign, Sign::Lamp | Sign::Star)
            && !lit.is_positive()
            && matches!(&under[..], [only] if is_placed(only))
    }
}
