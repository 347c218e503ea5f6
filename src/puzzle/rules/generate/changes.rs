//! Random puzzles to start from, and small random changes to a puzzle. The rules do not say what
//! their clues mean, so these try what clues usually are, and the setter keeps what works.

use crate::puzzle::{Answer, Cell, Clue, Clues, Legend, Size};
use crate::sat::Random;

pub(super) struct Changes {
    size: Size,
    legend: Legend,
    pub(super) random: Random,
}

/// How many cells of a starting puzzle have a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    None,
    Some,
    All,
}

impl Changes {
    pub(super) fn new(size: Size, legend: Legend, random: Random) -> Self {
        Self {
            size,
            legend,
            random,
        }
    }

    fn side(&self) -> usize {
        self.size.width.max(self.size.height)
    }

    pub(super) fn any_cell(&mut self) -> Cell {
        self.size.cell(self.random.below(self.size.area()))
    }

    /// A puzzle to start from. In a regular one each row is a region, and the numbers form a Latin
    /// square: rules that need regions of equal size, or few repeats, seldom accept a random start.
    pub(super) fn start(&mut self, blank: &Clues, numbers: Numbers, is_regular: bool) -> Clues {
        let (size, mut clues) = (self.size, blank.clone());
        let side = self.side();
        let [rows, cols, numerals] = [(); 3].map(|()| {
            let mut order: Vec<_> = (0..side).collect();
            self.random.shuffle(&mut order);
            order
        });
        for at in (0..size.area()).filter(|_| self.legend.clues) {
            let Cell { row, col } = size.cell(at);
            let number = match numbers {
                Numbers::Some if self.random.chance(0.15) => self.random.below(side.min(4)),
                Numbers::All if is_regular => numerals[(rows[row] + cols[col]) % side],
                Numbers::All => self.random.below(side),
                _ => continue,
            };
            clues.cells[at] = Some(Clue::Number(1 + number as u32));
        }
        match self.legend.regions {
            true if is_regular => clues.with_regions(size.cells().map(|cell| cell.row)),
            true => clues.with_regions(self.regions()),
            false => clues,
        }
    }

    /// Regions that grow from random cells, each at its own random rate.
    fn regions(&mut self) -> Vec<usize> {
        let (size, area) = (self.size, self.size.area());
        let counts = [self.side(), area / 6, area / 5, area / 3];
        let count = counts[self.random.below(counts.len())].clamp(1, area);
        let paces: Vec<_> = (0..count).map(|_| 0.1 + self.random.unit()).collect();
        let mut seeds: Vec<_> = size.cells().collect();
        self.random.shuffle(&mut seeds);
        let (mut regions, mut edge) = (vec![None; area], Vec::new());
        for (region, &seed) in seeds[..count].iter().enumerate() {
            regions[size.index(seed)] = Some(region);
            edge.extend(size.neighbors(seed).map(|cell| (cell, region)));
        }
        while !edge.is_empty() {
            let at = self.random.below(edge.len());
            if self.random.chance(paces[edge[at].1]) {
                let (cell, region) = edge.swap_remove(at);
                if regions[size.index(cell)].is_none() {
                    regions[size.index(cell)] = Some(region);
                    edge.extend(size.neighbors(cell).map(|next| (next, region)));
                }
            }
        }
        regions.into_iter().flatten().collect()
    }

    /// With one of the rules' words, such as the `x` of a wall or a tree, in a random cell.
    pub(super) fn with_word(&mut self, clues: &Clues) -> Option<Clues> {
        let (mut next, at) = (clues.clone(), self.random.below(self.size.area()));
        next.cells[at] = Some(self.word()?);
        Some(next)
    }

    /// A random change that is likely to affect the cell `focus`. New numbers may be taken from
    /// `solution`.
    pub(super) fn near(
        &mut self,
        clues: &Clues,
        focus: Cell,
        solution: Option<&Answer>,
    ) -> Option<Clues> {
        (0..10).find_map(|_| self.tried_near(clues, focus, solution))
    }

    fn tried_near(
        &mut self,
        clues: &Clues,
        focus: Cell,
        solution: Option<&Answer>,
    ) -> Option<Clues> {
        let cell = self.cell_near(focus);
        if self.legend.regions && (!self.legend.clues || self.random.chance(0.25)) {
            return self.with_border_moved(clues, cell);
        }
        let (size, mut next) = (self.size, clues.clone());
        match self.random.below(10) {
            0..4 => next.cells[size.index(cell)] = Some(self.clue(clues, cell, solution)),
            4 => {
                let cell = self.clue_near(clues, focus).unwrap_or(cell);
                next.cells[size.index(cell)] = Some(self.clue(clues, cell, solution));
            }
            // Some clues, as in Hitori, mean something only in pairs.
            5 => {
                let known = clues.clue(focus).cloned();
                let clue = known.unwrap_or_else(|| self.number_up_to(self.side()));
                next.cells[size.index(self.cell_in_line(focus))] = Some(clue.clone());
                next.cells[size.index(focus)] = Some(clue);
            }
            6 => next.cells[size.index(self.clue_near(clues, focus)?)] = None,
            7 => {
                let at = size.index(self.clue_near(clues, focus)?);
                let number = next.cells[at].as_ref()?.number()?;
                let other = match self.random.chance(0.5) {
                    true => number + 1,
                    false => number.saturating_sub(1).max(self.least()),
                };
                next.cells[at] = Some(Clue::Number(other));
            }
            _ => {
                let from = self.clue_near(clues, focus)?;
                let to = self.cell_around(from, 1);
                next.cells.swap(size.index(from), size.index(to));
            }
        }
        (next != *clues).then_some(next)
    }

