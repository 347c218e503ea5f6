//! A formula to solve, list the models of, or count. Every front end does so through [`Problem`],
//! and no model leaves it unchecked, whichever solver found it.

use std::borrow::Cow;
use std::ops::ControlFlow;

use super::cnf::{Cnf, Method};
use super::expand::Settings;
use super::projection;
use super::reading::Written;
use super::theory::Theory;
use crate::ParseError;
use crate::sat::{self, Answer, Budget, Count, Formula, Lit, Model, OutOfBudget, Solver, Var};

/// DIMACS, a typed formula or rules, ready for the embedded solver. [The module](super) has examples.
#[derive(Clone, Debug)]
pub struct Problem {
    cnf: Cnf,
    /// What the clauses come from. It is large, so it is kept only if it is still needed.
    theory: Option<Theory>,
    /// The refusal to count, for DIMACS that weighs its literals.
    pub(crate) weights: Option<ParseError>,
    remarks: Vec<ParseError>,
    /// Literals of atoms, which are among the clauses as units too.
    assumed: Vec<Lit>,
}

/// Why a [`Problem`] has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// Something at this place in the text stands in the way.
    #[error(transparent)]
    Text(ParseError),
    /// The names of a projection mean no variables. The text says which, and what there is.
    #[error("{0}")]
    Projection(String),
    /// The budget was spent first.
    #[error(transparent)]
    OutOfBudget(#[from] OutOfBudget),
    /// A solver's model failed the check, at the clause with this number from 1, or else at a
    /// `connected`. From the embedded solver that would be a defect of tokensat.
    #[error("the solver returned a false model: {}", match .0 {
        Some(clause) => format!("it does not satisfy clause {clause}"),
        None => "its cells are not connected".into(),
    })]
    FalseModel(Option<usize>),
}

impl From<ParseError> for ProblemError {
    fn from(error: ParseError) -> Self {
        match error.is_out_of_budget {
            true => OutOfBudget.into(),
            false => Self::Text(error),
        }
    }
}

/// How a theory becomes a problem's clauses.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Encoding {
    /// For the embedded solver alone, which meets `connected` by cuts and needs no clauses for it.
    Lazy,
    /// Clauses that say everything, as any other solver and a proof need them.
    Complete(Method),
}

impl Problem {
    /// Reads DIMACS, a typed formula or rules. It tells them apart as [`parse`](super::parse) does.
    ///
    /// # Errors
    /// As [`parse`](super::parse).
    pub fn read(text: &str) -> Result<Self, ParseError> {
        Self::new(Written::read(text, &Settings::default())?, Encoding::Lazy)
    }

    /// Like [`Self::read`], with other values for some `param`s of the rules. The budget limits their
    /// expansion and every conversion to clauses, which charge it no steps.
    ///
    /// # Errors
    /// [`ProblemError::Text`] where [`Self::read`] fails, or if the text has no such `param`.
    /// [`ProblemError::OutOfBudget`] if the budget is spent first.
    pub fn read_with(
        text: &str,
        params: &[(&str, i64)],
        budget: &Budget,
    ) -> Result<Self, ProblemError> {
        let params = Vec::from_iter(params.iter().map(|&(name, value)| (name.to_owned(), value)));
        let settings = Settings {
            params: &params,
            budget: Some(budget),
            ..Settings::default()
        };
        Ok(Self::new(Written::read(text, &settings)?, Encoding::Lazy)?)
    }

    /// Only rules keep their theory, and so can name a [conflict](Self::conflict).
    pub(crate) fn new(written: Written, encoding: Encoding) -> Result<Self, ParseError> {
        let remarks = written.remarks().to_vec();
        let (formula, weights) = match written {
            Written::Dimacs(file) => (file.reading.formula, file.weights),
            Written::Typed(theory) => {
                let has_rules = theory.program.has_rules || !theory.constraints.is_empty();
                let problem = Self::of_theory(*theory, encoding)?;
                if has_rules {
                    return Ok(Self { remarks, ..problem });
                }
                (problem.cnf.formula, None)
            }
        };
        let cnf = Cnf {
            formula,
            sources: Vec::new(),
            meanings: Vec::new(),
            kept: Vec::new(),
        };
        Ok(Self {
            cnf,
            theory: None,
            weights,
            remarks,
            assumed: Vec::new(),
        })
    }

