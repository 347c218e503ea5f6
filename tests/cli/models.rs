//! `solve --all`, `--project` and `--json`, and formulas given with `-e`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Scratch, installed};

/// Its models as `abc`: 010, 011, 101 and 111.
const FOUR: &str = "(a | b) & (!a | c)";

/// The values of each model that `--all --json` lists, as a word of 0 and 1.
fn listed(text: &str, flags: &[&str]) -> Vec<String> {
    let args = [&["solve", "-e", text, "--all", "--json"], flags].concat();
    let word = |line| {
        let line: Value = serde_json::from_str(line).unwrap();
        assert_eq!(line["status"], "satisfiable");
        let values = line["model"].as_object().unwrap().values();
        String::from_iter(values.map(|value| if value == true { '1' } else { '0' }))
    };
    let mut words: Vec<_> = Scratch::new()
        .run(&args)
        .exits(10)
        .lines()
        .map(word)
        .collect();
    words.sort();
    words
}

#[test]
fn every_solver_lists_the_same_models() {
    let ours = "embedded dpll cdcl tokens tokens-plain probsat walksat".split(' ');
    let others = ["picosat", "cadical", "minisat", "cryptominisat5", "kissat"];
    for solver in ours.chain(others.into_iter().filter(|name| installed(name))) {
        let all = listed(FOUR, &["--solver", solver]);
        assert_eq!(all, ["010", "011", "101", "111"], "{solver}");
        let projected = listed(FOUR, &["--solver", solver, "--project", "a,c"]);
        assert_eq!(projected, ["00", "01", "11"], "{solver}");
        let none = ["solve", "-e", "a & !a", "--all", "--solver", solver];
        assert_eq!(Scratch::new().run(&none).exits(20), "s UNSATISFIABLE\n");
    }
}

#[test]
fn a_files_projection_holds_for_counts_and_lists_unless_the_flag_gives_another() {
    for comment in ["c ind 1 2 0", "c p show 1 2 0"] {
        let text = format!("p cnf 4 1\n{comment}\n1 2 0");
        let solve = |flags: &[&str]| {
            let args = [&["solve", "-e", &text], flags].concat();
            Scratch::new().run(&args).exits(10)
        };
        assert_eq!(solve(&["--count"]), "3\n");
        assert_eq!(solve(&["--count", "--project", "2-4"]), "8\n");
        assert_eq!(listed(&text, &[]), ["01", "10", "11"]);
        assert!(solve(&[]).contains("4 0\n"));
        let all = solve(&["--all"]);
        let models: BTreeSet<_> = all.lines().filter(|line| line.starts_with('v')).collect();
        assert_eq!(models, ["v -1 2 0", "v 1 -2 0", "v 1 2 0"].into());
        assert!(all.ends_with("c 3 models in all\n"), "{all}");
    }
}

#[test]
fn json_is_one_line_whatever_the_answer() {
    let pigeons = crate::solve::pigeonhole(16);
    let unknown = json!({"status": "unknown"});
    let model = json!({"status": "satisfiable", "model": {"p": false, "a \"b\"": true}});
    for (text, flags, code, expected) in [
        (r#"-p & "a ""b""""#, &[][..], 10, &model),
        (r#"-p & "a ""b""""#, &["--solver", "dpll"], 10, &model),
        (r#"-p & "a ""b""""#, &["--solver", "walksat"], 10, &model),
        ("p & !p", &[], 20, &json!({"status": "unsatisfiable"})),
        (
            FOUR,
            &["--count"],
            10,
            &json!({"status": "satisfiable", "count": 4}),
        ),
        (&pigeons, &["--time-limit", "0"], 0, &unknown),
        (&pigeons, &["--time-limit", "0", "--all"], 3, &unknown),
        (&pigeons, &["--time-limit", "0", "--count"], 3, &unknown),
    ] {
        let args = [&["solve", "--json", "-e", text], flags].concat();
        let line = Scratch::new().run(&args).exits(code);
        assert_eq!(&serde_json::from_str::<Value>(&line).unwrap(), expected);
    }
}

#[test]
#[cfg(unix)]
fn an_endless_list_ends_with_its_reader() {
    let scratch = Scratch::new();
    let script = r#"("$0" solve -e 'p cnf 99 0' --all; echo $? > code) | head -1"#;
    let first = crate::support::finish(scratch.shell(script), "").exits(0);
    assert_eq!(
        (&*first, &*scratch.read("code")),
        ("s SATISFIABLE\n", "10\n")
    );
}

#[test]
fn a_text_stands_for_a_file_in_every_command() {
    let scratch = Scratch::new();
    scratch.write("f.txt", FOUR);
    for command in [
        "tokens draw",
        "tokens convert --to dimacs",
        "tokens worksheet",
        "lab simulate --seed 1",
        "lab study --name n",
    ] {
        let run = |input: &[&str]| {
            let args: Vec<_> = command.split(' ').chain(input.iter().copied()).collect();
            scratch.run(&args).exits(0)
        };
        assert_eq!(run(&["-e", FOUR]), run(&["f.txt"]), "{command}");
    }
    scratch
        .pipe(&["tokens", "play", "-e", "a"], "forced")
        .exits(0);
    let compare = ["lab", "compare", "-e", "a", "f.txt", "-e", "b", "--json"];
    let compared = scratch.run(&compare).exits(0);
    let places = ["<text 1>", "f.txt", "<text 2>"].map(|name| compared.find(name).unwrap());
    assert!(places.is_sorted());

    for (args, phrase) in [
        (
            &["solve"][..],
            "expected 1 formula, as FILE or -e TEXT, but found 0",
        ),
        (&["solve", "f.txt", "-e", "a"], "but found 2"),
        (&["solve", "-e", "a | | b"], "<text>:1:5: expected"),
        (
            &["solve", "f.txt", "--project", "d"],
            "no variable `d`; the formula has `a`, `b`, `c`",
        ),
        (
            &["tokens", "worksheet", "-e", "a", "--unique"],
            "cannot be used with",
        ),
    ] {
        scratch.run(args).says(2, phrase);
    }
}
