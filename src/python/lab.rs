//! The lab: simulated play, and play logs.

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Call, Reply, invalid};
use super::host::read_rule;
use super::runs::open_clauses;
use crate::ParseError;
use crate::api::ApiError;
use crate::lab::boards::Size;
use crate::lab::corpus::Corpus;
use crate::lab::logs::{self, LogReader};
use crate::lab::observe::{Observed, Observer, RuleMatch};
use crate::lab::simulate::Player;
use crate::lab::{NamedRule, analysis, report};
use crate::sat::{Assignment, Lit};
use crate::search::branching::{FittedRule, Rule};
use crate::tokens::log::Action;
use crate::tokens::{BoxState, Game, Move, Reason, Rules};

#[derive(Deserialize)]
pub(super) struct Simulation {
    rule: String,
    noise: f64,
    overlook: f64,
    games: u64,
    colors: Option<usize>,
    player: Option<String>,
    seed: u64,
}

/// The text of the log.
pub(super) fn simulate(plan: Simulation, call: &mut Call) -> Reply {
    if ![plan.noise, plan.overlook]
        .iter()
        .all(|p| (0.0..=1.0).contains(p))
    {
        return Err(invalid("noise and overlook are numbers from 0 to 1"));
    }
    let mut player = Player::new(read_rule(&plan.rule)?, plan.noise.abs());
    player.overlook = plan.overlook.abs();
    player.name = plan.player.unwrap_or(player.name);
    let size = Size::new(plan.colors.unwrap_or(Size::FOR_PROGRAMS), None)?;
    let mut log = String::new();
    for index in 0..plan.games {
        let board = size.draw(plan.seed, index, call.budget)?;
        log += &(player.play(board, plan.seed, index, call.budget)?.to_line() + "\n");
    }
    Ok(log.into())
}

#[derive(Deserialize)]
pub(super) struct Logs {
    /// Each log's name and text.
    logs: Vec<(String, String)>,
    study: Option<String>,
    skip_bad: bool,
}

impl Logs {
    /// Each game once.
    fn read(
        &self,
        rules: &[NamedRule],
        keeps_records: bool,
        call: &mut Call,
    ) -> Result<Vec<Observed>, ApiError> {
        let reader = LogReader {
            study: self.study.as_deref(),
            keeps_records,
            ..LogReader::new(Observer {
                rules,
                keeps_options: false,
            })
        };
        let mut corpus = Corpus::default();
        for (name, text) in &self.logs {
            for (number, line) in logs::lines(text) {
                match reader.read_line(number, line, call.budget)? {
                    Ok(Some(game)) => corpus.add(game),
                    Ok(None) => {}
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

/// The literals kept so far, what is left of the boxes that are not safe, and the level.
fn position(game: &Game) -> Value {
    let formula = game.board().formula();
    if game.rules() == Rules::OneToken {
        let kept = formula
            .vars()
            .filter_map(|var| Some(var.lit(game.value(var)?)));
        let open = (0..formula.num_clauses()).filter(|&at| game.box_state(at) != BoxState::Safe);
        let left = |at| Vec::from_iter(game.tokens_left(at).map(|(_, lit)| lit.to_dimacs()));
        let kept = Vec::from_iter(kept.map(Lit::to_dimacs));
        return json!([kept, Vec::from_iter(open.map(left)), 0]);
    }
    let (mut position, trail) = (Assignment::new(formula), game.trail());
    trail.iter().for_each(|entry| position.assign(entry.kept));
    let kept = Vec::from_iter(trail.iter().map(|entry| entry.kept.to_dimacs()));
    let choices = trail
        .iter()
        .filter(|it| matches!(it.reason, Reason::Choice));
    json!([kept, open_clauses(&position), choices.count()])
}

#[derive(Deserialize)]
pub(super) struct Replay {
    logs: Logs,
    all_moves: bool,
}

pub(super) fn replay(order: Replay, call: &mut Call) -> Reply {
    let mut games = Vec::new();
    for observed in order.logs.read(&[], true, call)? {
        let record = observed.record.expect("the reader keeps records");
        let (mut turns, mut moves) = (observed.turns.iter(), Vec::new());
        let replayed = record.replay(call.budget, |game, event| {
            if let Action::Move { play } = event.action
                && let Some(turn) = turns.next()
                && (order.all_moves || turn.choice.is_some())
            {
                let literal = match play {
                    Move::Set(lit) => Some(lit.to_dimacs()),
                    _ => None,
                };
                moves.push(json!({
                    "event": turn.event, "ms": turn.ms, "think_ms": turn.think_ms,
                    "move": play.to_string(), "kind": turn.kind.name(), "literal": literal,
                    "position": position(game),
                }));
            }
        });
        replayed.map_err(invalid)?;
        games.push(json!({
            "player": record.player, "game": record.id, "study": record.study,
            "simulated": record.simulated, "outcome": record.outcome,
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
    /// A built-in name, or the path of a rule file.
    Rule(String),
    /// For each free choice that [`replay`] gives: how many options a function ranks first, and
    /// whether the player took one of those.
    Matches(Vec<(usize, bool)>),
}

pub(super) fn analyze(order: Analysis, call: &mut Call) -> Reply {
    let rule = |candidate: &Candidate| match candidate {
        Candidate::Rule(rule) => read_rule(rule),
        // Python has applied this rule itself, and its matches replace those of the stand-in.
        Candidate::Matches(_) => Ok(Rule::Fitted(FittedRule::new(Default::default()))),
    };
    let named = |(name, candidate): &(String, Candidate)| {
        let name = name.clone();
        rule(candidate).map(|rule| NamedRule { name, rule })
    };
    let rules: Vec<_> = order.rules.iter().map(named).collect::<Result<_, _>>()?;
    let mut games = order.logs.read(&rules, false, call)?;
    for (index, (_, candidate)) in order.rules.iter().enumerate() {
        let Candidate::Matches(matches) = candidate else {
            continue;
        };
        let turns = games.iter_mut().flat_map(|game| &mut game.turns);
        for (choice, &(best, agreed)) in turns.filter_map(|it| it.choice.as_mut()).zip(matches) {
            choice.matches[index] = RuleMatch { best, agreed };
        }
    }
    let players = analysis::analyze(&games, &rules);
    let html = report::page(&players, call.notes.len(), &call.notes);
    Ok(json!({ "players": players, "html": html }))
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
