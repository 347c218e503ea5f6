//! Clauses as a typed formula.

use std::fmt::{self, Display};

use super::syntax::{Style, own_numbers, quoted_unless_plain};
use crate::sat::{Formula, Var};

/// The formula as text that [`read`](super::read) turns back into it, for `to_string` or `write!`.
pub fn display(formula: &Formula) -> impl Display + '_ {
    Whole(formula)
}

struct Whole<'a>(&'a Formula);

impl Display for Whole<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A formula of more literals gets a line for each clause.
        const LITERALS_ON_ONE_LINE: usize = 24;

        let formula = self.0;
        // Beside an atom `x(1)`, the name `x_1` would be read as that atom.
        let has_subscript = |var| {
            formula.given_name(var).is_some_and(|name| {
                name.rsplit_once('_')
                    .is_some_and(|(_, last)| last.parse::<i64>().is_ok())
            })
        };
        let quotes_indices = formula.vars().any(has_subscript);
        let spelling = |var| {
            let name = formula.name(var);
            if quotes_indices {
                quoted_unless_plain(&name).into_owned()
            } else {
                Style::Ascii.atom(&name).into_owned()
            }
        };
        if needs_declaration(formula) {
            f.write_str("vars:")?;
            formula
                .vars()
                .try_for_each(|var| write!(f, " {}", spelling(var)))?;
            f.write_str("\n")?;
        }
        if formula.num_clauses() == 0 {
            f.write_str("true")?;
        }
        let and = if formula.num_literals() > LITERALS_ON_ONE_LINE {
            " &\n"
        } else {
            " & "
        };
        for (index, clause) in formula.clauses().enumerate() {
            write!(f, "{}(", if index == 0 { "" } else { and })?;
            for (position, &lit) in clause.iter().enumerate() {
                let or = if position == 0 { "" } else { " | " };
                let not = if lit.is_positive() { "" } else { "!" };
                write!(f, "{or}{not}{}", spelling(lit.var()))?;
            }
            f.write_str(")")?;
        }
        f.write_str("\n")
    }
}

/// Whether the clauses alone would read back with other variables, or in another order.
fn needs_declaration(formula: &Formula) -> bool {
    let mut seen = vec![false; formula.num_vars()];
    let mut order: Vec<Var> = formula.clauses().flatten().map(|lit| lit.var()).collect();
    order.retain(|var| !std::mem::replace(&mut seen[var.index()], true));
    if order.len() < formula.num_vars() {
        return true;
    }
    match own_numbers(order.iter().map(|&var| formula.name(var))) {
        Some(numbered) => numbered != order,
        None => !order.is_sorted(),
    }
}