    /// Moves a cell to a neighbour's region. Sometimes it moves another cell back, which keeps the
    /// sizes of both regions.
    pub(super) fn with_border_moved(&mut self, clues: &Clues, cell: Cell) -> Option<Clues> {
        let size = self.size;
        let other = *self.random.choose(&Vec::from_iter(size.neighbors(cell)))?;
        let next = with_cell_moved(clues, cell, other)?;
        if self.random.chance(0.6) {
            return Some(next);
        }
        let (giver, taker) = (clues.region(cell), clues.region(other));
        let pairs = size.adjacent_pairs().flat_map(|[a, b]| [[a, b], [b, a]]);
        let returns = pairs.filter(|&[from, to]| {
            to != cell && clues.region(from) == taker && clues.region(to) == giver
        });
        let [from, to] = *self.random.choose(&Vec::from_iter(returns))?;
        with_cell_moved(&next, from, to)
    }

    fn word(&mut self) -> Option<Clue> {
        let words = self.legend.clues.then_some(&self.legend.words)?;
        Some(Clue::Word(self.random.choose(words)?.as_str().into()))
    }

    /// Where values count from 1, a 0 would be read as a blank.
    fn least(&self) -> u32 {
        self.legend.first_value.unwrap_or(0).min(1)
    }

    fn number_up_to(&mut self, most: usize) -> Clue {
        Clue::Number(1 + self.random.below(most) as u32)
    }

    /// A word, the cell's value, a number that the puzzle has already, or a new one, mostly small.
    fn clue(&mut self, clues: &Clues, cell: Cell, solution: Option<&Answer>) -> Clue {
        let known = match self.random.below(10) {
            0 | 1 => self.word(),
            2 | 3 => solution
                .filter(|_| self.legend.first_value.is_some())
                .map(|solution| Clue::Number(solution.value(cell))),
            4 => self
                .clue_near(clues, cell)
                .and_then(|other| clues.clue(other).cloned()),
            _ => None,
        };
        known.unwrap_or_else(|| {
            let side = self.side();
            let counts = [3, 5, 5, 5, side + 1, side + 1, 2 * side, 4 * side];
            // Large numbers can make rules expand to much more, and are mostly sums of regions.
            let choices = counts.len() - usize::from(!self.legend.regions);
            let count = counts[self.random.below(choices)];
            Clue::Number(self.least() + self.random.below(count) as u32)
        })
    }

    /// A random cell whose clue may affect `focus`: the cell itself, one nearby, one in its row or
    /// column, or one at an end of those.
    fn cell_near(&mut self, focus: Cell) -> Cell {
        let Size { width, height } = self.size;
        match self.random.below(20) {
            0..6 => focus,
            6..11 => self.cell_around(focus, 1),
            11..14 => self.cell_around(focus, 2),
            14..16 => self.cell_in_line(focus),
            16 | 17 => Cell::new(focus.row, [0, width - 1][self.random.below(2)]),
            _ => Cell::new([0, height - 1][self.random.below(2)], focus.col),
        }
    }

    fn cell_around(&mut self, focus: Cell, reach: usize) -> Cell {
        let mut moved = |place: usize, length: usize| {
            let shifted = place + self.random.below(2 * reach + 1);
            shifted.saturating_sub(reach).min(length - 1)
        };
        Cell::new(
            moved(focus.row, self.size.height),
            moved(focus.col, self.size.width),
        )
    }

    fn cell_in_line(&mut self, focus: Cell) -> Cell {
        let other = self.any_cell();
        match self.random.chance(0.5) {
            true => Cell::new(focus.row, other.col),
            false => Cell::new(other.row, focus.col),
        }
    }

    fn clue_near(&mut self, clues: &Clues, focus: Cell) -> Option<Cell> {
        let mut drawn = (0..20).map(|_| self.cell_near(focus));
        drawn.find(|&cell| clues.clue(cell).is_some())
    }
}

/// Moves a cell to the region of another, unless that leaves its old region empty or disconnected.
pub(in crate::puzzle::rules) fn with_cell_moved(
    clues: &Clues,
    cell: Cell,
    other: Cell,
) -> Option<Clues> {
    let (size, mut regions) = (clues.size, clues.regions.clone()?);
    let (left, joined) = (clues.region(cell)?, clues.region(other)?);
    regions[size.index(cell)] = joined;
    let is_kept = left != joined && is_one_piece(size, |cell| regions[size.index(cell)] == left);
    let labels = regions.iter().map(|&it| (it > 0).then_some(it));
    is_kept.then(|| clues.clone().with_some_regions(labels))
}

fn is_one_piece(size: Size, is_in: impl Fn(Cell) -> bool) -> bool {
    let mut apart: Vec<_> = size.cells().filter(|&cell| is_in(cell)).collect();
    let mut reached = Vec::from_iter(apart.pop());
    let has_cells = !reached.is_empty();
    while let Some(cell) = reached.pop() {
        reached
            .extend(apart.extract_if(.., |&mut other| size.neighbors(cell).any(|it| it == other)));
    }
    has_cells && apart.is_empty()
}
