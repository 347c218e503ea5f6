//! Reading play logs. Each line is a game that obeys the rules, or it is refused with its place.
//!
//! Lines are read one at a time and independently, so a caller may share them out among threads.

use super::corpus::Corpus;
use super::observe::{Observed, Observer};
use crate::ParseError;
use crate::sat::{Budget, OutOfBudget};
use crate::text::{self, excerpt};
use crate::tokens::Rules;
use crate::tokens::log::{GameRecord, ReplayError};

/// Why a line of a log is no game. The message starts with the line's number.
#[derive(Debug, thiserror::Error)]
pub(crate) enum BadLine {
    #[error("{0}")]
    Unreadable(ParseError),
    #[error("{line}: {why}")]
    Illegal { line: usize, why: String },
}

impl From<BadLine> for ParseError {
    fn from(bad: BadLine) -> Self {
        match bad {
            BadLine::Unreadable(error) => error,
            BadLine::Illegal { line, why } => Self::new(line, 1, why),
        }
    }
}

/// A game, or `None` for one of another player, study or game.
pub(crate) type LineResult = Result<Option<Observed>, BadLine>;

/// Adds what a line holds, unless it is bad by itself or beside an earlier one.
pub(crate) fn collect(corpus: &mut Corpus, line: usize, read: LineResult) -> Result<(), BadLine> {
    let added = read?.map_or(Ok(()), |game| corpus.add(game));
    added.map_err(|why| BadLine::Illegal { line, why })
}

/// The lines of a log that are not blank, with their numbers.
pub(crate) fn lines(log: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    text::lines(log).filter(|(_, line)| !line.trim().is_empty())
}

#[derive(Clone, Copy)]
pub(crate) struct LogReader<'a> {
    pub(crate) observer: Observer<'a>,
    /// With none, every player's games are read.
    pub(crate) players: &'a [String],
    pub(crate) study: Option<&'a str>,
    pub(crate) game: Option<Rules>,
    /// Whether each game keeps its record, to be replayed again.
    pub(crate) keeps_records: bool,
}

impl<'a> LogReader<'a> {
    /// A reader of every game.
    pub(crate) fn new(observer: Observer<'a>) -> Self {
        Self {
            observer,
            players: &[],
            study: None,
            game: None,
            keeps_records: false,
        }
    }

    pub(crate) fn read_line(
        &self,
        number: usize,
        line: &str,
        budget: &Budget,
    ) -> Result<LineResult, OutOfBudget> {
        let record = match parse(number, line) {
            Ok(record) if self.selects(&record) => record,
            Ok(_) => return Ok(Ok(None)),
            Err(error) => return Ok(Err(BadLine::Unreadable(error))),
        };
        match self.observer.observe(&record, budget) {
            Ok(game) => {
                let record = self.keeps_records.then(|| Box::new(record));
                Ok(Ok(Some(Observed { record, ..game })))
            }
            Err(ReplayError::Illegal(why)) => Ok(Err(BadLine::Illegal { line: number, why })),
            Err(ReplayError::OutOfBudget(spent)) => Err(spent),
        }
    }

    fn selects(&self, record: &GameRecord) -> bool {
        (self.players.is_empty() || self.players.contains(&record.player))
            && (self.study.is_none() || self.study == record.study.as_deref())
            && self.game.is_none_or(|game| game == record.rules)
    }

    /// Fails unless there is a game, and one by each of the players who were asked for.
    pub(crate) fn require_games(&self, corpus: &Corpus) -> Result<(), String> {
        let games = corpus.games();
        let is_absent = |name: &&String| games.iter().all(|game| game.player != **name);
        let by = match self.players.iter().find(is_absent) {
            Some(name) => format!(" by {}", excerpt(name)),
            None if games.is_empty() => String::new(),
            None => return Ok(()),
        };
        let of_study = self.study.map(excerpt);
        let of_study = of_study.map_or(String::new(), |name| format!(" of the study {name}"));
        let kind = self.game.map_or(String::new(), |game| format!("{game} "));
        Err(format!(
            "too little data: the logs hold no {kind}games{of_study}{by}"
        ))
    }
}

fn parse(number: usize, line: &str) -> Result<GameRecord, ParseError> {
    if !line.trim_start().starts_with('{') {
        let why = format!("expected a game as a JSON object, found {}", excerpt(line));
        return Err(ParseError::new(number, 1, why));
    }
    GameRecord::from_line(number, line)
}
