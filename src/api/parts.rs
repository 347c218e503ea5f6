//! The operations in three parts, each of which the static site compiles on its own, so that a
//! visitor downloads only the one that their area needs. `web/js/shell/worker-transport.js` tells an
//! operation's part from the start of its name. This is for `wasm/` alone, and may change.

use super::operation::Operation;
use super::respond_among;
use crate::sat::Budget;

pub(super) fn tokens() -> Vec<Operation> {
    let mut operations = super::tokens::operations();
    operations.extend(super::watch::operations());
    operations.extend(super::lab::operations());
    operations
}

pub(super) fn puzzles() -> Vec<Operation> {
    let mut operations = super::puzzle::operations();
    operations.extend(super::hitori::operations());
    operations
}

pub(super) fn logic() -> Vec<Operation> {
    let mut operations = super::logic::operations();
    operations.extend(super::exercise::operations());
    operations
}

pub fn handle_tokens(request: &str, budget: &Budget) -> String {
    handle(tokens(), request, budget)
}

pub fn handle_puzzles(request: &str, budget: &Budget) -> String {
    handle(puzzles(), request, budget)
}

pub fn handle_logic(request: &str, budget: &Budget) -> String {
    handle(logic(), request, budget)
}

fn handle(operations: Vec<Operation>, request: &str, budget: &Budget) -> String {
    respond_among(operations, request, budget).unwrap_or_else(|error| error.to_response())
}
