//! A stretch of a run, as the page gets it. Tokens are signed colour numbers, as in `BoardData`;
//! boxes, and slots in a box, count from 0.

use serde::Serialize;

use super::bookmark::WatchBookmark;
use crate::sat::Budget;

const MAX_STEPS: u32 = 5_000;

/// A piece ends soon after its steps list this many numbers, however few they are.
const MAX_NUMBERS: usize = 60_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchPiece {
    /// For a local search, how things stand before the first of these steps.
    layout: Option<WatchLayout>,
    /// Never empty.
    steps: Vec<WatchStep>,
    /// Where to go on from; `null` once the run has ended.
    next: Option<WatchBookmark>,
}

/// The state of a local search.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchLayout {
    /// WalkSAT: the token that each colour keeps.
    pub(super) kept: Vec<i32>,
    /// Token search: the slot that each box selects.
    pub(super) selection: Vec<Option<usize>>,
    /// How many boxes are empty, or wait.
    pub(super) cost: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WatchStep {
    /// One sentence that says why.
    text: String,
    #[serde(flatten)]
    action: WatchAction,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum WatchAction {
    Decide {
        token: i32,
        wished: bool,
        /// The moves that the rule likes best, in order.
        scores: Vec<WatchScore>,
    },
    Propagate {
        token: i32,
        r#box: usize,
    },
    Pure {
        token: i32,
    },
    /// A box moves a watch from one token to another.
    Watch {
        r#box: usize,
        from: i32,
        token: i32,
    },
    /// DPLL or CDCL restarts: it empties the trail.
    Reset {
        undone: usize,
    },
    Conflict {
        r#box: usize,
    },
    Backtrack {
        token: i32,
        undone: usize,
    },
    Resolve {
        token: i32,
        r#box: usize,
        resolvent: Vec<i32>,
    },
    Learn {
        r#box: usize,
        tokens: Vec<i32>,
    },
    Backjump {
        level: usize,
        r#box: usize,
    },
    Forget {
        boxes: Vec<usize>,
    },
    Flip {
        r#box: usize,
        token: i32,
        /// Whether chance overruled the count of boxes emptied.
        drawn: bool,
        options: Vec<WatchOption>,
        cost: usize,
    },
    Select {
        r#box: usize,
        slot: usize,
        token: i32,
        /// Whether every token clashed, so that one was drawn.
        drawn: bool,
        options: Vec<WatchOption>,
        /// The boxes that gave up their token, each with its new slot, or `null` if it waits.
        moved: Vec<(usize, Option<usize>)>,
        cost: usize,
    },
    Restart {
        layout: WatchLayout,
    },
    Won,
    Infeasible,
    /// A local search has met an empty box.
    Stuck,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchScore {
    pub(super) token: i32,
    pub(super) score: f64,
}

/// A token that a local search weighed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct WatchOption {
    pub(super) token: i32,
    /// How many boxes it would empty, or make wait.
    pub(super) breaks: usize,
    /// In token search, the chance that it had.
    pub(super) chance: Option<f64>,
    /// What a rule for token search gave it.
    pub(super) score: Option<f64>,
}

impl WatchAction {
    /// About how many numbers its lists hold.
    fn size(&self) -> usize {
        match self {
            Self::Resolve { resolvent, .. } => resolvent.len(),
            Self::Learn { tokens, .. } => tokens.len(),
            Self::Forget { boxes } => boxes.len(),
            Self::Flip { options, .. } => 4 * options.len(),
            Self::Select { options, moved, .. } => 4 * options.len() + 2 * moved.len(),
            Self::Restart { layout } => layout.kept.len() + layout.selection.len(),
            _ => 0,
        }
    }
}

/// Writes a piece, and knows when it is long enough.
pub(super) struct PieceWriter<'a> {
    first: u64,
    wanted: usize,
    numbers: usize,
    steps: Vec<WatchStep>,
    pub(super) budget: &'a Budget,
}

impl<'a> PieceWriter<'a> {
    pub(super) fn new(first: u64, wanted: u32, budget: &'a Budget) -> Self {
        Self {
            first,
            wanted: wanted.min(MAX_STEPS) as usize,
            numbers: 0,
            steps: Vec::new(),
            budget,
        }
    }

    /// How many steps the run has taken.
    pub(super) fn taken(&self) -> u64 {
        self.first + self.steps.len() as u64
    }

    pub(super) fn write(&mut self, text: String, action: WatchAction) {
        self.numbers += action.size();
        self.steps.push(WatchStep { text, action });
    }

    pub(super) fn is_full(&self) -> bool {
        self.steps.len() >= self.wanted || self.numbers >= MAX_NUMBERS || self.budget.is_spent()
    }

    pub(super) fn finish(
        self,
        layout: Option<WatchLayout>,
        next: Option<WatchBookmark>,
    ) -> WatchPiece {
        WatchPiece {
            layout,
            steps: self.steps,
            next,
        }
    }
}
