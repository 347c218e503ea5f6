//! Encoders as programs, with each usual mistake.

use super::*;
use crate::support::example;

/// `awk -v n=4 -v bug=… -f queens.awk`. The bug `decimal` is another numbering, and right.
const QUEENS: &str = r#"
function q(r, c) { return bug ~ /decimal/ ? 10 * r + c : n * (r - 1) + c }
BEGIN {
  if (bug == "crash" && n == 5) exit 1
  if (bug == "talks") print "Here is my formula:"
  if (bug == "constant") { print "c size " n "\np cnf " n * n " 2\n1 0\n-1 0"; exit }
  if (bug == "contradiction") { print "p cnf " n * n " 2\n" n " 0\n" (-n) " 0"; exit }
  if (bug == "anything") { print "p cnf " n * n " 1\n" n " 0"; exit }
  if (bug == "from-zero") for (r = 1; r <= n; r++) for (c = 1; c <= n; c++)
    printf "c var %d q(%d,%d)\n", q(r, c), r - 1, c - 1
  for (r = 1; r <= n; r++) {
    for (c = 1; c <= n; c++) printf "%d ", q(r, c)
    print 0
    for (c = 1; c <= n; c++) for (s = r; s <= n; s++) for (d = 1; d <= n; d++) {
      rising = s + d == r + c && !(bug ~ /weak/ && n > 4)
      if (s == r ? d > c : d == c || s - d == r - c || rising) print -q(r, c), -q(s, d), 0
    }
  }
  if (bug == "symmetry") print -q(1, n), 0
  if (bug == "exit-code") { print "done" > "/dev/stderr"; exit 7 }
}"#;

fn audit(scratch: &Scratch, command: &str, flags: &str) -> Run {
    let flags = Vec::from_iter(flags.split(' '));
    scratch.run(&[&["audit"], &flags[..], &["--program", command]].concat())
}

fn with_examples(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for name in names {
        let own = name.rsplit('/').next().unwrap();
        scratch.write(own, std::fs::read(example(name)).unwrap());
    }
    scratch
}

#[test]
fn an_encoder_is_audited_for_each_value() {
    let scratch = with_examples(&["queens.sat"]);
    let expected = [
        ("constant", "fail", Some(0), "n=4: too strong"),
        ("contradiction", "fail", Some(0), "n=4: too strong"),
        ("crash", "fail", Some(67), "n=5: it crashed"),
        ("decimal", "pass", Some(100), "the numbering `decimal`"),
        (
            "decimal-weak",
            "fail",
            Some(67),
            "n=5: too weak; rule 4: rising",
        ),
        ("exit-code", "pass", Some(100), ""),
        ("from-zero", "pass", Some(100), ""),
        ("none", "pass", Some(100), ""),
        ("symmetry", "fail", Some(67), "n=5: too strong; line "),
        ("talks", "review", None, "n=3: its output"),
        ("weak", "fail", Some(67), "n=5: too weak; rule 4: rising"),
    ];
    for (bug, ..) in expected {
        let script = format!("awk -v n=$1 -v bug={bug} -f queens.awk");
        scratch.write(&format!("class/{bug}/run.sh"), script);
        scratch.write(&format!("class/{bug}/queens.awk"), QUEENS);
    }
    let flags = "queens.sat --param n=3,4,5 --class class --json";
    let lines = json_lines(&audit(&scratch, "sh run.sh {n}", flags).exits(2));
    assert_eq!(lines.len(), expected.len());
    for (line, (_, result, total, remark)) in lines.iter().zip(expected) {
        let has_remark = line["remark"].as_str().unwrap().starts_with(remark);
        let found = (line["result"].as_str(), line["total"].as_u64(), has_remark);
        assert_eq!(found, (Some(result), total, true), "{line:#}");
    }

    scratch.write("queens.awk", QUEENS);
    let command = |bug| format!("awk -v n={{n}} -v bug={bug} -f queens.awk");
    let flags = "queens.sat --param n=3,5 --compare satisfiability";
    audit(&scratch, &command("symmetry"), flags).exits(0);
    for bug in ["anything", "contradiction"] {
        let report = audit(&scratch, &command(bug), flags).exits(1);
        assert!(
            report.contains("no credit: any ") && report.contains("0 of 2 tests"),
            "{report}"
        );
    }
    audit(&scratch, &command("constant"), "queens.sat --param n=2,3").exits(1);
    for marks in ["--class class", "--gradescope results.json"] {
        let flags = format!("queens.sat --param n=2,3 {marks}");
        audit(&scratch, "sh run.sh {n}", &flags).says(2, "every instance is unsatisfiable");
    }
    let flags = "queens.sat --param n=4,5 --compare satisfiability";
    audit(&scratch, &command("symmetry"), flags).says(0, "every instance is satisfiable");
    audit(&scratch, &command("none"), "queens.sat --param n=2,3")
        .says(0, "every instance is unsatisfiable");
    audit(
        &scratch,
        &command("decimal"),
        "queens.sat --param n=4 --numbering rows",
    )
    .exits(1);
    audit(
        &scratch,
        &command("none"),
        "queens.sat --param n=4,10 --numbering decimal",
    )
    .says(2, "one digit");
    audit(&scratch, "true", "queens.sat --param n=4,5").says(2, "write {n} where");
    run(&scratch, "audit queens.sat --param n=4,5 --cnf x").says(2, "one value for each");
}

#[test]
fn a_colouring_is_audited_on_each_graph() {
    let scratch = with_examples(&[
        "graphs/colouring.sat",
        "graphs/petersen.col",
        "programs/colour.awk",
    ]);
    scratch.write("path.col", "p edge 3 2\ne 1 2\ne 2 3\n");
    let command = "awk -v k={k} -f colour.awk {input}";
    let flags = "colouring.sat --input petersen.col path.col --param k=2,3 --json";
    let lines = json_lines(&audit(&scratch, command, flags).exits(1));
    let results = lines
        .iter()
        .map(|it| format!("{} {}", it["source"], it["problem"]));
    assert_eq!(
        Vec::from_iter(results.map(|it| it.replace('"', ""))),
        [
            "petersen.col k=2 null",
            "petersen.col k=3 too weak",
            "path.col k=2 null",
            "path.col k=3 too weak"
        ]
    );
    let flags = format!("{flags} --compare satisfiability");
    audit(&scratch, command, &flags).exits(0);
    audit(
        &scratch,
        "awk -v k={k} -f colour.awk",
        &format!("{flags} --stdin"),
    )
    .exits(0);
    // Without the edges it colours the Petersen graph with two colours.
    let lazy = "grep -v ^e {input} | awk -v k={k} -f colour.awk | grep -v ^p";
    let lines = json_lines(&audit(&scratch, lazy, &flags).exits(1));
    assert_eq!(lines[0]["problem"], "too weak");
    let marked = format!("{command} && echo 0");
    audit(
        &scratch,
        &marked,
        "colouring.sat --input path.col --param k=2",
    )
    .says(2, "right without its last line, `0`");
    // Its first line may be its sizes, with each edge listed in both directions.
    scratch.write("twice.txt", "3 2\n1 2\n2 1\n2 3\n3 2\n");
    audit(&scratch, command, "colouring.sat --input twice.txt").says(2, "could be an edge");
    // `{k}` is the rules' own value if no other is given.
    let flags = "colouring.sat --input path.col --compare satisfiability";
    audit(&scratch, "awk -v k={k} -f colour.awk", flags).exits(0);
}
