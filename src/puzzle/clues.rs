//! What a puzzle's file says, before any rules give it a meaning.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use super::{Cell, Size};

/// The `param` through which a puzzle's boxes reach the rules.
pub(crate) const BOX_ROWS: &str = "box_rows";

/// What stands in a cell that is not blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clue {
    Number(u32),
    /// Such as the `x` of a wall.
    Word(Box<str>),
    /// Such as the runs of a Nonogram's row. It may be empty.
    List(Box<[u32]>),
}

impl Clue {
    pub(crate) fn number(&self) -> Option<u32> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Word(_) | Self::List(_) => None,
        }
    }
}

/// A puzzle of any kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Clues {
    pub(crate) size: Size,
    /// One for each cell, row by row, with `None` for a blank.
    pub(crate) cells: Vec<Option<Clue>>,
    /// Each cell's region, row by row: from 1, in order of first appearance, or 0 for none.
    pub(crate) regions: Option<Vec<u32>>,
    /// The clues of each other input that the rules declare, by `schema::Store`. A further map of
    /// regions has their numbers.
    pub(crate) others: Vec<Vec<Option<Clue>>>,
    /// The shape of a Sudoku's boxes, if the puzzle's own text gave one.
    pub(crate) boxes: Option<Size>,
    pub(crate) alphabet: Alphabet,
    pub(crate) variant: Variant,
}

/// The rules that a puzzle's own text states, as an ID of Unruly says whether rows may be equal.
/// They travel with the clues, so they hold wherever the puzzle is opened.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    /// The text of its rules, if they are not those of the kind that read it.
    pub(crate) rules: Option<Arc<str>>,
    /// Values for the rules' `param`s.
    pub(crate) params: Vec<(String, i64)>,
}

impl Variant {
    pub(crate) fn state(&mut self, name: &str, value: i64) {
        self.params.retain(|(own, _)| own != name);
        self.params.push((name.to_owned(), value));
    }

    pub(crate) fn value(&self, name: &str) -> Option<i64> {
        Some(self.params.iter().find(|(own, _)| own == name)?.1)
    }
}

impl Clues {
    /// Numbers and blanks, row by row.
    pub(crate) fn of_numbers(size: Size, numbers: impl IntoIterator<Item = Option<u32>>) -> Self {
        let cells = numbers.into_iter().map(|number| number.map(Clue::Number));
        Self::new(size, cells.collect())
    }

    pub(crate) fn new(size: Size, cells: Vec<Option<Clue>>) -> Self {
        assert_eq!(cells.len(), size.area(), "a clue or a blank for each cell");
        Self {
            size,
            cells,
            ..Self::default()
        }
    }

    pub(crate) fn blank(size: Size) -> Self {
        Self::new(size, vec![None; size.area()])
    }

    /// How many cells are not blank.
    pub(crate) fn num_clues(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    /// With a label for each cell, row by row. Equal labels make a region.
    pub(crate) fn with_regions<T: Hash + Eq>(self, labels: impl IntoIterator<Item = T>) -> Self {
        self.with_some_regions(labels.into_iter().map(Some))
    }

    /// Like [`Self::with_regions`], where a cell may be in none.
    pub(crate) fn with_some_regions<T: Hash + Eq>(
        mut self,
        labels: impl IntoIterator<Item = Option<T>>,
    ) -> Self {
        let mut numbers = rustc_hash::FxHashMap::default();
        let number = |label: Option<T>| {
            let next = numbers.len() as u32 + 1;
            label.map_or(0, |label| *numbers.entry(label).or_insert(next))
        };
        let regions: Vec<_> = labels.into_iter().map(number).collect();
        assert_eq!(regions.len(), self.size.area(), "a label for each cell");
        self.regions = Some(regions);
        self
    }

    /// With the regions that lie between borders. `is_border` gets two cells that share a side, in order.
    pub(crate) fn with_borders(self, is_border: impl Fn([Cell; 2]) -> bool) -> Self {
        let (size, mut labels) = (self.size, vec![None; self.size.area()]);
        for first in size.cells() {
            let mut waiting = vec![first];
            while let Some(cell) = waiting.pop() {
                if labels[size.index(cell)].is_none() {
                    labels[size.index(cell)] = Some(first);
                    let is_open = |&other: &Cell| !is_border([cell.min(other), cell.max(other)]);
                    waiting.extend(size.neighbors(cell).filter(is_open));
                }
            }
        }
        self.with_some_regions(labels)
    }

    /// Whether it has boxes other than the squarest that are no taller than wide.
    pub(crate) fn has_unusual_boxes(&self) -> bool {
        let side = self.size.width;
        let usual = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows));
        self.boxes.is_some_and(|it| Some(it.height) != usual)
    }

    pub(crate) fn clue(&self, cell: Cell) -> Option<&Clue> {
        self.cells[self.size.index(cell)].as_ref()
    }

    pub(crate) fn region(&self, cell: Cell) -> Option<u32> {
        Some(self.regions.as_ref()?[self.size.index(cell)])
    }

    #[cfg(test)]
    pub(crate) fn num_regions(&self) -> u32 {
        self.regions.iter().flatten().copied().max().unwrap_or(0)
    }

    /// A cell's clue as the puzzle's text wrote it.
    pub(crate) fn spelled(&self, cell: Cell) -> Option<String> {
        Some(match self.clue(cell)? {
            Clue::Number(number) => self.alphabet.spell(*number).to_string(),
            Clue::Word(word) => word.to_string(),
            Clue::List(numbers) => Vec::from_iter(numbers.iter().map(u32::to_string)).join(","),
        })
    }
}

/// The symbols in which a puzzle was given, for a run of numbers. Any other number is written in
/// digits, as all are by default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Alphabet {
    /// The number that the first symbol stands for.
    pub(crate) first: u32,
    pub(crate) symbols: Vec<String>,
}

impl Alphabet {
    pub(crate) fn is_digits(&self) -> bool {
        self.symbols.is_empty()
    }

    pub(crate) fn spell(&self, number: u32) -> impl fmt::Display + '_ {
        let at = number.checked_sub(self.first);
        Spelled(at.and_then(|at| self.symbols.get(at as usize)), number)
    }

    /// The number that one of its symbols stands for, in either case.
    pub(crate) fn number(&self, symbol: &str) -> Option<u32> {
        let is_it = |own: &String| own.eq_ignore_ascii_case(symbol);
        Some(self.first + self.symbols.iter().position(is_it)? as u32)
    }
}

struct Spelled<'a>(Option<&'a String>, u32);

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self(Some(symbol), _) => symbol.fmt(f),
            Self(None, number) => number.fmt(f),
        }
    }
}
