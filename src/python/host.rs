//! All that the package takes from `cli`, which alone may touch the machine: launching the command,
//! reading a file as it does, and watching the memory. No operation comes from there.

use std::path::PathBuf;

use serde::Deserialize;

use super::call::{Call, Reply};
use crate::api::ApiError;
pub use crate::cli::confine::set_launcher;
use crate::cli::exit::Failure;
use crate::cli::input::read_text;
pub(super) use crate::cli::memory::or_until_short;
pub use crate::cli::run_command;
use crate::lab::trial::{Contender, Solver};
use crate::logic::MAX_FORMULA_BYTES;
use crate::search::any_rule::AnyRule;
use crate::search::branching::Rule;
use crate::search::local::TokenRule;

impl From<Failure> for ApiError {
    fn from(failure: Failure) -> Self {
        Self::new(failure.message)
    }
}

#[derive(Deserialize)]
pub(super) struct File {
    path: PathBuf,
}

pub(super) fn file(File { path }: File, _: &mut Call) -> Reply {
    Ok(read_text(&path, MAX_FORMULA_BYTES)?.into())
}

#[derive(Deserialize)]
pub(super) struct Text {
    text: String,
}

/// A rule file's text as tokensat writes it.
pub(super) fn rule_file(Text { text }: Text, _: &mut Call) -> Reply {
    Ok(AnyRule::parse(&text)?.to_json().into())
}

/// Python sends a fitted rule as the text of [`rule_file`], which no name or path looks like.
fn sent_whole(rule: &str) -> Result<Option<AnyRule>, ApiError> {
    let is_text = rule.starts_with("{\n");
    Ok(is_text.then(|| AnyRule::parse(rule)).transpose()?)
}

/// A branching rule: a built-in name, a path, or the text of a file.
pub(super) fn read_rule(rule: &str) -> Result<Rule, ApiError> {
    match sent_whole(rule)? {
        Some(rule) => rule.classic().map_err(ApiError::new),
        None => Ok(Rule::from_argument(rule)?),
    }
}

/// The same for either game.
pub(super) fn read_any_rule(rule: &str) -> Result<AnyRule, ApiError> {
    sent_whole(rule)?.map_or_else(|| Ok(AnyRule::from_argument(rule)?), Ok)
}

/// The same for token search.
pub(super) fn read_token_rule(rule: &str) -> Result<TokenRule, ApiError> {
    match sent_whole(rule)? {
        Some(rule) => rule.one_token().map_err(ApiError::new),
        None => Ok(TokenRule::from_argument(rule)?),
    }
}

/// The same for a comparison.
pub(super) fn read_contender(rule: &str, solver: Solver) -> Result<Contender, ApiError> {
    Ok(match (sent_whole(rule)?, solver) {
        (None, _) => Contender::from_argument(rule, solver)?,
        (Some(rule), Solver::Local) => rule.one_token().map_err(ApiError::new)?.into(),
        (Some(rule), _) => Contender::Branching(rule.classic().map_err(ApiError::new)?.into()),
    })
}
