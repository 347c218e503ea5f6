use super::programs::{STYLES, submit};
use super::*;

#[test]
fn one_submission_spoils_no_other_and_names_stay_text() {
    let scratch = Scratch::new();
    let hostile = "=SUM(1,2) <b>&";
    submit(
        &scratch,
        &format!("class/{hostile}"),
        "hitori",
        "",
        STYLES[2].0,
    );
    submit(
        &scratch,
        "class/unpacked/inner",
        "hitori",
        "connectivity",
        STYLES[0].0,
    );
    // It answers its probes, so that only one run takes the whole time limit.
    submit(
        &scratch,
        "class/hangs",
        "hitori",
        "",
        "grep -q 688594121 \"$1\" && sleep 1000; core < \"$1\"",
    );
    scratch.write(
        "class/floods/run.sh",
        "while :; do printf %0100000d 1; done",
    );
    scratch.write("class/crashes/run.sh", "echo '<script>' >&2; exit 139");
    scratch
        .write("class/empty/notes.md", "")
        .write("class/.git/config", "")
        .write("class/list.csv", "");
    let args = "hitori audit --class class --csv m.csv --html m.html --reports class/reports --time-limit 8 --program";
    let args: Vec<_> = args.split(' ').chain(["sh *.sh"]).collect();
    let table = scratch.run(&args).exits(2);
    assert!(
        table.starts_with("student ")
            && table.ends_with("\n1 of 7 submissions passed; 1 for review\n"),
        "{table}"
    );

    let csv = scratch.read("m.csv");
    let starts = [
        "student,passed,result,remark,score,of,convention,01-plain.txt,",
        "\"'=SUM(1,2) <b>&\",1,pass,,13,13,",
        "crashes,0,fail,\"on every puzzle, it crashed (exit status: 139); it said: <script>\",0,",
        "empty,0,fail,",
        "floods,0,fail,the program never ends within the limits,0,13,",
        "hangs,0,fail,04-long-path.txt: it was stopped at the time limit of 8 s,12,13,",
        "list.csv,,review,",
        "unpacked,0,fail,\"no connectivity rule, or one that has no effect\",10,13,",
    ];
    assert!(
        csv.lines().count() == 8
            && csv
                .lines()
                .zip(starts)
                .all(|(line, start)| line.starts_with(start)),
        "{csv}"
    );

    let html = scratch.read("m.html");
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let page = roxmltree::Document::parse_with_options(&html, options).unwrap();
    let texts = |tag| {
        Vec::from_iter(
            page.descendants()
                .filter(|it| it.has_tag_name(tag))
                .filter_map(|it| it.text()),
        )
    };
    assert_eq!(
        (texts("bdi")[0], texts("script").len(), texts("pre").len()),
        (hostile, 0, 7)
    );
    assert_eq!(texts("pre")[6], scratch.read("class/reports/unpacked.txt"));
    assert!(texts("pre")[1].contains("it said: <script>"));
}

#[test]
fn a_program_that_may_be_right_in_words_of_its_own_gets_no_mark() {
    let scratch = Scratch::new();
    scratch.write("class/echo/run.sh", "cat \"$1\"");
    scratch
        .write("yes.txt", "11\n12\n")
        .write("no.txt", "111\n111\n111\n");
    let own =
        "echo 3 decisions >&2; grep -q 111 \"$1\" && echo Sorry && exit 1; printf '*1\\n12\\n'";
    scratch.write("class/own/run.sh", own);
    let args = "hitori audit yes.txt no.txt --class class --json --program";
    let args: Vec<_> = args.split(' ').chain(["sh run.sh"]).collect();
    let lines = json_lines(&scratch.run(&args).exits(2));
    let results = Vec::from_iter(
        lines
            .iter()
            .map(|it| format!("{} {}", it["result"], it["total"])),
    );
    assert_eq!(results, ["\"fail\" 0", "\"review\" null"], "{lines:#?}");
    let args = [&args[..], &["--no-solution", "Sorry"]].concat();
    assert_eq!(json_lines(&scratch.run(&args).exits(1))[1]["total"], 100);
}

#[test]
fn programs_of_a_class_run_side_by_side_from_their_own_copies() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = Scratch::new();
    for student in 0..4 {
        let folder = format!("class/{student}");
        submit(
            &scratch,
            &folder,
            "hitori",
            "",
            "echo changed > link; core < \"$1\"",
        );
        let program = format!("{folder}/solve");
        scratch
            .write(&program, "#!/bin/sh\nexec sh run.sh \"$1\"\n")
            .write(&format!("{folder}/kept"), "kept");
        std::fs::set_permissions(scratch.path(program), PermissionsExt::from_mode(0o755)).unwrap();
        symlink(
            scratch.path(format!("{folder}/kept")),
            scratch.path(format!("{folder}/link")),
        )
        .unwrap();
    }
    run(
        &scratch,
        "hitori audit --class class --program ./solve --jobs 4 --time-limit 100",
    )
    .exits(0);
    assert_eq!(scratch.read("class/0/kept"), "kept");
    let table = run(&scratch, "hitori audit --class class --program ./missing").exits(1);
    assert!(
        table.contains("cannot start the program ./missing"),
        "{table}"
    );
    run(
        &scratch,
        "hitori audit --class class --program ./solve --csv no/such.csv",
    )
    .says(2, "cannot write");
}
