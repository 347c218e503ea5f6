//! Lines and borders, drawn for a terminal.
//!
//! ```text
//! ┌───────┐   ·        ┌───○───┐
//! │ 2   2 │ 1          │       │
//! └───────┘   ·        ●───────┘
//! ```
//!
//! The points of the lattice are evenly spaced, with a line of text between their rows. A cell's
//! text starts at its point, or midway between its corners. Only the edges and the cells count when
//! it is read: any sign will do at a point, and so will `+`, `-` and `|`.

use super::{AnswerFormat, Line};
use crate::ParseError;
use crate::logic::lattice::{Lattice, Side};
use crate::logic::schema::Edges;
use crate::puzzle::notation::fields::found;
use crate::puzzle::{Answer, Cell, Clues, Size};
use crate::text::{counted, printable};

/// By the sides on which lines leave a point: 1 is the top, and so on clockwise.
const POINTS: [char; 16] = [
    '·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼',
];
/// By the value of an edge, as written and in ASCII. A higher one is written as its number.
const ACROSS: [[char; 2]; 3] = [[' ', ' '], ['─', '-'], ['═', '=']];
const DOWN: [[char; 2]; 3] = [[' ', ' '], ['│', '|'], ['║', '"']];

fn is_stroke(c: char) -> bool {
    matches!(c, '─'..='╿' | '|')
}

/// Whether some lines were meant as a drawing.
pub(super) fn is_one(lines: &[Line]) -> bool {
    let has_stroke = |text: &str| text.contains(|c| is_stroke(c) || matches!(c, '·' | '+'));
    lines
        .iter()
        .any(|it| has_stroke(it.1) || it.1.contains("--"))
}

/// Where things stand in a drawing, by line and column from 0.
#[derive(Clone, Copy)]
struct Plan {
    /// Borders are drawn along the sides of cells.
    lattice: Lattice,
    /// The columns from one point to the next.
    pitch: usize,
}

impl Plan {
    fn cell(self, cell: Cell) -> (usize, usize) {
        let inside = usize::from(self.lattice.is_around);
        (
            2 * cell.row + inside,
            self.pitch * cell.col + inside * (self.pitch / 2).min(2),
        )
    }

    /// The place of an edge that runs down, or else the last one of an edge that runs across.
    fn edge(self, edge: usize) -> (usize, usize) {
        let [(row, col), (next_row, next_col)] = self.lattice.ends(edge);
        (row + next_row, self.pitch * next_col - (next_col - col))
    }
}

impl AnswerFormat {
    fn drawn_lattice(&self) -> Lattice {
        self.atoms.size().lattice(match self.atoms.edges() {
            Some((Edges::Between, _)) => Edges::Between,
            _ => Edges::Around,
        })
    }

    pub(super) fn drawing_height(&self) -> usize {
        2 * self.drawn_lattice().points().0 - 1
    }

    /// The place of an edge of the drawing. The rim around parts has none.
    fn place_of(&self, edge: usize) -> Option<usize> {
        let (row, col, side) = self.drawn_lattice().side(edge);
        let own = self.atoms.lattice()?.at(row as i64, col as i64, side)?;
        Some(self.atoms.num_cells() + own)
    }

