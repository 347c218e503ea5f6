//! Where the grids of a sheet go. A unit is a quarter of a millimetre.

use std::collections::HashMap;

use crate::puzzle::Size;

pub(crate) const MOST_PER_PAGE: usize = 24;

pub(super) const MARGIN_MM: usize = 12;
pub(super) const GAP: f64 = 28.0;
pub(super) const CAPTION: f64 = 22.0;

/// The columns and rows that a page is divided into unless it is told, fullest first.
const DIVISIONS: [(usize, usize); 6] = [(3, 4), (3, 3), (2, 3), (2, 2), (1, 2), (1, 1)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Paper {
    /// As CSS and the command line call it. Without one, the printer chooses.
    pub(crate) name: Option<&'static str>,
    /// The width and the height, in millimetres.
    size: (usize, usize),
}

/// What fits on both A4 and US Letter.
impl Default for Paper {
    fn default() -> Self {
        Self {
            name: None,
            size: (210, 279),
        }
    }
}

impl Paper {
    pub(crate) const NAMED: [Self; 5] = [
        Self::named("a3", (297, 420)),
        Self::named("a4", (210, 297)),
        Self::named("a5", (148, 210)),
        Self::named("letter", (215, 279)),
        Self::named("legal", (215, 355)),
    ];

    const fn named(name: &'static str, size: (usize, usize)) -> Self {
        Self {
            name: Some(name),
            size,
        }
    }

    /// The width within the margins.
    pub(super) fn width(self) -> f64 {
        (4 * (self.size.0 - 2 * MARGIN_MM)) as f64
    }

    /// A millimetre is spared, or rounding would push each page onto a second sheet.
    pub(super) fn height(self) -> f64 {
        (4 * (self.size.1 - 2 * MARGIN_MM - 1)) as f64
    }
}

/// How one part of a sheet fills its pages.
pub(super) struct Plan {
    pub(super) paper: Paper,
    /// Where the room starts on its first page, and on the others.
    pub(super) tops: [f64; 2],
    /// The smallest cell that will do, and the largest that looks right.
    pub(super) cells: (f64, f64),
    pub(super) most_columns: usize,
    pub(super) per_page: Option<usize>,
}

/// A grid's size, and the room that it takes with the clues around it, in cells.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) size: Size,
    pub(super) width: f64,
    pub(super) height: f64,
}

/// The room for one grid and its caption.
pub(super) struct Slot {
    pub(super) page: usize,
    pub(super) middle: f64,
    pub(super) top: f64,
    pub(super) width: f64,
    /// The side of a cell.
    pub(super) cell: f64,
}

impl Plan {
    /// A slot for each grid, in order. Grids of one size get cells of one size, on whatever page.
    pub(super) fn slots(&self, grids: &[Extent]) -> Vec<Slot> {
        let (mut slots, mut page) = (Vec::<Slot>::new(), 0);
        while slots.len() < grids.len() {
            let (top, rest) = (self.tops[page.min(1)], &grids[slots.len()..]);
            let division @ (columns, rows) = self.division(top, rest, grids.len());
            let room @ (width, height) = self.room(top, division);
            for (at, &grid) in rest
                .iter()
                .take(self.per_page.unwrap_or(columns * rows))
                .enumerate()
            {
                slots.push(Slot {
                    page,
                    middle: 2.0 + (at % columns) as f64 * (width + GAP) + width / 2.0,
                    top: top + (at / columns) as f64 * (height + GAP),
                    width,
                    cell: cell_size(grid, room).min(self.cells.1),
                });
            }
            page += 1;
        }
        let mut least = HashMap::new();
        for (grid, slot) in grids.iter().zip(&slots) {
            let cell = least.entry(grid.size).or_insert(slot.cell);
            *cell = slot.cell.min(*cell);
        }
        (slots.iter_mut().zip(grids)).for_each(|(slot, grid)| slot.cell = least[&grid.size]);
        slots
    }

    fn room(&self, top: f64, (columns, rows): (usize, usize)) -> (f64, f64) {
        let share = |room: f64, count: usize| (room + GAP) / count as f64 - GAP;
        (
            share(self.paper.width() - 4.0, columns),
            share(self.paper.height() - 32.0 - top, rows),
        )
    }

    /// The columns and rows of the page that some grids start, out of `total`.
    fn division(&self, top: f64, grids: &[Extent], total: usize) -> (usize, usize) {
        let smallest = |division: (usize, usize), count: usize| {
            let cells = grids
                .iter()
                .take(count)
                .map(|&it| cell_size(it, self.room(top, division)));
            cells.fold(f64::INFINITY, f64::min)
        };
        if let Some(count) = self.per_page {
            let all = (1..=count)
                .rev()
                .map(|columns| (columns, count.div_ceil(columns)));
            let best = all.max_by(|&a, &b| smallest(a, count).total_cmp(&smallest(b, count)));
            return best.unwrap_or((1, 1));
        }
        let fits = |&(columns, rows): &(usize, usize)| {
            columns <= self.most_columns
                && smallest((columns, rows), columns * rows) >= self.cells.0
        };
        let mut fitting = DIVISIONS.into_iter().filter(fits);
        let fullest = fitting.next().unwrap_or((1, 1));
        // A sheet of a few puzzles gives each the room that there is.
        fitting
            .rfind(|(columns, rows)| columns * rows >= total)
            .unwrap_or(fullest)
    }
}

fn cell_size(grid: Extent, (width, height): (f64, f64)) -> f64 {
    let across = width / grid.width.max(1.0);
    across
        .min((height - CAPTION) / grid.height.max(1.0))
        .max(0.1)
}
