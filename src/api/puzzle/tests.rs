use serde_json::{Value, json};

use crate::api::{call, respond};
use crate::logic::lattice::Lattice;
use crate::sat::Budget;
use crate::text::envelope;

const PAIRS: &str = "param most = 1
grid: dot(1..rows, 1..cols)
rule \"row {r} has its dots\": forall r in 1..rows: exactly most (dot(r,c) for c in 1..cols)";

fn kinds() -> Vec<Value> {
    serde_json::from_value(call("puzzle.kinds", json!({})).unwrap()).unwrap()
}

fn small_sudoku() -> Value {
    let args =
        json!({ "kind": { "name": "sudoku" }, "text": "1...\n..2.\n.3..\n...4", "index": 0 });
    call("puzzle.read", args).unwrap()["game"].take()
}

fn own(params: Value) -> Value {
    let kind = json!({ "rules": PAIRS, "params": params });
    let board = json!({ "kind": kind, "width": 3, "height": 1, "clues": [null, null, null] });
    json!({ "board": board, "values": [1, null, null] })
}

/// Does what each hint says, and returns the game when there is no more to say.
pub(super) fn follow_hints(board: &Value) -> Value {
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let (cols, rows) = (number(&board["width"]), number(&board["height"]));
    let edges = call("puzzle.describe", json!({ "board": board })).unwrap()["edges"].take();
    let is_around = edges["kind"] == "around";
    let lattice = (!edges.is_null()).then_some(Lattice {
        rows,
        cols,
        is_around,
    });
    let places = rows * cols + lattice.map_or(0, Lattice::num_edges);
    let place = |mark: &Value| {
        let (row, col) = (number(&mark["row"]) - 1, number(&mark["col"]) - 1);
        match serde_json::from_value(mark["side"].clone()) {
            Ok(side) => rows * cols + lattice.unwrap().at(row as i64, col as i64, side).unwrap(),
            Err(_) => row * cols + col,
        }
    };
    let mut game =
        json!({ "board": board, "values": vec![(); places], "ruledOut": vec![[0; 0]; places] });
    loop {
        let args = json!({ "game": game, "recent": [], "impliedKnown": false });
        let (hint, before) = (call("puzzle.hint", args).unwrap(), game.clone());
        match hint["kind"].as_str().unwrap() {
            "finished" => return game,
            "choice" => game["values"][number(&hint["cell"])] = hint["value"].clone(),
            _ => {
                for mark in hint["step"]["cells"].as_array().expect("a step") {
                    let at = place(mark);
                    match mark["state"].as_str().unwrap() {
                        "is-not" => {
                            let out = game["ruledOut"][at].as_array_mut().unwrap();
                            if !out.contains(&mark["value"]) {
                                out.push(mark["value"].clone());
                            }
                        }
                        "is" => game["values"][at] = mark["value"].clone(),
                        state => game["values"][at] = json!(u8::from(state == "shaded")),
                    }
                }
            }
        }
        assert_ne!(game, before);
    }
}

#[test]
fn kinds_in_cells_are_generated_and_hints_lead_to_their_solution() {
    for kind in &kinds()[..5] {
        let mut order = kind["sizes"][0].clone();
        order["kind"] = json!({ "name": kind["name"] });
        (order["grade"], order["seed"]) = (json!("easy"), json!("1"));
        let board = call("puzzle.generate", order).unwrap();
        let verdict = call("puzzle.assess", json!({ "board": board })).unwrap();
        assert_eq!(verdict["kind"], "unique", "{board}");
        let position = call("puzzle.position", follow_hints(&board)).unwrap();
        assert_eq!(
            [&position["solved"], &position["errors"]],
            [&json!(true), &json!([])]
        );
    }
}

#[test]
fn hints_choose_where_nothing_follows() {
    let mut blank = small_sudoku()["board"].take();
    blank["clues"] = json!(vec![(); 16]);
    for board in [&blank, &own(json!({ "most": 2 }))["board"]] {
        assert_eq!(
            call("puzzle.position", follow_hints(board)).unwrap()["solved"],
            true
        );
    }
}

