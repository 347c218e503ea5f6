//! How the one player of a device plays.

use serde::{Deserialize, Serialize};

use crate::api::ApiError;
use crate::lab::NamedRule;
use crate::lab::analysis::Profile;
use crate::lab::corpus::Corpus;
use crate::lab::fit::{Fit, FitError};
use crate::lab::likeness::MIN_CHOICES;
use crate::lab::logs::{self, LogReader};
use crate::lab::observe::Observer;
use crate::sat::{Budget, OutOfBudget};
use crate::tokens::Rules;

/// Bounds the memory and the time of the fit. A game of ordinary size has about 50.
const MAX_OPTIONS: u64 = 100_000;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LabLog {
    /// Lines of a play log, the newest first: those that the work has no room for are left out.
    lines: Vec<String>,
    /// Read only the lines of this game. Default: all, and the fit is for the profile's `rules`.
    #[cfg_attr(test, ts(optional))]
    rules: Option<Rules>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LabProfile {
    /// Of all the games, under whatever pseudonyms.
    profile: Profile,
    /// How many free choices it takes to name a rule.
    choices_needed: usize,
    /// The lines that are not valid games.
    skipped: usize,
    /// What each rule of the profile does, as the rest of a sentence that starts with its title.
    habits: Vec<&'static str>,
    /// What each rule's title stands for.
    names: Vec<&'static str>,
    /// None while there is too little data.
    fit: Option<Fit>,
    /// The text of the fitted rule's file.
    rule: Option<String>,
}

pub(super) fn profile(log: LabLog, budget: &Budget) -> Result<LabProfile, ApiError> {
    let mut rules = NamedRule::usual();
    rules.retain(|named| log.rules.is_none_or(|game| game == named.game()));
    let reader = LogReader {
        game: log.rules,
        ..LogReader::new(Observer {
            rules: &rules,
            keeps_options: true,
        })
    };
    let (mut corpus, mut skipped) = (Corpus::default(), 0);
    let room = budget.with_steps(MAX_OPTIONS);
    for line in &log.lines {
        budget.check()?;
        match reader.read_line(1, line, &room) {
            Ok(read) => skipped += usize::from(logs::collect(&mut corpus, 1, read).is_err()),
            Err(OutOfBudget) => break,
        }
    }
    budget.check()?;
    let games: Vec<_> = corpus.games().iter().collect();
    let profile = Profile::of(games.first().map_or("", |it| &it.player), &games, &rules);
    let game = profile.likeness.rules;
    let fit = match Fit::of(
        games.into_iter().filter(|it| it.rules == game),
        &rules,
        0,
        budget,
    ) {
        Ok(fit) => Some(fit),
        Err(FitError::TooLittleData { .. } | FitError::BothGames { .. }) => None,
        Err(FitError::OutOfBudget(error)) => return Err(error.into()),
    };
    let (names, habits) = NamedRule::of_game(&rules, game)
        .map(NamedRule::described)
        .unzip();
    Ok(LabProfile {
        profile,
        choices_needed: MIN_CHOICES,
        skipped,
        habits,
        names,
        rule: fit.as_ref().map(|fit| fit.file("Plays like you")),
        fit,
    })
}
