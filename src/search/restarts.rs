//! Restarts on the sequence 1, 1, 2, 1, 1, 2, 4, 1, … (Luby, Sinclair and Zuckerman, 1993). Its
//! terms grow without bound, so a search that restarts on it still ends.

use std::num::NonZeroU32;

/// Whether a restart follows this conflict, counted from 1, if a 1 stands for `unit` conflicts.
pub(crate) fn is_due(conflicts: u64, unit: NonZeroU32) -> bool {
    let unit = u64::from(unit.get());
    conflicts.is_multiple_of(unit) && ends_a_term(conflicts / unit)
}

/// Whether some prefix of the sequence has this sum. The sequence is made of ever longer blocks:
/// each is the previous block twice, followed by a new power of two.
fn ends_a_term(sum: u64) -> bool {
    let (mut block, mut power) = (1, 2);
    while 2 * block + power <= sum {
        (block, power) = (2 * block + power, 2 * power);
    }
    sum == 0 || sum - block <= block && ends_a_term(sum - block)
}
