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
        let convert = |to| Scratch::new().run(&["tokens", "convert", "-e", &text, "--to", to]);
        assert!(convert("dimacs").exits(0).starts_with("c p show 1 2 0\n"));
        convert("formula").says(0, "only DIMACS");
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

const PIGEONS: &str = r#"param n = 3
vars: p(1..n, 1..2), spare
rule "pigeon {i} has a hole": forall i in 1..n: exists h in 1..2: p(i,h)
rule "hole {h} has room for one": forall h in 1..2: atmost 1 (p(i,h) for i in 1..n)
rule "this is not to blame": spare"#;

#[test]
fn rules_take_params_and_name_their_conflict_with_any_solver() {
    let scratch = Scratch::new();
    let solve = |flags: &[&str]| scratch.run(&[&["solve", "-e", PIGEONS], flags].concat());
    let conflict = [
        "pigeon 1 has a hole",
        "pigeon 2 has a hole",
        "pigeon 3 has a hole",
        "hole 1 has room for one",
        "hole 2 has room for one",
    ];
    let told = solve(&[]).exits(20);
    assert!(told.starts_with("s UNSATISFIABLE\nc These 5 "), "{told}");
    assert!(told.lines().skip(2).map(|line| &line[4..]).eq(conflict));
    for flags in [&["--json", "--all"][..], &["--json", "--solver", "cdcl"]] {
        let line: Value = serde_json::from_str(&solve(flags).exits(20)).unwrap();
        assert_eq!(line["conflict"], json!(conflict));
    }
    assert_eq!(
        listed(PIGEONS, &["--param", "n=2", "--project", "p"]),
        ["0110", "1001"]
    );
    solve(&["--param", "m=2"]).says(2, "no `param` named `m`");
    solve(&["--param", "n"]).says(2, "such as n=12");
    let dimacs = ["solve", "-e", "p cnf 0 0", "--param", "n=1"];
    scratch.run(&dimacs).says(2, "DIMACS has none");
    let drawn = [
        "tokens", "convert", "-e", PIGEONS, "--param", "n=1", "--to", "dimacs",
    ];
    assert!(scratch.run(&drawn).exits(0).contains("p cnf 3 "));
    let noted = scratch.run(&["solve", "-e", "a | b & c", "--strict"]);
    noted.says(10, "note: <text>:1:");
}

#[test]
fn helpers_never_show_and_connected_holds_with_every_solver() {
    // A path of five cells has 15 stretches, and the empty region.
    let path = "vars: s(1..1, 1..5)\nconnected (s(r,c) for r in 1..1, c in 1..5)";
    let parity = "exactly 1 (a xor b xor c xor d, a & b, c & d) & !d";
    for (text, atoms, models) in [(path, 5, 16), (parity, 4, 4)] {
        let expected = listed(text, &[]);
        assert_eq!((expected[0].len(), expected.len()), (atoms, models));
        for solver in ["dpll", "cdcl", "walksat"] {
            assert_eq!(listed(text, &["--solver", solver]), expected, "{solver}");
        }
        let count = Scratch::new().run(&["solve", "-e", text, "--count"]);
        assert_eq!(count.exits(10), format!("{models}\n"));
    }
    let wide = "exactly 20 (x(i) for i in 1..40)";
    let solved = Scratch::new().run(&["solve", "-e", wide]).exits(10);
    assert!(solved.contains("40 0\n") && solved.matches(" = ").count() == 40);
    let count = Scratch::new().run(&["solve", "-e", wide, "--count"]);
    assert_eq!(count.exits(10), "137846528820\n");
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
        (&["solve"][..], "<FILE|--expression <TEXT>>"),
        (
            &["solve", "f.txt", "-e", "a"],
            "expected 1 formula, as FILE or -e TEXT, but found 2",
        ),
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
