use proptest::prelude::*;

use super::*;
use crate::puzzle::{Clue, Clues, Size, Values};
use crate::sat::testing::seeded;

fn legend(clues: bool, regions: bool, first_value: Option<u32>, words: &[&str]) -> Legend {
    let words = words.iter().map(|&word| word.to_owned()).collect();
    let mut legend = Legend {
        clues,
        regions,
        first_value,
        words,
        ..Legend::default()
    };
    legend.codecs = Codec::suiting(&legend, None);
    legend
}

fn sudoku() -> Legend {
    legend(true, false, Some(1), &[])
}

fn binairo() -> Legend {
    legend(true, false, Some(0), &[])
}

fn akari() -> Legend {
    legend(true, false, None, &["x"])
}

fn stars() -> Legend {
    legend(false, true, None, &[])
}

fn jigsaw() -> Legend {
    legend(true, true, Some(1), &[])
}

fn one(text: &str, legend: &Legend) -> Clues {
    let mut all = read_clues(text, legend, ReadOptions::default());
    assert_eq!(all.len(), 1, "{text}");
    all.remove(0).expect(text).clues
}

/// Each puzzle as its rows in digits and then its regions, or each error as its place.
fn summary(text: &str, legend: &Legend) -> String {
    let describe = |found: Result<Found, ParseError>| match found {
        Ok(Found { mut clues, .. }) => {
            (clues.alphabet, clues.variant) = Default::default();
            let written = write_clues(&clues, legend).replace(' ', "");
            written.lines().skip(1).collect::<Vec<_>>().join("/")
        }
        Err(error) => format!("error {}:{}", error.line, error.column),
    };
    let all = read_clues(text, legend, ReadOptions::default());
    all.into_iter()
        .map(describe)
        .collect::<Vec<_>>()
        .join(" | ")
}

