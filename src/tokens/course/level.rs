//! What a level is, and how its board is made.

use serde::{Deserialize, Serialize};

use super::scenes::{Setting, named};
use super::task::Task;
use crate::sat::{Formula, Lit};
use crate::tokens::palette::{NAMED, paints};
use crate::tokens::{Board, Rules};

pub(crate) struct Part {
    pub(crate) title: &'static str,
    pub(crate) chapters: &'static [Chapter],
}

pub(crate) struct Chapter {
    pub(crate) title: &'static str,
    pub(crate) levels: &'static [Level],
}

pub(crate) struct Level {
    /// Saves and addresses hold it, so it never changes.
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    /// Read before playing. `{-3}` stands for a token, and `*stars*` mark a new term.
    pub(crate) lesson: &'static str,
    /// Read after winning.
    pub(crate) moral: &'static str,
    pub(crate) rules: Rules,
    /// The control that first appears here.
    pub(crate) introduces: Option<Control>,
    pub(crate) goal: Goal,
    /// The token that the lesson says to keep first, although it fails. Hints go along with that.
    pub(crate) opening: Option<i32>,
    /// Whether it is there for practice, with nothing new and no clue.
    pub(crate) unguided: bool,
    /// What the player does with the board instead of playing it.
    pub(crate) task: Option<Task>,
    pub(super) source: Source,
}

/// What a level tells the player to aim for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenGoal"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    Win,
    Refute,
    /// The player is not told which.
    Either,
}

/// A part of the play screen that a newcomer is spared until a level explains it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenControl"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Control {
    Hints,
    Formula,
    ForcedMoves,
    Matrix,
    Light,
    Backtrack,
    Cases,
    MinimalSet,
    Convert,
}

pub(super) enum Source {
    /// A word for each box, and in it the initial of a hue for each token: a capital for a square.
    /// Colours are numbered as they first appear.
    Boxes(&'static str),
    /// The names of the colours to write boxes with. The board is one box that shows them all.
    Colors(&'static str),
    Problem(fn() -> Setting),
}

/// What a level is unless it says otherwise.
pub(super) const LESSON: Level = Level {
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

pub(super) const UNGUIDED: Level = Level {
    lesson: "No clues this time. The board has a solution: find it without a wrong move.",
    unguided: true,
    ..LESSON
};

impl Level {
    pub(crate) fn setting(&self) -> Setting {
        let mut formula = Formula::default();
        match self.source {
            Source::Problem(make) => return make(),
            Source::Boxes(words) => {
                for word in words.split_whitespace() {
                    let tokens = spelled(&mut formula, word);
                    formula.add_clause(tokens);
                }
            }
            Source::Colors(names) => {
                let square = |name| named(&mut formula, name).positive();
                let squares: Vec<_> = names.split(' ').map(square).collect();
                formula.add_clause(squares);
            }
        }
        Setting {
            paints: paints(&formula),
            board: Board::new(formula).expect("a level is small"),
            scene: None,
        }
    }
}

/// The tokens of a word such as `Rb`. Colours that are new are added.
pub(crate) fn spelled(formula: &mut Formula, word: &str) -> Vec<Lit> {
    let token = |initial: char| {
        let hue = NAMED
            .iter()
            .find(|(name, _)| name.starts_with(initial.to_ascii_lowercase()));
        named(formula, hue.expect("the initial of a hue").0).lit(initial.is_ascii_uppercase())
    };
    word.chars().map(token).collect()
}
