//! The course: levels that teach one idea each, with unguided boards between them.

mod levels;
mod scenes;
mod task;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::palette::{NAMED, Paint, paints};
use super::{Board, Game, Move, Rules, Status};
use crate::sat::{Formula, Lit, Var};
pub(crate) use levels::PARTS;
pub(crate) use scenes::Scene;
pub(crate) use task::{Drill, Task, Wish, Writing};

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
    source: Source,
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
    MinimalSet,
    Convert,
}

enum Source {
    /// A word for each box, and in it the initial of a hue for each token: a capital for a square.
    /// Colours are numbered as they first appear.
    Boxes(&'static str),
    /// The names of the colours to write boxes with. The board is one box that shows them all.
    Colors(&'static str),
    Problem(fn() -> Setting),
}

/// What a level puts on the screen.
pub(crate) struct Setting {
    pub(crate) board: Board,
    pub(crate) paints: Vec<Paint>,
    /// The problem that the board was made from.
    pub(crate) scene: Option<Scene>,
}

pub(crate) fn levels() -> impl Iterator<Item = &'static Level> {
    let chapters = PARTS.iter().flat_map(|part| part.chapters);
    chapters.flat_map(|chapter| chapter.levels)
}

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

/// The moves that win by keeping the rounds of every colour that is left; none if those do not win.
/// A square in a picture is something put there, so a finished picture leaves just these moves.
pub(crate) fn closing_rounds(mut game: Game) -> Vec<Move> {
    let (board, start) = (game.board().clone(), game.moves().len());
    for color in board.formula().vars() {
        // This fails, and changes nothing, where the colour is settled.
        let _ = game.play(Move::Set(color.negative()));
    }
    match game.status() {
        Status::Won => game.moves()[start..].to_vec(),
        _ => Vec::new(),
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

/// The variable of this name, added if it is new.
fn named(formula: &mut Formula, name: &str) -> Var {
    formula.var_named(name).unwrap_or_else(|| {
        let var = formula.new_var();
        formula.set_name(var, name).expect("the name is free");
        var
    })
}
