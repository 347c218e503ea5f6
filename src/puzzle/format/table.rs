//! An answer as a row of words for each row of the grid.
//!
//! A word is a cell's value or the label of its part. Published solutions also give lines so: by
//! the compass points at which a line leaves its cell, by the bridges that cross it, or by marking
//! the inside of a loop.

use super::{AnswerFormat, BLANKS, Line, MARKS};
use crate::ParseError;
use crate::logic::lattice::Side;
use crate::logic::schema::Edges;
use crate::puzzle::notation::fields::{found, number};
use crate::puzzle::notation::{add, rows};
use crate::puzzle::{Answer, Cell, Clues, Values};
use crate::text::{counted, excerpt, printable};

/// The words of a line, each after its offset.
pub(super) fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    (line.split_whitespace())
        .map(move |word| (word.as_ptr() as usize - line.as_ptr() as usize, word))
}

struct Table<'a> {
    format: &'a AnswerFormat,
    clues: &'a Clues,
    /// For each cell its line, and its word with the offset.
    cells: Vec<(Line<'a>, (usize, &'a str))>,
}

impl AnswerFormat {
    pub(super) fn write_table(&self, clues: &Clues, answer: &Answer) -> String {
        let word = |cell| match self.atoms.grid() {
            None => answer.value(cell).to_string(),
            Some(_) => {
                // A number among the values would pass for one.
                let clue = clues.spelled(cell).filter(|it| number(it).is_none());
                let clue = clue.filter(|it| self.value(clues, cell, it) == Ok(0));
                let word = self.spell(clues, cell, answer.value(cell)).or(clue);
                word.map_or(".".into(), |it| printable(&it))
            }
        };
        let words = Vec::from_iter(clues.size.cells().map(word));
        let width = words.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        rows(clues.size, " ", |text, cell| {
            add(
                text,
                format_args!("{:>width$}", words[clues.size.index(cell)]),
            );
        })
    }

    pub(super) fn read_table(&self, clues: &Clues, lines: &[Line]) -> Result<Answer, ParseError> {
        let table = Table::new(self, clues, lines)?;
        let cells = clues.size.cells();
        let values = match (self.atoms.grid(), self.atoms.edges()) {
            (_, None) => table.values()?,
            (None, Some((Edges::Borders, _))) => table.borders()?,
            (None, Some((Edges::Around, Values::Shading))) => table.outline()?,
            (_, Some((Edges::Between, Values::Shading))) => table.paths()?,
            (None, Some((Edges::Between, values))) => table.edges(
                &cells
                    .map(|it| table.bridge(it, values))
                    .collect::<Result<Vec<_>, _>>()?,
            )?,
            _ => {
                return Err(
                    table.expected(Cell::new(0, 0), "a drawing or JSON, as `solve` prints it")
                );
            }
        };
        Ok(self.atoms.answer(values))
    }
}

impl<'a> Table<'a> {
    fn new(
        format: &'a AnswerFormat,
        clues: &'a Clues,
        lines: &[Line<'a>],
    ) -> Result<Self, ParseError> {
        let (size, mut cells) = (clues.size, Vec::new());
        let expected = |count, one, many, found: &dyn std::fmt::Display| {
            format!(
                "expected {}, as in the puzzle, found {found}",
                counted(count, one, many)
            )
        };
        for &line @ (number, text) in lines.iter().filter(|it| !it.1.is_empty()) {
            if cells.len() == size.area() {
                return Err(ParseError::new(
                    number,
                    1,
                    expected(size.height, "row", "rows", &"more"),
                ));
            }
            let count = words(text).count();
            if count != size.width {
                let offset = words(text).nth(size.width).map_or(text.len(), |it| it.0);
                let message = expected(size.width, "cell", "cells", &count);
                return Err(ParseError::at(number, text, offset, message));
            }
            cells.extend(words(text).map(|word| (line, word)));
        }
        if cells.len() < size.area() {
            let message = expected(size.height, "row", "rows", &(cells.len() / size.width));
            return Err(ParseError::new(
                lines.last().map_or(0, |it| it.0) + 1,
                1,
                message,
            ));
        }
        Ok(Self {
            format,
            clues,
            cells,
        })
    }

    fn word(&self, cell: Cell) -> &'a str {
        self.cells[self.clues.size.index(cell)].1.1
    }

