use super::*;

#[test]
fn a_puzzle_is_a_file_a_link_an_id_or_a_folder() {
    let scratch = scratch();
    let utf16: Vec<u8> = format!("\u{feff}{}", PUZZLE.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    scratch.write("week/b.txt", utf16).write("week/a", PUZZLE);
    for ignored in [
        ".hidden",
        "a.sol",
        "solution1.txt",
        "README.md",
        "old/c.txt",
    ] {
        scratch.write(&format!("week/{ignored}"), "? ?");
    }
    let cells = PUZZLE.replace('\n', "");
    let line = format!("solve week https://puzz.link/p?hitori/5/5/{cells} 5x5:{cells}");
    assert_eq!(
        scratch.run(&hitori(&line)).exits(0),
        [SOLUTION; 4].join("\n")
    );
    let lines = json_lines(&scratch.run(&hitori("solve week --json")).exits(0));
    assert!(lines[0]["source"].as_str().unwrap().ends_with('a'));
    scratch.run(&hitori("solve tmp")).says(2, "no puzzle files");
    scratch
        .run(&hitori("encode week"))
        .says(2, "expected one puzzle, found 2");
}

#[test]
fn guesses_are_told_and_flags_override_them() {
    let scratch = scratch();
    scratch
        .pipe(&hitori("solve -"), "11 11")
        .says(1, "<stdin>: line 1: read as a 2×2 grid");
    assert_eq!(
        scratch
            .pipe(&hitori("solve - --format grid"), "11 12")
            .exits(0),
        "11 12\n"
    );
    scratch
        .pipe(&hitori("solve -"), "00\n01")
        .says(2, "--zero blank|number");
    assert_eq!(
        scratch
            .pipe(&hitori("solve - --zero blank"), "00\n01")
            .exits(0),
        "..\n.1\n"
    );
    assert_eq!(
        scratch
            .pipe(&hitori("solve - --zero number"), "00\n01")
            .exits(0),
        "*0\n01\n"
    );
}

#[test]
fn bad_input_exits_with_2_and_names_the_place() {
    let scratch = scratch();
    for (text, said) in [
        (&b"123\n12\n123"[..], "<stdin>:2:3: expected 3 cells"),
        (b"1 2\n3 \xff", "<stdin>:2:3: expected a whole number"),
        (b"\x00\x01\x02", "<stdin>:1:1: expected text"),
        (
            b"700x700:1",
            "<stdin>:1:1: the board is too large: the limit is 500",
        ),
    ] {
        for command in [
            "solve -",
            "encode -",
            "convert - --to grid",
            "check - a.txt",
            "decode - a.txt",
        ] {
            assert_eq!(
                scratch.pipe(&hitori(command), text).says(2, said).stdout,
                ""
            );
        }
    }
}

#[test]
fn convert_goes_through_every_notation_and_back() {
    let scratch = scratch();
    let mut text = PUZZLE.to_owned();
    for (notation, start) in [
        ("grid", "1 1 2 1 4\n1 5"),
        ("puzzlink", "https://puzz.link/p?hitori/5/5/112141"),
        ("pzprv3", "pzprv3\nhitori\n5\n5\n1 1 2 1 4 \n"),
        ("singles", "5x5:112141"),
        ("compact", PUZZLE),
    ] {
        text = scratch
            .pipe(&["hitori", "convert", "-", "--to", notation], text)
            .exits(0);
        assert!(text.starts_with(start), "{text}");
    }
    let marked = "pzprv3\nhitori\n1\n2\n1 1 \n# + \n";
    assert_eq!(
        scratch
            .pipe(&hitori("convert - --to pzprv3"), marked)
            .exits(0),
        marked
    );
}

#[test]
fn convert_goes_on_past_what_it_cannot_write_but_leaves_a_file_alone() {
    let scratch = scratch();
    scratch.write("blank.txt", "1.\n21").write("out", "old");
    let run = scratch.run(&hitori("convert blank.txt none.txt --to singles"));
    assert_eq!(run.says(2, "r1c2 is blank").stdout, "2x2:1111\n");
    scratch
        .run(&hitori("convert blank.txt none.txt --to singles -o out"))
        .exits(2);
    assert_eq!(scratch.read("out"), "old");
}

#[test]
fn the_pages_links_open_even_within_a_sentences_marks() {
    let link = include_str!("../../stored/hitori-link-v1.txt").trim();
    for argument in [link.to_owned(), format!("<{link}>"), format!("({link}).")] {
        let run = scratch().run(&["hitori", "convert", &argument, "--to", "grid"]);
        assert!(run.exits(0).ends_with("1 1 35\n. 0 1296\n"));
    }
}

#[test]
fn a_puzzle_in_letters_is_solved_and_checked_in_letters() {
    let scratch = scratch();
    scratch
        .write("abc.txt", "a a b\nb c a\nc a d")
        .write("none.sol", "| 0 | 0 | 0 |\n+---+\n000\n000");
    assert!(
        scratch
            .run(&hitori("solve abc.txt"))
            .exits(0)
            .starts_with("a * ")
    );
    let run = scratch
        .run(&hitori("check abc.txt none.sol"))
        .says(1, "line 2: skipped 1 ruler");
    assert!(run.stdout.starts_with("rule 1: a is repeated in row 1"));
}