#[track_caller]
fn assert_reads(legend: &Legend, expected: &str, texts: &[&str]) {
    let found = texts.iter().map(|text| (text, summary(text, legend)));
    let wrong: Vec<_> = found.filter(|(_, found)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_sudoku_reads_alike_in_every_form() {
    assert_reads(
        &sudoku(),
        "1..4/..../.3../2..1",
        &[
            "1..4\n....\n.3..\n2..1",
            "1004\n0000\n0300\n2001",
            "1--4\n----\n-3--\n2--1",
            "4 4\n1 - - 4\n- - - -\n- 3 - -\n2 - - 1",
            "1,,,4\n,,,\n,3,,\n2,,,1",
            "1 . | . 4\n. . | . .\n----+----\n. 3 | . .\n2 . | . 1",
            "1.|.4\n..|..\n-----\n.3|..\n2.|.1",
            "1. .4\n.. ..\n\n.3 ..\n2. .1",
            "Grid 01\n1**4\n****\n*3**\n2**1",
            "1..4.....3..2..1",
            "1..4 .... .3.. 2..1",
            "1,0,0,4,0,0,0,0,0,3,0,0,2,0,0,1",
            "[[1, None, None, 4], [0, 0, 0, 0], [0, 3, 0, 0], [2, 0, 0, 1]]",
            "A..D\n....\n.C..\nB..A",
            "E . . W\n. . . .\n. T . .\nS . . E",
            "2x2:1b4e3b2b1",
            "https://example.org/js/solo.html#2x2:1b4e3b2b1",
            "SAVEFILE:1:S\nGAME    :4:Solo\nPARAMS  :3:2x2\nDESC    :9:1b4e3b2b1",
        ],
    );
    assert_reads(&sudoku(), "error 2:3", &["1..4\n..x.\n.3..\n2..1"]);
    assert_reads(&sudoku(), "error 1:1", &["", "2x2k:p,abc", "2x2#123"]);
}

#[test]
fn lines_of_81_characters_are_a_puzzle_each() {
    let line = format!("12{}9", "0".repeat(78));
    let text = format!(
        "3\n{line}\n{}\nab12 {line},{} 2.5\n",
        &line[1..],
        line.replace('0', "5")
    );
    let all = read_clues(&text, &sudoku(), ReadOptions::default());
    let [Ok(first), Err(short), Ok(last)] = &all[..] else {
        panic!("{all:?}");
    };
    assert_eq!(
        (
            first.clues.cells.iter().flatten().count(),
            first.clues.size.width
        ),
        (3, 9)
    );
    assert!(short.message.contains("expected 81 cells"), "{short}");
    assert_eq!((&last.clues, last.notes.len()), (&first.clues, 2));
    for (count, side) in [(81, 9), (5000, 9), (20, 4), (2, 25)] {
        let batch = format!("1{}\n", ".".repeat(side * side - 1)).repeat(count);
        let all = read_clues(&batch, &sudoku(), ReadOptions::default());
        assert!(
            all.len() == count
                && all
                    .iter()
                    .all(|it| it.as_ref().unwrap().clues.size.width == side)
        );
    }
}

#[test]
fn letters_become_values_and_are_kept_for_showing() {
    let rest = "................\n".repeat(15);
    for (row, values, lowest, highest) in [
        ("19AG............", [1, 9, 10, 16], "1", "G"),
        ("09af............", [1, 10, 11, 16], "0", "f"),
        ("ABCP............", [1, 2, 3, 16], "A", "P"),
    ] {
        let clues = one(&format!("{row}\n{rest}"), &sudoku());
        assert_eq!(clues.cells[..4], values.map(|it| Some(Clue::Number(it))));
        assert_eq!(
            [1, 16].map(|it| clues.alphabet.spell(it).to_string()),
            [lowest, highest]
        );
        assert_eq!(one(&write_clues(&clues, &sudoku()), &sudoku()), clues);
    }
}

#[test]
fn zeros_and_words_are_clues_where_the_rules_have_them() {
    assert_reads(
        &akari(),
        "x.0/.../.2x",
        &[
            "3 3\nx - 0\n- - -\n- 2 x",
            "X.0\n...\n.2X",
            "# a comment\n#-0\n---\n-2#",
            "3x3:Ba0d2B",
        ],
    );
    assert_reads(
        &binairo(),
        "0.../..1./..../1..0",
        &[
            "0...\n..1.\n....\n1..0",
            "O - - -\n- - X -\n- - - -\nX - - O",
            "4x4:aFFca",
        ],
    );
}

#[test]
fn regions_follow_the_clues_or_stand_alone() {
    assert_reads(
        &stars(),
        "112/132/333",
        &[
            "3 3\n7 7 0\n7 2 0\n2 2 2",
            "AAB\nACB\nCCC",
            "Puzzle 1\na a A\na b A\nb b b",
        ],
    );
    assert_reads(&stars(), "error 2:2", &["AAB\nA?B\nCCC"]);
    assert_reads(
        &stars(),
        "112/#12/33#",
        &[
            "#\n# Week 3\nAAB\n#AB\nCC#",
            "a a b\n# a b\nc c .",
            "3 3\n5 5 1\n# 5 1\n2 2 #",
        ],
    );
    assert_reads(
        &jigsaw(),
        "1../.../..2/112/122/333",
        &[
            "1..\n...\n..2\naab\nabb\nccc",
            "1 - -\n- - -\n- - 2\n\n5 5 6\n5 6 6\n7 7 7",
            "3 3\n1 0 0\n0 0 0\n0 0 2\naab\nabb\nccc",
            "3 3\n1 0 0\n0 0 0\n0 0 2\n\n3 3\n1 1 2\n1 2 2\n3 3 3",
            "1..\n...\n..2\nRegions\nAAB\nABB\nCCC",
            "3j:1g2,a_d__a_",
        ],
    );
    assert_reads(
        &jigsaw(),
        "1../..2/112/122 | .../..1/111/222",
        &["1..\n..2\naab\nabb\n\n...\n..1\naaa\nbbb"],
    );
    assert_reads(&jigsaw(), "error 3:4", &["1..\n...\n..2"]);
}

#[test]
fn a_first_row_of_words_for_blanks_is_not_dropped_as_a_title() {
    assert_reads(&binairo(), "error 1:1", &["NA NA\n0 1\n1 0\n0 1"]);
    assert_reads(&binairo(), "../01/10/01", &["4 2\nNA NA\n0 1\n1 0\n0 1"]);
    assert_reads(&binairo(), "01/10/01", &["A,\n0,1\n1,0\n0,1"]);
}

#[test]
fn solo_says_how_its_boxes_or_regions_lie() {
    let rows_as_regions = format!("7j:1zv,zq{}", "_".repeat(42));
    assert_eq!(one(&rows_as_regions, &jigsaw()).num_regions(), 7);
    let clues = one("2x3:1zi", &sudoku());
    assert_eq!(
        clues.boxes,
        Some(Size {
            width: 3,
            height: 2
        })
    );
}

#[test]
fn an_answer_is_values_marks_in_the_grid_or_a_mask() {
    let read = |text: &str, clues: &Clues, values| match read_answer(text, clues, values) {
        Ok((answer, _)) => answer.values.iter().map(u32::to_string).collect(),
        Err(error) => error.to_string(),
    };
    let digits = Values::Range { first: 1, last: 4 };
    let letters = one("A..D\n....\n.C..\nB..A", &sudoku());
    for text in [
        "1234\n3412\n4321\n2143",
        "ABCDCDABDCBABADC",
        "1 2|3 4\n3 4|1 2\n---+---\n4 3|2 1\n2 1|4 3",
    ] {
        assert_eq!(read(text, &letters, digits), "1234341243212143");
    }
    assert_eq!(
        read("1234\n34.2\n4321\n2143", &letters, digits),
        "2:3: expected a value from A to D in r2c3, found `.`"
    );
    let walls = one("x.\n.0\n..", &akari());
    for text in [
        "0 0\n0 0\n1 0",
        "x.\n.0\n*.",
        "# -\n- 0\nL -",
        "3 2\n..\n..\n@.",
    ] {
        assert_eq!(read(text, &walls, Values::Shading), "000010", "{text}");
    }
    let regions = one("ab\ncc", &stars());
    for text in ["01\n00", ".*\n..", "x*\nxx", "a *\nc c", "O X\nO O"] {
        assert_eq!(read(text, &regions, Values::Shading), "0100", "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_is_written_reads_back(
        kind in 0..5usize, width in 1..6usize, height in 1..6usize,
        cells in prop::collection::vec((0..7u32, 0..4u32), 25),
    ) {
        let legend = [sudoku, binairo, akari, stars, jigsaw][kind]();
        let (size, cells) = (Size { width, height }, &cells[..width * height]);
        let clue = |&(number, _): &(u32, u32)| match (kind, number) {
            (3, _) | (_, 5..) | (0 | 4, 0) => None,
            (2, 4) => Some(Clue::Word("x".into())),
            _ => Some(Clue::Number(number)),
        };
        let mut clues = Clues::new(size, cells.iter().map(clue).collect());
        if legend.regions {
            clues = clues.with_some_regions(cells.iter().map(|cell| cell.1.checked_sub(1)));
        }
        let text = [write_clues(&clues, &legend), write_clues(&clues, &legend)].join("\n");
        let all = read_clues(&text, &legend, ReadOptions::default()).into_iter();
        let all: Vec<_> = all.map(|found| found.map(|it| it.clues)).collect();
        prop_assert_eq!(all, vec![Ok(clues.clone()); 2], "{}", text);

        let values = legend.first_value.map_or(Values::Shading, |first| Values::Range { first, last: first + 1 });
        let value = |cell| legend.first_value.unwrap_or(0) + cells[size.index(cell)].1 % 2;
        let answer = crate::puzzle::Answer::from_fn(size, value);
        for notation in [Notation::Grid, Notation::Compact] {
            let text = write_answer(&clues, &answer, values, notation);
            prop_assert_eq!(read_answer(&text, &clues, values).map(|it| it.0), Ok(answer.clone()), "{}", text);
        }
    }

    #[test]
    fn any_text_gives_puzzles_or_errors(
        kind in 0..5usize,
        pieces in prop::collection::vec(prop::sample::select(vec![
            "\n", "\n", "\n", "\n\n", " ", " ", ",", "\t", "\"", "0", "1", "1", "2", "2", "3", "a", "b", "x", "é", ".", "*", "#",
            "-", "--", "/", "|", "[", "]", ";", "2x2:", "2j:", "_", "1..2..3.", "row", ":",
        ]), 0..24),
    ) {
        let (text, legend) = (pieces.concat(), [sudoku, binairo, akari, stars, jigsaw][kind]());
        let all = read_clues(&text, &legend, ReadOptions::default());
        prop_assert!(!all.is_empty());
        for values in [Values::Shading, Values::Range { first: 1, last: 2 }] {
            drop(read_answer(&text, &one("1.\n.x", &akari()), values));
        }
    }
}

#[test]
fn no_puzzle_passes_for_a_title_and_no_count_for_a_puzzle() {
    let legend = legend(true, false, None, &[]);
    let read = |text| summary(text, &legend);
    assert_eq!(read("BAA ACA ABC\n\n1 2\n2 1\n1 1"), "error 1:1 | 12/21/11");
    assert_eq!(read("Try the new\n\n1 2\n2 1\n1 1"), "12/21/11");
    assert_eq!(read("1\n3\n3\n\n1 2 3\n2 3 1\n3 1 2"), "123/231/312");
}

#[test]
fn dashes_under_the_header_of_one_row_are_that_row() {
    let numbers = legend(true, false, None, &[]);
    assert_eq!(summary("1 4\n- - - -", &numbers), "....");
    assert_eq!(one("1 4\n-------", &numbers).cells.len(), 2);
}

#[test]
fn a_row_of_labels_of_three_digits_is_no_row_of_boxes() {
    let labels = |row| format!("{row}01 {row}02 {row}03 {row}04 {row}05\n");
    let text = ". . . . .\n".repeat(5) + "\n" + &String::from_iter((1..=5).map(labels));
    let regions = one(&text, &jigsaw()).regions.unwrap();
    assert_eq!(regions, Vec::from_iter(1..=25));
}