    /// Keeps the theory, whatever it comes from.
    pub(crate) fn of_theory(theory: Theory, encoding: Encoding) -> Result<Self, ParseError> {
        Ok(Self {
            cnf: match encoding {
                Encoding::Lazy => theory.lazy_cnf()?,
                Encoding::Complete(method) => theory.cnf(method)?,
            },
            theory: Some(theory),
            weights: None,
            remarks: Vec::new(),
            assumed: Vec::new(),
        })
    }

    /// What was harmlessly amiss in the text, and how it was read where books differ.
    pub fn remarks(&self) -> &[ParseError] {
        &self.remarks
    }

    /// The clauses. Under [`Encoding::Lazy`] they leave out each `connected`.
    pub(crate) fn formula(&self) -> &Formula {
        &self.cnf.formula
    }

    pub(crate) fn theory(&self) -> Option<&Theory> {
        self.theory.as_ref()
    }

    /// From now on, shows and tells models apart by these variables alone. An entry is a list of names
    /// such as `a,b`, of numbers such as `3` or `1..9`, or `q` for every `q(…)`.
    ///
    /// # Errors
    /// [`ProblemError::Projection`] if an entry is empty or names no variable. Nothing then changes.
    pub fn project(&mut self, names: &[impl AsRef<str>]) -> Result<(), ProblemError> {
        let vars = projection::resolve(self.formula(), names).map_err(ProblemError::Projection)?;
        self.cnf.formula.set_projection(vars);
        Ok(())
    }

    /// From now on, keeps only the models in which these literals of atoms hold.
    pub(crate) fn assume(&mut self, literals: &[Lit]) {
        for &lit in literals {
            self.cnf.formula.add_clause([lit]);
        }
        self.assumed.extend(literals);
    }

    /// The variables that the text itself has, without the helpers of the conversion.
    pub(crate) fn atoms(&self) -> Vec<Var> {
        self.formula()
            .vars()
            .take(self.formula().num_atoms())
            .collect()
    }

    /// The variables that tell models apart: those of the projection, or else the atoms.
    pub(crate) fn shown(&self) -> Vec<Var> {
        self.formula().shown_vars().unwrap_or_else(|| self.atoms())
    }

    /// The name of each variable of the projection, or else of each atom, with its value in a model.
    pub fn values(&self, model: &Model) -> impl Iterator<Item = (String, bool)> {
        let entry = |var| (self.formula().name(var).into_owned(), model.value(var));
        self.shown().into_iter().map(entry)
    }

    /// A model, or `None` if there is none. A step of the budget is a conflict.
    ///
    /// # Errors
    /// [`ProblemError::OutOfBudget`] if the budget is spent first, and
    /// [`ProblemError::FalseModel`] rather than a model that is none.
    pub fn solve(&self, budget: &Budget) -> Result<Option<Model>, ProblemError> {
        let answer = match self.cnf.kept.is_empty() {
            true => sat::solve(self.formula(), budget),
            false => self.cnf.solver_within(budget)?.solve(&[], budget),
        };
        Ok(self.checked(answer)?.decided()?)
    }

    /// Any solver's answer, once its model has been checked.
    pub(crate) fn checked(&self, answer: Answer) -> Result<Answer, ProblemError> {
        if let Answer::Satisfiable(model) = &answer {
            self.check(model)?;
        }
        Ok(answer)
    }

    fn check(&self, model: &Model) -> Result<(), ProblemError> {
        if let Some(index) = self.formula().falsified_clause(model) {
            return Err(ProblemError::FalseModel(Some(index + 1)));
        }
        let mut kept = self.cnf.kept.iter();
        match kept.all(|(it, _)| it.is_met(|lit| model.satisfies(lit))) {
            true => Ok(()),
            false => Err(ProblemError::FalseModel(None)),
        }
    }

