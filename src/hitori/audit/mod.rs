//! What Hitori adds to the audit of any puzzle: a reference that knows needless shading and walls,
//! test puzzles for the usual mistakes, and their diagnosis.

mod diagnosis;
mod exercises;
mod reference;
#[cfg(test)]
mod tests;

use super::Hitori;
use super::board::Board;
use crate::ParseError;
use crate::logic::audit::{Reference, Stated};
use crate::puzzle::audit::{Auditable, Draft, Mistake, Order, Run};
use crate::puzzle::notation::AnswerReader;
use crate::puzzle::{Answer, AnswerFormat, Clues, PuzzleError, PuzzleResult, Values};
use crate::sat::Budget;

impl Auditable for Hitori {
    fn rule_names(&self) -> Vec<String> {
        reference::RULE_NAMES.map(Into::into).into()
    }

    fn stated(&self, clues: &Clues, without: &[usize], _: &Budget) -> PuzzleResult<Stated> {
        reference::stated(&clues.into(), without)
    }

    fn reference(
        &self,
        clues: &Clues,
        without: &[usize],
        _: &Budget,
    ) -> PuzzleResult<Box<dyn Reference>> {
        reference::reference(&clues.into(), without)
    }

    fn find_answer(
        &self,
        clues: &Clues,
        _: &AnswerFormat,
        output: &str,
    ) -> Option<Result<Answer, ParseError>> {
        AnswerReader::new(&(&Board::from(clues)).into(), Values::Shading, true).find(output)
    }

    fn test_puzzles(&self, order: Order, _: &Budget) -> PuzzleResult<(Vec<Draft>, Vec<String>)> {
        match order.size {
            Some(_) => Err(PuzzleError::Refused(
                "Hitori's test puzzles have sizes of their own".into(),
            )),
            None => Ok((exercises::test_puzzles(), Vec::new())),
        }
    }

    fn diagnose(&self, runs: &[Run]) -> Vec<Option<Mistake>> {
        diagnosis::diagnose(runs)
    }
}
