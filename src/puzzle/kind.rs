//! What a kind of puzzle must be able to do. The solutions that these methods return are unchecked:
//! front ends get theirs through `Solutions` and `verbs`.

use std::any::Any;

use super::notation::{Found, Notation, ReadOptions};
use super::{
    Answer, AnswerFormat, Atoms, BOX_ROWS, Cell, Clues, Cnf, Explanation, Grade, Hint, Legend,
    Look, Mark, PuzzleError, PuzzleResult, Rating, Review, Sign, Size, Step, Values, Verdict,
    Violation,
};
use crate::ParseError;
use crate::logic::schema::Schema;
use crate::sat::Budget;
use crate::text::excerpt;

/// The rules of a game, as far as it takes to show a puzzle and to play it.
///
/// A table of methods links them all. This and [`Playable`] stand apart, so that the static site's
/// first screen needs no reader, search or generator.
pub(crate) trait Rulebook: Sync {
    /// Such as `Star Battle`.
    fn title(&self) -> &str;

    /// The rules in a few sentences, for a player.
    fn instructions(&self) -> String;

    /// The same under the rules that a puzzle states.
    fn instructions_for(&self, _: &Clues) -> String {
        self.instructions()
    }

    /// The rules' parameters that a player may want to choose, with their values.
    fn params(&self) -> Vec<(String, i64)> {
        Vec::new()
    }

    /// The same for a puzzle that states none, with those that follow from its size or its clues.
    fn usual_params(&self, _: &Clues, _: &Budget) -> PuzzleResult<Vec<(String, i64)>> {
        Ok(self.params())
    }

    /// Those that only turn a rule on or off, each with that rule as a sentence.
    fn switches(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The names of its encodings, the default first and the one with the fewest variables last.
    /// Empty if there is no choice.
    fn encodings(&self) -> Vec<&'static str>;

    /// What its puzzles are made of. By default, numbers and blanks, with a shading as the answer.
    fn legend(&self) -> Legend {
        Legend {
            clues: true,
            ..Legend::default()
        }
    }

    /// What its rules declare, unless they are built in.
    fn schema(&self) -> Option<&Schema> {
        None
    }

    /// The text of its rules, unless they are built in.
    fn rules_text(&self) -> Option<&str> {
        None
    }

    /// The kind that a puzzle which this one read belongs to. Any of them can open it.
    fn for_puzzle(&self, clues: &Clues) -> &dyn Rulebook;

    /// Like [`Kind::open`], but lets a clue without a meaning stand, so that a saved game or a
    /// draft that has one still shows.
    fn open_to_show<'a>(
        &'a self,
        clues: &'a Clues,
        memory: &'a mut Memory,
        budget: &Budget,
    ) -> PuzzleResult<Box<dyn Playable + 'a>>;

    /// Whether [`Kind::generate`] is worth offering. False too once the budget is spent.
    fn can_generate(&self, budget: &Budget) -> bool;
}

/// The rules of a game, with all that can be done under them.
pub(crate) trait Kind: Rulebook {
    /// Every puzzle in a text, each with the rules that it states. There is at least one entry.
    fn read(&self, text: &str, options: ReadOptions) -> Vec<Result<Found, ParseError>>;

    /// Takes a puzzle that a link holds under another kind's rules, or says why it cannot.
    fn adopt(&self, theirs: &dyn Kind, _: &mut Clues) -> Result<(), String> {
        let is_same = (theirs.title(), theirs.rules_text()) == (self.title(), self.rules_text());
        is_same.then_some(()).ok_or_else(|| other_rules(theirs))
    }

    /// A puzzle as text that [`Self::read`] takes, alone or between blank lines among others.
    fn write(&self, clues: &Clues) -> String;

    /// A puzzle alone in its `notation`, with its marks if that can hold them.
    fn export(&self, found: &Found) -> PuzzleResult<String> {
        match found.notation {
            Notation::Grid => Ok(self.write(&found.clues)),
            other => Err(PuzzleError::Refused(format!(
                "{} is not written in the notation `{}`",
                self.title(),
                other.name()
            ))),
        }
    }

    /// Gets ready to work on one puzzle. The clues may be anything that a request can carry.
    fn open<'a>(
        &'a self,
        clues: &'a Clues,
        memory: &'a mut Memory,
        budget: &Budget,
    ) -> PuzzleResult<Box<dyn Puzzle + 'a>>;

    /// A puzzle with exactly one solution, which depends on nothing but the arguments.
    fn generate(&self, size: Size, grade: Grade, seed: u64, budget: &Budget)
    -> PuzzleResult<Clues>;
}

/// The refusal of a link that was made under these rules.
pub(crate) fn other_rules(theirs: &dyn Rulebook) -> String {
    format!(
        "this link is for other rules ({}): use `tokensat puzzle` with that kind",
        theirs.title()
    )
}

/// How the rules that a puzzle states differ from its kind's, as in `Sudoku X` or `stars: 2`.
pub(crate) fn variant_name(
    kind: &dyn Rulebook,
    clues: &Clues,
    budget: &Budget,
) -> PuzzleResult<Option<String>> {
    let own = kind.for_puzzle(clues);
    let usual = own.usual_params(clues, budget)?;
    let boxes = clues.boxes.filter(|_| clues.has_unusual_boxes());
    let boxes = boxes.map(|it| (BOX_ROWS.to_owned(), it.height as i64));
    let params = (clues.variant.params.iter().chain(&boxes)).filter(|it| !usual.contains(it));
    let title = clues.variant.rules.as_ref().map(|_| own.title().to_owned());
    let parts = title
        .into_iter()
        .chain(params.map(|(name, value)| format!("{name}: {value}")));
    Ok(parts.reduce(|text, part| format!("{text}, {part}")))
}

