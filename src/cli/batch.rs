//! Work on all cores whose results come out in input order, and its progress bar.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::exit::Failure;
use super::output::BARS;

/// As much stack as a main thread has, so that no result depends on `--jobs`.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on the numbers `0..count`, and hands each result to `emit` in that order as soon as
/// it can. If `emit` fails, no more work is started. `what` names the items in the progress bar.
pub(crate) fn in_order<T: Send>(
    count: usize,
    threads: usize,
    what: &str,
    work: impl Fn(usize) -> T + Sync,
    emit: impl FnMut(T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    in_order_keeping(count, threads, what, |(), index| work(index), emit)
}

/// Like [`in_order`], with something that each thread keeps from one item to the next.
pub(crate) fn in_order_keeping<K: Default, T: Send>(
    count: usize,
    threads: usize,
    what: &str,
    work: impl Fn(&mut K, usize) -> T + Sync,
    mut emit: impl FnMut(T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let bar = if count > 1 {
        progress_bar(count as u64, what)
    } else {
        ProgressBar::hidden()
    };
    let work = |kept: &mut K, index| {
        let result = work(kept, index);
        bar.inc(1);
        result
    };
    if threads.min(count) <= 1 {
        let mut kept = K::default();
        return (0..count).try_for_each(|index| emit(work(&mut kept, index)));
    }
    let (next, abandoned) = (AtomicUsize::new(0), AtomicBool::new(false));
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(64);
        for started in 0..threads.min(count) {
            let (sender, next, abandoned, work) = (sender.clone(), &next, &abandoned, &work);
            let worker = move || {
                let mut kept = K::default();
                while !abandoned.load(Relaxed) {
                    let index = next.fetch_add(1, Relaxed);
                    if index >= count || sender.send((index, work(&mut kept, index))).is_err() {
                        break;
                    }
                }
            };
            match thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, worker)
            {
                Ok(_) => {}
                Err(_) if started > 0 => break,
                Err(error) => {
                    return Err(Failure::no_answer(format!(
                        "cannot start a thread: {error}"
                    )));
                }
            }
        }
        drop(sender);
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                emit(result).inspect_err(|_| abandoned.store(true, Relaxed))?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// A bar on standard error, drawn only on a terminal, that clears itself when dropped.
pub(crate) fn progress_bar(total: u64, what: &str) -> ProgressBar {
    shown(
        ProgressBar::new(total),
        "{bar:30} {pos}/{len} {msg}, {eta} left",
    )
    .with_message(what.to_owned())
}

/// Like [`progress_bar`] for work of unknown length: a line to update with `set_message`.
pub(crate) fn status_line() -> ProgressBar {
    shown(ProgressBar::no_length(), "{spinner} {elapsed} {msg}")
}

fn shown(bar: ProgressBar, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("a valid template");
    BARS.add(bar.with_style(style).with_finish(ProgressFinish::AndClear))
}
