//! Formulas: reading, writing, solving and counting.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Call, Reply, invalid, numbers};
use super::circuits::{self, Gate};
use super::host::or_until_short;
use crate::api::ApiError;
use crate::logic::{self, Encoding, Method, Problem, Settings, Theory, Written};
use crate::sat::{Budget, Formula, Lit, MAX_VARS, Model, Var, dimacs, too_many_vars};
use crate::search::names;
use crate::text::excerpt;

/// A formula as Python holds it.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Source {
    Text {
        text: String,
        params: BTreeMap<String, i64>,
        method: Option<String>,
    },
    Clauses {
        clauses: Vec<Vec<i128>>,
        /// At least so many variables.
        nv: usize,
        #[serde(default)]
        names: Vec<String>,
    },
    /// Its atoms have `names`, or else are the variables 1 to `nv`.
    Circuit {
        gates: Vec<Gate>,
        nv: usize,
        names: Vec<String>,
        method: Option<String>,
    },
}

impl Source {
    fn written(&self, call: &mut Call) -> Result<Written, ApiError> {
        let written = match self {
            Self::Text { text, params, .. } => {
                let settings = Settings {
                    params: &Vec::from_iter(params.clone()),
                    budget: Some(call.budget),
                    ..Settings::default()
                };
                Written::read(text, &settings)?
            }
            Self::Clauses { clauses, nv, names } => {
                Written::Dimacs(Box::new(from_numbers(clauses, *nv, names)?.into()))
            }
            Self::Circuit {
                gates, nv, names, ..
            } => {
                let atoms = from_numbers(&[], names.len().max(*nv), names)?;
                Written::Typed(circuits::theory(&atoms, gates)?.into())
            }
        };
        (call.notes).extend(written.remarks().iter().map(ToString::to_string));
        Ok(written)
    }

    pub(super) fn theory(&self, call: &mut Call) -> Result<Theory, ApiError> {
        Ok(self.written(call)?.into_theory())
    }

    fn method(&self) -> Result<Method, ApiError> {
        let (Self::Text {
            method: Some(name), ..
        }
        | Self::Circuit {
            method: Some(name), ..
        }) = self
        else {
            return Ok(Method::Auto);
        };
        match &**name {
            "distribute" => Ok(Method::Distribute),
            "tseitin" => Ok(Method::Tseitin),
            "polarity" => Ok(Method::Polarity),
            other => Err(invalid(format!(
                "there is no method {}: expected distribute, tseitin or polarity",
                excerpt(other)
            ))),
        }
    }

    /// The clauses that an audit is to judge, where a wrong header is only a warning.
    pub(super) fn submitted(&self, call: &mut Call) -> Result<Formula, ApiError> {
        match self {
            Self::Text { text, params, .. } if params.is_empty() && logic::is_dimacs(text) => {
                let reading = dimacs::parse_submission(text)?;
                call.notes
                    .extend(reading.warnings.iter().map(ToString::to_string));
                Ok(reading.formula)
            }
            _ => self.formula(call),
        }
    }

    pub(super) fn formula(&self, call: &mut Call) -> Result<Formula, ApiError> {
        Ok(self.written(call)?.into_clauses(self.method()?)?.formula)
    }

    /// Whether its models go by name. Those of DIMACS and of bare lists go by number.
    fn is_typed(&self) -> bool {
        match self {
            Self::Text { text, .. } => !logic::is_dimacs(text),
            Self::Clauses { names, .. } => !names.is_empty(),
            Self::Circuit { nv, .. } => *nv == 0,
        }
    }

    /// Each model's literals of `vars`, with the names of those if it is typed.
    fn shown(&self, formula: &Formula, vars: &[Var], models: &[Model]) -> Value {
        let literals = |model: &Model| -> Vec<_> {
            let literals = vars.iter().map(|&var| var.lit(model.value(var)));
            literals.map(Lit::to_dimacs).collect()
        };
        let names = || Vec::from_iter(vars.iter().map(|&var| formula.name(var)));
        json!({
            "names": self.is_typed().then(names),
            "models": Vec::from_iter(models.iter().map(literals)),
        })
    }
}

