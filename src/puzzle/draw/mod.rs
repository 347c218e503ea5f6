//! Pictures of puzzles, as SVG. Each brings its own white paper, so it reads on any background.

mod grid;
mod paper;
mod sheet;
mod signs;
mod step;
mod svg;
#[cfg(test)]
mod tests;

pub(crate) use paper::{MOST_PER_PAGE, Paper};
pub(crate) use sheet::{Item, Key, Sheet};
pub(crate) use step::step_picture;

use super::{Answer, Clues, Look};
use crate::text::markup::finished;
use grid::Grid;
use svg::{Anchor, Canvas};

const MARGIN: f64 = 16.0;

/// A puzzle with the way to show it.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub(crate) clues: &'a Clues,
    pub(crate) look: Look,
    /// The name of its kind, such as `Sudoku`.
    pub(crate) name: &'a str,
}

/// A puzzle, or its solution, under an optional title.
pub(crate) fn picture(figure: Figure, solution: Option<&Answer>, title: Option<&str>) -> String {
    const TITLE_SIZE: f64 = 20.0;
    let grid = Grid::solved(figure, solution);
    let heading = title.map_or(0.0, |_| TITLE_SIZE + 12.0);
    let width = grid.width().max(title.map_or(0.0, |_| 240.0));
    let mut canvas = Canvas::default();
    if let Some(title) = title {
        let title = svg::fitted(title, TITLE_SIZE, width);
        let at = (MARGIN + width / 2.0, MARGIN + TITLE_SIZE - 2.0);
        canvas.heading(at, Anchor::Middle, TITLE_SIZE, &title);
    }
    let left = MARGIN + (width - grid.width()) / 2.0;
    canvas.place((left, MARGIN + heading), 1.0, &grid.draw());
    let what = solution.map_or("puzzle", |_| "solution");
    let name = title.map_or_else(
        || format!("A {} {} {what}", figure.clues.size, figure.name),
        str::to_owned,
    );
    let height = heading + grid.height();
    finished(canvas.document(width + 2.0 * MARGIN, height + 2.0 * MARGIN, &name))
}
