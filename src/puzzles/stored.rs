//! Kinds, puzzles and games as JSON. Links and the page's saves hold these forms, so what they have
//! accepted once they must keep accepting. The page and Python also pass them in requests.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::catalog::{AnyKind, HITORI};
use crate::logic::Limits;
use crate::logic::schema::Edges;
use crate::logic::stored::upgraded;
use crate::puzzle::rules::SHIPPED;
use crate::puzzle::{
    Alphabet, Atoms, BOX_ROWS, Clue, Clues, Mark, Playable, PuzzleError, PuzzleResult, Size, Values,
};

/// A symbol is repeated in every sentence of an explanation.
const MAX_SYMBOL_BYTES: usize = 32;

fn refusal(why: impl Into<String>) -> PuzzleError {
    PuzzleError::Refused(why.into())
}

/// A kind by its name or by its rules: one of the two.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleKind"))]
pub(crate) struct KindSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) rules: Option<String>,
    /// 1 for rules that were saved in that version of the language.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    language: Option<u32>,
    /// Values for the rules' `param`s.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(type = "Record<string, number>", optional))]
    params: BTreeMap<String, i64>,
}

impl KindSpec {
    pub(crate) fn named(name: &str) -> Self {
        Self {
            name: Some(name.to_owned()),
            ..Self::default()
        }
    }

    /// With the rules' own values for their `param`s.
    pub(crate) fn plain(&self) -> Self {
        Self {
            params: BTreeMap::new(),
            ..self.clone()
        }
    }

    /// With the rules that a puzzle states, so that a board holds them wherever it is stored.
    fn stated_by(mut self, clues: &Clues) -> Self {
        if let Some(text) = clues.variant.rules.as_deref() {
            let listed = SHIPPED.iter().find(|it| it.text == text);
            self = Self {
                name: listed.map(|it| it.name.into()),
                rules: listed.is_none().then(|| text.into()),
                ..Self::default()
            };
        }
        if clues.boxes.is_some() {
            self.params.remove(BOX_ROWS);
        }
        self.params.extend(clues.variant.params.iter().cloned());
        self
    }

    pub(crate) fn params(&self) -> Vec<(String, i64)> {
        self.params.clone().into_iter().collect()
    }

    /// The command that does the same without the page's limits.
    pub(crate) fn command(&self) -> &'static str {
        match self.name.as_deref() {
            Some(HITORI) => "tokensat hitori",
            _ => "tokensat puzzle",
        }
    }

    pub(crate) fn load(&self, limits: Limits) -> PuzzleResult<AnyKind> {
        let params = &self.params();
        let kind = match (&self.name, &self.rules) {
            (Some(name), None) => AnyKind::named(name, params),
            (None, Some(text)) if self.language == Some(1) => {
                AnyKind::from_rules(&upgraded(text), params)
            }
            (None, Some(text)) => AnyKind::from_rules(text, params),
            _ => Err(refusal("a kind has either a name or rules")),
        };
        Ok(kind?.within(limits))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PuzzleSize {
    width: usize,
    height: usize,
}

impl From<Size> for PuzzleSize {
    fn from(Size { width, height }: Size) -> Self {
        Self { width, height }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum PuzzleClue {
    Number(u32),
    Word(String),
    List(Vec<u32>),
}

/// The symbols in which the numbers from `first` on are written.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PuzzleAlphabet {
    first: u32,
    symbols: Vec<String>,
}

/// A puzzle with its rules.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PuzzleBoard {
    pub(crate) kind: KindSpec,
    width: usize,
    height: usize,
    /// By cell, with `null` for a blank.
    clues: Vec<Option<PuzzleClue>>,
    /// By cell. Equal numbers make a region.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    regions: Option<Vec<u32>>,
    /// The clues of the rules' other inputs, in their order, each by its own places.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Vec<Option<PuzzleClue>>>>", optional))]
    others: Vec<Vec<Option<PuzzleClue>>>,
    /// The shape of a Sudoku's boxes, if the puzzle's own text gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    boxes: Option<PuzzleSize>,
    /// For a puzzle that was given in letters.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    alphabet: Option<PuzzleAlphabet>,
}

impl PuzzleBoard {
    pub(crate) fn new(kind: KindSpec, clues: &Clues) -> Self {
        let shown = |clue: &Clue| match clue {
            Clue::Number(number) => PuzzleClue::Number(*number),
            Clue::Word(word) => PuzzleClue::Word(word.to_string()),
            Clue::List(numbers) => PuzzleClue::List(numbers.to_vec()),
        };
        let all =
            |clues: &Vec<Option<Clue>>| clues.iter().map(|it| it.as_ref().map(shown)).collect();
        let Alphabet { first, symbols } = clues.alphabet.clone();
        Self {
            kind: kind.stated_by(clues),
            width: clues.size.width,
            height: clues.size.height,
            clues: all(&clues.cells),
            others: clues.others.iter().map(all).collect(),
            regions: clues.regions.clone(),
            boxes: clues.boxes.map(Into::into),
            alphabet: (!symbols.is_empty()).then_some(PuzzleAlphabet { first, symbols }),
        }
    }

    pub(crate) fn size(&self) -> Size {
        let Self { width, height, .. } = *self;
        Size { width, height }
    }

    /// Fails if the fields do not fit together. The caller limits the size.
    pub(crate) fn clues(&self) -> PuzzleResult<Clues> {
        let (size, regions, area) = (self.size(), self.regions.as_ref(), self.clues.len());
        if size.width.checked_mul(size.height) != Some(area)
            || regions.is_some_and(|it| it.len() != area)
        {
            return Err(refusal(
                "the number of cells is not the width times the height",
            ));
        }
        let boxes = (self.boxes).map(|PuzzleSize { width, height }| Size { width, height });
        if boxes.is_some_and(|it| {
            !(size.width.is_multiple_of(it.width) && size.height.is_multiple_of(it.height))
        }) {
            return Err(refusal("the boxes do not tile the grid"));
        }
        let clue = |clue: &PuzzleClue| match clue {
            PuzzleClue::Number(number) => Clue::Number(*number),
            PuzzleClue::Word(word) => Clue::Word(word.as_str().into()),
            PuzzleClue::List(numbers) => Clue::List(numbers[..].into()),
        };
        let all = |clues: &Vec<Option<PuzzleClue>>| {
            clues.iter().map(|it| it.as_ref().map(clue)).collect()
        };
        let mut clues = Clues::new(size, all(&self.clues));
        clues.others = self.others.iter().map(all).collect();
        clues.boxes = boxes;
        if let Some(PuzzleAlphabet { first, symbols }) = &self.alphabet {
            let fits = u32::try_from(u64::from(*first) + symbols.len() as u64).is_ok();
            if !fits
                || symbols
                    .iter()
                    .any(|it| !(1..=MAX_SYMBOL_BYTES).contains(&it.len()))
            {
                return Err(refusal(format!(
                    "a symbol has 1 to {MAX_SYMBOL_BYTES} bytes, and stands for a number below 2³²"
                )));
            }
            (clues.alphabet.first, clues.alphabet.symbols) = (*first, symbols.clone());
        }
        Ok(match regions {
            Some(regions) => clues.with_some_regions(regions.iter().map(|it| it.checked_sub(1))),
            None => clues,
        })
    }
}

/// A puzzle with a player's marks.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct PuzzleGame {
    pub(crate) board: PuzzleBoard,
    /// By cell and then by edge, with `null` for an open one. In a shading 1 is shaded, and 0 is
    /// white. A line or a border is 1, and none is 0. The edges may all be left out.
    pub(crate) values: Vec<Option<u32>>,
    /// In the same order: the values that a place is known not to have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Vec<u32>>>", optional))]
    ruled_out: Vec<Vec<u32>>,
    /// In the same order: the player's pencil notes. They claim nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Vec<u32>>>", optional))]
    notes: Vec<Vec<u32>>,
}

