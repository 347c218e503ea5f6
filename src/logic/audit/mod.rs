//! Whether someone's formula has exactly the models of a reference, over the reference's atoms.
//! The formula may have any other variables.
//!
//! The reference's models are tried one by one. If they are few, it only remains to ask whether the
//! formula has another. Otherwise *too weak* is a SAT problem for each way to break a rule, and *too
//! strong* a search for a model that no values of the other variables suit ([`cover`]).

mod backbone;
mod cases;
mod cover;
mod numbering;
mod reference;
mod report;
mod subject;
mod submission;
#[cfg(test)]
mod tests;

pub(crate) use cases::Cases;
pub(crate) use numbering::{Choice, Numbering};
pub(crate) use reference::{Stated, rules_meant};
pub(crate) use report::{Broken, Report, Section, Terms, Wording};
pub(crate) use subject::Subject;
pub(crate) use submission::Submission;

use crate::ParseError;
use crate::sat::{Budget, Formula, Model, OutOfBudget};

/// Once a formula has failed, each further question about it may take this many conflicts.
const CONFLICTS_FOR_DETAIL: u64 = 300_000;

/// What a formula is compared with. Its models give values to the atoms alone, which are the first
/// variables.
pub(crate) trait Reference: Sync {
    /// Shows its models to [`Subject::allows`] until one that it requires is rejected.
    fn try_models(&self, subject: &mut Subject, budget: &Budget) -> Result<Tried, OutOfBudget>;

    /// After [`Tried::Some`]: a model that the subject rejects, of however many.
    fn any_rejected(&self, _: &mut Subject, _: &Budget) -> Result<Option<Model>, OutOfBudget> {
        Ok(None)
    }

    /// An assignment that the subject allows and that is no model, for the first rule that has one.
    fn breach(&self, subject: &mut Subject, budget: &Budget) -> Result<Option<Model>, OutOfBudget>;
}

/// How far [`Reference::try_models`] came.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Tried {
    /// The subject allows every model.
    All,
    /// It allows the first few.
    Some,
    Rejected(Model),
    /// It allows every required model, and so many of those that it may forbid, or forbids this one.
    Required(usize, Option<Model>),
}

#[derive(Clone, Debug)]
struct Audit {
    tried: Tried,
    too_weak: Option<Model>,
    too_strong: Option<Model>,
    /// Whether the formula failed in one way, and the search for the other was given up.
    is_partial: bool,
}

impl Audit {
    fn passed(&self) -> bool {
        self.too_weak.is_none() && self.too_strong.is_none()
    }
}

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum AuditError {
    #[error(transparent)]
    InMap(#[from] ParseError),
    #[error(transparent)]
    OutOfBudget(#[from] OutOfBudget),
}

fn compare(
    reference: &dyn Reference,
    formula: &Formula,
    numbering: &Numbering,
    budget: &Budget,
) -> Result<Audit, OutOfBudget> {
    let subject = &mut Subject::new(formula, numbering);
    let tried = reference.try_models(subject, budget)?;
    let detail = || budget.with_steps(CONFLICTS_FOR_DETAIL);
    let (too_weak, too_strong) = match &tried {
        Tried::Rejected(model) => (
            reference.breach(subject, &detail()),
            Ok(Some(model.clone())),
        ),
        Tried::All if subject.remembers_all() => {
            let another = subject.another_model(budget)?;
            // A breach of the first rule is more telling than whatever the solver finds.
            let telling = |any| {
                reference
                    .breach(subject, &detail())
                    .ok()
                    .flatten()
                    .unwrap_or(any)
            };
            (Ok(another.map(telling)), Ok(None))
        }
        _ => {
            subject.settle(budget)?;
            let too_weak = reference.breach(subject, budget)?;
            let too_strong = match (&tried, &too_weak) {
                (Tried::Some, None) => Ok(reference.any_rejected(subject, budget)?),
                (Tried::Some, Some(_)) => reference.any_rejected(subject, &detail()),
                _ => Ok(None),
            };
            (Ok(too_weak), too_strong)
        }
    };
    Ok(Audit {
        tried,
        is_partial: too_weak.is_err() || too_strong.is_err(),
        too_weak: too_weak.unwrap_or_default(),
        too_strong: too_strong.unwrap_or_default(),
    })
}
