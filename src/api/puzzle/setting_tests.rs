//! The list of kinds, the rules in words, and what a setter is told.

use serde_json::{Value, json};

use crate::api::call;
use crate::puzzle::rules::Shipped;

fn read(kind: &Value, text: &str) -> Value {
    let args = json!({ "kind": kind, "text": text, "index": 0 });
    call("puzzle.read", args).unwrap()
}

fn on(operation: &str, board: &Value) -> Value {
    call(operation, json!({ "board": board })).unwrap()
}

/// A square board without clues, whose rows of region labels are parted by `/`.
fn of_regions(kind: Value, rows: &str) -> Value {
    let labels = Vec::from_iter(rows.chars().filter_map(|it| it.to_digit(10)));
    let (side, clues) = (labels.len().isqrt(), vec![(); labels.len()]);
    json!({ "kind": kind, "width": side, "height": side, "clues": clues, "regions": labels })
}

#[test]
fn every_kind_has_a_solved_picture_and_starters_of_which_the_first_is_easy() {
    let kinds = call("puzzle.kinds", json!({})).unwrap();
    assert_eq!(kinds.as_array().unwrap().len(), 1 + Shipped::all().count());
    for kind in kinds.as_array().unwrap() {
        let (name, picture) = (&kind["name"], &kind["picture"]);
        assert_eq!(&picture["board"]["kind"]["name"], name);
        let position = call("puzzle.position", picture.clone()).unwrap();
        assert_eq!(position["solved"], true, "{name}");
        assert_eq!(on("puzzle.assess", &kind["starters"][0])["grade"], "easy");
        for board in &kind["starters"].as_array().unwrap()[1..] {
            assert_eq!(on("puzzle.assess", board)["kind"], "unique", "{board}");
        }
    }
}

#[test]
fn a_region_in_pieces_is_not_approved() {
    const SPLIT: &str = "11122/11112/31441/31141/31155";
    const SAID: &str = "the region at r1c1 is in 2 pieces: it is not joined to r3c5";

    let text = format!("5 5\n{}", SPLIT.replace('/', "\n"));
    let declared = include_str!("../../../examples/kinds/starbattle.sat");
    for kind in [
        json!({ "name": "starbattle" }),
        json!({ "rules": declared }),
    ] {
        let error = &read(&kind, &text)["error"];
        assert_eq!(error["message"], SAID);
        let board = of_regions(kind, SPLIT);
        let flaw = json!({ "text": SAID, "cells": [14, 19] });
        let verdict = json!({ "kind": "misdrawn", "flaw": flaw });
        assert_eq!(on("puzzle.assess", &board), verdict);
        assert_eq!(on("puzzle.explain", &board)["verdict"], verdict);
        assert_eq!(on("puzzle.inspect", &board)["split"], flaw);
    }
    // Grey cells need not touch.
    let grey = declared.replace(": regions", ": regions drawn shade");
    let read = read(&json!({ "rules": grey }), &text);
    assert_eq!(
        on("puzzle.assess", &read["game"]["board"])["kind"],
        "unique"
    );
}

#[test]
fn regions_are_counted_where_the_rules_fix_their_number() {
    let told = |kind: &Value, rows| {
        let flaws = on("puzzle.inspect", &of_regions(kind.clone(), rows));
        flaws["miscounted"]["text"].as_str().map(String::from)
    };
    let example = |text: &str| json!({ "rules": text });
    for kind in [
        json!({ "name": "starbattle" }),
        json!({ "name": "starbattle", "params": { "stars": 2 } }),
        example(include_str!("../../../examples/kinds/starbattle.sat")),
        json!({ "name": "jigsaw" }),
    ] {
        let four = told(&kind, "11111/22222/33333/44444/44444");
        assert_eq!(four.unwrap(), "4 of 5 regions are drawn", "{kind}");
        let six = told(&kind, "11166/22222/33333/44444/55555");
        assert_eq!(six.unwrap(), "6 regions are drawn, and only 5 are wanted");
        assert_eq!(told(&kind, "11111/22222/33333/44444/55555"), None);
    }
    let uneven = "11112/22222/33333/44444/55555";
    assert_eq!(told(&json!({ "name": "starbattle" }), uneven), None);
    assert_eq!(
        told(&json!({ "name": "jigsaw" }), uneven).unwrap(),
        "the region at r1c1 has 4 cells, and needs 5"
    );
    let norinori = example(include_str!("../../../examples/kinds/norinori.sat"));
    assert_eq!(told(&norinori, "1111/1111/2222/2222"), None);
}

