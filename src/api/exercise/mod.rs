//! The operations of practice. Each request carries the exercise and all steps so far.

mod check;

use super::{ApiError, Operation};
use crate::exercise::Unfit;

pub(super) fn operations() -> Vec<Operation> {
    vec![Operation::search("exercise.check", check::check)]
}

impl From<Unfit> for ApiError {
    fn from(unfit: Unfit) -> Self {
        match unfit {
            Unfit::Unreadable(error) => error.into(),
            Unfit::Because(why) => Self::new(why),
        }
    }
}
