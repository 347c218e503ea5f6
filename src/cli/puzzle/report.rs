//! The line of JSON that a batch prints for a puzzle.

use serde::Serialize;

use super::game::Solution;
use super::input::Entry;
use crate::cli::exit::Failure;
use crate::cli::output;
use crate::puzzle::{Grade, Rating};

#[derive(Serialize)]
pub(super) struct JsonLine<'a, T> {
    source: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<usize>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unique: Option<bool>,
    #[serde(flatten)]
    pub(super) solution: Option<Solution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) message: Option<&'a str>,
    #[serde(flatten)]
    details: T,
}

impl<'a, T> JsonLine<'a, T> {
    /// A line that ends with the fields of `details`.
    pub(super) fn new(entry: &'a Entry, solvable: Result<bool, &'a Failure>, details: T) -> Self {
        Self {
            source: &entry.source,
            index: entry.index,
            status: match solvable {
                Ok(true) => "solved",
                Ok(false) => "unsolvable",
                Err(failure) => failure.status(),
            },
            unique: None,
            solution: None,
            count: None,
            message: solvable.err().map(|failure| failure.message.as_str()),
            details,
        }
    }
}

/// Prints the line of `explain` and `grade`, which ends with the fields of `details`.
pub(super) fn print_rating(
    entry: &Entry,
    rating: Result<Rating, &Failure>,
    details: impl Serialize,
) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Graded<T> {
        grade: Option<Grade>,
        #[serde(flatten)]
        details: T,
    }

    let (unique, grade) = match rating {
        Ok(Rating::Graded(grade)) => (Some(true), Some(grade)),
        Ok(Rating::SeveralSolutions) => (Some(false), None),
        _ => (None, None),
    };
    let solvable = rating.map(|rating| rating != Rating::NoSolution);
    let mut line = JsonLine::new(entry, solvable, Graded { grade, details });
    line.unique = unique;
    output::print_json(&line)
}
