//! All that the page can ask, as one function from a JSON request to a JSON response.
//!
//! The server calls [`handle`], and the static site's Web Workers one part of it each. It keeps no
//! state.

mod audit;
#[cfg(test)]
mod cancelling;
mod error;
mod exercise;
mod lab;
mod logic;
#[cfg(test)]
mod old_language;
mod operation;
#[doc(hidden)]
pub mod parts;
#[cfg(test)]
mod promises;
mod puzzle;
mod reply;
mod tokens;
#[cfg(test)]
mod typescript;
mod watch;

use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::sat::Budget;
use crate::text::excerpt;
pub(crate) use audit::watch_link;
pub(crate) use error::{ApiError, ErrorKind};
use operation::{Effort, Operation};

/// The longest request, in bytes.
pub(crate) const MAX_REQUEST_BYTES: usize = 2 << 20;
const DEFAULT_SECONDS: f64 = 2.0;
const MAX_SECONDS: f64 = 10.0;

/// Answers `{"op": NAME, "args": {…}}` with `{"ok": …}` or `{"error": {"message": …}}`.
pub fn handle(request: &str, budget: &Budget) -> String {
    respond(request, budget).unwrap_or_else(|error| error.to_response())
}

/// The response to a request that succeeds.
pub(crate) fn respond(request: &str, budget: &Budget) -> Result<String, ApiError> {
    respond_among(operations(), request, budget)
}

fn respond_among(
    operations: Vec<Operation>,
    request: &str,
    budget: &Budget,
) -> Result<String, ApiError> {
    let (operation, envelope) = open(operations, request)?;
    let args = envelope.args.map_or("{}", RawValue::get);
    operation.run(args, budget)
}

/// How long a request may search, or `None` if it is one that needs no search.
pub(crate) fn search_time(request: &str) -> Option<Duration> {
    let (operation, envelope) = open(operations(), request).ok()?;
    let seconds = envelope
        .seconds
        .unwrap_or(DEFAULT_SECONDS)
        .clamp(0.0, MAX_SECONDS);
    (operation.effort == Effort::Search).then(|| Duration::from_secs_f64(seconds))
}

fn operations() -> Vec<Operation> {
    let parts = parts::PARTS.iter();
    parts.flat_map(|(_, part)| part.0()).collect()
}

#[derive(Deserialize)]
struct Envelope<'a> {
    op: String,
    #[serde(borrow)]
    args: Option<&'a RawValue>,
    /// How long the caller would wait for a search. Whoever holds the clock honours it.
    seconds: Option<f64>,
}

fn open(operations: Vec<Operation>, request: &str) -> Result<(Operation, Envelope<'_>), ApiError> {
    if request.len() > MAX_REQUEST_BYTES {
        return Err(ApiError::too_large());
    }
    let envelope: Envelope = serde_json::from_str(request)
        .map_err(|error| ApiError::new(format!("bad request: {error}")))?;
    let operation = operations
        .into_iter()
        .find(|operation| operation.name == envelope.op)
        .ok_or_else(|| ApiError::new(format!("there is no operation {}", excerpt(&envelope.op))))?;
    Ok((operation, envelope))
}

/// Calls an operation as the page would, and returns the `ok` value or the error's message.
#[cfg(test)]
fn call(op: &str, args: serde_json::Value) -> Result<serde_json::Value, String> {
    let mut request = serde_json::json!({ "op": op });
    request["args"] = args;
    let response = respond(&request.to_string(), &Budget::unlimited()).map_err(|e| e.message)?;
    Ok(serde_json::from_str::<serde_json::Value>(&response).unwrap()["ok"].take())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_searches_get_time_and_never_more_than_the_cap() {
        let seconds = |request| search_time(request).map(|time| time.as_secs());
        assert_eq!(seconds(r#"{"op":"tokens.position","seconds":5}"#), None);
        assert_eq!(seconds(r#"{"op":"tokens.hint"}"#), Some(2));
        assert_eq!(seconds(r#"{"op":"tokens.hint","seconds":1e300}"#), Some(10));
        assert_eq!(seconds(r#"{"op":"tokens.hint","seconds":-1}"#), Some(0));
    }
}
