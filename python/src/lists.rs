//! `solve` on plain lists of integers, which programs call in loops. Starting a thread, or writing
//! the clauses as JSON, would each take longer than solving a small formula.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};
use tokensat::python::solve_clauses;
use tokensat::sat::{Budget, Formula, Lit, MAX_VARS};

use crate::{SIGNAL_CHECK, budget};

/// Calls `each` with the items of a list or tuple. `None` for any other object, a subclass too.
fn for_items<'py>(
    value: &Bound<'py, PyAny>,
    each: impl FnMut(Bound<'py, PyAny>) -> Option<()>,
) -> Option<()> {
    match value.cast_exact::<PyList>() {
        Ok(list) => list.iter().try_for_each(each),
        Err(_) => value
            .cast_exact::<PyTuple>()
            .ok()?
            .iter()
            .try_for_each(each),
    }
}

fn read_literals(value: &Bound<'_, PyAny>, literals: &mut Vec<Lit>) -> Option<()> {
    literals.clear();
    for_items(value, |item| {
        let number: i32 = item.cast_exact::<PyInt>().ok()?.extract().ok()?;
        literals.push(Lit::from_dimacs(number).filter(|lit| lit.var().index() < MAX_VARS)?);
        Some(())
    })
}

fn read(clauses: &Bound<'_, PyAny>, assumptions: &Bound<'_, PyAny>) -> Option<(Formula, Vec<Lit>)> {
    let (mut formula, mut literals) = (Formula::new(0), Vec::new());
    for_items(clauses, |clause| {
        read_literals(&clause, &mut literals)?;
        formula.add_clause(literals.iter().copied());
        Some(())
    })?;
    read_literals(assumptions, &mut literals)?;
    Some((formula, literals))
}

/// A part of a budget that is also spent once a signal's handler has `raised` an exception.
fn or_until_signal(budget: &Budget, raised: Arc<OnceLock<PyErr>>) -> Budget {
    let last_look = Mutex::new(Instant::now());
    budget.or_until(move || {
        let mut last_look = last_look.lock().unwrap_or_else(PoisonError::into_inner);
        if last_look.elapsed() >= SIGNAL_CHECK {
            if let Err(error) = Python::attach(|py| py.check_signals()) {
                raised.get_or_init(|| error);
            }
            *last_look = Instant::now();
        }
        raised.get().is_some()
    })
}

/// Solves on the caller's thread. It gives a model, `None`, or the response to a failure; or else
/// `NotImplemented`, which leaves other input, and what to say of bad input, to `call`.
#[pyfunction]
pub(crate) fn solve_lists<'py>(
    clauses: &Bound<'py, PyAny>,
    assumptions: &Bound<'py, PyAny>,
    seconds: Option<f64>,
) -> PyResult<Py<PyAny>> {
    let py = clauses.py();
    let Some((formula, assumptions)) = read(clauses, assumptions) else {
        return Ok(py.NotImplemented());
    };
    let raised = Arc::new(OnceLock::new());
    let budget = or_until_signal(&budget(seconds), raised.clone());
    let solved = py.detach(|| solve_clauses(formula, &assumptions, &budget));
    match (raised.get(), solved) {
        (Some(error), _) => Err(error.clone_ref(py)),
        (None, Ok(model)) => model.into_py_any(py),
        (None, Err(response)) => response.into_py_any(py),
    }
}
