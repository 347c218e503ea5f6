//! Reports a clue that the rules cannot take as an error of the puzzle, at its cell. Otherwise it
//! would show as an error in the rules, as a puzzle without a solution, or not at all.
//! The clues of declared inputs are judged by their forms alone.

use super::Rules;
use super::ground::GroundRules;
use crate::ParseError;
use crate::logic::expand::{Part, Value};
use crate::puzzle::notation::check_forms;
use crate::puzzle::{Clue, Clues, PuzzleError, PuzzleResult, Size};
use crate::sat::Budget;
use crate::text::excerpt;

fn bad_clue(clues: &Clues, at: usize, why: impl std::fmt::Display) -> PuzzleError {
    let cell = clues.size.cell(at);
    let clue = excerpt(&clues.spelled(cell).unwrap_or_default());
    PuzzleError::BadClue(format!(
        "{cell} holds {clue}, which the rules cannot take: {why}"
    ))
}

pub(super) fn not_square(size: Size) -> PuzzleError {
    PuzzleError::Refused(format!(
        "these rules need a square grid, and this one is {size}"
    ))
}

fn values_text(clues: &Clues, first: u32, last: u32) -> String {
    let [first, last] = [first, last].map(|it| clues.alphabet.spell(it));
    format!("a cell takes a value from {first} to {last}")
}

impl Rules {
    /// The complaint about a word, unless the rules name it. `#` is always allowed: it marks a cell
    /// outside every region.
    fn unnamed(&self, word: &str) -> Option<String> {
        let own = (self.program.words.iter()).map(|&it| &*self.program.symbols[it]);
        if word == "#" || own.clone().any(|it| it == word) {
            return None;
        }
        Some(match Vec::from_iter(own.map(excerpt)).join(", ") {
            none if none.is_empty() => "they name no word".into(),
            words => format!("they name only {words}"),
        })
    }

    /// Fails for a clue that a test in the rules rejects, or to which no rule gives a meaning.
    pub(super) fn check_clues(&self, clues: &Clues, ground: &GroundRules) -> PuzzleResult<()> {
        let (uses, program) = (&ground.reading_clues().clue_uses, &self.program);
        if !program.schema.inputs.is_empty() {
            return check_forms(&program.schema, clues).map_err(PuzzleError::BadClue);
        }
        let (first, last) = ground.atoms.values().range().into_inner();
        let is_value = |number: &u32| (first..=last).contains(number);
        if let Some((at, test)) = uses.refused {
            let number = clues.cells[at].as_ref().and_then(Clue::number);
            let is_written = self.first_value().is_some();
            let why = match is_written && number.is_some_and(|it| !is_value(&it)) {
                true => values_text(clues, first, last),
                false => format!("they require {}", excerpt(&program.text[test.range()])),
            };
            return Err(bad_clue(clues, at, why));
        }
        let only_tests = uses.tested && !uses.compared;
        let why_not = |clue: &Clue| match clue {
            Clue::Number(0) if !program.uses_clues => None,
            _ if !program.uses_clues => Some("they read no clues".into()),
            Clue::Word(word) if only_tests => self.unnamed(word),
            Clue::Number(number)
                if only_tests
                    && !uses.computed
                    && !is_value(number)
                    && !uses.matched.contains(&Value::Int((*number).into())) =>
            {
                Some("no rule says what that number means".into())
            }
            _ => None,
        };
        let mut cells = clues.cells.iter().enumerate();
        match cells.find_map(|(at, clue)| Some((at, why_not(clue.as_ref()?)?))) {
            Some((at, why)) => Err(bad_clue(clues, at, why)),
            None => Ok(()),
        }
    }

    /// Decides whether an error in grounding is the fault of the rules or of a clue. The clue that
    /// was read last is at fault if grounding succeeds with another in its place. For that trial
    /// the other cells are left blank, if the rules allow it, since they may hold bad clues too.
    pub(super) fn blame(&self, clues: &Clues, error: ParseError, budget: &Budget) -> PuzzleError {
        if let Err(why) = check_forms(&self.program.schema, clues) {
            return PuzzleError::BadClue(why);
        }
        if self.wants_a_square(clues, budget) {
            return not_square(clues.size);
        }
        let Some(at) = error
            .last_clue
            .filter(|_| self.program.schema.inputs.is_empty())
        else {
            return error.into();
        };
        let expand = |clues: &Clues| self.expand(clues, Part::All, budget);
        let mut alone = clues.clone();
        alone.cells.fill(None);
        let mut trial = if expand(&alone).is_ok() {
            alone
        } else {
            clues.clone()
        };
        trial.cells[at].clone_from(&clues.cells[at]);
        let words = (self.program.words.iter())
            .map(|&it| Clue::Word(self.program.symbols[it].as_str().into()));
        let mut others = [Clue::Number(1), Clue::Number(0)]
            .into_iter()
            .chain(words.take(1));
        let fails = expand(&trial).is_err_and(|it| it.last_clue == Some(at));
        let passing = fails.then(|| {
            others.find_map(|other| {
                trial.cells[at] = Some(other);
                expand(&trial).ok()
            })
        });
        let Some(theory) = passing.flatten() else {
            return error.into();
        };
        if let Some(Clue::Word(word)) = &clues.cells[at]
            && let Some(why) = self.unnamed(word)
        {
            return bad_clue(clues, at, why);
        }
        let values = theory.grid().and_then(|grid| grid.domains.get(2));
        let is_of_grid = error
            .message
            .starts_with(&format!("`{}(", self.grid_name()));
        let is_value = |values: &[Value]| match clues.cells[at] {
            Some(Clue::Number(number)) => values.contains(&Value::Int(number.into())),
            _ => false,
        };
        match values
            .map(Vec::as_slice)
            .filter(|it| is_of_grid && !is_value(it))
        {
            Some(&[Value::Int(first), .., Value::Int(last)]) => {
                bad_clue(clues, at, values_text(clues, first as u32, last as u32))
            }
            _ => bad_clue(clues, at, error.message),
        }
    }

    /// Whether an oblong grid fails even when it is blank, where a square that holds it does not.
    fn wants_a_square(&self, clues: &Clues, budget: &Budget) -> bool {
        let fits = |size: Size| {
            let mut blank = Clues::blank(size).with_regions(size.cells().map(|it| it.row));
            blank.variant = clues.variant.clone();
            self.expand(&blank, Part::All, budget).is_ok()
        };
        let Size { width, height } = clues.size;
        width != height
            && self.program.schema.inputs.is_empty()
            && !fits(clues.size)
            && fits(Size::square(width.max(height)))
    }
}