/// Refuses the name of an encoding that a kind does not have.
pub(crate) fn check_encoding(kind: &dyn Rulebook, name: Option<&str>) -> PuzzleResult<()> {
    let (known, title) = (kind.encodings(), kind.title());
    match name.filter(|name| !known.contains(name)).map(excerpt) {
        None => Ok(()),
        Some(name) => Err(PuzzleError::Refused(match known[..] {
            [] => format!("there is no encoding {name}: {title} has only the one of its rules"),
            _ => format!(
                "there is no encoding {name}: {title} has {}",
                known.join(", ")
            ),
        })),
    }
}

/// One puzzle under its rules.
///
/// Marks lie on the grid, suit its [`Values`] and never give a cell two values. The
/// [givens](Self::givens) count whether or not they are among them.
pub(crate) trait Playable {
    fn values(&self) -> Values;

    /// All the atoms of an answer, whatever an encoding leaves out.
    fn layers(&self) -> Atoms;

    /// By default, that of a shading.
    fn format(&self) -> AnswerFormat {
        AnswerFormat::new(self.layers(), Sign::Shade, Schema::default(), Vec::new())
    }

    fn look(&self) -> Look;

    /// The cells whose value the clues state, and which a player does not fill.
    fn givens(&mut self) -> Vec<Mark>;

    /// How an unfinished game stands, with no search.
    fn review(&mut self, marks: &[Mark]) -> PuzzleResult<Review>;
}

/// One puzzle, with the work on it that searches, reads or writes.
pub(crate) trait Puzzle: Playable {
    /// Someone's answer, whether or not it keeps the rules, and what was assumed in reading it.
    fn read_answer(&self, text: &str) -> Result<(Answer, Vec<String>), ParseError>;

    /// An answer as a grid, to suit the notation that the puzzle came in.
    fn write_answer(&self, answer: &Answer, notation: Notation) -> String;

    /// Everything that an answer does wrong, by rule. It is a solution if there is nothing.
    fn check(&mut self, answer: &Answer) -> PuzzleResult<Vec<Violation>>;

    /// The formula whose models are the solutions, in one of [`Rulebook::encodings`] or the default.
    /// With a limit, one of more clauses may be refused before it is made.
    fn encode(
        &mut self,
        encoding: Option<&str>,
        limit: Option<usize>,
        budget: &Budget,
    ) -> PuzzleResult<Cnf>;

    /// The atoms of what [`Self::encode`] gives.
    fn atoms(&mut self, encoding: Option<&str>, budget: &Budget) -> PuzzleResult<Atoms> {
        Ok(self.encode(encoding, None, budget)?.atoms)
    }

    /// A solution that was not given or excluded before. With [`NeedlessShading`], a minimal one.
    /// The other methods are not affected by what was given or excluded.
    fn next_solution(&mut self, budget: &Budget) -> PuzzleResult<Option<Answer>>;

    /// Keeps [`Self::next_solution`] from giving this solution.
    fn exclude(&mut self, solution: &Answer, budget: &Budget) -> PuzzleResult<()>;

    fn needless_shading(&self) -> Option<&dyn NeedlessShading> {
        None
    }

    /// The steps that settle every cell on which all solutions agree, easiest first.
    fn explain(&mut self, budget: &Budget) -> PuzzleResult<Explanation>;

    /// Like [`Self::explain`], and passes on the first steps as it finds them, if it can.
    fn explain_aloud(
        &mut self,
        budget: &Budget,
        _tell: &mut dyn FnMut(&[Step]),
    ) -> PuzzleResult<Explanation> {
        self.explain(budget)
    }

    /// The verdict of [`Self::explain`], for a caller who wants no steps.
    fn assess(&mut self, budget: &Budget) -> PuzzleResult<Verdict> {
        Ok(self.explain(budget)?.verdict)
    }

    /// The rating of [`Self::assess`], for a caller who wants no details.
    fn grade(&mut self, budget: &Budget) -> PuzzleResult<Rating> {
        Ok(self.assess(budget)?.rating())
    }

    /// What to tell a player. The latest marks come first, and steps near them are preferred.
    fn hint(&mut self, marks: &[Mark], budget: &Budget) -> PuzzleResult<Hint>;
}

/// For a shading that stays a solution when cells are whitened that no rule needs shaded. Every
/// solution is then a minimal one plus needless shading, and only minimal ones are searched for.
pub(crate) trait NeedlessShading {
    /// Makes a solution minimal, and returns the cells that it whitened.
    fn whiten_needless(&self, solution: &mut Answer) -> Vec<Cell>;

    /// The solutions that add to a minimal one. Over all minimal ones, each comes exactly once.
    fn non_minimal(&self, minimal: &Answer) -> Box<dyn Iterator<Item = Answer>>;
}

/// What a kind keeps from one puzzle to the next, such as a solver for each size of grid. A batch
/// has one for each thread, and uses it for one kind.
#[derive(Default)]
pub(crate) struct Memory(Option<Box<dyn Any>>);

impl Memory {
    pub(crate) fn get<T: Any + Default>(&mut self) -> &mut T {
        let kept = self.0.get_or_insert_with(|| Box::new(T::default()));
        kept.downcast_mut().expect("a memory serves one kind")
    }
}
