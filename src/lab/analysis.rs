//! What the games show about each player, and a ranking.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::estimate::{Estimate, Ratio, median};
use super::likeness::Likeness;
use super::observe::{Observed, TurnKind};
use super::{NamedRule, games_in};
use crate::text::counted;
use crate::tokens::Rules;
use crate::tokens::log::Outcome;

/// With fewer games, a player has no rank.
pub(crate) const MIN_GAMES: usize = 3;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayerProfile"))]
pub(crate) struct Profile {
    pub(crate) player: String,
    /// In the classic game, unless the player knows only the other.
    #[serde(flatten)]
    pub(crate) likeness: Likeness,
    /// For a player of both games, the same in the one-token game.
    pub(crate) other_game: Option<Likeness>,
    /// From 1. Equal players share a rank, and one with too few games has none.
    pub(crate) rank: Option<usize>,
    /// Whether any of the games was simulated.
    pub(crate) simulated: bool,
    pub(crate) games: usize,
    pub(crate) one_token_games: usize,
    /// Games on a board of a study that the player has in that study already. They count as games.
    pub(crate) repeated_study_games: usize,
    pub(crate) games_with_aids: usize,
    pub(crate) wins: usize,
    pub(crate) refutations: usize,
    pub(crate) solved_without_hints: usize,
    pub(crate) hints: usize,
    pub(crate) backtracks: usize,
    pub(crate) backtracks_per_game: Option<Estimate>,
    /// In all games.
    pub(crate) seconds: f64,
    /// Of the games that were won or refuted.
    pub(crate) median_seconds: Option<f64>,
    /// The player's own moves while some move was forced, and how many were such a move.
    pub(crate) forced_chances: usize,
    pub(crate) forced_seen: usize,
    pub(crate) forced_share: Option<Estimate>,
    pub(crate) left_out: LeftOut,
}

/// Moves that count neither as free choices nor as chances to see a forced move.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LeftOut {
    pub(crate) aided: usize,
    pub(crate) hinted: usize,
    pub(crate) repeated: usize,
    pub(crate) idle: usize,
}

/// Every player, the best first. The games must have been observed with these rules.
pub(crate) fn analyze(games: &[Observed], rules: &[NamedRule]) -> Vec<Profile> {
    let mut by_player = BTreeMap::<&str, Vec<&Observed>>::new();
    for game in games {
        by_player.entry(&game.player).or_default().push(game);
    }
    let mut players: Vec<_> = by_player
        .iter()
        .map(|(player, games)| Profile::of(player, games, rules))
        .collect();
    players.sort_by(|a, b| b.is_ranked().cmp(&a.is_ranked()).then(a.standing(b)));
    for place in 0..players.partition_point(Profile::is_ranked) {
        let above = place.checked_sub(1).map(|above| &players[above]);
        let equal = above.filter(|above| above.standing(&players[place]).is_eq());
        players[place].rank = equal.map_or(Some(place + 1), |equal| equal.rank);
    }
    players
}

/// The best players who have a free choice, and a note if there are fewer than `count`.
pub(crate) fn best_players(
    games: &[Observed],
    count: usize,
) -> Result<(BTreeSet<String>, Option<String>), String> {
    let chooses = |player: &Profile| player.likenesses().any(|it| it.free_choices > 0);
    let ranked = analyze(games, &[]).into_iter();
    let ranked = ranked.filter(|it| it.rank.is_some() && chooses(it));
    let best: BTreeSet<_> = ranked.take(count).map(|it| it.player).collect();
    let needs = format!("a rank, which takes {MIN_GAMES} games, and a free choice");
    if best.is_empty() {
        return Err(format!(
            "too little data to pick the best: no player has {needs}"
        ));
    }
    let only = counted(best.len(), "player has", "players have");
    let note = (best.len() < count).then(|| format!("only {only} {needs}"));
    Ok((best, note))
}

fn repeated_in_studies(games: &[&Observed]) -> usize {
    let mut seen = BTreeSet::new();
    let boards = games
        .iter()
        .filter_map(|game| Some((game.study.as_ref()?, game.board)));
    boards.filter(|&board| !seen.insert(board)).count()
}

