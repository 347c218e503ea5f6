//! Answers that are lines, parts or words, or that leave cells out, through every verb.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::{grid_of, json_lines, run};
use crate::support::{Scratch, installed};

const PIECES: &str = "grid: piece in {sun, moon} or none
rule \"{u} has one sun\": forall u in lines: count(piece(p) == sun for p in u) == 1
rule \"{u} has one moon\": forall u in lines: count(piece(p) == moon for p in u) == 1
rule \"the first row reads sun, moon\": piece(cell(1,1)) == sun & piece(cell(1,2)) == moon";

/// The rules, and a puzzle with one solution.
const SAMPLES: [(&str, &str); 10] = [
    ("slitherlink", "2 3\n3 2 .\n. 3 1"),
    ("masyu", "3 3\nb . .\n. . .\n. . b"),
    ("shikaku", "2 3\n4 . .\n. . 2"),
    ("kakuro", "3 3\n- 4, 3,\n,3 0 0\n,4 0 0"),
    ("nonogram", "3 3\n3\n1\n1 1\n3\n1\n1 1"),
    ("nurikabe", "3 3\n. . .\n. 1 .\n. . ."),
    (
        "skyscrapers",
        "3 3 3\n3 . .\n. . .\n3 . .\n. . .\n. . .\n. . .\n. . .",
    ),
    ("pieces.sat", "3 3\n. . .\n. . .\n. . ."),
    ("hashi.sat", "3 3\n3 . 2\n. . .\n1 . ."),
    ("yajilin.sat", "2 3\n. . 1s\n. . ."),
];

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("pieces.sat", PIECES);
    scratch.write(
        "hashi.sat",
        include_str!("../../../examples/kinds/hashi.sat"),
    );
    scratch.write(
        "yajilin.sat",
        include_str!("../../../examples/kinds/yajilin.sat"),
    );
    scratch
}

fn fields(line: &Value) -> Value {
    let own = ["grid", "across", "down"]
        .into_iter()
        .filter(|&it| !line[it].is_null());
    own.map(|name| (name, line[name].clone())).collect()
}

/// Whether the lines make one loop, by walking along it.
fn is_one_loop(answer: &Value) -> bool {
    let mut next = BTreeMap::<_, Vec<_>>::new();
    for (name, down, right) in [("across", 0, 1), ("down", 1, 0)] {
        for (row, values) in grid_of(&answer[name]).iter().enumerate() {
            for col in (0..values.len()).filter(|&col| values[col] == 1) {
                let ends = [(row, col), (row + down, col + right)];
                (0..2).for_each(|at| next.entry(ends[at]).or_default().push(ends[1 - at]));
            }
        }
    }
    let (mut seen, mut waiting) = (BTreeSet::new(), Vec::from_iter(next.keys().next()));
    while let Some(point) = waiting.pop() {
        if seen.insert(point) {
            waiting.extend(&next[point]);
        }
    }
    !seen.is_empty() && seen.len() == next.len() && next.values().all(|it| it.len() == 2)
}

#[test]
fn each_sort_of_answer_has_its_fields_and_reads_back() {
    let expected = [
        json!({ "across": [[1, 0, 0], [0, 1, 0], [1, 1, 0]], "down": [[1, 1, 0, 0], [1, 0, 1, 0]] }),
        json!({ "across": [[1, 1], [0, 0], [1, 1]], "down": [[1, 0, 1], [1, 0, 1]] }),
        json!({ "grid": [[1, 1, 2], [1, 1, 2]] }),
        json!({ "grid": [[0, 0, 0], [0, 1, 2], [0, 3, 1]] }),
        json!({ "grid": [[1, 1, 1], [1, 0, 0], [1, 0, 1]] }),
        json!({ "grid": [[1, 1, 1], [1, 0, 1], [1, 1, 1]] }),
        json!({ "grid": [[1, 2, 3], [2, 3, 1], [3, 1, 2]] }),
        json!({ "grid": [[1, 2, 0], [0, 1, 2], [2, 0, 1]] }),
        json!({ "across": [[2, 2], [0, 0], [0, 0]], "down": [[1, 0, 0], [1, 0, 0]] }),
        json!({ "grid": [[0, 0, 0], [0, 0, 1]], "across": [[1, 0], [1, 0]], "down": [[1, 1, 0]] }),
    ];
    let scratch = scratch();
    for ((rules, puzzle), expected) in SAMPLES.into_iter().zip(expected) {
        let verb = |line: &str| run(&scratch, &format!("puzzle {line} --rules {rules}"));
        scratch.write("p.txt", puzzle);
        let all = &json_lines(&verb("solve p.txt --all --json").exits(0))[0];
        let is_expected = |it: &Value| *it == expected || *it == expected["grid"];
        assert!(
            all["solutions"].as_array().unwrap().iter().any(is_expected),
            "{all}"
        );
        let (line, text) = (
            verb("solve p.txt --json").exits(0),
            verb("solve p.txt").exits(0),
        );
        if all["count"] == 1 {
            assert_eq!(fields(&json_lines(&line)[0]), expected);
        }
        for answer in [&line, &text, &expected.to_string()] {
            scratch.write("p.sol", answer);
            assert_eq!(verb("check p.txt p.sol").exits(0), "correct\n", "{answer}");
        }
        verb("encode p.txt -o p.cnf").exits(0);
        verb("audit p.txt --cnf p.cnf").exits(0);
        if installed("picosat") && all["count"] == 1 {
            assert_eq!(
                verb("solve p.txt --unique --solver-cmd picosat").exits(0),
                text
            );
        }
    }
}

