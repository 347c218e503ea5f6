//! Simulated players. They play forced moves, go back at a dead end, and otherwise choose.

use super::game_of;
use super::options::{BoxOptions, ClassicOptions, Options, highest};
use crate::sat::{Budget, Lit, OutOfBudget, Random};
use crate::search::any_rule::AnyRule;
use crate::search::branching::Rule;
use crate::search::local::TokenRule;
use crate::tokens::log::{Action, Event, GameRecord};
use crate::tokens::{Board, BoxState, Game, Move, Place, Rules, Status};

/// After so many events a player leaves the game unfinished.
const PATIENCE: usize = 20_000;

/// The least time that a move takes. It is made up, so that simulated logs look like others.
const CHOICE_MS: usize = 2_500;
const ROUTINE_MS: usize = 600;

/// Chooses the token to keep in the rule's place, or leaves that to the rule. In the one-token game
/// it is told the box. A token that it gives must be legal.
pub(crate) type Adviser<'a> =
    &'a mut dyn FnMut(&Game, Option<usize>) -> Result<Option<Lit>, OutOfBudget>;

#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub(crate) name: String,
    /// It also says which game is played.
    pub(crate) rule: AnyRule,
    /// The chance that a choice is drawn by lot.
    pub(crate) noise: f64,
    /// The chance of choosing although a move is forced.
    pub(crate) overlook: f64,
}

impl Player {
    /// A player whose name tells it from those with another rule or noise.
    pub(crate) fn new(rule: impl Into<AnyRule>, noise: f64) -> Self {
        let rule = rule.into();
        let name = match rule.to_json() {
            Some(file) => {
                let mark = crc32fast::hash(file.as_bytes());
                format!("sim-fitted-{mark:08x}-{noise}")
            }
            None => format!("sim-{}-{noise}", rule.name()),
        };
        Self {
            name,
            rule,
            noise,
            overlook: 0.0,
        }
    }

    /// The rule of a player of this game, or by default of the rule's own.
    pub(crate) fn rule_for(rule: Option<AnyRule>, game: Option<Rules>) -> Result<AnyRule, String> {
        let rule = rule.unwrap_or_else(|| match game {
            Some(Rules::OneToken) => TokenRule::MinBreak.into(),
            _ => Rule::Jw.into(),
        });
        let (own, name) = (game_of(&rule), rule.name());
        let suited = match game.unwrap_or(own) {
            Rules::Classic => rule.classic().map(AnyRule::from),
            Rules::OneToken => rule.one_token().map(AnyRule::from),
        };
        suited.map_err(|_| {
            let game = game.unwrap_or(own);
            format!("the rule `{name}` is for the {own} game, and cannot play the {game} one")
        })
    }

    /// Game number `index` of a seed. Players who differ in anything draw independently, and so
    /// their games have different ids.
    pub(crate) fn play(
        &self,
        board: Board,
        seed: u64,
        index: u64,
        budget: &Budget,
    ) -> Result<GameRecord, OutOfBudget> {
        self.play_advised(board, seed, index, &mut |_, _| Ok(None), budget)
    }

    /// As [`Self::play`], where the adviser is asked at each choice that is not left to noise.
    pub(crate) fn play_advised(
        &self,
        board: Board,
        seed: u64,
        index: u64,
        adviser: Adviser,
        budget: &Budget,
    ) -> Result<GameRecord, OutOfBudget> {
        let mut random = Random::stream(Random::stream(seed, self.fingerprint()).next_u64(), index);
        let mut classic = ClassicOptions::new(&board);
        let game = Game::new(board, game_of(&self.rule));
        let id = format!("{:016x}", random.next_u64());
        let mut table = Table {
            record: GameRecord::begin(id, self.name.clone(), &game),
            game,
            random,
        };
        // The one-token choices in force: how many moves came before each, and what it kept.
        let mut guesses: Vec<(usize, Place)> = Vec::new();
        while table.record.events.len() < PATIENCE {
            budget.check()?;
            let Table { game, random, .. } = &mut table;
            let is_classic = game.rules() == Rules::Classic;
            let (play, least_ms) = match game.status() {
                Status::Won | Status::Refuted => break,
                Status::Safe => (Move::Finish, ROUTINE_MS),
                Status::Stuck if is_classic => (Move::Backtrack, ROUTINE_MS),
                Status::Stuck => {
                    let Some((before, kept)) = guesses.pop() else {
                        break;
                    };
                    while table.game.moves().len() > before {
                        table.game.undo();
                        table.log(Action::Undo, ROUTINE_MS);
                    }
                    (Move::Take(kept), ROUTINE_MS)
                }
                Status::Playing => match game.forced_moves().first() {
                    Some(&forced) if !random.chance(self.overlook) => (forced, ROUTINE_MS),
                    _ if is_classic => {
                        let advice = &mut || adviser(game, None);
                        let kept = self.choose(classic.follow(game), advice, random)?;
                        (Move::Set(kept), CHOICE_MS)
                    }
                    Some(&forced) if !leaves_one(game, forced) => (forced, ROUTINE_MS),
                    forced => match self.guess_token(game, adviser, random)? {
                        Some(place) => {
                            guesses.push((game.moves().len(), place));
                            (Move::KeepOnly(place), CHOICE_MS)
                        }
                        None => (*forced.expect("a last token clashes"), ROUTINE_MS),
                    },
                },
            };
            table.game.play(play).expect("the status allows this move");
            table.log(Action::Move { play }, least_ms);
        }
        table.record.simulated = true;
        table.record.outcome = table.game.status().into();
        Ok(table.record)
    }

