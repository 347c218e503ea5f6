//! The tries of a run on several threads. The first try in the list that succeeds wins, whichever
//! finishes first, so the result is that of one thread working down the list.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;

use super::status::Status;
use crate::cli::options::Jobs;
use crate::sat::Budget;
use crate::search::local::{LocalSearch, Outcome, Try};

/// The tries that were begun, in order, up to the winner if there is one.
pub(super) fn run(
    search: &LocalSearch,
    seed: u64,
    step_limit: Option<u64>,
    jobs: Jobs,
    budget: &Budget,
) -> Vec<(Try, Outcome)> {
    let queue = Mutex::new(search.tries(step_limit));
    let leader = Arc::new(AtomicU64::new(u64::MAX));
    let status = Status::new();
    let work = || {
        let mut done = Vec::new();
        while let Some(attempt) = next(&queue) {
            let ahead = Arc::clone(&leader);
            let budget = budget.or_until(move || ahead.load(Relaxed) < attempt.index);
            if budget.is_spent() {
                break;
            }
            let outcome = search.run(&attempt, seed, &budget, &mut status.reporter(&attempt));
            if outcome.model.is_some() {
                leader.fetch_min(attempt.index, Relaxed);
            }
            done.push((attempt, outcome));
        }
        done
    };
    let mut done = thread::scope(|scope| {
        // A thread that cannot start changes only how long the rest take.
        let helpers: Vec<_> = (1..threads(jobs))
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut done = work();
        for helper in helpers {
            done.extend(helper.join().expect("a try does not panic"));
        }
        done
    });
    done.retain(|(attempt, _)| attempt.index <= leader.load(Relaxed));
    done.sort_by_key(|(attempt, _)| attempt.index);
    done
}

fn next(queue: &Mutex<impl Iterator<Item = Try>>) -> Option<Try> {
    queue.lock().ok()?.next()
}

/// One unless more are asked for, as each has its own copy of the search's state. More than one for
/// each core could only slow the winner down.
fn threads(jobs: Jobs) -> usize {
    match jobs.jobs.map(usize::from) {
        None | Some(1) => 1,
        Some(asked) => asked.min(Jobs { jobs: None }.threads()),
    }
}
