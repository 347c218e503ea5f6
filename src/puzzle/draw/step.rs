//! One step of an explanation as a strip: what it rests on, each failing case, and what follows.

use super::Figure;
use super::grid::{Accent, Grid};
use super::picture::MARGIN;
use super::svg::{Anchor, Canvas};
use crate::puzzle::{Link, Mark, Step};
use crate::text::markup::finished;

const PANELS_PER_ROW: usize = 4;
const MOST_CASES_SHOWN: usize = 6;
const CAPTION: f64 = 26.0;
const GAP: f64 = 24.0;
const NARROWEST_PANEL: f64 = 120.0;

/// The picture of a step, on a grid marked by the steps before it.
pub(crate) fn step_picture(figure: Figure, earlier: &[Step], step: &Step) -> String {
    let mut known = Grid::solved(&figure, None);
    for &mark in earlier.iter().flat_map(|step| &step.cells) {
        let content = known.at(mark);
        content.value = mark.state.value().or(content.value);
    }
    let mut before = known.clone();
    // Hitori's pair is only worth a look for the sake of the numbers that it shades.
    let thirds = (step.cells.iter().map(|mark| mark.cell)).filter(|_| step.technique == "pair");
    for cell in step.because.iter().copied().chain(thirds) {
        before[cell].accent = Some(Accent::Cited);
    }
    // A step that rests on clues alone shows where to look for them.
    if step.because.is_empty() && !figure.look.schema.inputs.is_empty() {
        (step.cells.iter()).for_each(|&mark| before.at(mark).accent = Some(Accent::Cited));
    }
    let mut after = known.clone();
    step.cells
        .iter()
        .for_each(|&mark| settle(&mut after, mark, None));

    let mut panels = vec![("Look at".to_owned(), before)];
    let cases = cases(&step.chain);
    for (number, case) in (1..).zip(&cases).take(MOST_CASES_SHOWN) {
        let caption = match cases.len() {
            1 => "Suppose".to_owned(),
            count => format!("Case {number} of {count}"),
        };
        panels.push((caption, follow(known.clone(), case)));
    }
    panels.push(("So".to_owned(), after));

    // Grids of edges may have no frame to tell where they end.
    let (gap, caption_height) = match figure.look.schema.edges {
        Some(_) => (3.0 * GAP, CAPTION + 8.0),
        None => (GAP, CAPTION),
    };
    let (width, height) = (
        known.width().max(NARROWEST_PANEL) + gap,
        caption_height + known.height() + gap,
    );
    let (mut canvas, count) = (Canvas::default(), panels.len());
    for (at, (caption, grid)) in panels.into_iter().enumerate() {
        let x = MARGIN + (at % PANELS_PER_ROW) as f64 * width;
        let y = MARGIN + (at / PANELS_PER_ROW) as f64 * height;
        canvas.heading((x, y + 14.0), Anchor::Start, 16.0, &caption);
        grid.place(&mut canvas, (x, y + caption_height), 1.0);
    }
    let extent = |count: usize, each: f64| count as f64 * each - gap + 2.0 * MARGIN;
    finished(canvas.document(
        extent(count.min(PANELS_PER_ROW), width),
        extent(count.div_ceil(PANELS_PER_ROW), height),
        &step.text,
    ))
}

/// For each broken rule of a chain, the lines from the first supposition to it.
fn cases(chain: &[Link]) -> Vec<Vec<&Link>> {
    let (mut cases, mut path) = (Vec::new(), Vec::<&Link>::new());
    for link in chain {
        if link.is_supposition() {
            path.retain(|earlier| earlier.depth < link.depth);
        }
        path.push(link);
        if link.is_contradiction() {
            cases.push(path.clone());
        }
    }
    cases
}

fn follow<'a>(mut grid: Grid<'a>, case: &[&Link]) -> Grid<'a> {
    for (turn, link) in case.iter().enumerate() {
        for &mark in &link.cells {
            settle(&mut grid, mark, Some(turn));
        }
        for &cell in link.because.iter().filter(|_| link.is_contradiction()) {
            grid[cell].accent = Some(Accent::Broken);
        }
    }
    grid
}

fn settle(grid: &mut Grid, mark: Mark, turn: Option<usize>) {
    let content = grid.at(mark);
    content.learn(mark.state);
    (content.accent, content.turn) = (Some(Accent::Settled), turn);
}