    /// The token that it keeps in one of the smallest boxes, if any box offers a choice.
    fn guess_token(
        &self,
        game: &Game,
        adviser: Adviser,
        random: &mut Random,
    ) -> Result<Option<Place>, OutOfBudget> {
        let seen = game.without_doomed();
        if seen.status() != Status::Playing {
            return Ok(None);
        }
        let Some(at) = tightest_box(&seen, random) else {
            return Ok(None);
        };
        let advice = &mut || adviser(&seen, Some(at));
        let kept = self.choose(&BoxOptions::new(&seen, at, false), advice, random)?;
        let place = seen.tokens_left(at).find(|&(_, token)| token == kept);
        Ok(Some(place.expect("the box has the token").0))
    }

    fn choose(
        &self,
        options: &dyn Options,
        advice: &mut dyn FnMut() -> Result<Option<Lit>, OutOfBudget>,
        random: &mut Random,
    ) -> Result<Lit, OutOfBudget> {
        let best = if random.chance(self.noise) {
            options.best(&Rule::Random.into())
        } else if let Some(advised) = advice()? {
            return Ok(advised);
        } else if self.rule.is_fitted() {
            return Ok(by_logit(&options.scores(&self.rule), random));
        } else {
            options.best(&self.rule)
        };
        Ok(*random.choose(&best).expect("some box is not yet safe"))
    }

    fn fingerprint(&self) -> u64 {
        let rule = match (self.rule.to_json(), &self.rule) {
            (Some(file), _) => file,
            (None, AnyRule::Classic(rule)) => rule.name().into(),
            (None, AnyRule::OneToken(rule)) => format!("one-token {}", rule.name()),
        };
        let all = format!("{} {rule} {} {}", self.name, self.noise, self.overlook);
        crc32fast::hash(all.as_bytes()).into()
    }
}

/// A game that is being played and logged.
struct Table {
    game: Game,
    record: GameRecord,
    random: Random,
}

impl Table {
    fn log(&mut self, action: Action, least_ms: usize) {
        let before = self.record.events.last().map_or(0, |event| event.ms);
        self.record.events.push(Event {
            ms: before + (least_ms + self.random.below(least_ms)) as u64,
            action,
            aid: false,
        });
    }
}

/// Whether a removal leaves its box one token. Only such a move can be overlooked, as only a last
/// token can in the classic game: the other removals are part of keeping a token.
fn leaves_one(game: &Game, play: Move) -> bool {
    matches!(play, Move::Take(place) if game.tokens_left(place.box_index()).count() == 2)
}

/// One of the smallest boxes that offer a choice, drawn by lot.
fn tightest_box(game: &Game, random: &mut Random) -> Option<usize> {
    let size = |index: usize| game.tokens_left(index).count();
    let boxes = 0..game.board().num_boxes();
    let mut open: Vec<_> = boxes
        .filter(|&index| game.box_state(index) == BoxState::Open)
        .collect();
    let smallest = open.iter().map(|&index| size(index)).min()?;
    open.retain(|&index| size(index) == smallest);
    random.choose(&open).copied()
}

/// Draws a move with odds `exp(score)`, which is the model that a fit assumes.
fn by_logit(scores: &[(Lit, f64)], random: &mut Random) -> Lit {
    let top = highest(scores.iter().map(|&(_, score)| score));
    let odds = |score: f64| libm::exp(score - top);
    let mut left = random.unit() * scores.iter().map(|&(_, score)| odds(score)).sum::<f64>();
    let drawn = scores.iter().find(|&&(_, score)| {
        left -= odds(score);
        left < 0.0
    });
    drawn.unwrap_or(&scores[0]).0
}
