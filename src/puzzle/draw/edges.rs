//! What an answer says of edges: lines, bridges and borders, and the marks where there are none.

use maud::html;

use super::glyph::Spelling;
use super::grid::{CELL, Grid, PENCIL};
use super::layout::lattice;
use super::signs;
use super::svg::{Canvas, FAINT_INK, Point};
use super::writing::strike;
use crate::logic::schema::Edges;

/// A higher value is written beside one line.
const MOST_STRANDS: u32 = 4;

impl Grid<'_> {
    /// The ends of an edge as it is drawn.
    fn segment(&self, kind: Edges, edge: usize) -> [(usize, usize); 2] {
        let ends = lattice(self.figure.clues.size, kind == Edges::Around).ends(edge);
        let [(x, y), (to_x, to_y)] = ends.map(|(row, col)| (col * CELL, row * CELL));
        match kind {
            Edges::Around => [(x, y), (to_x, to_y)],
            Edges::Between => [(x, y), (to_x, to_y)].map(|(x, y)| (x + CELL / 2, y + CELL / 2)),
            Edges::Borders => [(to_x, to_y), (x + CELL, y + CELL)],
        }
    }

    pub(super) fn draw_edges(&self, canvas: &mut Canvas) {
        let Some((layer, kind)) = &self.figure.look.schema.edges else {
            return;
        };
        let spelling = Spelling::of_layer(Some(layer), &self.figure.clues.alphabet);
        let (mut lines, mut gaps, mut texts) = (String::new(), String::new(), Canvas::default());
        for (edge, content) in self.edges.iter().enumerate() {
            let [(x, y), (to_x, to_y)] = self.segment(*kind, edge);
            let (way, across) = if y == to_y { ('h', 'v') } else { ('v', 'h') };
            let middle: Point = ((x + to_x) as f64 / 2.0, (y + to_y) as f64 / 2.0);
            let moved = |by: f64, (x, y): Point| if way == 'h' { (x, y + by) } else { (x + by, y) };
            if let Some(accent) = content.accent {
                let (tint, frame) = accent.colors();
                let (left, top, width, height) = if way == 'h' {
                    (15.0, 7.0, 30, 14)
                } else {
                    (7.0, 15.0, 14, 30)
                };
                canvas.add(html! {
                    rect x=(middle.0 - left) y=(middle.1 - top) width=(width) height=(height) rx="5" fill=(tint) stroke=(frame) stroke-width="1.5" {}
                });
            }
            let strands = match content.value {
                None if content.struck.is_empty() => 0,
                None => {
                    strike(
                        &mut texts,
                        (middle.0 as usize, middle.1 as usize + 4),
                        &content.struck,
                        &spelling,
                    );
                    0
                }
                // Two cells of one part are tied together.
                Some(0) if *kind == Edges::Borders => {
                    let (x, y) = moved(-5.0, middle);
                    gaps += &format!("M{x} {y}{across}10");
                    0
                }
                Some(0) => {
                    gaps += &format!("M{} {}m-3.5-3.5l7 7m0-7l-7 7", middle.0, middle.1);
                    0
                }
                Some(value)
                    if value <= MOST_STRANDS && layer.words.is_empty() && !spelling.has_signs() =>
                {
                    value
                }
                Some(value) => {
                    spelling
                        .value(value)
                        .draw(&mut texts, moved(-9.0, middle), 0.55, PENCIL);
                    1
                }
            };
            for strand in 0..strands {
                let by = 7.0 * (f64::from(strand) - f64::from(strands - 1) / 2.0);
                let (x, y) = moved(by, (x as f64, y as f64));
                lines += &format!("M{x} {y}{way}{CELL}");
            }
        }
        if !gaps.is_empty() {
            canvas
                .add(html! { path d=(gaps) fill="none" stroke=(FAINT_INK) stroke-width="1.5" {} });
        }
        if !lines.is_empty() {
            let width = if layer.has_values { "2.6" } else { "4" };
            canvas.add(html! { path d=(lines) fill="none" stroke=(PENCIL) stroke-width=(width) stroke-linecap="round" {} });
        }
        if !texts.is_empty() {
            canvas.add(html! { g text-anchor="middle" { (texts) } });
        }
    }

    /// On each edge of a chain, its turn.
    pub(super) fn number_edges(&self, canvas: &mut Canvas) {
        let Some((_, kind)) = self.figure.look.schema.edges else {
            return;
        };
        for (edge, content) in self.edges.iter().enumerate() {
            if let Some(turn) = content.turn {
                let [(x, y), (_, to_y)] = self.segment(kind, edge);
                let (right, down) = if y == to_y { (30, 0) } else { (0, 10) };
                let transform = format!(
                    "translate({} {}) scale(0.75) translate(-8 -8)",
                    x + right,
                    y + down
                );
                canvas.add(html! { g transform=(transform) { (signs::turn((0, 0), turn)) } });
            }
        }
    }
}