impl PuzzleGame {
    /// Cells past the end of `values` are open.
    pub(crate) fn new(board: PuzzleBoard, mut values: Vec<Option<u32>>) -> Self {
        values.resize(board.clues.len(), None);
        Self {
            board,
            values,
            ruled_out: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The clues, once the marks are seen to lie on them.
    pub(crate) fn clues(&self) -> PuzzleResult<Clues> {
        let clues = self.board.clues()?;
        let (area, count) = (clues.size.area(), self.values.len());
        let may_have_edges = area > 0 && self.board.kind.name.as_deref() != Some(HITORI);
        let has = |edges| may_have_edges && count == area + clues.size.lattice(edges).num_edges();
        if !(count == area || has(Edges::Between) || has(Edges::Around))
            || self.ruled_out.len().max(self.notes.len()) > count
        {
            return Err(refusal(format!("expected marks for {area} cells")));
        }
        Ok(clues)
    }

    /// The marks of the places that are not given, starting with those of the `recent` ones.
    pub(crate) fn marks(
        &self,
        puzzle: &mut dyn Playable,
        recent: &[usize],
    ) -> PuzzleResult<Vec<Mark>> {
        let (size, atoms) = (self.clues()?.size, puzzle.layers());
        // The cells that come before the first place of the answer.
        let unused = size.area() - atoms.num_cells();
        if ![size.area(), unused + atoms.num_places()].contains(&self.values.len()) {
            return Err(refusal("these marks are for another kind of puzzle"));
        }
        let mut done = vec![false; self.values.len()];
        done[..unused].fill(true);
        (puzzle.givens().iter()).for_each(|mark| done[size.index(mark.cell)] = true);
        let mut marks = Vec::new();
        for index in recent.iter().copied().chain(0..self.values.len()) {
            if done
                .get_mut(index)
                .is_none_or(|done| std::mem::replace(done, true))
            {
                continue;
            }
            let (place, value) = (index - unused, self.values[index]);
            let (values, mark) = (atoms.values_at(place), |it| atoms.mark_with(place, it));
            let mut ruled_out = self.ruled_out.get(index).cloned().unwrap_or_default();
            for &number in ruled_out.iter().chain(&value) {
                values.admit(atoms.name(place), number.into())?;
            }
            ruled_out.sort_unstable();
            ruled_out.dedup();
            match value {
                Some(value) => marks.push(mark(value)),
                None if values == Values::Shading => {}
                None => marks.extend(ruled_out.iter().map(|&it| mark(it).opposite())),
            }
        }
        Ok(marks)
    }
}

/// The position of a mark's cell or edge among a game's values.
pub(crate) fn place_of(atoms: &Atoms, mark: Mark) -> Option<usize> {
    Some(atoms.size().area() - atoms.num_cells() + atoms.place(mark)?)
}
