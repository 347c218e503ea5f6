//! Kinds and puzzles for users of the library. These own their data, and call the same operations
//! as the command line, the page and Python.

use std::fmt;
use std::sync::Arc;

use super::catalog::AnyKind;
use super::link;
use crate::puzzle::notation::{Notation, ReadOptions};
use crate::puzzle::verbs::{self, Judgement, Seeds};
use crate::puzzle::{
    self, Answer, Clues, Explanation, Found, Grade, Memory, PuzzleError, Rating, Size, Solutions,
};
use crate::sat::Budget;

/// The rules of a puzzle. Cloning it is cheap.
#[derive(Clone)]
pub struct PuzzleKind(Arc<AnyKind>);

impl PuzzleKind {
    /// The names that [`Self::named`] takes, such as `sudoku`, `akari` and `hitori`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        AnyKind::names()
    }

    /// A kind that comes with tokensat. `params` sets `param`s of its rules, as `("stars", 2)` does
    /// for `starbattle`.
    ///
    /// # Errors
    ///
    /// [`PuzzleError::Refused`] for an unknown name, or for any `param` of Hitori, and
    /// [`PuzzleError::InRules`] for a `param` that other rules do not have.
    pub fn named(name: &str, params: &[(&str, i64)]) -> Result<Self, PuzzleError> {
        Ok(Self(AnyKind::named(name, &owned(params))?.into()))
    }

    /// The kind that the text of a rules file describes. `params` sets its `param`s.
    ///
    /// # Errors
    ///
    /// [`PuzzleError::InRules`] if the text does not parse, declares no answer, or lacks one of
    /// the `params`.
    pub fn from_rules(text: &str, params: &[(&str, i64)]) -> Result<Self, PuzzleError> {
        Ok(Self(AnyKind::from_rules(text, &owned(params))?.into()))
    }

    /// Such as `Star Battle`.
    pub fn title(&self) -> &str {
        self.0.title()
    }

    /// The one puzzle in a text: a grid, a URL of puzz.link, a game ID of Simon Tatham's, or a link
    /// to tokensat's page.
    ///
    /// # Errors
    ///
    /// As for [`Self::read_all`], and [`PuzzleError::Refused`] if the text holds several puzzles.
    pub fn read(&self, text: &str) -> Result<Puzzle, PuzzleError> {
        let [only] = self.read_all(text)?.try_into().map_err(|all: Vec<_>| {
            PuzzleError::Refused(format!("expected one puzzle, found {}", all.len()))
        })?;
        Ok(only)
    }

    /// Every puzzle in a text. There is at least one.
    ///
    /// # Errors
    ///
    /// [`PuzzleError::InText`] for the first puzzle that cannot be read, or that has two readings,
    /// and [`PuzzleError::Refused`] for a link that is damaged or was made for another kind.
    pub fn read_all(&self, text: &str) -> Result<Vec<Puzzle>, PuzzleError> {
        let puzzle = |Found { clues, notes, .. }| Puzzle {
            kind: self.clone(),
            clues,
            notes,
        };
        let all = link::read(&**self.0, text, ReadOptions::default());
        all.into_iter().map(|found| found.map(puzzle)).collect()
    }

    /// A puzzle with exactly one solution. It is the one that the command `generate` makes first
    /// from the same size, grade and seed, on any machine.
    ///
    /// # Errors
    ///
    /// [`PuzzleError::Refused`] or [`PuzzleError::InRules`] if the rules cannot have puzzles of
    /// that size, [`PuzzleError::NotFound`] if a long search finds none of that grade, and
    /// [`PuzzleError::OutOfBudget`].
    pub fn generate(
        &self,
        size: Size,
        grade: Grade,
        seed: u64,
        budget: &Budget,
    ) -> Result<Puzzle, PuzzleError> {
        let clues = verbs::generate(&**self.0, size, grade, &mut Seeds::new(seed, 0), budget)?;
        Ok(Puzzle {
            kind: self.clone(),
            clues,
            notes: Vec::new(),
        })
    }
}

fn owned(params: &[(&str, i64)]) -> Vec<(String, i64)> {
    params
        .iter()
        .map(|&(name, value)| (name.to_owned(), value))
        .collect()
}

impl fmt::Debug for PuzzleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PuzzleKind").field(&self.title()).finish()
    }
}

/// One puzzle with its rules. It displays as a grid that [`PuzzleKind::read`] reads back.
///
/// # Errors
///
/// Each method that takes a budget applies the rules to the clues first, and so can fail with:
///
/// - [`PuzzleError::BadClue`], for a clue that the rules cannot take, such as a 12 in a 9×9 Sudoku;
/// - [`PuzzleError::InRules`] or [`PuzzleError::Refused`], if the rules do not fit this puzzle;
/// - [`PuzzleError::OutOfBudget`].
///
/// A puzzle without a solution is no error.
#[derive(Clone, Debug)]
pub struct Puzzle {
    kind: PuzzleKind,
    clues: Clues,
    notes: Vec<String>,
}

