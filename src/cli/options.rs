//! Flags that mean the same on every command that has them. Flatten them into a command's `Args`.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::{interrupt, memory, output};
use crate::sat::Budget;

#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct TimeLimit {
    /// Give up after this many seconds
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(crate) time_limit: Option<Duration>,
}

impl TimeLimit {
    /// A budget whose clock starts now, and that Ctrl-C also ends.
    pub(crate) fn start(self) -> Budget {
        budget_for(self.time_limit)
    }
}

/// A budget whose clock starts now, and that Ctrl-C also ends.
pub(crate) fn budget_for(time: Option<Duration>) -> Budget {
    let budget = interrupt::budget();
    match time.and_then(|time| Instant::now().checked_add(time)) {
        Some(deadline) => budget.or_until(move || {
            let is_late = Instant::now() >= deadline;
            if is_late {
                memory::forget_shortage();
            }
            is_late
        }),
        None => budget,
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}

#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct Params {
    /// Give a `param` of the rules another value, as in n=12 (may be repeated)
    #[arg(long = "param", value_name = "N=V", value_parser = param)]
    pub(crate) values: Vec<(String, i64)>,
}

pub(crate) fn steps(text: &str) -> Result<u64, &'static str> {
    let scientific = || {
        let steps: f64 = text.parse().ok()?;
        (steps.fract() == 0.0 && (0.0..1e19).contains(&steps)).then_some(steps as u64)
    };
    let steps = text.parse().ok().or_else(scientific);
    steps.ok_or("expected a whole number of steps, such as 50000 or 1e9")
}

fn param(text: &str) -> Result<(String, i64), &'static str> {
    let pair = text.split_once('=');
    pair.and_then(|(name, value)| Some((name.trim().into(), value.trim().parse().ok()?)))
        .ok_or("expected a name and a whole number, such as n=12")
}

#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct Jobs {
    /// How many threads to use [default: one for each core]
    #[arg(long, short = 'j', value_name = "N")]
    pub(crate) jobs: Option<NonZeroUsize>,
}

impl Jobs {
    pub(crate) fn threads(self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }
}

#[derive(clap::Args, Clone, Copy, Debug)]
pub(crate) struct Seed {
    /// The same seed gives the same result, on any machine
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
}

impl Seed {
    /// The given seed, or this process's fresh one, which a note names so that the run can be repeated.
    pub(crate) fn or_fresh(self) -> u64 {
        static FRESH: LazyLock<u64> = LazyLock::new(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            output::note(format!("to repeat this, add --seed {seed}"));
            seed
        });
        self.seed.unwrap_or_else(|| *FRESH)
    }
}
