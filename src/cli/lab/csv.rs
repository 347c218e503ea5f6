//! One row for each decision, for R, pandas or a spreadsheet.

use std::io::{self, Write};

use serde::Serialize;

use crate::cli::table::{inert, write_csv};
use crate::lab::observe::{Choice, Observed, Turn};
use crate::lab::options::features_of;
use crate::lab::{NamedRule, games_in};

const OF_GAME: &str = "player,game,study,simulated,board,rules,aids,outcome";
const OF_TURN: &str = "event,ms,think_ms,move,kind,options";

/// Only free choices, unless `all_moves`. Each game that was played has columns of its own.
pub(super) fn write(
    out: &mut dyn Write,
    games: &[Observed],
    rules: &[NamedRule],
    all_moves: bool,
) -> io::Result<()> {
    let mut heading: Vec<String> = [OF_GAME, OF_TURN]
        .iter()
        .flat_map(|names| names.split(','))
        .map(String::from)
        .collect();
    let mut starts = Vec::new();
    for game in games_in(games.iter()) {
        starts.push((game, heading.len(), features_of(game).len()));
        heading.extend(features_of(game).iter().map(|&(name, _)| name.into()));
        for NamedRule { name, .. } in NamedRule::of_game(rules, game) {
            heading.extend(["agrees", "chance"].map(|what| inert(&format!("{name}_{what}"))));
        }
    }
    let width = heading.len();
    let rows = games.iter().flat_map(|game| {
        let of_game = game_cells(game);
        let own = starts.iter().find(|start| start.0 == game.rules);
        let &(_, start, features) = own.expect("it was played");
        let turns = game.turns.iter();
        let shown = turns.filter(|turn| all_moves || turn.choice.is_some());
        shown.map(move |turn| {
            let mut row = [of_game.clone(), turn_cells(turn)].concat();
            if let Some(choice) = &turn.choice {
                row.push(choice.options.to_string());
                row.resize(start, String::new());
                row.extend(choice_cells(choice, features));
            }
            row.resize(width, String::new());
            row
        })
    });
    write_csv(out, [heading].into_iter().chain(rows))
}

fn game_cells(game: &Observed) -> Vec<String> {
    let aids: Vec<_> = game.aids.iter().map(word).collect();
    vec![
        inert(&game.player),
        // With a letter first, no reader takes an id such as 12e45 for a number.
        inert(&format!("g{}", game.id)),
        inert(game.study.as_deref().unwrap_or_default()),
        u8::from(game.simulated).to_string(),
        format!("b{:08x}", game.board),
        game.rules.to_string(),
        aids.join(" "),
        word(&game.outcome),
    ]
}

fn turn_cells(turn: &Turn) -> Vec<String> {
    vec![
        turn.event.to_string(),
        turn.ms.to_string(),
        turn.think_ms.to_string(),
        turn.play.to_string(),
        turn.kind.name().into(),
    ]
}

fn choice_cells(choice: &Choice, features: usize) -> Vec<String> {
    let mut cells = Vec::from_iter(choice.chosen[..features].iter().map(i32::to_string));
    for matched in &choice.matches {
        cells.push(u8::from(matched.agreed).to_string());
        cells.push(format!(
            "{:.6}",
            matched.best as f64 / choice.options as f64
        ));
    }
    cells
}

/// What a log calls a variant.
fn word(variant: &impl Serialize) -> String {
    let value = serde_json::to_value(variant).unwrap_or_default();
    value.as_str().unwrap_or_default().into()
}
