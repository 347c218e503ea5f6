//! The lines that a puzzle is printed with: between cells, and around boxes, regions and the grid.

use maud::html;

use super::grid::{CELL, Grid, corner};
use super::svg::{Canvas, INK};
use crate::logic::lattice::Side;
use crate::logic::schema::{Edges, Style};
use crate::puzzle::{Cell, Size};

const RULING: &str = "#8a919e";
pub(super) const FAINT_RULING: &str = "#c3c8d1";
/// How far inside its cells a cage is outlined.
pub(super) const INSET: i64 = 4;

impl Grid<'_> {
    pub(super) fn rule(&self, canvas: &mut Canvas) {
        let (size, look) = (self.figure.clues.size, &self.figure.look);
        let (width, height) = corner(Cell::new(size.height, size.width));
        let lines = |every: usize| {
            let rows = (every..size.height)
                .step_by(every)
                .map(|row| format!("M0 {}h{width}", row * CELL));
            let cols = (every..size.width)
                .step_by(every)
                .map(|col| format!("M{} 0v{height}", col * CELL));
            rows.chain(cols).collect::<String>()
        };
        // The lines of an answer must stand out from these.
        let (mut path, mut color, mut dashes, mut has_frame) = (lines(1), RULING, None, true);
        let has_cells = look.schema.grid.is_some() || !self.layout.rooms.is_empty();
        match &look.schema.edges {
            None => {}
            Some((_, Edges::Borders)) => dashes = Some("4 4"),
            Some((_, Edges::Around)) if has_cells => (color, has_frame) = (FAINT_RULING, false),
            Some((_, Edges::Around)) => (path, has_frame) = (String::new(), false),
            Some((_, Edges::Between)) if has_cells => {}
            Some((layer, Edges::Between)) if layer.has_values => {
                (path, color, dashes, has_frame) =
                    (through_centres(size), FAINT_RULING, Some("2 3"), false);
            }
            Some((_, Edges::Between)) => color = FAINT_RULING,
        }
        if has_frame || !path.is_empty() {
            canvas.add(
                html! { path d=(path) fill="none" stroke=(color) stroke-dasharray=[dashes] {} },
            );
        }
        if self.layout.margins.has_lists()
            && self.layout.rooms.is_empty()
            && look.boxes.is_none()
            && look.schema.edges.is_none()
        {
            canvas.add(html! { path d=(lines(5)) fill="none" stroke=(INK) stroke-width="2" {} });
        }
        if look.diagonals {
            let diagonals = format!("M0 0L{width} {height}M{width} 0L0 {height}");
            canvas.add(
                html! { path d=(diagonals) fill="none" stroke=(RULING) stroke-dasharray="4 4" {} },
            );
        }
        for cages in &self.layout.cages {
            canvas.add(html! {
                path d=(inside_regions(size, cages)) fill="none" stroke=(INK) stroke-width="0.9" stroke-dasharray="2.4 1.6" stroke-dashoffset="1.2" {}
            });
        }
        let is_outlined = (look.schema.grid.iter()).any(|it| it.drawn.has(Style::Outlined));
        let tile = |cell: Cell| {
            look.boxes
                .map(|it| (cell.row / it.height, cell.col / it.width))
        };
        let is_border = |&[one, other]: &[Cell; 2]| {
            let differ = |map: &Vec<u32>| map[size.index(one)] != map[size.index(other)];
            let values = self[one].value.zip(self[other].value);
            tile(one) != tile(other)
                || self.layout.rooms.iter().any(differ)
                || is_outlined && values.is_some_and(|(one, other)| one != other)
        };
        let border = |[one, other]: [Cell; 2]| {
            let ((x, y), way) = (corner(other), if one.row == other.row { 'v' } else { 'h' });
            format!("M{x} {y}{way}{CELL}")
        };
        let borders: String = size
            .adjacent_pairs()
            .filter(is_border)
            .map(border)
            .collect();
        if !borders.is_empty() {
            canvas.add(html! { path d=(borders) fill="none" stroke=(INK) stroke-width="3" stroke-linecap="square" {} });
        }
        if has_frame {
            canvas.add(html! {
                rect width=(width) height=(height) fill="none" stroke=(INK) stroke-width="3" stroke-linejoin="round" {}
            });
        }
    }

    /// The corners of the cells, where lines may join them.
    pub(super) fn dot(&self, canvas: &mut Canvas) {
        if let Some((_, Edges::Around)) = self.figure.look.schema.edges {
            let Size { width, height } = self.figure.clues.size;
            let corners = Size {
                width: width + 1,
                height: height + 1,
            };
            let dot = |(x, y)| format!("M{} {y}a3 3 0 1 0-6 0a3 3 0 1 0 6 0", x + 3);
            canvas.add(
                html! { path d=(corners.cells().map(corner).map(dot).collect::<String>()) {} },
            );
        }
    }
}

fn through_centres(size: Size) -> String {
    let (half, (width, height)) = (CELL / 2, corner(Cell::new(size.height - 1, size.width - 1)));
    let rows = (0..size.height).map(|row| format!("M{half} {}h{width}", row * CELL + half));
    let cols = (0..size.width).map(|col| format!("M{} {half}v{height}", col * CELL + half));
    rows.chain(cols).collect()
}

/// The outline of each region, just inside it. Each piece is a whole number of dashes long.
fn inside_regions(size: Size, map: &[u32]) -> String {
    let (mut path, half) = (String::new(), CELL as i64 / 2);
    for cell in size.cells().filter(|&it| map[size.index(it)] != 0) {
        let is_own = |down: i64, right: i64| {
            let other = size.step(cell, (down as isize, right as isize));
            other.is_some_and(|it| map[size.index(it)] == map[size.index(cell)])
        };
        for side in Side::ALL {
            let (down, right) = side.offset();
            if is_own(down, right) {
                continue;
            }
            for (pen, quarters) in [('M', 3), ('L', 1)] {
                let (on_down, on_right) = side.turned(quarters).offset();
                let reach = match is_own(on_down, on_right) {
                    false => half - INSET,
                    true if is_own(down + on_down, right + on_right) => half + INSET,
                    true => half,
                };
                let (x, y) = corner(cell);
                let x = x as i64 + half + right * (half - INSET) + on_right * reach;
                let y = y as i64 + half + down * (half - INSET) + on_down * reach;
                path += &format!("{pen}{x} {y}");
            }
        }
    }
    path
}
