//! What every command shares: closed pipes, full disks, output files, completions and the man page.

use std::process::Stdio;

use crate::support::{Scratch, example};

#[test]
fn a_closed_pipe_ends_quietly_and_keeps_the_verdict() {
    let scratch = Scratch::new();
    scratch.write("wide.cnf", "p cnf 100000 0");
    let mut child = scratch
        .command(&["solve", "wide.cnf"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), output.stderr.as_slice()),
        (Some(10), &b""[..])
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let scratch = Scratch::new();
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let output = scratch
        .command(&["solve", &example("colors.cnf")])
        .stdout(full)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write to standard output"));
}

#[test]
#[cfg(unix)]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let scratch = Scratch::new();
    scratch.write("out/p.drat", "old");
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" solve - --proof out/p.drat"#;
    crate::support::finish(scratch.shell(script), crate::solve::pigeonhole(6))
        .says(2, "cannot write out/p.drat");
    assert_eq!(scratch.read("out/p.drat"), "old");
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), 1);
}

#[test]
fn an_output_folder_that_is_missing_is_named() {
    let args = [
        "tokens",
        "draw",
        &example("colors.cnf"),
        "-o",
        "no/board.svg",
    ];
    Scratch::new()
        .run(&args)
        .says(2, "cannot write no/board.svg");
}

#[test]
fn completions_and_the_man_page_know_the_commands() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            scratch
                .run(&["completions", shell])
                .exits(0)
                .contains("solver-cmd")
        );
    }
    assert!(
        scratch
            .run(&["man"])
            .exits(0)
            .contains(".SH \"TOKENSAT HITORI SOLVE\"")
    );
}

#[test]
fn an_output_never_replaces_an_input_or_takes_a_misleading_name() {
    let scratch = Scratch::new();
    scratch.write("p.txt", "12\n21\n").write("f.cnf", "a & !a");
    scratch
        .run(&["hitori", "solve", "p.txt", "--cnf", "./p.txt"])
        .says(2, "also an input");
    assert_eq!(scratch.read("p.txt"), "12\n21\n");
    scratch
        .run(&["solve", "f.cnf", "--proof", "-"])
        .says(2, "found `-`");
    scratch
        .run(&["tokens", "play", "f.cnf", "--log", "-"])
        .says(2, "found `-`");
    scratch
        .run(&["tokens", "draw", "f.cnf", "-o", "f.PNG"])
        .says(2, "cannot write .png");
    for (command, extension) in [
        (&["tokens", "draw", "f.cnf", "-o"][..], "tex"),
        (&["hitori", "draw", "p.txt", "-o"], "tex"),
        (&["tokens", "worksheet", "f.cnf", "-o"], "svg"),
        (&["lab", "compare", "f.cnf", "--plot"], "eps"),
        (&["lab", "analyze", "f.cnf", "--report"], "pdf"),
    ] {
        let name = format!("x.{extension}");
        scratch
            .run(&[command, &[&name]].concat())
            .says(2, &format!("cannot write .{extension}"));
        assert!(!scratch.path(name).exists());
    }
    scratch
        .run(&["tokens", "draw", "f.cnf", "-o", "week.3"])
        .exits(0);

    let output = scratch
        .command(&["tokens", "convert", "-", "--to", "dimacs", "-o", "f.cnf"])
        .stdin(std::fs::File::open(scratch.path("f.cnf")).unwrap())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("also an input"));
    assert_eq!(scratch.read("f.cnf"), "a & !a");
}

#[test]
fn a_workbook_is_named_as_any_input() {
    let scratch = Scratch::new();
    scratch
        .write("new.xlsx", b"PK\x03\x04\x14\0\x06\0")
        .write("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0");
    for file in ["new.xlsx", "old.xls"] {
        for command in [&["solve"][..], &["hitori", "solve"], &["lab", "analyze"]] {
            scratch
                .run(&[command, &[file]].concat())
                .says(2, "export it as CSV");
        }
    }
}

#[test]
fn a_name_that_is_not_utf8_is_never_merged_with_another() {
    let log = include_str!("../stored/log-v1.jsonl").replace("sample-1", "Jos~");
    let log = log
        .bytes()
        .map(|byte| if byte == b'~' { 0xe9 } else { byte });
    Scratch::new()
        .pipe(&["lab", "analyze", "-"], Vec::from_iter(log))
        .says(2, "not UTF-8");
    for formula in [&b"\"caf\xe9\" & !\"caf\xe8\""[..], b"caf\xe9 & !caf\xe8"] {
        Scratch::new()
            .pipe(&["solve", "-"], formula)
            .says(2, "UTF-8");
    }
    Scratch::new()
        .pipe(&["solve", "-"], *b"a # caf\xe9")
        .exits(10);
}
