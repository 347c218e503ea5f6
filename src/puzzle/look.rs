//! How a kind of puzzle is shown. It follows from the rules, so a copy of them looks the same.

use serde::Serialize;

use super::{Cell, Clue, Clues, Size, Values};
use crate::logic::schema::{Form, Input, Schema, Store};

/// What the answer puts in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleSign"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Sign {
    /// The cell is dark, and its clue stays readable.
    #[default]
    Shade,
    /// A lamp that lights its row and column. A cell with a clue is a wall.
    Lamp,
    Star,
    /// The cell's value.
    Digit,
    /// 1 if it is shaded, and otherwise 0.
    Bit,
}

impl Sign {
    /// The values as an answer is written: bits are a shading in digits.
    pub(crate) fn written(self, values: Values) -> Values {
        match self {
            Self::Bit => Values::Range { first: 0, last: 1 },
            _ => values,
        }
    }

    /// For rules that declare `grid: NAME(…)`.
    pub(crate) fn of(name: &str, values: Values) -> Self {
        match (values, &*name.to_lowercase()) {
            (Values::Range { .. }, _) => Self::Digit,
            (_, "lamp" | "bulb" | "light") => Self::Lamp,
            (_, "star") => Self::Star,
            (_, "one" | "bit") => Self::Bit,
            _ => Self::Shade,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) sign: Sign,
    /// The shape of boxes that tile the grid.
    pub(crate) boxes: Option<Size>,
    /// Whether the two long diagonals are marked.
    pub(crate) diagonals: bool,
    /// What its rules declare. Without inputs, clues stand in their cells and regions are outlined.
    pub(crate) schema: Schema,
    /// The cells that take no value, row by row from 0.
    pub(crate) closed: Vec<usize>,
    /// Whether the other cells may stay without a value too.
    pub(crate) allows_empty: bool,
}

/// Whether each long diagonal of a square grid is one of some groups of cells, each in order.
pub(crate) fn are_diagonals(size: Size, groups: impl Iterator<Item = Vec<Cell>>) -> bool {
    let (side, mut found) = (size.width, [false; 2]);
    for group in groups.filter(|it| it.len() == side) {
        found[0] |= (0..side)
            .map(|row| Cell::new(row, row))
            .eq(group.iter().copied());
        found[1] |= (0..side)
            .map(|row| Cell::new(row, side - 1 - row))
            .eq(group);
    }
    side > 2 && side == size.height && found == [true; 2]
}

/// The boxes of a grid, told from the cells that each instance of one rule speaks of, in order:
/// every tile of one shape, which is neither a line nor the grid, is a group, and any other group
/// lies within a line, a long diagonal or a region. A puzzle with outlined regions has no boxes.
pub(crate) fn boxes_among(
    clues: &Clues,
    schema: &Schema,
    groups: impl Iterator<Item = Vec<Cell>>,
) -> Option<Size> {
    let is_outlined = match schema.inputs.is_empty() {
        true => clues.regions.is_some(),
        false => schema.inputs.iter().any(Input::is_outlined),
    };
    if is_outlined {
        return None;
    }
    let (size, mut shape, mut tiles) = (clues.size, None, std::collections::BTreeSet::new());
    for cells in groups.filter(|it| !it.is_empty()) {
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let tile = Size {
            width: (last.col + 1).saturating_sub(first.col),
            height: last.row + 1 - first.row,
        };
        let moved = |cell: Cell| Cell::new(first.row + cell.row, first.col + cell.col);
        let is_tile = tile.width.min(tile.height) > 1
            && (first.row % tile.height, first.col % tile.width) == (0, 0)
            && tile.cells().map(moved).eq(cells.iter().copied());
        if is_tile {
            tiles.insert((first, last));
        }
        if !is_in_a_unit(clues, schema, &cells) && (!is_tile || *shape.get_or_insert(tile) != tile)
        {
            return None;
        }
    }
    let tile = shape?;
    let has_shape = |(first, last): &&(Cell, Cell)| {
        (last.row + 1 - first.row, last.col + 1 - first.col) == (tile.height, tile.width)
    };
    let count = tiles.iter().filter(has_shape).count();
    (count > 1 && count * tile.area() == size.area()).then_some(tile)
}

/// Whether some cells lie within one line, long diagonal or declared region.
fn is_in_a_unit(clues: &Clues, schema: &Schema, cells: &[Cell]) -> bool {
    let share = |key: &dyn Fn(Cell) -> Option<usize>| {
        key(cells[0]).is_some() && cells.iter().all(|&it| key(it) == key(cells[0]))
    };
    let region = |store, cell| {
        let region = match store {
            Store::Other(at) => {
                Clue::number(clues.others.get(at)?[clues.size.index(cell)].as_ref()?)
            }
            _ => clues.region(cell),
        };
        region.filter(|&it| it != 0).map(|it| it as usize)
    };
    let mut maps = schema.stored().filter(|it| it.0.forms == [Form::Regions]);
    share(&|it| Some(it.row))
        || share(&|it| Some(it.col))
        || cells.iter().all(|it| it.row == it.col)
        || cells
            .iter()
            .all(|it| it.row + it.col + 1 == clues.size.width)
        || maps.any(|(_, store)| share(&|cell| region(store, cell)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_tiles_are_boxes() {
        let shape = |width, height| Size { width, height };
        let size = shape(6, 6);
        let boxes = |key: fn(Cell) -> usize| {
            let group = |it| size.cells().filter(move |&cell| key(cell) == key(it));
            let groups = size.cells().map(group).map(Vec::from_iter);
            boxes_among(&Clues::blank(size), &Schema::default(), groups)
        };
        assert_eq!(boxes(|it| it.row / 2 * 2 + it.col / 3), Some(shape(3, 2)));
        assert_eq!(boxes(|it| it.row), None);
        assert_eq!(boxes(|it| it.row / 4 * 2 + it.col / 3), None);
        assert_eq!(boxes(|_| 0), None);
    }
}
