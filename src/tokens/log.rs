//! Play logs: JSON Lines, one game a line. docs/reference/formats.md describes the format.

use serde::{Deserialize, Serialize};

use super::moves::as_text;
use super::{BoardData, Game, Move, Rules, Status};
use crate::sat::{Budget, OutOfBudget};
use crate::text::{self, ParseError};

pub(crate) const VERSION: u32 = 1;

/// Why a replay stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReplayError {
    /// The game cannot have been played as its record says.
    #[error("{0}")]
    Illegal(String),
    #[error(transparent)]
    OutOfBudget(#[from] OutOfBudget),
}

/// One game, from its start to its end or to where the player left it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameRecord {
    pub(crate) version: u32,
    /// Tells this game from the player's others. A later export of the same game has the same id.
    pub(crate) id: String,
    /// A pseudonym.
    pub(crate) player: String,
    /// Whether a program played.
    #[serde(default)]
    pub(crate) simulated: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(crate) study: Option<String>,
    pub(crate) board: BoardData,
    pub(crate) rules: Rules,
    /// The aids that were on at any time in the game.
    #[serde(default)]
    pub(crate) aids: Vec<Aid>,
    pub(crate) events: Vec<Event>,
    pub(crate) outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TokenAid"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Aid {
    /// Forced moves are played for the player.
    ForcedMoves,
    /// A light says whether the position can still be won.
    Light,
    /// The player asked for a minimal set of boxes that cannot be won.
    MinimalSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameEvent"))]
pub(crate) struct Event {
    /// Milliseconds of play since the game began.
    pub(crate) ms: u64,
    #[serde(flatten)]
    pub(crate) action: Action,
    /// Whether the game did this for the player: a forced move, a hint carried out, a move that
    /// the game was opened with, or the rest of an undo or redo that spans several moves.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub(crate) aid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameAction"))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(crate) enum Action {
    Move {
        #[serde(rename = "move", with = "as_text")]
        #[cfg_attr(test, ts(type = "string"))]
        play: Move,
    },
    /// Takes back one move.
    Undo,
    Redo,
    /// Takes back every move.
    Restart,
    /// Stage 1 says where to look, 2 why, and 3 the move.
    Hint {
        stage: u8,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GameOutcome"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Won,
    /// The player proved the board infeasible.
    Refuted,
    Unfinished,
}

impl From<Status> for Outcome {
    fn from(status: Status) -> Self {
        match status {
            Status::Won => Self::Won,
            Status::Refuted => Self::Refuted,
            Status::Playing | Status::Safe | Status::Stuck => Self::Unfinished,
        }
    }
}

impl Action {
    /// Does this to a game, or says why it cannot be done.
    pub(crate) fn apply(self, game: &mut Game) -> Result<(), String> {
        match self {
            Self::Move { play } => game
                .play(play)
                .map_err(|error| format!("{play}: {error}"))?,
            Self::Undo => drop(game.undo().ok_or("there is no move to undo")?),
            Self::Redo => drop(game.redo().ok_or("there is no move to redo")?),
            Self::Restart => game.restart(),
            Self::Hint { .. } => {}
        }
        Ok(())
    }
}

impl GameRecord {
    /// The record of a person's game on this board and under these rules, with no events yet.
    pub(crate) fn begin(id: String, player: String, game: &Game) -> Self {
        Self {
            version: VERSION,
            id,
            player,
            simulated: false,
            study: None,
            board: game.board().into(),
            rules: game.rules(),
            aids: Vec::new(),
            events: Vec::new(),
            outcome: game.status().into(),
        }
    }

    /// Its line in a log, without the line break.
    pub(crate) fn to_line(&self) -> String {
        serde_json::to_string(self).expect("a record is plain data")
    }

    /// Reads line number `number` of a log. It does not check the moves: [`Self::replay`] does.
    pub(crate) fn from_line(number: usize, line: &str) -> Result<Self, ParseError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let record = serde_json::from_str::<Self>(line);
        let version = match &record {
            Ok(record) => record.version,
            Err(_) => serde_json::from_str(line).map_or(VERSION, |found: Versioned| found.version),
        };
        if version != VERSION {
            let message = format!(
                "this game has log version {version}, and this tokensat reads version {VERSION}"
            );
            return Err(ParseError::new(number, 1, message));
        }
        let record = record.map_err(|error| {
            let error = ParseError::from(error);
            ParseError::at(number, line, error.column - 1, error.message)
        })?;
        match text::undecoded(&record.player) {
            Some(why) => Err(ParseError::new(number, 1, format!("the player {why}"))),
            None => Ok(record),
        }
    }

