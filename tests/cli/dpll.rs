//! `solve --solver dpll` and `--solver cdcl`.

use std::collections::HashSet;

use crate::support::{Scratch, example};

const STORED_RULE: &str = include_str!("../stored/rule-v1.json");

fn pigeonhole(holes: i32) -> Vec<Vec<i32>> {
    let sits = |pigeon, hole| pigeon * holes + hole + 1;
    let mut clauses = Vec::new();
    for pigeon in 0..=holes {
        clauses.push((0..holes).map(|hole| sits(pigeon, hole)).collect());
        for other in 0..pigeon {
            clauses.extend((0..holes).map(|hole| vec![-sits(pigeon, hole), -sits(other, hole)]));
        }
    }
    clauses
}

fn with_pigeons(holes: i32) -> Scratch {
    let clauses = pigeonhole(holes);
    let mut text = format!("p cnf {} {}\n", holes * (holes + 1), clauses.len());
    for clause in &clauses {
        text.extend(clause.iter().map(|lit| format!("{lit} ")));
        text.push_str("0\n");
    }
    let scratch = Scratch::new();
    scratch.write("pigeons.cnf", text);
    scratch
}

/// Whether denying a clause leads to a conflict by unit propagation.
fn follows(clauses: &[Vec<i32>], clause: &[i32]) -> bool {
    let mut false_literals: HashSet<_> = clause.iter().copied().collect();
    loop {
        let known = false_literals.len();
        for other in clauses {
            let mut left = other.iter().filter(|lit| !false_literals.contains(lit));
            match (left.next(), left.next()) {
                (None, _) => return true,
                (Some(unit), None) => false_literals.insert(-unit),
                _ => false,
            };
        }
        if false_literals.len() == known {
            return false;
        }
    }
}

#[test]
fn every_rule_finds_the_one_solution_of_the_reference_board() {
    let scratch = Scratch::new();
    scratch.write("rule.json", STORED_RULE);
    let board = example("colors.cnf");
    for solver in ["dpll", "cdcl"] {
        for rule in ["jw", "moms", "dlis", "random", "rule.json"] {
            let run = scratch.run(&["solve", &board, "--solver", solver, "--rule", rule]);
            assert!(run.exits(10).contains("s SATISFIABLE\nv 1 2 -3 4 0\n"));
        }
    }
}

#[test]
fn a_trace_tells_each_step_in_a_comment() {
    let formula = "(a | b) & (a | !b) & (!a | b) & (!a | !b)";
    let trace = |solver| {
        let args = ["solve", "-", "--solver", solver, "--trace"];
        Scratch::new().pipe(&args, formula).exits(20)
    };
    assert_eq!(
        trace("dpll"),
        "\
c   1 Nothing is forced, so guess the first of 4 moves with the best Jeroslow-Wang score (0.5): keep the squares of a (a = true).
c   2 | Only one token was left in box 3, so keep the squares of b (b = true).
c   3 | Conflict: removing the rounds of b has left box 4 empty.
c   4 Keeping the squares of a cannot win, so undo 2 moves and keep the rounds of a (a = false) instead.
c   5 Only one token was left in box 1, so keep the squares of b (b = true).
c   6 Conflict: removing the rounds of b has left box 2 empty.
c   7 No guess is left to take back, so the board cannot be won.
c An empty box follows by resolution:
c   1. {a, b}     given
c   2. {a, ¬b}    given
c   3. {¬a, b}    given
c   4. {¬a, ¬b}   given
c   5. {¬a}       from 3, 4 on b
c   6. {a}        from 1, 2 on b
c   7. {}         from 5, 6 on a
c decisions 1
c propagations 2
c conflicts 2
s UNSATISFIABLE
"
    );
    assert!(trace("cdcl").contains("it is the first UIP: learn (¬a) as box 5.\n"));
}