    /// Calls `found` with each model that [`Self::count`] counts, as soon as it is found, until that
    /// breaks. It takes the same memory for any number of models.
    ///
    /// # Errors
    /// As [`Self::solve`]. The models until then stand.
    pub fn for_each_model<B>(
        &self,
        budget: &Budget,
        mut found: impl FnMut(&Model) -> ControlFlow<B>,
    ) -> Result<ControlFlow<B>, ProblemError> {
        enum Stop<B> {
            Asked(B),
            Failed(ProblemError),
        }
        impl<B> From<OutOfBudget> for Stop<B> {
            fn from(spent: OutOfBudget) -> Self {
                Self::Failed(spent.into())
            }
        }

        let mut solver = self.cnf.solver_within(budget)?;
        let listed = sat::list_models(self.formula(), &mut solver, budget, |model| {
            self.check(model).map_err(Stop::Failed)?;
            found(model)
                .break_value()
                .map_or(Ok(()), |why| Err(Stop::Asked(why)))
        });
        match listed {
            Ok(()) => Ok(ControlFlow::Continue(())),
            Err(Stop::Asked(why)) => Ok(ControlFlow::Break(why)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// Lists the models of [`Encoding::Complete`] with a solver that starts afresh each time, and so
    /// gets a clause against each model so far. A solver that cannot refute, such as a local search,
    /// is asked only while the embedded one finds that a model is left.
    pub(crate) fn for_each_model_by<E: From<ProblemError>>(
        &self,
        budget: &Budget,
        can_refute: bool,
        mut solve: impl FnMut(&Formula) -> Result<Option<Model>, E>,
        mut found: impl FnMut(&Model) -> Result<(), E>,
    ) -> Result<(), E> {
        let (shown, mut rest) = (self.shown(), self.formula().clone());
        let mut refuter = (!can_refute).then(|| Solver::for_formula(&rest));
        loop {
            budget.check().map_err(ProblemError::from)?;
            if let Some(refuter) = &mut refuter {
                let left = refuter.solve(&[], budget).decided();
                if left.map_err(ProblemError::from)?.is_none() {
                    return Ok(());
                }
            }
            let Some(model) = solve(&rest)? else {
                return Ok(());
            };
            // With the blocking clauses, so that no model is listed twice.
            if let Some(index) = rest.falsified_clause(&model) {
                return Err(ProblemError::FalseModel(Some(index + 1)).into());
            }
            found(&model)?;
            let blocking = || shown.iter().map(|&var| var.lit(!model.value(var)));
            rest.add_clause(blocking());
            if let Some(refuter) = &mut refuter {
                refuter.add_clause(blocking());
            }
        }
    }

    /// The exact number of models, over the projection or else over all atoms, unused ones too. A step
    /// of the budget is a case or a conflict.
    ///
    /// # Errors
    /// [`ProblemError::OutOfBudget`] if the budget is spent first. [`ProblemError::Text`] for DIMACS
    /// with weights, which would be ignored, and for a `connected` too large to write as clauses.
    pub fn count(&self, budget: &Budget) -> Result<Count, ProblemError> {
        if let Some(weights) = &self.weights {
            return Err(weights.clone().into());
        }
        let mut formula = Cow::Borrowed(self.formula());
        if let Some(theory) = self.theory().filter(|_| !self.cnf.kept.is_empty()) {
            formula = Cow::Owned(theory.cnf(Method::Auto)?.formula);
            formula.to_mut().set_projection(self.shown());
            for &lit in &self.assumed {
                formula.to_mut().add_clause([lit]);
            }
        }
        Ok(sat::count_models(&formula, budget)?)
    }

    /// Instances of [`Self::theory`] that cannot hold together, though they can without any one of
    /// them. `None` if there is a model, or no theory.
    pub(crate) fn conflict(&self, budget: &Budget) -> Result<Option<Vec<usize>>, OutOfBudget> {
        (self.theory()).map_or(Ok(None), |theory| theory.conflict(&self.cnf, budget))
    }
}
