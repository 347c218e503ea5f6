//! What every picture of a puzzle is drawn from.

use super::glyph::{Glyph, Spelling};
use super::layout::lattice;
use crate::logic::lattice::Lattice;
use crate::logic::schema::{Edges, Layer};
use crate::puzzle::{Clues, Look, Rulebook};

/// A puzzle with the way to show it.
pub(crate) struct Figure<'a> {
    pub(crate) clues: &'a Clues,
    pub(crate) look: Look,
    /// The name of its kind, such as `Sudoku`.
    pub(crate) name: &'a str,
}

impl<'a> Figure<'a> {
    /// For clues that a kind has read.
    pub(crate) fn new(kind: &'a dyn Rulebook, clues: &'a Clues, look: Look) -> Self {
        let name = kind.for_puzzle(clues).title();
        Self { clues, look, name }
    }

    /// How the values of its cells are written.
    pub(super) fn values(&self) -> Spelling<'_> {
        Spelling::of_layer(self.look.schema.grid.as_ref(), &self.clues.alphabet)
    }

    /// How a layer's values are shown from 1 on, as far as they have words or signs.
    pub(crate) fn glyphs(&self, layer: &Layer) -> Vec<Glyph> {
        let spelling = Spelling::of_layer(Some(layer), &self.clues.alphabet);
        let count = layer.words.len().max(layer.drawn.signs.len()) as u32;
        (1..=count).map(|value| spelling.value(value)).collect()
    }

    /// Whether the value 0 stands for none.
    pub(super) fn has_none(&self) -> bool {
        self.look.schema.grid.as_ref().is_some_and(|it| it.has_none)
    }

    /// The edges that its answer speaks of.
    pub(super) fn lattice(&self) -> Option<Lattice> {
        let (_, kind) = self.look.schema.edges.as_ref()?;
        Some(lattice(self.clues.size, *kind == Edges::Around))
    }
}
