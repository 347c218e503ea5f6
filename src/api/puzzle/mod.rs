//! The operations on puzzles of any kind.

mod declared;
#[cfg(test)]
mod declared_tests;
#[cfg(test)]
mod hitori_tests;
mod kinds;
mod notation;
mod play;
mod sat;
#[cfg(test)]
mod setting_tests;
#[cfg(test)]
mod stated_tests;
mod study;
#[cfg(test)]
mod tests;
mod trim;
mod views;

use super::Operation;

/// What it takes to show a puzzle and play it. These use an `AnyKind` only by its `rulebook`.
pub(super) fn showing() -> Vec<Operation> {
    vec![
        Operation::quick("puzzle.kinds", kinds::list),
        Operation::quick("puzzle.link", notation::link),
        Operation::quick("puzzle.open", notation::open),
        // Even those that do not search need a budget, since rules can expand to any size.
        Operation::search("puzzle.describe", play::describe),
        Operation::search("puzzle.rules", kinds::rules),
        Operation::search("puzzle.position", play::position),
    ]
}

pub(super) fn solving() -> Vec<Operation> {
    vec![
        Operation::search("puzzle.hint", play::hint),
        Operation::search("puzzle.read", notation::read),
        Operation::search("puzzle.write", notation::write),
        Operation::search("puzzle.draw", notation::picture),
        Operation::search("puzzle.generate", study::generate),
        Operation::search("puzzle.assess", study::assess),
        Operation::search("puzzle.inspect", study::inspect),
        Operation::search("puzzle.explain", study::explain),
        Operation::search("puzzle.sat", sat::as_sat),
        Operation::search("puzzle.tokens", sat::as_tokens),
        Operation::search("puzzle.audit", sat::audit),
    ]
}
