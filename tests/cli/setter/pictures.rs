//! The manual's pictures of techniques and of kinds are drawn by the product.
//! `UPDATE_PICTURES=1 cargo test --test cli pictures` redraws them.

use std::fs;
use std::path::Path;

use super::{json_lines, on_grid};
use crate::support::Scratch;

/// Each picture's name, which starts with its technique, and the puzzle whose first such step it is.
const PICTURES: [(&str, &str); 15] = [
    ("neighbours", "32513/45211/25435/31145/13553"),
    ("duplicates", "22513/43232/15242/24353/32124"),
    ("corridor", "12341"),
    ("sandwich", "51122/24531/41243/11124/12451"),
    ("triple", "22412/12243/32224/54321/45522"),
    ("pair", "25312/13215/34154/45532/22411"),
    ("corner.two", "54314/15413/45523/52331/34254"),
    ("corner.three", "24311/12351/53124/34132/41245"),
    ("walled-in", "25445/13152/51254/41335/14512"),
    ("offset-pair", "23425/12351/55114/21443/14332"),
    ("last-exit", "13445/43253/55143/51322/24534"),
    ("cut", "32134/51542/11531/35421/53512"),
    ("supposition", "12531/35254/41435/54143/25321"),
    ("long-supposition", "42153/54325/21432/25431/13254"),
    ("cases", "15141/42154/54352/43314/31523"),
];

/// Puzzles with one solution each, whose lines are apart by `/`.
const KINDS: [(&str, &str); 6] = [
    (
        "slitherlink",
        "5 5/3 2 - 2 3/- 2 3 - 3/1 1 - 1 2/2 - 2 3 -/3 2 - 3 2",
    ),
    (
        "masyu",
        "5 5/- - b - -/- w - - -/- - w w -/- - - - -/b - - w -",
    ),
    ("nonogram", "5 5/2/4/4/4/2/1 1/5/5/3/1"),
    (
        "kakuro",
        "5 5/- 3, 11, - -/,4 0 0 23, -/,9 0 0 0 16,/- ,24 0 0 0/- - ,16 0 0",
    ),
    (
        "killer",
        "4 4/3 - 8 6/5 - - -/- 7 - 4/7 - - -/1 1 2 3/4 2 2 3/4 5 5 6/7 7 5 6",
    ),
    (
        "shikaku",
        "5 5/6 - - - 6/- - - - -/- 4 - - -/- - - - 2/3 - 4 - -",
    ),
];

#[track_caller]
fn assert_stored(file: &str, picture: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs")
        .join(file);
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        fs::write(&path, picture).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap();
    assert!(stored.lines().eq(picture.lines()), "{file} is out of date");
}

#[test]
fn the_manual_shows_solved_kinds_as_they_are_drawn_today() {
    const SIDE: usize = 150;
    let mut all = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {SIDE}\">\n",
        SIDE * KINDS.len()
    );
    for (at, (kind, puzzle)) in KINDS.into_iter().enumerate() {
        let args = ["puzzle", "draw", "--rules", kind, "--solution", "-"];
        let run = Scratch::new().pipe(&args, puzzle.replace('/', "\n"));
        assert_eq!(run.stderr, "", "{kind}");
        let (picture, x) = (run.exits(0), at * SIDE);
        let (_, rest) = picture.split_once(" viewBox").unwrap();
        all += &format!("<svg x=\"{x}\" width=\"{SIDE}\" height=\"{SIDE}\" viewBox{rest}");
    }
    assert_stored("img/kinds.svg", &(all + "</svg>\n"));
}

#[test]
fn the_manual_shows_each_technique_as_it_is_drawn_and_told_today() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let page = fs::read_to_string(docs.join("reference/hitori.md")).unwrap();
    for (name, puzzle) in PICTURES {
        let technique = name.split('.').next().unwrap();
        let explanation = &json_lines(&on_grid("explain --json", puzzle).stdout)[0];
        let steps = explanation["steps"].as_array().unwrap();
        let at = steps
            .iter()
            .position(|step| step["technique"] == technique)
            .expect(name);
        let picture = on_grid(&format!("draw --step {}", at + 1), puzzle).exits(0);
        let file = format!("img/techniques/{}.svg", name.replace('.', "-"));
        assert_stored(&file, &picture);
        let sentence = steps[at]["text"].as_str().unwrap();
        assert!(
            page.contains(&file) && page.contains(sentence),
            "{name}: {sentence}"
        );
    }
}
