use roxmltree::{Document, ParsingOptions};

use super::{REFERENCE, hitori, mixed_folder, on_grid};
use crate::support::Scratch;

fn parse(markup: &str) -> Document<'_> {
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(markup, options).unwrap()
}

fn texts(markup: &str) -> Vec<String> {
    let document = parse(markup);
    let texts = document
        .descendants()
        .filter(|node| node.has_tag_name("text"));
    texts
        .map(|node| node.text().unwrap_or_default().to_owned())
        .collect()
}

/// The row and column of each filled cell, from 0.
fn filled(markup: &str) -> Vec<[u32; 2]> {
    let document = parse(markup);
    let cells = document
        .descendants()
        .filter(|node| node.attribute("width") == Some("40"));
    cells
        .map(|cell| {
            ["y", "x"].map(|axis| cell.attribute(axis).unwrap().parse::<u32>().unwrap() / 40)
        })
        .collect()
}

#[test]
fn a_puzzle_shows_its_numbers_and_a_solution_its_shading_too() {
    let [puzzle, solution] = ["draw", "draw --solution"].map(|it| on_grid(it, REFERENCE).exits(0));
    assert_eq!(texts(&puzzle).concat(), REFERENCE.replace('/', ""));
    assert_eq!(texts(&puzzle), texts(&solution));
    assert!(filled(&puzzle).is_empty());
    assert_eq!(
        filled(&solution),
        [[0, 0], [0, 3], [1, 2], [2, 0], [3, 1], [3, 3], [4, 4]]
    );
}

#[test]
fn a_title_stays_text_and_an_empty_board_is_drawn() {
    for words in ["draw --title <b>&\"", "draw --sheet --title <b>&\""] {
        for rows in [REFERENCE, ""] {
            assert_eq!(texts(&on_grid(words, rows).exits(0))[0], "<b>&\"");
        }
    }
}

#[test]
fn a_sheet_has_pages_of_puzzles_and_then_of_answers() {
    let scratch = Scratch::new();
    scratch.write(
        "week.txt",
        hitori(&scratch, "generate --size 8 --count 7 --seed 1").exits(0),
    );
    hitori(&scratch, "draw week.txt -o week.html").exits(0);
    let html = scratch.read("week.html");
    let pages: Vec<_> = html.split("<section>").skip(1).collect();
    let count =
        |needle: &str| -> Vec<_> { pages.iter().map(|p| p.matches(needle).count()).collect() };
    assert_eq!(count("8×8, medium"), [6, 1, 0]);
    assert_eq!(count(">Answers<"), [0, 0, 1]);
    assert_eq!(count(">7.<"), [0, 1, 1]);

    hitori(&scratch, "draw week.txt -o week.svg").exits(0);
    assert!(
        parse(&scratch.read("week.svg"))
            .root_element()
            .has_tag_name("svg")
    );
    assert_eq!(texts(&scratch.read("week.svg")), texts(&html));
    assert!(filled(&hitori(&scratch, "draw week.txt --no-answers").exits(0)).is_empty());
}

#[test]
fn a_sheet_warns_of_puzzles_that_are_not_fit_to_print() {
    let run = hitori(&mixed_folder(), "draw set").says(2, "c.txt has several solutions");
    let texts = texts(&run.says(2, "d.txt has no solution").stdout);
    assert!(
        ["5×5, easy", "one of several", "no solution"]
            .iter()
            .all(|it| texts.contains(&it.to_string()))
    );
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let scratch = mixed_folder();
    hitori(&scratch, "draw set/d.txt --solution -o out.svg").says(1, "no solution");
    hitori(&scratch, "draw set/a.txt --step 99 -o out.svg").says(2, "there is no step 99");
    hitori(&scratch, "draw set --solution -o out.svg").says(2, "one puzzle");
    hitori(&scratch, "draw set/a.txt -o out.pdf").says(2, "browser");
    assert!(!scratch.path("out.svg").exists() && !scratch.path("out.pdf").exists());
}

/// The scale of each grid on each page of a sheet.
fn scales(html: &str) -> Vec<Vec<String>> {
    let scale = |rest: &str| rest.split(')').next().unwrap().to_owned();
    let page = |page: &str| page.split("scale(").skip(1).map(scale).collect();
    html.split("<section>").skip(1).map(page).collect()
}

#[test]
fn paper_and_puzzles_to_a_page_can_be_chosen_and_equal_puzzles_are_equally_large() {
    let scratch = Scratch::new();
    let puzzles = hitori(&scratch, "generate --size 10 --count 7 --seed 1").exits(0);
    scratch.write("week.txt", puzzles);
    for (flags, counts, css) in [
        ("", &[6, 1][..], "size: auto"),
        ("--per-page 3 --paper A4", &[3, 3, 1], "size: a4"),
        ("--paper a5", &[2, 2, 2, 1], "width: 124mm"),
    ] {
        let html = hitori(
            &scratch,
            format!("draw week.txt --no-answers {flags}").trim(),
        )
        .exits(0);
        let pages = scales(&html);
        assert_eq!(pages.iter().map(Vec::len).collect::<Vec<_>>(), counts);
        assert!(pages.concat().iter().all(|scale| *scale == pages[0][0]));
        assert!(html.contains(css), "{flags}");
    }
    hitori(&scratch, "draw week.txt --per-page 0").exits(2);
}

#[test]
fn a_puzzle_in_letters_is_drawn_in_letters() {
    for rows in ["aab/bca/cbb", "AAB/BCA/CBB", "1a/a2"] {
        let drawn = texts(&on_grid("draw", rows).exits(0)).concat();
        assert_eq!(drawn, rows.replace(['/', ' '], ""));
    }
}
