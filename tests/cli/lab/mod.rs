//! The `lab` commands, end to end.

mod analyze;
mod one_token;
mod rules;
mod simulate;

use serde_json::Value;

use crate::support::{Run, Scratch};

/// Runs `lab` with arguments that hold no spaces.
fn lab(scratch: &Scratch, args: &str) -> Run {
    scratch.run(
        &["lab"]
            .into_iter()
            .chain(args.split(' '))
            .collect::<Vec<_>>(),
    )
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

/// A log of games on small boards.
fn log_of(scratch: &Scratch, flags: &str) -> String {
    lab(scratch, &format!("simulate --colors 8 --seed 1 {flags}")).exits(0)
}
