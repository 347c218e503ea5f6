//! Questions of meaning, from `exercise new` to `exercise mark`.

use serde_json::Value;

use crate::support::{Run, Scratch};

const QUEENS: &str = "param n = 8
rule \"row {r} has one queen\": forall r in 1..n: exactly 1 (q(r, c) for c in 1..n)";

fn new(scratch: &Scratch, args: &[&str]) -> Run {
    scratch.run(&[&["exercise", "new"], args].concat())
}

fn credits(scratch: &Scratch, sheet: &str, answers: &str) -> Vec<Value> {
    let json = scratch
        .run(&["exercise", "mark", sheet, answers, "--json"])
        .stdout;
    let row: Value = serde_json::from_str(&json).expect(&json);
    Vec::from_iter(
        row["exercises"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["credit"].clone()),
    )
}

#[test]
fn a_sheet_mixes_kinds_and_keeps_the_teachers_text_as_text() {
    let scratch = Scratch::new();
    let text = "<b>50% & \\input{x}</b>\nExercise 9\nyes";
    new(
        &scratch,
        &["dpll", "-e", "{a, b} {-a, b}", "--text", text, "-o", "quiz"],
    )
    .exits(0);
    for args in [
        &["table", "-e", "p -> q"][..],
        &["classify"],
        &["entails", "-e", "p -> q, q |= p", "--text", text],
        &["equiv", "-e", "p -> q", "-e", "!q -> !p"],
        &[
            "formalise",
            "-e",
            "rain -> wet",
            "--text",
            text,
            "--atom",
            "wet: <i>$wet",
        ],
        &[
            "encode",
            "-e",
            QUEENS,
            "--param",
            "n=2",
            "--text",
            "One in each row.",
        ],
    ] {
        new(&scratch, &[args, &["-o", "quiz", "--add"]].concat()).exits(0);
    }
    assert_eq!(credits(&scratch, "quiz", "quiz/key.txt"), [100; 7]);
    assert_eq!(credits(&scratch, "quiz", "quiz/sheet.txt"), [0; 7]);
    let [plain, html, latex] =
        ["txt", "html", "tex"].map(|it| scratch.read(&format!("quiz/sheet.{it}")));
    assert!(plain.contains("q(2,2).") && plain.contains("wet: <i>$wet"));
    assert!(html.contains("&lt;b&gt;50% &amp;") && !html.contains("<b>") && !html.contains("<i>"));
    assert!(latex.contains(r"50\% \&") && !latex.contains(r"\input"));
    for hidden in ["rain →", "rain ->", "has one queen"] {
        assert!(
            ![&plain, &html, &latex, &scratch.read("quiz/link.txt")]
                .iter()
                .any(|it| it.contains(hidden))
        );
    }
}

#[test]
fn the_warning_counts_those_who_share_an_answer() {
    let scratch = Scratch::new();
    scratch.write("class.txt", "Ada\nKurt\nEmmy\n");
    for args in [
        &["entails", "-e", "p -> q, p |= q"][..],
        &["formalise", "-e", "p -> q", "--text", "p only if q"],
    ] {
        new(&scratch, &[args, &["--names", "class.txt"]].concat())
            .says(0, "3 of the students share a key");
    }
}

#[test]
fn a_formula_with_the_teachers_text_only_gets_other_letters() {
    let scratch = Scratch::new();
    scratch.write("class.txt", "Ada\nKurt\nEmmy\n");
    for (kind, formula) in [
        ("entails", "p -> q, q | r |= p"),
        ("table", "p -> (q & r)"),
        ("cnf", "p -> (q & r)"),
        ("dpll", "{p, q} {-p, r} {-q, -r}"),
    ] {
        let args = [kind, "-e", formula, "--text", "Mind p.", "--to", "json"];
        let formulas = |more: &[&str]| {
            let json = new(&scratch, &[&args, more].concat()).exits(0);
            let lines = json.lines().filter(|it| it.contains("\"formula\""));
            Vec::from_iter(lines.map(|it| it.trim().to_owned()))
        };
        let own = formulas(&[]).remove(0);
        let shape = |it: &String| it.replace(|c: char| c > 'p' && c.is_alphabetic(), "_");
        let all = formulas(&["--names", "class.txt"]);
        assert!(all.iter().all(|it| shape(it) == shape(&own)), "{all:?}");
        assert_eq!(all[1] == own, kind == "table", "{all:?}");
    }
}

#[test]
fn a_question_that_cannot_be_set_is_refused() {
    let scratch = Scratch::new();
    for (args, why) in [
        (&["formalise"][..], "a formalisation is your own"),
        (&["formalise", "-e", "p"], "with --text"),
        (&["equiv", "-e", "p"], "takes two formulas"),
        (&["entails", "-e", "p -> q"], "premises and a conclusion"),
        (&["table", "-e", "a & b & c & d & e & g & h"], "has 7 atoms"),
        (
            &["table", "-e", "p", "--atom", "q: it rains"],
            "no atom of the formula",
        ),
        (&["encode", "-e", "p & !p", "--text", "So."], "no model"),
        (
            &["encode", "-e", QUEENS, "--param", "n=11", "--text", "So."],
            "121 atoms",
        ),
        (&["table", "--wish", "yes"], "is no wish"),
        (&["table", "--pure"], "does not apply"),
    ] {
        new(&scratch, args).says(2, why);
    }
}

#[test]
fn stored_questions_keep_opening() {
    let scratch = Scratch::new();
    scratch.write(
        "ada.txt",
        "Exercise 1\nT F T T\nExercise 2\nvalid\nExercise 3\nno: p = 0, q = 1\nExercise 4\nyes\n\
         Exercise 5\ns | g\nExercise 6\n!a | !b\n",
    );
    let stored = |name| format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"));
    let link = std::fs::read_to_string(stored("practice-link-questions-v1.txt")).unwrap();
    for sheet in [&stored("exercises-questions-v1.json"), link.trim()] {
        assert_eq!(credits(&scratch, sheet, "ada.txt"), [100; 6]);
    }
}
