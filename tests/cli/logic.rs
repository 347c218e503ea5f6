//! The `logic` commands. The manual's examples show their ordinary output.

use serde_json::{Value, json};

use crate::support::{Scratch, example};

fn logic(args: &[&str], stdin: &str) -> crate::support::Run {
    Scratch::new().pipe(&[&["logic"], args].concat(), stdin)
}

fn parsed(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

#[test]
fn counter_models_hold_atoms_alone() {
    let wide: Vec<_> = (0..20).map(|i| format!("(a{i} & b{i})")).collect();
    let line = parsed(&logic(&["valid", "-e", &wide.join(" | "), "--json"], "").exits(1));
    assert_eq!(line["model"].as_object().unwrap().len(), 40);
    let line = logic(
        &["entails", "-", "-e", "x1", "--json"],
        "p cnf 2 2\n1 2 0\n-1 0\n",
    );
    assert_eq!(
        parsed(&line.exits(1)),
        json!({"status": "not entailed", "model": {"x1": false, "x2": true}, "values": [true, false]})
    );
    logic(&["entails", "-e", "p & !p", "-e", "p & q"], "").says(0, "anything follows");
    logic(&["equiv", "-e", "a"], "").says(2, "expected 2 formulas");
    logic(&["valid", "-e", "a ->"], "").says(2, "<text>:1:5");
}

#[test]
fn every_form_of_the_clauses_reads_back() {
    let scratch = Scratch::new();
    let odd = "vars: idle\nrule \"var 1 other\": (\"a b\" & x(1,2)) | (v <-> !t1)";
    for (text, models) in [
        (odd, "20\n"),
        ("p | true", "2\n"),
        ("p & false", "0\n"),
        ("false", "0\n"),
    ] {
        for method in ["distribute", "tseitin"] {
            for to in ["dimacs", "formula", "sets"] {
                let args = [
                    "logic", "cnf", "-e", text, "--method", method, "--to", to, "--steps",
                ];
                let written = scratch.run(&args).exits(0);
                let counted = scratch.pipe(&["solve", "-", "--count", "--strict"], &*written);
                assert_eq!(
                    (&*counted.stdout, &*counted.stderr),
                    (models, ""),
                    "{written}"
                );
            }
        }
    }
    let bare = logic(&["cnf", &example("map.sat"), "--no-comments"], "").exits(0);
    assert!(
        bare.starts_with("p cnf 21 55\n") && !bare.contains("\nc"),
        "{bare}"
    );
}

#[test]
fn the_examples_have_the_models_that_they_should() {
    for (name, models) in [
        ("queens", 92),
        ("pigeonhole", 0),
        ("map", 18),
        ("riddle", 1),
        ("timetable", 32),
    ] {
        let run = Scratch::new().run(&["solve", &example(&format!("{name}.sat")), "--count"]);
        assert_eq!(
            (run.stdout, &*run.stderr),
            (format!("{models}\n"), ""),
            "{name}"
        );
    }
}

#[test]
fn check_reads_what_the_other_commands_write() {
    let pigeons = example("pigeonhole.sat");
    for form in [&["--to", "text"][..], &["--to", "latex"], &["--json"]] {
        let proof = logic(
            &[&["refute", &pigeons, "--param", "holes=2"], form].concat(),
            "",
        )
        .exits(0);
        logic(
            &["check", &pigeons, "--param", "holes=2", "--proof", "-"],
            &proof,
        )
        .exits(0);
        let wrong = logic(&["check", &pigeons, "--proof", "-", "--json"], &proof).exits(1);
        assert_eq!(parsed(&wrong)["mistake"], "not-given");
    }
    let timetable = example("timetable.sat");
    for command in [
        &["solve", &timetable][..],
        &["solve", &timetable, "--json"],
        &["logic", "refute", &timetable],
    ] {
        let model = Scratch::new().run(command).stdout;
        logic(&["check", &timetable, "--model", "-"], &model).exits(0);
    }
}

#[test]
fn a_partial_assignment_is_a_model_if_every_completion_is() {
    let check = |text, model| logic(&["check", "-e", text, "--model", "-"], model);
    assert!(
        check("p | q", "p = 1")
            .exits(0)
            .contains("1 atom left open")
    );
    assert!(
        check("p\np -> q", "p = 1")
            .exits(1)
            .contains("line 2 of the formula, is false if q = false")
    );
    check("p & !q", "{p}").says(0, "taken as false");
    check("p", "z = 1").says(2, "<stdin>:1:1: the formula has no variable `z`");
    let path = "connected (w(r,c) for r in 1..1, c in 1..3)";
    check(path, "w(1,1) w(1,3)").exits(1);
    check(path, "w(1,1) w(1,2)").exits(0);
}

#[test]
fn propagation_and_tables_as_json() {
    let text = "p | q, p | !q, !p | r";
    let line = |probe: &[&str]| {
        parsed(&logic(&[&["propagate", "-e", text, "--json"], probe].concat(), "").exits(0))
    };
    assert_eq!(line(&[])["values"], json!({}));
    assert_eq!(line(&["--probe"])["values"], json!({"p": true, "r": true}));
    logic(&["propagate", "-"], "p cnf 1 2\n1 0\n-1 0\n").exits(1);
    assert_eq!(
        parsed(&logic(&["table", "-e", "!p", "--json"], "").exits(0)),
        json!({"atoms": ["p"], "columns": ["¬p"], "rows": [[false, true], [true, false]]})
    );
    logic(&["table", &example("queens.sat")], "").says(2, "limited to 16 atoms");
}

#[test]
fn a_refutation_is_drawn_in_the_format_of_its_file() {
    let scratch = Scratch::new();
    let draw = |file| scratch.run(&["logic", "refute", "-e", "a & !a", "--graph", file]);
    for (file, mark) in [
        ("g.svg", "<svg"),
        ("g.tikz", "tikzpicture"),
        ("g.tex", "documentclass"),
    ] {
        draw(file).exits(0);
        assert!(scratch.read(file).contains(mark), "{file}");
    }
    draw("g.png").says(2, "cannot write .png");
}
