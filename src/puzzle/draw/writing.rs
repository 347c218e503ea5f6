//! What stands in the cells and on their lines: the clues, and the values of an answer.

use maud::html;
use unicode_width::UnicodeWidthStr;

use super::glyph::{Glyph, Spelling, breadth, label};
use super::grid::{CELL, Grid, PENCIL, corner};
use super::ruling::{FAINT_RULING, INSET};
use super::signs;
use super::svg::{Canvas, INK, PAPER, Point, tenths};
use crate::logic::schema::Edges;
use crate::puzzle::{Cell, Sign};

const ON_SHADE: &str = "#c9ced8";
const STRUCK: &str = "#c22a21";

/// What a cell says in text.
struct Texts {
    middle: Option<String>,
    is_clue: bool,
    /// The clue that a value pushed into its corner.
    aside: Option<String>,
}

fn middle(cell: Cell) -> Point {
    let (x, y) = corner(cell);
    ((x + CELL / 2) as f64, (y + CELL / 2) as f64)
}

impl Grid<'_> {
    /// The clues that are more than a text in the middle of a cell.
    pub(super) fn draw_clues(&self, canvas: &mut Canvas) {
        for cell in self.figure.clues.size.cells() {
            let (clues, (x, y)) = (self.clues(cell), middle(cell));
            let ink = if self.is_dark(cell) { PAPER } else { INK };
            if clues.is_circled {
                canvas.add(signs::disc((x, y), 16.0));
            }
            match &clues.middle {
                None | Some(Glyph::Text(_)) => {}
                Some(glyph) if clues.is_circled => glyph.draw(canvas, (x, y), 0.75, INK),
                Some(glyph) => glyph.draw(canvas, (x, y), 1.0, ink),
            }
            if let Some([below, above]) = &clues.split {
                canvas.add(html! { path d={ "M" (x - 20.0) " " (y - 20.0) "l40 40" } stroke=(FAINT_RULING) {} });
                label(canvas, (x - 8.5, y + 10.0), 15.0, 18.0, PAPER, below);
                label(canvas, (x + 8.5, y - 10.0), 15.0, 18.0, PAPER, above);
            }
            if let Some(text) = &clues.corner {
                self.write_in_corner(canvas, cell, text, ink);
            }
        }
    }

    fn write_in_corner(&self, canvas: &mut Canvas, cell: Cell, text: &str, ink: &str) {
        // A digit needs most of the cell.
        let largest = if self.figure.look.sign == Sign::Digit {
            11.0_f64
        } else {
            15.0
        };
        let size = largest.min(32.0 / breadth(text)).max(0.1);
        let ((x, y), width) = (corner(cell), breadth(text) * size);
        let (x, y) = (x as f64 + INSET as f64 - 1.0, y as f64 + INSET as f64 - 1.0);
        if !self.layout.cages.is_empty() {
            let color = self.color(cell).unwrap_or(PAPER);
            canvas.add(html! { rect x=(x) y=(y) width=(tenths(width + 2.0)) height=(tenths(size + 0.5)) fill=(color) {} });
        }
        canvas.add(html! {
            text x=(x + 1.5) y=(tenths(y + 1.5 + 0.73 * size)) font-size=(tenths(size)) font-weight="bold" fill=(ink) { (text) }
        });
    }

    pub(super) fn draw_clues_on_lines(&self, canvas: &mut Canvas) {
        for clue in &self.layout.on_lines {
            let (x, y) = clue.at;
            let scale = match &clue.glyph {
                glyph if glyph.is("○") || glyph.is("●") => 0.42,
                _ if clue.is_circled => {
                    canvas.add(signs::disc(clue.at, 11.0));
                    0.62
                }
                _ => {
                    canvas.add(html! { circle cx=(x) cy=(y) r="8.5" fill=(PAPER) {} });
                    0.62
                }
            };
            clue.glyph.draw(canvas, clue.at, scale, INK);
        }
    }

    /// Whether a line goes over the clues in cells, as through a pearl, and not under their circles.
    pub(super) fn has_lines_on_top(&self) -> bool {
        let is_between = matches!(self.figure.look.schema.edges, Some((_, Edges::Between)));
        is_between && !self.layout.cells.iter().any(|it| it.is_circled)
    }

    /// The value of a cell, if it is one that is neither text nor the look of its [`Sign`].
    pub(super) fn draw_value(&self, canvas: &mut Canvas, cell: Cell) {
        if let Some(glyph) = self.entry(cell)
            && !matches!(glyph, Glyph::Text(_))
            && !glyph.fills_its_cell()
            && self.clues(cell).middle.as_ref() != Some(&glyph)
        {
            glyph.draw(canvas, middle(cell), 1.0, PENCIL);
        }
    }

    fn texts(&self, cell: Cell) -> Texts {
        let (clues, sign) = (self.clues(cell), self.figure.look.sign);
        let clue = match &clues.middle {
            Some(Glyph::Text(text)) => Some(text.clone()),
            _ => None,
        };
        let (middle, is_clue, aside) = match self.entry(cell) {
            Some(Glyph::Text(text)) if Some(&text) == clue.as_ref() => (clue, true, None),
            Some(Glyph::Text(text)) if !text.is_empty() => (Some(text), false, clue),
            Some(Glyph::Shape(_) | Glyph::Arrow(..)) if !self.is_dark(cell) => (None, false, clue),
            // A sign such as Futoshiki's `>` leaves room to write the value.
            None if sign == Sign::Digit && clues.gives_way => (None, false, clue),
            _ if self.is_marked(cell, Sign::Star) => (None, false, clue),
            _ => (clue, true, None),
        };
        Texts {
            middle,
            is_clue,
            aside,
        }
    }

    pub(super) fn write(&self, canvas: &mut Canvas) {
        let (cells, sign) = (self.figure.clues.size.cells(), self.figure.look.sign);
        let texts: Vec<_> = cells.clone().map(|cell| self.texts(cell)).collect();
        // One size for the whole grid: that at which its longest text fits.
        let longest = texts
            .iter()
            .filter_map(|it| Some(it.middle.as_ref()?.width()))
            .max();
        let size = match longest.unwrap_or(1) {
            0 | 1 => 22,
            2 => 19,
            length => (54 / length).clamp(1, 16),
        };
        let has_corners = self.layout.cells.iter().any(|it| it.corner.is_some());
        let lower = if has_corners { 3.0 } else { 0.0 };
        let (mut group, values) = (Canvas::default(), self.figure.values());
        for (
            cell,
            Texts {
                middle,
                is_clue,
                aside,
            },
        ) in cells.zip(texts)
        {
            let (clues, (x, y)) = (self.clues(cell), corner(cell));
            let is_on_pearl = clues.middle.as_ref().is_some_and(|it| it.is("●"));
            let (ink, bold) = match sign {
                _ if clues.is_circled && is_clue => (None, true),
                _ if clues.is_block || is_on_pearl => (Some(PAPER), is_clue),
                _ if self.is_shaded(cell) && self.layout.has_ink => (Some(PAPER), false),
                _ if self.is_shaded(cell) => (Some(ON_SHADE), false),
                _ if !is_clue => (Some(PENCIL), false),
                _ => (None, matches!(sign, Sign::Digit | Sign::Bit)),
            };
            if let Some(text) = &middle {
                let baseline = (y + CELL / 2) as f64 + 0.355 * size as f64 + lower;
                group.add(html! {
                    text x=(x + CELL / 2) y=(tenths(baseline)) fill=[ink] font-weight=[bold.then_some("bold")] { (text) }
                });
            }
            if let Some(aside) = aside {
                let down = if clues.corner.is_some() { CELL - 4 } else { 11 };
                let size = (60 / aside.width().max(6)).max(1);
                group.add(html! { text x=(x + 3) y=(y + down) font-size=(size) text-anchor="start" { (aside) } });
            }
            if middle.is_none() && !self[cell].struck.is_empty() {
                strike(
                    &mut group,
                    (x + CELL / 2, y + 30),
                    &self[cell].struck,
                    &values,
                );
            }
        }
        canvas.add(html! { g font-size=(size) text-anchor="middle" { "\n" (group) } });
    }
}

/// Values that were ruled out, on a baseline. The anchor must be in the middle.
pub(super) fn strike(
    canvas: &mut Canvas,
    (x, y): (usize, usize),
    values: &[u32],
    spelling: &Spelling,
) {
    let struck = Vec::from_iter(values.iter().map(|&it| spelling.value(it).text())).join(" ");
    canvas.add(html! {
        text x=(x) y=(y) font-size=((60 / struck.width().max(4)).max(4)) fill=(STRUCK)
            text-decoration="line-through" { (struck) }
    });
}
