//! `lab fit`, `lab compare` and `lab tune`.

use super::{json, lab, log_of};
use crate::support::{Scratch, example};

#[test]
fn a_rule_fitted_to_jw_players_serves_a_solver_about_as_well() {
    let scratch = Scratch::new();
    lab(
        &scratch,
        "simulate --rule jw --noise 0.2 --games 100 --seed 1 -o log",
    )
    .exits(0);
    let text = lab(&scratch, "fit log -o rule.json").exits(0);
    assert!(text.contains("prefers moves that make many boxes safe") && text.contains("held-out"));
    let found = json(
        &lab(
            &scratch,
            "compare --rules jw,rule.json --count 40 --seed 2 --json",
        )
        .exits(0),
    );
    assert!(
        found["rules"][1]["decisions_ratio"]["high"]
            .as_f64()
            .unwrap()
            <= 1.25,
        "{found}"
    );
    assert!(found["rules"][1]["seconds"]["low"].as_f64().unwrap() > 0.0);
    let colors = example("colors.cnf");
    scratch
        .run(&["solve", &colors, "--solver", "dpll", "--rule", "rule.json"])
        .exits(10);
}

#[test]
fn a_fit_can_keep_to_the_best_players() {
    let scratch = Scratch::new();
    for rule in ["random", "moms"] {
        scratch.write(rule, log_of(&scratch, &format!("--rule {rule} --games 25")));
    }
    let found = json(&lab(&scratch, "fit random moms --best 1 --json").exits(0));
    assert_eq!(found["players"], serde_json::json!(["sim-moms-0"]));
    let rule = lab(&scratch, "fit random moms --best 1 -o - --name Top").exits(0);
    assert_eq!(lab(&scratch, "fit moms -o - --name Top").exits(0), rule);
    assert_eq!(json(&rule)["name"], "Top");

    scratch.write("top.json", rule);
    scratch.write("log", log_of(&scratch, "--rule top.json --games 25"));
    let found = json(&lab(&scratch, "analyze log --rules dlis,top.json --json").exits(0));
    assert_eq!(found["players"][0]["closest"], "top.json");
}

#[test]
fn a_comparison_repeats_whatever_the_jobs() {
    let scratch = Scratch::new();
    let run = |jobs| {
        lab(
            &scratch,
            &format!("compare --vars 20 --count 12 --seed 3 --no-time --jobs {jobs}"),
        )
        .exits(0)
    };
    let text = run(1);
    assert_eq!(run(3), text);
    assert!(
        text.starts_with("Geometric means over 12 formulas") && text.contains('█'),
        "{text}"
    );
}

#[test]
fn decisions_are_those_of_solve_and_a_bad_file_stops_nothing() {
    let scratch = Scratch::new();
    let colors = example("colors.cnf");
    scratch.write("bad.cnf", "p cnf 1 1\n1 x 0");
    let run = scratch.run(&[
        "lab",
        "compare",
        "--rules",
        "moms,dlis",
        "--json",
        "bad.cnf",
        &colors,
    ]);
    let found = json(&run.says(2, "bad.cnf:2:3").stdout);
    for cost in found["rules"].as_array().unwrap() {
        let rule = cost["rule"].as_str().unwrap();
        let solved = scratch
            .run(&["solve", &colors, "--solver", "dpll", "--rule", rule])
            .exits(10);
        let decisions = cost["decisions"]["value"].as_f64().unwrap();
        assert!(
            solved.contains(&format!("c decisions {decisions}\n")),
            "{solved}"
        );
        assert!(cost["decisions"]["low"].is_null());
    }
    scratch.write("one.txt", "a | b");
    let text = lab(&scratch, "compare --rules jw one.txt").exits(0);
    assert!(
        text.ends_with("Decisions on  jw\none.txt        1\n") && text.contains("Too little data")
    );
    scratch.write("copy.txt", "a|b");
    let run = lab(
        &scratch,
        "compare --rules jw --step-limit 1e3 one.txt copy.txt one.txt",
    );
    assert_eq!(
        run.says(0, "copy.txt repeats the formula of one.txt")
            .stdout
            .lines()
            .next(),
        text.lines().next()
    );
    lab(&scratch, "compare --rules jw,jw").says(2, "names `jw` twice");
}

#[test]
fn a_formula_that_no_rule_finishes_is_left_out() {
    let run = lab(
        &Scratch::new(),
        "compare --rules jw,moms --count 2 --time-limit 0 --json",
    );
    let found = json(&run.says(3, "2 formulas are left out").stdout);
    assert_eq!(
        (&found["formulas"], &found["rules"][0]["unfinished"]),
        (&0.into(), &2.into())
    );
}

