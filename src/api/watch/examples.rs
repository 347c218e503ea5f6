//! Boards that each show one idea. The tests hold them to what their captions say.

use serde::{Deserialize, Serialize};

use super::setup::{USUAL, WatchRule, WatchSolver};
use crate::api::ApiError;
use crate::sat::{Formula, Lit, Random, Var, random_ksat};
use crate::tokens::palette::NAMED;
use crate::tokens::{Board, BoardData, Game, Rules, link};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchExamplesArgs {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchCatalogue {
    examples: Vec<WatchExample>,
    /// The built-in rules.
    rules: Vec<WatchRule>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchExample {
    title: &'static str,
    caption: &'static str,
    board: BoardData,
    /// The payload of the board's link.
    link: String,
    /// One solver, or two that race.
    players: Vec<WatchPlayer>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchPlayer {
    solver: WatchSolver,
    rule: &'static str,
}

pub(super) fn list(_: WatchExamplesArgs) -> Result<WatchCatalogue, ApiError> {
    use WatchSolver::{Cdcl, Dpll, Tokens, Walksat};
    let examples = vec![
        example(
            "Guess and follow",
            "One guess forces the next move, and that one the next. When a box runs empty, DPLL \
             takes its latest guess back.",
            random(6, 22, 199),
            &[(Dpll, "jw")],
        ),
        example(
            "Four pigeons, three holes",
            "B2 means that pigeon B sits in hole 2. Every branch of the search tree fails, which \
             proves that the board cannot be won.",
            pigeons(),
            &[(Dpll, "jw")],
        ),
        example(
            "Learning from a conflict",
            "CDCL traces a conflict to its cause, adds a box that rules it out, and jumps back \
             past a guess that was not to blame.",
            one_lesson(),
            &[(Cdcl, "jw")],
        ),
        example(
            "A walk downhill",
            "WalkSAT starts with a shape for every colour, and flips colours until no box is empty.",
            random(12, 48, 9),
            &[(Walksat, "jw")],
        ),
        example(
            "One token a box",
            "In token search each box selects one token, and pushes aside those that clash with it.",
            random(8, 28, 8),
            &[(Tokens, USUAL)],
        ),
        example(
            "Why learning pays",
            "Four boxes doom this board. DPLL runs into them 16 times, and CDCL only twice.",
            hidden_flaw(),
            &[(Dpll, "jw"), (Cdcl, "jw")],
        ),
        example(
            "Does the rule matter?",
            "Fifty colours and no way to win. To prove that, a rule that guesses by lot needs \
             over ten times the guesses of MOMS.",
            random(50, 218, 5),
            &[(Dpll, "moms"), (Dpll, "random")],
        ),
        example(
            "Two ways to wander",
            "WalkSAT and token search on a hard board of sixty colours. Another seed tells another \
             story.",
            random(60, 250, 2),
            &[(Walksat, "jw"), (Tokens, USUAL)],
        ),
    ];
    Ok(WatchCatalogue {
        examples,
        rules: WatchRule::built_in(),
    })
}

fn example(
    title: &'static str,
    caption: &'static str,
    formula: Formula,
    players: &[(WatchSolver, &'static str)],
) -> WatchExample {
    let board = Board::new(formula).expect("an example is small");
    let player = |&(solver, rule)| WatchPlayer { solver, rule };
    WatchExample {
        title,
        caption,
        board: (&board).into(),
        link: link::encode(&Game::new(board, Rules::Classic)),
        players: players.iter().map(player).collect(),
    }
}

/// Names the colours for their hues, if there are enough of those.
fn painted(mut formula: Formula) -> Formula {
    if formula.num_vars() <= NAMED.len() {
        for (var, (name, _)) in formula.vars().zip(NAMED) {
            formula.set_name(var, name).expect("hues differ");
        }
    }
    formula
}

fn random(colors: usize, boxes: usize, seed: u64) -> Formula {
    painted(random_ksat(3, colors, boxes, &mut Random::new(seed)))
}

fn written(boxes: &[&[i32]]) -> Formula {
    let mut formula = Formula::default();
    for tokens in boxes {
        formula.add_clause(tokens.iter().filter_map(|&token| Lit::from_dimacs(token)));
    }
    painted(formula)
}

/// Jeroslow-Wang guesses colours 1, 2 and 3. The conflict needs 1 and 3, and its first UIP is 5.
#[rustfmt::skip]
fn one_lesson() -> Formula {
    written(&[
        &[1, 9], &[1, -7], &[-1, 4],
        &[2, -9], &[2, 8],
        &[3, 9], &[3, 6], &[-3, 5],
        &[-5, 6], &[-5, -4, 7], &[-6, -7, 8], &[-6, -8, -4],
    ])
}

/// Three groups of colours that can each be settled in two ways, and two that cannot be at all.
#[rustfmt::skip]
fn hidden_flaw() -> Formula {
    written(&[
        &[1, 2], &[1, 3], &[-1, -2], &[-1, -3],
        &[4, 5], &[4, 6], &[-4, -5], &[-4, -6],
        &[7, 8], &[7, 9], &[-7, -8], &[-7, -9],
        &[10, 11], &[10, -11], &[-10, 11], &[-10, -11],
    ])
}

fn pigeons() -> Formula {
    const HOLES: usize = 3;
    let sits = |pigeon: usize, hole: usize| Var::from_index(pigeon * HOLES + hole);
    let mut formula = Formula::default();
    for (pigeon, letter) in ('A'..).take(HOLES + 1).enumerate() {
        formula.add_clause((0..HOLES).map(|hole| sits(pigeon, hole).positive()));
        for hole in 0..HOLES {
            let named = formula.set_name(sits(pigeon, hole), &format!("{letter}{}", hole + 1));
            named.expect("places differ");
        }
    }
    for hole in 0..HOLES {
        for pigeon in 0..=HOLES {
            for other in 0..pigeon {
                formula.add_clause([sits(other, hole).negative(), sits(pigeon, hole).negative()]);
            }
        }
    }
    formula
}
