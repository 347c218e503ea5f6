use crate::logic::schema::{Form, Input, Piece, Places, Schema};
use crate::puzzle::notation::{Legend, ReadOptions, read_clues, write_clues};

const ANY: Form = Form::Numbers(0, u32::MAX);

fn legend(inputs: &[(&str, Places, &[Form])]) -> Legend {
    let input = |&(name, places, forms): &(&str, Places, &[Form])| Input {
        name: name.into(),
        places,
        forms: forms.into(),
        drawn: Default::default(),
    };
    Legend::default().declaring(&Schema {
        inputs: inputs.iter().map(input).collect(),
        ..Schema::default()
    })
}

fn field(name: &str, words: &[&str]) -> Piece {
    Piece::Field {
        name: name.into(),
        words: words.iter().map(|&it| it.into()).collect(),
    }
}

/// Each text gives these puzzles, as they are written with `/` for a line's end, or these errors.
/// What is written reads back.
fn check(legend: &Legend, cases: &[(&str, &str)]) {
    let read = |text: &str| read_clues(text, legend, ReadOptions::default());
    for (text, expected) in cases {
        let all = read(text).into_iter().map(|found| match found {
            Ok(found) => {
                let written = write_clues(&found.clues, legend);
                let again = Vec::from_iter(read(&written).into_iter().map(|it| it.unwrap().clues));
                assert_eq!(again, [found.clues], "{written}");
                written.trim_end().replace('\n', "/")
            }
            Err(error) => format!("{}:{} {}", error.line, error.column, error.message),
        });
        let all = Vec::from_iter(all).join(" & ");
        let is_right = match expected.strip_suffix('…') {
            Some(start) => all.starts_with(start),
            None => all == *expected,
        };
        assert!(is_right, "{text:?} gives {all}");
    }
}

#[test]
fn lists_have_a_line_each() {
    let list = &[Form::List][..];
    let (one, two) = ("2 3/1/0/2/1 1/1", "2 3/1/0/2/1 1/1 & 2 3/1/0/2/1 1/1");
    check(
        &legend(&[("top", Places::Columns, list), ("left", Places::Rows, list)]),
        &[
            ("2 3\n1\n0\n2\n1 1\n1\n", one),
            (
                "A cat\r\n2,3\r\nTop:\r\n1\r\n0\r\n2\r\n\r\n# rows\r\n1,1\r\n1",
                one,
            ),
            ("2 3\n1\n0\n2\n1 1\n1\n2 3\n1\n0\n2\n1\t1\n1\n", two),
            (
                "2\n[1]\n2 3\n1\n0\n2\n1 1\n1\n[2]\n2 3\n1\n0\n2\n1 1\n1\n",
                two,
            ),
            ("1 1\n-\n1", "1 1/./1"),
            (
                "2 3\n1\n0\n2\n1 x\n1",
                "5:3 expected numbers from 1, `0` alone for none or `.` as `left` for row 1, found `x`",
            ),
            ("2 3\n1\n0 1\n2\n1 1\n1", "3:1 expected numbers from 1…"),
            (
                "2 3\n1\n\n2\n1 1\n1",
                "6:2 expected 2 lines, as `left` has in a puzzle of 2 rows and 3 columns, found 1: write `0` for an empty list",
            ),
            (
                "2 3\n1\n0\n2\n1 1\n1\n1 1",
                "7:1 expected the end of a puzzle of 2 rows and 3 columns after `left`, found `1 1`",
            ),
            ("2 3\nleft:\n1 1\n1\ntop:\n1\n0\n2", "2:1 expected numbers…"),
            (
                "1 1 1\n1\n1",
                "1:1 expected the header `rows cols`, found `1 1 1`",
            ),
            (
                "0 3\n0\n0\n0",
                "1:1 expected at least one row and one column",
            ),
            ("9999 3\n0", "1:1 the board is too large…"),
        ],
    );
}

#[test]
fn a_pattern_keeps_its_comma() {
    let pattern = vec![
        field("down", &[]),
        Piece::Text(",".into()),
        field("across", &[]),
    ];
    let forms = [Form::Pattern(pattern), Form::Numbers(0, 0)];
    let one = "3 3/. 4, 3,/,3 0 0/,4 0 0";
    check(
        &legend(&[("clue", Places::Cells, &forms)]),
        &[
            ("3 3\n- 4, 3,\n,3 0 0\n,4 0 0", one),
            ("- 4, 3,\n,3 0 0\n,4 0 0", one),
            ("\t4,\t3,\n,3\t0\t0\n,4\t0\t0", one),
            ("Week 3;;\n;;\n3;3;\n;4,;3,\n,3;0;0\n,4;0;0\n;;", one),
            ("3;3;\n;;\n;4,;3,\n,3;0;0\n;;", "5:1 expected the end…"),
            (";4,;3,\n,3;0;0\n;;", "1:2 expected the header…"),
            ("3;3;\n;4,;3,\n,3;0;0\n,4;0;0", one),
            ("3 3\n- - -\n- - -\n- - -", "3 3/. . ./. . ./. . ."),
            (
                "2 2\n- 4,\n,4 4",
                "3:4 expected `{down},{across}`, `0` or `.` as `clue` in r2c2, found `4`",
            ),
            (
                "2 2\n- 4,\n,4",
                "3:3 expected 2 cells, as `clue` has in a puzzle of 2 rows and 2 columns, found 1",
            ),
            (
                "- 4\\ 3,\n,3 0 0\n,4 0 0",
                "1:3 expected `{down},{across}`…",
            ),
        ],
    );
}