#[test]
fn an_error_names_its_rule_and_a_given_cannot_be_overwritten() {
    let mut game = small_sudoku();
    (game["values"][0], game["values"][3]) = (json!(2), json!(1));
    let errors = call("puzzle.position", game.clone()).unwrap()["errors"].take();
    assert_eq!(
        (errors.as_array().unwrap().len(), &errors[0]["cells"]),
        (1, &json!([0, 3]))
    );
    assert!(errors[0]["text"].as_str().unwrap().contains("row 1"));
    game["values"][3] = json!(5);
    let refusal = call("puzzle.position", game).unwrap_err();
    assert_eq!(refusal, "r1c4 takes a value from 1 to 4, not 5");
}

#[test]
fn every_encoding_and_the_tokens_lead_to_the_solution() {
    let board = small_sudoku()["board"].take();
    let solution = json!([1, 2, 4, 3, 3, 4, 2, 1, 4, 3, 1, 2, 2, 1, 3, 4]);
    for encoding in ["minimal", "efficient", "extended", "optimized"] {
        let shown = call(
            "puzzle.sat",
            json!({ "board": board, "encoding": encoding }),
        );
        assert_eq!(shown.unwrap()["solution"], solution);
    }
    let tokens = call("puzzle.tokens", json!({ "board": board })).unwrap();
    let remove = |(color, variable): (usize, &Value)| {
        let holds = solution[variable["cell"].as_u64().unwrap() as usize] == variable["value"];
        format!("{}{color}", if holds { 'r' } else { 's' })
    };
    let moves: Vec<_> = (1..)
        .zip(tokens["variables"].as_array().unwrap())
        .map(remove)
        .collect();
    let played = json!({ "board": tokens["board"], "rules": "classic", "moves": moves });
    assert_eq!(call("tokens.position", played).unwrap()["status"], "won");
}

#[test]
fn a_link_holds_rules_and_marks_and_a_stored_one_opens() {
    let game = own(json!({ "most": 2 }));
    let payload = call("puzzle.link", game.clone()).unwrap();
    let link = format!(
        "https://example.org/#/puzzles/play/{}",
        payload.as_str().unwrap()
    );
    let pasted = json!({ "kind": { "name": "sudoku" }, "text": link, "index": 0 });
    assert_eq!(call("puzzle.read", pasted).unwrap()["game"], game);
    let stored = include_str!("../../../tests/stored/puzzle-link-v1.txt");
    assert_eq!(call("puzzle.open", json!({ "link": stored })), Ok(game));

    let cut = call("puzzle.open", json!({ "link": link[..link.len() - 3] }));
    assert!(cut.unwrap_err().contains("damaged"));
    let other = call("puzzle.open", json!({ "link": envelope::pack(b"[1]") }));
    assert!(other.unwrap_err().contains("valid puzzle"));
}

#[test]
fn a_board_that_makes_no_sense_is_refused_by_every_operation() {
    let board = small_sudoku()["board"].take();
    for (field, value) in [
        ("width", json!(5)),
        ("regions", json!([1])),
        ("boxes", json!({ "width": 0, "height": 3 })),
        (
            "alphabet",
            json!({ "first": u32::MAX, "symbols": ["a", "b"] }),
        ),
        ("kind", json!({ "name": "chess" })),
        ("kind", json!({ "name": "starbattle" })),
        ("kind", json!({ "rules": "grid: x(1..2, 1..9)" })),
        ("clues", json!(vec!["x"; 16])),
        ("clues", json!(vec![9; 16])),
    ] {
        let mut board = board.clone();
        board[field] = value;
        let game = json!({ "board": board, "values": vec![(); 16] });
        let args = json!({ "board": board, "values": game["values"], "game": game, "recent": [], "impliedKnown": true });
        for op in [
            "describe", "position", "hint", "draw", "assess", "explain", "sat", "tokens",
        ] {
            assert!(
                call(&format!("puzzle.{op}"), args.clone()).is_err(),
                "{op} {board}"
            );
        }
    }
}

#[test]
fn a_mistake_in_the_rules_has_its_place() {
    let mut game = own(json!({}));
    game["board"]["kind"]["rules"] = json!("grid: x(1..rows, 1..cols)\nx(1,4)");
    let request = json!({ "op": "puzzle.describe", "args": game }).to_string();
    assert_eq!(
        respond(&request, &Budget::unlimited()).unwrap_err().line,
        Some(2)
    );
}
