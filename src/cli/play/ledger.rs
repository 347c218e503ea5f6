//! What slow clients may hold of something scarce. When it runs short, the client that has held its
//! share longest is cut off, so that one that stalls harms only itself.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

/// Ends a client's connection when notified.
pub(super) type Cut = Arc<Notify>;

#[derive(Clone, Default)]
pub(super) struct Ledger(Arc<Mutex<Book>>);

#[derive(Default)]
struct Book {
    /// The oldest first.
    entries: BTreeMap<u64, Entry>,
    opened: u64,
    total: usize,
}

struct Entry {
    amount: usize,
    since: Instant,
    cut: Cut,
}

/// A client's entry in a ledger, until it is dropped.
pub(super) struct Share {
    ledger: Ledger,
    number: u64,
}

impl Ledger {
    /// An entry with no amount yet.
    pub(super) fn open(&self, cut: &Cut) -> Share {
        let mut book = self.book();
        book.opened += 1;
        let number = book.opened;
        let entry = Entry {
            amount: 0,
            since: Instant::now(),
            cut: Arc::clone(cut),
        };
        book.entries.insert(number, entry);
        Share {
            ledger: self.clone(),
            number,
        }
    }

    /// Cuts off the client of the oldest entry, if that has reached this age.
    pub(super) fn cut_oldest(&self, age: Duration) {
        self.book().cut_oldest(age);
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Book {
    fn cut_oldest(&mut self, age: Duration) {
        let oldest = self.entries.first_entry();
        if let Some(oldest) = oldest.filter(|it| it.get().since.elapsed() >= age) {
            let entry = oldest.remove();
            self.total -= entry.amount;
            entry.cut.notify_one();
        }
    }
}

impl Share {
    /// Adds to this share, and cuts off the oldest until the ledger's total is within the limit.
    pub(super) fn grow(&self, amount: usize, limit: usize) {
        let mut book = self.ledger.book();
        if let Some(entry) = book.entries.get_mut(&self.number) {
            entry.amount += amount;
            book.total += amount;
        }
        while book.total > limit {
            book.cut_oldest(Duration::ZERO);
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut book = self.ledger.book();
        if let Some(entry) = book.entries.remove(&self.number) {
            book.total -= entry.amount;
        }
    }
}
