//! One grid with what is known of its answer. The top left corner of its cells is the origin.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use maud::html;

use super::glyph::Glyph;
use super::layout::{CellClues, Layout};
use super::svg::{Canvas, INK, Point};
use super::{Figure, signs};
use crate::logic::lattice::{Lattice, Side};
use crate::logic::schema::Edges;
use crate::puzzle::{Answer, Cell, Mark, Sign, State};

/// The side of a cell.
pub(super) const CELL: usize = 40;

const SHADE: &str = "#343b4a";
const PALE_SHADE: &str = "#6f7787";
const GREY: &str = "#dde0e6";
const LIT: &str = "#fff6c9";
/// For the values of an answer, beside the clues in [`INK`].
pub(super) const PENCIL: &str = "#1f5fbf";

/// Why a cell or an edge stands out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Accent {
    Cited,
    Settled,
    Broken,
}

#[derive(Clone, Default)]
pub(super) struct Content {
    /// Its value, with 1 for shaded and 0 for known to be white.
    pub(super) value: Option<u32>,
    /// The values that were just ruled out.
    pub(super) struck: Vec<u32>,
    pub(super) accent: Option<Accent>,
    /// Its turn in a chain.
    pub(super) turn: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Grid<'a> {
    pub(super) figure: &'a Figure<'a>,
    pub(super) layout: Rc<Layout>,
    contents: Vec<Content>,
    /// In the order of their lattice.
    pub(super) edges: Vec<Content>,
    /// For each cell whether a lamp shines on it, once it is being drawn.
    lit: Vec<bool>,
}

impl Accent {
    /// The tint of a cell that is not dark, and the colour of any cell's frame.
    pub(super) fn colors(self) -> (&'static str, &'static str) {
        match self {
            Self::Cited => ("#ffefb8", "#e6a100"),
            Self::Settled => ("#d6e8ff", "#2f81f7"),
            Self::Broken => ("#ffd9d6", "#f0372c"),
        }
    }
}

impl Content {
    pub(super) fn learn(&mut self, state: State) {
        match state {
            State::IsNot(value) => self.struck.push(value),
            _ => self.value = state.value(),
        }
    }
}

impl Index<Cell> for Grid<'_> {
    type Output = Content;

    fn index(&self, cell: Cell) -> &Content {
        &self.contents[self.figure.clues.size.index(cell)]
    }
}

impl IndexMut<Cell> for Grid<'_> {
    fn index_mut(&mut self, cell: Cell) -> &mut Content {
        &mut self.contents[self.figure.clues.size.index(cell)]
    }
}

impl<'a> Grid<'a> {
    pub(super) fn solved(figure: &'a Figure<'a>, solution: Option<&Answer>) -> Self {
        let (size, schema) = (figure.clues.size, &figure.look.schema);
        let layout = Rc::new(Layout::of(figure));
        let content = |value| Content {
            value,
            ..Content::default()
        };
        // An empty cell and a missing line are only marked on the way to a solution.
        let shows_zero = matches!(figure.look.sign, Sign::Digit | Sign::Bit) && !figure.has_none();
        let values = solution.filter(|_| schema.grid.is_some() || schema.edges.is_none());
        let value = |cell| {
            values
                .map(|it| it.value(cell))
                .filter(|&it| shows_zero || it != 0)
        };
        let lines = solution.and_then(|it| it.edges.as_ref());
        let line = |edge: usize| lines?.1.get(edge).copied().filter(|&it| it != 0);
        let num_edges = figure.lattice().map_or(0, Lattice::num_edges);
        let contents = size.cells().map(value).map(content).collect();
        let edges = (0..num_edges).map(line).map(content).collect();
        Self {
            figure,
            layout,
            contents,
            edges,
            lit: Vec::new(),
        }
    }

    /// The cell or the edge that a mark speaks of.
    pub(super) fn at(&mut self, Mark { cell, side, .. }: Mark) -> &mut Content {
        let lattice = self.figure.lattice().zip(side);
        match lattice.and_then(|(it, side)| it.at(cell.row as i64, cell.col as i64, side)) {
            Some(edge) => &mut self.edges[edge],
            None => &mut self[cell],
        }
    }

    /// With the clues around it.
    pub(super) fn width(&self) -> f64 {
        let depth = |side| self.layout.margins.depth(side);
        (self.figure.clues.size.width * CELL) as f64 + depth(Side::Left) + depth(Side::Right)
    }

    pub(super) fn height(&self) -> f64 {
        let depth = |side| self.layout.margins.depth(side);
        (self.figure.clues.size.height * CELL) as f64 + depth(Side::Top) + depth(Side::Bottom)
    }

