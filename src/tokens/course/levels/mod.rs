//! The levels, in order. `tests` checks what each one claims.

mod basics;
mod proofs;
mod puzzles;

use super::{Goal, Level, Part, Source};
use crate::tokens::Rules;

pub(crate) const PARTS: &[Part] = &[Part {
    title: "The game",
    chapters: &[
        basics::TOKENS,
        basics::CHAINS,
        proofs::DEAD_ENDS,
        proofs::ONE_TOKEN,
        puzzles::COUNTING,
        puzzles::DISGUISES,
    ],
}];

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
    source: Source::Boxes(""),
};

const UNGUIDED: Level = Level {
    lesson: "No clues this time. The board has a solution: find it without a wrong move.",
    unguided: true,
    ..LESSON
};
