//! What the audits need of a kind, beyond what a player does.

use super::trial::{Draft, Mistake, Order, Run};
use crate::ParseError;
use crate::logic::audit::{Reference, Stated};
use crate::puzzle::{Answer, AnswerFormat, Clues, Kind, PuzzleResult};
use crate::sat::Budget;

/// The clues that these methods are given must have opened under the kind.
pub(crate) trait Auditable: Kind {
    /// The rules in the order of their numbers, which count from 1.
    fn rule_names(&self) -> Vec<String>;

    /// How many rules a puzzle is held to, which may state a variant.
    fn num_rules(&self, _: &Clues) -> usize {
        self.rule_names().len()
    }

    /// The rules as a theory over all the atoms, less the rules of some numbers.
    fn stated(&self, clues: &Clues, without: &[usize], budget: &Budget) -> PuzzleResult<Stated>;

    /// What someone's formula is compared with.
    fn reference(
        &self,
        clues: &Clues,
        without: &[usize],
        budget: &Budget,
    ) -> PuzzleResult<Box<dyn Reference>> {
        Ok(Box::new(self.stated(clues, without, budget)?))
    }

    /// The answer in a program's output, which may say anything around the grid. `None` if the
    /// output has too few rows.
    fn find_answer(
        &self,
        clues: &Clues,
        format: &AnswerFormat,
        output: &str,
    ) -> Option<Result<Answer, ParseError>> {
        format.find(clues, output)
    }

    /// Small puzzles that expose a program's mistakes, the plainest first, and notes on what they
    /// leave untested. They depend on nothing but the order.
    fn test_puzzles(
        &self,
        order: Order,
        budget: &Budget,
    ) -> PuzzleResult<(Vec<Draft>, Vec<String>)>;

    /// The likely mistake behind each run of a program.
    fn diagnose(&self, runs: &[Run]) -> Vec<Option<Mistake>>;
}

impl Mistake {
    /// The blanks of the rule's name become capitals.
    pub(crate) fn missing_rule(kind: &dyn Auditable, rule: usize) -> Self {
        let name = kind.rule_names().get(rule - 1).cloned().unwrap_or_default();
        let capitals = |(at, part): (usize, &str)| match at % 2 {
            0 => part.to_owned(),
            _ => part.to_uppercase(),
        };
        let name: String = name.split(['{', '}']).enumerate().map(capitals).collect();
        Self {
            id: format!("no-rule-{rule}"),
            advice: format!("rule {rule} is missing or incomplete: {name}"),
        }
    }
}
