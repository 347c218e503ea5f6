//! How a clue or a value is written: as text, as a shape, or with an arrow.

use maud::html;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::signs;
use super::svg::{Canvas, Point, tenths};
use crate::logic::lattice::Side;
use crate::logic::schema::{Form, Input, Layer, Piece, fields};
use crate::puzzle::{Alphabet, Clue};

/// The sign that fills its cell.
const FULL: &str = "■";

/// The ways to name the four directions, in the order of [`Side::ALL`].
const COMPASSES: [[&str; 4]; 4] = [
    ["n", "e", "s", "w"],
    ["u", "r", "d", "l"],
    ["up", "right", "down", "left"],
    ARROWS,
];
const ARROWS: [&str; 4] = ["↑", "→", "↓", "←"];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleGlyph"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Glyph {
    Text(String),
    /// A sign that [`signs::shape`] draws, so that it needs no font.
    Shape(String),
    /// With a text beside it, unless that is empty.
    Arrow(String, Side),
    List(Vec<String>),
}

/// The words of an input or a layer, with the signs that are declared for them.
pub(super) struct Spelling<'a> {
    pub(super) alphabet: &'a Alphabet,
    words: Vec<&'a str>,
    signs: &'a [String],
}

impl<'a> Spelling<'a> {
    pub(super) fn of_layer(layer: Option<&'a Layer>, alphabet: &'a Alphabet) -> Self {
        Self {
            alphabet,
            words: Vec::from_iter(layer.iter().flat_map(|it| &it.words).map(|it| &**it)),
            signs: layer.map_or(&[], |it| &it.drawn.signs),
        }
    }

    pub(super) fn of_input(input: &'a Input, alphabet: &'a Alphabet) -> Self {
        let word = |form: &'a Form| match form {
            Form::Word(word) => Some(&**word),
            _ => None,
        };
        Self {
            alphabet,
            words: input.forms.iter().filter_map(word).collect(),
            signs: &input.drawn.signs,
        }
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }

    pub(super) fn has_signs(&self) -> bool {
        !self.signs.is_empty()
    }

    pub(super) fn number(&self, number: u32) -> Glyph {
        Glyph::Text(self.alphabet.spell(number).to_string())
    }

    /// A layer's value, where the first word or sign is 1.
    pub(super) fn value(&self, value: u32) -> Glyph {
        let at = (value as usize).wrapping_sub(1);
        match (self.signs.get(at), self.words.get(at)) {
            (Some(sign), _) => Glyph::of_sign(sign),
            (_, Some(word)) => self.word(word),
            _ => self.number(value),
        }
    }

    pub(super) fn word(&self, word: &str) -> Glyph {
        let at = self.words.iter().position(|&it| it == word);
        match (at.and_then(|at| self.signs.get(at)), word) {
            (Some(sign), _) => Glyph::of_sign(sign),
            (_, "v") if self.has("^") => Glyph::of_sign("∨"),
            _ => {
                Glyph::of_sign(direction(&self.words, word).map_or(word, |it| ARROWS[it as usize]))
            }
        }
    }

    pub(super) fn clue(&self, input: &Input, clue: &Clue) -> Glyph {
        match clue {
            Clue::Number(number) => self.number(*number),
            Clue::List(numbers) if numbers.is_empty() => Glyph::List(vec!["0".into()]),
            Clue::List(numbers) => Glyph::List(numbers.iter().map(u32::to_string).collect()),
            Clue::Word(word) => match patterned(input, word).filter(|_| !self.has(word)) {
                Some((pattern, texts)) => Glyph::of_fields(pattern, texts),
                None => self.word(word),
            },
        }
    }
}

/// The first pattern of an input that a clue has, and the text of each field.
pub(super) fn patterned<'a>(
    input: &'a Input,
    clue: &'a str,
) -> Option<(&'a [Piece], Vec<&'a str>)> {
    input.forms.iter().find_map(|form| match form {
        Form::Pattern(pattern) => Some((&**pattern, fields(pattern, clue)?)),
        _ => None,
    })
}

/// A word is a direction only beside the other three: a `w` may as well be white.
fn direction(words: &[impl AsRef<str>], word: &str) -> Option<Side> {
    let is_declared = |name: &&str| {
        words
            .iter()
            .any(|it| it.as_ref().eq_ignore_ascii_case(name))
    };
    let compass = COMPASSES.iter().find(|it| it.iter().all(is_declared))?;
    Some(
        Side::ALL[compass
            .iter()
            .position(|it| it.eq_ignore_ascii_case(word))?],
    )
}