#[test]
fn steps_hold_in_every_solution_and_settle_every_edge() {
    let scratch = scratch();
    for (rules, puzzle) in SAMPLES {
        let verb = |line: &str| {
            json_lines(&run(&scratch, &format!("puzzle {line} --json --rules {rules}")).exits(0))
                .remove(0)
        };
        scratch.write("p.txt", puzzle);
        let (told, solved) = (verb("explain p.txt"), verb("solve p.txt"));
        let is_around = usize::from(rules == "slitherlink");
        let mut edges = BTreeSet::new();
        for step in told["steps"].as_array().unwrap() {
            let text = step["text"].as_str().unwrap();
            assert!(
                !text.contains(['`', '_']) && !text.contains("helper"),
                "{text}"
            );
            for mark in step["cells"].as_array().unwrap() {
                let [row, col] = ["row", "col"].map(|it| mark[it].as_u64().unwrap() as usize - 1);
                let grid = &solved["grid"];
                let value = match (mark["side"].as_str(), rules, is_around) {
                    (None, ..) => grid[row][col].clone(),
                    (Some("right"), "shikaku", _) => {
                        json!(u8::from(grid[row][col] != grid[row][col + 1]))
                    }
                    (Some(_), "shikaku", _) => {
                        json!(u8::from(grid[row][col] != grid[row + 1][col]))
                    }
                    (Some("right"), _, 0) | (Some("top"), ..) => solved["across"][row][col].clone(),
                    (Some("bottom"), _, 0) | (Some("left"), ..) => solved["down"][row][col].clone(),
                    (Some("right"), ..) => solved["down"][row][col + 1].clone(),
                    (Some(_), ..) => solved["across"][row + 1][col].clone(),
                };
                let holds = match mark["state"].as_str().unwrap() {
                    "is" => value == mark["value"],
                    "is-not" => value != mark["value"],
                    state => value == u8::from(state == "shaded"),
                };
                assert!(holds, "{rules}: {text}");
                edges.extend(mark["side"].as_str().map(|side| (row, col, side)));
            }
        }
        if solved["unique"] == true && !solved["across"].is_null() {
            let count = |name| grid_of(&solved[name]).concat().len();
            assert_eq!(edges.len(), count("across") + count("down"), "{rules}");
        }
    }
}

#[test]
fn all_loops_are_listed_and_their_differences_named() {
    let scratch = scratch();
    scratch.write("p.txt", "2 2\n. .\n. .");
    let verb = |line: &str| run(&scratch, &format!("puzzle {line} --rules slitherlink"));
    let all = json_lines(&verb("solve p.txt --all --json").exits(0)).remove(0);
    let all = all["solutions"].as_array().unwrap();
    // Every set of cells but the empty one and the two diagonals has one outline.
    assert_eq!(
        BTreeSet::from_iter(all.iter().map(Value::to_string)).len(),
        13
    );
    assert!(all.iter().all(is_one_loop));

    scratch
        .write("p.txt", "1 3\n. 2 .")
        .write("q.txt", "1 3\n. 3 .");
    verb("solve p.txt --unique").exits(0);
    let differences = "differs at the top of r1c1, the top of r1c3, the bottom of r1c1, the bottom of r1c3, the left of r1c1, r1c1|r1c2, r1c2|r1c3 and the right of r1c3";
    verb("solve q.txt --unique").says(1, differences);
    let told = verb("explain q.txt").exits(0);
    assert!(
        told.contains(" ? ┌───┐ ? ") || told.contains(" ? ╶───╴ ? "),
        "{told}"
    );
    assert!(told.contains("the top of r1c2 is a line"), "{told}");
}

#[test]
fn a_wrong_answer_breaks_a_rule_and_a_garbled_one_is_refused() {
    let scratch = scratch();
    for (sample, answer, code, said) in [
        (0, "x x -\nx x -", 1, "the 3 at r1c1"),
        (1, "se ew sw\nns - ns\nne ew ns", 2, "p.sol:3:7"),
        (2, "a a a\nb b b", 1, "r1c1"),
        (2, "a b a\nb b b", 2, "the part `a` is in two pieces"),
        (3, ". . .\n. 2 1\n. 1 3", 1, "adds up to"),
        (3, ". . .\n. 1 2\n. 3 x", 2, "a value from 1 to 9"),
        (
            7,
            "sun moon .\n. sun star\nmoon . sun",
            2,
            "one of `sun`, `moon` or `.` in r2c3",
        ),
        (8, "- 1 -\na - -\n- - -", 1, "the 2 at r1c3"),
    ] {
        let (rules, puzzle) = SAMPLES[sample];
        scratch.write("p.txt", puzzle).write("p.sol", answer);
        let checked = run(
            &scratch,
            &format!("puzzle check p.txt p.sol --rules {rules}"),
        );
        let output = checked.stdout + &checked.stderr;
        assert!(
            checked.code == code && output.contains(said),
            "{answer}\n{output}"
        );
    }
}

#[test]
fn a_model_decodes_by_the_names_of_its_edges() {
    let scratch = scratch();
    scratch
        .write("p.txt", "1 1\n4")
        .write("model", "s SATISFIABLE\nv 1 2 3 4 0\n");
    let verb = |line: &str| run(&scratch, &format!("puzzle {line} --rules slitherlink"));
    assert!(
        verb("encode p.txt")
            .exits(0)
            .contains("c var 4 line(1,1,right)\n")
    );
    assert_eq!(verb("decode p.txt model").exits(0), "┌───┐\n│ 4 │\n└───┘\n");
    scratch.write("weak.cnf", "p cnf 4 3\n1 0\n2 0\n3 0\n");
    assert!(
        verb("audit p.txt --cnf weak.cnf")
            .exits(1)
            .contains("the right of r1c1")
    );
}
