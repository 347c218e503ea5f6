//! What a pasted puzzle states must last through its board, its link and its text.

use serde_json::{Value, json};

use crate::api::call;
use crate::puzzle::rules::Rules;
use crate::puzzle::{Found, Kind, PuzzleResult, Rulebook};
use crate::puzzles::link;

fn read(kind: &Value, text: &str) -> Value {
    call(
        "puzzle.read",
        json!({ "kind": kind, "text": text, "index": 0 }),
    )
    .unwrap()
}

fn rules(name: &str, params: &[(String, i64)]) -> Rules {
    Rules::shipped(name, params).unwrap().unwrap()
}

fn linked_puzzle(text: &str, kind: &dyn Kind) -> Option<PuzzleResult<Found>> {
    link::read(kind, text, Default::default()).pop()
}

fn link_to(game: &Value) -> String {
    let payload = call("puzzle.link", game.clone()).unwrap();
    format!(
        "http://localhost/#/puzzles/play/{}",
        payload.as_str().unwrap()
    )
}

#[test]
fn stated_values_replace_those_of_the_last_puzzle_and_last() {
    let last = json!({ "name": "binairo", "params": { "distinct": 1 } });
    let game = &read(&last, "4x4:BaAAaAaaAaAAaAaa")["game"];
    assert_eq!(game["board"]["kind"]["params"], json!({ "distinct": 0 }));
    let text = call("puzzle.write", json!({ "game": game })).unwrap();
    assert_eq!(&read(&last, text.as_str().unwrap())["game"], game);

    let linked = |kind: Rules| linked_puzzle(&link_to(game), &kind).unwrap();
    let clues = linked(rules("binairo", &[])).unwrap().clues;
    assert_eq!(clues.variant.value("distinct"), Some(0));
    assert!(linked(rules("binairo", &[("distinct".into(), 1)])).is_err());
    assert!(linked(rules("akari", &[])).is_err());
}

#[test]
fn a_variant_brings_its_own_rules() {
    let (kind, sudoku) = (json!({ "name": "sudoku" }), rules("sudoku", &[]));
    for (id, title) in [
        ("2x2x:1o", "Sudoku X"),
        (
            "6j:3_1d6c2b2h1b3c1d6_4,adaa__b_a_a_cadbdd____baab",
            "Jigsaw Sudoku",
        ),
        ("3x2:1zi", "Sudoku"),
    ] {
        let game = &read(&kind, id)["game"];
        let described = call("puzzle.describe", json!({ "board": game["board"] })).unwrap();
        assert_eq!(described["title"], title);
        assert_eq!(described["look"]["diagonals"], title == "Sudoku X");
        let clues = linked_puzzle(&link_to(game), &sudoku)
            .unwrap()
            .unwrap()
            .clues;
        assert_eq!(sudoku.for_puzzle(&clues).title(), title);

        let text = call("puzzle.write", json!({ "game": game })).unwrap();
        let again = &read(&game["board"]["kind"], text.as_str().unwrap())["game"];
        let again = call("puzzle.describe", json!({ "board": again["board"] })).unwrap();
        assert!(
            ["title", "look", "givens"]
                .iter()
                .all(|&it| again[it] == described[it])
        );
        assert_eq!(
            read(&game["board"]["kind"], "2x2:p")["game"]["board"]["kind"],
            kind
        );
    }
}

#[test]
fn a_bad_clue_is_refused_when_pasted_but_a_stored_one_still_shows() {
    let kind = json!({ "name": "binairo" });
    let error = &read(&kind, "1.\n2.")["error"]["message"];
    assert!(
        error.as_str().unwrap().starts_with("r2c1 holds `2`"),
        "{error}"
    );
    let board = json!({ "kind": kind, "width": 2, "height": 2, "clues": [1, null, 2, null] });
    assert!(call("puzzle.describe", json!({ "board": board })).is_ok());
    assert!(call("puzzle.assess", json!({ "board": board })).is_err());
}