    /// Draws the value of each place, with `?` for one that has none. `is_ruled` numbers the rows
    /// and the columns.
    pub(crate) fn draw(&self, clues: &Clues, values: &[Option<u32>], is_ruled: bool) -> String {
        let (size, lattice) = (clues.size, self.drawn_lattice());
        let text = |cell| match values[..self.atoms.num_cells()].get(size.index(cell)) {
            Some(None) => Some("?".into()),
            Some(&Some(value)) => self.spell(clues, cell, value),
            None => None,
        };
        let texts = size
            .cells()
            .map(|cell| text(cell).or_else(|| self.shown_clue(clues, cell)));
        let texts = Vec::from_iter(texts.map(|it| printable(&it.unwrap_or_default())));
        let widest = texts.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        let most = values[self.atoms.num_cells()..].iter().flatten().max();
        let digits = most.map_or(1, |it| it.to_string().len());
        // A stroke must part a cell's text from the number of the edge after it.
        let gap = usize::from(lattice.is_around || most.is_some_and(|&it| it > 2));
        let pitch = (widest.max(1) + digits + 1 + gap).max(4);
        let pitch = pitch.max(if is_ruled {
            size.width.to_string().len() + 2
        } else {
            0
        });
        let plan = Plan { lattice, pitch };

        let (height, width) = lattice.points();
        let mut canvas = vec![vec![' '; pitch * (width + 1)]; self.drawing_height()];
        let mut put = |(line, column): (usize, usize), text: &str| {
            (canvas[line][column..].iter_mut().zip(text.chars())).for_each(|(at, c)| *at = c);
        };
        let value = |edge| self.place_of(edge).map_or(Some(1), |place| values[place]);
        for edge in 0..lattice.num_edges() {
            let (line, column) = plan.edge(edge);
            let number = value(edge).map_or("?".into(), |it| it.to_string());
            match (value(edge).filter(|&it| it < 3), line % 2) {
                (Some(value), 0) => {
                    let stroke = ACROSS[value as usize][0].to_string();
                    put((line, column + 2 - pitch), &stroke.repeat(pitch - 1));
                }
                (Some(value), _) => put((line, column), &DOWN[value as usize][0].to_string()),
                (None, 0) => {
                    let stroke = if value(edge).is_some() { "─" } else { " " };
                    put((line, column + 2 - pitch), &stroke.repeat(pitch - 1));
                    put((line, column - number.len()), &number);
                }
                (None, _) => put((line, column), &number),
            }
        }
        for Cell { row, col } in (Size { width, height }).cells() {
            let leaving = Side::ALL.map(|side| lattice.leaving(row as i64, col as i64, side));
            let leaving = leaving.map(|edge| edge.and_then(value).unwrap_or(0));
            let point = match leaving {
                [0, 2, 0, 2] => '═',
                [2, 0, 2, 0] => '║',
                _ => {
                    POINTS[(0..4)
                        .map(|at| usize::from(leaving[at] > 0) << at)
                        .sum::<usize>()]
                }
            };
            put((2 * row, pitch * col), &point.to_string());
        }
        (size.cells().zip(&texts)).for_each(|(cell, text)| put(plan.cell(cell), text));

        let mut lines = Vec::from_iter(canvas.into_iter().map(String::from_iter));
        if is_ruled {
            let (margin, (first, indent)) = (
                size.height.to_string().len() + 3,
                plan.cell(Cell::new(0, 0)),
            );
            for (at, line) in lines.iter_mut().enumerate() {
                let label = (at % 2 == first).then(|| format!("r{}  ", at / 2 + 1));
                *line = format!("{:>margin$}{line}", label.unwrap_or_default());
            }
            let labels = (1..=size.width).map(|col| format!("{:pitch$}", format!("c{col}")));
            lines.insert(0, " ".repeat(margin + indent) + &labels.collect::<String>());
        }
        // A blank line parts two answers, so none is left within one.
        lines
            .iter()
            .map(|line| format!("{:1}\n", line.trim_end()))
            .collect()
    }

    pub(super) fn read_drawing(&self, clues: &Clues, lines: &[Line]) -> Result<Answer, ParseError> {
        let height = self.drawing_height();
        if lines.len() != height {
            let line = lines
                .get(height)
                .map_or(lines.last().map_or(1, |it| it.0 + 1), |it| it.0);
            let expected = counted(height, "line", "lines");
            let message = format!(
                "expected a drawing of {expected}, as `solve` prints it, found {}",
                lines.len()
            );
            return Err(ParseError::new(line, 1, message));
        }
        let lattice = self.drawn_lattice();
        let indent = lines[0].1.chars().take_while(|&c| c == ' ').count();
        // The first line ends with its last point, or with the text of the cell there.
        let span = lines[0].1.chars().count().saturating_sub(indent + 1);
        let pitches = match span.checked_div(lattice.points().1 - 1) {
            None => vec![lines.iter().map(|it| it.1.len()).fold(1, usize::max) + 1],
            Some(pitch) if lattice.is_around => vec![pitch.max(2)],
            Some(widest) => (2..=widest.max(2)).rev().take(8).collect(),
        };
        let mut errors = Vec::new();
        for pitch in pitches {
            let mut reader = Reader {
                lines,
                unread: Vec::from_iter(lines.iter().map(|it| Vec::from_iter(it.1.chars()))),
                indent,
                plan: Plan { lattice, pitch },
            };
            match reader.values(self, clues) {
                Ok(values) => return Ok(self.atoms.answer(values)),
                Err(error) => {
                    let left = reader.unread.iter().flatten().filter(|&&c| c != ' ');
                    errors.push((left.count(), error));
                }
            }
        }
        let furthest = errors.into_iter().min_by_key(|it| it.0);
        Err(furthest.expect("a pitch was tried").1)
    }
}

struct Reader<'a> {
    lines: &'a [Line<'a>],
    /// What has been read is overwritten with spaces.
    unread: Vec<Vec<char>>,
    indent: usize,
    plan: Plan,
}