    fn error(&self, cell: Cell, message: String) -> ParseError {
        let ((number, text), (offset, _)) = self.cells[self.clues.size.index(cell)];
        ParseError::at(number, text, offset, message)
    }

    fn expected(&self, cell: Cell, what: &str) -> ParseError {
        self.error(
            cell,
            format!("expected {what}, found {}", found(self.word(cell))),
        )
    }

    fn value(&self, cell: Cell) -> Result<u32, ParseError> {
        let value = self.format.value(self.clues, cell, self.word(cell));
        value.map_err(|what| self.expected(cell, &what))
    }

    fn values(&self) -> Result<Vec<u32>, ParseError> {
        let cells = self.clues.size.cells();
        let values: Vec<_> = cells.map(|it| self.value(it)).collect::<Result<_, _>>()?;
        if self.format.atoms.values() == Values::Shading {
            self.one_mark(&values)?;
        }
        Ok(values)
    }

    /// Of two marks in a shading, one is likely to mean an empty cell.
    fn one_mark(&self, values: &[u32]) -> Result<(), ParseError> {
        let mut marked = (self.clues.size.cells().zip(values)).filter(|it| *it.1 == 1);
        let first = marked.next().map_or("", |it| self.word(it.0));
        match marked.find(|it| self.word(it.0) != first) {
            Some((cell, _)) => {
                Err(self.expected(cell, &format!("{} as the only mark", excerpt(first))))
            }
            None => Ok(()),
        }
    }

    /// The edges between cells that differ. Beyond the rim everything is like the default.
    fn between<T: PartialEq + Default>(&self, of: impl Fn(Cell) -> T) -> Vec<u32> {
        let atoms = &self.format.atoms;
        let differs = |place| {
            let mut sides = atoms.cells_at(place).map(&of);
            u32::from(sides.next() != Some(sides.next().unwrap_or_default()))
        };
        (0..atoms.num_places()).map(differs).collect()
    }

    /// From labels. One may stand in several pieces only where every label is its piece's size.
    fn borders(&self) -> Result<Vec<u32>, ParseError> {
        let (size, borders) = (self.clues.size, self.between(|cell| self.word(cell)));
        let parts = self.format.atoms.answer(borders.clone());
        let mut areas = vec![0; size.area() + 1];
        parts
            .values
            .iter()
            .for_each(|&part| areas[part as usize] += 1);
        let is_area = |cell| number(self.word(cell)) == Some(areas[parts.value(cell) as usize]);
        if size.cells().all(is_area) {
            return Ok(borders);
        }
        match split_label(&parts, |cell| self.word(cell)) {
            Some((cell, why)) => Err(self.error(cell, why)),
            None => Ok(borders),
        }
    }

    /// From marks on the cells that lie inside.
    fn outline(&self) -> Result<Vec<u32>, ParseError> {
        let is_inside = |cell| MARKS.contains(&self.word(cell));
        let is_wrong = |&cell: &Cell| !is_inside(cell) && self.value(cell).is_err();
        match self.clues.size.cells().find(is_wrong) {
            Some(cell) => {
                let what =
                    "a drawing as `solve` prints it, or `x` inside the lines and `-` outside";
                Err(self.expected(cell, what))
            }
            None => Ok(self.between(is_inside)),
        }
    }