impl Glyph {
    fn of_sign(sign: &str) -> Self {
        // The selector that asks for an emoji in colour.
        let sign = sign.trim_end_matches('\u{fe0f}');
        match direction(&ARROWS, sign) {
            Some(side) => Self::Arrow(String::new(), side),
            None if sign == FULL || signs::shape(sign, "").is_some() => Self::Shape(sign.into()),
            None => Self::Text(sign.into()),
        }
    }

    fn of_fields(pattern: &[Piece], texts: Vec<&str>) -> Self {
        let (mut texts, mut all, mut arrow) = (texts.into_iter(), String::new(), None);
        for piece in pattern {
            match piece {
                Piece::Text(text) => all += text,
                Piece::Field { words, .. } => match texts.next().unwrap_or_default() {
                    "*" => all.push('×'),
                    "/" => all.push('÷'),
                    "-" => all.push('−'),
                    text => match direction(words, text).filter(|_| arrow.is_none()) {
                        None => all += text,
                        side => arrow = side,
                    },
                },
            }
        }
        match arrow {
            Some(side) => Self::Arrow(all, side),
            None => Self::Text(all),
        }
    }

    pub(super) fn is(&self, sign: &str) -> bool {
        matches!(self, Self::Shape(own) if own == sign)
    }

    pub(super) fn fills_its_cell(&self) -> bool {
        self.is(FULL)
    }

    /// On one line.
    pub(super) fn text(&self) -> String {
        match self {
            Self::Text(text) | Self::Shape(text) => text.clone(),
            Self::Arrow(text, side) => format!("{text}{}", ARROWS[*side as usize]),
            Self::List(items) => items.join(" "),
        }
    }

    /// Around a point, at a scale at which 1 suits a cell.
    pub(super) fn draw(&self, canvas: &mut Canvas, (x, y): Point, scale: f64, ink: &str) {
        let write = |canvas: &mut Canvas, (right, down): Point, size: f64, room: f64, text| {
            let at = (x + right * scale, y + down * scale);
            label(canvas, at, size * scale, room * scale, ink, text);
        };
        let transform = format!("translate({x:.1} {y:.1}) scale({scale:.2})");
        match self {
            Self::Text(text) => write(canvas, (0.0, 0.0), 22.0, 32.0, text),
            Self::Shape(sign) => canvas.add(html! {
                g transform=(transform) fill=(ink) {
                    @if let Some(shape) = signs::shape(sign, ink) { (shape) }
                    @else { rect x="-14" y="-14" width="28" height="28" {} }
                }
            }),
            Self::Arrow(text, side) => {
                // Above its text or to the right of it.
                let (arrow, at, room) = match side {
                    _ if text.is_empty() => ((0, 0), (0.0, 0.0), 0.0),
                    Side::Left | Side::Right => ((0, -11), (0.0, 5.0), 32.0),
                    Side::Top | Side::Bottom => ((11, 0), (-4.0, 0.0), 22.0),
                };
                canvas.add(html! { g transform=(transform) { (signs::arrow(arrow, *side, ink)) } });
                write(canvas, at, 20.0, room, text);
            }
            Self::List(items) => {
                let rows = items.len().isqrt() + usize::from(items.len() == 3);
                let lines = items.chunks(items.len().div_ceil(rows.max(1)).max(1));
                let lines: Vec<_> = lines.map(|it| it.join(" ")).collect();
                let size = (32.0 / lines.len() as f64).min(22.0);
                for (at, line) in lines.iter().enumerate() {
                    let down = (at as f64 + 0.5 - lines.len() as f64 / 2.0) * size;
                    let at = (x, y + down * scale);
                    label(canvas, at, size * scale, 32.0 * scale, ink, line);
                }
            }
        }
    }
}

/// About how wide digits are, at a size of 1.
pub(super) fn breadth(text: &str) -> f64 {
    0.58 * text.width() as f64
}

/// Text around a point, no larger than a size and no wider than its room.
pub(super) fn label(
    canvas: &mut Canvas,
    (x, y): Point,
    size: f64,
    room: f64,
    ink: &str,
    text: &str,
) {
    if !text.is_empty() {
        let size = size.min(room / breadth(text)).max(0.1);
        canvas.add(html! {
            text x=(tenths(x)) y=(tenths(y + 0.355 * size)) font-size=(tenths(size)) text-anchor="middle" fill=(ink) { (text) }
        });
    }
}