impl Profile {
    /// The games as those of one player, who has no rank.
    pub(crate) fn of(player: &str, games: &[&Observed], rules: &[NamedRule]) -> Self {
        let total = |count: &dyn Fn(&Observed) -> usize| games.iter().map(|game| count(game)).sum();
        let those = |test: &dyn Fn(&Observed) -> bool| total(&|game| usize::from(test(game)));
        let ratio = |unit: &dyn Fn(&Observed) -> (usize, usize)| -> Ratio {
            let units = games.iter().map(|game| unit(game));
            units.map(|(a, b)| (a as f64, b as f64)).collect()
        };
        let is_solved = |game: &Observed| game.outcome != Outcome::Unfinished;
        let chances =
            |game: &Observed| game.count(TurnKind::Forced) + game.count(TurnKind::Overlooked);
        let seconds = |game: &&Observed| game.ms as f64 / 1000.0;
        let solved = games.iter().filter(|game| is_solved(game));
        let played = games_in(games.iter().copied());
        let first = played
            .first()
            .copied()
            .or(rules.first().map(NamedRule::game));
        Self {
            player: player.into(),
            likeness: Likeness::of(games, first.unwrap_or_default(), rules),
            other_game: played.get(1).map(|&kind| Likeness::of(games, kind, rules)),
            rank: None,
            simulated: games.iter().any(|game| game.simulated),
            games: games.len(),
            one_token_games: those(&|game| game.rules == Rules::OneToken),
            repeated_study_games: repeated_in_studies(games),
            games_with_aids: those(&|game| !game.aids.is_empty()),
            wins: those(&|game| game.outcome == Outcome::Won),
            refutations: those(&|game| game.outcome == Outcome::Refuted),
            solved_without_hints: those(&|game| is_solved(game) && game.hints == 0),
            hints: total(&|game| game.hints),
            backtracks: total(&|game| game.backtracks),
            backtracks_per_game: ratio(&|game| (game.backtracks, 1)).amount(),
            seconds: games.iter().map(|game| game.ms as f64).sum::<f64>() / 1000.0,
            median_seconds: median(solved.map(seconds).collect()),
            forced_chances: total(&chances),
            forced_seen: total(&|game| game.count(TurnKind::Forced)),
            forced_share: ratio(&|game| (game.count(TurnKind::Forced), chances(game))).share(),
            left_out: LeftOut {
                aided: total(&|game| game.count(TurnKind::Aided)),
                hinted: total(&|game| game.count(TurnKind::Hinted)),
                repeated: total(&|game| game.count(TurnKind::Repeated)),
                idle: total(&|game| game.count(TurnKind::Idle)),
            },
        }
    }

    /// One for each game that the player has played.
    pub(crate) fn likenesses(&self) -> impl Iterator<Item = &Likeness> {
        [&self.likeness].into_iter().chain(&self.other_game)
    }

    /// What a reader should know about the games behind the figures, in sentences.
    pub(crate) fn caveats(&self) -> Vec<String> {
        let one_token = self.other_game.is_some().then(|| {
            let games = counted(self.one_token_games, "game has", "games have");
            format!("{games} one-token rules; the rank and the totals count both games.")
        });
        one_token.into_iter().chain(self.repeats()).collect()
    }

    /// Says so if the player has a study's board twice.
    pub(crate) fn repeats(&self) -> Option<String> {
        (self.repeated_study_games > 0).then(|| {
            let games = counted(self.repeated_study_games, "game repeats", "games repeat");
            format!("Has a study's board twice: {games} a board, and every game counts.")
        })
    }

    fn is_ranked(&self) -> bool {
        self.games >= MIN_GAMES
    }

    /// The better player is less: more games solved without hints, then fewer backtracks, each
    /// for a game played, then less time.
    fn standing(&self, other: &Self) -> Ordering {
        let key = |player: &Self| {
            let games = player.games as f64;
            [
                -(player.solved_without_hints as f64) / games,
                player.backtracks as f64 / games,
                player.median_seconds.unwrap_or(f64::INFINITY),
            ]
        };
        key(self).partial_cmp(&key(other)).expect("none is NaN")
    }
}
