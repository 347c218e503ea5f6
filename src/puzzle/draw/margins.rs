//! The clues of columns and rows, which stand outside the grid.

use maud::html;
use serde::Serialize;

use super::glyph::{Glyph, breadth, label};
use super::grid::CELL;
use super::ruling::FAINT_RULING;
use super::signs;
use super::svg::{Canvas, INK, Point};
use crate::logic::lattice::Side;
use crate::logic::schema::{Input, Places, Style};
use crate::puzzle::Size;

/// Between the grid and its nearest clues.
const GAP: f64 = 4.0;
/// The size of the numbers in a list.
const LISTED: f64 = 21.0;
/// How far a clue on a corner reaches.
const OVERHANG: f64 = 12.0;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleMargins"))]
pub(super) struct Margins {
    strips: Vec<Strip>,
    /// How far the clues reach beyond each [`Side`].
    #[serde(skip)]
    depths: [f64; 4],
    /// How many inputs of rows, and of columns, were given no side.
    #[serde(skip)]
    unplaced: [usize; 2],
}

/// The clues of one input.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleStrip"))]
#[serde(rename_all = "camelCase")]
struct Strip {
    /// A position among the inputs.
    input: usize,
    side: Side,
    /// How far from the grid it starts and ends.
    #[serde(skip)]
    reach: (f64, f64),
    /// The room for one clue, or for one number of a list.
    #[serde(skip)]
    pitch: f64,
    is_circled: bool,
    glyphs: Vec<Option<Glyph>>,
}

impl Margins {
    pub(super) fn depth(&self, side: Side) -> f64 {
        self.depths[side as usize]
    }

    pub(super) fn has_lists(&self) -> bool {
        self.strips.iter().any(Strip::has_lists)
    }

    pub(super) fn make_room_for_corners(&mut self) {
        self.depths = self.depths.map(|it| it.max(OVERHANG));
    }

    pub(super) fn add(&mut self, (number, input): (usize, &Input), glyphs: Vec<Option<Glyph>>) {
        let of_columns = input.places == Places::Columns;
        let sides = match of_columns {
            true => [(Style::Above, Side::Top), (Style::Below, Side::Bottom)],
            false => [(Style::Left, Side::Left), (Style::Right, Side::Right)],
        };
        let declared = sides.iter().find(|it| input.drawn.has(it.0));
        let unplaced = &mut self.unplaced[usize::from(of_columns)];
        let side = declared.unwrap_or(&sides[*unplaced % 2]).1;
        *unplaced += usize::from(declared.is_none());

        let (mut longest, mut pitch) = (1, 0.0_f64);
        for glyph in glyphs.iter().flatten() {
            pitch = pitch.max(match glyph {
                Glyph::List(items) => {
                    longest = longest.max(items.len());
                    let widest = items.iter().map(|it| breadth(it)).fold(0.0, f64::max);
                    if of_columns {
                        25.0
                    } else {
                        (widest * LISTED + 7.0).clamp(24.0, 44.0).ceil()
                    }
                }
                _ => 34.0,
            });
        }
        // A side without clues keeps its room, so that puzzles of one size line up.
        let pitch = if pitch == 0.0 { 34.0 } else { pitch };
        let start = self.depth(side).max(GAP);
        let reach = (start, start + longest as f64 * pitch);
        self.depths[side as usize] = reach.1;
        let is_circled = input.drawn.has(Style::Circled);
        self.strips.push(Strip {
            input: number,
            side,
            reach,
            pitch,
            is_circled,
            glyphs,
        });
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, size: Size) {
        self.strips
            .iter()
            .for_each(|strip| strip.draw(canvas, size));
    }
}

impl Strip {
    fn has_lists(&self) -> bool {
        matches!(self.glyphs.iter().flatten().next(), Some(Glyph::List(_)))
    }

    /// The point so many cells along its side, at a distance from the grid.
    fn point(&self, size: Size, cells: f64, away: f64) -> Point {
        let along = cells * CELL as f64;
        match self.side {
            Side::Top => (along, -away),
            Side::Left => (-away, along),
            Side::Bottom => (along, (size.height * CELL) as f64 + away),
            Side::Right => ((size.width * CELL) as f64 + away, along),
        }
    }

    fn draw(&self, canvas: &mut Canvas, size: Size) {
        if self.has_lists() {
            let lane = |at: usize| {
                let [(x, y), (to_x, to_y)] =
                    [self.reach.0, self.reach.1].map(|it| self.point(size, at as f64, it));
                format!("M{x} {y}L{to_x} {to_y}")
            };
            let lanes: String = (0..=self.glyphs.len()).map(lane).collect();
            canvas.add(html! { path d=(lanes) fill="none" stroke=(FAINT_RULING) {} });
        }
        for (line, glyph) in self.glyphs.iter().enumerate() {
            let place = |turn: usize| {
                let away = self.reach.0 + (turn as f64 + 0.5) * self.pitch;
                self.point(size, line as f64 + 0.5, away)
            };
            match glyph {
                None => {}
                // A list touches the grid, and reads down or to the right.
                Some(Glyph::List(items)) => {
                    for (at, item) in items.iter().enumerate() {
                        let (turn, room) = match self.side {
                            Side::Top => (items.len() - 1 - at, 34.0),
                            Side::Bottom => (at, 34.0),
                            Side::Left => (items.len() - 1 - at, self.pitch - 6.0),
                            Side::Right => (at, self.pitch - 6.0),
                        };
                        label(canvas, place(turn), LISTED, room, INK, item);
                    }
                }
                Some(glyph) if self.is_circled => {
                    canvas.add(signs::disc(place(0), 14.0));
                    glyph.draw(canvas, place(0), 0.75, INK);
                }
                Some(glyph) => glyph.draw(canvas, place(0), 1.0, INK),
            }
        }
    }
}
