//! The lab: play logs.

use std::num::NonZeroU32;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::call::{Call, Reply, invalid};
use super::host::read_any_rule;
use super::players::{box_tokens, position};
use crate::ParseError;
use crate::api::ApiError;
use crate::lab::corpus::Corpus;
use crate::lab::fit::{Fit, FitError, sole_game};
use crate::lab::logs::{self, LogReader};
use crate::lab::observe::{Observed, Observer, RuleMatch};
use crate::lab::options::{BoxOptions, Options, features_of};
use crate::lab::{NamedRule, analysis, report};
use crate::search::branching::{FittedRule, Rule};
use crate::search::local::{FittedTokenRule, TokenRule};
use crate::tokens::log::Action;
use crate::tokens::{Game, Move, Rules};

#[derive(Deserialize)]
pub(super) struct Logs {
    /// Each log's name and text.
    logs: Vec<(String, String)>,
    #[serde(default)]
    players: Vec<String>,
    study: Option<String>,
    game: Option<Rules>,
    skip_bad: bool,
}

impl Logs {
    /// Each game once.
    fn read(
        &self,
        observer: Observer,
        keeps_records: bool,
        call: &mut Call,
    ) -> Result<Vec<Observed>, ApiError> {
        let reader = LogReader {
            players: &self.players,
            study: self.study.as_deref(),
            game: self.game,
            keeps_records,
            ..LogReader::new(observer)
        };
        let mut corpus = Corpus::default();
        for (name, text) in &self.logs {
            for (number, line) in logs::lines(text) {
                let read = reader.read_line(number, line, call.budget)?;
                match logs::collect(&mut corpus, number, read) {
                    Ok(()) => {}
                    Err(bad) if self.skip_bad => call.notes.push(format!("{name}:{bad}")),
                    Err(bad) => {
                        let message = format!("{name}:{bad}");
                        return Err(ApiError {
                            message,
                            ..ParseError::from(bad).into()
                        });
                    }
                }
            }
        }
        reader.require_games(&corpus).map_err(invalid)?;
        Ok(corpus.into_games())
    }
}

fn against(rules: &[NamedRule]) -> Observer<'_> {
    Observer {
        rules,
        keeps_options: false,
    }
}

