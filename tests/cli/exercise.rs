//! `exercise new` and `exercise mark`.

use serde_json::Value;

use crate::support::Scratch;

const CLAUSES: &str = "{-a, b} {-a, -b} {a, c}";

fn stored(name: &str) -> String {
    format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn rows(json: &str) -> Vec<Value> {
    (json.lines().map(|line| serde_json::from_str(line).unwrap())).collect()
}

fn new(scratch: &Scratch, args: &str) -> crate::support::Run {
    scratch.run(&Vec::from_iter(
        ["exercise", "new"].into_iter().chain(args.split(' ')),
    ))
}

#[test]
fn a_class_gets_variants_and_each_is_marked_on_its_own() {
    let scratch = Scratch::new();
    scratch.write(
        "class.csv",
        "ID;Name\r\n1;Ada\r\n2;Kurt Gödel\r\n3;=Emmy\r\n4;Alan\r\n",
    );
    new(&scratch, "cdcl --seed 1 --names class.csv -o exam").exits(0);
    new(&scratch, "tseitin -e p->(q&!r) --seed 1 -o exam --add").exits(0);
    let keys = scratch.read("exam/key.txt");
    let keys: Vec<_> = keys.split("// Exercises: key\n").skip(1).collect();
    let unnamed = |key: &str| key.split_once('\n').unwrap().1.to_owned();
    scratch.write("in/first.txt", keys[0]);
    scratch.write("in/godel_kurt_17/answers.txt", unnamed(keys[1]));
    scratch.write("in/emmy.txt", unnamed(keys[0]));
    scratch.write("in/.DS_Store", [0, 1, 255]);

    let marks = scratch.run(&[
        "exercise",
        "mark",
        "exam",
        "in",
        "--json",
        "--csv",
        "marks.csv",
    ]);
    let found = rows(&marks.exits(1));
    let found = found
        .iter()
        .map(|it| format!("{} {}", it["student"], it["status"]).replace('"', ""));
    assert_eq!(
        Vec::from_iter(found),
        [
            "=Emmy wrong",
            "Ada right",
            "Alan missing",
            "Kurt Gödel right"
        ]
    );
    assert!(scratch.read("marks.csv").contains("\n'=Emmy,"));
    assert_eq!(
        scratch
            .read("exam/links.csv")
            .matches("#/practice/sheet/")
            .count(),
        4
    );
    assert_eq!(
        scratch.read("exam/sheet.html").matches("<header>").count(),
        4
    );
}

#[test]
fn the_table_has_partial_credit_and_the_line_of_the_first_mistake() {
    let scratch = Scratch::new();
    let link = scratch
        .run(&["exercise", "new", "dpll", "-e", CLAUSES, "--to", "link"])
        .exits(0);
    let answer = "Name: Ada\n\ndecide a\nb by 3\nconflict 2\nflip a\nc\nSAT\n";
    let table = scratch
        .pipe(&["exercise", "mark", link.trim(), "-"], answer)
        .exits(1);
    let row = Vec::from_iter(table.lines().nth(1).unwrap().split_whitespace()).join(" ");
    assert_eq!(
        row,
        "Ada 83% 1 DPLL 83% 4 Another clause forces b: clause 3 is satisfied, since a is true."
    );
}

#[test]
fn stored_sheets_links_and_answers_keep_their_marks() {
    let (scratch, answers) = (Scratch::new(), stored("answers-v1.json"));
    for sheet in [
        "exercises-v1.json",
        "practice-link-v1.txt",
        "answers-v1.json",
    ] {
        let marks = scratch.run(&["exercise", "mark", &stored(sheet), &answers, "--json"]);
        let row = rows(&marks.exits(1)).remove(0);
        let credits = row["exercises"].as_array().unwrap().iter();
        let credits: Vec<_> = credits.map(|it| it["credit"].as_u64().unwrap()).collect();
        assert_eq!(credits, [11, 100, 50, 0, 0, 100, 100], "{sheet}");
        assert_eq!(row["exercises"][0]["mistake"], "missed-unit");
    }
}

#[test]
fn what_cannot_be_set_is_refused_with_its_cause_and_nothing_is_overwritten() {
    let scratch = Scratch::new();
    for (args, cause) in [
        ("resolution -e a|b", "is satisfiable"),
        ("propagation -e a|b", "no unit clause"),
        ("cnf -e a|b", "already"),
        ("cnf -e a->", ":1:4"),
        ("dpll -e a|b --order z", "z"),
        ("dpll --learn uip", "does not apply"),
        ("dpll --wish 3:bananas", "is no wish"),
        ("cdcl --wish unsat,0:conflicts", "cannot be met"),
        ("cdcl -o key.pdf", ".pdf"),
        ("cdcl -o nowhere --add", "no exercises to add to"),
    ] {
        new(&scratch, args).says(2, cause);
    }
    new(&scratch, "dpll -o week").exits(0);
    let before = scratch.read("week/exercises.json");
    new(&scratch, "cdcl -o week").says(2, "--add or --replace");
    assert_eq!(scratch.read("week/exercises.json"), before);
}

#[test]
fn a_file_that_cannot_be_marked_is_named_and_the_others_are_marked() {
    let scratch = Scratch::new();
    scratch
        .run(&["exercise", "new", "dpll", "-e", CLAUSES, "-o", "week"])
        .exits(0);
    let saved = std::fs::read_to_string(stored("answers-v1.json")).unwrap();
    scratch.write("in/right.txt", scratch.read("week/key.txt"));
    scratch.write("in/cut.json", &saved[..200]);
    scratch.write("in/other.json", &saved);
    scratch.write("in/scan.pdf", "%PDF-1.4");
    scratch.write("in/two.txt", "Exercise 2\nsat");
    let mut run = scratch.run(&["exercise", "mark", "week", "in", "--json"]);
    for cause in ["cut short", "other exercises", "plain text", "two.txt:1:1"] {
        run = run.says(2, cause);
    }
    let right = rows(&run.stdout)
        .into_iter()
        .filter(|it| it["status"] == "right");
    assert_eq!(right.count(), 1);
}

#[test]
fn a_teachers_words_stay_text_and_a_sheet_holds_no_key() {
    let scratch = Scratch::new();
    let made = |flags: &str| {
        new(
            &scratch,
            &format!(r#"dpll -e "<b>"|"\input" --title <i>&\x {flags}"#),
        )
        .exits(0)
    };
    let (html, latex) = (made("--to html --key"), made("--to latex --key"));
    assert!(html.contains("&lt;i&gt;&amp;") && !html.contains("<b>") && !html.contains("<i>"));
    assert!(latex.contains(r"\&") && !latex.contains(r"\input"));
    assert!(html.contains("Satisfiable, with") && !made("--to html").contains("Satisfiable, with"));
}
