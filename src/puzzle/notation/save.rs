//! Saved games of Simon Tatham's collection.

use super::fields::found;
use super::tatham::read;
use super::{Flaw, Found, Legend};
use crate::{ParseError, text};

/// A saved game: lines of `KEY:LENGTH:VALUE`.
pub(crate) struct Save<'a> {
    entries: Vec<(usize, &'a str, &'a str)>,
}

impl<'a> Save<'a> {
    /// `None` if the text is something else.
    pub(crate) fn read(text: &'a str) -> Option<Result<Self, ParseError>> {
        let lines = text::lines(text).filter(|(_, line)| !line.trim().is_empty());
        lines
            .clone()
            .next()
            .filter(|(_, line)| line.trim_start().starts_with("SAVEFILE:"))?;
        let entry = |(at, (number, line)): (usize, (usize, &'a str))| match *line
            .trim()
            .splitn(3, ':')
            .collect::<Vec<_>>()
        {
            [key, _, value] if at == 0 || key != "SAVEFILE" => Ok((number, key.trim(), value)),
            _ => Err(ParseError::new(
                number,
                1,
                format!("expected a line of one saved game, found {}", found(line)),
            )),
        };
        Some(
            lines
                .enumerate()
                .map(entry)
                .collect::<Result<_, _>>()
                .map(|entries| Self { entries }),
        )
    }

    fn entry(&self, wanted: &str) -> Result<(usize, &'a str), ParseError> {
        let entry = self.entries.iter().find(|entry| entry.1 == wanted);
        let missing = || {
            ParseError::new(
                1,
                1,
                format!("expected a saved game with a line `{wanted}`"),
            )
        };
        entry
            .map(|&(number, _, value)| (number, value))
            .ok_or_else(missing)
    }

    /// What `read` makes of its game ID, if it is a save of one of these games.
    pub(crate) fn game(
        &self,
        games: &[&str],
        read: impl Fn(&str) -> Result<Found, Flaw>,
    ) -> Result<Found, ParseError> {
        let (line, game) = self.entry("GAME")?;
        if !games.contains(&game) {
            let message = format!(
                "expected a saved game of {}, found {}",
                games.join(" or "),
                found(game)
            );
            return Err(ParseError::new(line, 1, message));
        }
        let ((_, parameters), (line, description)) = (
            self.entry("CPARAMS").or(self.entry("PARAMS"))?,
            self.entry("DESC")?,
        );
        let mut found = read(&format!("{parameters}:{description}"))
            .map_err(|(_, message)| ParseError::new(line, 1, message))?;
        found.notes = super::placed(found.notes, line);
        Ok(found)
    }

    /// The moves since the last restart that were not undone.
    pub(crate) fn moves(&self) -> Vec<&'a str> {
        let position = self
            .entry("STATEPOS")
            .ok()
            .and_then(|(_, it)| it.parse::<usize>().ok());
        let all = self
            .entries
            .iter()
            .filter(|it| matches!(it.1, "MOVE" | "SOLVE" | "RESTART"));
        let made: Vec<_> = all.take(position.unwrap_or(1).saturating_sub(1)).collect();
        let since = made.rsplit(|entry| entry.1 == "RESTART").next();
        since
            .unwrap_or_default()
            .iter()
            .map(|entry| entry.2)
            .collect()
    }

    pub(super) fn open(&self, legend: &Legend) -> Result<Found, ParseError> {
        let games: &[_] = match legend.first_value {
            Some(1..) => &["Solo"],
            Some(0) => &["Unruly"],
            None if legend.words.is_empty() => &["Unruly", "Light Up"],
            None => &["Light Up"],
        };
        let mut found = self.game(games, |id| read(id, legend))?;
        if !self.moves().is_empty() {
            found
                .notes
                .push("line 1: read the puzzle of a saved game, without its moves".into());
        }
        Ok(found)
    }
}