#[test]
fn a_header_has_numbers_and_a_side_has_a_line() {
    let legend = legend(&[
        ("tallest", Places::Header, &[ANY]),
        ("top", Places::Columns, &[ANY]),
        ("left", Places::Rows, &[ANY]),
        ("clue", Places::Cells, &[ANY]),
    ]);
    let one = "2 3 4/1 2 3/. ./. . ./. 12 .";
    check(
        &legend,
        &[
            ("2 3 4\n1 2 3\n- -\n- - -\n- 12 -", one),
            ("# param tallest = 4\n2 3\n123\n--\n\n,,\n,12,", one),
            (
                "# param tallest = 4\n1 2 .\n. .\n...\n.1.",
                "2 3 4/1 2 ./. ./. . ./. 1 .",
            ),
            (
                "# param tallest = 5\n2 3 4\n1 2 3\n- -\n- - -\n- 12 -",
                "1:1 this puzzle also states `tallest` = 4",
            ),
            (
                "2 3 4\n1 2 3\n- - -\n- - -\n- 1 -",
                "3:5 expected 2 cells, as `left` has…",
            ),
        ],
    );
}

#[test]
fn corners_edges_and_maps_have_their_shapes() {
    let signs = [Form::Word("<".into()), Form::Word("=".into())];
    let legend = legend(&[
        ("dot", Places::Corners, &[Form::Numbers(0, 4)]),
        ("sign", Places::Edges, &signs),
        ("room", Places::Cells, &[Form::Regions]),
        ("zone", Places::Cells, &[Form::Regions]),
    ]);
    let one = "2 2/0 . ./. 4 ./. . ./</./= =/1 1/2 2/1 2/1 .";
    check(
        &legend,
        &[
            ("2 2\n0--\n-4-\n---\n<\n-\n= =\na a\nb b\nxy\nx#", one),
            (
                "2 2\n0--\n-4-\n---\n<\n-\n= =\n- -\n- -\na a\nb b\nxy\nx#",
                one,
            ),
            (
                "1 1\n. .\n. 5\na\na",
                "3:3 expected a number from 0 to 4 or `.` as `dot` at corner 2 of row 2, found `5`",
            ),
        ],
    );
    check(
        &self::legend(&[("runs", Places::Cells, &[Form::List])]),
        &[
            ("2 2\n1,2 0\n- 3", "2 2/1,2 0/. 3"),
            (
                "2 2\n1,,2 0\n- 3",
                "2:1 expected numbers from 1 as in `1,2`…",
            ),
        ],
    );
}

#[test]
fn plain_grids_are_read_in_every_layout_and_judged_by_form() {
    let pearls = [Form::Word("w".into()), Form::Word("b".into())];
    check(
        &legend(&[("pearl", Places::Cells, &pearls)]),
        &[
            ("2 3\n- - -\nw B -", "2 3/. . ./w b ."),
            ("w.b\n...\n..w", "3 3/w . b/. . ./. . w"),
            ("[[\"w\", null], [null, \"b\"]]", "2 2/w ./. b"),
            (
                "2 3\n- - -\nw x -",
                "3:3 expected `w`, `b` or `.` as `pearl` in r2c2, found `x`",
            ),
            ("2 3\n- - -\nw 0 -", "3:3 expected `w`, `b`…"),
        ],
    );
    let total = [Form::Pattern(vec![
        field("total", &[]),
        field("op", &["+", "-"]),
    ])];
    let map = ("cage", Places::Cells, &[Form::Regions][..]);
    check(
        &legend(&[("clue", Places::Cells, &total), map]),
        &[
            (
                "2 3\n3- . 2\n- 4+ -\na a b\nc c c",
                "2 3/3- . 2/. 4+ ./1 1 2/3 3 3",
            ),
            (
                "2 3\n3- . 2\n- 4* -\na a b\nc c c",
                "3:3 expected `{total}{op:+|-}` or `.` as `clue` in r2c2, found `4*`",
            ),
            (
                "2 3\n3- . 2\n- 4+ -\na a b",
                "4:6 expected 2 rows of region labels for `cage` after the clues, found 1",
            ),
        ],
    );
    check(
        &legend(&[map]),
        &[
            ("2 3\n- - -\n- - -\na a b\nc c c", "2 3/1 1 2/3 3 3"),
            (
                "- 1\n- -\na a\nb b",
                "1:3 expected `.`, since the rules declare no clues in cells…",
            ),
        ],
    );
}
