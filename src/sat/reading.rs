//! Telling DIMACS from a typed formula.

use super::{Formula, dimacs, typed};
use crate::ParseError;
use crate::text::{lines, refuse_workbook};

/// A formula, and what was amiss in its text without being fatal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The formula.
    pub formula: Formula,
    /// A strict reader treats these as errors.
    pub warnings: Vec<ParseError>,
}

impl From<Formula> for Reading {
    fn from(formula: Formula) -> Self {
        Self {
            formula,
            warnings: Vec::new(),
        }
    }
}

/// Reads [`dimacs`] or a [`typed`] formula. A text is DIMACS if it has a `p cnf` line or if integers
/// follow its comments, so `p | y` and `c | d` are typed clauses.
///
/// # Errors
/// Those of [`dimacs::read`] and [`typed::read`].
pub fn parse(text: &str) -> Result<Reading, ParseError> {
    refuse_workbook(text)?;
    let filled = lines(text)
        .map(|(_, line)| line.trim_start())
        .filter(|line| !line.is_empty());
    let mut data = filled.filter(|line| !line.starts_with(['c', '#', '%']));
    let first = data.next();
    // No typed formula starts with a number, so the DIMACS reader has the better error for one.
    let is_numeric = |line| starts_with_integer(line) || is_hard_clause(line);
    if first.is_some_and(is_numeric) || first.into_iter().chain(data).any(is_header) {
        return dimacs::read(text);
    }
    let only_comments = first.is_none() && !text.contains(['|', '&', '∨', '∧']);
    typed::read(text).map(Reading::from).map_err(|error| {
        if only_comments {
            dimacs::nothing_to_read()
        } else {
            error
        }
    })
}

fn starts_with_integer(line: &str) -> bool {
    line.strip_prefix(['-', '+', '−'])
        .unwrap_or(line)
        .starts_with(|c: char| c.is_ascii_digit())
}

/// MaxSAT's `h 1 -2 0`, which the DIMACS reader will refuse by name.
fn is_hard_clause(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next() == Some("h")
        && words.next_back() == Some("0")
        && words.all(|word| word.parse::<i64>().is_ok())
}

/// `p cnf`, or a relative such as `p wcnf` that the DIMACS reader will refuse by name.
fn is_header(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("p"))
        && words.next().is_some_and(|word| {
            word.bytes().all(|b| b.is_ascii_alphabetic())
                && word.to_ascii_lowercase().ends_with("nf")
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_content_decides_the_notation() {
        let size = |text| parse(text).map(|r| (r.formula.num_vars(), r.formula.num_clauses()));
        assert_eq!(size("p | y"), Ok((2, 1)));
        assert_eq!(size("p |cnf"), Ok((2, 1)));
        assert_eq!(size("c | d\ncyan"), Ok((3, 2)));
        assert_eq!(size("c | d\n-3 0"), Ok((3, 1)));
        assert_eq!(size("c | d\np cnf 5 0"), Ok((5, 0)));
        assert_eq!(size("% by hand\n-3 0"), Ok((3, 1)));
        assert!(size("h 1 0").unwrap_err().message.contains("MaxSAT"));
        for nothing in ["", " \n", "c just a comment\nc\n", "# title"] {
            assert_eq!(size(nothing), Err(dimacs::nothing_to_read()));
        }
    }
}