#[test]
fn each_line_of_a_proof_follows_by_unit_propagation() {
    let scratch = with_pigeons(4);
    for solver in ["dpll", "cdcl"] {
        let args = ["solve", "pigeons.cnf", "--solver", solver, "--proof", "p"];
        scratch.run(&args).exits(20);
        let mut clauses = pigeonhole(4);
        for line in scratch.read("p").lines() {
            let numbers = line.split(' ').map(|word| word.parse().unwrap());
            let clause: Vec<i32> = numbers.take_while(|&lit| lit != 0).collect();
            assert!(follows(&clauses, &clause), "{solver}: {line}");
            clauses.push(clause);
        }
        assert_eq!(clauses.last(), Some(&Vec::new()));
    }
}

#[test]
fn the_random_rule_repeats_with_its_seed() {
    let scratch = with_pigeons(3);
    let trace = |seed| {
        let line = "solve pigeons.cnf --solver dpll --rule random --trace --seed";
        let args: Vec<_> = line.split(' ').chain([seed]).collect();
        scratch.run(&args).exits(20)
    };
    assert_eq!(trace("1"), trace("1"));
    assert_ne!(trace("1"), trace("2"));
}

#[test]
fn a_time_limit_gives_unknown() {
    let args = ["solve", "pigeons.cnf", "--solver=dpll", "--time-limit=0.05"];
    assert!(
        with_pigeons(14)
            .run(&args)
            .exits(0)
            .ends_with("s UNKNOWN\n")
    );
}

#[test]
fn a_bad_rule_is_refused() {
    let scratch = with_pigeons(2);
    scratch.write("typo.json", STORED_RULE.replace("harmless", "harmles"));
    let with_rule = |rule| scratch.run(&["solve", "pigeons.cnf", "--solver=dpll", "--rule", rule]);
    with_rule("berkmin").says(
        2,
        "expected jw, moms, dlis, random, tuned, first, vsids or a rule file",
    );
    with_rule("typo.json").says(2, "typo.json:11:13: there is no feature `harmles`");
    with_rule("pigeons.cnf").says(2, "pigeons.cnf:1:1: expected a rule file");
    let without_solver = scratch.run(&["solve", "pigeons.cnf", "--trace"]);
    without_solver.says(2, "--trace needs --solver dpll or cdcl");
}

const SQUARE: &str = "(a | b) & (a | !b) & (!a | b) & (!a | !b)";

fn words<'a>(command: &'a str, formula: &'a str) -> Vec<&'a str> {
    command.split(' ').chain(["-e", formula]).collect()
}

#[test]
fn json_tells_a_courses_run() {
    let command = "solve --solver cdcl --order b --decide -a --units variable --phase false \
                   --learn decisions --after-conflict restart --words logic --trace --json";
    let line = Scratch::new().run(&words(command, SQUARE)).exits(20);
    let told: serde_json::Value = serde_json::from_str(&line).unwrap();
    assert_eq!(told["trails"].to_string(), r#"[["-a","-b"],["a","-b"]]"#);
    assert_eq!(told["learned"].to_string(), r#"[["a"]]"#);
    assert_eq!(
        told["steps"][1]["text"],
        "Propagate ¬b: clause 2 (a ∨ ¬b) is unit."
    );
    assert_eq!(told["steps"][5]["kind"], "restart");
    assert_eq!(told["refutation"][6]["literals"].to_string(), "[]");
}

#[test]
fn conventions_and_figures_that_cannot_be_had_are_refused() {
    for (command, why) in [
        ("solve --pure", "--pure needs --solver dpll or cdcl"),
        (
            "solve --solver dpll --learn uip",
            "--learn needs --solver cdcl",
        ),
        ("solve --solver dpll --order a,z", "no variable `z`"),
        ("solve --solver dpll --order a,1", "`1` stands twice"),
        ("solve --solver dpll --decide -0", "no variable `0`"),
        (
            "figure graph --step 99",
            "the run ends at step 10, after 2 conflicts",
        ),
        ("figure proof --step 1", "no conflict by this step"),
        ("figure tree -o tree.png", "cannot write .png"),
    ] {
        Scratch::new().run(&words(command, SQUARE)).says(2, why);
    }
}
