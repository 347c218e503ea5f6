//! A typed function behind a name, callable with JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{ApiError, reply};
use crate::sat::Budget;

/// How much work an operation may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    /// Milliseconds on any input, as for a move.
    Quick,
    /// As long as its budget allows.
    Search,
}

/// A type that the page sees. Its TypeScript declaration is derived only for tests, so that a
/// user's build does without `ts-rs`.
#[cfg(test)]
pub(super) use ts_rs::TS as Declared;
#[cfg(not(test))]
pub(super) trait Declared {}
#[cfg(not(test))]
impl<T> Declared for T {}

type Run = dyn Fn(&str, &Budget) -> Result<String, ApiError>;

pub(super) struct Operation {
    pub(super) name: &'static str,
    pub(super) effort: Effort,
    run: Box<Run>,
    #[cfg(test)]
    pub(super) declare: fn(&mut super::typescript::Declarations) -> String,
}

impl Operation {
    /// An operation whose work is about linear in its request.
    pub(super) fn quick<A, R>(name: &'static str, run: fn(A) -> Result<R, ApiError>) -> Self
    where
        A: DeserializeOwned + Declared + 'static,
        R: Serialize + Declared + 'static,
    {
        Self::new(name, Effort::Quick, move |args, _| run(args))
    }

    /// An operation that searches, and stops soon after its budget is spent.
    pub(super) fn search<A, R>(
        name: &'static str,
        run: fn(A, &Budget) -> Result<R, ApiError>,
    ) -> Self
    where
        A: DeserializeOwned + Declared + 'static,
        R: Serialize + Declared + 'static,
    {
        Self::new(name, Effort::Search, run)
    }

    fn new<A, R>(
        name: &'static str,
        effort: Effort,
        run: impl Fn(A, &Budget) -> Result<R, ApiError> + 'static,
    ) -> Self
    where
        A: DeserializeOwned + Declared + 'static,
        R: Serialize + Declared + 'static,
    {
        let run = move |args: &str, budget: &Budget| {
            let args = serde_json::from_str(args)
                .map_err(|error| ApiError::new(format!("bad arguments to {name}: {error}")))?;
            reply::ok(&run(args, budget)?)
        };
        Self {
            name,
            effort,
            run: Box::new(run),
            #[cfg(test)]
            declare: super::typescript::Declarations::signature::<A, R>,
        }
    }

    /// The whole response.
    pub(super) fn run(&self, args: &str, budget: &Budget) -> Result<String, ApiError> {
        (self.run)(args, budget)
    }
}
