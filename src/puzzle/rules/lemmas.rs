//! Lemmas that nobody has proved. The shipped ones are tested, and count as rules. Any others take
//! no part in a verdict: they only help to explain a puzzle with one solution. That solution keeps
//! them, so for its puzzle they do follow from the rules.

use super::Rules;
use super::ground::GroundCache;
use super::instance::PuzzleInstance;
use super::propagator::Forcing;
use crate::puzzle::{Answer, Clues, PuzzleError, PuzzleResult};
use crate::sat::Budget;

impl Rules {
    /// Like [`Self::instantiate`], for a puzzle whose verdicts must not rest on unproved lemmas.
    pub(super) fn instantiate_warily<'a>(
        &'a self,
        clues: &'a Clues,
        [cache, other]: &'a mut [GroundCache; 2],
        budget: &Budget,
    ) -> PuzzleResult<PuzzleInstance<'a>> {
        let with_lemmas = self.instantiate(clues, cache, budget)?;
        let Some(rules) = self.of(clues).without_unproved_lemmas() else {
            return Ok(with_lemmas);
        };
        let mut instance = rules.instantiate(clues, other, budget)?;
        instance.with_lemmas = Some(with_lemmas.into());
        Ok(instance)
    }

    /// Whether a puzzle that has one solution with its lemmas has a second without them.
    pub(super) fn needs_lemmas(&self, clues: &Clues, budget: &Budget) -> PuzzleResult<bool> {
        let Some(rules) = self.without_unproved_lemmas() else {
            return Ok(false);
        };
        let cache = &mut GroundCache::default();
        Ok((rules
            .instantiate(clues, cache, budget)?
            .two_solutions(budget)?)
        .len()
            > 1)
    }
}

impl PuzzleInstance<'_> {
    /// Fails if a solution breaks a lemma.
    pub(super) fn check_lemmas(&mut self, solution: &Answer, budget: &Budget) -> PuzzleResult<()> {
        let Some(aided) = &mut self.with_lemmas else {
            return Ok(());
        };
        if aided.is_solved_by(solution, budget)? {
            return Ok(());
        }
        let (wording, ground) = (aided.wording(), &mut aided.ground);
        let stated = ground.atoms.literals(solution);
        let broken = ground.propagator.start(stated, Forcing::All).err();
        let lemma = broken
            .map(|broken| ground.locate(ground.propagator.blame(&broken).0))
            .filter(|&(theory, instance)| {
                theory.program.statements[theory.instances[instance].statement as usize].is_lemma
            });
        let which = lemma.map_or("a `lemma`".into(), |it| {
            format!("the `lemma` that {}", wording.rule(it))
        });
        Err(PuzzleError::Refused(format!(
            "the rules allow an answer to this puzzle that breaks {which}: mend that, or make it a `rule`"
        )))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Grade, Kind, Memory, Puzzle, Rating, Size};

    fn ask<T>(rules: &Rules, text: &str, query: impl FnOnce(&mut dyn Puzzle, &Budget) -> T) -> T {
        let clues = rules
            .read(text, Default::default())
            .remove(0)
            .unwrap()
            .clues;
        let (memory, budget) = (&mut Memory::default(), &Budget::unlimited());
        query(&mut *rules.open(&clues, memory, budget).unwrap(), budget)
    }

    #[test]
    fn a_false_lemma_is_named_and_decides_nothing() {
        let text = include_str!("../../../examples/kinds/fillomino.sat");
        let rules = Rules::parse(text, &[("most".into(), 2)]).unwrap();
        let is_named = |error: PuzzleError| error.to_string().contains("the `lemma` that no block");
        // Its only solution is 1 3 3 3 1.
        let only = "1 5\n1 - - - 1";
        assert!(ask(&rules, only, |it, budget| it.next_solution(budget)).is_err_and(is_named));
        assert!(ask(&rules, only, |it, budget| it.grade(budget)).is_err_and(is_named));
        assert!(ask(&rules, only, |it, budget| it.hint(&[], budget)).is_err_and(is_named));
        // Besides 1 2 2 1 it has 1 3 3 3.
        let rating = ask(&rules, "1 4\n1 - - -", |it, budget| it.grade(budget));
        assert_eq!(rating, Ok(Rating::SeveralSolutions));
    }

    #[test]
    fn a_true_lemma_explains_and_a_new_puzzle_does_not_need_one() {
        let text = "input clue(cells): 0..4
            grid: s
            forall p in clue: count(s(q) for q in neighbours(p)) == clue(p)";
        let aided = format!("{text}\nlemma \"it is known\": !s(1, 1)");
        let [plain, aided] = [text, &aided].map(|it| Rules::parse(it, &[]).unwrap());
        let steps = ask(&aided, "2 2\n- 0\n0 0", |it, budget| it.explain(budget));
        assert!((steps.unwrap().steps.iter()).any(|it| it.text.contains("it is known")));
        for seed in 0..3 {
            let made = aided.generate(Size::square(4), Grade::Easy, seed, &Budget::unlimited());
            let rating = ask(&plain, &aided.write(&made.unwrap()), |it, budget| {
                it.grade(budget)
            });
            assert!(matches!(rating, Ok(Rating::Graded(_))));
        }
    }
}
