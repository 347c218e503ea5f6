//! Whether someone's formula has exactly the models of a reference, over the reference's atoms.
//! The formula may have any other variables. [`Specification::audit`] is the whole operation.
//! [`solver`] tests a SAT solver.

mod backbone;
mod cases;
mod compare;
mod cover;
mod numbering;
mod output;
mod renumbered;
mod report;
mod scheme;
pub(crate) mod solver;
mod specification;
mod stated;
mod subject;
mod submission;
mod terms;
#[cfg(test)]
mod tests;

pub(crate) use cases::Cases;
pub(crate) use compare::{Reference, Tried};
pub(crate) use numbering::Numbering;
pub(crate) use output::{Ending, Output};
pub(crate) use report::{Report, Section};
pub(crate) use scheme::Scheme;
pub(crate) use specification::{AuditError, Compare, Options, Specification};
pub(crate) use stated::{ReferenceError, Stated, rules_meant};
pub(crate) use subject::Subject;
pub(crate) use submission::Submission;
pub(crate) use terms::{Broken, Terms, Wording};
