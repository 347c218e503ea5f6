//! Cells, corners and edges, and the lists of them that are built in.

use super::expander::{Expander, Fallible};
use super::places::{cell, corner, moved};
use crate::logic::circuit::Node;
use crate::logic::lattice::{Lattice, Side};
use crate::logic::syntax::{Builtin, DIRECTIONS, Span, Term};
use crate::logic::value::{Phrase, Value};

/// Clockwise from the cell above.
const AROUND: [(i64, i64); 8] = [
    (-1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
    (1, 0),
    (1, -1),
    (0, -1),
    (-1, -1),
];

/// The cells of a rectangle in reading order, from its first row and column.
fn block(row: i64, col: i64, height: i64, width: i64) -> Vec<Value> {
    let mut cells = Vec::with_capacity((height * width) as usize);
    for row in row..row + height {
        cells.extend((col..col + width).map(|col| cell(row, col)));
    }
    cells
}

impl<'a> Expander<'a> {
    #[inline]
    pub(super) fn size(&self) -> (i64, i64) {
        let Lattice { rows, cols, .. } = self.theory.lattice;
        (rows as i64, cols as i64)
    }

    /// The edges from centre to centre, whatever the answer's are.
    pub(super) fn between(&self) -> Lattice {
        Lattice {
            is_around: false,
            ..self.theory.lattice
        }
    }

    /// The position of a cell or a corner in reading order, or of an edge, if the grid has it.
    #[inline]
    pub(super) fn position(&self, place: Value) -> Option<usize> {
        let (rows, cols) = self.size();
        let (row, col, more) = match place {
            Value::Cell(row, col) => (i64::from(row), i64::from(col), 0),
            Value::Corner(row, col) => (i64::from(row), i64::from(col), 1),
            Value::Edge(edge) => return Some(edge as usize),
            _ => return None,
        };
        let is_inside = (1..=rows + more).contains(&row) && (1..=cols + more).contains(&col);
        is_inside.then(|| ((row - 1) * (cols + more) + col - 1) as usize)
    }

    pub(super) fn cell_at(&self, position: usize) -> Value {
        let (position, cols) = (position as i64, self.size().1);
        cell(position / cols + 1, position % cols + 1)
    }

    /// The position of a cell that is given as one, or as a row and a column.
    #[inline]
    pub(super) fn cell(&mut self, arguments: &'a [Term]) -> Fallible<Option<usize>> {
        self.puzzle(arguments[0].span)?;
        let place = match arguments {
            [row, col] => cell(self.int(row)?, self.int(col)?),
            _ => match self.value(&arguments[0])? {
                place @ Value::Cell(..) => place,
                other => return Err(self.expected("a cell", other, arguments[0].span)),
            },
        };
        Ok(self.position(place))
    }

    /// A cell or a corner.
    pub(super) fn point(&mut self, term: &'a Term) -> Fallible<Value> {
        match self.value(term)? {
            place @ (Value::Cell(..) | Value::Corner(..)) => Ok(place),
            other => Err(self.expected("a cell or a corner", other, term.span)),
        }
    }

    /// The direction that a value is, or that a word names.
    pub(super) fn as_side(&self, value: Value) -> Option<Side> {
        match value {
            Value::Side(side) => Some(side),
            Value::Word(word) => {
                let word = self.theory.word(word).to_lowercase();
                let at = DIRECTIONS
                    .iter()
                    .position(|names| names.contains(&&*word))?;
                Some(Side::ALL[at])
            }
            _ => None,
        }
    }

    fn side(&mut self, term: &'a Term) -> Fallible<Side> {
        let value = self.value(term)?;
        let wanted = "`up`, `down`, `left` or `right`";
        self.as_side(value)
            .ok_or_else(|| self.expected(wanted, value, term.span))
    }

    /// A direction, or so many rows down and columns to the right.
    pub(super) fn offset(&mut self, arguments: &'a [Term]) -> Fallible<(i64, i64)> {
        Ok(match arguments {
            [down, right] => (self.int(down)?, self.int(right)?),
            _ => self.side(&arguments[0])?.offset(),
        })
    }

    /// The position of an edge that is given as one, or as a point and a direction.
    pub(super) fn edge(&mut self, arguments: &'a [Term]) -> Fallible<Option<usize>> {
        if let [point, side] = arguments {
            let (place, side) = (self.point(point)?, self.side(side)?);
            return self.edge_at(place, side, point.span);
        }
        match self.value(&arguments[0])? {
            Value::Edge(edge) => Ok(Some(edge as usize)),
            other => Err(self.expected(
                "an edge, or a cell and a direction",
                other,
                arguments[0].span,
            )),
        }
    }

    fn edge_at(&self, place: Value, side: Side, at: Span) -> Fallible<Option<usize>> {
        let lattice = self.theory.lattice;
        Ok(match place {
            Value::Cell(row, col) => lattice.at(i64::from(row) - 1, i64::from(col) - 1, side),
            Value::Corner(row, col) if lattice.is_around => {
                lattice.leaving(i64::from(row) - 1, i64::from(col) - 1, side)
            }
            // Of the edges between cells, the one that crosses that stretch of the grid's lines.
            Value::Corner(row, col) => {
                let (up, left, side) = match side {
                    Side::Top => (1, 1, Side::Right),
                    Side::Right => (1, 0, Side::Bottom),
                    Side::Bottom => (0, 1, Side::Right),
                    Side::Left => (1, 1, Side::Bottom),
                };
                lattice.at(i64::from(row) - 1 - up, i64::from(col) - 1 - left, side)
            }
            _ => return Err(self.expected("a cell or a corner", place, at)),
        })
    }

    /// The point of the lattice in a row and a column that count from 0.
    pub(super) fn lattice_point(&self, (row, col): (usize, usize)) -> Value {
        let make = if self.theory.lattice.is_around {
            corner
        } else {
            cell
        };
        make(row as i64 + 1, col as i64 + 1)
    }

    /// The row or the column of a point, or a number that is one.
    fn line_number(&mut self, term: &'a Term, axis: usize) -> Fallible<i64> {
        match self.value(term)? {
            Value::Cell(row, col) | Value::Corner(row, col) => Ok([row, col][axis].into()),
            Value::Int(number) => Ok(number),
            other => Err(self.expected("a number or a cell", other, term.span)),
        }
    }

    /// A row, or with axis 1 a column. One outside the grid is empty.
    fn line(&mut self, axis: usize, number: i64, at: Span) -> Fallible<Value> {
        let (rows, cols) = self.size();
        let cells = match axis {
            0 if (1..=rows).contains(&number) => block(number, 1, 1, cols),
            1 if (1..=cols).contains(&number) => block(1, number, rows, 1),
            _ => Vec::new(),
        };
        let title = Phrase::of(["row {}", "column {}"][axis], Value::Int(number));
        self.plain_list(cells, Some(title), at)
    }

    /// Every rectangle of a shape that fits, or those that tile the grid.
    fn blocks(
        &mut self,
        (height, width): (i64, i64),
        tiles: bool,
        at: Span,
    ) -> Fallible<Vec<Value>> {
        let (rows, cols) = self.size();
        if height < 1 || width < 1 || tiles && (rows % height != 0 || cols % width != 0) {
            let message = format!(
                "boxes that are {height} high and {width} wide do not fit a grid that is {rows} high and {cols} wide"
            );
            return Err(self.fail(at, message));
        }
        let [down, across] = [height, width].map(|it| if tiles { it as usize } else { 1 });
        let mut blocks = Vec::new();
        for row in (1..=rows - height + 1).step_by(down) {
            for col in (1..=cols - width + 1).step_by(across) {
                let title = match tiles {
                    true => Phrase::of("box {}", Value::Int(blocks.len() as i64 + 1)),
                    false => Phrase::of("the square at {}", cell(row, col)),
                };
                blocks.push(self.plain_list(block(row, col, height, width), Some(title), at)?);
            }
        }
        Ok(blocks)
    }

    /// The longest runs of some cells across, and then down.
    fn stretches(&mut self, cells: &'a Term) -> Fallible<Vec<Value>> {
        let (rows, cols) = self.size();
        let (is_in, mut stretches) = (self.cell_set(cells)?, Vec::new());
        let across = (1..=rows).map(|row| block(row, 1, 1, cols));
        for line in across.chain((1..=cols).map(|col| block(1, col, rows, 1))) {
            let is_out = |place: &Value| !self.position(*place).is_some_and(|it| is_in[it]);
            let runs = Vec::from_iter(line.split(is_out).filter(|it| !it.is_empty()));
            for run in runs {
                let title = match run {
                    [first, .., last] => Phrase("{} to {}", [*first, *last]),
                    _ => Phrase::of("{}", run[0]),
                };
                stretches.push(self.plain_list(run.to_vec(), Some(title), cells.span)?);
            }
        }
        Ok(stretches)
    }

    /// For each cell of the grid, whether a list has it.
    pub(super) fn cell_set(&mut self, cells: &'a Term) -> Fallible<Vec<bool>> {
        let (rows, cols) = self.size();
        let mut is_in = vec![false; (rows * cols) as usize];
        self.charge(is_in.len(), cells.span)?;
        for member in self.plain_members(cells)? {
            match (member, self.position(member)) {
                (Value::Cell(..), Some(at)) => is_in[at] = true,
                (Value::Cell(..), None) => {}
                _ => return Err(self.expected("a list of cells", member, cells.span)),
            }
        }
        Ok(is_in)
    }

    /// The cells that touch a cell, a corner or an edge. Some may lie outside the grid.
    fn around(&mut self, term: &'a Term) -> Fallible<Vec<Value>> {
        Ok(match self.value(term)? {
            place @ Value::Cell(..) => AROUND.map(|by| moved(place, by)).into(),
            Value::Corner(row, col) => block(i64::from(row) - 1, i64::from(col) - 1, 2, 2),
            Value::Edge(edge) => {
                let (row, col, side) = self.theory.lattice.side(edge as usize);
                let own = cell(row as i64 + 1, col as i64 + 1);
                vec![own, moved(own, side.offset())]
            }
            other => return Err(self.expected("a cell, a corner or an edge", other, term.span)),
        })
    }

    pub(super) fn geometry(
        &mut self,
        builtin: Builtin,
        arguments: &'a [Term],
        at: Span,
    ) -> Fallible<Value> {
        self.puzzle(at)?;
        if let Some(walk) = self.walk(builtin, arguments)? {
            let members = (0..walk.len()).map(|it| walk.get(it));
            return self.plain_list(members.collect(), None, at);
        }
        let ((rows, cols), lattice) = (self.size(), self.theory.lattice);
        let corners = |cells: Vec<Value>| {
            let as_corner = |it| match it {
                Value::Cell(row, col) => Value::Corner(row, col),
                other => other,
            };
            Vec::from_iter(cells.into_iter().map(as_corner))
        };
        let mut members = match (builtin, arguments) {
            (Builtin::Cell, [row, col]) => return Ok(cell(self.int(row)?, self.int(col)?)),
            (Builtin::Step, [from, by @ ..]) => {
                return Ok(moved(self.point(from)?, self.offset(by)?));
            }
            (Builtin::RowOf, [place]) => return self.line_number(place, 0).map(Value::Int),
            (Builtin::ColOf, [place]) => return self.line_number(place, 1).map(Value::Int),
            (Builtin::Opposite, [side]) => return Ok(Value::Side(self.side(side)?.turned(2))),
            (Builtin::Turn, [side]) => return Ok(Value::Side(self.side(side)?.turned(1))),
            (Builtin::Inside, [place]) => {
                let place = self.point(place)?;
                return Ok(Value::Truth(Node::constant(self.position(place).is_some())));
            }
            (Builtin::Row | Builtin::Col, [which]) => {
                let axis = usize::from(builtin == Builtin::Col);
                let number = self.line_number(which, axis)?;
                return self.line(axis, number, at);
            }
            (Builtin::Corners, []) => corners(block(1, 1, rows + 1, cols + 1)),
            (Builtin::Corners, [of]) => match self.value(of)? {
                Value::Cell(row, col) => corners(block(row.into(), col.into(), 2, 2)),
                other => return Err(self.expected("a cell", other, of.span)),
            },
            (Builtin::Edges, _) => (0..lattice.num_edges() as u32).map(Value::Edge).collect(),
            (Builtin::Lines, _) => {
                let all = (1..=rows)
                    .map(|it| (0, it))
                    .chain((1..=cols).map(|it| (1, it)));
                all.map(|(axis, number)| self.line(axis, number, at))
                    .collect::<Fallible<_>>()?
            }
            (Builtin::Boxes, [height, width]) => {
                let shape = (self.int(height)?, self.int(width)?);
                self.blocks(shape, true, at)?
            }
            (Builtin::Boxes, _) => {
                let height = (1..=rows.isqrt()).rfind(|it| rows % it == 0).unwrap_or(1);
                self.blocks((height, rows / height), true, at)?
            }
            (Builtin::Squares, [height, ..]) => {
                let shape = (
                    self.int(height)?,
                    self.int(&arguments[arguments.len() - 1])?,
                );
                self.blocks(shape, false, at)?
            }
            (Builtin::Diagonals, _) => {
                let diagonal = |col: fn(i64, i64) -> i64| {
                    (1..=rows.min(cols))
                        .map(|it| cell(it, col(it, cols)))
                        .collect()
                };
                let [falling, rising] = [
                    "the diagonal from the top left",
                    "the diagonal from the top right",
                ]
                .map(|it| Some(Phrase::of(it, Value::Blank)));
                vec![
                    self.plain_list(diagonal(|it, _| it), falling, at)?,
                    self.plain_list(diagonal(|it, cols| cols + 1 - it), rising, at)?,
                ]
            }
            (Builtin::Stretches, [cells]) => self.stretches(cells)?,
            (Builtin::Neighbours, [of]) => {
                let place = self.point(of)?;
                Side::ALL.map(|side| moved(place, side.offset())).into()
            }
            (Builtin::Around, [place]) => self.around(place)?,
            (Builtin::Sides, [of]) => {
                let place = self.value(of)?;
                let edges = Side::ALL
                    .into_iter()
                    .filter_map(|side| self.edge_at(place, side, of.span).transpose());
                edges
                    .map(|edge| Ok(Value::Edge(edge? as u32)))
                    .collect::<Fallible<_>>()?
            }
            (Builtin::Ends, _) => {
                let ends = self.edge(arguments)?.map(|edge| lattice.ends(edge));
                ends.into_iter()
                    .flatten()
                    .map(|it| self.lattice_point(it))
                    .collect()
            }
            _ => unreachable!("the parser counts the arguments"),
        };
        if matches!(builtin, Builtin::Neighbours | Builtin::Around) {
            members.retain(|&it| self.position(it).is_some());
        }
        self.plain_list(members, None, at)
    }
}
