//! Simulated players, with the caller's function in the place of a rule, and what that function sees.

use serde::Deserialize;

use super::call::{Call, Question, Reply, invalid};
use super::host::read_any_rule;
use super::runs::open_clauses;
use crate::lab::boards::Size;
use crate::lab::options::{BoxOptions, BoxToken};
use crate::lab::simulate::Player;
use crate::sat::{Assignment, Lit, OutOfBudget};
use crate::search::local::TokenFeature;
use crate::tokens::{BoardData, BoxState, Game, Reason, Rules};

#[derive(Deserialize)]
pub(super) struct Simulation {
    rule: Option<String>,
    game: Option<Rules>,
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
    let rule = plan.rule.as_deref().map(read_any_rule).transpose()?;
    let rule = Player::rule_for(rule, plan.game).map_err(invalid)?;
    let mut player = Player::new(rule, plan.noise.abs());
    player.overlook = plan.overlook.abs();
    player.name = plan.player.unwrap_or(player.name);
    let size = Size::new(plan.colors.unwrap_or(Size::FOR_PROGRAMS), None)?;
    let (budget, mut log) = (call.budget, String::new());
    // Python checks that an answer is a legal move.
    let mut advise = |game: &Game, at: Option<usize>| match &mut call.choose {
        Some(choose) => Ok(Lit::from_dimacs(
            choose(question(game, at)).ok_or(OutOfBudget)?,
        )),
        None => Ok(None),
    };
    for index in 0..plan.games {
        let board = size.draw(plan.seed, index, budget)?;
        let record = player.play_advised(board, plan.seed, index, &mut advise, budget)?;
        log += &(record.to_line() + "\n");
    }
    Ok(log.into())
}

#[derive(Deserialize)]
pub(super) struct Colors {
    colors: Option<usize>,
}

/// The names of the colours on every simulated board of a size.
pub(super) fn colors(Colors { colors }: Colors, call: &mut Call) -> Reply {
    let size = Size::new(colors.unwrap_or(Size::FOR_PROGRAMS), Some(0))?;
    Ok(BoardData::from(&size.draw(0, 0, call.budget)?)
        .colors
        .into())
}

fn question(game: &Game, at: Option<usize>) -> Question {
    if let Some(clause) = at {
        let (options, waiting) = box_tokens(game, &BoxOptions::new(game, clause, false));
        return Question::Token {
            clause,
            options,
            waiting,
        };
    }
    let (assigned, open_clauses, level) = position(game);
    Question::Decision {
        assigned,
        open_clauses,
        learned: Vec::new(),
        level,
    }
}

/// The options of [`Question::Token`], and how many boxes are not safe.
pub(super) fn box_tokens(
    game: &Game,
    options: &BoxOptions,
) -> (Vec<(i32, usize, usize, usize)>, usize) {
    let describe = |it: &BoxToken| {
        let count = |feature: TokenFeature| it.features[feature as usize] as usize;
        let breaks = count(TokenFeature::Breaks);
        let opposed_by = breaks + count(TokenFeature::Switches);
        (it.lit.to_dimacs(), it.shared_by, opposed_by, breaks)
    };
    (
        options.tokens.iter().map(describe).collect(),
        unsafe_boxes(game).count(),
    )
}

fn unsafe_boxes(game: &Game) -> impl Iterator<Item = usize> {
    (0..game.board().num_boxes()).filter(|&at| game.box_state(at) != BoxState::Safe)
}

/// The literals kept so far, what is left of the boxes that are not safe, and the level.
pub(super) fn position(game: &Game) -> (Vec<i32>, Vec<Vec<i32>>, usize) {
    let formula = game.board().formula();
    if game.rules() == Rules::OneToken {
        let kept = formula
            .vars()
            .filter_map(|var| Some(var.lit(game.value(var)?)));
        let left = |at| Vec::from_iter(game.tokens_left(at).map(|(_, lit)| lit.to_dimacs()));
        let open = unsafe_boxes(game).map(left).collect();
        return (kept.map(Lit::to_dimacs).collect(), open, 0);
    }
    let (mut position, trail) = (Assignment::new(formula), game.trail());
    trail.iter().for_each(|entry| position.assign(entry.kept));
    let kept = Vec::from_iter(trail.iter().map(|entry| entry.kept.to_dimacs()));
    let choices = trail
        .iter()
        .filter(|it| matches!(it.reason, Reason::Choice));
    (kept, open_clauses(&position), choices.count())
}
