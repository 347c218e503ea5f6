//! WalkSAT and token search one step at a time, each step with its reasons, for people to watch.
//!
//! These take the formula as it is written, so clauses and literals are named by their positions in
//! it, counted from 0. They recount where the fast solvers cache, and are meant for formulas that
//! fit on a screen: a step takes time linear in the formula at worst. Token search is shown with
//! its sampling or a given rule alone, without survey propagation, clause weights or restarts.

mod tokens;
mod walksat;

pub(crate) use tokens::{TokenCandidate, TokenChooser, TokenReason, TokenStep, TokenStepper};
pub(crate) use walksat::{FlipReason, FlipStep, WalkSatStepper};
