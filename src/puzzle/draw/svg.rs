//! The little of SVG that the pictures use. Styles are attributes, which every viewer obeys.

use maud::{Markup, Render, html};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::markup::Svg;

pub(super) const INK: &str = "#1d2330";
pub(super) const FAINT_INK: &str = "#5b6372";
pub(super) const PAPER: &str = "#fff";
const FONTS: &str = "'Helvetica Neue', Helvetica, Arial, 'Liberation Sans', sans-serif";

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Elements, a line each, in the order that they are painted.
#[derive(Default)]
pub(super) struct Canvas(String);

impl Render for Canvas {
    fn render_to(&self, buffer: &mut String) {
        buffer.push_str(&self.0);
    }
}

/// A coordinate, to a tenth of a unit.
pub(super) fn tenths(value: f64) -> String {
    format!("{value:.1}")
}

impl Canvas {
    pub(super) fn add(&mut self, element: Markup) {
        self.0 += &element.into_string();
        self.0.push('\n');
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Another canvas, with its origin at a point.
    pub(super) fn place(&mut self, (x, y): Point, scale: f64, other: &Self) {
        let transform = format!("translate({x:.1} {y:.1}) scale({scale:.4})");
        self.add(html! { g transform=(transform) { "\n" (other) } });
    }

    pub(super) fn heading(&mut self, at: Point, anchor: Anchor, size: f64, text: &str) {
        self.text(at, anchor, size, true, text);
    }

    pub(super) fn remark(&mut self, at: Point, anchor: Anchor, size: f64, text: &str) {
        self.text(at, anchor, size, false, text);
    }

    fn text(&mut self, (x, y): Point, anchor: Anchor, size: f64, bold: bool, text: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        self.add(html! {
            text x=(tenths(x)) y=(tenths(y)) font-size=(size.to_string()) text-anchor=(anchor)
                font-weight=[bold.then_some("bold")] fill=[(!bold).then_some(FAINT_INK)] { (text) }
        });
    }

    /// A whole picture on white paper. `name` is what a screen reader calls it.
    pub(super) fn document(&self, width: f64, height: f64, name: &str) -> Markup {
        let svg = Svg {
            title: name,
            width,
            height,
            fonts: FONTS,
        };
        svg.around(html! {
            rect width=(width.to_string()) height=(height.to_string()) rx="8" fill=(PAPER) {} "\n"
            g fill=(INK) { (self) }
        })
    }
}

/// Bold text cut short to about a width.
pub(super) fn fitted(text: &str, size: f64, width: f64) -> String {
    let mut room = (width / (0.58 * size)) as usize;
    if text.width() <= room {
        return text.to_owned();
    }
    let fits = |c: &char| {
        room = room.saturating_sub(c.width().unwrap_or(1));
        room > 0
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// Plain text in lines of about a width.
pub(super) fn wrapped(text: &str, size: f64, width: f64) -> Vec<String> {
    let (room, mut lines) = ((width / (0.5 * size)) as usize, Vec::<String>::new());
    for paragraph in text.lines() {
        let first = lines.len();
        for word in paragraph.split_whitespace() {
            match lines[first..].last_mut() {
                Some(line) if line.width() + 1 + word.width() <= room => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
    }
    lines
}
