use super::*;
use crate::support::example;

const SUDOKU: &str = "1...\n..2.\n.3..\n....\n";

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch
        .write("s.txt", SUDOKU)
        .write("blank.txt", "....\n".repeat(4));
    scratch.write("queens.sat", std::fs::read(example("queens.sat")).unwrap());
    scratch
}

/// The variable of a row, a column and a digit, each from 0.
type Variable = fn(i32, i32, i32) -> i32;

/// A student's clauses for [`SUDOKU`], from groups of which at most one variable holds.
fn sudoku_cnf(var: Variable, families: &[usize], at_least_one: bool) -> String {
    let mut clauses = vec![vec![var(0, 0, 0)], vec![var(1, 2, 1)], vec![var(2, 1, 2)]];
    for (a, b) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))) {
        let member = |family, i: i32| {
            [
                var(a, b, i),
                var(a, i, b),
                var(i, a, b),
                var(a / 2 * 2 + i / 2, a % 2 * 2 + i % 2, b),
            ][family]
        };
        clauses.extend(at_least_one.then(|| (0..4).map(|i| member(0, i)).collect()));
        for (i, j) in (0..4).flat_map(|i| (0..i).map(move |j| (i, j))) {
            clauses.extend(
                families
                    .iter()
                    .map(|&it| vec![-member(it, i), -member(it, j)]),
            );
        }
    }
    let line = |clause: &Vec<i32>| {
        clause
            .iter()
            .fold(String::new(), |line, it| format!("{line}{it} "))
            + "0\n"
    };
    format!(
        "p cnf {} {}\n{}",
        var(3, 3, 3),
        clauses.len(),
        clauses.iter().map(line).collect::<String>()
    )
}

fn in_order(r: i32, c: i32, d: i32) -> i32 {
    16 * r + 4 * c + d + 1
}

#[test]
fn a_sudoku_formula_is_shown_a_grid() {
    let scratch = scratch();
    let audit = |cnf: String, flags: &str| {
        scratch.write("f.cnf", cnf);
        run(&scratch, &format!("sudoku audit s.txt --cnf f.cnf{flags}"))
    };
    audit(sudoku_cnf(in_order, &[1, 2, 3], true), "").exits(0);
    let no_boxes = sudoku_cnf(in_order, &[0, 1, 2], true);
    let report = audit(no_boxes.clone(), "").exits(1);
    assert!(
        report.starts_with("too weak: the formula allows this grid\n  1")
            && report.contains("\nrule 5: "),
        "{report}"
    );
    let line = &json_lines(&audit(no_boxes.clone(), " --json").exits(1))[0];
    assert_eq!(
        (
            &line["too_weak"]["grid"][0][0],
            &line["too_weak"]["violations"][0]["rule"]
        ),
        (&1.into(), &5.into())
    );
    audit(no_boxes.clone(), " --without box").exits(0);
    audit(no_boxes, " --without diagonal").says(2, "5: {box} holds one {d}");

    let report = audit(sudoku_cnf(in_order, &[0, 1, 2, 3], false), "").exits(1);
    assert!(
        report.contains(" .") && report.contains("each cell holds one value, but r"),
        "{report}"
    );
    let report = audit(sudoku_cnf(in_order, &[0, 1, 2, 3], true) + "-1 -26 0\n", "").exits(1);
    assert!(
        report.contains(": -1 -26 0  (r1c1 is not 1 or r2c3 is not 2)\n"),
        "{report}"
    );

    let decimal = sudoku_cnf(|r, c, d| 100 * r + 10 * c + d + 111, &[0, 1, 2, 3], true);
    assert!(
        audit(decimal.clone(), "")
            .exits(0)
            .contains("note: its numbering is `decimal`: a variable is 100 × row")
    );
    audit(decimal.clone(), " --numbering decimal").exits(0);
    assert!(
        audit(decimal.clone(), " --numbering rows")
            .exits(1)
            .contains("would pass if a variable is 100 × row")
    );
    let others: [(_, Variable); 3] = [
        ("columns", |r, c, d| 16 * c + 4 * r + d + 1),
        ("values", |r, c, d| 16 * d + 4 * r + c + 1),
        ("from-one", |r, c, d| 16 * (r + 1) + 4 * (c + 1) + d + 1),
    ];
    for (name, var) in others {
        let right = audit(sudoku_cnf(var, &[0, 1, 2, 3], true), " --json").exits(0);
        assert_eq!(json_lines(&right)[0]["numbering"], name);
        audit(sudoku_cnf(var, &[0, 1, 2], true), "").exits(1);
    }
    let entry = |at: i32| {
        format!(
            "{0} {1} {2} {0}{1}{2}\n",
            at / 16 + 1,
            at / 4 % 4 + 1,
            at % 4 + 1
        )
    };
    scratch.write("map", (0..64).rev().map(entry).collect::<String>());
    audit(decimal, " --map map").exits(0);
}

