//! The URLs, files and game IDs of the kinds that declare their inputs, and earlier texts of rules.

use crate::puzzle::rules::{Rules, Shipped};
use crate::puzzle::{Kind, Memory};
use crate::sat::Budget;

/// The puzzle as it is written, with `/` for a line's end, or else the error.
fn read(rules: &Rules, text: &str) -> String {
    let mut all = rules.read(text, Default::default());
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0).map_or_else(
        |error| error.message,
        |found| rules.write(&found.clues).trim_end().replace('\n', "/"),
    )
}

/// A text that starts with a genre is the end of a URL, which may hold a whole file.
fn link(text: &str) -> String {
    match text.starts_with(char::is_lowercase) && !text.starts_with("http") {
        true => format!("https://puzz.link/p?{text}"),
        false => text.into(),
    }
}

fn shipped(kind: &str) -> Rules {
    Rules::shipped(kind, &[]).unwrap().unwrap()
}

#[test]
fn each_notation_gives_the_declared_inputs() {
    for (kind, expected, texts) in [
        (
            "slitherlink",
            "2 3/3 . ./. 0 2",
            &[
                "slither/3/2/dg02",
                "3x2t0:3c02",
                "https://example.org/puzzles/js/loopy.html#3x2t0:3c02",
                "pzprv3.1/slither/2/3/3%20.%20./.%200%202/0%200%200/0%200%200",
                "SAVEFILE:41:x\nGAME :5:Loopy\nPARAMS :7:3x2t0dh\nDESC :4:3c02",
            ][..],
        ),
        (
            "masyu",
            "2 2/w ./b w",
            &[
                "mashu/2/2/b9",
                "masyu/2/2/b9",
                "2x2:WaBW",
                "pzprv3/mashu/2/2/1%20./2%201",
            ],
        ),
        (
            "nonogram",
            "4 3/1 2/0/1/1 1/0/1/1",
            &[
                "nonogram/3/4/21h1g11h1g1g",
                "3x4:1.2//1/1.1//1/1",
                " pzprv3\nnonogram\n4\n3\n. . 1 . .\n. . c2 . 1\n1 1 # . .\n. . . . .\n. 1 . + .\n. 1 . . .",
            ],
        ),
        (
            "kakuro",
            "3 4/. 4, 21, ./,3 0 0 5,/,22 0 0 0",
            &[
                "kakuro/3/2/l5-m4B3C",
                " pzprv3\nkakuro\n2\n3\n0 4 21 0\n3 . . 0,5\n22 . . .\n1 . .\n. . .",
            ],
        ),
        (
            "killer",
            "4 4/9 . . 4/3 5 5 ./. . . 9/5 . . ./1 1 1 2/3 4 5 2/3 4 5 6/7 7 6 6",
            &["2x2k:p,b______aaa_a_aaa,9b4_3_5_5d9_5c"],
        ),
        (
            "nurikabe",
            "2 3/. 17 ./. . 1",
            &[
                "nurikabe/3/2/g-11i1",
                " pzprv3\nnurikabe\n2\n3\n# 17 +\n. . 1",
            ],
        ),
        (
            "shikaku",
            "2 3/2 4 ./. . .",
            &[
                "shikaku/3/2/24j",
                "3x2:2_4d",
                "http://example.org/rect.html#3x2:2_4d",
                "SAVEFILE:41:x\nGAME :10:Rectangles\nPARAMS :8:3x2e0.5a\nDESC :4:2_4d",
            ],
        ),
        (
            "skyscrapers",
            "2 2 2/2 ./. 2/. 1/1 ./. ./. 1",
            &[
                "skyscrapers/2/2/2h2g11gi1",
                "2:2///2//1/1/,c1",
                " pzprv3\nskyscrapers\n2\n2\n. 2 . .\n. 1 . 1\n1 . q1 .\n. . 2 .",
            ],
        ),
        (
            "skyscrapers",
            "2 2 2/2 ./. ./. ./. ./. ./. .",
            &["building/2/2/2m", "2:2///////"],
        ),
    ] {
        let rules = shipped(kind);
        for text in texts {
            assert_eq!(read(&rules, &link(text)), expected, "{text}");
        }
    }
}

#[test]
fn a_killer_keeps_its_tall_boxes() {
    // Each cell is a cage. Its boxes of three rows hold every digit, and those of two rows do not.
    let digit = |at: usize| ((at % 6 * 3 + at % 6 / 2 + at / 6) % 6 + 1).to_string();
    let totals = Vec::from_iter((0..36).map(digit)).join("_");
    for (shape, is_solved) in [("3x2k", true), ("2x3k", false)] {
        let (rules, budget) = (shipped("killer"), &Budget::unlimited());
        let id = format!("{shape}:zj,{},{totals}", "_".repeat(61));
        let found = rules.read(&id, Default::default()).remove(0).unwrap();
        let memory = &mut Memory::default();
        let mut puzzle = rules.open(&found.clues, memory, budget).unwrap();
        assert_eq!(puzzle.next_solution(budget).unwrap().is_some(), is_solved);
    }
}

