//! `tokensat._engine`: carries requests to the crate's `python` module, without the interpreter's
//! lock, and stops them on Ctrl-C.

mod lists;

use std::ffi::OsString;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tokensat::python::{Question, handle, run_command, set_launcher};
use tokensat::sat::Budget;

/// As much stack as the engine has on the command line.
const STACK_BYTES: usize = 8 << 20;
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

fn budget(seconds: Option<f64>) -> Budget {
    let allowed = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match allowed.and_then(|allowed| Instant::now().checked_add(allowed)) {
        Some(deadline) => Budget::until(move || Instant::now() >= deadline),
        None => Budget::unlimited(),
    }
}

/// Answers a request on a thread of its own. After Ctrl-C nobody waits for that thread, so even
/// work that seldom looks at its budget gives way at once.
#[pyfunction]
fn call(py: Python<'_>, request: String, seconds: Option<f64>) -> PyResult<String> {
    let abandoned = Arc::new(AtomicBool::new(false));
    let seen = abandoned.clone();
    let budget = budget(seconds).or_until(move || seen.load(Relaxed));
    let (sender, receiver) = mpsc::channel();
    let work = move || drop(sender.send(handle(&request, &budget, None)));
    thread::Builder::new().stack_size(STACK_BYTES).spawn(work)?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(SIGNAL_CHECK) {
                Ok(response) => return Ok(response),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "a defect of the engine: it panicked",
                    ));
                }
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                    .inspect_err(|_| abandoned.store(true, Relaxed))?,
            }
        }
    })
}

/// Answers a request on the caller's thread, where a debugger and Ctrl-C reach `choose`. What that
/// raises ends the search and is raised again.
#[pyfunction]
fn call_here(
    py: Python<'_>,
    request: String,
    seconds: Option<f64>,
    choose: Option<Py<PyAny>>,
) -> PyResult<String> {
    let Some(choose) = choose else {
        return Ok(py.detach(|| handle(&request, &budget(seconds), None)));
    };
    let mut raised = None;
    let mut ask = |question: Question| {
        let answer = Python::attach(|py| {
            let answer = match question {
                Question::Decision {
                    assigned,
                    open_clauses,
                    learned,
                    level,
                } => choose.call1(py, (assigned, open_clauses, learned, level)),
                Question::Token {
                    clause,
                    options,
                    waiting,
                } => choose.call1(py, (clause, options, waiting)),
            };
            answer?.extract::<i32>(py)
        });
        answer.map_err(|error| raised = Some(error)).ok()
    };
    let response = py.detach(|| handle(&request, &budget(seconds), Some(&mut ask)));
    raised.map_or(Ok(response), Err)
}

/// Audits a solver on the caller's thread. What `solve` raises ends the audit and is raised again.
#[pyfunction]
fn audit_solver(py: Python<'_>, request: String, solve: Py<PyAny>) -> PyResult<String> {
    let mut raised = None;
    let mut ask = |clauses: Vec<Vec<i32>>, is_on_ladder: bool| {
        let returned = Python::attach(|py| solve.call1(py, (clauses, is_on_ladder))?.extract(py));
        returned.map_err(|error| raised = Some(error)).ok()
    };
    let report = py.detach(|| tokensat::python::audit_solver(&request, &mut ask));
    report.map_err(|why| raised.unwrap_or_else(|| PyValueError::new_err(why)))
}

/// Runs the `tokensat` command, and returns its exit code. Bad usage ends the process. `launcher` is
/// how the command starts itself again, to confine a student's program.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>, launcher: Vec<OsString>) -> u8 {
    set_launcher(launcher);
    py.detach(|| run_command(arguments))
}

#[pymodule]
mod _engine {
    #[pymodule_export]
    use super::lists::solve_lists;
    #[pymodule_export]
    use super::{audit_solver, call, call_here, command};
}
