//! The texts that the workbench offers.

use serde::{Deserialize, Serialize};

use crate::api::ApiError;
use crate::puzzle::rules::SHIPPED;

/// A file of `examples/`: its name, its title and its text.
macro_rules! shipped {
    ($name:literal, $title:literal) => {
        (
            $name,
            $title,
            include_str!(concat!("../../../examples/", $name, ".sat")),
        )
    };
}

/// Each opens with a comment of one line that says what it is.
const EXAMPLES: [(&str, &str, &str); 7] = [
    (
        "syllogism",
        "A valid argument",
        "# Implication is transitive: this is true in every row of its truth table.\n\
         (p → q) ∧ (q → r) → (p → r)\n",
    ),
    (
        "growth",
        "Distribution or Tseitin",
        "# Each further pair doubles the distributed CNF, and adds three clauses to Tseitin's.\n\
         (a ∧ b) ∨ (c ∧ d) ∨ (e ∧ f) ∨ (g ∧ h)\n",
    ),
    shipped!("riddle", "Knights and knaves"),
    shipped!("queens", "Eight queens"),
    shipped!("pigeonhole", "Pigeons and holes"),
    shipped!("map", "Colouring a map"),
    shipped!("timetable", "A timetable"),
];

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogicExamplesArgs {}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LogicExample {
    name: String,
    title: String,
    about: String,
    text: String,
    /// For a text with `grid:`.
    puzzle: Option<String>,
}

pub(super) fn list(_: LogicExamplesArgs) -> Result<Vec<LogicExample>, ApiError> {
    let example = |(name, title, text): (&str, &str, &str)| LogicExample {
        name: name.into(),
        title: title.into(),
        about: text
            .lines()
            .take(1)
            .map(|line| line.trim_start_matches(['#', ' ']))
            .collect(),
        text: text.into(),
        puzzle: None,
    };
    let sudoku = LogicExample {
        name: "sudoku".into(),
        title: "Sudoku".into(),
        about: "The rules of a puzzle: change them, and play what comes of it.".into(),
        text: SHIPPED[0].text.into(),
        puzzle: Some("1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n".into()),
    };
    let kind = LogicExample {
        name: "kind".into(),
        title: "A kind of your own".into(),
        about: "Kurodoko in three rules: a start for a puzzle that you invent.".into(),
        text: include_str!("../../../examples/kinds/kurodoko.sat").into(),
        puzzle: Some("6 . 5 .\n. . . .\n. 5 . .\n5 . . .\n".into()),
    };
    let puzzles = [sudoku, kind];
    Ok(EXAMPLES.map(example).into_iter().chain(puzzles).collect())
}