    /// Draws it with the top left of its margins at a point.
    pub(super) fn place(mut self, page: &mut Canvas, (x, y): Point, scale: f64) {
        let (canvas, size) = (&mut Canvas::default(), self.figure.clues.size);
        self.light();
        for cell in size.cells() {
            if let Some(color) = self.color(cell) {
                let (x, y) = corner(cell);
                canvas.add(html! { rect x=(x) y=(y) width=(CELL) height=(CELL) fill=(color) {} });
            }
        }
        self.rule(canvas);
        self.layout.margins.draw(canvas, size);
        let mut layers = [Self::draw_edges, Self::draw_clues];
        if self.has_lines_on_top() {
            layers.reverse();
        }
        layers.iter().for_each(|draw| draw(&self, canvas));
        size.cells().for_each(|cell| self.decorate(canvas, cell));
        self.dot(canvas);
        self.draw_clues_on_lines(canvas);
        self.write(canvas);
        self.number_edges(canvas);
        let depth = |side| scale * self.layout.margins.depth(side);
        page.place((x + depth(Side::Left), y + depth(Side::Top)), scale, canvas);
    }

    pub(super) fn clues(&self, cell: Cell) -> &CellClues {
        &self.layout.cells[self.figure.clues.size.index(cell)]
    }

    /// A cell's value, if it is written or has a declared sign.
    pub(super) fn entry(&self, cell: Cell) -> Option<Glyph> {
        let (value, values) = (self[cell].value?, self.figure.values());
        let is_shown = match self.figure.look.sign {
            Sign::Digit | Sign::Bit => value != 0 || !self.figure.has_none(),
            _ => value != 0 && values.has_signs(),
        };
        (is_shown && !self.clues(cell).is_closed).then(|| values.value(value))
    }

    pub(super) fn is_marked(&self, cell: Cell, sign: Sign) -> bool {
        self.figure.look.sign == sign && self[cell].value == Some(1)
    }

    pub(super) fn is_shaded(&self, cell: Cell) -> bool {
        (self.entry(cell)).map_or(self.is_marked(cell, Sign::Shade), |it| it.fills_its_cell())
    }

    pub(super) fn is_dark(&self, cell: Cell) -> bool {
        matches!(self.color(cell), Some(INK | SHADE | PALE_SHADE))
    }

    fn light(&mut self) {
        let size = self.figure.clues.size;
        let mut lit = vec![false; size.area()];
        for lamp in size
            .cells()
            .filter(|&cell| self.is_marked(cell, Sign::Lamp))
        {
            for way in [(-1, 0), (0, -1), (0, 1), (1, 0)] {
                let beam = std::iter::successors(Some(lamp), |&cell| size.step(cell, way));
                beam.take_while(|&cell| !self.clues(cell).is_block)
                    .for_each(|cell| lit[size.index(cell)] = true);
            }
        }
        self.lit = lit;
    }

    /// Unless it is that of the paper.
    pub(super) fn color(&self, cell: Cell) -> Option<&'static str> {
        let (clues, at) = (self.clues(cell), self.figure.clues.size.index(cell));
        let is_in_no_room = self.layout.rooms.first().is_some_and(|it| it[at] == 0);
        match self[cell].accent {
            _ if clues.is_block || is_in_no_room => Some(INK),
            _ if self.is_shaded(cell) && self.layout.has_ink => Some(PALE_SHADE),
            _ if self.is_shaded(cell) => Some(SHADE),
            Some(accent) => Some(accent.colors().0),
            None if self.lit[at] => Some(LIT),
            None => clues.is_grey.then_some(GREY),
        }
    }

    fn decorate(&self, canvas: &mut Canvas, cell: Cell) {
        let (content, clues, (x, y)) = (&self[cell], self.clues(cell), corner(cell));
        let look = &self.figure.look;
        // A frame would hide what is known of the cell's sides.
        let has_sides = matches!(look.schema.edges, Some((_, Edges::Around | Edges::Borders)));
        if let Some(accent) = content.accent.filter(|_| !has_sides || self.is_dark(cell)) {
            canvas.add(html! {
                rect x=(x + 2) y=(y + 2) width=(CELL - 4) height=(CELL - 4) fill="none" stroke=(accent.colors().1) stroke-width="3" {}
            });
        }
        let middle = (x + CELL / 2, y + CELL / 2);
        let is_bare = clues.middle.is_none() && !clues.is_block && !clues.is_closed;
        match (look.sign, content.value) {
            (Sign::Shade, Some(0))
                if look.schema.inputs.is_empty() && look.schema.edges.is_none() =>
            {
                canvas.add(signs::ring(middle))
            }
            (Sign::Lamp, Some(1)) => canvas.add(signs::lamp(middle)),
            (Sign::Star, Some(1)) => canvas.add(signs::star(middle)),
            (_, Some(0)) if is_bare && self.entry(cell).is_none() => canvas.add(signs::dot(middle)),
            _ => self.draw_value(canvas, cell),
        }
        if let Some(turn) = content.turn {
            let right = clues.corner.as_ref().map_or(0, |_| CELL - 16);
            canvas.add(signs::turn((x + right, y), turn));
        }
    }
}

pub(super) fn corner(cell: Cell) -> (usize, usize) {
    (cell.col * CELL, cell.row * CELL)
}
