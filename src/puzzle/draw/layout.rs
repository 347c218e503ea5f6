//! Where each clue of a puzzle goes, as its rules declare. The page draws from this too.

use serde::Serialize;

use super::Figure;
use super::glyph::{Glyph, Spelling, patterned};
use super::grid::CELL;
use super::margins::Margins;
use super::svg::Point;
use crate::logic::lattice::{Lattice, Side};
use crate::logic::schema::{Form, Input, Places, Store, Style};
use crate::puzzle::{Cell, Clue, Sign, Size};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleLayout"))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Layout {
    /// Row by row.
    pub(super) cells: Vec<CellClues>,
    /// The clues on corners and on edges.
    pub(super) on_lines: Vec<OnLine>,
    pub(super) margins: Margins,
    /// Each cell's region or 0, in the maps that have thick borders and in those that have dashes.
    pub(super) rooms: Vec<Vec<u32>>,
    pub(super) cages: Vec<Vec<u32>>,
    /// Whether its inputs put down blocks or thick lines, which a shading must not hide.
    pub(super) has_ink: bool,
}

/// As JSON it leaves out what it does not have.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleCellClues"))]
#[serde(rename_all = "camelCase")]
pub(super) struct CellClues {
    /// Whether it is black, and stops light.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub(super) is_block: bool,
    /// Whether it takes no value.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub(super) is_closed: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub(super) is_grey: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub(super) is_circled: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) middle: Option<Glyph>,
    /// Whether the clue in the middle is no value, and so leaves that place to one.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    pub(super) gives_way: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) corner: Option<String>,
    /// Below the diagonal, and above it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub(super) split: Option<[String; 2]>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleOnLine"))]
#[serde(rename_all = "camelCase")]
pub(super) struct OnLine {
    /// Its input, and its position among that input's places.
    input: usize,
    place: usize,
    /// In units of which a cell has 40.
    pub(super) at: Point,
    pub(super) glyph: Glyph,
    pub(super) is_circled: bool,
}

impl Layout {
    pub(crate) fn of(figure: &Figure) -> Self {
        let (clues, look) = (figure.clues, &figure.look);
        let mut layout = Self {
            cells: vec![CellClues::default(); clues.size.area()],
            on_lines: Vec::new(),
            margins: Margins::default(),
            rooms: Vec::new(),
            cages: Vec::new(),
            has_ink: false,
        };
        if look.schema.inputs.is_empty() {
            layout.rooms.extend(clues.regions.clone());
            for (own, cell) in layout.cells.iter_mut().zip(clues.size.cells()) {
                own.middle = clues.spelled(cell).map(Glyph::Text);
                own.gives_way = matches!(clues.clue(cell), Some(Clue::Word(_)));
                own.is_block = own.middle.is_some() && look.sign == Sign::Lamp;
            }
        }
        for (number, (input, store)) in look.schema.stored().enumerate() {
            match store {
                _ if input.drawn.has(Style::Hidden) => {}
                Store::Param => {}
                Store::Regions => layout.add_map(input, clues.regions.clone().unwrap_or_default()),
                Store::Cells => layout.add(figure, number, &clues.cells),
                Store::Other(at) => {
                    layout.add(figure, number, clues.others.get(at).map_or(&[], |it| it))
                }
            }
        }
        for &at in &look.closed {
            let own = &mut layout.cells[at];
            own.is_block |= own.middle.is_none() && own.corner.is_none() && !own.is_grey;
            (own.is_closed, own.gives_way) = (true, false);
        }
        for own in layout.cells.iter_mut().filter(|it| it.is_block) {
            // The usual way to write a block that has no clue.
            own.middle
                .take_if(|it| it.text() == "x" || it.fills_its_cell());
            own.gives_way = false;
        }
        layout.has_ink = !look.schema.inputs.is_empty()
            && (!layout.rooms.is_empty() || layout.cells.iter().any(|it| it.is_block));
        layout
    }

    fn add_map(&mut self, input: &Input, mut map: Vec<u32>) {
        map.resize(self.cells.len(), 0);
        if input.drawn.has(Style::Shade) {
            (self.cells.iter_mut().zip(&map)).for_each(|(own, &region)| own.is_grey |= region != 0);
        }
        if input.drawn.has(Style::Dashed) {
            self.cages.push(map);
        } else if input.is_outlined() {
            self.rooms.push(map);
        }
    }