#[test]
fn our_own_encodings_pass_for_every_kind() {
    let scratch = scratch();
    scratch
        .write("akari.txt", "3 3\n. . .\n. 2 .\n. . x\n")
        .write("stars.txt", "4 4\n1 1 2 2\n1 1 2 2\n3 3 4 4\n3 3 4 4\n");
    for (rules, puzzle, encoding) in [
        ("sudoku", "blank.txt", " --encoding minimal"),
        ("sudoku", "s.txt", " --encoding efficient"),
        ("binairo", "blank.txt", ""),
        ("akari", "akari.txt", ""),
        ("starbattle", "stars.txt", ""),
    ] {
        run(
            &scratch,
            &format!("puzzle encode --rules {rules} {puzzle} -o f.cnf{encoding}"),
        )
        .exits(0);
        let report = run(
            &scratch,
            &format!("puzzle audit --rules {rules} {puzzle} --cnf f.cnf"),
        )
        .exits(0);
        assert_eq!(
            report,
            "pass: the formula has exactly the puzzle's solutions\n"
        );
    }
}

#[test]
fn rules_are_a_reference() {
    let scratch = scratch();
    scratch.write(
        "right.cnf",
        run(&scratch, "logic cnf queens.sat --method tseitin").exits(0),
    );
    run(&scratch, "audit queens.sat --cnf right.cnf").exits(0);
    run(&scratch, "audit queens.sat --param n=9 --cnf right.cnf").exits(1);
    scratch.write(
        "weak.cnf",
        std::fs::read(example("queens4-weak.cnf")).unwrap(),
    );
    let line = &json_lines(
        &run(
            &scratch,
            "audit queens.sat --param n=4 --cnf weak.cnf --json",
        )
        .exits(1),
    )[0];
    assert_eq!(line["too_weak"]["violations"][0]["rule"], 4);
    assert_eq!(line["too_weak"]["model"].as_object().unwrap().len(), 16);
    run(
        &scratch,
        "audit queens.sat --param n=4 --cnf weak.cnf --without rising",
    )
    .exits(0);

    scratch
        .write("map", "q -7\np 3\n")
        .write("f.cnf", "p cnf 7 1\n-3 -7 0\n");
    run(&scratch, "audit -e p->q --cnf f.cnf --map map").exits(0);
    run(&scratch, "audit -e p->r --cnf f.cnf --map map")
        .says(2, "map:1:1: the reference has no atom `q`");
    run(&scratch, "audit - --cnf -").says(2, "standard input");
    run(&scratch, "audit queens.sat --cnf right.cnf --time-limit 0").says(3, "time limit");
}

#[test]
fn a_class_of_formulas_gets_a_table() {
    let scratch = scratch();
    scratch.write("class/a/f.cnf", sudoku_cnf(in_order, &[0, 1, 2, 3], true));
    scratch.write(
        "class/b/inner/other.cnf",
        sudoku_cnf(in_order, &[0, 1, 2], true),
    );
    scratch
        .write("class/c/notes.md", "")
        .write("class/d.cnf", "1 ? 0");
    let lines = json_lines(
        &run(
            &scratch,
            "sudoku audit s.txt --cnf f.cnf --class class --json",
        )
        .exits(1),
    );
    let results: Vec<_> = lines
        .iter()
        .map(|it| format!("{} {}", it["student"], it["result"]).replace('"', ""))
        .collect();
    assert_eq!(results, ["a pass", "b too weak", "c error", "d.cnf error"]);
    run(&scratch, "sudoku audit s.txt --cnf f.cnf --class class/c").says(2, "a subfolder for each");
}

#[cfg(target_os = "linux")]
#[test]
fn a_formula_too_large_for_the_memory_ends_cleanly() {
    let scratch = scratch();
    let clauses: String = (1..400_000)
        .map(|it| format!("{it} -{} 0\n", it + 1))
        .collect();
    scratch.write("f.cnf", format!("p cnf 400000 399999\n{clauses}"));
    let command = scratch.shell("ulimit -v 170000; exec \"$0\" sudoku audit s.txt --cnf f.cnf");
    crate::support::finish(command, "").says(3, "too large for the memory at hand");
}
