//! A formula exactly as it was written: repeated literals, tautologies, empty clauses, unused
//! variables and the order of everything are kept, because traces, boards and exercises show them.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{Lit, Model, Var};
use crate::text::excerpt;

/// A conjunction of clauses over variables that may have names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formula {
    num_vars: usize,
    /// The literals of all clauses, end to end.
    literals: Vec<Lit>,
    /// Where each clause ends in `literals`.
    ends: Vec<u32>,
    /// Shared among copies until one of them renames.
    names: Arc<Names>,
    /// The variables from this position on were added by a conversion, not written by the user.
    first_helper: Option<usize>,
    /// The variables that the text itself asks to count and list models over, in order.
    projection: Option<Vec<Var>>,
}

/// The names that were given. A default name such as `x1` is never stored for its own variable.
#[derive(Clone, Debug, Default)]
struct Names {
    of: FxHashMap<Var, Arc<str>>,
    /// The inverse, made when it is first asked for: a large formula is often only solved.
    by_name: OnceLock<FxHashMap<Arc<str>, Var>>,
}

impl Names {
    fn owner(&self, name: &str) -> Option<Var> {
        let inverse = || {
            self.of
                .iter()
                .map(|(&var, name)| (name.clone(), var))
                .collect()
        };
        self.by_name.get_or_init(inverse).get(name).copied()
    }
}

impl PartialEq for Names {
    fn eq(&self, other: &Self) -> bool {
        self.of == other.of
    }
}

impl Eq for Names {}

/// Why a variable cannot take a name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// Another variable has it.
    #[error("two variables are named {}", excerpt(.0))]
    Taken(String),
    /// No notation could hold it.
    #[error("a name cannot be empty, hold a control character, or start or end with a space")]
    Malformed,
}

impl Formula {
    /// A formula with this many variables and no clauses.
    pub fn new(num_vars: usize) -> Self {
        Self {
            num_vars,
            ..Self::default()
        }
    }

    /// How many variables it has, used or not.
    pub fn num_vars(&self) -> usize {
        self.num_vars
    }

    /// How many clauses it has.
    pub fn num_clauses(&self) -> usize {
        self.ends.len()
    }

    /// How many literals its clauses hold together.
    pub fn num_literals(&self) -> usize {
        self.literals.len()
    }

    /// Its variables, in order.
    pub fn vars(&self) -> impl ExactSizeIterator<Item = Var> + Clone + use<> {
        (0..self.num_vars).map(Var::from_index)
    }

    /// How many of its variables, the first ones, the user wrote. The others are helpers.
    pub(crate) fn num_atoms(&self) -> usize {
        self.first_helper.unwrap_or(self.num_vars)
    }

    /// Whether a conversion to clauses added this variable. Models and counts leave it out.
    pub(crate) fn is_helper(&self, var: Var) -> bool {
        var.index() >= self.num_atoms()
    }

    /// Adds a helper variable. Every variable added later is one too.
    pub(crate) fn new_helper(&mut self) -> Var {
        self.first_helper.get_or_insert(self.num_vars);
        self.new_var()
    }

    /// Makes counts and lists of models range over these variables alone.
    pub(crate) fn set_projection(&mut self, mut vars: Vec<Var>) {
        vars.sort_unstable();
        vars.dedup();
        self.projection = Some(vars);
    }

    /// The variables that counts and lists of models range over, in order; `None` for all.
    pub(crate) fn shown_vars(&self) -> Option<Vec<Var>> {
        let atoms = || Some(self.vars().take(self.first_helper?).collect());
        self.projection.clone().or_else(atoms)
    }

    /// The same variables, with no clause.
    pub(crate) fn without_clauses(&self) -> Self {
        Self {
            literals: Vec::new(),
            ends: Vec::new(),
            names: self.names.clone(),
            projection: self.projection.clone(),
            ..*self
        }
    }

    /// The same clauses at the same positions, each sorted and without repeated literals.
    pub(crate) fn with_sorted_clauses(&self) -> Self {
        let (mut result, mut sorted) = (self.without_clauses(), Vec::new());
        for clause in self.clauses() {
            clause.clone_into(&mut sorted);
            sorted.sort_unstable();
            sorted.dedup();
            result.add_clause(sorted.iter().copied());
        }
        result
    }

    /// Adds a variable.
    pub fn new_var(&mut self) -> Var {
        self.num_vars += 1;
        Var::from_index(self.num_vars - 1)
    }

