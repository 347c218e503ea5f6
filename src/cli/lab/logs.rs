//! The `LOG...` of a command: every game that can be used, and what was wrong with the rest.

use std::path::{Path, PathBuf};

use crate::cli::board_input::RulesName;
use crate::cli::exit::{Exit, Failure};
use crate::cli::options::{Jobs, TimeLimit};
use crate::cli::{batch, input, output};
use crate::lab::corpus::Corpus;
use crate::lab::logs::{self, LineResult, LogReader};
use crate::lab::observe::Observer;
use crate::sat::{Budget, OutOfBudget};
use crate::text::{counted, excerpt};

/// The longest log, in bytes after decompression.
const MAX_LOG_BYTES: u64 = 1 << 30;
/// Further problems of one log are only counted, since it is probably no log at all.
const PROBLEMS_SHOWN: usize = 100;
/// A thread takes so many lines at a time.
const LINES_PER_JOB: usize = 64;

#[derive(clap::Args)]
pub(super) struct Logs {
    /// Play logs (also .gz, .xz, .bz2); - for standard input
    #[arg(value_name = "LOG", required = true)]
    paths: Vec<PathBuf>,
    /// Use only this player's games; may be repeated
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// Use only the games of this study
    #[arg(long, value_name = "NAME")]
    study: Option<String>,
    /// Use only the games under these rules
    #[arg(long, value_enum)]
    game: Option<RulesName>,
    #[command(flatten)]
    jobs: Jobs,
    #[command(flatten)]
    pub(super) limit: TimeLimit,
}

#[derive(Default)]
pub(super) struct Reading {
    pub(super) corpus: Corpus,
    /// How many lines and whole logs could not be used.
    pub(super) skipped: usize,
    /// The messages shown for them.
    pub(super) problems: Vec<String>,
}

impl Reading {
    /// As for any batch, the results stand, and the exit code says that some input was bad.
    pub(super) fn exit(&self) -> Exit {
        match self.skipped {
            0 => Exit::Yes,
            _ => Exit::BadInput,
        }
    }

    fn tell(&mut self, failure: Failure) {
        failure.report();
        self.problems.push(failure.message);
    }
}

impl Logs {
    /// Fails only if no game is left.
    pub(super) fn read(&self, observer: Observer, budget: &Budget) -> Result<Reading, Failure> {
        let reader = LogReader {
            players: &self.players,
            study: self.study.as_deref(),
            game: self.game.map(Into::into),
            ..LogReader::new(observer)
        };
        let mut reading = Reading::default();
        for path in &self.paths {
            budget.check()?;
            match input::read_text(path, MAX_LOG_BYTES) {
                Ok(log) => self.add(&mut reading, path, &log, reader, budget)?,
                Err(failure) => {
                    reading.skipped += 1;
                    reading.tell(failure);
                }
            }
        }
        let duplicates = reading.corpus.duplicates();
        if duplicates > 0 {
            let repeats = counted(duplicates, "line repeats", "lines repeat");
            output::note(format!("{repeats} a game; each game counts once"));
        }
        for (one, other) in reading.corpus.aliases() {
            let (one, other) = (excerpt(one), excerpt(other));
            output::note(format!(
                "{one} and {other} share a game: if that is one player who has changed \
                 pseudonym, leave out the earlier log"
            ));
        }
        reader
            .require_games(&reading.corpus)
            .map_err(Failure::input)?;
        Ok(reading)
    }

    fn add(
        &self,
        reading: &mut Reading,
        path: &Path,
        log: &str,
        reader: LogReader,
        budget: &Budget,
    ) -> Result<(), Failure> {
        let source = input::source_name(path);
        let mut lines = logs::lines(log);
        // Where each job starts. A list of all lines could be many times the size of the log.
        let mut starts = vec![lines.clone()];
        while lines.nth(LINES_PER_JOB - 1).is_some() {
            starts.push(lines.clone());
        }
        let work = |job: usize| -> Result<Vec<(usize, LineResult)>, OutOfBudget> {
            budget.check()?;
            let lines = starts[job].clone().take(LINES_PER_JOB);
            lines
                .map(|(number, line)| Ok((number, reader.read_line(number, line, budget)?)))
                .collect()
        };
        let mut bad = 0;
        batch::in_order(starts.len(), self.jobs.threads(), "parts", work, |lines| {
            for (number, line) in lines? {
                if let Err(why) = logs::collect(&mut reading.corpus, number, line) {
                    bad += 1;
                    if bad <= PROBLEMS_SHOWN {
                        reading.tell(Failure::input(format!("{source}:{why}")));
                    }
                }
            }
            Ok(())
        })?;
        if bad > PROBLEMS_SHOWN {
            let more = counted(bad - PROBLEMS_SHOWN, "more bad line", "more bad lines");
            reading.tell(Failure::input(format!("{source}: {more}")));
        }
        reading.skipped += bad;
        Ok(())
    }
}
