//! The games of any number of logs, each counted once.

use std::collections::BTreeSet;
use std::collections::hash_map::{Entry, HashMap};

use super::observe::Observed;
use crate::text::excerpt;

#[derive(Default)]
pub(crate) struct Corpus {
    games: Vec<Observed>,
    /// By player, id and board.
    places: HashMap<(String, String, u32), usize>,
    duplicates: usize,
}

impl Corpus {
    /// Of two copies of a game the longer stays, because it is the later export. Fails, though the
    /// longer still stays, if their moves differ: then they are two games under one name.
    pub(crate) fn add(&mut self, game: Observed) -> Result<(), String> {
        let key = (game.player.clone(), game.id.clone(), game.board);
        match self.places.entry(key) {
            Entry::Vacant(place) => {
                place.insert(self.games.len());
                self.games.push(game);
            }
            Entry::Occupied(place) => {
                let earlier = &mut self.games[*place.get()];
                let mut turns = game.turns.iter().zip(&earlier.turns);
                let is_copy = turns.all(|(one, other)| one.play == other.play);
                if game.events > earlier.events {
                    *earlier = game;
                }
                if !is_copy {
                    return Err(format!(
                        "{} has an earlier game with this id and other moves, and only one can \
                         count: if these are two players, give each a name of its own",
                        excerpt(&earlier.player)
                    ));
                }
                self.duplicates += 1;
            }
        }
        Ok(())
    }

    /// In the order in which they first came.
    pub(crate) fn games(&self) -> &[Observed] {
        &self.games
    }

    pub(crate) fn into_games(self) -> Vec<Observed> {
        self.games
    }

    /// The pairs of pseudonyms that share a game, as after a player has changed theirs.
    pub(crate) fn aliases(&self) -> BTreeSet<(&str, &str)> {
        let mut first_players = HashMap::new();
        let played = self.games.iter().filter(|game| !game.simulated);
        let pairs = played.map(|game| {
            let first = first_players.entry((&game.id, game.board));
            (*first.or_insert(game.player.as_str()), game.player.as_str())
        });
        pairs.filter(|(first, other)| first != other).collect()
    }

    pub(crate) fn duplicates(&self) -> usize {
        self.duplicates
    }
}