    fn add(&mut self, figure: &Figure, number: usize, clues: &[Option<Clue>]) {
        let input = &figure.look.schema.inputs[number];
        if input.forms == [Form::Regions] {
            let region = |clue: &Option<Clue>| clue.as_ref().and_then(Clue::number).unwrap_or(0);
            return self.add_map(input, clues.iter().map(region).collect());
        }
        let (size, values) = (figure.clues.size, figure.values());
        let spelling = Spelling::of_input(input, &figure.clues.alphabet);
        let glyph = |clue: &Clue| match clue {
            Clue::Word(word) if values.has(word) && !spelling.has_signs() => values.word(word),
            _ => spelling.clue(input, clue),
        };
        if matches!(input.places, Places::Columns | Places::Rows) {
            let glyphs = clues.iter().map(|it| it.as_ref().map(glyph));
            return self.margins.add((number, input), glyphs.collect());
        }
        for (at, clue) in clues.iter().enumerate() {
            let Some(clue) = clue else { continue };
            match input.places {
                Places::Cells => {
                    let is_value = !matches!(clue, Clue::Word(word) if !values.has(word));
                    self.cells[at].add(input, clue, glyph(clue), is_value, figure.look.sign);
                }
                _ => self.add_on_line(size, (number, input), at, glyph(clue)),
            }
        }
    }

    fn add_on_line(
        &mut self,
        size: Size,
        (number, input): (usize, &Input),
        at: usize,
        mut glyph: Glyph,
    ) {
        let place = at;
        let is_corner = input.places == Places::Corners;
        let at = if is_corner {
            self.margins.make_room_for_corners();
            let cell = Cell::new(at / (size.width + 1), at % (size.width + 1));
            ((cell.col * CELL) as f64, (cell.row * CELL) as f64)
        } else {
            let (row, col, side) = lattice(size, false).side(at);
            // `<` says that the first of the two cells is less, wherever the second is.
            for (flat, upright) in [("<", "∧"), (">", "∨")] {
                if side == Side::Bottom && glyph.is(flat) {
                    glyph = Glyph::Shape(upright.into());
                }
            }
            let ((down, right), half) = (side.offset(), CELL as f64 / 2.0);
            let along = |index: usize, by: i64| (2 * index as i64 + 1 + by) as f64 * half;
            (along(col, right), along(row, down))
        };
        let is_circled =
            input.drawn.has(Style::Circled) || is_corner && !matches!(glyph, Glyph::Shape(_));
        self.on_lines.push(OnLine {
            input: number,
            place,
            at,
            glyph,
            is_circled,
        });
    }
}

impl CellClues {
    fn add(&mut self, input: &Input, clue: &Clue, glyph: Glyph, is_value: bool, sign: Sign) {
        let has = |style| input.drawn.has(style);
        if has(Style::Split) {
            if let Clue::Word(word) = clue
                && let Some((_, texts)) = patterned(input, word)
            {
                let text = |at: usize| texts.get(at).map_or(String::new(), |&it| it.into());
                (self.is_block, self.split) = (true, Some([text(0), text(1)]));
                return;
            } else if *clue == Clue::Number(0) {
                // It only tells a white cell from a black one.
                return;
            }
        }
        self.is_block |= has(Style::Block) || glyph.fills_its_cell() || sign == Sign::Lamp;
        self.is_grey |= has(Style::Shade);
        self.is_circled |= has(Style::Circled) && !glyph.fills_its_cell();
        if glyph.text().is_empty() {
            return;
        }
        if has(Style::Corner) || self.middle.is_some() {
            let earlier = self.corner.take().map_or(String::new(), |it| it + " ");
            self.corner = Some(earlier + &glyph.text());
        } else {
            (self.middle, self.gives_way) = (Some(glyph), !is_value);
        }
    }
}

pub(super) fn lattice(size: Size, is_around: bool) -> Lattice {
    Lattice {
        rows: size.height,
        cols: size.width,
        is_around,
    }
}
