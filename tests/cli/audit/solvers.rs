//! SAT solvers as programs. The mistakes and their names are tested in the library.

use super::*;
use crate::support::{example, installed};

/// A submission whose `run.sh` has `core`: the example solver, which drops empty clauses.
fn submit(scratch: &Scratch, folder: &str, script: &str) {
    let solver = std::fs::read(example("programs/dpll.awk")).unwrap();
    scratch.write(&format!("{folder}/dpll.awk"), solver);
    let script = format!("core() {{ awk -f dpll.awk \"$@\"; }}\n{script}\n");
    scratch.write(&format!("{folder}/run.sh"), script);
}

fn audit(scratch: &Scratch, command: &str, flags: &str) -> Run {
    let flags = Vec::from_iter(flags.split_whitespace());
    scratch.run(&[&["audit", "--program", command], &flags[..]].concat())
}

#[test]
fn the_usual_solvers_pass() {
    for solver in ["picosat", "minisat", "cadical"]
        .into_iter()
        .filter(|it| installed(it))
    {
        let report = audit(&Scratch::new(), solver, "--without ladder").exits(0);
        assert!(report.ends_with("\n16 of 16 tests passed\n"), "{report}");
    }
}

#[test]
fn a_failure_comes_with_its_mistake_and_a_smallest_formula() {
    let scratch = Scratch::new();
    submit(&scratch, ".", "core \"$1\"");
    let flags = "--without ladder,random --json --gradescope results.json";
    let mut lines = json_lines(&audit(&scratch, "sh run.sh", flags).exits(1));
    lines.retain(|it| it["passed"] == false);
    assert_eq!(lines.len(), 1, "{lines:#?}");
    assert_eq!(lines[0]["source"], "empty-clause");
    assert_eq!(lines[0]["mistake"], "empty-clause");
    assert_eq!(lines[0]["formula"].to_string(), "[[]]");
    let results = &json_lines(&scratch.read("results.json"))[0];
    assert_eq!(results["score"], 93.0);
    assert!(results["output"].as_str().unwrap().contains("#/watch/1."));
    audit(&scratch, "sh run.sh", "--without speed").says(2, "only no-clauses, empty-clause");
    audit(&scratch, "sh run.sh", "--offset 1").exits(2);
}

#[test]
fn each_way_to_answer_is_understood_or_for_review() {
    let scratch = Scratch::new();
    let values = "awk 'NR == 1; NR == 2 { for (i = 1; i < NF; i++) has[$i]; for (v = 1; v <= n; v++) printf \"%d \", v in has }'";
    let (talk, modelled) = ("echo 3 decisions >&2; ", "core \"$1\" | grep -v UNSAT");
    let styles = [
        (
            "core \"$1\" | sed '1s/^/s /; 1s/$/ISFIABLE/; 2s/^/v /'".into(),
            "pass",
        ),
        ("core".into(), "pass"),
        ("core \"$1\" > \"$2\"".into(), "pass"),
        ("core data/in.cnf".into(), "pass"),
        (
            "core \"$1\" | sed 1d | grep . && exit 10; exit 20".into(),
            "pass",
        ),
        (
            format!("core \"$1\" | {values} n=$(awk '/^p/ {{ print $3 }}' \"$1\") -"),
            "pass",
        ),
        ("core \"$1\" | sed 1q".into(), "review"),
        ("core \"$1\" | sed 's/UNSAT/nein/'".into(), "review"),
        ("core \"$1\" | grep -v UNSAT".into(), "review"),
        ("core \"$1\" | grep -v UNSAT || exit 255".into(), "review"),
        (format!("{talk}core \"$1\" | grep -v UNSAT"), "review"),
        (
            format!("{talk}{modelled} || {{ echo nein; exit 1; }}"),
            "review",
        ),
        (
            format!("{talk}{modelled} || {{ echo UNSAT; exit 1; }}"),
            "pass",
        ),
        (
            format!("{modelled} || {{ echo UNSAT >&2; {talk}exit 1; }}"),
            "pass",
        ),
        (
            format!("{modelled} || {{ echo KeyError: 1 >&2; exit 1; }}"),
            "fail",
        ),
        ("exit 1".into(), "fail"),
        ("echo UNSAT".into(), "fail"),
        ("echo SAT; echo v 1 2 0".into(), "fail"),
        ("echo oops >&2; exit 1".into(), "fail"),
    ];
    for (at, (script, _)) in styles.iter().enumerate() {
        submit(&scratch, &format!("class/{at:02}"), script);
    }
    scratch.write("yes.cnf", "p cnf 3 3\n1 2 0\n-1 0\n-2 3 0\n");
    scratch.write("no.cnf", "p cnf 1 2\n1 0\n-1 0\n");
    let flags = "--class class --json --formulas yes.cnf no.cnf";
    let lines = json_lines(&audit(&scratch, "sh run.sh", flags).exits(2));
    assert_eq!(lines.len(), styles.len());
    for (line, (script, result)) in lines.iter().zip(&styles) {
        let total = [("pass", 100), ("fail", 0)]
            .into_iter()
            .find(|it| it.0 == *result);
        assert_eq!(line["result"], *result, "{script}: {line:#}");
        assert_eq!(line["total"].as_u64(), total.map(|it| it.1), "{script}");
    }
}

#[test]
fn a_classs_table_has_the_ladder() {
    let scratch = Scratch::new();
    for (name, most) in [("ada", 20), ("bo", 15)] {
        let script = format!(
            "[ $(awk '/^p/ {{ print $3 }}' \"$1\") -gt {most} ] && echo s UNKNOWN || core \"$1\""
        );
        submit(&scratch, &format!("class/{name}"), &script);
    }
    scratch.write("names.csv", "name\nada\nbo\n");
    let flags = "--class class --without empty-clause,random,structured,learned-clause --time-limit 100 \
        --csv marks.csv --names names.csv --gradebook book.csv";
    let table = audit(&scratch, "sh run.sh", flags).exits(0);
    assert!(
        table.starts_with(
            "student  result  tests  ladder  remark\nada      pass    12/12      20\nbo "
        ),
        "{table}"
    );
    assert!(scratch.read("marks.csv").contains(",1,15,100"));
    assert!(scratch.read("book.csv").contains("bo,100"));
}