    /// Adds a clause, and any variables up to those that it mentions.
    ///
    /// # Panics
    /// If the formula would hold 2³² literals.
    pub fn add_clause(&mut self, clause: impl IntoIterator<Item = Lit>) {
        for lit in clause {
            self.declare(lit.var());
            self.literals.push(lit);
        }
        let end = u32::try_from(self.literals.len()).expect("fewer than 2^32 literals");
        self.ends.push(end);
    }

    /// Makes room for so many more clauses and literals.
    pub(crate) fn reserve(&mut self, clauses: usize, literals: usize) {
        self.ends.reserve(clauses);
        self.literals.reserve(literals);
    }

    /// Adds any missing variables up to this one.
    pub(crate) fn declare(&mut self, var: Var) {
        self.num_vars = self.num_vars.max(var.index() + 1);
    }

    /// The clause at a position counted from 0.
    ///
    /// # Panics
    /// If there is no such clause.
    #[inline]
    pub fn clause(&self, index: usize) -> &[Lit] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.literals[start as usize..self.ends[index] as usize]
    }

    /// Its clauses, in order.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[Lit]> + DoubleEndedIterator + Clone {
        (0..self.num_clauses()).map(|index| self.clause(index))
    }

    /// The position of the first clause that the model leaves false.
    pub fn falsified_clause(&self, model: &Model) -> Option<usize> {
        self.clauses()
            .position(|clause| !clause.iter().any(|&lit| model.satisfies(lit)))
    }

    /// A model that one of our own solvers found. A wrong one is a bug, and must never be shown.
    pub(crate) fn checked(&self, model: Model) -> Model {
        assert_eq!(self.falsified_clause(&model), None, "the model is wrong");
        model
    }

    /// A variable's name, unique in the formula: the given one, or else `x1`, `x2`, …
    pub fn name(&self, var: Var) -> Cow<'_, str> {
        if let Some(name) = self.given_name(var) {
            return name.into();
        }
        let mut name = default_name(var);
        while self.names.owner(&name).is_some() {
            name.push('_');
        }
        name.into()
    }

    /// The name that a variable was given, if it differs from its default.
    pub(crate) fn given_name(&self, var: Var) -> Option<&str> {
        self.names.of.get(&var).map(|name| &**name)
    }

    /// The variable with this [name](Self::name), if there is one.
    pub fn var_named(&self, name: &str) -> Option<Var> {
        self.names.owner(name).or_else(|| {
            let number = name.strip_prefix('x')?.trim_end_matches('_').parse().ok()?;
            let var = Lit::from_dimacs(number)?.var();
            (var.index() < self.num_vars && self.name(var) == name).then_some(var)
        })
    }

    /// Names a variable, adding it if need be.
    ///
    /// # Errors
    /// If another variable was given this name, or if it could not be written on one line.
    pub fn set_name(&mut self, var: Var, name: &str) -> Result<(), NameError> {
        if self.names.owner(name).is_some_and(|owner| owner != var) {
            return Err(NameError::Taken(name.to_owned()));
        }
        self.set_unique_name(var, name)
    }

    /// Like [`Self::set_name`], for a caller who knows that no other variable has the name.
    pub(crate) fn set_unique_name(&mut self, var: Var, name: &str) -> Result<(), NameError> {
        if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
            return Err(NameError::Malformed);
        }
        self.declare(var);
        let is_default = name.starts_with('x') && name == default_name(var);
        let Names { of, by_name } = Arc::make_mut(&mut self.names);
        let new: Option<Arc<str>> = (!is_default).then(|| name.into());
        let old = match &new {
            Some(new) => of.insert(var, new.clone()),
            None => of.remove(&var),
        };
        if let Some(by_name) = by_name.get_mut() {
            old.and_then(|old| by_name.remove(&old));
            by_name.extend(new.map(|new| (new, var)));
        }
        Ok(())
    }
}

fn default_name(var: Var) -> String {
    format!("x{}", var.to_dimacs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_unique_when_one_shadows_a_default() {
        let mut formula = Formula::new(2);
        let [first, second] = [0, 1].map(Var::from_index);
        formula.set_name(first, "x2").unwrap();
        assert_eq!(formula.name(second), "x2_");
        assert_eq!(formula.var_named("x2"), Some(first));
        assert_eq!(formula.var_named("x2_"), Some(second));
        assert_eq!(formula.var_named("x1"), None);
        assert_eq!(
            formula.set_name(second, "x2"),
            Err(NameError::Taken("x2".into()))
        );
        assert_eq!(formula.set_name(second, "a\nb"), Err(NameError::Malformed));
    }
}
