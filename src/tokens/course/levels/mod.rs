//! The levels, in order. `tests` checks what each one claims.

mod basics;
mod proofs;
mod puzzles;
mod solvers;
mod writing;

use super::{Goal, Level, Part, Source};
use crate::tokens::Rules;

pub(crate) const PARTS: &[Part] = &[
    Part {
        title: "The game",
        chapters: &[
            basics::TOKENS,
            basics::CHAINS,
            proofs::DEAD_ENDS,
            proofs::ONE_TOKEN,
            puzzles::COUNTING,
            puzzles::DISGUISES,
        ],
    },
    Part {
        title: "Inside a solver",
        chapters: &[
            writing::IMPLICATIONS,
            solvers::BLAME,
            solvers::MERGING,
            solvers::LEARNING,
            solvers::EASY,
            writing::ENCODING,
        ],
    },
];

/// What a level is unless it says otherwise.
const LESSON: Level = Level {
    id: "",
    title: "",
    lesson: "",
    moral: "",
    rules: Rules::Classic,
    introduces: None,
    goal: Goal::Win,
    opening: None,
    unguided: false,
    task: None,
    source: Source::Boxes(""),
};

const UNGUIDED: Level = Level {
    lesson: "No clues this time. The board has a solution: find it without a wrong move.",
    unguided: true,
    ..LESSON
};
