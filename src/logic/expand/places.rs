//! Cells and corners as values, and the built-in lists that an index can range over without their
//! being made.

use crate::logic::lattice::Side;
use crate::logic::value::Value;

/// A row or a column that is far outside the grid stays outside.
#[inline]
fn narrow(index: i64) -> i32 {
    index.clamp(-(1 << 30), 1 << 30) as i32
}

#[inline]
pub(super) fn cell(row: i64, col: i64) -> Value {
    Value::Cell(narrow(row), narrow(col))
}

#[inline]
pub(super) fn corner(row: i64, col: i64) -> Value {
    Value::Corner(narrow(row), narrow(col))
}

/// A cell or a corner, moved.
#[inline]
pub(super) fn moved(place: Value, (down, right): (i64, i64)) -> Value {
    match place {
        Value::Cell(row, col) => cell(
            down.saturating_add(row.into()),
            right.saturating_add(col.into()),
        ),
        Value::Corner(row, col) => corner(
            down.saturating_add(row.into()),
            right.saturating_add(col.into()),
        ),
        _ => Value::Blank,
    }
}

#[derive(Clone, Copy)]
pub(super) enum Walk {
    Cells {
        rows: u32,
        cols: u32,
    },
    Directions,
    Ray {
        from: Value,
        by: (i64, i64),
        count: u64,
    },
}

impl Walk {
    pub(super) fn len(self) -> u64 {
        match self {
            Self::Cells { rows, cols } => u64::from(rows) * u64::from(cols),
            Self::Directions => 4,
            Self::Ray { count, .. } => count,
        }
    }

    #[inline]
    pub(super) fn get(&self, position: u64) -> Value {
        let (at, times) = (position as u32, position as i64 + 1);
        match *self {
            Self::Cells { cols, .. } => cell(i64::from(at / cols) + 1, i64::from(at % cols) + 1),
            Self::Directions => Value::Side(Side::ALL[at as usize]),
            Self::Ray { from, by, .. } => moved(from, (by.0 * times, by.1 * times)),
        }
    }
}
