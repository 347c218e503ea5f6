//! Shapes on white paper, measured in pixels from the top left.

use super::label::Label;
use crate::tokens::palette::Rgb;

pub(super) const INK: Rgb = Rgb(0x22, 0x25, 0x2e);
pub(super) const MUTED: Rgb = Rgb(0x62, 0x66, 0x70);
pub(super) const FAINT: Rgb = Rgb(0xa8, 0xab, 0xb2);
pub(super) const RED: Rgb = Rgb(0xb4, 0x23, 0x18);
pub(super) const GREEN: Rgb = Rgb(0x1a, 0x6e, 0x3c);
pub(super) const BLUE: Rgb = Rgb(0x1d, 0x4e, 0xd8);
pub(super) const WHITE: Rgb = Rgb(0xff, 0xff, 0xff);
pub(super) const PALE_RED: Rgb = Rgb(0xfd, 0xec, 0xea);
pub(super) const PALE_GREEN: Rgb = Rgb(0xe6, 0xf5, 0xea);
pub(super) const PALE_BLUE: Rgb = Rgb(0xe4, 0xec, 0xfd);
pub(super) const PALE_YELLOW: Rgb = Rgb(0xfe, 0xf5, 0xd8);

/// The sizes of type.
pub(super) const NORMAL: f64 = 14.0;
pub(super) const SMALL: f64 = 11.0;

/// Around a drawing.
pub(super) const MARGIN: f64 = 10.0;

pub(super) type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub(super) colour: Rgb,
    pub(super) width: f64,
    pub(super) dashed: bool,
}

impl Stroke {
    pub(super) const fn thin(colour: Rgb) -> Self {
        Self {
            colour,
            width: 1.0,
            dashed: false,
        }
    }

    pub(super) const fn thick(colour: Rgb) -> Self {
        Self {
            width: 2.0,
            ..Self::thin(colour)
        }
    }

    pub(super) const fn dashed(self) -> Self {
        Self {
            dashed: true,
            ..self
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Rect {
        corner: Point,
        size: Point,
        radius: f64,
        fill: Rgb,
        stroke: Option<Stroke>,
    },
    /// Bézier curves, end to end: two control points and an end for each.
    Curve {
        start: Point,
        bends: Vec<[Point; 3]>,
        stroke: Stroke,
    },
    Triangle([Point; 3], Rgb),
    Text {
        /// A point of the baseline: its middle, or else its start.
        at: Point,
        centred: bool,
        label: Label,
        size: f64,
        colour: Rgb,
    },
}

/// It grows to hold what is drawn, which must keep [`MARGIN`] from the top and the left.
#[derive(Clone, Debug, Default)]
pub(super) struct Drawing {
    pub(super) width: f64,
    pub(super) height: f64,
    pub(super) shapes: Vec<Shape>,
}

impl Drawing {
    fn add(&mut self, (right, bottom): Point, shape: Shape) {
        self.width = self.width.max((right + MARGIN).ceil());
        self.height = self.height.max((bottom + MARGIN).ceil());
        self.shapes.push(shape);
    }

    pub(super) fn rect(
        &mut self,
        (x, y): Point,
        size: Point,
        radius: f64,
        fill: Rgb,
        stroke: Option<Stroke>,
    ) {
        let corner = (x - size.0 / 2.0, y - size.1 / 2.0);
        let shape = Shape::Rect {
            corner,
            size,
            radius,
            fill,
            stroke,
        };
        self.add((corner.0 + size.0, corner.1 + size.1), shape);
    }

    /// Text around a point.
    pub(super) fn text(&mut self, at: Point, label: Label, size: f64, colour: Rgb) {
        self.write(at, true, label, size, colour);
    }

    /// Text to the right of a point.
    pub(super) fn text_from(&mut self, at: Point, label: Label, size: f64, colour: Rgb) {
        self.write(at, false, label, size, colour);
    }

    fn write(&mut self, (x, y): Point, centred: bool, label: Label, size: f64, colour: Rgb) {
        let right = x + label.width(size) * if centred { 0.5 } else { 1.0 };
        let at = (x, y + 0.33 * size);
        self.add(
            (right, y + size / 2.0),
            Shape::Text {
                at,
                centred,
                label,
                size,
                colour,
            },
        );
    }

    pub(super) fn line(&mut self, start: Point, end: Point, stroke: Stroke) {
        let (far, bends) = (
            (start.0.max(end.0), start.1.max(end.1)),
            vec![[start, end, end]],
        );
        self.add(
            far,
            Shape::Curve {
                start,
                bends,
                stroke,
            },
        );
    }

    pub(super) fn triangle(&mut self, corners: [Point; 3], fill: Rgb) {
        self.add(corners[0], Shape::Triangle(corners, fill));
    }

    /// A smooth line through points, at each of which it runs to the right, or else down.
    pub(super) fn flow(&mut self, points: &[Point], to_right: bool, stroke: Stroke) {
        let bend = |pair: &[Point]| {
            let (from, to) = (pair[0], pair[1]);
            let (x, y) = (from.0.midpoint(to.0), from.1.midpoint(to.1));
            match to_right {
                true => [(x, from.1), (x, to.1), to],
                false => [(from.0, y), (to.0, y), to],
            }
        };
        let far = points
            .iter()
            .fold((0.0, 0.0), |(x, y), it| (it.0.max(x), it.1.max(y)));
        let (start, bends) = (points[0], points.windows(2).map(bend).collect());
        self.add(
            far,
            Shape::Curve {
                start,
                bends,
                stroke,
            },
        );
    }
}

/// A length as both formats write it.
pub(super) fn rounded(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}
