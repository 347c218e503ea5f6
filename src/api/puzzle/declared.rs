//! What a kind's rules declare, as the page is told it: the inputs, and the layers of an answer.

use serde::Serialize;

use crate::logic::lattice::Side;
use crate::logic::schema::{Edges, Form, Input, Layer, Piece, Places, Store, Style};
use crate::puzzle::draw::{Figure, Glyph};
use crate::puzzle::{Cell, Clues, Mark, Playable, PuzzleResult, State, Values};

/// An `input` of the rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PuzzleInput {
    name: String,
    #[cfg_attr(
        test,
        ts(type = r#""header" | "cells" | "corners" | "edges" | "cols" | "rows""#)
    )]
    places: &'static str,
    /// The field of a board that holds it. `params` is that of its kind.
    #[cfg_attr(test, ts(type = r#""params" | "clues" | "regions" | "others""#))]
    store: &'static str,
    /// Its position among a board's `others`.
    other: Option<usize>,
    /// What a place may hold besides a blank.
    forms: Vec<PuzzleForm>,
    /// The words after `drawn`, and a sign for each of its words.
    styles: Vec<&'static str>,
    signs: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum PuzzleForm {
    Numbers {
        min: u32,
        max: u32,
    },
    Word {
        word: String,
    },
    List,
    Regions,
    /// A clue of this form is one word, made of these pieces.
    Pattern {
        pieces: Vec<PuzzlePiece>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum PuzzlePiece {
    Text(String),
    /// A number, or one of its words if it has any. A clue may leave it out.
    Field {
        name: String,
        words: Vec<String>,
    },
}

impl PuzzleInput {
    pub(super) fn new((input, store): (&Input, Store)) -> Self {
        let piece = |piece: &Piece| match piece.clone() {
            Piece::Text(text) => PuzzlePiece::Text(text),
            Piece::Field { name, words } => PuzzlePiece::Field { name, words },
        };
        let form = |form: &Form| match form {
            &Form::Numbers(min, max) => PuzzleForm::Numbers { min, max },
            Form::Word(word) => PuzzleForm::Word { word: word.clone() },
            Form::List => PuzzleForm::List,
            Form::Regions => PuzzleForm::Regions,
            Form::Pattern(pieces) => PuzzleForm::Pattern {
                pieces: pieces.iter().map(piece).collect(),
            },
        };
        let (store, other) = match store {
            Store::Param => ("params", None),
            Store::Cells => ("clues", None),
            Store::Regions => ("regions", None),
            Store::Other(at) => ("others", Some(at)),
        };
        let styles = Style::NAMES.iter().filter(|it| input.drawn.has(it.1));
        Self {
            name: input.name.clone(),
            places: match input.places {
                Places::Header => "header",
                Places::Cells => "cells",
                Places::Corners => "corners",
                Places::Edges => "edges",
                Places::Columns => "cols",
                Places::Rows => "rows",
            },
            store,
            other,
            forms: input.forms.iter().map(form).collect(),
            styles: styles.map(|it| it.0).collect(),
            signs: input.drawn.signs.clone(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleValues {
    min: u32,
    max: u32,
}

impl PuzzleValues {
    pub(super) fn of(values: Values) -> Option<Self> {
        match values {
            Values::Shading => None,
            Values::Range { first, last } => Some(Self {
                min: first,
                max: last,
            }),
        }
    }
}

/// What an answer says of cells.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PuzzleCells {
    name: String,
    /// The values' words, and how they are shown, from 1 on. Both are empty for plain numbers.
    words: Vec<String>,
    glyphs: Vec<Glyph>,
    /// Whether the value 0 stands for none, and whether a player may leave a cell so.
    has_none: bool,
    allows_empty: bool,
    /// Whether thick lines part cells whose values differ.
    is_outlined: bool,
}

impl PuzzleCells {
    pub(super) fn new(figure: &Figure) -> Self {
        let layer = figure.look.schema.grid.clone().unwrap_or_default();
        Self {
            glyphs: figure.glyphs(&layer),
            has_none: layer.has_none,
            allows_empty: figure.look.allows_empty,
            is_outlined: layer.drawn.has(Style::Outlined),
            name: layer.name,
            words: layer.words,
        }
    }
}

/// What an answer says of edges.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PuzzleEdges {
    /// Lines from centre to centre, lines along the sides of cells, or borders between parts.
    #[cfg_attr(test, ts(type = r#""between" | "around" | "borders""#))]
    kind: &'static str,
    name: String,
    /// `null` if an edge is only there or not.
    values: Option<PuzzleValues>,
    glyphs: Vec<Glyph>,
    /// Whether the rules ask of parts that they be rectangles.
    rectangles: bool,
    /// Whether its lines run straight from clue to clue, so that they are marked whole.
    bridges: bool,
}

impl PuzzleEdges {
    pub(super) fn new(
        figure: &Figure,
        (layer, kind): &(Layer, Edges),
        values: Values,
        rules: &str,
        bridges: bool,
    ) -> Self {
        let asks = |line: &str| {
            line.split('#')
                .next()
                .is_some_and(|it| it.contains("rectangle("))
        };
        Self {
            kind: match kind {
                Edges::Between => "between",
                Edges::Around => "around",
                Edges::Borders => "borders",
            },
            name: layer.name.clone(),
            values: PuzzleValues::of(values),
            glyphs: figure.glyphs(layer),
            rectangles: *kind == Edges::Borders && rules.lines().any(asks),
            bridges,
        }
    }
}

/// Whether the rules let no counted line end or turn in a cell without a clue. The first and the
/// last such cell inside the grid are tried.
pub(super) fn has_bridges(puzzle: &mut dyn Playable, clues: &Clues) -> PuzzleResult<bool> {
    let Some((
        Edges::Between,
        Values::Range {
            first: 0,
            last: 1..,
        },
    )) = puzzle.layers().edges()
    else {
        return Ok(false);
    };
    let size = clues.size;
    let is_free = |&cell: &Cell| size.neighbors(cell).count() == 4 && clues.clue(cell).is_none();
    let free = Vec::from_iter(size.cells().filter(is_free));
    for (cell, side) in [(free.first(), Side::Left), (free.last(), Side::Top)] {
        let Some(&cell) = cell else { return Ok(false) };
        let marks = [(side, 1), (side.turned(2), 0)].map(|(side, value)| Mark {
            side: Some(side),
            ..Mark::new(cell, State::Is(value))
        });
        if puzzle.review(&marks)?.errors.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