impl Puzzle {
    /// Its width and height.
    pub fn size(&self) -> Size {
        self.clues.size
    }

    /// What the reader skipped or assumed in its text.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// A solution, if there is one. That of a Hitori shades no cell needlessly.
    ///
    /// # Errors
    ///
    /// [Those of every method](Self#errors).
    pub fn solve(&self, budget: &Budget) -> Result<Option<Answer>, PuzzleError> {
        self.open(budget, |it| Solutions::new(it).next_minimal(budget))
    }

    /// Every solution, or `most` of them. Those of a Hitori include the ones that shade more than
    /// they need to.
    ///
    /// # Errors
    ///
    /// [Those of every method](Self#errors).
    pub fn solutions(&self, most: usize, budget: &Budget) -> Result<Vec<Answer>, PuzzleError> {
        self.open(budget, |it| Solutions::new(it).take(most, budget))
    }

    /// Whether there is exactly one solution.
    ///
    /// # Errors
    ///
    /// [Those of every method](Self#errors).
    pub fn is_unique(&self, budget: &Budget) -> Result<bool, PuzzleError> {
        Ok(self.solutions(2, budget)?.len() == 1)
    }

    /// Judges an answer, which is given as rows of numbers like those of [`Answer::rows`]. One
    /// with lines goes to [`Self::check_answer`].
    ///
    /// # Errors
    ///
    /// [`PuzzleError::Refused`] if the rows have another size than the puzzle, or a number that no
    /// cell can take, and [those of every method](Self#errors). A wrong answer is no error.
    pub fn check(
        &self,
        rows: impl IntoIterator<Item = impl AsRef<[u32]>>,
        budget: &Budget,
    ) -> Result<Judgement, PuzzleError> {
        let numbers = |row: &[u32]| row.iter().copied().map(i64::from).collect();
        let rows = Vec::from_iter(rows.into_iter().map(|row| numbers(row.as_ref())));
        self.open(budget, |it| {
            let answer = it.format().read_rows(&rows)?;
            verbs::check(it, answer)
        })
    }

    /// Judges an answer of any sort, such as one from [`Self::read_answer`].
    ///
    /// # Errors
    ///
    /// [`PuzzleError::Refused`] if it has another size or other layers than this puzzle's answers,
    /// and [those of every method](Self#errors). A wrong answer is no error.
    pub fn check_answer(&self, answer: &Answer, budget: &Budget) -> Result<Judgement, PuzzleError> {
        self.open(budget, |it| {
            let answer = admitted(it, answer)?;
            verbs::check(it, answer.clone())
        })
    }

    /// The answer in a text that the command `check` reads, whether or not it keeps the rules.
    ///
    /// # Errors
    ///
    /// [`PuzzleError::InText`] if it cannot be read, and [those of every method](Self#errors).
    pub fn read_answer(&self, text: &str, budget: &Budget) -> Result<Answer, PuzzleError> {
        self.open(budget, |it| {
            Ok(it.read_answer(text).map_err(PuzzleError::InText)?.0)
        })
    }

    /// An answer as the command `solve` prints it.
    ///
    /// # Errors
    ///
    /// As for [`Self::check_answer`].
    pub fn write_answer(&self, answer: &Answer, budget: &Budget) -> Result<String, PuzzleError> {
        self.open(budget, |it| {
            Ok(it.write_answer(admitted(it, answer)?, Notation::Grid))
        })
    }

    /// The steps by which a person could solve it, easiest first, and how many solutions it has.
    ///
    /// # Errors
    ///
    /// [Those of every method](Self#errors).
    pub fn explain(&self, budget: &Budget) -> Result<Explanation, PuzzleError> {
        self.open(budget, |it| verbs::explain(it, budget))
    }

    /// How hard it is. This is quicker than [`Self::explain`].
    ///
    /// # Errors
    ///
    /// [Those of every method](Self#errors).
    pub fn grade(&self, budget: &Budget) -> Result<Rating, PuzzleError> {
        self.open(budget, |it| it.grade(budget))
    }

    fn open<T>(
        &self,
        budget: &Budget,
        work: impl FnOnce(&mut dyn puzzle::Puzzle) -> Result<T, PuzzleError>,
    ) -> Result<T, PuzzleError> {
        let mut memory = Memory::default();
        let mut opened = self.kind.0.open(&self.clues, &mut memory, budget)?;
        work(&mut *opened)
    }
}

fn admitted<'a>(
    puzzle: &dyn puzzle::Puzzle,
    answer: &'a Answer,
) -> Result<&'a Answer, PuzzleError> {
    let refusal =
        || PuzzleError::Refused("this is an answer to another sort or size of puzzle".into());
    puzzle
        .layers()
        .admits(answer)
        .then_some(answer)
        .ok_or_else(refusal)
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.kind.0.write(&self.clues))
    }
}
