//! What a kind of puzzle reads: which grids, which signs, and which notations of other programs.

use super::pzpr::{self, Genre, Genres};
use super::reading::has_name;
use super::tatham::{self, Game};
use super::{fields, forms};
use crate::logic::schema::{Input, Schema, Store};

/// All that the reader needs to know of a kind's rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Legend {
    /// Whether they look at clues. If they look at regions too, labels follow the clues.
    pub(crate) clues: bool,
    pub(crate) regions: bool,
    /// The lowest value of a cell, or `None` for a shading.
    pub(crate) first_value: Option<u32>,
    /// The words that they compare clues with.
    pub(crate) words: Vec<String>,
    /// The notations of other programs that hold its puzzles.
    pub(crate) codecs: Vec<Codec>,
    /// The `param` that a third number in a size header gives.
    pub(crate) header_param: Option<&'static str>,
    /// What they declare. If it has inputs, each clue must have one of their forms.
    pub(crate) schema: Schema,
}

impl Legend {
    /// With what some rules declare. Their inputs, if any, say which grids and words there are.
    pub(crate) fn declaring(mut self, schema: &Schema) -> Self {
        self.schema = schema.clone();
        if self.is_declared() {
            self.clues = self.input(Store::Cells).is_some();
            self.regions = self.input(Store::Regions).is_some();
            self.words = schema
                .inputs
                .iter()
                .flat_map(forms::words)
                .cloned()
                .collect();
        }
        self
    }

    pub(crate) fn is_declared(&self) -> bool {
        !self.schema.inputs.is_empty()
    }

    pub(super) fn input(&self, store: Store) -> Option<&Input> {
        Some(self.schema.stored().find(|it| it.1 == store)?.0)
    }

    /// The characters that a clue may have, though elsewhere they part or frame cells.
    pub(super) fn kept(&self) -> String {
        let mut signs: String = self.schema.inputs.iter().map(forms::signs).collect();
        signs.retain(fields::is_punctuation);
        signs
    }

    /// Whether a clue may have a `/`, which then ends no row.
    pub(super) fn has_slash(&self) -> bool {
        (self.schema.inputs.iter()).any(|it| forms::signs(it).contains('/'))
    }

    /// Whether a puzzle is at most a grid of plain clues and then one of regions.
    pub(crate) fn is_grids(&self) -> bool {
        let stores = Vec::from_iter(self.schema.stored().map(|it| it.1));
        let grids = [Store::Cells, Store::Regions];
        (stores.is_empty() || stores == grids || stores.len() == 1 && grids.contains(&stores[0]))
            && self.kept().is_empty()
    }

    /// Whether cells take values as in Sudoku, so that `0` is free to mean a blank.
    pub(super) fn counts_from_one(&self) -> bool {
        self.first_value.is_some_and(|first| first > 0)
    }

    pub(super) fn has_only_regions(&self) -> bool {
        self.regions && !self.clues
    }

    fn shades_among_clues(&self) -> bool {
        self.first_value.is_none() && self.clues && !self.regions
    }

    pub(super) fn genres(&self) -> Genres {
        let mut genres = Genres::default();
        for &codec in &self.codecs {
            match codec {
                Codec::Pzpr(genre) => genres.named.push(genre),
                Codec::PencilBox(genre) => genres.pencilbox = Some(genre),
                _ => {}
            }
        }
        genres
    }

    pub(super) fn games(&self) -> Vec<&'static Game> {
        let game = |codec: &Codec| match codec {
            Codec::Tatham(game) => Some(*game),
            _ => None,
        };
        self.codecs.iter().filter_map(game).collect()
    }
}

/// A notation of another program.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Codec {
    /// The URLs and files of puzz.link, for one of its genres.
    Pzpr(&'static Genre),
    /// The files of PencilBox, for a genre that it writes as puzz.link does but with `0` for a blank.
    PencilBox(&'static Genre),
    /// The IDs and saved games of one game of Simon Tatham's collection.
    Tatham(&'static Game),
    /// The URLs of the solvers at sudokuwiki.org.
    SudokuWiki,
}

impl Codec {
    /// Those whose puzzles have what a user's own rules read. A URL names its kind, so rules with a
    /// title take it only if the title has that name in it. A game ID names none, and is tried in
    /// this order.
    pub(crate) fn suiting(legend: &Legend, title: Option<&str>) -> Vec<Self> {
        if !legend.is_grids() || legend.schema.edges.is_some() {
            return Vec::new();
        }
        let is_named = |genre: &Genre| {
            title.is_none_or(|title| genre.names.iter().any(|name| has_name(title, name)))
        };
        let site = |genre, suits| (Self::Pzpr(genre), suits && is_named(genre));
        let (sudoku, shading) = (legend.counts_from_one(), legend.shades_among_clues());
        let numbered = shading && legend.words.is_empty();
        let binary = legend.first_value == Some(0) && !legend.regions;
        let all = [
            (Self::Tatham(&tatham::SOLO), sudoku),
            (Self::Tatham(&tatham::UNRULY), binary || numbered),
            (Self::Tatham(&tatham::LIGHT_UP), shading),
            (Self::Tatham(&tatham::SINGLES), numbered),
            site(&pzpr::SUDOKU, sudoku),
            site(&pzpr::AKARI, shading),
            site(&pzpr::STAR_BATTLE, legend.has_only_regions()),
            site(&pzpr::HITORI, shading),
            (Self::SudokuWiki, sudoku && is_named(&pzpr::SUDOKU)),
        ];
        all.into_iter().filter(|it| it.1).map(|it| it.0).collect()
    }
}