#[test]
fn another_grid_a_variant_or_a_cut_link_is_refused_by_name() {
    for (kind, text, why) in [
        ("slitherlink", "3x2t2:0_3c02", "its honeycomb grid"),
        ("slitherlink", "3x2:3c02", "square grid, `t0`"),
        ("slitherlink", "slither/f/3/2/dg02", "the flag `f`"),
        ("slitherlink", "mashu/2/2/b9", "expected `slither`"),
        ("masyu", "mashu/2/2/b", "more cells"),
        ("masyu", "mashu/0/0/", "at least one row"),
        ("nonogram", "1x1:1/1,A", "filled in beforehand"),
        ("nonogram", "2x1:1/1", "expected 3 clues"),
        ("nonogram", "1x1:1/1.0", "as `left` for row 1, found `1,0`"),
        ("nonogram", "nonogram/1/1/1.", "found `?`"),
        ("kakuro", "kakuro/3/2/l5-m4B3", "a sum"),
        ("nurikabe", "nurikabe/2/1/.g", "in r1c1, found `?`"),
        ("killer", "2x2:p", "without cages"),
        ("killer", "2x2xk:p,a,p", "Sudoku X"),
        ("killer", "2x2k:1o,a,p", "given digits"),
        ("killer", "2x2k:p,a,p", "borders"),
        ("skyscrapers", "2x2:2///////", "one side"),
        ("sudoku", "2x2k:p,a,p", "the kind `killer`"),
    ] {
        let message = read(&shipped(kind), &link(text));
        assert!(message.contains(why), "{text}: {message}");
    }
}

#[test]
fn own_rules_read_the_links_of_a_kind_whose_name_and_inputs_they_have() {
    let own = |kind: &str, from: &str, to: &str| {
        let text = Shipped::named(kind).unwrap().text;
        assert!(text.contains(from), "{from}");
        Rules::parse(&text.replace(from, to), &[]).unwrap()
    };
    let (url, grid) = (&link("shikaku/3/2/24j"), "2 3/2 4 ./. . .");
    assert_eq!(
        read(&own("shikaku", "# Shikaku:", "# My Shikaku:"), url),
        grid
    );
    assert_eq!(read(&own("shikaku", "clue", "area"), "3x2:2_4d"), grid);
    assert!(read(&own("shikaku", "# Shikaku:", "# Rooms:"), url).contains("do not read"));
    let turned = own(
        "skyscrapers",
        "top(cols), bottom(cols)",
        "bottom(cols), top(cols)",
    );
    assert!(read(&turned, "2:2///////").contains("no game ID"));
}

#[test]
fn an_earlier_text_of_a_kind_is_still_that_kind() {
    let first = |text: &'static str| text.split("\n\n").next().unwrap();
    for (kind, puzzle) in [
        ("sudoku", "2x2:1d2c3e4"),
        ("sudokux", "2x2x:1_2_3_4_3k"),
        ("jigsaw", "12..\n....\n3...\n...1\naaab\nacbb\nccdb\ncddd"),
        ("binairo", "4x4:BaAAaAaaAaAAaAaa"),
        ("akari", "https://puzz.link/p?akari/3/3/j4j"),
        ("starbattle", first(include_str!("starbattle.txt"))),
    ] {
        let path = format!(
            "{}/tests/stored/kinds-v1/{kind}.sat",
            env!("CARGO_MANIFEST_DIR")
        );
        let earlier = Rules::parse(&std::fs::read_to_string(path).unwrap(), &[]).unwrap();
        assert_eq!(earlier.shipped.map(|it| it.name), Some(kind));
        let [then, now] = [earlier, shipped(kind)].map(|rules| {
            let clues = rules
                .read(puzzle, Default::default())
                .remove(0)
                .unwrap()
                .clues;
            let (mut memory, budget) = (Memory::default(), Budget::unlimited());
            let mut open = rules.open(&clues, &mut memory, &budget).unwrap();
            let (grade, solution) = (open.grade(&budget), open.next_solution(&budget));
            format!("{grade:?} {solution:?} {:?}", open.look())
        });
        assert_eq!(then, now, "{kind}");
    }
    let oblong = shipped("sudoku");
    let clues = oblong
        .read("2 3\n1..\n...", Default::default())
        .remove(0)
        .unwrap()
        .clues;
    let error = oblong
        .open(&clues, &mut Memory::default(), &Budget::unlimited())
        .err()
        .unwrap();
    assert!(
        error
            .to_string()
            .contains("need a square grid, and this one is 3×2"),
        "{error}"
    );
}

#[test]
fn a_word_in_the_header_is_its_place_among_the_words() {
    let text = "input last: {a, b, c}\ninput clue(cells): {a, b, c}\ngrid: letter in {a, b, c}\n\
                forall p in cells: letter(p) == last & (given(p) -> letter(p) == clue(p))";
    let rules = Rules::parse(text, &[]).unwrap();
    assert_eq!(read(&rules, "1 2 b\nb -"), "1 2 b/b .");
    for header in ["1 2 d", "1 2 2"] {
        let error = read(&rules, &format!("{header}\nb -"));
        assert!(error.contains("`rows cols last`"), "{error}");
    }
    let (clues, mut memory) = (super::read(&rules, "1 2 b\nb -"), Memory::default());
    let budget = Budget::unlimited();
    let mut puzzle = rules.open(&clues, &mut memory, &budget).unwrap();
    let solution = puzzle.next_solution(&budget).unwrap().unwrap();
    assert_eq!(solution.values, [2, 2]);
    assert_eq!(puzzle.read_answer("1 2 b\nb b").unwrap().0, solution);
}

#[test]
fn letters_in_a_shading_are_read_only_where_they_are_the_regions_labels() {
    let text =
        "input room(cells): regions\ngrid: shaded\nforall u in room: exists p in u: shaded(p)";
    let rules = Rules::parse(text, &[]).unwrap();
    let (clues, mut memory) = (super::read(&rules, "2 3\na a a\nb b @"), Memory::default());
    let puzzle = (rules.open(&clues, &mut memory, &Budget::unlimited())).unwrap();
    let labelled = puzzle.read_answer("a * a\n* b -").unwrap().0;
    assert_eq!(labelled.values, [0, 1, 0, 1, 0, 0]);
    let error = puzzle.read_answer("L L -\nS - -").err().unwrap();
    assert_eq!((error.line, error.column), (1, 1));
}