#[test]
fn changed_rules_are_told_by_their_own_sentences() {
    let sudoku = Shipped::named("sudoku").unwrap().text;
    let told = |rules: String| {
        let board =
            json!({ "kind": { "rules": rules }, "width": 4, "height": 4, "clues": vec![(); 16] });
        (on("puzzle.describe", &board), on("puzzle.rules", &board))
    };
    let (same, rules) = told(format!("{sudoku}\n# Only a comment."));
    assert_eq!(same["title"], "Sudoku");
    assert_eq!(rules["sentences"], json!([]));

    let diagonal = "rule \"the diagonal holds one {d}\": forall d in 1..n: exactly 1 (digit(r, r, d) for r in 1..n)";
    let (added, rules) = told(format!("{sudoku}{diagonal}"));
    assert_eq!(added["title"], "Sudoku variant");
    assert!((added["instructions"].as_str().unwrap()).ends_with("• the diagonal holds one d"));
    assert_eq!(rules["comment"], same["instructions"]);
    assert_eq!(
        rules["sentences"],
        json!([{ "text": "the diagonal holds one 1", "hasMore": true, "source": null }])
    );

    // The comment speaks of boxes, so it must go with their rule.
    let (latin, rules) = told(sudoku[..sudoku.find("rule \"{box}").unwrap()].into());
    assert!(!latin["instructions"].as_str().unwrap().contains("box"));
    assert_eq!(rules["comment"], "");
    let texts = rules["sentences"].as_array().unwrap().iter();
    assert_eq!(
        Vec::from_iter(texts.map(|it| &it["text"])),
        [
            "r1c1 holds one digit",
            "row 1 holds one 1",
            "column 1 holds one 1"
        ]
    );

    let (_, lying) = told(sudoku.replace(
        "exactly 1 (digit(p, d) for p in box)",
        "atmost 2 (digit(p, d) for p in box)",
    ));
    assert!((lying["sentences"][3]["source"].as_str().unwrap()).contains("atmost 2"));
}

#[test]
fn instructions_follow_the_parameters_and_name_none() {
    let told = |name, params: Value| {
        let board = of_regions(
            json!({ "name": name, "params": params }),
            "1122/1122/3344/3344",
        );
        on("puzzle.describe", &board)["instructions"].to_string()
    };
    assert!(told("binairo", json!({})).contains("No two rows are the same"));
    assert!(!told("binairo", json!({ "distinct": 0 })).contains("No two rows"));
    assert!(!told("jigsaw", json!({})).contains("diagonals"));
    assert!(told("jigsaw", json!({ "diagonals": 1 })).contains("both long diagonals"));
    assert!(told("starbattle", json!({ "stars": 2 })).contains("exactly 2 ★"));
}

#[test]
fn an_oblong_sudoku_is_told_to_be_square() {
    for (width, height) in [(7, 6), (6, 7)] {
        let mut clues = vec![None; 42];
        clues[41] = Some(1);
        let board = json!({ "kind": { "name": "sudoku" }, "width": width, "height": height, "clues": clues });
        assert_eq!(
            call("puzzle.assess", json!({ "board": board })).unwrap_err(),
            format!("these rules need a square grid, and this one is {width}×{height}")
        );
    }
}