#[test]
fn the_plot_is_svg_and_keeps_names_as_text() {
    let scratch = Scratch::new();
    scratch.write(
        "a&b'.json",
        r#"{"format":"tokensat-rule","version":1,"weights":{}}"#,
    );
    lab(
        &scratch,
        "compare --rules jw,a&b'.json --vars 12 --count 5 --plot p.svg",
    )
    .exits(0);
    let svg = scratch.read("p.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let count =
        |test: &dyn Fn(&roxmltree::Node) -> bool| document.descendants().filter(test).count();
    assert_eq!(
        count(&|node| node.is_text() && node.text() == Some("a&b'.json")),
        2
    );
    assert_eq!(count(&|node| node.has_tag_name("circle")), 4);
}

#[test]
fn a_run_that_reaches_the_limit_is_a_loss() {
    let flags = "--rules moms,first --vars 30 --clauses 180 --count 6 --seed 1 --json";
    let run = lab(&Scratch::new(), &format!("compare {flags} --step-limit 20"));
    let found = json(&run.says(3, "count against their rule: first in").stdout);
    let first = &found["rules"][1];
    assert_eq!(
        (&found["formulas"], &first["losses"]),
        (&6.into(), &6.into())
    );
    assert!(first["geometric_ratio"]["low"].as_f64().unwrap() > 2.0);
}

#[test]
fn runs_under_conventions_and_of_local_searches_are_those_of_solve() {
    let (scratch, queens) = (Scratch::new(), example("queens.sat"));
    let on_queens = |flags: &str| scratch.run(&Vec::from_iter(flags.split(' ').chain([&*queens])));
    let course = "--solver cdcl --phase false --restarts 2 --learn decisions --pure";
    let found = json(&on_queens(&format!("lab compare --rules vsids --json {course}")).exits(0));
    let solved = on_queens(&format!("solve --rule vsids {course}")).exits(10);
    for count in ["decisions", "conflicts"] {
        let line = format!("c {count} {}\n", found["trials"][0]["runs"][0][count]);
        assert!(solved.contains(&line), "{line}{solved}");
    }

    scratch.write(
        "r.json",
        include_str!("../../stored/one-token-rule-v1.json"),
    );
    scratch.write(
        "f.txt",
        "(a | b | c) & (!a | !b) & (!a | !c) & (!b | !c) & (a | !b) & (!a | b)",
    );
    scratch.write("none.txt", "a & !a");
    let flags = "--solver local --rules walksat,r.json --seeds 2 --seed 1 --json f.txt none.txt";
    let found = json(&lab(&scratch, &format!("compare {flags}")).exits(0));
    assert_eq!(
        (&found["formulas"], &found["left_out"]),
        (&1.into(), &1.into())
    );
    for (at, solver) in [(1, "walksat"), (3, "tokens --rule r.json")] {
        let run = &found["trials"][0]["runs"][at];
        let command = format!("solve f.txt --solver {solver} --seed {}", run["seed"]);
        let solved = scratch.run(&Vec::from_iter(command.split(' '))).exits(10);
        assert!(
            solved.contains(&format!("c steps: {}\n", run["steps"])),
            "{solved}"
        );
    }
}

#[test]
fn a_choice_that_would_have_no_effect_is_refused() {
    for (flags, why) in [
        ("compare --rules jw,walksat", "needs the solver `local`"),
        ("compare --seeds 3", "need the solver `local`"),
        ("compare --solver local --pure", "conventions are for"),
        ("compare --solver local --rules jw", "classic game"),
        ("compare --learn uip", "DPLL learns nothing"),
        ("compare --order nobody --seed 1", "in the order"),
        ("compare --param n=3", "--param is for formulas"),
        (
            "compare --solver local --rules tokn",
            "tokens-plain, min-break",
        ),
        ("compare --rules vsid", "first, vsids"),
        ("tune --from moms", "needs weights"),
        ("tune --features luck", "forced_next"),
    ] {
        lab(&Scratch::new(), flags).says(2, why);
    }
}

#[test]
fn tuning_repeats_whatever_the_jobs_and_its_rule_is_the_one_measured() {
    let scratch = Scratch::new();
    let flags = "--vars 10 --rounds 2 --count 3 --seed 1";
    let found = json(&lab(&scratch, &format!("tune {flags} -j 1 -o r.json --json")).exits(0));
    let rule = lab(&scratch, &format!("tune {flags} -j 3 -o -")).exits(0);
    assert_eq!(
        (&found["rule"], &scratch.read("r.json")),
        (&json(&rule), &rule)
    );
    let again = lab(
        &scratch,
        "compare --rules moms,r.json --vars 10 --seed 1 --json",
    );
    assert_eq!(
        json(&again.exits(0))["rules"][1]["geometric_ratio"],
        found["held_out"]["rules"][1]["geometric_ratio"]
    );
    lab(&scratch, "tune --seed 1 --time-limit 0").says(3, "the time limit was reached");
}