    /// Plays the game through the rules, and returns its last position. `visit` gets each event
    /// with the position before it. The error names the first event that cannot have happened;
    /// `visit` has then seen that event too, so discard what it gathered.
    pub(crate) fn replay(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(&Game, &Event),
    ) -> Result<Game, ReplayError> {
        let board = self
            .board
            .to_board()
            .map_err(|error| ReplayError::Illegal(error.to_string()))?;
        let mut game = Game::new(board, self.rules);
        let mut now = 0;
        for (number, event) in (1..).zip(&self.events) {
            budget.check()?;
            let illegal = |why: &dyn std::fmt::Display| {
                ReplayError::Illegal(format!("event {number}: {why}"))
            };
            if event.ms < now {
                return Err(illegal(&"it is earlier than the one before"));
            }
            now = event.ms;
            // A visitor may index by the move's colour or place.
            let on_board = match event.action {
                Action::Move {
                    play: Move::Set(kept),
                } => kept.var().index() < game.board().num_colors(),
                Action::Move {
                    play: Move::Take(place) | Move::KeepOnly(place),
                } => game.holds(place),
                _ => true,
            };
            if on_board {
                visit(&game, event);
            }
            event
                .action
                .apply(&mut game)
                .map_err(|error| illegal(&error))?;
        }
        if self.outcome != game.status().into() {
            return Err(ReplayError::Illegal(
                "the outcome is not the one that the moves lead to".into(),
            ));
        }
        Ok(game)
    }
}

/// The games of a log with their line numbers. A bad line does not stop the reading.
pub(crate) fn read(log: &str) -> impl Iterator<Item = Result<(usize, GameRecord), ParseError>> {
    text::lines(log)
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(number, line)| Ok((number, GameRecord::from_line(number, line)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &str = include_str!("../../tests/stored/log-v1.jsonl");

    #[test]
    fn the_stored_log_replays_and_is_written_back_the_same() {
        let records: Vec<_> = read(STORED).map(|line| line.unwrap().1).collect();
        let mut lengths = Vec::new();
        let end = records[0]
            .replay(&Budget::unlimited(), |game, _| {
                lengths.push(game.moves().len())
            })
            .unwrap();
        assert_eq!(
            (lengths, end.status()),
            (vec![0, 1, 0, 1, 0, 0, 1], Status::Won)
        );
        assert_eq!(
            records[1]
                .replay(&Budget::unlimited(), |_, _| {})
                .unwrap()
                .status(),
            Status::Refuted
        );
        assert!(records.iter().map(GameRecord::to_line).eq(STORED.lines()));
    }

    #[test]
    fn bad_lines_and_illegal_events_are_named() {
        let first = STORED.lines().next().unwrap();
        let log = format!(
            "{{\"version\":2}}\n\n{}\n{first}",
            first.replace("\"r1\"", "\"q\"")
        );
        let lines: Vec<_> = read(&log).collect();
        assert!(
            lines[0]
                .as_ref()
                .unwrap_err()
                .message
                .contains("log version 2")
        );
        assert_eq!(
            (
                lines[1].as_ref().unwrap_err().line,
                lines[2].as_ref().unwrap().0
            ),
            (3, 4)
        );

        let error = |from, to| {
            let record = GameRecord::from_line(1, &first.replace(from, to)).unwrap();
            record
                .replay(&Budget::unlimited(), |_, _| {})
                .unwrap_err()
                .to_string()
        };
        assert_eq!(
            error("\"s2\"", "\"s9\""),
            "event 7: s9: there is no such colour"
        );
        assert_eq!(
            error("\"redo\"", "\"undo\""),
            "event 3: there is no move to undo"
        );
        assert!(error("\"won\"", "\"refuted\"").contains("outcome"));
    }
}