impl From<FitError> for ApiError {
    fn from(error: FitError) -> Self {
        match error {
            FitError::OutOfBudget(error) => error.into(),
            FitError::TooLittleData { .. } => invalid(error),
            FitError::BothGames { .. } => invalid(format!(
                "{error}: choose with game=\"classic\" or game=\"one-token\""
            )),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Replay {
    logs: Logs,
    all_moves: bool,
    /// Whether free choices from both games are refused.
    #[serde(default)]
    one_game: bool,
}

/// A one-token choice: the box as a function would see it, and the features of its options.
fn box_choice(game: &Game, index: usize, removes: bool) -> Value {
    let (options, names) = (
        BoxOptions::new(game, index, removes),
        features_of(Rules::OneToken),
    );
    let features = options.features().into_iter().map(|(_, values)| {
        let named = names.iter().zip(values);
        Map::from_iter(named.map(|(&(name, _), value)| (name.into(), json!(value as i32))))
    });
    let (tokens, waiting) = box_tokens(game, &options);
    json!({
        "index": index, "tokens": tokens, "waiting": waiting,
        "removes": removes, "features": Vec::from_iter(features),
    })
}

pub(super) fn replay(order: Replay, call: &mut Call) -> Reply {
    let mut games = Vec::new();
    let all = order.logs.read(against(&[]), true, call)?;
    if order.one_game {
        sole_game(&Vec::from_iter(&all))?;
    }
    for observed in all {
        let record = observed.record.expect("the reader keeps records");
        let (mut turns, mut moves) = (observed.turns.iter(), Vec::new());
        let replayed = record.replay(call.budget, |game, event| {
            if let Action::Move { play } = event.action
                && let Some(turn) = turns.next()
                && (order.all_moves || turn.choice.is_some())
            {
                let game = &*game.without_doomed();
                let (mut literal, mut thinned) = (None, Value::Null);
                match (play, &turn.choice) {
                    (Move::Set(lit), _) => literal = Some(lit.to_dimacs()),
                    (Move::Take(place) | Move::KeepOnly(place), Some(choice)) => {
                        literal = Some(choice.token.to_dimacs());
                        thinned = box_choice(game, place.box_index(), choice.removes);
                    }
                    _ => {}
                }
                moves.push(json!({
                    "event": turn.event, "ms": turn.ms, "think_ms": turn.think_ms,
                    "move": play.to_string(), "kind": turn.kind.name(), "literal": literal,
                    "position": position(game), "box": thinned,
                }));
            }
        });
        replayed.map_err(invalid)?;
        games.push(json!({
            "player": record.player, "game": record.id, "study": record.study,
            "simulated": record.simulated, "outcome": record.outcome, "rules": record.rules,
            "names": record.board.colors, "moves": moves,
        }));
    }
    Ok(games.into())
}

#[derive(Deserialize)]
pub(super) struct Analysis {
    logs: Logs,
    rules: Vec<(String, Candidate)>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Candidate {
    /// A built-in name, or a rule file.
    Rule(String),
    /// A game, and for each free choice of it that [`replay`] gives: how many options a function ranks first, and
    /// whether the player took one of those.
    Matches(Rules, Vec<(usize, bool)>),
}

pub(super) fn analyze(order: Analysis, call: &mut Call) -> Reply {
    let rule = |candidate: &Candidate| match candidate {
        Candidate::Rule(rule) => read_any_rule(rule),
        // Python has applied this rule itself, and its matches replace those of the stand-in.
        Candidate::Matches(Rules::Classic, _) => {
            Ok(Rule::Fitted(FittedRule::new(Default::default())).into())
        }
        Candidate::Matches(..) => {
            Ok(TokenRule::Fitted(FittedTokenRule::new(Default::default())).into())
        }
    };
    let named = |(name, candidate): &(String, Candidate)| {
        let name = name.clone();
        rule(candidate).map(|rule| NamedRule { name, rule })
    };
    let given: Vec<_> = order.rules.iter().map(named).collect::<Result<_, _>>()?;
    let rules = NamedRule::completed(&given);
    let mut games = order.logs.read(against(&rules), false, call)?;
    NamedRule::require_games(&given, &games).map_err(invalid)?;
    for (index, (_, candidate)) in order.rules.iter().enumerate() {
        let Candidate::Matches(kind, matches) = candidate else {
            continue;
        };
        let index = NamedRule::of_game(&rules[..index], *kind).count();
        let played = games.iter_mut().filter(|game| game.rules == *kind);
        let turns = played.flat_map(|game| &mut game.turns);
        for (choice, &(best, agreed)) in turns.filter_map(|it| it.choice.as_mut()).zip(matches) {
            choice.matches[index] = RuleMatch { best, agreed };
        }
    }
    let players = analysis::analyze(&games, &rules);
    let html = report::page(&players, call.notes.len(), &call.notes);
    Ok(json!({ "players": players, "html": html }))
}

#[derive(Deserialize)]
pub(super) struct Fitting {
    logs: Logs,
    best: Option<NonZeroU32>,
    name: String,
    seed: u64,
}

pub(super) fn fit(order: Fitting, call: &mut Call) -> Reply {
    let rules = NamedRule::usual();
    let observer = Observer {
        rules: &rules,
        keeps_options: true,
    };
    let all = order.logs.read(observer, false, call)?;
    let mut games = Vec::from_iter(&all);
    sole_game(&games)?;
    if let Some(count) = order.best {
        let (best, note) = analysis::best_players(&all, count.get() as usize).map_err(invalid)?;
        call.notes.extend(note);
        games.retain(|game| best.contains(&game.player));
    }
    let fit = Fit::of(games, &rules, order.seed, call.budget)?;
    Ok(json!({ "file": fit.file(&order.name), "fit": fit }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::Budget;

    fn call(op: &str, args: Value) -> Value {
        let request = json!({ "op": op, "args": args }).to_string();
        let reply = crate::python::handle(&request, &Budget::unlimited(), None);
        serde_json::from_str(&reply).unwrap()
    }

    #[test]
    fn a_log_is_replayed_once_and_a_bad_line_is_an_error_or_a_note() {
        let plan = json!({ "rule": "jw", "noise": 0, "overlook": 0, "games": 2, "seed": 1 });
        let log = call("simulate", plan)["ok"].as_str().unwrap().to_owned();
        let replay = |skip_bad: bool| {
            let logs = [("a", log.clone()), ("b", log.clone() + "oops")];
            let logs = json!({ "logs": logs, "skip_bad": skip_bad });
            call("replay", json!({ "logs": logs, "all_moves": false }))
        };
        let (why, skipped) = (
            "b:3:1: expected a game as a JSON object, found `oops`",
            replay(true),
        );
        assert_eq!(skipped["ok"].as_array().unwrap().len(), 2);
        assert_eq!(skipped["notes"], json!([why]));
        let error = &replay(false)["error"];
        assert_eq!(
            (&error["message"], &error["line"]),
            (&json!(why), &json!(3))
        );
    }

    #[test]
    fn a_bad_argument_is_named_whatever_text_comes_before_it() {
        let logs = json!({ "logs": [["a", "{\"other\": 1}"], ["b", -5]], "skip_bad": false });
        let reply = call("replay", json!({ "logs": logs, "all_moves": false }));
        let why = reply["error"]["message"].as_str().unwrap();
        assert!(why.starts_with("logs: ") && why.contains("-5"), "{why}");
    }
}
