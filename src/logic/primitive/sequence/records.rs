//! How many values are higher than all before them, as skyscrapers are seen from one end of a row.
//! A value of 0 or less is never one.

use super::automaton::{Automaton, Goal, Rest};
use super::ways::{Ways, either};

/// Its state holds the highest value so far, and below it the count.
#[derive(Debug)]
pub(crate) struct Records(pub(crate) Goal);

/// The bits of the count, which is at most the number of choices.
const COUNT_BITS: u32 = 21;

/// A sentence lists at most this many orders.
const MOST_LISTED: usize = 3;

fn split(state: i64) -> (i64, i64) {
    (state >> COUNT_BITS, state & ((1 << COUNT_BITS) - 1))
}

/// `2 - 3 1`, where a cell is empty.
fn written(values: &[i64]) -> String {
    let word = |&value: &i64| match value {
        0 => "-".into(),
        _ => value.to_string(),
    };
    Vec::from_iter(values.iter().map(word)).join(" ")
}

impl Automaton for Records {
    fn key(&self) -> (&'static str, Vec<i64>) {
        ("records", self.0.key())
    }

    fn next(&self, state: i64, value: i64, rest: Rest) -> Option<i64> {
        let (highest, count) = split(state);
        let count = count + i64::from(value > highest);
        let is_lost = self.0.verdict(count, count + rest.count as i64) == Some(false);
        (!is_lost).then_some(highest.max(value) << COUNT_BITS | count)
    }

    fn accepts(&self, state: i64) -> bool {
        self.0.is_met(split(state).1)
    }

    fn sentence(&self, ways: &Ways) -> Option<String> {
        if let Some(values) = ways.complete() {
            let seen = |(highest, count): (i64, i64), &value: &i64| {
                (highest.max(value), count + i64::from(value > highest))
            };
            let (_, count) = values.iter().fold((0, 0), seen);
            let row = written(&values);
            return (!self.0.is_met(count)).then(|| format!("{row} shows {count}"));
        }
        let target = self.0.exactly()?;
        if ways.is_broken() {
            return Some(format!("no order that is left shows {target}"));
        }
        let tallest = (0..ways.values.len())
            .flat_map(|it| ways.domain(it))
            .max()?;
        if target == 1
            && (ways.placed.iter().chain(&ways.ruled_out)).any(|it| it.0 == 0 || it.1 == tallest)
        {
            return Some("a 1 sees only the tallest".into());
        } else if target == ways.values.len() as i64 {
            return Some(format!("a {target} sees them all, so they rise in order"));
        }
        let is_too_tall = |&(at, value): &(usize, i64)| at as i64 + 1 + tallest - value < target;
        if ways.placed.is_empty() && ways.ruled_out.iter().all(is_too_tall) {
            return Some("a taller one so near the front would hide too many".into());
        }
        let orders = ways.orders().filter(|it| it.len() <= MOST_LISTED);
        Some(match orders {
            Some(orders) => {
                let orders: Vec<_> = orders.iter().map(|it| written(it)).collect();
                format!("from there it can only read {}", either(&orders))
            }
            None if ways.placed.is_empty() => format!("that would leave no way to show {target}"),
            None => format!("nothing else there leaves a way to show {target}"),
        })
    }
}
