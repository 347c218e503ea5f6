//! Games of kinds that declare their inputs, and whose answers have edges.

use serde_json::{Value, json};

use super::tests::follow_hints;
use crate::api::call;

const HASHI: &str = include_str!("../../../examples/kinds/hashi.sat");

/// The unmarked game in a text, for a kind's name or its rules.
fn game(kind: &str, text: &str) -> Value {
    let kind = match kind.contains(' ') {
        true => json!({ "rules": kind }),
        false => json!({ "name": kind }),
    };
    let mut read = call(
        "puzzle.read",
        json!({ "kind": kind, "text": text, "index": 0 }),
    )
    .unwrap();
    assert_eq!(read["error"], Value::Null);
    read["game"].take()
}

/// With a value for each digit of a text, and an open place for each full stop.
fn marked(game: &Value, marks: &str) -> Value {
    let values = marks
        .chars()
        .filter(|&it| it != ' ')
        .map(|it| it.to_digit(10));
    json!({ "board": game["board"], "values": Vec::from_iter(values) })
}

fn position(game: &Value, marks: &str) -> Value {
    call("puzzle.position", marked(game, marks)).unwrap()
}

fn describe(game: &Value) -> Value {
    call("puzzle.describe", json!({ "board": game["board"] })).unwrap()
}

fn hint(game: Value) -> Value {
    call(
        "puzzle.hint",
        json!({ "game": game, "recent": [], "impliedKnown": false }),
    )
    .unwrap()
}

fn clue(input: usize, at: usize) -> Value {
    json!({ "input": input, "at": at, "field": null })
}

#[test]
fn a_loop_is_judged_edge_by_edge() {
    // The cells, the edges across, and the edges down.
    let game = game("slitherlink", "1 4\n3 3 - 0\n");
    assert_eq!(position(&game, ".... .... .... .....")["met"], json!([]));
    let won = position(&game, ".... 11.. 11.. 1.1..");
    assert_eq!(
        [&won["solved"], &won["met"]],
        [&json!(true), &json!([clue(0, 0), clue(0, 1)])]
    );
    assert_eq!(
        position(&game, ".... ...0 ...0 ...00")["met"],
        json!([clue(0, 3)])
    );

    let wrong = position(&game, ".... ...1 .... .....");
    assert_eq!(
        [&wrong["faults"], &wrong["broken"]],
        [&json!([7]), &json!([clue(0, 3)])]
    );
    let told = hint(marked(&game, ".... 1... .... .1..."));
    assert_eq!(told, json!({ "kind": "mistake", "cells": [13] }));
    let refusal = call("puzzle.position", marked(&game, ".... 2... .... .....")).unwrap_err();
    assert_eq!(refusal, "the top of r1c1 takes a value from 0 to 1, not 2");
    assert!(call("puzzle.position", marked(&game, ".... ...")).is_err());
}

#[test]
fn a_loop_that_closes_beside_another_line_is_an_error_at_once() {
    let game = game("slitherlink", "1 4\n- - 1 -\n");
    assert_eq!(position(&game, ".... 1... .... 11..1")["errors"], json!([]));
    let errors = position(&game, ".... 1... 1... 11..1")["errors"].take();
    assert!(
        errors[0]["text"].as_str().unwrap().contains("one loop"),
        "{errors}"
    );
}

#[test]
fn a_hint_does_not_stop_to_say_that_a_line_cannot_branch() {
    let game = game("masyu", "3 3\nb - -\n- - -\n- - b\n");
    let step = hint(marked(&game, "......... 11.... 1..1.."))["step"].take();
    assert!(
        step["text"].as_str().unwrap().contains("pearl at r3c3"),
        "{step}"
    );
}

#[test]
fn clues_outside_and_halves_of_clues_are_met_one_by_one() {
    let runs = game("nonogram", "2 2\n2\n1\n2\n1\n");
    assert_eq!(
        position(&runs, "11 ..")["met"],
        json!([clue(1, 0), clue(0, 1)])
    );
    assert_eq!(
        position(&runs, "0. ..")["broken"],
        json!([clue(1, 0), clue(0, 0)])
    );
    let strips = describe(&runs)["layout"]["margins"]["strips"].take();
    assert_eq!(strips[1]["side"], "left");
    assert_eq!(
        strips[1]["glyphs"],
        json!([{ "list": ["2"] }, { "list": ["1"] }])
    );

    let sums = game("kakuro", "3 3\n- 4, 6,\n,3 0 0\n,7 0 0\n");
    assert_eq!(describe(&sums)["cells"]["allowsEmpty"], false);
    assert_eq!(position(&sums, "... .3. ...")["met"], json!([]));
    assert_eq!(
        position(&sums, "... .12 ...")["met"],
        json!([{ "input": 0, "at": 3, "field": 1 }])
    );
}

#[test]
fn a_cell_that_may_stay_empty_needs_no_mark() {
    let rules =
        "grid: piece in {a, b} or none\nrule \"one b\": count(piece(p) == b for p in cells) == 1";
    let board =
        json!({ "kind": { "rules": rules }, "width": 2, "height": 1, "clues": [null, null] });
    let game = json!({ "board": board });
    assert_eq!(describe(&game)["cells"]["words"], json!(["a", "b"]));
    assert_eq!(position(&game, "2.")["solved"], true);
    assert_eq!(position(&game, "1.")["solved"], false);
}

#[test]
fn only_lines_that_must_go_straight_are_bridges() {
    let text = "3 3\n- - -\n1 - 1\n- - -\n";
    let bending = "input island(cells): 1..8\nedges: rope in 0..2 between cells";
    assert_eq!(describe(&game(HASHI, text))["edges"]["bridges"], true);
    assert_eq!(describe(&game(bending, text))["edges"]["bridges"], false);
}

#[test]
fn hints_lead_to_lines_rooms_and_bridges_whether_or_not_they_are_forced() {
    for (kind, text) in [
        ("slitherlink", "2 2\n3 -\n- -\n"),
        ("shikaku", "2 2\n2 -\n- 2\n"),
        (HASHI, "3 3\n2 - 3\n- - -\n- - 1\n"),
    ] {
        let done = follow_hints(&game(kind, text)["board"]);
        assert_eq!(call("puzzle.position", done).unwrap()["solved"], true);
    }
}

#[test]
fn links_hold_edges_and_clues_outside() {
    let games = [
        marked(
            &game("slitherlink", "1 4\n3 3 - 0\n"),
            ".... 11.0 .... 1....",
        ),
        marked(&game("nonogram", "2 2\n2\n1\n2\n1\n"), "11 .0"),
    ];
    let stored = include_str!("../../../tests/stored/puzzle-links-declared.txt").lines();
    assert_eq!(stored.clone().count(), games.len());
    for (game, stored) in games.into_iter().zip(stored) {
        for link in [call("puzzle.link", game.clone()).unwrap(), json!(stored)] {
            assert_eq!(
                call("puzzle.open", json!({ "link": link })).as_ref(),
                Ok(&game)
            );
        }
    }
}

#[test]
fn other_inputs_must_fit_the_rules() {
    let mut runs = game("nonogram", "2 2\n2\n1\n2\n1\n");
    for (others, expected) in [
        (json!([[[2]], [[2], [1]]]), "expected 2 clues or blanks"),
        (json!([[[2], [1]], [[2], [1]], [3]]), "do not declare"),
    ] {
        runs["board"]["others"] = others;
        let refusal = call("puzzle.describe", json!({ "board": runs["board"] })).unwrap_err();
        assert!(refusal.contains(expected), "{refusal}");
    }
}
