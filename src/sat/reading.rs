//! What a reader of formulas gives.

use super::Formula;
use crate::ParseError;

/// A formula, and what was amiss in its text without being fatal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The formula.
    pub formula: Formula,
    /// A strict reader treats these as errors.
    pub warnings: Vec<ParseError>,
    /// How a text was read where books or tools would differ. These are never errors.
    pub notes: Vec<ParseError>,
}

impl From<Formula> for Reading {
    fn from(formula: Formula) -> Self {
        Self {
            formula,
            warnings: Vec::new(),
            notes: Vec::new(),
        }
    }
}
