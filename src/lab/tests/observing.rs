use serde_json::{Value, json};

use super::observe;
use crate::lab::NamedRule;
use crate::lab::analysis::analyze;
use crate::lab::corpus::Corpus;
use crate::lab::observe::Observed;
use crate::tokens::log::GameRecord;

/// An event a second. `r1!` is an aided move.
pub(super) fn game(boxes: &Value, rules: &str, events: &str, outcome: &str) -> Observed {
    let event = |(second, text): (u64, &str)| match text {
        "undo" | "redo" | "restart" => json!({"ms": 1000 * second, "type": text}),
        "hint" => json!({"ms": 1000 * second, "type": "hint", "stage": 1}),
        _ => json!({"ms": 1000 * second, "type": "move",
            "move": text.trim_end_matches('!'), "aid": text.ends_with('!')}),
    };
    let events: Vec<_> = (1..).zip(events.split_whitespace()).map(event).collect();
    let line = json!({"version": 1, "id": "1", "player": "p", "rules": rules, "outcome": outcome,
        "board": {"colors": ["a", "b", "c", "d"], "boxes": boxes}, "events": events});
    observe(&GameRecord::from_line(1, &line.to_string()).unwrap())
}

fn boxes() -> Value {
    json!([[1, 2], [-1, 3], [-1, 2, 4], [-2, -3, 4], [-3, 2, 4]])
}

fn classic(events: &str) -> Observed {
    game(&boxes(), "classic", events, "unfinished")
}

pub(super) fn kinds(game: &Observed) -> String {
    let names: Vec<_> = game.turns.iter().map(|turn| turn.kind.name()).collect();
    names.join(" ")
}

#[test]
fn only_unforced_unaided_first_tries_are_free() {
    for (events, expected) in [
        ("r1 r3 r4", "free forced free"),
        ("r1 r4 r3!", "free overlooked aided"),
        ("hint hint r1 r3", "hinted forced"),
        ("hint r1! r3", "aided forced"),
        ("r1 undo s1 r2", "free repeated forced"),
        (
            "r1 r3 restart r1 r3 r2",
            "free forced repeated repeated free",
        ),
        ("s4", "idle"),
        ("r1 s3 back", "free overlooked routine"),
    ] {
        assert_eq!(kinds(&classic(events)), expected, "{events}");
    }
}

#[test]
fn a_choice_is_scored_as_by_hand() {
    // Seven tokens make a box safe. Jeroslow-Wang gives 2 the most, 1/2. DLIS ties 2 with 4, in three
    // boxes each. MOMS takes colour 1, twice in boxes of two, and ties its shapes.
    let matches = |events| {
        let game = classic(events);
        let choice = game.choices().next().unwrap();
        assert_eq!((choice.options, choice.all.len()), (7, 7));
        let matches = choice
            .matches
            .iter()
            .map(|matched| (matched.best, matched.agreed));
        (matches.collect::<Vec<_>>(), choice.chosen)
    };
    assert_eq!(
        matches("r2"),
        (
            vec![(1, true), (2, false), (2, true)],
            [3, 1, 0, 1, 0, 0, 1, 0, 0]
        )
    );
    assert_eq!(
        matches("r4"),
        (
            vec![(1, false), (2, false), (2, true)],
            [3, 0, 0, 0, 0, 1, 1, 0, 0]
        )
    );
    assert_eq!(
        matches("s1"),
        (
            vec![(1, false), (2, true), (2, false)],
            [2, 1, 1, 0, 1, 0, 0, 0, 0]
        )
    );

    let players = analyze(&[classic("r2"), classic("s1")], &NamedRule::usual());
    let dlis = &players[0].likeness.agreement[2];
    assert_eq!(
        (dlis.choices, dlis.agreed, dlis.expected),
        (2, 1, 4.0 / 7.0)
    );
    assert!((dlis.above_chance.unwrap().value - 0.3).abs() < 1e-12);
}

#[test]
fn a_run_of_undos_and_the_stages_of_a_hint_count_once() {
    let game = classic("restart r1 r3 undo undo hint hint r1 s3 back restart hint");
    assert_eq!((game.backtracks, game.hints, game.ms), (3, 2, 12_000));
}

#[test]
fn one_token_games_have_forced_moves_too() {
    let boxes = json!([[1], [-1, 2], [-2, 4, 3], [3, 4], [3, 4]]);
    let won = game(&boxes, "one-token", "t4.1 t2.1 k3.2 finish", "won");
    assert_eq!(kinds(&won), "overlooked forced forced routine");
    let player = &analyze(&[won], &NamedRule::usual())[0];
    assert_eq!(
        (player.wins, player.forced_seen, player.forced_chances),
        (1, 2, 3)
    );
    assert_eq!(
        (player.likeness.free_choices, player.median_seconds),
        (0, Some(4.0))
    );
}

#[test]
fn the_later_export_of_a_game_replaces_the_earlier() {
    let mut corpus = Corpus::default();
    for events in ["r1", "r1 r3", "r1"] {
        corpus.add(classic(events)).unwrap();
    }
    corpus
        .add(game(&json!([[1, 2]]), "classic", "", "unfinished"))
        .unwrap();
    assert!(
        corpus
            .add(classic("s1"))
            .unwrap_err()
            .contains("other moves")
    );
    let lengths: Vec<_> = corpus.games().iter().map(|game| game.events).collect();
    assert_eq!((lengths, corpus.duplicates()), (vec![2, 0], 2));
}

#[test]
fn players_rank_by_solving_then_backtracks_and_need_three_games() {
    let play = |player: &str, count, events, outcome| {
        let mut game = game(&json!([[1, 2]]), "classic", events, outcome);
        game.player = player.into();
        vec![game; count]
    };
    let games = [
        play("asks", 3, "hint r1 r2", "won"),
        play("brief", 2, "r1 r2", "won"),
        play("errs", 9, "r1 undo r1 r2", "won"),
        play("good", 3, "r1 r2", "won"),
        play("quits", 3, "r1", "unfinished"),
        play("twin", 5, "r1 r2", "won"),
    ];
    let players = analyze(&games.concat(), &NamedRule::usual());
    let ranks: Vec<_> = players
        .iter()
        .map(|it| (it.player.as_str(), it.rank.unwrap_or(0)))
        .collect();
    assert_eq!(
        ranks,
        [
            ("good", 1),
            ("twin", 1),
            ("errs", 3),
            ("asks", 4),
            ("quits", 5),
            ("brief", 0)
        ]
    );
}
