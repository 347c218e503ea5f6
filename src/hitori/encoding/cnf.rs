//! An encoded Hitori puzzle.

use std::fmt;

use super::Encoding;
use crate::hitori::{Cell, Shading, Size};
use crate::puzzle::{self, Atoms, Values};
use crate::sat::{Formula, Lit, Model, Var};

/// A puzzle as a formula. It displays as DIMACS, with comments that name each variable and the rule
/// behind each group of clauses.
#[derive(Clone, Debug)]
pub struct Cnf(pub(crate) puzzle::Cnf);

impl Cnf {
    /// The clauses.
    pub fn formula(&self) -> &Formula {
        self.0.formula()
    }

    /// The shading that a model of the formula stands for.
    pub fn decode(&self, model: &Model) -> Shading {
        Shading::from_fn(self.size(), |cell| model.satisfies(self.shaded(cell)))
    }

    pub(super) fn new(size: Size, encoding: Encoding) -> Self {
        let (Size { width, height }, encoding) = (size, encoding.name());
        let mut cnf = puzzle::Cnf::new(Atoms::all(size, Values::Shading));
        cnf.heading = vec![
            format!("Hitori, width {width} and height {height}, in the encoding `{encoding}`."),
            format!("Variable (row - 1) * {width} + column is true when that cell is shaded."),
        ];
        cnf.legend = vec!["r1c2: the cell in row 1, column 2 is shaded".to_owned()];
        Self(cnf)
    }

    pub(super) fn size(&self) -> Size {
        self.0.atoms.size()
    }

    /// The literal "this cell is shaded".
    pub(super) fn shaded(&self, cell: Cell) -> Lit {
        Var::from_index(self.size().index(cell)).positive()
    }

    pub(super) fn begin(&mut self, rule: usize, title: &str) {
        self.0.begin(rule, title);
    }

    pub(super) fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.0.add(clause);
    }
}

impl fmt::Display for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
