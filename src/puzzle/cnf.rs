//! An encoded puzzle: its clauses in groups by rule, and what its variables mean.

use std::fmt;
use std::ops::Range;

use super::{Atoms, Cell, Mark, State};
use crate::logic::schema::{Edges, Layer, Schema};
use crate::sat::{Formula, Lit, Var, dimacs};
use crate::text::printable;

/// A puzzle as a formula. It displays as DIMACS, with comments that name each variable and the rule
/// behind each group of clauses.
#[derive(Clone, Debug)]
pub(crate) struct Cnf {
    pub(crate) atoms: Atoms,
    /// The first lines of comment.
    pub(crate) heading: Vec<String>,
    /// A line for each kind of variable, as `EXAMPLE: MEANING`.
    pub(crate) legend: Vec<String>,
    /// The layers that the atoms are named after, as in `digit(1,2,5)` and `line(1,2,right)`.
    /// Without any they are `r1c2` and `r1c2_5`.
    schema: Schema,
    /// Without names: a large board has a million variables, so they are made when asked for.
    formula: Formula,
    /// The first variables after the atoms.
    helpers: Vec<Helper>,
    groups: Vec<Group>,
}

/// Consecutive clauses with one purpose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    /// From 1.
    pub(crate) rule: usize,
    /// What they say, as a phrase in lower case.
    pub(crate) title: String,
    /// Their positions in the formula.
    pub(crate) clauses: Range<usize>,
}

/// A kind of helper variable that speaks of one cell.
#[derive(Debug)]
pub(crate) struct Role {
    /// What follows the cell in its name. A last `{}` stands for its number.
    suffix: &'static str,
    legend: &'static str,
}

impl Role {
    pub(crate) const fn new(suffix: &'static str, legend: &'static str) -> Self {
        Self { suffix, legend }
    }
}

#[derive(Clone, Copy, Debug)]
struct Helper {
    role: &'static Role,
    cell: u32,
    number: u32,
}

impl Cnf {
    /// A formula with the atoms' variables and no clauses.
    pub(crate) fn new(atoms: Atoms) -> Self {
        Self {
            formula: Formula::new(atoms.len()),
            atoms,
            heading: Vec::new(),
            legend: Vec::new(),
            schema: Schema::default(),
            helpers: Vec::new(),
            groups: Vec::new(),
        }
    }

    /// Names the atoms after the layers that some rules declare.
    pub(crate) fn name_after(&mut self, schema: &Schema) {
        self.schema.clone_from(schema);
        if let Some(Layer {
            name,
            has_none: true,
            ..
        }) = &schema.grid
        {
            self.legend
                .push(format!("{name}(1,2,0): r1c2 has no value"));
        }
        if let Some((
            Layer {
                name, has_values, ..
            },
            edges,
        )) = &schema.edges
        {
            let (value, what) = match (has_values, edges) {
                (_, Edges::Borders) => ("", "a border parts r1c2 from the cell on its right"),
                (false, Edges::Around) => ("", "a line runs along the right side of r1c2"),
                (false, Edges::Between) => ("", "a line joins r1c2 to the cell on its right"),
                (true, _) => (",1", "the edge on the right of r1c2 has the value 1"),
            };
            self.legend
                .push(format!("{name}(1,2,right{value}): {what}"));
        }
    }

    /// Starts the group that the next clauses belong to.
    pub(crate) fn begin(&mut self, rule: usize, title: impl Into<String>) {
        let next = self.formula.num_clauses();
        self.groups.push(Group {
            rule,
            title: title.into(),
            clauses: next..next,
        });
    }

    /// Adds a clause to the latest group. A variable that is new here is a helper with no role.
    pub(crate) fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.formula.add_clause(clause);
        let group = self.groups.last_mut().expect("a group was begun");
        group.clauses.end += 1;
    }

    /// Adds a helper that has a role. These come before any that has none.
    pub(crate) fn helper(&mut self, role: &'static Role, cell: Cell, number: u32) -> Lit {
        debug_assert_eq!(
            self.formula.num_vars(),
            self.atoms.len() + self.helpers.len()
        );
        let is_same = |last: &Helper| std::ptr::eq(last.role, role);
        if !self.helpers.last().is_some_and(is_same)
            && !self.legend.iter().any(|it| it == role.legend)
        {
            self.legend.push(role.legend.to_owned());
        }
        let cell = self.atoms.size().index(cell) as u32;
        self.helpers.push(Helper { role, cell, number });
        self.formula.new_var().positive()
    }

    /// Rules out every answer that has all these marks. The new clause is in no group.
    pub(crate) fn exclude(&mut self, marks: impl IntoIterator<Item = Mark>) {
        let literals = marks.into_iter().filter_map(|mark| self.atoms.lit(mark));
        self.formula.add_clause(literals.map(|lit| !lit));
    }

    pub(crate) fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The groups that have clauses, in order.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &Group> {
        self.groups.iter().filter(|group| !group.clauses.is_empty())
    }

    fn helper_of(&self, var: Var) -> Option<&Helper> {
        self.helpers.get(var.index().checked_sub(self.atoms.len())?)
    }

    /// The cell that a variable speaks of, if it is about one.
    pub(crate) fn cell_of(&self, var: Var) -> Option<Cell> {
        match self.helper_of(var) {
            Some(helper) => Some(self.atoms.size().cell(helper.cell as usize)),
            None => Some(self.atoms.mark_of(var)?.cell),
        }
    }

    /// A variable's name, which no other has.
    pub(crate) fn name(&self, var: Var) -> String {
        if let Some(&Helper { role, cell, number }) = self.helper_of(var) {
            let cell = self.atoms.size().cell(cell as usize);
            return match role.suffix.strip_suffix("{}") {
                Some(stem) => format!("{cell}_{stem}{number}"),
                None => format!("{cell}_{}", role.suffix),
            };
        }
        let Some(Mark { cell, side, state }) = self.atoms.mark_of(var) else {
            return format!("helper{}", var.index() + 1 - self.atoms.len());
        };
        let (row, col) = (cell.row + 1, cell.col + 1);
        let layer = match side {
            Some(_) => self.schema.edges.as_ref().map(|it| &it.0),
            None => self.schema.grid.as_ref(),
        };
        let side = side.map_or(String::new(), |side| format!(",{side}"));
        match (layer, state) {
            (
                Some(Layer {
                    name,
                    words,
                    has_values: true,
                    ..
                }),
                State::Is(value),
            ) => {
                let word = value.checked_sub(1).and_then(|at| words.get(at as usize));
                let value = word.cloned().unwrap_or_else(|| value.to_string());
                format!("{name}({row},{col}{side},{value})")
            }
            (Some(Layer { name, .. }), _) => format!("{name}({row},{col}{side})"),
            (None, State::Is(value)) => format!("{cell}_{value}"),
            (None, _) => cell.to_string(),
        }
    }
}

impl fmt::Display for Cnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.heading {
            writeln!(f, "c {}", printable(line))?;
        }
        if !self.legend.is_empty() {
            writeln!(f, "c The names below read like this:")?;
        }
        for line in &self.legend {
            writeln!(f, "c   {}", printable(line))?;
        }
        for group in self.groups() {
            let (title, clauses) = (
                printable(&group.title),
                dimacs::clause_numbers(group.clauses.clone()),
            );
            writeln!(f, "c Rule {}: {title} ({clauses})", group.rule)?;
        }
        for var in self.formula.vars() {
            writeln!(f, "c var {} {}", var.to_dimacs(), self.name(var))?;
        }
        dimacs::display(&self.formula).fmt(f)
    }
}