    /// From words such as `se`. Any other word is the value of a cell that no line leaves.
    fn paths(&self) -> Result<Vec<u32>, ParseError> {
        let (mut values, mut claims) = (Vec::new(), Vec::new());
        for cell in self.clues.size.cells() {
            let word = self.word(cell);
            let sides = ['n', 'e', 's', 'w'].map(|point| u32::from(word.contains(point)));
            let is_clue = word.len() == 1 && self.value(cell).is_ok();
            let is_path = !is_clue && sides.iter().sum::<u32>() as usize == word.len();
            let value = self
                .format
                .value(self.clues, cell, if is_path { "" } else { word });
            values.push(value.map_err(|what| match is_path {
                true => self.expected(cell, "a drawing or JSON, as `solve` prints it"),
                false => self.expected(
                    cell,
                    &format!("the ends of a line, such as `se`, or {what}"),
                ),
            })?);
            claims.push(Some(if is_path { sides } else { [0; 4] }));
        }
        values.truncate(self.format.atoms.num_cells());
        values.extend(self.edges(&claims)?);
        Ok(values)
    }

    /// What a cell says of its sides: `2` for two lines across it, and `b` for two down it. A cell
    /// with a clue says nothing.
    fn bridge(&self, cell: Cell, values: Values) -> Result<Option<[u32; 4]>, ParseError> {
        let word = self.word(cell);
        if self.clues.clue(cell).is_some() {
            return self.value(cell).map(|_| None);
        }
        let (across, down) = match *word.as_bytes() {
            _ if BLANKS.contains(&word) => (0, 0),
            [digit @ b'0'..=b'9'] => (u32::from(digit - b'0'), 0),
            [letter @ b'a'..=b'i'] => (0, u32::from(letter - b'a') + 1),
            _ => (u32::MAX, 0),
        };
        if [across, down].iter().all(|it| values.range().contains(it)) {
            return Ok(Some([down, across, down, across]));
        }
        let most = values.range().end().to_owned();
        let what = format!(
            "`-`, a number of lines across up to {most}, or a letter from `a` for those down"
        );
        Err(self.expected(cell, &what))
    }

    /// From what each cell says of its sides, clockwise from the top. Neighbours must agree.
    fn edges(&self, claims: &[Option<[u32; 4]>]) -> Result<Vec<u32>, ParseError> {
        let (size, lattice) = (self.clues.size, self.clues.size.lattice(Edges::Between));
        let mut edges = vec![None; lattice.num_edges()];
        for (cell, claim) in size.cells().zip(claims) {
            for (side, &value) in Side::ALL.into_iter().zip(claim.iter().flatten()) {
                let said = || excerpt(self.word(cell));
                let Some(edge) = lattice.at(cell.row as i64, cell.col as i64, side) else {
                    if value == 0 {
                        continue;
                    }
                    let message = format!("the {} in {cell} leaves the grid at the {side}", said());
                    return Err(self.error(cell, message));
                };
                if let Some((_, other)) = edges[edge]
                    .replace((value, cell))
                    .filter(|it| it.0 != value)
                {
                    let theirs = excerpt(self.word(other));
                    let message = format!(
                        "the {} in {cell} does not meet the {theirs} in {other}",
                        said()
                    );
                    return Err(self.error(cell, message));
                }
            }
        }
        let edges = Vec::from_iter(edges.into_iter().map(|it| it.map_or(0, |it| it.0)));
        let values = self
            .format
            .atoms
            .edges()
            .unwrap_or((Edges::Between, Values::Shading))
            .1;
        match edges.iter().all(|it| values.range().contains(it)) {
            true => Ok(edges),
            false => Err(self.expected(Cell::new(0, 0), "a drawing or JSON, as `solve` prints it")),
        }
    }
}

/// The first cell whose label also stands in an earlier part, and the complaint.
pub(super) fn split_label<'a>(
    parts: &Answer,
    label: impl Fn(Cell) -> &'a str,
) -> Option<(Cell, String)> {
    let mut firsts = rustc_hash::FxHashMap::default();
    parts.size.cells().find_map(|cell| {
        let first = *firsts.entry(label(cell)).or_insert(cell);
        (parts.value(first) != parts.value(cell)).then(|| {
            let label = excerpt(label(cell));
            let why = format!("the part {label} is in two pieces, at {first} and at {cell}: give each its own label");
            (cell, why)
        })
    })
}
