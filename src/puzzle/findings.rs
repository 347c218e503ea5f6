//! What can be found out about a puzzle, an answer or a game.

use serde::Serialize;

use super::{Answer, Cell, Conflict, Grade, Mark, Rating, Step};

/// One way in which marks break a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Violation {
    /// The rule's number, from 1.
    pub rule: usize,
    /// What is wrong, as a phrase in lower case.
    pub text: String,
    /// The cells to point at, in order.
    pub cells: Vec<Cell>,
    /// Where those are cut off from the rest, the cells that cut them off.
    #[serde(skip)]
    pub wall: Vec<Cell>,
}

/// How a game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Review {
    /// Whether the marks and the givens are a solution. In a shading, open cells count as white.
    pub(crate) solved: bool,
    /// What no way to fill the open cells would mend, by rule.
    pub(crate) errors: Vec<Violation>,
    /// In a shading, cells that a rule still wants something done about. It may be left empty.
    pub(crate) unfinished: Vec<Cell>,
    /// In a shading, open cells that one shaded cell keeps white. It may be left empty.
    pub(crate) implied: Vec<Cell>,
    /// The marks that the errors rest on, if the answer has edges, which their cells do not tell.
    pub(crate) at_fault: Vec<Mark>,
    /// The clues that ask for nothing more, and those that an error breaks.
    pub(crate) met: Vec<ClueAt>,
    pub(crate) broken: Vec<ClueAt>,
}

/// One clue of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleClueAt"))]
pub(crate) struct ClueAt {
    /// A position among the inputs. Without any, it is 0 for the clues in cells.
    pub(crate) input: usize,
    /// A position among that input's places.
    pub(crate) at: usize,
    /// In a clue that is drawn split, which of its two fields.
    pub(crate) field: Option<usize>,
}

/// All that can be said of a puzzle's solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There is exactly one solution.
    Unique {
        /// That solution.
        solution: Answer,
        /// How hard it is to find.
        grade: Grade,
    },
    /// There is more than one.
    Several {
        /// Two that differ. Outside `in_doubt` and `undecided`, every solution agrees with them.
        solutions: [Answer; 2],
        /// Cells on which some two solutions differ, in order.
        in_doubt: Vec<Cell>,
        /// Cells for which a bounded search could not tell, in order. Mostly there are none.
        undecided: Vec<Cell>,
    },
    /// There is none.
    Unsolvable(Conflict),
}

impl Verdict {
    /// The only solution, or two of several, or none.
    pub fn solutions(&self) -> &[Answer] {
        match self {
            Self::Unique { solution, .. } => std::slice::from_ref(solution),
            Self::Several { solutions, .. } => solutions,
            Self::Unsolvable(_) => &[],
        }
    }

    /// The grade, or why there is none.
    pub fn rating(&self) -> Rating {
        match self {
            Self::Unique { grade, .. } => Rating::Graded(*grade),
            Self::Several { .. } => Rating::SeveralSolutions,
            Self::Unsolvable(_) => Rating::NoSolution,
        }
    }
}

/// How a person could solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// They settle every cell on which all solutions agree. A puzzle with no solution has none.
    pub steps: Vec<Step>,
    /// Where the steps lead.
    pub verdict: Verdict,
}

/// What to tell a player who has marked some cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// No solution has all these marks. If the puzzle has one solution, they are all
    /// that differ from it; otherwise they are a set that cannot stand together, with none to spare.
    Mistake(Vec<Mark>),
    /// The easiest step from the marks.
    Step(Step),
    /// Every cell is marked, and rightly.
    Finished,
    /// The marks are possible, but nothing more follows from them. This is one way on.
    FreeChoice(Answer),
    NoSolution,
}