impl Reader<'_> {
    /// Takes up to `most` signs from a place on, while they pass a test.
    fn take(
        &mut self,
        (line, column): (usize, usize),
        most: usize,
        test: impl Fn(char) -> bool,
    ) -> String {
        let signs = self.unread[line]
            .iter_mut()
            .skip(self.indent + column)
            .take(most);
        let signs = signs.take_while(|c| test(**c));
        signs.map(|c| std::mem::replace(c, ' ')).collect()
    }

    fn expected(&self, (line, column): (usize, usize), what: &str, text: &str) -> ParseError {
        let message = format!("expected {what}, found {}", found(text));
        ParseError::new(self.lines[line].0, self.indent + column + 1, message)
    }

    fn values(&mut self, format: &AnswerFormat, clues: &Clues) -> Result<Vec<u32>, ParseError> {
        let (atoms, lattice) = (&format.atoms, self.plan.lattice);
        let mut values = vec![0; atoms.num_places()];
        for cell in clues.size.cells() {
            let at = self.plan.cell(cell);
            let first = self.unread[at.0].get(self.indent + at.1);
            if !lattice.is_around && first.is_none_or(|&c| c == ' ') {
                return Err(self.expected(at, &format!("a line, `·` or `+` for {cell}"), ""));
            }
            let text = self.cell(clues, cell);
            let value = format.value(clues, cell, &text);
            let value = value.map_err(|what| self.expected(at, &what, &text))?;
            if atoms.grid().is_some() {
                values[clues.size.index(cell)] = value;
            }
        }
        let (height, width) = lattice.points();
        for Cell { row, col } in (Size { width, height })
            .cells()
            .filter(|_| lattice.is_around)
        {
            let at = (2 * row, self.plan.pitch * col);
            if self.take(at, 1, is_point).is_empty() {
                let text = self.take(at, 1, |c| c != ' ');
                return Err(self.expected(at, "a corner, such as `·` or `+`", &text));
            }
        }
        for edge in 0..lattice.num_edges() {
            let (at, text, value) = self.edge(edge);
            let Some(place) = format.place_of(edge) else {
                continue;
            };
            let range = atoms.values_at(place).range();
            values[place] = value.filter(|it| range.contains(it)).ok_or_else(|| {
                let (name, (first, last)) = (atoms.name(place), range.into_inner());
                let what = match last {
                    1 => format!("a whole line or none at {name}"),
                    _ => format!("from {first} to {last} lines at {name}"),
                };
                self.expected(at, &what, text.trim())
            })?;
        }
        for (line, signs) in self.lines.iter().zip(&self.unread) {
            if let Some(column) = signs.iter().position(|&c| c != ' ') {
                let sign = found(&signs[column].to_string());
                let message = format!("{sign} stands at no cell and on no edge");
                return Err(ParseError::new(line.0, column + 1, message));
            }
        }
        Ok(values)
    }

    /// The text of a cell, which is empty where only a line passes.
    fn cell(&mut self, clues: &Clues, cell: Cell) -> String {
        let at @ (line, column) = self.plan.cell(cell);
        let rest = self.unread[line]
            .get(self.indent + column..)
            .unwrap_or_default();
        let is_text = |c: char| c != ' ' && !is_stroke(c) && !matches!(c, '-' | '=' | '"');
        let room = self.plan.pitch - 1;
        let length = rest.iter().take(room).take_while(|&&c| is_text(c)).count();
        // A clue may have any signs in it.
        let clue = Vec::from_iter(clues.spelled(cell).unwrap_or_default().chars());
        let length = if rest.starts_with(&clue) {
            length.max(clue.len())
        } else {
            length
        };
        let is_junction = !self.plan.lattice.is_around
            && rest
                .first()
                .is_some_and(|&c| is_point(c) && clue != [c] && length <= 1);
        if is_junction {
            self.take(at, 1, |_| true);
            return String::new();
        }
        self.take(at, length, |_| true)
    }

    /// Where an edge stands, its text, and its value if that is one.
    fn edge(&mut self, edge: usize) -> ((usize, usize), String, Option<u32>) {
        let (line, last) = self.plan.edge(edge);
        let (at, text, signs) = if line % 2 == 0 {
            let at = (line, last + 2 - self.plan.pitch);
            (at, self.take(at, self.plan.pitch - 1, |_| true), ACROSS)
        } else {
            let digits = self.take((line, last), self.plan.pitch - 1, |c| c.is_ascii_digit());
            let sign = self.take((line, last), 1, |_| true);
            ((line, last), digits + sign.trim(), DOWN)
        };
        // A cell's text may have covered its start.
        let shown = text.trim_start();
        let is_whole = |signs: &[char; 2]| shown.chars().all(|c| signs.contains(&c));
        let value = match shown.trim_end() {
            "" => Some(0),
            _ => (signs.iter().position(is_whole).map(|it| it as u32))
                // Across, a stroke parts a number from the next cell's text.
                .or_else(|| {
                    let is_parted = line % 2 == 1 || shown.ends_with(ACROSS[1]);
                    shown
                        .trim_matches(ACROSS[1])
                        .parse()
                        .ok()
                        .filter(|_| is_parted)
                }),
        };
        (at, text, value)
    }
}

fn is_point(c: char) -> bool {
    is_stroke(c) || matches!(c, '·' | '.' | '+' | '-' | '=' | '"')
}
