//! The value of `--rules`.

use crate::cli::exit::Failure;
use crate::lab::NamedRule;
use crate::lab::trial::{Contender, Solver};
use crate::search::any_rule::AnyRule;
use crate::text::excerpt;

/// Each rule under the name that it was given by.
pub(super) fn resolve(names: &[String]) -> Result<Vec<NamedRule>, Failure> {
    let read = |name: String| AnyRule::from_argument(&name).map(|rule| NamedRule { name, rule });
    distinct(names)?.into_iter().map(read).collect()
}

/// The same for a comparison under this solver. No names mean the usual ones.
pub(super) fn contenders(
    names: &[String],
    solver: Solver,
) -> Result<Vec<(String, Contender)>, Failure> {
    let names = match names {
        [] => solver
            .usual_rules()
            .iter()
            .map(|&name| name.into())
            .collect(),
        _ => distinct(names)?,
    };
    let read = |name: String| Contender::from_argument(&name, solver).map(|it| (name, it));
    names.into_iter().map(read).collect()
}

fn distinct(names: &[String]) -> Result<Vec<String>, Failure> {
    let mut seen: Vec<String> = Vec::new();
    for name in names.iter().map(|name| name.trim()) {
        if seen.iter().any(|earlier| earlier == name) {
            let name = excerpt(name);
            return Err(Failure::input(format!("--rules names {name} twice")));
        }
        seen.push(name.into());
    }
    Ok(seen)
}
