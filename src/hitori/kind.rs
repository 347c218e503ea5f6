//! Hitori as a kind of puzzle, with its own solver, techniques and generator.

use super::board::Board;
use super::encoding::{Encoding, encode};
use super::generate::generate;
use super::notation::{self, Collection};
use super::solver::{self, MinimalSolutions, NonMinimalSolutions};
use super::{deduce, rules};
use crate::ParseError;
use crate::puzzle::notation::{Notation, ReadOptions};
use crate::puzzle::{
    Answer, Atoms, Cell, Clue, Clues, Cnf, Explanation, Found, Grade, Hint, Kind, Look, Mark,
    Memory, NeedlessShading, Playable, Puzzle, PuzzleError, PuzzleResult, Rating, Review, Rulebook,
    Size, Step, Values, Verdict, Violation,
};
use crate::sat::Budget;

pub(crate) struct Hitori;

impl Rulebook for Hitori {
    fn title(&self) -> &str {
        "Hitori"
    }

    fn instructions(&self) -> String {
        "Shade cells so that no number is left white twice in a row or a column. Shaded cells never \
         share a side, and the white cells must all stay connected through their sides."
            .to_owned()
    }

    fn encodings(&self) -> Vec<&'static str> {
        Encoding::ALL.map(Encoding::name).into()
    }

    fn for_puzzle(&self, _: &Clues) -> &dyn Rulebook {
        self
    }

    fn open_to_show<'a>(
        &'a self,
        clues: &'a Clues,
        _: &'a mut Memory,
        _: &Budget,
    ) -> PuzzleResult<Box<dyn Playable + 'a>> {
        Ok(Box::new(Instance::new(clues)?))
    }

    fn can_generate(&self, _: &Budget) -> bool {
        true
    }
}

impl Kind for Hitori {
    fn read(&self, text: &str, options: ReadOptions) -> Vec<Result<Found, ParseError>> {
        notation::read_puzzles(text, options)
    }

    fn write(&self, clues: &Clues) -> String {
        notation::spaced_with_header(&clues.into())
    }

    fn export(&self, found: &Found) -> PuzzleResult<String> {
        let mut collection = Collection::new(found.notation, 1);
        collection.add(found)?;
        Ok(collection.text().to_owned())
    }

    fn open<'a>(
        &'a self,
        clues: &'a Clues,
        _: &'a mut Memory,
        _: &Budget,
    ) -> PuzzleResult<Box<dyn Puzzle + 'a>> {
        Ok(Box::new(Instance::new(clues)?))
    }

    fn generate(
        &self,
        size: Size,
        grade: Grade,
        seed: u64,
        budget: &Budget,
    ) -> PuzzleResult<Clues> {
        Ok((&generate(size, grade, seed, budget)?).into())
    }
}

/// One puzzle, and the search for its solutions once that has begun.
struct Instance {
    board: Board,
    search: Option<MinimalSolutions>,
}

impl Instance {
    fn new(clues: &Clues) -> PuzzleResult<Self> {
        let is_word = |clue: &Option<Clue>| matches!(clue, Some(Clue::Word(_)));
        if let Some(index) = clues.cells.iter().position(is_word) {
            let cell = clues.size.cell(index);
            let message =
                format!("{cell} holds a word, but a cell of Hitori holds a number or is blank");
            return Err(PuzzleError::BadClue(message));
        }
        let board = clues.into();
        Ok(Self {
            board,
            search: None,
        })
    }

    fn search(&mut self, budget: &Budget) -> PuzzleResult<&mut MinimalSolutions> {
        Ok(match &mut self.search {
            Some(search) => search,
            unset => unset.insert(MinimalSolutions::new(&self.board, &[], budget)?),
        })
    }
}

impl Playable for Instance {
    fn values(&self) -> Values {
        Values::Shading
    }

    fn layers(&self) -> Atoms {
        Atoms::all(self.board.size(), Values::Shading)
    }

    fn look(&self) -> Look {
        Look::default()
    }

    fn givens(&mut self) -> Vec<Mark> {
        Vec::new()
    }

    fn review(&mut self, marks: &[Mark]) -> PuzzleResult<Review> {
        Ok(rules::review(&self.board, marks))
    }
}

impl Puzzle for Instance {
    fn read_answer(&self, text: &str) -> Result<(Answer, Vec<String>), ParseError> {
        notation::read_solution(text, &self.board)
    }

    fn write_answer(&self, answer: &Answer, notation: Notation) -> String {
        notation::write_solution(&self.board, answer, notation)
    }

    fn check(&mut self, answer: &Answer) -> PuzzleResult<Vec<Violation>> {
        Ok(rules::check(&self.board, answer))
    }

    fn encode(
        &mut self,
        encoding: Option<&str>,
        limit: Option<usize>,
        budget: &Budget,
    ) -> PuzzleResult<Cnf> {
        let named = Encoding::ALL
            .into_iter()
            .find(|it| Some(it.name()) == encoding);
        encode(&self.board, named.unwrap_or_default(), limit, budget)
    }

    fn atoms(&mut self, _: Option<&str>, _: &Budget) -> PuzzleResult<Atoms> {
        Ok(self.layers())
    }

    fn next_solution(&mut self, budget: &Budget) -> PuzzleResult<Option<Answer>> {
        Ok(self.search(budget)?.next(budget)?)
    }

    fn exclude(&mut self, solution: &Answer, budget: &Budget) -> PuzzleResult<()> {
        self.search(budget)?.exclude(solution);
        Ok(())
    }

    fn needless_shading(&self) -> Option<&dyn NeedlessShading> {
        Some(self)
    }

    fn explain(&mut self, budget: &Budget) -> PuzzleResult<Explanation> {
        self.explain_aloud(budget, &mut |_| ())
    }

    fn explain_aloud(
        &mut self,
        budget: &Budget,
        tell: &mut dyn FnMut(&[Step]),
    ) -> PuzzleResult<Explanation> {
        Ok(deduce::explain(&self.board, budget, tell)?)
    }

    fn assess(&mut self, budget: &Budget) -> PuzzleResult<Verdict> {
        Ok(deduce::assess(&self.board, budget)?)
    }

    fn grade(&mut self, budget: &Budget) -> PuzzleResult<Rating> {
        Ok(deduce::grade(&self.board, budget)?)
    }

    fn hint(&mut self, marks: &[Mark], budget: &Budget) -> PuzzleResult<Hint> {
        Ok(deduce::hint(&self.board, marks, budget)?)
    }
}

impl NeedlessShading for Instance {
    fn whiten_needless(&self, solution: &mut Answer) -> Vec<Cell> {
        solver::whiten_needless(&self.board, solution)
    }

    fn non_minimal(&self, minimal: &Answer) -> Box<dyn Iterator<Item = Answer>> {
        // Most solutions have none, which is quicker to see than to set up their search.
        match &self.search {
            Some(search) if search.first_non_minimal(minimal).is_none() => {
                Box::new(std::iter::empty())
            }
            _ => Box::new(NonMinimalSolutions::new(&self.board, minimal)),
        }
    }
}
