//! VSIDS (Moskewicz and others, 2001) with phase saving (Pipatsrisawat and Darwiche, 2007).
//!
//! At each conflict every score shrinks to 95%, and each variable met on the way from the false
//! clause to the learned one gains 1. A decision gives a variable the value that it last had.

use serde::{Deserialize, Serialize};

use crate::sat::{Lit, Var};

/// Scores are kept in whole millionths, so that they are the same wherever a run is resumed.
const ONE: u32 = 1_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Activity {
    millionths: Vec<u32>,
    saved: Vec<Option<bool>>,
}

impl Activity {
    pub(super) fn new(num_vars: usize) -> Self {
        Self {
            millionths: vec![0; num_vars],
            saved: vec![None; num_vars],
        }
    }

    pub(crate) fn fits(&self, num_vars: usize) -> bool {
        self.millionths.len() == num_vars && self.saved.len() == num_vars
    }

    pub(crate) fn score(&self, var: Var) -> f64 {
        f64::from(self.millionths[var.index()]) / f64::from(ONE)
    }

    /// The value that a variable last had.
    pub(crate) fn saved(&self, var: Var) -> Option<bool> {
        self.saved[var.index()]
    }

    pub(super) fn save(&mut self, lit: Lit) {
        self.saved[lit.var().index()] = Some(lit.is_positive());
    }

    pub(super) fn decay(&mut self) {
        for score in &mut self.millionths {
            *score -= *score / 20;
        }
    }

    pub(super) fn bump(&mut self, var: Var) {
        self.millionths[var.index()] = self.millionths[var.index()].saturating_add(ONE);
    }
}
