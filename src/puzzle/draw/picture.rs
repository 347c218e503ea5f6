//! One puzzle as a picture.

use super::Figure;
use super::grid::Grid;
use super::svg::{self, Anchor, Canvas};
use crate::puzzle::Answer;
use crate::text::markup::finished;

pub(super) const MARGIN: f64 = 16.0;

/// A puzzle, or its solution, under an optional title.
pub(crate) fn picture(figure: Figure, solution: Option<&Answer>, title: Option<&str>) -> String {
    const TITLE_SIZE: f64 = 20.0;
    let grid = Grid::solved(&figure, solution);
    let heading = title.map_or(0.0, |_| TITLE_SIZE + 12.0);
    let width = grid.width().max(title.map_or(0.0, |_| 240.0));
    let mut canvas = Canvas::default();
    if let Some(title) = title {
        let title = svg::fitted(title, TITLE_SIZE, width);
        let at = (MARGIN + width / 2.0, MARGIN + TITLE_SIZE - 2.0);
        canvas.heading(at, Anchor::Middle, TITLE_SIZE, &title);
    }
    let left = MARGIN + (width - grid.width()) / 2.0;
    let height = heading + grid.height();
    grid.place(&mut canvas, (left, MARGIN + heading), 1.0);
    let what = solution.map_or("puzzle", |_| "solution");
    let name = title.map_or_else(
        || format!("A {} {} {what}", figure.clues.size, figure.name),
        str::to_owned,
    );
    finished(canvas.document(width + 2.0 * MARGIN, height + 2.0 * MARGIN, &name))
}