fn from_numbers(clauses: &[Vec<i128>], nv: usize, names: &[String]) -> Result<Formula, ApiError> {
    if nv > MAX_VARS {
        return Err(invalid(too_many_vars(&nv.to_string())));
    }
    let mut formula = Formula::new(nv);
    for (index, clause) in clauses.iter().enumerate() {
        let literal = |&number: &i128| match number.unsigned_abs() > MAX_VARS as u128 {
            true => Err(too_many_vars(&number.to_string())),
            false => Lit::from_dimacs(number as i32)
                .ok_or_else(|| "0 is no literal: a list needs no 0 at its end".into()),
        };
        let clause: Result<Vec<_>, _> = clause.iter().map(literal).collect();
        formula.add_clause(clause.map_err(|why| invalid(format!("clauses[{index}]: {why}")))?);
    }
    for (index, name) in names.iter().enumerate() {
        (formula.set_name(Var::from_index(index), name)).map_err(invalid)?;
    }
    Ok(formula)
}

#[derive(Deserialize)]
pub(super) struct Query {
    formula: Source,
    /// Names or numbers, as for `--project`.
    project: Option<Vec<String>>,
    /// Lists of literals, as for `--decide`.
    #[serde(default)]
    assumptions: Vec<String>,
    /// The part of the list of models that is wanted.
    #[serde(default)]
    range: (usize, usize),
    #[serde(default)]
    to: Notation,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Notation {
    #[default]
    Dimacs,
    Formula,
    Sets,
    Latex,
}

impl Query {
    fn problem(&self, encoding: Encoding, call: &mut Call) -> Result<Problem, ApiError> {
        let mut problem = Problem::new(self.formula.written(call)?, encoding)?;
        if let Some(names) = &self.project {
            problem.project(names)?;
        }
        let mut assumed = Vec::new();
        for list in &self.assumptions {
            let refusal = |why| invalid(format!("assumptions: {why}"));
            let formula = problem.formula();
            let literals = names::literals(formula, list).map_err(refusal)?;
            if let Some(lit) = literals.iter().find(|lit| formula.is_helper(lit.var())) {
                let number = lit.var().to_dimacs();
                return Err(refusal(format!("the formula has no variable `{number}`")));
            }
            assumed.extend(literals);
        }
        problem.assume(&assumed);
        Ok(problem)
    }
}

pub(super) fn clauses(query: Query, call: &mut Call) -> Reply {
    let formula = query.formula.formula(call)?;
    Ok(json!({
        "clauses": Vec::from_iter(formula.clauses().map(numbers)),
        "names": Vec::from_iter(formula.vars().map(|var| formula.name(var))),
        "atoms": formula.num_atoms(),
        "typed": query.formula.is_typed(),
    }))
}

pub(super) fn write(query: Query, call: &mut Call) -> Reply {
    let formula = query.formula.formula(call)?;
    Ok(Value::String(match query.to {
        Notation::Dimacs => dimacs::display(&formula).to_string(),
        Notation::Formula => logic::display(&formula).to_string(),
        Notation::Sets => logic::as_sets(&formula).to_string(),
        Notation::Latex => logic::as_latex(&formula).to_string(),
    }))
}

pub(super) fn solve(query: Query, call: &mut Call) -> Reply {
    let problem = query.problem(Encoding::Lazy, call)?;
    let model = problem.solve(call.budget)?;
    Ok((query.formula).shown(problem.formula(), &problem.atoms(), model.as_slice()))
}

/// The operation `solve` for clauses that are numbers already, without the way through JSON, which
/// would take longer than a small formula's search. It needs little stack.
///
/// # Errors
/// The response that [`handle`](super::handle) would give.
pub fn solve_clauses(
    formula: Formula,
    assumptions: &[Lit],
    budget: &Budget,
) -> Result<Option<Vec<i32>>, String> {
    let guarded = or_until_short(budget);
    let solve = || {
        let mut problem = Problem::new(Written::Dimacs(Box::new(formula.into())), Encoding::Lazy)?;
        problem.assume(assumptions);
        Ok(problem.solve(&guarded)?)
    };
    let model = solve().map_err(|error| super::failure(&error, budget, &guarded))?;
    Ok(model.map(|model| model.literals().map(Lit::to_dimacs).collect()))
}

/// In decimal.
pub(super) fn count(query: Query, call: &mut Call) -> Reply {
    let problem = query.problem(Encoding::Complete(query.formula.method()?), call)?;
    Ok(problem.count(call.budget)?.to_string().into())
}

pub(super) fn models(query: Query, call: &mut Call) -> Reply {
    let problem = query.problem(Encoding::Lazy, call)?;
    let ((first, end), mut models, mut listed) = (query.range, Vec::new(), 0);
    // Python knows the end of the list by a part that is not full.
    let _ = problem.for_each_model(call.budget, |model| {
        if listed >= first {
            models.push(model.clone());
        }
        listed += 1;
        match listed < end {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    })?;
    Ok((query.formula).shown(problem.formula(), &problem.shown(), &models))
}
